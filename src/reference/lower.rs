//! Flattens a valid program into instructions, so that a work-item can stop at a barrier and go on later.
//!
//! Nothing recurses, so every variable has a fixed address. Registers hold one lane each and die with their
//! statement, so all work-items share them.

use std::collections::HashMap;

use itertools::Itertools;

use super::Fault;
use super::code::{Call, Code, Instruction, Label, Meeting, Register};
use super::fault::refuse_if;
use super::memory::{Pointer, REGION_BYTES, Region};
use crate::ir::{
    Expr, Function, Kind, Loop, LoopKind, Num, Op, Program, Scalar, Site, Space, Spelling, Stmt, Type, Typed, VarId,
};

/// Where a function leaves its result.
const RESULT: Register = 0;
/// More than any function nests, so that every scope of a callee is deeper than those of its callers.
const DEPTHS_OF_A_FUNCTION: usize = 128;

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
        refuse_if(*end > REGION_BYTES, Fault::Exhausted)?;
    }
    let mut lowering = Lowering {
        program,
        code,
        traced,
        site: Default::default(),
        exits: Vec::new(),
        gotos: HashMap::new(),
        loops: Vec::new(),
        results: Vec::new(),
        depth: 0,
    };
    program.functions.iter().for_each(|function| lowering.function(function));
    lowering.code.startup = lowering.code.instructions.len();
    program.globals.iter().for_each(|global| lowering.declare(global.var, Some(&global.init)));
    lowering.emit(Instruction::Return);
    refuse_if(lowering.code.sizes[Region::Private as usize] > REGION_BYTES, Fault::Exhausted)?;
    Ok(lowering.code)
}

/// A lowered expression. For a place or an aggregate the register holds its address.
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
    pub site: (Site, Site),
    /// Where `break` and `continue` go, innermost last.
    exits: Vec<(Label, Option<Label>)>,
    gotos: HashMap<u32, Label>,
    pub loops: Vec<usize>,
    /// For each function so far, where it leaves a result that is no number.
    results: Vec<Option<Pointer>>,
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
        self.depth = (self.program.functions.len() - self.results.len()) * DEPTHS_OF_A_FUNCTION;
        let is_in_memory = matches!(function.result, Type::Record(_) | Type::Pointer(_));
        let result = is_in_memory.then(|| self.unnamed(&function.result, self.depth - 1));
        self.results.push(result);
        function.params.iter().for_each(|&param| self.begin_lifetime(param));
        self.block(&function.body);
        self.emit(Instruction::Return);
    }

    /// Room for a private object that is no variable.
    fn unnamed(&mut self, ty: &Type, depth: usize) -> Pointer {
        let (end, size) = (&mut self.code.sizes[Region::Private as usize], self.program.size_of(ty));
        let start = std::mem::replace(end, (*end + size).min(REGION_BYTES + 1));
        self.code.depths.push((start, depth));
        Pointer::to(Region::Private, start, size)
    }

    fn begin_lifetime(&mut self, var: VarId) {
        if let Pointer { region: Region::Private, at, .. } = self.code.addresses[var] {
            let object = self.code.object_at(at);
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
        self.site = (stmt.site(), Site::default());
        if self.traced {
            self.emit(Instruction::Mark);
        }
        match stmt {
            Stmt::Let { var, init } => self.declare(*var, init.as_ref()),
            Stmt::Assign { place, op, value } => self.assign(place, *op, value),
            Stmt::Do(call) if call.kind.is_bounded() || matches!(call.kind, Kind::Print(_)) => self.library(call, None),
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
                self.exits.push((end, None));
                for (arm, (_, start)) in arms.iter().zip(starts) {
                    self.place_label(start);
                    self.block(&arm.body);
                }
                self.exits.pop();
                self.place_label(end);
            }
            Stmt::Loop(looped) => self.lower_loop(looped),
            Stmt::Break => self.emit(Instruction::Jump(self.exits[self.exits.len() - 1].0)),
            Stmt::Continue => {
                let next = self.exits.iter().rev().find_map(|(_, next)| *next);
                self.emit(Instruction::Jump(next.expect("the program is valid")));
            }
            Stmt::Return(value) => {
                let function = self.results.len() - 1;
                let ty = &self.program.functions[function].result;
                match (value, ty.as_num(), self.results[function]) {
                    (Some(value), Some(ty), _) => {
                        let value = self.value(value);
                        let register = self.coerce(&value, ty);
                        self.gather_into(RESULT, register, ty.lanes);
                    }
                    (Some(value), _, Some(result)) => self.create(result, ty, value),
                    _ => {}
                }
                self.emit(Instruction::Return);
            }
            Stmt::Fence(_) => {}
            Stmt::Barrier(fence) => self.meet(Meeting::Barrier(*fence), Vec::new()),
            Stmt::Labelled { label, body } => {
                let end = self.label();
                self.gotos.insert(*label, end);
                self.block(body);
                self.place_label(end);
            }
            Stmt::Goto(label) => self.emit(Instruction::Jump(self.gotos[label])),
        }
    }

    fn lower_loop(&mut self, looped: &Loop) {
        let (top, next, test, end) = (self.label(), self.label(), self.label(), self.label());
        let counter = self.code.loops;
        self.code.loops += 1;
        self.block(&looped.init);
        self.emit(Instruction::EnterLoop(counter));
        if looped.kind == LoopKind::For {
            self.emit(Instruction::Jump(test));
        }
        self.place_label(top);
        self.emit(Instruction::Iterate(counter));
        self.loops.push(counter);
        self.exits.push((end, Some(next)));
        // What the header declares outlives the body.
        self.depth += 1;
        self.block(&looped.body);
        self.depth -= 1;
        self.exits.pop();
        self.loops.pop();
        self.place_label(next);
        self.block(&looped.step);
        self.place_label(test);
        let condition = self.value(&looped.condition).register;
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
            Some(init) if variable.spelling.is_some() || init.kind.is_bounded() => {
                self.assign(&Expr::var(var), None, init)
            }
            Some(init) => self.create(self.code.addresses[var], &variable.ty, init),
        }
    }

    fn create(&mut self, object: Pointer, ty: &Type, init: &Expr) {
        if init.kind == Kind::List {
            let (pointer, size) = (self.constant(object.pack()), self.program.size_of(ty));
            self.emit(Instruction::Reset { pointer, size, padding: Some(self.program.padding(ty)) });
        }
        self.initialise(object, ty, init);
    }

    fn whole_value(&mut self, expr: &Expr) -> Operand {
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
                let value = self.whole_value(init);
                let pointer = self.constant(object.pack());
                return self.store(pointer, ty, &value);
            }
        };
        for ((offset, ty), init) in members.into_iter().zip(&init.args) {
            self.initialise(Pointer { at: object.at + offset, ..object }, ty, init);
        }
    }

    pub fn store(&mut self, pointer: Register, ty: &Type, value: &Operand) {
        let instruction = match ty {
            Type::Num(ty) => Instruction::Store { pointer, ty: *ty, value: self.coerce(value, *ty) },
            Type::Pointer(_) => Instruction::StorePointer { pointer, value: value.register },
            Type::Image { .. } | Type::Sampler => {
                Instruction::Store { pointer, ty: Scalar::ULong.times(1), value: value.register }
            }
            Type::Record(_) | Type::Array(..) | Type::Void => {
                Instruction::Copy { to: pointer, from: value.register, padding: self.program.padding(ty) }
            }
        };
        self.emit(instruction);
    }

    /// A compound literal is made in full before it is assigned, as it may read its destination.
    fn assigned_value(&mut self, place: &Expr, value: &Expr) -> Operand {
        if value.kind == Kind::List {
            let typed = self.program.typed(place).expect("the program is valid");
            let literal = self.unnamed(&typed.ty, usize::MAX);
            self.create(literal, &typed.ty, value);
            return Operand { register: self.constant(literal.pack()), typed, is_address: true };
        }
        let value = self.whole_value(value);
        match place.kind {
            Kind::Var(var) if self.program.variables[var].spelling == Some(Spelling::Bool) => {
                let zero = self.node(&Expr::int(0).kind, &[]);
                self.node(&Kind::Op(Op::Ne), &[value, zero])
            }
            _ => value,
        }
    }

    /// What `current op= value` stores.
    pub fn updated(&mut self, current: Operand, op: Op, value: Operand) -> Operand {
        let Type::Pointer(pointer) = &current.typed.ty else { return self.node(&Kind::Op(op), &[current, value]) };
        let stride = i64::from(self.program.size_of(&pointer.to)) * if op == Op::Sub { -1 } else { 1 };
        Operand { register: self.moved(&current, &value, stride, 1, 0), ..current }
    }

    fn assign(&mut self, place: &Expr, op: Option<Op>, value: &Expr) {
        if value.kind.is_bounded() {
            let to = self.lower(place);
            return self.library(value, Some((to.register, to.num().scalar)));
        }
        let mut value = self.assigned_value(place, value);
        let (object, lanes) = match &place.kind {
            Kind::Swizzle(lanes) => (self.lower(&place.args[0]), Some(lanes)),
            _ => (self.lower(place), None),
        };
        if let Some(op) = op {
            let whole = self.loaded(object.clone());
            let current = if lanes.is_some() { self.node(&place.kind, &[whole]) } else { whole };
            value = self.updated(current, op, value);
        }
        if let Some(lanes) = lanes {
            // A vector is one memory location, so writing some lanes rewrites it all.
            let (ty, whole) = (object.num(), self.loaded(object.clone()));
            let part = self.coerce(&value, ty.scalar.times(lanes.len() as u8));
            let source = |lane: u8| lanes.iter().position(|&it| it == lane).map(|at| part + at);
            let from = (0..ty.lanes).map(|lane| source(lane).unwrap_or(whole.register + usize::from(lane))).collect();
            value = Operand { register: self.produce(ty.lanes, |to| Instruction::Gather { to, from }), ..whole };
        }
        self.store(object.register, &object.typed.ty, &value);
    }

    fn library(&mut self, call: &Expr, to: Option<(Register, Scalar)>) {
        let args = call.args.iter().map(|arg| self.value(arg)).map(|arg| (arg.register, arg.typed.ty)).collect();
        let outer = std::mem::replace(&mut self.site.1, call.site());
        self.emit(Instruction::Library(Box::new(Call { kind: call.kind.clone(), args, to })));
        self.site.1 = outer;
    }

    fn meet(&mut self, meeting: Meeting, args: Vec<Register>) {
        self.emit(Instruction::Meet { meeting, args, loops: self.loops.clone() });
    }

    fn effect(&mut self, expr: &Expr, used: bool) -> Operand {
        let args = expr.args.iter().map(|arg| self.value(arg)).collect_vec();
        let typed = self.typed(&expr.kind, &args);
        let outer = std::mem::replace(&mut self.site.1, expr.site());
        let mut registers = args.iter().map(|arg| arg.register).collect_vec();
        let register = match expr.kind {
            Kind::Call(function) => self.call(function, &args),
            Kind::Store(transfer) => {
                let (pointer, ty) = self.transferred(transfer, &args[1], &args[2]);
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
            Kind::SubGroup(function) => {
                let ty = args.first().map_or(Scalar::Int, |value| value.num().scalar);
                self.meet(Meeting::SubGroup(function, ty), registers);
                self.produce(1, Instruction::Receive)
            }
            Kind::Collective(collective) => {
                self.meet(Meeting::Collective(collective, args[0].num().scalar), registers);
                self.produce(1, Instruction::Receive)
            }
            _ => {
                let element = args[0].typed.ty.core().as_num().expect("the program is valid");
                registers.resize(4, self.constant(1));
                self.meet(Meeting::AsyncCopy(element), registers);
                RESULT
            }
        };
        let is_address = matches!(typed.ty, Type::Record(_) | Type::Pointer(_));
        let result = self.loaded(Operand { register, typed, is_address });
        self.note(&result);
        self.site.1 = outer;
        result
    }

    fn call(&mut self, function: usize, args: &[Operand]) -> Register {
        let params = &self.program.functions[function].params;
        for (index, (&param, arg)) in params.iter().zip(args).enumerate() {
            let variable = &self.program.variables[param];
            if variable.restrict {
                let others = args.iter().enumerate().filter(|(at, it)| *at != index && it.typed.pointer().is_ok());
                let mut rivals = others.map(|(_, other)| other.register).collect_vec();
                let globals = self.code.sizes[Region::Global as usize];
                rivals.push(self.constant(Pointer::to(Region::Global, 0, globals).pack()));
                rivals.into_iter().for_each(|rival| self.emit(Instruction::RequireApart(arg.register, rival)));
            }
            let pointer = self.constant(self.code.addresses[param].pack());
            self.store(pointer, &variable.ty, arg);
        }
        self.emit(Instruction::Call { function, loops: self.loops.clone() });
        self.results[function].map_or(RESULT, |result| self.constant(result.pack()))
    }
}
