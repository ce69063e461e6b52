//! The floating-point operations for which the specification allows exactly one result.
//!
//! A `float` or a `half` is computed in `f64` and rounded again, which for `+`, `-` and `*` gives the correctly rounded
//! result. Subnormals of these two types, and signalling NaNs, are refused wherever they could arise, so neither occurs
//! as an operand.

use super::Fault;
use super::fault::refuse_if;
use crate::ir::{Op, Scalar, Split};

/// Rounds `exact` to `ty`. Fails if a device may flush the value to zero.
pub fn rounded(ty: Scalar, exact: f64) -> Result<u64, Fault> {
    let tiny = ty.may_flush() && exact != 0.0 && exact.abs() < ty.least_normal();
    refuse_if(tiny, Fault::UnspecifiedFloat)?;
    Ok(ty.float_bits(if exact.is_nan() { f64::NAN } else { exact }))
}

/// Refuses the bit patterns that devices may treat differently: signalling NaNs, and subnormals that may be flushed.
pub fn check_bits(ty: Scalar, bits: u64) -> Result<(), Fault> {
    let quiet = 1 << (ty.fraction_bits() - 1);
    let value = ty.to_float(bits);
    refuse_if(value.is_nan() && bits & quiet == 0, Fault::UnspecifiedFloat)?;
    rounded(ty, value).map(drop)
}

pub fn apply(op: Op, ty: Scalar, [a, b, c]: [u64; 3]) -> Result<u64, Fault> {
    let (x, y, z) = (ty.to_float(a), ty.to_float(b), ty.to_float(c));
    let is_single = ty == Scalar::Float;
    let refuse_mixed_zeros = |x: f64, y: f64| refuse_if(x == y && x.to_bits() != y.to_bits(), Fault::UnspecifiedFloat);
    let require_finite = |values: &[f64]| refuse_if(values.iter().any(|value| !value.is_finite()), Fault::Domain);
    let exact = match op {
        Op::Add => x + y,
        Op::Sub => x - y,
        Op::Mul => x * y,
        Op::Div => x / y,
        Op::Negate => -x,
        Op::Fma if is_single => {
            rounded(ty, x.mul_add(y, z))?;
            (x as f32).mul_add(y as f32, z as f32).into()
        }
        Op::Fma => x.mul_add(y, z),
        Op::Sqrt => x.sqrt(),
        Op::Ceil => x.ceil(),
        Op::Floor => x.floor(),
        Op::Trunc => x.trunc(),
        Op::Round => x.round(),
        Op::Rint => x.round_ties_even(),
        Op::Fabs => x.abs(),
        Op::Copysign => refuse_if(y.is_nan(), Fault::UnspecifiedFloat).map(|()| x.copysign(y))?,
        Op::Fdim => libm::fdim(x, y),
        Op::Fmod => libm::fmod(x, y),
        Op::Remainder => libm::remainder(x, y),
        // The limit keeps a `float` from underflowing `f64` unnoticed.
        Op::Ldexp if ty.may_flush() => libm::ldexp(x, (b as i32).clamp(-500, 500)),
        Op::Ldexp => libm::ldexp(x, b as i32),
        Op::Ilogb => return refuse_if(x == 0.0 || !x.is_finite(), Fault::Domain).map(|()| libm::ilogb(x) as u64),
        Op::Logb if x == 0.0 => f64::NEG_INFINITY,
        Op::Logb if x.is_finite() => libm::ilogb(x).into(),
        Op::Logb => x.abs(),
        Op::Nextafter if x == y => y,
        Op::Nextafter if x.is_nan() || y.is_nan() => f64::NAN,
        Op::Nextafter if x == 0.0 => ty.to_float(1).copysign(y),
        Op::Nextafter => ty.to_float(if (y > x) == (x > 0.0) { a + 1 } else { a - 1 }),
        Op::Minmag | Op::Maxmag if x.abs() != y.abs() && !x.is_nan() && !y.is_nan() => {
            if (x.abs() < y.abs()) == (op == Op::Minmag) { x } else { y }
        }
        Op::Fmin | Op::Minmag => refuse_mixed_zeros(x, y).map(|()| x.min(y))?,
        Op::Fmax | Op::Maxmag => refuse_mixed_zeros(x, y).map(|()| x.max(y))?,
        Op::Min => require_finite(&[x, y]).and(refuse_mixed_zeros(x, y)).map(|()| x.min(y))?,
        Op::Max => require_finite(&[x, y]).and(refuse_mixed_zeros(x, y)).map(|()| x.max(y))?,
        Op::Clamp => {
            require_finite(&[x, y, z]).and(refuse_if(y > z, Fault::Domain))?;
            refuse_mixed_zeros(x, y).and(refuse_mixed_zeros(x.max(y), z)).map(|()| x.clamp(y, z))?
        }
        Op::Sign if x.is_nan() => 0.0,
        Op::Sign if x == 0.0 => x,
        Op::Sign => x.signum(),
        Op::Step => refuse_if(x.is_nan() || y.is_nan(), Fault::Domain).map(|()| if y < x { 0.0 } else { 1.0 })?,
        _ => return predicate(op, x, y).map(u64::from),
    };
    rounded(ty, exact)
}

/// The part of a float that `split` returns, and the part that it stores.
pub fn parts(split: Split, ty: Scalar, bits: u64) -> [u64; 2] {
    let x = ty.to_float(bits);
    let below_one = ty.to_float(ty.number(1) - 1);
    match split {
        Split::Frexp => {
            let (fraction, exponent) = libm::frexp(x);
            [ty.float_bits(fraction), exponent as u64]
        }
        _ if x.is_nan() => [bits; 2],
        _ if x.is_infinite() || x == 0.0 => [ty.float_bits(0f64.copysign(x)), bits],
        Split::Fract => [(x - x.floor()).min(below_one), x.floor()].map(|part| ty.float_bits(part)),
        Split::Modf => [x.fract().copysign(x), x.trunc()].map(|part| ty.float_bits(part)),
    }
}

fn predicate(op: Op, x: f64, y: f64) -> Result<bool, Fault> {
    Ok(match op {
        Op::Lt | Op::Isless => x < y,
        Op::Le | Op::Islessequal => x <= y,
        Op::Gt | Op::Isgreater => x > y,
        Op::Ge | Op::Isgreaterequal => x >= y,
        Op::Eq | Op::Isequal => x == y,
        Op::Ne | Op::Isnotequal => x != y,
        Op::Islessgreater => x.partial_cmp(&y).is_some_and(|order| order.is_ne()),
        Op::Isordered => x.partial_cmp(&y).is_some(),
        Op::Isunordered => x.partial_cmp(&y).is_none(),
        Op::Isnan => x.is_nan(),
        Op::Isinf => x.is_infinite(),
        Op::Isfinite => x.is_finite(),
        Op::Isnormal => x.is_normal(),
        Op::Signbit => refuse_if(x.is_nan(), Fault::UnspecifiedFloat).map(|()| x.is_sign_negative())?,
        _ => unreachable!("{op:?} is not an operation on float lanes"),
    })
}

/// Whether the `result` of an operation on halves could differ on a device that rounds towards zero.
pub fn depends_on_rounding(op: Op, operands: [u64; 3], result: u64) -> bool {
    let wide = operands.map(|bits| Scalar::Half.to_float(bits).to_bits());
    let exact = || apply(op, Scalar::Double, wide).map(f64::from_bits);
    let was_rounded_away = |exact: f64| Scalar::Half.to_float(result).abs() > exact.abs();
    op == Op::Ldexp
        || (matches!(op, Op::Add | Op::Sub | Op::Mul | Op::Fma | Op::Fdim) && exact().is_ok_and(was_rounded_away))
}
