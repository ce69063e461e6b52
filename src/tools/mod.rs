//! Outside programs.

mod cvise;
mod optimiser;
mod spirv;

pub use cvise::{Cvise, suspicious_warning};
pub use optimiser::unusual_types;
pub use spirv::Translator;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// The newest of a program's installed versions, with the suffix that its name has.
fn versioned(name: &str) -> impl Iterator<Item = (PathBuf, String)> {
    let suffixes = (14..=24).rev().map(|version| format!("-{version}")).chain([String::new()]);
    suffixes.filter_map(move |suffix| Some((which::which(format!("{name}{suffix}")).ok()?, suffix)))
}

/// Runs `clang` on `source` as a driver with the build `options` would. Gives the folder that it ran in, where the
/// source is `kernel.cl`, or what it printed if it failed.
fn compile(clang: &Path, source: &str, options: &str, args: &[&str]) -> Result<TempDir, String> {
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    fs::write(folder.path().join("kernel.cl"), source).map_err(|error| error.to_string())?;
    let options = shlex::split(options).unwrap_or_default();
    let level = if options.iter().any(|option| option == "-cl-opt-disable") { "-O0" } else { "-O2" };
    let args = ["-target", "spir64", level, "kernel.cl"].into_iter().chain(args.iter().copied());
    run(clang, args.chain(options.iter().map(String::as_str)), folder.path()).map(|_| folder)
}

/// Runs a program in `folder` for at most a minute, and gives what it printed to standard error; as the error if it failed.
fn run(program: &Path, args: impl IntoIterator<Item = impl AsRef<OsStr>>, folder: &Path) -> Result<String, String> {
    let mut command = Command::new("timeout");
    command.args(["--signal=KILL", "60"]).arg(program).args(args).current_dir(folder).stdin(Stdio::null());
    let output = command.output().map_err(|error| format!("{}: {error}", program.display()))?;
    let printed = String::from_utf8_lossy(&output.stderr).into_owned();
    if output.status.success() { Ok(printed) } else { Err(printed) }
}
