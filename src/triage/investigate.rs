//! Runs a reduced case on other devices and with other settings, to answer a maintainer's questions, and files it.

use std::collections::HashMap;

use anyhow::Result;
use itertools::Itertools;

use super::Triage;
use super::adopt::published_remark;
use super::placement::Placement;
use super::predicate::{FLAKINESS_TRIES, SameBug};
use crate::case::{Arg, Case, Found, Level, Outcome, Route, Verdict};
use crate::check::{Attempt, CHECKED, Cell, Device, Prior, Sanitized, details, evidence, judge, mismatch, unit};
use crate::export::{ReportNotes, folder_name, rank, title};
use crate::findings::{Facts, Finding, Row};
use crate::identity::Symptom;
use crate::ir::{Expr, Kind, Program, Scalar};
use crate::ledger::Reason;
use crate::target::Family;
use crate::tools::{
    DEFAULT_TIME_LIMIT, Translator, Unit, disassemble, module_needs, needed_extensions, validator_version,
};
use crate::{emit, reduce};

const SUSPECT_REMARK: &str = "No other driver gave the expected result for the same input. So the cause may be a \
                              bug that the drivers share, a bug in the SPIR-V translator if the test case uses one, \
                              or a bug in clfuzz. Rule those out first.";

const SUSPECT_MODULE_REMARK: &str = "Several drivers gave the same wrong result for `kernel.spv`, and none gave the \
                                     right result. So no driver is blamed: the module is wrong, unless the drivers \
                                     share a bug in reading it.";

const WRAPPING_REMARK: &str = "If a value does not fit the signed type that it is converted to, the result is \
                               implementation-defined. The expected values assume that it wraps, as it does on this \
                               device in a separate probe.";

fn converts_to_a_signed_type(program: &Program) -> bool {
    let integer = |expr: &Expr| program.num_of(expr).map(|num| num.scalar).filter(|scalar| !scalar.is_float());
    let casts = program.expressions().into_iter().filter(|expr| matches!(expr.kind, Kind::Cast(_)));
    let mut types = casts.filter_map(|cast| integer(&cast.args[0]).zip(integer(cast)));
    types.any(|(from, to)| to.is_signed() && from != to && from.size() >= to.size())
}

fn failing_unit(case: &Case, found: &Found) -> Unit {
    unit(case, found.last_level())
}

/// The result of `case` in one configuration, as a finding stores it.
pub fn table_row(case: &Case, cell: &Cell) -> Row {
    let Device { driver, version, .. } = cell.device;
    let (driver, version, device) = (driver.clone(), version.clone(), cell.device.model());
    let message = Symptom::new(cell.verdict, &evidence(&cell.outcome)).message;
    Row {
        driver,
        version,
        device,
        target: cell.device.target.name.clone(),
        level: cell.level,
        verdict: cell.verdict,
        message,
        hash: cell.digest(case),
    }
}

/// Renames each buffer of `case` after the first parameter that it is passed as, unless two names would collide.
fn with_buffers_named_after_parameters(case: &Case) -> Case {
    let mut case = case.clone();
    let launches = case.resolve().into_iter().flatten().flatten().collect_vec();
    let named =
        launches.iter().flat_map(|launch| emit::parameter_names(&case, &launch.kernel).into_iter().zip(&launch.args));
    let pairs = named
        .filter_map(|(name, arg)| if let Arg::Buffer { name: buffer, .. } = arg { Some((buffer, name)) } else { None });
    let names: HashMap<&String, String> = pairs.unique_by(|(buffer, _)| *buffer).collect();
    let rename = |buffer: &str| names.get(&buffer.to_owned()).cloned().unwrap_or(buffer.into());
    if case.buffers.keys().map(|buffer| rename(buffer)).all_unique() {
        case.rename_buffers(rename);
    }
    case
}

/// Gives `finding` its title, its rank, its component and the name of its folder.
pub(super) fn name(finding: &mut Finding) {
    finding.facts.title = title(finding);
    finding.facts.rank = Some(rank(finding));
    finding.facts.component = finding.component().name;
    finding.id = folder_name(finding);
}

impl Triage<'_> {
    /// Runs `case` on the devices that `is_compared` picks, and returns it as a finding without a cause. Also returns whether
    /// the case has failed again on `device`.
    pub(super) fn tabulate(
        &self,
        case: &Case,
        device: &Device,
        found: &Found,
        is_compared: impl Fn(&Device) -> bool,
    ) -> Result<(Finding, bool)> {
        let mut found = found.clone();
        let mut facts = Facts { details: found.evidence.clone(), ..Facts::default() };
        // Each further run of a hang costs the whole time limit, and can make a GPU unusable.
        let is_cheap_to_rerun = found.verdict != Verdict::Hang;
        if is_cheap_to_rerun || !device.info.is_gpu {
            // What a worker has run before can hide a failure, so the failing levels get fresh workers.
            let fresh = |&level: &Level| anyhow::Ok((level, self.testbed.run(device, case, level, Attempt::FRESH)?));
            let fresh: HashMap<Level, Outcome> =
                found.levels.iter().filter(|_| is_cheap_to_rerun).map(fresh).try_collect()?;
            let prior = |other: &Device, level: Level| match fresh.get(&level) {
                _ if !is_compared(other) => Some(Prior::Alone(Outcome::Unsupported(String::new()))),
                Some(outcome) if other.id == device.id => Some(Prior::Shared(outcome.clone())),
                _ => None,
            };
            let mut examination = self.testbed.examine_after(case, false, prior)?;
            examination.cells.retain(|cell| is_compared(cell.device));
            facts.table = examination.cells.iter().map(|cell| table_row(&examination.case, cell)).collect();
            let is_own = |cell: &&Cell| cell.device.id == device.id && cell.verdict == found.verdict;
            let own = examination.cells.iter().filter(is_own).collect_vec();
            if let Some(last) = own.last() {
                (facts.details, facts.mismatch) = (details(case, &last.outcome), mismatch(case, &last.outcome));
                let levels = own.iter().map(|cell| cell.level).collect();
                found = Found {
                    rate: found.rate,
                    suspect: own.iter().all(|cell| cell.suspect),
                    ..device.found(found.verdict, levels, &last.outcome)
                };
            }
        }
        let fails_in_table =
            |row: &Row| row.verdict == found.verdict && (row.label(), &row.device) == (device.label(), &device.model());
        let mut has_failed_again = true;
        if is_cheap_to_rerun && !facts.table.iter().any(fails_in_table) {
            // The failure is flaky, perhaps only since the reduction. The rate includes two more runs: the case failed
            // when the reducer accepted it, and passed just now.
            let failures =
                self.testbed.failures(device, case, found.levels[0], found.verdict, FLAKINESS_TRIES, Attempt::FRESH)?;
            found.rate = Some((failures.len() + 1) as f64 / (FLAKINESS_TRIES + 2) as f64);
            has_failed_again = !failures.is_empty();
            let not_reproduced = || {
                format!(
                    "{}\n(This is from an earlier run. The case passed in the last {FLAKINESS_TRIES}.)",
                    found.evidence
                )
            };
            facts.details = failures.first().map_or_else(not_reproduced, |outcome| details(case, outcome));
            facts.mismatch = failures.first().map(|outcome| mismatch(case, outcome)).unwrap_or_default();
        }
        let mut case = Case { found: Some(found.clone()), ..case.clone() };
        if case.ir().is_none() {
            case.extensions = needed_extensions(&failing_unit(&case, &found), &device.info.capabilities.extensions);
        }
        Ok((Finding::new(case, found, facts), has_failed_again))
    }

    /// The notes that every report has, after the given `remarks`.
    pub(super) fn notes_on(&self, finding: &Finding, device: &Device, mut remarks: Vec<String>) -> Result<ReportNotes> {
        let found = &finding.found;
        remarks.extend(found.rate.map(|rate| format!("The test case fails in about {:.0}% of runs.", rate * 100.0)));
        let suspicion = if finding.suspected_producer().is_some() { SUSPECT_MODULE_REMARK } else { SUSPECT_REMARK };
        remarks.extend(found.suspect.then(|| suspicion.into()));
        Ok(ReportNotes {
            remarks,
            kernel_checks: self.kernel_checks(&finding.case, found)?,
            ..initial_notes(finding, device)
        })
    }

    /// Files `case`, which was reduced from `first`, or returns the reason for not filing it. Returns `None` if the
    /// device is lost.
    pub(super) fn investigate(
        &self,
        case: &Case,
        first: &Case,
        device: &Device,
        found: &Found,
        remarks: Vec<String>,
    ) -> Result<Option<Reason>> {
        let (Finding { case, found, facts, .. }, has_failed_again) =
            self.tabulate(&with_buffers_named_after_parameters(case), device, found, |_| true)?;
        let same_bug = SameBug::new(self.testbed, device, &case, &found).at_confirmed_level();
        let (cause, pass_number) = same_bug.blame(&case)?;
        let (mut finding, bugs) = (Finding::new(case, found.clone(), Facts { cause, ..facts }), self.bugs_on(device));
        let Placement { folder, published, is_known } = self.place(device, &mut finding, &bugs)?;
        let mut notes = self.notes_on(&finding, device, remarks)?;
        notes.remarks.extend(published.map(published_remark));
        if folder.is_none() {
            add_experiments(&mut finding, &mut notes, &same_bug, pass_number)?;
        }
        if !self.testbed.is_usable(device) {
            return Ok(None);
        }
        name(&mut finding);
        if folder.as_ref().is_none_or(|id| self.store.lock().adds_to(id, &finding)) {
            match self.check_reproducer(&finding, device, &mut notes)? {
                None => {}
                Some(_) if !has_failed_again => return Ok(Some(Reason::NotReproduced)),
                Some(how) => return self.save_disputed(&finding, first, &notes, &how).map(Some),
            }
        }
        let (files, mut store) = (notes.files(&finding), self.store.lock());
        let (bug, is_new) = match folder {
            Some(id) => store.file_beside(&id, &finding, &files).map(|()| (id, false))?,
            None => store.file(finding, &files)?,
        };
        let is_new = is_new && published.is_none();
        Ok(Some(if is_new { Reason::Filed { bug, is_known } } else { Reason::Repeat { bug, is_known } }))
    }

    /// The report's sentences on how the kernel was checked for undefined behaviour.
    fn kernel_checks(&self, case: &Case, found: &Found) -> Result<Vec<String>> {
        let (limit, mut built) = (self.testbed.checking_limit(), case.clone());
        built.add_options(&found.options);
        let (first, result, passed) = match case.ir() {
            Some(_) => (
                "clfuzz's reference interpreter ran every work-item and found no overflow, invalid memory access, \
                 uninitialised read, data race, divergent barrier or result that the specification leaves open. The \
                 interpreter also computed the expected values.",
                self.testbed.sanitize(case, limit)?,
                "Oclgrind's checks for data races and invalid memory accesses pass.",
            ),
            None => (
                "This kernel comes from a user's source. The expected values come from Oclgrind, from other devices or \
                 optimisation levels, or from the kernel's author.",
                self.testbed.check_definedness(&built, limit)?,
                CHECKED,
            ),
        };
        let second = match result {
            // A driver is no witness for or against its own values.
            Sanitized::Clean(_) if found.driver == Family::of_checker().0.name => passed.into(),
            Sanitized::Clean(outcome) if judge(case, &outcome) == Verdict::Agree => {
                format!("{passed} From the source at O0, Oclgrind computes the expected values.")
            }
            // Oclgrind has wrong built-ins of its own, and the reference interpreter needs no second opinion.
            Sanitized::Clean(_) if case.ir().is_some() => passed.into(),
            Sanitized::Clean(_) => format!("{passed} Oclgrind does not compute the expected values."),
            Sanitized::Faulty(report) => {
                format!("A check reports a problem, so read the kernel carefully. {}", report.lines().take(2).join(" "))
            }
            Sanitized::Unchecked(obstacle) => {
                format!("Oclgrind has not checked the kernel: {}.", obstacle.reason.lines().join(" "))
            }
        };
        let conversions = case.ir().is_some_and(converts_to_a_signed_type).then(|| WRAPPING_REMARK.into());
        // No driver is given a generated module that `spirv-val` has refused.
        let validation =
            (case.route.is_spirv() && case.ir().is_some()).then(|| "`spirv-val` accepts the module.".into());
        Ok([first.into(), second].into_iter().chain(conversions).chain(validation).collect())
    }
}

/// Adds what the report says under "Where it goes wrong" and "What affects the bug". A hang is too slow to experiment with.
pub(super) fn add_experiments(
    finding: &mut Finding,
    notes: &mut ReportNotes,
    same_bug: &SameBug,
    pass_number: Option<usize>,
) -> Result<()> {
    if finding.found.verdict == Verdict::Hang {
        return Ok(());
    }
    notes.compiler_output = same_bug.compiler_output(&finding.case, pass_number)?;
    finding.facts.types = failing_types(&finding.case, same_bug)?;
    // Edits say nothing about a flaky failure, which may disappear by chance.
    let edits = if finding.found.rate.is_none() { reduce::small_edits(&finding.case) } else { Vec::new() };
    for (description, edited) in edits {
        notes.edits.push((description.into(), !same_bug.reproduces(&edited, Attempt::REDUCING)?));
    }
    Ok(())
}

/// The case's most distinctive scalar type, followed by the replacement types with which the case also fails. The list
/// is empty if there is no such replacement.
fn failing_types(case: &Case, same_bug: &SameBug) -> Result<Vec<Scalar>> {
    let mut failing = Vec::new();
    for (from, to, candidates) in reduce::at_other_types(case) {
        failing.extend(same_bug.first_failing(&candidates, 1)?.into_iter().flat_map(|_| [from, to]));
    }
    Ok(failing.into_iter().unique().collect())
}

/// The report notes that need no run on a device.
fn initial_notes(finding: &Finding, device: &Device) -> ReportNotes {
    let (Finding { case, found, .. }, info) = (finding, &device.info);
    let mut environment = match device.target.producer {
        Some(producer) => vec![("tools", producer.describe()), ("clang", producer.version.clone())],
        None => vec![
            ("platform", format!("{}, {}", info.platform, info.platform_version)),
            ("device", format!("{}, {}", info.name, info.version)),
            ("driver", info.driver_version.clone()),
        ],
    };
    environment.extend(info.llvm.clone().map(|library| ("LLVM library", library)));
    environment.extend(info.spirv_translator.clone().map(|library| ("SPIR-V translator library", library)));
    let translator = Translator::of(case.route);
    environment.extend(translator.map(|translator| ("SPIR-V from", translator.describe())));
    if case.route.is_spirv() || device.target.producer.is_some() {
        let version = validator_version(device.target.producer.or(translator));
        environment.extend(version.map(|version| ("`spirv-val`", version)));
    }
    environment.push(("processor", info.host.cpu.clone()));
    // Only the launcher's program is published, because its arguments may name hosts, users and keys. The last word of
    // the command is the worker.
    let launcher = device.target.launcher.as_ref().and_then(|it| it.command.split_last()?.1.first());
    environment.extend(launcher.map(|it| ("run under", it.rsplit('/').next().unwrap_or_default().to_owned())));
    environment.push(("found by", format!("clfuzz {}, a fuzzer that wrote this report", env!("CARGO_PKG_VERSION"))));
    let spirv =
        translator.and_then(|translator| translator.translate(&failing_unit(case, found), DEFAULT_TIME_LIMIT).ok());
    let spirv = spirv.or_else(|| emit::module(case));
    let is_reader_blamed = finding.component().name == "spirv-translator" && finding.suspected_producer().is_none();
    let reader = Translator::of(Route::Spirv).filter(|_| is_reader_blamed);
    ReportNotes {
        read_back: reader.zip(spirv.as_deref()).and_then(|(reader, module)| reader.read_back(module)),
        platform: info.platform.clone(),
        device: info.name.clone(),
        driver_version: info.driver_version.clone(),
        dialect: device.dialect(),
        environment,
        spirv_needs: spirv.as_deref().map(module_needs).unwrap_or_default(),
        spirv_text: spirv.as_deref().and_then(|module| disassemble(module).ok()),
        spirv,
        translation: translator.map(|translator| translator.command_line(&failing_unit(case, found))),
        command: device.target.producer.map(|producer| producer.command_line(&failing_unit(case, found))),
        ..ReportNotes::default()
    }
}
