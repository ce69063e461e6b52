//! Runs a reduced case in other ways, for what a maintainer will ask, and files it.

use anyhow::Result;
use itertools::Itertools;

use super::predicate::SameBug;
use super::{FLAKINESS_TRIES, Triage};
use crate::case::{Case, Found, Route, Verdict};
use crate::check::{Attempt, Cell, Device, Sanitized, details, judge, unit};
use crate::findings::{Dossier, Facts, Finding, Row, Signature};
use crate::reduce;
use crate::tools::{Translator, Unit, module_needs, needed_extensions, unusual_types};

const SUSPECT: &str = "No other driver gave the expected result from the same input. The fault may be one that drivers \
                       share, that of the SPIR-V translator if the case uses one, or clfuzz's. Check that first.";

fn failing_unit(case: &Case, found: &Found) -> Unit {
    unit(case, *found.levels.last().expect("it fails at some level"))
}

fn row(case: &Case, cell: &Cell) -> Row {
    let Device { driver, version, .. } = cell.device;
    let (driver, version, device) = (driver.clone(), version.clone(), cell.device.model());
    Row {
        driver,
        version,
        device,
        target: cell.device.target.name.clone(),
        level: cell.level,
        verdict: cell.verdict,
        hash: cell.digest(case),
    }
}

impl Triage<'_> {
    /// Gives the id that the case was filed under, and its number of lines.
    pub(super) fn investigate(
        &self,
        case: &Case,
        device: &Device,
        found: &Found,
        remarks: Vec<String>,
    ) -> Result<(String, usize)> {
        let mut found = found.clone();
        let mut facts = Facts { details: found.evidence.clone(), ..Facts::default() };
        // Each further run of a hang costs its whole time limit, or a GPU.
        let quick = found.verdict != Verdict::Hang;
        if quick || !device.info.is_gpu {
            let examination = self.lab.examine(case, false)?;
            facts.table = examination.cells.iter().map(|cell| row(&examination.case, cell)).collect();
            let is_own = |cell: &&Cell| cell.device.id == device.id && cell.verdict == found.verdict;
            let own = examination.cells.iter().filter(is_own).collect_vec();
            if let Some(last) = own.last() {
                facts.details = details(case, &last.outcome);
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
        if quick && !facts.table.iter().any(fails_in_table) {
            // It is flaky, if only since its reduction. It failed when it was accepted, and passed just now.
            let failures =
                self.lab.failures(device, case, found.levels[0], found.verdict, FLAKINESS_TRIES, Attempt::FRESH)?;
            found.rate = Some((failures.len() + 1) as f64 / (FLAKINESS_TRIES + 2) as f64);
            let unseen = || "It failed during its reduction, and not when it was run for this report.".into();
            facts.details = failures.first().map_or_else(unseen, |outcome| details(case, outcome));
        }
        let same_bug = SameBug::new(self.lab, device, case, &found);
        for switch in device.family.switches.iter().filter(|switch| quick && device.can_switch(switch)) {
            let switch = (switch.variable, switch.value);
            let attempt = Attempt { environment: &[switch], ..Attempt::default() };
            let vanishes = judge(case, &self.lab.run(device, case, found.levels[0], attempt)?).passes();
            facts.switches.insert(format!("{}={}", switch.0, switch.1), vanishes);
        }
        let mut case = Case { found: Some(found.clone()), ..case.clone() };
        if case.ir().is_none() {
            case.extensions = needed_extensions(&failing_unit(&case, &found), &device.info.capabilities.extensions);
        }
        let signature = Signature::of(&case, &found);
        // Other drivers lower such types as a matter of course.
        if device.driver == "oclgrind" && signature.fingerprint.is_empty() {
            facts.unusual_types = unusual_types(&failing_unit(&case, &found));
        }
        let finding = Finding {
            id: signature.id(&found, &facts.unusual_types),
            folder: Default::default(),
            case,
            found: found.clone(),
            signature,
            facts,
        };
        let lines = finding.lines();

        let is_news = self.store.lock().twin(&finding).is_none_or(|(_, better)| better);
        let mut dossier = Dossier { remarks, ..describe(&finding, device) };
        dossier.remarks.extend(found.rate.map(|rate| format!("It fails in about {:.0}% of runs.", rate * 100.0)));
        dossier.remarks.extend(found.suspect.then(|| SUSPECT.into()));
        let types = finding.facts.unusual_types.iter().join(" and ");
        dossier.remarks.extend((!types.is_empty()).then(|| format!("clang compiles it to LLVM IR with {types}.")));
        if is_news {
            dossier.assurance = self.assurance(&finding.case)?;
            if quick {
                self.probe_edges(&finding.case, &same_bug, &mut dossier)?;
            }
        }
        let id = self.store.lock().file(finding, |finding| Ok(dossier.files(finding)))?;
        Ok((id, lines))
    }

    fn probe_edges(&self, case: &Case, same_bug: &SameBug, dossier: &mut Dossier) -> Result<()> {
        for (description, edited) in reduce::small_edits(case) {
            dossier.edits.push((description.into(), !same_bug.holds(&edited, Attempt::REDUCING)?));
        }
        let mut failing = Vec::new();
        for (from, to, candidates) in reduce::at_other_types(case) {
            failing.extend(same_bug.first_of(&candidates, 1)?.map(|_| (from, format!("`{to}`"))));
        }
        if let Some((from, _)) = failing.first() {
            dossier
                .edits
                .push((format!("{} in place of `{from}`", failing.iter().map(|(_, to)| to).join(", ")), false));
        }
        Ok(())
    }

    fn assurance(&self, case: &Case) -> Result<Vec<String>> {
        let origin = match case.ir() {
            Some(_) => {
                "clfuzz's interpreter ran every work-item and found no overflow, stray access, uninitialised read, race, \
                        divergent barrier or result that the specification leaves open. The expected values are its own."
            }
            None => {
                "The kernel has no IR, so clfuzz's interpreter has not checked it. The expected values are those that other \
                     configurations gave, or that its author did."
            }
        };
        let second_opinion = match self.lab.sanitize(case)? {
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

/// What can be said without running anything.
fn describe(Finding { case, found, .. }: &Finding, device: &Device) -> Dossier {
    let info = &device.info;
    let mut environment = vec![
        ("platform", format!("{}, {}", info.platform, info.platform_version)),
        ("device", format!("{}, {}", info.name, info.version)),
        ("driver", info.driver_version.clone()),
    ];
    environment.extend(info.llvm.clone().map(|library| ("LLVM library", library)));
    let translator = Translator::installed().filter(|_| case.route == Route::Spirv);
    environment.extend(translator.map(|translator| ("SPIR-V from", translator.describe())));
    environment.push(("processor", info.host.cpu.clone()));
    environment
        .extend(device.target.launcher.iter().map(|it| ("run under", it.command[..it.command.len() - 1].join(" "))));
    environment.push(("found by", format!("clfuzz {}", env!("CARGO_PKG_VERSION"))));
    let spirv = translator.and_then(|translator| translator.translate(&failing_unit(case, found)).ok());
    Dossier {
        platform: info.platform.clone(),
        driver_version: info.driver_version.clone(),
        environment,
        spirv_needs: spirv.as_deref().map(module_needs).unwrap_or_default(),
        spirv,
        ..Dossier::default()
    }
}
