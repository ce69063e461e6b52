//! The corpus of cases that reached new coverage, and the points reached in each driver build. Both are in `.state/`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::Statistics;
use crate::case::{CASE_FILE, Case, write_folder};
use crate::check::{Device, Point};
use crate::emit;
use crate::findings::{files_in, remove_folder};

const MAX_ENTRIES: usize = 4000;

/// Only the entries' names are kept in memory. A name starts with the number of points that its case reached first.
pub struct Corpus {
    folder: PathBuf,
    /// The names are sorted, so the least valuable entry is first.
    names: Vec<String>,
}

fn hash_in(name: &str) -> &str {
    name.rsplit('-').next().unwrap_or(name)
}

impl Corpus {
    pub fn open(out: &Path) -> Corpus {
        let folder = Statistics::path(out).with_file_name("corpus");
        let names =
            folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok());
        Corpus { names: names.filter(|name| !name.starts_with('.')).sorted().collect(), folder }
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// The case file of each entry, from the least to the most valuable.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = PathBuf> {
        self.names.iter().map(|name| self.folder.join(name).join(CASE_FILE))
    }

    /// Picks two entries with the random bits in `draw`, and returns the more valuable entry.
    pub fn pick(&self, draw: u64) -> Option<PathBuf> {
        let at = (draw >> 32).checked_rem(self.len() as u64)?.max(draw % self.len() as u64);
        self.entries().nth(at as usize)
    }

    pub fn add(&mut self, case: &Case, points: usize) -> Result<()> {
        let files = emit::files(&Case { note: String::new(), ..case.clone() });
        let hash = blake3::hash(&files.iter().flat_map(|(_, bytes)| bytes).copied().collect_vec());
        self.insert(format!("{:06}-{}", points.min(999_999), &hash.to_hex()[..16]), &files)
    }

    fn insert(&mut self, name: String, files: &crate::case::Files) -> Result<()> {
        if self.names.iter().all(|existing| hash_in(existing) != hash_in(&name)) {
            write_folder(&self.folder.join(&name), files)?;
            self.names.insert(self.names.partition_point(|existing| *existing < name), name);
        }
        let surplus = self.entries().take(self.len().saturating_sub(MAX_ENTRIES)).collect_vec();
        surplus.iter().try_for_each(|entry| self.remove(entry))
    }

    pub fn remove(&mut self, entry: &Path) -> Result<()> {
        let folder = entry.parent().expect("an entry has a folder");
        self.names.retain(|name| !folder.ends_with(name));
        remove_folder(folder)
    }

    /// Adds the entries and the coverage points of another output folder.
    pub fn merge(&mut self, other: &Corpus) -> Result<()> {
        for name in &other.names {
            self.insert(name.clone(), &files_in(&other.folder.join(name))?)?;
        }
        for file in other.folder.with_file_name("coverage").read_dir().into_iter().flatten().flatten() {
            let own = self.folder.with_file_name("coverage").join(file.file_name());
            let existing = read_points(&own).into_iter().sorted().collect_vec();
            append_points(
                &own,
                &read_points(&file.path()).into_iter().filter(|it| existing.binary_search(it).is_err()).collect_vec(),
            )?;
        }
        Ok(())
    }

    /// The file of the coverage points reached on `device`. Points are valid for only one build, so each build has a
    /// file.
    pub fn points_file(&self, device: &Device) -> PathBuf {
        self.folder.with_file_name("coverage").join(slug::slugify(format!("{} {}", device.name(), device.info.build)))
    }
}

pub fn read_points(path: &Path) -> Vec<Point> {
    fs::read(path).unwrap_or_default().as_chunks().0.iter().copied().map(Point::from_le_bytes).collect()
}

pub fn append_points(path: &Path, points: &[Point]) -> Result<()> {
    let append = || {
        fs::create_dir_all(path.with_file_name(""))?;
        let mut file = File::options().create(true).append(true).open(path)?;
        // An interrupted write may have left part of a point.
        file.set_len(file.metadata()?.len() / 8 * 8)?;
        file.write_all(&points.iter().flat_map(|point| point.to_le_bytes()).collect_vec())
    };
    if points.is_empty() { Ok(()) } else { append().with_context(|| path.display().to_string()) }
}
