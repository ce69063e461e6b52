//! Compares the reference's floating-point arithmetic with LLVM's software implementation of IEEE 754.

use std::cmp::Ordering;

use itertools::iproduct;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_apfloat::ieee::{Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round};

use crate::ir::{Conversion, Op, Rounding, Scalar, Split};
use crate::reference::convert::{from_half, to_half};
use crate::reference::float::parts;
use crate::reference::{Fault, apply, convert};

const MODES: [(Rounding, Round); 4] = [
    (Rounding::Rte, Round::NearestTiesToEven),
    (Rounding::Rtz, Round::TowardZero),
    (Rounding::Rtp, Round::TowardPositive),
    (Rounding::Rtn, Round::TowardNegative),
];

fn samples(ty: Scalar) -> Vec<u64> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let edges = [
        0.0,
        0.5,
        1.0,
        1.5,
        2.5,
        0.1,
        127.5,
        255.0,
        65504.0,
        65520.0,
        6e-8,
        2147483648.0,
        1.9e19,
        3.4e38,
        1e-30,
        f64::INFINITY,
        f64::NAN,
    ];
    let scattered = (-20..20).map(|power| random.next_u64() as f64 / 2f64.powi(64 + 2 * power));
    edges.into_iter().chain(scattered).flat_map(|value| [value, -value]).map(|value| ty.float_bits(value)).collect()
}

/// Asserts that both results agree. The reference may refuse an operation only if the result underflows.
#[track_caller]
fn assert_agrees<F: Float>(ty: Scalar, ours: Result<u64, Fault>, theirs: F, what: impl Fn() -> String) {
    match ours {
        Ok(bits) if theirs.is_nan() => assert!(ty.to_float(bits).is_nan(), "{}", what()),
        Ok(bits) => assert_eq!(u128::from(bits), theirs.to_bits(), "{}", what()),
        Err(_) => assert!(theirs.abs() <= F::smallest_normalized(), "{}", what()),
    }
}

fn check_operations<F: Float>(ty: Scalar) {
    let values = samples(ty);
    for (at, (&a, &b)) in iproduct!(&values, &values).enumerate() {
        let c = values[at * 7 % values.len()];
        let [x, y, z] = [a, b, c].map(|bits| F::from_bits(bits.into()));
        let whole = |round| x.round_to_integral(round).value;
        let mut results = vec![
            (Op::Add, (x + y).value),
            (Op::Sub, (x - y).value),
            (Op::Mul, (x * y).value),
            (Op::Fma, x.mul_add(y, z).value),
            (Op::Negate, -x),
            (Op::Fabs, x.abs()),
            (Op::Fmod, x.c_fmod(y).value),
            (Op::Remainder, x.ieee_rem(y).value),
            (Op::Ceil, whole(Round::TowardPositive)),
            (Op::Floor, whole(Round::TowardNegative)),
            (Op::Trunc, whole(Round::TowardZero)),
            (Op::Rint, whole(Round::NearestTiesToEven)),
            (Op::Round, whole(Round::NearestTiesToAway)),
            (Op::Fmin, x.min(y)),
            (Op::Fmax, x.max(y)),
            (Op::Fdim, if x <= y { F::ZERO } else { (x - y).value }),
            (
                Op::Nextafter,
                if x < y {
                    x.next_up().value
                } else if x > y {
                    x.next_down().value
                } else if x.is_nan() {
                    x
                } else {
                    y
                },
            ),
        ];
        results.extend((ty == Scalar::Double).then(|| (Op::Div, (x / y).value)));
        results.extend((!y.is_nan()).then(|| (Op::Copysign, x.copy_sign(y))));
        for (op, theirs) in results {
            assert_agrees(ty, apply(op, ty, [a, b, c]), theirs, || format!("{op:?} of {x} {y} {z}"));
        }
        let power = at as i32 % 300 - 150;
        assert_agrees(ty, apply(Op::Ldexp, ty, [a, power as u64, 0]), x.scalbn(power), || {
            format!("ldexp of {x} {power}")
        });
        assert_eq!(apply(Op::Ilogb, ty, [a, 0, 0]).ok(), x.is_finite_non_zero().then(|| x.ilogb() as u64));
        check_comparison_based(ty, [a, b, c], [x, y, z]);
        check_predicates(ty, [a, b, c], [x, y]);
    }
}

/// Checks the functions that the specification defines by comparisons. `None` marks an unspecified result.
fn check_comparison_based<F: Float>(ty: Scalar, operands: [u64; 3], [x, y, z]: [F; 3]) {
    let one = F::from_u128(1).value;
    let finite = |values: &[F]| values.iter().all(|value| value.is_finite());
    let by_magnitude = |first: F, second: F, tie: F| match x.abs().partial_cmp(&y.abs()) {
        Some(Ordering::Less) => first,
        Some(Ordering::Greater) => second,
        _ => tie,
    };
    let sign = if x.is_nan() {
        F::ZERO
    } else if x.is_zero() {
        x
    } else {
        one.copy_sign(x)
    };
    let logb = if x.is_zero() {
        -F::INFINITY
    } else if x.is_finite() {
        F::from_i128(x.ilogb().into()).value
    } else {
        x.abs()
    };
    let results = [
        (Op::Min, finite(&[x, y]).then_some(if y < x { y } else { x })),
        (Op::Max, finite(&[x, y]).then_some(if x < y { y } else { x })),
        (Op::Clamp, (finite(&[x, y, z]) && y <= z).then(|| x.max(y).min(z))),
        (Op::Minmag, Some(by_magnitude(x, y, x.min(y)))),
        (Op::Maxmag, Some(by_magnitude(y, x, x.max(y)))),
        (Op::Step, x.partial_cmp(&y).map(|_| if y < x { F::ZERO } else { one })),
        (Op::Sign, Some(sign)),
        (Op::Logb, Some(logb)),
    ];
    for (op, theirs) in results {
        let (ours, what) = (apply(op, ty, operands), || format!("{op:?} of {x} {y} {z}"));
        match theirs {
            Some(theirs) if ours != Err(Fault::UnspecifiedFloat) => assert_agrees(ty, ours, theirs, what),
            Some(_) => assert!([x, y, z].iter().filter(|it| it.is_zero()).count() > 1, "{}", what()),
            None => assert!(ours.is_err(), "{}", what()),
        }
    }
}

fn check_predicates<F: Float>(ty: Scalar, operands: [u64; 3], [x, y]: [F; 2]) {
    let unordered = x.is_nan() || y.is_nan();
    let results: [(&[Op], bool); 13] = [
        (&[Op::Lt, Op::Isless], x < y),
        (&[Op::Le, Op::Islessequal], x <= y),
        (&[Op::Gt, Op::Isgreater], x > y),
        (&[Op::Ge, Op::Isgreaterequal], x >= y),
        (&[Op::Eq, Op::Isequal], x == y),
        (&[Op::Ne, Op::Isnotequal], x != y),
        (&[Op::Islessgreater], x != y && !unordered),
        (&[Op::Isordered], !unordered),
        (&[Op::Isunordered], unordered),
        (&[Op::Isnan], x.is_nan()),
        (&[Op::Isinf], x.is_infinite()),
        (&[Op::Isfinite], x.is_finite()),
        (&[Op::Isnormal], x.is_normal()),
    ];
    for (ops, theirs) in results {
        ops.iter().for_each(|&op| assert_eq!(apply(op, ty, operands), Ok(theirs.into()), "{op:?} of {x} {y}"));
    }
    assert_eq!(apply(Op::Signbit, ty, operands).ok(), (!x.is_nan()).then_some(x.is_negative().into()));
}

fn check_splits<F: Float>(ty: Scalar) {
    for bits in samples(ty) {
        let (x, mut exponent) = (F::from_bits(bits.into()), 0);
        let [floor, trunc] = [Round::TowardNegative, Round::TowardZero].map(|round| x.round_to_integral(round).value);
        let rest = |whole: F| if x.is_infinite() || x.is_zero() { F::ZERO.copy_sign(x) } else { (x - whole).value };
        let fract = rest(floor).minimum(F::from_u128(1).value.next_down().value);
        for (split, theirs) in [(Split::Fract, [fract, floor]), (Split::Modf, [rest(trunc).copy_sign(x), trunc])] {
            for (ours, theirs) in parts(split, ty, bits).into_iter().zip(theirs) {
                assert_agrees(ty, Ok(ours), theirs, || format!("{split:?} of {x}"));
            }
        }
        let ([ours, our_exponent], fraction) = (parts(Split::Frexp, ty, bits), x.frexp(&mut exponent));
        assert_agrees(ty, Ok(ours), fraction, || format!("frexp of {x}"));
        assert_eq!(our_exponent as i64, if x.is_finite() { exponent.into() } else { 0 }, "frexp of {x}");
    }
}

fn check_integer_conversions<F: Float>(ty: Scalar) {
    for ((rounding, round), integer) in iproduct!(MODES, Scalar::INTEGERS) {
        let mode = |to: Scalar, saturate| Conversion { to: to.with_lanes(1), saturate, rounding: Some(rounding) };
        for bits in super::integers::samples(64).into_iter().map(|bits| integer.wrap(bits)) {
            let theirs = F::from_i128_r(integer.to_integer(bits), round).value;
            assert_eq!(convert(integer, mode(ty, false), bits), Ok(theirs.to_bits() as u64));
        }
        for bits in samples(ty) {
            let x = F::from_bits(bits.into());
            let whole = x.to_i128_r(128, round, &mut false).value;
            let saturated = whole.clamp(integer.lowest(), integer.highest());
            assert_eq!(
                convert(ty, mode(integer, true), bits).ok(),
                (!x.is_nan()).then_some(saturated as u64),
                "{x} to {integer}"
            );
            assert!(convert(ty, mode(integer, false), bits).ok().is_none_or(|ours| integer.to_integer(ours) == whole));
        }
    }
}

#[test]
fn operations_round_correctly() {
    check_operations::<Single>(Scalar::Float);
    check_operations::<Double>(Scalar::Double);
}

#[test]
fn floats_split_into_their_parts() {
    check_splits::<Single>(Scalar::Float);
    check_splits::<Double>(Scalar::Double);
}

/// The squares of the points halfway to a root's neighbours are exact in `Quad`, and must enclose the operand.
#[test]
fn square_roots_are_the_nearest() {
    let wide = |value: Double| -> Quad { value.convert(&mut false).value };
    for bits in samples(Scalar::Double) {
        let root = apply(Op::Sqrt, Scalar::Double, [bits, 0, 0]).unwrap();
        let [x, root] = [bits, root].map(|bits| Double::from_bits(bits.into()));
        if !x.is_finite_non_zero() || x.is_negative() {
            assert!(if x >= Double::ZERO { root.bitwise_eq(x) } else { root.is_nan() }, "{x}");
            continue;
        }
        let halfway = [root.next_down(), root.next_up()].map(|next| (wide(root) + wide(next.value)).value.scalbn(-1));
        let [low, high] = halfway.map(|point| (point * point).value);
        assert!(low < wide(x) && wide(x) < high, "{x}");
    }
}

#[test]
fn every_half_loads_exactly() {
    for bits in 0..=u16::MAX {
        let single: Single = Half::from_bits(bits.into()).convert(&mut false).value;
        assert_eq!(from_half(bits.into()).ok(), (!single.is_nan()).then(|| single.to_bits() as u64));
    }
}

#[test]
fn conversions_follow_their_rounding_mode() {
    check_integer_conversions::<Single>(Scalar::Float);
    check_integer_conversions::<Double>(Scalar::Double);
    for ((rounding, round), bits) in iproduct!(MODES, samples(Scalar::Double)) {
        let single: Single = Double::from_bits(bits.into()).convert_r(round, &mut false).value;
        let mode = Conversion { rounding: Some(rounding), ..Conversion::plain(Scalar::Float.with_lanes(1)) };
        assert_agrees(Scalar::Float, convert(Scalar::Double, mode, bits), single, || format!("{single} {rounding}"));
        let half: Half = single.convert_r(round, &mut false).value;
        assert_eq!(
            to_half(single.to_bits() as u64, Some(rounding)).ok(),
            (!half.is_nan()).then(|| half.to_bits() as u64)
        );
    }
}

#[test]
fn results_that_devices_may_differ_on_are_refused() {
    let of = |op, x: f64, y: f64| apply(op, Scalar::Float, [x, y, 0.0].map(|it| Scalar::Float.float_bits(it)));
    assert_eq!(of(Op::Mul, 1e-30, 1e-10), Err(Fault::UnspecifiedFloat));
    assert_eq!(of(Op::Fmin, 0.0, -0.0), Err(Fault::UnspecifiedFloat));
    assert_eq!(of(Op::Copysign, 1.0, f64::NAN), Err(Fault::UnspecifiedFloat));
    assert_eq!(of(Op::Max, 1.0, f64::INFINITY), Err(Fault::Domain));
}
