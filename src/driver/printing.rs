//! Captures the `printf` output of kernels.

use std::fs::File;
use std::io::{self, Read, Seek};

use rustix::fs::{MemfdFlags, memfd_create};

const MAX_BYTES: u64 = 1 << 20;

fn flush() {
    // SAFETY: a null stream is valid, and flushes all streams.
    unsafe { libc::fflush(std::ptr::null_mut()) };
}

/// Runs `work`, and also returns what this process wrote to standard output meanwhile. Afterwards standard output goes
/// to the worker's log again.
pub fn capture_stdout<T>(work: impl FnOnce() -> T) -> io::Result<(T, Vec<u8>)> {
    let mut file = File::from(memfd_create("printed", MemfdFlags::CLOEXEC)?);
    flush();
    rustix::stdio::dup2_stdout(&file)?;
    let result = work();
    flush();
    rustix::stdio::dup2_stdout(io::stderr())?;
    let mut printed = Vec::new();
    file.rewind()?;
    file.take(MAX_BYTES).read_to_end(&mut printed)?;
    Ok((result, printed))
}
