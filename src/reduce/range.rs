//! Passes that shrink the NDRange and the data.

use itertools::Itertools;

use super::{Edit, View, edit, program};
use crate::case::{Arg, Case, Range};
use crate::ir::{Expr, Kind, Query, VarId};

type RangeEdit = Box<dyn Fn(&mut Case, &Range)>;

fn set_range(case: &mut Case, old: &Range, new: &Range) {
    case.launches_mut().filter(|launch| launch.range == *old).for_each(|launch| launch.range = new.clone());
    let kernels = program(case).functions.iter_mut().filter_map(|function| function.kernel.as_mut());
    for required in kernels.filter_map(|kernel| kernel.required_size.as_mut()) {
        *required = [0, 1, 2].map(|d| new.local.as_ref().and_then(|local| local.get(d)).copied().unwrap_or(1));
    }
}

/// Shrinks the NDRange to work-items `first..first + count`, and rotates the inputs so that they keep their data.
pub(super) fn keep_items(case: &mut Case, range: &Range, first: u64, count: u64) {
    let items = range.items() as usize;
    let is_input =
        |buffer: &crate::case::Buffer| buffer.init.as_ref().is_some_and(|init| init.iter().any(|&byte| byte != 0));
    for buffer in case.buffers.values_mut().filter(|buffer| buffer.count.is_multiple_of(items) && is_input(buffer)) {
        let bytes_per_item = buffer.size() / items;
        buffer.init.iter_mut().for_each(|init| init.rotate_left(first as usize * bytes_per_item));
    }
    let local = range.local.as_ref().map(|_| range.group_items().min(count));
    set_range(case, range, &Range::one_dimensional(count, local));
}

/// Leaves only the last work-item, which is the one that fails once the NDRange cannot be cut any further.
fn keep_last_item(case: &mut Case, range: &Range) {
    set_range(case, range, &Range::one_dimensional(1, range.local.as_ref().map(|_| 1)));
    program(case).edit_expressions(|expr| {
        if expr.kind == Kind::Query(Query::GlobalId, 0) {
            *expr = Expr::uint(range.items() as u32 - 1);
        }
    });
}

/// Makes the NDRange one-dimensional, and replaces queries about higher dimensions with constants.
fn flatten(case: &mut Case, range: &Range) {
    set_range(case, range, &Range::one_dimensional(range.items(), range.local.as_ref().map(|_| range.group_items())));
    program(case).edit_expressions(|expr| match expr.kind {
        Kind::Query(Query::GlobalId | Query::LocalId | Query::GroupId | Query::GlobalOffset, 1..) => {
            *expr = Expr::uint(0)
        }
        Kind::Query(_, 1..) => *expr = Expr::uint(1),
        _ => {}
    });
}

pub fn shrink(view: &View) -> Vec<Edit> {
    let mut edits = Vec::new();
    for range in view.case.launches().map(|launch| launch.range.clone()).unique() {
        let (items, group) = (range.items(), range.group_items());
        let mut add = |change: RangeEdit| {
            let range = range.clone();
            edits.push(edit(move |case| change(case, &range)));
        };
        add(Box::new(|case, range| keep_items(case, range, 0, 1)));
        add(Box::new(flatten));
        add(Box::new(|case, range| set_range(case, range, &Range { offset: None, ..range.clone() })));
        if range.global.len() == 1 && items > 1 {
            add(Box::new(keep_last_item));
        }
        let half = if items > group { (items / group).div_ceil(2) * group } else { items.div_ceil(2) };
        for (first, count) in
            [(0, group), (0, half), (half, items.saturating_sub(half)), (0, 2), (1, items - 1), (0, items - 1)]
        {
            if (1..items).contains(&count) {
                add(Box::new(move |case, range| keep_items(case, range, first, count)));
            }
        }
        for d in 0..range.global.len() {
            let local = range.local.as_ref().map_or(1, |local| local[d]);
            for (global, local) in [(1, 1), (local, local), (range.global[d], 1)] {
                add(Box::new(move |case, range| {
                    let mut smaller =
                        Range { local: range.local.clone().or(Some(vec![1; range.global.len()])), ..range.clone() };
                    smaller.global[d] = global;
                    smaller.local.iter_mut().for_each(|sizes| sizes[d] = local);
                    set_range(case, range, &smaller);
                }));
            }
        }
    }
    edits
}

/// Where a kernel accesses a buffer only at literal indices, moves the lowest of those elements to the buffer's start.
fn rebase_literal_indices(view: &View) -> Vec<Edit> {
    let Ok(launch) = view.case.launches().exactly_one() else { return Vec::new() };
    let params = view.program.kernel(&launch.kernel).map_or(&[][..], |id| &view.program.functions[id].params);
    let rebase = |(&var, arg): (&VarId, &Arg)| {
        let Arg::Buffer { name, .. } = arg.clone() else { return None };
        let is_access = move |expr: &Expr| expr.kind == Kind::Index && expr.args[0].kind == Kind::Var(var);
        let literal = |expr: &Expr| if let Kind::Literal(_, index) = expr.args[1].kind { Some(index) } else { None };
        let lowest = view.program.expressions().into_iter().filter(|it| is_access(it)).map(literal).min()??;
        let bytes =
            lowest.checked_mul(view.program.size_of(&view.program.variables[var].ty.as_pointer()?.to).into())?;
        Some(edit(move |case| {
            let init = case.buffers[&name].init.iter_mut().filter(|init| bytes < init.len() as u64);
            init.for_each(|init| init.rotate_left(bytes as usize));
            program(case).edit_expressions(|expr| {
                if is_access(expr)
                    && let Kind::Literal(_, index) = &mut expr.args[1].kind
                {
                    *index -= lowest;
                }
            });
        }))
    };
    params.iter().zip(&launch.args).filter_map(rebase).collect()
}

pub fn shrink_data(view: &View) -> Vec<Edit> {
    let mut edits = rebase_literal_indices(view);
    for (index, buffer) in view.case.buffers.values().enumerate() {
        let shorter = std::iter::successors(Some(1), |count| Some(count * 2)).take_while(|&count| count < buffer.count);
        for size in shorter.map(|count| count * buffer.scalar.size() as usize) {
            edits.push(edit(move |case| case.buffers[index].cut(0..size)));
        }
        edits.push(edit(move |case| {
            let buffer = &mut case.buffers[index];
            buffer.init = buffer.within.is_none().then(|| vec![0; buffer.size()].into());
        }));
    }
    edits
}
