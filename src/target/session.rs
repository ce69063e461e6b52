//! A session of requests to one worker.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::case::script::Script;
use crate::case::{Case, Files, Outcome};
use crate::driver::{
    Answer, Build, Description, Health, KernelSignature, Launcher, Point, Process, Remote, Reply, Reproduction,
    Request, Setup,
};

/// The interface to a worker. The provided methods are built on `ask`; a fake driver in a test may override them.
pub trait Session: Send {
    fn ask(&mut self, request: Request, timeout: Duration) -> Reply;

    /// The CPU time that the worker has used since the last call.
    fn take_cpu(&mut self) -> Duration;

    fn health(&self) -> Health {
        Health::Healthy
    }

    /// The cause, if the worker failed because of the environment (a full disk, a lost launcher) and not the driver.
    fn trouble(&self) -> Option<&str> {
        None
    }

    fn describe(&mut self, timeout: Duration) -> Result<Description> {
        match self.ask(Request::Describe, timeout) {
            Reply::Described(description) => description.map_err(|cause| anyhow!(cause)),
            Reply::Finished(Outcome::Died { status, stderr, .. }) => {
                Err(anyhow!("it died while loading ({status})\n{stderr}"))
            }
            Reply::Finished(Outcome::Unsupported(cause)) => Err(anyhow!(cause)),
            Reply::Finished(Outcome::OverMemoryLimit { .. }) => {
                Err(anyhow!("it exceeded the memory limit while loading"))
            }
            _ => Err(anyhow!("it did not load within {}", humantime::format_duration(timeout))),
        }
    }

    fn build(&mut self, build: Build, timeout: Duration) -> Result<(), Outcome> {
        if let Reply::Finished(failure) = self.ask(Request::Build(build), timeout) { Err(failure) } else { Ok(()) }
    }

    /// Runs a case's `script` on the program that was built last. If `last` is set, the program is then released.
    fn run(&mut self, _: &Case, script: Script, last: bool, timeout: Duration) -> Outcome {
        let Reply::Finished(outcome) = self.ask(Request::Run { script, last }, timeout) else {
            unreachable!("a run is answered with its outcome")
        };
        outcome
    }

    /// Creates every kernel of the program that was built last, and returns their signatures.
    fn signatures(&mut self, timeout: Duration) -> Result<Vec<KernelSignature>, Outcome> {
        match self.ask(Request::Signatures, timeout) {
            Reply::Signatures(kernels) => Ok(kernels),
            Reply::Finished(failure) => Err(failure),
            _ => unreachable!("a request for signatures is answered with signatures or a failure"),
        }
    }

    /// The program that was built last, as textual LLVM IR.
    fn disassemble(&mut self, timeout: Duration) -> Result<String, String> {
        match self.ask(Request::Disassemble, timeout) {
            Reply::Disassembled(text) => text,
            _ => Err("its worker failed".into()),
        }
    }

    /// Starts measuring coverage, and returns the libraries that have traps.
    fn cover(&mut self, known: Vec<Point>, timeout: Duration) -> Result<Vec<PathBuf>, String> {
        match self.ask(Request::Cover(known), timeout) {
            Reply::Covering(libraries) => libraries,
            _ => Err("its worker failed when the measurement started".into()),
        }
    }

    /// The points reached since the last call.
    fn reached(&mut self, timeout: Duration) -> Vec<Point> {
        if let Reply::Reached(points) = self.ask(Request::Reached, timeout) { points } else { Vec::new() }
    }

    /// Runs a compiled `repro.c` with the worker's driver and environment variables. This kills the worker.
    fn reproduce(&mut self, program: &[u8], limit: Duration) -> Reproduction {
        match self.ask(Request::Reproduce(program.into()), limit) {
            Reply::Reproduced(reproduction) => reproduction,
            _ => Reproduction::NotRun(self.trouble().unwrap_or("the target runs no programs").into()),
        }
    }

    /// The driver's output since the last build began.
    fn log(&mut self) -> String {
        if let Reply::Log(log) = self.ask(Request::Log, Duration::ZERO) { log } else { String::new() }
    }

    /// The files that the driver has written.
    fn files(&mut self) -> Files {
        if let Reply::Files(files) = self.ask(Request::Files, Duration::ZERO) { files } else { Files::new() }
    }
}

enum Link {
    Local(Box<Process>),
    Remote(Remote),
}

struct Worker {
    link: Link,
    cpu: Duration,
    health: Health,
    trouble: Option<String>,
}

pub(super) fn start(launcher: Option<&Launcher>, setup: &Setup) -> Result<Box<dyn Session>> {
    let link = match launcher {
        Some(launcher) => Link::Remote(Remote::start(launcher, setup)),
        None => Link::Local(Box::new(Process::start(setup)?)),
    };
    Ok(Box::new(Worker { link, cpu: Duration::ZERO, health: Health::Healthy, trouble: None }))
}

impl Session for Worker {
    fn ask(&mut self, request: Request, timeout: Duration) -> Reply {
        let Answer { reply, cpu, health, trouble } = match &mut self.link {
            Link::Local(process) => process.ask(&request, timeout),
            Link::Remote(remote) => remote.ask(&request, timeout),
        };
        self.cpu += cpu;
        self.health = self.health.max(health);
        self.trouble = self.trouble.take().or(trouble);
        reply
    }

    fn take_cpu(&mut self) -> Duration {
        std::mem::take(&mut self.cpu)
    }

    fn health(&self) -> Health {
        self.health
    }

    fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }
}
