//! The section of a specification that defines what a finding gets wrong.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::RegexSet;

use crate::case::Verdict;
use crate::findings::Finding;
use crate::ir::SpirvForm;

const API: &str = "the OpenCL 3.0 API specification";
const OPENCL_C: &str = "the OpenCL C 3.0 specification";
const C99: &str = "C99, on which OpenCL C is based";

/// Each row has a pattern for the names of traits and for the messages of API errors, a document, and a section of it. Earlier
/// rows come first.
#[rustfmt::skip]
const SECTIONS: &[(&str, &str, &str)] = &[
    ("CL_MEM_ALLOC_\\w+_INTEL|Mem\\w*INTEL|unified memory|indirect-access", "the extension `cl_intel_unified_shared_memory`", ""),
    ("INTEL gave", "the Intel extension that adds the query", ""),
    ("command-buffer|mutable-dispatch|CommandBuffer|clCommand", "the extension `cl_khr_command_buffer`", ""),
    ("^sub-devices|clCreateSubDevices", API, "4.3, Partitioning a Device"),
    ("CL_DEVICE_[A-Z_]+ gave", API, "4.2, Querying Devices"),
    ("CL_CONTEXT_", API, "4.4, Contexts"),
    ("CL_QUEUE_|clCreateCommandQueue", API, "5.1, Command-Queues"),
    ("CL_MEM_[A-Z_]+ gave|^migration|MemObject", API, "5.5, Querying, Unmapping, Migrating, Retaining and Releasing Memory Objects"),
    ("CL_IMAGE_|Image gave|of pixels|pitches|images-over-buffers", API, "5.3, Image Objects"),
    ("^A blocking transfer|Buffer(Rect)? gave|^(copy|fill|map|rectangle|sub-buffer|host pointer)$", API, "5.2, Buffer Objects"),
    ("SVM", API, "5.6, Shared Virtual Memory"),
    ("CL_PROGRAM_|Program|^A link|^A source|-first$|^reloaded-|^(library|two-units|second build)$", API, "5.8, Program Objects"),
    ("CL_KERNEL_|Kernel(Arg|ExecInfo)|clC[a-z]+Kernel|^(clone|kept argument|struct argument)$", API, "5.9, Kernel Objects"),
    ("NDRangeKernel|^non-uniform groups", API, "5.10, Executing Kernels"),
    ("CL_PROFILING_", API, "5.14, Profiling Operations on Memory Objects and Kernels"),
    ("CL_EVENT_|user.event|callback|terminated", API, "5.11, Event Objects"),
    ("^two queues$", API, "5.11, Event Objects"),
    ("^(marker|queue-barrier|trailing-marker)$", API, "5.12, Markers, Barriers and Waiting for Events"),
    ("^Op[A-Z]|another width|extended multiplication", "the SPIR-V specification", "3, Binary Form, under the instruction's name"),
    ("^(read|write|get)_image", OPENCL_C, "6.15.15, Image Read and Write Functions"),
    ("^get_", OPENCL_C, "6.15.1, Work-Item Functions"),
    ("^required sub-group size$", "the extension `cl_intel_required_subgroup_size`", ""),
    ("sub_group|sub-group", OPENCL_C, "6.15.20, Sub-Group Functions"),
    ("^(abs|abs_diff|(add|sub|mad)_sat|r?hadd|c[lt]z|(mad|mul)(_hi|24)|rotate|upsample|popcount|bit_reverse|bitfield_\\w+|integer dot|dot_\\w+)$", OPENCL_C, "6.15.3, Integer Functions"),
    ("^(min|max|clamp) on u?(char|short|int|long)", OPENCL_C, "6.15.3, Integer Functions"),
    ("^((min|max|clamp) on .*|degrees|radians|mix|step|smoothstep|sign)$", OPENCL_C, "6.15.4, Common Functions"),
    ("^(fast_)?(cross|dot|distance|length|normalize)$", OPENCL_C, "6.15.5, Geometric Functions"),
    ("^(is[a-z]+|signbit|any|all|bitselect|select)$", OPENCL_C, "6.15.6, Relational Functions"),
    ("^v(load|store)", OPENCL_C, "6.15.7, Vector Data Load and Store Functions"),
    ("barrier$", OPENCL_C, "6.15.8, Synchronization Functions"),
    ("^async copy", OPENCL_C, "6.15.11, Async Copies From Global to Local Memory, Local to Global Memory, and Prefetch"),
    ("atomic$", OPENCL_C, "6.15.12, Atomic Functions"),
    ("^shuffle2?$", OPENCL_C, "6.15.13, Miscellaneous Vector Functions"),
    ("^printf", OPENCL_C, "6.15.14, printf"),
    ("^work-group function", OPENCL_C, "6.15.16, Work-group Collective Functions"),
    ("^convert|^cast$", OPENCL_C, "6.4, Conversions and Type Casting"),
    ("^(test|add|sub|mul|div|rem|sh[lr]|and|x?or|negate|complement|ternary|choice of pointers|pointer (comparison|difference)|sizeof)$", OPENCL_C, "6.5, Operators"),
    ("^(swizzle|three lanes|union|bool)$", OPENCL_C, "6.3, Supported Data Types"),
    ("^(local memory|constant memory|generic pointer|program-scope variable|address constant)$", OPENCL_C, "6.7, Address Space Qualifiers"),
    ("^(branch|switch)$", C99, "6.8.4, Selection statements"),
    ("^float (induction|reduction)", C99, "5.1.2.3, Program execution"),
    ("^loop$", C99, "6.8.5, Iteration statements"),
    ("^(goto|return)$", C99, "6.8.6, Jump statements"),
    ("^(struct|compound literal)$", C99, "6.5.16.1, Simple assignment"),
    ("^restrict$", C99, "6.7.3.1, Formal definition of restrict"),
    ("^called kernel$", OPENCL_C, "6.9, Function Qualifiers"),
    ("^(helper|returned struct)$", C99, "6.5.2.2, Function calls"),
];

/// Rules that the reader may not expect, by the name of the trait. A reader who knows only clang's modules might take the forms
/// of SPIR-V for mistakes.
#[rustfmt::skip]
const RULES: &[(&str, &str)] = &[
    (SpirvForm::MixedShifts.name(), "The count of a shift may have another width than its base."),
    (SpirvForm::BitCount.name(), "The result of `OpBitCount` may have any width that can hold the count."),
    (SpirvForm::RegroupedBits.name(), "`OpBitcast` may change the number of lanes, if the total number of bits stays the same."),
    (SpirvForm::CompositeConstruct.name(), "`OpCompositeConstruct` may build a vector from shorter vectors as well as from scalars."),
    (SpirvForm::MixedShuffles.name(), "The two vectors of `OpVectorShuffle` may differ in length."),
    (SpirvForm::ScalarSelect.name(), "From SPIR-V 1.4 on, the condition of a vector `OpSelect` may be a scalar."),
    (SpirvForm::NarrowIndices.name(), "An index of an access chain may have any width, and is signed."),
    (SpirvForm::PointerComparisons.name(), "From SPIR-V 1.4 on, pointers can be compared and subtracted directly, and a difference may have any integer type."),
    (SpirvForm::StructParameters.name(), "A kernel's parameter may have a struct type."),
    (SpirvForm::Nontemporal.name(), "`Nontemporal` is only a hint, and is allowed on any access."),
    (SpirvForm::NoSource.name(), "`OpSource` is debug information, and has no effect on a module's meaning."),
    (SpirvForm::Rebuild.name(), "Specialisation constants take effect at the next build, even if the program has been built before."),
    ("called kernel", "A kernel may call another kernel, which then acts as a regular function."),
    ("required sub-group size", "The required size need not divide the work-group's size, and the last sub-group is then partly filled."),
    ("divergent call", "The non-uniform and ballot functions may be called by only some work-items of a sub-group."),
    ("float reduction", KEPT_ORDER),
    ("float induction", KEPT_ORDER),
    ("rotate", "The count of `rotate` is taken modulo the width of the type."),
    ("abs", "`abs` returns an unsigned type."),
    ("restrict", "`restrict` promises nothing outside its own function, and pointers that are based on it may alias each other."),
    ("bfe", "A signed field is filled with the operand's top bit where the field lies beyond that bit."),
];

const KEPT_ORDER: &str = "Without a relaxed-math option, float operations may not be reordered or combined, and each addition is correctly rounded.";

const EXACT_RESULT: &str =
    "The result for these operands is prescribed exactly, so the function's error bound in ulps does not apply.";

/// The sentences that name the section of the specification, and any rule in it that the reader might not expect.
pub(super) fn specification(finding: &Finding) -> Option<String> {
    let Finding { identity, facts, .. } = finding;
    let has_trait = |name: &str| identity.shape.parts.iter().any(|part| part.name == name);
    let rules = RULES.iter().filter(|(name, _)| has_trait(name)).map(|(_, rule)| *rule);
    let is_exact = matches!(identity.shape.parts[..], [only] if only.is_inexact_math())
        && facts.mismatch.values.first().is_some_and(|value| value.excess.is_empty());
    let sentences = rules.chain(is_exact.then_some(EXACT_RESULT)).map(String::from);
    Some(section(finding).into_iter().chain(sentences).join(" ")).filter(|text| !text.is_empty())
}

/// A sentence that names the section, if the specification's text decides the finding. A crash or a hang needs no section, and
/// `spirv-val` itself says which rule a module breaks.
fn section(finding: &Finding) -> Option<String> {
    let Finding { case, found, identity, facts, .. } = finding;
    static PATTERNS: LazyLock<RegexSet> =
        LazyLock::new(|| RegexSet::new(SECTIONS.iter().map(|row| row.0)).expect("the patterns are valid"));
    let row_of = |text: &str| PATTERNS.matches(text).iter().next().map(|at| (SECTIONS[at].1, SECTIONS[at].2));
    let of_math = match facts.mismatch.values.first().is_some_and(|value| !value.excess.is_empty()) {
        true => "6.15.2, Math Functions, and 7.4, Relative Error as ULPs",
        false => "6.15.2, Math Functions, and 7.5, Edge Case Behavior",
    };
    let of_parts = || {
        // Control flow is seldom in doubt, and often only keeps the faulty code alive.
        let parts = identity.shape.parts.iter().sorted_by_key(|it| ["return", "branch", "loop"].contains(&it.name));
        parts.into_iter().find_map(|part| {
            let math = part.is_math().then_some((OPENCL_C, of_math));
            row_of(part.name).or_else(|| row_of(&part.to_string())).or(math)
        })
    };
    let (document, section) = match found.verdict {
        _ if finding.is_found_in_producer() => return None,
        Verdict::WrongCode if case.inline_ptx().next().is_some() => {
            ("NVIDIA's PTX ISA", "9.7, Instructions, under the instruction's name")
        }
        // A call that fails because of a pass only passes on the compiler's failure.
        Verdict::ApiError if facts.cause.pass.is_some() => return None,
        Verdict::ApiError => {
            let extension = of_parts().filter(|(_, section)| section.is_empty());
            extension.or_else(|| row_of(found.evidence.lines().next()?))?
        }
        Verdict::WrongCode | Verdict::Rejected => of_parts()?,
        _ => return None,
    };
    Some(match section {
        "" => format!("The expected behaviour is defined in {document}."),
        _ => format!("The expected behaviour is defined in section {section}, of {document}."),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::WrongValue;
    use crate::ir::Scalar;

    #[test]
    fn a_built_in_an_operator_and_an_api_error_each_have_their_section() {
        let expected = [
            ("pocl-wrong-code-fract-float-1a6c9e", "6.15.2, Math Functions"),
            ("rusticl-wrong-code-add-sat-72d3a3", "6.15.3, Integer Functions"),
            ("rusticl-wrong-code-test-ab60f8", "6.5, Operators"),
            ("rusticl-api-error-struct-argument-fc1aa0", "5.9, Kernel Objects"),
        ];
        for (name, expected) in expected {
            let section = section(&Finding::fixture(name)).unwrap();
            assert!(section.contains(expected), "{name}: {section}");
        }
        let mut inexact = Finding::published("9a3a2c");
        let (buffer, excess) = ("out".into(), " (2 ulp off; 1 ulp allowed)".into());
        inexact.facts.mismatch.values.push(WrongValue {
            buffer,
            index: 0,
            scalar: Scalar::Half,
            expected: 1,
            actual: 3,
            excess,
        });
        assert!(section(&inexact).unwrap().contains("7.4, Relative Error"));
        assert!(!specification(&inexact).unwrap().contains(EXACT_RESULT));
        inexact.facts.mismatch.values[0].excess.clear();
        assert!(specification(&inexact).unwrap().ends_with(EXACT_RESULT));
    }

    #[test]
    fn a_crash_and_an_invalid_module_have_no_section_and_an_unusual_form_has_its_rule() {
        assert_eq!(specification(&Finding::fixture("pocl-run-crash-rect-sub-buffer-7f5aad")), None);
        assert_eq!(specification(&Finding::published("0a54fb")), None);
        assert!(specification(&Finding::published("a389a0")).unwrap().contains("from shorter vectors"));
        assert!(specification(&Finding::published("49f20e")).unwrap().contains("6.15.8, Synchronization"));
    }
}
