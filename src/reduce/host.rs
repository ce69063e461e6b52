//! The passes that reduce the host side of a case: its earlier programs, its settings, its steps and its buffers.

use itertools::Itertools;

use super::{Edit, View, cleanup, edit, edit_program};
use crate::case::script::Query;
use crate::case::{Access, Action, Arg, Case, Memory, Route, Std, Way};

/// Returns the ranges to try deleting from a list: halves, quarters, and so on down to single items.
fn deletion_ranges(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let sizes = std::iter::successors(Some(length.div_ceil(2)).filter(|&size| size > 0), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| (0..length).step_by(size).rev().map(move |start| start..length.min(start + size)))
}

/// Returns the items to try deleting from a list: all of them, and then the items of each of its deletion ranges.
fn parts<T: Clone>(all: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let whole = (all.len() > 1).then_some(0..all.len());
    whole.into_iter().chain(deletion_ranges(all.len())).map(move |run| all[run].to_vec())
}

/// The edits that remove ways and queries from the whole case, first many at once and last one by one.
fn without_ways_and_queries(case: &Case) -> Vec<Edit> {
    let queries = case.steps.iter().flat_map(|step| &step.queries).copied().unique().collect();
    let without_queries = |dropped: Vec<Query>| {
        edit(move |case| case.steps.iter_mut().for_each(|step| step.queries.retain(|query| !dropped.contains(query))))
    };
    let without_ways = |dropped: Vec<Way>| edit(move |case| case.retain_ways(|way| !dropped.contains(&way)));
    parts(queries).map(without_queries).chain(parts(Vec::from_iter(case.all_ways())).map(without_ways)).collect()
}

pub fn coarse(view: &View) -> Vec<Edit> {
    let mut edits = vec![edit(|case| case.earlier.clear())];
    edits.extend(
        deletion_ranges(view.case.earlier.len()).map(|run| edit(move |case| _ = case.earlier.drain(run.clone()))),
    );
    edits.push(edit(|case| {
        (case.route, case.out_of_order) = (Route::Source, false);
        case.buffers.values_mut().for_each(|buffer| buffer.guard = false);
    }));
    edits.extend([edit(|case| case.route = Route::Source), edit(Case::make_launches_explicit)]);
    edits.extend(without_ways_and_queries(view.case));
    for dropped in parts(Vec::from_iter(view.program.spirv_forms())) {
        edits.push(edit_program(move |program| program.edit_spirv_forms(|own| own.retain(|it| !dropped.contains(it)))));
    }
    for run in deletion_ranges(view.case.steps.len()) {
        edits.push(edit(move |case| {
            case.steps.drain(run.clone());
            cleanup::drop_unused(case);
        }));
    }
    // If only one buffer is checked, the code that computes the other buffers becomes dead.
    let checked = view.case.buffers.values().positions(|buffer| buffer.expect.is_some()).collect_vec();
    for kept in checked.iter().copied().filter(|_| checked.len() > 1) {
        edits.push(edit(move |case| {
            case.buffers
                .values_mut()
                .enumerate()
                .filter(|(at, _)| *at != kept)
                .for_each(|(_, buffer)| buffer.expect = None);
        }));
    }
    edits
}

pub fn fine(view: &View) -> Vec<Edit> {
    let mut edits = vec![
        edit(|case| case.std = Std::Cl12),
        edit(|case| case.out_of_order = false),
        edit(cleanup::drop_unused_buffers),
    ];
    edits.push(edit(|case| case.buffers.values_mut().for_each(|buffer| buffer.guard = false)));
    edits.push(edit(|case| case.steps.iter_mut().for_each(|step| (step.queue, step.blocking) = (0, true))));
    edits.push(edit(|case| {
        case.buffers.values_mut().filter(|it| it.memory.is_svm()).for_each(|it| it.memory = Memory::default())
    }));
    for at in 0..view.case.buffers.len() {
        edits.push(edit(move |case| case.buffers[at].access = Access::default()));
        edits.extend([Memory::default(), Memory::Svm].map(|memory| edit(move |case| case.buffers[at].memory = memory)));
        edits.push(edit(move |case| {
            let Some(within) = case.buffers[at].within.take() else { return };
            let (size, parent) = (case.buffers[at].size(), &case.buffers[&within.buffer]);
            let (init, expect) =
                (parent.init.as_ref().map(|init| init[within.origin..][..size].to_vec().into()), parent.expect.clone());
            (case.buffers[at].init, case.buffers[at].expect) = (init, expect);
            cleanup::drop_unused_buffers(case);
        }));
    }
    for at in 0..view.case.steps.len() {
        edits.push(edit(move |case| _ = case.steps.remove(at)));
        edits
            .extend(view.case.steps[at].ways.iter().map(|&way| edit(move |case| _ = case.steps[at].ways.remove(&way))));
        edits.extend(
            view.case.steps[at].queries.iter().map(|&it| edit(move |case| _ = case.steps[at].queries.remove(&it))),
        );
        edits.push(edit(move |case| case.steps[at].queue = 0));
        edits.push(edit(move |case| case.steps[at].blocking = true));
        edits.extend((0..4).map(|variant| edit(move |case| simplify_action(&mut case.steps[at].action, variant))));
    }
    edits
}

fn simplify_action(action: &mut Action, variant: usize) {
    match (action, variant) {
        (Action::Copy(copy), 0) => (copy.mapped, copy.rect) = (false, None),
        (Action::Copy(copy), 1) => copy.from_offset = 0,
        (Action::Copy(copy), 2) => copy.to_offset = 0,
        (Action::Copy(copy), _) => copy.size = copy.size.div_ceil(2),
        (Action::CopyPixels(copy), 0) => copy.mapped = false,
        (Action::CopyPixels(copy), 1) => (copy.from_origin, copy.to_origin) = ([0; 3], [0; 3]),
        (Action::CopyPixels(copy), _) => copy.region = [1; 3],
        (Action::FillPixels(fill), 0) => fill.origin = [0; 3],
        (Action::FillPixels(fill), _) => fill.region = [1; 3],
        (Action::Fill(fill), 0) => fill.offset = 0,
        (Action::Fill(fill), 1) => fill.size = fill.pattern.len(),
        (Action::Fill(fill), _) => fill.pattern.truncate(fill.pattern.len().div_ceil(2)),
        (Action::Launch(launch), _) => launch.args.iter_mut().for_each(|arg| {
            if let Arg::Buffer { offset, .. } = arg {
                *offset = 0;
            }
        }),
        _ => {}
    }
}
