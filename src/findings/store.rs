//! The findings in an output folder, with one subfolder for each bug.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use strum::VariantArray;
use walkdir::WalkDir;

use super::folders::DRAFT;
use super::{
    Bug, FACTS_FILE, Finding, Known, List, Published, case_folders, example_folder, explain, fingerprint, gallery_of,
    is_same_example,
};
use crate::case::{Case, Files, write_folder};
use crate::emit;
use crate::identity::Identity;

pub struct Store {
    pub root: PathBuf,
    /// New findings are only ever appended.
    pub findings: Vec<Finding>,
    /// An error for each folder that could not be read.
    pub unreadable: Vec<String>,
    /// Whether failures are compared with the published bugs.
    pub uses_gallery: bool,
}

impl Store {
    /// Whether `folder` holds findings or pending cases. A folder of other cases counts only if the user named it.
    pub fn is_at(folder: &Path, is_named: bool) -> bool {
        let is_finding = |case: &PathBuf| is_named || case.join(FACTS_FILE).exists();
        folder.join(List::Pending.to_string()).is_dir() || case_folders(folder).iter().any(is_finding)
    }

    /// A finding that cannot be read is named in a warning and left as it is.
    pub fn open(root: &Path) -> Store {
        let is_list = |folder: &PathBuf| List::VARIANTS.iter().any(|list| folder.ends_with(list.to_string()));
        let loaded =
            case_folders(root).into_iter().filter(|folder| !is_list(folder)).map(|folder| Finding::load(&folder));
        let (findings, unreadable): (_, Vec<String>) =
            loaded.map(|it| it.map_err(|error| format!("{error:#}"))).partition_result();
        unreadable.iter().for_each(|cause| eprintln!("warning: skipping {cause}"));
        Store { root: root.to_owned(), findings, unreadable, uses_gallery: false }
    }

    /// Opens a store whose failures are compared with the published bugs.
    pub fn with_gallery(root: &Path) -> Result<Store> {
        // The bugs of the producers concern any driver, and reading them shows that the gallery can be unpacked.
        gallery_of("")?;
        Ok(Store { uses_gallery: true, ..Store::open(root) })
    }

    /// The published bugs that the failures of `driver` are compared with.
    pub fn published_for(&self, driver: &str) -> Vec<&'static Published> {
        let published = if self.uses_gallery { gallery_of(driver) } else { Ok(Vec::new()) };
        published.inspect_err(|error| eprintln!("warning: {error:#}")).unwrap_or_default()
    }

    /// The findings, the published bugs and the known issues that the target with this driver, version and name may have.
    pub fn bugs_on(&self, known: &Known, driver: &str, version: &str, target: &str) -> Vec<Bug> {
        let mut published = Vec::new();
        for it in self.published_for(driver) {
            let entry_for = |Bug { case, identity, .. }: &Bug| {
                let mut entries = known.entries_for(case, driver, version, target).collect_vec().into_iter();
                entries.find(|entry| entry.identity.symptom.verdict == identity.symptom.verdict)
            };
            let (id, examples) = (&self.finding_for(it).unwrap_or(&it.finding).id, it.finding.to_bugs(false));
            let is_accepted = entry_for(&examples[0]).is_some();
            for mut example in examples {
                let levels = entry_for(&example).map(|entry| entry.identity.levels.clone());
                example.is_known = is_accepted || levels.is_some();
                example.identity.levels = levels.unwrap_or(example.identity.levels);
                published.push(Bug { id: id.clone(), published: Some(it), ..example });
            }
        }
        let findings = self.findings.iter().filter(|finding| finding.identity.affects(driver, target));
        let is_known = |it: &Finding| known.issue_for(it).is_some_and(|issue| known.lists_on(issue, version, target));
        let findings = findings.flat_map(|finding| finding.to_bugs(is_known(finding)));
        // The gallery knows the cause and the types of a published case, which a folder that was written from it does not.
        let is_copy = |it: &Bug, bug: &Bug| {
            it.id == bug.id && it.identity.shape == bug.identity.shape && is_same_example(&it.case, &bug.case)
        };
        let is_own = |bug: &Bug| !published.iter().any(|it| is_copy(it, bug));
        let issues = known.issues.iter().filter(|issue| issue.affects(driver, version, target)).cloned();
        let (accepted, other): (Vec<Bug>, Vec<Bug>) = published.iter().cloned().partition(|it| it.is_known);
        findings.filter(is_own).chain(accepted).chain(issues).chain(other).collect()
    }

    /// The finding that stands for a published bug in this folder.
    fn finding_for(&self, Published { finding: published, .. }: &Published) -> Option<&Finding> {
        self.findings
            .iter()
            .find(|it| it.facts.published.as_ref().map_or(Some(&it.id), Option::as_ref) == Some(&published.id))
    }

    /// The finding in whose folder the examples of `bug` belong, if there is one yet.
    pub fn folder_of(&self, bug: &Bug) -> Option<&Finding> {
        match bug.published {
            Some(published) => self.finding_for(published),
            None if bug.listing.is_some() => self.findings.iter().find(|it| is_same_example(&it.case, &bug.case)),
            None => self.findings.iter().find(|it| it.id == bug.id),
        }
    }

    /// The published bug that `finding` is. A finding that triage did not compare with the gallery is compared here, as
    /// far as that is possible without running anything.
    pub fn published_as(&self, finding: &Finding) -> Option<&'static Published> {
        let is_same = |Published { finding: published, .. }: &&Published| match &finding.facts.published {
            Some(name) => name.as_ref() == Some(&published.id),
            None => Identity { fails_on: BTreeMap::new(), ..published.identity.clone() }.is_same_bug(&finding.identity),
        };
        let has_its_name = |it: &&Published| it.finding.id == finding.id && finding.facts.published.is_none();
        let published = self.published_for(&finding.found.driver).into_iter();
        published.clone().find(has_its_name).or_else(|| published.into_iter().find(is_same))
    }

    /// Saves `case` at `path` below the output folder, unless a case is there already. Returns the whole path.
    pub fn keep(&self, path: &Path, case: &Case) -> Result<PathBuf> {
        let folder = self.root.join(path);
        if !folder.exists() {
            write_folder(&folder, &emit::files(case))?;
        }
        Ok(folder)
    }

    /// Removes what killed processes left half-written. The jobs of `cargo fuzz` may still be writing recent drafts.
    pub fn remove_old_drafts(&self) {
        for entry in WalkDir::new(&self.root).max_depth(3).into_iter().flatten() {
            let age = entry.metadata().ok().and_then(|it| it.modified().ok()?.elapsed().ok());
            if entry.file_name().to_string_lossy().starts_with(DRAFT) && age.is_some_and(|age| age.as_secs() > 600) {
                _ = fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path()));
            }
        }
    }

    /// The stored finding that is the same bug as `finding`, as far as that can be told without running anything.
    pub fn original_of(&self, finding: &Finding) -> Option<&Finding> {
        let published = finding.facts.published.as_ref();
        let may_be_same = |it: &&Finding| it.facts.published.as_ref().zip(published).is_none_or(|(a, b)| a == b);
        let alike = self.findings.iter().filter(|it| it.found.verdict == finding.found.verdict).filter(may_be_same);
        let bugs = alike.map(|it| it.to_bug(false)).collect_vec();
        let original = explain(&bugs, finding.failure()).and_then(|bug| self.folder_of(bug));
        let is_same_published = |it: &&Finding| {
            it.facts.published.as_ref() == published && !finding.facts.distinct_from.contains(&fingerprint(&it.case))
        };
        original.or_else(|| self.findings.iter().find(is_same_published).filter(|_| matches!(published, Some(Some(_)))))
    }

    /// The folder for a further example of the bug `original`.
    pub(super) fn place_beside(original: &Finding, example: &Case) -> PathBuf {
        original.folder.join(example_folder(example))
    }

    fn position_of(&self, id: &str) -> usize {
        self.findings.iter().position(|it| it.id == id).expect("findings are never removed")
    }

    /// Whether `finding` adds anything to the finding `id`. The same error message for the same built-ins proves that the
    /// cause is the same, so such an example does not.
    pub fn adds_to(&self, id: &str, finding: &Finding) -> bool {
        let original = &self.findings[self.position_of(id)];
        let key = |it: &Identity| (it.symptom.clone(), it.shape.function_names().collect_vec());
        let is_proven =
            |it: &Bug| finding.identity.symptom.is_specific() && key(&it.identity) == key(&finding.identity);
        !original.to_bugs(false).iter().any(is_proven)
            && !is_same_example(&original.case, &finding.case)
            && !Store::place_beside(original, &finding.case).exists()
    }

    /// Stores `finding` as a further example of the finding `id`, if it adds anything.
    pub fn file_beside(&mut self, id: &str, finding: &Finding, files: &Files) -> Result<()> {
        if self.adds_to(id, finding) {
            let at = self.position_of(id);
            let original = &mut self.findings[at];
            write_folder(&Store::place_beside(original, &finding.case), files)?;
            original.others.push(finding.case.clone());
        }
        Ok(())
    }

    /// Stores `finding`, and returns the id of its bug and whether that bug is new. No folder is ever rewritten. If the bug
    /// has a folder, the finding becomes a further example there.
    pub fn file(&mut self, mut finding: Finding, files: &Files) -> Result<(String, bool)> {
        if let Some(id) = self.original_of(&finding).map(|original| original.id.clone()) {
            return self.file_beside(&id, &finding, files).map(|()| (id, false));
        }
        let mut ids = std::iter::once(finding.id.clone()).chain((2..).map(|number| format!("{}-{number}", finding.id)));
        finding.id = ids.find(|id| !self.root.join(id).exists()).expect("some number is free");
        finding.folder = self.root.join(&finding.id);
        write_folder(&finding.folder, files)?;
        self.findings.push(finding.clone());
        Ok((finding.id, true))
    }
}
