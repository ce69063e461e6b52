//! Runs an external program so that neither it nor its children outlive their time limit or clfuzz.

use std::ffi::OsStr;
use std::io::{self, ErrorKind, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};
use subprocess::{Exec, ExecExt, Redirection};

/// Why an external program failed.
#[derive(Debug)]
pub enum Failure {
    /// The program's standard error, or the I/O error that kept it from running.
    Failed(String),
    TimedOut,
}

impl Failure {
    pub fn message(self) -> String {
        match self {
            Failure::Failed(message) => message,
            Failure::TimedOut => "it timed out".into(),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Failed(error.to_string())
    }
}

/// Kills a process group when the guard is dropped, or when clfuzz dies without dropping it.
pub(super) struct GroupGuard {
    group: Pid,
    /// A shell in the group that kills the group when its standard input closes, which happens however clfuzz ends.
    /// Until the shell is reaped, the group's id cannot pass to an unrelated process.
    watchdog: Child,
}

impl GroupGuard {
    /// `leader` is the id of a child that leads its own process group and has not been reaped.
    pub(super) fn new(leader: u32) -> io::Result<GroupGuard> {
        let group = Pid::from_raw(leader as i32).expect("a child's id is positive");
        let watchdog = Command::new("/bin/sh")
            .args(["-c", "read line; kill -KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(leader as i32)
            .spawn()
            .inspect_err(|_| _ = kill_process_group(group, Signal::KILL))?;
        Ok(GroupGuard { group, watchdog })
    }

    pub(super) fn kill(&self) {
        _ = kill_process_group(self.group, Signal::KILL);
    }
}

impl Drop for GroupGuard {
    fn drop(&mut self) {
        self.kill();
        _ = self.watchdog.wait();
    }
}

/// Runs `program` in `folder` and copies its standard output to `stdout`.
///
/// The program gets its own process group. That lets its children be killed with it, and keeps Ctrl-C from reaching
/// it, which would look like a failed compilation.
pub(super) fn run(
    program: &Path,
    args: impl IntoIterator<Item = impl AsRef<OsStr>>,
    folder: &Path,
    limit: Duration,
    stdout: impl Write,
) -> Result<(), Failure> {
    let start = Instant::now();
    let mut job = Exec::cmd(program)
        .args(args.into_iter().map(|arg| arg.as_ref().to_owned()))
        .cwd(folder)
        .stdin(Redirection::Null)
        .stdout(Redirection::Pipe)
        .stderr(Redirection::Pipe)
        .setpgid()
        .start()
        .map_err(|error| Failure::Failed(format!("{}: {error}", program.display())))?;
    // Dropping `job` waits for the program, so the guard must be dropped first.
    let _guard = GroupGuard::new(job.pid())?;
    let mut stderr = Vec::new();
    match job.communicate()?.limit_time(limit).read_to(stdout, &mut stderr) {
        Err(error) if error.kind() == ErrorKind::TimedOut => return Err(Failure::TimedOut),
        result => result?,
    }
    match job.wait_timeout(limit.saturating_sub(start.elapsed()))? {
        Some(status) if status.success() => Ok(()),
        Some(_) => Err(Failure::Failed(String::from_utf8_lossy(&stderr).into())),
        None => Err(Failure::TimedOut),
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;
    use crate::tools::DEFAULT_TIME_LIMIT;

    fn shell(script: &str, limit: Duration, stdout: impl Write) -> Result<(), Failure> {
        run("sh".as_ref(), ["-c", script], "/".as_ref(), limit, stdout)
    }

    #[test]
    fn a_program_over_its_limit_is_killed_with_its_children() {
        let (start, mut stdout) = (Instant::now(), Vec::new());
        let result = shell("sleep 600 & echo $!; wait", Duration::from_secs(2), &mut stdout);
        assert!(matches!(result, Err(Failure::TimedOut)), "{result:?}");
        let child = String::from_utf8(stdout).unwrap().trim().parse().unwrap();
        while procfs::process::Process::new(child).is_ok_and(|child| child.is_alive()) {
            assert!(start.elapsed() < DEFAULT_TIME_LIMIT, "the child is still running");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    #[test]
    fn the_limit_holds_for_a_program_that_closes_its_output_or_never_stops_writing() {
        for script in ["exec sleep 600 >&- 2>&-", "yes"] {
            assert!(matches!(shell(script, Duration::from_millis(100), io::sink()), Err(Failure::TimedOut)));
        }
    }

    #[test]
    fn output_larger_than_a_pipe_does_not_deadlock() {
        let mut stdout = Vec::new();
        let result =
            shell("head -c 1000000 /dev/zero >&2; head -c 1000000 /dev/zero; exit 1", DEFAULT_TIME_LIMIT, &mut stdout);
        assert!(matches!(result, Err(Failure::Failed(stderr)) if stderr.len() == 1_000_000));
        assert_eq!(stdout.len(), 1_000_000);
    }

    #[test]
    fn a_group_is_killed_when_the_watchdogs_pipe_closes() {
        let mut child = Command::new("sleep").arg("60").process_group(0).spawn().unwrap();
        let mut guard = GroupGuard::new(child.id()).unwrap();
        // The kernel closes this pipe when clfuzz dies.
        drop(guard.watchdog.stdin.take());
        assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGKILL));
    }
}
