//! How far a hand-written kernel's outputs may differ between devices without any being wrong.
//!
//! The specification bounds the error of single operations, and a kernel can magnify those errors without limit. So a
//! float may differ by a fraction of its own value, or by as much as that element is measured to move when errors of
//! that size are injected. Integers may not differ at all. A larger difference is the driver's fault only if no
//! unspecified behaviour can explain it, and is otherwise left unjudged.

use anyhow::Result;
use itertools::{Itertools, izip};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::judge::wrong_elements;
use super::{Attempt, Device, Testbed, judge, unit};
use crate::case::{Arg, Buffer, Case, Code, Level, Outcome, Output, Route, Verdict};
use crate::emit;
use crate::ir::Scalar;
use crate::tools::{Module, Variability, instruction_names};

/// The number of sign patterns for perturbing inputs. Each pattern is tried in both directions. The first pattern moves
/// all inputs the same way.
const PERTURBATION_PATTERNS: u64 = 4;
/// A measured change is multiplied by this factor, because a few trials do not find the largest possible change.
const SPREAD_MARGIN: f64 = 4.0;

/// One run of a case.
pub(super) type Run<'a> = (&'a Device, Level, &'a [Output]);

/// The ways in which the outputs of a case's program may legally differ between devices.
pub struct CaseVariability {
    /// The variability of each buffer, in the order of the case's buffers.
    of_buffers: Vec<Variability>,
    module: Option<Module>,
}

/// One expectation at three levels of strictness.
pub struct Allowance {
    pub exact: Case,
    /// The expectation that also admits the differences that rounding explains.
    rounded: Case,
    /// The expectation that also admits the differences that cannot be judged. An outcome that fails it is wrong.
    pub decidable: Case,
    variabilities: Vec<Variability>,
}

fn values(scalar: Scalar, bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.chunks(scalar.size() as usize).map(move |element| scalar.read(element))
}

/// Marks the padding bytes of structs and of three-lane vectors as unknown in the expectation.
fn ignore_padding(case: &mut Case, module: &Module) {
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
                expect.forget(at..at + 1);
            }
        }
    }
}

/// Returns the reason if no value of a buffer can be shown to be wrong.
fn why_undecidable(variability: &Variability, scalar: Scalar) -> Option<&'static str> {
    let reasons = [
        (variability.on_atomic_order, "it depends on the order of atomic operations"),
        (variability.on_sub_groups, "it depends on how the device divides a work-group into sub-groups"),
        (variability.on_group_size, "it depends on a work-group size that the case leaves to the driver"),
        (variability.is_approximate && !scalar.is_float(), "its integers are computed from inexact floats"),
        (variability.is_approximate && variability.is_discontinuous, "the kernel compares or truncates inexact floats"),
    ];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}

/// The largest finite magnitude that the kernel wrote, and at least 1. Cancellation can leave an error that is relative
/// to this magnitude.
fn largest_magnitude(Buffer { scalar, init, expect, .. }: &Buffer) -> f64 {
    let before = init.iter().flat_map(|init| values(*scalar, init)).map(Some).chain(std::iter::repeat(None));
    let written =
        expect.iter().flat_map(|it| values(*scalar, &it.bytes)).zip(before).filter(|(now, old)| Some(*now) != *old);
    written.map(|(bits, _)| scalar.approximate(bits).abs()).filter(|it| it.is_finite()).fold(1.0, f64::max)
}

impl CaseVariability {
    pub fn of(case: &Case) -> CaseVariability {
        let module = Module::of(&unit(case, Level::O2));
        let guessed = || {
            let texts = case.headers.files.values().map(|text| String::from_utf8_lossy(text).into_owned());
            let words = match case.route {
                Route::Module => instruction_names(&emit::code(case)),
                _ => texts.chain([emit::source(case)]).join("\n"),
            };
            vec![Variability::guessed(|word| words.contains(word), case); case.buffers.len()]
        };
        CaseVariability {
            of_buffers: module.as_ref().map_or_else(guessed, |module| module.variabilities(case)),
            module,
        }
    }

    /// Whether the specification leaves no room in any buffer.
    pub fn is_exact(&self) -> bool {
        self.of_buffers.iter().all(|it| *it == Variability::default())
    }

    /// Whether one device may give other outputs each time that it runs the case.
    pub fn depends_on_atomic_order(&self) -> bool {
        self.of_buffers.iter().any(|it| it.on_atomic_order)
    }

    /// Whether clang has said which bytes of the buffers are padding.
    pub(super) fn knows_padding(&self) -> bool {
        self.module.is_some()
    }

    /// Removes the variability for sub-groups. The case must be known to give the same result for every sub-group size.
    pub fn without_sub_groups(mut self) -> CaseVariability {
        self.of_buffers.iter_mut().for_each(|variability| variability.on_sub_groups = false);
        self
    }

    /// The allowance around the expectation of `case` that can be derived without running the case.
    pub fn allowance(&self, case: &Case) -> Allowance {
        let mut exact = case.clone();
        self.module.iter().for_each(|module| ignore_padding(&mut exact, module));
        let (mut rounded, mut decidable) = (exact.clone(), exact.clone());
        for (variability, rounded, decidable) in
            izip!(&self.of_buffers, rounded.buffers.values_mut(), decidable.buffers.values_mut())
        {
            let (scalar, tolerance) = (rounded.scalar, &mut rounded.tolerance);
            if rounded.expect.is_none() {
                continue;
            }
            // Floats that are added in any order are inexact too.
            let is_inexact = scalar.is_float() && (variability.error > 0.0 || variability.on_atomic_order);
            let error = if is_inexact { variability.error.max(Variability::bounded(scalar).error) } else { 0.0 };
            if scalar.is_float() {
                // A device may flush subnormals, and drop the sign of a zero.
                tolerance.atol = tolerance.atol.max(scalar.least_normal().into());
                tolerance.rtol = tolerance.rtol.max(error.into());
            }
            let unjudged = if why_undecidable(variability, scalar).is_some() {
                f64::INFINITY
            } else {
                error * largest_magnitude(decidable)
            };
            decidable.tolerance = crate::case::Tolerance { atol: tolerance.atol.max(unjudged.into()), ..*tolerance };
        }
        Allowance { exact, rounded, decidable, variabilities: self.of_buffers.clone() }
    }
}

/// Returns `case` with each float input changed by `fraction` of its value. `pattern` seeds the choice of up or down.
fn perturbed(case: &Case, fraction: f64, pattern: u64) -> Case {
    let (mut case, mut random) = (case.clone(), ChaCha8Rng::seed_from_u64(pattern));
    let mut perturb = |scalar: Scalar, bits: u64| {
        let fraction = if pattern > 0 && random.next_u32() & 1 == 1 { -fraction } else { fraction };
        if scalar.is_float() { scalar.float_bits(scalar.to_float(bits) * (1.0 + fraction)) } else { bits }
    };
    for Buffer { scalar, init, .. } in case.buffers.values_mut().filter(|buffer| buffer.scalar.is_float()) {
        *init = init
            .as_ref()
            .map(|init| values(*scalar, init).flat_map(|bits| scalar.bytes(perturb(*scalar, bits))).collect());
    }
    for arg in case.launches_mut().flat_map(|launch| &mut launch.args) {
        if let Arg::Scalar(scalar, bits) = arg {
            *bits = perturb(*scalar, *bits);
        }
    }
    case
}

impl Allowance {
    /// Grades an outcome that passes `decidable`. Returns the verdict and the size of any differences.
    pub(super) fn grade(&self, outcome: &Outcome) -> (Verdict, String) {
        let admits = |case: &Case| judge(case, outcome) == Verdict::Agree;
        if !admits(&self.rounded) {
            (Verdict::Unjudged, self.differences(&self.rounded, outcome, true))
        } else if !admits(&self.exact) {
            (Verdict::Rounding, self.differences(&self.exact, outcome, false))
        } else {
            (Verdict::Agree, String::new())
        }
    }

    /// Describes how much `outcome` differs from the expectation of `case`, with one line for each buffer that differs.
    fn differences(&self, case: &Case, outcome: &Outcome, with_reason: bool) -> String {
        let line = |((name, buffer), output): ((&String, &Buffer), &Output)| {
            let (scalar, wrong) = (buffer.scalar, || wrong_elements(buffer, output));
            let most = wrong().map(|(_, expected, actual)| scalar.distance(expected, actual)).reduce(f64::max)?;
            let ulps = wrong().filter_map(|(_, expected, actual)| scalar.ulps_between(expected, actual)).max();
            let first = wrong().next()?.0;
            let size = ulps.map_or_else(|| most.to_string(), |ulps| format!("{most:.1e} ({ulps} ulp)"));
            let undecidable = why_undecidable(&self.variabilities[case.buffers.get_index_of(name)?], scalar);
            let reason = if with_reason {
                format!("; {}", undecidable.unwrap_or("magnified rounding errors could explain that"))
            } else {
                String::new()
            };
            Some(format!(
                "{name}: {} of {} differ, by up to {size}, from {name}[{first}] on{reason}",
                wrong().count(),
                buffer.count
            ))
        };
        case.compared().zip(outcome.outputs().unwrap_or_default()).filter_map(line).join("\n")
    }

    /// Widens the allowance for element `index` of buffer `name`, which was seen to move by `distance` under rounding.
    fn widen(&mut self, name: &str, index: usize, distance: f64) {
        let [rounded, decidable] = [&mut self.rounded, &mut self.decidable].map(|case| &mut case.buffers[name]);
        let (scalar, width) = (rounded.scalar, rounded.scalar.size() as usize);
        let Some(expect) = &mut decidable.expect else { return };
        let value = scalar.approximate(scalar.read(&expect.bytes[index * width..]));
        if !scalar.is_float() || !(value + distance).is_finite() {
            return expect.forget(index * width..(index + 1) * width);
        }
        for buffer in [rounded, decidable] {
            buffer.bounds.resize(buffer.count, [0; 2]);
            buffer.bounds[index] =
                [-SPREAD_MARGIN, SPREAD_MARGIN].map(|margin| scalar.float_bits(value + margin * distance));
        }
    }
}

impl Testbed {
    /// Widens `allowance` for each element that differs in `runs`. The amount is how far the element moves when FP
    /// contraction is turned off, or when the inputs are slightly perturbed.
    pub(super) fn measure_rounding(&self, allowance: &mut Allowance, runs: &[Run]) -> Result<()> {
        let case = allowance.rounded.clone();
        let mut disputed_buffers = Vec::new();
        for (at, (name, buffer)) in case.compared().enumerate() {
            let variability =
                allowance.variabilities[case.buffers.get_index_of(name).expect("the buffer belongs to this case")];
            // An integer that is computed from approximate floats is not judged, whatever the trials show.
            let is_measured = variability.error > 0.0 && (buffer.scalar.is_float() || !variability.is_approximate);
            let wrong = runs.iter().filter(|_| is_measured).flat_map(|run| wrong_elements(buffer, &run.2[at]));
            let shifts = wrong.map(|(index, ..)| index).sorted().dedup().map(|index| (index, 0f64)).collect_vec();
            disputed_buffers.extend((!shifts.is_empty()).then_some((at, name, variability, shifts)));
        }
        let Some(error) = disputed_buffers.iter().map(|(_, _, variability, _)| variability.error).reduce(f64::max)
        else {
            return Ok(());
        };
        let code = [b"#pragma OPENCL FP_CONTRACT OFF\n", &emit::code(&case)[..]].concat();
        let uncontracted = Case { code: Code::Text(code), ..case.clone() };
        let distinct = runs.iter().unique_by(|run| run.2.iter().map(|output| &output.bytes).collect_vec());
        let mut trials =
            distinct.filter(|_| case.route != Route::Module).map(|run| (run, uncontracted.clone())).collect_vec();
        // A perturbed float may be used as an index, and an out-of-bounds access must not happen on a GPU.
        if let Some(run) = runs.iter().find(|run| !run.0.info.is_gpu) {
            let perturbations = (0..PERTURBATION_PATTERNS).cartesian_product([error / 2.0, -error / 2.0]);
            trials.extend(perturbations.map(|(pattern, fraction)| (run, perturbed(&case, fraction, pattern))));
        }
        for ((device, level, before), trial) in trials {
            let Outcome::Ran(after) = self.run(device, &trial, *level, Attempt::REDUCING)? else { continue };
            for (at, name, _, shifts) in &mut disputed_buffers {
                let scalar = case.buffers[*name].scalar;
                for (index, largest) in shifts {
                    let [old, new] =
                        [*before, &after].map(|it| scalar.read(&it[*at].bytes[*index * scalar.size() as usize..]));
                    *largest = largest.max(scalar.distance(old, new));
                }
            }
        }
        for (_, name, variability, shifts) in disputed_buffers {
            // Contraction is this buffer's only source of error, so the trials have measured all of its rounding.
            if !variability.is_approximate && why_undecidable(&variability, case.buffers[name].scalar).is_none() {
                allowance.decidable.buffers[name].tolerance = case.buffers[name].tolerance;
            }
            shifts.into_iter().filter(|(_, it)| *it > 0.0).for_each(|(index, it)| allowance.widen(name, index, it));
        }
        Ok(())
    }
}
