//! Lowers expressions, making C's implicit conversions explicit.

use itertools::Itertools;

use super::code::{GroupOp, Instruction, Register};
use super::lower::{Lowering, Operand};
use crate::ir::{
    Atomic, AtomicAction, Conversion, Explicit, Expr, Kind, Num, Op, Program, Query, Recast, Scalar, SubGroup, Type,
    TypeRule, Typed, VectorAccess, operand_type,
};

impl Lowering<'_> {
    pub fn typed(&self, kind: &Kind, args: &[Operand]) -> Typed {
        let types = args.iter().map(|arg| arg.typed.clone()).collect_vec();
        self.program.rule(kind, &types).expect("the program is valid")
    }

    /// Lowers `expr` to its value, or to its address if it is an aggregate.
    pub fn value(&mut self, expr: &Expr) -> Operand {
        let operand = self.lower(expr);
        let outer = std::mem::replace(&mut self.site.1, expr.site());
        let value = self.loaded(operand);
        self.trace_value(&value);
        self.site.1 = outer;
        value
    }

    pub fn trace_value(&mut self, value: &Operand) {
        if let Some(ty) = value.typed.ty.as_num().filter(|_| self.traced) {
            self.emit(Instruction::TraceValue(value.register, ty.lanes));
        }
    }

    pub fn loaded(&mut self, operand: Operand) -> Operand {
        let pointer = operand.register;
        let register = match operand.typed.ty {
            Type::Num(ty) if operand.is_address => self.produce(ty.lanes, |to| Instruction::Load { to, pointer, ty }),
            Type::Pointer(_) if operand.is_address => self.produce(1, |to| Instruction::LoadPointer { to, pointer }),
            Type::Image { .. } | Type::Sampler if operand.is_address => {
                self.produce(1, |to| Instruction::Load { to, pointer, ty: Scalar::ULong.with_lanes(1) })
            }
            _ => return operand,
        };
        Operand { register, is_address: false, ..operand }
    }

    /// Lowers `expr` to its address if it is an lvalue, and to its value otherwise.
    pub fn lower(&mut self, expr: &Expr) -> Operand {
        let outer = std::mem::replace(&mut self.site.1, expr.site());
        let operand = match (&expr.kind, &expr.args[..]) {
            (Kind::Op(op @ (Op::Ternary | Op::LogicalAnd | Op::LogicalOr)), [first, rest @ ..])
                if self.short_circuits(expr) =>
            {
                self.lower_short_circuit(*op, first, rest, self.program.typed(expr).expect("the program is valid"))
            }
            (Kind::SizeOf | Kind::AlignOf, [operand]) => {
                let ty = self.program.typed(operand).expect("the program is valid").ty;
                let measure = if expr.kind == Kind::SizeOf { Program::size_of } else { Program::align_of };
                self.node(&Expr::uint(measure(self.program, &ty)).kind, &[])
            }
            (Kind::Misalignment, _) => self.node(&Expr::uint(0).kind, &[]),
            (Kind::Update(op), [variable, value]) => {
                let value = self.value(value);
                self.assign_variable(variable, *op, value).1
            }
            (Kind::Step { down, after }, [variable]) => {
                let one = self.node(&Expr::int(1).kind, &[]);
                let (old, new) = self.assign_variable(variable, Some(if *down { Op::Sub } else { Op::Add }), one);
                old.filter(|_| *after).unwrap_or(new)
            }
            (Kind::AddressOf | Kind::Field(_), [place]) => {
                let place = self.lower(place);
                self.node(&expr.kind, &[place])
            }
            (kind, args) => {
                let args = args.iter().map(|arg| self.value(arg)).collect_vec();
                self.node(kind, &args)
            }
        };
        self.site.1 = outer;
        operand
    }

    /// Assigns to a variable. Returns the old value, which only a compound assignment reads, and the new value.
    fn assign_variable(&mut self, variable: &Expr, op: Option<Op>, value: Operand) -> (Option<Operand>, Operand) {
        let object = self.lower(variable);
        let old = op.map(|_| self.loaded(object.clone()));
        let value = old.clone().zip(op).map_or(value.clone(), |(old, op)| self.compound_result(old, op, value));
        self.store(object.register, &object.typed.ty, &value);
        (old, self.loaded(object))
    }

    /// Whether a `?:`, `&&` or `||` short-circuits. With a vector as the first operand, every operand is evaluated.
    fn short_circuits(&self, expr: &Expr) -> bool {
        self.program.num_of(&expr.args[0]).is_some_and(|first| !first.is_vector())
    }

    fn lower_short_circuit(&mut self, op: Op, first: &Expr, rest: &[Expr], typed: Typed) -> Operand {
        let lanes = typed.ty.as_num().map_or(1, |ty| ty.lanes);
        let (condition, result) = (self.value(first).register, self.fresh(lanes));
        let (otherwise, end) = (self.label(), self.label());
        self.emit(Instruction::JumpIfZero(condition, otherwise));
        for taken in [true, false] {
            let arm = if op == Op::Ternary {
                let arm = self.value(&rest[usize::from(!taken)]);
                typed.ty.as_num().map_or(arm.register, |ty| self.coerce(&arm, ty))
            } else if taken == (op == Op::LogicalAnd) {
                let (second, zero) = (self.value(&rest[0]), self.constant(0));
                let (ty, args) = (second.num(), [second.register, zero, zero]);
                self.produce(1, |to| Instruction::Apply { to, op: Op::Ne, ty, args })
            } else {
                self.constant(taken.into())
            };
            self.gather_into(result, arm, lanes);
            self.emit(Instruction::Jump(end));
            self.place_label(if taken { otherwise } else { end });
        }
        Operand { register: result, typed, is_address: false }
    }

    pub fn gather_into(&mut self, to: Register, from: Register, lanes: u8) {
        self.emit(Instruction::Gather { to, from: (from..from + usize::from(lanes)).collect() });
    }

    /// Converts `operand` as an assignment would, and splats a scalar to the lanes of `ty`.
    pub fn coerce(&mut self, operand: &Operand, ty: Num) -> Register {
        let (from, mut arg) = (operand.num(), operand.register);
        if from.scalar != ty.scalar {
            let conversion = Conversion::plain(from.of(ty.scalar));
            arg = self.produce(from.lanes, |to| Instruction::Convert { to, from: from.scalar, conversion, arg });
        }
        if from.lanes != ty.lanes {
            arg = self.produce(ty.lanes, |to| Instruction::Gather { to, from: vec![arg; ty.lanes.into()] });
        }
        arg
    }

    pub fn offset_pointer(
        &mut self,
        pointer: &Operand,
        index: &Operand,
        stride: i64,
        align: u32,
        size: u32,
    ) -> Register {
        let (pointer, ty, index) = (pointer.register, index.num().scalar, index.register);
        self.produce(1, |to| Instruction::OffsetPointer { to, pointer, index, ty, stride, align, size })
    }

    /// The address and in-memory type of the data that a `vload` or `vstore` accesses.
    pub fn transfer_address(&mut self, transfer: VectorAccess, offset: &Operand, pointer: &Operand) -> (Register, Num) {
        let element = pointer.typed.ty.innermost().as_num().expect("the program is valid").scalar;
        let size = element.size() * u32::from(transfer.lanes);
        // The offset is a size_t, so a negative one is huge.
        let ty = Scalar::ULong.with_lanes(1);
        let offset =
            Operand { register: self.coerce(offset, ty), typed: Typed { ty: ty.into(), place: None }, ..*offset };
        (self.offset_pointer(pointer, &offset, size.into(), 1, size), element.with_lanes(transfer.lanes))
    }

    pub fn node(&mut self, kind: &Kind, args: &[Operand]) -> Operand {
        let typed = self.typed(kind, args);
        let lanes = typed.ty.as_num().map_or(1, |ty| ty.lanes);
        let size = self.program.size_of(&typed.ty);
        let stride = typed.ty.as_pointer().map_or(0, |pointer| self.program.size_of(&pointer.to));
        let arg = args.first().map_or(0, |first| first.register);
        let register = match *kind {
            Kind::Literal(_, bits) => self.constant(bits),
            Kind::Var(var) => self.constant(self.code.addresses[var].pack()),
            Kind::Query(query, dimension) => self.produce(1, |to| Instruction::Query { to, query, dimension }),
            Kind::Field(field) => {
                let Type::Record(id) = args[0].typed.ty else { unreachable!("the program is valid") };
                let (offset, _) = self.program.fields(id).nth(field).expect("the program is valid");
                self.produce(1, |to| Instruction::Narrow { to, pointer: arg, offset, size })
            }
            Kind::Index => {
                let element = self.offset_pointer(&args[0], &args[1], size.into(), 1, size);
                match typed.ty {
                    Type::Array(..) => {
                        self.produce(1, |to| Instruction::Narrow { to, pointer: element, offset: 0, size })
                    }
                    _ => element,
                }
            }
            Kind::Swizzle(ref picked) => {
                let from = picked.iter().map(|&lane| arg + usize::from(lane)).collect();
                self.produce(lanes, |to| Instruction::Gather { to, from })
            }
            Kind::Vector(_) => {
                let from = args.iter().flat_map(|it| it.register..it.register + usize::from(it.num().lanes)).collect();
                self.produce(lanes, |to| Instruction::Gather { to, from })
            }
            Kind::AddressOf | Kind::Bytes | Kind::Recast(Recast::ThroughVoid | Recast::OtherSign) => arg,
            Kind::Recast(Recast::FirstField) => {
                let zero = self.node(&Expr::int(0).kind, &[]);
                let pointer = self.offset_pointer(&args[0], &zero, 0, 1, stride);
                self.produce(1, |to| Instruction::Narrow { to, pointer, offset: 0, size: stride })
            }
            Kind::Null => self.constant(0),
            Kind::Sampler(sampler) => self.constant(super::library::pack(sampler)),
            Kind::ComparePointers(op) => {
                self.produce(1, |to| Instruction::ComparePointers { to, op, args: [arg, args[1].register] })
            }
            Kind::Distance => {
                let stride = self.program.size_of(&args[0].typed.pointer().expect("the program is valid").to);
                self.produce(1, |to| Instruction::Distance { to, stride, args: [arg, args[1].register] })
            }
            Kind::Enumerator(value) => self.constant(value.into()),
            Kind::Comma => args[1].register,
            Kind::Offset => self.offset_pointer(&args[0], &args[1], stride.into(), 1, 0),
            // The offset must be a whole number of elements, so that the pointer stays aligned and accesses the object
            // by its own type.
            Kind::ByteOffset => self.offset_pointer(&args[0], &args[1], 1, stride, 0),
            Kind::Op(op) => self.operation(op, args, lanes),
            Kind::Ptx(ref ptx) => {
                let (ptx, args) = (ptx.clone(), args.iter().map(|arg| arg.register).collect());
                self.produce(1, |to| Instruction::Ptx { to, ptx, args })
            }
            Kind::Extension(function) => {
                let ty = typed.num().expect("the program is valid");
                let args = args.iter().map(|arg| (arg.num(), arg.register)).collect();
                self.produce(lanes, |to| Instruction::Extension { to, function, ty, args })
            }
            Kind::Cast(ty) => self.coerce(&args[0], ty),
            Kind::Convert(conversion) => {
                self.produce(lanes, |to| Instruction::Convert { to, from: args[0].num().scalar, conversion, arg })
            }
            Kind::Reinterpret(ty) => {
                self.produce(lanes, |to| Instruction::Reinterpret { to, from: args[0].num().scalar, ty, arg })
            }
            Kind::Load(transfer) => {
                let (pointer, ty) = self.transfer_address(transfer, &args[0], &args[1]);
                let arg = self.produce(lanes, |to| Instruction::Load { to, pointer, ty });
                if transfer.half { self.produce(lanes, |to| Instruction::FromHalf { to, lanes, arg }) } else { arg }
            }
            Kind::SizeOf | Kind::AlignOf | Kind::Misalignment | Kind::Update(_) | Kind::Step { .. } => {
                unreachable!("`lower` handles these, as their operands are not plain values")
            }
            Kind::List
            | Kind::Omitted
            | Kind::Call(_)
            | Kind::Store(_)
            | Kind::Split(_)
            | Kind::Atomic(_)
            | Kind::Collective(_)
            | Kind::SubGroup(_)
            | Kind::Explicit(_)
            | Kind::Print(_)
            | Kind::Math(_)
            | Kind::Image(_)
            | Kind::AsyncCopy => unreachable!("lists and side effects are never operands"),
        };
        Operand { register, typed, is_address: matches!(kind, Kind::Var(_) | Kind::Field(_) | Kind::Index) }
    }

    pub fn explicit(&mut self, Explicit { action, scope, .. }: Explicit, args: &[Operand], used: bool) -> Register {
        let (pointer, value) = (args[0].register, args[args.len() - 1].register);
        let (ty, old) = (args[0].typed.ty.innermost().as_num().expect("the program is valid"), self.fresh(1));
        let modify = |atomic: Atomic, args: [Register; 2], used: bool| Instruction::Atomic {
            to: used.then_some(old),
            atomic,
            scope: Some(scope),
            ty: ty.scalar,
            pointer,
            args,
        };
        let instruction = match action {
            AtomicAction::Init => Instruction::Store { pointer, ty, value },
            AtomicAction::Load => Instruction::Load { to: old, pointer, ty },
            AtomicAction::Store => modify(Atomic::Xchg, [value; 2], false),
            AtomicAction::Fetch(atomic) => modify(atomic, [value; 2], used),
            AtomicAction::CompareExchange => {
                let expected = self.produce(1, |to| Instruction::Load { to, pointer: args[1].register, ty });
                self.emit(modify(Atomic::Cmpxchg, [expected, value], true));
                self.emit(Instruction::Store { pointer: args[1].register, ty, value: old });
                return self.produce(1, |to| Instruction::Apply { to, op: Op::Eq, ty, args: [old, expected, old] });
            }
        };
        self.emit(instruction);
        old
    }

    pub fn sub_group_call(&mut self, function: SubGroup, args: &[Operand], result: Num) -> Register {
        // Registers do not survive the wait for the other work-items, so a block read loads its values before that.
        let mut registers = Vec::new();
        if let SubGroup::BlockRead(lanes) = function {
            let [mut index, stride] =
                [Query::SubGroupLocalId, Query::MaxSubGroupSize].map(|query| self.node(&Kind::Query(query, 0), &[]));
            for _ in 0..lanes {
                let element = self.node(&Kind::Index, &[args[0].clone(), index.clone()]);
                registers.push(self.loaded(element).register);
                index = self.node(&Kind::Op(Op::Add), &[index, stride.clone()]);
            }
        }
        let lanes = |arg: &Operand| arg.register..arg.register + arg.typed.ty.as_num().map_or(1, |ty| ty.lanes.into());
        registers.extend(args.iter().flat_map(lanes));
        let ty = args.first().and_then(|value| value.typed.ty.as_num()).unwrap_or(result);
        self.emit_sync(GroupOp::SubGroup(function, ty), registers);
        self.produce(result.lanes, |to| Instruction::SyncResult(to, result.lanes))
    }

    fn operation(&mut self, op: Op, operands: &[Operand], lanes: u8) -> Register {
        let ty = operand_type(op, &operands.iter().map(Operand::num).collect_vec());
        let converts = matches!(
            op.type_rule(),
            TypeRule::Arithmetic | TypeRule::Shift | TypeRule::Compare | TypeRule::SameOrScalar
        );
        let mut args = [operands[0].register; 3];
        for (arg, operand) in args.iter_mut().zip(operands) {
            *arg = if converts { self.coerce(operand, ty) } else { operand.register };
        }
        self.produce(lanes, |to| match op.type_rule() {
            TypeRule::Choose | TypeRule::Select | TypeRule::Shuffle | TypeRule::Across => {
                Instruction::Choose { to, op, ty, lanes, args }
            }
            _ => Instruction::Apply { to, op, ty, args },
        })
    }
}
