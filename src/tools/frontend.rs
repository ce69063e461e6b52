//! Preprocesses a hand-written kernel, and finds the extensions that it needs.
//!
//! The queries that run clang return nothing if clang is not installed.

use std::collections::BTreeSet;

use itertools::Itertools;
use regex::regex;

use super::query::clang_output;
use super::{Module, Unit, vendors};

/// The source with its headers and macros expanded.
pub fn preprocessed(unit: &Unit) -> Option<Vec<u8>> {
    clang_output(unit, &["-E", "-P", "-cl-no-stdinc"])?.ok()
}

/// Runs clang with `action`, and with only these extensions and features enabled.
fn with_only(unit: &Unit, extensions: &BTreeSet<String>, action: &[&str]) -> Option<Result<Vec<u8>, String>> {
    let names = extensions.iter().filter(|name| name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_'));
    let switches = format!("-cl-ext=-all{}", names.clone().map(|name| format!(",+{name}")).join(""));
    let macros = names.map(|name| format!("-D{name}")).collect_vec();
    // For a SPIR target, clang's header defines many extensions regardless of `-cl-ext`.
    let args = [&["-target", "x86_64", "-Xclang", &switches], action].concat();
    clang_output(unit, &args.into_iter().chain(macros.iter().map(String::as_str)).collect_vec())
}

/// clang's diagnostics if `unit` fails to compile with only these extensions and features enabled.
fn errors_with_only(unit: &Unit, extensions: &BTreeSet<String>) -> Option<String> {
    with_only(unit, extensions, &["-fsyntax-only"])?.err()
}

/// Whether `unit` preprocesses to the same code for devices with each of these sets of extensions, apart from its pragmas.
pub fn is_same_code_with<'a>(unit: &Unit, extensions: impl Iterator<Item = &'a BTreeSet<String>>) -> bool {
    let code = |extensions: &BTreeSet<String>| {
        let text = with_only(unit, extensions, &["-E", "-P", "-cl-no-stdinc"])?.ok()?;
        Some(
            String::from_utf8_lossy(&text)
                .lines()
                .filter(|line| !line.starts_with('#'))
                .flat_map(str::split_whitespace)
                .join(" "),
        )
    };
    extensions.map(code).all_equal()
}

/// An extension, feature or vendor function that a driver's build `log` names and that the driver never `claimed`.
/// If there is one, the driver was right to reject the program.
pub fn unsupported_feature_in_log(log: &str, claimed: &BTreeSet<String>) -> Option<String> {
    unclaimed_by_name(log, claimed)
        .or_else(|| vendors::unclaimed_extension(log, claimed))
        .or_else(|| vendors::unlisted_function(log))
}

/// The first extension or feature that a compiler's diagnostics name, and that is not among those `claimed`.
fn unclaimed_by_name(log: &str, claimed: &BTreeSet<String>) -> Option<String> {
    let name_pattern = regex!(r"\b(cl_(khr|ext|amd|arm|img|intel|nv|qcom)_\w+|__opencl_c_\w+)");
    let diagnostics = log.lines().filter(|line| line.contains("error") || line.contains("warning"));
    let mut names = diagnostics.flat_map(|line| name_pattern.find_iter(line)).map(|name| name.as_str());
    names.find(|name| !claimed.contains(*name)).map(str::to_owned)
}

/// An extension or feature that `unit` needs and that is not `claimed`. Other compile errors give `None`.
pub fn missing_extension(unit: &Unit, claimed: &BTreeSet<String>) -> Option<String> {
    let log = errors_with_only(unit, claimed)?;
    if Module::of(unit).is_none() {
        return vendors::unclaimed_extension(&log, claimed);
    }
    let error = log.lines().find(|line| line.contains("error")).unwrap_or_default();
    let named = unclaimed_by_name(&log, claimed).or_else(|| vendors::unclaimed_extension(&log, claimed));
    Some(named.unwrap_or(format!("an extension that the device lacks ({error})")))
}

/// A minimal subset of the `claimed` extensions and features with which `unit` compiles.
pub fn needed_extensions(unit: &Unit, claimed: &BTreeSet<String>) -> Vec<String> {
    if errors_with_only(unit, &BTreeSet::new()).is_none() || errors_with_only(unit, claimed).is_some() {
        return Vec::new();
    }
    // An extension and the feature of the same meaning must be removed together.
    let without = |kept: &BTreeSet<String>, name: &str| {
        let meaning = name.trim_start_matches("cl_khr_").trim_start_matches("__opencl_c_");
        kept - &[name.into(), format!("cl_khr_{meaning}"), format!("__opencl_c_{meaning}")].into()
    };
    let mut kept = claimed.clone();
    for name in claimed.iter().rev() {
        kept = Some(without(&kept, name)).filter(|fewer| errors_with_only(unit, fewer).is_none()).unwrap_or(kept);
    }
    kept.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unit(code: &str) -> Unit {
        Unit { code: code.into(), headers: Default::default(), options: "-cl-std=CL1.2".into() }
    }

    #[test]
    fn a_vendors_function_needs_its_extension() {
        let (none, claimed) = (BTreeSet::new(), ["cl_amd_media_ops".to_owned()].into());
        let calling = unit("kernel void k(global uint *p) { p[0] = amd_bitalign(p[1], p[2], 3u); }");
        assert_eq!(
            [&none, &claimed].map(|it| missing_extension(&calling, it)),
            [Some("cl_amd_media_ops".into()), None]
        );
        let own =
            unit("uint amd_bitalign(uint a) { return a; } kernel void k(global uint *p) { p[0] = amd_bitalign(1); }");
        assert_eq!(missing_extension(&own, &none), None);

        let unclaimed =
            |name: &str| unsupported_feature_in_log(&format!("error: use of undeclared identifier '{name}'"), &claimed);
        assert_eq!(["amd_bitalign", "rotate"].map(unclaimed), [None, None]);
        assert_eq!(unclaimed("qcom_dot8_acc").unwrap(), "the vendor's function qcom_dot8_acc");
    }

    #[test]
    fn only_live_code_needs_an_extension() {
        let claimed = ["cl_khr_fp64", "cl_khr_fp16", "cl_khr_icd"].map(String::from).into();
        let needs = |code| (missing_extension(&unit(code), &BTreeSet::new()), needed_extensions(&unit(code), &claimed));
        let fallback = "#ifdef cl_khr_fp64\ntypedef double real;\n#else\ntypedef float real;\n#endif\nreal f(void);";
        assert_eq!(needs(fallback), (None, vec![]));
        assert_eq!(needs("not a program"), (None, vec![]));
        let pasted = "#define T(a, b) a##b\nkernel void k(global T(dou, ble) *p) { p[0]++; }";
        assert_eq!(needs(pasted), (Some("cl_khr_fp64".into()), vec!["cl_khr_fp64".into()]));
    }
}
