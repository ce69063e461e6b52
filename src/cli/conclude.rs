//! Gives a replayed case its status and, for a user's own kernel, says whose fault a failure is.

use std::cell::OnceCell;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use crate::capture::{Fidelity, Recording};
use crate::case::Case;
use crate::check::{Device, Examination, Fault, Recheck, Sanitized, Testbed};
use crate::findings::Known;
use crate::report::{Attribution, Filing, KernelCheck, ReplayResult, Status, printable};

pub struct Conclusion<'a> {
    pub testbed: &'a Testbed,
    pub known: &'a Known,
    /// Whether every kernel is checked for undefined behaviour, and not only a hand-written one whose results differ.
    pub checks_all: bool,
}

/// A case that has been examined.
pub struct Subject<'a> {
    pub path: &'a Path,
    pub case: &'a Case,
    pub filing: &'a Filing,
    pub recording: Option<&'a Recording>,
}

impl Conclusion<'_> {
    /// Whether the further examples that were accepted together with `case` pass on `device` too.
    fn do_examples_pass(&self, device: &Device, case: &Case) -> Result<bool> {
        let entry = self.known.entries_for(case, &device.driver, &device.version, &device.label()).next().cloned();
        let examples = entry.map(|entry| self.known.examples_of(&entry)).unwrap_or_default();
        let runnable = examples.iter().filter(|example| device.lacks(example).is_none());
        let failures = runnable.filter_map(|example| Some((example, example.found.clone()?))).collect_vec();
        Ok(self.testbed.recheck(device, &failures, false)? == Recheck::Passes)
    }

    /// Gives an examined case its status, after the further runs that the status may need.
    pub fn of(&self, subject: Subject, mut examination: Examination) -> Result<ReplayResult> {
        let (Conclusion { testbed, known, .. }, Subject { path, case, filing, recording }) = (self, subject);
        let provisional = ReplayResult::of(testbed, path, filing, case, &examination, known);
        testbed.recheck_passing_cells(&mut examination, |at| provisional.results[at].status == Status::Fixed)?;
        let mut replayed = ReplayResult::of(testbed, path, filing, case, &examination, known);
        for device in &testbed.devices {
            let seems_fixed =
                replayed.results.iter().any(|it| it.device == device.name() && it.status == Status::Fixed);
            if seems_fixed && !self.do_examples_pass(device, case)? {
                replayed.deny_fix_on(&device.name());
            }
        }
        replayed.recording = recording.cloned();
        replayed.difference = replayed.describe_difference().filter(|_| replayed.is_own_kernel);
        let fidelity = recording.map_or(Ok(Fidelity::Unknown), |it| it.fidelity(path, case, &examination))?;
        self.attribute(&mut replayed, case, &examination, fidelity).map(|()| replayed)
    }

    fn attribute(
        &self,
        replayed: &mut ReplayResult,
        case: &Case,
        examination: &Examination,
        fidelity: Fidelity,
    ) -> Result<()> {
        let (testbed, is_hand_written, result) = (self.testbed, case.ir().is_none(), OnceCell::new());
        let check = || match result.get().cloned() {
            Some(checked) => Ok(checked),
            None => testbed.check_definedness(case, testbed.checking_limit()).inspect(|it| _ = result.set(it.clone())),
        };
        let unfaithful =
            if let Fidelity::Differs(id, how) = &fidelity { Some((&testbed.devices[*id], how)) } else { None };
        let may_hide_a_mistake = replayed.status.is_failure() || replayed.has_inexact_result() || unfaithful.is_some();
        if self.checks_all || (is_hand_written && may_hide_a_mistake) {
            check()?;
        }
        let is_reported =
            |device: &Device| replayed.results.iter().any(|it| it.device == device.name() && it.status.is_failure());
        let failures = examination.failures().into_iter().filter(|(device, _)| is_hand_written && is_reported(device));
        for (device, found) in
            failures.flat_map(|(device, all)| all.into_iter().map(move |it| (device, it))).collect_vec()
        {
            if unfaithful.is_none_or(|(original, _)| original.id != device.id) {
                let fault = testbed.whose_fault(&examination.case, (device, &found), check)?;
                if !matches!((&fault, result.get()), (Fault::Kernel { .. }, Some(Sanitized::Faulty(_)))) {
                    replayed.faults.push(Attribution::of_failure(device, &found, fault));
                }
            }
        }
        replayed.same_as_program = (!matches!(fidelity, Fidelity::Unknown)).then_some(unfaithful.is_none());
        replayed.kernel_check = match result.into_inner() {
            None => is_hand_written.then_some(KernelCheck::NotRun),
            Some(Sanitized::Clean(_)) => Some(KernelCheck::Passed),
            Some(Sanitized::Faulty(reason)) => {
                replayed.blame_kernel(reason);
                return Ok(());
            }
            Some(Sanitized::Unchecked(obstacle)) => {
                if !replayed.faults.iter().any(|it| matches!(it.fault, Fault::NotProven(_))) {
                    eprintln!(
                        "note: {}",
                        printable(&format!("{} is not fully checked: {}", replayed.path, obstacle.reason))
                    );
                }
                Some(KernelCheck::Incomplete)
            }
        };
        unfaithful.into_iter().for_each(|(device, how)| replayed.admit_infidelity(device, how));
        Ok(())
    }
}
