//! How to run a program on a worker, and what one such run returns.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::case::{Case, Files, Outcome};
use crate::driver::Point;

/// The error that any work returns when the time limit or Ctrl-C interrupts it.
#[derive(Debug)]
pub struct Halted;

impl Halted {
    pub fn check() -> Result<(), Halted> {
        if crate::driver::is_halted() { Err(Halted) } else { Ok(()) }
    }

    /// Turns this error into `None`, as an interruption is not a failure.
    pub fn ignore<T>(result: Result<T>) -> Result<Option<T>> {
        result.map(Some).or_else(|error| if error.is::<Halted>() { Ok(None) } else { Err(error) })
    }
}

impl std::fmt::Display for Halted {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Halted {}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Judge,
    /// The reducer expects errors, so the device is not tested after one. The first case that diverges ends the batch.
    Reduce,
}

#[derive(Clone, Copy, Default)]
pub struct Attempt<'a> {
    /// Whether the program must run in a worker that has run nothing yet.
    pub fresh: bool,
    /// Environment variables to set in the worker.
    pub environment: &'a [(&'a str, &'a str)],
    /// An environment variable that the worker must not inherit.
    pub unset: Option<&'a str>,
    /// Whether to return what the driver printed and the files that it wrote.
    pub recorded: bool,
    pub timeout: Option<Duration>,
    pub purpose: Purpose,
    pub measures_coverage: bool,
    /// Whether a worker that has built the program for an earlier case may use it again.
    pub reuses_program: bool,
}

impl Attempt<'_> {
    pub const FRESH: Attempt<'static> = Attempt {
        fresh: true,
        environment: &[],
        unset: None,
        recorded: false,
        timeout: None,
        purpose: Purpose::Judge,
        measures_coverage: false,
        reuses_program: false,
    };
    pub const REDUCING: Attempt<'static> = Attempt { fresh: false, purpose: Purpose::Reduce, ..Attempt::FRESH };

    /// Whether the attempt needs a worker that is neither taken from the pool nor returned to it.
    pub(super) fn needs_own_worker(&self) -> bool {
        !self.environment.is_empty() || self.unset.is_some() || self.recorded
    }
}

/// The result of building one program and running the cases in it.
#[derive(Default)]
pub struct ProgramRun {
    /// One outcome for each case, up to and including the first case that did not run to its end.
    pub outcomes: Vec<Outcome>,
    /// Whether the program failed to build. The single outcome then stands for all of its cases.
    pub build_failed: bool,
    /// Whether the worker had run nothing before.
    pub was_fresh: bool,
    /// The programs that the worker had run before, oldest first.
    pub history: Vec<Arc<Case>>,
    /// What the driver printed and wrote, if the attempt was recorded.
    pub log: String,
    pub files: Files,
    /// If coverage was measured, the points that no earlier program had reached.
    pub new_points: Vec<Point>,
}
