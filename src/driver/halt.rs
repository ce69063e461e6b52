//! A process-wide flag that cancels every wait on a worker.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use procfs::process::Process;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

static HALTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Whether this process was started with `signal` ignored, as `nohup` does with a hang-up.
pub fn is_ignored(signal: i32) -> Result<bool> {
    Ok(Process::myself()?.status()?.sigign & (1 << (signal - 1)) != 0)
}

/// Makes Ctrl-C, `kill` and a hang-up stop the current work cleanly. Under `nohup` a hang-up stays ignored.
pub fn halt_on_signals() -> Result<()> {
    for signal in [SIGINT, SIGTERM].into_iter().chain((!is_ignored(SIGHUP)?).then_some(SIGHUP)) {
        signal_hook::flag::register(signal, HALTED.clone())?;
    }
    Ok(())
}

/// Cancels all current and future waits on workers. The flag is never cleared.
pub fn halt() {
    HALTED.store(true, Ordering::Relaxed);
}

pub fn is_halted() -> bool {
    HALTED.load(Ordering::Relaxed)
}
