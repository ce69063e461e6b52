//! Puts the hooks into the driver's dispatch table.

use std::ffi::{c_int, c_void};

use crate::api::{Handle, Int, Slot, TABLE, original, query_bytes};
use crate::{arguments, command_buffer, folder, launch, program, record};

const PLATFORM_VERSION: u32 = 0x901;

fn hooks() -> impl Iterator<Item = (Slot, *const c_void)> {
    [arguments::HOOKS, program::HOOKS, launch::HOOKS, record::HOOKS, command_buffer::HOOKS]
        .into_iter()
        .flatten()
        .copied()
}

pub fn hook_for(function: usize) -> Option<usize> {
    hooks().find(|(slot, _)| function != 0 && original(*slot) == function).map(|(_, hook)| hook as usize)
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
        let version = query_bytes(|capacity, value, size| query(platform, PLATFORM_VERSION, capacity, value, size));
        // An older driver has a shorter table.
        let last = match version.get(..10) {
            Some(b"OpenCL 1.0") => Slot::EnqueueNativeKernel,
            Some(b"OpenCL 1.1") => Slot::CreateUserEvent,
            Some(b"OpenCL 1.2") => Slot::GetExtensionFunctionAddressForPlatform,
            Some(b"OpenCL 2.0") => Slot::SetKernelExecInfo,
            Some(b"OpenCL 2.1") => Slot::CreateProgramWithIl,
            _ => Slot::SetProgramSpecializationConstant,
        } as usize;
        let original = std::slice::from_raw_parts(table, last + 1).to_vec();
        let start = table as usize / getpagesize() as usize * getpagesize() as usize;
        if mprotect(start, table.add(last + 1) as usize - start, READ_AND_WRITE) == 0 {
            let present = hooks().filter(|(slot, _)| original.get(*slot as usize).is_some_and(|&it| it != 0));
            present.for_each(|(slot, hook)| *table.add(slot as usize) = hook as usize);
            folder::mark_hooked();
        }
        (table as usize, original)
    });
}
