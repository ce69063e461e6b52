//! Small variations of a reduced case, which show a maintainer what the bug does and does not depend on.

use itertools::Itertools;

use super::{Edit, edit, edit_program, program, types, validated};
use crate::case::{Case, Range, Route};
use crate::ir::{Expr, Kind, Math, Scalar, Space, Stmt, SubGroup};

fn applied(case: &Case, change: impl Fn(&mut Case)) -> Option<Case> {
    let mut changed = case.clone();
    case.ir().map(|_| change(&mut changed))?;
    // Validation also compacts a case, and that must not be mistaken for an effect of the change.
    let differs =
        |changed: &Case| (changed.ir(), &changed.steps, changed.route) != (case.ir(), &case.steps, case.route);
    Some(changed).filter(differs).and_then(validated).filter(differs)
}

/// Returns the case after each edit that a user might try as a workaround, with a description of the edit.
pub fn small_edits(case: &Case) -> Vec<(&'static str, Case)> {
    let edits: [(&str, Edit); 5] = [
        (
            "making the private variables and parameters `volatile`",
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

/// Returns the case with each other built-in of the same library in the place of its first math or sub-group function, as
/// far as the case stays well defined.
pub fn with_other_built_ins(case: &Case) -> Vec<Case> {
    let is_replaceable = |kind: &&Kind| matches!(kind, Kind::Math(_) | Kind::SubGroup(_));
    let kinds = case.ir().into_iter().flat_map(|program| program.expressions()).map(|expr| &expr.kind);
    let Some(own) = kinds.into_iter().find(is_replaceable) else { return Vec::new() };
    let others = match own {
        Kind::Math(_) => Math::all().map(Kind::Math).collect_vec(),
        _ => SubGroup::with_one_operand().map(Kind::SubGroup).collect(),
    };
    let swapped = |other: Kind| {
        let swap = |expr: &mut Expr| {
            if expr.kind == *own {
                expr.kind = other.clone();
            }
        };
        applied(case, |case| program(case).edit_expressions(swap))
    };
    others.into_iter().filter_map(swapped).collect()
}

/// Replaces the case's most distinctive scalar type with each other integer or float type. Returns the old type, the
/// new type, and up to two cases, which convert values in the two ways that [`types::swap_scalar`] offers.
pub fn at_other_types(case: &Case) -> Vec<(Scalar, Scalar, Vec<Case>)> {
    let used = case.ir().map(types::types_used).unwrap_or_default();
    let Some(from) =
        used.iter().map(|num| num.scalar).max_by_key(|it| (!matches!(it, Scalar::Int | Scalar::UInt), *it))
    else {
        return Vec::new();
    };
    let others = if from.is_float() { &[Scalar::Half, Scalar::Float, Scalar::Double][..] } else { &Scalar::INTEGERS };
    let swapped = |to: Scalar| {
        [true, false].into_iter().filter_map(move |relative_to_limits| {
            applied(case, |case| types::swap_scalar(case, from, to, relative_to_limits))
        })
    };
    others.iter().filter(|&&to| to != from).map(|&to| (from, to, swapped(to).dedup().collect())).collect()
}
