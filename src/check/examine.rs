//! Runs one case on every device at both levels, and judges the results together.

use std::collections::HashMap;

use anyhow::{Result, bail};
use itertools::{Itertools, iproduct};

use super::confirm::RETRIES;
use super::judge::digest;
use super::oracle::Oracle;
use super::{Attempt, Change, Device, Testbed, details, evidence, judge, unit};
use crate::case::{Case, Found, Level, Outcome, Verdict, are_wrong_alike};
use crate::tools::Module;

/// The result of one configuration, which is a device and a level.
pub struct Cell<'a> {
    pub device: &'a Device,
    pub level: Level,
    pub outcome: Outcome,
    pub verdict: Verdict,
    /// Whether the case fails in some fresh workers and passes in others.
    pub flaky: bool,
    /// Whether the fault may well lie outside this driver, in a shared component or in clfuzz.
    pub suspect: bool,
    /// The wrong values, the size of the rounding differences, or the driver's error message.
    pub details: String,
    /// Whether `outcome` comes from a worker that had run nothing else.
    is_fresh: bool,
    needs_confirming: bool,
    /// The first outcome, if that came from a used worker and a fresh worker gave another.
    used_worker_outcome: Option<Outcome>,
}

pub struct Examination<'a> {
    /// The case, with the expectation of the oracle that judged it.
    pub case: Case,
    pub cells: Vec<Cell<'a>>,
}

/// An outcome that a configuration has before a case is examined, so that the case need not run there first.
pub enum Prior {
    /// The outcome in a program that other cases shared. A failure is confirmed as usual.
    Shared(Outcome),
    /// The outcome of the case alone. A timeout counts as a hang without a second try.
    Alone(Outcome),
}

impl Testbed {
    /// Runs and judges `case`. If `confirming` is set, a failure counts only if a fresh worker repeats it. An error
    /// means that the case is malformed.
    pub fn examine(&self, case: &Case, confirming: bool) -> Result<Examination<'_>> {
        self.examine_after(case, confirming, |_, _| None)
    }

    /// Like [`Testbed::examine`], for one of many launches of a program. Each worker builds that program only once, unless
    /// the program has variables, which would keep their values.
    pub fn examine_launch(&self, case: &Case) -> Result<Examination<'_>> {
        let reuses_program = Module::of(&unit(case, Level::O2)).is_some_and(|it| !it.has_global_variables());
        let mut outcomes = HashMap::new();
        for (device, level) in iproduct!(&self.devices, Level::BOTH) {
            outcomes.insert(
                (device.id, level),
                self.run(device, case, level, Attempt { reuses_program, ..Attempt::default() })?,
            );
        }
        self.examine_after(case, true, |device, level| Some(Prior::Shared(outcomes[&(device.id, level)].clone())))
    }

    /// Like [`Testbed::examine`], but starts from the outcomes that `prior` has.
    pub fn examine_after(
        &self,
        case: &Case,
        confirming: bool,
        prior: impl Fn(&Device, Level) -> Option<Prior>,
    ) -> Result<Examination<'_>> {
        let mut cells: Vec<Cell> = Vec::new();
        for (device, level) in iproduct!(&self.devices, Level::BOTH) {
            let (outcome, is_fresh) = match prior(device, level) {
                Some(Prior::Alone(outcome)) => (outcome, false),
                Some(Prior::Shared(outcome)) => (self.retry_timeout(device, case, level, outcome)?, false),
                None => {
                    let mut run = self.run_alone(device, case, level, Attempt::default())?;
                    (self.retry_timeout(device, case, level, run.outcomes.remove(0))?, run.was_fresh)
                }
            };
            // Cloning an equal outcome shares its memory.
            let equal = cells.iter().find(|earlier| earlier.outcome == outcome).map(|it| it.outcome.clone());
            let cell = Cell::new(device, level, equal.unwrap_or(outcome));
            cells.push(Cell { is_fresh, needs_confirming: confirming, ..cell });
        }
        // A confirmation can change an outcome, and so the vote.
        let oracle = loop {
            if case.ir().is_none() {
                check_well_formed(case, cells.iter().map(|cell| &cell.outcome))?;
            }
            let oracle = self.oracle(case, &cells.iter().map(|it| (it.device, it.level, &it.outcome)).collect_vec())?;
            let mut has_changed = false;
            for cell in cells.iter_mut().filter(|cell| cell.needs_confirming) {
                has_changed |= self.confirm_cell(oracle.case(), cell)?;
            }
            if !has_changed {
                break oracle;
            }
        };
        cells.iter_mut().for_each(|cell| cell.judge(&oracle));
        let (case, is_tie) = (oracle.case().clone(), matches!(oracle, Oracle::Vote { is_tie: true, .. }));
        for at in 0..cells.len() {
            let is_wrong_at_all_levels =
                cells.iter().all(|it| it.device.id != cells[at].device.id || it.verdict == Verdict::WrongCode);
            cells[at].suspect = (is_tie && is_wrong_at_all_levels) || is_suspect(&case, &cells[at], &cells);
        }
        Ok(Examination { case, cells })
    }

    /// Runs a failing cell again in fresh workers. Returns whether that has replaced the cell's outcome.
    fn confirm_cell(&self, case: &Case, cell: &mut Cell) -> Result<bool> {
        let (device, level, verdict) = (cell.device, cell.level, judge(case, &cell.outcome));
        // A hang has been tried a second time already.
        if !verdict.diverges() || verdict == Verdict::Hang {
            return Ok(false);
        }
        cell.needs_confirming = false;
        let mut again = self.run_retrying_timeout(device, case, level, Attempt::FRESH)?;
        if self.lost(device).is_some() {
            return Ok(false);
        }
        let passes = judge(case, &again).passes();
        if cell.is_fresh {
            cell.flaky = passes;
            return Ok(false);
        }
        for _ in (0..RETRIES).filter(|_| passes) {
            let outcome = self.run_retrying_timeout(device, case, level, Attempt::FRESH)?;
            if judge(case, &outcome).diverges() {
                (cell.flaky, again) = (true, outcome);
                break;
            }
        }
        cell.used_worker_outcome = (again != cell.outcome).then(|| std::mem::replace(&mut cell.outcome, again));
        Ok(cell.used_worker_outcome.is_some())
    }

    /// Reruns each passing cell that decides a comparison with the baseline, and each cell that `is_deciding` selects.
    /// If a rerun does not pass, its outcome replaces the cell's.
    pub fn recheck_passing_cells(
        &self,
        examination: &mut Examination,
        is_deciding: impl Fn(usize) -> bool,
    ) -> Result<()> {
        let decides = |cell: &Cell, target: &Cell| {
            let Some(before) = examination.baseline_cell(self, target) else { return false };
            match Change::between(before.verdict, target.verdict, target.device) {
                Some(Change::Regressed) => std::ptr::eq(cell, before),
                Some(Change::Cured) => std::ptr::eq(cell, target),
                _ => false,
            }
        };
        let cells = &examination.cells;
        let deciding = (0..cells.len()).filter(|&at| is_deciding(at) || cells.iter().any(|it| decides(&cells[at], it)));
        for at in deciding.collect_vec() {
            let (case, cell) = (&examination.case, &mut examination.cells[at]);
            if let Some(outcome) = self.recheck_pass(cell.device, case, cell.level)? {
                (cell.verdict, cell.details) = (judge(case, &outcome), details(case, &outcome));
                (cell.flaky, cell.outcome) = (cell.verdict.diverges(), outcome);
            }
        }
        Ok(())
    }
}

/// Fails if the outcomes show a mistake in a hand-written case, and not in a driver.
fn check_well_formed<'a>(case: &Case, outcomes: impl Iterator<Item = &'a Outcome>) -> Result<()> {
    let tried = outcomes.filter(|outcome| !matches!(outcome, Outcome::Unsupported(_))).collect_vec();
    if let Some(Outcome::Misfit(cause)) = tried.iter().find(|outcome| matches!(outcome, Outcome::Misfit(_))) {
        bail!("steps: {cause}");
    }
    let is_rejected = |outcome: &&Outcome| matches!(outcome, Outcome::Rejected { .. });
    let failed_to_build = |outcome: &&Outcome| {
        is_rejected(outcome) || matches!(outcome, Outcome::ApiError { code, .. } if code.contains("_OPTIONS"))
    };
    // The devices that tried the case claim all that it needs. If they reject a source that clang accepts, they are wrong.
    let clang_accepts = || Module::of(&unit(case, Level::O2)).is_some_and(|module| module.has_no_undefined_functions());
    let is_malformed = || tried.iter().all(failed_to_build) && !(tried.iter().all(is_rejected) && clang_accepts());
    match tried.first().filter(|_| is_malformed()) {
        Some(first) => bail!("source: it builds on no device:\n{}", evidence(first)),
        None => Ok(()),
    }
}

fn is_suspect(case: &Case, cell: &Cell, cells: &[Cell]) -> bool {
    let results = cells.iter().map(|it| (it.device.driver.as_str(), it.verdict, it.digest(case)));
    // Each level has its own SPIR-V module, and the translator is ruled out only if some device runs that module
    // correctly. A crash during the build is the driver's fault for any module.
    let rules_out_translator = |other: &Cell| other.level == cell.level && other.verdict == Verdict::Agree;
    let may_be_translator =
        case.route.is_translated() && cell.verdict != Verdict::BuildCrash && !cells.iter().any(rules_out_translator);
    (cell.verdict == Verdict::WrongCode && are_wrong_alike(results)) || (cell.verdict.diverges() && may_be_translator)
}

impl<'a> Cell<'a> {
    /// A cell that has not been judged yet.
    fn new(device: &'a Device, level: Level, outcome: Outcome) -> Cell<'a> {
        let (verdict, details) = (Verdict::Unjudged, String::new());
        let (flaky, suspect, is_fresh, needs_confirming, used_worker_outcome) = Default::default();
        Cell {
            device,
            level,
            outcome,
            verdict,
            flaky,
            suspect,
            details,
            is_fresh,
            needs_confirming,
            used_worker_outcome,
        }
    }

    fn judge(&mut self, oracle: &Oracle) {
        let (verdict, details) = oracle.judge(&self.outcome);
        let other = self.used_worker_outcome.iter().map(|it| oracle.judge(it)).filter(|(other, _)| *other != verdict);
        let note = other.map(|(other, details)| {
            let first = details.lines().next().unwrap_or_default();
            format!("note: in a worker that had run other cases, it was {other}: {first}")
        });
        (self.verdict, self.details) =
            (verdict, [details].into_iter().filter(|it| !it.is_empty()).chain(note).join("\n"));
    }

    /// The verdict as users see it.
    pub fn shown(&self) -> Verdict {
        match self {
            Cell { flaky: true, .. } => Verdict::Flaky,
            Cell { suspect: true, .. } => Verdict::Suspect,
            _ => self.verdict,
        }
    }

    /// The first digits of the hash of the outputs, if the case ran to its end.
    pub fn digest(&self, case: &Case) -> Option<String> {
        Some(digest(case, self.outcome.outputs()?).to_hex()[..8].to_owned())
    }
}

impl<'a> Examination<'a> {
    /// The baseline's cell that `cell` is compared with.
    pub fn baseline_cell(&self, testbed: &Testbed, cell: &Cell) -> Option<&Cell<'a>> {
        let baseline = testbed.baseline_for(cell.device)?;
        self.cells.iter().find(|it| it.device.id == baseline.id && it.level == cell.level)
    }

    /// Each device that failed, with one entry for each of its failing verdicts.
    pub fn failures(&self) -> Vec<(&'a Device, Vec<Found>)> {
        let merge = |cells: &[Cell]| {
            let Cell { device, verdict, outcome, .. } = cells.last().filter(|cell| cell.verdict.diverges())?;
            let found = device.found(*verdict, cells.iter().map(|cell| cell.level).collect(), outcome);
            let rate = cells.iter().all(|cell| cell.flaky).then_some(0.5);
            Some(Found { rate, suspect: cells.iter().all(|cell| cell.suspect), ..found })
        };
        let of_device = |cells: &[Cell<'a>]| {
            (cells[0].device, cells.chunk_by(|a, b| a.verdict == b.verdict).filter_map(merge).collect_vec())
        };
        self.cells.chunks(Level::BOTH.len()).map(of_device).filter(|(_, failures)| !failures.is_empty()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_correct_run_of_a_module_rules_out_its_translator() {
        let device = Device::new(Default::default(), 0, Default::default());
        let from_source = Case::fixture("race-between-launches");
        let translated = Case { route: crate::case::Route::Spirv, ..from_source.clone() };
        let cells = [(Level::O2, Verdict::WrongCode), (Level::O0, Verdict::Agree), (Level::O2, Verdict::Agree)];
        let cells =
            cells.map(|(level, verdict)| Cell { verdict, ..Cell::new(&device, level, Outcome::Ran(Vec::new())) });
        assert!(is_suspect(&translated, &cells[0], &cells[..2]));
        assert!(!is_suspect(&translated, &cells[0], &cells));
        assert!(!is_suspect(&from_source, &cells[0], &cells[..2]));
    }
}
