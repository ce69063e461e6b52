//! Calls of the bit-field functions and the integer dot products.

use itertools::Itertools;
use strum::VariantArray;

use super::Feature;
use super::builder::Builder;
use crate::ir::{Block, Expr, Extension, Kind, Num, Op, Scalar};

fn feature_of(function: Extension) -> Feature {
    if function.is_dot_product() { Feature::DotProducts } else { Feature::BitFields }
}

impl Builder<'_> {
    /// Returns `weight` if the case has one of these extensions and 0 otherwise.
    pub fn extension_weight(&self, weight: u32) -> u32 {
        self.weight(Feature::BitFields, weight).max(self.weight(Feature::DotProducts, weight))
    }

    pub fn extension_statement(&mut self, out: &mut Block) -> Option<()> {
        let lanes = if self.sometimes(Feature::Vectors, 50) { self.dice.pick(&Num::LANES) } else { 1 };
        let (ty, depth) = (self.dice.pick(&Scalar::INTEGERS).with_lanes(lanes), self.dice.below(2));
        let call = self.extension_call(ty, depth)?;
        self.bind_result(out, self.num_of(&call), call);
        Some(())
    }

    /// Returns a call. If the function has many overloads, its operands have the type `ty`.
    pub fn extension_call(&mut self, ty: Num, depth: u32) -> Option<Expr> {
        let weight = |function: Extension| match function {
            Extension::Dot | Extension::DotAccSat => 4 * u32::from(self.permits(Feature::Vectors)),
            _ => 1,
        };
        let offered = Extension::VARIANTS.iter().filter(|&&function| self.has(feature_of(function)));
        let table = offered.map(|&function| (weight(function), function)).collect_vec();
        let function = self.dice.weighted(&table);
        let mut bytes = || Scalar::integer(1, self.dice.chance(50)).with_lanes(4);
        let [first, second] = if function.is_dot_product() { [bytes(), bytes()] } else { [ty; 2] };
        let (_, types) = function.signature(first, second)?;
        self.uses(feature_of(function));
        let mut args = types.iter().map(|&ty| self.extension_operand(ty, depth)).collect_vec();
        match &mut args[..] {
            [_, _, accumulator] if function.is_dot_product() && self.dice.chance(60) => {
                let limit = self.dice.pick(&[types[2].scalar.highest(), types[2].scalar.lowest()]);
                let distance = accumulator.take().op(Op::And, Expr::int(0xFFFF));
                *accumulator = Expr::literal(types[2].scalar, limit as u64).op(Op::Xor, distance);
            }
            [_, .., offset, count] if !function.is_dot_product() => self.bound_field(ty.scalar.bits(), offset, count),
            _ => {}
        }
        Some(Kind::Extension(function).of(args))
    }

    fn extension_operand(&mut self, ty: Num, depth: u32) -> Expr {
        if self.dice.chance(25) { self.constant(ty) } else { self.exact_expr(ty, depth) }
    }

    /// Makes the field of `count` bits at `offset` fit in `width` bits. Empty fields and full ones are common.
    fn bound_field(&mut self, width: u32, offset: &mut Expr, count: &mut Expr) {
        let mut up_to = |limit: u32| {
            let (any, byte) = (self.dice.between(0, limit), 8 * self.dice.between(0, limit / 8));
            self.dice.pick(&[any, any, byte, 0, limit])
        };
        let known_offset = up_to(width);
        let known_count = up_to(width - known_offset);
        let modulo = |value: &mut Expr, limit: u32| value.take().op(Op::Rem, Expr::uint(limit + 1));
        (*offset, *count) = match self.dice.below(4) {
            0 => (Expr::uint(known_offset), Expr::uint(known_count)),
            1 => (Expr::uint(known_offset), modulo(count, width - known_offset)),
            2 => (modulo(offset, width - known_count), Expr::uint(known_count)),
            _ => {
                let offset = modulo(offset, width);
                (offset.clone(), modulo(count, width).op(Op::Min, Expr::uint(width).op(Op::Sub, offset)))
            }
        };
    }
}
