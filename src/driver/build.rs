//! A built program, and the scripts that run on it.

use cl3::error_codes::error_text;
use cl3::program::{self, CL_PROGRAM_BINARIES};
use cl3::types::{cl_context, cl_device_id, cl_int};

use super::inspect::Inspector;
use super::interpret::{interpret, pointer};
use super::protocol::{Build, KernelSignature};
use super::storage::Variables;
use super::{llvm, printing, signature, usage};
use crate::case::script::{Recipe, Script, Variable};
use crate::case::{Capabilities, Outcome, Output};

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

pub struct BuiltProgram {
    /// The handles of the program, of its context and of its devices.
    handles: Vec<Variable>,
    variables: Variables,
    release: Script,
    check_arguments: bool,
    limits: Capabilities,
}

impl Drop for BuiltProgram {
    fn drop(&mut self) {
        let release = std::mem::take(&mut self.release);
        _ = self.interpret(release);
    }
}

impl BuiltProgram {
    pub fn new(
        context: cl_context,
        device: cl_device_id,
        limits: &Capabilities,
        build: &Build,
    ) -> Result<BuiltProgram, Outcome> {
        let needs_metadata = build.check_arguments && !build.recipe.route.is_spirv();
        let options = format!("{}{}", build.recipe.options, if needs_metadata { " -cl-kernel-arg-info" } else { "" });
        let (recipe, variables) = (Recipe { options, ..build.recipe.clone() }, Variables::default());
        let script = if build.is_llvm_ir {
            let bitcode = llvm::Module::parse(&recipe.code).and_then(|module| module.bitcode());
            recipe.script_from_binary(bitcode.map_err(|error| Outcome::Rejected { log: format!("{error:#}") })?)
        } else {
            recipe.script()
        };
        variables.write(&Variable::context(), context.expose_provenance() as u64);
        variables.write(&Variable::device(), device.expose_provenance() as u64);
        interpret(script, &variables, Inspector::new(limits, &variables, false))?;
        let (handles, release, check_arguments) = (recipe.handles(), recipe.release_script(), build.check_arguments);
        Ok(BuiltProgram { handles, variables, release, check_arguments, limits: limits.clone() })
    }

    fn interpret(&self, script: Script) -> Result<Vec<Output>, Outcome> {
        let variables = self.variables.for_next_script(&self.handles);
        let result = interpret(script, &variables, Inspector::new(&self.limits, &variables, self.check_arguments));
        // After an error, a command may still write to a variable.
        std::mem::forget(result.is_err().then_some(variables));
        result
    }

    pub fn run(&self, script: Script) -> Outcome {
        usage::allow_extra_memory(script.extra_memory);
        let result = match script.prints {
            false => self.interpret(script),
            true => match printing::capture_stdout(|| self.interpret(script)) {
                Ok((outputs, text)) => {
                    outputs.map(|it| [it, vec![Output { bytes: text.into(), stray_write: false }]].concat())
                }
                Err(error) => Err(Outcome::Unsupported(format!("cannot capture the kernel's printf output: {error}"))),
            },
        };
        result.map_or_else(|failure| failure, Outcome::Ran)
    }

    pub fn signatures(&self) -> Vec<KernelSignature> {
        let [device, program] =
            [Variable::device(), Variable::program()].map(|it| pointer(self.variables.read(&it, 0)));
        signature::all(device, program)
    }

    pub fn binary(&self) -> Option<Vec<u8>> {
        let binaries =
            program::get_program_info(pointer(self.variables.read(&Variable::program(), 0)), CL_PROGRAM_BINARIES);
        binaries.ok()?.to_vec_vec_uchar().pop()
    }
}
