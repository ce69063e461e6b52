//! Runs a finding's compiled `repro.c` where its worker runs, with the same driver and variables.

use std::fs::{self, File, Permissions};
use std::io::ErrorKind;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::is_halted;
use super::process::{TIME_TO_LOAD, end_of, ends_within, log_file};
use super::protocol::Reproduction;

/// The status with which `repro.c` says that the device lacks something.
const CANNOT_RUN: i32 = 77;
const POLL: Duration = Duration::from_millis(20);

/// A child that another thread forks holds our descriptor of the new file until it execs, which makes the file busy.
fn spawn(command: &mut Command) -> std::io::Result<Child> {
    for _ in 0..50 {
        match command.spawn() {
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => std::thread::sleep(POLL),
            spawned => return spawned,
        }
    }
    command.spawn()
}

/// Whether `child` ends before `is_over` says to stop waiting.
fn ends_before(child: &Child, is_over: impl Fn(Duration) -> bool) -> bool {
    let start = Instant::now();
    while !ends_within(child, POLL) {
        if is_over(start.elapsed()) || is_halted() {
            return false;
        }
    }
    true
}

fn last_line(log: &File) -> String {
    end_of(log, 0).lines().last().unwrap_or("it printed nothing").to_owned()
}

/// Writes `program` to `path`, and runs it as `command`. It has `limit` from when it has found its device.
pub(super) fn run(program: &[u8], path: &Path, command: &mut Command, limit: Duration) -> Result<Reproduction> {
    fs::write(path, program).and_then(|()| fs::set_permissions(path, Permissions::from_mode(0o700)))?;
    let (output, errors) = (log_file()?, log_file()?);
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    let mut child = spawn(command).context("it cannot be started where the driver is")?;
    // The program's first line names its device. What goes wrong before that says nothing about the case.
    let has_started = || output.metadata().is_ok_and(|it| it.len() > 0);
    let has_ended = ends_before(&child, |waited| has_started() || waited > TIME_TO_LOAD)
        || (has_started() && ends_before(&child, |waited| waited > limit));
    _ = child.kill();
    let status = child.wait()?;
    Ok(match (status.code(), status.signal()) {
        _ if !has_started() => Reproduction::NotRun(format!("it did not reach the device: {}", last_line(&errors))),
        (Some(0), _) => Reproduction::Passed,
        (Some(CANNOT_RUN), _) => Reproduction::NotRun(last_line(&output)),
        (_, signal) if !has_ended || signal == Some(libc::SIGALRM) => Reproduction::Hung,
        (_, Some(libc::SIGKILL | libc::SIGTERM | libc::SIGHUP)) => Reproduction::NotRun("the system ended it".into()),
        (_, Some(_)) => Reproduction::Crashed(status.to_string().replace(" (core dumped)", "")),
        _ => Reproduction::Failed(last_line(&output)),
    })
}
