//! Expressions, and the order in which their operands are evaluated.

use itertools::Itertools;
use spirv::{Op, Word};

use super::types::SIZE;
use super::{Printer, Value, ids};
use crate::ir::{self, Expr, Kind, Num, Program, Scalar, SpirvForm, Type, TypeRule};

/// Whether evaluating `expr` is harmless where the program would not evaluate it.
fn is_harmless(expr: &Expr) -> bool {
    let is_total = match expr.kind {
        Kind::Op(op) => {
            matches!(op, ir::Op::And | ir::Op::Or | ir::Op::Xor | ir::Op::Complement | ir::Op::Shr | ir::Op::Ternary)
                || matches!(op.type_rule(), TypeRule::Compare | TypeRule::Logical)
        }
        ref other => {
            matches!(other, Kind::Literal(..) | Kind::Var(_) | Kind::Null | Kind::Vector(_) | Kind::Swizzle(_))
        }
    };
    is_total && expr.args.iter().all(is_harmless)
}

impl Printer<'_> {
    /// Whether `exprs` may be evaluated ahead of their condition. Another work-item might be writing a shared variable.
    fn may_speculate(&mut self, exprs: &[Expr], form: SpirvForm) -> bool {
        let program = self.program;
        let is_shared =
            |expr: &Expr| matches!(expr.kind, Kind::Var(var) if program.variables[var].space != ir::Space::Private);
        exprs.iter().all(|expr| is_harmless(expr) && !expr.contains(&is_shared)) && self.uses(form)
    }

    /// Evaluates an expression or a brace initialiser that is assigned to a `ty`.
    pub(super) fn value_as(&mut self, expr: &Expr, ty: &Type) -> Value {
        let value = if expr.kind == Kind::List { self.aggregate(ty, &expr.args) } else { self.value(expr) };
        self.coerce(value, ty)
    }

    pub(super) fn values(&mut self, exprs: &[Expr]) -> Vec<Value> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Value {
        let program = self.program;
        let type_of = |expr: &Expr| program.typed(expr).expect("the program is valid");
        let ir::Typed { ty, place } = type_of(expr);
        match (&expr.kind, &expr.args[..]) {
            _ if place.is_some() => {
                let place = self.place(expr);
                self.load(&place)
            }
            (Kind::Literal(scalar, bits), _) => self.literal(*scalar, *bits),
            (Kind::Enumerator(value), _) => self.literal(Scalar::Int, (*value).into()),
            (Kind::SizeOf | Kind::AlignOf, [operand]) => {
                let measure = if expr.kind == Kind::SizeOf { Program::size_of } else { Program::align_of };
                Value::new(self.uint(measure(program, &type_of(operand).ty)), ty)
            }
            (Kind::Misalignment, [variable]) => {
                let (address, mask) = (self.address(variable), program.align_of(&type_of(variable).ty) - 1);
                let first = self.first_element(address);
                let pointer = self.pointer(&first);
                let (low_bits, mask) = (self.compute(Op::ConvertPtrToU, Num::UINT, [pointer]), self.uint(mask));
                self.compute(Op::BitwiseAnd, Num::UINT, [low_bits.id, mask])
            }
            // A null pointer gets its id together with its type, in `coerce`.
            (Kind::Null, _) => Value::new(0, ty),
            (Kind::AddressOf, [place]) => {
                let address = self.address(place);
                Value::new(self.pointer(&address), ty)
            }
            (Kind::Update(None), [variable, value]) => {
                let (value, place) = (self.value(value), self.place(variable));
                self.store(&place, value)
            }
            (Kind::Update(Some(op)), [variable, value]) => {
                let value = self.value(value);
                self.update(variable, *op, value)[1].clone()
            }
            (Kind::Step { down, after }, [variable]) => {
                let one = self.constant(Num::INT, &[1]);
                self.update(variable, if *down { ir::Op::Sub } else { ir::Op::Add }, one)[usize::from(!after)].clone()
            }
            (Kind::Op(ir::Op::Ternary), [condition, arms @ ..])
                if !type_of(condition).num().is_ok_and(Num::is_vector) =>
            {
                self.conditional(condition, arms, ty)
            }
            (kind, _) if is_test(kind) => {
                let truth = self.truth(expr);
                self.integer_of_truth(truth, ty.as_num().expect("the program is valid"))
            }
            (Kind::Call(callee), args) => self.call(*callee, args),
            (kind, args) => {
                let args = self.values(args);
                self.node(kind, args, ty)
            }
        }
    }

    fn conditional(&mut self, condition: &Expr, arms: &[Expr], ty: Type) -> Value {
        let condition = self.truth(condition);
        let is_vector = ty.as_num().is_some_and(Num::is_vector);
        if self.may_speculate(arms, SpirvForm::Selects)
            || (is_vector && self.may_speculate(arms, SpirvForm::ScalarSelect))
        {
            let [first, second] = [0, 1].map(|arm| self.value_as(&arms[arm], &ty));
            return self.select(condition, 1, first, second.id);
        }
        let ty_id = self.type_id(&ty);
        let id =
            self.choose(condition, ty_id, |printer, is_first| printer.value_as(&arms[usize::from(!is_first)], &ty).id);
        Value { id, ty }
    }

    /// Evaluates an integer expression to a Boolean for each lane, which says whether that lane is not zero.
    pub(super) fn truth(&mut self, expr: &Expr) -> Word {
        let lanes = self.program.num_of(expr).expect("the program is valid").lanes;
        match (&expr.kind, &expr.args[..]) {
            (Kind::Op(ir::Op::LogicalNot), [operand]) => {
                let truth = self.truth(operand);
                self.not(truth, lanes)
            }
            (Kind::Op(op @ (ir::Op::LogicalAnd | ir::Op::LogicalOr)), [first, second]) => {
                let (is_and, first, ty) = (*op == ir::Op::LogicalAnd, self.truth(first), self.bool_type(lanes));
                if lanes > 1 || self.may_speculate(&expr.args[1..], SpirvForm::Selects) {
                    let second = self.truth(second);
                    return self.op(if is_and { Op::LogicalAnd } else { Op::LogicalOr }, ty, ids([first, second]));
                }
                self.choose(first, ty, |it, holds| if holds == is_and { it.truth(second) } else { it.boolean(holds) })
            }
            (Kind::ComparePointers(op), args) => {
                let args = self.values(args);
                self.compare_pointers(*op, args)
            }
            (Kind::Op(op), args) if is_test(&expr.kind) => {
                let args = self.values(args);
                self.test(*op, args)
            }
            _ => {
                let value = self.value(expr);
                self.is_not_zero(&value)
            }
        }
    }

    fn compare_pointers(&mut self, op: ir::Op, args: Vec<Value>) -> Word {
        let ty = args[0].ty.clone();
        let pointers = args.into_iter().map(|arg| self.coerce(arg, &ty).id).collect_vec();
        if matches!(op, ir::Op::Eq | ir::Op::Ne) && self.uses(SpirvForm::PointerComparisons) {
            let ty = self.bool_type(1);
            return self.emit(if op == ir::Op::Eq { Op::PtrEqual } else { Op::PtrNotEqual }, ty, ids(pointers));
        }
        let addresses = pointers.into_iter().map(|pointer| self.compute(Op::ConvertPtrToU, SIZE, [pointer])).collect();
        self.test(op, addresses)
    }

    fn distance(&mut self, first: &Value, second: &Value) -> Value {
        if self.uses(SpirvForm::PointerComparisons) {
            return self.compute(Op::PtrDiff, Num::INT, [first.id, second.id]);
        }
        let stride = self.program.size_of(&first.ty.as_pointer().expect("the program is valid").to);
        let [first, second] = [first, second].map(|pointer| self.compute(Op::ConvertPtrToU, SIZE, [pointer.id]).id);
        let (bytes, stride) = (self.compute(Op::ISub, SIZE, [first, second]), self.constant(SIZE, &[stride.into()]));
        let elements = self.compute(Op::SDiv, SIZE, [bytes.id, stride.id]);
        self.convert_plainly(elements, Scalar::Int)
    }

    /// Computes a node of type `ty` from the values of all its operands.
    fn node(&mut self, kind: &Kind, mut args: Vec<Value>, ty: Type) -> Value {
        match *kind {
            Kind::Query(query, dimension) => self.query(query, dimension),
            Kind::Swizzle(ref lanes) => self.swizzle(&args[0], lanes),
            Kind::Vector(to) => self.vector(to, &args),
            Kind::Offset => self.offset(args.remove(0), args.remove(0)),
            Kind::ByteOffset => {
                let space = ty.as_pointer().expect("the program is valid").space;
                let bytes = self.cast_pointer(args.remove(0), &Type::from(Scalar::UChar).pointer(space, false));
                let moved = self.offset(bytes, args.remove(0));
                self.cast_pointer(moved, &ty)
            }
            Kind::Bytes | Kind::Recast(_) => self.cast_pointer(args.remove(0), &ty),
            Kind::Distance => self.distance(&args[0], &args[1]),
            Kind::Comma => args.remove(1),
            Kind::Op(op) => self.apply(op, args),
            Kind::Cast(_) => self.coerce(args.remove(0), &ty),
            Kind::Convert(conversion) => self.convert(args.remove(0), conversion),
            Kind::Reinterpret(to) => {
                let from = args.remove(0);
                let from = if from.num().lanes == to.lanes { from } else { self.swizzle(&from, &[0, 1, 2]) };
                self.bitcast(from, to)
            }
            _ => Value { id: self.library_call(kind, args, &ty), ty },
        }
    }
}

/// Whether SPIR-V computes a Boolean where OpenCL C has an integer.
fn is_test(kind: &Kind) -> bool {
    match kind {
        Kind::Op(op) => {
            matches!(op.type_rule(), TypeRule::Compare | TypeRule::Logical | TypeRule::ToTruth | TypeRule::Across)
        }
        _ => matches!(kind, Kind::ComparePointers(_)),
    }
}
