//! The one pipeline from a divergence to a finding: confirm, match, blame, reduce with the cause held, and file.

mod admit;
mod blame;
mod checkpoint;
mod investigate;
mod lost;
mod predicate;
mod reduction;
mod repeats;
mod reproducer;
mod setup;
#[cfg(test)]
mod tests;
mod text;
mod trim;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::Mutex;

pub use admit::is_sample;
pub use repeats::Bug;
pub use text::{TEST_COMMAND, certain_warning, is_interesting};

use crate::case::{Case, Found, Verdict};
use crate::check::{Attempt, Device, Halted, Testbed};
use crate::findings::{Known, Store};
use crate::identity::{Cause, Symptom};
use checkpoint::Checkpoint;
use predicate::SameBug;
use reduction::{OutOfTime, Reduction};
use repeats::Recognised;

const PRIVATE: &str = "**Before you share this:** it comes from your own kernel. This report, `repro.c` and the other files \
                       hold what is left of your source and data.";
const STEADINESS_TRIES: usize = 3;
const FLAKINESS_TRIES: usize = 8;
/// How many bugs are dug out of one case.
const MAX_BUGS: usize = 3;

pub struct Triage<'a> {
    pub testbed: &'a Testbed,
    pub store: &'a Mutex<Store>,
    pub known: &'a Known,
    /// How many candidates of one reduction may run side by side.
    pub jobs: usize,
    /// A reduction that takes longer, though within the limit for any, is left for another turn.
    pub turn: Option<Duration>,
}

pub struct Filed {
    /// Of a finding or a known issue.
    pub id: String,
    pub reduction: Option<Reduced>,
}

#[derive(Clone, Copy)]
pub struct Reduced {
    pub time: Duration,
    /// That of the drivers on this thread's requests.
    pub cpu: Duration,
    pub lines: usize,
}

#[derive(Debug, PartialEq)]
pub enum End {
    Done,
    /// Its turn is over, and the best case so far is pending.
    Unfinished,
    /// It no longer fails, or was only slow.
    Gone,
    /// It stays pending, as its device is lost, or is not the one that it failed on.
    Untried,
    /// A hand-written kernel is itself at fault.
    KernelAtFault(String),
    /// The reduced case fails in a worker and not as its `repro.c`, so no driver is blamed. The text says where it is.
    Disputed(String),
}

impl Triage<'_> {
    /// The second half of the pipeline, for a case that waits in `folder` or is saved there if it is cut short.
    /// `is_sample_due` says whether a repeat of a bug is to be reduced all the same.
    pub fn settle(
        &self,
        (case, found): (&Case, &Found),
        device: &Device,
        folder: &Path,
        is_sample_due: &dyn Fn(&Bug) -> bool,
    ) -> Result<(Vec<Filed>, End)> {
        let first = Case { found: Some(found.clone()), ..case.clone() };
        let (mut case, mut filed, mut end) = (case.clone(), Vec::new(), End::Done);
        // What is left of a case without one bug's shape may show another.
        while end == End::Done && filed.len() < MAX_BUGS {
            let (bugs, is_first) = (self.bugs_on(device), filed.is_empty());
            match self.recognise(device, &case, found, if is_first && is_sample(folder) { &[] } else { &bugs })? {
                Recognised::Repeat(bug) if is_first && is_sample_due(bug) => {}
                Recognised::Repeat(bug) => {
                    filed.extend(is_first.then(|| Filed { id: bug.id.clone(), reduction: None }));
                    break;
                }
                Recognised::News(Some(rest)) => case = *rest,
                Recognised::News(None) if is_first => {}
                Recognised::News(None) => break,
            }
            match self.file(&case, device, found, &bugs, &Checkpoint::new(folder, &first, &case))? {
                Ok(one) => filed.push(one),
                Err(End::Gone) if !is_first => break,
                Err(other) => end = other,
            }
        }
        if self.testbed.lost(device).is_some() || (end == End::Gone && !device.is_where(found)) {
            return Ok((filed, End::Untried));
        }
        if matches!(end, End::Done | End::Gone | End::Disputed(_)) && folder.exists() {
            Store::retire_pending(folder, end == End::Gone)?;
        }
        Ok((filed, end))
    }

    /// Reduces and files one bug.
    fn file(
        &self,
        case: &Case,
        device: &Device,
        found: &Found,
        bugs: &[Bug],
        checkpoint: &Checkpoint,
    ) -> Result<Result<Filed, End>> {
        let Some(found) = self.reconfirm(case, device, found)? else { return Ok(Err(End::Gone)) };
        if let Some(bug) = bugs.iter().find(|bug| bug.is_named_by(&found)) {
            return Ok(Ok(Filed { id: bug.id.clone(), reduction: None }));
        }
        let (mut best, mut remarks) = (Case { found: Some(found.clone()), ..case.clone() }, Vec::new());
        let could_hang_gpu = device.info.is_gpu && found.verdict == Verdict::Hang;
        let same_bug = SameBug::new(self.testbed, device, case, &found).at_confirmed_level();
        if !could_hang_gpu {
            let private;
            (best, private) = setup::with_needed_setup(&best, device, &self.testbed.settings.options, &same_bug)?;
            let needs = |name: &String| format!("It fails only with `{name}` set, whose value is not published here.");
            remarks.extend(private.iter().map(needs));
        }
        // The driver's own words hold a cause more surely than a pass does.
        let needs_blame = case.ir().is_some() && !Symptom::of(&found).is_specific();
        let cause = if needs_blame { same_bug.blame(&best)?.0 } else { Cause::default() };
        let (start, cpu) = (Instant::now(), Testbed::driver_cpu());
        let fails = if could_hang_gpu && !self.testbed.may_hang_gpu() {
            remarks.push("It is not reduced, as each try could hang the GPU; `--retire-gpu never` allows that.".into());
            Ok(true)
        } else if case.ir().is_some() {
            self.reduce_ir(&mut best, &Reduction { device, found: &found, cause: &cause, bugs, checkpoint })
        } else if let Some(fault) = text::fault_of_kernel(self.testbed, case)? {
            return Ok(Err(End::KernelAtFault(fault)));
        } else {
            remarks.push(PRIVATE.into());
            best = checkpoint.load().unwrap_or(best);
            self.reduce_text(&mut best, device, &found).map(|hindrance| {
                hindrance.iter().for_each(|why| eprintln!("not reducing: {why}"));
                remarks.extend(hindrance.map(|why| format!("It is not reduced: {why}.")));
                true
            })
        };
        let (time, cpu) = (start.elapsed(), Testbed::driver_cpu() - cpu);
        let investigate = |fails: bool| match fails {
            true => self.investigate(&best, checkpoint.first, device, &found, remarks),
            false => Ok(Err(End::Gone)),
        };
        match fails.and_then(investigate) {
            Ok(filed) => Ok(filed.map(|(id, lines)| Filed { id, reduction: Some(Reduced { time, cpu, lines }) })),
            Err(error) => {
                if (error.is::<Halted>() || error.is::<OutOfTime>()) && found.verdict != Verdict::Hang {
                    checkpoint.save(&best)?;
                    if best.ir().is_none() {
                        eprintln!("The smallest case so far is in {}", checkpoint.folder.display());
                    }
                }
                if error.is::<OutOfTime>() { Ok(Err(End::Unfinished)) } else { Err(error) }
            }
        }
    }

    /// How the case fails today, with its rate if that is not always.
    fn reconfirm(&self, case: &Case, device: &Device, found: &Found) -> Result<Option<Found>> {
        // Trying a hang takes long, and its reduction ends with that anyway.
        if found.verdict == Verdict::Hang {
            return Ok(Some(found.clone()));
        }
        let again = self.testbed.failure(device, case, found.last_level())?.filter(|_| found.rate.is_none());
        let (level, found) = (found.last_level(), again.as_ref().unwrap_or(found));
        let failures = |tries: usize, attempt: Attempt| {
            self.testbed.failures(device, case, level, found.verdict, tries, attempt).map(|outcomes| outcomes.len())
        };
        // Taking a flaky failure for a steady one would make the reducer miss half its chances.
        if again.is_some() && failures(STEADINESS_TRIES, Attempt::REDUCING)? == STEADINESS_TRIES {
            return Ok(again);
        }
        let rate = failures(FLAKINESS_TRIES, Attempt::FRESH)? as f64 / FLAKINESS_TRIES as f64;
        Ok((rate > 0.0).then(|| Found { rate: Some(rate).filter(|&rate| rate < 1.0), ..found.clone() }))
    }
}
