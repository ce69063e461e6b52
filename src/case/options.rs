//! How build options affect a case's expected result.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use regex::regex;

use super::{Capabilities, Case, Need};

/// Options that let a floating-point result differ from the reference's.
const RELAXED_MATH_OPTIONS: [&str; 7] = [
    "-cl-fast-relaxed-math",
    "-cl-unsafe-math-optimizations",
    "-cl-finite-math-only",
    "-cl-no-signed-zeros",
    "-cl-mad-enable",
    "-cl-denorms-are-zero",
    "-cl-single-precision-constant",
];
const UNIFORM_GROUPS_OPTION: &str = "-cl-uniform-work-group-size";

/// Options that a driver must accept, and that must not change the result of any case that [`Case::conflict_with_options`] allows.
pub const HARMLESS_OPTIONS: [&str; 4] =
    ["-g", "-cl-fast-relaxed-math", UNIFORM_GROUPS_OPTION, "-cl-kernel-arg-info -cl-mad-enable"];

/// Checks options that are to be added to those of every case.
pub fn check_added_options(options: &str) -> Result<()> {
    for word in shlex::split(options).filter(|_| !options.contains('\0')).context("an unclosed quote or a NUL")? {
        ensure!(!word.starts_with("-Werror"), "{word} would make a driver refuse valid kernels");
        ensure!(!word.starts_with("-cl-std"), "{word} would overrule the version that each case is written in");
    }
    Ok(())
}

pub fn relaxes_floats(options: &str) -> bool {
    options.split_whitespace().any(|word| RELAXED_MATH_OPTIONS.contains(&word))
}

/// Removes the options that only some compilers know, and that do not change what a kernel means.
pub fn without_vendor_options(options: &str) -> String {
    let option = regex!(r"(?:^|\s)-(?:cl-(?:nv|intel|amd|arm|qcom|img)-\S+|f(?:no-)?bin-\S+|save-temps\S*|O\d\b|g\b)");
    option.replace_all(options, "").trim().into()
}

impl Case {
    pub fn add_options(&mut self, options: &str) {
        self.options = format!("{} {options}", self.options).trim().to_owned();
    }

    /// Sets the environment variable `name` or, if `name` starts with `-`, the build option `name=value`.
    pub fn set_switch(&mut self, name: &str, value: &str) {
        if name.starts_with('-') {
            self.options = self.options.split(' ').filter(|option| option.split('=').next() != Some(name)).join(" ");
            self.add_options(&format!("{name}={value}"));
        } else {
            self.environment.insert(name.into(), value.into());
        }
    }

    /// Why the case cannot be built with `options`: they remove a guarantee that the case needs, or they need something
    /// that `device` lacks.
    pub fn conflict_with_options(&self, options: &str, device: &Capabilities) -> Option<String> {
        let has = |option: &str| options.split_whitespace().any(|word| word == option);
        let needs = |need: Need| !options.is_empty() && self.needs().contains(&need);
        let conflicts = [
            (
                relaxes_floats(options)
                    && self.ir().is_some()
                    && [Need::Floats, Need::Doubles, Need::HalfArithmetic].into_iter().any(needs),
                "exact floats",
            ),
            (has(UNIFORM_GROUPS_OPTION) && needs(Need::NonUniform), "non-uniform work-groups"),
            ((has("-g") || has(UNIFORM_GROUPS_OPTION)) && device.api < (2, 0), "OpenCL 2.0"),
        ];
        conflicts.into_iter().find_map(|(applies, what)| applies.then(|| format!("{what}, with {}", options.trim())))
    }
}
