//! Evaluates an operation on one lane. Floating-point operations are passed on to `float.rs`.

use super::Fault;
use super::fault::refuse_if;
use crate::ir::{Op, Scalar};

/// Applies `op` in type `ty`, to which the operands are already converted. A predicate returns 0 or 1.
///
/// The machine itself evaluates the operations that select, shuffle or reduce lanes.
pub fn apply(op: Op, ty: Scalar, [a, b, c]: [u64; 3]) -> Result<u64, Fault> {
    if ty.is_float() {
        return super::float::apply(op, ty, [a, b, c]);
    }
    let (x, y, z) = (ty.to_integer(a), ty.to_integer(b), ty.to_integer(c));
    let width = ty.bits();
    let unsigned_bits = ty.unsigned().wrap(a);
    let count = b as u32 & (width - 1);
    let check_overflow = |value: i128| {
        refuse_if(ty.is_signed() && !(ty.lowest()..=ty.highest()).contains(&value), Fault::Overflow)?;
        Ok(ty.wrap(value as u64))
    };
    let saturated = |value: i128| value.clamp(ty.lowest(), ty.highest()) as u64;
    // Only a product of two ulongs overflows an `i128`, and the wrapped result still has the correct bits.
    let product = || x.wrapping_mul(y);
    let high_half = || ty.to_integer(ty.wrap((product() >> width) as u64));
    Ok(match op {
        Op::Add => check_overflow(x + y)?,
        Op::Sub => check_overflow(x - y)?,
        Op::Mul => check_overflow(product())?,
        Op::Negate => check_overflow(-x)?,
        Op::Div | Op::Rem => {
            refuse_if(y == 0, Fault::DivisionByZero)?;
            let quotient = check_overflow(x / y)?;
            if op == Op::Div { quotient } else { (x % y) as u64 }
        }
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::Complement => ty.wrap(!a),
        // OpenCL C leaves it unclear whether C99's limits on signed `<<` apply, so a case must respect them.
        Op::Shl => refuse_if(x < 0, Fault::Overflow).and_then(|()| check_overflow(x << count))?,
        Op::Shr => (x >> count) as u64,
        Op::Lt => (x < y).into(),
        Op::Le => (x <= y).into(),
        Op::Gt => (x > y).into(),
        Op::Ge => (x >= y).into(),
        Op::Eq => (x == y).into(),
        Op::Ne => (x != y).into(),
        Op::LogicalAnd => (a != 0 && b != 0).into(),
        Op::LogicalOr => (a != 0 || b != 0).into(),
        Op::LogicalNot => (a == 0).into(),
        Op::Abs => x.unsigned_abs() as u64,
        Op::AbsDiff => x.abs_diff(y) as u64,
        Op::AddSat => saturated(x + y),
        Op::SubSat => saturated(x - y),
        Op::MadSat => saturated(x.saturating_mul(y).saturating_add(z)),
        Op::Hadd => ((x + y) >> 1) as u64,
        Op::Rhadd => ((x + y + 1) >> 1) as u64,
        Op::Clamp => refuse_if(y > z, Fault::Domain).map(|()| x.clamp(y, z) as u64)?,
        Op::Min => x.min(y) as u64,
        Op::Max => x.max(y) as u64,
        Op::Clz => (unsigned_bits.leading_zeros() - (64 - width)).into(),
        Op::Ctz => unsigned_bits.trailing_zeros().min(width).into(),
        Op::Popcount => unsigned_bits.count_ones().into(),
        Op::MulHi => high_half() as u64,
        Op::MadHi => check_overflow(high_half() + z)?,
        Op::Rotate => ty.wrap(unsigned_bits << count | unsigned_bits >> ((width - count) % width)),
        Op::Upsample => a << width | b,
        Op::Mul24 | Op::Mad24 => {
            let range = ty.lowest() >> 8..=ty.highest() >> 8;
            refuse_if(!range.contains(&x) || !range.contains(&y), Fault::Domain)?;
            check_overflow(product())?;
            check_overflow(product() + if op == Op::Mad24 { z } else { 0 })?
        }
        Op::Bitselect => a & !c | b & c,
        _ => unreachable!("{op:?} is not an operation on integer lanes"),
    })
}
