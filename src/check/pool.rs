//! A device's warm workers.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;

use super::{Attempt, Device};
use crate::case::Case;
use crate::target::Session;

/// Of the idle workers that have variables of a case's own, only so many are kept.
const MAX_VARIED: usize = 3;

pub(super) struct PooledWorker {
    pub worker: Box<dyn Session>,
    /// What it has run, oldest first.
    pub history: VecDeque<Arc<Case>>,
    /// The variables that it has for its cases' sake.
    environment: BTreeMap<String, String>,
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
        PooledWorker { worker, history: VecDeque::new(), environment: BTreeMap::new() }
    }
}

#[derive(Default)]
pub(super) struct Pool(Mutex<Vec<PooledWorker>>);

impl Pool {
    pub fn take(&self, environment: &BTreeMap<String, String>) -> Option<PooledWorker> {
        let mut idle = self.0.lock();
        idle.iter().rposition(|pooled| pooled.environment == *environment).map(|at| idle.remove(at))
    }

    pub fn put(&self, pooled: PooledWorker) {
        let is_varied = |pooled: &PooledWorker| !pooled.environment.is_empty();
        let mut idle = self.0.lock();
        idle.push(pooled);
        let is_crowded = idle.iter().filter(|pooled| is_varied(pooled)).count() > MAX_VARIED;
        let oldest = idle.iter().position(is_varied).filter(|_| is_crowded).map(|at| idle.remove(at));
        // Ending a worker can take a while, and others wait for the lock.
        drop(idle);
        drop(oldest);
    }
}
