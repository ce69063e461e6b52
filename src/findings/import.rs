//! Imports the contents of another output folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use strum::VariantArray;
use walkdir::WalkDir;

use super::finding::OTHERS;
use super::folders::DRAFT;
use super::{FACTS_FILE, Finding, List, Store, files_in, is_same_example};
use crate::case::{CASE_FILE, write_file, write_folder};

/// Copies the file or folder `from` to `to`. If a different file exists at a destination, the copy gets a numbered
/// name.
pub fn copy_without_overwriting(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from).follow_root_links(false) {
        let entry = entry?;
        let (source, destination) =
            (entry.path(), to.join(entry.path().strip_prefix(from)?).components().collect::<PathBuf>());
        let numbered = (2..).map(|number| PathBuf::from(format!("{}.{number}", destination.display())));
        let mut destinations = std::iter::once(destination.clone()).chain(numbered);
        if entry.file_type().is_symlink() {
            let target = source.canonicalize().or_else(|_| source.read_link())?;
            let free =
                destinations.find(|it| it.symlink_metadata().is_err() || it.read_link().is_ok_and(|it| it == target));
            free.filter(|it| !it.is_symlink())
                .map_or(Ok(()), |destination| std::os::unix::fs::symlink(target, destination))?;
        } else if entry.file_type().is_file() {
            let bytes = fs::read(source).with_context(|| source.display().to_string())?;
            let free = destinations
                .find(|it| it.symlink_metadata().is_err() || fs::read(it).is_ok_and(|existing| existing == bytes));
            if let Some(destination) = free.filter(|it| !it.exists()) {
                write_file(&destination, &bytes)?;
                fs::set_permissions(destination, source.metadata()?.permissions())?;
            }
        }
    }
    Ok(())
}

/// Copies the folder of one example of a bug, without the further examples in it.
fn copy_example(from: &Path, to: &Path) -> Result<()> {
    for entry in from.read_dir()? {
        let name = entry?.file_name();
        // These two files record where the case came from, so they differ between runs even for the same case.
        let is_present = [CASE_FILE, FACTS_FILE].iter().any(|own| name == *own) && to.join(&name).exists();
        if !is_present && name != OTHERS {
            copy_without_overwriting(&from.join(&name), &to.join(&name))?;
        }
    }
    Ok(())
}

impl Store {
    /// Files a finding from another output folder, with every file in the finding's folder.
    pub fn import(&mut self, finding: &Finding) -> Result<String> {
        let Some(original) = self.original_of(finding) else {
            let (id, _) = self.file(finding.clone(), &files_in(&finding.folder)?)?;
            return copy_without_overwriting(&finding.folder, &self.root.join(&id)).map(|()| id);
        };
        let is_same = is_same_example(&original.case, &finding.case);
        let destination = if is_same { original.folder.clone() } else { Store::place_beside(original, &finding.case) };
        copy_example(&finding.folder, &destination)?;
        let others = finding.folder.join(OTHERS);
        for entry in others.read_dir().into_iter().flatten() {
            let name = entry?.file_name();
            let (from, to) = (others.join(&name), original.folder.join(OTHERS).join(&name));
            if from.join(CASE_FILE).exists() {
                copy_example(&from, &to)
            } else {
                copy_without_overwriting(&from, &to)
            }?;
        }
        Ok(original.id.clone())
    }

    /// Copies everything in `source` except its findings, its state, its report and the folders in `excluded`. The
    /// paths in `excluded` must be canonical.
    pub fn import_other_files(&self, source: &Store, excluded: &[PathBuf]) -> Result<()> {
        let is_wanted = |path: &Path| {
            let name = path.file_name().unwrap_or_default();
            !name.as_encoded_bytes().starts_with(DRAFT.as_bytes())
                && !path.canonicalize().is_ok_and(|path| excluded.iter().any(|it| it.starts_with(&path)))
        };
        let lists = List::VARIANTS.iter().map(|list| source.root.join(list.to_string())).collect::<Vec<_>>();
        let is_handled_separately = |path: &Path| {
            [".state", "report.html"].iter().any(|name| path.ends_with(name))
                || lists.iter().any(|list| list == path)
                || source.findings.iter().any(|finding| finding.folder == path)
        };
        for folder in lists.iter().filter(|list| list.is_dir()).chain([&source.root]) {
            for entry in folder.read_dir()? {
                let path = entry?.path();
                if is_handled_separately(&path) || !is_wanted(&path) {
                    continue;
                }
                let destination = self.root.join(path.strip_prefix(&source.root)?);
                // A case is written atomically, so that a kill cannot leave half a case.
                if *folder != source.root && path.join(CASE_FILE).exists() && !destination.exists() {
                    write_folder(&destination, &files_in(&path)?)?;
                }
                copy_without_overwriting(&path, &destination)?;
            }
        }
        Ok(())
    }
}
