//! Reading files within limits, and writing them whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustix::fs::{CWD, RenameFlags, renameat_with};
use rustix::io::Errno;

use super::write::IR_FILE;

const MAX_TEXT_BYTES: u64 = 16 << 20;

/// Paths within a folder, and their contents.
pub type Files = Vec<(PathBuf, Vec<u8>)>;

pub(super) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    ensure!(read? as u64 <= limit, "larger than the limit of {limit} bytes");
    Ok(bytes)
}

/// A text file's contents, without a byte-order mark and with Unix line ends.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_bytes(path, MAX_TEXT_BYTES).with_context(|| path.display().to_string())?;
    ensure!(!bytes.contains(&0), "{}: holds NUL bytes, so it is not text; save it as UTF-8", path.display());
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// Drafts are hidden, so searches for cases pass over any that a killed process left.
fn draft_builder(mode: u32) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".draft-").permissions(Permissions::from_mode(mode));
    builder
}

fn parent_of(path: &Path) -> std::io::Result<&Path> {
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(parent).map(|()| parent)
}

/// Replaces the file at `path` in one step.
pub fn write_file(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let mut draft = draft_builder(0o666).tempfile_in(parent_of(path)?)?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Replaces the folder at `path` in one step. Files of other names, such as a user's notes, stay in it.
pub fn write_folder(path: &Path, files: &Files) -> Result<()> {
    let write = || -> Result<()> {
        let draft = draft_builder(0o777).tempdir_in(parent_of(path)?)?;
        for (name, contents) in files {
            let path = draft.path().join(name);
            parent_of(&path)?;
            let mut file = File::create(path)?;
            file.write_all(contents)?;
            file.sync_data()?;
        }
        if !path.exists() {
            return Ok(fs::rename(draft.path(), path)?);
        }
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            let kept = draft.path().join(entry.file_name());
            let is_ours = [IR_FILE, "earlier"].iter().any(|name| entry.file_name() == *name);
            if !kept.exists() && !is_ours {
                link_tree(&entry.path(), &kept)?;
            }
        }
        match renameat_with(CWD, draft.path(), CWD, path, RenameFlags::EXCHANGE) {
            // Network file systems cannot swap folders, so there each file is replaced on its own.
            Err(Errno::INVAL) => files.iter().try_for_each(|(name, contents)| write_file(&path.join(name), contents)),
            swapped => Ok(swapped?),
        }
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn link_tree(from: &Path, to: &Path) -> std::io::Result<()> {
    if !from.symlink_metadata()?.is_dir() {
        return fs::hard_link(from, to);
    }
    fs::create_dir(to)?;
    fs::read_dir(from)?.try_for_each(|entry| entry.and_then(|it| link_tree(&it.path(), &to.join(it.file_name()))))
}
