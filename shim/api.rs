//! Calls the real driver's functions by their indices in its ICD dispatch table.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::{Mutex, MutexGuard, OnceLock};

pub type Handle = *mut c_void;
pub type Int = i32;

#[derive(Clone, Copy)]
pub enum Slot {
    GetPlatformInfo = 1,
    GetDeviceInfo = 3,
    GetCommandQueueInfo = 12,
    CreateBuffer = 14,
    ReleaseMemObject = 18,
    GetMemObjectInfo = 20,
    GetImageInfo = 21,
    CreateSampler = 22,
    ReleaseSampler = 24,
    GetSamplerInfo = 25,
    CreateProgramWithSource = 26,
    CreateProgramWithBinary = 27,
    BuildProgram = 30,
    GetProgramInfo = 32,
    GetProgramBuildInfo = 33,
    CreateKernel = 34,
    CreateKernelsInProgram = 35,
    SetKernelArg = 38,
    GetKernelInfo = 39,
    WaitForEvents = 41,
    RetainEvent = 43,
    ReleaseEvent = 44,
    EnqueueReadBuffer = 48,
    EnqueueCopyBuffer = 50,
    EnqueueReadImage = 51,
    EnqueueNdRangeKernel = 59,
    EnqueueTask = 60,
    EnqueueNativeKernel = 61,
    CreateUserEvent = 84,
    CreateProgramWithBuiltInKernels = 97,
    CompileProgram = 98,
    LinkProgram = 99,
    GetKernelArgInfo = 101,
    EnqueueBarrierWithWaitList = 106,
    GetExtensionFunctionAddressForPlatform = 107,
    CreateSamplerWithProperties = 133,
    SetKernelArgSvmPointer = 134,
    SetKernelExecInfo = 135,
    CloneKernel = 137,
    CreateProgramWithIl = 138,
    SetProgramSpecializationConstant = 145,
}

/// The dispatch table's address, and its contents before the hooks were installed.
pub static TABLE: OnceLock<(usize, Vec<usize>)> = OnceLock::new();

pub fn original(slot: Slot) -> usize {
    TABLE.get().and_then(|(_, table)| table.get(slot as usize).copied()).unwrap_or(0)
}

/// Calls the driver's own function, which is given by its slot or by `[address]`. Its parameters must have the types of the
/// arguments.
macro_rules! call {
    ([$address:expr]($($arg:expr),*) -> $result:ty) => {{
        let function: usize = $address;
        #[allow(clippy::missing_transmute_annotations, reason = "the arguments give the types")]
        let function: unsafe extern "C" fn($(call!(@any $arg)),*) -> $result = unsafe { std::mem::transmute(function) };
        unsafe { function($($arg),*) }
    }};
    ($slot:ident($($arg:expr),*) -> $result:ty) => {
        call!([$crate::api::original($crate::api::Slot::$slot)]($($arg),*) -> $result)
    };
    (@any $arg:expr) => { _ };
}
pub(crate) use call;

/// Runs a `clGet*Info` query, first for the size and then for the value. `ask` takes the query's last three arguments.
pub fn query_bytes(ask: impl Fn(usize, Handle, *mut usize) -> Int) -> Vec<u8> {
    let mut size = 0;
    let mut bytes = vec![0u8; if ask(0, null_mut(), &mut size) == 0 { size } else { 0 }];
    if bytes.is_empty() || ask(size, bytes.as_mut_ptr().cast(), null_mut()) != 0 {
        bytes.clear();
    }
    bytes
}

/// The value of the property `name` of `object`. The result is empty if the query fails.
pub fn info(slot: Slot, object: Handle, name: u32) -> Vec<u8> {
    type Query = unsafe extern "C" fn(Handle, u32, usize, Handle, *mut usize) -> Int;
    let query = unsafe { std::mem::transmute::<usize, Query>(original(slot)) };
    query_bytes(|capacity, value, size| unsafe { query(object, name, capacity, value, size) })
}

/// The value of a property that is a number or a handle.
pub fn info_number(slot: Slot, object: Handle, name: u32) -> usize {
    info(slot, object, name).iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

pub fn text(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len()));
    bytes
}

/// The caller's array, which may be null if it is empty.
pub fn list<'a, T>(count: u32, start: *const T) -> &'a [T] {
    if start.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(start, count as usize) } }
}

/// A list as the API takes it.
pub fn count_and_start<T>(list: &[T]) -> (u32, *const T) {
    (list.len() as u32, if list.is_empty() { std::ptr::null() } else { list.as_ptr() })
}

pub fn lock<T>(state: &'static Mutex<T>) -> MutexGuard<'static, T> {
    state.lock().expect("a panic aborts")
}
