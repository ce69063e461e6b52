//! Stock LLVM tools: clang for the IR of a kernel, and the commands of a lit test.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::{DEFAULT_TIME_LIMIT, Failure, Unit, bundled_clang, compile, installed_versions, run};

const TOOLS: [&str; 3] = ["opt", "lli", "llc"];

/// clang, and the tools of the same version.
pub struct StockLlvm {
    clang: PathBuf,
    tools: [PathBuf; TOOLS.len()],
}

impl StockLlvm {
    pub const MISSING: &str = "clang, opt, lli and llc of one version are not installed; `make drivers` installs them";

    pub fn newest() -> Option<&'static StockLlvm> {
        static NEWEST: LazyLock<Option<StockLlvm>> = LazyLock::new(|| {
            let mut clangs =
                bundled_clang().map(|clang| (clang, String::new())).into_iter().chain(installed_versions("clang"));
            clangs.find_map(|(clang, suffix)| {
                let tools = TOOLS.map(|name| clang.with_file_name(format!("{name}{suffix}")));
                let are_installed = tools.iter().chain([&clang]).all(|it| it.exists());
                are_installed.then_some(StockLlvm { clang, tools })
            })
        });
        NEWEST.as_ref()
    }

    /// The textual IR of `unit`, which clang makes with these further arguments.
    pub fn ir(&self, unit: &Unit, args: &[&str]) -> Result<String, Failure> {
        let (args, mut ir) = ([&["-S", "-emit-llvm", "-fno-ident", "-w", "-o", "-"], args].concat(), Vec::new());
        compile(&self.clang, unit, &args, DEFAULT_TIME_LIMIT, &mut ir)?;
        Ok(String::from_utf8_lossy(&ir).into())
    }

    /// Runs a `RUN:` line on the test `ir` as lit would, and returns what the line prints.
    pub fn run_line(&self, line: &str, ir: &str) -> Result<String, Failure> {
        let (folder, mut output) = (tempfile::tempdir()?, Vec::new());
        fs::write(folder.path().join("test.ll"), ir)?;
        let validator = Some(self.clang.with_file_name("spirv-val")).filter(|it| it.exists());
        for (tool, name) in self.tools.iter().chain(&validator).zip(TOOLS.into_iter().chain(["spirv-val"])) {
            symlink(tool, folder.path().join(name))?;
        }
        let script = format!("PATH=.:$PATH; {}", line.replace("%s", "test.ll"));
        run(Path::new("bash"), ["-o", "pipefail", "-c", &script], folder.path(), DEFAULT_TIME_LIMIT, &mut output)?;
        Ok(String::from_utf8_lossy(&output).into())
    }
}
