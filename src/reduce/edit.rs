//! An edit of a case, what a pass looks at to propose edits, and the edits that several passes share.

use crate::case::Case;
use crate::ir::{Block, Expr, Program, Stmt};
use crate::reference::{self, Options, Trace};

pub(super) type Edit = Box<dyn Fn(&mut Case)>;

/// The best case so far, with the reference's trace of its execution.
pub(super) struct View<'a> {
    pub case: &'a Case,
    pub program: &'a Program,
    pub trace: Trace,
}

pub(super) fn program(case: &mut Case) -> &mut Program {
    case.ir_mut().expect("only cases with IR are reduced")
}

pub(super) fn fresh_buffer_name(case: &Case) -> String {
    (0..)
        .map(|number| format!("new{number}"))
        .find(|name| !case.buffers.contains_key(name))
        .expect("some number is unused")
}

pub(super) fn edit(change: impl Fn(&mut Case) + 'static) -> Edit {
    Box::new(change)
}

pub(super) fn edit_program(change: impl Fn(&mut Program) + 'static) -> Edit {
    edit(move |case| change(program(case)))
}

/// Replaces node `index` of [`Program::expressions`].
pub(super) fn replace_expr(index: usize, replacement: Expr) -> Edit {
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
pub(super) fn replace_statements(program: &mut Program, replacements: &[(usize, Block)]) {
    let sites: Vec<_> = program.statements().into_iter().map(Stmt::site).collect();
    program.rewrite_statements(|stmt| {
        replacements.iter().find(|(at, _)| sites[*at] == stmt.site()).map(|it| it.1.clone())
    });
}

pub(super) fn replace_statement(index: usize, replacement: Block) -> Edit {
    edit_program(move |program| replace_statements(program, &[(index, replacement.clone())]))
}

/// Returns `case`, compacted and with its expected output, or `None` if it has no steps or is not well defined.
pub(super) fn validated(mut case: Case) -> Option<Case> {
    program(&mut case).compact();
    (!case.steps.is_empty() && reference::run(&mut case, Options::default()).is_ok()).then_some(case)
}
