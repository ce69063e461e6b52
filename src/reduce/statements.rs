//! Passes that delete, flatten, inline and merge statements.

use itertools::Itertools;

use super::{
    Edit, View, cleanup, edit, edit_program, fresh_buffer_name, program, replace_statement, replace_statements,
};
use crate::case::{Arg, Buffer};
use crate::ir::{
    Block, Expr, Fence, Kind, Loop, LoopKind, Num, Program, Query, Space, Stmt, Type, TypeRule, walk_block_mut,
};

/// Deletes runs of statements, long runs first. Each length starts at the end of the program, so that uses are deleted
/// before definitions.
pub fn delete_runs(view: &View) -> Vec<Edit> {
    let statements = view.program.statements();
    let deletable =
        |at: &usize| !matches!(statements[*at], Stmt::Let { .. }) && !cleanup::is_loop_step(view.program, *at);
    let is_result = |at: &usize| {
        view.program
            .functions
            .iter()
            .any(|it| it.result != Type::Void && it.body.last().map(Stmt::site) == Some(statements[*at].site()))
    };
    let indices = (0..statements.len()).filter(|at| deletable(at) && !is_result(at)).collect_vec();
    // The last statement is nearly always the store that shows the bug, so long runs leave it out.
    let inner = &indices[..indices.len().saturating_sub(1)];
    let sizes = std::iter::successors(Some(inner.len().div_ceil(2)), |size| Some(size.div_ceil(2)))
        .take_while(|&size| size > 1);
    let runs = sizes.flat_map(|size| inner.rchunks(size)).chain(indices.rchunks(1));
    let mut edits = Vec::new();
    for run in runs {
        let deletions = run.iter().map(|&at| (at, Block::new())).collect_vec();
        edits.push(edit_program(move |program| {
            replace_statements(program, &deletions);
            cleanup::drop_unused_variables(program);
        }));
    }
    let declarations = statements.iter().positions(|stmt| matches!(stmt, Stmt::Let { .. }));
    edits.extend(declarations.rev().map(|at| replace_statement(at, Block::new())));
    edits
}

fn without_jumps(block: &[Stmt]) -> Block {
    block.iter().filter(|stmt| !matches!(stmt, Stmt::Break | Stmt::Continue)).cloned().collect()
}

/// Returns simpler blocks that might replace `stmt`.
fn simpler(stmt: &Stmt) -> Vec<Block> {
    match stmt {
        Stmt::If { condition, then, otherwise } if !otherwise.is_empty() => {
            let alone = |arm: &Block| vec![Stmt::if_then(condition.clone(), arm.clone())];
            vec![then.clone(), otherwise.clone(), alone(otherwise)]
        }
        Stmt::If { then, .. } => vec![then.clone()],
        Stmt::Labelled { label, body } => {
            vec![body.iter().take_while(|it| **it != Stmt::Goto(*label)).cloned().collect()]
        }
        Stmt::Switch { value, arms } => {
            let switch = |arms| vec![Stmt::Switch { value: value.clone(), arms }];
            let bodies = arms.iter().map(|arm| without_jumps(&arm.body));
            let fewer = (0..arms.len()).map(|at| switch([&arms[..at], &arms[at + 1..]].concat()));
            bodies.clone().chain(bodies.map(|body| vec![Stmt::if_then(value.clone(), body)])).chain(fewer).collect()
        }
        Stmt::Loop(looped) => {
            let once = without_jumps(&looped.body);
            let guarded = vec![Stmt::if_then(looped.condition.clone(), once.clone())];
            let plain =
                [(LoopKind::For, None), (LoopKind::Do, None), (looped.kind, None), (LoopKind::For, looped.unroll)];
            let plain = plain.map(|(kind, unroll)| vec![Stmt::Loop(Loop { kind, unroll, ..looped.clone() })]);
            [once, guarded].map(|body| [looped.init.clone(), body].concat()).into_iter().chain(plain).collect()
        }
        Stmt::Assign { place, op: Some(_), value } => vec![vec![Stmt::set(place.clone(), value.clone())]],
        Stmt::Barrier(Fence::Both | Fence::Global) => vec![vec![Stmt::Barrier(Fence::Local)]],
        Stmt::Do(Expr { kind: Kind::Atomic(_), args }) => {
            let (word, value) = (args[0].clone().index(Expr::int(0)), args.get(1).cloned().unwrap_or(Expr::int(1)));
            // The second replacement avoids the race that the first has if several work-items access the word.
            [word, args[0].clone().index(Query::GlobalId.at(0))]
                .map(|place| vec![Stmt::set(place, value.clone())])
                .into()
        }
        Stmt::Do(Expr { kind: Kind::Store(_), args }) => {
            let first = args[2].clone().index(Expr::int(0));
            [Expr::int(1), args[0].clone().swizzle([0])].map(|value| vec![Stmt::set(first.clone(), value)]).into()
        }
        Stmt::Do(Expr { kind: Kind::AsyncCopy, args }) => {
            let [to, from] = [0, 1].map(|arg| args[arg].clone().index(Query::LocalId.at(0)));
            vec![vec![Stmt::set(to, from)]]
        }
        Stmt::Let { var, init: Some(Expr { kind: Kind::Collective(_), args }) } => {
            vec![vec![Stmt::Barrier(Fence::Local), Stmt::Let { var: *var, init: Some(args[0].clone()) }]]
        }
        Stmt::Do(Expr { kind: Kind::Collective(_), .. }) => vec![vec![Stmt::Barrier(Fence::Local)]],
        _ => Vec::new(),
    }
}

pub fn flatten(view: &View) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (at, stmt) in view.program.statements().into_iter().enumerate() {
        edits.extend(simpler(stmt).into_iter().map(|block| replace_statement(at, block)));
        if stmt.exprs().any(|expr| matches!(expr.kind, Kind::Call(_))) {
            edits.push(edit_program(move |program| inline(program, at)));
        }
    }
    edits
}

/// Inlines the call in statement `at`. If the helper has another call, its variables end up declared twice, and the
/// candidate is invalid.
fn inline(program: &mut Program, at: usize) {
    let (result, call) = match program.statements()[at].clone() {
        Stmt::Let { var, init: Some(call) } => (Some(var), call),
        Stmt::Do(call) | Stmt::Assign { value: call, .. } => (None, call),
        _ => return,
    };
    let Kind::Call(callee) = call.kind else { return };
    let mut function = program.functions[callee].clone();
    for &param in &function.params {
        (program.variables[param].restrict, program.variables[param].spelling) = (false, None);
    }
    let mut block =
        function.params.iter().zip(call.args).map(|(&var, arg)| Stmt::Let { var, init: Some(arg) }).collect_vec();
    let last = function.body.pop_if(|stmt| matches!(stmt, Stmt::Return(_)));
    let (label, mut returns_early) = (1000 + at as u32, false);
    walk_block_mut(&mut function.body, &mut |stmt| {
        if let Stmt::Return(_) = stmt {
            (*stmt, returns_early) = (Stmt::Goto(label), true);
        }
    });
    if returns_early {
        let outside = function.body.iter().take_while(|stmt| matches!(stmt, Stmt::Let { .. })).count();
        let body = function.body.split_off(outside);
        function.body.push(Stmt::Labelled { label, body });
    }
    block.extend(function.body);
    match (result, program.statements()[at], last) {
        (Some(var), _, Some(Stmt::Return(init))) => block.push(Stmt::Let { var, init }),
        (_, Stmt::Assign { place, .. }, Some(Stmt::Return(Some(value)))) => block.push(Stmt::set(place.clone(), value)),
        _ => {}
    }
    replace_statements(program, &[(at, block)]);
}

/// Eliminates variables: substitutes an initialiser into the variable's uses, or moves a declaration down to an
/// assignment.
pub fn forward_substitute(view: &View) -> Vec<Edit> {
    let statements = view.program.statements();
    let mut edits = Vec::new();
    for (at, stmt) in statements.iter().enumerate().rev() {
        let Stmt::Let { var, init } = (*stmt).clone() else { continue };
        if let Some(init) = init.filter(|init| !init.kind.has_effect()) {
            let cast =
                view.program.variables[var].ty.as_num().filter(|ty| !ty.is_vector()).map(|ty| init.clone().cast(ty));
            for value in [init].into_iter().chain(cast) {
                edits.push(edit_program(move |program| {
                    replace_statements(program, &[(at, Block::new())]);
                    program.edit_expressions(|expr| substitute(expr, var, &value));
                }));
            }
        }
        for (later, stmt) in statements.iter().enumerate().skip(at) {
            let Stmt::Assign { place: Expr { kind: Kind::Var(assigned), .. }, op, value } = stmt else { continue };
            let Stmt::Let { init, .. } = statements[at] else { continue };
            let mut value = op.map_or(value.clone(), |op| Expr::var(var).op(op, value.clone()));
            init.iter().for_each(|init| value.walk_mut(&mut |expr| substitute(expr, var, init)));
            let moved = [(at, Block::new()), (later, vec![Stmt::Let { var, init: Some(value) }])];
            edits.extend((*assigned == var).then(|| edit_program(move |program| replace_statements(program, &moved))));
        }
    }
    edits
}

/// Replaces `expr` with `value` if it is the variable `var`. Also folds the patterns that substitution tends to leave:
/// `(&x)[0]`, and a member of a brace initialiser.
fn substitute(expr: &mut Expr, var: usize, value: &Expr) {
    let folded = match (&expr.kind, &expr.args[..]) {
        (Kind::Var(it), _) if *it == var => Some(value),
        (Kind::Index, [Expr { kind: Kind::AddressOf, args }, Expr { kind: Kind::Literal(_, 0), .. }]) => args.first(),
        (Kind::Index, [Expr { kind: Kind::List, args }, Expr { kind: Kind::Literal(_, at), .. }]) => {
            args.get(*at as usize)
        }
        (Kind::Field(at), [Expr { kind: Kind::List, args }]) => args.get(*at),
        _ => None,
    };
    if let Some(folded) = folded.cloned() {
        *expr = folded;
    }
}

/// Stores an intermediate value of the kernel to a new buffer and checks only that buffer, which makes all later code
/// dead.
pub fn store_intermediate(view: &View) -> Vec<Edit> {
    let (Ok(launch), Some(kernel)) = (view.case.launches().exactly_one(), view.program.functions.last()) else {
        return Vec::new();
    };
    let statements = view.program.statements();
    let first = kernel.body.first().and_then(|first| statements.iter().position(|it| it.site() == first.site()));
    let items = launch.range.items() as usize;
    let mut edits = Vec::new();
    for (at, &stmt) in statements.iter().enumerate().skip(first.unwrap_or(usize::MAX)) {
        let mut values = Vec::new();
        let is_vector_test = |expr: &Expr| {
            matches!(expr.kind, Kind::Op(op) if matches!(op.type_rule(), TypeRule::Compare | TypeRule::Logical))
                && view.program.num_of(expr).is_some_and(Num::is_vector)
        };
        let is_likely_culprit = |expr: &Expr| {
            is_vector_test(expr)
                || matches!(expr.kind, Kind::Op(op) if op.is_builtin())
                || matches!(expr.kind, Kind::Convert(_) | Kind::Load(_) | Kind::Ptx(_) | Kind::Extension(_))
        };
        stmt.exprs().for_each(|root| root.walk(&mut |expr| values.extend(is_likely_culprit(expr).then_some(expr))));
        values.reverse();
        if let Stmt::Do(Expr { kind: Kind::Store(_), args }) = stmt {
            values.push(&args[0]);
        }
        values.extend(
            stmt.exprs()
                .last()
                .filter(|root| !root.is_constant() && !root.kind.has_effect() && !is_likely_culprit(root)),
        );
        for (ty, value) in values.into_iter().filter_map(|value| Some((view.program.num_of(value)?, value.clone()))) {
            let stmt = stmt.clone();
            edits.push(edit(move |case| {
                let name = fresh_buffer_name(case);
                case.buffers.values_mut().for_each(|buffer| buffer.expect = None);
                let buffer =
                    Buffer { guard: false, ..Buffer::with_contents(ty.scalar, vec![0; items * ty.size() as usize]) };
                case.buffers.insert(name.clone(), buffer.checked());
                case.launches_mut().for_each(|launch| launch.args.insert(0, Arg::buffer(&name)));
                let program = program(case);
                let out = program.declare(Type::from(ty).pointer(Space::Global, false), Space::Private);
                program.functions.last_mut().expect("the program has a kernel").params.insert(0, out);
                let store = Stmt::set(Expr::var(out).index(Query::GlobalId.at(0)), value.clone());
                replace_statements(program, &[(at, vec![store, stmt.clone()])]);
                cleanup::slice(case, true);
            }));
        }
    }
    edits
}
