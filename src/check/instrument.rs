//! Turns on coverage measurement in a worker.

use itertools::Itertools;

use super::pool::PooledWorker;
use super::probes::canary;
use super::{Attempt, Device, Testbed, judge};
use crate::case::Level;
use crate::driver::{Gap, gaps};

impl Testbed {
    /// Makes a new worker measure coverage. After an error, the worker must be discarded.
    pub(super) fn cover(&self, pooled: &mut PooledWorker, device: &Device) -> Result<(), String> {
        let (canary, timeout) = (canary(), self.settings.startup_timeout());
        let attempt = Attempt { timeout: Some(timeout), ..Attempt::REDUCING };
        let passes = |pooled: &mut PooledWorker, level: Level| {
            judge(&canary, &self.run_on(pooled, device, &[&canary], level, attempt).outcomes[0]).passes()
        };
        // Some drivers load their compiler only for the first build.
        if !passes(pooled, device.working_level) {
            return Err("it does not run a trivial kernel".into());
        }
        let known = self.coverage(device).known.iter().copied().sorted().collect_vec();
        let libraries = pooled.worker.cover(known, timeout)?;
        if self.coverage(device).startup_count > 0 {
            return Ok(());
        }
        for level in Level::BOTH.into_iter().filter(|&level| level >= device.working_level) {
            if !passes(pooled, level) && level == device.working_level {
                return Err("it fails when coverage is measured".into());
            }
        }
        let (startup_points, mut coverage) = (pooled.worker.reached(timeout), self.coverage(device));
        coverage.startup_count += startup_points.into_iter().filter(|&point| coverage.known.insert(point)).count();
        coverage.libraries = libraries;
        Ok(())
    }

    /// The partly covered source files and classes of the driver. The list is empty behind a launcher, because local
    /// libraries of the same names are different files.
    pub fn gaps(&self, device: &Device) -> Vec<Gap> {
        let coverage = self.coverage(device);
        if device.target.launcher.is_some() { Vec::new() } else { gaps(&coverage.libraries, &coverage.known) }
    }
}
