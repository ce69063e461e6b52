//! Runs a kernel under Oclgrind's checks for data races, divergent barriers, and invalid or misaligned accesses.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use super::survey::survey_one;
use super::{Attempt, Device, HANG_TIMEOUT_FACTOR, Settings, Testbed, evidence, sub_groups};
use crate::case::{Access, Capabilities, Case, Level, Memory, Need, Outcome, Route, Std, Step, without_vendor_options};
use crate::target::{Family, Target};

/// Something that keeps clfuzz from proving whose fault a failure is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Obstacle {
    pub reason: String,
    /// What the user can try.
    pub advice: &'static str,
}

impl Obstacle {
    pub fn new(reason: impl Into<String>, advice: &'static str) -> Obstacle {
        Obstacle { reason: reason.into(), advice }
    }
}

pub(super) const SIMPLIFY: &str =
    "Rewrite that part of the kernel in a copy of the case, and see whether the results still differ.";
const SHRINK: &str = "Run your program on a smaller input, or give a longer --timeout.";

#[derive(Clone)]
pub enum Sanitized {
    /// All checks passed. The outcome is the result that Oclgrind computed.
    Clean(Outcome),
    /// A check failed. The text says what the kernel did, and where.
    Faulty(String),
    /// The checks could not be completed.
    Unchecked(Obstacle),
}

impl Sanitized {
    pub(super) fn unchecked(reason: impl Into<String>, advice: &'static str) -> Sanitized {
        Sanitized::Unchecked(Obstacle::new(reason, advice))
    }

    /// Interprets one run on Oclgrind. `is_ignored` selects the reports in `log` that are not Oclgrind's own findings.
    pub(super) fn of_run(outcome: Outcome, log: &str, is_ignored: impl Fn(&str) -> bool) -> Sanitized {
        let (_, checker) = Family::of_checker();
        // After a failure of its own Oclgrind goes on with a broken program, so later reports say nothing about the kernel.
        let (sound, failure) = log.split_once(checker.unsupported_marker).map_or((log, None), |(a, b)| (a, Some(b)));
        let report = sound.split("\n\n").find(|text| text.contains(checker.report_marker) && !is_ignored(text));
        match (report, failure, outcome) {
            (Some(report), ..) => {
                // Oclgrind also quotes an instruction of its IR, which the kernel's author does not know.
                let lines = report.lines().map(str::trim).filter(|line| !line.is_empty() && !line.contains(", !dbg !"));
                Sanitized::Faulty(format!("Oclgrind says:\n{}", lines.format("\n")))
            }
            (_, Some(failure), _) => {
                let cause = failure.lines().nth(1).unwrap_or_default().trim();
                Sanitized::unchecked(format!("Oclgrind does not support all that the kernel uses ({cause})"), SIMPLIFY)
            }
            (.., outcome @ Outcome::Ran(_)) => Sanitized::Clean(outcome),
            (.., Outcome::Silent { .. }) => Sanitized::unchecked("Oclgrind did not finish the launch in time", SHRINK),
            (.., outcome) if outcome.is_out_of_memory() => Sanitized::unchecked("Oclgrind ran out of memory", SHRINK),
            (.., outcome) => Sanitized::unchecked(
                format!("Oclgrind failed: {}", evidence(&outcome).lines().next().unwrap_or("")),
                SIMPLIFY,
            ),
        }
    }
}

/// A further check of a case that Oclgrind has found clean. It gets the testbed with Oclgrind, and Oclgrind's outcome.
pub(super) type FurtherCheck<'a> = &'a dyn Fn(&Testbed, &Case, Outcome) -> Result<Sanitized>;

impl Testbed {
    /// A testbed with only Oclgrind, whether or not Oclgrind is among the devices under test.
    pub(super) fn sanitizer(&self) -> Option<&'static Testbed> {
        static SANITIZER: OnceLock<Option<Testbed>> = OnceLock::new();
        let open = || {
            let settings = Settings { timeout: self.settings.startup_timeout(), ..Settings::default() };
            let in_use = self.devices.iter().find(|it| it.family.checker.is_some() && it.target.is_plain()).cloned();
            let (family, checker) = Family::of_checker();
            let library = Path::new(family.unregistered_library?);
            let mut device = in_use.or_else(|| survey_one(Target::at(library).ok()?, &settings).usable.pop())?;
            device.target.environment.extend(checker.limits.iter().map(|&(name, value)| (name.into(), value.into())));
            let description = device.target.start(&device.target.setup()).ok()?.describe(settings.timeout).ok()?;
            let raised = description.devices.into_iter().nth(device.index)?.capabilities;
            device.info.capabilities = Capabilities { offers: device.info.capabilities.offers, ..raised };
            // Guard bytes around a buffer would hide from Oclgrind an access just outside the buffer.
            Some(Testbed::with(vec![Device { guards: false, ..device }], settings))
        };
        SANITIZER.get_or_init(open).as_ref()
    }

    /// The time that Oclgrind gets for the checks of one case.
    pub fn checking_limit(&self) -> Duration {
        self.settings.startup_timeout() * HANG_TIMEOUT_FACTOR
    }

    pub fn sanitize(&self, case: &Case, limit: Duration) -> Result<Sanitized> {
        self.sanitize_and(case, limit, &|_, _, outcome| Ok(Sanitized::Clean(outcome)))
    }

    pub(super) fn sanitize_and(&self, case: &Case, limit: Duration, further: FurtherCheck) -> Result<Sanitized> {
        let Some(testbed) = self.sanitizer() else {
            return Ok(Sanitized::unchecked("Oclgrind is not installed", "Install it (Debian: oclgrind)."));
        };
        if case.route == Route::Module {
            let advice = "Write a case with the source that the module was made from.";
            return Ok(Sanitized::unchecked("Oclgrind takes no SPIR-V", advice));
        }
        let check = |case: &Case| {
            let mut result = None;
            for variant in adapted_to_oclgrind(case) {
                match run_with_checks(testbed, &variant, limit)? {
                    Sanitized::Clean(outcome) => return further(testbed, &variant, outcome),
                    unchecked @ Sanitized::Unchecked(Obstacle { advice: SIMPLIFY, .. }) => result = Some(unchecked),
                    other => return Ok(other),
                }
            }
            Ok(result.expect("there is a variant"))
        };
        // A kernel with sub-groups is clean only if it gives the same result with every sub-group size.
        let mut first = None;
        for emulation in sub_groups::emulations(case) {
            match check(&emulation)? {
                Sanitized::Clean(outcome) if *first.get_or_insert_with(|| outcome.clone()) == outcome => {}
                Sanitized::Clean(_) => {
                    return Ok(Sanitized::unchecked("its result depends on the size of its sub-groups", SIMPLIFY));
                }
                // The emulation needs the whole work-group to reach each call, which a valid kernel need not do.
                Sanitized::Faulty(report) => {
                    return Ok(Sanitized::unchecked(
                        format!("a check fails when its sub-groups are emulated. {report}"),
                        SIMPLIFY,
                    ));
                }
                unchecked => return Ok(unchecked),
            }
        }
        first.map_or_else(|| check(case), |outcome| Ok(Sanitized::Clean(outcome)))
    }
}

fn run_with_checks(testbed: &Testbed, case: &Case, limit: Duration) -> Result<Sanitized> {
    let (device, (_, checker)) = (&testbed.devices[0], Family::of_checker());
    if let Some(lack) = case.missing_capability(&device.info.capabilities) {
        return Ok(Sanitized::unchecked(format!("Oclgrind lacks {lack}"), SIMPLIFY));
    }
    let run = |environment: &[(&str, &str)]| {
        let attempt = Attempt { environment, recorded: true, timeout: Some(limit), ..Attempt::default() };
        let mut run = testbed.run_batch(device, &[case], Level::O0, attempt)?;
        anyhow::Ok(Sanitized::of_run(run.outcomes.remove(0), &run.log, |_| false))
    };
    let whole = run(checker.checks)?;
    // A reduction has a short limit, which many of its candidates exceed by looping for ever.
    if !matches!(whole, Sanitized::Unchecked(Obstacle { advice: SHRINK, .. })) || limit < testbed.checking_limit() {
        return Ok(whole);
    }
    // Many mistakes show only in the last work-group, which the whole run has not reached.
    let sample = run(&[checker.checks, &[checker.sampling]].concat())?;
    Ok(if matches!(sample, Sanitized::Faulty(_)) { sample } else { whole })
}

/// Returns `case` with the same kernels and data, but without the host features that Oclgrind lacks or mishandles. There are
/// two variants if the case is written in a version that Oclgrind compiles without claiming it.
pub(super) fn adapted_to_oclgrind(case: &Case) -> Vec<Case> {
    let mut case =
        Case { route: Route::Source, out_of_order: false, earlier: Vec::new(), mistakes: Vec::new(), ..case.clone() };
    case.options = without_vendor_options(&case.options);
    case.make_launches_explicit();
    case.ways.clear();
    case.steps.iter_mut().for_each(|step| *step = Step { blocking: step.blocking, ..step.action.clone().into() });
    for buffer in case.buffers.values_mut().filter(|buffer| buffer.memory.is_buffer() && buffer.within.is_none()) {
        buffer.memory = Memory::CopyHostPtr;
    }
    if case.ir().is_some() {
        case.options.clear();
        case.buffers.values_mut().for_each(|buffer| buffer.access = Access::ReadWrite);
        if !case.needs_version_2() {
            case.std = Std::Cl12;
        }
    }

    let mut without_svm = case.clone();
    without_svm.buffers.values_mut().filter(|it| it.memory.is_svm()).for_each(|it| it.memory = Memory::CopyHostPtr);
    if without_svm.resolve().is_ok() {
        case = without_svm;
    }
    let host_needs = [Need::Clone, Need::Svm, Need::FineSvm, Need::Spirv, Need::Linker];
    case.declared_needs.retain(|need| !host_needs.contains(need) && *need < Need::CommandBuffers);
    if case.ir().is_some() || case.std < Std::Cl20 {
        return vec![case];
    }
    // Oclgrind cannot run generic pointers, and its OpenCL C 3.0 has neither those nor program-scope variables.
    let in_version =
        |std: Std| Case { std: Std::Unspecified, options: format!("{} -cl-std={std}", case.options), ..case.clone() };
    [Std::Cl30, Std::Cl20].map(in_version).into()
}
