//! External programs: clang, llvm-spirv, C-Vise and the C compiler.
//!
//! A hand-written kernel's functions, calls, parameter uses and source ranges come from clang's JSON AST (`outline`).
//! The following facts are parsed from text, because clang has no JSON for them:
//!
//! - Data flow, type layouts, variable sizes and folded constants exist only in LLVM IR (`dependence`, `layout`,
//!   `module`).
//! - Kernel signatures come from the IR's `kernel_arg_*` metadata (`module`). The JSON spells a type as C text with the
//!   typedefs behind a pointer unresolved, and clang 14 and 15 omit the values of `reqd_work_group_size`. Also, a
//!   reduction needs the signature of every candidate that it runs, and already has that candidate's IR.
//! - Diagnostics are text (`cvise`, `frontend`, `vendors`). clang 14 has no SARIF output, and a driver's build log need
//!   not come from clang at all.

mod cc;
mod cvise;
mod dependence;
mod frontend;
mod includes;
mod layout;
mod llvm;
mod module;
mod outline;
mod process;
mod query;
mod spirv;
mod vendors;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use itertools::Itertools;
use tempfile::TempDir;

pub use cc::{build_reproducer, missing_c_toolchain};
pub use cvise::{Cvise, Warnings};
pub use dependence::Variability;
pub use frontend::{is_same_code_with, missing_extension, needed_extensions, preprocessed, unsupported_feature_in_log};
pub use includes::Includes;
pub use layout::Layout;
pub use llvm::StockLlvm;
pub use module::{Module, optimised_ir};
pub use outline::{Outline, without_unused_functions};
pub use process::Failure;
pub use spirv::{
    Translator, disassemble, instruction_names, module_lacks, module_needs, validate_module, validator_version,
};

use crate::case::Headers;
use process::run;

/// The time limit for a program that should finish quickly.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

/// A translation unit with its headers and build options.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Unit {
    pub code: Vec<u8>,
    pub headers: Headers,
    pub options: String,
}

fn clang() -> Option<&'static Path> {
    static NEWEST: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| installed_versions("clang").next().map(|(path, _)| path));
    NEWEST.as_deref()
}

/// Where `make drivers` puts a current clang.
fn bundled_clang() -> Option<PathBuf> {
    dirs::data_dir().map(|data| data.join("clfuzz/drivers/clang/bin/clang"))
}

/// The installed versions of a program, newest first and unversioned last, each with its name's suffix, such as `-15`.
fn installed_versions(name: &str) -> impl Iterator<Item = (PathBuf, String)> {
    let suffixes = (14..=24).rev().map(|version| format!("-{version}")).chain([String::new()]);
    suffixes.filter_map(move |suffix| Some((which::which(format!("{name}{suffix}")).ok()?, suffix)))
}

fn level_flag(unit: &Unit) -> &'static str {
    if unit.options.split_whitespace().contains(&"-cl-opt-disable") { "-O0" } else { "-O2" }
}

/// Runs `clang` as an OpenCL driver would. Returns the working folder, which holds the source as `kernel.cl`.
fn compile(clang: &Path, unit: &Unit, args: &[&str], limit: Duration, stdout: impl Write) -> Result<TempDir, Failure> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("kernel.cl"), &unit.code)?;
    unit.headers.write_to(folder.path())?;
    let options = shlex::split(&unit.options).unwrap_or_default();
    let args = ["-target", "spir64", level_flag(unit), "kernel.cl"].into_iter().chain(args.iter().copied());
    run(clang, args.chain(options.iter().map(String::as_str)), folder.path(), limit, stdout).map(|()| folder)
}
