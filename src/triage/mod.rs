//! From a divergence to a finding: confirm, reduce, investigate, deduplicate.

mod investigate;
mod predicate;
mod setup;
mod text;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::Mutex;

pub use text::{TEST_COMMAND, is_interesting};

use crate::case::{Case, Found, Verdict, write_folder};
use crate::check::{Attempt, Device, Halted, Lab, PATIENCE};
use crate::findings::Store;
use crate::{emit, reduce};
use predicate::SameBug;

/// A reduction that takes longer ends with what it has.
const REDUCTION_LIMIT: Duration = Duration::from_secs(600);
const UTMOST_PATIENCE: u32 = 15;
const STEADINESS_TRIES: usize = 3;
const FLAKINESS_TRIES: usize = 8;

pub struct Triage<'a> {
    pub lab: &'a Lab,
    pub store: &'a Mutex<Store>,
    /// How many candidates of one reduction may run side by side.
    pub jobs: usize,
    /// A reduction that takes longer, though within the limit for any, is left for another turn.
    pub turn: Option<Duration>,
}

pub enum Triaged {
    /// With the finding's id, and how long the reduction took and the lines it ended with, if there was one.
    Filed(String, Option<(Duration, usize)>),
    /// Its turn is over, and the best case so far is at the checkpoint.
    Unfinished,
    /// It no longer fails, or was only slow.
    Gone,
    /// A hand-written kernel is itself at fault.
    KernelAtFault(String),
}

impl Triage<'_> {
    /// The finding whose fingerprint `found` has. That needs no reduction to tell.
    fn by_fingerprint(&self, found: &Found) -> Option<String> {
        let store = self.store.lock();
        let mut findings = store.findings.iter().filter(|finding| finding.affects(&found.driver, &found.label()));
        findings.find(|it| it.signature.has_fingerprint_of(found)).map(|it| it.id.clone())
    }

    /// Triages the failure `found` of `case`. If that is cut short, the best case so far is written to `checkpoint`.
    pub fn run(&self, case: &Case, device: &Device, found: &Found, checkpoint: &Path) -> Result<Triaged> {
        let Some(found) = self.reconfirm(case, device, found)? else { return Ok(Triaged::Gone) };
        if let Some(id) = self.by_fingerprint(&found) {
            return Ok(Triaged::Filed(id, None));
        }
        let mut best = Case { found: Some(found.clone()), ..case.clone() };
        if !device.info.is_gpu || found.verdict != Verdict::Hang {
            let same_bug = SameBug::new(self.lab, device, case, &found).at_confirmed_level();
            best = setup::with_needed_setup(&best, device, &self.lab.settings.options, &same_bug)?;
        }
        let (start, mut remarks) = (Instant::now(), Vec::new());
        let reduced = if device.info.is_gpu && found.verdict == Verdict::Hang && !self.lab.may_hang_gpu() {
            remarks.push("It is not reduced, as each try could hang the GPU; `--retire-gpu never` allows that.".into());
            Ok(true)
        } else if case.ir().is_some() {
            self.reduce_ir(&mut best, device, &found, checkpoint)
        } else if let Some(fault) = text::blame(self.lab, case)? {
            return Ok(Triaged::KernelAtFault(fault));
        } else {
            self.reduce_text(&mut best, device, &found, &mut remarks).map(|()| true)
        };
        let time = start.elapsed();
        match reduced.and_then(|fails| fails.then(|| self.investigate(&best, device, &found, remarks)).transpose()) {
            Ok(Some((id, lines))) => Ok(Triaged::Filed(id, Some((time, lines)))),
            Ok(None) => Ok(Triaged::Gone),
            Err(error) => {
                if (error.is::<Halted>() || error.is::<OutOfTime>()) && found.verdict != Verdict::Hang {
                    write_folder(checkpoint, &emit::files(&best))?;
                }
                if error.is::<OutOfTime>() { Ok(Triaged::Unfinished) } else { Err(error) }
            }
        }
    }

    /// How the case fails today, with its rate if that is not always.
    fn reconfirm(&self, case: &Case, device: &Device, found: &Found) -> Result<Option<Found>> {
        let level = *found.levels.last().expect("it fails at some level");
        // Trying a hang takes long, and its reduction ends with that anyway.
        if found.verdict == Verdict::Hang {
            return Ok(Some(found.clone()));
        }
        let again = self.lab.failure(device, case, level)?.filter(|_| found.rate.is_none());
        let found = again.as_ref().unwrap_or(found);
        let failures = |tries: usize, attempt: Attempt| {
            self.lab.failures(device, case, level, found.verdict, tries, attempt).map(|outcomes| outcomes.len())
        };
        // Taking a flaky failure for a steady one would make the reducer miss half its chances.
        if again.is_some() && failures(STEADINESS_TRIES, Attempt::REDUCING)? == STEADINESS_TRIES {
            return Ok(again);
        }
        let rate = failures(FLAKINESS_TRIES, Attempt::FRESH)? as f64 / FLAKINESS_TRIES as f64;
        Ok((rate > 0.0).then(|| Found { rate: Some(rate).filter(|&rate| rate < 1.0), ..found.clone() }))
    }

    /// False if the case turns out to be only slow.
    fn reduce_ir(&self, best: &mut Case, device: &Device, found: &Found, checkpoint: &Path) -> Result<bool> {
        let (start, original) = (Instant::now(), best.clone());
        let same_bug = SameBug::new(self.lab, device, best, found).paced_by(best)?;
        // Half a reduction of a hang is worth nothing, as it may be only slow.
        let turn = self.turn.filter(|&turn| turn < REDUCTION_LIMIT && found.verdict != Verdict::Hang);
        let (mut saved, mut steps) = (start, vec![original.clone()]);
        let reduced = reduce::reduce(best, same_bug.least_width(), &mut |candidates| {
            anyhow::ensure!(start.elapsed() < turn.unwrap_or(REDUCTION_LIMIT), OutOfTime);
            let accepted = same_bug.first_of(candidates, self.jobs)?;
            steps.extend(accepted.map(|at| candidates[at].clone()));
            if let Some(accepted) =
                accepted.filter(|_| saved.elapsed().as_secs() >= 10 && found.verdict != Verdict::Hang)
            {
                write_folder(checkpoint, &emit::files(&candidates[accepted]))?;
                saved = Instant::now();
            }
            Ok(accepted)
        });
        reduced.or_else(|error| if error.is::<OutOfTime>() && turn.is_none() { Ok(()) } else { Err(error) })?;
        if found.verdict == Verdict::Hang {
            // Candidates had a short limit. If the last ends given time, the first may be just a slower one.
            if same_bug.holds(best, self.lab.patient(PATIENCE))? {
                return Ok(true);
            }
            *best = original;
            return same_bug.holds(best, self.lab.patient(UTMOST_PATIENCE));
        }
        // Candidates ran in warm workers and in company. If that helped, go on from the last that needs neither.
        if !same_bug.holds_afresh(best)? {
            let same_bug = same_bug.at_confirmed_level();
            let sound = steps.partition_point(|step| same_bug.holds_afresh(step).unwrap_or(false));
            *best = steps.swap_remove(sound.saturating_sub(1));
            reduce::reduce(best, 1, &mut |candidates| {
                let mut first = 0;
                while start.elapsed() < REDUCTION_LIMIT
                    && let Some(at) = same_bug.first_of(&candidates[first..], self.jobs)?
                {
                    if same_bug.holds_afresh(&candidates[first + at])? {
                        return Ok(Some(first + at));
                    }
                    first += at + 1;
                }
                Ok(None)
            })?;
        }
        Ok(true)
    }
}

#[derive(Debug)]
struct OutOfTime;

impl std::fmt::Display for OutOfTime {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("the reduction's time is up")
    }
}
