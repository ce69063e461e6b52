//! What is on file about a replayed case: its finding, and the published bug that it belongs to.

use std::path::Path;

use crate::case::{Case, Found};
use crate::check::Device;
use crate::findings::{Bug, Failure, Finding, Known, Published, explain, gallery_of, is_same_example};
use crate::identity::Symptom;

/// The finding that a case belongs to.
#[derive(Default)]
pub struct Filing {
    finding: Option<Finding>,
    /// Whether the case is one of the finding's further examples.
    is_example: bool,
    /// The published bug, if the case was taken from the built-in gallery.
    pub published: Option<&'static Published>,
}

impl Filing {
    /// The filing of the case file at `path`.
    pub fn at(path: &Path) -> Filing {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let parent = Finding::with_example_at(folder);
        // A known issue's folder also has a `finding.json`, but no `report.md`.
        let own =
            || (Finding::is_at(folder) && folder.join("report.md").exists()).then(|| Finding::load(folder).ok())?;
        Filing { is_example: parent.is_some(), finding: parent.or_else(own), published: None }
    }

    pub fn in_gallery(bug: &'static Published, is_example: bool) -> Filing {
        Filing { finding: Some(bug.finding.clone()), is_example, published: Some(bug) }
    }

    /// The known issue that explains why `case` fails as `found`, at one level of `device`.
    pub(super) fn issue<'a>(&self, known: &'a Known, case: &Case, device: &Device, found: &Found) -> Option<&'a Bug> {
        let through_finding = || {
            let (finding, filed) = self.finding.as_ref().zip(case.found.as_ref())?;
            // A finding's identity applies only while its case fails as it did when it was filed.
            if !Symptom::of(filed).is_alike(&Symptom::of(found)) || !filed.levels.contains(&found.last_level()) {
                return None;
            }
            let target = device.label();
            let mut entries = known.entries_for(&finding.case, &device.driver, &device.version, &target);
            let listed = entries.find(|entry| self.is_example && entry.identity.symptom.verdict == found.verdict);
            // The issue for a published finding may be limited to the target on which that finding was made.
            let applies = |issue: &&Bug| {
                let is_listed_here = issue.affects(&device.driver, &device.version, &target);
                device.has_driver_of(&finding.found) && (self.published.is_none() || is_listed_here)
            };
            listed.or(known.issue_for(finding).filter(applies))
        };
        explain(&known.issues, Failure::unreduced(case, found)).or_else(through_finding)
    }

    /// Whether a failure of `case` on `device` is nothing new, because the case is a finding or a copy of a published bug.
    pub(super) fn is_on_file(&self, case: &Case, device: &Device) -> bool {
        let has_case = |bug: &&Published| bug.finding.examples().any(|example| is_same_example(example, case));
        self.finding.is_some() || gallery_of(&device.driver).is_ok_and(|bugs| bugs.iter().any(has_case))
    }

    /// For a case from the gallery, whether `found` is a failure that the gallery records for that case.
    pub(super) fn is_as_published(&self, case: &Case, found: &Found) -> Option<bool> {
        let rows =
            self.published?.finding.facts.table.iter().filter(|it| it.driver == found.driver && !self.is_example);
        let recorded = rows.map(|row| Symptom { verdict: row.verdict, message: row.message.clone() });
        let mut recorded = recorded.chain(case.found.iter().map(Symptom::of));
        Some(found.verdict.diverges() && recorded.any(|symptom| symptom.is_alike(&Symptom::of(found))))
    }
}
