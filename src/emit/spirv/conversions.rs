//! Conversions between types.

use itertools::Itertools;
use spirv::{Decoration, FPRoundingMode, Op};

use super::{Printer, Value, ids};
use crate::ir::{Conversion, Num, Rounding, Scalar, Type};

pub(super) fn rounding_mode(rounding: Rounding) -> FPRoundingMode {
    match rounding {
        Rounding::Rte => FPRoundingMode::RTE,
        Rounding::Rtz => FPRoundingMode::RTZ,
        Rounding::Rtp => FPRoundingMode::RTP,
        Rounding::Rtn => FPRoundingMode::RTN,
    }
}

impl Printer<'_> {
    /// Converts `value` as an assignment to a `ty` does, and splats a scalar to a vector.
    pub(super) fn coerce(&mut self, value: Value, ty: &Type) -> Value {
        match (&value.ty, ty) {
            (Type::Num(from), Type::Num(to)) => {
                let needs_splat = from.lanes != to.lanes;
                let converted = self.convert_plainly(value, to.scalar);
                if needs_splat { self.splat(converted, to.lanes) } else { converted }
            }
            (from, _) if from.is_null() => self.null(ty),
            (Type::Pointer(from), Type::Pointer(to)) if from.space != to.space => {
                let ty_id = self.type_id(ty);
                Value::new(self.op(Op::PtrCastToGeneric, ty_id, ids([value.id])), ty.clone())
            }
            _ => Value::new(value.id, ty.clone()),
        }
    }

    pub(super) fn convert_plainly(&mut self, value: Value, to: Scalar) -> Value {
        let conversion = Conversion::plain(value.num().of(to));
        self.convert(value, conversion)
    }

    pub(super) fn convert(&mut self, value: Value, Conversion { to, saturate, rounding }: Conversion) -> Value {
        let (from, target) = (value.num().scalar, to.scalar);
        let are_integers = !from.is_float() && !target.is_float();
        let changes_sign = are_integers && saturate && from.is_signed() != target.is_signed();
        let opcode = match (from.is_float(), target.is_float()) {
            _ if changes_sign && from.is_signed() => Op::SatConvertSToU,
            _ if changes_sign => Op::SatConvertUToS,
            _ if from == target || (are_integers && from.size() == target.size()) => return Value::new(value.id, to),
            (false, false) if from.is_signed() => Op::SConvert,
            (false, false) => Op::UConvert,
            (false, true) if from.is_signed() => Op::ConvertSToF,
            (false, true) => Op::ConvertUToF,
            (true, false) if target.is_signed() => Op::ConvertFToS,
            (true, false) => Op::ConvertFToU,
            (true, true) => Op::FConvert,
        };
        if let Some(lanes) = self.fixed_lanes(&value).filter(|_| are_integers && !saturate) {
            return self.constant(to, &lanes);
        }
        let saturation = (saturate && !changes_sign).then_some((Decoration::SaturatedConversion, None));
        let mode =
            rounding.filter(|_| !are_integers).map(|it| (Decoration::FPRoundingMode, Some(rounding_mode(it).into())));
        let decorations = saturation.into_iter().chain(mode).collect_vec();
        let is_in_range =
            |bits: &u64| (target.lowest() as f64..target.highest() as f64).contains(&from.to_float(*bits));
        let is_defined = !matches!(opcode, Op::ConvertFToS | Op::ConvertFToU)
            || self.body.is_none()
            || self.known_lanes(&value).is_some_and(|lanes| lanes.iter().all(is_in_range));
        if decorations.is_empty() && is_defined {
            return self.compute(opcode, to, [value.id]);
        }
        let ty = self.num_type(to);
        let id = self.emit(opcode, ty, ids([value.id]));
        decorations.into_iter().for_each(|(decoration, operand)| self.decorate(id, decoration, operand));
        Value::new(id, to)
    }

    /// Reinterprets a scalar or vector as another that has as many bits.
    pub(super) fn bitcast(&mut self, value: Value, to: Num) -> Value {
        match self.fixed_lanes(&value).filter(|lanes| lanes.len() == usize::from(to.lanes)) {
            _ if self.type_id(&value.ty) == self.num_type(to) => Value::new(value.id, to),
            Some(lanes) => self.constant(to, &lanes),
            None => self.compute(Op::Bitcast, to, [value.id]),
        }
    }

    /// Casts a pointer to `ty`, which is a pointer into the same address space.
    pub(super) fn cast_pointer(&mut self, pointer: Value, ty: &Type) -> Value {
        let [from, to] = [&pointer.ty, ty].map(|ty| self.type_id(ty));
        Value::new(if from == to { pointer.id } else { self.op(Op::Bitcast, to, ids([pointer.id])) }, ty.clone())
    }
}
