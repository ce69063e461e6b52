//! Taking one trait out of a case, to see whether a failure goes with it.

use super::ranges::{hide_masks, hide_sign_extensions};
use super::traits::{has_long_argument, is_jump, of_expr, of_statement};
use crate::case::{Access, Action, Arg, Buffer, Case, Memory, Route};
use crate::ir::{Block, Expr, Kind, Scalar, Space, Stmt, Type};

/// Takes trait `name` out of a case as gently as it can, leaving one that may need repair and a new expectation.
/// Some traits cannot be taken out; then nothing changes. With `only_on_vectors`, expressions on scalars stay, and so
/// does the control flow that they steer.
pub fn strip(case: &mut Case, name: &str, only_on_vectors: bool) {
    strip_from_host(case, name);
    let long_arguments = has_long_argument(case);
    let Some(program) = case.ir_mut() else { return };
    let types = program.clone();
    let is_vector = |expr: &Expr| types.num_of(expr).is_some_and(|num| num.is_vector());
    program.rewrite_statements(|stmt| {
        let is_effect = matches!(stmt, Stmt::Do(effect) if of_expr(&types, effect) == Some(name));
        match stmt {
            _ if name == "jump" && is_jump(stmt) => Some(Block::new()),
            _ if name == "guarded" => {
                stmt.blocks_mut().into_iter().for_each(|block| block.retain(|it| !matches!(it, Stmt::Barrier(_))));
                None
            }
            Stmt::Assign { place, .. } if name == "swizzle" && matches!(place.kind, Kind::Swizzle(_)) => {
                Some(Block::new())
            }
            _ if of_statement(stmt, long_arguments) != Some(name) && !is_effect => None,
            Stmt::Assign { place, op, value } => {
                let fits = if is_vector(place) {
                    types.num_of(place) == types.num_of(value)
                } else {
                    types.num_of(place).is_some()
                };
                *op = None;
                (!fits).then(Block::new)
            }
            _ => Some(Block::new()),
        }
    });
    program.edit_expressions(|expr| {
        if name == "pointer-choice" && of_expr(&types, expr) == Some(name) {
            *expr = expr.args[1].take();
        }
        let stays = || only_on_vectors && !is_vector(expr) && !expr.args.iter().any(is_vector);
        let Some(ty) = (of_expr(&types, expr) == Some(name) && !stays()).then(|| types.num_of(expr)).flatten() else {
            return;
        };
        let alike = |arg: &Expr| {
            types.num_of(arg).filter(|from| from.lanes == ty.lanes && from.scalar.is_float() <= ty.scalar.is_float())
        };
        let operand = expr.args.iter().find_map(|arg| Some(arg.clone().converted(alike(arg)?, ty.scalar)));
        *expr = operand.unwrap_or_else(|| Expr::number(ty, 1));
    });
    if name == "struct-argument" {
        copy_struct_arguments_in(case);
    }
    let Some(program) = case.ir_mut() else { return };
    match name {
        "few-bits" => hide_masks(program),
        "sign-extension" => hide_sign_extensions(program),
        _ => {}
    }
    for var in &mut program.variables {
        var.volatile &= name != "volatile";
        var.restrict &= name != "restrict";
    }
    program.functions.iter_mut().for_each(|function| function.noinline &= name != "noinline");
    program.compact();
}

/// Passes each by-value struct in a buffer, from which the kernel makes its own copy.
fn copy_struct_arguments_in(case: &mut Case) {
    case.spell_out_launches();
    let Some(program) = case.ir_mut() else { return };
    let mut moved = Vec::new();
    for id in 0..program.functions.len() {
        let Some(kernel) = program.functions[id].kernel.clone() else { continue };
        for (index, var) in program.functions[id].params.clone().into_iter().enumerate() {
            let ty = program.variables[var].ty.clone();
            if matches!(ty, Type::Record(_)) && !program.holds_pointer(&ty) {
                let pointer = program.declare(ty.pointer(Space::Global, true), Space::Private);
                program.functions[id].params[index] = pointer;
                program.functions[id]
                    .body
                    .insert(0, Stmt::Let { var, init: Some(Expr::var(pointer).index(Expr::int(0))) });
                moved.push((kernel.name.clone(), index));
            }
        }
    }
    let mut buffers = Vec::new();
    for launch in case.launches_mut() {
        for (_, index) in moved.iter().filter(|(kernel, _)| *kernel == launch.kernel) {
            let name = format!("struct{}", buffers.len());
            if let Arg::Bytes { bytes, .. } = std::mem::replace(&mut launch.args[*index], Arg::buffer(&name)) {
                buffers.push((name, Buffer::holding(Scalar::UChar, bytes)));
            }
        }
    }
    case.buffers.extend(buffers);
}

fn strip_from_host(case: &mut Case, name: &str) {
    match name {
        "spirv" | "binary" | "link" => case.route = Route::Source,
        "out-of-order" => case.out_of_order = false,
        "queues" => case.steps.iter_mut().for_each(|step| step.queue = 0),
        "access-flags" => case.buffers.values_mut().for_each(|buffer| buffer.access = Access::ReadWrite),
        "use-host-ptr" | "alloc-host-ptr" => {
            case.buffers.values_mut().filter(|it| it.memory.is_buffer()).for_each(|it| it.memory = Memory::default());
        }
        "svm" => case.buffers.values_mut().filter(|it| it.memory.is_svm()).for_each(|it| it.memory = Memory::default()),
        _ => {}
    }
    let is_sub_buffer = |buffer: &&String| name == "sub-buffer" && case.buffers[*buffer].within.is_some();
    case.steps.retain(|step| {
        let goes = match &step.action {
            Action::Copy(copy) => {
                name == "copy" || (name == "rect" && copy.rect.is_some()) || (name == "map" && copy.mapped)
            }
            Action::Fill(_) => name == "fill",
            Action::Clone { .. } => name == "clone",
            Action::Renew(_) => name == "renew",
            Action::Launch(_) => false,
        };
        !goes && !step.action.buffers().iter().any(is_sub_buffer)
    });
    case.buffers.retain(|_, buffer| name != "sub-buffer" || buffer.within.is_none());
}
