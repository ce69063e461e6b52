//! OpenCL C to SPIR-V, through clang and llvm-spirv.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use super::{compile, run, versioned};

pub struct Translator {
    clang: PathBuf,
    llvm_spirv: PathBuf,
    validator: PathBuf,
    typed_pointers: bool,
}

impl Translator {
    pub const MISSING: &str = "SPIR-V needs clang and llvm-spirv of one version, and spirv-val \
                               (Debian 12: clang-15 llvm-spirv-15 spirv-tools)";

    pub fn installed() -> Option<&'static Translator> {
        static FOUND: LazyLock<Option<Translator>> = LazyLock::new(|| {
            versioned("llvm-spirv").find_map(|(llvm_spirv, suffix)| {
                let (clang, validator) =
                    (which::which(format!("clang{suffix}")).ok()?, which::which("spirv-val").ok()?);
                // The translators of these two versions mishandle opaque pointers.
                Some(Translator {
                    clang,
                    llvm_spirv,
                    validator,
                    typed_pointers: ["-15", "-16"].contains(&suffix.as_str()),
                })
            })
        });
        FOUND.as_ref()
    }

    pub fn describe(&self) -> String {
        let name = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        format!("{} and {}", name(&self.clang), name(&self.llvm_spirv))
    }

    /// A module that has passed validation. An error is the translator's fault, and no driver's.
    pub fn translate(&self, source: &str, options: &str) -> Result<Vec<u8>, String> {
        let mut args = vec!["-emit-llvm", "-c", "-w", "-o", "kernel.bc"];
        args.extend(["-Xclang", "-no-opaque-pointers"].into_iter().filter(|_| self.typed_pointers));
        let module = compile(&self.clang, source, options, &args).and_then(|folder| {
            run(&self.llvm_spirv, ["--spirv-max-version=1.2", "kernel.bc", "-o", "kernel.spv"], folder.path())?;
            run(&self.validator, ["kernel.spv"], folder.path())?;
            fs::read(folder.path().join("kernel.spv")).map_err(|error| error.to_string())
        });
        module.map_err(|printed| printed.lines().next().unwrap_or("it crashed").to_owned())
    }
}
