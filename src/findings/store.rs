//! An output folder: one subfolder for each bug, and lists of the cases that are not findings, such as `pending/`.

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
/// Confirmed cases that wait for room in `pending/`, because many there look like them.
pub(super) const DEFERRED: &str = "deferred";
pub(super) const UNREPEATED: &str = "unrepeated";
/// Reduced cases that fail in a worker and not as their `repro.c`.
pub(super) const DISPUTED: &str = "disputed";
/// Cases that were on a GPU when it was lost.
pub(super) const LOST: &str = "lost";
pub(super) const LISTS: [&str; 5] = [PENDING, DEFERRED, UNREPEATED, DISPUTED, LOST];
/// The most pending cases that look alike.
const MAX_PENDING_ALIKE: usize = 24;
/// The most deferred cases that look alike. A common bug would otherwise fill the disk in a night.
const MAX_DEFERRED_ALIKE: usize = 500;
pub(super) const DRAFT: &str = ".draft-";

/// Ends the name of a pending case that looks like a repeat, and is reduced anyway in case it is not.
pub const SAMPLE_TAG: &str = "-sample";

/// Where a confirmed case has been put.
pub enum Queued {
    /// `is_first` says that no other pending case looks like it.
    Pending { folder: PathBuf, is_first: bool },
    /// Too many pending cases look like it. It has no folder if too many deferred ones do too.
    Deferred { kind: String, folder: Option<PathBuf> },
}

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

pub fn fingerprint(case: &Case) -> String {
    let data = case.buffers.values().map(|buffer| &buffer.init).collect_vec();
    blake3::hash(format!("{}{:?}{data:?}", emit::source(case), case.steps).as_bytes()).to_hex()[..8].into()
}

/// Whether two cases do the same, wherever they lie.
pub fn is_same_example(first: &Case, second: &Case) -> bool {
    emit::source(first) == emit::source(second)
        && first.headers.files.values().eq(second.headers.files.values())
        && (&first.steps, &first.buffers) == (&second.steps, &second.buffers)
}

/// The part of a listed case's folder name that it shares with its lookalikes.
pub fn kind_of(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.trim_end_matches(SAMPLE_TAG).rsplit_once('-').map_or("", |(kind, _)| kind).to_owned()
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

    pub fn deferred(&self) -> Vec<PathBuf> {
        case_folders(&self.root.join(DEFERRED))
    }

    pub fn disputed(&self) -> Vec<PathBuf> {
        case_folders(&self.root.join(DISPUTED))
    }

    /// Whether a case's folder lies in one of the lists, so that it is no finding.
    pub fn is_listed(folder: &Path) -> bool {
        let is_list = |parent: &Path| LISTS.iter().any(|list| parent.ends_with(list));
        folder.parent().is_some_and(is_list) || folder.ancestors().nth(2).is_some_and(|it| it.ends_with(DISPUTED))
    }

    /// Where a case that failed as `found` waits. `tag` ends the name.
    pub fn pending_folder(&self, case: &Case, found: &Found, tag: &str) -> PathBuf {
        self.root.join(PENDING).join(format!("{}-{}{tag}", lookalike(case, found), fingerprint(case)))
    }

    /// How many cases of `list` are of one kind.
    fn count_alike(&self, list: &str, kind: &str) -> usize {
        let entries = self.root.join(list).read_dir().into_iter().flatten().flatten();
        entries.filter(|entry| kind_of(&entry.path()) == kind).count()
    }

    /// How many pending cases look like `case`.
    pub fn lookalikes(&self, case: &Case, found: &Found) -> usize {
        self.count_alike(PENDING, &lookalike(case, found))
    }

    /// Saves a confirmed case for triage. Few samples wait at a time, so they are never deferred.
    pub fn enqueue(&self, case: &Case, tag: &str) -> Result<Queued> {
        let folder = self.pending_folder(case, case.found.as_ref().expect("it is confirmed"), tag);
        let kind = kind_of(&folder);
        let alike = self.count_alike(PENDING, &kind);
        if alike < MAX_PENDING_ALIKE || !tag.is_empty() {
            write_folder(&folder, &emit::files(case))?;
            return Ok(Queued::Pending { folder, is_first: alike == 0 });
        }
        let has_room = self.count_alike(DEFERRED, &kind) < MAX_DEFERRED_ALIKE;
        let folder = has_room.then(|| self.root.join(DEFERRED).join(folder.file_name().unwrap_or_default()));
        folder.iter().try_for_each(|folder| write_folder(folder, &emit::files(case)))?;
        Ok(Queued::Deferred { kind: format!("{DEFERRED}/{kind}"), folder })
    }

    /// Makes deferred cases pending: `all` of them, or as many as there is room for.
    pub fn promote_deferred(&self, all: bool) -> Result<()> {
        let mut alike = self.pending().iter().counts_by(|folder| kind_of(folder));
        for folder in self.deferred() {
            let (count, place) = (
                alike.entry(kind_of(&folder)).or_default(),
                self.root.join(PENDING).join(folder.file_name().unwrap_or_default()),
            );
            if (all || *count < MAX_PENDING_ALIKE) && !place.exists() {
                *count += 1;
                fs::create_dir_all(self.root.join(PENDING))
                    .and_then(|()| fs::rename(&folder, place))
                    .with_context(|| format!("cannot move {}", folder.display()))?;
            }
        }
        Ok(())
    }

    /// Saves a case that was on a lost GPU, and gives its folder, whose name starts with `prefix`.
    pub fn keep_lost(&self, prefix: &str, case: &Case) -> Result<PathBuf> {
        let folder = self.root.join(LOST).join(format!("{}-{}", slug::slugify(prefix), fingerprint(case)));
        if !folder.exists() {
            write_folder(&folder, &emit::files(case))?;
        }
        Ok(folder)
    }

    /// Saves the `files` of what would have been `finding`, had its `repro.c` failed too, and gives their folder.
    pub fn keep_disputed(&self, finding: &Finding, files: &Files) -> Result<PathBuf> {
        let folder = self.root.join(DISPUTED).join(format!("{}-{}", finding.id, fingerprint(&finding.case)));
        write_folder(&folder, files).map(|()| folder)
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

    /// Whether filing `finding` would write anything, as a new bug or as a further example of one.
    pub fn would_keep(&self, finding: &Finding) -> bool {
        self.twin(finding).is_none_or(|twin| {
            !finding.identity.symptom.is_specific()
                && !is_same_example(&twin.case, &finding.case)
                && !Store::place_beside(twin, &finding.case).exists()
        })
    }

    /// Gives `finding` a folder, and its id. No folder is ever rewritten: if its bug has one, it is kept there as a
    /// further example, unless the driver's own words show that it has that cause.
    pub fn file(&mut self, mut finding: Finding, files: &Files) -> Result<String> {
        if let Some(twin) = self.twin(&finding) {
            if self.would_keep(&finding) {
                write_folder(&Store::place_beside(twin, &finding.case), files)?;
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
