//! Outside programs.

mod cvise;
mod frontend;
mod layout;
mod module;
mod outline;
mod spirv;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use itertools::Itertools;
use tempfile::TempDir;

pub use cvise::{Cvise, Warnings};
pub use frontend::{missing_extension, needed_extensions, preprocessed, unclaimed_in};
pub use layout::Layout;
pub use module::{Latitude, Module};
pub use outline::{without_parameter, without_unused_functions};
pub use spirv::{Translator, module_lacks, module_needs};

use crate::case::Headers;

/// A program as a compiler gets it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Unit {
    pub code: Vec<u8>,
    pub headers: Headers,
    pub options: String,
}

fn clang() -> Option<&'static Path> {
    static NEWEST: LazyLock<Option<PathBuf>> = LazyLock::new(|| versioned("clang").next().map(|(path, _)| path));
    NEWEST.as_deref()
}

/// The newest of a program's installed versions, with the suffix that its name has.
fn versioned(name: &str) -> impl Iterator<Item = (PathBuf, String)> {
    let suffixes = (14..=24).rev().map(|version| format!("-{version}")).chain([String::new()]);
    suffixes.filter_map(move |suffix| Some((which::which(format!("{name}{suffix}")).ok()?, suffix)))
}

fn level_flag(unit: &Unit) -> &'static str {
    if unit.options.split_whitespace().contains(&"-cl-opt-disable") { "-O0" } else { "-O2" }
}

/// Runs `clang` as a driver would. Gives the folder that it ran in, where the source is `kernel.cl`, or what it printed
/// if it failed.
fn compile(clang: &Path, unit: &Unit, args: &[&str]) -> Result<TempDir, String> {
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let written =
        fs::write(folder.path().join("kernel.cl"), &unit.code).and_then(|()| unit.headers.write_to(folder.path()));
    written.map_err(|error| error.to_string())?;
    let options = shlex::split(&unit.options).unwrap_or_default();
    let args = ["-target", "spir64", level_flag(unit), "kernel.cl"].into_iter().chain(args.iter().copied());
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
