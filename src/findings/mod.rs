//! Findings' folders and known issues, on disk.

mod finding;
mod import;
mod known;
mod store;

pub use finding::{FACTS_FILE, Facts, Finding, Rank, Row};
pub use known::Known;
pub use store::{Queued, SAMPLE_TAG, Store, files_in, fingerprint, is_same_example, kind_of};
