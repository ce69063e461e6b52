//! Outside programs.

mod cvise;
mod optimiser;
mod spirv;

pub use cvise::{Cvise, suspicious_warning};
pub use optimiser::unusual_types;
pub use spirv::Translator;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The newest of a program's installed versions, with the suffix that its name has.
fn versioned(name: &str) -> impl Iterator<Item = (PathBuf, String)> {
    let suffixes = (14..=24).rev().map(|version| format!("-{version}")).chain([String::new()]);
    suffixes.filter_map(move |suffix| Some((which::which(format!("{name}{suffix}")).ok()?, suffix)))
}

/// The `-O` flag that stands for a driver's build options.
fn clang_level(options: &[String]) -> &'static str {
    if options.iter().any(|option| option == "-cl-opt-disable") { "-O0" } else { "-O2" }
}

/// Runs a program in `folder` for at most a minute, and gives what it printed to standard error; as the error if it failed.
fn run(program: &Path, args: impl IntoIterator<Item = impl AsRef<OsStr>>, folder: &Path) -> Result<String, String> {
    let mut command = Command::new("timeout");
    command.args(["--signal=KILL", "60"]).arg(program).args(args).current_dir(folder).stdin(Stdio::null());
    let output = command.output().map_err(|error| format!("{}: {error}", program.display()))?;
    let printed = String::from_utf8_lossy(&output.stderr).into_owned();
    if output.status.success() { Ok(printed) } else { Err(printed) }
}
