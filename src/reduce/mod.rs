//! Reduces a case to a smaller case that still satisfies a predicate. This module knows nothing about drivers.
//!
//! A pass may propose invalid edits. A candidate reaches the predicate only if its weight is lower than that of the
//! best case so far, and the reference finds exactly one correct output for it. That output becomes the candidate's
//! expectation.

mod cleanup;
mod expressions;
mod host;
mod interface;
mod library;
mod range;
mod search;
mod statements;
#[cfg(test)]
mod tests;
mod types;
mod variations;
mod weight;

use anyhow::Result;

pub use search::reduce;
pub use types::swap_scalar;
pub use variations::{at_other_types, small_edits};
use weight::weight;

use crate::case::Case;
use crate::ir::{Block, Expr, Program, Stmt};
use crate::reference::{self, Options, Trace};

type Edit = Box<dyn Fn(&mut Case)>;
type Pass = fn(&View) -> Vec<Edit>;

/// The passes, with the passes that remove the most code first.
const PASSES: [Pass; 18] = [
    host::coarse,
    cleanup::dead_code,
    range::shrink,
    statements::delete_runs,
    cleanup::dead_code,
    statements::flatten,
    statements::store_intermediate,
    library::simplify,
    types::narrow_vectors,
    expressions::simplify,
    statements::forward_substitute,
    cleanup::dead_code,
    expressions::to_arguments,
    interface::trim,
    host::fine,
    types::canonical,
    expressions::canonical,
    range::shrink_data,
];

/// The best case so far, with the reference's trace of its execution.
struct View<'a> {
    case: &'a Case,
    program: &'a Program,
    trace: Trace,
}

/// A function that returns the index of the first candidate that still shows the bug.
pub type Predicate<'a> = dyn FnMut(&[Case]) -> Result<Option<usize>> + 'a;

fn program(case: &mut Case) -> &mut Program {
    case.ir_mut().expect("only cases with IR are reduced")
}

fn fresh_buffer_name(case: &Case) -> String {
    (0..)
        .map(|number| format!("new{number}"))
        .find(|name| !case.buffers.contains_key(name))
        .expect("some number is unused")
}

fn edit(change: impl Fn(&mut Case) + 'static) -> Edit {
    Box::new(change)
}

fn edit_program(change: impl Fn(&mut Program) + 'static) -> Edit {
    edit(move |case| change(program(case)))
}

/// Replaces node `index` of [`Program::expressions`].
fn replace_expr(index: usize, replacement: Expr) -> Edit {
    edit_program(move |program| {
        let site = program.expressions()[index].site();
        program.edit_expressions(|expr| {
            if expr.site() == site {
                replacement.clone_into(expr);
            }
        });
    })
}

/// Replaces the statements at the given indices in [`Program::statements`].
fn replace_statements(program: &mut Program, replacements: &[(usize, Block)]) {
    let sites: Vec<_> = program.statements().into_iter().map(Stmt::site).collect();
    program.rewrite_statements(|stmt| {
        replacements.iter().find(|(at, _)| sites[*at] == stmt.site()).map(|it| it.1.clone())
    });
}

fn replace_statement(index: usize, replacement: Block) -> Edit {
    edit_program(move |program| replace_statements(program, &[(index, replacement.clone())]))
}

/// Returns `case`, compacted and with its expected output, or `None` if it has no steps or is not well defined.
fn validated(mut case: Case) -> Option<Case> {
    program(&mut case).compact();
    (!case.steps.is_empty() && reference::run(&mut case, Options::default()).is_ok()).then_some(case)
}

/// Applies edit `index` of pass `pass`. Both numbers wrap around. Returns `None` if the pass proposes no edit.
pub fn nth_edit(case: &mut Case, pass: usize, index: usize) -> Option<()> {
    let edits = edits(PASSES[pass % PASSES.len()], case);
    edits[index.checked_rem(edits.len())?](case);
    Some(())
}

fn edits(pass: Pass, case: &Case) -> Vec<Edit> {
    let mut case = case.clone();
    let Ok(trace) = reference::run(&mut case, Options { trace: true, ..Options::default() }) else { return Vec::new() };
    pass(&View { case: &case, program: case.ir().expect("the reference only runs cases with IR"), trace })
}
