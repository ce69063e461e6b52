//! The fuzz targets' settings from the environment, and their exit on an error.

use std::env;
use std::path::PathBuf;

use anyhow::Result;

use crate::campaign::SessionErrorLog;
use crate::check::Settings;
use crate::driver::{WORKER_COMMAND, exit_without_handlers, use_executable_temp_dir};

/// Call this function before libFuzzer starts. Workers are copies of the fuzz target, and in a worker it never returns.
pub fn init() {
    if env::args().nth(1).as_deref() == Some(WORKER_COMMAND) {
        crate::main();
        std::process::exit(0);
    }
    use_executable_temp_dir();
}

/// Stops fuzzing on an error that is not a finding. libFuzzer would treat a plain `exit` as a crash, and save the
/// input.
pub(super) fn or_exit<T>(result: Result<T>) -> T {
    /// The exit status of an interrupted job. After any other status, libFuzzer just starts the next job.
    const INTERRUPTED: i32 = 72;
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        let Ok(trouble) = SessionErrorLog::open(&out_folder()) else { exit_without_handlers(2) };
        if trouble.fatal().is_none() {
            _ = trouble.add(None, format!("{error:#}"));
        }
        exit_without_handlers(if trouble.is_job { INTERRUPTED } else { 2 })
    })
}

pub(super) fn out_folder() -> PathBuf {
    env::var_os("CLFUZZ_OUT").map_or("triage".into(), PathBuf::from)
}

pub(super) fn settings() -> Settings {
    let icds = env::var_os("CLFUZZ_ICD").unwrap_or_default();
    let icds = env::split_paths(&icds).filter(|it| !it.as_os_str().is_empty()).collect();
    let names = env::var("CLFUZZ_TARGET").unwrap_or_default().split_terminator(',').map(Into::into).collect();
    Settings { icds, names, ..Settings::default() }
}
