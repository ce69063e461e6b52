//! Confirms that a divergence repeats, and finds the smallest setting in which it does.

use anyhow::Result;
use itertools::Itertools;

use super::{Attempt, Device, Execution, Testbed, judge};
use crate::case::{Case, Found, Level, Outcome, Phase, Verdict};
use crate::reference;

/// How often a failure that did not repeat at first is tried again.
pub(super) const RETRIES: usize = 8;

/// A worker counts as hung only after this many times the usual time limit.
pub const HANG_TIMEOUT_FACTOR: u32 = 3;

/// The program of `batch` as one case, with the steps of all members or else with only those of `case`. The joined steps
/// share queues and memory, which they did not in the batch, so the reference must check the joined case.
fn joined_batch(case: &Case, batch: &[Case]) -> Option<Case> {
    let without_steps =
        |member: &Case| Case { steps: Vec::new(), buffers: Default::default(), out_of_order: false, ..member.clone() };
    let alone = batch.iter().map(|it| if it == case { it.clone() } else { without_steps(it) }).collect_vec();
    [batch, &alone].into_iter().filter(|members| members.len() > 1).find_map(|members| {
        let mut joined = Case::join(&members.iter().collect_vec());
        reference::run(&mut joined, reference::Options::default()).is_ok().then_some(joined)
    })
}

impl Testbed {
    /// Runs a case. After a timeout, the case runs again in a fresh worker with a longer time limit.
    pub fn run_retrying_timeout(
        &self,
        device: &Device,
        case: &Case,
        level: Level,
        attempt: Attempt,
    ) -> Result<Outcome> {
        let outcome = self.run(device, case, level, attempt)?;
        self.retry_timeout(device, case, level, outcome)
    }

    /// Returns `outcome` unless it is a timeout. The case then runs again in a fresh worker with a longer time limit.
    pub(super) fn retry_timeout(
        &self,
        device: &Device,
        case: &Case,
        level: Level,
        outcome: Outcome,
    ) -> Result<Outcome> {
        if !matches!(outcome, Outcome::Silent { .. }) || self.lost(device).is_some() {
            return Ok(outcome);
        }
        let is_large = case.ir().is_none() && case.launches().any(|launch| launch.range.items() > 1);
        if device.family.is_simulator && is_large && matches!(outcome, Outcome::Silent { phase: Phase::Run, .. }) {
            return Ok(Outcome::Unsupported("more time than a simulator is given".into()));
        }
        self.run(device, case, level, self.with_longer_timeout(HANG_TIMEOUT_FACTOR))
    }

    /// An attempt in a fresh worker, whose time limit is `times` the usual one.
    pub fn with_longer_timeout(&self, times: u32) -> Attempt<'static> {
        Attempt { timeout: Some(self.settings.timeout * times), ..Attempt::FRESH }
    }

    /// How `case` fails at `level` in a fresh worker.
    fn failure_at(&self, device: &Device, case: &Case, level: Level) -> Result<Option<Found>> {
        let outcome = self.run(
            device,
            case,
            level,
            self.with_longer_timeout(if device.info.is_gpu { 1 } else { HANG_TIMEOUT_FACTOR }),
        )?;
        Ok(Some(judge(case, &outcome)).filter(|it| it.diverges()).map(|it| device.found(it, vec![level], &outcome)))
    }

    /// How `case` fails at `level` in a fresh worker. The result lists the other level too, if that has the same verdict.
    pub fn failure(&self, device: &Device, case: &Case, level: Level) -> Result<Option<Found>> {
        let Some(found) = self.failure_at(device, case, level)? else { return Ok(None) };
        let mut levels = Vec::new();
        for other in Level::BOTH {
            if other == level || judge(case, &self.run(device, case, other, Attempt::default())?) == found.verdict {
                levels.push(other);
            }
        }
        Ok(Some(Found { levels, ..found }))
    }

    /// Runs `case` `tries` times, and returns the outcomes that have `verdict`.
    pub fn failures(
        &self,
        device: &Device,
        case: &Case,
        level: Level,
        verdict: Verdict,
        tries: usize,
        attempt: Attempt,
    ) -> Result<Vec<Outcome>> {
        (0..tries).map(|_| self.run(device, case, level, attempt)).filter_ok(|it| judge(case, it) == verdict).collect()
    }

    /// Like [`Testbed::confirm`], but a wrong value need only repeat alone in a warm worker. A fresh worker can cost
    /// several times as much, and triage will use one anyway.
    pub fn confirm_cheaply(&self, device: &Device, case: &Case, seen: &Execution) -> Result<Option<(Case, Found)>> {
        if seen.verdict == Verdict::WrongCode {
            let again = self.run(device, case, seen.level, Attempt::default())?;
            if judge(case, &again) == Verdict::WrongCode {
                return Ok(Some((case.clone(), device.found(Verdict::WrongCode, vec![seen.level], &again))));
            }
        }
        self.confirm(device, case, seen)
    }

    /// Returns the smallest case that repeats the failure `seen`, and how that case fails. The candidates are `case` alone,
    /// its whole batch, and the batch after the worker's earlier programs. `None` means that the driver was only slow or
    /// short of memory, or that measuring coverage caused the failure.
    pub fn confirm(&self, device: &Device, case: &Case, seen: &Execution) -> Result<Option<(Case, Found)>> {
        let &Execution { level, verdict, ref outcome, .. } = seen;
        let (batch, was_instrumented) = (joined_batch(case, &seen.batch), seen.measured_coverage);
        let (first_seen, whole) = (device.found(verdict, vec![level], outcome), batch.as_ref().unwrap_or(case));
        if self.lost(device).is_some() {
            // Of the out-of-memory codes, only this one can stand for a fault in the kernel.
            let is_legal = outcome.is_out_of_memory() && !first_seen.evidence.contains("CL_OUT_OF_RESOURCES");
            return Ok((!is_legal && !was_instrumented).then(|| (whole.clone(), first_seen)));
        }
        let earlier = seen.history.iter().map(|earlier| (**earlier).clone()).collect_vec();
        let with_history = (!earlier.is_empty() && verdict != Verdict::Hang).then(|| Case { earlier, ..whole.clone() });
        for candidate in [Some(case), batch.as_ref(), with_history.as_ref()].into_iter().flatten() {
            if let Some(found) = self.failure_at(device, candidate, level)? {
                return Ok(Some((candidate.clone(), found)));
            }
        }
        if verdict == Verdict::Hang || outcome.is_out_of_memory() {
            return Ok(None);
        }
        // The rate includes the first failure and the pass alone that followed it.
        let failures = 1 + self.failures(device, case, level, verdict, RETRIES, Attempt::FRESH)?.len();
        let rate = Some(failures as f64 / (RETRIES + 2) as f64);
        Ok((failures > 1 || !was_instrumented).then(|| (case.clone(), Found { rate, ..first_seen })))
    }
}
