//! The findings in an output folder, with one subfolder for each bug.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use strum::VariantArray;
use walkdir::WalkDir;

use super::finding::OTHERS;
use super::folders::DRAFT;
use super::{Bug, FACTS_FILE, Finding, Known, List, Published, case_folders, explain, fingerprint, is_same_example};
use crate::case::{Case, Files, write_folder};
use crate::emit;
use crate::identity::Identity;

pub struct Store {
    pub root: PathBuf,
    /// New findings are only ever appended.
    pub findings: Vec<Finding>,
    /// An error for each folder that could not be read.
    pub unreadable: Vec<String>,
    /// The published bugs that failures are compared with. The list is empty under `--no-published`.
    pub gallery: &'static [Published],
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
        Store { root: root.to_owned(), findings, unreadable, gallery: &[] }
    }

    /// The findings and the known issues of the target with this driver, version and name.
    pub fn bugs_on(&self, known: &Known, driver: &str, version: &str, target: &str) -> Vec<Bug> {
        let findings = self.findings.iter().filter(|finding| finding.identity.affects(driver, target));
        let issues = known.issues.iter().filter(|issue| issue.affects(driver, version, target)).cloned();
        findings.map(|finding| finding.to_bug(known.issue_for(finding).is_some())).chain(issues).collect()
    }

    /// The published bug that `finding` is. A finding that triage did not compare with the gallery is compared here, as
    /// far as that is possible without running anything.
    pub fn published_as(&self, finding: &Finding) -> Option<&'static Published> {
        let is_same = |Published { finding: published, .. }: &&Published| match &finding.facts.published {
            Some(name) => name.as_ref() == Some(&published.id),
            None => Identity { fails_on: BTreeMap::new(), ..published.identity.clone() }.is_same_bug(&finding.identity),
        };
        self.gallery.iter().find(|it| it.finding.id == finding.id).or_else(|| self.gallery.iter().find(is_same))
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

    /// The stored finding that is the same bug as `finding`.
    pub fn original_of(&self, finding: &Finding) -> Option<&Finding> {
        let alike = self.findings.iter().filter(|it| it.found.verdict == finding.found.verdict);
        let bugs = alike.map(|it| it.to_bug(false)).collect_vec();
        let original = explain(&bugs, finding.failure())?;
        self.findings.iter().find(|it| it.id == original.id)
    }

    /// The folder for a further example of the bug `original`.
    pub(super) fn place_beside(original: &Finding, example: &Case) -> PathBuf {
        original.folder.join(OTHERS).join(fingerprint(example))
    }

    /// Whether filing `finding` would write anything, as a new bug or as a further example of a bug.
    pub fn would_keep(&self, finding: &Finding) -> bool {
        self.original_of(finding).is_none_or(|original| {
            !finding.identity.symptom.is_specific()
                && !is_same_example(&original.case, &finding.case)
                && !Store::place_beside(original, &finding.case).exists()
        })
    }

    /// Stores `finding`, and returns the id of its bug and whether that bug is new. No folder is ever rewritten. If the bug
    /// has a folder, the finding becomes a further example there, unless an error message proves that the cause is the same.
    pub fn file(&mut self, mut finding: Finding, files: &Files) -> Result<(String, bool)> {
        if let Some(original) = self.original_of(&finding) {
            if self.would_keep(&finding) {
                write_folder(&Store::place_beside(original, &finding.case), files)?;
            }
            return Ok((original.id.clone(), false));
        }
        let mut ids = std::iter::once(finding.id.clone()).chain((2..).map(|number| format!("{}-{number}", finding.id)));
        finding.id = ids.find(|id| !self.root.join(id).exists()).expect("some number is free");
        finding.folder = self.root.join(&finding.id);
        write_folder(&finding.folder, files)?;
        self.findings.push(finding.clone());
        Ok((finding.id, true))
    }
}
