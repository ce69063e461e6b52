//! What a driver maintainer gets for a finding: a title and a rank, `report.md`, `repro.c`, and a piglit test.

mod comparison;
mod host;
mod markdown;
mod piglit;
mod repro;
mod requirements;
mod sections;
mod statements;
mod summary;
mod title;

pub use markdown::{CompilerOutput, ReportNotes};
pub use piglit::piglit;
pub use repro::LAST_LINE_IF_WRONG;
pub use summary::{folder_name, rank};
pub use title::title;
