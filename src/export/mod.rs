//! What a maintainer gets: a title and a rank, `report.md`, `repro.c`, and a test for piglit.

mod comparison;
mod host;
mod images;
mod markdown;
mod piglit;
mod repro;
mod requirements;
mod title;

pub use markdown::{Insight, ReportNotes};
pub use piglit::piglit;
pub use repro::LAST_LINE_IF_WRONG;
pub use title::{folder_name, rank, title};
