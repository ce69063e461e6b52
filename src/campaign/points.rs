//! The coverage points that an output folder's runs have reached in each driver build. They are in `.state/coverage`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::Statistics;
use crate::check::{Device, Point, Testbed};

fn folder(out: &Path) -> PathBuf {
    Statistics::path(out).with_file_name("coverage")
}

/// Points are valid for only one build, so each build has a file.
fn file_of(out: &Path, device: &Device) -> PathBuf {
    folder(out).join(slug::slugify(format!("{} {}", device.name(), device.info.build)))
}

/// Tells `testbed` the points that earlier runs have reached.
pub fn restore(testbed: &Testbed, out: &Path) {
    testbed.devices.iter().for_each(|device| testbed.coverage(device).restore(read(&file_of(out, device))));
}

pub fn save(testbed: &Testbed, out: &Path) -> Result<()> {
    let save = |device: &Device| {
        let points = testbed.coverage(device).take_unsaved();
        append(&file_of(out, device), &points)
    };
    testbed.devices.iter().try_for_each(save)
}

/// Adds the points of the output folder `source` to those of `out`.
pub fn merge(source: &Path, out: &Path) -> Result<()> {
    for file in folder(source).read_dir().into_iter().flatten().flatten() {
        let own = folder(out).join(file.file_name());
        let existing = read(&own).into_iter().sorted().collect_vec();
        append(&own, &read(&file.path()).into_iter().filter(|it| existing.binary_search(it).is_err()).collect_vec())?;
    }
    Ok(())
}

fn read(path: &Path) -> Vec<Point> {
    fs::read(path).unwrap_or_default().as_chunks().0.iter().copied().map(Point::from_le_bytes).collect()
}

fn append(path: &Path, points: &[Point]) -> Result<()> {
    let append = || {
        fs::create_dir_all(path.with_file_name(""))?;
        let mut file = File::options().create(true).append(true).open(path)?;
        // An interrupted write may have left part of a point.
        file.set_len(file.metadata()?.len() / 8 * 8)?;
        file.write_all(&points.iter().flat_map(|point| point.to_le_bytes()).collect_vec())
    };
    if points.is_empty() { Ok(()) } else { append().with_context(|| path.display().to_string()) }
}
