//! Prints the IR as OpenCL C or as SPIR-V.

mod assembly;
mod expr;
mod kernel;
mod library;
mod names;
mod spirv;

use std::borrow::Cow;

pub use expr::literal;
pub use kernel::{print, print_expression};
pub use spirv::print_module;

use itertools::Itertools;

use crate::case::script::Recipe;
use crate::case::{Case, Code, Files, Level, Route, SpecConstants, Std, Way};
use crate::ir::SpirvForm;

fn with_pragma(case: &Case, source: String) -> Vec<u8> {
    let pragma = case.sub_group_extension().map(|name| format!("#pragma OPENCL EXTENSION {name} : enable\n"));
    (pragma.unwrap_or_default() + &source).into_bytes()
}

/// The OpenCL C source of a case, exactly as it is passed to a driver.
pub fn code(case: &Case) -> Cow<'_, [u8]> {
    match &case.code {
        Code::Ir(program) => with_pragma(case, print(program)).into(),
        Code::Text(text) | Code::Printed(_, text) => text.into(),
    }
}

/// The OpenCL C of a case, for people to read.
pub fn source(case: &Case) -> String {
    let text = || String::from_utf8_lossy(&code(case)).replace("\r\n", "\n");
    match case.route {
        Route::Module => "// The SPIR-V in kernel.spv.\n".into(),
        Route::SpirvDirect => {
            let forms = case.spirv_forms().into_iter().map(|form| format!("// It has: {}.\n", form.name())).join("");
            format!("// The driver is given the equivalent SPIR-V in kernel.spv.\n{forms}{}", text())
        }
        _ => text(),
    }
}

/// The case with its module printed and the specialisation that this module needs. Both are dropped if a case with IR no
/// longer goes straight to SPIR-V.
pub fn with_module(case: &Case) -> Cow<'_, Case> {
    match (&case.code, case.route == Route::SpirvDirect) {
        (Code::Ir(program), true) => {
            let module = print_module(program);
            Cow::Owned(Case {
                code: Code::Printed(program.clone(), code(case).into_owned()),
                printed_module: module.bytes,
                spec_constants: module.spec_constants,
                rebuild: module.used_forms.contains(&SpirvForm::Rebuild),
                ..case.clone()
            })
        }
        (_, false) if !case.printed_module.is_empty() => Cow::Owned(Case {
            printed_module: Vec::new(),
            spec_constants: SpecConstants::new(),
            rebuild: false,
            ..case.clone()
        }),
        _ => Cow::Borrowed(case),
    }
}

/// The SPIR-V of a case, unless a producer must translate its source.
pub fn module(case: &Case) -> Option<Vec<u8>> {
    match case.route {
        Route::Module => Some(code(case).into_owned()),
        Route::SpirvDirect => Some(with_module(case).printed_module.clone()),
        _ => None,
    }
}

/// How the program of `case` is made with `options`. If a producer must translate the case, the code is still its source.
pub fn recipe(case: &Case, options: String) -> Recipe {
    let (case, ways) = (with_module(case), case.program_ways());
    let is_split = case.route == Route::Link && ways.contains(&Way::TwoUnits);
    let (code, helpers) = match case.ir().filter(|_| is_split).and_then(kernel::print_apart) {
        Some(units) => units.map(|unit| with_pragma(&case, unit)).into(),
        None => (module(&case).unwrap_or_else(|| code(&case).into_owned()), Vec::new()),
    };
    Recipe {
        code,
        helpers,
        options,
        route: case.route,
        ways,
        spec_constants: case.spec_constants.clone(),
        rebuild: case.rebuild,
    }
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
    let mut case = with_module(case);
    if !case.earlier.is_empty() {
        case.to_mut().earlier.iter_mut().for_each(|earlier| *earlier = with_module(earlier).into_owned());
    }
    case.files(&|case| code(case).into_owned())
}

pub fn build_options(case: &Case, level: Level) -> String {
    let optimisation = if level == Level::O0 { " -cl-opt-disable" } else { "" };
    let version = if case.std == Std::Unspecified { String::new() } else { format!("-cl-std={}", case.std) };
    format!("{version}{optimisation} {}", case.own_options()).trim().to_owned()
}
