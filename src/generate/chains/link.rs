//! The links of a chain: the operations and idioms from which its expressions are composed.

use itertools::Itertools;

use super::Chains;
use crate::generate::Feature;
use crate::generate::builder::Builder;
use crate::generate::expr::COMPARISONS;
use crate::ir::{Block, Expr, Num, Op, Scalar};

/// One step of a chain: a single operation, or an idiom of a few operations that compilers match as one.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Op(Op),
    Test,
    Select,
    /// A comparison that selects one of its own operands.
    MinMax,
    AbsSelect,
    RangeCheck,
    Narrow,
    /// An operation at twice the width, whose result is shifted right and truncated.
    Wide,
    Carry,
    BitField,
    Funnel,
    /// A funnel shift or a rotation by an amount that is not constant.
    VariableFunnel,
    /// A test of whether a product overflows.
    CheckedProduct,
    /// A vector comparison, reduced to a scalar by `any` or `all`.
    AllLanes,
    /// Two comparisons, joined by a bitwise operator or by `==`.
    Predicates,
    Swizzle,
    /// A bit-field insert: some bits of one operand replace bits of the other.
    BitInsert,
    /// A permutation of the bytes of both operands.
    Permute,
    /// The dot product of the bytes of both operands.
    ByteDot,
    /// An integer operation that clears, sets or flips the sign bit of a float.
    SignBit,
    /// An expression in the case's other type, converted to the current type.
    OtherType,
}

const LINKS: [(u32, Link); 58] = {
    use Op::*;
    [
        (6, Link::Op(Add)),
        (6, Link::Op(Sub)),
        (4, Link::Op(Mul)),
        (4, Link::Op(And)),
        (4, Link::Op(Or)),
        (4, Link::Op(Xor)),
        (4, Link::Op(Shl)),
        (5, Link::Op(Shr)),
        (5, Link::Op(Negate)),
        (3, Link::Op(Complement)),
        (2, Link::Op(Div)),
        (2, Link::Op(Rem)),
        (5, Link::Op(Min)),
        (5, Link::Op(Max)),
        (3, Link::Op(Abs)),
        (1, Link::Op(AbsDiff)),
        (1, Link::Op(AddSat)),
        (1, Link::Op(SubSat)),
        (1, Link::Op(Hadd)),
        (1, Link::Op(Rhadd)),
        (1, Link::Op(Clz)),
        (1, Link::Op(Popcount)),
        (2, Link::Op(MulHi)),
        (1, Link::Op(Mad24)),
        (1, Link::Op(Rotate)),
        (1, Link::Op(Bitselect)),
        (1, Link::Op(Mul24)),
        (1, Link::Op(MadHi)),
        (4, Link::Op(Fabs)),
        (3, Link::Op(Fmin)),
        (3, Link::Op(Fmax)),
        (2, Link::Op(Copysign)),
        (2, Link::Op(Fma)),
        (1, Link::Op(Floor)),
        (1, Link::Op(Ceil)),
        (1, Link::Op(Trunc)),
        (1, Link::Op(Rint)),
        (1, Link::Op(Round)),
        (1, Link::Op(Isnan)),
        (3, Link::Test),
        (4, Link::Select),
        (3, Link::MinMax),
        (2, Link::AbsSelect),
        (2, Link::RangeCheck),
        (6, Link::Narrow),
        (3, Link::Wide),
        (2, Link::Carry),
        (3, Link::BitField),
        (2, Link::Funnel),
        (2, Link::VariableFunnel),
        (1, Link::CheckedProduct),
        (3, Link::AllLanes),
        (3, Link::Predicates),
        (6, Link::Swizzle),
        (2, Link::BitInsert),
        (2, Link::Permute),
        (1, Link::ByteDot),
        (3, Link::SignBit),
    ]
};

impl Link {
    pub fn is_unary(self) -> bool {
        matches!(
            self,
            Link::AbsSelect | Link::Narrow | Link::BitField | Link::RangeCheck | Link::Swizzle | Link::SignBit
        ) || matches!(self, Link::Op(op) if op.arity() == 1)
    }

    /// Whether the link's expression contains an operand more than once.
    fn repeats_operands(self) -> bool {
        matches!(self, Link::MinMax | Link::AbsSelect | Link::RangeCheck | Link::Carry | Link::Permute | Link::ByteDot)
            || matches!(self, Link::Funnel | Link::VariableFunnel | Link::CheckedProduct)
    }
}

impl Builder<'_> {
    /// Returns the few links from which this case composes its expressions of type `ty`.
    pub(super) fn draw_links(&mut self, ty: Num) -> Vec<Link> {
        let (scalar, is_integer) = (ty.scalar, !ty.scalar.is_float());
        let may_call = |name: &str| self.permits(Feature::Builtins) && self.selection.allows(name);
        let is_offered = |link: Link| match link {
            Link::Op(op) => op.domain().holds(scalar) && (!op.is_builtin() || may_call(op.name())),
            Link::Test | Link::Select | Link::MinMax | Link::AbsSelect | Link::RangeCheck | Link::Predicates => true,
            Link::Swizzle => ty.is_vector(),
            Link::AllLanes => ty.is_vector() && may_call("all") && may_call("any"),
            Link::SignBit => !is_integer && self.permits(Feature::Conversions),
            Link::Wide => is_integer && scalar.size() < 8,
            Link::Permute => is_integer && scalar.size() > 1,
            Link::ByteDot => is_integer && scalar.size() >= 4,
            _ => is_integer,
        };
        let offered = LINKS.into_iter().filter(|(_, link)| is_offered(*link)).collect_vec();
        (0..self.dice.between(4, 12)).map(|_| self.dice.weighted(&offered)).collect()
    }
}

impl Chains<'_, '_> {
    /// Returns an expression for `value` that is small enough to repeat. A deep expression is stored in a variable.
    fn repeatable(&mut self, out: &mut Block, value: Expr) -> Expr {
        if value.height() <= 2 { value } else { self.builder.temporary(out, self.current.ty, value) }
    }

    /// Returns byte `at` of `value`, sign-extended or zero-extended.
    fn byte(&self, value: &Expr, at: u32, is_signed: bool) -> Expr {
        let shifted_down = if at == 0 { value.clone() } else { self.shifted(value.clone(), Op::Shr, 8 * at) };
        self.cast_to(self.cast_to(shifted_down, Scalar::integer(1, is_signed)), self.current.ty.scalar)
    }

    fn shifted(&self, value: Expr, op: Op, count: u32) -> Expr {
        let element = self.builder.num_of(&value).scalar.with_lanes(1);
        value.op(op, Expr::number(element, count.into()))
    }

    pub(super) fn apply_link(&mut self, link: Link, [first, second]: [Expr; 2], out: &mut Block, depth: u32) -> Expr {
        let (ty, scalar, width) = (self.current.ty, self.current.ty.scalar, self.current.ty.scalar.bits());
        let [first, second] =
            [first, second].map(|it| if link.repeats_operands() { self.repeatable(out, it) } else { it });
        let dice = &mut self.builder.dice;
        let (compare, is_swapped) = (dice.pick(&COMPARISONS), dice.chance(40));
        let count =
            if dice.chance(50) { dice.between(1, width - 1) } else { dice.pick(&[1, width - 1, width / 2, width / 4]) };
        let value = match link {
            Link::Op(op @ (Op::Shl | Op::Shr)) if dice.chance(80) => self.shifted(first, op, count),
            Link::Op(op @ (Op::Div | Op::Rem)) if dice.chance(70) => first.op(op, self.constant()),
            Link::Op(op) => {
                let mut args = vec![first, second];
                args.resize_with(op.arity(), || self.tree(out, depth / 2));
                args.rotate_left(usize::from(is_swapped));
                op.of(args)
            }
            Link::Test => first.op(compare, second),
            Link::Select => Op::Ternary.of([first.op(compare, second), self.tree(out, depth), self.tree(out, 0)]),
            Link::MinMax => {
                let mut arms = [first.clone(), second.clone()];
                arms.rotate_left(usize::from(is_swapped));
                Op::Ternary.of([&[first.op(dice.pick(&COMPARISONS[..4]), second)][..], &arms].concat())
            }
            Link::AbsSelect => {
                let signed = if scalar.is_float() { scalar } else { scalar.signed() };
                let test = self.cast_to(first.clone(), signed).op(compare, Expr::number(ty.of(signed), 0));
                Op::Ternary.of([test, Op::Negate.of([first.clone()]), first])
            }
            Link::RangeCheck => {
                let [low, high] = [first.clone().op(Op::Ge, second), first.clone().op(compare, self.constant())];
                let both = if is_swapped { Op::LogicalOr } else { Op::LogicalAnd };
                Op::Ternary.of([low.op(both, high), first, self.constant()])
            }
            Link::Narrow => {
                let narrower = Scalar::INTEGERS.into_iter().filter(|it| it.size() <= scalar.size() && *it != scalar);
                let narrow = dice.pick(&narrower.collect_vec());
                self.cast_to(first, narrow)
            }
            Link::Wide => {
                let wide = Scalar::integer(scalar.size() * 2, scalar.is_signed() != dice.chance(20));
                let (op, count) = (dice.pick(&[Op::Mul, Op::Add, Op::Mul, Op::Sub]), dice.pick(&[width, width, count]));
                self.shifted(op.of([first, second].map(|it| self.cast_to(it, wide))), Op::Shr, count)
            }
            Link::Carry => {
                let [first, second] = [first, second].map(|it| self.cast_to(it, scalar.unsigned()));
                let (op, test) = if is_swapped { (Op::Sub, Op::Gt) } else { (Op::Add, Op::Lt) };
                let carry = self.cast_to(first.clone().op(op, second), scalar.unsigned()).op(test, first);
                self.tree(out, 0).op(op, self.cast_to(carry, scalar))
            }
            Link::BitField if is_swapped => {
                let unused = dice.between(1, count);
                let shifted_up = self.shifted(self.cast_to(first, scalar.unsigned()), Op::Shl, unused);
                self.shifted(self.cast_to(shifted_up, scalar), Op::Shr, count)
            }
            Link::BitField => {
                let mask = Expr::constant(ty, &[(1 << dice.between(1, width - count)) - 1]);
                self.shifted(first, Op::Shr, count).op(Op::And, mask)
            }
            Link::Funnel => {
                let [high, low] = [first.clone(), if is_swapped { first } else { second }]
                    .map(|it| self.cast_to(it, scalar.unsigned()));
                self.shifted(high, Op::Shl, count).op(Op::Or, self.shifted(low, Op::Shr, width - count))
            }
            Link::VariableFunnel => {
                let [high, low, amount] =
                    [first, second, self.tree(out, 0)].map(|it| self.cast_to(it, scalar.unsigned()));
                let masked = |it: Expr| it.op(Op::And, Expr::number(ty.of(scalar.unsigned()), (width - 1).into()));
                let lower = match is_swapped {
                    true => high.clone().op(Op::Shr, masked(Op::Negate.of([amount.clone()]))),
                    false => self.shifted(low, Op::Shr, 1).op(Op::Shr, masked(Op::Complement.of([amount.clone()]))),
                };
                high.op(Op::Shl, masked(amount)).op(Op::Or, lower)
            }
            Link::CheckedProduct => {
                let [first, second] = [first, second].map(|it| self.cast_to(it, scalar.unsigned()));
                let odd = first.op(Op::Or, Expr::number(ty.of(scalar.unsigned()), 1));
                odd.clone().op(Op::Mul, second.clone()).op(Op::Div, odd).op(Op::Ne, second)
            }
            Link::AllLanes => {
                let test = if is_swapped {
                    Op::Any.of([first.op(compare, second)])
                } else {
                    Op::All.of([first.op(Op::Eq, second)])
                };
                Op::Ternary.of([test, self.tree(out, depth), self.tree(out, 0)])
            }
            Link::Predicates => {
                let (join, other) = (dice.pick(&[Op::And, Op::Or, Op::Xor, Op::Eq]), dice.pick(&COMPARISONS));
                let test = first.op(compare, second).op(join, self.tree(out, depth / 2).op(other, self.tree(out, 0)));
                if is_swapped { test } else { Op::Ternary.of([test, self.tree(out, 0), self.constant()]) }
            }
            Link::Swizzle => first.swizzle((0..ty.lanes).map(|_| dice.below(ty.lanes.into()) as u8).collect_vec()),
            Link::BitInsert => {
                let mask = ((1u64 << dice.between(1, width - count)) - 1) << count;
                let [kept, field] = [!mask, mask].map(|bits| Expr::constant(ty.of(scalar.unsigned()), &[bits]));
                let [first, second] = [first, second].map(|it| self.cast_to(it, scalar.unsigned()));
                first.op(Op::And, kept).op(Op::Or, self.shifted(second, Op::Shl, count).op(Op::And, field))
            }
            Link::Permute => {
                let places = 0..scalar.size().min(4);
                let sources = places.map(|_| (dice.pick(&[&first, &second]), dice.below(scalar.size()))).collect_vec();
                let bytes =
                    sources.into_iter().map(|(value, at)| self.cast_to(self.byte(value, at, false), scalar.unsigned()));
                let placed =
                    bytes.zip(0..).map(|(byte, to)| if to == 0 { byte } else { self.shifted(byte, Op::Shl, 8 * to) });
                placed.reduce(|word, byte| word.op(Op::Or, byte)).expect("there are two bytes or more")
            }
            Link::ByteDot => {
                let [left, right] = [0; 2].map(|_| dice.chance(50));
                let start = self.tree(out, 0);
                let product = |at: u32| self.byte(&first, at, left).op(Op::Mul, self.byte(&second, at, right));
                (0..if is_swapped { 2 } else { 4 }).fold(start, |sum, at| sum.op(Op::Add, product(at)))
            }
            Link::SignBit => {
                let (bits, sign) = (ty.of(Scalar::integer(scalar.size(), false)), 1 << (width - 1));
                let (op, mask) = dice.pick(&[(Op::And, sign - 1), (Op::Or, sign), (Op::Xor, sign)]);
                let changed = first.reinterpret(bits).op(op, Expr::constant(bits, &[mask]));
                self.cast_to(changed, bits.scalar).reinterpret(ty)
            }
            Link::OtherType => unreachable!("`tree` generates conversions from the other type"),
        };
        self.cast_to(value, scalar)
    }
}
