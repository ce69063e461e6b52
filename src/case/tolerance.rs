//! How far an output may lie from the expected value.

use ordered_float::OrderedFloat;

use crate::ir::Scalar;

/// A value is correct if it is within `ulps`, or within `atol + rtol * |expected|`. If all three are zero, the bits
/// must match, except that any NaN matches any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tolerance {
    pub ulps: u64,
    pub rtol: OrderedFloat<f64>,
    pub atol: OrderedFloat<f64>,
}

impl Scalar {
    /// Converts `bits` to a double, which may round a large integer.
    pub fn approximate(self, bits: u64) -> f64 {
        if self.is_float() { self.to_float(bits) } else { self.to_integer(bits) as f64 }
    }

    /// The absolute difference of two values. It is 0 for equal infinities and for two NaNs, and infinite if only one
    /// value is a NaN.
    pub fn distance(self, first: u64, second: u64) -> f64 {
        if !self.is_float() {
            return self.to_integer(first).abs_diff(self.to_integer(second)) as f64;
        }
        match (self.to_float(first), self.to_float(second)) {
            (first, second) if first == second || (first.is_nan() && second.is_nan()) => 0.0,
            (first, second) if first.is_nan() || second.is_nan() => f64::INFINITY,
            (first, second) => (first - second).abs(),
        }
    }

    /// The distance in ulps between two finite floats. The two zeros count as one value.
    pub fn ulps_between(self, first: u64, second: u64) -> Option<u64> {
        let sign = 1 << (self.bits() - 1);
        let rank = |bits: u64| i128::from(bits & !sign) * if bits & sign == 0 { 1 } else { -1 };
        let finite = self.is_float() && [first, second].iter().all(|&bits| self.to_float(bits).is_finite());
        finite.then(|| rank(first).abs_diff(rank(second)) as u64)
    }
}

impl Tolerance {
    pub fn is_exact(self) -> bool {
        self == Tolerance::default()
    }

    pub fn admits(self, scalar: Scalar, expected: u64, actual: u64) -> bool {
        let is_nan = |bits: u64| scalar.approximate(bits).is_nan();
        if expected == actual || (is_nan(expected) && is_nan(actual)) {
            return true;
        }
        let magnitude = Some(scalar.approximate(expected).abs()).filter(|it| it.is_finite()).unwrap_or(0.0);
        let within_ulps = scalar.ulps_between(expected, actual).is_some_and(|ulps| ulps <= self.ulps);
        !self.is_exact() && (within_ulps || scalar.distance(expected, actual) <= *self.atol + *self.rtol * magnitude)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(ulps: u64, rtol: f64, atol: f64, expected: f32, actual: f32) -> bool {
        let tolerance = Tolerance { ulps, rtol: rtol.into(), atol: atol.into() };
        tolerance.admits(Scalar::Float, expected.to_bits().into(), actual.to_bits().into())
    }

    #[test]
    fn ulps_are_counted_by_value() {
        let least = f32::from_bits(1);
        assert!(admits(1, 0.0, 0.0, 0.0, -0.0) && !admits(0, 0.0, 0.0, 0.0, -0.0));
        assert!(admits(2, 0.0, 0.0, least, -least) && !admits(1, 0.0, 0.0, least, -least));
        assert!(!admits(1000, 0.0, 0.0, f32::MAX, f32::INFINITY) && !admits(u64::MAX, 0.0, 0.0, 1.0, f32::NAN));
    }

    #[test]
    fn relative_and_absolute_tolerances_add_up() {
        assert!(admits(0, 0.01, 0.5, 100.0, 101.5) && !admits(0, 0.01, 0.5, 100.0, 101.6));
        assert!(!admits(0, 0.5, 0.0, f32::INFINITY, 1.0) && admits(0, 0.0, f64::INFINITY, f32::NAN, 1.0));
    }
}
