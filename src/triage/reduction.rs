//! Reduces a case that has IR, while preserving the cause of its failure.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::Triage;
use super::predicate::SameBug;
use super::repeats::Remainder;
use crate::case::{Case, Found, Verdict};
use crate::check::{Device, HANG_TIMEOUT_FACTOR, Halted, digest};
use crate::findings::Bug;
use crate::identity::{Cause, Symptom, traits};
use crate::reduce;

/// A reduction stops after this long, and keeps its best case.
pub(super) const REDUCTION_LIMIT: Duration = Duration::from_secs(600);
const SAVE_INTERVAL: Duration = Duration::from_secs(10);
/// If a reduced hang turns out to be only slow, the original case gets this many times the usual time limit.
const LAST_RESORT_TIMEOUT_FACTOR: u32 = 15;

#[derive(Debug)]
pub(super) struct OutOfTime;

impl std::fmt::Display for OutOfTime {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("the reduction has run out of time")
    }
}

pub(super) struct Reduction<'a> {
    pub device: &'a Device,
    pub found: &'a Found,
    pub cause: &'a Cause,
    /// The known bugs. A candidate must not acquire the shape of one that the device has, because it might then show that
    /// bug.
    pub bugs: &'a [Bug],
    /// The bugs whose patterns the case has. Each candidate runs with those neutralised.
    pub remainder: &'a Remainder,
    /// The case at which an earlier turn of this reduction stopped.
    pub resumed: Option<Case>,
    /// Saves the best case so far.
    pub save: &'a dyn Fn(&Case) -> Result<PathBuf>,
}

impl Triage<'_> {
    /// Reduces `best` in place. Returns false if a supposed hang turns out to be only slow.
    pub(super) fn reduce_ir(&self, best: &mut Case, task: Reduction) -> Result<bool> {
        let (start, original, is_hang) = (Instant::now(), best.clone(), task.found.verdict == Verdict::Hang);
        let (symptom, present) = (Symptom::of(task.found), traits(best));
        let mut history = vec![original.clone()];
        if let Some(resumed) = task.resumed.filter(|case| case.ir().is_some()) {
            history.push(resumed.clone());
            *best = resumed;
        }
        let others = task.bugs.iter().filter(|bug| bug.has_symptom(&symptom) && !bug.is_exposed_by(&present));
        let (others, neutralised) = (others.collect_vec(), |case: &Case| task.remainder.neutralise(case));
        let same_bug = SameBug::new(self.testbed, task.device, best, task.found).calibrated_with(&neutralised(best))?;
        let first_failing = |same_bug: &SameBug, candidates: &[Case]| {
            Halted::check()?;
            let (mut indices, mut prepared) = (Vec::new(), Vec::new());
            for (at, candidate) in candidates.iter().enumerate() {
                if !self.has_shape_of_any(task.device, candidate, &others)? {
                    indices.push(at);
                    prepared.push(neutralised(candidate));
                }
            }
            anyhow::Ok(same_bug.first_failing(&prepared, self.jobs)?.map(|at| indices[at]))
        };
        // The reduction of a hang is never split into turns, because a half-reduced case may be only slow.
        let turn = self.turn.filter(|&turn| turn < REDUCTION_LIMIT && !is_hang);
        let has_time_left = || start.elapsed() < turn.unwrap_or(REDUCTION_LIMIT);
        if let Some(wrong) = same_bug.first_wrong_value(&neutralised(best))? {
            let mut candidates = reduce::focus(best, &wrong);
            if let Some(at) = first_failing(&same_bug, &candidates)? {
                *best = candidates.swap_remove(at);
                history.push(best.clone());
            }
        }
        let mut last_saved = start;
        let reduced = reduce::reduce(best, same_bug.min_batch_size(), &mut |candidates| {
            ensure!(has_time_left(), OutOfTime);
            let accepted = first_failing(&same_bug, candidates)?;
            history.extend(accepted.map(|at| candidates[at].clone()));
            if let Some(accepted) = accepted.filter(|_| last_saved.elapsed() >= SAVE_INTERVAL && !is_hang) {
                (task.save)(&candidates[accepted])?;
                last_saved = Instant::now();
            }
            Ok(accepted)
        });
        let ends_the_turn = |reduced: Result<()>| match reduced {
            Err(error) if error.is::<OutOfTime>() => Ok(turn.is_some()),
            reduced => reduced.map(|()| false),
        };
        let mut is_cut_short = ends_the_turn(reduced)?;
        if is_hang {
            // Candidates ran with a short time limit. If the reduced case finishes when given more time, the original
            // case may be merely slower still.
            *best = neutralised(best);
            if same_bug.reproduces(best, self.testbed.with_longer_timeout(HANG_TIMEOUT_FACTOR))? {
                return Ok(true);
            }
            *best = neutralised(&original);
            return same_bug.reproduces(best, self.testbed.with_longer_timeout(LAST_RESORT_TIMEOUT_FACTOR));
        }
        // Candidates ran in batches in reused workers, and their cause was not checked, because that is expensive. If
        // the result has drifted from the bug, go back to the last case that has the bug, and verify every step from
        // there.
        let same_bug = same_bug.at_confirmed_level();
        let is_verified = |same_bug: &SameBug, case: &Case| {
            let case = &neutralised(case);
            anyhow::Ok(same_bug.reproduces_in_fresh_worker(case)? && same_bug.has_cause(case, task.cause)?)
        };
        let first_verified = |same_bug: &SameBug, candidates: &[Case]| {
            // Merely rejecting the remaining candidates would not end the search, which takes hours for a large case.
            ensure!(has_time_left(), OutOfTime);
            let mut first = 0;
            while let Some(at) = first_failing(same_bug, &candidates[first..])? {
                if is_verified(same_bug, &candidates[first + at])? {
                    return anyhow::Ok(Some(first + at));
                }
                first += at + 1;
            }
            Ok(None)
        };
        if !is_verified(&same_bug, best)? {
            let verified = history.partition_point(|step| is_verified(&same_bug, step).unwrap_or(false));
            *best = history.swap_remove(verified.saturating_sub(1));
            is_cut_short = ends_the_turn(reduce::reduce(best, 1, &mut |it| first_verified(&same_bug, it)))?;
        }
        // A kernel can fail alone and yet pass beside other kernels. If that has kept a statement, finish without batches.
        let same_bug = same_bug.without_batches();
        if !is_cut_short && has_time_left() && first_failing(&same_bug, &reduce::deletions(best))?.is_some() {
            is_cut_short = ends_the_turn(reduce::reduce(best, 1, &mut |it| first_verified(&same_bug, it)))?;
        }
        ensure!(!is_cut_short, OutOfTime);
        // The antidotes stay in the case only if they change what it does, which means that a known bug shows in it too.
        let rewritten = neutralised(best);
        if rewritten != *best {
            let result = |case: &Case| {
                let outcome = self.testbed.run(task.device, case, same_bug.level, same_bug.attempt())?;
                anyhow::Ok((same_bug.matches_outcome(case, &outcome), outcome.outputs().map(|it| digest(case, it))))
            };
            if result(best)? != result(&rewritten)? {
                *best = rewritten;
            }
        }
        Ok(true)
    }

    /// Whether `case` has the shape of one of `bugs` that `device` has.
    fn has_shape_of_any(&self, device: &Device, case: &Case, bugs: &[&Bug]) -> Result<bool> {
        let present = if bugs.is_empty() { return Ok(false) } else { traits(case) };
        for bug in bugs.iter().filter(|bug| bug.is_exposed_by(&present)) {
            if self.own_failure(device, bug)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
