//! A finding as a regression test for PoCL's source tree: a C program, and the CMake lines that register it.

use anyhow::{Context, Result};

use crate::case::{Files, read_code};
use crate::findings::Finding;

/// The test's files. The program is the finding's `repro.c`, which has been seen to fail.
pub fn pocl_test(finding: &Finding) -> Result<Files> {
    let program = read_code(&finding.folder.join("repro.c")).ok().context("it has no repro.c")?;
    let name = format!("test_{}", slug::slugify(&finding.id).replace('-', "_"));
    let registration = format!(
        "add_executable({name} \"${{CMAKE_CURRENT_LIST_DIR}}/{name}.c\")\n\
         target_link_libraries({name} ${{POCLU_LINK_OPTIONS}})\n\
         add_test(NAME \"regression/{name}\" COMMAND {name} \"Portable Computing Language\")\n\
         set_tests_properties(\"regression/{name}\" PROPERTIES\n  \
         PROCESSORS 1 SKIP_RETURN_CODE 77 DEPENDS \"pocl_version_check\" LABELS \"internal;regression\")\n"
    );
    Ok(vec![(format!("{name}.c").into(), program), (format!("{name}.cmake").into(), registration.into())])
}
