//! Lets Oclgrind, which has no sub-groups, run a hand-written kernel that uses them.

use std::fmt::Write;

use crate::case::{Case, Code, Level, Need, Std};
use crate::emit;
use crate::tools::Module;

/// The emulated sub-group sizes, from the smallest that devices have to the largest common size.
const SIZES: [u32; 3] = [4, 16, 64];

fn prelude(size: u32) -> String {
    let mut text = format!("#define CLFUZZ_SIZE {size}\n{}", include_str!("sub_groups.cl"));
    for fold in ["add", "min", "max"] {
        for family in ["sub_group", "sub_group_non_uniform"] {
            _ = writeln!(text, "#define {family}_reduce_{fold}(x) CLFUZZ_REDUCE(x, CLFUZZ_{fold})");
            _ = writeln!(text, "#define {family}_scan_inclusive_{fold}(x) CLFUZZ_SCAN(x, CLFUZZ_{fold}, 1)");
            _ = writeln!(text, "#define {family}_scan_exclusive_{fold}(x) CLFUZZ_SCAN(x, CLFUZZ_{fold}, 0)");
        }
        _ = writeln!(text, "#define sub_group_clustered_reduce_{fold}(x, n) CLFUZZ_CLUSTER(x, CLFUZZ_{fold}, n)");
    }
    text + "#line 1\n"
}

/// Returns a copy of `case` for each emulated sub-group size. The list is empty unless the case is hand-written, uses
/// sub-groups, and gives every launch a one-dimensional work-group size.
pub(super) fn emulations(case: &Case) -> Vec<Case> {
    let is_sub_group_extension = |name: &String| name.contains("subgroup");
    let is_one_dimensional =
        case.launches().all(|launch| launch.range.local.as_ref().is_some_and(|local| local.len() == 1));
    let uses_sub_groups = || {
        case.extensions.iter().any(is_sub_group_extension)
            || Module::of(&super::unit(case, Level::O2)).is_some_and(|it| it.has_sub_groups())
    };
    if case.ir().is_some() || !is_one_dimensional || !uses_sub_groups() {
        return Vec::new();
    }
    // Oclgrind claims only OpenCL C 1.2, and compiles 2.0 when that option comes last.
    let mut plain = Case { std: Std::Cl12, options: format!("{} -cl-std=CL2.0", case.options), ..case.clone() };
    plain.extensions.retain(|name| !is_sub_group_extension(name));
    plain.declared_needs.retain(|need: &Need| !need.extensions().iter().any(|name| name.contains("subgroup")));
    let with_size =
        |size: u32| Case { code: Code::Text([prelude(size).as_bytes(), &emit::code(case)].concat()), ..plain.clone() };
    SIZES.map(with_size).into()
}
