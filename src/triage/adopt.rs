//! Gives a bug from outside the output folder a folder there, with a report for the device that has just shown the bug.

use anyhow::Result;

use super::Triage;
use super::investigate::name;
use crate::check::Device;
use crate::findings::{Bug, Published};
use crate::ledger::Reason;

pub(super) fn published_remark(Published { finding, label }: &Published) -> String {
    format!("clfuzz's gallery of published bugs has this bug, in the folder `triage/{}`: {}", finding.id, label.what)
}

impl Triage<'_> {
    /// The reason to end a failure that is a repeat of `bug`. A published bug gets its folder now if it has none. If that
    /// fails, there is no reason, because the failure would then be counted and yet be shown nowhere.
    pub(super) fn repeat_of(&self, device: &Device, bug: &Bug, bugs: &[Bug]) -> Result<Option<Reason>> {
        if bug.published.is_none() {
            return Ok(Some(Reason::repeat_of(bug)));
        }
        let existing = self.store.lock().folder_of(bug).map(|finding| finding.id.clone());
        let id = if existing.is_some() { existing } else { self.adopt(device, bug, bugs)? };
        Ok(id.map(|id| Reason::Repeat { bug: id, is_known: bug.is_known }))
    }

    /// Files the first example of `bug` that fails on `device`, as it is and without looking for its cause again. Returns
    /// the id of the finding, or `None` if no example fails both in a worker and as its `repro.c`.
    pub(super) fn adopt(&self, device: &Device, bug: &Bug, bugs: &[Bug]) -> Result<Option<String>> {
        let is_example = |it: &&Bug| it.id == bug.id && it.published.is_some() == bug.published.is_some();
        for example in bugs.iter().filter(is_example) {
            let Some(found) = self.own_failure(device, example)? else { continue };
            // Only other drivers can show that a SPIR-V module is wrong, and not the driver that ran it.
            let is_compared = |other: &Device| {
                let is_safe =
                    other.id == device.id || !self.testbed.endangers_gpu(other, found.verdict, &found.evidence);
                is_safe && (other.driver == device.driver || example.case.route.is_translated())
            };
            let (mut finding, has_failed_again) = self.tabulate(&example.case, device, &found, is_compared)?;
            name(&mut finding);
            if let Some(published) = bug.published {
                finding.id.clone_from(&published.finding.id);
                finding.set_published(Some(published));
                finding.facts.component = finding.component().name;
            }
            let remarks = bug.published.map(published_remark).into_iter().collect();
            let mut notes = self.notes_on(&finding, device, remarks)?;
            notes.has_no_blame = true;
            if has_failed_again
                && self.testbed.is_usable(device)
                && self.check_reproducer(&finding, device, &mut notes)?.is_none()
            {
                let files = notes.files(&finding);
                return self.store.lock().file(finding, &files).map(|(id, _)| Some(id));
            }
            self.profiles.failures.set(device, example, None);
        }
        Ok(None)
    }
}
