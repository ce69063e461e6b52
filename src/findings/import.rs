//! Taking in all that another output folder holds.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::store::{DRAFT, LISTS, case_folders, files_in, is_same_example};
use super::{FACTS_FILE, Finding, Store};
use crate::case::{CASE_FILE, write_file, write_folder};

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
    /// Files a finding from another folder, with all that its folder holds.
    pub fn import(&mut self, finding: &Finding) -> Result<String> {
        let Some(twin) = self.twin(finding) else {
            let id = self.file(finding.clone(), &files_in(&finding.folder)?)?;
            return copy_beside(&finding.folder, &self.root.join(&id)).map(|()| id);
        };
        let is_same = is_same_example(&twin.case, &finding.case);
        let place = if is_same { twin.folder.clone() } else { Store::place_beside(twin, &finding.case) };
        for entry in finding.folder.read_dir()? {
            let name = entry?.file_name();
            // These differ from run to run in what says where the case came from.
            if !([CASE_FILE, FACTS_FILE].iter().any(|own| name == *own) && place.join(&name).exists()) {
                copy_beside(&finding.folder.join(&name), &place.join(&name))?;
            }
        }
        Ok(twin.id.clone())
    }

    /// Copies all of `source` but its findings, what is made from them, and any of the `other_outputs` inside it.
    pub fn import_the_rest(&self, source: &Store, other_outputs: &[PathBuf]) -> Result<()> {
        for list in LISTS {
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
