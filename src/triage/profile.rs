//! What the case of a known bug does on one device: whether it fails there, and which antidotes cure it. Each answer is
//! measured when it is first needed, so it holds for the very build under test.

use std::collections::HashMap;

use anyhow::Result;
use parking_lot::Mutex;

use super::Triage;
use super::predicate::quick_attempt;
use crate::case::{Case, Found, Level, Verdict};
use crate::check::{Change, Device, judge};
use crate::findings::{Bug, fingerprint};
use crate::identity::{Antidote, Dataflow, Identity, Symptom, Traits};

/// How often the case of a flaky bug must pass before it counts as passing.
const FLAKY_TRIES: usize = 6;
/// The most runs that are spent on finding the antidotes of one bug.
const MAX_ANTIDOTES_TRIED: usize = 8;

/// One answer for each device and example of a bug.
pub(super) struct Answers<T>(Mutex<HashMap<String, T>>);

impl<T> Default for Answers<T> {
    fn default() -> Self {
        Answers(Mutex::default())
    }
}

impl<T: Clone> Answers<T> {
    fn key(device: &Device, Bug { case, identity, published, .. }: &Bug) -> String {
        let formats = case.buffers.values().map(|buffer| &buffer.image).collect::<Vec<_>>();
        let setting =
            (case.route, &case.ways, &case.environment, &case.options, formats, &identity.symptom, published.is_some());
        format!("{} {} {setting:?}", device.id, fingerprint(case))
    }

    /// Two jobs may measure the same answer at once, which is cheaper than making one wait.
    pub(super) fn get_or_measure(&self, device: &Device, bug: &Bug, measure: impl FnOnce() -> Result<T>) -> Result<T> {
        let known = self.0.lock().get(&Self::key(device, bug)).cloned();
        known.map_or_else(|| measure().inspect(|answer| self.set(device, bug, answer.clone())), Ok)
    }

    pub(super) fn set(&self, device: &Device, bug: &Bug, answer: T) {
        self.0.lock().insert(Self::key(device, bug), answer);
    }
}

/// The answers that one invocation has measured.
#[derive(Default)]
pub struct Profiles {
    pub(super) failures: Answers<Option<Found>>,
    /// The antidotes for the exact shape of a bug, and those for its library-wide shape.
    antidotes: [Answers<Vec<Antidote>>; 2],
    pub(super) dataflows: Answers<[Dataflow; 2]>,
}

/// A bug that one device has, with the antidotes that cure the bug's own case there.
#[derive(Clone)]
pub struct Curable {
    pub bug: Bug,
    /// Up to two antidotes, of different parts.
    pub antidotes: Vec<Antidote>,
}

impl Curable {
    /// Whether a case with the `present` traits has the bug's pattern: its shape, and the parts that its antidotes rewrite.
    pub fn is_exposed_by(&self, present: &Traits) -> bool {
        self.bug.is_exposed_by(present) && self.antidotes.iter().all(|it| it.has_instance_in(present))
    }
}

fn tries_for(bug: &Bug) -> usize {
    if bug.case.is_flaky() { FLAKY_TRIES } else { 1 }
}

impl Triage<'_> {
    /// Whether `case`, which failed as `found` in another setting, also fails by itself with that verdict. A rewrite that
    /// passes proves nothing otherwise.
    pub(super) fn fails_alone(&self, device: &Device, case: &Case, found: &Found, bug: &Bug) -> Result<bool> {
        Ok(self.testbed.endangers_gpu(device, found.verdict, &found.evidence)
            || self.symptom_at(device, case, found.last_level(), bug)?.verdict == found.verdict)
    }

    /// What `case` does at `level`. If the case of `bug` is flaky, one failure in several runs counts.
    pub(super) fn symptom_at(&self, device: &Device, case: &Case, level: Level, bug: &Bug) -> Result<Symptom> {
        self.failure_at(device, case, level, bug).map(|found| Symptom::of(&found))
    }

    fn failure_at(&self, device: &Device, case: &Case, level: Level, bug: &Bug) -> Result<Found> {
        let attempt = quick_attempt(self.testbed, bug.identity.symptom.verdict);
        let mut outcome = self.testbed.run(device, case, level, attempt)?;
        for _ in 1..tries_for(bug) {
            if judge(case, &outcome).passes() {
                outcome = self.testbed.run(device, case, level, attempt)?;
            }
        }
        Ok(device.found(judge(case, &outcome), vec![level], &outcome))
    }

    /// How the case of `bug` fails on `device`, unless it passes or has another symptom than the bug's.
    pub(super) fn own_failure(&self, device: &Device, bug: &Bug) -> Result<Option<Found>> {
        let verdict = bug.identity.symptom.verdict;
        // A GPU that has crashed in this folder's own case is kept in use by the user's choice, but no hang is repeated.
        let is_optional = verdict == Verdict::Hang || bug.published.is_some();
        if is_optional && self.testbed.endangers_gpu(device, verdict, &bug.identity.symptom.message) {
            return Ok(None);
        }
        self.profiles.failures.get_or_measure(device, bug, || {
            let mut failure: Option<Found> = None;
            for level in Level::BOTH {
                let found = self.failure_at(device, &bug.case, level, bug)?;
                if bug.has_symptom(&Symptom::of(&found)) {
                    let levels = failure.into_iter().flat_map(|it| it.levels).chain([level]).collect();
                    failure = Some(Found { levels, ..found });
                }
            }
            // A published bug that the baseline has too cannot be the cause of a regression.
            if let Some(found) = failure.as_ref().filter(|_| bug.published.is_some())
                && self.testbed.compare_failure(device, &bug.case, verdict, &found.levels)? != Change::Regressed
            {
                return Ok(None);
            }
            Ok(failure)
        })
    }

    /// Returns `bug` as `device` shows it, or `None` if the device does not have the bug. A known issue keeps the levels of
    /// its entry, so that it cannot hide a failure at another level.
    pub(super) fn as_shown_by(&self, device: &Device, bug: &Bug) -> Result<Option<Bug>> {
        Ok(self.own_failure(device, bug)?.map(|found| {
            let levels = if bug.is_known { bug.identity.levels.clone() } else { found.levels.clone() };
            Bug { identity: Identity { symptom: Symptom::of(&found), levels, ..bug.identity.clone() }, ..bug.clone() }
        }))
    }

    /// Returns `bug` as `device` shows it, with its antidotes. The list is empty if no rewrite cures the bug's case.
    pub fn curable(&self, device: &Device, bug: &Bug) -> Result<Option<Curable>> {
        let (Some(found), Some(shown)) = (self.own_failure(device, bug)?, self.as_shown_by(device, bug)?) else {
            return Ok(None);
        };
        let antidotes = self.profiles.antidotes[usize::from(bug.identity.shape.is_library_wide())].get_or_measure(
            device,
            bug,
            || {
                let (mut antidotes, mut runs) = (Vec::<Antidote>::new(), 0);
                let candidates = match bug.identity.shape.is_library_wide() {
                    true => Vec::from_iter(Antidote::for_family(&bug.identity.shape)),
                    false => Antidote::candidates(&bug.case, &bug.types).collect(),
                };
                for antidote in candidates {
                    if runs == MAX_ANTIDOTES_TRIED || antidotes.len() == 2 {
                        break;
                    }
                    if !antidotes.iter().all(|first| antidote.can_corroborate(first)) {
                        continue;
                    }
                    let cures = match antidote.applied_to(&bug.case) {
                        Some(rewritten) => {
                            runs += 1;
                            self.symptom_at(device, &rewritten, found.last_level(), bug)?.verdict.passes()
                        }
                        None => antidote.leaves_nothing_of(&bug.case),
                    };
                    antidotes.extend(cures.then_some(antidote));
                }
                Ok(antidotes)
            },
        )?;
        Ok(Some(Curable { bug: shown, antidotes }))
    }
}
