//! An antidote is a rewrite that neutralises one trait of a case, and leaves all other code running. The rewrites belong to
//! the IR's constructs. Which of them cure a bug is found by trying them on that bug's reduced case.

use std::fmt;

use itertools::iproduct;

use super::hide::{hide_instances, override_instances};
use super::shape::{Shape, ranked_traits};
use super::strip::strip;
use super::sub_groups::{derive_query, dissolve};
use super::traits::{Class, Library, Trait, Traits, traits};
use crate::case::Case;
use crate::emit;
use crate::generate::repair;
use crate::ir::{Scalar, validate};

/// The statements that are hidden by making their conditions volatile.
const CONDITIONAL: [&str; 3] = ["loop", "branch", "switch"];

fn is_conditional(part: &Trait) -> bool {
    CONDITIONAL.contains(&part.name) || super::loops::KINDS.contains(&part.name)
}

/// The ways to neutralise a trait, from the gentlest to the most drastic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Way {
    /// The operands and the result pass through volatile variables.
    Hiding,
    /// The operation runs, and its result is overwritten with the true one.
    Overriding,
    /// Other code takes its place, and may compute other values.
    Replacing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Antidote {
    pub part: Trait,
    way: Way,
    /// The scalar types that count as the type of `part`.
    types: Vec<Scalar>,
}

impl fmt::Display for Antidote {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.way, self.part)
    }
}

impl Antidote {
    /// The antidotes that may cure the bug of the reduced `case`: the likeliest part first, and for each part the gentlest
    /// way first.
    pub fn candidates(case: &Case, types: &[Scalar]) -> impl Iterator<Item = Antidote> {
        let all = iproduct!(ranked_traits(case), [Way::Hiding, Way::Overriding, Way::Replacing]);
        let shape = Shape::of(case);
        let is_suitable = move |(part, way): &(Trait, Way)| match way {
            _ if part.is_self_contained() || (part.class == Class::Operator && shape.parts.contains(part)) => true,
            _ if is_conditional(part) => *way == Way::Hiding,
            // An operator that only computes data is just hidden, because other data would cure almost any bug.
            Way::Hiding => part.class == Class::Operator || part.name == "helper",
            Way::Overriding => false,
            Way::Replacing => part.class == Class::Construct,
        };
        all.filter(is_suitable).map(|(part, way)| Antidote { part, way, types: types.into() })
    }

    /// The antidote that replaces the first built-in of `shape` at every type, and the rest of that built-in's library.
    pub fn for_family(shape: &Shape) -> Option<Antidote> {
        Some(Antidote { part: shape.functions().next()?.family(), way: Way::Replacing, types: Vec::new() })
    }

    /// The antidote that changes a case least, among those that add no volatile variable unless `may_add_volatile`.
    pub fn gentlest(antidotes: &[Antidote], may_add_volatile: bool) -> Option<&Antidote> {
        antidotes.iter().filter(|it| may_add_volatile || it.way == Way::Replacing).min_by_key(|it| it.way)
    }

    /// Whether this antidote is worth having as a second witness beside `first`. If the result of a built-in had to be
    /// replaced, that built-in is wrong by itself. If hiding it was enough, only the operations around it can matter.
    pub fn can_corroborate(&self, first: &Antidote) -> bool {
        let is_neighbour = self.way == Way::Hiding && self.is_narrow() && !self.part.is_filler();
        self.part.name != first.part.name
            && (!first.part.is_self_contained() || (first.way == Way::Hiding && is_neighbour))
    }

    /// The same antidote for every scalar type of the same kind, if it hides an operation other than a filler.
    pub fn hiding_at_any_type(&self) -> Option<Antidote> {
        let types = match self.part.scalar? {
            scalar if scalar.is_float() => vec![Scalar::Half, Scalar::Float, Scalar::Double],
            _ => Scalar::INTEGERS.into(),
        };
        (self.way == Way::Hiding && !self.part.is_filler()).then(|| Antidote { types, ..self.clone() })
    }

    /// Whether the antidote rewrites single expressions, and not the control flow, the types or the host calls of a case.
    pub fn is_narrow(&self) -> bool {
        self.part.is_self_contained() || self.part.class == Class::Operator
    }

    pub fn has_instance_in(&self, present: &Traits) -> bool {
        present.iter().any(|it| self.part.matches_instance(it, &self.types))
    }

    /// Whether the antidote would remove every host call of `case`, so that it needs no run to cure that case.
    pub fn leaves_nothing_of(&self, case: &Case) -> bool {
        let mut stripped = case.clone();
        strip(&mut stripped, &self.part, &self.types);
        self.way == Way::Replacing && stripped.steps.is_empty()
    }

    /// Returns `case` with each instance of the part neutralised and the expected values recomputed, if that is possible.
    pub fn applied_to(&self, case: &Case) -> Option<Case> {
        let (mut rewritten, Antidote { part, types, .. }) = (case.clone(), self);
        match (self.way, part.library.is_some_and(Library::is_of_sub_groups)) {
            (Way::Hiding, _) if is_conditional(part) => strip(&mut rewritten, part, types),
            (Way::Hiding, _) => hide_instances(rewritten.ir_mut()?, part, types),
            (Way::Overriding, true) => derive_query(rewritten.ir_mut()?, part.name),
            (Way::Overriding, _) => override_instances(&mut rewritten, part, types).then_some(())?,
            (Way::Replacing, true) => dissolve(rewritten.ir_mut()?),
            (Way::Replacing, _) => strip(&mut rewritten, part, types),
        }
        // The case may be invalid without the part, and an ill-typed case cannot even be printed.
        if rewritten.steps.is_empty() || rewritten.resolve().is_err() || validate(rewritten.ir()?).is_err() {
            return None;
        }
        // Removing only some occurrences of the part can be enough. For example, a struct of addresses must stay an
        // argument.
        let is_unchanged = emit::source(&rewritten) == emit::source(case) && traits(&rewritten) == traits(case);
        // A repair that drops a body or a launch may drop a second bug, and then a passing run would prove nothing.
        let before = bodies_and_launches(&rewritten);
        (!is_unchanged && repair(&mut rewritten).is_ok() && bodies_and_launches(&rewritten) == before)
            .then_some(rewritten)
    }
}

fn bodies_and_launches(case: &Case) -> (usize, usize) {
    let statements = case.ir().into_iter().flat_map(|program| program.statements());
    (statements.map(|stmt| stmt.blocks().len()).sum(), case.launches().count())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use itertools::Itertools;

    use super::*;
    use crate::generate::{Selection, seeded};

    fn cases(count: u64, with: &[&str]) -> impl Iterator<Item = Case> {
        let selection = Selection::parse(&with.iter().map(|&it| it.into()).collect_vec(), &[]).unwrap();
        (0..count).map(move |index| seeded(306, index, &selection).case)
    }

    #[test]
    fn every_common_construct_has_an_antidote_and_removing_one_keeps_a_program_well_typed() {
        let mut applied = BTreeSet::new();
        for case in cases(50, &[])
            .chain(cases(6, &["svm"]))
            .chain(cases(6, &["goto", "endless-loops"]))
            .chain(cases(4, &["address-constants"]))
        {
            for antidote in Antidote::candidates(&case, &[]).unique_by(|it| it.part.name) {
                let mut stripped = case.clone();
                strip(&mut stripped, &antidote.part, &[]);
                // A vector that is put together from smaller ones cannot lose a lane.
                let is_valid = validate(stripped.ir().unwrap()).is_ok() || antidote.part.name == "three lanes";
                assert!(is_valid, "{antidote} in {}", emit::source(&case));
                if !applied.contains(antidote.part.name) && antidote.applied_to(&case).is_some() {
                    applied.insert(antidote.part.name);
                }
            }
        }
        let constructs =
            ["switch", "branch", "goto", "barrier", "nested barrier", "struct argument", "loop", "swizzle"];
        for name in constructs.into_iter().chain([
            "sub-buffer",
            "SVM",
            "test",
            "cast",
            "negate",
            "three lanes",
            "address constant",
        ]) {
            assert!(applied.contains(name), "{name}");
        }
    }

    #[test]
    fn hiding_changes_no_result() {
        let mut hidden = BTreeSet::new();
        for case in cases(20, &["switch"]) {
            let candidates = Antidote::candidates(&case, &[]).filter(|it| it.way == Way::Hiding);
            for antidote in candidates.unique_by(|it| it.part.name) {
                let Some(rewritten) = antidote.applied_to(&case) else { continue };
                assert!(rewritten.buffers == case.buffers, "{antidote} in {}", emit::source(&case));
                assert!(antidote.part.name != "switch" || !traits(&rewritten).contains(&antidote.part));
                hidden.insert(antidote.part.name);
            }
        }
        assert!(CONDITIONAL.iter().all(|name| hidden.contains(name)) && hidden.len() > 30, "{hidden:?}");
    }

    #[test]
    fn overriding_keeps_the_call_and_changes_no_result_where_a_table_fits() {
        let (mut tabulated, mut changed) = (0, 0);
        for case in cases(40, &["builtins"]).filter(|case| case.launches().all(|it| it.range.items() <= 8)) {
            for antidote in Antidote::candidates(&case, &[]).filter(|it| it.way == Way::Overriding) {
                let Some(rewritten) = antidote.applied_to(&case).filter(|_| antidote.part.library.is_none()) else {
                    continue;
                };
                assert!(antidote.has_instance_in(&traits(&rewritten)), "{antidote}");
                *(if rewritten.buffers == case.buffers { &mut tabulated } else { &mut changed }) += 1;
            }
        }
        assert!(tabulated >= 20 && tabulated > 4 * changed, "{tabulated} and {changed}");
    }

    #[test]
    fn neutralising_a_sub_group_function_changes_no_result() {
        let mut ways = BTreeSet::new();
        // A kernel that requires a sub-group size may store that size.
        let is_free = |case: &Case| case.ir().unwrap().required_sub_group_sizes().next().is_none();
        for case in cases(120, &["sub-groups"]).filter(is_free) {
            let candidates =
                Antidote::candidates(&case, &[]).filter(|it| it.part.library.is_some_and(Library::is_of_sub_groups));
            for antidote in candidates.filter(|it| it.way != Way::Hiding).sorted_by_key(|it| it.way).rev() {
                let rewritten = antidote.applied_to(&case);
                assert!(rewritten.is_some() || antidote.way == Way::Overriding, "{}", emit::source(&case));
                if let Some(rewritten) = rewritten {
                    assert!(rewritten.buffers == case.buffers, "{antidote} in {}", emit::source(&case));
                    assert!(!antidote.has_instance_in(&traits(&rewritten)));
                    ways.insert(antidote.way);
                }
            }
        }
        assert_eq!(ways.len(), 2);
    }
}
