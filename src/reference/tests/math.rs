//! Compares the math functions with `libm`, which shares no code with the reference, and with the values that the
//! specification prescribes.

use std::f64::consts::PI;

use itertools::iproduct;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_apfloat::ieee::{Double, Half};
use rustc_apfloat::{Float, FloatConvert};

use crate::case::Profile;
use crate::ir::{Accuracy, Formula, Math, Scalar};
use crate::reference::allowed::{Allowed, ulp};
use crate::reference::geometry;
use crate::reference::math::{allowed_results, true_value};

const INF: f64 = f64::INFINITY;

fn full(formula: Formula) -> Math {
    Math { formula, accuracy: Accuracy::Full }
}

fn range(allowed: Allowed, ty: Scalar) -> [f64; 2] {
    match allowed {
        Allowed::Exact(bits) => [ty.to_float(bits); 2],
        Allowed::Within { low, high, .. } => [low, high].map(|bits| ty.to_float(bits)),
        Allowed::Any => [-INF, INF],
    }
}

#[test]
fn true_values_agree_with_another_library() {
    use Formula::*;
    // `libm` has no `sinpi`, `cospi` or `tanpi`, so they are checked only near zero, where multiplying by pi loses
    // little precision.
    fn near_zero(x: f64, value: f64) -> Option<f64> {
        (x.abs() < 0.4).then_some(value)
    }
    type Other = fn(f64, f64) -> Option<f64>;
    macro_rules! unary_functions {
        ($($formula:ident $name:ident),*) => { [$(($formula, (|x, _| Some(libm::$name(x))) as Other)),*] };
    }
    let same = unary_functions![
        Acos acos, Asin asin, Asinh asinh, Atan atan, Atanh atanh, Cbrt cbrt, Cos cos, Cosh cosh, Erf erf,
        Erfc erfc, Exp exp, Exp10 exp10, Exp2 exp2, Expm1 expm1, Log log, Log10 log10, Log1p log1p, Log2 log2, Sin sin,
        Sinh sinh, Tan tan, Tanh tanh, Tgamma tgamma
    ];
    let derived: [(Formula, Other); _] = [
        (Acosh, |x, _| Some(if x < 1.0 { f64::NAN } else { libm::acosh(x) })),
        (Atan2, |x, y| Some(libm::atan2(x, y))),
        (Hypot, |x, y| Some(libm::hypot(x, y))),
        (Pow, |x, y| Some(libm::pow(x, y))),
        (Acospi, |x, _| Some(libm::acos(x) / PI)),
        (Asinpi, |x, _| Some(libm::asin(x) / PI)),
        (Atanpi, |x, _| Some(libm::atan(x) / PI)),
        (Atan2pi, |x, y| Some(libm::atan2(x, y) / PI)),
        (Rsqrt, |x, _| Some(1.0 / libm::sqrt(x))),
        (Sinpi, |x, _| near_zero(x, libm::sin(x * PI))),
        (Cospi, |x, _| near_zero(x, libm::cos(x * PI))),
        (Tanpi, |x, _| near_zero(x, libm::tan(x * PI))),
    ];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let scattered = (-60..60).map(|power| libm::ldexp(random.next_u64() as f64, power * power * power / 400 - 63));
    let edges = [0.0, 0.5, 1.0, 2.0, 3.0, 170.5, 709.9, 745.1, 1e22, f64::MAX, f64::MIN_POSITIVE, INF, f64::NAN];
    let samples: Vec<f64> = edges.into_iter().chain(scattered).flat_map(|value| [value, -value]).collect();
    for ((formula, other), &x, &y) in iproduct!(same.into_iter().chain(derived), &samples, samples.iter().step_by(7)) {
        let (ours, Some(theirs)) = (true_value(formula, x, y), other(x, y)) else { continue };
        let is_close =
            theirs != 0.0 && theirs.is_finite() && (ours - theirs).abs() <= 12.0 * ulp(Scalar::Double, theirs);
        let is_tiny = ours != theirs && ours.abs().max(theirs.abs()) < 1e-300;
        let agrees = ours.to_bits() == theirs.to_bits() || (ours.is_nan() && theirs.is_nan()) || is_close || is_tiny;
        assert!(agrees, "{formula}({x:e}, {y:e}) is {ours:e}, and {theirs:e} in libm");
    }
    for &x in &samples {
        let (ours, theirs) = (true_value(Rootn, x, 3.0), libm::cbrt(x));
        assert!(!x.is_normal() || (ours - theirs).abs() <= ulp(Scalar::Double, theirs), "{x:e}");
    }
}

#[test]
fn prescribed_results_allow_no_error() {
    use Formula::*;
    let prescribed: [(Formula, &[f64], f64); _] = [
        (Sin, &[-0.0], -0.0),
        (Exp, &[-INF], 0.0),
        (Log, &[1.0], 0.0),
        (Log, &[-0.0], -INF),
        (Acospi, &[1.0], 0.0),
        (Atan2pi, &[-INF, -INF], -0.75),
        (Cospi, &[-2.5], 0.0),
        (Sinpi, &[-3.0], -0.0),
        (Tanpi, &[3.0], -0.0),
        (Tanpi, &[-0.5], -INF),
        (Tanpi, &[2.5], INF),
        (Pown, &[f64::NAN, 0.0], 1.0),
        (Pown, &[-0.0, -3.0], -INF),
        (Powr, &[-0.0, 3.0], 0.0),
        (Powr, &[1.0, INF], f64::NAN),
        (Rootn, &[-0.0, 3.0], -0.0),
        (Rootn, &[-8.0, 2.0], f64::NAN),
        (Hypot, &[f64::NAN, -INF], INF),
        (Remquo, &[7.0, 2.0], -1.0),
    ];
    for (formula, operands, value) in prescribed {
        let allowed = allowed_results(full(formula), Scalar::Float, Profile::Full, operands)[0];
        assert_eq!(allowed, Allowed::Exact(Scalar::Float.float_bits(value)), "{formula} of {operands:?}");
    }
}

#[test]
fn a_bound_follows_the_type_and_the_profile() {
    let exp = |ty, profile, x| range(allowed_results(full(Formula::Exp2), ty, profile, &[x])[0], ty);
    let step = f64::from(f32::EPSILON);
    assert_eq!(exp(Scalar::Float, Profile::Full, 1.0), [2.0 - 6.0 * step, 2.0 + 6.0 * step]);
    assert_eq!(exp(Scalar::Float, Profile::Embedded, 1.0)[1], 2.0 + 8.0 * step);
    assert_eq!(exp(Scalar::Half, Profile::Full, 10.0), [1022.0, 1026.0]);
    // A result that overflows may be rounded down, and a subnormal result may be flushed to zero.
    assert_eq!(exp(Scalar::Half, Profile::Full, 16.0), [65472.0, INF]);
    assert_eq!(exp(Scalar::Float, Profile::Full, 200.0), [INF; 2]);
    assert_eq!(exp(Scalar::Float, Profile::Full, -130.0)[0], 0.0);
    let length = geometry::allowed_results(
        full(Formula::Length),
        Scalar::Float.with_lanes(2),
        Profile::Full,
        &[3e30, 4e30],
        &[3e30, 4e30],
    );
    assert!(range(length[0], Scalar::Float).iter().all(|end| (end / 5e30 - 1.0).abs() < 4.0 * step));
}

#[test]
fn a_double_is_rounded_to_a_half_once() {
    for (bits, nudge) in iproduct!((0..0x7C00).step_by(37), [-1, 0, 1]) {
        let tie = (Scalar::Half.to_float(bits) + Scalar::Half.to_float(bits + 1)) / 2.0;
        let value = f64::from_bits(tie.to_bits().wrapping_add_signed(nudge));
        let theirs: Half = Double::from_bits(value.to_bits().into()).convert(&mut false).value;
        assert_eq!(u128::from(Scalar::Half.float_bits(value)), theirs.to_bits(), "{value:e}");
    }
}
