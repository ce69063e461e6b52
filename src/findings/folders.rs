//! The folders that hold cases inside an output folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use strum::VariantArray;
use walkdir::WalkDir;

use crate::case::{CASE_FILE, Case, Files};
use crate::emit;

/// The name of a file or a folder that is being written or removed starts with this.
pub(super) const DRAFT: &str = ".draft-";

/// A subfolder of an output folder, which holds cases that are not findings.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum List {
    /// Cases that wait for triage.
    Pending,
    /// Cases that wait for room among the pending cases, because many of those look like them.
    Deferred,
    /// Cases that no longer failed when triage ran them.
    Unrepeated,
    /// Reduced cases that fail in a worker, and whose `repro.c` does not fail.
    Disputed,
    /// Cases that were on a GPU when it was lost.
    Lost,
}

impl List {
    /// The path of the case called `name` in this list, relative to the output folder.
    pub fn entry(self, name: impl AsRef<Path>) -> PathBuf {
        Path::new(&self.to_string()).join(name)
    }

    /// The case folders of this list in the output folder `root`.
    pub fn cases_in(self, root: &Path) -> Vec<PathBuf> {
        case_folders(&root.join(self.to_string()))
    }

    /// Whether a case's folder lies in any list, so that the case is not a finding.
    pub fn any_holds(folder: &Path) -> bool {
        let is_in =
            |list: &List, depth: usize| folder.ancestors().nth(depth).is_some_and(|it| it.ends_with(list.to_string()));
        // A disputed case keeps its unreduced case one level further down.
        List::VARIANTS.iter().any(|list| is_in(list, 1)) || is_in(&List::Disputed, 2)
    }
}

/// The subfolders of `folder` that hold a case.
pub fn case_folders(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let visible = entries.filter(|entry| entry.file_name().as_encoded_bytes()[0] != b'.').map(|entry| entry.path());
    visible.filter(|path| path.join(CASE_FILE).exists()).sorted().collect()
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

/// Hides the folder before deleting it, so that a kill cannot leave half a case.
pub fn remove_folder(folder: &Path) -> Result<()> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let hidden = folder.with_file_name(format!("{DRAFT}{name}-{}", std::process::id()));
    fs::rename(folder, &hidden).and_then(|()| fs::remove_dir_all(hidden)).with_context(|| folder.display().to_string())
}

/// A short hash of a case's source, steps and inputs, for the name of its folder.
pub fn fingerprint(case: &Case) -> String {
    let data = case.buffers.values().map(|buffer| &buffer.init).collect_vec();
    let ways = case.ways.iter().join(" ");
    blake3::hash(format!("{}{:?}{data:?}{ways}", emit::source(case), case.steps).as_bytes()).to_hex()[..8].into()
}

/// Whether two cases have the same source, headers, steps and buffers.
pub fn is_same_example(first: &Case, second: &Case) -> bool {
    (&first.steps, &first.buffers, &first.ways) == (&second.steps, &second.buffers, &second.ways)
        && first.headers.files.values().eq(second.headers.files.values())
        && emit::source(first) == emit::source(second)
}
