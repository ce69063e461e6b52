//! Drivers, each in worker processes of its own. This is the only module that calls OpenCL or is `unsafe`.

mod build;
mod crash;
mod describe;
mod discover;
mod execute;
mod protocol;
mod serve;
mod signature;
mod usage;
mod worker;

pub use discover::{Icd, OCLGRIND_LIBRARY, installed};
pub use protocol::{Build, Description, DeviceInfo, KernelSignature, Parameter};
pub use serve::{WORKER_COMMAND, serve};
pub use signature::is_opaque_type;
pub use usage::{exit_at_once, own_cpu, release_freed_memory, thread_cpu};
pub use worker::{Worker, halt, halt_on_signals, is_halted};
