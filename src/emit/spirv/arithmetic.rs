//! Operators, comparisons, and the built-ins for which SPIR-V has instructions besides those of `OpenCL.std`.

use itertools::Itertools;
use spirv::{Decoration, Op, Word};

use super::{Printer, Value, ids, ids_and_literals};
use crate::ir::{self, Kind, Num, Scalar, SpirvForm, TypeRule, Typed, operand_type};

/// Picks from the instructions for unsigned, signed and floating-point operands.
pub(super) fn by_type<T>(scalar: Scalar, [unsigned, signed, float]: [T; 3]) -> T {
    match scalar {
        _ if scalar.is_float() => float,
        _ if scalar.is_signed() => signed,
        _ => unsigned,
    }
}

/// The instruction of a predicate and, if there is one, the instruction that gives the opposite result.
#[rustfmt::skip]
fn predicate(op: ir::Op, scalar: Scalar) -> (Op, Option<Op>) {
    use Op::*;
    use ir::Op as C;
    let [own, opposite] = match op {
        C::Lt | C::Isless => [[ULessThan, SLessThan, FOrdLessThan], [UGreaterThanEqual, SGreaterThanEqual, FUnordGreaterThanEqual]],
        C::Le | C::Islessequal => [[ULessThanEqual, SLessThanEqual, FOrdLessThanEqual], [UGreaterThan, SGreaterThan, FUnordGreaterThan]],
        C::Gt | C::Isgreater => [[UGreaterThan, SGreaterThan, FOrdGreaterThan], [ULessThanEqual, SLessThanEqual, FUnordLessThanEqual]],
        C::Ge | C::Isgreaterequal => [[UGreaterThanEqual, SGreaterThanEqual, FOrdGreaterThanEqual], [ULessThan, SLessThan, FUnordLessThan]],
        C::Eq | C::Isequal => [[IEqual, IEqual, FOrdEqual], [INotEqual, INotEqual, FUnordNotEqual]],
        C::Ne | C::Isnotequal => [[INotEqual, INotEqual, FUnordNotEqual], [IEqual, IEqual, FOrdEqual]],
        C::Islessgreater => return (FOrdNotEqual, Some(FUnordEqual)),
        C::Isordered => return (Ordered, Some(Unordered)),
        C::Isunordered => return (Unordered, Some(Ordered)),
        C::Isnan => return (IsNan, None),
        C::Isinf => return (IsInf, None),
        C::Isfinite => return (IsFinite, None),
        C::Isnormal => return (IsNormal, None),
        C::Signbit => return (SignBitSet, None),
        _ => unreachable!("{op:?} is not a predicate"),
    };
    (by_type(scalar, own), Some(by_type(scalar, opposite)))
}

impl Printer<'_> {
    pub(super) fn not(&mut self, truth: Word, lanes: u8) -> Word {
        let ty = self.bool_type(lanes);
        if lanes > 1 || !self.uses(SpirvForm::BooleanEquality) {
            return self.op(Op::LogicalNot, ty, ids([truth]));
        }
        let no = self.boolean(false);
        self.op(Op::LogicalEqual, ty, ids([truth, no]))
    }

    fn compare_with_zero(&mut self, opcode: Op, value: &Value) -> Word {
        let (ty, zero) = (self.bool_type(value.num().lanes), self.number(value.num(), 0));
        self.op(opcode, ty, ids([value.id, zero]))
    }

    pub(super) fn is_not_zero(&mut self, value: &Value) -> Word {
        self.compare_with_zero(Op::INotEqual, value)
    }

    /// OpenCL C's value of a test: 1 for a true scalar, and -1 for a true lane of a vector.
    pub(super) fn integer_of_truth(&mut self, truth: Word, ty: Num) -> Value {
        let [yes, no] = [if ty.is_vector() { -1 } else { 1 }, 0].map(|it| self.number(ty, it));
        self.compute(Op::Select, ty, [truth, yes, no])
    }

    fn converted_operands(&mut self, op: ir::Op, args: Vec<Value>) -> (Num, Vec<Value>) {
        let ty = operand_type(op, &args.iter().map(Value::num).collect_vec());
        let converts = matches!(
            op.type_rule(),
            TypeRule::Arithmetic | TypeRule::Shift | TypeRule::Compare | TypeRule::SameOrScalar
        );
        (ty, args.into_iter().map(|arg| if converts { self.coerce(arg, &ty.into()) } else { arg }).collect())
    }

    /// Evaluates a comparison or a predicate to Booleans.
    pub(super) fn test(&mut self, op: ir::Op, args: Vec<Value>) -> Word {
        let (ty, args) = self.converted_operands(op, args);
        if op.type_rule() == TypeRule::Across {
            let (signs, result) = (self.compare_with_zero(Op::SLessThan, &args[0]), self.bool_type(1));
            return self.emit(if op == ir::Op::Any { Op::Any } else { Op::All }, result, ids([signs]));
        }
        let (result, operands) = (self.bool_type(ty.lanes), ids(args.iter().map(|arg| arg.id)));
        match predicate(op, ty.scalar) {
            (Op::ULessThan, _) if self.uses(SpirvForm::SubBorrow) => {
                let borrow = self.extended(Op::ISubBorrow, &args)[1].clone();
                self.is_not_zero(&borrow)
            }
            (_, Some(opposite)) if self.uses(SpirvForm::InvertedTests) => {
                let opposite = self.op(opposite, result, operands);
                self.not(opposite, ty.lanes)
            }
            (opcode, _) => self.op(opcode, result, operands),
        }
    }

    /// Applies an operator or built-in that is not a test, and whose operands are all evaluated.
    pub(super) fn apply(&mut self, op: ir::Op, args: Vec<Value>) -> Value {
        let types = args.iter().map(|arg| Typed { ty: arg.ty.clone(), place: None }).collect_vec();
        let result = self.program.rule(&Kind::Op(op), &types).and_then(|it| it.num()).expect("the program is valid");
        if let (ir::Op::Mul, Some(scalar)) = (op, args.iter().position(|arg| !arg.num().is_vector()))
            && result.is_vector()
            && result.scalar.is_float()
            && self.uses(SpirvForm::VectorTimesScalar)
        {
            return self.compute(Op::VectorTimesScalar, result, [args[1 - scalar].id, args[scalar].id]);
        }
        let (ty, args) = self.converted_operands(op, args);
        let special = if ty.scalar.is_float() { None } else { self.in_integer_form(op, ty, &args) };
        special.unwrap_or_else(|| self.apply_plainly(op, ty, result, args))
    }

    /// Applies an integer operation in one of the kernel's forms, if it has one for that operation.
    fn in_integer_form(&mut self, op: ir::Op, ty: Num, args: &[Value]) -> Option<Value> {
        use ir::Op as C;
        let (is_signed, first) = (ty.scalar.is_signed(), args[0].id);
        let multiply = if is_signed { Op::SMulExtended } else { Op::UMulExtended };
        Some(match op {
            C::Add if self.uses(SpirvForm::AddCarry) => self.extended(Op::IAddCarry, args)[0].clone(),
            C::Sub if self.uses(SpirvForm::SubBorrow) => self.extended(Op::ISubBorrow, args)[0].clone(),
            C::AddSat if !is_signed && self.uses(SpirvForm::AddCarry) => self.saturated(Op::IAddCarry, args, -1),
            C::SubSat if !is_signed && self.uses(SpirvForm::SubBorrow) => self.saturated(Op::ISubBorrow, args, 0),
            C::Mul | C::MulHi if self.uses(SpirvForm::MulExtended) => {
                self.extended(multiply, args)[usize::from(op == C::MulHi)].clone()
            }
            C::Rem if is_signed && self.uses(SpirvForm::Modulo) => self.remainder_from_modulo(args),
            C::Negate if self.uses(SpirvForm::Negate) => self.wrapping_unless_signed(Op::SNegate, ty, vec![first]),
            C::Complement if self.uses(SpirvForm::Not) => self.compute(Op::Not, ty, [first]),
            C::Popcount if self.uses(SpirvForm::BitCount) => {
                let count = self.compute(Op::BitCount, ty.of(other_width(ty.scalar)), [first]);
                self.convert_plainly(count, ty.scalar)
            }
            C::And | C::Or | C::Xor => {
                let regrouped = other_lanes(ty).filter(|_| self.uses(SpirvForm::RegroupedBits))?;
                let args = args.iter().map(|arg| self.bitcast(arg.clone(), regrouped)).collect();
                let result = self.apply_plainly(op, regrouped, regrouped, args);
                self.bitcast(result, ty)
            }
            _ => return None,
        })
    }

    fn apply_plainly(&mut self, op: ir::Op, ty: Num, result: Num, args: Vec<Value>) -> Value {
        use ir::Op as C;
        let (scalar, operands) = (ty.scalar, args.iter().map(|arg| arg.id).collect_vec());
        match op {
            C::Add => self.wrapping_unless_signed(by_type(scalar, [Op::IAdd, Op::IAdd, Op::FAdd]), ty, operands),
            C::Sub => self.wrapping_unless_signed(by_type(scalar, [Op::ISub, Op::ISub, Op::FSub]), ty, operands),
            C::Mul => self.wrapping_unless_signed(by_type(scalar, [Op::IMul, Op::IMul, Op::FMul]), ty, operands),
            C::Div => self.divide(by_type(scalar, [Op::UDiv, Op::SDiv, Op::FDiv]), &args),
            C::Rem => self.divide(if scalar.is_signed() { Op::SRem } else { Op::UMod }, &args),
            C::And => self.compute(Op::BitwiseAnd, ty, [operands[0], operands[1]]),
            C::Or => self.compute(Op::BitwiseOr, ty, [operands[0], operands[1]]),
            C::Xor => self.compute(Op::BitwiseXor, ty, [operands[0], operands[1]]),
            C::Shl | C::Shr => self.shift(op, &args[0], &args[1]),
            C::Negate if scalar.is_float() => self.compute(Op::FNegate, ty, [operands[0]]),
            C::Negate => {
                let zero = self.number(ty, 0);
                self.wrapping_unless_signed(Op::ISub, ty, vec![zero, operands[0]])
            }
            C::Complement => {
                let ones = self.number(ty, -1);
                self.compute(Op::BitwiseXor, ty, [operands[0], ones])
            }
            C::Ternary => {
                let signs = self.compare_with_zero(Op::SLessThan, &args[0]);
                self.select(signs, ty.lanes, args[1].clone(), operands[2])
            }
            _ => Value::new(self.built_in(op.name(), scalar, &result.into(), ids(operands)), result),
        }
    }

    /// The reference rejects signed overflow, so a signed operation may promise not to wrap.
    fn wrapping_unless_signed(&mut self, opcode: Op, ty: Num, operands: Vec<Word>) -> Value {
        let ty_id = self.num_type(ty);
        if !ty.scalar.is_signed() || !self.uses(SpirvForm::NoWrap) {
            return Value::new(self.op(opcode, ty_id, ids(operands)), ty);
        }
        let id = self.emit(opcode, ty_id, ids(operands));
        self.decorate(id, Decoration::NoSignedWrap, None);
        // The reference also rejects a left shift of a negative number.
        if opcode == Op::ShiftLeftLogical {
            self.decorate(id, Decoration::NoUnsignedWrap, None);
        }
        Value::new(id, ty)
    }

    fn divide(&mut self, opcode: Op, args: &[Value]) -> Value {
        let (ty, operands) = (args[0].num(), [args[0].id, args[1].id]);
        let is_safe = |lanes: Vec<u64>| lanes.iter().all(|&lane| ![0, u64::MAX].contains(&lane));
        if ty.scalar.is_float() || self.known_lanes(&args[1]).is_some_and(is_safe) {
            return self.compute(opcode, ty, operands);
        }
        let ty_id = self.num_type(ty);
        Value::new(self.emit(opcode, ty_id, ids(operands)), ty)
    }

    /// `OpSMod` has the sign of the divisor, so it differs from C's `%` by the divisor if the operands' signs differ.
    fn remainder_from_modulo(&mut self, args: &[Value]) -> Value {
        let (ty, modulo) = (args[0].num(), self.divide(Op::SMod, args));
        let signs = self.compute(Op::BitwiseXor, ty, [args[0].id, args[1].id]);
        let conditions = [self.compare_with_zero(Op::SLessThan, &signs), self.is_not_zero(&modulo)];
        let (boolean, corrected) = (self.bool_type(ty.lanes), self.compute(Op::ISub, ty, [modulo.id, args[1].id]));
        let differs = self.op(Op::LogicalAnd, boolean, ids(conditions));
        self.select(differs, ty.lanes, corrected, modulo.id)
    }

    /// OpenCL C takes a shift count modulo the width, and SPIR-V does not.
    fn shift(&mut self, op: ir::Op, base: &Value, count: &Value) -> Value {
        let (ty, mask) = (base.num(), u64::from(base.num().scalar.bits() - 1));
        let mut count = match self.fixed_lanes(count) {
            Some(lanes) => self.constant(ty, &lanes.iter().map(|lane| lane & mask).collect_vec()),
            None => {
                let mask = self.constant(ty, &[mask]);
                self.compute(Op::BitwiseAnd, ty, [count.id, mask.id])
            }
        };
        if self.uses(SpirvForm::MixedShifts) {
            count = self.convert_plainly(count, other_width(ty.scalar));
        }
        match op {
            ir::Op::Shl => self.wrapping_unless_signed(Op::ShiftLeftLogical, ty, vec![base.id, count.id]),
            _ if ty.scalar.is_signed() => self.compute(Op::ShiftRightArithmetic, ty, [base.id, count.id]),
            _ => self.compute(Op::ShiftRightLogical, ty, [base.id, count.id]),
        }
    }

    /// The low half of an extended operation, and its carry, borrow or high half.
    fn extended(&mut self, opcode: Op, args: &[Value]) -> [Value; 2] {
        let (ty, half) = (args[0].num(), self.type_id(&args[0].ty));
        let pair = self.declare(Op::TypeStruct, None, ids([half; 2]));
        let both = self.emit(opcode, pair, ids([args[0].id, args[1].id]));
        [0, 1].map(|member| Value::new(self.emit(Op::CompositeExtract, half, ids_and_literals([both], [member])), ty))
    }

    fn saturated(&mut self, opcode: Op, args: &[Value], limit: i64) -> Value {
        let [result, carry] = self.extended(opcode, args);
        let (ty, has_overflowed) = (result.num(), self.is_not_zero(&carry));
        let limit = Value::new(self.number(ty, limit), ty);
        self.select(has_overflowed, ty.lanes, limit, result.id)
    }
}

/// An unsigned type that is wider than the narrow types, and narrower than the wide ones.
fn other_width(scalar: Scalar) -> Scalar {
    match scalar.size() {
        1 | 8 => Scalar::UInt,
        2 => Scalar::ULong,
        _ => Scalar::UChar,
    }
}

/// A type with the bits of `ty` in another number of lanes.
fn other_lanes(ty: Num) -> Option<Num> {
    let others = [Scalar::UChar, Scalar::ULong, Scalar::UInt, Scalar::UShort].into_iter();
    let others = others.filter(|other| other.size() != ty.scalar.size() && ty.lanes != 3);
    others.map(|other| other.with_lanes((ty.size() / other.size()) as u8)).find(|it| Num::LANES.contains(&it.lanes))
}
