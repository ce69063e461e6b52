//! What build options mean for a case's one right answer.

use anyhow::{Context, Result, ensure};

use super::{Capabilities, Case, Need};

/// With any of these, a float may have another value than the reference's.
const RELAXING: [&str; 7] = [
    "-cl-fast-relaxed-math",
    "-cl-unsafe-math-optimizations",
    "-cl-finite-math-only",
    "-cl-no-signed-zeros",
    "-cl-mad-enable",
    "-cl-denorms-are-zero",
    "-cl-single-precision-constant",
];
const UNIFORM: &str = "-cl-uniform-work-group-size";

/// Options that a driver must take, and that must not change the result of any case that [`Case::misfit_of`] allows.
pub const HARMLESS_OPTIONS: [&str; 4] = ["-g", "-cl-fast-relaxed-math", UNIFORM, "-cl-kernel-arg-info -cl-mad-enable"];

/// Checks options that are to be added to those of every case.
pub fn check_added_options(options: &str) -> Result<()> {
    for word in shlex::split(options).filter(|_| !options.contains('\0')).context("an unclosed quote or a NUL")? {
        ensure!(!word.starts_with("-Werror"), "{word} would make a driver refuse valid kernels");
        ensure!(!word.starts_with("-cl-std"), "{word} would overrule the version that each case is written in");
    }
    Ok(())
}

pub fn relaxes_floats(options: &str) -> bool {
    options.split_whitespace().any(|word| RELAXING.contains(&word))
}

impl Case {
    pub fn add_options(&mut self, options: &str) {
        self.options = format!("{} {options}", self.options).trim().to_owned();
    }

    /// What it needs that `options` take away, or what they need that `device` lacks.
    pub fn misfit_of(&self, options: &str, device: &Capabilities) -> Option<String> {
        let has = |option: &str| options.split_whitespace().any(|word| word == option);
        let needs = |need: Need| !options.is_empty() && self.needs().contains(&need);
        let misfits = [
            (
                relaxes_floats(options)
                    && self.ir().is_some()
                    && [Need::Floats, Need::Doubles, Need::HalfArithmetic].into_iter().any(needs),
                "exact floats",
            ),
            (has(UNIFORM) && needs(Need::NonUniform), "non-uniform work-groups"),
            ((has("-g") || has(UNIFORM)) && device.api < (2, 0), "OpenCL 2.0"),
        ];
        misfits.into_iter().find_map(|(misfits, what)| misfits.then(|| format!("{what}, with {}", options.trim())))
    }
}
