//! Builds the library that `clfuzz capture` puts between a program and its driver, lists the files of the published bugs,
//! and computes the generator's version.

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

/// The files of a gallery folder that the binary needs. It writes reports and reproducers itself.
const GALLERY_FILES: [&str; 6] = ["case.toml", "kernel.cl", "kernel.spv", "ir.json", "finding.json", "label.toml"];

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn gallery_files(path: &Path) -> Vec<PathBuf> {
    match path.is_dir() {
        true => sorted_entries(path).iter().flat_map(|entry| gallery_files(entry)).collect(),
        false => Vec::from_iter(GALLERY_FILES.iter().any(|name| path.ends_with(name)).then(|| path.to_owned())),
    }
}

/// Writes a Rust expression for the paths and the contents of the gallery's files.
fn list_gallery() {
    // A run in the checkout writes to `triage/`, which must not cause a rebuild. This page changes with the gallery.
    println!("cargo::rerun-if-changed=docs/bugs.md");
    let root = Path::new(&var("CARGO_MANIFEST_DIR").expect("cargo sets it")).join("triage");
    let labelled = sorted_entries(&root).into_iter().filter(|folder| folder.join("label.toml").exists());
    let row =
        |file: PathBuf| format!("({:?}, include_bytes!({file:?})),", file.strip_prefix(&root).expect("it is below"));
    let rows: String = labelled.flat_map(|folder| gallery_files(&folder)).map(row).collect();
    let list = Path::new(&var("OUT_DIR").expect("cargo sets it")).join("gallery.rs");
    std::fs::write(list, format!("&[{rows}]")).expect("OUT_DIR is writable");
}

fn hash_sources(path: &Path, hasher: &mut DefaultHasher) {
    if !path.is_dir() {
        return std::fs::read(path).expect("a source is readable").hash(hasher);
    }
    let mut paths = sorted_entries(path);
    paths.retain(|path| path.file_stem().is_some_and(|stem| stem != "tests"));
    paths.iter().for_each(|path| hash_sources(path, hasher));
}

fn main() {
    build_shim();
    list_gallery();
    // A hash cannot be forgotten, as a number that is raised by hand can. A needless change only repeats some cases.
    let mut hasher = DefaultHasher::new();
    for folder in GENERATOR_SOURCES {
        println!("cargo::rerun-if-changed={folder}");
        hash_sources(Path::new(folder), &mut hasher);
    }
    println!("cargo::rustc-env=CLFUZZ_GENERATOR_VERSION={:08x}", hasher.finish() as u32);
}
