//! The intercepted API calls, and the state recorded from them. No lock is held while the driver runs.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::{Mutex, MutexGuard};

use crate::api::{Handle, Int, Slot, TABLE, call, info, info_number, original, text};
use crate::record::{self, Launch};

const PLATFORM_VERSION: u32 = 0x901;
const SAMPLER_REFERENCE_COUNT: u32 = 0x1150;
pub const PROGRAM_SOURCE: u32 = 0x1164;

#[derive(Clone)]
pub enum Argument {
    Bytes(Vec<u8>),
    /// A size without a value.
    SizeOnly(usize),
    Svm,
}

/// The inputs of a call to `clCompileProgram`.
#[derive(Clone, Default)]
pub struct Compiled {
    pub source: Vec<u8>,
    pub options: Vec<u8>,
    pub headers: Vec<(Vec<u8>, Vec<u8>)>,
}

/// What the hooks have recorded. Objects are keyed by the addresses of their handles. A new kernel may reuse an
/// address, but every argument is set before a launch, so stale arguments do no harm.
pub struct State {
    pub arguments: BTreeMap<usize, BTreeMap<u32, Argument>>,
    pub samplers: BTreeSet<usize>,
    pub compiled: BTreeMap<usize, Compiled>,
    /// The number of launches so far, by kernel name.
    pub launches: BTreeMap<Vec<u8>, u64>,
}

pub fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State {
        arguments: BTreeMap::new(),
        samplers: BTreeSet::new(),
        compiled: BTreeMap::new(),
        launches: BTreeMap::new(),
    });
    STATE.lock().expect("a panic aborts")
}

extern "C" fn set_argument(kernel: Handle, index: u32, size: usize, value: *const u8) -> Int {
    let status = call!(SetKernelArg(kernel, index, size, value) -> Int);
    if status == 0 {
        let bytes = (!value.is_null()).then(|| unsafe { std::slice::from_raw_parts(value, size) }.to_vec());
        state()
            .arguments
            .entry(kernel as usize)
            .or_default()
            .insert(index, bytes.map_or(Argument::SizeOnly(size), Argument::Bytes));
    }
    status
}

extern "C" fn set_svm_argument(kernel: Handle, index: u32, pointer: Handle) -> Int {
    state().arguments.entry(kernel as usize).or_default().insert(index, Argument::Svm);
    call!(SetKernelArgSvmPointer(kernel, index, pointer) -> Int)
}

extern "C" fn clone_kernel(kernel: Handle, status: *mut Int) -> Handle {
    let (clone, mut state) = (call!(CloneKernel(kernel, status) -> Handle), state());
    let arguments = state.arguments.get(&(kernel as usize)).cloned().unwrap_or_default();
    state.arguments.insert(clone as usize, arguments);
    clone
}

fn remember_sampler(sampler: Handle) -> Handle {
    state().samplers.extend((!sampler.is_null()).then_some(sampler as usize));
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
        state().samplers.remove(&(sampler as usize));
    }
    call!(ReleaseSampler(sampler) -> Int)
}

extern "C" fn create_program_with_binary(
    context: Handle,
    count: u32,
    devices: Handle,
    sizes: Handle,
    binaries: Handle,
    statuses: Handle,
    status: *mut Int,
) -> Handle {
    let program = call!(CreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, status) -> Handle);
    state().compiled.remove(&(program as usize));
    program
}

extern "C" fn compile(
    program: Handle,
    count: u32,
    devices: Handle,
    options: *const c_char,
    header_count: u32,
    headers: *const Handle,
    names: *const *const c_char,
    notify: Handle,
    data: Handle,
) -> Int {
    let status =
        call!(CompileProgram(program, count, devices, options, header_count, headers, names, notify, data) -> Int);
    let source = |program: Handle| text(info(Slot::GetProgramInfo, program, PROGRAM_SOURCE));
    let string = |text: *const c_char| {
        if text.is_null() { Vec::new() } else { unsafe { CStr::from_ptr(text) }.to_bytes().into() }
    };
    if status == 0 {
        let headers =
            (0..header_count as usize).map(|at| unsafe { (string(*names.add(at)), source(*headers.add(at))) });
        let compiled = Compiled { source: source(program), options: string(options), headers: headers.collect() };
        state().compiled.insert(program as usize, compiled);
    }
    status
}

extern "C" fn link(
    context: Handle,
    count: u32,
    devices: Handle,
    options: Handle,
    input_count: u32,
    inputs: *const usize,
    notify: Handle,
    data: Handle,
    status: *mut Int,
) -> Handle {
    let linked =
        call!(LinkProgram(context, count, devices, options, input_count, inputs, notify, data, status) -> Handle);
    let mut state = state();
    let single_input =
        (input_count == 1 && !linked.is_null()).then(|| state.compiled.get(unsafe { &*inputs }).cloned());
    state.compiled.insert(linked as usize, single_input.flatten().unwrap_or_default());
    linked
}

extern "C" fn launch(
    queue: Handle,
    kernel: Handle,
    dimensions: u32,
    offset: *const usize,
    global: *const usize,
    local: *const usize,
    count: u32,
    waits: *const Handle,
    event: Handle,
) -> Int {
    let enqueue = |count: u32, waits: *const Handle| call!(EnqueueNdRangeKernel(queue, kernel, dimensions, offset, global, local, count, waits, event) -> Int);
    // Pass an invalid call straight on, so that the program gets the driver's own error.
    if queue.is_null()
        || kernel.is_null()
        || global.is_null()
        || !(1..=3).contains(&dimensions)
        || (count == 0) != waits.is_null()
    {
        return enqueue(count, waits);
    }
    let sizes = [global, local, offset]
        .map(|it| (!it.is_null()).then(|| unsafe { std::slice::from_raw_parts(it, dimensions as usize) }));
    let waits = if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(waits, count as usize) } };
    record::record_and_enqueue(&Launch { queue, kernel, sizes, waits }, enqueue)
}

extern "C" fn task(queue: Handle, kernel: Handle, count: u32, waits: *const Handle, event: Handle) -> Int {
    launch(queue, kernel, 1, std::ptr::null(), &1, &1, count, waits, event)
}

fn hooks() -> [(Slot, *const c_void); 11] {
    [
        (Slot::SetKernelArg, set_argument as _),
        (Slot::SetKernelArgSvmPointer, set_svm_argument as _),
        (Slot::CloneKernel, clone_kernel as _),
        (Slot::CreateSampler, create_sampler as _),
        (Slot::CreateSamplerWithProperties, create_sampler_with_properties as _),
        (Slot::ReleaseSampler, release_sampler as _),
        (Slot::CreateProgramWithBinary, create_program_with_binary as _),
        (Slot::CompileProgram, compile as _),
        (Slot::LinkProgram, link as _),
        (Slot::EnqueueNdRangeKernel, launch as _),
        (Slot::EnqueueTask, task as _),
    ]
}

pub fn hook_for(function: usize) -> Option<usize> {
    hooks().into_iter().find(|(slot, _)| function != 0 && original(*slot) == function).map(|(_, hook)| hook as usize)
}

unsafe extern "C" {
    fn mprotect(start: usize, length: usize, protection: c_int) -> c_int;
    fn getpagesize() -> c_int;
}

/// Installs the hooks in the dispatch table that all of the driver's objects point to.
pub fn install(platform: Handle) {
    const READ_AND_WRITE: c_int = 3;
    let table = unsafe { *platform.cast::<*mut usize>() };
    TABLE.get_or_init(|| unsafe {
        type Query = unsafe extern "C" fn(Handle, u32, usize, Handle, *mut usize) -> Int;
        let query = std::mem::transmute::<usize, Query>(*table.add(Slot::GetPlatformInfo as usize));
        let version =
            crate::api::query_bytes(|capacity, value, size| query(platform, PLATFORM_VERSION, capacity, value, size));
        // An older driver has a shorter table.
        let last = match version.get(..10) {
            Some(b"OpenCL 1.0" | b"OpenCL 1.1") => Slot::EnqueueTask,
            Some(b"OpenCL 1.2") => Slot::GetKernelArgInfo,
            Some(b"OpenCL 2.0") => Slot::SetKernelArgSvmPointer,
            _ => Slot::CloneKernel,
        } as usize;
        let original = std::slice::from_raw_parts(table, last + 1).to_vec();
        let start = table as usize / getpagesize() as usize * getpagesize() as usize;
        if mprotect(start, table.add(last + 1) as usize - start, READ_AND_WRITE) == 0 {
            let present =
                hooks().into_iter().filter(|(slot, _)| original.get(*slot as usize).is_some_and(|&it| it != 0));
            present.for_each(|(slot, hook)| *table.add(slot as usize) = hook as usize);
        }
        (table as usize, original)
    });
}
