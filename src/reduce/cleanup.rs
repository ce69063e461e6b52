//! Dead-code removal that needs only the reference, so that one run of the driver tests many deletions.

use std::collections::HashSet;

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Edit, View, edit, interface, program, replace_statements};
use crate::case::{Case, Memory};
use crate::ir::{Block, Kind, Program, Stmt, VarId};
use crate::reference::{self, Options};

/// The most statements in a program that is sliced. Slicing runs the reference once for each statement, so other passes
/// must shorten a longer program first.
const MAX_SLICED: usize = 200;

pub fn dead_code(view: &View) -> Vec<Edit> {
    let unreached =
        |stmt: &&Stmt| !view.trace.executed.contains(&stmt.site()) && !matches!(stmt, Stmt::Return(Some(_)));
    let dead = view.program.statements().iter().positions(unreached).map(|at| (at, Block::new())).collect_vec();
    vec![
        edit(|case| slice(case, true)),
        edit(|case| slice(case, false)),
        edit(move |case| {
            replace_statements(program(case), &dead);
            drop_unused(case);
        }),
        edit(drop_unused),
        edit(|case| drop_unused_variables(program(case))),
    ]
}

/// Deletes every statement that the expected output does not depend on. Barriers and control flow, other than
/// statements with empty bodies, are deleted only if `thorough` is set.
pub fn slice(case: &mut Case, thorough: bool) {
    let expectation = |case: &mut Case| {
        reference::run(case, Options::default()).ok()?;
        Some((case.buffers.values().filter_map(|buffer| buffer.expect.clone()).collect_vec(), case.printed.clone()))
    };
    let is_small = program(case).statements().len() <= MAX_SLICED;
    let Some(wanted) = expectation(case).filter(|_| is_small) else { return };
    let is_control_or_barrier = |stmt: &Stmt| !matches!(stmt, Stmt::Let { .. } | Stmt::Assign { .. } | Stmt::Do(_));
    for at in (0..program(case).statements().len()).rev() {
        let stmt = program(case).statements()[at].clone();
        let emptied = !stmt.blocks().is_empty() && body_is_empty(&stmt);
        if is_loop_step(program(case), at) || (!thorough && is_control_or_barrier(&stmt) && !emptied) {
            continue;
        }
        let mut without = case.clone();
        replace_statements(program(&mut without), &[(at, Block::new())]);
        if expectation(&mut without).as_ref() == Some(&wanted) {
            *case = without;
        }
    }
    drop_unused(case);
}

fn body_is_empty(stmt: &Stmt) -> bool {
    match stmt {
        Stmt::Loop(looped) => looped.body.is_empty(),
        _ => stmt.blocks().into_iter().flatten().all(|inner| *inner == Stmt::Break),
    }
}

/// Whether statement `at` looks like the update of a loop's counter. Deleting that update would only make the reference
/// run out of fuel, which is slow.
pub fn is_loop_step(program: &Program, at: usize) -> bool {
    let statements = program.statements();
    let Stmt::Assign { place, .. } = statements[at] else { return false };
    statements.iter().any(|outer| {
        let Stmt::Loop(looped) = outer else { return false };
        let mut candidates = looped.step.iter().chain(looped.body.first().filter(|_| looped.step.is_empty()));
        candidates.any(|it| it.site() == statements[at].site()) && looped.condition.contains(&|it| it == place)
    })
}

pub fn used_variables(program: &Program) -> HashSet<VarId> {
    program
        .expressions()
        .into_iter()
        .filter_map(|expr| if let Kind::Var(var) = expr.kind { Some(var) } else { None })
        .collect()
}

pub fn drop_unused_variables(program: &mut Program) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        let used = used_variables(program);
        program.rewrite_statements(|stmt| {
            let Stmt::Let { var, init } = stmt else { return None };
            (!used.contains(var)).then(|| {
                changed = true;
                Vec::from_iter(init.take().filter(|init| init.kind.has_effect()).map(Stmt::Do))
            })
        });
    }
}

/// Drops the kernels, variables, parameters and buffers that nothing refers to.
pub fn drop_unused(case: &mut Case) {
    let launched: HashSet<String> =
        case.steps.iter_mut().flat_map(|step| step.action.kernels_mut()).map(|it| it.clone()).collect();
    program(case)
        .functions
        .iter_mut()
        .for_each(|function| _ = function.kernel.take_if(|it| !launched.contains(&it.name)));
    program(case).compact();
    drop_unused_variables(program(case));
    while let Some(&(function, index)) = interface::unused_parameters(program(case)).last() {
        interface::drop_parameter(case, function, index);
        drop_unused_variables(program(case));
    }
    drop_unused_buffers(case);
}

pub fn drop_unused_buffers(case: &mut Case) {
    let used = case.steps.iter().flat_map(|step| step.action.buffers());
    let used: HashSet<String> = used.flat_map(|name| [name.clone(), case.root(name).0.to_owned()]).collect();
    case.buffers.retain(|name, _| used.contains(name));
}

/// Names buffers by their role and their order, as the printer names parameters.
pub fn rename(case: &mut Case) {
    let mut stems = IndexMap::new();
    for launch in case.resolve().into_iter().flatten().flatten() {
        let program = case.ir().expect("only cases with IR are reduced");
        let params = program.kernel(&launch.kernel).into_iter().flat_map(|kernel| &program.functions[kernel].params);
        for (&param, arg) in params.zip(&launch.args) {
            let read_only = program.variables[param].ty.as_pointer().is_some_and(|pointer| pointer.read_only);
            arg.buffers()
                .into_iter()
                .for_each(|name| _ = stems.entry(name.clone()).or_insert(if read_only { "in" } else { "out" }));
        }
    }
    for (name, buffer) in &case.buffers {
        stems.entry(name.clone()).or_insert(if buffer.memory == Memory::Host { "host" } else { "buffer" });
    }
    let by_stem = stems.into_iter().map(|(name, stem)| (stem, name)).into_group_map();
    case.rename_buffers(|name| {
        let (stem, names) =
            by_stem.iter().find(|(_, names)| names.iter().any(|it| it == name)).expect("every name has a stem");
        if names.len() == 1 {
            stem.to_string()
        } else {
            format!("{stem}{}", names.iter().take_while(|it| *it != name).count())
        }
    });
    if let Ok(kernel) = program(case).functions.iter_mut().filter_map(|function| function.kernel.as_mut()).exactly_one()
    {
        let old = std::mem::replace(&mut kernel.name, "k".into());
        case.steps
            .iter_mut()
            .flat_map(|step| step.action.kernels_mut())
            .filter(|name| **name == old)
            .for_each(|name| *name = "k".into());
    }
}
