//! An output folder: one subfolder for each bug, and `pending/` for what is not reduced yet.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use walkdir::WalkDir;

use super::finding::OTHERS;
use super::{FACTS_FILE, Finding};
use crate::case::{CASE_FILE, Case, Files, Found, write_folder};
use crate::emit;
use crate::identity::lookalike;

pub(super) const PENDING: &str = "pending";
pub(super) const UNREPEATED: &str = "unrepeated";
pub(super) const DRAFT: &str = ".draft-";

pub struct Store {
    pub root: PathBuf,
    pub findings: Vec<Finding>,
    /// Why some folders could not be read.
    pub unreadable: Vec<String>,
}

/// The subfolders of `folder` that hold a case.
pub(super) fn case_folders(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let visible = entries.filter(|entry| entry.file_name().as_encoded_bytes()[0] != b'.').map(|entry| entry.path());
    visible.filter(|path| path.join(CASE_FILE).exists()).sorted().collect()
}

fn fingerprint(case: &Case) -> String {
    let data = case.buffers.values().map(|buffer| &buffer.init).collect_vec();
    blake3::hash(format!("{}{:?}{data:?}", emit::source(case), case.steps).as_bytes()).to_hex()[..8].into()
}

/// Whether two cases do the same, wherever they lie.
pub(super) fn is_same_example(first: &Case, second: &Case) -> bool {
    emit::source(first) == emit::source(second)
        && first.headers.files.values().eq(second.headers.files.values())
        && (&first.steps, &first.buffers) == (&second.steps, &second.buffers)
}

pub fn files_in(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push((entry.path().strip_prefix(folder)?.to_owned(), fs::read(entry.path())?));
        }
    }
    Ok(files)
}

impl Store {
    /// Whether `folder` holds findings or pending cases. Unless it `is_named`, a folder of mere cases does not count.
    pub fn is_at(folder: &Path, is_named: bool) -> bool {
        let is_finding = |case: &PathBuf| is_named || case.join(FACTS_FILE).exists();
        folder.join(PENDING).is_dir() || case_folders(folder).iter().any(is_finding)
    }

    /// A folder that cannot be read is named in a warning and left as it is.
    pub fn open(root: &Path) -> Store {
        let loaded = case_folders(root).into_iter().map(|folder| Finding::load(&folder));
        let (findings, unreadable): (_, Vec<String>) =
            loaded.map(|it| it.map_err(|error| format!("{error:#}"))).partition_result();
        unreadable.iter().for_each(|cause| eprintln!("warning: passing over {cause}"));
        Store { root: root.to_owned(), findings, unreadable }
    }

    pub fn pending(&self) -> Vec<PathBuf> {
        case_folders(&self.root.join(PENDING))
    }

    /// Where a case that failed as `found` waits. `tag` ends the name.
    pub fn pending_folder(&self, case: &Case, found: &Found, tag: &str) -> PathBuf {
        self.root.join(PENDING).join(format!("{}-{}{tag}", lookalike(case, found), fingerprint(case)))
    }

    /// How many pending cases look like `case`.
    pub fn lookalikes(&self, case: &Case, found: &Found) -> usize {
        let lookalike = lookalike(case, found);
        self.pending()
            .iter()
            .filter_map(|folder| folder.file_name())
            .filter(|name| name.to_string_lossy().starts_with(&lookalike))
            .count()
    }

    /// Saves a confirmed case for triage, and gives its folder.
    pub fn add_pending(&self, case: &Case, tag: &str) -> Result<PathBuf> {
        let folder = self.pending_folder(case, case.found.as_ref().expect("it is confirmed"), tag);
        write_folder(&folder, &emit::files(case)).map(|()| folder)
    }

    /// Saves a failing case under `list` unless one that looks alike is there, and gives the name of either.
    pub fn keep_example(&self, list: &str, case: &Case) -> Result<String> {
        let name = format!("{list}/{}", lookalike(case, case.found.as_ref().expect("it has failed")));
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
        for entry in WalkDir::new(&self.root).max_depth(3).into_iter().flatten() {
            let age = entry.metadata().ok().and_then(|it| it.modified().ok()?.elapsed().ok());
            if entry.file_name().to_string_lossy().starts_with(DRAFT) && age.is_some_and(|age| age.as_secs() > 600) {
                _ = fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path()));
            }
        }
    }

    pub fn twin(&self, finding: &Finding) -> Option<&Finding> {
        self.findings.iter().find(|held| held.identity.is_same_bug(&finding.identity))
    }

    /// Where a further example of `twin` is kept.
    pub(super) fn place_beside(twin: &Finding, example: &Case) -> PathBuf {
        twin.folder.join(OTHERS).join(fingerprint(example))
    }

    /// Gives `finding` a folder, and its id. No folder is ever rewritten: if its bug has one, it is kept there as a
    /// further example, unless the driver's own words show that it has that cause.
    pub fn file(&mut self, mut finding: Finding, files: &Files) -> Result<String> {
        if let Some(twin) = self.twin(&finding) {
            let place = Store::place_beside(twin, &finding.case);
            if !finding.identity.symptom.is_specific() && !is_same_example(&twin.case, &finding.case) && !place.exists()
            {
                write_folder(&place, files)?;
            }
            return Ok(twin.id.clone());
        }
        let mut ids = std::iter::once(finding.id.clone()).chain((2..).map(|number| format!("{}-{number}", finding.id)));
        finding.id = ids.find(|id| !self.root.join(id).exists()).expect("some number is free");
        finding.folder = self.root.join(&finding.id);
        write_folder(&finding.folder, files)?;
        self.findings.push(finding.clone());
        Ok(finding.id)
    }
}
