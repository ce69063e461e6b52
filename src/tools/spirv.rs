//! OpenCL C to SPIR-V, through clang and llvm-spirv.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use itertools::Itertools;
use spirv::{Capability, Op};

use super::{Unit, compile, run, versioned};
use crate::case::{Capabilities, Need};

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
    pub fn translate(&self, unit: &Unit) -> Result<Vec<u8>, String> {
        let mut args = vec!["-emit-llvm", "-c", "-w", "-o", "kernel.bc"];
        args.extend(["-Xclang", "-no-opaque-pointers"].into_iter().filter(|_| self.typed_pointers));
        let module = compile(&self.clang, unit, &args).and_then(|folder| {
            run(&self.llvm_spirv, ["--spirv-max-version=1.2", "kernel.bc", "-o", "kernel.spv"], folder.path())?;
            run(&self.validator, ["kernel.spv"], folder.path())?;
            fs::read(folder.path().join("kernel.spv")).map_err(|error| error.to_string())
        });
        module.map_err(|printed| printed.lines().next().unwrap_or("it crashed").to_owned())
    }
}

fn words(module: &[u8]) -> Vec<u32> {
    module.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// The capabilities that a valid module declares. They come first, after the five words of its header.
fn capabilities(module: &[u8]) -> Vec<u32> {
    const DECLARATION: u32 = 2 << 16 | Op::Capability as u32;
    let instructions = words(module).into_iter().skip(5).tuples();
    instructions.map_while(|(opcode, capability)| (opcode == DECLARATION).then_some(capability)).collect()
}

/// What a device must have to take a capability: nothing, a need, or the extension that is the error.
fn condition(capability: u32) -> Result<Option<Need>, String> {
    use Capability::*;
    match Capability::from_u32(capability) {
        Some(Addresses | Float16Buffer | Int16 | Int8 | Kernel | Linkage | Vector16) => Ok(None),
        Some(Int64) => Ok(Some(Need::Int64)),
        Some(Float64) => Ok(Some(Need::Doubles)),
        Some(GenericPointer) => Ok(Some(Need::Generic)),
        Some(Groups) => Ok(Some(Need::Collectives)),
        Some(Float16) => Err("cl_khr_fp16".into()),
        Some(Int64Atomics) => Err("cl_khr_int64_extended_atomics".into()),
        other => Err(format!("the SPIR-V capability {}", other.map_or(capability.to_string(), |it| format!("{it:?}")))),
    }
}

/// A translator may use more than the source does: waiting for a copy takes a generic pointer even in OpenCL C 1.2.
pub fn module_needs(module: &[u8]) -> Vec<Need> {
    capabilities(module).into_iter().filter_map(|capability| condition(capability).ok().flatten()).collect()
}

/// What a module needs and a device lacks, if anything.
pub fn module_lacks(module: &[u8], device: &Capabilities) -> Option<String> {
    let [_, major, minor, _] = words(module)[1].to_be_bytes();
    if (major.into(), minor.into()) > device.spirv_version {
        return Some(format!("SPIR-V {major}.{minor}"));
    }
    capabilities(module).into_iter().find_map(|capability| match condition(capability) {
        Ok(need) => need.filter(|need| !device.offers.contains(need)).map(|need| format!("{need}, for its SPIR-V")),
        Err(extension) => (!device.extensions.contains(&extension)).then_some(extension),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_needs_what_its_source_does_not() {
        let code = "kernel void k(global int *g, local int *l) {
            event_t copied = async_work_group_copy(l, g, 1, 0);
            wait_group_events(1, &copied);
        }";
        let unit = Unit { code: code.into(), headers: Default::default(), options: "-cl-std=CL1.2".into() };
        let module = Translator::installed().expect(Translator::MISSING).translate(&unit).unwrap();
        let mut device = Capabilities { offers: [Need::Int64].into(), ..Capabilities::default() };
        assert_eq!(module_lacks(&module, &device).unwrap(), "SPIR-V 1.0");
        device.spirv_version = (1, 0);
        assert_eq!(module_lacks(&module, &device).unwrap(), "generic, for its SPIR-V");
        device.offers.extend(module_needs(&module));
        assert_eq!(module_lacks(&module, &device), None);
    }
}
