//! The first step in reducing a wrong result. The driver's output shows which store is wrong, which a search that only
//! learns pass or fail needs dozens of builds to find out.

use itertools::Itertools;

use super::{cleanup, program, range, replace_statements, validated};
use crate::case::{Action, Arg, Case, Launch, WrongValue};
use crate::ir::{Block, Kind, Stmt};
use crate::reference::{self, Options};

/// Returns cases that compute little besides the element `wrong`, the smallest case first.
pub fn focus(case: &Case, wrong: &WrongValue) -> Vec<Case> {
    let mut case = case.clone();
    case.make_launches_explicit();
    case.buffers.iter_mut().filter(|(name, _)| **name != wrong.buffer).for_each(|(_, buffer)| buffer.expect = None);
    case.steps
        .retain(|step| matches!(step.action, Action::Launch(_)) && step.action.buffers().contains(&&wrong.buffer));
    let Ok(launch) = case.launches().exactly_one().cloned().map_err(drop) else { return Vec::new() };
    let Some(position) = delete_other_stores(&mut case, &launch, wrong) else { return Vec::new() };
    cleanup::drop_unused(&mut case);
    cleanup::slice(&mut case, false);
    let mut one_item = case.clone();
    range::keep_items(&mut one_item, &launch.range, position % launch.range.items(), 1);
    [one_item, case].into_iter().filter_map(validated).collect()
}

/// Deletes the stores through a kernel's parameters that cannot write the element `wrong`. Returns the index at which
/// the kernel stores that element.
fn delete_other_stores(case: &mut Case, launch: &Launch, wrong: &WrongValue) -> Option<u64> {
    let trace = reference::run(case, Options { trace: true, ..Options::default() }).ok()?;
    let program = program(case);
    let params = &program.functions[program.kernel(&launch.kernel)?].params;
    let is_wrong_buffer = |arg: &Arg| arg.buffers().contains(&&wrong.buffer);
    let target = params[launch.args.iter().position(is_wrong_buffer)?];
    let pointee = &program.variables[target].ty.as_pointer()?.to;
    let position = wrong.index as u64 * u64::from(wrong.scalar.size()) / u64::from(program.size_of(pointee));
    let is_other_store = |stmt: &&Stmt| {
        let Stmt::Assign { place, .. } = stmt else { return false };
        let (Kind::Index, [pointer, index]) = (&place.kind, &place.args[..]) else { return false };
        let Kind::Var(var) = pointer.kind else { return false };
        let indices = trace.values.get(&index.site()).map(|values| values.summary.unsigned);
        let may_hit = indices.is_none_or(|[least, greatest]| (least..=greatest).contains(&position));
        params.contains(&var) && !(var == target && may_hit)
    };
    let deletions = program.statements().iter().positions(is_other_store).map(|at| (at, Block::new())).collect_vec();
    replace_statements(program, &deletions);
    Some(position)
}
