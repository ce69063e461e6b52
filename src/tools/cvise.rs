//! C-Vise, which reduces hand-written kernels, and the clang warnings that reject its invalid candidates.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::{Value, json};

use super::process::GroupGuard;
use super::{DEFAULT_TIME_LIMIT, Failure, Unit, clang, compile};

/// Warnings that mean that a kernel has undefined behaviour or is no longer valid OpenCL C.
const FATAL_WARNINGS: &str = "uninitialized sometimes-uninitialized conditional-uninitialized return-type implicit-int \
    implicit-function-declaration int-conversion incompatible-pointer-types array-bounds division-by-zero unsequenced \
    integer-overflow shift-overflow pointer-integer-compare excess-initializers zero-length-array \
    gnu-empty-initializer";

/// The options that make clang refuse its own extensions, apart from those that every compiler has.
const PEDANTIC: [&str; 4] = ["-pedantic-errors", "-Wno-newline-eof", "-Wno-extra-semi", "-Wno-strict-prototypes"];

/// Passes and their arguments. C-Vise's default list is for C++, and takes five times as long to save a few tokens.
const PASSES: [(&str, &str); 5] = [
    ("lines", "0 1 2 3 10"),
    ("clex", "define"),
    ("balanced", "curly curly2 curly3 curly-only parens-to-zero parens parens-inside parens-only square"),
    ("clex", "rm-toks-4 rm-toks-3 rm-toks-2 rm-toks-1"),
    ("ternary", "b c"),
];

fn pass_group() -> Value {
    let passes =
        PASSES.into_iter().flat_map(|(pass, args)| args.split(' ').map(move |arg| json!({ "pass": pass, "arg": arg })));
    json!({
        "first": [{ "pass": "comments" }, { "pass": "blank" }],
        "main": Vec::from_iter(passes),
        "last": [{ "pass": "indent", "arg": "final" }],
    })
}

/// The `FATAL_WARNINGS` that clang reports for a source.
#[derive(Default)]
pub struct Warnings {
    /// The flag and the diagnostic line of each warning.
    lines: Vec<(String, String)>,
    /// The first error other than these warnings.
    pub first_error: Option<String>,
}

impl Warnings {
    /// If `pedantic` is set, a use of a clang extension is an error. Without clang, the result has no warnings.
    pub fn of(unit: &Unit, pedantic: bool) -> Warnings {
        let warnings = FATAL_WARNINGS.split_whitespace().map(|warning| format!("-Werror={warning}")).collect_vec();
        let args = warnings.iter().map(String::as_str).chain(["-fsyntax-only", "-ferror-limit=0"]);
        let args = args.chain(PEDANTIC.into_iter().filter(|_| pedantic)).collect_vec();
        let stderr = clang()
            .and_then(|clang| compile(clang, unit, &args, DEFAULT_TIME_LIMIT, io::sink()).err())
            .map(Failure::message)
            .unwrap_or_default();
        let mut found = Warnings::default();
        for line in stderr.lines().filter(|line| line.contains("error: ")) {
            match FATAL_WARNINGS.split_whitespace().find(|flag| line.ends_with(&format!("-W{flag}]"))) {
                Some(flag) => found.lines.push((flag.into(), line.replacen("error: ", "", 1))),
                None => _ = found.first_error.get_or_insert(line.into()),
            }
        }
        found
    }

    /// The first warning that means undefined behaviour whenever its line of code runs.
    pub fn definite_undefined_behaviour(&self) -> Option<&str> {
        const CERTAIN: [&str; 5] =
            ["uninitialized", "array-bounds", "division-by-zero", "unsequenced", "integer-overflow"];
        self.lines.iter().find(|(flag, _)| CERTAIN.contains(&flag.as_str())).map(|(_, line)| line.as_str())
    }

    /// Whether the source compiles, and has no more warnings of any kind than `original`.
    pub fn are_within(&self, original: &Warnings) -> bool {
        let [own, allowed] = [self, original].map(|it| it.lines.iter().map(|(flag, _)| flag).counts());
        self.first_error.is_none() && own.iter().all(|(flag, count)| allowed.get(flag) >= Some(count))
    }
}

pub struct Cvise(PathBuf);

impl Cvise {
    pub const MISSING: &str = "reducing a kernel without IR needs C-Vise, and clang and Oclgrind to check its \
                               candidates (Debian: cvise clang oclgrind)";

    pub fn installed() -> Option<Cvise> {
        clang().and(which::which("cvise").ok().map(Cvise))
    }

    /// Reduces `source` until C-Vise finishes or `stop` returns true. `test` is the interestingness test: a command
    /// that succeeds if the `kernel.cl` in its current folder still shows the bug.
    pub fn reduce(&self, source: &[u8], test: &[String], jobs: usize, stop: &dyn Fn() -> bool) -> Result<Vec<u8>> {
        let folder = tempfile::tempdir()?;
        let (kernel, script) = (folder.path().join("kernel.cl"), folder.path().join("test.sh"));
        fs::write(&kernel, source)?;
        fs::write(folder.path().join("passes.json"), pass_group().to_string())?;
        fs::write(&script, format!("#!/bin/sh\nexec {}\n", shlex::try_join(test.iter().map(String::as_str))?))?;
        fs::set_permissions(&script, Permissions::from_mode(0o700))?;
        let mut child = Command::new(&self.0)
            .args(["--n", &jobs.to_string(), "--tidy", "--skip-key-off", "--pass-group-file", "passes.json"])
            .args(["./test.sh", "kernel.cl"])
            .current_dir(folder.path())
            .env("TMPDIR", folder.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(folder.path().join("log"))?)
            .process_group(0)
            .spawn()
            .context("cannot start C-Vise")?;
        let group = GroupGuard::new(child.id())?;
        let status = loop {
            match child.try_wait()? {
                None if stop() => group.kill(),
                None => {}
                Some(status) => break status,
            }
            std::thread::sleep(Duration::from_millis(100));
        };
        anyhow::ensure!(
            status.success() || stop(),
            "C-Vise failed:\n{}",
            fs::read_to_string(folder.path().join("log"))?
        );
        Ok(fs::read(kernel)?)
    }
}
