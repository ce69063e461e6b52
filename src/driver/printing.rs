//! Catching what kernels print.

use std::fs::File;
use std::io::{self, Read, Seek};

use rustix::fs::{MemfdFlags, memfd_create};

const MAX_BYTES: u64 = 1 << 20;

fn flush() {
    // SAFETY: a null stream stands for all of them.
    unsafe { libc::fflush(std::ptr::null_mut()) };
}

/// What this process writes to standard output during `work`. Afterwards that goes to the log again.
pub fn caught<T>(work: impl FnOnce() -> T) -> io::Result<(T, Vec<u8>)> {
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
