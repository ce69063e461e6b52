//! Decides where a reduced case is filed: beside the bug that it is another example of, or in a folder of its own.

use anyhow::Result;

use super::Triage;
use crate::check::Device;
use crate::findings::{Bug, Finding, Published, explain, fingerprint};

pub(super) struct Placement {
    /// The id of the finding among whose further examples the case belongs.
    pub folder: Option<String>,
    pub published: Option<&'static Published>,
    /// Whether a known issue covers the case.
    pub is_known: bool,
}

impl Triage<'_> {
    /// Places `finding`, and records in it what the experiments have shown, so that commands without a device agree.
    pub(super) fn place(&self, device: &Device, finding: &mut Finding, bugs: &[Bug]) -> Result<Placement> {
        let original = self.original_of(device, finding, bugs)?;
        // Experiments decide nothing about a flaky failure or a hang on a GPU, and a message needs none.
        let is_decided = !finding.case.is_flaky()
            && !finding.identity.symptom.is_specific()
            && !self.testbed.endangers_gpu(device, finding.found.verdict, &finding.found.evidence);
        if original.is_none() && is_decided {
            let looks_alike = |bug: &&Bug| explain(std::slice::from_ref(*bug), finding.failure()).is_some();
            let refuted = bugs.iter().filter(|bug| !bug.case.is_flaky()).filter(looks_alike);
            finding.facts.distinct_from = refuted.map(|bug| fingerprint(&bug.case)).collect();
        }
        // The original may be an example that was filed in the folder of a published bug.
        let published = original.and_then(|bug| {
            let store = self.store.lock();
            bug.published.or_else(|| store.published_as(store.folder_of(bug)?))
        });
        if self.store.lock().uses_gallery {
            finding.set_published(published);
        }
        let is_listed = self.known.issue_for(finding).is_some();
        let mut folder = original.and_then(|bug| self.store.lock().folder_of(bug).map(|it| it.id.clone()));
        // The known-issues file cannot tell that this case is the listed bug, so the listed case gets the folder.
        if let Some(bug) = original.filter(|bug| bug.is_known && !is_listed && folder.is_none()) {
            folder = self.adopt(device, bug, bugs)?;
        }
        let is_known = is_listed || (folder.is_some() && original.is_some_and(|bug| bug.is_known));
        let store = self.store.lock();
        while folder.is_none()
            && let Some(alike) = store.original_of(finding)
        {
            // In the folder of a known issue, a failure that the issue's entry does not cover would be silenced.
            match !is_known && self.known.issue_for(alike).is_some() {
                true => finding.facts.distinct_from.push(fingerprint(&alike.case)),
                false => folder = Some(alike.id.clone()),
            }
        }
        Ok(Placement { folder, published, is_known })
    }
}
