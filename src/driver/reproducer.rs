//! Runs a finding's compiled `repro.c` on the worker's machine, with the same driver and environment variables.

use std::fs::{self, File, Permissions};
use std::io::ErrorKind;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::is_halted;
use super::process::{LOAD_TIMEOUT, exits_within, log_file, log_tail};
use super::protocol::Reproduction;

/// The exit status of `repro.c` when the device lacks something that the case needs.
const CANNOT_RUN: i32 = 77;
const POLL: Duration = Duration::from_millis(20);

/// Spawns `command`, and retries on `ETXTBSY`. A child that another thread forks inherits our descriptor for writing
/// the new executable, and keeps the file busy until that child calls `exec`.
fn spawn(command: &mut Command) -> std::io::Result<Child> {
    for _ in 0..50 {
        match command.spawn() {
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => std::thread::sleep(POLL),
            spawned => return spawned,
        }
    }
    command.spawn()
}

/// Whether `child` exits before `is_timed_out`, given the time waited, returns true.
fn exits_before(child: &Child, is_timed_out: impl Fn(Duration) -> bool) -> bool {
    let start = Instant::now();
    while !exits_within(child, POLL) {
        if is_timed_out(start.elapsed()) || is_halted() {
            return false;
        }
    }
    true
}

fn last_line(log: &File) -> String {
    log_tail(log, 0).lines().last().unwrap_or("it printed nothing").to_owned()
}

/// Writes `program` to `path`, and runs it as `command`. The time `limit` starts once the program has found its device.
pub(super) fn run(program: &[u8], path: &Path, command: &mut Command, limit: Duration) -> Result<Reproduction> {
    fs::write(path, program).and_then(|()| fs::set_permissions(path, Permissions::from_mode(0o700)))?;
    let (output, errors) = (log_file()?, log_file()?);
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    let mut child = spawn(command).context("it cannot be started where the driver is")?;
    // The program's first line names its device. A failure before that line says nothing about the case.
    let has_started = || output.metadata().is_ok_and(|it| it.len() > 0);
    let has_exited = exits_before(&child, |waited| has_started() || waited > LOAD_TIMEOUT)
        || (has_started() && exits_before(&child, |waited| waited > limit));
    _ = child.kill();
    let status = child.wait()?;
    Ok(match (status.code(), status.signal()) {
        _ if !has_started() => Reproduction::NotRun(format!("it did not reach the device: {}", last_line(&errors))),
        (Some(0), _) => Reproduction::Passed,
        (Some(CANNOT_RUN), _) => Reproduction::NotRun(last_line(&output)),
        (_, signal) if !has_exited || signal == Some(libc::SIGALRM) => Reproduction::Hung,
        (_, Some(libc::SIGKILL | libc::SIGTERM | libc::SIGHUP)) => Reproduction::NotRun("the system ended it".into()),
        (_, Some(_)) => Reproduction::Crashed(status.to_string().replace(" (core dumped)", "")),
        _ => Reproduction::Failed(last_line(&output)),
    })
}
