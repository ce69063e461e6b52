//! The bugs that clfuzz knows: the findings in an output folder, the user's known issues, and the published bugs.

mod accept;
mod bug;
mod component;
mod examples;
mod finding;
mod folders;
mod gallery;
mod import;
mod known;
mod store;

pub use accept::Acceptance;
pub use bug::{Bug, Failure, explain};
pub use examples::example_folder;
pub use finding::{FACTS_FILE, Facts, Finding, Rank, Row, line_count};
pub use folders::{List, case_folders, files_in, fingerprint, is_same_example, remove_folder};
pub use gallery::{Published, gallery, gallery_of};
pub use import::copy_without_overwriting;
pub use known::Known;
pub use store::Store;
