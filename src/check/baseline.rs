//! Compares a target's verdict with the verdict of the baseline. `run`, `replay` and the reducer all use this one rule.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Attempt, Device, Testbed, judge};
use crate::case::{Case, Level, Outcome, Verdict};

/// A pass that decides a comparison must repeat in this many fresh workers, because a bug may depend on memory
/// addresses. A bug that shows in half of all processes is then missed once in a thousand times.
pub(super) const DECIDING_PASSES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Change {
    /// The case passes on the baseline and fails on the target.
    Regressed,
    /// The case fails on the baseline and passes on the target.
    Cured,
    /// The case fails on both.
    Same,
    /// The case fails on the target, and the baseline cannot run it.
    Uncompared,
}

impl Change {
    /// The change from the baseline's verdict `before` to the verdict `now` of `target`, if either is a failure.
    pub fn between(before: Verdict, now: Verdict, target: &Device) -> Option<Change> {
        match now {
            _ if now.diverges() && !target.is_comparable_with(before) => Some(Change::Uncompared),
            _ if now.diverges() && before.diverges() => Some(Change::Same),
            _ if now.diverges() => Some(Change::Regressed),
            // A target that only builds has not shown that a failure at run time is gone.
            Verdict::Built => before.is_build_failure().then_some(Change::Cured),
            _ => (now.passes() && before.diverges()).then_some(Change::Cured),
        }
    }
}

impl Device {
    /// Whether the baseline's verdict says what this device should give. A build alone says nothing about a run.
    pub fn is_comparable_with(&self, baseline: Verdict) -> bool {
        match baseline {
            Verdict::Skip | Verdict::Unjudged => false,
            Verdict::Built => self.target.build_only,
            _ => true,
        }
    }
}

impl Testbed {
    pub fn is_baseline(&self, device: &Device) -> bool {
        self.settings.is_baseline(device)
    }

    /// The baseline's device that `device` is compared with.
    pub fn baseline_for(&self, device: &Device) -> Option<&Device> {
        let baseline = self.devices.iter().filter(|other| self.is_baseline(other) && !self.is_baseline(device));
        baseline.min_by_key(|other| (other.info.name != device.info.name, other.index != device.index))
    }

    /// Whether `device` can still be judged, which needs both the device and its baseline.
    pub fn is_usable(&self, device: &Device) -> bool {
        [device].into_iter().chain(self.baseline_for(device)).all(|it| self.lost(it).is_none())
    }

    /// An error for each device on which no case was judged that the baseline judged too. Such a run shows nothing.
    pub fn uncompared(&self, was_compared: impl Fn(&Device) -> bool) -> Vec<String> {
        let baseline = self.settings.baseline.as_deref().unwrap_or_default();
        let uncompared =
            self.devices.iter().filter(|device| self.baseline_for(device).is_some() && !was_compared(device));
        uncompared
            .map(|device| format!("--baseline {baseline}: no case was judged both there and on {}", device.name()))
            .collect()
    }

    /// Reruns a passing case in fresh workers, and returns the first outcome that does not pass.
    pub fn recheck_pass(&self, device: &Device, case: &Case, level: Level) -> Result<Option<Outcome>> {
        let outcomes = (0..DECIDING_PASSES).map(|_| self.run_retrying_timeout(device, case, level, Attempt::FRESH));
        let mut contradictions = outcomes.filter(|it| !it.as_ref().is_ok_and(|it| judge(case, it).passes()));
        contradictions.next().transpose()
    }

    /// The verdict of `device` on a case that has failed on the other side of a comparison.
    fn deciding_verdict(&self, device: &Device, case: &Case, level: Level) -> Result<Verdict> {
        let first = judge(case, &self.run_retrying_timeout(device, case, level, Attempt::default())?);
        let contradiction = if first.passes() { self.recheck_pass(device, case, level)? } else { None };
        Ok(contradiction.map_or(first, |outcome| judge(case, &outcome)))
    }

    /// Compares a failure of `target` with the baseline. The failure is a regression if it is one at any of `levels`.
    /// Without a baseline, every failure is a regression.
    pub fn compare_failure(&self, target: &Device, case: &Case, verdict: Verdict, levels: &[Level]) -> Result<Change> {
        let Some(baseline) = self.baseline_for(target) else { return Ok(Change::Regressed) };
        let mut change = Change::Uncompared;
        for &level in levels {
            let before = self.deciding_verdict(baseline, case, level)?;
            change = Change::between(before, verdict, target).map_or(change, |it| it.min(change));
            if change == Change::Regressed {
                break;
            }
        }
        Ok(change)
    }

    /// The targets on which a failure of `baseline` is cured.
    pub fn cured_on(&self, baseline: &Device, case: &Case, verdict: Verdict, level: Level) -> Result<Vec<&Device>> {
        let mut cured = Vec::new();
        for target in self.devices.iter().filter(|it| self.baseline_for(it).is_some_and(|it| it.id == baseline.id)) {
            let change = Change::between(verdict, self.deciding_verdict(target, case, level)?, target);
            if change == Some(Change::Cured) && self.failure(baseline, case, level)?.is_some() {
                cured.push(target);
            }
        }
        Ok(cured)
    }
}
