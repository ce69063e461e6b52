//! Runs cases on devices, judges their outcomes, and confirms the failures.

mod attempt;
mod baseline;
mod confirm;
mod coverage;
mod device;
mod examine;
mod execute;
mod in_flight;
mod instrument;
mod judge;
mod open;
mod oracle;
mod pool;
mod probes;
mod recheck;
mod rounding;
mod sanitize;
mod settings;
mod sub_groups;
mod survey;
mod testbed;

pub use crate::driver::{Gap, Point, halt, halt_on_signals, own_cpu, release_freed_memory, thread_cpu};
pub use attempt::{Attempt, Halted, ProgramRun};
pub use baseline::Change;
pub use confirm::HANG_TIMEOUT_FACTOR;
pub use device::{Device, unit};
pub use examine::{Cell, Examination, Prior};
pub use execute::{Execution, Reached};
pub use in_flight::CaseOnDevice;
pub use judge::{details, digest, evidence, judge, mismatch};
pub use recheck::Recheck;
pub use rounding::CaseVariability;
pub use sanitize::Sanitized;
pub use settings::{GpuPolicy, Settings};
pub use survey::Survey;
pub use testbed::Testbed;
