//! A device's capabilities, and whether a case stays within them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::ways::MAX_FAR_BUFFERS;
use super::{Arg, Case, Launch, Need, Route, Std};
use crate::ir::{ImageKind, Program, Space, SpirvForm, VarId, Variable};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Capabilities {
    /// The version of the API, as major and minor.
    pub api: (u32, u32),
    pub stds: BTreeSet<Std>,
    pub offers: BTreeSet<Need>,
    /// The extensions, and the optional features of OpenCL C 3.0 by the names of their macros.
    pub extensions: BTreeSet<String>,
    /// The newest version of SPIR-V that the device accepts, as major and minor.
    pub spirv_version: (u32, u32),
    /// The sub-group sizes that a kernel may require.
    pub sub_group_sizes: BTreeSet<u64>,
    /// The version of `cl_khr_command_buffer`, packed as a `cl_version`.
    pub command_buffer_version: u32,
    pub max_group_items: u64,
    pub max_local_sizes: Vec<u64>,
    pub local_bytes: u64,
    pub constant_args: u64,
    pub constant_bytes: u64,
    pub parameter_bytes: u64,
    pub max_buffer_bytes: u64,
    pub global_bytes: u64,
    pub sub_buffer_align: u64,
    /// The supported image formats, named by [`super::Image::format_name`].
    pub image_formats: BTreeSet<String>,
    /// The largest size along an axis: first for every kind of image but `image2d_t`, then for `image2d_t`.
    pub max_image_sizes: [u64; 2],
}

impl Capabilities {
    pub fn accepts(&self, form: SpirvForm) -> bool {
        self.spirv_version >= (1, form.minor_version().into())
            && form.extension().is_none_or(|name| self.extensions.contains(name))
            && (form != SpirvForm::GenericCasts || self.offers.contains(&Need::Generic))
            && (form != SpirvForm::SetSpecConstants || self.api >= (2, 2))
    }
}

/// A count of objects in constant memory, and their total size. Some drivers apply the size limit for one constant
/// buffer to the total of a launch.
#[derive(Clone, Copy, Default)]
struct ConstantUse {
    count: u64,
    bytes: u64,
}

/// The size of a variable, plus the most padding that its alignment may need.
fn padded_size(program: &Program, variable: &Variable) -> u64 {
    u64::from(program.size_of(&variable.ty) + program.align_of(&variable.ty))
}

/// The total size of a launch's arguments, each aligned to the largest power of two, up to 128, that divides its size.
fn parameter_bytes(launch: &Launch) -> u64 {
    let size = |arg: &Arg| match arg {
        Arg::Scalar(scalar, _) => u64::from(scalar.size()),
        Arg::Bytes { bytes, .. } => bytes.len() as u64,
        Arg::Buffer { .. } | Arg::Local(_) | Arg::Sampler(_) | Arg::Keep => 8,
    };
    launch.args.iter().map(size).fold(0, |end, size| end.next_multiple_of(1 << size.trailing_zeros().min(7)) + size)
}

impl Case {
    fn resolved_launches(&self) -> impl Iterator<Item = Launch> {
        self.resolve().into_iter().flatten().flatten()
    }

    fn variable_sizes_in(&self, space: Space) -> impl Iterator<Item = u64> {
        let variables = self.ir().into_iter().flat_map(|program| program.variables.iter().map(move |it| (program, it)));
        variables.filter(move |(_, it)| it.space == space).map(|(program, it)| padded_size(program, it))
    }

    pub(super) fn local_variable_bytes(&self) -> u64 {
        self.variable_sizes_in(Space::Local).sum()
    }

    /// The most arguments, and the most bytes, that any one launch passes in constant memory.
    fn constant_arguments(&self) -> ConstantUse {
        let Some(program) = self.ir() else { return ConstantUse::default() };
        let is_constant =
            |var: VarId| program.variables[var].ty.as_pointer().is_some_and(|it| it.space == Space::Constant);
        let kernels = program.functions.iter().filter(|function| function.kernel.is_some());
        let count = kernels.map(|kernel| kernel.params.iter().filter(|&&var| is_constant(var)).count()).max();
        let bytes_of = |launch: Launch| {
            let params = program.kernel(&launch.kernel).into_iter().flat_map(|id| &program.functions[id].params);
            let constant = params.zip(&launch.args).filter(|(var, _)| is_constant(**var));
            constant.flat_map(|(_, arg)| arg.buffers()).map(|name| self.buffers[name].size() as u64).sum()
        };
        let bytes = count.filter(|&count| count > 0).and_then(|_| self.resolved_launches().map(bytes_of).max());
        ConstantUse { count: count.unwrap_or(0) as u64, bytes: bytes.unwrap_or(0) }
    }

    /// The limit on constant memory that `members` would exceed if they shared a program.
    pub(super) fn exceeded_constant_limit(members: &[&Case], device: &Capabilities) -> Option<&'static str> {
        let (mut variables, mut arguments) = (ConstantUse::default(), ConstantUse::default());
        for member in members {
            for bytes in member.variable_sizes_in(Space::Constant) {
                variables = ConstantUse { count: variables.count + 1, bytes: variables.bytes + bytes };
            }
            let passed = member.constant_arguments();
            arguments =
                ConstantUse { count: arguments.count.max(passed.count), bytes: arguments.bytes.max(passed.bytes) };
        }
        if variables.count + arguments.count > device.constant_args {
            return Some("more constant arguments");
        }
        (variables.bytes + arguments.bytes > device.constant_bytes).then_some("more constant memory")
    }

    pub fn buffer_bytes(&self) -> u64 {
        let own = self.buffers.values().filter(|buffer| buffer.within.is_none()).map(|buffer| buffer.size() as u64);
        own.sum::<u64>() + self.far_offset().map_or(0, |offset| offset * MAX_FAR_BUFFERS as u64)
    }

    /// Describes something that the case needs and the device lacks, if there is anything.
    pub fn missing_capability(&self, device: &Capabilities) -> Option<String> {
        if self.std != Std::Unspecified && !device.stds.contains(&self.std) {
            return Some(self.std.to_string());
        }
        if let Some(need) = self.needs().difference(&device.offers).next() {
            return Some(need.to_string());
        }
        let mut required_sizes = self.ir().into_iter().flat_map(Program::required_sub_group_sizes);
        if let Some(size) = required_sizes.find(|&size| !device.sub_group_sizes.contains(&size.into())) {
            return Some(format!("sub-groups of {size}"));
        }
        if let Some(program) = self.ir().filter(|_| self.route == Route::SpirvDirect) {
            let (minor, mut forms) = (program.spirv_minor_version(), program.spirv_forms().into_iter());
            let version = (device.spirv_version < (1, minor.into())).then(|| format!("SPIR-V 1.{minor}"));
            if let Some(lack) = version.or(forms.find(|&form| !device.accepts(form)).map(|form| form.name().into())) {
                return Some(lack);
            }
        }
        let mut extensions = self.extensions.iter().map(String::as_str).chain(self.sub_group_extension());
        if let Some(extension) = extensions.find(|name| !device.extensions.contains(*name)) {
            return Some(extension.into());
        }
        for (image, access) in self.buffers.values().filter_map(|buffer| Some((buffer.image.as_ref()?, buffer.access)))
        {
            let limit = device.max_image_sizes[usize::from(image.kind == ImageKind::Plane)];
            if !device.image_formats.contains(&image.format_name(access))
                || image.size.iter().any(|&it| it as u64 > limit)
            {
                return Some(format!(
                    "an {} of CL_{} and CL_{}, sized {:?}",
                    image.kind, image.order, image.channel, image.size
                ));
            }
        }
        let local_variables = self.local_variable_bytes();
        for launch in self.resolved_launches() {
            let mut sizes = launch.range.local.iter().flatten().zip(&device.max_local_sizes);
            if launch.range.group_items() > device.max_group_items || sizes.any(|(size, limit)| size > limit) {
                return Some(format!("work-groups of {}", launch.range.group_items()));
            }
            let local = launch.args.iter().map(|arg| if let Arg::Local(size) = arg { *size as u64 } else { 0 });
            if local.fold(local_variables, u64::saturating_add) > device.local_bytes {
                return Some("more local memory".into());
            }
            if parameter_bytes(&launch) > device.parameter_bytes {
                return Some(format!("{} bytes of arguments", parameter_bytes(&launch)));
            }
        }
        let mut origins = self.buffers.values().filter_map(|buffer| Some(buffer.within.as_ref()?.origin as u64));
        let far = self.far_offset().unwrap_or(0);
        let limits = [
            (
                self.buffers.values().any(|buffer| far + buffer.size() as u64 > device.max_buffer_bytes),
                "larger buffers",
            ),
            (self.buffer_bytes() > device.global_bytes, "more global memory"),
            (origins.any(|origin| !origin.is_multiple_of(device.sub_buffer_align)), "finer sub-buffer alignment"),
        ];
        let exceeded = limits.into_iter().find_map(|(exceeded, what)| exceeded.then_some(what));
        let exceeded = exceeded.or_else(|| Case::exceeded_constant_limit(&[self], device)).map(str::to_owned);
        exceeded.or_else(|| self.earlier.iter().find_map(|earlier| earlier.missing_capability(device)))
    }
}
