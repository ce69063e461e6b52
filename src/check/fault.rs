//! Decides whose fault it is that a hand-written kernel fails on a device.

use std::fmt;

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use super::sanitize::{SIMPLIFY, adapted_to_oclgrind};
use super::{Attempt, CHECKED, CaseVariability, Device, Obstacle, Sanitized, Testbed, details, judge, unit};
use crate::case::{Arg, Case, Found, Level, Outcome, Route, Verdict};
use crate::emit;
use crate::tools::{Module, Warnings, is_same_code_with, preprocessed, validate_module};

/// A compiler may take minutes for a program with more source than this.
const LARGE_SOURCE_BYTES: usize = 64 << 10;

/// An option of clang's front end that defines what a kernel may wrongly rely on, with the name under which users know it.
type DefiningOption = (&'static str, &'static str);
const WRAPPING: DefiningOption = ("-fwrapv", "-fwrapv");
const RELAXED_ALIASING: DefiningOption = ("-relaxed-aliasing", "-fno-strict-aliasing");

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "whose", rename_all = "kebab-case")]
pub enum Fault {
    Kernel { reason: String },
    Driver { checked: String },
    NotProven(Obstacle),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Kernel { reason } => write!(f, "the kernel itself is at fault, so no driver is to blame.\n{reason}"),
            Fault::Driver { checked } => write!(f, "it is the driver's fault.\n{checked}"),
            Fault::NotProven(Obstacle { reason, advice }) => {
                write!(f, "the cause is not proven.\nWhat stands in the way: {reason}\nWhat to try: {advice}")
            }
        }
    }
}

fn not_proven(reason: impl Into<String>, advice: &'static str) -> Fault {
    Fault::NotProven(Obstacle::new(reason, advice))
}

fn source_bytes(case: &Case) -> usize {
    let saved = || emit::code(case).len() + case.headers.files.values().map(Vec::len).sum::<usize>();
    preprocessed(&unit(case, Level::O2)).map_or_else(saved, |code| code.len())
}

/// Whether a launch passes one buffer both as a `restrict` parameter and as another, and may write to it.
fn may_break_restrict(case: &Case) -> bool {
    let module = Module::of(&unit(case, Level::O2));
    case.resolve().into_iter().flatten().flatten().any(|launch| {
        let qualifiers =
            module.as_ref().and_then(|it| it.listed(&launch.kernel, "kernel_arg_type_qual")).unwrap_or_default();
        let spans = launch.args.iter().zip(&qualifiers).filter_map(|(arg, qualifiers)| {
            let Arg::Buffer { name, .. } = arg else { return None };
            let (root, start) = case.root(name);
            Some((root, start..start + case.buffers[name].size(), qualifiers))
        });
        spans.collect_vec().iter().array_combinations().any(|[(a, first, one), (b, second, other)]| {
            let count = |word: &str| [one, other].iter().filter(|it| it.contains(word)).count();
            a == b
                && first.start < second.end
                && second.start < first.end
                && count("restrict") > 0
                && count("const") < 2
        })
    })
}

/// Whether the options promise finite floats, and a buffer holds an infinity or a NaN.
fn may_break_finite_math(case: &Case) -> bool {
    let floats = case.buffers.values().filter(|buffer| buffer.scalar.is_float());
    let mut contents = floats
        .flat_map(|it| it.init.iter().chain(it.expect.iter().map(|it| &it.bytes)).map(|bytes| (it.scalar, bytes)));
    ["-cl-finite-math-only", "-cl-fast-relaxed-math"].iter().any(|option| case.options.contains(option))
        && contents.any(|(scalar, bytes)| {
            bytes.chunks(scalar.size() as usize).any(|it| !scalar.to_float(scalar.read(it)).is_finite())
        })
}

impl Testbed {
    /// Whose fault the failure `found` is. `case` has the expectation that it was judged by. `check` gives the result of
    /// [`Testbed::check_definedness`], and is called only if that matters.
    pub fn whose_fault(
        &self,
        case: &Case,
        (device, found): (&Device, &Found),
        check: impl FnOnce() -> Result<Sanitized>,
    ) -> Result<Fault> {
        if found.verdict == Verdict::Hang && source_bytes(case) > LARGE_SOURCE_BYTES {
            return Ok(not_proven(
                "the program is large, so the driver may only be slow to compile it",
                "Give a longer --timeout.",
            ));
        }
        if found.precedes_launch() {
            return self.whose_build_failure(case, device, found);
        }
        // A target's options can define macros, and so change the kernel.
        let mut built = case.clone();
        built.add_options(&device.target.options);
        let checked = if device.target.options.is_empty() {
            check()?
        } else {
            self.check_definedness(&built, self.checking_limit())?
        };
        Ok(match checked {
            Sanitized::Faulty(reason) => Fault::Kernel { reason },
            Sanitized::Unchecked(Obstacle { reason, advice }) => {
                let cure = self.cure_among(&[WRAPPING, RELAXED_ALIASING], case, device, found)?;
                not_proven(
                    format!(
                        "the kernel is not fully checked, as {reason}{}",
                        cure.map(|it| format!("\nAlso, {it}")).unwrap_or_default()
                    ),
                    advice,
                )
            }
            Sanitized::Clean(outcome) => match self.doubt_about(case, device, found, &outcome)? {
                Some(doubt) => doubt,
                None => Fault::Driver { checked: format!("{CHECKED} Oclgrind computes the expected values.") },
            },
        })
    }

    fn whose_build_failure(&self, case: &Case, device: &Device, found: &Found) -> Result<Fault> {
        let driver = |checked: &str| Ok(Fault::Driver { checked: checked.into() });
        if let Some(Err(complaint)) = (case.route == Route::Module).then(|| validate_module(&emit::code(case))) {
            return Ok(not_proven(
                format!("the module may be invalid: {complaint}"),
                "Make spirv-val accept the module.",
            ));
        }
        if matches!(found.verdict, Verdict::BuildCrash | Verdict::Hang) {
            return driver("No source, and no module that spirv-val accepts, may crash or hang a compiler.");
        }
        if found.evidence.contains("_OPTIONS") {
            return Ok(not_proven(
                "the driver does not know one of the build options",
                "Remove other vendors' options from the case.",
            ));
        }
        if case.route == Route::Module {
            let advice = "Read the driver's message against the OpenCL SPIR-V Environment Specification.";
            return Ok(not_proven("a valid module may still break a rule of OpenCL, or import a function", advice));
        }
        let unit = device.unit(case, found.last_level());
        if let Some(error) = Warnings::of(&unit, true).first_error {
            return Ok(not_proven(
                format!("the source may not be standard OpenCL C, as clang says:\n{error}"),
                SIMPLIFY,
            ));
        }
        match Module::of(&unit) {
            Some(module) if module.has_no_undefined_functions() => driver(
                "clang accepts the source as standard OpenCL C, and the device claims all that the source needs.",
            ),
            Some(_) => Ok(not_proven("the source calls a function that it does not define", SIMPLIFY)),
            None if matches!(self.sanitize(case, self.checking_limit())?, Sanitized::Clean(_)) => {
                driver("Oclgrind, which has no vendor's extensions, builds and runs the source.")
            }
            None => Ok(not_proven("no standard compiler has accepted the source", "Install clang.")),
        }
    }

    /// The reason not to blame `device` although Oclgrind has found the kernel clean, and has computed `outcome`.
    fn doubt_about(&self, case: &Case, device: &Device, found: &Found, outcome: &Outcome) -> Result<Option<Fault>> {
        if judge(case, outcome) != Verdict::Agree {
            let first = details(case, outcome).lines().next().unwrap_or_default().to_owned();
            let advice = "Check the expected values, or add another device.";
            return Ok(Some(not_proven(
                format!("Oclgrind does not compute the expected values either ({first})"),
                advice,
            )));
        }
        let is_wrong_value = found.verdict == Verdict::WrongCode;
        let variability = CaseVariability::of(case).without_sub_groups();
        if is_wrong_value
            && !variability.is_exact()
            && !self.exceeds_rounding(device, case, &variability, found.last_level())?
        {
            let reason = "rounding, or other behaviour that OpenCL leaves to the device, can explain the difference";
            return Ok(Some(not_proven(reason, "Give the buffer a wider tolerance.")));
        }
        let extensions = [device]
            .into_iter()
            .chain(self.sanitizer().map(|it| &it.devices[0]))
            .map(|it| &it.info.capabilities.extensions);
        let doubts = [
            (may_break_restrict(case), "a launch passes one buffer both as a `restrict` parameter and as another"),
            (may_break_finite_math(case), "the options promise finite floats, and a buffer holds an infinity or a NaN"),
            (
                is_wrong_value && device.saturates,
                "the device may clamp an integer that is converted to a narrower signed type",
            ),
            (
                !is_same_code_with(&unit(case, Level::O2), extensions),
                "the source tests the macros of extensions, so the device compiles other code than Oclgrind has checked",
            ),
        ];
        if let Some((_, reason)) = doubts.into_iter().find(|(holds, _)| *holds) {
            return Ok(Some(not_proven(reason, SIMPLIFY)));
        }
        // The check for overflow is complete, but that for aliasing sees only a store and a load that are close together.
        let cure = self.cure_among(&[RELAXED_ALIASING], case, device, found)?;
        Ok(cure.map(|cure| not_proven(cure, "Use `as_type` or a union where the kernel reads memory as another type.")))
    }

    /// Describes the first of `options` that cures the failure. Few drivers take such options, so Oclgrind's optimiser stands
    /// in for the others if the case fails there too.
    fn cure_among(
        &self,
        options: &[DefiningOption],
        case: &Case,
        device: &Device,
        found: &Found,
    ) -> Result<Option<String>> {
        let (testbed, device, case, level) = match self.sanitizer() {
            _ if device.family.takes_clang_options && !device.info.is_gpu => {
                (self, device, case.clone(), found.last_level())
            }
            Some(oclgrind) => (oclgrind, &oclgrind.devices[0], adapted_to_oclgrind(case).remove(0), Level::O2),
            None => return Ok(None),
        };
        let verdict_with = |option: &str| {
            let mut case = case.clone();
            case.add_options(option);
            anyhow::Ok(judge(&case, &testbed.run(device, &case, level, Attempt::REDUCING)?))
        };
        if found.rate.is_some() || case.route == Route::Module || verdict_with("")? != Verdict::WrongCode {
            return Ok(None);
        }
        for (option, name) in options {
            if verdict_with(option)? == Verdict::Agree {
                return Ok(Some(format!(
                    "`{name}` cures the results on {}, which points at the kernel",
                    device.label()
                )));
            }
        }
        Ok(None)
    }
}
