//! Results for people and for CI: the terminal, one HTML page, and JUnit.

mod html;
mod junit;
mod replay;
mod terminal;

pub use html::page;
pub use junit::junit;
pub use replay::{Replayed, Status};
pub use terminal::{Progress, bug_json, bug_table, findings_met, printable, quoted, table};
