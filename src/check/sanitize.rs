//! Checks a kernel with Oclgrind for data races, out-of-bounds accesses and uninitialised values.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use regex::Regex;

use super::survey::survey_one;
use super::{Attempt, Device, Settings, Testbed, evidence, sub_groups};
use crate::case::{Access, Action, Case, Level, Memory, Need, Outcome, Route, Std};
use crate::emit;
use crate::target::{Family, Target};

pub enum Sanitized {
    /// All checks passed. The outcome is the result that Oclgrind computed.
    Clean(Outcome),
    /// A check failed. The text is Oclgrind's first report.
    Faulty(String),
    /// The checks could not be completed, for the given reason.
    Unchecked(String),
}

impl Testbed {
    /// A testbed with only Oclgrind, whether or not Oclgrind is among the devices under test.
    fn sanitizer(&self) -> Option<&'static Testbed> {
        static SANITIZER: OnceLock<Option<Testbed>> = OnceLock::new();
        let open = || {
            let settings = Settings { timeout: self.settings.startup_timeout(), ..Settings::default() };
            let in_use = self.devices.iter().find(|it| it.family.checker.is_some() && it.target.is_plain()).cloned();
            let library = Path::new(Family::of_checker().0.unregistered_library?);
            let device = in_use.or_else(|| survey_one(Target::at(library).ok()?, &settings).usable.pop())?;
            // Guard bytes around a buffer would hide from Oclgrind an access just outside the buffer.
            Some(Testbed::with(vec![Device { guards: false, ..device }], settings))
        };
        SANITIZER.get_or_init(open).as_ref()
    }

    pub fn sanitize(&self, case: &Case) -> Result<Sanitized> {
        self.sanitize_within(case, self.settings.startup_timeout())
    }

    pub fn sanitize_within(&self, case: &Case, limit: Duration) -> Result<Sanitized> {
        let Some(testbed) = self.sanitizer() else {
            return Ok(Sanitized::Unchecked("Oclgrind is not installed".into()));
        };
        if case.route == Route::Module {
            return Ok(Sanitized::Unchecked("Oclgrind takes no SPIR-V".into()));
        }
        let emulations = sub_groups::emulations(case);
        if emulations.is_empty() {
            sanitize(testbed, case, limit)
        } else {
            sanitize_emulations(testbed, &emulations, limit)
        }
    }
}

/// A kernel is clean only if it passes the checks and gives the same result with every sub-group size.
fn sanitize_emulations(testbed: &Testbed, emulations: &[Case], limit: Duration) -> Result<Sanitized> {
    let unchecked = |why: &str| Ok(Sanitized::Unchecked(why.into()));
    let mut first = None;
    for case in emulations {
        match sanitize(testbed, case, limit)? {
            Sanitized::Clean(outcome) if *first.get_or_insert_with(|| outcome.clone()) == outcome => {}
            Sanitized::Clean(_) => return unchecked("its result depends on the size of its sub-groups"),
            // The emulation needs the whole work-group to reach each call, which a valid kernel need not do.
            Sanitized::Faulty(_) => return unchecked("Oclgrind's checks fail when its sub-groups are emulated"),
            unchecked => return Ok(unchecked),
        }
    }
    Ok(Sanitized::Clean(first.expect("there are several sizes")))
}

fn sanitize(testbed: &Testbed, case: &Case, limit: Duration) -> Result<Sanitized> {
    let case = adapted_to_oclgrind(case);
    if let Some(lack) = case.missing_capability(&testbed.devices[0].info.capabilities) {
        return Ok(Sanitized::Unchecked(format!("Oclgrind lacks {lack}")));
    }
    let (_, checker) = Family::of_checker();
    let all_checks = [checker.checks, &[checker.uninitialised_check]].concat();
    let full = match run_with_checks(testbed, &case, &all_checks, limit)? {
        Sanitized::Faulty(report)
            if report.to_lowercase().contains(checker.uninitialised_marker) && risks_false_reports(&case) =>
        {
            Sanitized::Unchecked(
                "Oclgrind reports an uninitialised value, but its reports are often false where vectors, structs or copies are used".into(),
            )
        }
        other => other,
    };
    if !matches!(full, Sanitized::Unchecked(_)) {
        return Ok(full);
    }
    // The check for uninitialised values cannot handle some kernels, but the other checks may still find an error.
    let partial = run_with_checks(testbed, &case, checker.checks, limit)?;
    Ok(if matches!(partial, Sanitized::Faulty(_)) { partial } else { full })
}

/// Whether the check for uninitialised values may give false reports on this case, because of its source or because the
/// host copies between buffers.
fn risks_false_reports(case: &Case) -> bool {
    static SOURCES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(Family::of_checker().1.false_report_sources).expect("a valid pattern"));
    SOURCES.is_match(&emit::source(case)) || case.steps.iter().any(|step| matches!(step.action, Action::Copy(_)))
}

fn run_with_checks(testbed: &Testbed, case: &Case, checks: &[(&str, &str)], limit: Duration) -> Result<Sanitized> {
    let mut run = testbed.run_batch(
        &testbed.devices[0],
        &[case],
        Level::O0,
        Attempt { environment: checks, recorded: true, timeout: Some(limit), ..Attempt::default() },
    )?;
    let (_, checker) = Family::of_checker();
    let is_report = |text: &&str| text.contains(checker.report_marker) && !text.contains(checker.unsupported_marker);
    Ok(match (run.log.split("\n\n").find(is_report), run.outcomes.remove(0)) {
        (Some(report), _) => {
            Sanitized::Faulty(report.lines().map(str::trim).filter(|line| !line.is_empty()).join("\n"))
        }
        _ if run.log.contains(checker.unsupported_marker) => {
            Sanitized::Unchecked("Oclgrind does not support all that the kernel uses".into())
        }
        (None, outcome @ Outcome::Ran(_)) => Sanitized::Clean(outcome),
        (None, failure) => {
            Sanitized::Unchecked(format!("Oclgrind failed: {}", evidence(&failure).lines().next().unwrap_or("")))
        }
    })
}

/// Returns `case` with the same kernels and data, but without the host features that Oclgrind lacks or mishandles.
fn adapted_to_oclgrind(case: &Case) -> Case {
    let mut case =
        Case { route: Route::Source, out_of_order: false, earlier: Vec::new(), mistakes: Vec::new(), ..case.clone() };
    case.make_launches_explicit();
    case.steps.iter_mut().for_each(|step| step.queue = 0);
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
    case.declared_needs.retain(|need| ![Need::Clone, Need::Svm, Need::FineSvm, Need::Spirv].contains(need));
    case
}
