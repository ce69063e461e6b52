//! Conversions of one lane between types.

use std::cmp::Ordering;

use half::f16;

use super::fault::refuse_if;
use super::{Fault, float};
use crate::ir::{Conversion, Rounding, Scalar};

pub fn convert(from: Scalar, conversion: Conversion, bits: u64) -> Result<u64, Fault> {
    let Conversion { saturate, rounding, .. } = conversion;
    let to = conversion.to.scalar;
    let clamped = |value: i128| value.clamp(to.lowest(), to.highest());
    match (from.is_float(), to.is_float()) {
        (false, false) if saturate => Ok(clamped(from.to_integer(bits)) as u64),
        (false, false) => Ok(to.wrap(bits)),
        (false, true) => {
            let exact = from.to_integer(bits);
            let nearest = if to == Scalar::Float { f64::from(exact as f32) } else { exact as f64 };
            let nearest = to.float_bits(nearest);
            Ok(apply_rounding_mode(nearest, (to.to_float(nearest) as i128).cmp(&exact), exact < 0, rounding))
        }
        (true, true) => {
            let exact = from.to_float(bits);
            let nearest = float::rounded(to, exact)?;
            let error = to.to_float(nearest).partial_cmp(&exact).unwrap_or(Ordering::Equal);
            Ok(apply_rounding_mode(nearest, error, exact < 0.0, rounding))
        }
        (true, false) => {
            let exact = from.to_float(bits);
            // Before OpenCL 3.1, the specification only says that a saturating conversion "should" turn NaN into zero.
            refuse_if(exact.is_nan(), Fault::Domain)?;
            let integer = match rounding.unwrap_or(Rounding::Rtz) {
                Rounding::Rte => exact.round_ties_even(),
                Rounding::Rtz => exact.trunc(),
                Rounding::Rtp => exact.ceil(),
                Rounding::Rtn => exact.floor(),
            } as i128;
            // The specification does not say whether the range is checked before or after rounding.
            let outside = clamped(exact.floor() as i128) != exact.floor() as i128
                || clamped(exact.ceil() as i128) != exact.ceil() as i128;
            refuse_if(outside && !saturate, Fault::Domain).map(|()| clamped(integer) as u64)
        }
    }
}

/// Turns a float that was rounded to nearest into the result for `rounding`, which is at most one ulp away. `error` is
/// how `nearest` compares with the exact value. Adjacent floats of one sign have adjacent bit patterns.
fn apply_rounding_mode(nearest: u64, error: Ordering, negative: bool, rounding: Option<Rounding>) -> u64 {
    let magnitude_error = if negative { error.reverse() } else { error };
    let wants_larger = match rounding.unwrap_or(Rounding::Rte) {
        Rounding::Rte => return nearest,
        Rounding::Rtz => false,
        Rounding::Rtp => !negative,
        Rounding::Rtn => negative,
    };
    match (magnitude_error, wants_larger) {
        (Ordering::Less, true) => nearest + 1,
        (Ordering::Greater, false) => nearest - 1,
        _ => nearest,
    }
}

pub fn reinterpret(from: Scalar, to: Scalar, bits: u64) -> Result<u64, Fault> {
    let is_nan = |ty: Scalar| ty.is_float() && ty.to_float(bits).is_nan();
    refuse_if(is_nan(from), Fault::UnspecifiedFloat)?;
    if to.is_float() {
        float::check_bits(to, to.wrap(bits))?;
    }
    Ok(to.wrap(bits))
}

pub fn to_half(bits: u64, rounding: Option<Rounding>) -> Result<u64, Fault> {
    let exact = f32::from_bits(bits as u32);
    let nearest = f16::from_f32(exact);
    let error = nearest.to_f32().partial_cmp(&exact).ok_or(Fault::UnspecifiedFloat)?;
    Ok(apply_rounding_mode(nearest.to_bits().into(), error, exact < 0.0, rounding))
}

pub fn from_half(bits: u64) -> Result<u64, Fault> {
    let half = f16::from_bits(bits as u16);
    refuse_if(half.is_nan(), Fault::UnspecifiedFloat).map(|()| half.to_f32().to_bits().into())
}
