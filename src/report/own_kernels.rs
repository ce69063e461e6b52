//! The answer that `replay` gives for a user's own kernels: which launch differs first, and whose fault that is.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::replay::ConfigurationResult;
use super::{ReplayResult, Status, table};
use crate::case::{Found, Level, Verdict};
use crate::check::{Device, Fault};

/// What the checks for undefined behaviour have said about a kernel.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum KernelCheck {
    NotRun,
    Passed,
    Incomplete,
    Failed,
}

/// Whose fault one failure is. The kernel's own fault belongs to no target.
#[derive(Serialize)]
pub struct Attribution {
    pub target: Option<String>,
    pub verdict: Option<Verdict>,
    pub levels: Vec<Level>,
    #[serde(flatten)]
    pub fault: Fault,
}

impl Attribution {
    pub fn of_failure(device: &Device, found: &Found, fault: Fault) -> Attribution {
        Attribution { target: Some(device.label()), verdict: Some(found.verdict), levels: found.levels.clone(), fault }
    }

    pub(super) fn is_about(&self, result: &ConfigurationResult) -> bool {
        self.target.as_ref() == Some(&result.target) && self.levels.contains(&result.level)
    }
}

impl fmt::Display for Attribution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((target, verdict)) = self.target.as_ref().zip(self.verdict) {
            write!(f, "For {verdict} at {} on {target}, ", self.levels.iter().format(" and "))?;
        }
        self.fault.fmt(f)
    }
}

impl ReplayResult {
    /// Turns the case into an error of its kernel. Only the failures of builds remain, as undefined behaviour excuses all others.
    pub fn blame_kernel(&mut self, reason: String) {
        let fault = Fault::Kernel { reason };
        let is_attributed = |result: &ConfigurationResult| self.faults.iter().any(|it| it.is_about(result));
        self.results.retain(is_attributed);
        (self.status, self.error) = (Status::Error, Some(format!("{}: {fault}", self.path)));
        self.faults.insert(0, Attribution { target: None, verdict: None, levels: Vec::new(), fault });
        self.kernel_check = Some(KernelCheck::Failed);
    }

    /// Turns the case into an error of clfuzz, because the replay on `device` is not what the application got there.
    pub fn admit_infidelity(&mut self, device: &Device, how: &str) {
        self.results.retain(|result| result.device != device.name());
        (self.status, self.error) = (Status::Error, Some(format!("{}: {}", self.path, infidelity(device, how))));
    }

    /// Where the results differ, and the first element or message that shows it.
    pub fn describe_difference(&self) -> Option<String> {
        let place = self.differences()?;
        let worst =
            self.results.iter().filter(|it| !it.details.trim().is_empty()).min_by_key(|it| !it.verdict.diverges());
        let first = worst.and_then(|it| it.details.trim().lines().next());
        Some(first.map_or(place.clone(), |first| format!("{place}: {}", first.trim_end_matches('.'))))
    }

    /// The answer for this case, if its results differ.
    fn answer(&self) -> Option<String> {
        let launch = self.recording.as_ref().map(|it| format!(", launch {} of `{}`,", it.launch, it.kernel));
        let is_proven = |it: &&Attribution| matches!(it.fault, Fault::Driver { .. });
        let blamed = self.faults.iter().filter(is_proven).flat_map(|it| &it.target).unique().join(" and ");
        let blame = match self.status {
            _ if self.kernel_check == Some(KernelCheck::Failed) => "That is the kernel's fault.".into(),
            _ if self.same_as_program == Some(false) => "The replay is not faithful to the program.".into(),
            _ if !blamed.is_empty() => format!("On {blamed} that is the driver's fault."),
            _ if self.faults.iter().any(|it| matches!(it.fault, Fault::Kernel { .. })) => {
                "That is the kernel's fault.".into()
            }
            _ if !self.faults.is_empty() => "The cause is not proven.".into(),
            Status::Unjudged => "The difference cannot be judged.".into(),
            _ if self.results.iter().any(|it| it.verdict.diverges()) => format!("Its status is `{}`.", self.status),
            _ => "Rounding can explain the difference.".into(),
        };
        let from_program = || (self.same_as_program == Some(false)).then(|| "from what the program got".into());
        let difference = self.difference.clone().or_else(from_program)?;
        Some(format!("{}{} differs {difference}. {blame}", self.path, launch.unwrap_or_default()))
    }
}

/// The message for a captured case whose replay on `device` is not what the application got there.
pub fn infidelity(device: &Device, how: &str) -> String {
    format!(
        "the replay on {} is not faithful to the program: {how}.\nThat is a shortcoming of clfuzz's capture, and no \
         evidence against the driver or the kernel.",
        device.label()
    )
}

/// The replayed cases that are a user's own kernels, in the order of their launches.
pub struct OwnKernels<'a>(Vec<&'a ReplayResult>);

impl<'a> OwnKernels<'a> {
    pub fn among(replayed: &'a [ReplayResult]) -> OwnKernels<'a> {
        OwnKernels(replayed.iter().filter(|case| case.is_own_kernel).collect())
    }

    /// Describes the first launch whose results differ by more than rounding or, if there is none, by rounding.
    pub fn first_difference(&self) -> Option<String> {
        self.0.iter().sorted_by_key(|case| case.status < Status::Unjudged).find_map(|case| case.answer())
    }

    /// The captured launches by their kernels. Any other case is a group of its own.
    fn groups(&self) -> Vec<Vec<&'a ReplayResult>> {
        let groups =
            (0..self.0.len()).into_group_map_by(|&at| self.0[at].recording.as_ref().map(|it| &it.kernel).ok_or(at));
        groups.into_values().sorted().map(|group| group.into_iter().map(|at| self.0[at]).collect()).collect()
    }

    /// The answer, a table of the captured kernels, and the details of the worst launch of each kernel that needs attention.
    pub fn sections(&self, is_single_case: bool) -> Vec<String> {
        let groups = self.groups();
        let row = |group: &Vec<&ReplayResult>| {
            let word = |case: &&ReplayResult| match (case.status, case.same_as_program) {
                _ if case.kernel_check == Some(KernelCheck::Failed) => "the kernel's fault".into(),
                (_, Some(false)) => "not faithful".into(),
                (Status::Passed, _) if case.has_inexact_result() => "passed with rounding".into(),
                (status, _) if status.is_failure() => "diverged".into(),
                (status, _) => status.to_string(),
            };
            let results =
                group.iter().map(word).counts().into_iter().sorted().map(|(word, count)| format!("{count} {word}"));
            Some([
                group[0].recording.as_ref()?.kernel.clone(),
                group.len().to_string(),
                results.format(", ").to_string(),
            ])
        };
        let rows = groups.iter().filter_map(row).collect_vec();
        let worst = groups
            .iter()
            .filter_map(|group| group.iter().rev().max_by_key(|it| (it.status, !it.passes_without_remarks())));
        // The table says enough about a captured launch that passes.
        let needs_details = |case: &&&ReplayResult| {
            is_single_case
                || if case.recording.is_some() { case.status != Status::Passed } else { !case.passes_without_remarks() }
        };
        let answer = self.first_difference().map(|first| format!("The first launch to differ: {first}"));
        let kernels = (!rows.is_empty() && !is_single_case).then(|| table(["kernel", "launches", "results"], rows));
        answer
            .into_iter()
            .chain(kernels)
            .chain(worst.filter(needs_details).map(|case| case.lines(is_single_case)))
            .collect()
    }

    /// Says how many launches were replayed faithfully, and whether the kernels that passed were checked.
    pub fn remarks(&self) -> Vec<String> {
        let count = |holds: &dyn Fn(&ReplayResult) -> bool| self.0.iter().filter(|case| holds(case)).count();
        let passed =
            |check: KernelCheck| count(&|case| case.status == Status::Passed && case.kernel_check == Some(check));
        let remarks = [
            (
                count(&|case| case.same_as_program == Some(true)),
                "launches give what the program itself got on its device.",
            ),
            (
                count(&|case| case.recording.is_some() && case.same_as_program.is_none()),
                "launches could not be compared with what the program itself got. That needs the program's device, and an unedited case.",
            ),
            (passed(KernelCheck::Passed), "passing cases were checked for undefined behaviour, and none was found."),
            (passed(KernelCheck::Incomplete), "passing cases were not fully checked for undefined behaviour."),
            (
                passed(KernelCheck::NotRun),
                "passing cases were not checked for undefined behaviour, which devices can agree on. --sanitize checks them.",
            ),
        ];
        remarks.into_iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect()
    }
}
