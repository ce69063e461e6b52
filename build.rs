//! Builds the library that `clfuzz capture` puts between a program and its driver, and computes the generator's version.

use std::env::var;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The folders whose code decides which case a seed and an index stand for.
const GENERATOR_SOURCES: [&str; 5] = ["src/generate", "src/ir", "src/case", "src/reference", "src/emit"];

/// The binary carries the library, because `cargo install` installs nothing else.
fn build_shim() {
    println!("cargo::rerun-if-changed=shim");
    let given = |name: &str| var(name).expect("cargo sets it");
    let status = Command::new(given("RUSTC"))
        .args(["shim/lib.rs", "--crate-name=shim", "--crate-type=cdylib", "--edition=2024"])
        .args(["-Copt-level=1", "-Cpanic=abort", "-Cstrip=symbols", "--target", &given("TARGET")])
        .args(var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .args(["--out-dir", &given("OUT_DIR")])
        .status();
    assert!(status.expect("rustc runs").success(), "the shim does not build");
}

fn hash_sources(path: &Path, hasher: &mut DefaultHasher) {
    let Ok(entries) = path.read_dir() else { return std::fs::read(path).expect("a source is readable").hash(hasher) };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.file_stem().is_some_and(|stem| stem != "tests"));
    paths.sort();
    paths.iter().for_each(|path| hash_sources(path, hasher));
}

fn main() {
    build_shim();
    // A hash cannot be forgotten, as a number that is raised by hand can. A needless change only repeats some cases.
    let mut hasher = DefaultHasher::new();
    for folder in GENERATOR_SOURCES {
        println!("cargo::rerun-if-changed={folder}");
        hash_sources(Path::new(folder), &mut hasher);
    }
    println!("cargo::rustc-env=CLFUZZ_GENERATOR_VERSION={:08x}", hasher.finish() as u32);
}
