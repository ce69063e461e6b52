//! Constants, specialisation constants and constant expressions.

use itertools::Itertools;
use rspirv::dr::Operand;
use spirv::{Decoration, Op, Word};

use super::{Printer, Value, declaration_key, ids};
use crate::ir::{Num, Scalar, SpirvForm, Type};

/// What is known about the result of a constant instruction.
#[derive(Clone, Default)]
pub(super) struct Constant {
    /// The bits of each lane, zero-extended. The list is empty for an aggregate, a pointer or an expression.
    lanes: Vec<u64>,
    is_specialised: bool,
}

/// The instructions that `OpSpecConstantOp` may hold in a kernel, apart from the access chains.
#[rustfmt::skip]
const CONSTANT_OPERATIONS: [Op; 52] = {
    use Op::*;
    [
        SConvert, UConvert, FConvert, ConvertFToS, ConvertFToU, ConvertSToF, ConvertUToF, Bitcast, ConvertPtrToU,
        ConvertUToPtr, PtrCastToGeneric, GenericCastToPtr, SNegate, Not, IAdd, ISub, IMul, UDiv, SDiv, UMod, SRem, SMod,
        ShiftRightLogical, ShiftRightArithmetic, ShiftLeftLogical, BitwiseOr, BitwiseXor, BitwiseAnd, VectorShuffle,
        CompositeExtract, CompositeInsert, LogicalOr, LogicalAnd, LogicalNot, LogicalEqual, LogicalNotEqual, Select,
        IEqual, INotEqual, ULessThan, SLessThan, UGreaterThan, SGreaterThan, ULessThanEqual, SLessThanEqual,
        UGreaterThanEqual, SGreaterThanEqual, FNegate, FAdd, FSub, FMul, FDiv,
    ]
};
const ACCESS_CHAINS: [Op; 4] =
    [Op::AccessChain, Op::InBoundsAccessChain, Op::PtrAccessChain, Op::InBoundsPtrAccessChain];

/// The host leaves one specialisation constant of this many at its default.
const UNSET_PERIOD: u32 = 4;

pub(super) fn literal_operand(scalar: Scalar, bits: u64) -> Operand {
    let bits = scalar.unsigned().wrap(bits);
    if scalar.size() == 8 { Operand::LiteralBit64(bits) } else { Operand::LiteralBit32(bits as u32) }
}

impl Printer<'_> {
    /// Computes a value, as a constant expression if that is possible and wanted. A constant expression is evaluated
    /// even if its use is never reached, so an operation that can be undefined must go through [`Printer::emit`].
    pub(super) fn op(&mut self, opcode: Op, ty: Word, operands: Vec<Operand>) -> Word {
        let is_chain = ACCESS_CHAINS.contains(&opcode);
        let is_constant = |id: Word| self.is_constant(id) || (is_chain && self.static_addresses.contains(&id));
        let can_be_constant = (is_chain || CONSTANT_OPERATIONS.contains(&opcode))
            && operands.iter().filter_map(Operand::id_ref_any).all(is_constant);
        if !can_be_constant || (self.body.is_some() && !self.uses(SpirvForm::SpecConstantOp)) {
            return self.emit(opcode, ty, operands);
        }
        let operands = [Operand::LiteralSpecConstantOpInteger(opcode)].into_iter().chain(operands).collect();
        let id = self.declare(Op::SpecConstantOp, Some(ty), operands);
        self.note_constant(id, Vec::new(), true)
    }

    /// [`Printer::op`] on operands that are all ids, with a scalar or vector as the result.
    pub(super) fn compute<const N: usize>(&mut self, opcode: Op, ty: Num, operands: [Word; N]) -> Value {
        let ty_id = self.num_type(ty);
        Value::new(self.op(opcode, ty_id, ids(operands)), ty)
    }

    fn note_constant(&mut self, id: Word, lanes: Vec<u64>, is_specialised: bool) -> Word {
        self.constants.insert(id, Constant { lanes, is_specialised });
        id
    }

    pub(super) fn is_constant(&self, id: Word) -> bool {
        self.constants.contains_key(&id)
    }

    /// The lanes that `value` has at run time, if it is a scalar or vector literal.
    pub(super) fn known_lanes(&self, value: &Value) -> Option<Vec<u64>> {
        let lanes = &self.constants.get(&value.id).filter(|it| !it.lanes.is_empty())?.lanes;
        Some(lanes.iter().map(|&bits| value.num().scalar.wrap(bits)).collect())
    }

    /// Like [`Printer::known_lanes`], except for specialisation constants, which the driver must be left to fold.
    pub(super) fn fixed_lanes(&self, value: &Value) -> Option<Vec<u64>> {
        self.known_lanes(value).filter(|_| !self.constants[&value.id].is_specialised)
    }

    pub(super) fn constant(&mut self, ty: Num, lanes: &[u64]) -> Value {
        let element = self.num_type(ty.scalar.with_lanes(1));
        let mut scalar = |&bits: &u64| {
            let id = self.declare(Op::Constant, Some(element), vec![literal_operand(ty.scalar, bits)]);
            self.note_constant(id, vec![ty.scalar.unsigned().wrap(bits)], false)
        };
        let parts = lanes.iter().cycle().take(ty.lanes.into()).map(&mut scalar).collect_vec();
        if ty.is_vector() { self.compose(&ty.into(), parts) } else { Value::new(parts[0], ty) }
    }

    /// A constant with the small integer `value` in every lane.
    pub(super) fn number(&mut self, ty: Num, value: i64) -> Word {
        if value == 0 && self.uses(SpirvForm::ConstantNull) {
            return self.null(&ty.into()).id;
        }
        self.constant(ty, &[ty.scalar.number(value)]).id
    }

    /// An `OpConstant`, as the index of a member, a scope and some other operands must be.
    pub(super) fn uint(&mut self, value: u32) -> Word {
        self.constant(Num::UINT, &[value.into()]).id
    }

    pub(super) fn boolean(&mut self, value: bool) -> Word {
        let ty = self.bool_type(1);
        let id = self.declare(if value { Op::ConstantTrue } else { Op::ConstantFalse }, Some(ty), Vec::new());
        self.note_constant(id, Vec::new(), false)
    }

    pub(super) fn null(&mut self, ty: &Type) -> Value {
        let ty_id = self.type_id(ty);
        let id = self.declare(Op::ConstantNull, Some(ty_id), Vec::new());
        let lanes = ty.as_num().map_or(Vec::new(), |num| vec![0; num.lanes.into()]);
        Value::new(self.note_constant(id, lanes, false), ty.clone())
    }

    pub(super) fn undefined(&mut self, ty: &Type) -> Word {
        let ty = self.type_id(ty);
        self.declare(Op::Undef, Some(ty), Vec::new())
    }

    /// A vector or aggregate of these members, which is a constant if they all are.
    pub(super) fn compose(&mut self, ty: &Type, members: Vec<Word>) -> Value {
        let ty_id = self.type_id(ty);
        let Some(parts) = members.iter().map(|id| self.constants.get(id).cloned()).collect::<Option<Vec<_>>>() else {
            return Value::new(self.emit(Op::CompositeConstruct, ty_id, ids(members)), ty.clone());
        };
        let is_specialised = parts.iter().any(|part| part.is_specialised);
        let opcode = if is_specialised { Op::SpecConstantComposite } else { Op::ConstantComposite };
        let has_lanes = ty.as_num().is_some() && parts.iter().all(|part| !part.lanes.is_empty());
        let lanes = parts.into_iter().filter(|_| has_lanes).flat_map(|part| part.lanes).collect();
        let id = self.declare(opcode, Some(ty_id), ids(members));
        Value::new(self.note_constant(id, lanes, is_specialised), ty.clone())
    }

    /// A literal of the program. Only such literals become specialisation constants.
    pub(super) fn literal(&mut self, scalar: Scalar, bits: u64) -> Value {
        let ty = scalar.with_lanes(1);
        // This stand-in is harmless as a divisor and as the operand of a conversion.
        let other = scalar.number(if bits == scalar.number(1) { 2 } else { 1 });
        if self.body.is_some() && (bits >> 1).count_ones().is_multiple_of(2) && self.uses(SpirvForm::SpecBooleans) {
            let choice = bits.is_multiple_of(2);
            let arms = if choice { [bits, other] } else { [other, bits] }.map(|arm| self.constant(ty, &[arm]).id);
            let condition = self.spec_boolean(choice);
            return self.compute(Op::Select, ty, [condition, arms[0], arms[1]]);
        }
        if self.uses(SpirvForm::SpecConstants) {
            return Value::new(self.spec_constant(scalar, bits, other), ty);
        }
        if bits == 0 { Value::new(self.number(ty, 0), ty) } else { self.constant(ty, &[bits]) }
    }

    /// A specialisation constant that ends up with the value `bits`. If the host sets it, its default is `other`.
    pub(super) fn spec_constant(&mut self, scalar: Scalar, bits: u64, other: u64) -> Word {
        let ty = self.num_type(scalar.with_lanes(1));
        let [own, other] = [bits, other].map(|bits| (Op::SpecConstant, vec![literal_operand(scalar, bits)]));
        let id = self.specialised(ty, own, other, scalar.bytes(bits).collect());
        self.note_constant(id, vec![scalar.unsigned().wrap(bits)], true)
    }

    fn spec_boolean(&mut self, value: bool) -> Word {
        let ty = self.bool_type(1);
        let [own, other] =
            [value, !value].map(|it| (if it { Op::SpecConstantTrue } else { Op::SpecConstantFalse }, Vec::new()));
        let id = self.specialised(ty, own, other, vec![value.into()]);
        self.note_constant(id, Vec::new(), true)
    }

    /// Declares either `own`, or `other` together with the `bytes` that the host must set it to.
    fn specialised(&mut self, ty: Word, own: (Op, Vec<Operand>), other: (Op, Vec<Operand>), bytes: Vec<u8>) -> Word {
        let key = [declaration_key(own.0, Some(ty), &own.1), declaration_key(other.0, None, &other.1)].concat();
        if let Some(&id) = self.declared.get(&key) {
            return id;
        }
        let spec_id = self.spec_ids;
        self.spec_ids += 1;
        let is_set = !self.spec_ids.is_multiple_of(UNSET_PERIOD) && self.uses(SpirvForm::SetSpecConstants);
        self.spec_constants.extend(is_set.then_some((spec_id, bytes)));
        let (opcode, operands) = if is_set { other } else { own };
        let id = self.declare_distinct(opcode, Some(ty), operands);
        self.decorate(id, Decoration::SpecId, Some(Operand::LiteralBit32(spec_id)));
        self.declared.insert(key, id);
        id
    }
}
