//! One output folder from those of many runs. The sources are only read, and merging one again changes nothing.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use super::corpus::Corpus;
use super::{State, StateFile};
use crate::findings::Store;

/// The folders at or below `folder` that runs have written to.
pub fn output_folders(folder: &Path) -> Result<Vec<PathBuf>> {
    const DEEPEST: usize = 3;
    folder.read_dir().with_context(|| folder.display().to_string())?;
    let entries = WalkDir::new(folder).follow_links(true).max_depth(DEEPEST).sort_by_file_name().into_iter();
    let visible = entries.filter_entry(|it| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b"."));
    let has_run = |path: &Path| State::path(path).with_file_name("").is_dir();
    let folders = visible.flatten().filter(|it| has_run(it.path()) || Store::is_at(it.path(), it.depth() == 0));
    Ok(folders.map(|entry| entry.into_path()).collect())
}

/// Gives the merged store, and what could not be read.
pub fn merge(folders: &[PathBuf], out: &Path) -> Result<(Store, Vec<String>)> {
    let (mut sources, own) = (Vec::new(), out.canonicalize().ok());
    for folder in folders {
        let below = output_folders(folder)?;
        ensure!(!below.is_empty(), "{}: no run has written to it, or to any folder in it", folder.display());
        let others = below.into_iter().filter(|source| source.canonicalize().ok() != own).collect_vec();
        ensure!(!others.is_empty(), "{}: is both merged and --out; leave it out of the list", folder.display());
        sources.extend(others);
    }
    let file = StateFile::lock(out)?;
    let (mut store, mut state, mut problems) = (Store::open(out), file.load()?, Vec::new());
    let outputs: Vec<PathBuf> =
        sources.iter().map(PathBuf::as_path).chain([out]).map(Path::canonicalize).try_collect()?;
    for (root, path) in sources.iter().zip(&outputs) {
        let (source, mut theirs) = (Store::open(root), State::read(root)?);
        let mut ids = HashMap::new();
        for finding in &source.findings {
            ids.insert(finding.id.clone(), store.import(finding)?);
        }
        store.import_the_rest(&source, &outputs)?;
        Corpus::open(out).merge(&Corpus::open(root))?;
        problems.extend(source.unreadable);

        let counted = theirs.total().counts;
        theirs.counts.extend(ids.keys().filter(|id| !counted.contains_key(*id)).map(|id| (id.clone(), 1)));
        theirs.give_history();
        // The released format knew a share by its folder's path.
        state.merged.remove(&path.display().to_string());
        for mut share in std::mem::take(&mut theirs.merged).into_values().map(|share| *share).chain([theirs]) {
            share.rename_bugs(&ids);
            state.add_share(share);
        }
        file.save(&state)?;
    }
    Ok((store, problems))
}
