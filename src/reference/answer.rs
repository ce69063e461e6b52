//! What is right for one lane, where the specification may allow a range.

use crate::ir::Scalar;

/// Values are bits, as in a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Exact(u64),
    Within { nearest: u64, low: u64, high: u64 },
    Any,
}

/// The gap between neighbouring values of `ty` at `value`. At a power of two it is the wider one.
pub fn ulp(ty: Scalar, value: f64) -> f64 {
    let magnitude = value.abs().clamp(ty.least_normal(), ty.largest_finite());
    libm::ldexp(1.0, libm::ilogb(magnitude) - ty.fraction_bits() as i32)
}

/// The least value of `ty` that is not below `limit`. Infinity counts as the value after the largest.
fn at_least(ty: Scalar, limit: f64) -> f64 {
    let step = ulp(ty, limit);
    ty.to_float(ty.float_bits((limit / step).ceil() * step))
}

impl Answer {
    pub fn exactly(ty: Scalar, value: f64) -> Answer {
        let is_subnormal = value != 0.0 && value.abs() < ty.least_normal();
        match is_subnormal && ty.may_flush() {
            true => Answer::around(ty, value, 0.0),
            false => Answer::Exact(ty.float_bits(if value.is_nan() { f64::NAN } else { value })),
        }
    }

    /// Every value within `error` of `value`, and what `value` rounds to. A subnormal may also be flushed.
    pub fn around(ty: Scalar, value: f64, error: f64) -> Answer {
        let nearest = ty.float_bits(value);
        let finite = value.clamp(f64::MIN, f64::MAX);
        let mut low = at_least(ty, finite - error).min(ty.to_float(nearest));
        let mut high = (-at_least(ty, -finite - error)).max(ty.to_float(nearest));
        if ty.may_flush() && value.abs() - error < ty.least_normal() {
            (low, high) = (low.min(0.0), high.max(0.0));
        }
        // Either zero will do at the end of a range.
        let (low, high) = (if low == 0.0 { -0.0 } else { low }, if high == 0.0 { 0.0 } else { high });
        match [low, high].map(|end| ty.float_bits(end)) {
            [low, high] if low == high => Answer::Exact(low),
            [low, high] => Answer::Within { nearest, low, high },
        }
    }

    /// Whether only an infinity is right.
    pub fn is_infinite(self, ty: Scalar) -> bool {
        matches!(self, Answer::Exact(bits) if ty.to_float(bits).is_infinite())
    }

    pub fn within_ulps(ty: Scalar, value: f64, ulps: f64) -> Answer {
        // The true value of a double is itself rounded.
        Answer::around(ty, value, (ulps + if ty == Scalar::Double { 1.0 } else { 1e-6 }) * ulp(ty, value))
    }
}
