//! Presents results on the terminal, as one HTML page, and as JUnit XML.

mod html;
mod junit;
mod replay;
mod terminal;

pub use html::page;
pub use junit::junit;
pub use replay::{ReplayResult, Status};
pub use terminal::{Progress, bug_json, bug_table, findings_with_hits, printable, quoted, table};
