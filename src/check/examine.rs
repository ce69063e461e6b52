//! One case on every device at both levels, and what the results say together.

use anyhow::{Result, bail};
use itertools::{Itertools, iproduct};

use super::judge::digest;
use super::rounding::{Run, size_of_differences};
use super::{Attempt, Device, Sanitized, Testbed, details, evidence, judge, unit, with_room_for_rounding};
use crate::case::{Case, Expectation, Found, Level, Outcome, Output, Verdict};
use crate::reference;
use crate::tools::Module;

pub struct Cell<'a> {
    pub device: &'a Device,
    pub level: Level,
    pub outcome: Outcome,
    pub verdict: Verdict,
    /// It failed once, and not when it was run again.
    pub flaky: bool,
    /// The fault may well be upstream of its driver.
    pub suspect: bool,
    /// The wrong values, the size of the rounding, or what the driver said.
    pub details: String,
}

pub struct Examination<'a> {
    /// If it had no expectation, it now has the reference's, or else the outputs that most configurations gave, with
    /// room for rounding.
    pub case: Case,
    pub cells: Vec<Cell<'a>>,
}

impl Testbed {
    /// With `confirming`, what fails is run again in a fresh worker. An error is the fault of the case's author.
    pub fn examine(&self, case: &Case, confirming: bool) -> Result<Examination<'_>> {
        let mut outcomes: Vec<(&Device, Level, Outcome)> = Vec::new();
        for (device, level) in iproduct!(&self.devices, Level::BOTH) {
            let outcome = self.run_patiently(device, case, level, Attempt::default())?;
            // Equal outputs share their memory.
            let twin = outcomes.iter().map(|(_, _, earlier)| earlier).find(|earlier| **earlier == outcome).cloned();
            outcomes.push((device, level, twin.unwrap_or(outcome)));
        }
        if case.ir().is_none() {
            check_authorship(case, outcomes.iter().map(|(_, _, outcome)| outcome))?;
        }
        let by_level = outcomes.iter().sorted_by_key(|(_, level, _)| *level).collect_vec();
        let votes = by_level.iter().map(|(_, _, outcome)| outcome).collect_vec();
        let (mut strict, mut is_tie) = with_expectation(case, &votes);
        // The order of the devices must not decide which is blamed.
        if is_tie && let Sanitized::Clean(casting_vote) = self.sanitize(case)? {
            (strict, is_tie) = with_expectation(case, &[&votes[..], &[&casting_vote]].concat());
        }
        let case = match case.has_expectation() || case.ir().is_some() {
            true => strict.clone(),
            false => {
                let ran =
                    by_level.iter().filter_map(|(device, level, outcome)| Some((*device, *level, outcome.outputs()?)));
                self.with_measured_rounding(&with_room_for_rounding(&strict), &ran.collect::<Vec<Run>>())?
            }
        };
        let mut cells = Vec::new();
        for (device, level, outcome) in outcomes {
            let (verdict, details) = match judge(&case, &outcome) {
                Verdict::Agree if judge(&strict, &outcome) != Verdict::Agree => {
                    (Verdict::Rounding, size_of_differences(&strict, &outcome))
                }
                verdict => (verdict, details(&case, &outcome)),
            };
            let doubted = confirming && verdict.diverges() && verdict != Verdict::Hang;
            let flaky = doubted && judge(&case, &self.run(device, &case, level, Attempt::FRESH)?).passes();
            cells.push(Cell { device, level, outcome, verdict, flaky, suspect: false, details });
        }
        for at in 0..cells.len() {
            let agrees_with_itself =
                cells.iter().all(|it| it.device.id != cells[at].device.id || it.verdict == Verdict::WrongCode);
            cells[at].suspect = (is_tie && agrees_with_itself) || is_suspect(&case, &cells[at], &cells);
        }
        Ok(Examination { case, cells })
    }

    /// Whether what `device` gives for `case` differs from its expectation by more than rounding can explain.
    pub fn exceeds_rounding(&self, device: &Device, case: &Case, level: Level) -> Result<bool> {
        let outcome = self.run(device, case, level, Attempt::default())?;
        let runs = Vec::from_iter(outcome.outputs().map(|outputs| (device, level, outputs)));
        Ok(judge(&self.with_measured_rounding(&with_room_for_rounding(case), &runs)?, &outcome).diverges())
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
            case.buffers[name].expect =
                Some(Expectation { bytes: output.bytes.clone(), known: vec![true; output.bytes.len()].into() });
        }
        for (printed, output) in case.printed.iter_mut().zip(outputs.last()) {
            printed.text = String::from_utf8_lossy(&output.bytes).into();
        }
        case
    }
}

/// A reduced crash may check no buffer, and then only the reference knows which bytes have no one right value.
/// Also tells whether it comes from a vote that was tied.
fn with_expectation(case: &Case, outcomes: &[&Outcome]) -> (Case, bool) {
    if case.has_expectation() {
        return (case.clone(), false);
    }
    let mut checked = case.clone();
    case.compared().for_each(|(name, buffer)| checked.buffers[name] = buffer.clone().checked());
    match reference::run(&mut checked, reference::Options::default()) {
        Ok(_) => (checked, false),
        Err(_) => with_consensus(case, outcomes),
    }
}

/// On a tie the first of `outcomes` wins.
fn with_consensus(case: &Case, outcomes: &[&Outcome]) -> (Case, bool) {
    let outputs = outcomes.iter().filter_map(|outcome| outcome.outputs());
    let candidates = outputs.unique_by(|outputs| digest(case, outputs)).map(|outputs| case.expecting(outputs));
    let dissent =
        |candidate: &Case| outcomes.iter().filter(|outcome| judge(candidate, outcome) != Verdict::Agree).count();
    // Sound devices may all round differently, and must still outvote a wrong one.
    let best = candidates.min_set_by_key(|candidate| dissent(&with_room_for_rounding(candidate)));
    let is_tie = best.first().is_some_and(|first| {
        let first = with_room_for_rounding(first);
        let dissenters = outcomes.iter().filter(|outcome| judge(&first, outcome) == Verdict::WrongCode).collect_vec();
        best.iter().any(|other| dissenters.iter().any(|outcome| judge(other, outcome) == Verdict::Agree))
    });
    (best.into_iter().min_by_key(dissent).unwrap_or_else(|| case.clone()), is_tie)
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
        let (case, _) = with_expectation(&case, &outcomes.each_ref());
        let verdicts = outcomes.map(|outcome| judge(&case, &outcome));
        assert_eq!(verdicts, [Verdict::WrongCode, Verdict::WrongCode, Verdict::Agree, Verdict::Agree]);
    }
}
