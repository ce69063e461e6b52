//! Drivers, each in worker processes of its own. This is the only module that calls OpenCL or is `unsafe`.

mod build;
mod coverage;
mod crash;
mod describe;
mod execute;
mod halt;
mod host;
mod images;
mod llvm;
mod printing;
mod process;
mod protocol;
mod relay;
mod remote;
mod sanitizer;
mod scratch;
mod serve;
mod signature;
mod symbols;
mod usage;

pub use coverage::{Gap, Point, gaps};
pub use halt::{halt, halt_on_signals, is_halted};
pub use llvm::LLVM_OPTIONS;
pub use process::Process;
pub use protocol::{Answer, Build, Description, DeviceInfo, KernelSignature, Parameter, Reply, Request, Setup};
pub use relay::relay;
pub use remote::{Launcher, Remote};
pub use scratch::library_in;
pub use serve::{KEEP_BINARY, WORKER_COMMAND, serve};
pub use signature::is_opaque_type;
pub use usage::{exit_at_once, own_cpu, release_freed_memory, thread_cpu};
