//! Calls the LLVM that a driver has loaded as a shared library, to pass it options and to convert its IR.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::path::Path;
use std::ptr::null_mut;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use libloading::Library;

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
            let Ok(library) = Library::new(&path) else { continue };
            if let Ok(parse) = library.get::<Parse>(b"LLVMParseCommandLineOptions") {
                parse(arguments.len() as c_int, arguments.as_ptr(), c"".as_ptr());
            }
        }
    }
}

type Handle = *mut c_void;

/// A module in the driver's own LLVM, which alone is sure to read and write the driver's bitcode. Nothing is freed, because
/// a worker that converts IR ends after one case.
pub(super) struct Module {
    library: Library,
    handle: Handle,
}

// SAFETY, in each function: the library is loaded already, and each type is that of LLVM's stable C interface.
impl Module {
    /// Reads bitcode or textual IR.
    pub fn parse(bytes: &[u8]) -> Result<Module> {
        type Copy = unsafe extern "C" fn(*const u8, usize, *const c_char) -> Handle;
        type Parse = unsafe extern "C" fn(Handle, Handle, *mut Handle, *mut *mut c_char) -> c_int;
        let path = super::describe::loaded_libraries().into_iter().find(|path| is_llvm(path));
        let (mut handle, mut message) = (null_mut(), null_mut());
        unsafe {
            let library = Library::new(path.context("the driver has not loaded LLVM as a shared library")?)?;
            let context = library.get::<unsafe extern "C" fn() -> Handle>(b"LLVMContextCreate")?();
            let copy = library.get::<Copy>(b"LLVMCreateMemoryBufferWithMemoryRangeCopy")?;
            let buffer = copy(bytes.as_ptr(), bytes.len(), c"module".as_ptr());
            if library.get::<Parse>(b"LLVMParseIRInContext")?(context, buffer, &mut handle, &mut message) != 0 {
                bail!("{}", CStr::from_ptr(message).to_string_lossy());
            }
            Ok(Module { library, handle })
        }
    }

    /// Calls the function `name`, which takes one handle.
    unsafe fn call<T>(&self, name: &str, handle: Handle) -> Result<T> {
        unsafe { Ok(self.library.get::<unsafe extern "C" fn(Handle) -> T>(name.as_bytes())?(handle)) }
    }

    pub fn text(&self) -> Result<String> {
        unsafe { Ok(CStr::from_ptr(self.call("LLVMPrintModuleToString", self.handle)?).to_string_lossy().into()) }
    }

    pub fn bitcode(&self) -> Result<Vec<u8>> {
        unsafe {
            let buffer = self.call("LLVMWriteBitcodeToMemoryBuffer", self.handle)?;
            let (start, size) = (self.call("LLVMGetBufferStart", buffer)?, self.call("LLVMGetBufferSize", buffer)?);
            Ok(std::slice::from_raw_parts::<u8>(start, size).into())
        }
    }
}
