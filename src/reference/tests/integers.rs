//! Compares the reference's integer arithmetic with Rust's primitives, which share no code with the reference.

use itertools::iproduct;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use crate::ir::{Conversion, Op, Scalar, TypeRule};
use crate::reference::{apply, convert};

/// An independent definition of each operation on one type. The closure returns `None` where the operation is
/// undefined.
macro_rules! definition {
    ($ty:ty, $unsigned:ty, $wide:ty) => {
        |op: Op, [a, b, c]: [u64; 3]| -> Option<u64> {
            let (x, y, z) = (a as $ty, b as $ty, c as $ty);
            let (signed, bits) = (<$ty>::MIN != 0, <$ty>::BITS);
            let unless_overflow = |(value, overflows): ($ty, bool)| (!(signed && overflows)).then_some(value);
            let high = ((x as $wide * y as $wide) >> bits) as $ty;
            let fits_24 = |value: $ty| value.wrapping_shl(8).wrapping_shr(8) == value;
            let value: $ty = match op {
                Op::Add => unless_overflow(x.overflowing_add(y))?,
                Op::Sub => unless_overflow(x.overflowing_sub(y))?,
                Op::Mul => unless_overflow(x.overflowing_mul(y))?,
                Op::Negate => unless_overflow(x.overflowing_neg())?,
                Op::Div => x.checked_div(y)?,
                Op::Rem => x.checked_rem(y)?,
                Op::And => x & y,
                Op::Or => x | y,
                Op::Xor => x ^ y,
                Op::Complement => !x,
                Op::Shl => unless_overflow((x.wrapping_shl(b as u32), x.leading_zeros() <= b as u32 % bits))?,
                Op::Shr => x.wrapping_shr(b as u32),
                Op::Lt => (x < y).into(),
                Op::Le => (x <= y).into(),
                Op::Gt => (x > y).into(),
                Op::Ge => (x >= y).into(),
                Op::Eq => (x == y).into(),
                Op::Ne => (x != y).into(),
                Op::LogicalAnd => ![x, y].contains(&0) as $ty,
                Op::LogicalOr => (x | y != 0).into(),
                Op::LogicalNot => (x == 0).into(),
                Op::Abs => return Some(x.abs_diff(0).into()),
                Op::AbsDiff => return Some(x.abs_diff(y).into()),
                Op::AddSat => x.saturating_add(y),
                Op::SubSat => x.saturating_sub(y),
                Op::MadSat => {
                    (x as $wide * y as $wide + z as $wide).clamp(<$ty>::MIN as $wide, <$ty>::MAX as $wide) as $ty
                }
                Op::Hadd => (x & y) + ((x ^ y) >> 1),
                Op::Rhadd => (x | y) - ((x ^ y) >> 1),
                Op::Clamp => (y <= z).then(|| x.max(y).min(z))?,
                Op::Min => x.min(y),
                Op::Max => x.max(y),
                Op::Clz => x.leading_zeros() as $ty,
                Op::Ctz => x.trailing_zeros() as $ty,
                Op::Popcount => x.count_ones() as $ty,
                Op::MulHi => high,
                Op::MadHi => unless_overflow(high.overflowing_add(z))?,
                Op::Rotate => x.rotate_left(b as u32),
                Op::Upsample => return Some(((x as $wide) << bits | y as $unsigned as $wide) as u64),
                Op::Mul24 | Op::Mad24 if !fits_24(x) || !fits_24(y) => return None,
                Op::Mul24 => unless_overflow(x.overflowing_mul(y))?,
                Op::Mad24 => unless_overflow(unless_overflow(x.overflowing_mul(y))?.overflowing_add(z))?,
                Op::Bitselect => x ^ ((x ^ y) & z),
                _ => panic!("{op:?} has no independent definition"),
            };
            Some(value as u64)
        }
    };
}

type Definition = fn(Op, [u64; 3]) -> Option<u64>;

fn check(ty: Scalar, definition: Definition, values: &[u64], third: impl Fn(u64, u64) -> Vec<u64>) {
    let moves_lanes =
        |op: Op| matches!(op.type_rule(), TypeRule::Choose | TypeRule::Select | TypeRule::Shuffle | TypeRule::Across);
    for &op in Op::VARIANTS.iter().filter(|op| op.domain().holds(ty) && !moves_lanes(**op)) {
        for (&a, &b) in iproduct!(values, &values[..if op.arity() > 1 { values.len() } else { 1 }]) {
            for c in if op.arity() > 2 { third(a, b) } else { vec![0] } {
                let operands =
                    [ty.wrap(a), if op == Op::Upsample { ty.unsigned().wrap(b) } else { ty.wrap(b) }, ty.wrap(c)];
                assert_eq!(apply(op, ty, operands).ok(), definition(op, operands), "{op:?} of {ty} {operands:x?}");
            }
        }
    }
}

#[test]
fn every_char_operand() {
    check(Scalar::Char, definition!(i8, u8, i16), &Vec::from_iter(0..256), |_, _| Vec::from_iter(0..256));
}

#[test]
fn every_uchar_operand() {
    check(Scalar::UChar, definition!(u8, u8, u16), &Vec::from_iter(0..256), |_, _| Vec::from_iter(0..256));
}

pub fn samples(bits: u32) -> Vec<u64> {
    let mut random = ChaCha8Rng::seed_from_u64(bits.into());
    let edges = iproduct!([0, 7, 8, 15, 23, 24, bits / 2, bits - 2, bits - 1], [-1, 0, 1])
        .map(|(power, nudge)| (1u64 << power).wrapping_add_signed(nudge));
    edges
        .flat_map(|value| [value, value.wrapping_neg()])
        .chain((0..60).map(|shift| random.next_u64() >> shift))
        .collect()
}

#[test]
fn wider_operands_at_boundaries_and_at_random() {
    let definitions: [(Scalar, Definition); 6] = [
        (Scalar::Short, definition!(i16, u16, i32)),
        (Scalar::UShort, definition!(u16, u16, u32)),
        (Scalar::Int, definition!(i32, u32, i64)),
        (Scalar::UInt, definition!(u32, u32, u64)),
        (Scalar::Long, definition!(i64, u64, i128)),
        (Scalar::ULong, definition!(u64, u64, u128)),
    ];
    for (ty, definition) in definitions {
        check(ty, definition, &samples(ty.bits()), |a, b| {
            vec![0, ty.lowest() as u64, ty.highest() as u64, a.wrapping_mul(31) ^ b]
        });
    }
}

#[test]
fn conversions_wrap_or_saturate() {
    macro_rules! to {
        ($($scalar:ident $ty:ty),*) => { $(
            for (from, bits) in iproduct!(Scalar::INTEGERS, samples(64).into_iter().chain(0..256)) {
                let (bits, plain) = (from.wrap(bits), Conversion::plain(Scalar::$scalar.with_lanes(1)));
                let value = from.to_integer(bits);
                let saturated = <$ty>::try_from(value).unwrap_or(if value < 0 { <$ty>::MIN } else { <$ty>::MAX });
                assert_eq!(convert(from, plain, bits), Ok(value as $ty as u64));
                assert_eq!(convert(from, Conversion { saturate: true, ..plain }, bits), Ok(saturated as u64));
            }
        )* };
    }
    to!(Char i8, UChar u8, Short i16, UShort u16, Int i32, UInt u32, Long i64, ULong u64);
}
