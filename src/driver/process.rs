//! A worker on this machine: a process that sees one driver, and whose death or silence is an outcome.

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
use super::protocol::{Answer, Health, RIGHTLY_REFUSED, Reply, Reproduction, Request, Setup, receive, send};
use super::scratch::{Scratch, library_in};
use super::usage::{OVER_MEMORY_LIMIT, cpu_time, note_ended_worker, stat_of};
use super::{WORKER_COMMAND, is_halted, reproducer, sanitizer};
use crate::case::{Outcome, Phase};

/// Past this much memory, or after so many builds, a worker is replaced between cases, before its leaks matter.
const WORN_MEMORY: u64 = 1 << 30;
const WORN_BUILDS: u32 = 300;
/// How much of the end of the log goes with a failure, and how much of its start is handed out.
const LAST_WORDS: u64 = 64 << 10;
const MAX_LOG: u64 = 64 << 20;
/// A process closes its pipes some time before it has ended.
const TIME_TO_DIE: Duration = Duration::from_secs(10);
/// Loading takes long from a cold disk, however short the limit for kernels is.
pub(super) const TIME_TO_LOAD: Duration = Duration::from_secs(20);

/// A file for what a process prints. It is in memory, so that a full disk loses none of it.
pub(super) fn log_file() -> Result<File> {
    let log = File::from(memfd_create("log", MemfdFlags::CLOEXEC)?);
    fcntl_setfl(&log, OFlags::APPEND)?;
    Ok(log)
}

fn text_in(log: &File, span: impl Fn(u64) -> (u64, u64)) -> String {
    let (start, end) = span(log.metadata().map_or(0, |log| log.len()));
    let mut bytes = vec![0; (end - start) as usize];
    let length = log.read_at(&mut bytes, start).unwrap_or(0);
    String::from_utf8_lossy(&bytes[..length]).trim().to_owned()
}

/// The end of what has been printed from byte `start` on.
pub(super) fn end_of(log: &File, start: u64) -> String {
    text_in(log, |length| (length.saturating_sub(LAST_WORDS).max(start).min(length), length))
}

/// Whether `child` ends within `limit`. It is not reaped, so its id stays its own.
pub(super) fn ends_within(child: &Child, limit: Duration) -> bool {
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
    let mut command = with_driver(own.map(Into::into).or(env::args_os().next()).unwrap_or_default(), setup, scratch);
    command.arg0("clfuzz").args([WORKER_COMMAND, library]).arg(scratch.path());
    command
}

/// A command that sees only the driver of `setup`, and has its variables.
fn with_driver(program: impl AsRef<OsStr>, setup: &Setup, scratch: &Scratch) -> Command {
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
    /// What the driver has printed since the last build began, or since it loaded if that was the first.
    log: File,
    /// Where in that the loading ended, or the build.
    news_at: u64,
    builds: u32,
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
            // Its own group keeps Ctrl-C away, and lets us end the linkers that a driver starts.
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
            news_at: 0,
            builds: 0,
            ended: None,
            cpu,
            memory: 0,
        })
    }

    pub fn ask(&mut self, request: &Request, timeout: Duration) -> Answer {
        let cpu_before = self.cpu;
        let mut reply = match request {
            Request::Build(_) => self.build(request, timeout),
            Request::Log => Reply::Log(text_in(&self.log, |length| (0, length.min(MAX_LOG)))),
            Request::Files => Reply::Files(self.scratch.files()),
            Request::Reproduce(program) => Reply::Reproduced(self.reproduce(program, timeout)),
            Request::Describe | Request::Load | Request::Signatures | Request::Cover(_) | Request::Reached(_) => {
                self.exchange(request, Phase::Build, timeout)
            }
            Request::Run { .. } => self.exchange(request, Phase::Run, timeout),
        };
        if let Reply::Described(Ok(description)) = &mut reply {
            let host = Host::here(&self.setup.prefixes);
            description.devices.iter_mut().for_each(|device| device.host = host.clone());
        }
        let health = match self.ended {
            Some(_) => Health::Ended,
            None if self.builds >= WORN_BUILDS || self.memory > WORN_MEMORY => Health::Worn,
            None => Health::Fit,
        };
        let answer = Answer { reply, cpu: self.cpu - cpu_before, health, trouble: None };
        if !self.lacked_room(&answer.reply) {
            return answer;
        }
        let trouble = format!("{} is nearly full; make room there, or set TMPDIR", env::temp_dir().display());
        Answer { cpu: answer.cpu, ..Answer::troubled(trouble) }
    }

    fn build(&mut self, request: &Request, timeout: Duration) -> Reply {
        self.builds += 1;
        if self.builds > 1 {
            _ = self.log.set_len(0);
        } else if let failure @ Reply::Finished(_) =
            self.exchange(&Request::Load, Phase::Build, timeout.max(TIME_TO_LOAD))
        {
            return failure;
        }
        self.news_at = self.log.metadata().map_or(0, |log| log.len());
        let reply = self.exchange(request, Phase::Build, timeout);
        // Nor are the warnings of a build that worked any part of a later failure.
        self.news_at = self.log.metadata().map_or(0, |log| log.len());
        reply
    }

    fn reproduce(&mut self, program: &[u8], limit: Duration) -> Reproduction {
        let path = self.scratch.path().join("repro");
        let mut command = with_driver(&path, &self.setup, &self.scratch);
        // In the worker's group it ends with the worker, however clfuzz ends.
        command.process_group(self.child.id() as i32).current_dir(self.scratch.path());
        let reproduction = reproducer::run(program, &path, &mut command, limit);
        self.end();
        reproduction.unwrap_or_else(|error| Reproduction::NotRun(format!("{error:#}")))
    }

    fn lacked_room(&self, reply: &Reply) -> bool {
        let said = match reply {
            Reply::Finished(Outcome::Rejected { log }) => log.clone(),
            Reply::Finished(failure) if failure.outputs().is_none() => end_of(&self.log, 0),
            _ => return false,
        };
        said.contains("No space left on device") || self.scratch.is_nearly_full()
    }

    fn exchange(&mut self, request: &Request, phase: Phase, timeout: Duration) -> Reply {
        // A failed write means that it has died, which the wait finds out.
        _ = send(&mut self.requests, request);
        let (start, cpu_before) = (Instant::now(), self.cpu);
        // On a loaded machine a worker may be busy all along, and yet not have had its time.
        let is_overdue = |used: Duration| start.elapsed() > timeout && (used > timeout || start.elapsed() > used * 10);
        let outcome = loop {
            let reply = self.replies.recv_timeout(Duration::from_millis(200));
            self.measure();
            match reply {
                Ok(Reply::Finished(Outcome::ApiError { call, code, .. })) => {
                    return Reply::Finished(Outcome::ApiError { call, code, stderr: self.news() });
                }
                Ok(reply) => return reply,
                Err(RecvTimeoutError::Disconnected) => break self.last_words(phase),
                Err(_) if is_overdue(self.cpu - cpu_before) || is_halted() => break Outcome::Silent { phase },
                Err(_) => {}
            }
        };
        self.end();
        Reply::Finished(outcome)
    }

    /// What the driver has printed that may explain a failure.
    fn news(&self) -> String {
        end_of(&self.log, self.news_at).rsplit(RIGHTLY_REFUSED).next().unwrap_or_default().trim_start().to_owned()
    }

    fn last_words(&mut self, phase: Phase) -> Outcome {
        if !ends_within(&self.child, TIME_TO_DIE) {
            return Outcome::Silent { phase };
        }
        self.measure();
        let (status, stderr) = (self.end(), self.news());
        match status.signal() {
            Some(libc::SIGKILL) if stderr.contains(OVER_MEMORY_LIMIT) => Outcome::OverMemoryLimit { phase },
            // No driver ends itself so.
            Some(libc::SIGKILL | libc::SIGTERM | libc::SIGHUP) => {
                Outcome::Unsupported("the system ended the worker, perhaps for want of memory".into())
            }
            _ => Outcome::Died {
                phase,
                status: status.to_string().replace(" (core dumped)", ""),
                stderr: super::symbols::with_names(&stderr),
            },
        }
    }

    fn measure(&mut self) {
        if let (None, Some(stat)) = (self.ended, stat_of(&self.child)) {
            self.cpu = self.cpu.max(cpu_time(&stat));
            self.memory = stat.rss_bytes().get();
        }
    }

    fn end(&mut self) -> ExitStatus {
        // Until it is waited for, its id cannot have passed to another process.
        *self.ended.get_or_insert_with(|| {
            _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            let status = self.child.wait().unwrap_or_default();
            note_ended_worker(self.cpu);
            status
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
        self.scratch.keep_cache();
    }
}
