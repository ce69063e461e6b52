//! The results that the specification allows for one lane: one value, a range, or any value.

use crate::ir::Scalar;

/// The allowed results for one lane. Each value is a bit pattern, as in a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowed {
    Exact(u64),
    Within { nearest: u64, low: u64, high: u64 },
    Any,
}

/// The gap between neighbouring values of `ty` at `value`. At a power of two, returns the wider of the two gaps.
pub fn ulp(ty: Scalar, value: f64) -> f64 {
    let magnitude = value.abs().clamp(ty.least_normal(), ty.largest_finite());
    libm::ldexp(1.0, libm::ilogb(magnitude) - ty.fraction_bits() as i32)
}

/// The least value of `ty` that is not below `limit`. Infinity counts as the value after the largest.
fn round_up(ty: Scalar, limit: f64) -> f64 {
    let step = ulp(ty, limit);
    ty.to_float(ty.float_bits((limit / step).ceil() * step))
}

impl Allowed {
    pub fn exactly(ty: Scalar, value: f64) -> Allowed {
        let is_subnormal = value != 0.0 && value.abs() < ty.least_normal();
        match is_subnormal && ty.may_flush() {
            true => Allowed::around(ty, value, 0.0),
            false => Allowed::Exact(ty.float_bits(if value.is_nan() { f64::NAN } else { value })),
        }
    }

    /// Allows every value within `error` of `value`, and `value` rounded to `ty`. A subnormal may also be flushed to
    /// zero.
    pub fn around(ty: Scalar, value: f64, error: f64) -> Allowed {
        let nearest = ty.float_bits(value);
        let finite = value.clamp(f64::MIN, f64::MAX);
        let mut low = round_up(ty, finite - error).min(ty.to_float(nearest));
        let mut high = (-round_up(ty, -finite - error)).max(ty.to_float(nearest));
        if ty.may_flush() && value.abs() - error < ty.least_normal() {
            (low, high) = (low.min(0.0), high.max(0.0));
        }
        // A range that ends at zero includes both signs of zero.
        let (low, high) = (if low == 0.0 { -0.0 } else { low }, if high == 0.0 { 0.0 } else { high });
        match [low, high].map(|end| ty.float_bits(end)) {
            [low, high] if low == high => Allowed::Exact(low),
            [low, high] => Allowed::Within { nearest, low, high },
        }
    }

    /// Whether the only allowed result is an infinity.
    pub fn is_infinite(self, ty: Scalar) -> bool {
        matches!(self, Allowed::Exact(bits) if ty.to_float(bits).is_infinite())
    }

    pub fn within_ulps(ty: Scalar, value: f64, ulps: f64) -> Allowed {
        // A double gets one more ulp, because `value` is itself rounded to a double.
        Allowed::around(ty, value, (ulps + if ty == Scalar::Double { 1.0 } else { 1e-6 }) * ulp(ty, value))
    }
}
