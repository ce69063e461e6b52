//! Whether a candidate still shows the bug being reduced, and not some other.

use std::sync::atomic::{AtomicI32, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

use crate::case::{Buffer, Case, Found, Level, Outcome, Verdict};
use crate::check::{Attempt, Change, Device, Testbed, evidence, judge};
use crate::findings::Bug;
use crate::identity::{Symptom, traits};
use crate::ir::{Program, Stmt, VarId};

/// How many runs measure the rate of a flaky failure.
pub(super) const FLAKINESS_TRIES: usize = 8;

/// While reducing a hang, this much silence counts as one. The end result must hang for the full limit.
const HANG_LIMIT: Duration = Duration::from_secs(3);

/// A case that takes longer, in a worker that may be fresh, is slow to compile.
const BRISK: Duration = Duration::from_secs(3);
/// After so many cases failed alone as they had in company, and none did not, failing in company is enough.
const TRUST_NEEDED: i32 = 2;

pub struct SameBug<'a> {
    pub testbed: &'a Testbed,
    pub device: &'a Device,
    pub found: &'a Found,
    pub level: Level,
    symptom: Symptom,
    /// A candidate with the whole shape of one of these is not tried.
    avoided: Vec<&'a Bug>,
    /// The first case had an output, so a candidate with none has surely lost the wrong value.
    needs_output: bool,
    tries: u32,
    trust: AtomicI32,
    /// How long the first case takes, if it was timed.
    pace: Duration,
}

/// Whether a case changes a checked buffer, or at least stores through a pointer, if only the value that was there.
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

impl<'a> SameBug<'a> {
    pub fn new(testbed: &'a Testbed, device: &'a Device, case: &Case, found: &'a Found) -> SameBug<'a> {
        // Enough tries to see a flaky failure nine times in ten.
        let tries = found.rate.map_or(1.0, |rate| (0.1f64.ln() / (1.0 - rate).ln()).ceil().clamp(2.0, 12.0)) as u32;
        SameBug {
            testbed,
            device,
            found,
            // Where both levels fail, O0 mostly builds faster.
            level: found.levels[0],
            symptom: Symptom::of(found),
            avoided: Vec::new(),
            needs_output: found.verdict == Verdict::WrongCode && has_output(case),
            tries,
            trust: AtomicI32::new(0),
            pace: Duration::ZERO,
        }
    }

    pub fn avoiding(self, avoided: Vec<&'a Bug>) -> Self {
        SameBug { avoided, ..self }
    }

    fn nears_another_bug(&self, case: &Case) -> bool {
        let present = if self.avoided.is_empty() { return false } else { traits(case) };
        self.avoided.iter().any(|bug| bug.is_exposed_by(&present))
    }

    /// Times `case`, so that candidates that are as slow are not cut off. A slow one is tried at its other level too.
    pub fn paced_by(self, case: &Case) -> Result<Self> {
        let mut paces = Vec::new();
        for &level in self.found.levels.iter().filter(|_| self.found.verdict != Verdict::Hang) {
            let start = Instant::now();
            let outcome = self.testbed.run(self.device, case, level, Attempt { timeout: None, ..self.attempt() })?;
            let (missed, pace) = (!self.shown_by(case, &outcome), start.elapsed());
            paces.push((missed, pace, level));
            if !missed && pace < BRISK {
                break;
            }
        }
        let (_, pace, level) = paces.into_iter().min().unwrap_or((false, Duration::ZERO, self.level));
        Ok(SameBug { pace, level, ..self })
    }

    /// Only the last failing level was seen to fail in a fresh worker. The other may fail only in a used one.
    pub fn at_confirmed_level(self) -> Self {
        SameBug { level: self.found.last_level(), ..self }
    }

    /// How many candidates are worth building together even while most succeed.
    pub fn least_width(&self) -> usize {
        let fails_at_launch = matches!(self.found.verdict, Verdict::WrongCode | Verdict::RunCrash | Verdict::ApiError);
        if self.device.family.compiles_at_launch && self.tries == 1 && fails_at_launch && self.pace < BRISK {
            8
        } else {
            1
        }
    }

    pub fn shown_by(&self, case: &Case, outcome: &Outcome) -> bool {
        let (verdict, evidence) = (judge(case, outcome), evidence(outcome));
        let same_phase = verdict != Verdict::Hang || evidence == self.found.evidence;
        same_phase && Symptom::new(verdict, &evidence) == self.symptom
    }

    pub fn attempt(&self) -> Attempt<'static> {
        let limit = self.testbed.settings.timeout;
        let timeout = match self.found.verdict {
            Verdict::Hang => limit.min(HANG_LIMIT),
            _ => limit.min(HANG_LIMIT * 2).max(self.pace * 2),
        };
        Attempt { timeout: Some(timeout), ..Attempt::REDUCING }
    }

    /// Whether `case` shows the bug at one failing level, within the tries that its rate calls for.
    pub fn holds(&self, case: &Case, attempt: Attempt) -> Result<bool> {
        for _ in 0..self.tries {
            if self.shown_by(case, &self.testbed.run(self.device, case, self.level, attempt)?) {
                return self.passes_on_baseline(case);
            }
        }
        Ok(false)
    }

    /// A regression must not be reduced to a bug that the baseline has too. One pass is enough to screen a candidate, and
    /// [`SameBug::holds_afresh`] makes the full comparison for the result.
    fn passes_on_baseline(&self, case: &Case) -> Result<bool> {
        let Some(baseline) = self.testbed.baseline_for(self.device) else { return Ok(true) };
        Ok(judge(case, &self.testbed.run(baseline, case, self.level, self.attempt())?).passes())
    }

    pub fn holds_afresh(&self, case: &Case) -> Result<bool> {
        Ok(self.holds(case, Attempt { fresh: true, ..Attempt::REDUCING })?
            && self.testbed.compare_failure(self.device, case, self.found.verdict, &[self.level])? == Change::Regressed)
    }

    /// The first candidate that shows the bug, with up to `jobs` workers on them.
    pub fn first_of(&self, candidates: &[Case], jobs: usize) -> Result<Option<usize>> {
        let capabilities = &self.device.info.capabilities;
        let worth_a_run = |case: &Case| {
            self.device.lacks(case).is_none()
                && (!self.needs_output || has_output(case))
                && !self.nears_another_bug(case)
        };
        let places = candidates.iter().positions(worth_a_run).collect_vec();
        let screen = |places: &[usize]| {
            let cases = places.iter().map(|&at| &candidates[at]).collect_vec();
            for group in Case::joinable(&cases, capabilities) {
                if let Some(at) = self.first_in(&group.iter().map(|&member| cases[member]).collect_vec())? {
                    return Ok(Some(places[group[at]]));
                }
            }
            Ok(None)
        };
        let mut shares = places.chunks(places.len().div_ceil(jobs).max(1));
        let own = shares.next().unwrap_or_default();
        std::thread::scope(|scope| {
            let others = shares.map(|share| scope.spawn(|| screen(share))).collect_vec();
            let results = [screen(own)]
                .into_iter()
                .chain(others.into_iter().map(|it| it.join().expect("screening does not panic")));
            results.filter_map(Result::transpose).next().transpose()
        })
    }

    /// Screens cases in one program.
    fn first_in(&self, cases: &[&Case]) -> Result<Option<usize>> {
        let mut start = 0;
        while cases.len() - start > 1 && self.tries == 1 {
            let executions = self.testbed.execute_batch(self.device, &cases[start..], self.level, self.attempt())?;
            start += executions.len();
            let (last, execution) = (cases[start - 1], &executions[executions.len() - 1]);
            if self.shown_by(last, &execution.outcome) && self.fails_alone(last)? {
                return Ok(Some(start - 1));
            }
        }
        for (at, case) in cases.iter().enumerate().skip(start) {
            if self.holds(case, self.attempt())? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// Whether a case that showed the bug in a program with others shows it alone.
    fn fails_alone(&self, case: &Case) -> Result<bool> {
        if self.trust.load(Ordering::Relaxed) >= TRUST_NEEDED {
            return self.passes_on_baseline(case);
        }
        let holds = self.holds(case, self.attempt())?;
        if holds {
            self.trust.fetch_add(1, Ordering::Relaxed);
        } else {
            self.trust.store(i32::MIN, Ordering::Relaxed);
        }
        Ok(holds)
    }
}
