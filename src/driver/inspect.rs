//! The checks around a script's calls that keep a driver from being blamed: whether a hand-written launch fits its kernel, and
//! whether a kernel fits the device.

use std::collections::HashMap;

use cl3::error_codes::{CL_INVALID_ARG_SIZE, CL_INVALID_KERNEL_NAME};
use cl3::kernel;
use cl3::types::{cl_int, cl_kernel};
use itertools::Itertools;
use parking_lot::Mutex;

use super::build::ApiResult;
use super::interpret::pointer;
use super::protocol::KernelSignature;
use super::signature;
use super::storage::Variables;
use crate::case::script::{Inspection, Value, Variable};
use crate::case::{ArgValue, Capabilities, Outcome, Range};
use crate::ir::Space;

pub struct Inspector<'a> {
    limits: &'a Capabilities,
    device: u64,
    is_hand_written: bool,
    /// For each kernel, the size of each buffer that it takes in constant memory, by argument index.
    constant_buffers: Mutex<HashMap<u64, HashMap<usize, u64>>>,
}

impl<'a> Inspector<'a> {
    pub fn new(limits: &'a Capabilities, variables: &Variables, is_hand_written: bool) -> Inspector<'a> {
        Inspector {
            limits,
            device: variables.read(&Variable::device(), 0),
            is_hand_written,
            constant_buffers: Mutex::default(),
        }
    }

    fn signature(&self, kernel: u64) -> Option<KernelSignature> {
        self.is_hand_written.then(|| signature::of(pointer(self.device), pointer(kernel))).flatten()
    }

    /// `first_argument` is that of the call, and `evaluate` gives the bits of a handle.
    pub fn before(
        &self,
        inspection: &Inspection,
        first_argument: u64,
        evaluate: impl Fn(&Value) -> u64,
    ) -> Result<(), Outcome> {
        match inspection {
            Inspection::Creation(_) => Ok(()),
            Inspection::Argument(index, value, bytes) => {
                self.check_argument(first_argument, *index, value, *bytes as u64)
            }
            Inspection::Launch(kernel, device, arguments, range) => {
                let signature = self.signature(evaluate(kernel));
                signature.iter().try_for_each(|it| it.check_launch(*arguments, range)).map_err(Outcome::Misfit)?;
                self.check_resources(pointer(evaluate(kernel)), evaluate(device), range)
            }
        }
    }

    pub fn after(&self, inspection: &Inspection, variables: &Variables, status: cl_int) -> Result<(), Outcome> {
        match (inspection, status) {
            (Inspection::Creation(name), CL_INVALID_KERNEL_NAME) if self.is_hand_written => {
                let kernels = signature::all(pointer(self.device), pointer(variables.read(&Variable::program(), 0)));
                let names = kernels.into_iter().map(|kernel| kernel.name).join("`, `");
                Err(Outcome::Misfit(format!("launch: there is no kernel `{name}`; the program has `{names}`")))
            }
            (Inspection::Argument(index, ..), CL_INVALID_ARG_SIZE) if self.is_hand_written => {
                Err(Outcome::Misfit(format!("args[{index}]: its size differs from the size of the kernel's parameter")))
            }
            _ => Ok(()),
        }
    }

    fn check_argument(&self, kernel: u64, index: usize, value: &ArgValue, bytes: u64) -> Result<(), Outcome> {
        let Some(signature) = self.signature(kernel) else { return Ok(()) };
        signature.check_argument(index, value).map_err(Outcome::Misfit)?;
        let mut all = self.constant_buffers.lock();
        let sizes = all.entry(kernel).or_default();
        sizes.extend((signature.parameters[index].space == Space::Constant).then_some((index, bytes)));
        let fits = sizes.len() as u64 <= self.limits.constant_args
            && sizes.values().sum::<u64>() <= self.limits.constant_bytes;
        if fits { Ok(()) } else { Err(Outcome::Unsupported("more constant memory".into())) }
    }

    fn check_resources(&self, kernel: cl_kernel, device: u64, range: &Range) -> Result<(), Outcome> {
        let ask = |name: u32| {
            kernel::get_kernel_work_group_info(kernel, pointer(device), name).or_api_error("clGetKernelWorkGroupInfo")
        };
        if range.group_items() > ask(kernel::CL_KERNEL_WORK_GROUP_SIZE)?.to_size() as u64 {
            return Err(Outcome::Unsupported(format!("work-groups of {} for this kernel", range.group_items())));
        }
        if ask(kernel::CL_KERNEL_LOCAL_MEM_SIZE)?.to_ulong() > self.limits.local_bytes {
            return Err(Outcome::Unsupported("more local memory".into()));
        }
        Ok(())
    }
}
