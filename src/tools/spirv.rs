//! OpenCL C to SPIR-V: through clang and llvm-spirv, or through LLVM's own back end.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, io};

use itertools::Itertools;
use spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};

use super::{DEFAULT_TIME_LIMIT, Failure, Unit, bundled_clang, compile, installed_versions, level_flag, run};
use crate::case::{Capabilities, Need, Route, major_version};

/// The first LLVM version in which the SPIR-V back end is not experimental.
const FIRST_WITH_BACKEND: u32 = 20;

#[derive(Debug)]
pub struct Translator {
    clang: PathBuf,
    /// `None` if clang's own back end emits the module.
    llvm_spirv: Option<PathBuf>,
    validator: PathBuf,
    /// clang's version.
    pub version: String,
}

fn output_of(program: &Path, flag: &str) -> Option<String> {
    let output = Command::new(program).arg(flag).output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}

fn version_of(clang: &Path) -> Option<String> {
    output_of(clang, "-dumpversion")
}

/// The version of the `spirv-val` that checks the modules of `translator`, or else those that clfuzz prints itself.
pub fn validator_version(translator: Option<&Translator>) -> Option<String> {
    let validator = translator.map_or("spirv-val".as_ref(), |it| it.validator.as_path());
    output_of(validator, "--version")?.split_whitespace().nth(1).map(Into::into)
}

impl Translator {
    pub const MISSING: &str = "SPIR-V needs spirv-val, and clang with llvm-spirv of one version (Debian 12: clang-15 \
                               llvm-spirv-15 spirv-tools); LLVM's back end needs clang 20 or later (`make drivers`)";

    /// The translator that `route` uses, if it is installed.
    pub fn of(route: Route) -> Option<&'static Translator> {
        static WITH_LLVM_SPIRV: LazyLock<Option<Translator>> = LazyLock::new(|| {
            installed_versions("llvm-spirv").find_map(|(llvm_spirv, suffix)| {
                let (clang, validator) =
                    (which::which(format!("clang{suffix}")).ok()?, which::which("spirv-val").ok()?);
                Some(Translator { version: version_of(&clang)?, clang, llvm_spirv: Some(llvm_spirv), validator })
            })
        });
        static BACKEND: LazyLock<Option<Translator>> = LazyLock::new(|| {
            bundled_clang().into_iter().chain(installed_versions("clang").map(|(clang, _)| clang)).find_map(|clang| {
                let beside = Some(clang.with_file_name("spirv-val")).filter(|it| it.exists());
                let validator = beside.or_else(|| which::which("spirv-val").ok())?;
                let found = Translator { version: version_of(&clang)?, clang, llvm_spirv: None, validator };
                let probe =
                    Unit { code: "kernel void k(void) {}".into(), headers: Default::default(), options: String::new() };
                (found.major() >= FIRST_WITH_BACKEND && found.translate(&probe, DEFAULT_TIME_LIMIT).is_ok())
                    .then_some(found)
            })
        });
        match route {
            Route::Spirv => WITH_LLVM_SPIRV.as_ref(),
            Route::SpirvBackend => BACKEND.as_ref(),
            Route::Source | Route::Binary | Route::Link | Route::SpirvDirect | Route::Module => None,
        }
    }

    pub fn all() -> impl Iterator<Item = &'static Translator> {
        [Route::Spirv, Route::SpirvBackend].into_iter().filter_map(Translator::of)
    }

    fn major(&self) -> u32 {
        major_version(&self.version).unwrap_or(0)
    }

    pub fn name(&self) -> &'static str {
        let route = if self.llvm_spirv.is_some() { Route::Spirv } else { Route::SpirvBackend };
        route.producer().expect("both routes have a producer")
    }

    pub fn describe(&self) -> String {
        let name = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match &self.llvm_spirv {
            Some(llvm_spirv) => format!("{} and {}", name(&self.clang), name(llvm_spirv)),
            None => format!("the back end of clang {}", self.version),
        }
    }

    /// The programs that turn `kernel.cl` into a valid `kernel.spv`, each with its arguments. clang is first.
    fn steps(&self) -> Vec<(&Path, Vec<&'static str>)> {
        let validation = (&*self.validator, vec!["kernel.spv"]);
        let Some(llvm_spirv) = &self.llvm_spirv else {
            return vec![(&self.clang, vec!["-target", "spirv64v1.2", "-c", "-w", "-o", "kernel.spv"]), validation];
        };
        let mut args = vec!["-target", "spir64", "-emit-llvm", "-c", "-w", "-o", "kernel.bc"];
        // The translators of these two versions mishandle opaque pointers.
        args.extend(["-Xclang", "-no-opaque-pointers"].into_iter().filter(|_| [15, 16].contains(&self.major())));
        vec![
            (&self.clang, args),
            (llvm_spirv, vec!["--spirv-max-version=1.2", "kernel.bc", "-o", "kernel.spv"]),
            validation,
        ]
    }

    /// The translation steps as one shell command.
    pub fn command_line(&self, unit: &Unit) -> String {
        let line = |(at, (program, args)): (usize, (&Path, Vec<&str>))| {
            let input =
                if at == 0 { format!(" {} {} kernel.cl", level_flag(unit), unit.options) } else { String::new() };
            format!("{}{input} {}", program.file_name().unwrap_or_default().display(), args.join(" "))
        };
        self.steps().into_iter().enumerate().map(line).join(" && ")
    }

    /// Compiles `unit` to a validated module. A failure is the fault of the translator, never of a driver.
    pub fn translate(&self, unit: &Unit, limit: Duration) -> Result<Vec<u8>, Failure> {
        let steps = self.steps();
        let folder = compile(&self.clang, unit, &steps[0].1, limit, io::sink())?;
        steps[1..].iter().try_for_each(|(program, args)| run(program, args, folder.path(), limit, io::sink()))?;
        Ok(fs::read(folder.path().join("kernel.spv"))?)
    }

    /// Has llvm-spirv turn `module` into LLVM IR, as some drivers do. Returns the command and its result.
    pub fn read_back(&self, module: &[u8]) -> Option<(String, Result<(), String>)> {
        let llvm_spirv = self.llvm_spirv.as_ref()?;
        let command = format!("{} -r kernel.spv", llvm_spirv.file_name()?.display());
        Some((command, run_on_module(llvm_spirv.to_str()?, &["-r"], module).map(drop)))
    }
}

/// Runs a tool on a module, and returns its output. The error is its complaint, or says that it could not be run.
fn run_on_module(tool: &str, flags: &[&str], module: &[u8]) -> Result<Vec<u8>, String> {
    let (tool, mut output) = (which::which(tool).map_err(|_| format!("{tool} is not installed"))?, Vec::new());
    let mut attempt = || -> Result<(), Failure> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("kernel.spv"), module)?;
        run(&tool, [flags, &["kernel.spv"]].concat(), folder.path(), DEFAULT_TIME_LIMIT, &mut output)
    };
    attempt().map_err(Failure::message).map(|()| output)
}

pub fn validate_module(module: &[u8]) -> Result<(), String> {
    run_on_module("spirv-val", &[], module).map(drop)
}

/// The text of a module, which `spirv-as` assembles.
pub fn disassemble(module: &[u8]) -> Result<String, String> {
    run_on_module("spirv-dis", &[], module).map(|text| String::from_utf8_lossy(&text).into_owned())
}

fn words(module: &[u8]) -> Vec<u32> {
    module.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// The opcode and the operands of each instruction. They follow the five words of the module's header.
fn instructions(module: &[u8]) -> Vec<(Option<Op>, Vec<u32>)> {
    let mut words = words(module).into_iter().skip(5);
    let next = || {
        let first = words.next()?;
        Some((Op::from_u32(first & 0xFFFF), words.by_ref().take((first as usize >> 16).saturating_sub(1)).collect()))
    };
    std::iter::from_fn(next).collect()
}

/// The names of a module's instructions, and of the built-in variables that it decorates, in lower case.
pub fn instruction_names(module: &[u8]) -> String {
    let name = |(op, operands): (Option<Op>, Vec<u32>)| {
        let is_built_in = op == Some(Op::Decorate) && operands.get(1) == Some(&(Decoration::BuiltIn as u32));
        match operands.get(2).filter(|_| is_built_in).and_then(|&number| BuiltIn::from_u32(number)) {
            Some(BuiltIn::LocalInvocationId) => "get_local_id".into(),
            Some(built_in) => format!("{built_in:?}"),
            // The scope of a group instruction is not looked at, so it may be that of a sub-group.
            None => op.map(|op| format!("{op:?}").replace("Group", "subgroup")).unwrap_or_default(),
        }
    };
    instructions(module).into_iter().map(name).unique().join(" ").to_lowercase()
}

/// What a device must have for each instruction of `module` that needs anything, in the form of [`requirement`].
fn requirements(module: &[u8]) -> impl Iterator<Item = Result<Need, String>> {
    instructions(module).into_iter().filter_map(|(op, operands)| match (op?, &operands[..]) {
        (Op::Capability, &[capability]) => requirement(capability).transpose(),
        // An optimiser can add such a variable to a program that has none, for example as the table of a `switch`.
        (Op::Variable, &[_, _, class, ..]) if class == StorageClass::CrossWorkgroup as u32 => {
            Some(Ok(Need::ProgramGlobals))
        }
        _ => None,
    })
}

/// What a device must have to support a SPIR-V capability. `Ok` holds the `Need`, if any. `Err` holds the name of an
/// extension, or a description of a capability that is not listed here.
fn requirement(capability: u32) -> Result<Option<Need>, String> {
    use Capability::*;
    match Capability::from_u32(capability) {
        Some(Addresses | Float16Buffer | Int16 | Int8 | Kernel | Linkage | Vector16) => Ok(None),
        Some(Int64) => Ok(Some(Need::Int64)),
        Some(Float64) => Ok(Some(Need::Doubles)),
        Some(GenericPointer) => Ok(Some(Need::Generic)),
        Some(Groups) => Ok(Some(Need::Collectives)),
        Some(ImageBasic | LiteralSampler | Sampled1D | Image1D | SampledBuffer | ImageBuffer) => Ok(Some(Need::Images)),
        Some(Float16) => Err("cl_khr_fp16".into()),
        Some(Int64Atomics) => Err("cl_khr_int64_extended_atomics".into()),
        other => Err(format!("the SPIR-V capability {}", other.map_or(capability.to_string(), |it| format!("{it:?}")))),
    }
}

/// The needs of a module, which may exceed those of its source. For example, `wait_group_events` takes a
/// generic pointer even in OpenCL C 1.2.
pub fn module_needs(module: &[u8]) -> Vec<Need> {
    requirements(module).flatten().unique().collect()
}

/// The first SPIR-V version, feature or extension that a module needs and a device lacks.
pub fn module_lacks(module: &[u8], device: &Capabilities) -> Option<String> {
    let [_, major, minor, _] = words(module)[1].to_be_bytes();
    if (major.into(), minor.into()) > device.spirv_version {
        return Some(format!("SPIR-V {major}.{minor}"));
    }
    requirements(module).find_map(|requirement| match requirement {
        Ok(need) => (!device.offers.contains(&need)).then(|| format!("{need}, for its SPIR-V")),
        Err(extension) => (!device.extensions.contains(&extension)).then_some(extension),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timeout_is_distinguished_from_a_compile_error() {
        let translate = |code: &str, limit| {
            let unit = Unit { code: code.into(), headers: Default::default(), options: String::new() };
            Translator::of(Route::Spirv).expect(Translator::MISSING).translate(&unit, limit)
        };
        assert!(matches!(translate("kernel void k(void) {}", Duration::from_millis(1)), Err(Failure::TimedOut)));
        assert!(
            matches!(translate("#error no", DEFAULT_TIME_LIMIT), Err(Failure::Failed(log)) if log.contains("error: no"))
        );
    }

    #[test]
    fn a_module_can_need_more_than_its_source() {
        let code = "kernel void k(global int *g, local int *l) {
            event_t copied = async_work_group_copy(l, g, 1, 0);
            wait_group_events(1, &copied);
        }";
        let unit = Unit { code: code.into(), headers: Default::default(), options: "-cl-std=CL1.2".into() };
        let module =
            Translator::of(Route::Spirv).expect(Translator::MISSING).translate(&unit, DEFAULT_TIME_LIMIT).unwrap();
        let mut device = Capabilities { offers: [Need::Int64].into(), ..Capabilities::default() };
        assert_eq!(module_lacks(&module, &device).unwrap(), "SPIR-V 1.0");
        device.spirv_version = (1, 0);
        assert_eq!(module_lacks(&module, &device).unwrap(), "generic, for its SPIR-V");
        device.offers.extend(module_needs(&module));
        assert_eq!(module_lacks(&module, &device), None);

        let code = "global int table[2] = {1, 2}; kernel void k(global int *out) { out[0] = table[out[1]]; }";
        let unit = Unit { code: code.into(), options: "-cl-std=CL2.0".into(), ..unit };
        let module = Translator::of(Route::Spirv).unwrap().translate(&unit, DEFAULT_TIME_LIMIT).unwrap();
        assert_eq!(module_lacks(&module, &device).unwrap(), "program-globals, for its SPIR-V");
    }
}
