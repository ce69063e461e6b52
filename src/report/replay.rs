//! The result of replaying one case, compared with the known issues or with a baseline.

use std::path::Path;

use itertools::Itertools;
use serde::Serialize;

use super::{Attribution, Filing, KernelCheck};
use crate::capture::Recording;
use crate::case::{Case, Level, Verdict};
use crate::check::{Cell, Change, Examination, Testbed};
use crate::findings::Known;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    #[default]
    Skipped,
    Passed,
    Known,
    /// The case is a known issue, but no longer fails.
    Fixed,
    /// `Uncompared`, `Same`, `Cured` and `Regressed` come from a comparison with a baseline.
    Uncompared,
    Same,
    Cured,
    /// The outputs differ between configurations, and clfuzz cannot tell whether the specification allows that.
    Unjudged,
    /// The case belongs to a finding or a published bug that is not a known issue, and it fails.
    StillFails,
    New,
    Regressed,
    /// The case is invalid, its kernel is at fault, or its replay is not what the application got.
    Error,
}

impl Status {
    pub fn is_failure(self) -> bool {
        matches!(self, Status::StillFails | Status::New | Status::Regressed)
    }
}

/// The status of `cell`, given the baseline's verdict `before`. A failure of the baseline affects only the status of
/// the cells that are compared with it.
fn against_baseline(cell: &Cell, before: Option<Verdict>) -> Status {
    match before.and_then(|before| Change::between(before, cell.verdict, cell.device)) {
        Some(Change::Regressed) => Status::Regressed,
        Some(Change::Cured) => Status::Cured,
        Some(Change::Same) => Status::Same,
        Some(Change::Uncompared) => Status::Uncompared,
        None if cell.verdict.passes() => Status::Passed,
        None => Status::Skipped,
    }
}

/// The result of a case on one device at one level.
#[derive(Serialize)]
pub struct ConfigurationResult {
    pub device: String,
    pub target: String,
    pub level: Level,
    pub verdict: Verdict,
    pub status: Status,
    pub hash: Option<String>,
    pub details: String,
    /// For a published case, whether it fails with the published verdict and message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub as_published: Option<bool>,
    /// Whether the case has a verdict both on this device and on the baseline.
    #[serde(skip)]
    pub is_compared: bool,
}

impl ConfigurationResult {
    /// Whether the outputs differ from those of other configurations, but are not known to be wrong.
    fn may_be_right(&self) -> bool {
        matches!(self.verdict, Verdict::Rounding | Verdict::Unjudged)
    }

    fn has_remark(&self) -> bool {
        self.verdict.passes() && !self.details.trim().is_empty()
    }
}

#[derive(Default, Serialize)]
pub struct ReplayResult {
    pub path: String,
    /// The gallery's folder, if `--published` has supplied the case.
    pub published: Option<&'static str>,
    pub status: Status,
    pub error: Option<String>,
    pub results: Vec<ConfigurationResult>,
    /// For a user's own kernel, where its results differ and in which element.
    pub difference: Option<String>,
    /// Whose fault each failure of a hand-written kernel is.
    pub faults: Vec<Attribution>,
    pub kernel_check: Option<KernelCheck>,
    /// For a captured launch that ran on its own device again, whether that gave what the application got.
    pub same_as_program: Option<bool>,
    #[serde(skip)]
    pub recording: Option<Recording>,
    /// Whether the case is hand-written or captured, and is no finding.
    #[serde(skip)]
    pub is_own_kernel: bool,
}

impl ReplayResult {
    pub fn failed(path: &Path, error: &anyhow::Error) -> ReplayResult {
        let (path, error) = (path.display().to_string(), Some(format!("{error:#}")));
        ReplayResult { path, status: Status::Error, error, ..ReplayResult::default() }
    }

    pub fn of(
        testbed: &Testbed,
        path: &Path,
        filing: &Filing,
        case: &Case,
        examination: &Examination,
        known: &Known,
    ) -> ReplayResult {
        let mut results = Vec::new();
        for cell in &examination.cells {
            let device = cell.device;
            let cells_of_device = || examination.cells.iter().filter(|it| it.device.id == device.id);
            let found = device.found(cell.verdict, vec![cell.level], &cell.outcome);
            let issue = cell.verdict.diverges().then(|| filing.issue(known, case, device, &found)).flatten();
            let was_listed = known.entries_for(case, &device.driver, &device.version, &device.label()).next().is_some();
            // A known issue names only a driver, so it is not fixed while any device of that driver fails.
            let is_conclusive =
                examination.cells.iter().all(|it| !it.device.has_driver_of(&found) || !it.verdict.diverges())
                    && cells_of_device().all(|it| it.verdict != Verdict::Skip)
                    && (!device.target.build_only
                        || case.found.as_ref().is_some_and(|it| it.verdict.is_build_failure()))
                    && case.found.as_ref().is_none_or(|it| it.rate.is_none());
            let before = examination.baseline_cell(testbed, cell).map(|it| it.verdict);
            let status = match cell.verdict {
                Verdict::Unjudged => Status::Unjudged,
                _ if testbed.settings.baseline.is_some() => against_baseline(cell, before),
                Verdict::Skip => Status::Skipped,
                verdict if verdict.passes() && was_listed && is_conclusive => Status::Fixed,
                verdict if verdict.passes() => Status::Passed,
                _ if issue.is_some() => Status::Known,
                _ if filing.is_on_file(case, device) => Status::StillFails,
                _ => Status::New,
            };
            let link = issue.and_then(|issue| issue.listing.as_ref()?.link.clone());
            let details = link.into_iter().chain([cell.details.clone()]).join("\n");
            let (verdict, hash) = (cell.shown(), cell.digest(&examination.case));
            results.push(ConfigurationResult {
                device: device.name(),
                target: device.label(),
                level: cell.level,
                verdict,
                status,
                hash,
                details,
                as_published: filing.is_as_published(case, &found),
                is_compared: cell.verdict != Verdict::Skip && before.is_some_and(|it| device.is_comparable_with(it)),
            });
        }
        let status = results.iter().map(|result| result.status).max().unwrap_or(Status::Skipped);
        let published = filing.published.map(|bug| bug.finding.id.as_str());
        let (path, is_own_kernel) = (path.display().to_string(), case.ir().is_none() && case.found.is_none());
        ReplayResult { path, published, status, results, is_own_kernel, ..ReplayResult::default() }
    }

    /// Takes back the status `Fixed` on the device with this name.
    pub fn deny_fix_on(&mut self, device: &str) {
        for result in self.results.iter_mut().filter(|it| it.device == device && it.status == Status::Fixed) {
            result.status = Status::Passed;
        }
        self.status = self.results.iter().map(|result| result.status).max().unwrap_or(self.status);
    }

    /// Lists the levels and targets at which the case diverges or, if there are none, at which its outputs differ in a
    /// way that may be allowed.
    pub fn differences(&self) -> Option<String> {
        let diverges = self.results.iter().any(|it| it.verdict.diverges());
        let differing =
            self.results.iter().filter(|it| if diverges { it.verdict.diverges() } else { it.may_be_right() });
        let by_target = differing.chunk_by(|it| &it.target);
        let places = by_target
            .into_iter()
            .map(|(target, group)| format!("at {} on {target}", group.map(|it| it.level).join(" and ")));
        Some(places.format(", ").to_string()).filter(|places| !places.is_empty())
    }

    pub fn has_inexact_result(&self) -> bool {
        self.results.iter().any(ConfigurationResult::may_be_right)
    }

    /// Whether the case passes without a remark, such as a rounding difference or a failure in a reused worker.
    pub fn passes_without_remarks(&self) -> bool {
        self.status == Status::Passed && !self.results.iter().any(ConfigurationResult::has_remark)
    }

    /// Formats a line for the case, followed by each configuration that needs attention, or every configuration if
    /// `all`.
    pub fn lines(&self, all: bool) -> String {
        let (mut lines, prefix) = (vec![format!("{:<11} {}", self.status, self.path)], format!("{}: ", self.path));
        lines.extend(
            self.error
                .iter()
                .flat_map(|error| error.trim_start_matches(&prefix).lines())
                .map(|line| format!("    {line}")),
        );
        let is_shown = |result: &&ConfigurationResult| {
            all || result.has_remark()
                || result.status > Status::Passed
                || result.verdict.diverges()
                || self.status == Status::Skipped
        };
        for ((device, verdict, status, hash), group) in
            &self.results.iter().filter(is_shown).chunk_by(|it| (&it.device, it.verdict, it.status, &it.hash))
        {
            let group = group.collect_vec();
            let note = match status {
                Status::Known | Status::Cured | Status::Regressed => format!(" ({status})"),
                Status::Fixed => " (fixed: remove this case from the known issues)".into(),
                _ => hash.as_ref().map(|hash| format!(" [{hash}]")).unwrap_or_default(),
            };
            lines.push(format!("    {verdict} at {} on {device}{note}", group.iter().map(|it| it.level).join(" and ")));
            // The levels failed alike, but one may have an extra line about what a used worker gave.
            let details = group.iter().map(|it| &it.details).max_by_key(|it| it.lines().count());
            lines.extend(
                details
                    .expect("a group is not empty")
                    .lines()
                    .take(if matches!(status, Status::Known | Status::Same) { 0 } else { 12 })
                    .map(|line| format!("        {line}")),
            );
        }
        let faults = self
            .faults
            .iter()
            .filter(|it| it.target.is_some())
            .flat_map(|it| it.to_string().lines().map(String::from).collect_vec());
        lines.into_iter().chain(faults.map(|line| format!("    {line}"))).join("\n")
    }
}
