//! Taking in all that another output folder holds.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use strum::VariantArray;
use walkdir::WalkDir;

use super::folders::DRAFT;
use super::{FACTS_FILE, Finding, List, Store, files_in, is_same_example};
use crate::case::{CASE_FILE, write_file, write_folder};

/// Copies whatever is at `from`. A file that differs from the one in its place is put beside that, with a number.
pub fn copy_without_overwriting(from: &Path, to: &Path) -> Result<()> {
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
    /// Files a finding from another folder, with all that its folder holds.
    pub fn import(&mut self, finding: &Finding) -> Result<String> {
        let Some(original) = self.original_of(finding) else {
            let (id, _) = self.file(finding.clone(), &files_in(&finding.folder)?)?;
            return copy_without_overwriting(&finding.folder, &self.root.join(&id)).map(|()| id);
        };
        let is_same = is_same_example(&original.case, &finding.case);
        let place = if is_same { original.folder.clone() } else { Store::place_beside(original, &finding.case) };
        for entry in finding.folder.read_dir()? {
            let name = entry?.file_name();
            // These differ from run to run in what says where the case came from.
            if !([CASE_FILE, FACTS_FILE].iter().any(|own| name == *own) && place.join(&name).exists()) {
                copy_without_overwriting(&finding.folder.join(&name), &place.join(&name))?;
            }
        }
        Ok(original.id.clone())
    }

    /// Copies everything in `source` except its findings, its state and its report, and except the folders in `excluded`,
    /// whose paths are canonical.
    pub fn import_the_rest(&self, source: &Store, excluded: &[PathBuf]) -> Result<()> {
        let is_wanted = |path: &Path| {
            let name = path.file_name().unwrap_or_default();
            !name.as_encoded_bytes().starts_with(DRAFT.as_bytes())
                && !path.canonicalize().is_ok_and(|path| excluded.iter().any(|it| it.starts_with(&path)))
        };
        let lists = List::VARIANTS.iter().map(|list| source.root.join(list.to_string())).collect::<Vec<_>>();
        let is_own = |path: &Path| {
            [".state", "report.html"].iter().any(|name| path.ends_with(name))
                || lists.iter().any(|list| list == path)
                || source.findings.iter().any(|finding| finding.folder == path)
        };
        for folder in lists.iter().filter(|list| list.is_dir()).chain([&source.root]) {
            for entry in folder.read_dir()? {
                let path = entry?.path();
                if is_own(&path) || !is_wanted(&path) {
                    continue;
                }
                let place = self.root.join(path.strip_prefix(&source.root)?);
                // A case is written in one step, so that a kill cannot leave half of it.
                if *folder != source.root && path.join(CASE_FILE).exists() && !place.exists() {
                    write_folder(&place, &files_in(&path)?)?;
                }
                copy_without_overwriting(&path, &place)?;
            }
        }
        Ok(())
    }
}
