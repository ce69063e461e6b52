//! Queries the loaded driver for its platforms, devices and capabilities.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::CStr;
use std::path::{Path, PathBuf};

use cl3::command_queue::CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
use itertools::Itertools;
use opencl3::device::{
    CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, CL_DEVICE_SVM_FINE_GRAIN_BUFFER, CL_DEVICE_TYPE_ACCELERATOR, CL_DEVICE_TYPE_CPU,
    CL_DEVICE_TYPE_GPU, CL_FP_INF_NAN, CL_FP_ROUND_TO_NEAREST, Device,
};
use opencl3::error_codes::{ClError, error_text};
use opencl3::platform::{Platform, get_platforms};
use procfs::process::{MMapPath, Process};
use strum::VariantArray;

use super::host::Host;
use super::llvm::is_llvm;
use super::protocol::{Description, DeviceInfo};
use super::sanitizer;
use crate::case::script::packed_version;
use crate::case::{BUFFER_IMAGE_PITCH, Capabilities, Need, Std};

/// `CL_DEVICE_TYPE_ALL`. Only the low 32 bits are set, because some drivers reject a mask with all 64.
const ALL_TYPES: u64 = 0xFFFF_FFFF;
/// The error code that `opencl3` returns when it cannot load `libOpenCL`.
const NO_LOADER: i32 = -2000;

pub fn devices() -> Vec<Device> {
    let ids = |platform: Platform| platform.get_devices(ALL_TYPES).unwrap_or_default();
    get_platforms().unwrap_or_default().into_iter().flat_map(ids).map(Device::new).collect()
}

pub fn describe(library: &str) -> Result<Description, String> {
    let platforms = match get_platforms() {
        Ok(platforms) if !platforms.is_empty() => platforms,
        Err(ClError(NO_LOADER)) => {
            return Err(
                "the OpenCL loader libOpenCL.so.1 is missing; install ocl-icd-libopencl1 or its equivalent".into()
            );
        }
        // The ICD loader does not say why a driver failed to load, so ask the dynamic linker.
        //
        // SAFETY: this process exists to run the driver's code, including its initialisers.
        _ => match unsafe { libloading::Library::new(library) } {
            Ok(_) => return Err("it loads, but offers no OpenCL platform".into()),
            Err(error) => return Err(format!("{:#}", anyhow::Error::new(error))),
        },
    };
    let query = || -> Result<Description, ClError> {
        Ok(Description {
            platforms: platforms.iter().map(Platform::name).try_collect()?,
            devices: devices().iter().map(device_info).try_collect()?,
            notes: platforms.iter().flat_map(enumeration_notes).collect(),
            sanitizer_to_preload: sanitizer_to_preload(),
        })
    };
    query().map_err(|error| format!("a query failed with {error}"))
}

fn enumeration_notes(platform: &Platform) -> [String; 2] {
    let list = |kind: u64| platform.get_devices(kind);
    let kinds = [CL_DEVICE_TYPE_CPU, CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ACCELERATOR];
    let all = list(ALL_TYPES).unwrap_or_default();
    let consistent = kinds.into_iter().chain([kinds[0] | kinds[1]]).all(|kind| {
        let claimed = all.iter().copied().filter(|&id| Device::new(id).dev_type().is_ok_and(|own| own & kind != 0));
        list(kind).is_ok_and(|listed| listed.into_iter().sorted().eq(claimed.sorted()))
    });
    let answer = |(name, kind): (&str, u64)| match list(kind) {
        Ok(devices) => format!("{name} lists {}", devices.len()),
        Err(error) => format!("{name} gives {}", error_text(error.0)),
    };
    let invalid = [("sign-extended ALL", u64::MAX), ("0", 0), ("1 << 40", 1 << 40)];
    [
        format!(
            "valid device types: the lists {} with each device's type",
            if consistent { "agree" } else { "DISAGREE" }
        ),
        format!("invalid device types: {}", invalid.map(answer).join(", ")),
    ]
}

/// The major and minor version in a string such as "OpenCL 3.0 …" or "OpenCL C 1.2 …".
fn parse_version(text: &str) -> (u32, u32) {
    let number =
        |word: &str| word.split_once('.').and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok()));
    text.split_whitespace().find_map(number).unwrap_or((1, 0))
}

fn device_info(device: &Device) -> Result<DeviceInfo, ClError> {
    let (platform, libraries) = (Platform::new(device.platform()?), loaded_libraries());
    let context = device.image_support()?.then(|| opencl3::context::Context::from_device(device));
    let image_formats = context.and_then(Result::ok).map(|it| super::images::formats(it.get())).unwrap_or_default();
    let names = || libraries.iter().filter_map(|path| path.file_name()?.to_str());
    Ok(DeviceInfo {
        platform: platform.name()?,
        platform_version: platform.version()?,
        name: device.name()?,
        version: device.version()?,
        driver_version: device.driver_version()?,
        llvm: names().find(|name| is_llvm(Path::new(name))).map(Into::into),
        spirv_translator: names().find(|name| name.starts_with("libLLVMSPIRVLib")).map(Into::into),
        build: build_fingerprint(&libraries),
        is_little_endian: device.endian_little()?,
        // A simulator claims to be every kind of device.
        is_gpu: device.dev_type()? & CL_DEVICE_TYPE_CPU == 0,
        capabilities: Capabilities { image_formats, ..capabilities(device)? },
        // The parent fills this in, as a worker cannot tell inherited variables from the ones that clfuzz set.
        host: Host::default(),
    })
}

/// The path of the AddressSanitizer runtime, if the driver loaded it and it was not preloaded.
fn sanitizer_to_preload() -> Option<String> {
    let is_runtime = |path: &PathBuf| path.file_name().is_some_and(|it| sanitizer::is_runtime(&it.to_string_lossy()));
    loaded_libraries()
        .into_iter()
        .find(is_runtime)
        .filter(|_| !sanitizer::is_active())
        .map(|it| it.display().to_string())
}

pub(super) fn loaded_libraries() -> BTreeSet<PathBuf> {
    let maps = Process::myself().and_then(|process| process.maps()).into_iter().flatten();
    let files = maps.filter_map(|map| if let MMapPath::Path(path) = map.pathname { Some(path) } else { None });
    files.filter(|path| path.to_string_lossy().contains(".so")).collect()
}

/// A hash of the sizes and modification times of `libraries`.
fn build_fingerprint(libraries: &BTreeSet<PathBuf>) -> String {
    let stamps =
        libraries.iter().filter_map(|path| path.metadata().ok()).map(|file| (file.len(), file.modified().ok()));
    blake3::hash(format!("{:?}", stamps.collect_vec()).as_bytes()).to_hex()[..12].to_owned()
}

/// The conditions of the needs of host programs, and the version of `cl_khr_command_buffer`.
fn runtime_offers(device: &Device, api: (u32, u32), extensions: &BTreeSet<String>) -> ([(Need, bool); 7], u32) {
    use opencl_sys::*;
    let versions = device.extensions_with_version().ok().filter(|_| api >= (3, 0)).unwrap_or_default();
    let version = |name: &CStr| {
        versions.iter().find(|it| CStr::from_bytes_until_nul(&it.name) == Ok(name)).map_or(0, |it| it.version)
    };
    // Drivers log an unknown query as an error, so only the queries of claimed extensions are asked.
    let has_bits = |extension: &str, query: u32, bits: u64| {
        let answer = extensions.contains(extension).then(|| device.get_data(query).unwrap_or_default());
        answer.is_some_and(|bytes| bytes.iter().rev().fold(0, |all, &byte| all << 8 | u64::from(byte)) & bits == bits)
    };
    let has_usm = |query: u32| has_bits("cl_intel_unified_shared_memory", query, CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL);
    let by_counts = device.partition_properties().unwrap_or_default().contains(&CL_DEVICE_PARTITION_BY_COUNTS);
    let parts = device.partition_max_sub_devices().unwrap_or(0).min(device.max_compute_units().unwrap_or(0));
    let has_buffer_images = api.0 == 2 || extensions.contains("cl_khr_image2d_from_buffer");
    let pitch_fits = || device.image_pitch_alignment().is_ok_and(|it| BUFFER_IMAGE_PITCH.is_multiple_of(it as usize));
    let unordered = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    let mutable = "cl_khr_command_buffer_mutable_dispatch";
    let offers = [
        (
            Need::UnorderedCommandBuffers,
            version(c"cl_khr_command_buffer") >= packed_version(0, 9, 6)
                && has_bits(
                    "cl_khr_command_buffer",
                    CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR,
                    unordered,
                ),
        ),
        (
            Need::MutableDispatch,
            version(c"cl_khr_command_buffer_mutable_dispatch") >= packed_version(0, 9, 2)
                && has_bits(mutable, CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR, CL_MUTABLE_DISPATCH_ARGUMENTS_KHR),
        ),
        (Need::SubDevices, by_counts && parts >= 2),
        (Need::ImagesOverBuffers, has_buffer_images && pitch_fits()),
        (Need::HostUsm, has_usm(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL)),
        (Need::DeviceUsm, has_usm(CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL)),
        (Need::SharedUsm, has_usm(CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL)),
    ];
    (offers, version(c"cl_khr_command_buffer"))
}

pub fn capabilities(device: &Device) -> Result<Capabilities, ClError> {
    let (api, language) = (parse_version(&device.version()?), parse_version(&device.opencl_c_version()?));
    // A driver may answer queries from a later API version than it reports. Such answers are ignored.
    let if_opencl_3 = |versions: Result<Vec<_>, ClError>| versions.ok().filter(|_| api >= (3, 0)).unwrap_or_default();
    let listed = if_opencl_3(device.opencl_c_all_versions())
        .iter()
        .map(|it| (it.version >> 22, it.version >> 12 & 0x3ff))
        .collect_vec();
    let is_supported = |std: &Std| {
        let version = parse_version(&std.to_string()[2..]);
        listed.contains(&version) || (version <= language && (version < (2, 0) || listed.is_empty()))
    };
    let stds: BTreeSet<Std> =
        Std::VARIANTS.iter().copied().filter(|&it| it != Std::Unspecified).filter(is_supported).collect();
    let features = if_opencl_3(device.opencl_c_features());
    let features = features.iter().filter_map(|it| CStr::from_bytes_until_nul(&it.name).ok()?.to_str().ok());
    let mut extensions: BTreeSet<String> =
        device.extensions()?.split_whitespace().chain(features).map(Into::into).collect();
    let has_doubles = device.double_fp_config().is_ok_and(|config| config != 0);
    extensions.extend(has_doubles.then(|| "cl_khr_fp64".into()));
    // The optional features of OpenCL C 3.0 are mandatory in 2.0, except sub-groups, which are an extension in 2.0.
    let has_feature = |name: &str| match name {
        _ if api.0 != 2 || !name.starts_with("__opencl_c_") => extensions.contains(name),
        "__opencl_c_subgroups" => extensions.contains("cl_khr_subgroups"),
        _ => true,
    };
    let is_full = !device.profile()?.contains("EMBEDDED");
    let languages = device.il_version().ok().filter(|_| api >= (2, 1)).unwrap_or_default();
    let spirv_version =
        languages.split_whitespace().filter_map(|it| it.strip_prefix("SPIR-V_")).map(parse_version).max();
    let svm = if api >= (2, 0) && device.address_bits()? == 64 { device.svm_capabilities().unwrap_or(0) } else { 0 };
    let ieee = CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
    let halves = if extensions.contains("cl_khr_fp16") { device.half_fp_config().unwrap_or(0) } else { 0 };
    let has_all = |need: &Need| !need.extensions().is_empty() && need.extensions().iter().all(|it| has_feature(it));
    let other_axes = [
        device.image3d_max_width(),
        device.image3d_max_height(),
        device.image3d_max_depth(),
        device.image_max_array_size(),
    ];
    let minimum = |sizes: &[Result<usize, ClError>]| sizes.iter().flatten().min().map_or(0, |&size| size as u64);
    let offers = [
        (Need::HalfArithmetic, halves & CL_FP_INF_NAN != 0),
        (Need::NearestHalves, halves & CL_FP_ROUND_TO_NEAREST != 0),
        (Need::Images, device.image_support()?),
        (Need::ArrayWrites, is_full || api >= (2, 0) || extensions.contains("cles_khr_2d_image_array_writes")),
        (Need::FloatFiltering, is_full || api >= (2, 0)),
        (Need::Floats, device.single_fp_config()? & ieee == ieee),
        (Need::Doubles, has_doubles),
        (Need::Int64, is_full || extensions.contains("cles_khr_int64") || extensions.contains("__opencl_c_int64")),
        (Need::FullProfile, is_full),
        (Need::Generic, has_feature("__opencl_c_generic_address_space")),
        (Need::ProgramGlobals, has_feature("__opencl_c_program_scope_global_variables")),
        (Need::Collectives, has_feature("__opencl_c_work_group_collective_functions")),
        (Need::NonUniform, api.0 == 2 || (api.0 > 2 && device.non_uniform_work_group_support() == Ok(true))),
        (Need::SubBuffers, api >= (1, 1)),
        (Need::Svm, svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER != 0),
        (Need::FineSvm, svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER != 0),
        (Need::Clone, api >= (2, 1)),
        (Need::OutOfOrder, device.queue_on_host_properties()? & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE != 0),
        (Need::Linker, device.linker_available() == Ok(true)),
        (Need::Spirv, spirv_version.is_some() && device.address_bits()? == 64),
    ];
    let (runtime_offers, command_buffer_version) = runtime_offers(device, api, &extensions);
    // A need that has both extensions and a condition of its own is offered only if all of them hold.
    let conditions: BTreeMap<Need, bool> = offers.into_iter().chain(runtime_offers).collect();
    let is_offered = |need: &Need| match conditions.get(need) {
        Some(&holds) => holds && need.extensions().iter().all(|it| has_feature(it)),
        None => has_all(need),
    };
    const SUB_GROUP_SIZES_INTEL: u32 = 0x4108;
    let sizes = extensions.contains("cl_intel_required_subgroup_size").then(|| device.get_data(SUB_GROUP_SIZES_INTEL));
    let sizes = sizes.and_then(Result::ok).unwrap_or_default();
    Ok(Capabilities {
        sub_group_sizes: sizes.as_chunks().0.iter().map(|&size| usize::from_ne_bytes(size) as u64).collect(),
        api,
        stds,
        offers: Need::VARIANTS.iter().copied().filter(is_offered).collect(),
        command_buffer_version,
        image_formats: BTreeSet::new(),
        max_image_sizes: [minimum(&other_axes), minimum(&[device.image2d_max_width(), device.image2d_max_height()])],
        extensions,
        spirv_version: spirv_version.unwrap_or_default(),
        constant_bytes: device.max_constant_buffer_size()?,
        parameter_bytes: device.max_parameter_size()? as u64,
        global_bytes: device.global_mem_size()?,
        max_group_items: device.max_work_group_size()? as u64,
        max_local_sizes: device.max_work_item_sizes()?.into_iter().map(|size| size as u64).collect(),
        local_bytes: device.local_mem_size()?,
        constant_args: device.max_constant_args()?.into(),
        max_buffer_bytes: device.max_mem_alloc_size()?,
        sub_buffer_align: (u64::from(device.mem_base_addr_align()?) / 8).max(1),
    })
}
