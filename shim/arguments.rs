//! Remembers the arguments of each kernel object, and describes those of a launch.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{c_char, c_void};
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::sync::Mutex;

use crate::api::{Handle, Int, Slot, TABLE, call, info_number, list, lock, original, query_bytes, text};
use crate::folder::FILTER;

const MEM_TYPE: u32 = 0x1100;
const MEM_FLAGS: u32 = 0x1101;
const MEM_SIZE: u32 = 0x1102;
const MEM_PARENT: u32 = 0x1107;
const MEM_OFFSET: u32 = 0x1108;
const IMAGE_FORMAT: u32 = 0x1110;
const IMAGE_ELEMENT_SIZE: u32 = 0x1111;
/// The queries for an image's width, height, depth and array size.
const IMAGE_SIZES: [u32; 4] = [0x1114, 0x1115, 0x1116, 0x1117];
const SAMPLER_REFERENCE_COUNT: u32 = 0x1150;
/// The queries for a sampler's normalized coordinates, addressing mode and filter mode.
const SAMPLER_MODES: [u32; 3] = [0x1152, 0x1153, 0x1154];
const KERNEL_ARGUMENTS: u32 = 0x1191;
const ARGUMENT_TYPE_NAME: u32 = 0x1198;
const EXEC_INFO_SVM_POINTERS: u32 = 0x11B6;
const BUFFER: usize = 0x10F0;
const HOST_CANNOT_READ: usize = 1 << 7 | 1 << 9;

#[derive(Clone)]
enum Argument {
    Bytes(Vec<u8>),
    /// A size without a value.
    SizeOnly(usize),
    Svm,
}

/// The index under which SVM is noted that a kernel reaches only through other pointers.
const INDIRECT: u32 = u32::MAX;

/// Objects are keyed by the addresses of their handles.
static ARGUMENTS: Mutex<BTreeMap<usize, BTreeMap<u32, Argument>>> = Mutex::new(BTreeMap::new());
static SAMPLERS: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());

pub const HOOKS: &[(Slot, *const c_void)] = &[
    (Slot::CreateKernel, create_kernel as _),
    (Slot::CreateKernelsInProgram, create_kernels as _),
    (Slot::CloneKernel, clone_kernel as _),
    (Slot::SetKernelArg, set_argument as _),
    (Slot::SetKernelArgSvmPointer, set_svm_argument as _),
    (Slot::SetKernelExecInfo, set_execution_info as _),
    (Slot::CreateSampler, create_sampler as _),
    (Slot::CreateSamplerWithProperties, create_sampler_with_properties as _),
    (Slot::ReleaseSampler, release_sampler as _),
];

/// A new kernel may have the address of one that was released.
extern "C" fn create_kernel(program: Handle, name: *const c_char, status: *mut Int) -> Handle {
    let kernel = call!(CreateKernel(program, name, status) -> Handle);
    lock(&ARGUMENTS).remove(&(kernel as usize));
    kernel
}

extern "C" fn create_kernels(program: Handle, capacity: u32, kernels: *const usize, count: *mut u32) -> Int {
    let mut created = 0;
    let count = if count.is_null() { &raw mut created } else { count };
    let status = call!(CreateKernelsInProgram(program, capacity, kernels, count) -> Int);
    if status == 0 {
        list(capacity.min(unsafe { *count }), kernels).iter().for_each(|kernel| _ = lock(&ARGUMENTS).remove(kernel));
    }
    status
}

extern "C" fn clone_kernel(kernel: Handle, status: *mut Int) -> Handle {
    let (clone, mut all) = (call!(CloneKernel(kernel, status) -> Handle), lock(&ARGUMENTS));
    let arguments = all.get(&(kernel as usize)).cloned().unwrap_or_default();
    all.insert(clone as usize, arguments);
    clone
}

fn remember(status: Int, kernel: Handle, index: u32, argument: impl FnOnce() -> Argument) -> Int {
    if status == 0 {
        lock(&ARGUMENTS).entry(kernel as usize).or_default().insert(index, argument());
    }
    status
}

extern "C" fn set_argument(kernel: Handle, index: u32, size: usize, value: *const u8) -> Int {
    remember(call!(SetKernelArg(kernel, index, size, value) -> Int), kernel, index, || match value.is_null() {
        true => Argument::SizeOnly(size),
        false => Argument::Bytes(list(size as u32, value).into()),
    })
}

extern "C" fn set_svm_argument(kernel: Handle, index: u32, pointer: Handle) -> Int {
    remember(call!(SetKernelArgSvmPointer(kernel, index, pointer) -> Int), kernel, index, || Argument::Svm)
}

extern "C" fn set_execution_info(kernel: Handle, name: u32, size: usize, value: Handle) -> Int {
    let status = call!(SetKernelExecInfo(kernel, name, size, value) -> Int);
    if name == EXEC_INFO_SVM_POINTERS && size > 0 {
        remember(status, kernel, INDIRECT, || Argument::Svm)
    } else {
        status
    }
}

fn remember_sampler(sampler: Handle) -> Handle {
    lock(&SAMPLERS).extend((!sampler.is_null()).then_some(sampler as usize));
    sampler
}

extern "C" fn create_sampler(
    context: Handle,
    normalized: u32,
    addressing: u32,
    filter: u32,
    status: *mut Int,
) -> Handle {
    remember_sampler(call!(CreateSampler(context, normalized, addressing, filter, status) -> Handle))
}

extern "C" fn create_sampler_with_properties(context: Handle, properties: Handle, status: *mut Int) -> Handle {
    remember_sampler(call!(CreateSamplerWithProperties(context, properties, status) -> Handle))
}

extern "C" fn release_sampler(sampler: Handle) -> Int {
    if info_number(Slot::GetSamplerInfo, sampler, SAMPLER_REFERENCE_COUNT) == 1 {
        lock(&SAMPLERS).remove(&(sampler as usize));
    }
    call!(ReleaseSampler(sampler) -> Int)
}

/// A buffer or an image that a launch takes.
#[derive(Clone)]
pub struct Memory {
    /// The address of the program's handle, which names the files with the contents.
    pub id: usize,
    /// The address of the handle to read from.
    pub handle: usize,
    pub size: usize,
    /// The size in pixels, for an image.
    pub region: Option<[usize; 3]>,
    pub can_host_read: bool,
}

/// The range and the arguments of a launch.
#[derive(Clone)]
pub struct Description {
    pub toml: String,
    pub memory: Vec<Memory>,
}

impl Description {
    pub fn bytes(&self) -> u64 {
        self.memory.iter().map(|it| it.size as u64).sum()
    }
}

/// Returns `bytes` as a handle if they point to one of the driver's objects, which all start with the address of the
/// dispatch table.
fn as_handle(bytes: &[u8]) -> Option<Handle> {
    let (address, mut first) = (usize::from_ne_bytes(bytes.try_into().ok()?), [0; size_of::<usize>()]);
    File::open("/proc/self/mem").and_then(|memory| memory.read_exact_at(&mut first, address as u64)).ok()?;
    (usize::from_ne_bytes(first) == TABLE.get()?.0).then_some(address as Handle)
}

fn describe_memory(object: Handle) -> Result<(Memory, String), String> {
    let [kind, flags, mut size, parent, origin] = [MEM_TYPE, MEM_FLAGS, MEM_SIZE, MEM_PARENT, MEM_OFFSET]
        .map(|name| info_number(Slot::GetMemObjectInfo, object, name));
    let (id, mut region, mut keys) = (object as usize, None, format!("parent = {parent}, origin = {origin}"));
    if kind != BUFFER {
        let ask = |name: u32| info_number(Slot::GetImageInfo, object, name);
        let sizes: Vec<usize> = IMAGE_SIZES.into_iter().map(ask).filter(|&size| size > 0).collect();
        if sizes.is_empty() {
            return Err("it takes a pipe or a queue, which a case cannot hold".into());
        }
        let format = ask(IMAGE_FORMAT) as u64;
        size = ask(IMAGE_ELEMENT_SIZE) * sizes.iter().product::<usize>();
        region = Some([0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1)));
        keys = format!("image = [{kind}, {}, {}], size = {sizes:?}", format as u32, format >> 32);
    }
    let memory = Memory { id, handle: id, size, region, can_host_read: flags & HOST_CANNOT_READ == 0 };
    Ok((memory, format!("memory = {{ id = {id}, flags = {flags}, {keys} }}")))
}

/// Describes a launch of `kernel` with the global size, the local size and the global offset in `sizes`. An error is the
/// reason why the launch cannot be captured.
pub fn describe(kernel: Handle, sizes: [Option<&[usize]>; 3]) -> Result<Description, String> {
    let sizes = ["global", "local", "offset"].into_iter().zip(sizes);
    let toml = sizes.filter_map(|(key, sizes)| Some(format!("{key} = {:?}\n", sizes?))).collect();
    let mut description = Description { toml, memory: Vec::new() };
    let arguments = lock(&ARGUMENTS).get(&(kernel as usize)).cloned().unwrap_or_default();
    let indices = 0..info_number(Slot::GetKernelInfo, kernel, KERNEL_ARGUMENTS) as u32;
    for index in indices.chain(arguments.contains_key(&INDIRECT).then_some(INDIRECT)) {
        let value = match arguments.get(&index).ok_or("an argument was set through an extension")? {
            Argument::Svm => return Err("it takes SVM, whose extent is not known; pass buffers".into()),
            Argument::SizeOnly(size) => format!("room = {size}"),
            Argument::Bytes(bytes) => match as_handle(bytes) {
                Some(sampler) if lock(&SAMPLERS).contains(&(sampler as usize)) => {
                    format!(
                        "sampler = {:?}",
                        SAMPLER_MODES.map(|name| info_number(Slot::GetSamplerInfo, sampler, name))
                    )
                }
                Some(object) => {
                    let (memory, value) = describe_memory(object)?;
                    let is_new = description.memory.iter().all(|other| other.id != memory.id);
                    description.memory.extend(is_new.then_some(memory));
                    value
                }
                None => format!("bytes = {bytes:?}"),
            },
        };
        let ask = |max, to, size| call!(GetKernelArgInfo(kernel, index, ARGUMENT_TYPE_NAME, max, to, size) -> Int);
        let mut name = if original(Slot::GetKernelArgInfo) == 0 { Vec::new() } else { text(query_bytes(ask)) };
        name.retain(|byte| byte.is_ascii_alphanumeric() || b" *_".contains(byte));
        description.toml +=
            &format!("[[arguments]]\ntype = \"{}\"\nvalue = {{ {value} }}\n", String::from_utf8_lossy(&name));
    }
    if description.bytes() > FILTER.max_bytes {
        return Err("its data are past the limit; run the program on a smaller input, or see --max-size".into());
    }
    Ok(description)
}
