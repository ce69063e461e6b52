//! Links libFuzzer's C++ runtime statically. Workers are copies of the fuzz target, and drivers that bring a newer
//! libstdc++ of their own do not load beside the system's.

use std::path::Path;
use std::process::Command;

fn main() {
    let found = Command::new("c++").arg("-print-file-name=libstdc++.a").output().expect("a C++ compiler");
    let archive = String::from_utf8_lossy(&found.stdout);
    let out = std::env::var("OUT_DIR").expect("cargo sets it");
    std::fs::copy(archive.trim(), Path::new(&out).join("libstdc++.a")).expect("the static libstdc++");
    // The linker looks here first, and finds only the archive.
    println!("cargo::rustc-link-search=native={out}");
}
