//! One case on every device at both levels, and what the results say together.

use anyhow::{Result, bail};
use itertools::{Itertools, iproduct};

use super::confirm::RETRIES;
use super::judge::digest;
use super::rounding::{Allowance, Run};
use super::{Attempt, Device, Leeways, Sanitized, Testbed, evidence, judge, unit};
use crate::case::{Case, Expectation, Found, Level, Outcome, Output, Verdict};
use crate::reference;
use crate::tools::Module;

pub struct Cell<'a> {
    pub device: &'a Device,
    pub level: Level,
    pub outcome: Outcome,
    pub verdict: Verdict,
    /// It fails in some fresh workers, and not in others.
    pub flaky: bool,
    /// The fault may well be upstream of its driver.
    pub suspect: bool,
    /// The wrong values, the size of the rounding, or what the driver said.
    pub details: String,
}

pub struct Examination<'a> {
    /// If it had no expectation, it now has the reference's, or else the outputs that most configurations gave, with
    /// room for rounding and for what cannot be judged.
    pub case: Case,
    pub cells: Vec<Cell<'a>>,
}

/// What one configuration gave.
struct Sample<'a> {
    device: &'a Device,
    level: Level,
    outcome: Outcome,
    /// Its worker had run nothing else.
    is_fresh: bool,
    is_confirmed: bool,
    flaky: bool,
    /// What it gave first, in a worker that had run other cases.
    in_company: Option<Outcome>,
}

impl Testbed {
    /// With `confirming`, a failure counts only as a fresh worker gives it. An error is the fault of the case's author.
    pub fn examine(&self, case: &Case, confirming: bool) -> Result<Examination<'_>> {
        let mut samples: Vec<Sample> = Vec::new();
        for (device, level) in iproduct!(&self.devices, Level::BOTH) {
            let mut ran = self.run_alone(device, case, level, Attempt::default())?;
            let outcome = self.retry_silence(device, case, level, ran.outcomes.remove(0))?;
            // Equal outputs share their memory.
            let twin = samples.iter().find(|earlier| earlier.outcome == outcome).map(|it| it.outcome.clone());
            let (outcome, is_fresh) = (twin.unwrap_or(outcome), ran.was_fresh);
            samples.push(Sample {
                device,
                level,
                outcome,
                is_fresh,
                is_confirmed: !confirming,
                flaky: false,
                in_company: None,
            });
        }
        // A confirmation can change an outcome, and with it the vote.
        let (allowance, is_tie) = loop {
            let (allowance, is_tie) = self.oracle(case, &samples)?;
            let mut has_changed = false;
            for sample in samples.iter_mut().filter(|sample| !sample.is_confirmed) {
                has_changed |= self.confirm_sample(&allowance, sample)?;
            }
            if !has_changed {
                break (allowance, is_tie);
            }
        };
        let cell = |Sample { device, level, outcome, flaky, in_company, .. }| {
            let (verdict, details) = allowance.judge(&outcome);
            let note = in_company.map(|it| allowance.judge(&it)).filter(|(other, _)| *other != verdict).map(
                |(other, details)| {
                    let first = details.lines().next().unwrap_or_default();
                    format!("note: in a worker that had run other cases, it was {other}: {first}")
                },
            );
            let details = [details].into_iter().filter(|it| !it.is_empty()).chain(note).join("\n");
            Cell { device, level, outcome, verdict, flaky, suspect: false, details }
        };
        let (mut cells, case) = (samples.into_iter().map(cell).collect_vec(), allowance.decidable);
        for at in 0..cells.len() {
            let agrees_with_itself =
                cells.iter().all(|it| it.device.id != cells[at].device.id || it.verdict == Verdict::WrongCode);
            cells[at].suspect = (is_tie && agrees_with_itself) || is_suspect(&case, &cells[at], &cells);
        }
        Ok(Examination { case, cells })
    }

    /// What `samples` are held against, and whether that comes from a vote that was tied.
    fn oracle(&self, case: &Case, samples: &[Sample]) -> Result<(Allowance, bool)> {
        if case.ir().is_none() {
            check_authorship(case, samples.iter().map(|sample| &sample.outcome))?;
        }
        if let Some(expecting) = with_known_answer(case) {
            return Ok((Allowance::none(expecting), false));
        }
        let (by_level, leeways) =
            (samples.iter().sorted_by_key(|sample| sample.level).collect_vec(), Leeways::of(case));
        let votes = by_level.iter().map(|sample| &sample.outcome).collect_vec();
        let (mut allowance, mut is_tie) = consensus(case, &leeways, &votes);
        // The order of the devices must not decide which is blamed.
        if is_tie && let Sanitized::Clean(casting_vote) = self.sanitize(case)? {
            (allowance, is_tie) = consensus(case, &leeways, &[&votes[..], &[&casting_vote]].concat());
        }
        let runs: Vec<Run> =
            by_level.iter().filter_map(|it| Some((it.device, it.level, it.outcome.outputs()?))).collect();
        self.measure_rounding(&mut allowance, &runs)?;
        Ok((allowance, is_tie))
    }

    /// Runs a failing sample again in fresh workers, and tells whether that has replaced its outcome.
    fn confirm_sample(&self, allowance: &Allowance, sample: &mut Sample) -> Result<bool> {
        let (device, level, case) = (sample.device, sample.level, &allowance.decidable);
        // A hang has been tried again already.
        let verdict = judge(case, &sample.outcome);
        if !verdict.diverges() || verdict == Verdict::Hang {
            return Ok(false);
        }
        sample.is_confirmed = true;
        let mut again = self.run_patiently(device, case, level, Attempt::FRESH)?;
        if self.lost(device).is_some() {
            return Ok(false);
        }
        let passes = judge(case, &again).passes();
        if passes && sample.is_fresh {
            sample.flaky = true;
            return Ok(false);
        }
        for _ in (0..RETRIES).filter(|_| passes) {
            let outcome = self.run_patiently(device, case, level, Attempt::FRESH)?;
            if judge(case, &outcome).diverges() {
                (sample.flaky, again) = (true, outcome);
                break;
            }
        }
        if sample.is_fresh || again == sample.outcome {
            return Ok(false);
        }
        sample.in_company = Some(std::mem::replace(&mut sample.outcome, again));
        Ok(true)
    }

    /// Whether what `device` gives for `case` differs from its expectation by more than `leeways` can explain.
    pub fn exceeds_rounding(&self, device: &Device, case: &Case, leeways: &Leeways, level: Level) -> Result<bool> {
        let (outcome, mut allowance) = (self.run(device, case, level, Attempt::default())?, leeways.allowance(case));
        let runs = Vec::from_iter(outcome.outputs().map(|outputs| (device, level, outputs)));
        self.measure_rounding(&mut allowance, &runs)?;
        Ok(judge(&allowance.decidable, &outcome).diverges())
    }
}

fn check_authorship<'a>(case: &Case, outcomes: impl Iterator<Item = &'a Outcome>) -> Result<()> {
    let tried = outcomes.filter(|outcome| !matches!(outcome, Outcome::Unsupported(_))).collect_vec();
    if let Some(Outcome::Misfit(cause)) = tried.iter().find(|outcome| matches!(outcome, Outcome::Misfit(_))) {
        bail!("steps: {cause}");
    }
    let unbuilt = |outcome: &&Outcome| match outcome {
        Outcome::ApiError { code, .. } => code.contains("_OPTIONS"),
        _ => matches!(outcome, Outcome::Rejected { .. }),
    };
    // The devices that tried have claimed all that it needs, so one that refuses what clang takes is itself wrong.
    let is_valid = || Module::of(&unit(case, Level::O2)).is_some_and(|module| module.is_complete());
    let is_refused = |outcome: &&Outcome| matches!(outcome, Outcome::Rejected { .. });
    match tried.first().filter(|_| tried.iter().all(unbuilt) && !(tried.iter().all(is_refused) && is_valid())) {
        Some(first) => bail!("source: it builds on no device:\n{}", evidence(first)),
        None => Ok(()),
    }
}

impl Case {
    /// The same case, expecting `outputs`.
    pub fn expecting(&self, outputs: &[Output]) -> Case {
        let mut case = self.clone();
        for ((name, _), output) in self.compared().zip(outputs) {
            let expect = Expectation { bytes: output.bytes.clone(), known: vec![true; output.bytes.len()].into() };
            (case.buffers[name].expect, case.buffers[name].bounds) = (Some(expect), Vec::new());
        }
        for (printed, output) in case.printed.iter_mut().zip(outputs.last()) {
            printed.text = String::from_utf8_lossy(&output.bytes).into();
        }
        case
    }
}

/// `case` with its stated expectation, or with the reference's. A reduced crash may check no buffer, and then only the
/// reference knows which bytes have no one right value.
fn with_known_answer(case: &Case) -> Option<Case> {
    if case.has_expectation() {
        return Some(case.clone());
    }
    let mut checked = case.clone();
    case.compared().for_each(|(name, buffer)| checked.buffers[name] = buffer.clone().checked());
    reference::run(&mut checked, reference::Options::default()).is_ok().then_some(checked)
}

/// The outputs that most of `outcomes` give, and whether the vote is tied. The first of them then wins.
fn consensus(case: &Case, leeways: &Leeways, outcomes: &[&Outcome]) -> (Allowance, bool) {
    let outputs = outcomes.iter().filter_map(|outcome| outcome.outputs()).unique_by(|outputs| digest(case, outputs));
    let candidates = outputs.map(|outputs| leeways.allowance(&case.expecting(outputs))).collect_vec();
    let dissent =
        |candidate: &Case| outcomes.iter().filter(|outcome| judge(candidate, outcome) != Verdict::Agree).count();
    // Sound devices may all round differently, and must still outvote a wrong one.
    let best = (0..candidates.len()).min_set_by_key(|&at| dissent(&candidates[at].decidable));
    let is_tie = best.first().is_some_and(|&first| {
        let mut dissenters = outcomes.iter().filter(|it| judge(&candidates[first].decidable, it) == Verdict::WrongCode);
        dissenters.any(|outcome| best.iter().any(|&other| judge(&candidates[other].exact, outcome) == Verdict::Agree))
    });
    let winner = best.into_iter().min_by_key(|&at| dissent(&candidates[at].exact));
    (winner.and_then(|at| candidates.into_iter().nth(at)).unwrap_or_else(|| leeways.allowance(case)), is_tie)
}

fn is_suspect(case: &Case, cell: &Cell, cells: &[Cell]) -> bool {
    let ran = cells.iter().filter(|cell| cell.outcome.outputs().is_some()).collect_vec();
    let all_wrong_alike = ran.iter().map(|cell| &cell.device.driver).unique().count() >= 2
        && ran.iter().all(|cell| cell.verdict == Verdict::WrongCode)
        && ran.iter().map(|cell| cell.digest(case)).all_equal();
    // Each level has its own SPIR-V module, and only a device that runs it right clears the translator. No valid module
    // excuses a crash in the build, though.
    let clears_translator = |other: &Cell| other.level == cell.level && other.verdict == Verdict::Agree;
    let may_be_translator =
        case.route.is_spirv() && cell.verdict != Verdict::BuildCrash && !cells.iter().any(clears_translator);
    (cell.verdict == Verdict::WrongCode && all_wrong_alike) || (cell.verdict.diverges() && may_be_translator)
}

impl Cell<'_> {
    /// The verdict as users see it.
    pub fn shown(&self) -> Verdict {
        match self {
            Cell { flaky: true, .. } => Verdict::Flaky,
            Cell { suspect: true, .. } => Verdict::Suspect,
            _ => self.verdict,
        }
    }

    /// The start of the hash of its outputs.
    pub fn digest(&self, case: &Case) -> Option<String> {
        let Outcome::Ran(outputs) = &self.outcome else { return None };
        Some(digest(case, outputs).to_hex()[..8].to_owned())
    }
}

impl<'a> Examination<'a> {
    /// Each way in which each device failed.
    pub fn failures(&self) -> Vec<(&'a Device, Found)> {
        let failed =
            self.cells.iter().filter(|cell| cell.verdict.diverges()).chunk_by(|cell| (cell.device.id, cell.verdict));
        let merge = |cells: Vec<&Cell<'a>>| {
            let Cell { device, verdict, outcome, .. } = cells[cells.len() - 1];
            let found = device.found(*verdict, cells.iter().map(|cell| cell.level).collect(), outcome);
            let rate = cells.iter().all(|cell| cell.flaky).then_some(0.5);
            (*device, Found { rate, suspect: cells.iter().all(|cell| cell.suspect), ..found })
        };
        failed.into_iter().map(|(_, cells)| merge(cells.collect())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{Action, Buffer, Code, Copy};
    use crate::ir::{Program, Scalar};

    #[test]
    fn only_a_device_that_runs_a_module_right_clears_its_translator() {
        let device = Device::new(Default::default(), 0, Default::default());
        let cell = |level, verdict| {
            let (outcome, details) = (Outcome::Ran(Vec::new()), String::new());
            Cell { device: &device, level, outcome, verdict, flaky: false, suspect: false, details }
        };
        let from_source = Case::fixture("race-between-launches");
        let translated = Case { route: crate::case::Route::Spirv, ..from_source.clone() };
        let cells = [(Level::O2, Verdict::WrongCode), (Level::O0, Verdict::Agree), (Level::O2, Verdict::Agree)];
        let cells = cells.map(|(level, verdict)| cell(level, verdict));
        assert!(is_suspect(&translated, &cells[0], &cells[..2]));
        assert!(!is_suspect(&translated, &cells[0], &cells));
        assert!(!is_suspect(&from_source, &cells[0], &cells[..2]));
    }

    #[test]
    fn a_generated_case_that_checks_no_buffer_is_judged_by_the_reference_and_not_by_a_vote() {
        let mut case = Case::new(Code::Ir(Program::default()));
        let out = Buffer::holding(Scalar::UChar, vec![1, 2]);
        case.buffers.extend([("unwritten".into(), Buffer { init: None, ..out.clone() }), ("out".into(), out)]);
        let copy: Copy = toml::from_str("copy = 'unwritten'\nto = 'out'\nsize = 1").unwrap();
        case.steps.push(Action::Copy(copy).into());
        let ran = |bytes: [u8; 2]| Outcome::Ran(vec![Output { bytes: bytes.to_vec().into(), stray_write: false }]);
        let outcomes = [[7, 0], [7, 0], [8, 2], [9, 2]].map(ran);
        let case = with_known_answer(&case).unwrap();
        let verdicts = outcomes.map(|outcome| judge(&case, &outcome));
        assert_eq!(verdicts, [Verdict::WrongCode, Verdict::WrongCode, Verdict::Agree, Verdict::Agree]);
    }
}
