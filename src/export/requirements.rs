//! The checks that `repro.c` makes on a device before it runs a case.

use itertools::Itertools;

use super::repro::c_string;
use crate::case::script::{COMMANDS_WITH_PROPERTIES, Dialect, packed_version};
use crate::case::{Access, BUFFER_IMAGE_PITCH, Case, Need, Std};

/// The arguments of each call to `require` that the case needs.
pub(super) fn requirements(case: &Case, extra_needs: &[Need], dialect: &Dialect) -> Vec<String> {
    let version_2 = |query: &str| format!("property({query}) || mentions(CL_DEVICE_VERSION, \"OpenCL 2\")");
    let test = |need: Need| {
        let test = match need {
            Need::Doubles => "property(CL_DEVICE_DOUBLE_FP_CONFIG)".into(),
            Need::Int64 => {
                "mentions(CL_DEVICE_PROFILE, \"FULL\") || mentions(CL_DEVICE_EXTENSIONS, \"cles_khr_int64\")".into()
            }
            Need::FullProfile => "mentions(CL_DEVICE_PROFILE, \"FULL\")".into(),
            Need::Generic => version_2("CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT"),
            Need::Collectives => version_2("CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT"),
            Need::NonUniform => version_2("CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT"),
            Need::ProgramGlobals => "property(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE)".into(),
            Need::Svm => "property(CL_DEVICE_SVM_CAPABILITIES)".into(),
            Need::FineSvm => "property(CL_DEVICE_SVM_CAPABILITIES) & CL_DEVICE_SVM_FINE_GRAIN_BUFFER".into(),
            Need::Clone => {
                "!mentions(CL_DEVICE_VERSION, \"OpenCL 1.\") && !mentions(CL_DEVICE_VERSION, \"OpenCL 2.0\")".into()
            }
            Need::OutOfOrder => "property(CL_DEVICE_QUEUE_PROPERTIES) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE".into(),
            Need::Linker => "property(CL_DEVICE_LINKER_AVAILABLE)".into(),
            Need::Spirv => "mentions(CL_DEVICE_IL_VERSION, \"SPIR-V\")".into(),
            Need::Images => "property(CL_DEVICE_IMAGE_SUPPORT)".into(),
            Need::ArrayWrites | Need::FloatFiltering => {
                let by_extension =
                    if need == Need::ArrayWrites { " || claims(\"cles_khr_2d_image_array_writes\")" } else { "" };
                format!(
                    "mentions(CL_DEVICE_PROFILE, \"FULL\") || !mentions(CL_DEVICE_VERSION, \"OpenCL 1.\"){by_extension}"
                )
            }
            Need::AcquireRelease | Need::SequentialConsistency | Need::DeviceScope => {
                format!("claims(\"{}\") || mentions(CL_DEVICE_VERSION, \"OpenCL 2\")", need.extensions()[0])
            }
            Need::SubGroups => format!("claims(\"{}\")", case.sub_group_extension().unwrap_or(need.extensions()[0])),
            Need::HalfArithmetic => "claims(\"cl_khr_fp16\")".into(),
            Need::NearestHalves => {
                "claims(\"cl_khr_fp16\") && property(0x1033 /* CL_DEVICE_HALF_FP_CONFIG */) & CL_FP_ROUND_TO_NEAREST"
                    .into()
            }
            Need::CommandBuffers => {
                // The recording calls have other parameters before this version.
                let relation =
                    if dialect.device.command_buffer_version >= COMMANDS_WITH_PROPERTIES { ">=" } else { "<" };
                let name = "\"cl_khr_command_buffer\"";
                format!("claims({name}) && version_of({name}) {relation} {COMMANDS_WITH_PROPERTIES:#x}")
            }
            Need::MutableDispatch => {
                format!("version_of(\"cl_khr_command_buffer_mutable_dispatch\") >= {:#x}", packed_version(0, 9, 2))
            }
            Need::SubDevices => "property(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) >= 2".into(),
            Need::ImagesOverBuffers => {
                let alignment = "property(CL_DEVICE_IMAGE_PITCH_ALIGNMENT)";
                format!("{alignment} && {BUFFER_IMAGE_PITCH} % {alignment} == 0")
            }
            _ if need.extensions().is_empty() => return None,
            _ => need.extensions().iter().map(|name| format!("claims(\"{name}\")")).join(" && "),
        };
        Some(format!("{test}, \"{need}\""))
    };
    let mut all = case.needs().iter().chain(extra_needs).copied().filter_map(test).collect_vec();
    all.extend(case.extensions.iter().map(|name| format!("claims({0}), {0}", c_string(name))));
    if case.buffers.values().any(|buffer| !buffer.bounds.is_empty()) {
        all.extend(case.profile.need().and_then(test));
    }
    if case.mistakes.iter().any(|mistake| mistake.is_command()) {
        all.push(
            "property(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU, \"a CPU, as a GPU might carry out its mistake\"".into(),
        );
    }
    if case.std >= Std::Cl20 {
        let major = if case.std == Std::Cl20 { 2 } else { 3 };
        all.push(format!("speaks({major}) && !mentions(CL_DEVICE_VERSION, \"OpenCL 1.\"), \"{}\"", case.std));
    }
    let group = case.launches().map(|launch| launch.range.group_items()).max().filter(|&items| items > 16);
    all.extend(group.map(|items| format!("property(CL_DEVICE_MAX_WORK_GROUP_SIZE) >= {items}, \"larger groups\"")));
    for (image, access) in case.buffers.values().filter_map(|buffer| Some((buffer.image.as_ref()?, buffer.access))) {
        let flags = match access {
            Access::ReadWrite => "CL_MEM_READ_WRITE",
            Access::ReadOnly => "CL_MEM_READ_ONLY",
            Access::WriteOnly => "CL_MEM_WRITE_ONLY",
        };
        let (kind, order, channel) = (image.kind.code(), image.order, image.channel);
        all.push(format!("has_format({flags}, {kind:#x}, CL_{order}, CL_{channel}), \"another image format\""));
    }
    all.extend(
        case.far_offset().map(|it| format!("property(CL_DEVICE_MAX_MEM_ALLOC_SIZE) > {it}, \"larger buffers\"")),
    );
    let origins = case.buffers.values().filter_map(|buffer| Some(buffer.within.as_ref()?.origin * 8));
    all.extend(
        origins.map(|bits| format!("{bits} % property(CL_DEVICE_MEM_BASE_ADDR_ALIGN) == 0, \"finer alignment\"")),
    );
    all
}
