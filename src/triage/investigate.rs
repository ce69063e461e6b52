//! Runs a reduced case in other ways, for what a maintainer will ask, and files it.

use std::collections::HashMap;

use anyhow::Result;
use itertools::Itertools;

use super::Triage;
use super::predicate::{FLAKINESS_TRIES, SameBug};
use super::reproducer::Checked;
use crate::case::{Arg, Case, Found, Verdict};
use crate::check::{Attempt, Cell, Device, Sanitized, details, evidence, judge, mismatch, unit};
use crate::export::{ReportNotes, folder_name, rank, title};
use crate::findings::{Facts, Finding, Row};
use crate::identity::Symptom;
use crate::ir::Scalar;
use crate::ledger::Reason;
use crate::tools::{AMPLE_TIME, Translator, Unit, module_needs, needed_extensions};
use crate::{emit, reduce};

const SUSPECT: &str = "No other driver gave the expected result from the same input. The fault may be one that drivers \
                       share, that of the SPIR-V translator if the case uses one, or clfuzz's. Check that first.";

const SUSPECT_MODULE: &str = "Several drivers gave the same wrong result from `kernel.spv`, and none the right one. So no \
                              driver is blamed: the module is wrong, unless they share a fault in reading it.";

fn failing_unit(case: &Case, found: &Found) -> Unit {
    unit(case, found.last_level())
}

fn row(case: &Case, cell: &Cell) -> Row {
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

/// `case`, with each buffer named after the parameter that it is passed as, if that is always the same.
fn with_parameters_names(case: &Case) -> Case {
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

impl Triage<'_> {
    /// Files `case`, which was reduced from `first`, or returns why it is not filed. `None` means that the device is lost.
    pub(super) fn investigate(
        &self,
        case: &Case,
        first: &Case,
        device: &Device,
        found: &Found,
        remarks: Vec<String>,
    ) -> Result<Option<Reason>> {
        let (case, mut found) = (&with_parameters_names(case), found.clone());
        let mut facts = Facts { details: found.evidence.clone(), ..Facts::default() };
        // Each further run of a hang costs its whole time limit, or a GPU.
        let quick = found.verdict != Verdict::Hang;
        if quick || !device.info.is_gpu {
            let examination = self.testbed.examine(case, false)?;
            facts.table = examination.cells.iter().map(|cell| row(&examination.case, cell)).collect();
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
        if quick && !facts.table.iter().any(fails_in_table) {
            // It is flaky, if only since its reduction. It failed when it was accepted, and passed just now.
            let failures =
                self.testbed.failures(device, case, found.levels[0], found.verdict, FLAKINESS_TRIES, Attempt::FRESH)?;
            found.rate = Some((failures.len() + 1) as f64 / (FLAKINESS_TRIES + 2) as f64);
            has_failed_again = !failures.is_empty();
            let unseen = || "It failed during its reduction, and not when it was run for this report.".into();
            facts.details = failures.first().map_or_else(unseen, |outcome| details(case, outcome));
            facts.mismatch = failures.first().map(|outcome| mismatch(case, outcome)).unwrap_or_default();
        }
        let same_bug = SameBug::new(self.testbed, device, case, &found).at_confirmed_level();
        let (cause, pass_number) = same_bug.blame(case)?;
        let mut case = Case { found: Some(found.clone()), ..case.clone() };
        if case.ir().is_none() {
            case.extensions = needed_extensions(&failing_unit(&case, &found), &device.info.capabilities.extensions);
        }
        let mut finding = Finding::new(case, found.clone(), Facts { cause, ..facts });
        let mut notes = ReportNotes { remarks, ..describe(&finding, device) };
        notes.remarks.extend(found.rate.map(|rate| format!("It fails in about {:.0}% of runs.", rate * 100.0)));
        let suspicion = if finding.suspected_producer().is_some() { SUSPECT_MODULE } else { SUSPECT };
        notes.remarks.extend(found.suspect.then(|| suspicion.into()));
        notes.assurance = self.assurance(&finding.case)?;
        if quick && self.store.lock().original_of(&finding).is_none() {
            notes.insight = same_bug.insight(&finding.case, pass_number)?;
            finding.facts.types = failing_types(&finding.case, &same_bug)?;
            // A flaky failure may vanish by chance.
            let edits = if found.rate.is_none() { reduce::small_edits(&finding.case) } else { Vec::new() };
            for (description, edited) in edits {
                notes.edits.push((description.into(), !same_bug.holds(&edited, Attempt::REDUCING)?));
            }
        }
        if self.testbed.lost(device).is_some() {
            return Ok(None);
        }
        finding.facts.title = title(&finding);
        finding.facts.rank = Some(rank(&finding));
        finding.id = folder_name(&finding);
        if notes.command.is_none() && self.store.lock().would_keep(&finding) {
            notes.reproduction = match self.check_reproducer(&finding, device, &notes)? {
                Checked::Fails(how) => format!("clfuzz built `repro.c` and ran it on this device, where it {how}."),
                Checked::NotRun(why) => format!("**`repro.c` has not been run:** {why}."),
                Checked::Disagrees(_) if !has_failed_again => return Ok(Some(Reason::NotReproduced)),
                Checked::Disagrees(how) => return self.dispute(&finding, first, &notes, &how).map(Some),
            };
        }
        let (is_known, files) = (self.known.issue_for(&finding).is_some(), notes.files(&finding));
        let (bug, is_new) = self.store.lock().file(finding, &files)?;
        Ok(Some(if is_new { Reason::Filed { bug, is_known } } else { Reason::Repeat { bug, is_known } }))
    }

    fn assurance(&self, case: &Case) -> Result<Vec<String>> {
        let origin = match case.ir() {
            Some(_) => {
                "clfuzz's interpreter ran every work-item and found no overflow, stray access, uninitialised read, race, \
                        divergent barrier or result that the specification leaves open. The expected values are its own."
            }
            None => {
                "The kernel has no IR, so clfuzz's interpreter has not checked it, and nothing has for signed overflow. The expected values are those that other \
                     configurations gave, or that its author did."
            }
        };
        let second_opinion = match self.testbed.sanitize(case)? {
            Sanitized::Clean(outcome) if judge(case, &outcome) == Verdict::Agree => {
                "Oclgrind's checks for races, stray accesses and uninitialised values pass, and it computes the expected values.".into()
            }
            Sanitized::Clean(_) => "Oclgrind's checks pass, though it computes other values.".into(),
            Sanitized::Faulty(report) => format!("Oclgrind's checks object, so read it with care: {}", report.lines().next().unwrap_or_default()),
            Sanitized::Unchecked(why) => format!("It has not been through Oclgrind's checks: {why}."),
        };
        Ok(vec![origin.into(), second_opinion])
    }
}

/// The case's most particular type, and the others with which it fails too, if there are any.
fn failing_types(case: &Case, same_bug: &SameBug) -> Result<Vec<Scalar>> {
    let mut failing = Vec::new();
    for (from, to, candidates) in reduce::at_other_types(case) {
        failing.extend(same_bug.first_of(&candidates, 1)?.into_iter().flat_map(|_| [from, to]));
    }
    Ok(failing.into_iter().unique().collect())
}

/// What can be said without running anything.
fn describe(Finding { case, found, .. }: &Finding, device: &Device) -> ReportNotes {
    let info = &device.info;
    let mut environment = vec![
        ("platform", format!("{}, {}", info.platform, info.platform_version)),
        ("device", format!("{}, {}", info.name, info.version)),
        ("driver", info.driver_version.clone()),
    ];
    environment.extend(info.llvm.clone().map(|library| ("LLVM library", library)));
    let translator = Translator::of(case.route);
    environment.extend(translator.map(|translator| ("SPIR-V from", translator.describe())));
    environment.push(("processor", info.host.cpu.clone()));
    // A launcher's arguments may name hosts, users and keys. Its last word is the worker.
    let launcher = device.target.launcher.as_ref().and_then(|it| it.command.split_last()?.1.first());
    environment.extend(launcher.map(|it| ("run under", it.rsplit('/').next().unwrap_or_default().to_owned())));
    environment.push(("found by", format!("clfuzz {}", env!("CARGO_PKG_VERSION"))));
    let spirv = translator.and_then(|translator| translator.translate(&failing_unit(case, found), AMPLE_TIME).ok());
    let spirv = spirv.or((case.route == crate::case::Route::Module).then(|| emit::code(case).into()));
    ReportNotes {
        platform: info.platform.clone(),
        device: info.name.clone(),
        driver_version: info.driver_version.clone(),
        guards: device.guards(),
        environment,
        spirv_needs: spirv.as_deref().map(module_needs).unwrap_or_default(),
        spirv,
        command: device.target.producer.map(|producer| producer.command_line(&failing_unit(case, found))),
        ..ReportNotes::default()
    }
}
