//! The pool of a device's idle workers, which have already loaded the driver.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;

use super::{Attempt, Device};
use crate::case::Case;
use crate::target::Session;

/// The limit on idle workers that were started with a case's own environment variables.
const MAX_WITH_ENVIRONMENT: usize = 3;

pub(super) struct PooledWorker {
    pub worker: Box<dyn Session>,
    /// The programs that the worker has run, oldest first.
    pub history: VecDeque<Arc<Case>>,
    /// The environment variables that the worker's cases asked for.
    environment: BTreeMap<String, String>,
    /// A hash of the source of the reusable program that the worker built last.
    pub program: Option<blake3::Hash>,
}

impl PooledWorker {
    pub fn new(device: &Device, environment: BTreeMap<String, String>, attempt: Attempt) -> Result<PooledWorker> {
        let mut setup = device.target.setup();
        setup.environment.extend(environment.clone());
        setup.environment.extend(attempt.environment.iter().map(|&(name, value)| (name.into(), value.into())));
        setup.unset.extend(attempt.unset.map(Into::into));
        Ok(PooledWorker { environment, ..device.target.start(&setup)?.into() })
    }
}

impl From<Box<dyn Session>> for PooledWorker {
    fn from(worker: Box<dyn Session>) -> PooledWorker {
        PooledWorker { worker, history: VecDeque::new(), environment: BTreeMap::new(), program: None }
    }
}

#[derive(Default)]
pub(super) struct Pool(Mutex<Vec<PooledWorker>>);

impl Pool {
    /// Takes the most recent worker with `environment`, and prefers one that has built `program`.
    pub fn take(&self, environment: &BTreeMap<String, String>, program: Option<blake3::Hash>) -> Option<PooledWorker> {
        let mut idle = self.0.lock();
        let suitable = (0..idle.len()).filter(|&at| idle[at].environment == *environment);
        suitable.max_by_key(|&at| idle[at].program == program).map(|at| idle.remove(at))
    }

    pub fn put(&self, pooled: PooledWorker) {
        let has_environment = |pooled: &PooledWorker| !pooled.environment.is_empty();
        let mut idle = self.0.lock();
        idle.push(pooled);
        let is_over_limit = idle.iter().filter(|pooled| has_environment(pooled)).count() > MAX_WITH_ENVIRONMENT;
        let oldest = idle.iter().position(has_environment).filter(|_| is_over_limit).map(|at| idle.remove(at));
        // Ending a worker can take a while, and other threads wait for the lock.
        drop(idle);
        drop(oldest);
    }
}
