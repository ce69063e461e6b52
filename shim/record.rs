//! Counts every launch, and records each selected launch in a folder that `clfuzz capture` converts into a case.
//!
//! Non-blocking reads before and after the launch copy device memory straight into mapped files. The files are therefore
//! filled even if the program never calls the shim again. The last read of a stage writes 1 to a file with the stage's name.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::fs;
use std::path::PathBuf;
use std::ptr::{null, null_mut};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::SystemTime;

use crate::api::{
    Handle, Int, Slot, call, count_and_start, info, info_number, list, lock, original, query_bytes, text,
};
use crate::arguments::{Description, Memory};
use crate::folder::{FILTER, map_file, name_for, path};
use crate::program::with_program;

const PLATFORM_NAME: u32 = 0x902;
const DEVICE_NAME: u32 = 0x102B;
const DRIVER_VERSION: u32 = 0x102D;
const DEVICE_PLATFORM: u32 = 0x1031;
const QUEUE_CONTEXT: u32 = 0x1090;
const QUEUE_DEVICE: u32 = 0x1091;
const QUEUE_PROPERTIES: u32 = 0x1093;
const PROGRAM_VARIABLES_SIZE: u32 = 0x1185;
const KERNEL_NAME: u32 = 0x1190;
const KERNEL_PROGRAM: u32 = 0x1194;
const COPY_HOST_POINTER: u64 = 1 << 5;
const OUT_OF_ORDER: usize = 1;
/// The most launches of a program with variables that are recorded because a later launch may depend on them.
const MAX_EARLIER_LAUNCHES: u64 = 1000;

static HAS_USER_EVENTS: AtomicBool = AtomicBool::new(false);
/// For the event of each recorded launch, the event of the last read of its results.
static LAST_READS: Mutex<BTreeMap<usize, usize>> = Mutex::new(BTreeMap::new());

pub const HOOKS: &[(Slot, *const c_void)] =
    &[(Slot::CreateUserEvent, create_user_event as _), (Slot::WaitForEvents, wait_for_events as _)];

extern "C" fn create_user_event(context: Handle, status: *mut Int) -> Handle {
    HAS_USER_EVENTS.store(true, Ordering::Relaxed);
    call!(CreateUserEvent(context, status) -> Handle)
}

/// A program that has waited for a launch may exit, or free the host memory of a buffer, so it waits for the reads too.
extern "C" fn wait_for_events(count: u32, events: *const usize) -> Int {
    let status = call!(WaitForEvents(count, events) -> Int);
    for event in list(count, events).iter().filter(|_| status == 0) {
        let Some(read) = lock(&LAST_READS).remove(event) else { continue };
        call!(WaitForEvents(1u32, &raw const read) -> Int);
        [*event, read].into_iter().for_each(|it| _ = call!(ReleaseEvent(it) -> Int));
    }
    status
}

pub fn device_of(queue: Handle) -> Handle {
    info_number(Slot::GetCommandQueueInfo, queue, QUEUE_DEVICE) as Handle
}

/// Creates a buffer in the context of `queue`, with the `contents` unless that is null.
pub fn create_buffer(queue: Handle, size: usize, contents: *const u8) -> Result<Handle, String> {
    let context = info_number(Slot::GetCommandQueueInfo, queue, QUEUE_CONTEXT) as Handle;
    let flags = if contents.is_null() { 0 } else { COPY_HOST_POINTER };
    let buffer = call!(CreateBuffer(context, flags, size, contents, null_mut::<Int>()) -> Handle);
    if buffer.is_null() { Err("the device has no room for a copy of its data".into()) } else { Ok(buffer) }
}

/// A kernel function of one program.
#[derive(Clone)]
pub struct Kernel {
    pub name: String,
    program: usize,
}

impl Kernel {
    pub fn of(kernel: Handle) -> Kernel {
        let name = String::from_utf8_lossy(&text(info(Slot::GetKernelInfo, kernel, KERNEL_NAME))).into();
        Kernel { name, program: info_number(Slot::GetKernelInfo, kernel, KERNEL_PROGRAM) }
    }

    /// The number of launches of all kernels with this name. It lies in a file, before the name, so that it survives a crash.
    pub fn launches(&self) -> &'static AtomicU64 {
        static COUNTERS: Mutex<BTreeMap<String, &'static AtomicU64>> = Mutex::new(BTreeMap::new());
        let open = || match map_file(&path("counts", &name_for(&self.name)), size_of::<u64>() + self.name.len()) {
            Ok(start) => unsafe {
                std::ptr::copy(self.name.as_ptr(), start.cast::<u8>().add(size_of::<u64>()), self.name.len());
                AtomicU64::from_ptr(start.cast())
            },
            Err(_) => Box::leak(Box::default()),
        };
        lock(&COUNTERS).entry(self.name.clone()).or_insert_with(open)
    }

    fn has_program_variables(&self, queue: Handle) -> bool {
        let known = with_program(self.program, |it| it.has_variables);
        let has_variables = known.unwrap_or_else(|| {
            let (program, device) = (self.program, device_of(queue));
            let ask = |max, to, size| call!(GetProgramBuildInfo(program, device, PROGRAM_VARIABLES_SIZE, max, to, size) -> Int);
            // An older driver would report the unknown query to the program's callback, unless it has the language anyway.
            let knows_query = original(Slot::SetKernelExecInfo) != 0 || with_program(program, |it| it.asks_for_version_2);
            program != 0 && knows_query && query_bytes(ask).iter().any(|&byte| byte != 0)
        });
        with_program(self.program, |it| *it.has_variables.insert(has_variables))
    }

    /// Whether the next launch must be recorded even if it is not selected, because a later launch may read its variables.
    pub fn is_needed_later(&self, queue: Handle) -> bool {
        self.has_program_variables(queue)
            && with_program(self.program, |it| {
                it.launches < MAX_EARLIER_LAUNCHES && it.recorded_bytes <= FILTER.max_bytes
            })
    }
}

/// The folder of one launch.
pub struct Record {
    folder: PathBuf,
    program: usize,
}

impl Record {
    /// Counts a launch of `kernel`, and starts its record if it is to have one.
    pub fn begin(kernel: &Kernel, queue: Handle) -> Option<Record> {
        let (ordinal, is_needed_later) =
            (kernel.launches().fetch_add(1, Ordering::Relaxed) + 1, kernel.is_needed_later(queue));
        let position = with_program(kernel.program, |it| {
            it.launches += 1;
            it.launches
        });
        let is_selected = FILTER.has_kernel(&kernel.name) && (FILTER.first..=FILTER.last).contains(&ordinal);
        (is_selected || is_needed_later).then_some(())?;
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let folder = path("launches", &format!("{time}-{}-{ordinal}", name_for(&kernel.name)));
        let (record, device) = (Record { folder, program: kernel.program }, device_of(queue));
        _ = fs::create_dir(&record.folder);
        let (origin, instance) = with_program(kernel.program, |it| (it.origin.clone(), it.instance.clone()));
        let (program, route) = origin.clone().unwrap_or(("".into(), "source".into()));
        let has_variables = kernel.has_program_variables(queue);
        let platform = info_number(Slot::GetDeviceInfo, device, DEVICE_PLATFORM) as Handle;
        let names = [
            kernel.name.clone().into(),
            text(info(Slot::GetPlatformInfo, platform, PLATFORM_NAME)),
            text(info(Slot::GetDeviceInfo, device, DEVICE_NAME)),
            text(info(Slot::GetDeviceInfo, device, DRIVER_VERSION)),
        ];
        let header = format!(
            "ordinal = {ordinal}\nis_selected = {is_selected}\nprogram = '{program}'\nroute = '{route}'\n\
             instance = '{instance}'\nposition = {position}\nhas_variables = {has_variables}\nnames = {names:?}\n"
        );
        _ = record.write("header", &header);
        origin.map_err(|reason| record.skip(&reason)).ok().map(|_| record)
    }

    /// Counts a launch of something that no program holds, and that cannot be captured for this `reason`.
    pub fn skip_without_program(name: &str, queue: Handle, reason: &str) {
        with_program(0, |it| it.origin = Err(reason.into()));
        Record::begin(&Kernel { name: name.into(), program: 0 }, queue);
    }

    fn write(&self, name: &str, text: &str) -> Result<(), String> {
        fs::write(self.folder.join(name), text).map_err(|error| error.to_string())
    }

    pub fn skip(&self, reason: &str) {
        _ = self.write("skipped", reason);
    }

    pub fn describe(&self, description: &Description) -> Result<(), String> {
        with_program(self.program, |it| it.recorded_bytes += description.bytes());
        self.write("launch", &description.toml)
    }
}

/// A chain of commands on one queue, each of which waits for the one before.
pub struct Chain {
    queue: Handle,
    /// The events that the next command waits for. The chain holds a reference to each of `own`.
    waits: Vec<Handle>,
    own: Vec<Handle>,
}

impl Chain {
    pub fn new(queue: Handle, waits: &[Handle]) -> Chain {
        Chain { queue, waits: waits.into(), own: Vec::new() }
    }

    pub fn enqueue(&mut self, command: impl FnOnce(u32, *const Handle, *mut Handle) -> Int) -> Int {
        let ((count, waits), mut event) = (count_and_start(&self.waits), null_mut());
        let status = command(count, waits, &mut event);
        if status == 0 {
            self.waits = vec![event];
            self.own.push(event);
        }
        status
    }

    fn transfer(&mut self, command: impl FnOnce(u32, *const Handle, *mut Handle) -> Int) -> Result<(), String> {
        match self.enqueue(command) {
            0 => Ok(()),
            status => Err(format!("the driver refused to read its data (error {status})")),
        }
    }

    /// Runs `using` on a temporary buffer, which the driver frees once the commands that use it have finished.
    fn with_buffer(
        &mut self,
        size: usize,
        contents: *const u8,
        using: impl FnOnce(&mut Self, Handle) -> Result<(), String>,
    ) -> Result<(), String> {
        let buffer = create_buffer(self.queue, size, contents)?;
        let result = using(self, buffer);
        call!(ReleaseMemObject(buffer) -> Int);
        result
    }

    fn read_buffer(&mut self, buffer: Handle, size: usize, to: Handle) -> Result<(), String> {
        let queue = self.queue;
        self.transfer(|count, waits, event| call!(EnqueueReadBuffer(queue, buffer, 0u32, 0usize, size, to, count, waits, event) -> Int))
    }

    /// Reads each of `objects` into the record's file `STAGE-ID`.
    pub fn read(&mut self, record: &Record, stage: &str, objects: &[Memory]) -> Result<(), String> {
        let (queue, origin) = (self.queue, [0usize; 3]);
        for &Memory { id, handle, size, region, can_host_read, .. } in objects {
            let (object, to) = (handle as Handle, map_file(&record.folder.join(format!("{stage}-{id}")), size)?);
            match region {
                Some(region) => self.transfer(|count, waits, event| {
                    call!(EnqueueReadImage(queue, object, 0u32, origin.as_ptr(), region.as_ptr(), 0usize, 0usize, to, count, waits, event) -> Int)
                }),
                None if can_host_read => self.read_buffer(object, size, to),
                None => self.with_buffer(size, null(), |chain, copy| {
                    chain.transfer(|count, waits, event| call!(EnqueueCopyBuffer(queue, object, copy, 0usize, 0usize, size, count, waits, event) -> Int))?;
                    chain.read_buffer(copy, size, to)
                }),
            }?;
        }
        let flag = map_file(&record.folder.join(stage), 1)?;
        self.with_buffer(1, &1, |chain, one| chain.read_buffer(one, 1, flag))
    }

    /// Gives the program the event of the last command, if it wants one. Then lets `read` enqueue reads, and keeps the
    /// program's later commands behind those. `read` is told whether that is possible.
    pub fn finish(mut self, event: *mut Handle, read: impl FnOnce(&mut Chain, bool)) {
        let (queue, launch) = (self.queue, self.waits[0]);
        let is_out_of_order = info_number(Slot::GetCommandQueueInfo, queue, QUEUE_PROPERTIES) & OUT_OF_ORDER != 0;
        // A barrier would deadlock a program that releases the launch only after a later command.
        let can_bar = original(Slot::EnqueueBarrierWithWaitList) != 0 && !HAS_USER_EVENTS.load(Ordering::Relaxed);
        read(&mut self, !is_out_of_order || can_bar);
        if is_out_of_order && can_bar {
            self.enqueue(|count, waits, event| call!(EnqueueBarrierWithWaitList(queue, count, waits, event) -> Int));
        }
        if !event.is_null() {
            unsafe { *event = launch };
            [launch, launch, self.waits[0]].into_iter().for_each(|it| _ = call!(RetainEvent(it) -> Int));
            lock(&LAST_READS).insert(launch as usize, self.waits[0] as usize);
        }
    }
}

impl Drop for Chain {
    fn drop(&mut self) {
        self.own.iter().for_each(|&event| _ = call!(ReleaseEvent(event) -> Int));
    }
}
