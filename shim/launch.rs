//! Intercepts the launches that a program enqueues directly.

use std::ffi::c_void;
use std::ptr::null;

use crate::api::{Handle, Int, Slot, call, list};
use crate::arguments::describe;
use crate::record::{Chain, Kernel, Record};

pub const HOOKS: &[(Slot, *const c_void)] = &[
    (Slot::EnqueueNdRangeKernel, launch as _),
    (Slot::EnqueueTask, task as _),
    (Slot::EnqueueNativeKernel, native as _),
];

/// The global size, the local size and the global offset, unless the call that has them is invalid.
pub fn range<'a>(dimensions: u32, sizes: [*const usize; 3]) -> Option<[Option<&'a [usize]>; 3]> {
    let is_valid = !sizes[0].is_null() && (1..=3).contains(&dimensions);
    is_valid.then(|| sizes.map(|it| (!it.is_null()).then(|| list(dimensions, it))))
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
    event: *mut Handle,
) -> Int {
    let enqueue = |count: u32, waits: *const Handle, event: *mut Handle| call!(EnqueueNdRangeKernel(queue, kernel, dimensions, offset, global, local, count, waits, event) -> Int);
    // An invalid call is passed straight on, so that the program gets the driver's own error.
    let is_valid = !queue.is_null() && !kernel.is_null() && (count == 0) == waits.is_null();
    let Some(sizes) = range(dimensions, [global, local, offset]).filter(|_| is_valid) else {
        return enqueue(count, waits, event);
    };
    let Some(record) = Record::begin(&Kernel::of(kernel), queue) else { return enqueue(count, waits, event) };
    let mut chain = Chain::new(queue, list(count, waits));
    let described = describe(kernel, sizes).and_then(|description| {
        record.describe(&description)?;
        chain.read(&record, "before", &description.memory).map(|()| description.memory)
    });
    let status = chain.enqueue(enqueue);
    if status != 0 {
        record.skip(&format!("the launch failed (error {status})"));
        return status;
    }
    chain.finish(event, |chain, can_read_results| match described {
        // Read-only memory is read again too, because real programs write to it.
        Ok(memory) if can_read_results => _ = chain.read(&record, "after", &memory),
        Ok(_) => {}
        Err(reason) => record.skip(&reason),
    });
    status
}

extern "C" fn task(queue: Handle, kernel: Handle, count: u32, waits: *const Handle, event: *mut Handle) -> Int {
    launch(queue, kernel, 1, null(), &1, &1, count, waits, event)
}

extern "C" fn native(
    queue: Handle,
    function: Handle,
    arguments: Handle,
    size: usize,
    buffer_count: u32,
    buffers: Handle,
    places: Handle,
    count: u32,
    waits: Handle,
    event: Handle,
) -> Int {
    let status = call!(EnqueueNativeKernel(queue, function, arguments, size, buffer_count, buffers, places, count, waits, event) -> Int);
    if status == 0 {
        Record::skip_without_program("a native kernel", queue, "it is a function of the host, and has no source");
    }
    status
}
