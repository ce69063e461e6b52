//! Findings' folders and known issues, on disk.

mod finding;
mod import;
mod known;
mod store;

pub use finding::{FACTS_FILE, Facts, Finding, Rank, Row};
pub use known::Known;
pub use store::{Store, files_in};
