//! What we know about each family of drivers. Nothing else in clfuzz names one.

use crate::driver::KEEP_BINARY;

type Variables = &'static [(&'static str, &'static str)];

/// A variable that switches a part of a compiler off or over.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    pub variable: &'static str,
    pub value: &'static str,
    /// What the host's processor must have for it, as `/proc/cpuinfo` names that.
    pub cpu_flag: Option<&'static str>,
}

/// Where a driver shows what it has made of a kernel.
#[derive(Clone, Copy, Debug)]
pub enum Dump {
    None,
    /// In what it prints with a variable set, from the last occurrence of some words.
    Log((&'static str, &'static str), &'static str),
    /// In the one of its kept files whose name ends so.
    File(&'static str),
}

#[derive(Debug)]
pub struct Family {
    /// Its short name. A driver that is of no family is named after its platform.
    pub name: &'static str,
    platforms: &'static [&'static str],
    /// What the names of its variables start with.
    pub prefixes: &'static [&'static str],
    /// Set unless the user has, in a reproducer too. Without them it has no device, or does not compile anew.
    pub essentials: Variables,
    /// Set unless the user has. Many threads only compete with other workers, and caches only fill the disk.
    pub defaults: Variables,
    /// Variables that say where it writes its files, and where its cache.
    pub folder_variables: &'static [&'static str],
    pub cache_variables: &'static [&'static str],
    /// These make it leave its compiler's files.
    pub keeps_files: Variables,
    /// Other ways through its compiler, which are fuzzed too.
    pub pipelines: &'static [Switch],
    /// What is tried on a bug, to see whether it vanishes.
    pub switches: &'static [Switch],
    /// The variable that takes options for its LLVM. Without one they go to a shared libLLVM, if it has loaded that.
    pub llvm_variable: Option<&'static str>,
    /// Passes that a limit does not reach, each with the option that turns it off.
    pub optional_passes: Variables,
    pub dump: Dump,
    /// It compiles a kernel only when that is launched, so one that is not costs next to nothing.
    pub compiles_at_launch: bool,
    /// It is so slow that a real application's launch may outlast any limit.
    pub simulates: bool,
}

const fn switch(variable: &'static str, value: &'static str) -> Switch {
    Switch { variable, value, cpu_flag: None }
}

const fn intel_cpu(value: &'static str, cpu_flag: &'static str) -> Switch {
    Switch { variable: "CL_CONFIG_CPU_TARGET_ARCH", value, cpu_flag: Some(cpu_flag) }
}

const UNKNOWN: Family = Family {
    name: "",
    platforms: &[],
    prefixes: &[],
    essentials: &[],
    defaults: &[],
    folder_variables: &[],
    cache_variables: &[],
    keeps_files: &[],
    pipelines: &[],
    switches: &[],
    llvm_variable: None,
    optional_passes: &[],
    dump: Dump::None,
    compiles_at_launch: false,
    simulates: false,
};

const POCL_LOOPS: Switch = switch("POCL_WORK_GROUP_METHOD", "loops");
const POCL_CBS: Switch = switch("POCL_WORK_GROUP_METHOD", "cbs");
const INTEL_SSE: Switch = intel_cpu("corei7", "sse4_2");
const NARROW_LLVMPIPE: Switch = switch("LP_NATIVE_VECTOR_WIDTH", "128");

static FAMILIES: [Family; 7] = [
    Family {
        name: "pocl",
        platforms: &["Portable Computing Language"],
        prefixes: &["POCL_"],
        essentials: &[("POCL_KERNEL_CACHE", "0")],
        // Only its log says why a launch failed.
        defaults: &[("POCL_DEBUG", "err"), ("POCL_MAX_PTHREAD_COUNT", "2"), ("POCL_CPU_MAX_CU_COUNT", "2")],
        folder_variables: &["POCL_CACHE_DIR"],
        keeps_files: &[("POCL_KERNEL_CACHE", "1"), ("POCL_LEAVE_KERNEL_COMPILER_TEMP_FILES", "1")],
        pipelines: &[POCL_LOOPS, POCL_CBS],
        switches: &[POCL_LOOPS, POCL_CBS, switch("POCL_WORK_GROUP_SPECIALIZATION", "0")],
        optional_passes: &[
            ("SLPVectorizerPass", "-vectorize-slp=false"),
            ("LoopVectorizePass", "-force-vector-width=1"),
        ],
        dump: Dump::File("parallel.bc"),
        compiles_at_launch: true,
        ..UNKNOWN
    },
    Family {
        name: "intel",
        platforms: &["Intel(R) OpenCL"],
        prefixes: &["CL_CONFIG_"],
        defaults: &[("CL_CONFIG_CPU_TBB_NUM_WORKERS", "1")],
        keeps_files: &[("CL_CONFIG_DUMP_ASM", "1")],
        pipelines: &[
            INTEL_SSE,
            intel_cpu("corei7-avx", "avx"),
            intel_cpu("core-avx2", "avx2"),
            intel_cpu("skx", "avx512bw"),
        ],
        switches: &[switch("CL_CONFIG_USE_VECTORIZER", "False"), INTEL_SSE],
        llvm_variable: Some("CL_CONFIG_LLVM_OPTIONS"),
        dump: Dump::File(".s"),
        ..UNKNOWN
    },
    Family {
        name: "rusticl",
        platforms: &["rusticl"],
        prefixes: &[
            "RUSTICL_",
            "MESA_",
            "LP_",
            "GALLIVM_",
            "GALLIUM_",
            "CLC_",
            "NIR_",
            "ZINK_",
            "AMD_DEBUG",
            "ACO_",
            "IR3_",
            "FD_",
        ],
        essentials: &[("RUSTICL_ENABLE", "llvmpipe")],
        // Its cache spares it a second compilation where both levels come to the same code.
        defaults: &[("MESA_SHADER_CACHE_MAX_SIZE", "16M"), ("LP_NUM_THREADS", "1")],
        cache_variables: &["MESA_SHADER_CACHE_DIR"],
        pipelines: &[NARROW_LLVMPIPE],
        switches: &[NARROW_LLVMPIPE],
        dump: Dump::Log(("RUSTICL_DEBUG", "nir"), "shader: "),
        ..UNKNOWN
    },
    Family {
        name: "oclgrind",
        platforms: &["Oclgrind"],
        prefixes: &["OCLGRIND_"],
        defaults: &[("OCLGRIND_NUM_THREADS", "1")],
        simulates: true,
        ..UNKNOWN
    },
    Family {
        name: "nvidia",
        platforms: &["NVIDIA CUDA"],
        prefixes: &["CUDA_CACHE_", "CUDA_FORCE_", "CUDA_DISABLE_", "CUDA_MODULE_", "CUDA_LAUNCH_"],
        defaults: &[("CUDA_CACHE_DISABLE", "1")],
        keeps_files: &[(KEEP_BINARY, "kernel.ptx")],
        dump: Dump::File(".ptx"),
        ..UNKNOWN
    },
    Family {
        name: "intel-gpu",
        platforms: &["Intel(R) OpenCL Graphics", "Intel(R) OpenCL HD Graphics"],
        prefixes: &["IGC_", "NEO_"],
        ..UNKNOWN
    },
    Family {
        name: "amd",
        platforms: &["AMD Accelerated Parallel Processing"],
        prefixes: &["AMD_OCL_", "AMD_COMGR_", "HSA_"],
        ..UNKNOWN
    },
];

impl Family {
    pub fn all() -> impl Iterator<Item = &'static Family> {
        FAMILIES.iter()
    }

    pub fn of(platform: &str) -> &'static Family {
        Family::all().find(|family| family.platforms.contains(&platform.trim())).unwrap_or(&UNKNOWN)
    }

    /// Whether a variable is one of its own. A driver that we do not know may be built on any that we do.
    pub fn reads(&self, variable: &str) -> bool {
        let mut families = Family::all().filter(|family| self.name.is_empty() || family.name == self.name);
        families.any(|family| family.prefixes.iter().any(|prefix| variable.starts_with(prefix)))
    }

    /// Whether a variable only says where files go, which means nothing on another machine.
    pub fn is_place(variable: &str) -> bool {
        Family::all().any(|it| it.folder_variables.contains(&variable) || it.cache_variables.contains(&variable))
    }
}
