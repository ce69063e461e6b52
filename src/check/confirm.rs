//! Makes sure that a divergence repeats, and finds what it needs in order to.

use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;

use super::{Attempt, Device, Testbed, judge};
use crate::case::{Case, Found, Level, Outcome, Verdict};
use crate::reference;

/// Further tries for a failure that did not repeat at first.
pub(super) const RETRIES: usize = 8;

/// Silence is a hang only after this many times the limit.
pub const PATIENCE: u32 = 3;

/// A divergence as it was first seen, in a worker that had run other things.
pub struct Sighting {
    pub level: Level,
    pub outcome: Outcome,
    /// The cases of its program, if it was one of several there.
    pub company: Vec<Case>,
    pub history: Vec<Arc<Case>>,
    /// Coverage was measured, which may itself have caused it.
    pub was_watched: bool,
}

/// The program of `company` as one case: with all their steps, or else with those of `case` alone. Joined steps share
/// queues and memory as they did not in the batch, so the reference must pass the whole anew.
fn in_company(case: &Case, company: &[Case]) -> Option<Case> {
    let idle =
        |member: &Case| Case { steps: Vec::new(), buffers: Default::default(), out_of_order: false, ..member.clone() };
    let alone = company.iter().map(|member| if member == case { member.clone() } else { idle(member) }).collect_vec();
    [company, &alone].into_iter().filter(|members| members.len() > 1).find_map(|members| {
        let mut joined = Case::join(&members.iter().collect_vec());
        reference::run(&mut joined, reference::Options::default()).is_ok().then_some(joined)
    })
}

impl Testbed {
    /// Runs a case, and if it goes silent runs it again, in a fresh worker and with a longer limit.
    pub fn run_patiently(&self, device: &Device, case: &Case, level: Level, attempt: Attempt) -> Result<Outcome> {
        let outcome = self.run(device, case, level, attempt)?;
        self.retry_silence(device, case, level, outcome)
    }

    /// `outcome`, unless that is silence: then the outcome in a fresh worker with a longer limit.
    pub(super) fn retry_silence(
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
        if device.family.simulates && is_large && outcome == (Outcome::Silent { phase: crate::case::Phase::Run }) {
            return Ok(Outcome::Unsupported("more time than a simulator is given".into()));
        }
        self.run(device, case, level, self.patient(PATIENCE))
    }

    /// In a fresh worker, with so many times the usual limit.
    pub fn patient(&self, times: u32) -> Attempt<'static> {
        Attempt { timeout: Some(self.settings.timeout * times), ..Attempt::FRESH }
    }

    /// How `case` fails alone at `level` in a fresh worker.
    fn failure_at(&self, device: &Device, case: &Case, level: Level) -> Result<Option<Found>> {
        let outcome = self.run(device, case, level, self.patient(if device.info.is_gpu { 1 } else { PATIENCE }))?;
        Ok(Some(judge(case, &outcome)).filter(|it| it.diverges()).map(|it| device.found(it, vec![level], &outcome)))
    }

    /// How `case` fails alone at `level` in a fresh worker, and whether it fails alike at the other level.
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

    /// The outcomes of those of `tries` runs that give `verdict`.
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

    /// Like [`Testbed::confirm`], but content with a wrong value that repeats alone in a warm worker. A fresh one can cost
    /// several times as much, and triage uses one anyway.
    pub fn confirm_cheaply(&self, device: &Device, case: &Case, sighting: Sighting) -> Result<Option<Case>> {
        if judge(case, &sighting.outcome) == Verdict::WrongCode {
            let again = self.run(device, case, sighting.level, Attempt::default())?;
            if judge(case, &again) == Verdict::WrongCode {
                let found = Some(device.found(Verdict::WrongCode, vec![sighting.level], &again));
                return Ok(Some(Case { found, ..case.clone() }));
            }
        }
        self.confirm(device, case, sighting)
    }

    /// The smallest setting in which a sighting repeats, as a case with its `found`: alone, with the rest of its
    /// program, or after what its worker ran before. `None` if it was only a slow moment.
    pub fn confirm(&self, device: &Device, case: &Case, sighting: Sighting) -> Result<Option<Case>> {
        let Sighting { level, outcome, company, history, was_watched } = sighting;
        let batch = in_company(case, &company);
        let verdict = judge(case, &outcome);
        let first_seen = device.found(verdict, vec![level], &outcome);
        let whole = batch.as_ref().unwrap_or(case);
        if self.lost(device).is_some() {
            // Only this code can mean a fault in the kernel.
            let is_legal = outcome.is_out_of_memory() && !first_seen.evidence.contains("CL_OUT_OF_RESOURCES");
            return Ok((!is_legal && !was_watched).then(|| Case { found: Some(first_seen), ..whole.clone() }));
        }
        let earlier = history.iter().map(|earlier| (**earlier).clone()).collect();
        let with_history = (!history.is_empty() && verdict != Verdict::Hang).then(|| Case { earlier, ..whole.clone() });
        for setting in [Some(case), batch.as_ref(), with_history.as_ref()].into_iter().flatten() {
            if let Some(found) = self.failure_at(device, setting, level)? {
                return Ok(Some(Case { found: Some(found), ..setting.clone() }));
            }
        }
        if verdict == Verdict::Hang || outcome.is_out_of_memory() {
            return Ok(None);
        }
        // The sighting counts, and so does the first try alone.
        let failures = 1 + self.failures(device, case, level, verdict, RETRIES, Attempt::FRESH)?.len();
        let rate = Some(failures as f64 / (RETRIES + 2) as f64);
        Ok((failures > 1 || !was_watched).then(|| Case { found: Some(Found { rate, ..first_seen }), ..case.clone() }))
    }
}
