//! Merges the output folders of several runs. The sources are only read, and merging a source again changes nothing.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use super::{OutputFolder, Statistics, points};
use crate::case::write_folder;
use crate::findings::{Store, files_in};

/// The folders at or below `folder` that runs have written to.
pub fn output_folders(folder: &Path) -> Result<Vec<PathBuf>> {
    const MAX_DEPTH: usize = 3;
    folder.read_dir().with_context(|| folder.display().to_string())?;
    let entries = WalkDir::new(folder).follow_links(true).max_depth(MAX_DEPTH).sort_by_file_name().into_iter();
    let visible = entries.filter_entry(|it| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b"."));
    let has_run = |path: &Path| Statistics::path(path).with_file_name("").is_dir();
    let folders = visible.flatten().filter(|it| has_run(it.path()) || Store::is_at(it.path(), it.depth() == 0));
    Ok(folders.map(|entry| entry.into_path()).collect())
}

/// A guided run of format 1 has left a corpus of cases, which belongs to the user's campaign although no run reads it.
fn copy_corpus(source: &Path, out: &Path) -> Result<()> {
    let [from, to] = [source, out].map(|root| Statistics::path(root).with_file_name("corpus"));
    let mut missing =
        from.read_dir().into_iter().flatten().flatten().filter(|case| !to.join(case.file_name()).exists());
    missing.try_for_each(|case| write_folder(&to.join(case.file_name()), &files_in(&case.path())?))
}

/// Returns the merged folder, and an error for each finding that could not be read.
pub fn merge(folders: &[PathBuf], out: &Path) -> Result<(OutputFolder, Vec<String>)> {
    let (mut sources, canonical_out) = (Vec::new(), out.canonicalize().ok());
    for folder in folders {
        let below = output_folders(folder)?;
        ensure!(!below.is_empty(), "{}: no run has written to this folder or its subfolders", folder.display());
        let others = below.into_iter().filter(|source| source.canonicalize().ok() != canonical_out).collect_vec();
        ensure!(!others.is_empty(), "{}: is both an input and --out; remove it from the inputs", folder.display());
        sources.extend(others);
    }
    let merged = OutputFolder::lock(out)?;
    let (mut statistics, mut problems) = (merged.statistics.clone(), Vec::new());
    let roots: Vec<PathBuf> =
        sources.iter().map(PathBuf::as_path).chain([out]).map(Path::canonicalize).try_collect()?;
    for root in &sources {
        let OutputFolder { store: source, ledger, statistics: mut source_statistics, history, .. } =
            OutputFolder::read(root)?;
        let (source, mut store, mut ids) = (source.into_inner(), merged.store.lock(), HashMap::new());
        for finding in &source.findings {
            ids.insert(finding.id.clone(), store.import(finding)?);
        }
        // The ledger decides which waiting cases are copied, because the merged folder may have triaged some already.
        merged.ledger.join(&ledger, &ids)?;
        let waiting: Vec<PathBuf> =
            ledger.waiting().iter().map(|it| ledger.folder_of(it).canonicalize()).try_collect()?;
        store.import_other_files(&source, &[&roots[..], &waiting].concat())?;
        points::merge(root, out)?;
        copy_corpus(root, out)?;
        problems.extend(source.unreadable);
        let rename = |id: &String| ids.get(id).unwrap_or(id).clone();
        merged.history.lock().merge(history.into_inner(), rename);
        for mut part in
            std::mem::take(&mut source_statistics.merged).into_values().map(|part| *part).chain([source_statistics])
        {
            part.latest = part.latest.iter().map(rename).collect();
            statistics.add_merged(part);
        }
        merged.save(statistics.clone())?;
    }
    Ok((merged, problems))
}
