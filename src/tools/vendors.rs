//! The built-in functions of vendors' extensions, which clang does not declare.

use std::collections::BTreeSet;

use regex::regex;

/// Prefixes of function names, and the extension that provides those functions. The first matching row applies.
const EXTENSIONS: [(&str, &str); 25] = [
    ("intel_sub_group_avc_", "cl_intel_device_side_avc_motion_estimation"),
    ("intel_sub_group_media_block_", "cl_intel_media_block_io"),
    ("intel_sub_group_2d_block_", "cl_intel_subgroup_2d_block_io"),
    ("intel_sub_group_block_read_uc", "cl_intel_subgroups_char"),
    ("intel_sub_group_block_write_uc", "cl_intel_subgroups_char"),
    ("intel_sub_group_block_read_us", "cl_intel_subgroups_short"),
    ("intel_sub_group_block_write_us", "cl_intel_subgroups_short"),
    ("intel_sub_group_block_read_ul", "cl_intel_subgroups_long"),
    ("intel_sub_group_block_write_ul", "cl_intel_subgroups_long"),
    ("intel_sub_group_block_read", "cl_intel_subgroups"),
    ("intel_sub_group_block_write", "cl_intel_subgroups"),
    ("intel_sub_group_shuffle", "cl_intel_subgroups"),
    ("intel_work_group_barrier_", "cl_intel_split_work_group_barrier"),
    ("intel_convert_", "cl_intel_bfloat16_conversions"),
    ("amd_bitalign", "cl_amd_media_ops"),
    ("amd_bytealign", "cl_amd_media_ops"),
    ("amd_lerp", "cl_amd_media_ops"),
    ("amd_pack", "cl_amd_media_ops"),
    ("amd_unpack", "cl_amd_media_ops"),
    ("amd_bf", "cl_amd_media_ops2"),
    ("amd_max3", "cl_amd_media_ops2"),
    ("amd_min3", "cl_amd_media_ops2"),
    ("amd_median3", "cl_amd_media_ops2"),
    ("arm_dot", "cl_arm_integer_dot_product_int8"),
    ("arm_get_core_id", "cl_arm_core_id"),
];

/// The names with a vendor's prefix that a compiler's `log` says are not declared or not defined.
fn unknown_functions(log: &str) -> impl Iterator<Item = &str> {
    let unknown = regex!(r"(?i)undeclared|implicit declaration|unknown builtin|unresolved|undefined|find symbol");
    let name_pattern =
        regex!(r"(?:\b|_Z\d+)((?:intel|amd|arm|img|qcom|__nvvm|__nv|__ockl|__builtin_(?:amdgcn|IB))_\w+)");
    let lines = log.lines().filter(|line| unknown.is_match(line));
    lines.flat_map(|line| name_pattern.captures_iter(line)).map(|name| name.extract::<1>().1[0])
}

fn extension_of(function: &str) -> Option<&'static str> {
    EXTENSIONS.iter().find(|(prefix, _)| function.starts_with(prefix)).map(|(_, extension)| *extension)
}

/// An extension that is not `claimed` and that provides a function which `log` reports as unknown.
pub(super) fn unclaimed_extension(log: &str, claimed: &BTreeSet<String>) -> Option<String> {
    unknown_functions(log).filter_map(extension_of).find(|it| !claimed.contains(*it)).map(Into::into)
}

/// A vendor's function that `log` reports as unknown and that is not in `EXTENSIONS`. There is then no evidence that
/// the driver claimed to support the function.
pub(super) fn unlisted_function(log: &str) -> Option<String> {
    unknown_functions(log).find(|name| extension_of(name).is_none()).map(|name| format!("the vendor's function {name}"))
}
