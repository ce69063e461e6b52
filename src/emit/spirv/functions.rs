//! Functions, their parameters, and the entry points of kernels.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;
use rspirv::dr::{self, Instruction, Operand};
use spirv::{Decoration, ExecutionMode, ExecutionModel, FunctionControl, FunctionParameterAttribute, Op, Word};

use super::flow::Body;
use super::{Printer, Value, ids};
use crate::ir::{Expr, Function, FunctionId, Kernel, Kind, Linkage, Space, SpirvForm, Stmt, Type, VarId, walk_block};

/// The variable that `place` is, or of which it is some lanes.
fn whole_variable(place: &Expr) -> Option<VarId> {
    match place.kind {
        Kind::Var(var) => Some(var),
        Kind::Swizzle(_) => whole_variable(&place.args[0]),
        _ => None,
    }
}

/// The variables that are the first operand of a node in `block` whose kind `is_wanted`.
fn operands_of(block: &[Stmt], is_wanted: fn(&Kind) -> bool) -> HashSet<VarId> {
    let mut found = HashSet::new();
    let mut visit =
        |node: &Expr| found.extend(node.args.first().filter(|_| is_wanted(&node.kind)).and_then(whole_variable));
    walk_block(block, &mut |stmt| stmt.exprs().for_each(|expr| expr.walk(&mut visit)));
    found
}

/// The variables that `block` assigns to by name, apart from their initialisation.
pub(super) fn assigned_variables(block: &[Stmt]) -> HashSet<VarId> {
    let mut assigned = operands_of(block, |kind| matches!(kind, Kind::Update(_) | Kind::Step { .. }));
    walk_block(block, &mut |stmt| {
        if let Stmt::Assign { place, .. } = stmt {
            assigned.extend(whole_variable(place));
        }
    });
    assigned
}

impl Printer<'_> {
    pub(super) fn entry_point(&mut self, function: FunctionId, kernel: &Kernel) {
        let id = self.function(function);
        let head = [ExecutionModel::Kernel.into(), Operand::IdRef(id), kernel.name.as_str().into()];
        let operands = head.into_iter().chain(ids(self.interface(id))).collect();
        self.module.entry_points.push(Instruction::new(Op::EntryPoint, None, None, operands));
        let size = kernel.required_size.map(|size| (ExecutionMode::LocalSize, size.to_vec()));
        for (mode, values) in [(ExecutionMode::ContractionOff, Vec::new())].into_iter().chain(size) {
            let values = values.into_iter().map(|value| Operand::LiteralBit32(value as u32));
            let operands = [Operand::IdRef(id), mode.into()].into_iter().chain(values).collect();
            self.module.execution_modes.push(Instruction::new(Op::ExecutionMode, None, None, operands));
        }
    }

    /// The variables that an entry point must list: the built-ins that it reaches and, from SPIR-V 1.4, all other
    /// module-scope variables too.
    fn interface(&self, kernel: Word) -> BTreeSet<Word> {
        let of_globals = self.module.types_global_values.iter().filter_map(|it| Some((it.result_id?, vec![it])));
        let of_functions =
            self.module.functions.iter().filter_map(|it| Some((it.def_id()?, it.all_inst_iter().collect())));
        let mut unvisited: HashMap<Word, Vec<&Instruction>> = of_globals.chain(of_functions).collect();
        let (mut waiting, mut reached) = (vec![kernel], BTreeSet::new());
        while let Some(id) = waiting.pop() {
            let operands = unvisited.remove(&id).into_iter().flatten().flat_map(|it| &it.operands);
            waiting.extend(operands.filter_map(Operand::id_ref_any));
            reached.insert(id);
        }
        let listed = self.built_ins.values().chain(self.globals.values().filter(|_| self.minor_version >= 4));
        listed.copied().filter(|id| reached.contains(id)).collect()
    }

    pub(super) fn call(&mut self, callee: FunctionId, args: &[Expr]) -> Value {
        let (program, id) = (self.program, self.function(callee));
        let Function { params, result, .. } = &program.functions[callee];
        let args = params.iter().zip(args).map(|(&param, arg)| self.value_as(arg, &program.variables[param].ty).id);
        let (operands, ty) = (ids([id].into_iter().chain(args)), self.type_id(result));
        Value::new(self.emit(Op::FunctionCall, ty, operands), result.clone())
    }

    fn function(&mut self, index: FunctionId) -> Word {
        if let Some(&id) = self.functions.get(&index) {
            return id;
        }
        let (function, id) = (&self.program.functions[index], self.fresh_id());
        self.functions.insert(index, id);
        self.name(id, self.names.functions[index].clone());
        let (mut has_goto, mut has_early_return) = (false, false);
        walk_block(&function.body, &mut |stmt| {
            has_goto |= matches!(stmt, Stmt::Goto(_));
            has_early_return |=
                matches!(stmt, Stmt::Return(_)) && function.body.last().map(Stmt::site) != Some(stmt.site());
        });
        let exit = (has_early_return && !self.uses(SpirvForm::SeveralReturns)).then(|| self.fresh_id());
        let (result, in_registers) = (function.result.clone(), self.register_variables(function));
        let body = Body::new(self.fresh_id(), result, in_registers, exit, !has_goto && exit.is_none());
        let caller = self.body.replace(body);

        let parameters =
            function.params.iter().map(|&var| self.parameter(var, function.kernel.is_some())).collect_vec();
        self.block(&function.body);
        self.finish_body();
        let body = std::mem::replace(&mut self.body, caller).expect("it was set above");

        let result = self.type_id(&function.result);
        let signature = [result].into_iter().chain(parameters.iter().filter_map(|it| it.result_type));
        let signature = self.declare(Op::TypeFunction, None, ids(signature));
        let control = match function.style.linkage {
            Linkage::AlwaysInline => FunctionControl::INLINE,
            _ if function.noinline => FunctionControl::DONT_INLINE,
            _ => FunctionControl::NONE,
        };
        let def =
            Instruction::new(Op::Function, Some(result), Some(id), vec![control.into(), Operand::IdRef(signature)]);
        let (end, blocks) = (Instruction::new(Op::FunctionEnd, None, None, Vec::new()), self.ordered_blocks(body));
        self.module.functions.push(dr::Function { def: Some(def), end: Some(end), parameters, blocks });
        id
    }

    /// The scalars, vectors and pointers of `function` that need no memory. One that is assigned to would need phis.
    fn register_variables(&mut self, function: &Function) -> HashSet<VarId> {
        let addressed = operands_of(&function.body, |kind| matches!(kind, Kind::AddressOf | Kind::Misalignment));
        let (assigned, mut declared) = (assigned_variables(&function.body), function.params.clone());
        walk_block(&function.body, &mut |stmt| {
            if let Stmt::Let { var, .. } = stmt {
                declared.push(*var);
            }
        });
        let program = self.program;
        let needs_no_memory = |id: &VarId| {
            let var = &program.variables[*id];
            matches!(var.ty, Type::Num(_) | Type::Pointer(_))
                && var.space == Space::Private
                && !var.volatile
                && !addressed.contains(id)
                && (!assigned.contains(id) || self.uses(SpirvForm::Phis))
        };
        declared.into_iter().filter(needs_no_memory).collect()
    }

    fn parameter(&mut self, index: VarId, is_of_kernel: bool) -> Instruction {
        let (var, id) = (&self.program.variables[index], self.fresh_id());
        self.name(id, self.names.variables[index].clone());
        let is_by_pointer =
            is_of_kernel && matches!(var.ty, Type::Record(_)) && !self.uses(SpirvForm::StructParameters);
        let is_read_only = var.ty.as_pointer().is_some_and(|pointer| pointer.read_only);
        let attributes = [
            (is_by_pointer, FunctionParameterAttribute::ByVal),
            (var.restrict && self.uses(SpirvForm::ParameterAttributes), FunctionParameterAttribute::NoAlias),
            (is_read_only && self.uses(SpirvForm::ParameterAttributes), FunctionParameterAttribute::NoWrite),
        ];
        for (_, attribute) in attributes.into_iter().filter(|(holds, _)| *holds) {
            self.decorate(id, Decoration::FuncParamAttr, Some(attribute.into()));
        }
        if is_by_pointer {
            self.decorate(id, Decoration::Alignment, Some(Operand::LiteralBit32(self.program.align_of(&var.ty))));
            self.body().addresses.insert(index, id);
        } else {
            let place = self.place(&Expr::var(index));
            self.store(&place, Value::new(id, var.ty.clone()));
        }
        let ty = if is_by_pointer { self.pointer_type(Space::Private, &var.ty) } else { self.type_id(&var.ty) };
        Instruction::new(Op::FunctionParameter, Some(ty), Some(id), Vec::new())
    }
}
