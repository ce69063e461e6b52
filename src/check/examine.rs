//! One case on every device at both levels, and what the results say together.

use anyhow::{Result, bail};
use itertools::{Itertools, iproduct};

use super::judge::digest;
use super::{Attempt, Device, Lab, evidence, judge};
use crate::case::{Case, Expectation, Found, Level, Outcome, Output, Route, Verdict};
use crate::reference;

pub struct Cell<'a> {
    pub device: &'a Device,
    pub level: Level,
    pub outcome: Outcome,
    pub verdict: Verdict,
    /// It failed once, and not when it was run again.
    pub flaky: bool,
}

pub struct Examination<'a> {
    /// If it had no expectation, it now has the reference's, or else the outputs that most configurations gave.
    pub case: Case,
    pub cells: Vec<Cell<'a>>,
    /// Everything that ran it is wrong alike, so the fault may well be upstream of the drivers.
    pub suspect: bool,
}

impl Lab {
    /// With `confirming`, what fails is run again in a fresh worker. An error is the fault of the case's author.
    pub fn examine(&self, case: &Case, confirming: bool) -> Result<Examination<'_>> {
        let mut outcomes = Vec::new();
        for (device, level) in iproduct!(&self.devices, Level::BOTH) {
            outcomes.push((device, level, self.run_patiently(device, case, level, Attempt::default())?));
        }
        if case.ir().is_none() {
            check_authorship(outcomes.iter().map(|(_, _, outcome)| outcome))?;
        }
        let outputs =
            outcomes.iter().sorted_by_key(|(_, level, _)| *level).map(|(_, _, outcome)| outcome).collect_vec();
        let case = with_expectation(case, &outputs);
        let mut cells = Vec::new();
        for (device, level, outcome) in outcomes {
            let verdict = judge(&case, &outcome);
            let doubted = confirming && verdict.diverges() && verdict != Verdict::Hang;
            let flaky = doubted && judge(&case, &self.run(device, &case, level, Attempt::FRESH)?) == Verdict::Agree;
            cells.push(Cell { device, level, outcome, verdict, flaky });
        }
        Ok(Examination { suspect: is_suspect(&case, &cells), case, cells })
    }
}

fn check_authorship<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Result<()> {
    let tried = outcomes.filter(|outcome| !matches!(outcome, Outcome::Unsupported(_))).collect_vec();
    if let Some(Outcome::Misfit(cause)) = tried.iter().find(|outcome| matches!(outcome, Outcome::Misfit(_))) {
        bail!("steps: {cause}");
    }
    let unbuilt = |outcome: &&Outcome| match outcome {
        Outcome::ApiError { code, .. } => code.contains("_OPTIONS"),
        _ => matches!(outcome, Outcome::Rejected { .. }),
    };
    match tried.first().filter(|_| tried.iter().all(unbuilt)) {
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
                Some(Expectation { bytes: output.bytes.clone(), known: vec![true; output.bytes.len()] });
        }
        case
    }
}

/// A reduced crash may check no buffer, and then only the reference knows which bytes have no one right value.
fn with_expectation(case: &Case, outcomes: &[&Outcome]) -> Case {
    if case.has_expectation() {
        return case.clone();
    }
    let mut checked = case.clone();
    case.compared().for_each(|(name, buffer)| checked.buffers[name] = buffer.clone().checked());
    match reference::run(&mut checked, reference::Options::default()) {
        Ok(_) => checked,
        Err(_) => with_consensus(case, outcomes),
    }
}

/// On a tie the first of `outcomes` wins.
fn with_consensus(case: &Case, outcomes: &[&Outcome]) -> Case {
    let outputs =
        outcomes.iter().filter_map(|outcome| if let Outcome::Ran(outputs) = outcome { Some(outputs) } else { None });
    let candidates = outputs.unique_by(|outputs| digest(case, outputs)).map(|outputs| case.expecting(outputs));
    let dissent =
        |candidate: &Case| outcomes.iter().filter(|outcome| judge(candidate, outcome) != Verdict::Agree).count();
    candidates.min_by_key(dissent).unwrap_or_else(|| case.clone())
}

fn is_suspect(case: &Case, cells: &[Cell]) -> bool {
    let alike = |cells: Vec<&Cell>| {
        let ran = cells.into_iter().filter(|cell| matches!(cell.outcome, Outcome::Ran(_))).collect_vec();
        ran.iter().map(|cell| &cell.device.driver).unique().count() >= 2
            && ran.iter().all(|cell| cell.verdict == Verdict::WrongCode)
            && ran.iter().map(|cell| cell.digest(case)).all_equal()
    };
    // Each level has its own SPIR-V module, which all drivers share and the translator may have got wrong.
    let shares_module = |level: Level| alike(cells.iter().filter(|cell| cell.level == level).collect());
    alike(cells.iter().collect()) || (case.route == Route::Spirv && Level::BOTH.into_iter().any(shares_module))
}

impl Cell<'_> {
    /// The start of the hash of its outputs.
    pub fn digest(&self, case: &Case) -> Option<String> {
        let Outcome::Ran(outputs) = &self.outcome else { return None };
        Some(digest(case, outputs).to_hex()[..8].to_owned())
    }
}

impl<'a> Examination<'a> {
    /// The verdict as users see it.
    pub fn shown(&self, cell: &Cell) -> Verdict {
        match cell.verdict {
            _ if cell.flaky => Verdict::Flaky,
            Verdict::WrongCode if self.suspect => Verdict::Suspect,
            verdict => verdict,
        }
    }

    /// Each way in which each device failed.
    pub fn failures(&self) -> Vec<(&'a Device, Found)> {
        let failed =
            self.cells.iter().filter(|cell| cell.verdict.diverges()).chunk_by(|cell| (cell.device.id, cell.verdict));
        let merge = |cells: Vec<&Cell<'a>>| {
            let Cell { device, verdict, outcome, .. } = cells[cells.len() - 1];
            let found = device.found(*verdict, cells.iter().map(|cell| cell.level).collect(), outcome);
            let rate = cells.iter().all(|cell| cell.flaky).then_some(0.5);
            (*device, Found { rate, suspect: self.suspect && *verdict == Verdict::WrongCode, ..found })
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
    fn a_generated_case_that_checks_no_buffer_is_judged_by_the_reference_and_not_by_a_vote() {
        let mut case = Case::new(Code::Ir(Program::default()));
        let out = Buffer::holding(Scalar::UChar, vec![1, 2]);
        case.buffers.extend([("unwritten".into(), Buffer { init: None, ..out.clone() }), ("out".into(), out)]);
        let copy: Copy = toml::from_str("copy = 'unwritten'\nto = 'out'\nsize = 1").unwrap();
        case.steps.push(Action::Copy(copy).into());
        let ran = |bytes: [u8; 2]| Outcome::Ran(vec![Output { bytes: bytes.into(), stray_write: false }]);
        let outcomes = [[7, 0], [7, 0], [8, 2], [9, 2]].map(ran);
        let case = with_expectation(&case, &outcomes.each_ref());
        let verdicts = outcomes.map(|outcome| judge(&case, &outcome));
        assert_eq!(verdicts, [Verdict::WrongCode, Verdict::WrongCode, Verdict::Agree, Verdict::Agree]);
    }
}
