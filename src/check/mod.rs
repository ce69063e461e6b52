//! One case on some devices: emit it, run it, judge it, and confirm what diverges.

mod baseline;
mod confirm;
mod coverage;
mod device;
mod examine;
mod in_flight;
mod judge;
mod open;
mod pool;
mod probes;
mod rounding;
mod sanitize;
mod sub_groups;
mod survey;
mod testbed;

pub use crate::driver::{Gap, Point, halt, halt_on_signals, own_cpu, release_freed_memory, thread_cpu};
pub use baseline::Change;
pub use confirm::{PATIENCE, Sighting};
pub use device::{Device, unit};
pub use examine::{Cell, Examination};
pub use in_flight::CaseOnDevice;
pub use judge::{details, evidence, judge};
pub use open::Settings;
pub use rounding::Leeways;
pub use sanitize::Sanitized;
pub use survey::Survey;
pub use testbed::{Attempt, GpuPolicy, Halted, Ran, Testbed};
