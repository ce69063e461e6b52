//! One output folder from those of many runs. The sources are only read, and merging one again changes nothing.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use super::corpus::Corpus;
use super::{OutputFolder, Statistics};
use crate::findings::Store;

/// The folders at or below `folder` that runs have written to.
pub fn output_folders(folder: &Path) -> Result<Vec<PathBuf>> {
    const DEEPEST: usize = 3;
    folder.read_dir().with_context(|| folder.display().to_string())?;
    let entries = WalkDir::new(folder).follow_links(true).max_depth(DEEPEST).sort_by_file_name().into_iter();
    let visible = entries.filter_entry(|it| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b"."));
    let has_run = |path: &Path| Statistics::path(path).with_file_name("").is_dir();
    let folders = visible.flatten().filter(|it| has_run(it.path()) || Store::is_at(it.path(), it.depth() == 0));
    Ok(folders.map(|entry| entry.into_path()).collect())
}

/// Returns the merged folder, and an error for each finding that could not be read.
pub fn merge(folders: &[PathBuf], out: &Path) -> Result<(OutputFolder, Vec<String>)> {
    let (mut sources, own) = (Vec::new(), out.canonicalize().ok());
    for folder in folders {
        let below = output_folders(folder)?;
        ensure!(!below.is_empty(), "{}: no run has written to it, or to any folder in it", folder.display());
        let others = below.into_iter().filter(|source| source.canonicalize().ok() != own).collect_vec();
        ensure!(!others.is_empty(), "{}: is both merged and --out; leave it out of the list", folder.display());
        sources.extend(others);
    }
    let merged = OutputFolder::lock(out)?;
    let (mut statistics, mut problems) = (merged.statistics.clone(), Vec::new());
    let roots: Vec<PathBuf> =
        sources.iter().map(PathBuf::as_path).chain([out]).map(Path::canonicalize).try_collect()?;
    for root in &sources {
        let OutputFolder { store: source, ledger, statistics: mut theirs, .. } = OutputFolder::read(root)?;
        let (source, mut store, mut ids) = (source.into_inner(), merged.store.lock(), HashMap::new());
        for finding in &source.findings {
            ids.insert(finding.id.clone(), store.import(finding)?);
        }
        // The ledger decides which waiting cases come along, as this folder may have triaged some already.
        merged.ledger.join(&ledger, &ids)?;
        let waiting: Vec<PathBuf> =
            ledger.waiting().iter().map(|it| ledger.folder_of(it).canonicalize()).try_collect()?;
        store.import_the_rest(&source, &[&roots[..], &waiting].concat())?;
        Corpus::open(out).merge(&Corpus::open(root))?;
        problems.extend(source.unreadable);
        for mut share in std::mem::take(&mut theirs.merged).into_values().map(|share| *share).chain([theirs]) {
            share.latest = share.latest.iter().map(|id| ids.get(id).unwrap_or(id).clone()).collect();
            statistics.add_share(share);
        }
        statistics.save(out)?;
    }
    Ok((merged, problems))
}
