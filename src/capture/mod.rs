//! Captures an unmodified program's kernel launches as cases. `shim/` is the part that runs inside the program.

mod convert;

use std::ffi::OsString;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::Serialize;

use crate::case::write_folder;
use crate::emit;
use crate::target::Target;

const SHIM: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libshim.so"));
/// The prefix of a captured case's note.
pub const CAPTURED: &str = "Captured: ";

/// Selects the launches to capture.
pub struct LaunchFilter {
    /// The names of the kernels to capture. An empty list selects every kernel.
    pub kernels: Vec<String>,
    /// The launches to capture, counted from 1 for each kernel.
    pub launches: RangeInclusive<u64>,
    pub max_bytes: u64,
}

#[derive(Serialize)]
pub struct Captured {
    pub kernel: String,
    pub launch: u64,
    pub folder: Option<PathBuf>,
    pub skipped: Option<String>,
}

/// Fills `folder` for use as `OCL_ICD_VENDORS`, with a copy of the shim in front of each driver.
fn install_shims(folder: &Path, drivers: &[Target], filter: &LaunchFilter) -> std::io::Result<()> {
    fs::create_dir(folder.join("launches"))?;
    let limits = [*filter.launches.start(), *filter.launches.end(), filter.max_bytes].map(|limit| limit.to_string());
    fs::write(folder.join("wanted"), limits.iter().chain(&filter.kernels).join("\n"))?;
    for (at, driver) in drivers.iter().enumerate() {
        // Loaders list platforms in the order of these names, and programs pick them by number.
        let shim = folder.join(format!("{at:02}-shim.so"));
        fs::write(&shim, SHIM)?;
        fs::write(shim.with_extension("real"), &driver.library)?;
        fs::write(shim.with_extension("icd"), [shim.as_os_str().as_encoded_bytes(), b"\n"].concat())?;
    }
    Ok(())
}

/// Runs `program` on `drivers`, and writes a case in `out` for each launch that `filter` selects.
pub fn capture(
    program: &[OsString],
    drivers: &[Target],
    filter: &LaunchFilter,
    out: &Path,
) -> Result<(ExitStatus, Vec<Captured>)> {
    let is_empty = out.read_dir().map_or(true, |mut entries| entries.next().is_none());
    ensure!(is_empty, "{}: it is not empty; remove it, or give another --out", out.display());
    let unwritable = || format!("cannot write in {}", out.display());
    let scratch =
        fs::create_dir_all(out).and_then(|()| tempfile::TempDir::with_prefix_in(".draft-", std::path::absolute(out)?));
    let scratch = scratch.with_context(unwritable)?;
    install_shims(scratch.path(), drivers, filter).with_context(unwritable)?;
    let mut command = Command::new(&program[0]);
    command.args(&program[1..]).env("OCL_ICD_VENDORS", scratch.path().join("")).env_remove("OCL_ICD_FILENAMES");
    // PyOpenCL's cache would load programs as binaries, which cannot be captured.
    command.env("PYOPENCL_NO_CACHE", "1");
    let status = command.status().with_context(|| format!("cannot run {}", program[0].display()))?;

    let mut captured: Vec<Captured> = Vec::new();
    for record_folder in fs::read_dir(scratch.path().join("launches"))?.flatten().map(|entry| entry.path()).sorted() {
        let names = fs::read_to_string(record_folder.join("kernel")).unwrap_or_default();
        let (kernel, launch) =
            names.split_once('\n').map_or(("a kernel", 0), |(name, launch)| (name, launch.parse().unwrap_or(0)));
        let (mut folder, mut skipped) = (None, None);
        match convert::case_from_record(&record_folder, kernel) {
            Ok(mut case) => {
                case.note = format!("{CAPTURED}launch {launch} of {kernel}.");
                let folder = folder.insert(out.join(format!("{:04}-{}", captured.len() + 1, slug::slugify(kernel))));
                write_folder(folder, &emit::files(&case))?;
            }
            Err(reason) => skipped = Some(format!("{reason:#}")),
        }
        captured.push(Captured { kernel: kernel.into(), launch, folder, skipped });
        fs::remove_dir_all(record_folder)?;
    }
    Ok((status, captured))
}
