//! An output folder: one subfolder for each bug, and `pending/` for what is not reduced yet.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use walkdir::WalkDir;

use super::finding::FACTS_FILE;
use super::{Finding, Signature};
use crate::case::{CASE_FILE, Case, Files, Found, write_file, write_folder};
use crate::emit;

const PENDING: &str = "pending";
const UNREPEATED: &str = "unrepeated";
const DRAFT: &str = ".draft-";

pub struct Store {
    pub root: PathBuf,
    pub findings: Vec<Finding>,
    /// The other signatures that findings have turned out to have since this was opened, by their ids.
    pub other_forms: Vec<(String, Signature)>,
    /// Why some folders could not be read.
    pub unreadable: Vec<String>,
}

/// The subfolders of `folder` that hold a case.
fn case_folders(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let visible = entries.filter(|entry| entry.file_name().as_encoded_bytes()[0] != b'.').map(|entry| entry.path());
    visible.filter(|path| path.join(CASE_FILE).exists()).sorted().collect()
}

fn files_in(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push((entry.path().strip_prefix(folder)?.to_owned(), fs::read(entry.path())?));
        }
    }
    Ok(files)
}

/// Copies whatever is at `from`. A file that differs from the one in its place is put beside that, with a number.
fn copy_beside(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from).follow_root_links(false) {
        let entry = entry?;
        let (source, place) =
            (entry.path(), to.join(entry.path().strip_prefix(from)?).components().collect::<PathBuf>());
        let numbered = (2..).map(|number| PathBuf::from(format!("{}.{number}", place.display())));
        let mut places = std::iter::once(place.clone()).chain(numbered);
        if entry.file_type().is_symlink() {
            let target = source.canonicalize().or_else(|_| source.read_link())?;
            let free = places.find(|it| it.symlink_metadata().is_err() || it.read_link().is_ok_and(|it| it == target));
            free.filter(|it| !it.is_symlink()).map_or(Ok(()), |place| std::os::unix::fs::symlink(target, place))?;
        } else if entry.file_type().is_file() {
            let bytes = fs::read(source).with_context(|| source.display().to_string())?;
            let free = places.find(|it| it.symlink_metadata().is_err() || fs::read(it).is_ok_and(|held| held == bytes));
            if let Some(place) = free.filter(|it| !it.exists()) {
                write_file(&place, &bytes)?;
                fs::set_permissions(place, source.metadata()?.permissions())?;
            }
        }
    }
    Ok(())
}

impl Store {
    /// Whether `folder` holds findings or pending cases. Unless it `is_named`, a folder of mere cases does not count.
    pub fn is_at(folder: &Path, is_named: bool) -> bool {
        let is_finding = |case: &PathBuf| is_named || case.join(FACTS_FILE).exists();
        folder.join(PENDING).is_dir() || case_folders(folder).iter().any(is_finding)
    }

    /// The most pending cases that look alike.
    pub const LOOKALIKE_CAP: usize = 24;

    /// A folder that cannot be read is named in a warning and left as it is.
    pub fn open(root: &Path) -> Store {
        let loaded = case_folders(root).into_iter().map(|folder| Finding::load(&folder));
        let (findings, unreadable): (_, Vec<String>) =
            loaded.map(|it| it.map_err(|error| format!("{error:#}"))).partition_result();
        unreadable.iter().for_each(|cause| eprintln!("warning: passing over {cause}"));
        Store { root: root.to_owned(), findings, other_forms: Vec::new(), unreadable }
    }

    pub fn pending(&self) -> Vec<PathBuf> {
        case_folders(&self.root.join(PENDING))
    }

    /// Where a case that failed as `found` waits. `tag` ends the name.
    pub fn pending_folder(&self, case: &Case, found: &Found, tag: &str) -> PathBuf {
        let identity = blake3::hash(format!("{}{:?}", emit::source(case), case.steps).as_bytes());
        self.root.join(PENDING).join(format!("{}-{}{tag}", Signature::lookalike(case, found), &identity.to_hex()[..8]))
    }

    /// How many pending cases look like `case`.
    pub fn lookalikes(&self, case: &Case, found: &Found) -> usize {
        let lookalike = Signature::lookalike(case, found);
        self.pending()
            .iter()
            .filter_map(|folder| folder.file_name())
            .filter(|name| name.to_string_lossy().starts_with(&lookalike))
            .count()
    }

    /// Saves a confirmed case for triage, unless enough like it are there. Gives its folder if none was.
    pub fn add_pending(&self, case: &Case, tag: &str) -> Result<Option<PathBuf>> {
        let found = case.found.as_ref().expect("it is confirmed");
        let (alike, folder) = (self.lookalikes(case, found), self.pending_folder(case, found, tag));
        if alike < Store::LOOKALIKE_CAP {
            write_folder(&folder, &emit::files(case))?;
        }
        Ok((alike == 0).then_some(folder))
    }

    /// Saves a failing case under `list` unless one that looks alike is there, and gives the name of either.
    pub fn keep_example(&self, list: &str, case: &Case) -> Result<String> {
        let name = format!("{list}/{}", Signature::lookalike(case, case.found.as_ref().expect("it has failed")));
        if !self.root.join(&name).exists() {
            write_folder(&self.root.join(&name), &emit::files(case))?;
        }
        Ok(name)
    }

    /// Takes a case off the pending list. One that is `unexplained` moves to `unrepeated/`; any other is deleted.
    pub fn retire_pending(folder: &Path, unexplained: bool) -> Result<()> {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        if unexplained {
            write_folder(&folder.with_file_name("").with_file_name(UNREPEATED).join(&*name), &files_in(folder)?)?;
        }
        // Hiding it first keeps a kill from leaving half a case.
        let hidden = folder.with_file_name(format!("{DRAFT}{name}-{}", std::process::id()));
        fs::rename(folder, &hidden)
            .and_then(|()| fs::remove_dir_all(hidden))
            .with_context(|| folder.display().to_string())
    }

    /// Removes what killed processes left half-written. Fuzz targets take no lock, so recent drafts may be in use.
    pub fn remove_old_drafts(&self) {
        for entry in WalkDir::new(&self.root).max_depth(2).into_iter().flatten() {
            let age = entry.metadata().ok().and_then(|it| it.modified().ok()?.elapsed().ok());
            if entry.file_name().to_string_lossy().starts_with(DRAFT) && age.is_some_and(|age| age.as_secs() > 600) {
                _ = fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path()));
            }
        }
    }

    /// The place of the bug that `finding` is, and whether its example is a better one than that bug has.
    pub fn twin(&self, finding: &Finding) -> Option<(usize, bool)> {
        let by_types = |other: &Finding| other.has_types_of(finding).is_some() && other.is_same_bug(finding);
        let by_any_sign = || self.findings.iter().position(|other| other.is_same_bug(finding));
        let twin = self.findings.iter().position(by_types).or_else(by_any_sign)?;
        let held = &self.findings[twin];
        let rank =
            |it: &Finding| (it.found.rate.is_some(), it.lines(), it.case.steps.len(), emit::source(&it.case).len());
        // An example that needs more could be another bug, and would no longer stand for the cases that need less.
        let needs_no_more = finding.signature.covers(&held.signature) || finding.signature.same(&held.signature);
        let is_surely_it = finding.has_types_of(held).unwrap_or(needs_no_more && held.facts.unusual_types.is_empty());
        let fails_there = finding.affects(&held.found.driver, &held.found.label());
        Some((twin, rank(finding) < rank(held) && is_surely_it && fails_there))
    }

    /// A folder keeps its name while its example and the rules for signatures change, so another bug may come to it.
    fn free_id(&self, id: &str) -> String {
        let mut ids = std::iter::once(id.to_owned()).chain((2..).map(|number| format!("{id}-{number}")));
        ids.find(|id| !self.root.join(id).exists()).expect("some number is free")
    }

    /// Gives `finding` a folder of its own, unless its bug has one. There it replaces only a larger example.
    pub fn file(&mut self, mut finding: Finding, files: impl FnOnce(&Finding) -> Result<Files>) -> Result<String> {
        if let Some((twin, better)) = self.twin(&finding) {
            finding.id = self.findings[twin].id.clone();
            let [held, new] = [&self.findings[twin].signature, &finding.signature];
            let (kept, lost) = if better { (new, held) } else { (held, new) };
            self.other_forms.extend((!kept.covers(lost)).then(|| (finding.id.clone(), lost.clone())));
            if !better {
                return Ok(finding.id);
            }
        } else {
            finding.id = self.free_id(&finding.id);
        }
        finding.folder = self.root.join(&finding.id);
        write_folder(&finding.folder, &files(&finding)?)?;
        self.findings.retain(|other| other.id != finding.id);
        self.findings.push(finding.clone());
        Ok(finding.id)
    }

    /// Files a finding from another folder, with all that its folder holds.
    pub fn import(&mut self, finding: &Finding) -> Result<String> {
        let of_case = emit::files(&finding.case).into_iter().map(|(name, _)| name);
        let ours = of_case.chain([FACTS_FILE, "report.md", "repro.c", "kernel.spv"].map(PathBuf::from)).collect_vec();
        let id = self.file(finding.clone(), |_| {
            Ok(files_in(&finding.folder)?.into_iter().filter(|(name, _)| ours.contains(name)).collect())
        })?;
        for entry in finding.folder.read_dir()? {
            let name = entry?.file_name();
            if !ours.iter().any(|own| own.starts_with(&name)) {
                copy_beside(&finding.folder.join(&name), &self.root.join(&id).join(&name))?;
            }
        }
        Ok(id)
    }

    /// Copies all of `source` but its findings, what is made from them, and any of the `other_outputs` inside it.
    pub fn import_the_rest(&self, source: &Store, other_outputs: &[PathBuf]) -> Result<()> {
        for list in [PENDING, UNREPEATED] {
            for folder in case_folders(&source.root.join(list)) {
                let place = self.root.join(folder.strip_prefix(&source.root)?);
                if !place.exists() {
                    write_folder(&place, &files_in(&folder)?)?;
                }
            }
        }
        for entry in source.root.read_dir()? {
            let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
            let is_ours = [".state", "report.html"].iter().any(|own| name == *own)
                || name.as_encoded_bytes().starts_with(DRAFT.as_bytes())
                || source.findings.iter().any(|finding| finding.folder == path)
                || path.canonicalize().is_ok_and(|path| other_outputs.iter().any(|other| other.starts_with(&path)));
            if !is_ours {
                copy_beside(&path, &self.root.join(name))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bug_whose_name_is_taken_gets_a_folder_of_its_own() {
        let [untaken, repeated] = crate::findings::two_barrier_bugs().map(|it| Finding { id: "bug".into(), ..it });
        let out = tempfile::tempdir().unwrap();
        let import = |finding| Store::open(out.path()).import(finding).unwrap();
        assert_eq!([&untaken, &repeated, &repeated, &untaken].map(import), ["bug", "bug-2", "bug-2", "bug"]);

        let damaged = out.path().join("bug").join(CASE_FILE);
        fs::write(&damaged, "half an edit").unwrap();
        assert_eq!(import(&untaken), "bug-3");
        assert_eq!(fs::read_to_string(damaged).unwrap(), "half an edit");
    }
}
