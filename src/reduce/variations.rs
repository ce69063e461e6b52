//! Near neighbours of a reduced case, which tell a maintainer where a bug's edges are.

use itertools::Itertools;

use super::{Edit, edit, edit_program, types, vetted};
use crate::case::{Case, Range, Route};
use crate::ir::{Scalar, Space, Stmt};

fn applied(case: &Case, change: impl Fn(&mut Case)) -> Option<Case> {
    let mut changed = case.clone();
    case.ir().map(|_| change(&mut changed))?;
    // Vetting also tidies a case, which must not pass for the effect of the change.
    let differs =
        |changed: &Case| (changed.ir(), &changed.steps, changed.route) != (case.ir(), &case.steps, case.route);
    Some(changed).filter(differs).and_then(vetted).filter(differs)
}

/// Edits that a user might try as a workaround, each with its description.
pub fn small_edits(case: &Case) -> Vec<(&'static str, Case)> {
    let edits: [(&str, Edit); 5] = [
        (
            "making the private variables `volatile`",
            edit_program(|program| {
                let private = program.variables.iter_mut().filter(|var| var.space == Space::Private);
                private.filter(|var| var.ty.as_num().is_some()).for_each(|var| var.volatile = true);
            }),
        ),
        (
            "`#pragma unroll 1` on the loops",
            edit_program(|program| {
                program.edit_statements(|stmt| {
                    if let Stmt::Loop(looped) = stmt {
                        looped.unroll = Some(1);
                    }
                });
            }),
        ),
        (
            "`noinline` on the helpers",
            edit_program(|program| {
                program.functions.iter_mut().filter(|it| it.kernel.is_none()).for_each(|it| it.noinline = true);
            }),
        ),
        (
            "a local size of 1",
            edit(|case| {
                case.launches_mut().for_each(|it| {
                    it.range = Range { local: Some(vec![1; it.range.global.len()]), ..it.range.clone() }
                });
            }),
        ),
        ("building straight from source", edit(|case| case.route = Route::Source)),
    ];
    edits.into_iter().filter_map(|(description, change)| Some((description, applied(case, change)?))).collect()
}

/// The case with its most particular scalar type swapped for each other of its kind, in up to two ways.
pub fn at_other_types(case: &Case) -> Vec<(Scalar, Scalar, Vec<Case>)> {
    let used = case.ir().map(types::types_used).unwrap_or_default();
    let Some(from) =
        used.iter().map(|num| num.scalar).max_by_key(|it| (!matches!(it, Scalar::Int | Scalar::UInt), *it))
    else {
        return Vec::new();
    };
    let others = if from.is_float() { &[Scalar::Half, Scalar::Float, Scalar::Double][..] } else { &Scalar::INTEGERS };
    let swapped = |to: Scalar| {
        [true, false]
            .into_iter()
            .filter_map(move |stretch| applied(case, |case| types::swap_scalar(case, from, to, stretch)))
    };
    others.iter().filter(|&&to| to != from).map(|&to| (from, to, swapped(to).dedup().collect())).collect()
}
