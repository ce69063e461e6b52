//! Chooses names that say what each variable is for. A name is numbered only if it would otherwise clash.

use std::collections::HashMap;

use itertools::Itertools;

use crate::ir::{Expr, Kind, Program, Sampler, Space, Stmt, Type, VarId, walk_block};

pub struct Names {
    pub variables: Vec<String>,
    pub functions: Vec<String>,
    pub records: Vec<String>,
    pub samplers: Vec<(Sampler, String)>,
}

impl Names {
    pub fn of(program: &Program) -> Names {
        let mut variables = vec![String::new(); program.variables.len()];
        let mut name = |group: Vec<(VarId, &str)>| {
            let stems = group.iter().map(|(_, stem)| *stem).collect_vec();
            group.iter().zip(numbered(&stems)).for_each(|((var, _), name)| variables[*var] = name);
        };
        let global_stem = |var: VarId| if program.variables[var].space == Space::Constant { "lut" } else { "state" };
        name(program.globals.iter().map(|global| (global.var, global_stem(global.var))).collect());
        for function in &program.functions {
            let stem_of = |&var: &VarId| (var, parameter_stem(&program.variables[var].ty, function.kernel.is_some()));
            let mut group = function.params.iter().map(stem_of).collect_vec();
            let mut counters = Vec::new();
            walk_block(&function.body, &mut |stmt| match stmt {
                Stmt::Loop(loop_stmt) => counters.extend(loop_stmt.init.first().map(Stmt::site)),
                Stmt::Let { var, .. } if counters.contains(&stmt.site()) => group.push((*var, "i")),
                Stmt::Let { var, .. } => group.push((*var, variable_stem(program, *var))),
                _ => {}
            });
            name(group);
        }
        let helper_count = program.functions.iter().filter(|function| function.kernel.is_none()).count();
        let mut helpers = numbered(&vec!["helper"; helper_count]).into_iter();
        let kernel_names = program.functions.iter().map(|function| function.kernel.as_ref().map(|it| it.name.clone()));
        let sampler = |expr: &Expr| if let Kind::Sampler(sampler) = expr.kind { Some(sampler) } else { None };
        let samplers = program.expressions().into_iter().filter_map(sampler).unique().collect_vec();
        Names {
            samplers: samplers.iter().copied().zip(numbered(&vec!["mode"; samplers.len()])).collect(),
            variables,
            functions: kernel_names.filter_map(|name| name.or_else(|| helpers.next())).collect(),
            records: numbered(&program.records.iter().map(|it| if it.union { "U" } else { "S" }).collect_vec()),
        }
    }
}

fn numbered<'a>(stems: &'a [&'a str]) -> Vec<String> {
    let (totals, mut seen) = (stems.iter().counts(), HashMap::new());
    let name = |stem: &'a &'a str| match totals[stem] {
        1 => stem.to_string(),
        _ => format!("{stem}{}", *seen.entry(stem).and_modify(|count| *count += 1).or_insert(0usize)),
    };
    stems.iter().map(name).collect()
}

fn parameter_stem(ty: &Type, is_kernel: bool) -> &'static str {
    match ty {
        Type::Pointer(_) if !is_kernel => "p",
        Type::Pointer(pointer) if pointer.space == Space::Local => "scratch",
        Type::Pointer(pointer) if pointer.read_only => "in",
        Type::Pointer(_) => "out",
        Type::Record(_) => "args",
        Type::Image { writes: false, .. } => "picture",
        Type::Image { writes: true, .. } => "canvas",
        Type::Sampler => "sampler",
        _ => "n",
    }
}

fn variable_stem(program: &Program, var: VarId) -> &'static str {
    match &program.variables[var].ty {
        _ if program.variables[var].space == Space::Local => "tile",
        Type::Pointer(_) => "p",
        Type::Array(..) => "a",
        Type::Record(_) => "s",
        Type::Num(num) if num.is_vector() => "v",
        _ => "x",
    }
}
