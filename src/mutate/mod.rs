//! Mutates a case. A mutation need not keep the case well defined: the mutant is repaired afterwards, or discarded.

mod code;
mod launches;

use crate::case::{Case, Std};
use crate::generate::{Dice, repair, stream};
use crate::ir::validate;
use crate::reduce::nth_edit;

/// The most expression nodes in a mutant. A larger mutant costs more to compile than it is likely to be worth.
const MAX_NODES: usize = 6000;
const TRIES: usize = 24;

/// A function that edits a case, and may copy code from a donor case. Returns `None` if it finds nothing to edit.
type Mutation = fn(&mut Case, &Case, &mut Dice) -> Option<()>;

fn simplify(case: &mut Case, _: &Case, dice: &mut Dice) -> Option<()> {
    nth_edit(case, dice.index(1 << 16), dice.index(1 << 16))
}

const MUTATIONS: [(u32, Mutation); 10] = [
    (5, code::splice),
    (5, code::swap_operator),
    (4, code::wrap),
    (2, code::repeat),
    (2, code::move_statement),
    (2, code::retype),
    (2, code::change_literal),
    (1, launches::resize),
    (1, launches::change_data),
    (1, simplify),
];

/// Returns a valid case, with its expected output, that is a few edits away from `parent`. `seed` decides the edits.
/// Returns `None` if `parent` has no IR, or if the mutant is unchanged or cannot be repaired.
pub fn mutant(parent: &Case, donor: &Case, seed: u64) -> Option<Case> {
    let bytes = stream(seed, 0, 2048);
    let mut dice = Dice::new(&bytes);
    let mut case = Case { found: None, note: String::new(), earlier: Vec::new(), ..parent.clone() };
    case.ir_mut()?;
    let mut edits_left = dice.pick(&[1, 2, 4, 8]);
    for _ in 0..TRIES {
        let mut changed = case.clone();
        let is_applied = edits_left > 0 && dice.weighted(&MUTATIONS)(&mut changed, donor, &mut dice).is_some();
        let program = changed.ir()?;
        if is_applied
            && validate(program).is_ok()
            && program.expressions().len() <= MAX_NODES
            && changed.resolve().is_ok()
        {
            (case, edits_left) = (changed, edits_left - 1);
        }
    }
    if case.std < Std::Cl20 && case.needs_version_2() {
        case.std = Std::Cl30;
    }
    repair(&mut case).ok()?;
    (case.ir() != parent.ir() || case.steps != parent.steps || case.buffers != parent.buffers).then_some(case)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Selection, seeded};
    use crate::reference::{Options, run};

    #[test]
    fn mutants_are_order_independent_and_every_mutation_can_apply() {
        let selection = Selection::parse(&[], &["large".into(), "long-loops".into()]).unwrap();
        let cases: Vec<Case> = (0..60).map(|index| seeded(9, index, &selection).case).collect();
        let mutants: Vec<Case> =
            cases.windows(2).zip(0..).filter_map(|(pair, seed)| mutant(&pair[0], &pair[1], seed)).collect();
        assert!(mutants.len() > 35, "{}", mutants.len());
        for case in mutants {
            let mut reversed = case.clone();
            assert!(run(&mut reversed, Options { reversed: true, ..Options::default() }).is_ok() && reversed == case);
        }
        for (at, (_, mutation)) in MUTATIONS.iter().enumerate() {
            let works = |(pair, seed): (&[Case], u64)| {
                let mut case = pair[0].clone();
                mutation(&mut case, &pair[1], &mut Dice::new(&stream(seed, 0, 256))).is_some()
                    && repair(&mut case).is_ok()
                    && case != pair[0]
            };
            assert!(cases.windows(2).zip(0..).any(works), "mutation {at}");
        }
    }
}
