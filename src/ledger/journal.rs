//! The ledger's file. Every change appends the changed record as one line of JSON, and the last line with an id counts.
//!
//! A kill can therefore damage only the line that was being written. The jobs of `cargo fuzz` share the file, so a writer
//! locks it and first reads what other processes have appended.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Record;
use crate::case::write_file;

pub(super) struct Journal {
    path: PathBuf,
    file: File,
    is_writable: bool,
    /// How many lines this process has read from the file or appended to it.
    lines: usize,
    has_damaged_line: bool,
}

fn open_to_append(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.with_file_name(""))?;
    File::options().create(true).read(true).append(true).open(path)
}

fn line_of(record: &Record) -> Result<String> {
    Ok(serde_json::to_string(record)? + "\n")
}

impl Journal {
    fn path(root: &Path) -> PathBuf {
        root.join(".state/ledger.jsonl")
    }

    pub fn open(root: &Path) -> Result<Journal> {
        let path = Journal::path(root);
        let file = open_to_append(&path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Journal::new(path, file, true))
    }

    fn new(path: PathBuf, file: File, is_writable: bool) -> Journal {
        Journal { path, file, is_writable, lines: 0, has_damaged_line: false }
    }

    /// Passes every line of the journal in `root` to `apply`, and writes nothing.
    pub fn read(root: &Path, apply: impl FnMut(Record)) -> Result<()> {
        let path = Journal::path(root);
        let read = || Journal::new(path.clone(), File::open(&path)?, false).read_on(apply);
        if path.exists() { read().with_context(|| path.display().to_string()) } else { Ok(()) }
    }

    fn read_on(&mut self, mut apply: impl FnMut(Record)) -> io::Result<()> {
        let (mut reader, mut line) = (BufReader::new(&self.file), Vec::new());
        while reader.read_until(b'\n', &mut line)? > 0 {
            self.lines += 1;
            match serde_json::from_slice(&line) {
                Ok(record) => apply(record),
                Err(error) => {
                    self.has_damaged_line = true;
                    eprintln!("warning: skipping line {} of {}: {error}", self.lines, self.path.display())
                }
            }
            // The next record must not continue a line that a kill has cut off.
            if !line.ends_with(b"\n") && self.is_writable {
                (&self.file).write_all(b"\n")?;
            }
            line.clear();
        }
        Ok(())
    }

    /// Locks the file, and passes to `apply` the lines that this process has not seen yet.
    pub fn lock(&mut self, apply: impl FnMut(Record)) -> Result<()> {
        let lock = || {
            self.file.lock()?;
            // The previous holder of the lock may have replaced the file by a compacted copy.
            while self.path.metadata().map(|it| it.ino()).ok() != Some(self.file.metadata()?.ino()) {
                (self.file, self.lines) = (open_to_append(&self.path)?, 0);
                self.file.lock()?;
            }
            self.read_on(apply)
        };
        lock().with_context(|| format!("cannot update {}", self.path.display()))
    }

    pub fn unlock(&self) -> Result<()> {
        self.file.unlock().with_context(|| format!("cannot unlock {}", self.path.display()))
    }

    pub fn append(&mut self, record: &Record) -> Result<()> {
        self.lines += 1;
        self.file
            .write_all(line_of(record)?.as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// If the file is damaged or mostly outdated, replaces it by one that has a single line for each of `records`.
    /// Nothing may be appended after this before the next lock.
    pub fn compact<'a>(&self, records: impl ExactSizeIterator<Item = &'a Record>) -> Result<()> {
        if !self.has_damaged_line && self.lines <= 2 * records.len() {
            return Ok(());
        }
        write_file(&self.path, records.map(line_of).collect::<Result<String>>()?.as_bytes())
    }
}
