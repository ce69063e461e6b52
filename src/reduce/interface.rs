//! Passes that remove parameters, fields, dimensions of arrays and qualifiers.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Edit, View, cleanup, edit, edit_program, program};
use crate::case::{Action, Arg, Case};
use crate::ir::{Expr, FunctionId, Kind, Program, Record, RecordId, Space, Stmt, Style, Type};

pub fn unused_parameters(program: &Program) -> Vec<(FunctionId, usize)> {
    let used = cleanup::used_variables(program);
    let of = |(id, function): (usize, &crate::ir::Function)| {
        function.params.iter().positions(|it| !used.contains(it)).map(|at| (id, at)).collect_vec()
    };
    program.functions.iter().enumerate().flat_map(of).collect()
}

/// Returns the argument list of each launch of `function` or of a clone of `function`.
pub fn arguments_of(case: &mut Case, function: FunctionId) -> Vec<&mut Vec<Arg>> {
    let mut names: HashSet<String> =
        program(case).functions[function].kernel.iter().map(|it| it.name.clone()).collect();
    let mut lists = Vec::new();
    for step in &mut case.steps {
        match &mut step.action {
            Action::Clone { kernel, name } if names.contains(kernel) => _ = names.insert(name.clone()),
            Action::Launch(launch) if names.contains(&launch.kernel) => lists.push(&mut launch.args),
            _ => {}
        }
    }
    lists
}

pub fn drop_parameter(case: &mut Case, function: FunctionId, index: usize) {
    arguments_of(case, function).into_iter().for_each(|args| _ = args.remove(index));
    program(case).functions[function].params.remove(index);
    program(case).edit_expressions(|expr| {
        if expr.kind == Kind::Call(function) {
            expr.args.remove(index);
        }
    });
}

/// Rewrites the bytes that the host passes for each kernel parameter, after the types have changed from those in
/// `before`. `convert` receives the old type, the new type and the old bytes of one object, and returns the new bytes.
pub fn repack(case: &mut Case, before: &Program, convert: impl Fn(&Type, &Type, &[u8]) -> Vec<u8>) {
    let after = program(case).declarations();
    let mut buffers = std::mem::take(&mut case.buffers);
    let mut done = HashSet::new();
    for (id, function) in before.functions.iter().enumerate() {
        for args in arguments_of(case, id) {
            for (arg, &param) in args.iter_mut().zip(&function.params) {
                let (old, new) = (before.variables[param].ty.innermost(), after.variables[param].ty.innermost());
                let (old_size, new_size) = (before.size_of(old) as usize, after.size_of(new) as usize);
                let value = |bytes: Vec<u8>| match new.as_num().filter(|num| !num.is_vector()) {
                    Some(num) => Arg::Scalar(num.scalar, num.scalar.read(&bytes)),
                    None => Arg::Bytes { bytes, addresses: Vec::new() },
                };
                match arg {
                    _ if old == new && (old.as_num().is_some() || old.is_opaque()) => {}
                    Arg::Local(size) => *size = *size / old_size * new_size,
                    Arg::Scalar(scalar, bits) => *arg = value(convert(old, new, &scalar.bytes(*bits).collect_vec())),
                    Arg::Bytes { bytes, addresses } if addresses.is_empty() => *arg = value(convert(old, new, bytes)),
                    Arg::Buffer { name, .. } if done.insert(name.clone()) => {
                        let buffer = &mut buffers[name.as_str()];
                        let count = buffer.size() / old_size;
                        buffer.scalar = new.as_num().map_or(buffer.scalar, |num| num.scalar);
                        buffer.count = count * new_size / buffer.scalar.size() as usize;
                        let objects =
                            |init: &Vec<u8>| init.chunks_exact(old_size).flat_map(|it| convert(old, new, it)).collect();
                        buffer.init = buffer.init.as_deref().map(objects);
                    }
                    _ => {}
                }
            }
        }
    }
    case.buffers = buffers;
}

/// Applies a `change` of layout, and moves each scalar in the host's data to its new offset. The scalars of a `dropped`
/// field are discarded.
fn relayout(case: &mut Case, change: impl Fn(&mut Program), dropped: Option<(RecordId, usize)>) {
    fn kept(program: &Program, ty: &Type, dropped: Option<(RecordId, usize)>) -> Vec<bool> {
        match ty {
            Type::Array(element, length) => kept(program, element, dropped).repeat(*length as usize),
            Type::Record(id) if !program.records[*id].union => {
                let fields = program.records[*id].fields.iter().enumerate();
                fields
                    .flat_map(|(at, it)| {
                        kept(program, it, dropped).into_iter().map(move |it| it && dropped != Some((*id, at)))
                    })
                    .collect()
            }
            _ => vec![true; program.scalars(ty).len()],
        }
    }
    let before = program(case).clone();
    change(program(case));
    let after = program(case).declarations();
    repack(case, &before, |old, new, bytes| {
        let mut packed = vec![0; after.size_of(new) as usize];
        let sources = before.scalars(old).into_iter().zip(kept(&before, old, dropped)).filter(|(_, kept)| *kept);
        for (((from, scalar), _), (to, _)) in sources.zip(after.scalars(new)) {
            packed[to as usize..]
                .iter_mut()
                .zip(&bytes[from as usize..][..scalar.size() as usize])
                .for_each(|(to, from)| *to = *from);
        }
        packed
    });
}

/// Visits each brace initialiser, inner ones first, with the type that it initialises.
fn edit_lists(program: &mut Program, visit: &impl Fn(&Type, &mut Expr)) {
    fn descend(types: &Program, ty: &Type, init: &mut Expr, visit: &impl Fn(&Type, &mut Expr)) {
        if init.kind != Kind::List {
            return;
        }
        for (at, member) in init.args.iter_mut().enumerate() {
            match ty {
                Type::Array(element, _) => descend(types, element, member, visit),
                Type::Record(id) => descend(types, &types.records[*id].fields[at], member, visit),
                _ => {}
            }
        }
        visit(ty, init);
    }
    let types = program.declarations();
    program.globals.iter_mut().for_each(|it| descend(&types, &types.variables[it.var].ty, &mut it.init, visit));
    for function in &mut program.functions {
        crate::ir::walk_block_mut(&mut function.body, &mut |stmt| match stmt {
            Stmt::Let { var, init: Some(init) } => descend(&types, &types.variables[*var].ty, init, visit),
            Stmt::Return(Some(value)) => descend(&types, &function.result, value, visit),
            Stmt::Assign { place, value, .. } if value.kind == Kind::List => {
                types.typed(place).into_iter().for_each(|place| descend(&types, &place.ty, value, visit));
            }
            _ => {}
        });
    }
}

/// Returns each access to a field of `record`, with the index of that field.
fn field_uses(program: &Program, record: RecordId) -> Vec<(crate::ir::NodeId, usize)> {
    let of_record = |base: &Expr| program.typed(base).is_ok_and(|typed| typed.ty == Type::Record(record));
    let field = |expr: &Expr| {
        if let Kind::Field(field) = expr.kind { of_record(&expr.args[0]).then(|| (expr.site(), field)) } else { None }
    };
    program.expressions().into_iter().filter_map(field).collect()
}

fn drop_field(program: &mut Program, record: RecordId, field: usize) {
    edit_lists(program, &|ty, list| {
        if *ty == Type::Record(record) && field < list.args.len() {
            list.args.remove(field);
        }
    });
    let uses = field_uses(program, record);
    program.edit_expressions(|expr| {
        if let Some((_, later)) = uses.iter().find(|(site, used)| *site == expr.site() && *used > field) {
            expr.kind = Kind::Field(later - 1);
        }
    });
    let Record { fields, volatile, .. } = &mut program.records[record];
    fields.remove(field);
    *volatile = volatile.iter().filter(|&&it| it != field).map(|&it| it - usize::from(it > field)).collect();
}

/// Replaces an array or record variable with its member `at`.
fn unwrap_variable(program: &mut Program, var: usize, at: usize, member: &Type) {
    program.variables[var].ty = member.clone();
    let zero = program.zero(member);
    let unwrap = |init: &mut Expr| *init = init.args.get(at).or(zero.as_ref()).unwrap_or(init).clone();
    program.globals.iter_mut().filter(|global| global.var == var).for_each(|global| unwrap(&mut global.init));
    program.edit_statements(|stmt| match stmt {
        Stmt::Let { var: declared, init: Some(init) } if *declared == var => unwrap(init),
        _ => {}
    });
    let is_access =
        |expr: &&Expr| matches!(expr.kind, Kind::Index | Kind::Field(_)) && expr.args[0].kind == Kind::Var(var);
    let accesses = program.expressions().into_iter().filter(is_access).map(Expr::site).collect_vec();
    program.edit_expressions(|expr| {
        if accesses.contains(&expr.site()) {
            *expr = Expr::var(var);
        }
    });
}

pub fn trim(view: &View) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (function, index) in unused_parameters(view.program) {
        edits.push(edit(move |case| {
            drop_parameter(case, function, index);
            cleanup::drop_unused_buffers(case);
        }));
    }
    for (id, record) in view.program.records.iter().enumerate() {
        let uses = field_uses(view.program, id);
        for field in (0..record.fields.len())
            .rev()
            .filter(|field| record.fields.len() > 1 && uses.iter().all(|it| it.1 != *field))
        {
            edits.push(edit(move |case| relayout(case, |program| drop_field(program, id, field), Some((id, field)))));
        }
        for at in 0..record.volatile.len() {
            edits.push(edit_program(move |program| _ = program.records[id].volatile.remove(at)));
        }
        edits.push(edit(move |case| relayout(case, |program| program.records[id].aligned = None, None)));
        edits.push(edit(move |case| relayout(case, |program| program.records[id].packed = false, None)));
    }
    for (var, variable) in view.program.variables.iter().enumerate() {
        let members = match &variable.ty {
            Type::Array(element, _) => vec![(**element).clone()],
            Type::Record(id) => view.program.records[*id].fields.clone(),
            _ => Vec::new(),
        };
        let is_passed = view.program.functions.iter().any(|it| it.kernel.is_some() && it.params.contains(&var));
        for (at, member) in members.into_iter().enumerate().filter(|(_, it)| !is_passed || it.as_pointer().is_none()) {
            edits.push(edit(move |case| relayout(case, |program| unwrap_variable(program, var, at, &member), None)));
        }
        if let Type::Array(element, length) = &variable.ty {
            for shorter in [1, 2, length.div_ceil(2)].map(|length| (**element).clone().array(length)) {
                edits.push(edit_program(move |program| {
                    program.variables[var].ty = shorter.clone();
                    edit_lists(program, &|ty, list| {
                        list.args.truncate(if let Type::Array(_, it) = ty { *it as usize } else { usize::MAX })
                    });
                }));
            }
        }
        edits.push(edit_program(move |program| {
            let variable = &mut program.variables[var];
            (variable.volatile, variable.restrict, variable.spelling) = (false, false, None);
            if let Type::Pointer(pointer) = &mut variable.ty {
                pointer.volatile = false;
            }
        }));
        for space in
            [Space::Global, Space::Private, Space::Local].into_iter().filter(|_| variable.ty.as_pointer().is_some())
        {
            edits.push(edit_program(move |program| {
                if let Type::Pointer(pointer) = &mut program.variables[var].ty {
                    pointer.space = space;
                }
            }));
        }
    }
    for id in 0..view.program.functions.len() {
        edits.push(edit_program(move |program| program.functions[id].style = Style::default()));
        edits.push(edit_program(move |program| program.functions[id].style.prototype = false));
        edits.push(edit_program(move |program| {
            program.functions[id].kernel.iter_mut().for_each(|kernel| kernel.sub_group_size = None)
        }));
        edits.push(edit_program(move |program| {
            program.functions[id].noinline = false;
            program.functions[id].kernel.iter_mut().for_each(|kernel| kernel.required_size = None);
        }));
        edits.push(edit_program(move |program| {
            let function = &mut program.functions[id];
            function.result = Type::Void;
            function.body.pop_if(|stmt| matches!(stmt, Stmt::Return(_)));
            crate::ir::walk_block_mut(&mut function.body, &mut |stmt| {
                if let Stmt::Return(value) = stmt {
                    *value = None;
                }
            });
        }));
    }
    edits
}
