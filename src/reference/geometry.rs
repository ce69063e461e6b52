//! The geometric functions, which have error bounds only in the full profile.

use itertools::Itertools;

use super::allowed::Allowed;
use super::math::REDUCED_ULPS;
use crate::case::Profile;
use crate::ir::{Accuracy, Formula, Math, Num, Scalar};

fn length(vector: &[f64]) -> f64 {
    vector.iter().fold(0.0, |length, &lane| pxfm::f_hypot(length, lane))
}

/// The error bound in ulps for a vector of `n` lanes.
fn ulp_bound(Math { formula, accuracy }: Math, ty: Scalar, n: f64) -> f64 {
    let [float, double, half] = match formula {
        Formula::Distance => [2.5 + 2.0 * n, 5.5 + 2.0 * n, 2.0 * n],
        Formula::Length => [2.75 + 0.5 * n, 5.5 + n, 0.25 + 0.5 * n],
        _ => [2.0 + n, 4.5 + n, 1.0 + n],
    };
    match ty {
        _ if accuracy == Accuracy::Fast => REDUCED_ULPS + 2.0 * n,
        Scalar::Half => half,
        // The reference value is itself rounded once for each lane.
        Scalar::Double => double + n,
        _ => float,
    }
}

/// The allowed results for each lane of the result. `second` is ignored by a function of one vector.
pub fn allowed_results(math: Math, ty: Num, profile: Profile, first: &[f64], second: &[f64]) -> Vec<Allowed> {
    let (scalar, n) = (ty.scalar, f64::from(ty.lanes));
    let vector = match math.formula {
        Formula::Distance => first.iter().zip(second).map(|(a, b)| a - b).collect_vec(),
        _ => first.to_vec(),
    };
    let magnitudes = || first.iter().chain(second).chain(&vector).map(|lane| lane.abs()).filter(|&lane| lane != 0.0);
    // Only the full-accuracy `length`, `distance` and `normalize` must avoid intermediate overflow and underflow.
    let multiplies = math.accuracy == Accuracy::Fast || matches!(math.formula, Formula::Dot | Formula::Cross);
    let range = match multiplies {
        true => scalar.least_normal().sqrt() * 16.0..=scalar.largest_finite().sqrt() / 4.0,
        false => scalar.least_normal()..=scalar.largest_finite() / 4.0,
    };
    if profile == Profile::Embedded || !magnitudes().all(|lane| range.contains(&lane)) {
        return vec![Allowed::Any; math.formula.result(ty).lanes.into()];
    }
    let epsilon = 0.5f64.powi(scalar.min(Scalar::Float).fraction_bits() as i32);
    let unit = magnitudes().fold(0.0, f64::max).powi(2) * epsilon;
    let within = |value: f64| Allowed::within_ulps(scalar, value, ulp_bound(math, scalar, n));
    match math.formula {
        Formula::Dot => {
            vec![Allowed::around(scalar, first.iter().zip(second).map(|(a, b)| a * b).sum(), unit * (2.0 * n - 1.0))]
        }
        Formula::Cross => {
            let lane = |(a, b): (usize, usize)| {
                Allowed::around(scalar, first[a] * second[b] - first[b] * second[a], 3.0 * unit)
            };
            let fourth = Allowed::around(scalar, 0.0, 0.0);
            [(1, 2), (2, 0), (0, 1)].map(lane).into_iter().chain([fourth]).take(ty.lanes.into()).collect()
        }
        Formula::Normalize => {
            let length = length(&vector);
            vector.iter().map(|&lane| within(if length == 0.0 { lane } else { lane / length })).collect()
        }
        _ => vec![within(length(&vector))],
    }
}
