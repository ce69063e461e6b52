//! Builds the library that `clfuzz capture` puts between a program and its driver. The binary carries it, as
//! `cargo install` installs nothing else.

use std::env::var;
use std::process::Command;

fn main() {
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
