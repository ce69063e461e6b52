//! Passes command-line options to the LLVM that a driver has loaded as a shared library.

use std::ffi::{CString, c_char, c_int};
use std::path::Path;

use itertools::Itertools;

/// The environment variable whose options a worker passes to LLVM before its first build.
pub const LLVM_OPTIONS: &str = "CLFUZZ_LLVM_OPTIONS";

pub(super) fn is_llvm(library: &Path) -> bool {
    library
        .file_name()
        .and_then(|name| name.to_str())
        .is_some_and(|name| name.starts_with("libLLVM") && !name.contains("SPIRV"))
}

pub(super) fn apply_options() {
    type Parse = unsafe extern "C" fn(c_int, *const *const c_char, *const c_char);
    let Ok(options) = std::env::var(LLVM_OPTIONS) else { return };
    let arguments = ["clfuzz"].into_iter().chain(options.split_whitespace()).flat_map(CString::new);
    // The strings are leaked, because LLVM may keep the pointers.
    let arguments = arguments.map(|argument| argument.into_raw().cast_const()).collect_vec();
    for path in super::describe::loaded_libraries().into_iter().filter(|path| is_llvm(path)) {
        // SAFETY: the library is loaded already, and this is the function's type in LLVM's stable C interface.
        unsafe {
            let Ok(library) = libloading::Library::new(&path) else { continue };
            if let Ok(parse) = library.get::<Parse>(b"LLVMParseCommandLineOptions") {
                parse(arguments.len() as c_int, arguments.as_ptr(), c"".as_ptr());
            }
        }
    }
}
