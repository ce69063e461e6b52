//! The table of what is known about each family of drivers. No other module names a family.

use itertools::Itertools;

use crate::case::Need;
use crate::driver::{KEEP_BINARY, LLVM_OPTIONS};

type Variables = &'static [(&'static str, &'static str)];

/// A setting that turns off a part of a compiler, or selects an alternative to that part.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    /// An environment variable or, if it starts with `-`, a build option.
    pub name: &'static str,
    pub value: &'static str,
    /// The CPU feature that this switch requires, as `/proc/cpuinfo` names it.
    pub cpu_flag: Option<&'static str>,
    /// The driver's first major version with this switch. Earlier versions ignore it, so trying it would prove nothing.
    pub since: u32,
}

impl std::fmt::Display for Switch {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

/// Where a driver dumps the code that it has compiled.
#[derive(Clone, Copy, Debug)]
pub enum Dump {
    None,
    /// The dump is in the log when the given variable is set. It starts at the last occurrence of the given text.
    Log((&'static str, &'static str), &'static str),
    /// The dump is the intermediate file whose name has this suffix.
    File(&'static str),
}

/// What a finding must show to be put down to a part of a driver.
#[derive(Clone, Copy, Debug)]
pub enum Sign {
    /// The driver's message has this word.
    Says(&'static str),
    CuredBy(Switch),
    /// The failure shows only with optimisation, and remains with this switch.
    OptimisedDespite(Switch),
    /// A math function with an error bound is wrong by itself, at both levels. Its name has none of these words.
    WrongMath {
        except: &'static [&'static str],
    },
    /// One instruction of inline PTX is wrong by itself.
    WrongInlinePtx,
    Any,
}

/// What to tell a user who has no driver.
pub const DRIVER_ADVICE: &str = "PoCL (Debian: pocl-opencl-icd) needs no GPU";

/// How to use a driver that can check a kernel for undefined behaviour.
#[derive(Debug)]
pub struct Checker {
    /// The variables that raise the simulated device's limits above those of real devices.
    pub limits: Variables,
    /// The variables that turn on the checks for races and out-of-bounds accesses.
    pub checks: Variables,
    /// The variables for a kernel that has clfuzz's own checks, each of which reports through the driver's log.
    pub instrumented: Variables,
    /// The variable that makes the checker run only the first and the last work-group of each launch.
    pub sampling: (&'static str, &'static str),
    /// Text that every report about a kernel contains.
    pub report_marker: &'static str,
    /// Text that the checker prints when it cannot set a program up, or meets an unimplemented feature.
    pub unsupported_marker: &'static str,
}

#[derive(Debug)]
pub struct Family {
    /// The family's short name. A driver that belongs to no family is named after its platform.
    pub name: &'static str,
    platforms: &'static [&'static str],
    /// A substring of the library's file name, in lower case.
    library: &'static str,
    /// Where to look for the library, if the driver is often installed without an `.icd` file.
    pub unregistered_library: Option<&'static str>,
    /// The name prefixes of the driver's environment variables.
    pub prefixes: &'static [&'static str],
    /// Variables without which the driver has no device or does not recompile. They are set in workers and reproducers,
    /// unless the user has set them.
    pub essentials: Variables,
    /// Variables that are set in workers, unless the user has set them. Many threads only compete with other workers,
    /// and caches only fill the disk.
    pub defaults: Variables,
    /// Further variables that choose the device or the way of compiling, and so belong in a report.
    settings: &'static [&'static str],
    /// The variables that name the driver's folder for temporary files, and the variables that name its cache folder.
    pub folder_variables: &'static [&'static str],
    pub cache_variables: &'static [&'static str],
    /// The variables that make the driver keep its compiler's intermediate files.
    pub keep_files_variables: Variables,
    /// The switches that select other compiler pipelines, which are fuzzed too.
    pub pipelines: &'static [Switch],
    /// The switch that turns on a cache of built programs, if workers have that cache off.
    pub cache_switch: Option<Switch>,
    /// The variables that contradict a need of a case, such as a fixed vector width and a required sub-group size.
    pub conflicts: &'static [(&'static str, Need)],
    /// The switches that triage tries on a bug, to see whether the bug disappears.
    pub switches: &'static [Switch],
    /// The variable that passes options to the driver's LLVM. Without such a variable, the options go to the shared
    /// libLLVM, if the driver has loaded it.
    pub llvm_variable: Option<&'static str>,
    /// The passes that pass bisection cannot skip, each with the option that turns it off.
    pub optional_passes: Variables,
    pub dump: Dump,
    /// The parts of the driver that have trackers or owners of their own, each with its sign and a sentence on that sign. The
    /// first part whose sign a finding shows is blamed.
    pub components: &'static [(&'static str, Sign, &'static str)],
    /// The command under which a program finds the driver, if the driver is usually installed without an `.icd` file.
    pub wrapper: Option<&'static str>,
    /// A part of a variable's value in a target's set-up, and a sentence that explains that value to the reader of a report.
    pub setup_notes: Variables,
    /// Whether the driver turns SPIR-V into LLVM IR with the Khronos translator.
    pub reads_spirv_with_translator: bool,
    /// Whether the driver compiles a kernel only at its launch, so that an unlaunched kernel costs almost nothing.
    pub compiles_at_launch: bool,
    /// Whether the driver is a simulator, and so slow that a real application's launch may exceed any time limit.
    pub is_simulator: bool,
    /// Whether the driver passes build options that it does not know to clang's front end.
    pub takes_clang_options: bool,
    pub checker: Option<Checker>,
}

const fn switch(name: &'static str, value: &'static str) -> Switch {
    Switch { name, value, cpu_flag: None, since: 0 }
}

const fn intel_cpu(value: &'static str, cpu_flag: &'static str) -> Switch {
    Switch { name: "CL_CONFIG_CPU_TARGET_ARCH", value, cpu_flag: Some(cpu_flag), since: 0 }
}

const UNKNOWN: Family = Family {
    name: "",
    platforms: &[],
    library: "",
    unregistered_library: None,
    prefixes: &[],
    settings: &[],
    essentials: &[],
    defaults: &[],
    folder_variables: &[],
    cache_variables: &[],
    keep_files_variables: &[],
    pipelines: &[],
    cache_switch: None,
    conflicts: &[],
    switches: &[],
    llvm_variable: None,
    optional_passes: &[],
    dump: Dump::None,
    components: &[],
    wrapper: None,
    setup_notes: &[],
    reads_spirv_with_translator: false,
    compiles_at_launch: false,
    is_simulator: false,
    takes_clang_options: false,
    checker: None,
};

const POCL_LOOPS: Switch = switch("POCL_WORK_GROUP_METHOD", "loops");
const POCL_CBS: Switch = Switch { since: 4, ..switch("POCL_WORK_GROUP_METHOD", "cbs") };
const POCL_GENERIC: Switch = switch("POCL_WORK_GROUP_SPECIALIZATION", "0");
const INTEL_SSE: Switch = intel_cpu("corei7", "sse4_2");
const PLAIN_PTXAS: Switch = switch("-cl-nv-opt-level", "0");
const NARROW_LLVMPIPE: Switch = switch("LP_NATIVE_VECTOR_WIDTH", "128");

static FAMILIES: [Family; 7] = [
    Family {
        name: "pocl",
        platforms: &["Portable Computing Language"],
        library: "pocl",
        prefixes: &["POCL_"],
        settings: &["POCL_DEVICES", "POCL_LLVM_CPU_NAME", "POCL_KERNELLIB_NAME"],
        essentials: &[("POCL_KERNEL_CACHE", "0")],
        // Only PoCL's log says why a launch failed.
        defaults: &[("POCL_DEBUG", "err"), ("POCL_MAX_PTHREAD_COUNT", "2"), ("POCL_CPU_MAX_CU_COUNT", "2")],
        folder_variables: &["POCL_CACHE_DIR"],
        cache_switch: Some(switch("POCL_KERNEL_CACHE", "1")),
        keep_files_variables: &[("POCL_KERNEL_CACHE", "1"), ("POCL_LEAVE_KERNEL_COMPILER_TEMP_FILES", "1")],
        pipelines: &[
            POCL_LOOPS,
            POCL_CBS,
            POCL_GENERIC,
            Switch { since: 7, ..switch("POCL_VECTORIZER_FORCE_VECTOR_WIDTH", "8") },
            switch("POCL_FORCE_PARALLEL_OUTER_LOOP", "1"),
            switch("POCL_WILOOPS_MAX_UNROLL_COUNT", "4"),
        ],
        switches: &[POCL_LOOPS, POCL_CBS, POCL_GENERIC],
        optional_passes: &[
            ("SLPVectorizerPass", "-vectorize-slp=false"),
            ("LoopVectorizePass", "-force-vector-width=1"),
        ],
        dump: Dump::File("parallel.bc"),
        reads_spirv_with_translator: true,
        compiles_at_launch: true,
        ..UNKNOWN
    },
    Family {
        name: "intel",
        platforms: &["Intel(R) OpenCL"],
        library: "intelocl",
        prefixes: &["CL_CONFIG_"],
        settings: &["CL_CONFIG_CPU_VECTORIZER_TYPE", "CL_CONFIG_CPU_FORCE_PRIVATE_MEM_SIZE"],
        defaults: &[("CL_CONFIG_CPU_TBB_NUM_WORKERS", "1")],
        keep_files_variables: &[("CL_CONFIG_DUMP_ASM", "1")],
        pipelines: &[
            INTEL_SSE,
            switch("CL_CONFIG_CPU_VECTORIZER_MODE", "16"),
            intel_cpu("corei7-avx", "avx"),
            switch("CL_CONFIG_CPU_VECTORIZER_MODE", "4"),
            intel_cpu("core-avx2", "avx2"),
            switch("CL_CONFIG_CPU_VECTORIZER_MODE", "8"),
            switch("CL_CONFIG_CPU_RT_LOOP_UNROLL_FACTOR", "4"),
            intel_cpu("skx", "avx512bw"),
        ],
        conflicts: &[
            ("CL_CONFIG_CPU_VECTORIZER_MODE", Need::RequiredSubGroupSize),
            ("CL_CONFIG_USE_VECTORIZER", Need::RequiredSubGroupSize),
        ],
        switches: &[switch("CL_CONFIG_USE_VECTORIZER", "False"), INTEL_SSE],
        llvm_variable: Some("CL_CONFIG_LLVM_OPTIONS"),
        dump: Dump::File(".s"),
        components: &[("intel-cpu-runtime", Sign::Any, "")],
        reads_spirv_with_translator: true,
        ..UNKNOWN
    },
    Family {
        name: "rusticl",
        platforms: &["rusticl"],
        library: "rusticl",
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
        settings: &[
            "RUSTICL_FEATURES",
            "RUSTICL_DEBUG",
            "RUSTICL_DEVICE_TYPE",
            "RUSTICL_CL_VERSION",
            "GALLIVM_PERF",
            "NIR_DEBUG",
            "ZINK_DEBUG",
            "AMD_DEBUG",
            "ACO_DEBUG",
            "IR3_SHADER_DEBUG",
            "LIBGL_ALWAYS_SOFTWARE",
            "VK_DRIVER_FILES",
            "VK_ICD_FILENAMES",
            "AMDGPU_GPU_ID",
            "FD_GPU_ID",
        ],
        essentials: &[("RUSTICL_ENABLE", "llvmpipe")],
        // Mesa's cache saves a second compilation when both levels produce the same code.
        defaults: &[("MESA_SHADER_CACHE_MAX_SIZE", "16M"), ("LP_NUM_THREADS", "1")],
        cache_variables: &["MESA_SHADER_CACHE_DIR"],
        pipelines: &[NARROW_LLVMPIPE],
        switches: &[NARROW_LLVMPIPE],
        dump: Dump::Log(("RUSTICL_DEBUG", "nir"), "shader: "),
        components: &[
            (
                "libclc",
                // Mesa computes these functions with NIR's own operations.
                Sign::WrongMath {
                    except: &[
                        "sqrt",
                        "native_",
                        "divide",
                        "recip",
                        "mad",
                        "mix",
                        "degrees",
                        "radians",
                        "cross",
                        "dot",
                        "normalize",
                        "smoothstep",
                    ],
                },
                "A math function is wrong by itself at both levels, and rusticl takes most of those from libclc. libclc \
                 reports no version, but distributions usually ship it with the LLVM library that is named below.",
            ),
            ("mesa", Sign::Any, ""),
        ],
        setup_notes: &[(
            "_drm_shim.so",
            "The machine has no GPU, so a preloaded DRM shim provides the render node that the driver looks for. No kernel \
             runs in the shim.",
        )],
        takes_clang_options: true,
        ..UNKNOWN
    },
    Family {
        name: "oclgrind",
        platforms: &["Oclgrind"],
        library: "oclgrind",
        unregistered_library: Some("/usr/lib/oclgrind/liboclgrind-rt-icd.so"),
        wrapper: Some("oclgrind"),
        prefixes: &["OCLGRIND_"],
        defaults: &[("OCLGRIND_NUM_THREADS", "1")],
        is_simulator: true,
        takes_clang_options: true,
        checker: Some(Checker {
            limits: &[
                ("OCLGRIND_MAX_WGSIZE", "16384"),
                ("OCLGRIND_LOCAL_MEM_SIZE", "4194304"),
                ("OCLGRIND_CONSTANT_MEM_SIZE", "268435456"),
                ("OCLGRIND_GLOBAL_MEM_SIZE", "1073741824"),
            ],
            checks: &[
                ("OCLGRIND_DATA_RACES", "1"),
                ("OCLGRIND_UNIFORM_WRITES", "1"),
                ("OCLGRIND_MAX_ERRORS", "8"),
                ("OCLGRIND_NUM_THREADS", "1"),
            ],
            instrumented: &[("OCLGRIND_MAX_ERRORS", "20000"), ("OCLGRIND_NUM_THREADS", "1")],
            sampling: ("OCLGRIND_QUICK", "1"),
            report_marker: "\tKernel: ",
            unsupported_marker: "OCLGRIND FATAL ERROR",
        }),
        ..UNKNOWN
    },
    Family {
        name: "nvidia",
        platforms: &["NVIDIA CUDA"],
        library: "nvidia-opencl",
        unregistered_library: Some("libnvidia-opencl.so.1"),
        prefixes: &["CUDA_CACHE_", "CUDA_FORCE_", "CUDA_DISABLE_", "CUDA_MODULE_", "CUDA_LAUNCH_"],
        defaults: &[("CUDA_CACHE_DISABLE", "1")],
        cache_variables: &["CUDA_CACHE_PATH"],
        cache_switch: Some(switch("CUDA_CACHE_DISABLE", "0")),
        keep_files_variables: &[(KEEP_BINARY, "kernel.ptx")],
        pipelines: &[
            switch("-cl-nv-opt-level", "1"),
            switch("-cl-nv-maxrregcount", "24"),
            switch("-cl-nv-opt-level", "2"),
            switch("-cl-nv-opt-level", "0"),
            switch("-cl-nv-maxrregcount", "32"),
            switch("-cl-nv-opt-level", "4"),
        ],
        switches: &[PLAIN_PTXAS],
        components: &[
            ("nvvm", Sign::Says("ptx input, line"), "ptxas refuses a line of the PTX that NVVM wrote."),
            ("ptxas", Sign::Says("ptxas"), "The message comes from ptxas."),
            (
                "ptxas",
                Sign::CuredBy(PLAIN_PTXAS),
                "`-cl-nv-opt-level=0` turns off only the optimiser of ptxas, and cures the failure.",
            ),
            ("ptxas", Sign::WrongInlinePtx, "The wrong instruction is inline PTX, which reaches ptxas unchanged."),
            (
                "nvvm",
                Sign::OptimisedDespite(PLAIN_PTXAS),
                "The failure needs optimisation, and remains when only the optimiser of ptxas is off.",
            ),
            ("nvidia-opencl", Sign::Any, ""),
        ],
        dump: Dump::File(".ptx"),
        ..UNKNOWN
    },
    Family {
        name: "intel-gpu",
        platforms: &["Intel(R) OpenCL Graphics", "Intel(R) OpenCL HD Graphics"],
        library: "igdrcl",
        prefixes: &["IGC_", "NEO_"],
        ..UNKNOWN
    },
    Family {
        name: "amd",
        platforms: &["AMD Accelerated Parallel Processing"],
        library: "amdocl",
        prefixes: &["AMD_OCL_", "AMD_COMGR_", "HSA_"],
        settings: &["HSA_OVERRIDE_GFX_VERSION"],
        ..UNKNOWN
    },
];

impl Family {
    pub fn all() -> impl Iterator<Item = &'static Family> {
        FAMILIES.iter()
    }

    /// The family whose driver checks kernels for undefined behaviour, and how to use that driver.
    pub fn of_checker() -> (&'static Family, &'static Checker) {
        Family::all().find_map(|family| Some((family, family.checker.as_ref()?))).expect("the table has a checker")
    }

    pub fn of(platform: &str) -> &'static Family {
        Family::all().find(|family| family.platforms.contains(&platform.trim())).unwrap_or(&UNKNOWN)
    }

    /// The family with this short name.
    pub fn named(name: &str) -> &'static Family {
        Family::all().find(|family| family.name == name).unwrap_or(&UNKNOWN)
    }

    /// The family that a library's file name shows, before the library is loaded.
    pub fn of_library(library: &str) -> Option<&'static Family> {
        let name = library.rsplit('/').next()?.to_lowercase();
        Family::all().find(|family| name.contains(family.library))
    }

    /// Whether `text` starts with this family's name as a word, as `PoCL 7.1` and `pocl-7.1` do.
    pub fn is_named_in(&self, text: &str) -> bool {
        let first_word = |text: &str| text.split([' ', '-', ':']).next().unwrap_or_default().to_lowercase();
        first_word(text) == first_word(self.name)
    }

    /// The name that findings and known issues give the driver of `platform`. A short name is returned unchanged.
    pub fn driver_name(platform: &str) -> String {
        Some(Family::of(platform).name)
            .filter(|name| !name.is_empty())
            .map_or_else(|| slug::slugify(platform), Into::into)
    }

    /// Whether a report may show a variable's value. A variable in this table may be shown if its value names only
    /// system files. Any other variable of this family may be shown if its value is a small number or a boolean.
    pub fn may_publish(&self, variable: &str, value: &str) -> bool {
        const SYSTEM_FOLDERS: [&str; 5] = ["/usr/lib/", "/usr/lib64/", "/usr/share/", "/lib/", "/lib64/"];
        let lists = |family: &Family| {
            let preset = [family.essentials, family.defaults].concat().into_iter().map(|(name, _)| name);
            let switched = [family.pipelines, family.switches].concat().into_iter().map(|it| it.name);
            preset.chain(switched).chain(family.llvm_variable).chain(family.settings.iter().copied()).contains(variable)
        };
        let is_public = |word: &str| !word.contains('/') || SYSTEM_FOLDERS.iter().any(|it| word.starts_with(it));
        let is_listed = [LLVM_OPTIONS, "LD_PRELOAD"].contains(&variable) || Family::all().any(lists);
        let is_plain = value.parse::<u16>().is_ok_and(|it| it < 1000) || value.to_lowercase().parse::<bool>().is_ok();
        (is_listed && value.split([' ', ':']).all(is_public)) || (is_plain && self.reads(variable))
    }

    /// Whether this family's driver reads `variable`. An unknown driver may be built on any known driver, so it is
    /// assumed to read the variables of all.
    pub fn reads(&self, variable: &str) -> bool {
        let mut families = Family::all().filter(|family| self.name.is_empty() || family.name == self.name);
        families.any(|family| family.prefixes.iter().any(|prefix| variable.starts_with(prefix)))
    }

    /// Whether the build option `option` selects a pipeline of another family's driver, and so means nothing to this one.
    pub fn is_foreign_option(&self, option: &str) -> bool {
        let has = |family: &Family| family.pipelines.iter().any(|switch| switch.to_string() == option);
        option.starts_with('-') && !has(self) && Family::all().any(has)
    }

    /// Whether `variable` only names a folder for the driver's files, which means nothing on another machine.
    pub fn is_folder_variable(variable: &str) -> bool {
        Family::all().any(|it| it.folder_variables.contains(&variable) || it.cache_variables.contains(&variable))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_values_that_are_known_to_be_harmless_are_published() {
        let variables = [
            ("POCL_WORK_GROUP_METHOD", "cbs", true),
            ("POCL_VECTORIZER_FORCE_VECTOR_WIDTH", "4", true),
            ("LD_PRELOAD", "/usr/lib/x86_64-linux-gnu/libamdgpu_noop_drm_shim.so", true),
            ("LD_PRELOAD", "/usr/lib/libasan.so /srv/next-chip/libshim.so", false),
            ("POCL_REMOTE0_PARAMETERS", "lab.example:1234/0", false),
            ("POCL_TOKEN", "hunter2", false),
            ("LICENCE_SEATS", "4", false),
        ];
        for (name, value, is_published) in variables {
            assert_eq!(Family::of("Portable Computing Language").may_publish(name, value), is_published, "{name}");
        }
    }
}
