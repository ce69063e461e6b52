//! Recognises a failure as a bug that has already been reduced, at the cost of a build or two.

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
const MAX_BUGS_TRIED: usize = 4;
/// How many parts of a bug's shape are removed, one at a time. A repeat must pass without each of those parts.
const PARTS_TRIED: usize = 2;

pub(super) enum Match<'a> {
    Bug(&'a Bug),
    /// No bug explains the failure. If the case still fails after parts of some bugs' shapes were removed, the field is
    /// the case without those parts.
    None(Option<Box<Case>>),
}

/// How many of `bugs` have the symptom of `found` and a shape that `case` contains.
pub(super) fn similar_bugs(bugs: &[Bug], case: &Case, found: &Found) -> usize {
    let (symptom, present) = (Symptom::of(found), traits(case));
    bugs.iter().filter(|bug| bug.identity.symptom == symptom && bug.is_exposed_by(&present)).count()
}

impl Triage<'_> {
    /// Finds the bug in `bugs` that explains a failure. If [`explain`] cannot tell, an experiment decides: the case
    /// must contain the bug's whole shape, pass without each of the rarest parts of that shape, and pass with a switch
    /// that cures the bug.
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
        let symptom_of = |case: &Case, attempt: Attempt| {
            let outcome = self.testbed.run(device, case, level, attempt)?;
            anyhow::Ok(Symptom::new(judge(case, &outcome), &evidence(&outcome)))
        };
        let same_symptom =
            bugs.iter().filter(|bug| bug.identity.symptom == symptom && bug.allows_levels(&found.levels));
        let mut likeliest = same_symptom
            .sorted_by_key(|bug| (bug.identity.levels != found.levels, Reverse(bug.identity.shape.parts.len())))
            .collect_vec();
        // One case often hits several bugs, so a part stays removed if the case still fails without it. A rewrite may
        // also add a bug's shape, so the traits are recomputed each time.
        let (mut rest, mut tried) = (case.clone(), 0);
        while tried < MAX_BUGS_TRIED {
            let present = traits(&rest);
            let Some(at) = likeliest.iter().position(|bug| bug.is_exposed_by(&present)) else { break };
            let bug = likeliest.remove(at);
            let (start, mut is_needed) = (rest.clone(), None);
            for candidate in bug
                .identity
                .shape
                .parts
                .iter()
                .filter_map(|part| without_trait(&start, part, &bug.types))
                .take(PARTS_TRIED)
            {
                let after = symptom_of(&candidate, Attempt::REDUCING)?;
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
                symptom_of(&rest, Attempt { environment: &[cure], ..Attempt::REDUCING }).map(|it| it.verdict.passes())
            };
            if is_needed == Some(true) && cure.map_or(Ok(true), is_cured)? {
                return Ok(Match::Bug(bug));
            }
        }
        Ok(Match::None((rest != *case).then(|| Box::new(rest))))
    }
}

/// Returns `case` with `part` removed and the expected values recomputed, if that is possible.
fn without_trait(case: &Case, part: &Trait, types: &[Scalar]) -> Option<Case> {
    let mut candidate = case.clone();
    strip(&mut candidate, part, types);
    // The case may be invalid without the part, and an ill-typed case cannot even be printed.
    if candidate.steps.is_empty() || candidate.resolve().is_err() || validate(candidate.ir()?).is_err() {
        return None;
    }
    // Removing only some occurrences of the part can be enough. For example, a struct of addresses must stay an
    // argument.
    let is_unchanged = emit::source(&candidate) == emit::source(case) && traits(&candidate) == traits(case);
    // A repair that drops a body or a launch may drop a second bug, and then a passing run would prove nothing.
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
    fn removing_a_trait_keeps_a_program_well_typed() {
        let mut removed = std::collections::BTreeSet::new();
        for case in (0..60).map(|index| seeded(306, index, &Selection::default()).case) {
            for part in traits(&case).iter().unique_by(|part| part.name) {
                let mut stripped = case.clone();
                strip(&mut stripped, part, &[]);
                assert!(validate(stripped.ir().unwrap()).is_ok(), "{part} from {}", emit::source(&case));
                if !removed.contains(part.name) && without_trait(&case, part, &[]).is_some() {
                    removed.insert(part.name);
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
            assert!(removed.contains(name), "{name}");
        }
    }

    #[test]
    fn removing_a_switch_a_loop_or_a_branch_changes_no_result() {
        let selection = Selection::parse(&["switch".into()], &[]).unwrap();
        let mut removed = Vec::new();
        for case in (0..20).map(|index| seeded(306, index, &selection).case) {
            for part in traits(&case).iter().filter(|part| ["switch", "loop", "branch"].contains(&part.name)) {
                let rewritten = without_trait(&case, part, &[]).unwrap();
                assert!(rewritten.buffers == case.buffers, "{part} from {}", emit::source(&case));
                assert!(part.name != "switch" || !traits(&rewritten).contains(part));
                removed.push(part.name);
            }
        }
        assert_eq!(removed.into_iter().unique().count(), 3);
    }
}
