//! Intercepts the launches in command buffers (`cl_khr_command_buffer`).
//!
//! Nothing can be enqueued between the commands of a command buffer. So the shim adds commands that copy a launch's memory
//! to buffers of its own, before and after the launch, and reads those buffers when the whole command buffer has run.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::Mutex;
use std::sync::atomic::Ordering;

use crate::api::{Handle, Int, Slot, call, count_and_start, info, list, lock};
use crate::arguments::{Description, Memory, describe};
use crate::folder::FILTER;
use crate::launch::range;
use crate::record::{Chain, Kernel, Record, create_buffer, device_of};

const EXTENSIONS_WITH_VERSION: u32 = 0x1060;
/// From version 0.9.5 of the extension on, a copy takes a list of properties.
const COPIES_HAVE_PROPERTIES: u32 = 9 << 12 | 5;

const CREATE: &CStr = c"clCreateCommandBufferKHR";
const LAUNCH: &CStr = c"clCommandNDRangeKernelKHR";
const ENQUEUE: &CStr = c"clEnqueueCommandBufferKHR";
const UPDATE: &CStr = c"clUpdateMutableCommandsKHR";
const COPY_BUFFER: &CStr = c"clCommandCopyBufferKHR";
const COPY_IMAGE: &CStr = c"clCommandCopyImageToBufferKHR";

/// A launch, with the buffers that hold its memory from before it and from after it.
type Copied = (Description, [Vec<Memory>; 2]);

#[derive(Clone, Default)]
struct CommandBuffer {
    queue: usize,
    /// Each launch, with its copies or the reason why it has none.
    launches: Vec<(Kernel, Result<Copied, String>)>,
}

static COMMAND_BUFFERS: Mutex<BTreeMap<usize, CommandBuffer>> = Mutex::new(BTreeMap::new());
/// The addresses of the driver's own functions.
static FUNCTIONS: Mutex<BTreeMap<&CStr, usize>> = Mutex::new(BTreeMap::new());

pub const HOOKS: &[(Slot, *const c_void)] = &[(Slot::GetExtensionFunctionAddressForPlatform, look_up as _)];

fn real(name: &CStr) -> usize {
    lock(&FUNCTIONS).get(name).copied().unwrap_or(0)
}

/// The address to give a program that asks for the extension function `name`, which the driver has at `address`.
pub fn intercept(name: &CStr, address: usize) -> usize {
    let hooks: [(&CStr, *const c_void); 4] =
        [(CREATE, create as _), (LAUNCH, launch as _), (ENQUEUE, enqueue as _), (UPDATE, update as _)];
    let Some((name, hook)) = hooks.into_iter().find(|(hooked, _)| *hooked == name && address != 0) else {
        return address;
    };
    lock(&FUNCTIONS).insert(name, address);
    hook as usize
}

extern "C" fn look_up(platform: Handle, name: *const c_char) -> usize {
    let ask = |name: *const c_char| call!(GetExtensionFunctionAddressForPlatform(platform, name) -> usize);
    if name.is_null() {
        return ask(name);
    }
    let name = unsafe { CStr::from_ptr(name) };
    for copy in [COPY_BUFFER, COPY_IMAGE].into_iter().filter(|_| name == LAUNCH) {
        let address = ask(copy.as_ptr());
        lock(&FUNCTIONS).insert(copy, address);
    }
    intercept(name, ask(name.as_ptr()))
}

extern "C" fn create(count: u32, queues: *const usize, properties: Handle, status: *mut Int) -> Handle {
    let created = call!([real(CREATE)](count, queues, properties, status) -> Handle);
    let queue = list(count, queues).first().copied().unwrap_or(0);
    lock(&COMMAND_BUFFERS).insert(created as usize, CommandBuffer { queue, launches: Vec::new() });
    created
}

/// Adds commands to a command buffer, each of which waits for the one before.
struct Recorder {
    buffer: Handle,
    /// The queue as the program gave it, which may be null, and the queue that this stands for.
    given_queue: Handle,
    queue: Handle,
    waits: Vec<u32>,
}

impl Recorder {
    fn add(&mut self, command: impl FnOnce(u32, *const u32, *mut u32) -> Int) -> Int {
        let ((count, waits), mut point) = (count_and_start(&self.waits), 0);
        let status = command(count, waits, &mut point);
        if status == 0 {
            self.waits = vec![point];
        }
        status
    }

    /// Adds a copy of `memory` to a new buffer. That buffer is never released, as only few launches have one.
    fn copy(&mut self, memory: &Memory) -> Result<Memory, String> {
        let extensions = info(Slot::GetDeviceInfo, device_of(self.queue), EXTENSIONS_WITH_VERSION);
        let entry = extensions.as_chunks::<68>().0.iter().find(|it| it[4..].starts_with(b"cl_khr_command_buffer\0"));
        let version = entry.and_then(|it| it.first_chunk()).map_or(0, |it| u32::from_ne_bytes(*it));
        let function = real(if memory.region.is_some() { COPY_IMAGE } else { COPY_BUFFER });
        let (buffer, queue, from, origin) = (self.buffer, self.given_queue, memory.handle, [0usize; 3]);
        let (to, none) = (create_buffer(self.queue, memory.size, null())?, null_mut::<c_void>());
        let [a, b, c] = memory
            .region
            .as_ref()
            .map_or([0, 0, memory.size], |it| [origin.as_ptr() as usize, it.as_ptr() as usize, 0]);
        let status = self.add(|count, waits, point| match version >= COPIES_HAVE_PROPERTIES {
            _ if function == 0 => -1,
            true => call!([function](buffer, queue, none, from, to, a, b, c, count, waits, point, none) -> Int),
            false => call!([function](buffer, queue, from, to, a, b, c, count, waits, point, none) -> Int),
        });
        let copy = Memory { handle: to as usize, region: None, can_host_read: true, ..*memory };
        if status == 0 {
            Ok(copy)
        } else {
            Err(format!("the driver refused to copy its data in a command buffer (error {status})"))
        }
    }
}

extern "C" fn launch(
    buffer: Handle,
    given_queue: Handle,
    properties: Handle,
    kernel: Handle,
    dimensions: u32,
    offset: *const usize,
    global: *const usize,
    local: *const usize,
    count: u32,
    waits: *const u32,
    point: *mut u32,
    mutable: Handle,
) -> Int {
    let add = |count: u32, waits: *const u32, point: *mut u32| call!([real(LAUNCH)](buffer, given_queue, properties, kernel, dimensions, offset, global, local, count, waits, point, mutable) -> Int);
    let sizes =
        range(dimensions, [global, local, offset]).filter(|_| !kernel.is_null() && (count == 0) == waits.is_null());
    let own_queue = lock(&COMMAND_BUFFERS).get(&(buffer as usize)).map(|it| it.queue as Handle);
    let Some((sizes, own_queue)) = sizes.zip(own_queue) else { return add(count, waits, point) };
    let (function, queue) = (Kernel::of(kernel), if given_queue.is_null() { own_queue } else { given_queue });
    let earlier =
        lock(&COMMAND_BUFFERS)[&(buffer as usize)].launches.iter().filter(|it| it.0.name == function.name).count();
    let may_be_selected = FILTER.has_kernel(&function.name)
        && function.launches().load(Ordering::Relaxed) + (earlier as u64) < FILTER.last;
    let mut recorder = Recorder { buffer, given_queue, queue, waits: list(count, waits).into() };
    let described = if may_be_selected || function.is_needed_later(queue) {
        describe(kernel, sizes)
    } else {
        Err("it is not selected".into())
    };
    let before =
        described.and_then(|it| Ok((it.memory.iter().map(|it| recorder.copy(it)).collect::<Result<_, _>>()?, it)));
    let status = recorder.add(add);
    if status == 0 {
        let copied = before.and_then(|(before, description)| {
            let after = description.memory.iter().map(|it| recorder.copy(it)).collect::<Result<_, _>>()?;
            Ok((description, [before, after]))
        });
        lock(&COMMAND_BUFFERS).entry(buffer as usize).or_default().launches.push((function, copied));
        if !point.is_null() {
            unsafe { *point = recorder.waits[0] };
        }
    }
    status
}

/// The versions of the extension differ in the parameters after the first, and none has more than three.
extern "C" fn update(buffer: Handle, a: usize, b: usize, c: usize) -> Int {
    for (_, copied) in &mut lock(&COMMAND_BUFFERS).entry(buffer as usize).or_default().launches {
        *copied = Err("its command buffer was changed with clUpdateMutableCommandsKHR".into());
    }
    call!([real(UPDATE)](buffer, a, b, c) -> Int)
}

extern "C" fn enqueue(
    queue_count: u32,
    queues: *const Handle,
    buffer: Handle,
    count: u32,
    waits: *const Handle,
    event: *mut Handle,
) -> Int {
    let run = |count: u32, waits: *const Handle, event: *mut Handle| call!([real(ENQUEUE)](queue_count, queues, buffer, count, waits, event) -> Int);
    let known = lock(&COMMAND_BUFFERS).get(&(buffer as usize)).cloned().filter(|it| it.queue != 0);
    let queue = list(queue_count, queues).first().copied().or(known.as_ref().map(|it| it.queue as Handle));
    let Some(queue) = queue.filter(|_| (count == 0) == waits.is_null()) else { return run(count, waits, event) };
    let mut chain = Chain::new(queue, list(count, waits));
    let status = chain.enqueue(run);
    if status != 0 {
        return status;
    }
    chain.finish(event, |chain, _| {
        let Some(CommandBuffer { launches, .. }) = known else {
            return Record::skip_without_program(
                "a command buffer",
                queue,
                "it was remapped from another, so its launches are not known",
            );
        };
        for (kernel, copied) in launches {
            let Some(record) = Record::begin(&kernel, queue) else { continue };
            let read = copied.and_then(|(description, [before, after])| {
                record.describe(&description)?;
                chain.read(&record, "before", &before).and_then(|()| chain.read(&record, "after", &after))
            });
            read.unwrap_or_else(|reason| record.skip(&reason));
        }
    });
    status
}
