//! Passes that change types: they narrow vectors, and replace scalar types with canonical types.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::interface::repack;
use super::{Edit, View, edit, edit_program, program};
use crate::case::Case;
use crate::ir::{Conversion, Expr, Kind, Num, Program, Scalar, Type};
use crate::reference::convert;

fn type_in(expr: &mut Expr) -> Option<&mut Num> {
    match &mut expr.kind {
        Kind::Cast(to) | Kind::Reinterpret(to) | Kind::Vector(to) | Kind::Convert(Conversion { to, .. }) => Some(to),
        _ => None,
    }
}

/// Applies `retype` to every numeric type that the program spells out. `adjust` is called on each expression before the
/// expression is retyped.
fn map_types(program: &mut Program, retype: impl Fn(Num) -> Num, adjust: impl Fn(&mut Expr)) {
    let fields = program.records.iter_mut().flat_map(|record| &mut record.fields);
    let results = program.functions.iter_mut().map(|function| &mut function.result);
    for ty in program.variables.iter_mut().map(|var| &mut var.ty).chain(fields).chain(results) {
        if let Type::Num(num) = ty.innermost_mut() {
            *num = retype(*num);
        }
    }
    let mut visit = |expr: &mut Expr| {
        adjust(expr);
        type_in(expr).into_iter().for_each(|num| *num = retype(*num));
    };
    program.globals.iter_mut().for_each(|global| global.init.walk_mut(&mut visit));
    program.edit_expressions(visit);
}

/// The scalar and vector types that a program computes with.
pub fn types_used(program: &Program) -> BTreeSet<Num> {
    let declared = program.variables.iter().filter_map(|var| var.ty.innermost().as_num());
    declared.chain(program.expressions().into_iter().filter_map(|expr| program.num_of(expr))).collect()
}

/// Keeps lanes `first` to `first + to` of every vector of `from` lanes.
pub fn narrow(case: &mut Case, from: u8, to: u8, first: u8) {
    let before = program(case).clone();
    let kept = usize::from(first)..usize::from(first + to);
    let retype = |num: Num| if num.lanes == from { num.scalar.with_lanes(to) } else { num };
    let sources = program(case).expressions().into_iter().filter(|expr| matches!(expr.kind, Kind::Swizzle(_)));
    let narrowed = sources
        .filter(|expr| before.num_of(&expr.args[0]).is_some_and(|it| it.lanes == from))
        .map(Expr::site)
        .collect_vec();
    map_types(program(case), retype, |expr| {
        let source_is_narrowed = narrowed.contains(&expr.site());
        match &mut expr.kind {
            Kind::Vector(num) if num.lanes == from && expr.args.len() == usize::from(from) => {
                expr.args = expr.args[kept.clone()].to_vec();
                if to == 1 {
                    *expr = expr.args[0].take();
                }
            }
            Kind::Swizzle(lanes) => {
                if lanes.len() == usize::from(from) {
                    *lanes = lanes[kept.clone()].to_vec();
                }
                lanes.iter_mut().filter(|_| source_is_narrowed).for_each(|lane| *lane %= to);
                if source_is_narrowed && to == 1 {
                    *expr = expr.args[0].take();
                }
            }
            Kind::Load(transfer) | Kind::Store(transfer) if transfer.lanes == from => transfer.lanes = to,
            _ => {}
        }
    });
    let after = program(case).declarations();
    repack(case, &before, |old, new, bytes| {
        let start = old.as_num().map_or(0, |num| kept.start * num.scalar.size() as usize);
        bytes[start..].iter().copied().chain(std::iter::repeat(0)).take(after.size_of(new) as usize).collect()
    });
}

pub fn narrow_vectors(view: &View) -> Vec<Edit> {
    let mut edits = Vec::new();
    for from in types_used(view.program).iter().map(|num| num.lanes).filter(|&lanes| lanes > 1).unique() {
        for to in [1, 2, 4, 8].into_iter().filter(|&to| to < from) {
            edits.extend(
                (0..=from - to).step_by(to.into()).map(|first| edit(move |case| narrow(case, from, to, first))),
            );
        }
    }
    edits
}

/// Replaces the scalar type `from` with `to` everywhere. If `relative_to_limits` is set, a large integer keeps its
/// distance from the nearest limit of its type instead of its value.
pub fn swap_scalar(case: &mut Case, from: Scalar, to: Scalar, relative_to_limits: bool) {
    let value = |bits: u64| {
        let small = from.is_float() || from.to_integer(bits).abs() < 1 << (from.bits() - 2);
        if !relative_to_limits || small || to.is_float() {
            return convert(from, Conversion::plain(to.with_lanes(1)), bits).unwrap_or(to.number(1));
        }
        let distance = |limit: i128| from.to_integer(bits) - limit;
        let limits =
            [(from.lowest(), to.lowest()), (from.highest(), to.highest()), (from.highest() / 2, to.highest() / 2)];
        let (old, new) =
            limits.into_iter().min_by_key(|(old, _)| distance(*old).abs()).expect("there are three limits");
        to.wrap((new + distance(old)) as u64)
    };
    let before = program(case).clone();
    let retype = |num: Num| if num.scalar == from { num.of(to) } else { num };
    map_types(program(case), retype, |expr| match expr.kind {
        Kind::Literal(scalar, bits) if scalar == from => *expr = Expr::literal(to, value(bits)),
        _ => {}
    });
    let after = program(case).declarations();
    repack(case, &before, |old, new, bytes| {
        let mut packed = vec![0; after.size_of(new) as usize];
        for ((source, scalar), (target, new_scalar)) in before.scalars(old).into_iter().zip(after.scalars(new)) {
            let bits = scalar.read(&bytes[source as usize..]);
            let bits = if scalar == new_scalar { bits } else { value(bits) };
            packed[target as usize..].iter_mut().zip(new_scalar.bytes(bits)).for_each(|(to, byte)| *to = byte);
        }
        packed
    });
}

pub fn canonical(view: &View) -> Vec<Edit> {
    let mut edits = Vec::new();
    for from in types_used(view.program).iter().map(|num| num.scalar).unique() {
        let targets = [Scalar::UInt, Scalar::Int, if from.is_float() { Scalar::Float } else { from.unsigned() }];
        for (to, relative_to_limits) in
            targets.into_iter().unique().filter(|&to| to != from).cartesian_product([false, true])
        {
            edits.push(edit(move |case| swap_scalar(case, from, to, relative_to_limits)));
        }
    }
    let is_parameter =
        |var: &usize| view.program.functions.iter().any(|it| it.kernel.is_some() && it.params.contains(var));
    for var in (0..view.program.variables.len()).filter(|var| !is_parameter(var)) {
        edits.push(edit_program(move |program| {
            if let Type::Num(num) = program.variables[var].ty.innermost_mut() {
                num.scalar = Scalar::UInt;
            }
        }));
    }
    edits
}
