//! The one pipeline from a divergence to a finding, which `run`, `triage` and the `cargo fuzz` targets share.
//!
//! `admit` confirms a divergence and enters it in the ledger. `settle` takes a waiting record to its end: it recognises a
//! repeat, or else blames a pass, reduces the case and files a finding.

mod admit;
mod adopt;
mod blame;
mod context;
mod investigate;
mod original;
mod placement;
mod predicate;
mod profile;
#[cfg(test)]
mod recognition_tests;
mod reduction;
mod refresh;
mod repeats;
mod reproducer;
mod settle;
mod setup;
#[cfg(test)]
pub mod tests;
mod text;
mod trim;

pub use context::Triage;
pub use investigate::table_row;
pub use profile::Profiles;
pub use refresh::Refreshed;
pub use settle::{Reduced, Repeats};
pub use text::{TEST_COMMAND, is_interesting};
