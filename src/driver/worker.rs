//! The parent's end of a worker: a process that sees one driver, and whose death or silence is an outcome.

use std::env;
use std::fs::{self, File};
use std::io::BufReader;
use std::os::unix::fs::FileExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use procfs::WithCurrentSystemInfo;
use procfs::process::Process;
use rustix::fs::{FallocateFlags, MemfdFlags, OFlags, fallocate, fcntl_setfl, memfd_create};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use tempfile::TempDir;

use super::protocol::{Build, Description, KernelSignature, Reply, Request, send};
use super::usage::{cpu_time, note_ended_worker};
use super::{Icd, WORKER_COMMAND};
use crate::case::{Outcome, Phase, Plan};

/// Past this much resident memory a worker is ended, and its case skipped.
const MEMORY_LIMIT: u64 = 4 << 30;
/// Past this, or after so many builds, a worker is replaced between cases, before its leaks matter.
const WORN_MEMORY: u64 = 1 << 30;
const WORN_BUILDS: u32 = 300;
const LOG_EXCERPT: u64 = 16 << 10;
/// With less room than this for its files, a driver's failure may be the disk's.
const LEAST_SCRATCH: u64 = 16 << 20;
/// A process closes its pipes some time before it has ended.
const TIME_TO_DIE: Duration = Duration::from_secs(10);

/// Set unless the user has. Many threads only compete with other workers, and most caches only fill the disk. Mesa's
/// is private to a worker, and spares it a second compilation where both levels come to the same code.
const DEFAULT_ENVIRONMENT: [(&str, &str); 9] = [
    ("RUSTICL_ENABLE", "llvmpipe"),
    ("MESA_SHADER_CACHE_MAX_SIZE", "16M"),
    ("LP_NUM_THREADS", "1"),
    ("POCL_KERNEL_CACHE", "0"),
    ("POCL_MAX_PTHREAD_COUNT", "2"),
    ("POCL_CPU_MAX_CU_COUNT", "2"),
    ("CUDA_CACHE_DISABLE", "1"),
    ("CL_CONFIG_CPU_TBB_NUM_WORKERS", "1"),
    ("OCLGRIND_NUM_THREADS", "1"),
];

static HALTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C, `kill` and a hang-up end the work in hand cleanly. Under `nohup` a hang-up stays ignored.
pub fn halt_on_signals() -> Result<()> {
    let ignores_hang_up = Process::myself()?.status()?.sigign & (1 << (SIGHUP - 1)) != 0;
    for signal in [SIGINT, SIGTERM].into_iter().chain((!ignores_hang_up).then_some(SIGHUP)) {
        signal_hook::flag::register(signal, HALTED.clone())?;
    }
    Ok(())
}

/// Asking for the room also finds a quota, or a file system without free inodes.
fn is_nearly_full(folder: &Path) -> bool {
    let file = tempfile::tempfile_in(folder).map_err(|error| Errno::from_io_error(&error).unwrap_or(Errno::IO));
    matches!(
        file.and_then(|it| fallocate(it, FallocateFlags::empty(), 0, LEAST_SCRATCH)),
        Err(Errno::NOSPC | Errno::DQUOT)
    )
}

/// Makes every wait on a worker give up, for the rest of this process.
pub fn halt() {
    HALTED.store(true, Ordering::Relaxed);
}

pub fn is_halted() -> bool {
    HALTED.load(Ordering::Relaxed)
}

pub struct Worker {
    child: Child,
    requests: ChildStdin,
    replies: Receiver<Reply>,
    scratch: TempDir,
    /// What the driver has printed since the last build began. It is kept in memory, so that a full disk loses none.
    log: File,
    /// Why the worker's surroundings, and not the driver, made it fail.
    pub trouble: Option<String>,
    builds: u32,
    ended: Option<ExitStatus>,
    cpu: Duration,
    cpu_taken: Duration,
    memory: u64,
}

impl Worker {
    pub fn start(icd: &Icd, environment: &[(&str, &str)]) -> Result<Worker> {
        let unwritable = || format!("cannot write in the temporary folder {}; set TMPDIR", env::temp_dir().display());
        let scratch = TempDir::with_prefix("clfuzz-worker-").with_context(unwritable)?;
        fs::write(scratch.path().join("only.icd"), format!("{}\n", icd.library)).with_context(unwritable)?;
        let log = File::from(memfd_create("log", MemfdFlags::CLOEXEC)?);
        fcntl_setfl(&log, OFlags::APPEND)?;
        // This path names the running binary even after an upgrade has replaced its file.
        let mut child = Command::new("/proc/self/exe")
            .arg0("clfuzz")
            .args([WORKER_COMMAND, &icd.library])
            .arg(scratch.path())
            .envs(DEFAULT_ENVIRONMENT.into_iter().filter(|(name, _)| env::var_os(name).is_none()))
            .envs(environment.iter().copied())
            // Some loaders find nothing without the trailing slash.
            .env("OCL_ICD_VENDORS", scratch.path().join(""))
            .env_remove("OCL_ICD_FILENAMES")
            .envs(["POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR", "TMPDIR"].map(|name| (name, scratch.path())))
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
        std::thread::spawn(
            move || while rmp_serde::from_read(&mut output).is_ok_and(|reply| sender.send(reply).is_ok()) {},
        );
        let (cpu, cpu_taken) = Default::default();
        Ok(Worker {
            child,
            requests,
            replies,
            scratch,
            log,
            trouble: None,
            builds: 0,
            ended: None,
            cpu,
            cpu_taken,
            memory: 0,
        })
    }

    pub fn describe(&mut self, timeout: Duration) -> Result<Description> {
        match self.ask(&Request::Describe, Phase::Build, timeout) {
            Reply::Described(description) => description.map_err(|cause| anyhow!(cause)),
            Reply::Finished(Outcome::Died { status, stderr, .. }) => {
                Err(anyhow!("it died while loading ({status})\n{stderr}"))
            }
            Reply::Finished(Outcome::Unsupported(cause)) => Err(anyhow!(cause)),
            _ => Err(anyhow!("it did not load within {}", humantime::format_duration(timeout))),
        }
    }

    pub fn build(&mut self, build: Build, timeout: Duration) -> Result<(), Outcome> {
        self.builds += 1;
        _ = self.log.set_len(0);
        if let Reply::Finished(failure) = self.ask(&Request::Build(build), Phase::Build, timeout) {
            Err(failure)
        } else {
            Ok(())
        }
    }

    pub fn run(&mut self, plan: Plan, last: bool, timeout: Duration) -> Outcome {
        let Reply::Finished(outcome) = self.ask(&Request::Run { plan, last }, Phase::Run, timeout) else {
            unreachable!("a run is answered with its outcome")
        };
        outcome
    }

    pub fn signatures(&mut self, timeout: Duration) -> Vec<KernelSignature> {
        if let Reply::Signatures(kernels) = self.ask(&Request::Signatures, Phase::Run, timeout) {
            kernels
        } else {
            Vec::new()
        }
    }

    pub fn is_spent(&self) -> bool {
        self.ended.is_some() || self.builds >= WORN_BUILDS || self.memory > WORN_MEMORY
    }

    /// The processor time that it and its children have used since the last call.
    pub fn take_cpu(&mut self) -> Duration {
        self.cpu - std::mem::replace(&mut self.cpu_taken, self.cpu)
    }

    /// The start or the end of what the driver has printed since the last build began.
    pub fn log(&self, tail: bool) -> String {
        let start = self.log.metadata().ok().filter(|_| tail).map_or(0, |log| log.len().saturating_sub(LOG_EXCERPT));
        let mut bytes = vec![0; LOG_EXCERPT as usize];
        let length = self.log.read_at(&mut bytes, start).unwrap_or(0);
        String::from_utf8_lossy(&bytes[..length]).trim().to_owned()
    }

    fn ask(&mut self, request: &Request, phase: Phase, timeout: Duration) -> Reply {
        let reply = self.exchange(request, phase, timeout);
        let said = match &reply {
            Reply::Finished(Outcome::Ran(_)) | Reply::Built | Reply::Described(_) | Reply::Signatures(_) => {
                return reply;
            }
            Reply::Finished(Outcome::Rejected { log }) => log.clone(),
            Reply::Finished(_) => self.log(true),
        };
        if !said.contains("No space left on device") && !is_nearly_full(self.scratch.path()) {
            return reply;
        }
        let trouble = format!("{} is nearly full; make room there, or set TMPDIR", env::temp_dir().display());
        Reply::Finished(Outcome::Unsupported(self.trouble.insert(trouble).clone()))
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
                    return Reply::Finished(Outcome::ApiError { call, code, stderr: self.log(true) });
                }
                Ok(reply) => return reply,
                Err(RecvTimeoutError::Disconnected) => break self.last_words(phase),
                Err(_) if self.memory > MEMORY_LIMIT => {
                    break Outcome::Unsupported("more than clfuzz's 4 GiB for a worker".into());
                }
                Err(_) if is_overdue(self.cpu - cpu_before) || is_halted() => break Outcome::Silent { phase },
                Err(_) => {}
            }
        };
        self.end();
        Reply::Finished(outcome)
    }

    fn last_words(&mut self, phase: Phase) -> Outcome {
        let (start, id) = (Instant::now(), Pid::from_child(&self.child));
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        while matches!(waitid(WaitId::Pid(id), peek), Ok(None)) {
            if start.elapsed() > TIME_TO_DIE {
                return Outcome::Silent { phase };
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        self.measure();
        let (status, stderr) = (self.end(), self.log(true));
        // No driver kills itself so.
        if status.signal() == Some(libc::SIGKILL) {
            return Outcome::Unsupported("the system ended the worker, perhaps for want of memory".into());
        }
        Outcome::Died { phase, status: status.to_string().replace(" (core dumped)", ""), stderr }
    }

    fn measure(&mut self) {
        if let (None, Ok(stat)) = (self.ended, Process::new(self.child.id() as i32).and_then(|it| it.stat())) {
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

impl Drop for Worker {
    fn drop(&mut self) {
        self.end();
    }
}
