//! A second opinion on a kernel, from Oclgrind's checks for races, stray accesses and uninitialised values.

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
    /// With what Oclgrind computed.
    Clean(Outcome),
    /// The first thing that Oclgrind objects to.
    Faulty(String),
    /// Why it could not tell.
    Unchecked(String),
}

impl Testbed {
    /// Oclgrind, whether or not it is among the devices under test.
    fn sanitizer(&self) -> Option<&'static Testbed> {
        static SANITIZER: OnceLock<Option<Testbed>> = OnceLock::new();
        let open = || {
            let settings = Settings { timeout: self.settings.startup_timeout(), ..Settings::default() };
            let in_use = self.devices.iter().find(|it| it.family.checker.is_some() && it.target.is_plain()).cloned();
            let library = Path::new(Family::of_checker().0.unregistered_library?);
            let device = in_use.or_else(|| survey_one(Target::at(library).ok()?, &settings).usable.pop())?;
            // With guard bytes around it, Oclgrind would not see an access just outside a buffer.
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

/// A kernel is clean if it is so, and gives one result, with sub-groups of every size.
fn sanitize_emulations(testbed: &Testbed, emulations: &[Case], limit: Duration) -> Result<Sanitized> {
    let unchecked = |why: &str| Ok(Sanitized::Unchecked(why.into()));
    let mut first = None;
    for case in emulations {
        match sanitize(testbed, case, limit)? {
            Sanitized::Clean(outcome) if *first.get_or_insert_with(|| outcome.clone()) == outcome => {}
            Sanitized::Clean(_) => return unchecked("its result depends on the size of its sub-groups"),
            // The emulation needs the whole work-group at each call, which the kernel need not bring.
            Sanitized::Faulty(_) => return unchecked("Oclgrind's checks fail when its sub-groups are emulated"),
            unchecked => return Ok(unchecked),
        }
    }
    Ok(Sanitized::Clean(first.expect("there are several sizes")))
}

fn sanitize(testbed: &Testbed, case: &Case, limit: Duration) -> Result<Sanitized> {
    let case = portable(case);
    if let Some(lack) = case.lacking(&testbed.devices[0].info.capabilities) {
        return Ok(Sanitized::Unchecked(format!("Oclgrind lacks {lack}")));
    }
    let (_, checker) = Family::of_checker();
    let all_checks = [checker.checks, &[checker.uninitialised_check]].concat();
    let thorough = match under_checks(testbed, &case, &all_checks, limit)? {
        Sanitized::Faulty(report)
            if report.to_lowercase().contains(checker.uninitialised_marker) && is_misjudged(&case) =>
        {
            Sanitized::Unchecked(
                "Oclgrind sees an uninitialised value, as it often wrongly does in such kernels".into(),
            )
        }
        other => other,
    };
    if !matches!(thorough, Sanitized::Unchecked(_)) {
        return Ok(thorough);
    }
    // The check for uninitialised values fails on some kernels, and the others may still have something to say.
    let partial = under_checks(testbed, &case, checker.checks, limit)?;
    Ok(if matches!(partial, Sanitized::Faulty(_)) { partial } else { thorough })
}

/// Whether the check for uninitialised values gives false reports on this case. It does so after the host's copies too.
fn is_misjudged(case: &Case) -> bool {
    static SOURCES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(Family::of_checker().1.misjudged_sources).expect("a valid pattern"));
    SOURCES.is_match(&emit::source(case)) || case.steps.iter().any(|step| matches!(step.action, Action::Copy(_)))
}

fn under_checks(testbed: &Testbed, case: &Case, checks: &[(&str, &str)], limit: Duration) -> Result<Sanitized> {
    let mut ran = testbed.run_batch(
        &testbed.devices[0],
        &[case],
        Level::O0,
        Attempt { environment: checks, recorded: true, timeout: Some(limit), ..Attempt::default() },
    )?;
    let (_, checker) = Family::of_checker();
    let is_report = |text: &&str| text.contains(checker.report_marker) && !text.contains(checker.unsupported_marker);
    Ok(match (ran.log.split("\n\n").find(is_report), ran.outcomes.remove(0)) {
        (Some(report), _) => {
            Sanitized::Faulty(report.lines().map(str::trim).filter(|line| !line.is_empty()).join("\n"))
        }
        _ if ran.log.contains(checker.unsupported_marker) => {
            Sanitized::Unchecked("Oclgrind does not support all that it uses".into())
        }
        (None, outcome @ Outcome::Ran(_)) => Sanitized::Clean(outcome),
        (None, failure) => {
            Sanitized::Unchecked(format!("Oclgrind failed: {}", evidence(&failure).lines().next().unwrap_or("")))
        }
    })
}

/// The same kernels on the same data, without the host features that Oclgrind lacks or mishandles.
fn portable(case: &Case) -> Case {
    let mut case =
        Case { route: Route::Source, out_of_order: false, earlier: Vec::new(), mistakes: Vec::new(), ..case.clone() };
    case.spell_out_launches();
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
