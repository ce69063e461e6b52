//! Queries a built kernel's signature, and checks a hand-written launch against it.

use cl3::kernel::{self, CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ADDRESS_LOCAL};
use cl3::types::{cl_device_id, cl_kernel, cl_program};
use itertools::Itertools;

use super::protocol::{KernelSignature, Parameter};
use crate::case::{ArgValue, At, Object, Range};
use crate::ir::{Num, Space};

pub fn all(device: cl_device_id, program: cl_program) -> Vec<KernelSignature> {
    let kernels = kernel::create_kernels_in_program(program).unwrap_or_default();
    kernels.into_iter().filter_map(|kernel| of(device, kernel)).collect()
}

/// The signature of `kernel`, or `None` if the driver keeps no argument metadata.
pub fn of(device: cl_device_id, kernel: cl_kernel) -> Option<KernelSignature> {
    let parameter = |index: u32| {
        let info = |name: u32| kernel::get_kernel_arg_info(kernel, index, name).ok();
        let space = match info(kernel::CL_KERNEL_ARG_ADDRESS_QUALIFIER)?.to_uint() {
            CL_KERNEL_ARG_ADDRESS_GLOBAL => Space::Global,
            CL_KERNEL_ARG_ADDRESS_CONSTANT => Space::Constant,
            CL_KERNEL_ARG_ADDRESS_LOCAL => Space::Local,
            _ => Space::Private,
        };
        let qualifiers = info(kernel::CL_KERNEL_ARG_TYPE_QUALIFIER)?.to_ulong();
        let type_name = String::from(info(kernel::CL_KERNEL_ARG_TYPE_NAME)?).replace("unsigned ", "u");
        let has_access = info(kernel::CL_KERNEL_ARG_ACCESS_QUALIFIER)?.to_uint() != kernel::CL_KERNEL_ARG_ACCESS_NONE;
        Some(Parameter {
            name: info(kernel::CL_KERNEL_ARG_NAME)?.into(),
            // Some drivers give plain pointers an access qualifier too.
            is_opaque: (has_access && space != Space::Private && !type_name.ends_with('*'))
                || is_opaque_type(&type_name),
            type_name,
            space,
            read_only: space == Space::Constant || qualifiers & u64::from(kernel::CL_KERNEL_ARG_TYPE_CONST) != 0,
        })
    };
    let count = kernel::get_kernel_info(kernel, kernel::CL_KERNEL_NUM_ARGS).ok()?.to_uint();
    let required = kernel::get_kernel_work_group_info(kernel, device, kernel::CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    let required = required.ok().and_then(|size| size.to_vec_size().into_iter().map(|it| it as u64).collect_array());
    Some(KernelSignature {
        name: kernel::get_kernel_info(kernel, kernel::CL_KERNEL_FUNCTION_NAME).ok()?.into(),
        parameters: (0..count).map(parameter).collect::<Option<_>>()?,
        required_size: required.filter(|size| size[0] > 0),
    })
}

pub fn is_opaque_type(name: &str) -> bool {
    ["sampler_t", "queue_t"].contains(&name)
        || ["image1d_", "image2d_", "image3d_"].iter().any(|it| name.starts_with(it))
}

impl Parameter {
    /// The parameter's type or pointee type, if that is a built-in scalar or vector.
    pub fn num(&self) -> Option<Num> {
        Num::named(&self.type_name)
    }
}

impl KernelSignature {
    pub fn check_argument(&self, index: usize, value: &ArgValue) -> Result<(), String> {
        let count = self.parameters.len();
        let parameter = self.parameters.get(index).ok_or(format!("args: `{}` takes only {count}", self.name))?;
        let (fits, wanted) = match (parameter.space, value, parameter.num()) {
            _ if parameter.type_name == "sampler_t" => {
                (matches!(value, ArgValue::Sampler(_)), "{ sampler = { … } }".into())
            }
            // An unknown type may be a typedef of `sampler_t`.
            (Space::Private, ArgValue::Sampler(_), None) => (true, String::new()),
            (_, ArgValue::Memory(At(Object::Image(_), _)), _) => (parameter.is_opaque, "no image".into()),
            _ if parameter.is_opaque => {
                (false, "a buffer with `image`, or is a pipe or a queue, which a case cannot pass".into())
            }
            (Space::Local, _, _) => (matches!(value, ArgValue::Local(_)), "{ local = BYTES }".into()),
            (Space::Private, ArgValue::Scalar(scalar, _), Some(num)) if !num.is_vector() => {
                (*scalar == num.scalar, format!("{{ {num} = NUMBER }}"))
            }
            (Space::Private, _, Some(num)) => {
                let fits = matches!(value, ArgValue::Bytes(bytes, _) if bytes.len() == num.size() as usize);
                (fits, format!("a value of {} bytes", num.size()))
            }
            (Space::Private, _, None) => {
                (matches!(value, ArgValue::Scalar(..) | ArgValue::Bytes(..)), "a value".into())
            }
            (_, ArgValue::Bytes(null, _), _) if null.iter().all(|&byte| byte == 0) => (true, String::new()),
            _ => (matches!(value, ArgValue::Memory(_)), "{ buffer = NAME }".into()),
        };
        let Parameter { name, type_name, .. } = parameter;
        if fits {
            Ok(())
        } else {
            Err(format!("args[{index}]: `{type_name} {name}` of `{}` needs {wanted}", self.name))
        }
    }

    pub fn check_launch(&self, arguments: usize, range: &Range) -> Result<(), String> {
        if arguments != self.parameters.len() {
            return Err(format!("args: `{}` takes {}, and {arguments} are given", self.name, self.parameters.len()));
        }
        let local = range.local.as_ref().map(|local| local.iter().copied().pad_using(3, |_| 1).collect_vec());
        match self.required_size.filter(|required| local.as_deref() != Some(required)) {
            Some(required) => Err(format!("local: `{}` requires {required:?}", self.name)),
            None => Ok(()),
        }
    }
}
