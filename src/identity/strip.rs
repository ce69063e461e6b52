//! Removes one trait from a case, to test whether a failure depends on that trait.

use super::rewrite::rewrite_instances;
use super::traits::Trait;
use crate::case::{Access, Action, Arg, Buffer, Case, Memory, Route};
use crate::ir::{Expr, Global, Kind, Linkage, Op, Program, Query, Scalar, Space, Stmt, Style, Type};
use crate::reduce::narrow;

/// Removes the instances of `part` from `case`, and changes as little else as possible. The case may then need repair
/// and a new expectation. The scalar types in `types` count as interchangeable. If the trait cannot be removed, nothing
/// changes.
pub(super) fn strip(case: &mut Case, part: &Trait, types: &[Scalar]) {
    let name = part.name;
    strip_from_host(case, name);
    if name == "struct argument" {
        pass_structs_in_buffers(case);
    }
    if name == "three lanes" && case.ir().is_some() {
        narrow(case, 3, 2, 0);
    }
    let Some(program) = case.ir_mut() else { return };
    if name == "address constant" {
        make_pointer_holders_private(program);
    }
    rewrite_instances(program, part, types);
    program.edit_spirv_forms(|forms| forms.retain(|form| form.name() != name));
    for var in &mut program.variables {
        var.volatile &= name != "volatile";
        var.restrict &= name != "restrict";
        var.spelling.take_if(|it| {
            *it != crate::ir::Spelling::Atomic && ["bool", "size_t", "enum", "array parameter"].contains(&name)
        });
    }
    program.records.iter_mut().for_each(|record| record.volatile.retain(|_| name != "volatile"));
    for function in &mut program.functions {
        function.noinline &= name != "noinline";
        if name == "helper" && function.kernel.is_none() {
            (function.noinline, function.style.linkage) = (false, Linkage::AlwaysInline);
        }
        if ["static", "called kernel", "prototype"].contains(&name) {
            function.style = Style::default();
        }
        if let Some(kernel) = &mut function.kernel {
            kernel.required_size.take_if(|_| name == "required size");
            kernel.sub_group_size.take_if(|_| name == "required sub-group size");
        }
    }
    program.compact();
}

/// Moves the program-scope variables that hold pointers to the start of the last kernel. Each address gets an offset of zero
/// that is unknown at compile time, because clang would otherwise copy the initialiser from a program-scope constant.
fn make_pointer_holders_private(program: &mut Program) {
    fn retarget(types: &Program, ty: &mut Type) {
        match ty {
            Type::Array(element, _) => retarget(types, element),
            Type::Pointer(pointer) if types.contains_pointer(&pointer.to) && pointer.space != Space::Generic => {
                pointer.space = if pointer.space == Space::Local { Space::Local } else { Space::Private }
            }
            _ => {}
        }
    }
    let types = program.declarations();
    let fields = program.records.iter_mut().flat_map(|record| &mut record.fields);
    fields.chain(program.variables.iter_mut().map(|var| &mut var.ty)).for_each(|ty| retarget(&types, ty));
    let Some(kernel) = program.functions.last_mut() else { return };
    let holders = program.globals.extract_if(.., |global| types.contains_pointer(&types.variables[global.var].ty));
    let declare = |Global { var, mut init }| {
        init.walk_mut(&mut |node| {
            if node.kind == Kind::AddressOf {
                *node = Kind::Offset.of([node.take(), Query::GlobalSize.at(0).op(Op::Shr, Expr::int(30))]);
            }
        });
        program.variables[var].space = Space::Private;
        Stmt::Let { var, init: Some(init) }
    };
    kernel.body.splice(..0, holders.map(declare));
}

/// Passes each by-value struct in a buffer, from which the kernel makes its own copy.
fn pass_structs_in_buffers(case: &mut Case) {
    case.make_launches_explicit();
    let Some(program) = case.ir_mut() else { return };
    let mut moved = Vec::new();
    for id in 0..program.functions.len() {
        let Some(kernel) = program.functions[id].kernel.clone() else { continue };
        for (index, var) in program.functions[id].params.clone().into_iter().enumerate() {
            let ty = program.variables[var].ty.clone();
            if matches!(ty, Type::Record(_)) && !program.contains_pointer(&ty) {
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
                buffers.push((name, Buffer::with_contents(Scalar::UChar, bytes)));
            }
        }
    }
    case.buffers.extend(buffers);
}

fn strip_from_host(case: &mut Case, name: &str) {
    match name {
        "SPIR-V" | "SPIR-V from LLVM" | "direct SPIR-V" | "binary" | "linking" => case.route = Route::Source,
        "variables" => case.environment.clear(),
        "options" => case.options.clear(),
        "out-of-order queue" => case.out_of_order = false,
        "two queues" => case.steps.iter_mut().for_each(|step| step.queue = 0),
        "clone" | "kept argument" => case.make_launches_explicit(),
        "access flags" => case.buffers.values_mut().for_each(|buffer| buffer.access = Access::ReadWrite),
        "host pointer" => {
            case.buffers.values_mut().filter(|it| it.memory.is_buffer()).for_each(|it| it.memory = Memory::default());
        }
        "unified memory" => {
            case.buffers.values_mut().filter(|it| it.memory.is_usm()).for_each(|it| it.memory = Memory::Svm)
        }
        "SVM" => case.buffers.values_mut().filter(|it| it.memory.is_svm()).for_each(|it| it.memory = Memory::default()),
        "sub-buffer" => separate_sub_buffers(case),
        _ => {}
    }
    case.mistakes.retain(|mistake| <&str>::from(mistake) != name);
    case.retain_ways(|way| <&str>::from(way) != name);
    case.steps.iter_mut().for_each(|step| step.queries.retain(|query| query.name() != name));
    case.steps.retain(|step| {
        let is_removed = match &step.action {
            Action::Copy(copy) => {
                name == "copy" || (name == "rectangle" && copy.rect.is_some()) || (name == "map" && copy.mapped)
            }
            Action::Fill(_) => name == "fill",
            Action::CopyPixels(copy) => name == "copy of pixels" || (name == "map" && copy.mapped),
            Action::FillPixels(_) => name == "fill of pixels",
            Action::Clone { .. } => name == "clone",
            Action::Renew(_) => name == "reallocation",
            Action::Launch(_) => false,
        };
        !is_removed
    });
}

/// Turns each sub-buffer into a separate checked buffer, so that the steps that use it can stay.
fn separate_sub_buffers(case: &mut Case) {
    for at in 0..case.buffers.len() {
        let Some(within) = case.buffers[at].within.take() else { continue };
        let (parent, bytes) = (&case.buffers[&within.buffer], within.origin..within.origin + case.buffers[at].size());
        let init = parent.init.as_ref().map(|init| init[bytes].to_vec().into());
        case.buffers[at] = Buffer { init, memory: Memory::default(), ..case.buffers[at].clone() }.checked();
    }
}
