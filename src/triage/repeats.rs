//! Recognises, for the price of a build or two, that a failure is a bug that has been reduced before.

use std::cmp::Reverse;

use anyhow::Result;
use itertools::Itertools;

use super::Triage;
use crate::case::{Case, Found};
use crate::check::{Attempt, Device, evidence, judge};
use crate::emit;
use crate::findings::{Bug, Failure, explain};
use crate::generate::repair;
use crate::identity::{Symptom, Trait, strip, traits};
use crate::ir::{Scalar, validate};

/// How many bugs are tested against one case before the case counts as unexplained.
const MAX_SUSPECTS: usize = 4;
/// A repeat must pass without each of this many parts of the bug's shape.
const PARTS_TRIED: usize = 2;

pub(super) enum Match<'a> {
    Bug(&'a Bug),
    /// No bug explains the failure. If the case still fails without the shapes of some bugs, this is the case without them.
    None(Option<Box<Case>>),
}

/// How many of `bugs` have the symptom of `found` and a shape that `case` contains.
pub(super) fn similar_bugs(bugs: &[Bug], case: &Case, found: &Found) -> usize {
    let (symptom, present) = (Symptom::of(found), traits(case));
    bugs.iter().filter(|bug| bug.identity.symptom == symptom && bug.is_exposed_by(&present)).count()
}

impl Triage<'_> {
    /// Which of `bugs` explains a failure. Where [`explain`] cannot tell, an experiment does: the case must contain the bug's
    /// whole shape, pass without each of the rarest parts of that shape, and pass with a switch that cures the bug.
    pub(super) fn recognise<'a>(
        &self,
        device: &Device,
        case: &Case,
        found: &Found,
        bugs: &'a [Bug],
    ) -> Result<Match<'a>> {
        if let Some(bug) = explain(bugs, Failure::unreduced(case, found)) {
            return Ok(Match::Bug(bug));
        }
        let (symptom, level) = (Symptom::of(found), found.last_level());
        let outcome_of = |case: &Case, attempt: Attempt| {
            let outcome = self.testbed.run(device, case, level, attempt)?;
            anyhow::Ok(Symptom::new(judge(case, &outcome), &evidence(&outcome)))
        };
        let alike = bugs.iter().filter(|bug| bug.identity.symptom == symptom && bug.allows_levels(&found.levels));
        let mut likeliest = alike
            .sorted_by_key(|bug| (bug.identity.levels != found.levels, Reverse(bug.identity.shape.parts.len())))
            .collect_vec();
        // One case often hits several bugs, so what it fails without stays out. A rewrite may also add a bug's shape.
        let (mut rest, mut tried) = (case.clone(), 0);
        while tried < MAX_SUSPECTS {
            let present = traits(&rest);
            let Some(at) = likeliest.iter().position(|bug| bug.is_exposed_by(&present)) else { break };
            let bug = likeliest.remove(at);
            let (start, mut is_needed) = (rest.clone(), None);
            for candidate in
                bug.identity.shape.parts.iter().filter_map(|part| without(&start, part, &bug.types)).take(PARTS_TRIED)
            {
                let after = outcome_of(&candidate, Attempt::REDUCING)?;
                is_needed = Some(after.verdict.passes());
                if after == symptom {
                    rest = candidate;
                }
                if is_needed == Some(false) {
                    break;
                }
            }
            tried += usize::from(is_needed.is_some());
            let cure = bug.identity.cause.cures().find_map(|switch| switch.split_once('='));
            let is_cured = |cure| {
                outcome_of(&rest, Attempt { environment: &[cure], ..Attempt::REDUCING }).map(|it| it.verdict.passes())
            };
            if is_needed == Some(true) && cure.map_or(Ok(true), is_cured)? {
                return Ok(Match::Bug(bug));
            }
        }
        Ok(Match::None((rest != *case).then(|| Box::new(rest))))
    }
}

/// `case` with `part` taken out and a new expectation, if that can be done.
fn without(case: &Case, part: &Trait, types: &[Scalar]) -> Option<Case> {
    let mut candidate = case.clone();
    strip(&mut candidate, part, types);
    // A case may not make sense without it, and an ill-typed one cannot even be printed.
    if candidate.steps.is_empty() || candidate.resolve().is_err() || validate(candidate.ir()?).is_err() {
        return None;
    }
    // Taking out only some of it can be enough: a struct of addresses must stay an argument.
    let is_unchanged = emit::source(&candidate) == emit::source(case) && traits(&candidate) == traits(case);
    // A repair that drops a body or a launch may drop a second bug, and then a pass would show nothing.
    let before = bodies_and_launches(&candidate);
    (!is_unchanged && repair(&mut candidate).is_ok() && bodies_and_launches(&candidate) == before).then_some(candidate)
}

fn bodies_and_launches(case: &Case) -> (usize, usize) {
    let statements = case.ir().into_iter().flat_map(|program| program.statements());
    (statements.map(|stmt| stmt.blocks().len()).sum(), case.launches().count())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Selection, seeded};

    #[test]
    fn taking_a_trait_out_keeps_a_program_well_typed() {
        let mut taken = std::collections::BTreeSet::new();
        for case in (0..60).map(|index| seeded(306, index, &Selection::default()).case) {
            for part in traits(&case).iter().unique_by(|part| part.name) {
                let mut stripped = case.clone();
                strip(&mut stripped, part, &[]);
                assert!(validate(stripped.ir().unwrap()).is_ok(), "{part} from {}", emit::source(&case));
                if !taken.contains(part.name) && without(&case, part, &[]).is_some() {
                    taken.insert(part.name);
                }
            }
        }
        for name in [
            "switch",
            "branch",
            "goto",
            "barrier",
            "nested barrier",
            "struct argument",
            "sub-buffer",
            "SVM",
            "swizzle",
            "test",
            "loop",
        ] {
            assert!(taken.contains(name), "{name}");
        }
    }

    #[test]
    fn taking_out_a_switch_a_loop_or_a_branch_changes_no_result() {
        let selection = Selection::parse(&["switch".into()], &[]).unwrap();
        let mut taken = Vec::new();
        for case in (0..20).map(|index| seeded(306, index, &selection).case) {
            for part in traits(&case).iter().filter(|part| ["switch", "loop", "branch"].contains(&part.name)) {
                let rewritten = without(&case, part, &[]).unwrap();
                assert!(rewritten.buffers == case.buffers, "{part} from {}", emit::source(&case));
                assert!(part.name != "switch" || !traits(&rewritten).contains(part));
                taken.push(part.name);
            }
        }
        assert_eq!(taken.into_iter().unique().count(), 3);
    }
}
