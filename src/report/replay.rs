//! What replaying one case came to, held against the known issues.

use std::path::Path;

use itertools::Itertools;
use serde::Serialize;

use crate::case::{Case, Level, Verdict};
use crate::check::{Cell, Change, Examination, Testbed};
use crate::findings::{Failure, Finding, Known, explain};
use crate::identity::Symptom;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    Skipped,
    Passed,
    Known,
    /// A known issue that no longer shows.
    Fixed,
    /// These three and `Regressed` are held against a baseline.
    Uncompared,
    Same,
    Cured,
    /// The outputs differ between configurations, and nothing tells whether they may.
    Unjudged,
    /// A finding that is no known issue.
    StillFails,
    New,
    Regressed,
    /// The case is at fault.
    Error,
}

impl Status {
    pub fn is_failure(self) -> bool {
        matches!(self, Status::StillFails | Status::New | Status::Regressed)
    }
}

/// The status of `cell`, whose baseline gave `before`. The baseline's own failures count only through the targets' cells.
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

#[derive(Serialize)]
pub struct Configuration {
    pub device: String,
    pub target: String,
    pub level: Level,
    pub verdict: Verdict,
    pub status: Status,
    pub hash: Option<String>,
    pub details: String,
    /// It has a verdict both here and on the baseline.
    #[serde(skip)]
    pub is_compared: bool,
}

impl Configuration {
    /// Whether its outputs differ from the others', and are not known to be wrong.
    fn may_be_right(&self) -> bool {
        matches!(self.verdict, Verdict::Rounding | Verdict::Unjudged)
    }

    fn has_remark(&self) -> bool {
        self.verdict.passes() && !self.details.trim().is_empty()
    }
}

#[derive(Serialize)]
pub struct Replayed {
    pub path: String,
    pub status: Status,
    pub error: Option<String>,
    pub results: Vec<Configuration>,
}

impl Replayed {
    pub fn failed(path: &Path, error: &anyhow::Error) -> Replayed {
        Replayed {
            path: path.display().to_string(),
            status: Status::Error,
            error: Some(format!("{error:#}")),
            results: Vec::new(),
        }
    }

    pub fn of(testbed: &Testbed, path: &Path, case: &Case, examination: &Examination, known: &Known) -> Replayed {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // A known issue's folder has a finding's facts too, but no report.
        let finding =
            Finding::load(folder).ok().filter(|_| Finding::is_at(folder) && folder.join("report.md").exists());
        let mut results = Vec::new();
        for cell in &examination.cells {
            let device = cell.device;
            let siblings = || examination.cells.iter().filter(|it| it.device.id == device.id);
            let found = device.found(cell.verdict, vec![cell.level], &cell.outcome);
            // A finding's identity applies only while its case fails as it did when it was filed.
            let as_filed = finding.as_ref().filter(|it| {
                device.has_driver_of(&it.found)
                    && it.identity.symptom == Symptom::of(&found)
                    && it.found.levels.contains(&cell.level)
            });
            let issue = explain(&known.issues, Failure::unreduced(case, &found)).or_else(|| known.issue_for(as_filed?));
            let was_listed = known.entries_for(case, &device.driver, &device.version, &device.label()).next().is_some();
            // A known issue names a driver, and may be that of any of its devices.
            let is_sure = examination.cells.iter().all(|it| !it.device.has_driver_of(&found) || !it.verdict.diverges())
                && siblings().all(|it| it.verdict != Verdict::Skip)
                && (!device.target.build_only || case.found.as_ref().is_some_and(|it| it.verdict.is_of_build()))
                && case.found.as_ref().is_none_or(|it| it.rate.is_none());
            let before = examination.baseline_cell(testbed, cell).map(|it| it.verdict);
            let status = match cell.verdict {
                Verdict::Unjudged => Status::Unjudged,
                _ if testbed.settings.baseline.is_some() => against_baseline(cell, before),
                Verdict::Skip => Status::Skipped,
                verdict if verdict.passes() && was_listed && is_sure => Status::Fixed,
                verdict if verdict.passes() => Status::Passed,
                _ if issue.is_some() => Status::Known,
                _ if finding.is_some() => Status::StillFails,
                _ => Status::New,
            };
            let link = issue.and_then(|issue| issue.listing.as_ref()?.link.clone());
            let details = link.into_iter().chain([cell.details.clone()]).join("\n");
            let (verdict, hash) = (cell.shown(), cell.digest(&examination.case));
            results.push(Configuration {
                device: device.name(),
                target: device.label(),
                level: cell.level,
                verdict,
                status,
                hash,
                details,
                is_compared: cell.verdict != Verdict::Skip && before.is_some_and(|it| device.is_comparable_with(it)),
            });
        }
        let status = results.iter().map(|result| result.status).max().unwrap_or(Status::Skipped);
        Replayed { path: path.display().to_string(), status, error: None, results }
    }

    /// The levels and the targets at which it diverges or, if there are none, differs in a way that may be right.
    pub fn differences(&self) -> Option<String> {
        let diverges = self.results.iter().any(|it| it.verdict.diverges());
        let differing =
            self.results.iter().filter(|it| if diverges { it.verdict.diverges() } else { it.may_be_right() });
        let by_target = differing.chunk_by(|it| &it.target);
        let places = by_target
            .into_iter()
            .map(|(target, alike)| format!("at {} on {target}", alike.map(|it| it.level).join(" and ")));
        Some(places.format(", ").to_string()).filter(|places| !places.is_empty())
    }

    pub fn has_inexact_result(&self) -> bool {
        self.results.iter().any(Configuration::may_be_right)
    }

    /// Whether it passes with nothing to say, such as a rounding difference or a failure in a used worker.
    pub fn is_plain_pass(&self) -> bool {
        self.status == Status::Passed && !self.results.iter().any(Configuration::has_remark)
    }

    /// A line for the case, and more for whatever was not as it should be. With `all`, one for every configuration.
    pub fn lines(&self, all: bool) -> String {
        let mut lines = vec![format!("{:<11} {}", self.status, self.path)];
        lines.extend(self.error.iter().flat_map(|error| error.lines()).map(|line| format!("    {line}")));
        let is_shown = |result: &&Configuration| {
            all || result.has_remark()
                || result.status > Status::Passed
                || result.verdict.diverges()
                || self.status == Status::Skipped
        };
        for ((device, verdict, status, hash), alike) in
            &self.results.iter().filter(is_shown).chunk_by(|it| (&it.device, it.verdict, it.status, &it.hash))
        {
            let alike = alike.collect_vec();
            let note = match status {
                Status::Known | Status::Cured | Status::Regressed => format!(" ({status})"),
                Status::Fixed => " (fixed: take it out of the known issues)".into(),
                _ => hash.as_ref().map(|hash| format!(" [{hash}]")).unwrap_or_default(),
            };
            lines.push(format!("    {verdict} at {} on {device}{note}", alike.iter().map(|it| it.level).join(" and ")));
            // The levels' details differ where only one has a note.
            let details = alike.iter().map(|it| &it.details).min_by_key(|it| !it.contains("note: "));
            lines.extend(
                details
                    .expect("a group is not empty")
                    .lines()
                    .take(if matches!(status, Status::Known | Status::Same) { 0 } else { 12 })
                    .map(|line| format!("        {line}")),
            );
        }
        lines.join("\n")
    }
}
