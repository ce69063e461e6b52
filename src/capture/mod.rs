//! An unmodified program's launches, as cases. `shim/` is the part that runs inside the program.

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
/// A captured case's note starts so.
pub const CAPTURED: &str = "Captured: ";

pub struct Wanted {
    /// All, if there are none.
    pub kernels: Vec<String>,
    /// Of each kernel, counted from 1.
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

/// Makes `folder` the only one with drivers for a program, each behind a copy of the shim.
fn prepare(folder: &Path, drivers: &[Target], wanted: &Wanted) -> std::io::Result<()> {
    fs::create_dir(folder.join("launches"))?;
    let limits = [*wanted.launches.start(), *wanted.launches.end(), wanted.max_bytes].map(|limit| limit.to_string());
    fs::write(folder.join("wanted"), limits.iter().chain(&wanted.kernels).join("\n"))?;
    for (at, driver) in drivers.iter().enumerate() {
        // Loaders list platforms in the order of these names, and programs pick them by number.
        let shim = folder.join(format!("{at:02}-shim.so"));
        fs::write(&shim, SHIM)?;
        fs::write(shim.with_extension("real"), &driver.library)?;
        fs::write(shim.with_extension("icd"), [shim.as_os_str().as_encoded_bytes(), b"\n"].concat())?;
    }
    Ok(())
}

/// Runs `program` on `drivers`, and writes a case in `out` for each launch that is wanted.
pub fn capture(
    program: &[OsString],
    drivers: &[Target],
    wanted: &Wanted,
    out: &Path,
) -> Result<(ExitStatus, Vec<Captured>)> {
    let is_empty = out.read_dir().map_or(true, |mut entries| entries.next().is_none());
    ensure!(is_empty, "{}: it is not empty; remove it, or give another --out", out.display());
    let unwritable = || format!("cannot write in {}", out.display());
    let scratch =
        fs::create_dir_all(out).and_then(|()| tempfile::TempDir::with_prefix_in(".draft-", std::path::absolute(out)?));
    let scratch = scratch.with_context(unwritable)?;
    prepare(scratch.path(), drivers, wanted).with_context(unwritable)?;
    let mut command = Command::new(&program[0]);
    command.args(&program[1..]).env("OCL_ICD_VENDORS", scratch.path().join("")).env_remove("OCL_ICD_FILENAMES");
    // With its cache, PyOpenCL loads binaries.
    command.env("PYOPENCL_NO_CACHE", "1");
    let status = command.status().with_context(|| format!("cannot run {}", program[0].display()))?;

    let mut captured: Vec<Captured> = Vec::new();
    for raw in fs::read_dir(scratch.path().join("launches"))?.flatten().map(|entry| entry.path()).sorted() {
        let names = fs::read_to_string(raw.join("kernel")).unwrap_or_default();
        let (kernel, launch) =
            names.split_once('\n').map_or(("a kernel", 0), |(name, launch)| (name, launch.parse().unwrap_or(0)));
        let (mut folder, mut skipped) = (None, None);
        match convert::case_of(&raw, kernel) {
            Ok(mut case) => {
                case.note = format!("{CAPTURED}launch {launch} of {kernel}.");
                let folder = folder.insert(out.join(format!("{:04}-{}", captured.len() + 1, slug::slugify(kernel))));
                write_folder(folder, &emit::files(&case))?;
            }
            Err(reason) => skipped = Some(format!("{reason:#}")),
        }
        captured.push(Captured { kernel: kernel.into(), launch, folder, skipped });
        fs::remove_dir_all(raw)?;
    }
    Ok((status, captured))
}
