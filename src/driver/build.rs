//! Builds a program from source, from its binary, by compiling and linking, or from SPIR-V.
//!
//! This module uses `cl3` directly, because `opencl3`'s linking is broken and its destructors panic.

use std::ffi::{CStr, CString};
use std::ptr::null_mut;

use cl3::error_codes::{CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE, CL_LINK_PROGRAM_FAILURE, error_text};
use cl3::error_codes::{CL_SUCCESS, DLOPEN_RUNTIME_LOAD_FAILED};
use cl3::program::{self, CL_PROGRAM_BINARIES, CL_PROGRAM_BUILD_LOG};
use cl3::types::{cl_context, cl_device_id, cl_int, cl_program};

use super::llvm;
use super::protocol::Build;
use crate::case::{Capabilities, Outcome, Route};

pub fn api_error(call: &str, code: cl_int) -> Outcome {
    Outcome::ApiError { call: call.into(), code: format!("{} ({code})", error_text(code)), stderr: String::new() }
}

/// Turns an error code into an `Outcome::ApiError` that names the failed call.
pub trait ApiResult<T> {
    fn or_api_error(self, call: &str) -> Result<T, Outcome>;
}

impl<T> ApiResult<T> for Result<T, cl_int> {
    fn or_api_error(self, call: &str) -> Result<T, Outcome> {
        self.map_err(|code| api_error(call, code))
    }
}

/// Calls the API directly, because `cl3`'s wrapper takes only UTF-8.
fn create_program_with_source(context: cl_context, code: &[u8]) -> Result<cl_program, cl_int> {
    let api = cl3::load_library().as_ref().map_err(|_| DLOPEN_RUNTIME_LOAD_FAILED)?;
    // Some drivers refuse an empty source.
    let text = CString::new(if code.is_empty() { b"\n" } else { code }).expect("a source holds no NUL");
    let mut status = CL_SUCCESS;
    let program = api.clCreateProgramWithSource(context, 1, &text.as_ptr(), &text.count_bytes(), &mut status);
    program.filter(|_| status == CL_SUCCESS).ok_or(status)
}

pub struct BuiltProgram {
    pub context: cl_context,
    pub device: cl_device_id,
    pub program: cl_program,
    pub check_arguments: bool,
    pub limits: Capabilities,
}

impl Drop for BuiltProgram {
    fn drop(&mut self) {
        // SAFETY: this struct holds the program's only reference.
        _ = unsafe { program::release_program(self.program) };
    }
}

impl BuiltProgram {
    pub fn new(
        context: cl_context,
        device: cl_device_id,
        limits: &Capabilities,
        build: &Build,
    ) -> Result<BuiltProgram, Outcome> {
        let metadata = if build.check_arguments && !build.route.is_spirv() { " -cl-kernel-arg-info" } else { "" };
        let options = CString::new(format!("{}{metadata}", build.options)).expect("options hold no NUL");
        let wrap = |program: cl_program| BuiltProgram {
            context,
            device,
            program,
            check_arguments: build.check_arguments,
            limits: limits.clone(),
        };
        let load = |binary: &[u8]| {
            // SAFETY: there is one device and one binary.
            let loaded = unsafe { program::create_program_with_binary(context, &[device], &[binary]) };
            wrap(loaded.or_api_error("clCreateProgramWithBinary")?).build(&options)
        };
        if build.is_llvm_ir {
            let bitcode = llvm::Module::parse(&build.code).and_then(|module| module.bitcode());
            return load(&bitcode.map_err(|error| Outcome::Rejected { log: format!("{error:#}") })?);
        }
        let mut first = wrap(match build.route.is_spirv() {
            true => program::create_program_with_il(context, &build.code).or_api_error("clCreateProgramWithIL")?,
            false => create_program_with_source(context, &build.code).or_api_error("clCreateProgramWithSource")?,
        });
        if build.rebuild {
            first = first.build(&options)?;
        }
        for (&id, value) in &build.spec_constants {
            // SAFETY: the size is that of the value.
            unsafe {
                program::set_program_specialization_constant(first.program, id, value.len(), value.as_ptr().cast())
            }
            .or_api_error("clSetProgramSpecializationConstant")?;
        }
        match build.route {
            Route::Source | Route::Spirv | Route::SpirvBackend | Route::SpirvDirect | Route::Module => {
                first.build(&options)
            }
            Route::Binary => {
                let first = first.build(&options)?;
                let binary = first.binary()?;
                drop(first);
                load(&binary)
            }
            Route::Link => {
                let compiled = program::compile_program(first.program, &[device], &options, &[], &[], None, null_mut());
                compiled.map_err(|code| first.failure("clCompileProgram", code))?;
                // SAFETY: the input is a compiled program of this context.
                let linked =
                    unsafe { program::link_program(context, &[device], c"", &[first.program], None, null_mut()) };
                linked.map(wrap).map_err(|code| first.failure("clLinkProgram", code))
            }
        }
    }

    /// Builds `code` as a separate program in the same context, and releases that program.
    pub fn build_and_discard(&self, code: &str) -> Result<(), Outcome> {
        let other =
            create_program_with_source(self.context, code.as_bytes()).or_api_error("clCreateProgramWithSource")?;
        let built = program::build_program(other, &[self.device], c"", None, null_mut());
        // SAFETY: this is the only reference.
        _ = unsafe { program::release_program(other) };
        built.or_api_error("clBuildProgram")
    }

    pub fn binary(&self) -> Result<Vec<u8>, Outcome> {
        let binaries = program::get_program_info(self.program, CL_PROGRAM_BINARIES).or_api_error("clGetProgramInfo")?;
        let binary = binaries.to_vec_vec_uchar().pop().filter(|binary| !binary.is_empty());
        binary.ok_or(Outcome::Unsupported("program binaries".into()))
    }

    fn build(self, options: &CStr) -> Result<BuiltProgram, Outcome> {
        let built = program::build_program(self.program, &[self.device], options, None, null_mut());
        built.map_err(|code| self.failure("clBuildProgram", code)).map(|()| self)
    }

    fn failure(&self, call: &str, code: cl_int) -> Outcome {
        if ![CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE, CL_LINK_PROGRAM_FAILURE].contains(&code) {
            return api_error(call, code);
        }
        let log = program::get_program_build_info(self.program, self.device, CL_PROGRAM_BUILD_LOG).map(String::from);
        let log = log.ok().filter(|log| !log.trim().is_empty() && code != CL_LINK_PROGRAM_FAILURE);
        Outcome::Rejected { log: log.unwrap_or_else(|| format!("{call} gave {}", error_text(code))) }
    }
}
