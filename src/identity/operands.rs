//! Builds an expression that depends on all operands of an operation, to stand in for that operation.

use itertools::Itertools;

use super::traits::Trait;
use crate::ir::{Expr, Kind, Num, Op, Program, Scalar};

/// Combines values without the operation `avoided`.
#[derive(Clone, Copy)]
pub(super) struct Combiner<'a> {
    pub avoided: &'a Trait,
}

impl Combiner<'_> {
    /// An operator whose result depends on both operands.
    pub fn op(self, scalar: Scalar) -> Op {
        let [usual, other] = if scalar.is_float() { [Op::Add, Op::Sub] } else { [Op::Xor, Op::Add] };
        if usual.name() == self.avoided.name { other } else { usual }
    }

    /// Converts `value` from type `from` to type `to`, without any conversion that could be undefined.
    pub fn as_type(self, mut value: Expr, mut from: Num, to: Num) -> Expr {
        if from.scalar.is_float() && !to.scalar.is_float() {
            from = from.of(from.scalar.unsigned());
            value = value.reinterpret(from);
        }
        if from.lanes == to.lanes {
            return value.converted(from, to.scalar);
        }
        let lane = |at: u8| if from.is_vector() { value.clone().swizzle([at % from.lanes]) } else { value.clone() };
        let scalar = |at: u8| lane(at).converted(from.scalar.with_lanes(1), to.scalar);
        if to.is_vector() && from.is_vector() {
            return Kind::Vector(to).of((0..to.lanes).map(scalar).collect_vec());
        }
        let all = (0..from.lanes).map(scalar).reduce(|left, right| left.op(self.op(to.scalar), right));
        let all = all.expect("a number has a lane").cast(to.scalar.with_lanes(1));
        if to.is_vector() { all.cast(to) } else { all }
    }

    /// A value of type `to` that depends on each numeric operand, or 1 if there is no such operand.
    pub fn combine(self, typing: &Program, operands: &[Expr], to: Num) -> Expr {
        // Changing the number of lanes would need new swizzles.
        let is_usable = |from: &Num| self.avoided.name != "swizzle" || from.lanes == to.lanes;
        let operands = operands.iter().filter_map(|arg| Some((arg, typing.num_of(arg).filter(is_usable)?)));
        let combined = operands.map(|(arg, from)| self.as_type(arg.clone(), from, to)).reduce(|left, right| {
            let both = left.op(self.op(to.scalar), right);
            let promoted = typing.num_of(&both).unwrap_or(to);
            both.converted(promoted, to.scalar)
        });
        combined.unwrap_or_else(|| Expr::number(to, 1))
    }
}
