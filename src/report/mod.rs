//! Presents results on the terminal, as one HTML page, and as JUnit XML.

mod bugs;
mod filing;
mod html;
mod junit;
mod own_kernels;
mod published;
mod replay;
mod terminal;

pub use bugs::{bug_counts, bug_lists, change_lists, findings_json, history_json};
pub use filing::Filing;
pub use html::page;
pub use junit::Junit;
pub use own_kernels::{Attribution, KernelCheck, OwnKernels, infidelity};
pub use published::published_table;
pub use replay::{ReplayResult, Status};
pub use terminal::{Progress, counted, printable, quoted, table};
