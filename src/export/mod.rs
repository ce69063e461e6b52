//! What a driver maintainer gets for a finding: a title and a rank, `report.md`, `repro.c`, and tests for piglit, LLVM and PoCL.

mod comparison;
mod escape;
mod host;
mod introduction;
mod lit;
mod markdown;
mod piglit;
mod pocl;
mod repro;
mod requirements;
mod results;
mod sections;
mod statements;
mod summary;
mod title;

pub use lit::lit;
pub use markdown::{CompilerOutput, LISTINGS, ReportNotes};
pub use piglit::piglit;
pub use pocl::pocl_test;
pub use repro::LAST_LINE_IF_WRONG;
pub use summary::{folder_name, rank};
pub use title::title;
