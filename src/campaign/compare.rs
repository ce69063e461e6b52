//! A run against a baseline: what is shared or cured is named and kept, and only regressions go on to triage.

use anyhow::Result;
use serde::Serialize;

use super::Campaign;
use crate::case::{Case, Found, Level, Verdict};
use crate::check::{Attempt, Change, Device, judge};

/// Failures that look alike, and changed alike.
#[derive(Clone, Serialize)]
pub struct Compared {
    pub change: Change,
    /// Of a finding, a known issue or the folder with the first such case.
    pub name: String,
    pub target: String,
    pub verdict: Verdict,
    pub levels: Vec<Level>,
    pub cases: u64,
}

impl Campaign<'_> {
    /// Whether the failure of `case` on `device` is left for triage, as all are without a baseline.
    pub(super) fn is_regression(&self, device: &Device, case: &Case, found: &Found) -> Result<bool> {
        if !self.testbed.is_baseline(device) {
            let change = self.testbed.change_of(device, case, &found.levels)?.unwrap_or(Change::Regressed);
            if change != Change::Regressed {
                self.note_change(change, device, case, found)?;
            }
            return Ok(change == Change::Regressed);
        }
        let level = found.last_level();
        let targets =
            self.testbed.devices.iter().filter(|it| self.testbed.baseline_for(it).is_some_and(|it| it.id == device.id));
        for target in targets {
            let is_cured = self.testbed.steady_verdict(target, case, level)? == Verdict::Agree;
            if is_cured && self.testbed.failure(device, case, level)?.is_some() {
                self.note_change(Change::Cured, target, case, found)?;
            }
        }
        Ok(false)
    }

    /// Runs a case that `device` has judged on the baseline too, until one such case has had a verdict on both. A case
    /// that passes needs no baseline, so without this a baseline that runs nothing would go unnoticed.
    pub(super) fn check_comparable(&self, device: &Device, case: &Case, level: Level) -> Result<()> {
        let is_due = |_: &&Device| !self.schedule().tally.comparable.contains(&device.id);
        let Some(baseline) = self.testbed.baseline_for(device).filter(is_due) else { return Ok(()) };
        if device.is_comparable_with(judge(case, &self.testbed.run(baseline, case, level, Attempt::default())?)) {
            self.schedule().tally.comparable.insert(device.id);
        }
        Ok(())
    }

    fn note_change(&self, change: Change, target: &Device, case: &Case, found: &Found) -> Result<()> {
        let name =
            self.store().keep_example(&change.to_string(), &Case { found: Some(found.clone()), ..case.clone() })?;
        self.note_compared(change, name, target, found);
        Ok(())
    }

    pub(super) fn note_compared(&self, change: Change, name: String, target: &Device, found: &Found) {
        let (target, levels, tally) = (target.label(), found.levels.clone(), &mut self.schedule().tally);
        match tally.compared.iter_mut().find(|it| (it.change, &it.name, &it.target) == (change, &name, &target)) {
            Some(alike) => alike.cases += 1,
            None => tally.compared.push(Compared { change, name, target, verdict: found.verdict, levels, cases: 1 }),
        }
    }
}
