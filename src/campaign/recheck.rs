//! Replays the bugs of an output folder on each new build of their targets, to learn which of them are fixed.

use anyhow::Result;
use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use super::{BugHistory, BugState, OutputFolder, TrackedBug};
use crate::case::{Case, Found, Outcome};
use crate::check::{Device, Halted, Recheck, Testbed};
use crate::findings::{Bug, Known};

/// Whether `bug` has been seen on the target of `device`, or is listed for that target.
fn concerns(bug: &TrackedBug, device: &Device) -> bool {
    let (driver, target) = (&device.driver, device.label());
    // If the output folder is the gallery, most of its findings were made on other machines.
    let was_found_here = bug.finding.is_some_and(|finding| {
        finding.identity.affects(driver, &target) && !finding.folder.join("label.toml").exists()
    });
    was_found_here
        || bug.history.contains_key(&target)
        || bug.entries.iter().any(|entry| entry.affects(driver, &device.version, &target))
}

/// The ways in which the bug's own case has failed on the driver of `device`.
fn own_failures<'a>(bug: &TrackedBug<'a>, device: &Device) -> Vec<(&'a Case, Found)> {
    let as_listed = |entry: &'a Bug| {
        let (symptom, levels) = (&entry.identity.symptom, entry.identity.levels.clone());
        let (evidence, rate) = (symptom.message.clone(), entry.case.found.as_ref().and_then(|found| found.rate));
        (&entry.case, Found { evidence, rate, ..device.found(symptom.verdict, levels, &Outcome::Built) })
    };
    let listed = bug.entries.iter().copied().filter(|entry| entry.identity.driver == device.driver).map(as_listed);
    let filed = bug.finding.filter(|it| it.found.driver == device.driver).map(|it| (&it.case, it.found.clone()));
    filed.into_iter().chain(listed).unique_by(|(_, found)| (found.verdict, found.levels.clone())).collect()
}

/// Rechecks `bug` on the `devices` of one target.
fn recheck(testbed: &Testbed, devices: &[&Device], bug: &TrackedBug, known: &Known) -> Result<Recheck> {
    let (target, own) = (devices[0].label(), own_failures(bug, devices[0]));
    let Some((case, _)) = own.first() else { return Ok(Recheck::Inconclusive("it is another driver's bug".into())) };
    let was_fixed = bug.history.get(&target).is_some_and(|history| history.state() == BugState::Fixed);
    let accepted = bug.entries.first().map(|entry| known.examples_of(entry)).unwrap_or_default();
    let mut others = bug.finding.iter().flat_map(|finding| &finding.others).collect_vec();
    others.extend(accepted.iter().filter(|example| !others.contains(example)).collect_vec());
    // A device that cannot run the case cannot have shown the bug, unless no device of the target can.
    let able = devices.iter().copied().filter(|device| device.lacks(case).is_none()).collect_vec();
    let mut result = Recheck::Passes;
    for &device in if able.is_empty() { devices } else { &able } {
        let others = others.iter().filter_map(|&other| Some((other, other.found.clone()?)));
        let others = others.filter(|(other, found)| device.is_device_of(found) || device.lacks(other).is_none());
        match testbed.recheck(device, &own.iter().cloned().chain(others).collect_vec(), was_fixed)? {
            Recheck::Fails => return Ok(Recheck::Fails),
            Recheck::Passes => {}
            inconclusive => result = inconclusive,
        }
    }
    let elsewhere = case.found.as_ref().filter(|found| {
        let is_absent = found.label() == target && !devices.iter().any(|device| device.is_device_of(found));
        result == Recheck::Passes && is_absent && !testbed.settings.filters.is_empty()
    });
    Ok(elsewhere.map_or(result, |found| Recheck::Inconclusive(format!("--device leaves out {}", found.device))))
}

impl OutputFolder {
    /// Replays each bug whose latest result on a target in use comes from another build, and records the results.
    /// Returns a note for each bug that could not be judged.
    pub fn recheck_bugs(&self, testbed: &Testbed, known: &Known, announce: impl Fn(usize)) -> Result<Vec<String>> {
        let (store, mut history) = (self.store.lock(), self.history.lock());
        let (bugs, in_use) = (TrackedBug::all(&store, known, &history), history.in_use.clone());
        let targets = testbed.devices.iter().filter(|it| !testbed.is_baseline(it)).into_group_map_by(|it| it.label());
        let due = iproduct!(&bugs, &in_use).filter(|(bug, (target, now))| {
            let is_checked = bug.history.get(*target).is_some_and(|history| history.is_checked_on(&now.build));
            concerns(bug, targets[*target][0]) && !is_checked
        });
        let due = due.map(|(bug, (target, _))| (bug, target)).collect_vec();
        if !due.is_empty() {
            announce(due.len());
        }
        let work =
            |(bug, target): &(&TrackedBug, &String)| Halted::ignore(recheck(testbed, &targets[*target], bug, known));
        let results: Vec<Option<Recheck>> = due.par_iter().with_max_len(1).map(work).collect::<Result<_>>()?;
        let mut notes = Vec::new();
        for ((bug, target), result) in due.into_iter().zip(results) {
            match result {
                Some(Recheck::Fails) => history.record(target, bug.id, BugHistory::seen),
                Some(Recheck::Passes) => history.record(target, bug.id, BugHistory::passed),
                Some(Recheck::Inconclusive(why)) => {
                    notes.push(format!("{} may or may not be fixed on {target}: {why}", bug.id))
                }
                None => {}
            }
        }
        Ok(notes)
    }
}
