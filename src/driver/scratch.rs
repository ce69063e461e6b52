//! A worker's temporary folder, which holds the worker's only `.icd` file and whatever the driver writes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rustix::fs::{FallocateFlags, StatVfsMountFlags, fallocate, statvfs};
use rustix::io::Errno;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::Setup;
use crate::case::{Files, read_text, write_folder};

const ICD_FILE: &str = "only.icd";
/// With less free space than this, a driver's failure may be caused by the full disk.
const MIN_FREE_BYTES: u64 = 16 << 20;

/// Moves this process's temporary files to another folder if `TMPDIR` is mounted `noexec`. Drivers load the kernels that they
/// compile from there, and clfuzz runs reproducers and the capture shim from there.
pub fn use_executable_temp_dir() {
    let runs_code = |folder: &Path| statvfs(folder).is_ok_and(|it| !it.f_flag.contains(StatVfsMountFlags::NOEXEC));
    if runs_code(&std::env::temp_dir()) || !std::env::temp_dir().exists() {
        return;
    }
    let own = [dirs::cache_dir(), dirs::runtime_dir()].into_iter().flatten().map(|folder| folder.join("clfuzz/tmp"));
    let is_usable = |it: &PathBuf| fs::create_dir_all(it).is_ok() && runs_code(it) && tempfile::tempfile_in(it).is_ok();
    if let Some(folder) = own.chain(["/tmp", "/var/tmp"].map(PathBuf::from)).find(is_usable) {
        _ = tempfile::env::override_temp_dir(&folder);
    }
}

/// The library that an `.icd` file names.
pub fn library_in(icd: &Path) -> Result<String> {
    let text = read_text(icd)?;
    let line = text.lines().map(str::trim).find(|line| !line.is_empty());
    Ok(line.with_context(|| format!("{}: names no library", icd.display()))?.to_owned())
}

pub struct Scratch {
    folder: TempDir,
    /// The cache template: a folder with the code that the driver compiles for itself on loading. Each worker starts
    /// from its own copy, because a shared cache would keep kernels from being compiled again.
    template: Option<PathBuf>,
    updates_template: bool,
}

fn files_below(folder: &Path) -> Files {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let read = |path: &Path| Some((path.strip_prefix(folder).ok()?.to_owned(), fs::read(path).ok()?));
    entries.filter(|entry| entry.file_type().is_file()).filter_map(|entry| read(entry.path())).collect()
}

pub fn unwritable_temp_dir() -> String {
    format!("cannot write in the temporary folder {}; set TMPDIR", tempfile::env::temp_dir().display())
}

impl Scratch {
    pub fn new(library: &str, setup: &Setup) -> Result<Scratch> {
        let folder = TempDir::with_prefix("clfuzz-worker-").with_context(unwritable_temp_dir)?;
        fs::write(folder.path().join(ICD_FILE), format!("{library}\n")).with_context(unwritable_temp_dir)?;
        let template = dirs::cache_dir().map(|cache| cache.join("clfuzz").join(&setup.cache_key));
        let scratch = Scratch { folder, template, updates_template: setup.updates_cache_template };
        for (name, bytes) in scratch.template.iter().flat_map(|template| files_below(template)) {
            let path = scratch.cache().join(name);
            // If the copy fails, the driver only starts more slowly.
            _ = fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, bytes));
        }
        Ok(scratch)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn cache(&self) -> PathBuf {
        self.path().join("cache")
    }

    /// Saves this worker's cache as the template for later workers, if `Setup::updates_cache_template` was set.
    pub fn save_cache_as_template(&self) {
        let files = if self.updates_template { files_below(&self.cache()) } else { Files::new() };
        if let Some(template) =
            self.template.as_ref().filter(|template| files.iter().any(|(name, _)| !template.join(name).exists()))
        {
            _ = write_folder(template, &files);
        }
    }

    /// The files that the driver has written, except its cache.
    pub fn files(&self) -> Files {
        let mut files = files_below(self.path());
        files.retain(|(name, _)| name != Path::new(ICD_FILE) && !self.path().join(name).starts_with(self.cache()));
        files
    }

    /// Whether allocating `MIN_FREE_BYTES` fails. A real allocation also detects a quota, or a lack of free inodes.
    pub fn is_nearly_full(&self) -> bool {
        let file = tempfile::tempfile_in(self.path()).map_err(|it| Errno::from_io_error(&it).unwrap_or(Errno::IO));
        matches!(
            file.and_then(|it| fallocate(it, FallocateFlags::empty(), 0, MIN_FREE_BYTES)),
            Err(Errno::NOSPC | Errno::DQUOT)
        )
    }
}
