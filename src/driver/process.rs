//! A worker on this machine: a child process that sees one driver. Its crash or timeout is reported as an `Outcome`.

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::BufReader;
use std::os::unix::fs::FileExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use procfs::WithCurrentSystemInfo;
use rustix::fs::{MemfdFlags, OFlags, fcntl_setfl, memfd_create};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::host::Host;
use super::protocol::{Answer, EXPECTED_FAILURE_MARKER, Health, Reply, Reproduction, Request, Setup, receive, send};
use super::scratch::{Scratch, library_in};
use super::usage::{OVER_MEMORY_LIMIT, add_ended_worker_cpu, cpu_time, stat_of};
use super::{WORKER_COMMAND, is_halted, reproducer, sanitizer};
use crate::case::{Outcome, Phase};

/// A worker that passes either of these two limits is replaced between cases, before the driver's leaks matter.
const RESTART_ABOVE_MEMORY: u64 = 1 << 30;
const RESTART_AFTER_BUILDS: u32 = 300;
/// How much of the end of the log is attached to a failure.
const LOG_TAIL_BYTES: u64 = 64 << 10;
/// How much of the start of the log `Request::Log` returns.
const MAX_LOG_BYTES: u64 = 64 << 20;
/// How long to wait for a worker to exit. A process closes its pipes some time before it exits.
const EXIT_TIMEOUT: Duration = Duration::from_secs(10);
/// The time that a driver gets to load, however short the timeout for kernels is. Loading is slow from a cold disk.
pub(super) const LOAD_TIMEOUT: Duration = Duration::from_secs(20);

/// Creates a file for a process's output. The file is in memory, so that a full disk loses no output.
pub(super) fn log_file() -> Result<File> {
    let log = File::from(memfd_create("log", MemfdFlags::CLOEXEC)?);
    fcntl_setfl(&log, OFlags::APPEND)?;
    Ok(log)
}

fn read_log(log: &File, span: impl Fn(u64) -> (u64, u64)) -> String {
    let (start, end) = span(log.metadata().map_or(0, |log| log.len()));
    let mut bytes = vec![0; (end - start) as usize];
    let length = log.read_at(&mut bytes, start).unwrap_or(0);
    String::from_utf8_lossy(&bytes[..length]).trim().to_owned()
}

/// The last `LOG_TAIL_BYTES` of `log`, without anything before byte `start`.
pub(super) fn log_tail(log: &File, start: u64) -> String {
    read_log(log, |length| (length.saturating_sub(LOG_TAIL_BYTES).max(start).min(length), length))
}

/// Whether `child` exits within `limit`. The child is not reaped, so its process id cannot be reused.
pub(super) fn exits_within(child: &Child, limit: Duration) -> bool {
    let (start, peek) = (Instant::now(), WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT);
    while matches!(waitid(WaitId::Pid(Pid::from_child(child)), peek), Ok(None)) {
        if start.elapsed() > limit {
            return false;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    true
}

fn worker_command(library: &str, setup: &Setup, scratch: &Scratch) -> Command {
    // This path names the running binary even after an upgrade has replaced its file.
    let own = Some(Path::new("/proc/self/exe")).filter(|path| path.exists());
    let mut command =
        command_with_driver(own.map(Into::into).or(env::args_os().next()).unwrap_or_default(), setup, scratch);
    command.arg0("clfuzz").args([WORKER_COMMAND, library]).arg(scratch.path());
    command
}

/// A command that sees only the driver of `setup`, and has the environment variables of `setup`.
fn command_with_driver(program: impl AsRef<OsStr>, setup: &Setup, scratch: &Scratch) -> Command {
    let mut command = Command::new(program);
    for name in &setup.unset {
        command.env_remove(name);
    }
    let folders = setup.folder_variables.iter().map(|name| (name, scratch.path().into()));
    let caches = setup.cache_variables.iter().map(|name| (name, scratch.cache().into_os_string()));
    let defaults = setup.defaults.iter().map(|(name, value)| (name, value.into())).chain(folders).chain(caches);
    let sanitizer_options = setup.environment.get(sanitizer::OPTIONS_VARIABLE).map(String::as_str);
    command
        .envs(defaults.filter(|(name, _)| env::var_os(name).is_none() || setup.unset.contains(name)))
        .env("TMPDIR", scratch.path())
        .envs(&setup.environment)
        .env(sanitizer::OPTIONS_VARIABLE, sanitizer::options(sanitizer_options))
        // Some loaders find nothing without the trailing slash.
        .env("OCL_ICD_VENDORS", scratch.path().join(""))
        .env_remove("OCL_ICD_FILENAMES");
    command
}

pub struct Process {
    child: Child,
    requests: ChildStdin,
    replies: Receiver<Reply>,
    scratch: Scratch,
    setup: Setup,
    /// The driver's output since the last build began. Until the second build, it also has the output from loading.
    log: File,
    /// The offset in `log` at which loading or the last build ended.
    recent_log_start: u64,
    is_loaded: bool,
    /// How many programs the worker has built for one use.
    programs: u32,
    /// Whether a script has left the worker unfit for further cases.
    is_spoilt: bool,
    ended: Option<ExitStatus>,
    cpu: Duration,
    memory: u64,
}

impl Process {
    pub fn start(setup: &Setup) -> Result<Process> {
        let is_icd = setup.library.ends_with(".icd");
        let library = if is_icd { library_in(setup.library.as_ref())? } else { setup.library.clone() };
        let (scratch, log) = (Scratch::new(&library, setup)?, log_file()?);
        let mut child = worker_command(&library, setup, &scratch)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(log.try_clone()?)
            // A separate process group shields the worker from Ctrl-C, and lets us kill the linkers that a driver
            // starts.
            .process_group(0)
            .spawn()
            .context("cannot start a worker")?;
        let (requests, mut output) =
            (child.stdin.take().expect("piped"), BufReader::new(child.stdout.take().expect("piped")));
        let (sender, replies) = mpsc::channel();
        std::thread::spawn(move || while receive(&mut output).is_ok_and(|reply| sender.send(reply).is_ok()) {});
        let (setup, cpu) = (setup.clone(), Duration::ZERO);
        Ok(Process {
            child,
            requests,
            replies,
            scratch,
            setup,
            log,
            recent_log_start: 0,
            is_loaded: false,
            programs: 0,
            is_spoilt: false,
            ended: None,
            cpu,
            memory: 0,
        })
    }

    pub fn ask(&mut self, request: &Request, timeout: Duration) -> Answer {
        let cpu_before = self.cpu;
        let mut reply = match request {
            Request::Build(build) => {
                self.programs += u32::from(!build.is_reusable);
                self.build(request, timeout)
            }
            Request::Log => Reply::Log(read_log(&self.log, |length| (0, length.min(MAX_LOG_BYTES)))),
            Request::Files => Reply::Files(self.scratch.files()),
            Request::Reproduce(program) => Reply::Reproduced(self.reproduce(program, timeout)),
            Request::Describe
            | Request::Load
            | Request::Signatures
            | Request::Disassemble
            | Request::HashLibraries
            | Request::Cover(_)
            | Request::Reached => self.exchange(request, Phase::Build, timeout),
            Request::Run { script, .. } => {
                self.is_spoilt |= script.spoils_context || script.extra_memory > 0;
                self.exchange(request, Phase::Run, timeout)
            }
        };
        if let Reply::Described(Ok(description)) = &mut reply {
            let host = Host::current(&self.setup.prefixes);
            description.devices.iter_mut().for_each(|device| device.host = host.clone());
        }
        let health = match self.ended {
            Some(_) => Health::Ended,
            None if self.is_spoilt || self.programs >= RESTART_AFTER_BUILDS || self.memory > RESTART_ABOVE_MEMORY => {
                Health::NeedsRestart
            }
            None => Health::Healthy,
        };
        let answer = Answer { reply, cpu: self.cpu - cpu_before, health, trouble: None };
        if !self.failed_on_full_disk(&answer.reply) {
            return answer;
        }
        let trouble = format!("{} is nearly full; make room there, or set TMPDIR", tempfile::env::temp_dir().display());
        Answer { cpu: answer.cpu, ..Answer::environment_failure(trouble) }
    }

    fn build(&mut self, request: &Request, timeout: Duration) -> Reply {
        if std::mem::replace(&mut self.is_loaded, true) {
            _ = self.log.set_len(0);
        } else if let failure @ Reply::Finished(_) =
            self.exchange(&Request::Load, Phase::Build, timeout.max(LOAD_TIMEOUT))
        {
            return failure;
        }
        self.recent_log_start = self.log.metadata().map_or(0, |log| log.len());
        let reply = self.exchange(request, Phase::Build, timeout);
        // The warnings of a successful build are not evidence for a later failure.
        self.recent_log_start = self.log.metadata().map_or(0, |log| log.len());
        reply
    }

    fn reproduce(&mut self, program: &[u8], limit: Duration) -> Reproduction {
        let path = self.scratch.path().join("repro");
        let mut command = command_with_driver(&path, &self.setup, &self.scratch);
        // In the worker's process group the reproducer is killed with the worker, however clfuzz exits.
        command.process_group(self.child.id() as i32).current_dir(self.scratch.path());
        let reproduction = reproducer::run(program, &path, &mut command, limit);
        self.kill();
        reproduction.unwrap_or_else(|error| Reproduction::NotRun(format!("{error:#}")))
    }

    fn failed_on_full_disk(&self, reply: &Reply) -> bool {
        let message = match reply {
            Reply::Finished(Outcome::Rejected { log }) => log.clone(),
            Reply::Finished(failure) if failure.outputs().is_none() => log_tail(&self.log, 0),
            _ => return false,
        };
        message.contains("No space left on device") || self.scratch.is_nearly_full()
    }

    fn exchange(&mut self, request: &Request, phase: Phase, timeout: Duration) -> Reply {
        // A failed write means that the worker has died, which the loop below detects.
        _ = send(&mut self.requests, request);
        let (start, cpu_before) = (Instant::now(), self.cpu);
        // On a loaded machine a busy worker may get little CPU time. So the timeout must also have passed in CPU time,
        // unless the worker has run for under a tenth of the wall-clock time.
        let is_overdue = |used: Duration| start.elapsed() > timeout && (used > timeout || start.elapsed() > used * 10);
        let mut calls = String::new();
        let outcome = loop {
            let reply = self.replies.recv_timeout(Duration::from_millis(200));
            self.update_usage();
            match reply {
                Ok(Reply::Finished(Outcome::ApiError { call, code, .. })) => {
                    return Reply::Finished(Outcome::ApiError { call, code, stderr: self.recent_log() });
                }
                Ok(Reply::Waiting(slow)) if phase == Phase::Run => calls = slow,
                Ok(Reply::Waiting(_)) => {}
                Ok(reply) => return reply,
                Err(RecvTimeoutError::Disconnected) => break self.outcome_of_exit(phase),
                Err(_) if is_overdue(self.cpu - cpu_before) || is_halted() => break Outcome::Silent { phase, calls },
                Err(_) => {}
            }
        };
        self.kill();
        Reply::Finished(outcome)
    }

    /// The driver's output that may explain a failure: what follows `recent_log_start` and the last expected failure.
    fn recent_log(&self) -> String {
        log_tail(&self.log, self.recent_log_start)
            .rsplit(EXPECTED_FAILURE_MARKER)
            .next()
            .unwrap_or_default()
            .trim_start()
            .to_owned()
    }

    fn outcome_of_exit(&mut self, phase: Phase) -> Outcome {
        if !exits_within(&self.child, EXIT_TIMEOUT) {
            return Outcome::silent(phase);
        }
        self.update_usage();
        let (status, stderr) = (self.kill(), self.recent_log());
        match status.signal() {
            Some(libc::SIGKILL) if stderr.contains(OVER_MEMORY_LIMIT) => Outcome::OverMemoryLimit { phase },
            // No driver kills itself with these signals.
            Some(libc::SIGKILL | libc::SIGTERM | libc::SIGHUP) => {
                Outcome::Unsupported("the system ended the worker, perhaps because memory ran out".into())
            }
            _ => Outcome::Died {
                phase,
                status: status.to_string().replace(" (core dumped)", ""),
                stderr: super::symbols::symbolize(&stderr),
            },
        }
    }

    fn update_usage(&mut self) {
        if let (None, Some(stat)) = (self.ended, stat_of(&self.child)) {
            self.cpu = self.cpu.max(cpu_time(&stat));
            self.memory = stat.rss_bytes().get();
        }
    }

    fn kill(&mut self) -> ExitStatus {
        // The worker has not been reaped yet, so its process id cannot belong to another process.
        *self.ended.get_or_insert_with(|| {
            _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            let status = self.child.wait().unwrap_or_default();
            add_ended_worker_cpu(self.cpu);
            status
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        self.scratch.save_cache_as_template();
    }
}
