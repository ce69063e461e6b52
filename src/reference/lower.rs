//! Lowers a valid program to flat instructions, so that a work-item can be suspended at a barrier and resumed later.
//!
//! There is no recursion, so every variable has a fixed address. A register holds one lane and is live only within one
//! statement, so all work-items share the registers.

use std::collections::HashMap;

use itertools::Itertools;

use super::Fault;
use super::code::{Call, Code, GroupOp, Instruction, Label, Register};
use super::fault::refuse_if;
use super::memory::{Pointer, REGION_BYTES, Region};
use crate::ir::{
    Expr, Function, Kind, Loop, LoopKind, NodeId, Num, Op, Program, Scalar, Space, Spelling, Stmt, Type, Typed, VarId,
};

/// The first register of a function's scalar or vector result.
const RESULT: Register = 0;
/// The scope depths reserved for each function. No function nests this deeply, so every scope of a callee is deeper
/// than every scope of its callers.
const DEPTHS_PER_FUNCTION: usize = 128;

pub fn lower(program: &Program, traced: bool) -> Result<Code, Fault> {
    let mut code = Code { registers: vec![0; 16], ..Code::default() };
    for var in &program.variables {
        let region = match var.space {
            Space::Private => Region::Private,
            Space::Local => Region::Local,
            _ => Region::Global,
        };
        let (end, size) = (&mut code.sizes[region as usize], program.size_of(&var.ty));
        code.addresses.push(Pointer::to(region, *end, size));
        code.depths.extend((region == Region::Private).then_some((*end, 0)));
        *end += size;
        refuse_if(*end > REGION_BYTES, Fault::LimitExceeded)?;
    }
    let mut lowering = Lowering {
        program,
        code,
        traced,
        site: Default::default(),
        jump_targets: Vec::new(),
        gotos: HashMap::new(),
        loops: Vec::new(),
        return_slots: Vec::new(),
        depth: 0,
    };
    program.functions.iter().for_each(|function| lowering.function(function));
    lowering.code.startup = lowering.code.instructions.len();
    program.globals.iter().for_each(|global| lowering.declare(global.var, Some(&global.init)));
    lowering.emit(Instruction::Return);
    refuse_if(lowering.code.sizes[Region::Private as usize] > REGION_BYTES, Fault::LimitExceeded)?;
    Ok(lowering.code)
}

/// A lowered expression. For an lvalue or an aggregate, the register holds the address.
#[derive(Clone)]
pub(super) struct Operand {
    pub register: Register,
    pub typed: Typed,
    pub is_address: bool,
}

impl Operand {
    pub fn num(&self) -> Num {
        self.typed.num().expect("the program is valid")
    }
}

pub(super) struct Lowering<'a> {
    pub program: &'a Program,
    pub code: Code,
    pub traced: bool,
    pub site: (NodeId, NodeId),
    /// The `break` and `continue` targets of the enclosing loops and switches, innermost last.
    jump_targets: Vec<(Label, Option<Label>)>,
    gotos: HashMap<u32, Label>,
    pub loops: Vec<usize>,
    /// The return slot of each function lowered so far, if the function returns a record or a pointer.
    return_slots: Vec<Option<Pointer>>,
    depth: usize,
}

impl Lowering<'_> {
    pub fn emit(&mut self, instruction: Instruction) {
        self.code.instructions.push(instruction);
        self.code.sites.push(self.site);
    }

    /// Emits an instruction that writes `lanes` fresh registers.
    pub fn produce(&mut self, lanes: u8, instruction: impl FnOnce(Register) -> Instruction) -> Register {
        let to = self.fresh(lanes);
        self.emit(instruction(to));
        to
    }

    pub fn fresh(&mut self, lanes: u8) -> Register {
        let first = self.code.registers.len();
        self.code.registers.resize(first + usize::from(lanes), 0);
        first
    }

    pub fn constant(&mut self, bits: u64) -> Register {
        self.code.registers.push(bits);
        self.code.registers.len() - 1
    }

    pub fn label(&mut self) -> Label {
        self.code.labels.push(0);
        self.code.labels.len() - 1
    }

    pub fn place_label(&mut self, label: Label) {
        self.code.labels[label] = self.code.instructions.len();
    }

    fn function(&mut self, function: &Function) {
        self.code.entries.push(self.code.instructions.len());
        self.depth = (self.program.functions.len() - self.return_slots.len()) * DEPTHS_PER_FUNCTION;
        let is_in_memory = matches!(function.result, Type::Record(_) | Type::Pointer(_));
        let result = is_in_memory.then(|| self.allocate_temporary(&function.result, self.depth - 1));
        self.return_slots.push(result);
        function.params.iter().for_each(|&param| self.begin_lifetime(param));
        self.block(&function.body);
        self.emit(Instruction::Return);
    }

    /// Allocates a private temporary at scope depth `depth`.
    fn allocate_temporary(&mut self, ty: &Type, depth: usize) -> Pointer {
        let (end, size) = (&mut self.code.sizes[Region::Private as usize], self.program.size_of(ty));
        let start = std::mem::replace(end, (*end + size).min(REGION_BYTES + 1));
        self.code.depths.push((start, depth));
        Pointer::to(Region::Private, start, size)
    }

    fn begin_lifetime(&mut self, var: VarId) {
        if let Pointer { region: Region::Private, address, .. } = self.code.addresses[var] {
            let object = self.code.object_at(address);
            self.code.depths[object].1 = self.depth;
        }
    }

    fn block(&mut self, block: &[Stmt]) {
        let outer = self.site;
        self.depth += 1;
        block.iter().for_each(|stmt| self.statement(stmt));
        self.depth -= 1;
        self.site = outer;
    }

    fn statement(&mut self, stmt: &Stmt) {
        self.site = (stmt.site(), NodeId::default());
        if self.traced {
            self.emit(Instruction::TraceStatement);
        }
        match stmt {
            Stmt::Let { var, init } => self.declare(*var, init.as_ref()),
            Stmt::Assign { place, op, value } => self.assign(place, *op, value),
            Stmt::Do(call) if call.kind.has_result_range() => self.library_call(call, None),
            Stmt::Do(effect) => _ = self.effect(effect, false),
            Stmt::If { condition, then, otherwise } => {
                let (alternative, end, condition) = (self.label(), self.label(), self.value(condition));
                self.emit(Instruction::JumpIfZero(condition.register, alternative));
                self.block(then);
                self.emit(Instruction::Jump(end));
                self.place_label(alternative);
                self.block(otherwise);
                self.place_label(end);
            }
            Stmt::Switch { value, arms } => {
                let (value, end) = (self.value(value).register, self.label());
                let starts = arms.iter().map(|arm| (arm.label, self.label())).collect_vec();
                let cases = starts.iter().filter_map(|&(case, start)| Some((case? as u64, start))).collect();
                let default = starts.iter().find(|(case, _)| case.is_none()).map_or(end, |&(_, start)| start);
                self.emit(Instruction::Switch { value, cases, default });
                self.jump_targets.push((end, None));
                for (arm, (_, start)) in arms.iter().zip(starts) {
                    self.place_label(start);
                    self.block(&arm.body);
                }
                self.jump_targets.pop();
                self.place_label(end);
            }
            Stmt::Loop(loop_stmt) => self.lower_loop(loop_stmt),
            Stmt::Break => self.emit(Instruction::Jump(self.jump_targets[self.jump_targets.len() - 1].0)),
            Stmt::Continue => {
                let next = self.jump_targets.iter().rev().find_map(|(_, next)| *next);
                self.emit(Instruction::Jump(next.expect("the program is valid")));
            }
            Stmt::Return(value) => {
                let function = self.return_slots.len() - 1;
                let ty = &self.program.functions[function].result;
                match (value, ty.as_num(), self.return_slots[function]) {
                    (Some(value), Some(ty), _) => {
                        let value = self.value(value);
                        let register = self.coerce(&value, ty);
                        self.gather_into(RESULT, register, ty.lanes);
                    }
                    (Some(value), _, Some(result)) => self.zero_and_initialise(result, ty, value),
                    _ => {}
                }
                self.emit(Instruction::Return);
            }
            Stmt::Fence(_) => {}
            Stmt::Barrier(fence) => self.emit_sync(GroupOp::Barrier(*fence), Vec::new()),
            Stmt::Labelled { label, body } => {
                let end = self.label();
                self.gotos.insert(*label, end);
                self.block(body);
                self.place_label(end);
            }
            Stmt::Goto(label) => self.emit(Instruction::Jump(self.gotos[label])),
        }
    }

    fn lower_loop(&mut self, loop_stmt: &Loop) {
        let (top, next, test, end) = (self.label(), self.label(), self.label(), self.label());
        let counter = self.code.loops;
        self.code.loops += 1;
        self.block(&loop_stmt.init);
        self.emit(Instruction::EnterLoop(counter));
        if loop_stmt.kind == LoopKind::For {
            self.emit(Instruction::Jump(test));
        }
        self.place_label(top);
        self.emit(Instruction::Iterate(counter));
        self.loops.push(counter);
        self.jump_targets.push((end, Some(next)));
        // A variable declared in the loop header outlives the body's variables.
        self.depth += 1;
        self.block(&loop_stmt.body);
        self.depth -= 1;
        self.jump_targets.pop();
        self.loops.pop();
        self.place_label(next);
        self.block(&loop_stmt.step);
        self.place_label(test);
        let condition = self.value(&loop_stmt.condition).register;
        self.emit(Instruction::JumpIfZero(condition, end));
        self.emit(Instruction::Jump(top));
        self.place_label(end);
    }

    fn declare(&mut self, var: VarId, init: Option<&Expr>) {
        let variable = &self.program.variables[var];
        let (pointer, size) = (self.constant(self.code.addresses[var].pack()), self.program.size_of(&variable.ty));
        self.begin_lifetime(var);
        match init {
            None if variable.space == Space::Local => {}
            None => self.emit(Instruction::Reset { pointer, size, padding: None }),
            Some(init) if variable.spelling.is_some() || init.kind.has_result_range() => {
                self.assign(&Expr::var(var), None, init)
            }
            Some(init) => self.zero_and_initialise(self.code.addresses[var], &variable.ty, init),
        }
    }

    fn zero_and_initialise(&mut self, object: Pointer, ty: &Type, init: &Expr) {
        if init.kind == Kind::List {
            let (pointer, size) = (self.constant(object.pack()), self.program.size_of(ty));
            self.emit(Instruction::Reset { pointer, size, padding: Some(self.program.padding(ty)) });
        }
        self.initialise(object, ty, init);
    }

    fn value_or_effect(&mut self, expr: &Expr) -> Operand {
        if expr.kind.has_effect() { self.effect(expr, true) } else { self.value(expr) }
    }

    fn initialise(&mut self, object: Pointer, ty: &Type, init: &Expr) {
        let members = match ty {
            _ if init.kind == Kind::Omitted => return,
            Type::Array(element, length) => {
                (0..*length).map(|index| (index * self.program.size_of(element), &**element)).collect_vec()
            }
            Type::Record(id) if init.kind == Kind::List => self.program.fields(*id).collect(),
            _ => {
                let value = self.value_or_effect(init);
                let pointer = self.constant(object.pack());
                return self.store(pointer, ty, &value);
            }
        };
        for ((offset, ty), init) in members.into_iter().zip(&init.args) {
            self.initialise(Pointer { address: object.address + offset, ..object }, ty, init);
        }
    }

    pub fn store(&mut self, pointer: Register, ty: &Type, value: &Operand) {
        let instruction = match ty {
            Type::Num(ty) => Instruction::Store { pointer, ty: *ty, value: self.coerce(value, *ty) },
            Type::Pointer(_) => Instruction::StorePointer { pointer, value: value.register },
            Type::Image { .. } | Type::Sampler => {
                Instruction::Store { pointer, ty: Scalar::ULong.with_lanes(1), value: value.register }
            }
            Type::Record(_) | Type::Array(..) | Type::Void => {
                Instruction::Copy { to: pointer, from: value.register, padding: self.program.padding(ty) }
            }
        };
        self.emit(instruction);
    }

    /// Lowers the right-hand side of an assignment. A compound literal is built in a temporary first, because it may
    /// read the destination.
    fn assigned_value(&mut self, place: &Expr, value: &Expr) -> Operand {
        if value.kind == Kind::List {
            let typed = self.program.typed(place).expect("the program is valid");
            let literal = self.allocate_temporary(&typed.ty, usize::MAX);
            self.zero_and_initialise(literal, &typed.ty, value);
            return Operand { register: self.constant(literal.pack()), typed, is_address: true };
        }
        let value = self.value_or_effect(value);
        match place.kind {
            Kind::Var(var) if self.program.variables[var].spelling == Some(Spelling::Bool) => {
                let zero = self.node(&Expr::int(0).kind, &[]);
                self.node(&Kind::Op(Op::Ne), &[value, zero])
            }
            _ => value,
        }
    }

    /// The value that `current op= value` stores.
    pub fn compound_result(&mut self, current: Operand, op: Op, value: Operand) -> Operand {
        let Type::Pointer(pointer) = &current.typed.ty else { return self.node(&Kind::Op(op), &[current, value]) };
        let stride = i64::from(self.program.size_of(&pointer.to)) * if op == Op::Sub { -1 } else { 1 };
        Operand { register: self.offset_pointer(&current, &value, stride, 1, 0), ..current }
    }

    fn assign(&mut self, place: &Expr, op: Option<Op>, value: &Expr) {
        if value.kind.has_result_range() {
            let to = self.lower(place);
            return self.library_call(value, Some((to.register, to.num().scalar)));
        }
        let mut value = self.assigned_value(place, value);
        let (object, lanes) = match &place.kind {
            Kind::Swizzle(lanes) => (self.lower(&place.args[0]), Some(lanes)),
            _ => (self.lower(place), None),
        };
        if let Some(op) = op {
            let whole = self.loaded(object.clone());
            let current = if lanes.is_some() { self.node(&place.kind, &[whole]) } else { whole };
            value = self.compound_result(current, op, value);
        }
        if let Some(lanes) = lanes {
            // A vector is one memory location, so a store to some lanes is a read-modify-write of the whole vector.
            let (ty, whole) = (object.num(), self.loaded(object.clone()));
            let part = self.coerce(&value, ty.scalar.with_lanes(lanes.len() as u8));
            let source = |lane: u8| lanes.iter().position(|&it| it == lane).map(|at| part + at);
            let from = (0..ty.lanes).map(|lane| source(lane).unwrap_or(whole.register + usize::from(lane))).collect();
            value = Operand { register: self.produce(ty.lanes, |to| Instruction::Gather { to, from }), ..whole };
        }
        self.store(object.register, &object.typed.ty, &value);
    }

    fn library_call(&mut self, call: &Expr, to: Option<(Register, Scalar)>) {
        let args = call.args.iter().map(|arg| self.value(arg)).map(|arg| (arg.register, arg.typed.ty)).collect();
        let outer = std::mem::replace(&mut self.site.1, call.site());
        self.emit(Instruction::Library(Box::new(Call { kind: call.kind.clone(), args, to })));
        self.site.1 = outer;
    }

    pub fn emit_sync(&mut self, group_op: GroupOp, args: Vec<Register>) {
        self.emit(Instruction::Sync { group_op, args, loops: self.loops.clone() });
    }

    fn effect(&mut self, expr: &Expr, used: bool) -> Operand {
        let args = expr.args.iter().map(|arg| self.value(arg)).collect_vec();
        let typed = self.typed(&expr.kind, &args);
        let outer = std::mem::replace(&mut self.site.1, expr.site());
        let mut registers = args.iter().map(|arg| arg.register).collect_vec();
        let register = match expr.kind {
            Kind::Call(function) => self.call(function, &args),
            Kind::Store(transfer) => {
                let (pointer, ty) = self.transfer_address(transfer, &args[1], &args[2]);
                let (lanes, rounding, arg) = (transfer.lanes, transfer.rounding, registers[0]);
                let half =
                    transfer.half.then(|| self.produce(lanes, |to| Instruction::ToHalf { to, lanes, rounding, arg }));
                self.emit(Instruction::Store { pointer, ty, value: half.unwrap_or(arg) });
                RESULT
            }
            Kind::Split(split) => {
                let (ty, arg, pointer) = (args[0].num(), registers[0], registers[1]);
                let parts = self.produce(2 * ty.lanes, |to| Instruction::Split { to, split, ty, arg });
                self.emit(Instruction::Store { pointer, ty: split.stored(ty), value: parts + usize::from(ty.lanes) });
                parts
            }
            Kind::Atomic(atomic) => {
                registers.resize(3, RESULT);
                let (to, ty) = (self.fresh(1), typed.integer().expect("the program is valid"));
                let args = [registers[1], registers[2]];
                self.emit(Instruction::Atomic {
                    to: used.then_some(to),
                    atomic,
                    scope: None,
                    ty,
                    pointer: registers[0],
                    args,
                });
                to
            }
            Kind::Explicit(atomic) => self.explicit(atomic, &args, used),
            Kind::SubGroup(function) => self.sub_group_call(function, &args, typed.ty.as_num().unwrap_or(Num::INT)),
            Kind::Print(_) => {
                let args = args.iter().map(|arg| (arg.register, arg.typed.ty.clone())).collect();
                self.emit(Instruction::Library(Box::new(Call { kind: expr.kind.clone(), args, to: None })));
                self.constant(0)
            }
            Kind::Collective(collective) => {
                self.emit_sync(GroupOp::Collective(collective, args[0].num().scalar), registers);
                self.produce(1, |to| Instruction::SyncResult(to, 1))
            }
            _ => {
                let element = args[0].typed.ty.innermost().as_num().expect("the program is valid");
                registers.resize(4, self.constant(1));
                self.emit_sync(GroupOp::AsyncCopy(element), registers);
                RESULT
            }
        };
        let is_address = matches!(typed.ty, Type::Record(_) | Type::Pointer(_));
        let result = self.loaded(Operand { register, typed, is_address });
        self.trace_value(&result);
        self.site.1 = outer;
        result
    }

    fn call(&mut self, function: usize, args: &[Operand]) -> Register {
        let params = &self.program.functions[function].params;
        for (index, (&param, arg)) in params.iter().zip(args).enumerate() {
            let variable = &self.program.variables[param];
            if variable.restrict {
                let others = args.iter().enumerate().filter(|(at, it)| *at != index && it.typed.pointer().is_ok());
                let mut must_not_alias = others.map(|(_, other)| other.register).collect_vec();
                let globals = self.code.sizes[Region::Global as usize];
                must_not_alias.push(self.constant(Pointer::to(Region::Global, 0, globals).pack()));
                must_not_alias
                    .into_iter()
                    .for_each(|other| self.emit(Instruction::RequireNoAlias(arg.register, other)));
            }
            let pointer = self.constant(self.code.addresses[param].pack());
            self.store(pointer, &variable.ty, arg);
        }
        self.emit(Instruction::Call { function, loops: self.loops.clone() });
        self.return_slots[function].map_or(RESULT, |result| self.constant(result.pack()))
    }
}
