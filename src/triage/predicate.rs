//! The reducer's predicate: whether a candidate still shows the bug that is being reduced, and not another bug.

use std::sync::atomic::{AtomicI32, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

use crate::case::{Buffer, Case, Found, Level, Outcome, Verdict, WrongValue};
use crate::check::{Attempt, Change, Device, Testbed, evidence, judge, mismatch};
use crate::identity::Symptom;
use crate::ir::{Program, Stmt, VarId};

/// How many runs are used to measure the rate of a flaky failure.
pub(super) const FLAKINESS_TRIES: usize = 8;

/// While a hang is being reduced, a candidate that is silent for this long counts as hanging. The final case must hang
/// for the full time limit.
const HANG_LIMIT: Duration = Duration::from_secs(3);

/// A case that takes longer than this counts as slow to compile.
const SLOW_COMPILE: Duration = Duration::from_secs(3);
/// A candidate that fails in a batch is run again by itself. After this many candidates have failed both ways, and none
/// has failed only in its batch, the second run is left out.
const CONFIRMATIONS_NEEDED: i32 = 2;

pub struct SameBug<'a> {
    pub testbed: &'a Testbed,
    pub device: &'a Device,
    pub found: &'a Found,
    pub level: Level,
    symptom: Symptom,
    /// Whether the bug is a wrong value and the original case has an output. A candidate without outputs then cannot
    /// fail.
    needs_output: bool,
    /// How often a candidate runs before it counts as passing.
    tries: u32,
    /// How many candidates have failed both in a batch and alone. It stays negative once one has failed only in a batch.
    confirmations: AtomicI32,
    /// Whether several candidates may be built as one program.
    may_batch: bool,
    /// How long the original case takes, or zero if it was not timed.
    duration: Duration,
}

/// Whether a case prints, changes a checked buffer, or stores through a pointer, even if the store changes nothing.
fn has_output(case: &Case) -> bool {
    let changes = |buffer: &Buffer| buffer.expect.as_ref().is_some_and(|it| Some(&it.bytes) != buffer.init.as_ref());
    let stores = |program: &Program| {
        let is_pointer = |var: VarId| program.variables[var].ty.as_pointer().is_some();
        program
            .statements()
            .iter()
            .any(|stmt| matches!(stmt, Stmt::Assign { place, .. } if place.root().is_some_and(is_pointer)))
    };
    case.printed.is_some() || case.buffers.values().any(changes) || case.ir().is_some_and(stores)
}

/// The attempt for a case that is expected to fail with `verdict`. An expected hang does not get the whole time limit.
pub(super) fn quick_attempt(testbed: &Testbed, verdict: Verdict) -> Attempt<'static> {
    let timeout = (verdict == Verdict::Hang).then(|| testbed.settings.timeout.min(HANG_LIMIT));
    // What a worker has loaded for earlier programs can make a call succeed that fails in a fresh worker.
    Attempt { timeout, fresh: verdict == Verdict::ApiError, ..Attempt::REDUCING }
}

impl<'a> SameBug<'a> {
    pub fn new(testbed: &'a Testbed, device: &'a Device, case: &Case, found: &'a Found) -> SameBug<'a> {
        // This many tries see a flaky failure nine times in ten.
        let tries = found.rate.map_or(1.0, |rate| (0.1f64.ln() / (1.0 - rate).ln()).ceil().clamp(2.0, 12.0)) as u32;
        SameBug {
            testbed,
            device,
            found,
            // If both levels fail, O0 is used, because it usually builds faster.
            level: found.levels[0],
            symptom: Symptom::of(found),
            needs_output: found.verdict == Verdict::WrongCode && has_output(case),
            tries,
            confirmations: AtomicI32::new(0),
            may_batch: tries == 1 && !quick_attempt(testbed, found.verdict).fresh,
            duration: Duration::ZERO,
        }
    }

    /// Times `case`, so that equally slow candidates do not time out. If `case` is slow or does not fail, its other
    /// failing level is timed too, and the better level is used.
    pub fn calibrated_with(self, case: &Case) -> Result<Self> {
        let mut timings = Vec::new();
        for &level in self.found.levels.iter().filter(|_| self.found.verdict != Verdict::Hang) {
            let start = Instant::now();
            let outcome = self.testbed.run(self.device, case, level, Attempt { timeout: None, ..self.attempt() })?;
            let (missed, duration) = (!self.matches_outcome(case, &outcome), start.elapsed());
            timings.push((missed, duration, level));
            if !missed && duration < SLOW_COMPILE {
                break;
            }
        }
        let (_, duration, level) = timings.into_iter().min().unwrap_or((false, Duration::ZERO, self.level));
        Ok(SameBug { duration, level, ..self })
    }

    /// Switches to the level at which the failure was confirmed in a fresh worker, which is O2 if both levels fail.
    /// The other level may fail only in a reused worker.
    pub fn at_confirmed_level(self) -> Self {
        SameBug { level: self.found.last_level(), ..self }
    }

    /// The same predicate, but with a program of its own for each candidate.
    pub fn without_batches(self) -> Self {
        SameBug { may_batch: false, ..self }
    }

    /// The smallest batch of candidates. A driver that compiles only at launch builds further candidates almost for free.
    pub fn min_batch_size(&self) -> usize {
        let fails_at_launch = matches!(self.found.verdict, Verdict::WrongCode | Verdict::RunCrash);
        if self.device.family.compiles_at_launch && self.tries == 1 && fails_at_launch && self.duration < SLOW_COMPILE {
            8
        } else {
            1
        }
    }

    /// Runs `case`, and returns the first element that it gets wrong.
    pub fn first_wrong_value(&self, case: &Case) -> Result<Option<WrongValue>> {
        if self.found.verdict != Verdict::WrongCode {
            return Ok(None);
        }
        let outcome = self.testbed.run(self.device, case, self.level, self.attempt())?;
        Ok(mismatch(case, &outcome).values.into_iter().next())
    }

    /// Whether `outcome` has the symptom of the bug.
    pub fn matches_outcome(&self, case: &Case, outcome: &Outcome) -> bool {
        let (verdict, evidence) = (judge(case, outcome), evidence(outcome));
        // The call that waits for a hung command changes as steps are removed.
        let phase = |evidence: &str| evidence.split(':').next().map(str::to_owned);
        let same_phase = verdict != Verdict::Hang || phase(&evidence) == phase(&self.found.evidence);
        same_phase && Symptom::new(verdict, &evidence) == self.symptom
    }

    pub fn attempt(&self) -> Attempt<'static> {
        let timeout = self.testbed.settings.timeout.min(HANG_LIMIT * 2).max(self.duration * 2);
        let attempt = quick_attempt(self.testbed, self.found.verdict);
        Attempt { timeout: attempt.timeout.or(Some(timeout)), ..attempt }
    }

    /// Whether `case` shows the bug at the chosen level. A flaky failure gets several tries.
    pub fn reproduces(&self, case: &Case, attempt: Attempt) -> Result<bool> {
        for _ in 0..self.tries {
            if self.matches_outcome(case, &self.testbed.run(self.device, case, self.level, attempt)?) {
                return self.passes_on_baseline(case);
            }
        }
        Ok(false)
    }

    /// A regression must not be reduced to a bug that the baseline has too. One passing run is enough to screen a
    /// candidate, and [`SameBug::reproduces_in_fresh_worker`] makes the full comparison for the final case.
    fn passes_on_baseline(&self, case: &Case) -> Result<bool> {
        let Some(baseline) = self.testbed.baseline_for(self.device) else { return Ok(true) };
        Ok(judge(case, &self.testbed.run(baseline, case, self.level, self.attempt())?).passes())
    }

    pub fn reproduces_in_fresh_worker(&self, case: &Case) -> Result<bool> {
        Ok(self.reproduces(case, Attempt { fresh: true, ..Attempt::REDUCING })?
            && self.testbed.compare_failure(self.device, case, self.found.verdict, &[self.level])? == Change::Regressed)
    }

    /// The index of the first candidate that shows the bug. Up to `jobs` workers test the candidates in parallel.
    pub fn first_failing(&self, candidates: &[Case], jobs: usize) -> Result<Option<usize>> {
        let capabilities = &self.device.info.capabilities;
        let worth_a_run = |case: &Case| self.device.lacks(case).is_none() && (!self.needs_output || has_output(case));
        let indices = candidates.iter().positions(worth_a_run).collect_vec();
        let screen = |indices: &[usize]| {
            let cases = indices.iter().map(|&at| &candidates[at]).collect_vec();
            for group in Case::joinable_groups(&cases, capabilities) {
                if let Some(at) =
                    self.first_failing_in_batch(&group.iter().map(|&member| cases[member]).collect_vec())?
                {
                    return Ok(Some(indices[group[at]]));
                }
            }
            Ok(None)
        };
        let mut chunks = indices.chunks(indices.len().div_ceil(jobs).max(1));
        let first_chunk = chunks.next().unwrap_or_default();
        std::thread::scope(|scope| {
            let others = chunks.map(|chunk| scope.spawn(|| screen(chunk))).collect_vec();
            let results = [screen(first_chunk)]
                .into_iter()
                .chain(others.into_iter().map(|it| it.join().expect("screening does not panic")));
            results.filter_map(Result::transpose).next().transpose()
        })
    }

    /// Builds `cases` as one program, and returns the index of the first case that shows the bug.
    fn first_failing_in_batch(&self, cases: &[&Case]) -> Result<Option<usize>> {
        let mut start = 0;
        while cases.len() - start > 1 && self.may_batch {
            let executions = self.testbed.execute_batch(self.device, &cases[start..], self.level, self.attempt())?;
            start += executions.len();
            let (last, execution) = (cases[start - 1], &executions[executions.len() - 1]);
            if self.matches_outcome(last, &execution.outcome) && self.fails_alone(last)? {
                return Ok(Some(start - 1));
            }
        }
        for (at, case) in cases.iter().enumerate().skip(start) {
            if self.reproduces(case, self.attempt())? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// Whether a case that showed the bug in a batch also shows the bug alone.
    fn fails_alone(&self, case: &Case) -> Result<bool> {
        if self.confirmations.load(Ordering::Relaxed) >= CONFIRMATIONS_NEEDED {
            return self.passes_on_baseline(case);
        }
        let fails = self.reproduces(case, self.attempt())?;
        if fails {
            self.confirmations.fetch_add(1, Ordering::Relaxed);
        } else {
            self.confirmations.store(i32::MIN, Ordering::Relaxed);
        }
        Ok(fails)
    }
}
