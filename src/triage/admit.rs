//! The first half of triage: enters a new divergence in the ledger, as a repeat, as dismissed, or as a confirmed case.

use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use super::Triage;
use super::repeats::{Match, similar_bugs};
use crate::case::{Case, Found, Level};
use crate::check::{Attempt, Change, Device, Execution};
use crate::findings::Bug;
use crate::identity::{Symptom, lookalike};
use crate::ledger::{End, Reason, Record, State};

/// What the first look at one failure has shown.
enum Assessment {
    Ended(Vec<Reason>),
    /// The failure is a repeat, and this confirmed case is to be reduced all the same.
    Sample(Reason, Case, Found),
    /// The failure is confirmed in this case, and no known bug explains it.
    Unexplained(Case, Found),
}

impl Triage<'_> {
    /// Executes one case on every device that can run it, and returns the records of its divergences.
    pub fn test_case(&self, case: &Case) -> Result<Vec<Record>> {
        let test = |device| {
            let executions = self.testbed.execute(device, &[(case, &Level::BOTH)], Attempt::default())?.remove(0);
            self.admit(device, case, &executions, &self.bugs_on(device))
        };
        self.testbed.devices.iter().filter(|device| device.lacks(case).is_none()).map(test).flatten_ok().collect()
    }

    /// Enters `case` in the ledger if any of its `executions` on `device` diverged, and returns its record. There are two
    /// records only if the levels have different verdicts and one of them needs other kernels or programs to show.
    pub fn admit(&self, device: &Device, case: &Case, executions: &[Execution], bugs: &[Bug]) -> Result<Vec<Record>> {
        let failures = executions.chunk_by(|a, b| a.verdict == b.verdict).filter(|alike| alike[0].verdict.diverges());
        let (mut ends, mut unexplained, mut sample, mut worst) = (Vec::new(), Vec::new(), None, None);
        for alike in failures.sorted_by_key(|alike| std::cmp::Reverse(alike[0].verdict)) {
            let last = &alike[alike.len() - 1];
            let seen = device.found(last.verdict, alike.iter().map(|it| it.level).collect(), &last.outcome);
            match self.assess(device, case, (&seen, last), bugs)? {
                Assessment::Ended(reasons) => ends.extend(reasons.into_iter().map(|reason| End::new(&seen, reason))),
                Assessment::Sample(reason, case, found) => {
                    ends.push(End::new(&seen, reason));
                    sample.get_or_insert((case, found));
                }
                Assessment::Unexplained(case, found) => unexplained.push((case, found)),
            }
            worst.get_or_insert(seen);
        }
        let Some(worst) = worst else { return Ok(Vec::new()) };
        let mut enter = |state: State, saved: &Case, first: &Found, unexplained: Vec<Found>| {
            let similar_bugs = if state == State::Closed { 0 } else { similar_bugs(bugs, saved, first) };
            let (record, ends) = (self.new_record(saved, first), std::mem::take(&mut ends));
            self.ledger.enter(Record { state, similar_bugs, unexplained, ends, ..record }, saved)
        };
        match sample {
            _ if !unexplained.is_empty() => unexplained
                .chunk_by(|(a, _), (b, _)| a == b)
                .map(|group| {
                    enter(State::Pending, &group[0].0, &group[0].1, group.iter().map(|it| it.1.clone()).collect())
                })
                .collect(),
            Some((saved, found)) => Ok(vec![enter(State::Sample, &saved, &found, vec![found.clone()])?]),
            None => Ok(vec![enter(State::Closed, case, &worst, Vec::new())?]),
        }
    }

    fn new_record(&self, case: &Case, found: &Found) -> Record {
        Record::new(case, found).against(self.testbed.settings.baseline.as_ref())
    }

    fn assess(
        &self,
        device: &Device,
        case: &Case,
        (seen, execution): (&Found, &Execution),
        bugs: &[Bug],
    ) -> Result<Assessment> {
        if self.testbed.is_baseline(device) {
            let cured = self.testbed.cured_on(device, case, seen.verdict, seen.last_level())?;
            let reasons = cured.iter().map(|target| self.no_regression(Change::Cured, target, case, seen));
            let reasons: Vec<Reason> = reasons.try_collect()?;
            return Ok(Assessment::Ended(if reasons.is_empty() { vec![Reason::BaselineFailed] } else { reasons }));
        }
        let ended = |reason: Reason| Ok(Assessment::Ended(vec![reason]));
        if let Some(reason) = self.dismissal_by_baseline(device, case, seen)? {
            return ended(reason);
        }
        let as_repeat = |case: &Case, found: &Found| match self.recognise(device, case, found, bugs)? {
            Match::Bug(bug) => {
                anyhow::Ok(self.repeat_of(device, &bug, bugs)?.map(|reason| (reason, self.is_sample_due(&bug))))
            }
            Match::None(_) => Ok(None),
        };
        let repeat = match as_repeat(case, seen)? {
            Some((reason, false)) => return ended(reason),
            sample => sample.map(|(reason, _)| reason),
        };
        let confirmed = match repeat.is_none() && self.ledger.pending_alike(&self.new_record(case, seen).kind) == 0 {
            true => self.testbed.confirm(device, case, execution)?,
            false => self.testbed.confirm_cheaply(device, case, execution)?,
        };
        let Some((confirmed, mut found)) = confirmed else { return ended(repeat.unwrap_or(Reason::NotReproduced)) };
        if found.verdict == seen.verdict {
            found.levels.clone_from(&seen.levels);
        }
        // A bug can give another message in a fresh worker than it did in a used one.
        if Symptom::of(&found) != Symptom::of(seen)
            && let Some((reason, _)) = as_repeat(&confirmed, &found)?
        {
            return ended(reason);
        }
        // A failure that needs the whole batch may show on the baseline with that batch too.
        if confirmed.code != case.code
            && let Some(reason) = self.dismissal_by_baseline(device, &confirmed, &found)?
        {
            return ended(repeat.unwrap_or(reason));
        }
        let confirmed = Case { note: case.note.clone(), ..confirmed };
        Ok(match repeat {
            Some(reason) => Assessment::Sample(reason, confirmed, found),
            None => Assessment::Unexplained(confirmed, found),
        })
    }

    /// Whether the next repeat of `bug` is to be reduced all the same, as a second bug can need the same constructs.
    pub(super) fn is_sample_due(&self, bug: &Bug) -> bool {
        let is_due = |hits: u64| hits >= 4 && hits.is_power_of_two();
        self.takes_samples
            && !bug.identity.symptom.is_specific()
            && is_due(self.ledger.hits(&bug.id) + 1)
            && self.ledger.count_in(&[State::Sample]) < self.ledger.caps.samples
    }

    /// The reason to dismiss a failure of `device`, if the comparison with the baseline shows no regression.
    pub(super) fn dismissal_by_baseline(&self, device: &Device, case: &Case, found: &Found) -> Result<Option<Reason>> {
        match self.testbed.compare_failure(device, case, found.verdict, &found.levels)? {
            Change::Regressed => Ok(None),
            // The case must wait for a run in which the baseline works.
            Change::Uncompared if !self.testbed.is_usable(device) => Ok(None),
            change => self.no_regression(change, device, case, found).map(Some),
        }
    }

    /// Keeps the first case of each kind in a folder that is named after the `change`.
    fn no_regression(&self, change: Change, target: &Device, case: &Case, found: &Found) -> Result<Reason> {
        let example = format!("{change}/{}", lookalike(case, found));
        self.store.lock().keep(Path::new(&example), &Case { found: Some(found.clone()), ..case.clone() })?;
        Ok(Reason::NoRegression { change, target: target.label(), example })
    }
}
