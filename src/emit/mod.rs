//! Text for compilers: the IR as OpenCL C, and a whole case as a standalone C program.

mod expr;
mod kernel;
mod names;
mod repro;

use std::borrow::Cow;

pub use kernel::print;
pub use repro::{Target, repro};

use crate::case::{Case, Code, Files, Level};

/// The OpenCL C of a case.
pub fn source(case: &Case) -> Cow<'_, str> {
    match &case.code {
        Code::Ir(program) => print(program).into(),
        Code::Text(text) | Code::Printed(_, text) => text.into(),
    }
}

/// The files that `replay` needs.
pub fn files(case: &Case) -> Files {
    case.files(&|case| source(case).into_owned())
}

pub fn build_options(case: &Case, level: Level) -> String {
    let optimisation = if level == Level::O0 { " -cl-opt-disable" } else { "" };
    format!("-cl-std={}{optimisation} {}", case.std, case.options).trim_end().to_owned()
}
