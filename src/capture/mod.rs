//! Captures an unmodified program's kernel launches as cases. `shim/` is the part that runs inside the program.

mod collect;
mod convert;
mod loader;
mod process;
mod program;
mod recording;

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::ops::RangeInclusive;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use tempfile::TempDir;

pub use collect::Summary;
pub use process::end_like;
pub use recording::{Fidelity, Recording};

use crate::driver::unwritable_temp_dir;
use crate::target::LoaderDrivers;

/// Selects the launches to capture.
pub struct LaunchFilter {
    /// The names of the kernels to capture. An empty list selects every kernel.
    pub kernels: Vec<String>,
    /// The launches to capture, counted from 1 for each kernel.
    pub launches: RangeInclusive<u64>,
    pub max_bytes: u64,
}

/// Creates `out` for its owner alone, and inside it the folder that the shim writes to.
fn create_records(out: &Path, filter: &LaunchFilter) -> std::io::Result<TempDir> {
    fs::create_dir_all(out).and_then(|()| fs::set_permissions(out, Permissions::from_mode(0o700)))?;
    let records = TempDir::with_prefix_in(".draft-", std::path::absolute(out)?)?;
    ["launches", "programs", "binaries", "counts"]
        .iter()
        .try_for_each(|name| fs::create_dir(records.path().join(name)))?;
    let limits = [*filter.launches.start(), *filter.launches.end(), filter.max_bytes].map(|limit| limit.to_string());
    fs::write(records.path().join("wanted"), limits.iter().chain(&filter.kernels).join("\n")).map(|()| records)
}

/// Runs `program` on `drivers`, and writes a case in `out` for each launch that `filter` selects.
pub fn capture(
    program: &[OsString],
    drivers: &LoaderDrivers,
    filter: &LaunchFilter,
    out: &Path,
) -> Result<(ExitStatus, Summary)> {
    let is_empty = out.read_dir().map_or(true, |mut entries| entries.next().is_none());
    ensure!(is_empty, "{}: it is not empty; remove it, or give another --out", out.display());
    let records = create_records(out, filter).with_context(|| format!("cannot write in {}", out.display()))?;
    // The shims are libraries, and `out` may be on a file system that runs no code.
    let shims = TempDir::with_prefix("clfuzz-shims-").with_context(unwritable_temp_dir)?;
    let mut command = Command::new(&program[0]);
    for (name, value) in
        loader::install_shims(shims.path(), drivers, records.path()).with_context(unwritable_temp_dir)?
    {
        if value.is_empty() {
            command.env_remove(name)
        } else {
            command.env(name, value)
        };
    }
    // PyOpenCL's cache would load binaries that an earlier run has built.
    command.args(&program[1..]).env("PYOPENCL_NO_CACHE", "1");
    let status = process::run(&mut command).with_context(|| format!("cannot run {}", program[0].display()))?;
    Ok((status, collect::collect(records.path(), filter, out)?))
}
