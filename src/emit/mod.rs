//! Prints the IR as OpenCL C.

mod assembly;
mod expr;
mod kernel;
mod library;
mod names;

use std::borrow::Cow;

pub use expr::literal;
pub use kernel::{print, print_expression};

use crate::case::{Case, Code, Files, Level, Std};

/// The OpenCL C source of a case, exactly as it is passed to a driver.
pub fn code(case: &Case) -> Cow<'_, [u8]> {
    match &case.code {
        Code::Ir(program) => {
            let pragma = case.sub_group_extension().map(|name| format!("#pragma OPENCL EXTENSION {name} : enable\n"));
            (pragma.unwrap_or_default() + &print(program)).into_bytes().into()
        }
        Code::Text(text) | Code::Printed(_, text) => text.into(),
    }
}

/// The OpenCL C of a case, for people to read.
pub fn source(case: &Case) -> String {
    if case.route == crate::case::Route::Module {
        return "// The SPIR-V in kernel.spv.\n".into();
    }
    String::from_utf8_lossy(&code(case)).replace("\r\n", "\n")
}

/// The printed names of a kernel's parameters. The list is empty if the case has no IR or no such kernel.
pub fn parameter_names(case: &Case, kernel: &str) -> Vec<String> {
    let Some((program, kernel)) = case.ir().and_then(|program| Some((program, program.kernel(kernel)?))) else {
        return Vec::new();
    };
    let names = names::Names::of(program).variables;
    program.functions[kernel].params.iter().map(|&param| names[param].clone()).collect()
}

/// The files that `replay` needs.
pub fn files(case: &Case) -> Files {
    case.files(&|case| code(case).into_owned())
}

pub fn build_options(case: &Case, level: Level) -> String {
    let optimisation = if level == Level::O0 { " -cl-opt-disable" } else { "" };
    let version = if case.std == Std::Unspecified { String::new() } else { format!("-cl-std={}", case.std) };
    format!("{version}{optimisation} {}", case.own_options()).trim().to_owned()
}
