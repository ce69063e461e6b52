//! A conversation with one worker.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::case::{Case, Files, Outcome, Plan};
use crate::driver::{
    Answer, Build, Description, Health, KernelSignature, Launcher, Point, Process, Remote, Reply, Reproduction,
    Request, Setup,
};

/// Requests and what they cost. The rest follows from those, unless a test stands in for the driver.
pub trait Session: Send {
    fn ask(&mut self, request: Request, timeout: Duration) -> Reply;

    /// The processor time that it has used since the last call.
    fn take_cpu(&mut self) -> Duration;

    fn health(&self) -> Health {
        Health::Fit
    }

    /// Why its surroundings, and not the driver, made it fail.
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
                Err(anyhow!("it passed the memory limit while loading"))
            }
            _ => Err(anyhow!("it did not load within {}", humantime::format_duration(timeout))),
        }
    }

    fn build(&mut self, build: Build, timeout: Duration) -> Result<(), Outcome> {
        if let Reply::Finished(failure) = self.ask(Request::Build(build), timeout) { Err(failure) } else { Ok(()) }
    }

    /// Runs the `plan` of a case on the program last built, and with `last` releases that.
    fn run(&mut self, _: &Case, plan: Plan, last: bool, timeout: Duration) -> Outcome {
        let Reply::Finished(outcome) = self.ask(Request::Run { plan, last }, timeout) else {
            unreachable!("a run is answered with its outcome")
        };
        outcome
    }

    /// Creates every kernel of the program last built.
    fn signatures(&mut self, timeout: Duration) -> Result<Vec<KernelSignature>, Outcome> {
        match self.ask(Request::Signatures, timeout) {
            Reply::Signatures(kernels) => Ok(kernels),
            Reply::Finished(failure) => Err(failure),
            _ => unreachable!("these are the two answers"),
        }
    }

    /// Starts to measure coverage, and gives the libraries that are watched.
    fn cover(&mut self, known: Vec<Point>, timeout: Duration) -> Result<Vec<PathBuf>, String> {
        match self.ask(Request::Cover(known), timeout) {
            Reply::Covering(libraries) => libraries,
            _ => Err("it does not bear being watched".into()),
        }
    }

    /// The points reached since the last call. Those in `again` are then watched for once more.
    fn reached(&mut self, again: &[Point], timeout: Duration) -> Vec<Point> {
        if let Reply::Reached(points) = self.ask(Request::Reached(again.into()), timeout) { points } else { Vec::new() }
    }

    /// Runs a compiled `repro.c` with the worker's driver and variables. The worker is of no use afterwards.
    fn reproduce(&mut self, program: &[u8], limit: Duration) -> Reproduction {
        match self.ask(Request::Reproduce(program.into()), limit) {
            Reply::Reproduced(reproduction) => reproduction,
            _ => Reproduction::NotRun(self.trouble().unwrap_or("the target runs no programs").into()),
        }
    }

    /// What the driver has printed since the last build began.
    fn log(&mut self) -> String {
        if let Reply::Log(log) = self.ask(Request::Log, Duration::ZERO) { log } else { String::new() }
    }

    /// What the driver has written.
    fn files(&mut self) -> Files {
        if let Reply::Files(files) = self.ask(Request::Files, Duration::ZERO) { files } else { Files::new() }
    }
}

enum Link {
    Here(Box<Process>),
    Elsewhere(Remote),
}

struct Worker {
    link: Link,
    cpu: Duration,
    health: Health,
    trouble: Option<String>,
}

pub(super) fn start(launcher: Option<&Launcher>, setup: &Setup) -> Result<Box<dyn Session>> {
    let link = match launcher {
        Some(launcher) => Link::Elsewhere(Remote::start(launcher, setup)),
        None => Link::Here(Box::new(Process::start(setup)?)),
    };
    Ok(Box::new(Worker { link, cpu: Duration::ZERO, health: Health::Fit, trouble: None }))
}

impl Session for Worker {
    fn ask(&mut self, request: Request, timeout: Duration) -> Reply {
        let Answer { reply, cpu, health, trouble } = match &mut self.link {
            Link::Here(process) => process.ask(&request, timeout),
            Link::Elsewhere(remote) => remote.ask(&request, timeout),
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
