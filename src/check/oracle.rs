//! The test oracle, which decides which outputs of a case are right.

use anyhow::Result;
use itertools::Itertools;

use super::judge::digest;
use super::rounding::{Allowance, Run};
use super::{Attempt, CaseVariability, Device, Sanitized, Testbed, details, judge};
use crate::case::{Case, Expectation, Level, Outcome, Output, Verdict};
use crate::reference;

pub(super) enum Oracle {
    /// The expectation in the case, which the reference computed or the case's author stated.
    Expected(Box<Case>),
    /// The outputs that most configurations gave, with room for rounding and for what cannot be judged.
    Vote { allowance: Box<Allowance>, is_tie: bool },
}

impl Oracle {
    /// The case with the widest expectation that this oracle allows. An outcome that fails this case is wrong.
    pub fn case(&self) -> &Case {
        match self {
            Oracle::Expected(case) => case,
            Oracle::Vote { allowance, .. } => &allowance.decidable,
        }
    }

    /// Returns the verdict, and a text with the wrong values, the size of the differences or the driver's error message.
    pub fn judge(&self, outcome: &Outcome) -> (Verdict, String) {
        let verdict = judge(self.case(), outcome);
        match self {
            Oracle::Vote { allowance, .. } if verdict == Verdict::Agree => allowance.grade(outcome),
            _ => (verdict, details(self.case(), outcome)),
        }
    }
}

impl Case {
    /// The same case, with `outputs` as its expectation.
    pub fn expecting(&self, outputs: &[Output]) -> Case {
        let mut case = self.clone();
        for ((name, _), output) in self.compared().zip(outputs) {
            let expect = Expectation::exactly(output.bytes.clone());
            (case.buffers[name].expect, case.buffers[name].bounds) = (Some(expect), Vec::new());
        }
        for (printed, output) in case.printed.iter_mut().zip(outputs.last()) {
            printed.text = String::from_utf8_lossy(&output.bytes).into();
        }
        case
    }
}

/// Returns `case` with its stated expectation, or else with the reference's. A reduced crash may check no buffer, and then
/// only the reference knows which bytes have no single right value.
fn with_known_answer(case: &Case) -> Option<Case> {
    if case.has_expectation() {
        return Some(case.clone());
    }
    let mut checked = case.clone();
    case.compared().for_each(|(name, buffer)| checked.buffers[name] = buffer.clone().checked());
    reference::run(&mut checked, reference::Options::default()).is_ok().then_some(checked)
}

/// Returns the outputs that most of `outcomes` have, and whether the vote is tied. The earliest outcome wins a tie.
fn vote(case: &Case, variabilities: &CaseVariability, outcomes: &[&Outcome]) -> (Allowance, bool) {
    let outputs = outcomes.iter().filter_map(|outcome| outcome.outputs()).unique_by(|outputs| digest(case, outputs));
    let candidates = outputs.map(|outputs| variabilities.allowance(&case.expecting(outputs))).collect_vec();
    let dissent =
        |candidate: &Case| outcomes.iter().filter(|outcome| judge(candidate, outcome) != Verdict::Agree).count();
    // Correct devices may all round differently, and must still outvote a wrong device.
    let best = (0..candidates.len()).min_set_by_key(|&at| dissent(&candidates[at].decidable));
    let is_tie = best.first().is_some_and(|&first| {
        let mut dissenters = outcomes.iter().filter(|it| judge(&candidates[first].decidable, it) == Verdict::WrongCode);
        dissenters.any(|outcome| best.iter().any(|&other| judge(&candidates[other].exact, outcome) == Verdict::Agree))
    });
    let winner = best.into_iter().min_by_key(|&at| dissent(&candidates[at].exact));
    (winner.and_then(|at| candidates.into_iter().nth(at)).unwrap_or_else(|| variabilities.allowance(case)), is_tie)
}

impl Testbed {
    /// Chooses the oracle for `case`. The `outcomes` vote only if neither the author nor the reference knows the answer.
    pub(super) fn oracle(&self, case: &Case, outcomes: &[(&Device, Level, &Outcome)]) -> Result<Oracle> {
        if let Some(expecting) = with_known_answer(case) {
            return Ok(Oracle::Expected(expecting.into()));
        }
        let (by_level, variabilities) =
            (outcomes.iter().sorted_by_key(|it| it.1).collect_vec(), CaseVariability::of(case));
        let votes = by_level.iter().map(|it| it.2).collect_vec();
        let (mut allowance, mut is_tie) = vote(case, &variabilities, &votes);
        // The order of the devices must not decide which device is blamed.
        if is_tie && let Sanitized::Clean(tie_breaker) = self.sanitize(case, self.checking_limit())? {
            (allowance, is_tie) = vote(case, &variabilities, &[&votes[..], &[&tie_breaker]].concat());
        }
        let runs: Vec<Run> = by_level.iter().filter_map(|it| Some((it.0, it.1, it.2.outputs()?))).collect();
        self.measure_rounding(&mut allowance, &runs)?;
        Ok(Oracle::Vote { allowance: allowance.into(), is_tie })
    }

    /// Whether the outputs of `device` differ from the expectation of `case` by more than `variabilities` can explain.
    pub fn exceeds_rounding(
        &self,
        device: &Device,
        case: &Case,
        variabilities: &CaseVariability,
        level: Level,
    ) -> Result<bool> {
        let (outcome, mut allowance) =
            (self.run(device, case, level, Attempt::default())?, variabilities.allowance(case));
        let runs = Vec::from_iter(outcome.outputs().map(|outputs| (device, level, outputs)));
        self.measure_rounding(&mut allowance, &runs)?;
        Ok(judge(&allowance.decidable, &outcome).diverges())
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
        let out = Buffer::with_contents(Scalar::UChar, vec![1, 2]);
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
