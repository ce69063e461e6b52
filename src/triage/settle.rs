//! The second half of triage: takes a waiting record to its end.

use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

use super::predicate::{FLAKINESS_TRIES, SameBug};
use super::reduction::{OutOfTime, Reduction};
use super::repeats::{Match, Remainder, similar_bugs};
use super::{Triage, setup};
use crate::case::{Case, Found, Verdict};
use crate::check::{Attempt, Device, Fault, Halted, Testbed};
use crate::findings::{Bug, Failure, explain, line_count};
use crate::identity::{Cause, Symptom};
use crate::ledger::{End, Reason, Record, State};

pub(super) const PRIVATE: &str = "**Before you share this:** the test case comes from your own kernel. This report, `repro.c` and the other files \
                       hold what is left of your source and data.";
/// A failure counts as deterministic if it repeats this many times in a row.
const DETERMINISM_TRIES: usize = 3;
const MAX_BUGS_PER_FAILURE: usize = 3;

/// What to do with a case that turns out to be a repeat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    Count,
    /// Reduce it if a sample of its bug is due.
    Sample,
    /// Always reduce it, because the user has named it.
    Reduce,
}

/// The cost and the result of one reduction.
#[derive(Clone)]
pub struct Reduced {
    pub finding: String,
    pub time: Duration,
    /// The processor time that the drivers spent on this thread's requests.
    pub cpu: Duration,
    pub lines: usize,
}

/// One failure of a waiting record.
struct Task<'a> {
    record: &'a Record,
    first_case: &'a Case,
    device: &'a Device,
    found: &'a Found,
}

impl Triage<'_> {
    /// Gives each failure of `record`, whose first case is `case`, an end, and then closes the record. The record keeps
    /// waiting if its turn runs out, if `device` is lost, or if it passes on a device other than the one that it failed on.
    pub fn settle(&self, record: &Record, case: &Case, device: &Device, repeats: Repeats) -> Result<Vec<Reduced>> {
        let (mut reductions, repeats) =
            (Vec::new(), if record.state == State::Sample { Repeats::Reduce } else { repeats });
        for found in &record.unexplained {
            if !self.settle_failure(&Task { record, first_case: case, device, found }, repeats, &mut reductions)? {
                return Ok(reductions);
            }
            self.ledger.update(&record.id, |record| {
                record.unexplained.retain(|other| other != found);
                record.best_case = None;
            })?;
        }
        self.ledger.close(&record.id).map(|()| reductions)
    }

    /// Closes `record` if one of `new_bugs` explains its only failure. This costs a build or two, and no reduction.
    pub fn close_if_repeat(&self, record: &Record, case: &Case, device: &Device, new_bugs: &[Bug]) -> Result<()> {
        let [found] = &record.unexplained[..] else { return Ok(()) };
        match self.recognise(device, case, found, new_bugs)? {
            Match::Bug(bug) => {
                self.ledger.add_end(&record.id, End::new(found, Reason::repeat_of(&bug)))?;
                self.ledger.close(&record.id)
            }
            Match::None(_) => match similar_bugs(new_bugs, case, found) {
                0 => Ok(()),
                similar => self.ledger.update(&record.id, |record| record.similar_bugs += similar),
            },
        }
    }

    /// Returns whether the failure has come to its end.
    fn settle_failure(&self, task: &Task, repeats: Repeats, reductions: &mut Vec<Reduced>) -> Result<bool> {
        let &Task { record, device, found, .. } = task;
        let (mut rest, mut last_found) = (Remainder::whole(task.first_case), None::<String>);
        // After one bug is filed, what is left of the case with that bug neutralised may show a further bug.
        for is_first in (0..MAX_BUGS_PER_FAILURE).map(|filed| filed == 0) {
            let bugs = self.bugs_on(device);
            let is_suspect = |bug: &&Bug| last_found.as_ref().map_or(record.state != State::Sample, |id| *id == bug.id);
            let suspects = bugs.iter().filter(is_suspect).cloned().collect_vec();
            let is_reduced_anyway =
                |bug: &Bug| repeats == Repeats::Reduce || (repeats == Repeats::Sample && self.is_sample_due(bug));
            match self.recognise(device, &rest.case, found, &suspects)? {
                Match::None(further) if !further.neutralised.is_empty() => {
                    rest = Remainder { neutralised: [rest.neutralised, further.neutralised].concat(), ..*further };
                }
                _ if !is_first => break,
                Match::Bug(bug) if !is_reduced_anyway(&bug) => {
                    // The message may have been saved by an earlier build of the driver.
                    if (!bug.identity.symptom.is_specific() || self.fails_alone(device, &rest.case, found, &bug)?)
                        && let Some(reason) = self.repeat_of(device, &bug, &bugs)?
                    {
                        return self.ledger.add_end(&record.id, End::new(found, reason)).map(|()| true);
                    }
                }
                Match::Bug(_) | Match::None(_) => {}
            }
            let Some(reason) = self.reduce_and_file(task, &rest, &bugs, reductions)? else { return Ok(false) };
            last_found = reason.bug().cloned();
            let end = End::new(found, reason);
            match end.reason {
                _ if end.reason.bug().is_some() => self.ledger.add_end(&record.id, end)?,
                _ if !self.testbed.is_usable(device) => return Ok(false),
                Reason::NotReproduced if !is_first => break,
                Reason::NotReproduced if !device.is_device_of(found) && repeats != Repeats::Reduce => return Ok(false),
                _ => return self.ledger.add_end(&record.id, end).map(|()| true),
            }
        }
        Ok(self.testbed.is_usable(device))
    }

    /// Reduces what is left of a case to one bug, and files that bug. Returns `None` if the turn has run out or the device is lost.
    fn reduce_and_file(
        &self,
        task: &Task,
        remainder: &Remainder,
        bugs: &[Bug],
        reductions: &mut Vec<Reduced>,
    ) -> Result<Option<Reason>> {
        let Task { record, device, .. } = *task;
        let plain = setup::rejected_without_options(self.testbed, device, &remainder.case, task.found)?;
        let case = plain.as_ref().unwrap_or(&remainder.case);
        let Some(found) = self.reconfirm(case, device, task.found)? else { return Ok(Some(Reason::NotReproduced)) };
        let has_message = Symptom::of(&found).is_specific();
        if let Some(bug) = explain(bugs, Failure::unreduced(case, &found)).filter(|_| has_message) {
            return Ok(Some(Reason::repeat_of(bug)));
        }
        // The target or the baseline may have been rebuilt since an earlier run saved the case.
        if let Some(reason) = self.dismissal_by_baseline(device, case, &found)? {
            return Ok(Some(reason));
        }
        if !self.testbed.is_usable(device) {
            return Ok(None);
        }
        if case.ir().is_none() {
            let check = || self.testbed.check_definedness(case, self.testbed.checking_limit());
            let message = match self.testbed.whose_fault(case, (device, &found), check)? {
                Fault::Driver { .. } => None,
                fault @ Fault::Kernel { .. } => Some(format!("{}: {fault}", record.origin)),
                fault => {
                    Some(format!("{}: {} on {} is not filed, as {fault}", record.origin, found.verdict, device.label()))
                }
            };
            if let Some(message) = message {
                return Ok(Some(Reason::NotTheDriver { message }));
            }
        }
        let (mut best, mut remarks) = (Case { found: Some(found.clone()), ..case.clone() }, Vec::new());
        let could_hang_gpu = device.info.is_gpu && found.verdict == Verdict::Hang;
        let same_bug = SameBug::new(self.testbed, device, case, &found).at_confirmed_level();
        if !could_hang_gpu {
            let private;
            (best, private) = setup::with_needed_setup(&best, device, &self.testbed.settings.options, &same_bug)?;
            let needs =
                |name: &String| format!("The case fails only with `{name}` set. Its value is not published here.");
            remarks.extend(private.iter().map(needs));
        }
        // An error message keeps a reduction on one bug more surely than a guilty pass does.
        let cause = if case.ir().is_some() && !has_message { same_bug.blame(&best)?.0 } else { Cause::default() };
        let (start, cpu) = (Instant::now(), Testbed::driver_cpu());
        let (resumed, save) =
            (self.ledger.best_case(&record.id, case), |best: &Case| self.ledger.save_best_case(&record.id, case, best));
        let fails = if could_hang_gpu && !self.testbed.may_hang_gpu() {
            remarks.push(
                "The case is not reduced, because each try could hang the GPU. `--retire-gpu never` allows that."
                    .into(),
            );
            Ok(true)
        } else if case.ir().is_some() {
            // The reducer starts from the case without the antidotes' code, which it would only have to delete again.
            let Case { environment, options, found: filed_as, .. } = best;
            best = Case { environment, options, found: filed_as, ..task.first_case.clone() };
            let (found, cause, save) = (&found, &cause, &save);
            self.reduce_ir(&mut best, Reduction { device, found, cause, bugs, remainder, resumed, save })
        } else {
            remarks.push(PRIVATE.into());
            best = resumed.unwrap_or(best);
            self.reduce_text(&mut best, device, &found, &save).map(|obstacle| {
                obstacle.iter().for_each(|why| eprintln!("not reducing: {why}"));
                remarks.extend(obstacle.map(|why| format!("The case is not reduced: {why}.")));
                true
            })
        };
        let (time, cpu) = (start.elapsed(), Testbed::driver_cpu() - cpu);
        let investigate = |fails: bool| match fails {
            true => self.investigate(&best, task.first_case, device, &found, remarks),
            false => Ok(Some(Reason::NotReproduced)),
        };
        match fails.and_then(investigate) {
            Ok(reason) => {
                let finding = reason.as_ref().and_then(Reason::bug).cloned();
                reductions.extend(finding.map(|finding| Reduced { finding, time, cpu, lines: line_count(&best) }));
                Ok(reason)
            }
            Err(error) => {
                if (error.is::<Halted>() || error.is::<OutOfTime>()) && found.verdict != Verdict::Hang {
                    let folder = save(&best)?;
                    if best.ir().is_none() {
                        eprintln!("The smallest case so far is in {}", folder.display());
                    }
                }
                if !error.is::<OutOfTime>() {
                    return Err(error);
                }
                self.ledger.update(&record.id, |record| record.turns += 1).map(|()| None)
            }
        }
    }

    /// How the case fails now, with the rate of the failure if it is flaky.
    fn reconfirm(&self, case: &Case, device: &Device, found: &Found) -> Result<Option<Found>> {
        // Trying a hang takes long, and its reduction ends with such a try anyway.
        if found.verdict == Verdict::Hang {
            return Ok(Some(found.clone()));
        }
        let again = self.testbed.failure(device, case, found.last_level())?.filter(|_| found.rate.is_none());
        let (level, found) = (found.last_level(), again.as_ref().unwrap_or(found));
        let failures = |tries: usize, attempt: Attempt| {
            self.testbed.failures(device, case, level, found.verdict, tries, attempt).map(|outcomes| outcomes.len())
        };
        // If a flaky failure were taken for a deterministic one, the reducer would reject many good candidates.
        if again.is_some() && failures(DETERMINISM_TRIES, Attempt::REDUCING)? == DETERMINISM_TRIES {
            return Ok(again);
        }
        let rate = failures(FLAKINESS_TRIES, Attempt::FRESH)? as f64 / FLAKINESS_TRIES as f64;
        Ok((rate > 0.0).then(|| Found { rate: Some(rate).filter(|&rate| rate < 1.0), ..found.clone() }))
    }
}
