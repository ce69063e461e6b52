//! The math and common functions: their true values, their error bounds, and their special cases with exact results.
//!
//! True values are correctly rounded doubles from `pxfm`. Where versions of the specification differ, the wider bound
//! applies.

use std::f64::consts::PI;

use super::allowed::{Allowed, ulp};
use crate::case::Profile;
use crate::ir::{Accuracy, Formula, Math, Scalar};

pub(super) const REDUCED_ULPS: f64 = 8192.0;

/// The error bounds in ulps for `float` and `double`, embedded-profile `float`, `half`, and embedded-profile `half`.
fn ulp_bounds(formula: Formula) -> [f64; 4] {
    use Formula::*;
    match formula {
        Acos | Acosh | Asin | Asinh | Cosh | Sinh | Hypot => [4.0, 4.0, 2.0, 3.0],
        Acospi | Asinpi | Atan | Atanh | Atanpi | Tanh => [5.0, 5.0, 2.0, 3.0],
        Atan2 | Atan2pi | Tanpi => [6.0, 6.0, 2.0, 3.0],
        Tan => [5.0, 5.0, 2.5, 3.0],
        Cos | Cospi | Sin | Sincos | Sinpi => [4.0, 4.0, 2.0, 2.0],
        Exp | Exp10 | Exp2 | Expm1 | Log | Log10 | Log2 => [3.0, 4.0, 2.0, 3.0],
        Log1p => [2.0, 4.0, 2.0, 3.0],
        Cbrt => [2.0, 4.0, 2.0, 2.0],
        Erf | Erfc | Tgamma => [16.0, 16.0, 4.0, 4.0],
        Pow | Pown | Powr | Rootn => [16.0, 16.0, 4.0, 5.0],
        Divide | Recip => [2.5, 3.0, 1.0, 1.0],
        Rsqrt => [2.0, 4.0, 1.0, 1.0],
        Sqrt => [3.0, 4.0, 1.5, 1.5],
        Degrees | Radians => [2.0; 4],
        Lgamma | LgammaR | Mad | Remquo | Mix | Smoothstep | Cross | Distance | Dot | Length | Normalize => {
            unreachable!("{formula} has no constant bound in ulps")
        }
    }
}

fn is_odd(n: f64) -> bool {
    n % 2.0 != 0.0
}

fn powr(x: f64, y: f64) -> f64 {
    let is_indeterminate = (y == 0.0 && (x == 0.0 || x.is_infinite())) || (x == 1.0 && y.is_infinite());
    if x < 0.0 || x.is_nan() || y.is_nan() || is_indeterminate { f64::NAN } else { pxfm::f_pow(x.abs(), y) }
}

fn rootn(x: f64, n: f64) -> f64 {
    if n == 0.0 || (x < 0.0 && !is_odd(n)) {
        return f64::NAN;
    }
    // `1 / n` is rounded, so the root is corrected for that rounding error.
    let (root, exponent_error) = (pxfm::f_pow(x.abs(), 1.0 / n), (-1.0 / n).mul_add(n, 1.0) / n);
    let root = if root.is_finite() && root != 0.0 { root.mul_add(exponent_error * x.abs().ln(), root) } else { root };
    if is_odd(n) { root.copysign(x) } else { root }
}

/// The value of `formula` as a double, with the signs of zeros and infinities that OpenCL prescribes.
pub(super) fn true_value(formula: Formula, x: f64, y: f64) -> f64 {
    use Formula::*;
    let (is_integer, is_halfway) = (x.fract() == 0.0, x.fract().abs() == 0.5);
    match formula {
        Acos => pxfm::f_acos(x),
        Acosh => pxfm::f_acosh(x),
        Acospi => pxfm::f_acospi(x),
        Asin => pxfm::f_asin(x),
        Asinh => pxfm::f_asinh(x),
        Asinpi => pxfm::f_asinpi(x),
        Atan => pxfm::f_atan(x),
        Atan2 => pxfm::f_atan2(x, y),
        Atan2pi => pxfm::f_atan2pi(x, y),
        Atanh => pxfm::f_atanh(x),
        Atanpi => pxfm::f_atanpi(x),
        Cbrt => pxfm::f_cbrt(x),
        Cos => pxfm::f_cos(x),
        Cosh => pxfm::f_cosh(x),
        Cospi if is_halfway => 0.0,
        Cospi => pxfm::f_cospi(x),
        Degrees => x * (180.0 / PI),
        Divide => x / y,
        Erf => pxfm::f_erf(x),
        Erfc => pxfm::f_erfc(x),
        Exp => pxfm::f_exp(x),
        Exp10 => pxfm::f_exp10(x),
        Exp2 => pxfm::f_exp2(x),
        Expm1 => pxfm::f_expm1(x),
        Hypot => pxfm::f_hypot(x, y),
        Lgamma | LgammaR => libm::lgamma(x),
        Log => pxfm::f_log(x),
        Log10 => pxfm::f_log10(x),
        Log1p => pxfm::f_log1p(x),
        Log2 => pxfm::f_log2(x),
        Pow | Pown => pxfm::f_pow(x, y),
        Powr => powr(x, y),
        Radians => x * (PI / 180.0),
        Recip => 1.0 / x,
        Remquo => libm::remainder(x, y),
        Rootn => rootn(x, y),
        Rsqrt => pxfm::f_rsqrt(x),
        Sin | Sincos => pxfm::f_sin(x),
        Sinh => pxfm::f_sinh(x),
        Sinpi if is_integer => 0f64.copysign(x),
        Sinpi => pxfm::f_sinpi(x),
        Sqrt => x.sqrt(),
        Tan => pxfm::f_tan(x),
        Tanh => pxfm::f_tanh(x),
        Tanpi if is_integer => 0f64.copysign(if is_odd(x) { -x } else { x }),
        Tanpi if is_halfway => f64::INFINITY.copysign(if is_odd(x.floor()) { -1.0 } else { 1.0 }),
        Tanpi => pxfm::f_tanpi(x),
        Tgamma => pxfm::f_tgamma(x),
        Mad | Mix | Smoothstep | Cross | Distance | Dot | Length | Normalize => {
            unreachable!("{formula} takes three operands or whole vectors")
        }
    }
}

/// Whether C99's Annex F or OpenCL prescribes exactly `value` for these operands, so that no error is allowed.
fn is_prescribed(formula: Formula, operands: &[f64], value: f64) -> bool {
    use Formula::*;
    let is_special = operands.iter().any(|operand| *operand == 0.0 || !operand.is_finite());
    let has_poles = matches!(formula, Atanh | Log1p | Tanpi) || (formula == Lgamma && operands[0] < 0.0);
    match formula {
        _ if value.is_nan() => true,
        _ if value.is_infinite() => is_special || has_poles,
        Degrees | Radians | Rsqrt | Recip => false,
        Erfc | Exp10 => is_special && value == 0.0,
        Atanpi | Atan2pi => is_special,
        Acos | Acosh | Acospi | Cospi | Lgamma | Log | Log10 | Log2 | Sinpi | Tanpi if value == 0.0 => true,
        _ => is_special && (value == 0.0 || value.abs() == 1.0),
    }
}

fn allowed_result(Math { formula, accuracy }: Math, ty: Scalar, profile: Profile, operands: &[f64]) -> Allowed {
    use Formula::*;
    let (x, y) = (operands[0], operands[operands.len() - 1]);
    let value = true_value(formula, x, y);
    let is_embedded = profile == Profile::Embedded;
    let is_out_of_range = match formula {
        Cos | Sin | Tan => x.abs() > 65536.0,
        Powr => x < 0.0,
        _ => false,
    };
    let ulps = match (accuracy, formula) {
        (Accuracy::Half, _) if is_out_of_range => return Allowed::Any,
        _ if is_prescribed(formula, operands, value) && !(is_embedded && value == 0.0) => {
            return Allowed::exactly(ty, value);
        }
        (_, Lgamma) => return Allowed::Any,
        (Accuracy::Half, _) => REDUCED_ULPS,
        (_, Divide | Sqrt) if ty == Scalar::Double => return Allowed::exactly(ty, value),
        // These true values are rounded twice.
        (_, Degrees | Radians | Rootn) if ty == Scalar::Double => ulp_bounds(formula)[0] + 1.0,
        _ => ulp_bounds(formula)[2 * usize::from(ty == Scalar::Half) + usize::from(is_embedded)],
    };
    Allowed::within_ulps(ty, value, ulps)
}

/// The allowed results of `mad`, `mix` and `smoothstep`, which have error bounds only for `float` in the full profile.
fn allowed_for_three_operands(formula: Formula, [x, y, z]: [f64; 3]) -> Allowed {
    // An absolute error bound can be met only for small operands, where floats are spaced closely enough.
    let is_small = [x, y, z].iter().all(|operand| operand.abs() <= 512.0);
    match formula {
        Formula::Mix if is_small && (0.0..=1.0).contains(&z) => Allowed::around(Scalar::Float, x + (y - x) * z, 1e-3),
        Formula::Smoothstep if is_small && y - x > 1e-3 => {
            let t = ((z - x) / (y - x)).clamp(0.0, 1.0);
            Allowed::around(Scalar::Float, t * t * (3.0 - 2.0 * t), 1e-5)
        }
        Formula::Mad if is_small && (x * y).abs() > 1e-20 => {
            let error = ulp(Scalar::Float, x * y) / 2.0 + ulp(Scalar::Float, x * y + z);
            Allowed::around(Scalar::Float, x * y + z, error)
        }
        _ => Allowed::Any,
    }
}

/// The allowed values of one lane's result, and of its second result if the function has one.
pub fn allowed_results(math: Math, ty: Scalar, profile: Profile, operands: &[f64]) -> [Allowed; 2] {
    let allowed_for = |formula: Formula| allowed_result(Math { formula, ..math }, ty, profile, operands);
    let integer = |value: i32| Allowed::Exact(Scalar::Int.number(value.into()));
    match (math.formula, operands) {
        _ if math.accuracy == Accuracy::Native => [Allowed::Any; 2],
        (formula, &[x, y, z]) if ty == Scalar::Float && profile == Profile::Full => {
            [allowed_for_three_operands(formula, [x, y, z]), Allowed::Any]
        }
        (_, [_, _, _]) => [Allowed::Any; 2],
        (Formula::Sincos, _) => [allowed_for(Formula::Sin), allowed_for(Formula::Cos)],
        (Formula::LgammaR, &[x]) => {
            let has_sign = x.is_finite() && (x > 0.0 || x.fract() != 0.0);
            [allowed_for(Formula::Lgamma), if has_sign { integer(libm::lgamma_r(x).1) } else { Allowed::Any }]
        }
        (Formula::Remquo, &[x, y]) => {
            let (remainder, quotient) = libm::remquo(x, y);
            // The specification defines only the low seven bits of the quotient.
            let quotient = if (x / y).abs() < 127.0 || remainder.is_nan() { integer(quotient) } else { Allowed::Any };
            let has_unspecified_sign = remainder == 0.0 && profile == Profile::Embedded;
            [
                if has_unspecified_sign {
                    Allowed::around(ty, remainder, 0.0)
                } else {
                    Allowed::exactly(ty, remainder)
                },
                quotient,
            ]
        }
        (formula, _) => [allowed_for(formula), Allowed::Any],
    }
}
