//! How far a hand-written kernel's outputs may differ between devices without any being wrong.
//!
//! The specification bounds single operations, and a kernel can magnify their errors without limit. So the allowance
//! is a share of each buffer's largest value, and where that is not enough, what the kernel is seen to make of errors
//! of that size.

use std::collections::BTreeSet;

use anyhow::Result;
use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::judge::wrong_elements;
use super::{Attempt, Device, Testbed, judge, unit};
use crate::case::{Arg, Buffer, Case, Code, Level, Outcome, Output, Route, Verdict};
use crate::ir::{Num, Scalar};
use crate::tools::{Latitude, Module};

/// Sixteen times the widest bound of a math function, as errors add up.
const BOUNDED_ULPS: f64 = 256.0;
/// Four times the bound of the `half_` functions.
const RELAXED_ULPS: f64 = 32768.0;
/// Sixteen ulps of a `half`.
const HALF_ERROR: f64 = 1.0 / 64.0;
/// Each is tried in both directions. In the first, all inputs move the same way.
const NUDGE_PATTERNS: u64 = 4;
/// A few trials do not find the largest change.
const SPREAD_MARGIN: f64 = 4.0;

/// One run of a case.
pub(super) type Run<'a> = (&'a Device, Level, &'a [Output]);

/// The error that is allowed for, as a share of a value.
fn relative_error(case: &Case, module: Option<&Module>) -> f64 {
    let has_floats = case.route == Route::Module || case.buffers.values().any(|buffer| buffer.scalar.is_float());
    let guess = if has_floats { Latitude::Bounded } else { Latitude::Exact };
    let ulps = match module.map_or(guess, Module::latitude) {
        Latitude::Exact => 0.0,
        Latitude::Bounded => BOUNDED_ULPS,
        Latitude::Relaxed => RELAXED_ULPS,
    };
    ulps * if module.is_some_and(|it| !it.uses("float") && !it.uses("half")) {
        f64::EPSILON
    } else {
        f32::EPSILON.into()
    }
}

fn values(scalar: Scalar, bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.chunks(scalar.size() as usize).map(move |element| scalar.read(element))
}

/// The buffers that a kernel sees as something other than integers: as structs, halves or floats.
fn not_integers(case: &Case, module: &Module) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for launch in case.resolve().into_iter().flatten().flatten() {
        let types = module.parameter_types(&launch.kernel).unwrap_or_default();
        let others =
            types.iter().zip(&launch.args).filter(|(ty, _)| Num::named(ty).is_none_or(|it| it.scalar.is_float()));
        names.extend(others.flat_map(|(_, arg)| arg.buffers()).cloned());
    }
    names
}

/// Takes the padding of structs and of three-lane vectors out of what is expected.
fn forget_padding(case: &mut Case, module: &Module) {
    for launch in case.resolve().into_iter().flatten().flatten() {
        for (index, arg) in launch.args.iter().enumerate() {
            let (Arg::Buffer { name, .. }, Some(layout)) = (arg, module.parameter_layout(&launch.kernel, index)) else {
                continue;
            };
            let (padding, (root, origin)) = (layout.padding(), case.root(name));
            let (root, size) = (root.to_owned(), case.buffers[name].size());
            let Some(expect) = case.buffers[&root].expect.as_mut().filter(|_| padding.contains(&true)) else {
                continue;
            };
            for (at, _) in (origin..origin + size).zip(padding.iter().cycle()).filter(|(_, is_padding)| **is_padding) {
                (expect.bytes[at], expect.known[at]) = (0, false);
            }
        }
    }
}

/// `case`, with its tolerances widened to what rounding alone is sure to explain.
pub fn with_room_for_rounding(case: &Case) -> Case {
    let (mut case, module) = (case.clone(), Module::of(&unit(case, Level::O2)));
    let error = relative_error(&case, module.as_ref());
    let is_open =
        module.as_ref().is_some_and(|it| it.is_device_dependent(case.launches().all(|it| it.range.local.is_some())));
    module.iter().for_each(|module| forget_padding(&mut case, module));
    let mut mixed = module.map(|module| not_integers(&case, &module)).unwrap_or_default();
    let untyped =
        case.buffers.iter().filter(|(_, buffer)| case.route == Route::Module && buffer.scalar == Scalar::UChar);
    mixed.extend(untyped.map(|(name, _)| name.clone()));
    // The precision of a filter is not specified.
    let filters = case.needs().contains(&crate::case::Need::Images)
        && crate::emit::source(&case).contains("CLK_FILTER_LINEAR")
        || case.launches().flat_map(|it| &it.args).any(|arg| matches!(arg, Arg::Sampler(it) if it.linear));
    let error = if filters { error.max(HALF_ERROR) } else { error };
    for (name, Buffer { scalar, expect, tolerance, .. }) in &mut case.buffers {
        let Some(expect) = expect else { continue };
        let magnitudes = values(*scalar, &expect.bytes).map(|bits| scalar.approximate(bits).abs());
        let largest = magnitudes.filter(|it| it.is_finite()).fold(0.0, f64::max);
        let room = match scalar {
            _ if is_open => f64::INFINITY,
            // A device may flush subnormals.
            Scalar::Float | Scalar::Double => (largest * error).max(scalar.least_normal()),
            Scalar::Half if error == 0.0 => scalar.least_normal(),
            Scalar::Half => (largest * error.max(HALF_ERROR)).max(scalar.least_normal()),
            _ if error == 0.0 => 0.0,
            // The last bits of a float may lie in any element.
            _ if mixed.contains(name) => f64::INFINITY,
            // An integer may be a rounded float.
            _ => 1.0,
        };
        tolerance.atol = tolerance.atol.max(room.into());
    }
    case
}

/// `case` with each float that the host gives it changed by `share` of itself, up or down as `pattern` has it.
fn nudged(case: &Case, share: f64, pattern: u64) -> Case {
    let (mut case, mut random) = (case.clone(), ChaCha8Rng::seed_from_u64(pattern));
    let mut nudge = |scalar: Scalar, bits: u64| {
        let share = if pattern > 0 && random.next_u32() & 1 == 1 { -share } else { share };
        if scalar.is_float() { scalar.float_bits(scalar.to_float(bits) * (1.0 + share)) } else { bits }
    };
    for Buffer { scalar, init, .. } in case.buffers.values_mut().filter(|buffer| buffer.scalar.is_float()) {
        *init = init
            .as_ref()
            .map(|init| values(*scalar, init).flat_map(|bits| scalar.bytes(nudge(*scalar, bits))).collect());
    }
    for arg in case.launches_mut().flat_map(|launch| &mut launch.args) {
        if let Arg::Scalar(scalar, bits) = arg {
            *bits = nudge(*scalar, *bits);
        }
    }
    case
}

impl Testbed {
    /// `case`, with its tolerances widened by how much the elements that `runs` differ in move when the kernel is not
    /// contracted, or when its inputs are slightly off.
    pub(super) fn with_measured_rounding(&self, case: &Case, runs: &[Run]) -> Result<Case> {
        let error = relative_error(case, Module::of(&unit(case, Level::O2)).as_ref());
        let all_agree = runs.iter().all(|run| judge(case, &Outcome::Ran(run.2.to_vec())) == Verdict::Agree);
        if error == 0.0 || all_agree {
            return Ok(case.clone());
        }
        let code = [b"#pragma OPENCL FP_CONTRACT OFF\n", &crate::emit::code(case)[..]].concat();
        let uncontracted = Case { code: Code::Text(code), ..case.clone() };
        let distinct = runs.iter().unique_by(|run| run.2.iter().map(|output| &output.bytes).collect_vec());
        let mut trials = distinct.map(|run| (run, uncontracted.clone())).collect_vec();
        // A float may be an index, and a stray access must not happen on a GPU.
        if let Some(run) = runs.iter().find(|run| !run.0.info.is_gpu) {
            let nudges = (0..NUDGE_PATTERNS).cartesian_product([error / 2.0, -error / 2.0]);
            trials.extend(nudges.map(|(pattern, share)| (run, nudged(case, share, pattern))));
        }
        let mut widened = case.clone();
        for ((device, level, before), trial) in trials {
            let Outcome::Ran(after) = self.run(device, &trial, *level, Attempt::REDUCING)? else { continue };
            for (at, (name, buffer)) in case.compared().enumerate() {
                let scalar = buffer.scalar;
                let element = |outputs: &[Output], index: usize| {
                    scalar.read(&outputs[at].bytes[index * scalar.size() as usize..])
                };
                let disputed = runs.iter().flat_map(|run| wrong_elements(buffer, &run.2[at]));
                let moves = disputed.map(|(index, ..)| scalar.distance(element(before, index), element(&after, index)));
                let atol = &mut widened.buffers[name].tolerance.atol;
                *atol = (*atol).max((moves.fold(0.0, f64::max) * SPREAD_MARGIN).into());
            }
        }
        Ok(widened)
    }
}

/// How much `outcome` differs from what `case` expects, a line for each buffer.
pub(super) fn size_of_differences(case: &Case, outcome: &Outcome) -> String {
    let Outcome::Ran(outputs) = outcome else { return String::new() };
    let line = |((name, buffer), output): ((&String, &Buffer), &Output)| {
        let (scalar, wrong) = (buffer.scalar, wrong_elements(buffer, output).collect_vec());
        let most = wrong.iter().map(|&(_, expected, actual)| scalar.distance(expected, actual)).reduce(f64::max)?;
        let ulps = wrong.iter().filter_map(|&(_, expected, actual)| scalar.ulps_between(expected, actual)).max();
        let ulps = ulps.map(|ulps| format!(" ({ulps} ulp)")).unwrap_or_default();
        Some(format!("{name}: {} of {} differ, by up to {most:.1e}{ulps}", wrong.len(), buffer.count))
    };
    let has_local = case.launches().all(|launch| launch.range.local.is_some());
    let is_open = Module::of(&unit(case, Level::O2)).is_some_and(|module| module.is_device_dependent(has_local));
    let note = is_open.then(|| {
        "the kernel depends on the order of atomics or on sizes that the device chooses, so any values pass".into()
    });
    case.compared().zip(outputs).filter_map(line).chain(note).join("\n")
}
