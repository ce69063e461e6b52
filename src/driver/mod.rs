//! Runs each driver in its own worker processes. This is the only module that calls OpenCL or uses `unsafe`.

mod arrays;
mod build;
mod build_id;
mod coverage;
mod crash;
mod describe;
mod functions;
mod halt;
mod host;
mod images;
mod inspect;
mod interpret;
mod llvm;
mod printing;
mod process;
mod protocol;
mod relay;
mod remote;
mod reproducer;
mod sanitizer;
mod scratch;
mod serve;
mod signature;
mod storage;
mod symbols;
#[cfg(test)]
mod tests;
mod usage;
mod watch;

pub use coverage::{Gap, Point, gaps};
pub use halt::{halt, halt_on_signals, is_halted, is_ignored};
pub use llvm::LLVM_OPTIONS;
pub use process::Process;
pub use protocol::{
    Answer, Build, Description, DeviceInfo, Health, KernelSignature, Parameter, Reply, Reproduction, Request, Setup,
};
pub use relay::relay;
pub use remote::{Launcher, Remote};
pub use sanitizer::SANITIZER_OPTIONS;
pub use scratch::{library_in, unwritable_temp_dir, use_executable_temp_dir};
pub use serve::{KEEP_BINARY, WORKER_COMMAND, serve};
pub use signature::is_opaque_type;
pub use usage::{MEMORY_LIMIT, exit_without_handlers, own_cpu, release_freed_memory, thread_cpu};
