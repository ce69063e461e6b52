//! Reads files up to a size limit, and writes files and folders atomically.

use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustix::fs::{CWD, RenameFlags, renameat_with};
use rustix::io::Errno;

use super::{HEADER_FOLDER, IR_FILE};

const MAX_TEXT_BYTES: u64 = 16 << 20;
/// The number of symbolic links that Linux follows in one path.
const MAX_LINKS: usize = 40;

/// Paths within a folder, and their contents.
pub type Files = Vec<(PathBuf, Vec<u8>)>;

pub(super) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    ensure!(read? as u64 <= limit, "larger than the limit of {limit} bytes");
    Ok(bytes)
}

/// A source file's bytes, unchanged except that a byte-order mark is removed.
pub fn read_code(path: &Path) -> Result<Vec<u8>> {
    let bytes = read_bytes(path, MAX_TEXT_BYTES).with_context(|| path.display().to_string())?;
    ensure!(!bytes.contains(&0), "{}: contains NUL bytes, so it is not text; save it as UTF-8", path.display());
    Ok(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).to_vec())
}

/// A text file's contents, with Unix line ends.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read_code(path)?).replace("\r\n", "\n"))
}

/// Follows the symbolic links at `path`, even if the last target does not exist. A link that stands for a file
/// descriptor, as `/dev/stdout` leads to, is not followed further.
fn follow_links(path: &Path) -> PathBuf {
    let next = |path: &PathBuf| Some(path.with_file_name(path.read_link().ok().filter(|_| !is_descriptor(path))?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().expect("the sequence starts with `path`")
}

fn is_descriptor(path: &Path) -> bool {
    path.parent().and_then(|folder| folder.canonicalize().ok()).is_some_and(|folder| folder.starts_with("/proc"))
}

/// Temporary files get hidden names, so that a search for cases skips any that a killed process left behind.
fn draft_builder(mode: u32) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".draft-").permissions(Permissions::from_mode(mode));
    builder
}

fn create_parent(path: &Path) -> std::io::Result<&Path> {
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(parent).map(|()| parent)
}

/// Atomically replaces the file that `path` leads to. A device, a pipe or a descriptor is appended to instead.
pub fn write_file(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let path = &follow_links(path);
        let old = path.metadata().ok();
        if is_descriptor(path) || old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(File::options().append(true).open(path)?.write_all(contents)?);
        }
        let mut draft = draft_builder(0o666).tempfile_in(create_parent(path)?)?;
        old.into_iter().try_for_each(|old| draft.as_file().set_permissions(old.permissions()))?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Atomically replaces the folder that `path` leads to. Files that clfuzz did not write, such as a user's notes, are
/// kept.
pub fn write_folder(path: &Path, files: &Files) -> Result<()> {
    let write = || -> Result<()> {
        let path = &follow_links(path);
        let draft = draft_builder(0o777).tempdir_in(create_parent(path)?)?;
        for (name, contents) in files {
            let path = draft.path().join(name);
            create_parent(&path)?;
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
            let is_ours = [IR_FILE, HEADER_FOLDER, "earlier"].iter().any(|name| entry.file_name() == *name);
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
