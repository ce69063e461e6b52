//! Runs the real binary in a scratch folder, on real drivers and on ones with planted faults.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const POCL: &str = "libpocl.so.2";
pub const RUSTICL: &str = "libRusticlOpenCL.so.1";
pub const OCLGRIND: &str = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Done {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Done {
    #[track_caller]
    pub fn exits(self, code: i32) -> Done {
        assert_eq!(self.code, code, "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Done {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no `{text}` in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

pub fn finish(command: &mut Command) -> Done {
    let output = command.stdin(Stdio::null()).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Done { code: output.status.code().unwrap_or(-1), stdout, stderr }
}

pub fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// The processes that have `text` in their command line.
pub fn processes_with(text: &str) -> usize {
    let lines = procfs::process::all_processes().unwrap().flatten().filter_map(|process| process.cmdline().ok());
    lines.filter(|line| line.iter().any(|word| word.contains(text))).count()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies a file or a folder from `tests/`.
    pub fn copy_in(&self, from: &str, to: &str) {
        fs::create_dir_all(self.path(to).parent().unwrap()).unwrap();
        finish(Command::new("cp").arg("-r").arg(format!("{ROOT}/tests/{from}")).arg(self.path(to))).exits(0);
    }

    /// The names in a folder, but for hidden ones.
    pub fn entries(&self, name: &str) -> Vec<String> {
        let names =
            self.path(name).read_dir().into_iter().flatten().map(|it| it.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
        names.sort();
        names
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clfuzz"));
        command.args(shlex::split(line).unwrap()).current_dir(self.path("")).env("XDG_DATA_HOME", self.path(""));
        command
    }

    /// The same command, started by another.
    pub fn command_under(&self, wrapper: &str, line: &str) -> Command {
        let (words, mut command) = (shlex::split(wrapper).unwrap(), Command::new("env"));
        command
            .args(words)
            .arg(env!("CARGO_BIN_EXE_clfuzz"))
            .args(shlex::split(line).unwrap())
            .current_dir(self.path(""));
        command
    }

    pub fn clfuzz(&self, line: &str) -> Done {
        finish(&mut self.command(line))
    }

    /// Builds a driver that is `real` with these faults, and gives its path.
    pub fn faulty(&self, real: &str, faults: &str) -> String {
        let library = self.path(format!("faulty-{}.so", faults.replace(' ', "+"))).display().to_string();
        let defines = [("REAL", real.into()), ("FAULTS", format!(" {faults} ")), ("MARK", format!("{library}.mark"))];
        let mut cc = Command::new(if faults.contains("counters") { "clang-15" } else { "cc" });
        cc.args(["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", "-Wl,-Bsymbolic", "-o", &library]);
        cc.args(faults.contains("overflow").then_some("-fsanitize=address"));
        cc.args(faults.contains("counters").then_some("-fsanitize-coverage=inline-8bit-counters"));
        cc.args(defines.map(|(name, value)| format!("-D{name}=\"{value}\"")));
        finish(cc.arg(format!("{ROOT}/tests/support/faulty_driver.c"))).exits(0);
        library
    }

    pub fn address_sanitizer(&self) -> String {
        finish(Command::new("cc").arg("-print-file-name=libasan.so")).exits(0).stdout.trim().into()
    }

    /// Compiles a finding's `repro.c` strictly, and runs it with `library` as the only driver.
    pub fn repro(&self, finding: impl AsRef<Path>, library: &str) -> Done {
        let (source, program) = (self.path(finding).join("repro.c"), self.path("repro"));
        finish(
            Command::new("cc")
                .args(["-Wall", "-Wextra", "-Werror"])
                .arg(source)
                .arg("-o")
                .arg(&program)
                .arg("-lOpenCL"),
        )
        .exits(0);
        self.write("vendors/only.icd", library);
        finish(Command::new(program).env("OCL_ICD_VENDORS", self.path("vendors/")).env_remove("OCL_ICD_FILENAMES"))
    }
}
