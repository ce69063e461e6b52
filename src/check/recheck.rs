//! Tells which build of a driver a device has, and whether that build still has a bug that was seen earlier.

use anyhow::Result;
use itertools::Itertools;

use super::baseline::DECIDING_PASSES;
use super::pool::PooledWorker;
use super::probes::canary;
use super::{Attempt, Device, GpuPolicy, Halted, Testbed, judge};
use crate::case::{Case, Found, Verdict};
use crate::driver::{Reply, Request};

/// The accepted chance that a flaky bug passes every try, and is wrongly called fixed.
const MISS_CHANCE: f64 = 0.001;
const MAX_FLAKY_TRIES: usize = 200;

#[derive(Debug, PartialEq)]
pub enum Recheck {
    Fails,
    Passes,
    /// The runs show neither that the bug is there nor that it is gone. The string is the reason.
    Inconclusive(String),
}

/// How many passes in a row show that a failure is gone. A measured rate comes from few runs, so half of it is assumed.
fn passes_needed(found: &Found) -> usize {
    found.rate.map_or(DECIDING_PASSES, |rate| (MISS_CHANCE.ln() / (1.0 - rate / 2.0).ln()).ceil() as usize)
}

impl Testbed {
    /// A hash that changes with each rebuild of the driver of `device`.
    pub fn build_id(&self, device: &Device) -> Result<String> {
        let mut pooled = PooledWorker::new(device, Default::default(), Attempt::default())?;
        // Some drivers load their compiler only for the first program.
        let timeout = self.settings.startup_timeout();
        let attempt = Attempt { timeout: Some(timeout), ..Attempt::REDUCING };
        self.run_on(&mut pooled, device, &[&canary()], device.working_level, attempt);
        let libraries = match pooled.worker.ask(Request::HashLibraries, timeout) {
            Reply::LibraryHash(hash) => hash,
            _ => device.info.build.clone(),
        };
        Halted::check()?;
        Ok(format!("{} {} {libraries}", device.info.platform_version, device.info.driver_version))
    }

    /// Whether repeating a failure with this verdict and message could hang or fault a GPU against the user's wishes.
    pub fn endangers_gpu(&self, device: &Device, verdict: Verdict, message: &str) -> bool {
        // NVIDIA's driver reports a fault in a kernel with this code.
        let is_fault = message.contains("CL_OUT_OF_RESOURCES") || self.settings.retire_gpu == GpuPolicy::Fault;
        let is_harmful =
            matches!(verdict, Verdict::Hang | Verdict::RunCrash) || (verdict == Verdict::ApiError && is_fault);
        device.info.is_gpu && !self.may_hang_gpu() && is_harmful
    }

    /// Why running `case` on `device` would be unsafe, or could not show the failure `found`.
    fn obstacle(&self, device: &Device, case: &Case, found: &Found) -> Option<&'static str> {
        let has_expectation = case.printed.is_some() || case.buffers.values().any(|buffer| buffer.expect.is_some());
        if self.endangers_gpu(device, found.verdict, &found.evidence) {
            Some("it could hang or fault the GPU; `--retire-gpu never` allows that")
        } else if device.target.build_only && !found.verdict.is_build_failure() {
            Some("the target only builds")
        } else if found.verdict == Verdict::WrongCode && case.ir().is_none() && !has_expectation {
            Some("its case has no `expect`")
        } else {
            None
        }
    }

    /// Runs the examples of one bug in fresh workers. Each example is a case and the way in which it has failed. If the bug
    /// `was_fixed` on an earlier build, one pass of each example is enough.
    pub fn recheck(&self, device: &Device, examples: &[(&Case, Found)], was_fixed: bool) -> Result<Recheck> {
        let mut doubt = examples.iter().find_map(|(case, it)| self.obstacle(device, case, it)).map(String::from);
        let runnable = examples.iter().filter(|(case, found)| self.obstacle(device, case, found).is_none());
        let trials = runnable.flat_map(|(case, found)| found.levels.iter().map(move |&level| (*case, found, level)));
        let mut trials = trials.collect_vec();
        // Every example runs once before any runs twice, because most bugs are still there.
        for round in 0..MAX_FLAKY_TRIES {
            trials.retain(|(_, found, _)| round < if was_fixed { 1 } else { passes_needed(found) });
            for &(case, found, level) in &trials {
                // A hang that is expected needs no second try with a longer time limit.
                let outcome = match found.verdict == Verdict::Hang && !was_fixed {
                    true => self.run(device, case, level, Attempt::FRESH)?,
                    false => self.run_retrying_timeout(device, case, level, Attempt::FRESH)?,
                };
                match judge(case, &outcome) {
                    verdict if verdict == found.verdict => return Ok(Recheck::Fails),
                    verdict if verdict.passes() => {}
                    Verdict::Skip => doubt = Some(format!("its case is skipped: {}", super::evidence(&outcome))),
                    verdict => doubt = Some(format!("its case now fails in another way: {verdict} at {level}")),
                }
            }
            if let Some(reason) = doubt {
                return Ok(Recheck::Inconclusive(reason));
            }
        }
        Ok(match trials.iter().any(|(_, found, _)| passes_needed(found) > MAX_FLAKY_TRIES) {
            true => Recheck::Inconclusive(format!("it fails too rarely for {MAX_FLAKY_TRIES} passes to show a fix")),
            false => Recheck::Passes,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::case::{Level, Outcome};
    use crate::check::Settings;
    use crate::target::fake::Fake;

    /// The result of rechecking a case that has failed at O2, and how often the case ran.
    fn recheck(fake: Fake, retire_gpu: GpuPolicy, verdict: Verdict, rate: Option<f64>) -> (Recheck, usize) {
        let testbed = Testbed::of([fake.clone().named("fake")], Settings { retire_gpu, ..Settings::default() });
        let (device, case, probes) = (&testbed.devices[0], Case::fixture("generated/rotate"), &fake.runs);
        let found = Found { rate, ..device.found(verdict, vec![Level::O2], &Outcome::Built) };
        probes.store(0, Ordering::Relaxed);
        (testbed.recheck(device, &[(&case, found)], false).unwrap(), fake.runs.load(Ordering::Relaxed))
    }

    fn wrong_every(period: usize) -> Fake {
        let runs = AtomicUsize::new(1);
        Fake::new(move |it| {
            it.wrong_with("rotate(").filter(|_| runs.fetch_add(1, Ordering::Relaxed).is_multiple_of(period))
        })
    }

    #[test]
    fn a_flaky_bug_needs_more_passes_than_a_steady_one() {
        let wrong_code = |fake: Fake, rate: Option<f64>| recheck(fake, GpuPolicy::Hang, Verdict::WrongCode, rate);
        assert_eq!(wrong_code(wrong_every(7), None), (Recheck::Fails, 7));
        assert_eq!(wrong_code(wrong_every(20), None), (Recheck::Passes, 10));
        assert_eq!(wrong_code(wrong_every(20), Some(0.5)), (Recheck::Fails, 20));
        assert_eq!(wrong_code(Fake::new(|_| None), Some(0.5)), (Recheck::Passes, 25));
        assert!(matches!(wrong_code(Fake::new(|_| None), Some(0.01)).0, Recheck::Inconclusive(_)));
    }

    #[test]
    fn a_skip_another_failure_or_a_risk_to_a_gpu_is_no_fix() {
        for outcome in [Outcome::Unsupported("room".into()), Outcome::Rejected { log: String::new() }] {
            let fake = Fake::new(move |trial| trial.source.contains("rotate(").then(|| outcome.clone()));
            assert!(matches!(recheck(fake, GpuPolicy::Hang, Verdict::WrongCode, None).0, Recheck::Inconclusive(_)));
        }
        let mut gpu = Fake::new(|_| None);
        gpu.is_gpu = true;
        for verdict in [Verdict::Hang, Verdict::RunCrash] {
            assert!(matches!(recheck(gpu.clone(), GpuPolicy::Hang, verdict, None), (Recheck::Inconclusive(_), 0)));
            assert_eq!(recheck(gpu.clone(), GpuPolicy::Never, verdict, None), (Recheck::Passes, 10));
        }
    }
}
