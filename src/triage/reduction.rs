//! Reducing a case that has IR, with its cause held.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::Triage;
use super::predicate::SameBug;
use crate::case::{Case, Found, Verdict};
use crate::check::{Device, PATIENCE};
use crate::findings::Bug;
use crate::identity::{Cause, Symptom, traits};
use crate::reduce;

/// A reduction that takes longer ends with what it has.
pub(super) const REDUCTION_LIMIT: Duration = Duration::from_secs(600);
const SAVE_INTERVAL: Duration = Duration::from_secs(10);
const UTMOST_PATIENCE: u32 = 15;

#[derive(Debug)]
pub(super) struct OutOfTime;

impl std::fmt::Display for OutOfTime {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("the reduction's time is up")
    }
}

pub(super) struct Reduction<'a> {
    pub device: &'a Device,
    pub found: &'a Found,
    pub cause: &'a Cause,
    /// A case must not come to need what one of these does, as it might then be that bug.
    pub bugs: &'a [Bug],
    /// The case at which an earlier turn of this reduction stopped.
    pub resumed: Option<Case>,
    /// Saves the best case so far.
    pub save: &'a dyn Fn(&Case) -> Result<PathBuf>,
}

impl Triage<'_> {
    /// False if the case turns out to be only slow.
    pub(super) fn reduce_ir(&self, best: &mut Case, task: Reduction) -> Result<bool> {
        let (start, original, is_hang) = (Instant::now(), best.clone(), task.found.verdict == Verdict::Hang);
        let (symptom, present) = (Symptom::of(task.found), traits(best));
        let mut steps = vec![original.clone()];
        if let Some(resumed) = task.resumed.filter(|case| case.ir().is_some()) {
            steps.push(resumed.clone());
            *best = resumed;
        }
        let others = task.bugs.iter().filter(|bug| bug.identity.symptom == symptom && !bug.is_exposed_by(&present));
        let same_bug =
            SameBug::new(self.testbed, task.device, best, task.found).avoiding(others.collect_vec()).paced_by(best)?;
        // Half a reduction of a hang is worth nothing, as it may be only slow.
        let turn = self.turn.filter(|&turn| turn < REDUCTION_LIMIT && !is_hang);
        let is_in_time = || start.elapsed() < turn.unwrap_or(REDUCTION_LIMIT);
        let mut saved = start;
        let reduced = reduce::reduce(best, same_bug.least_width(), &mut |candidates| {
            ensure!(is_in_time(), OutOfTime);
            let accepted = same_bug.first_of(candidates, self.jobs)?;
            steps.extend(accepted.map(|at| candidates[at].clone()));
            if let Some(accepted) = accepted.filter(|_| saved.elapsed() >= SAVE_INTERVAL && !is_hang) {
                (task.save)(&candidates[accepted])?;
                saved = Instant::now();
            }
            Ok(accepted)
        });
        let mut is_cut_short = reduced.as_ref().is_err_and(|error| error.is::<OutOfTime>()) && turn.is_some();
        reduced.or_else(|error| if error.is::<OutOfTime>() { Ok(()) } else { Err(error) })?;
        if is_hang {
            // Candidates had a short limit. If the last ends given time, the first may be just a slower one.
            if same_bug.holds(best, self.testbed.patient(PATIENCE))? {
                return Ok(true);
            }
            *best = original;
            return same_bug.holds(best, self.testbed.patient(UTMOST_PATIENCE));
        }
        // Candidates ran in warm workers and in company, and were not blamed, as that is dear. If that led astray, go on
        // from the last that is surely the bug, and make sure of every step.
        let same_bug = same_bug.at_confirmed_level();
        let is_sure = |case: &Case| anyhow::Ok(same_bug.holds_afresh(case)? && same_bug.has_cause(case, task.cause)?);
        if !is_sure(best)? {
            let sure = steps.partition_point(|step| is_sure(step).unwrap_or(false));
            *best = steps.swap_remove(sure.saturating_sub(1));
            reduce::reduce(best, 1, &mut |candidates| {
                let mut first = 0;
                while is_in_time()
                    && let Some(at) = same_bug.first_of(&candidates[first..], self.jobs)?
                {
                    if is_sure(&candidates[first + at])? {
                        return anyhow::Ok(Some(first + at));
                    }
                    first += at + 1;
                }
                Ok(None)
            })?;
            is_cut_short = turn.is_some() && !is_in_time();
        }
        ensure!(!is_cut_short, OutOfTime);
        Ok(true)
    }
}
