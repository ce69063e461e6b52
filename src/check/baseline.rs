//! Holding a target's result against that of the baseline.

use anyhow::Result;
use serde::Serialize;

use super::{Attempt, Device, Testbed, judge};
use crate::case::{Case, Level, Verdict};

/// A bug that gives garbage may pass now and then, so one pass does not show that a target is free of it.
const PASSES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Change {
    /// It passes on the baseline and fails on the target.
    Regressed,
    Cured,
    /// It fails on both.
    Same,
    /// It fails on the target, and the baseline cannot run it.
    Uncompared,
}

impl Device {
    /// Whether a baseline's verdict says what this device should give. Building alone says nothing of a run.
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

    /// The baseline's device that `device` is held against.
    pub fn baseline_for(&self, device: &Device) -> Option<&Device> {
        let baseline = self.devices.iter().filter(|other| self.is_baseline(other) && !self.is_baseline(device));
        baseline.min_by_key(|other| (other.info.name != device.info.name, other.index != device.index))
    }

    /// An error for each device that has had no case judged both on it and on the baseline. Such a run shows nothing.
    pub fn uncompared(&self, was_compared: impl Fn(&Device) -> bool) -> Vec<String> {
        let baseline = self.settings.baseline.as_deref().unwrap_or_default();
        let idle = self.devices.iter().filter(|device| self.baseline_for(device).is_some() && !was_compared(device));
        idle.map(|device| format!("--baseline {baseline}: no case was judged both there and on {}", device.name()))
            .collect()
    }

    /// The first verdict that is no pass in a few runs, or else the pass.
    pub fn steady_verdict(&self, device: &Device, case: &Case, level: Level) -> Result<Verdict> {
        let mut verdict = judge(case, &self.run_patiently(device, case, level, Attempt::default())?);
        for _ in 1..PASSES {
            if verdict.passes() {
                verdict = judge(case, &self.run_patiently(device, case, level, Attempt::FRESH)?);
            }
        }
        Ok(verdict)
    }

    /// What it means that `case` fails on `device` at `levels`, if there is a baseline.
    pub fn change_of(&self, device: &Device, case: &Case, levels: &[Level]) -> Result<Option<Change>> {
        let Some(baseline) = self.baseline_for(device) else { return Ok(None) };
        let change = |&level: &Level| {
            Ok(match self.steady_verdict(baseline, case, level)? {
                verdict if !device.is_comparable_with(verdict) => Change::Uncompared,
                verdict if verdict.diverges() => Change::Same,
                _ => Change::Regressed,
            })
        };
        Ok(levels.iter().map(change).collect::<Result<Vec<_>>>()?.into_iter().min())
    }
}
