//! What the targets read from the environment, and how they end on an error.

use std::env;
use std::path::PathBuf;

use anyhow::Result;

use crate::campaign::TroubleLog;
use crate::check::Settings;
use crate::driver::{WORKER_COMMAND, exit_at_once};

/// Call this before libFuzzer starts. Workers are copies of the fuzz target, and this is where they branch off.
pub fn init() {
    if env::args().nth(1).as_deref() == Some(WORKER_COMMAND) {
        crate::main();
        std::process::exit(0);
    }
}

/// Ends the fuzzing on trouble that is no finding. libFuzzer would take a plain `exit` for a crash, and save the input.
pub(super) fn or_exit<T>(result: Result<T>) -> T {
    /// With any other status from a job, libFuzzer only starts the next.
    const INTERRUPTED: i32 = 72;
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        let Ok(trouble) = TroubleLog::open(&out_folder()) else { exit_at_once(2) };
        if trouble.fatal().is_none() {
            _ = trouble.add(None, format!("{error:#}"));
        }
        exit_at_once(if trouble.is_job { INTERRUPTED } else { 2 })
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
