//! Records each launch in its own folder, which `clfuzz capture` converts into a case.
//!
//! Non-blocking reads, enqueued before the launch, copy device memory straight into mapped files. The program therefore
//! waits for nothing extra, and the files are filled even if the program never calls the shim again. A final read
//! writes 1 to the file `complete`.

use std::ffi::c_int;
use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;
use std::time::SystemTime;

use crate::api::{Handle, Int, Slot, TABLE, call, info, info_number, original, query_bytes, text};
use crate::hooks::{Argument, Compiled, PROGRAM_SOURCE, state};

const QUEUE_CONTEXT: u32 = 0x1090;
const QUEUE_DEVICE: u32 = 0x1091;
const MEM_TYPE: u32 = 0x1100;
const MEM_FLAGS: u32 = 0x1101;
const MEM_SIZE: u32 = 0x1102;
const MEM_PARENT: u32 = 0x1107;
const MEM_OFFSET: u32 = 0x1108;
const IMAGE_FORMAT: u32 = 0x1110;
const IMAGE_ELEMENT_SIZE: u32 = 0x1111;
/// The queries for an image's width, height, depth and array size.
const IMAGE_SIZES: [u32; 4] = [0x1114, 0x1115, 0x1116, 0x1117];
/// The queries for a sampler's normalized coordinates, addressing mode and filter mode.
const SAMPLER_MODES: [u32; 3] = [0x1152, 0x1153, 0x1154];
const PROGRAM_IL: u32 = 0x1169;
const BUILD_OPTIONS: u32 = 0x1182;
const KERNEL_NAME: u32 = 0x1190;
const KERNEL_ARGUMENTS: u32 = 0x1191;
const KERNEL_PROGRAM: u32 = 0x1194;
const ARGUMENT_TYPE_NAME: u32 = 0x1198;
const BUFFER: usize = 0x10F0;
const COPY_HOST_POINTER: u64 = 1 << 5;
const HOST_CANNOT_READ: usize = 1 << 7 | 1 << 9;

pub struct Launch<'a> {
    pub queue: Handle,
    pub kernel: Handle,
    /// The global size, the local size and the global offset.
    pub sizes: [Option<&'a [usize]>; 3],
    pub waits: &'a [Handle],
}

/// Selects the launches to record. It is read from the file `wanted`.
struct LaunchFilter {
    folder: PathBuf,
    /// The first and the last launch to record of each kernel, and the most bytes of data for one launch.
    limits: Vec<u64>,
    /// The names of the kernels to record. An empty list selects every kernel.
    kernels: Vec<String>,
}

static FILTER: LazyLock<Option<LaunchFilter>> = LazyLock::new(|| {
    let folder = crate::own_path().with_file_name("launches");
    let text = fs::read_to_string(folder.with_file_name("wanted")).ok()?;
    let limits = text.lines().take(3).map(|line| line.parse().ok()).collect::<Option<_>>()?;
    Some(LaunchFilter { folder, limits, kernels: text.lines().skip(3).map(Into::into).collect() })
});

unsafe extern "C" {
    fn mmap(start: usize, length: usize, protection: c_int, flags: c_int, file: c_int, offset: i64) -> Handle;
    fn posix_fallocate(file: c_int, offset: i64, length: i64) -> c_int;
}

/// Creates a file of `size` bytes, and maps it for the rest of the process.
fn map_new_file(path: &Path, size: usize) -> Result<Handle, String> {
    const READ_AND_WRITE: c_int = 3;
    const SHARED: c_int = 1;
    let file = File::create_new(path).map_err(|error| error.to_string())?;
    // Writing to a map on a full disk would kill the program.
    let has_space = unsafe { posix_fallocate(file.as_raw_fd(), 0, size as i64) } == 0;
    let start = has_space.then(|| unsafe { mmap(0, size, READ_AND_WRITE, SHARED, file.as_raw_fd(), 0) });
    start
        .filter(|&start| start as isize != -1)
        .ok_or("there is no disk space for its data; free some on the disk that holds --out".into())
}

/// Returns `bytes` as a handle if they point to one of the driver's objects, which all start with the address of the
/// dispatch table.
fn as_handle(bytes: &[u8]) -> Option<Handle> {
    let (address, mut first) = (usize::from_ne_bytes(bytes.try_into().ok()?), [0; size_of::<usize>()]);
    File::open("/proc/self/mem").and_then(|memory| memory.read_exact_at(&mut first, address as u64)).ok()?;
    (usize::from_ne_bytes(first) == TABLE.get()?.0).then_some(address as Handle)
}

fn wait_list(waits: &[Handle]) -> (u32, *const Handle) {
    (waits.len() as u32, if waits.is_empty() { null() } else { waits.as_ptr() })
}

struct Recorder<'a> {
    launch: &'a Launch<'a>,
    folder: PathBuf,
    bytes_left: u64,
    /// The events of the recorder's own commands, in order.
    events: Vec<Handle>,
}

impl Recorder<'_> {
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        fs::write(self.folder.join(name), bytes).map_err(|error| error.to_string())
    }

    /// Enqueues a command that waits for the recorder's previous command. The first command takes the launch's wait
    /// list.
    fn enqueue(&mut self, command: impl FnOnce(u32, *const Handle, *mut Handle) -> Int) -> Result<(), String> {
        let ((count, waits), mut event) = (wait_list(self.last_waits()), null_mut());
        match command(count, waits, &mut event) {
            0 => self.events.push(event),
            status => return Err(format!("the driver refused to read its data (error {status})")),
        }
        Ok(())
    }

    fn last_waits(&self) -> &[Handle] {
        self.events.last().map_or(self.launch.waits, std::slice::from_ref)
    }

    /// Runs `using` on a temporary buffer, which the driver frees once the commands that use it have finished.
    fn with_buffer(
        &mut self,
        size: usize,
        contents: *const u8,
        using: impl FnOnce(&mut Self, Handle) -> Result<(), String>,
    ) -> Result<(), String> {
        let context = info_number(Slot::GetCommandQueueInfo, self.launch.queue, QUEUE_CONTEXT) as Handle;
        let flags = if contents.is_null() { 0 } else { COPY_HOST_POINTER };
        let buffer = call!(CreateBuffer(context, flags, size, contents, null_mut::<Int>()) -> Handle);
        if buffer.is_null() {
            return Err("the device has no room for a copy of its data".into());
        }
        let result = using(self, buffer);
        call!(ReleaseMemObject(buffer) -> Int);
        result
    }

    fn read(&mut self, buffer: Handle, size: usize, name: &str) -> Result<(), String> {
        let (queue, to) = (self.launch.queue, map_new_file(&self.folder.join(name), size)?);
        self.enqueue(|count, waits, event| call!(EnqueueReadBuffer(queue, buffer, 0u32, 0usize, size, to, count, waits, event) -> Int))
    }

    fn record_memory_object(&mut self, object: Handle) -> Result<String, String> {
        let [kind, flags, size, parent, origin] = [MEM_TYPE, MEM_FLAGS, MEM_SIZE, MEM_PARENT, MEM_OFFSET]
            .map(|name| info_number(Slot::GetMemObjectInfo, object, name));
        let (queue, id) = (self.launch.queue, (object as usize).to_string());
        let sizes = if kind == BUFFER {
            Vec::new()
        } else {
            IMAGE_SIZES.map(|name| info_number(Slot::GetImageInfo, object, name)).into()
        };
        let mut region: Vec<usize> = sizes.into_iter().filter(|&size| size > 0).collect();
        let (size, description) = match kind {
            BUFFER => (size, format!("parent = {parent}, origin = {origin}")),
            _ if region.is_empty() => return Err("it takes a pipe or a queue, which a case cannot hold".into()),
            _ => {
                let format = info_number(Slot::GetImageInfo, object, IMAGE_FORMAT) as u64;
                let size =
                    info_number(Slot::GetImageInfo, object, IMAGE_ELEMENT_SIZE) * region.iter().product::<usize>();
                (size, format!("image = [{kind}, {}, {}], size = {region:?}", format as u32, format >> 32))
            }
        };
        let description = format!("memory = {{ id = {id}, flags = {flags}, {description} }}");
        if self.folder.join(&id).exists() {
            return Ok(description);
        }
        self.bytes_left = self
            .bytes_left
            .checked_sub(size as u64)
            .ok_or("its data are past the limit; run the program on a smaller input, or see --max-size")?;
        if kind != BUFFER {
            region.resize(3, 1);
            let (to, origin, region) = (map_new_file(&self.folder.join(&id), size)?, [0usize; 3], region.as_ptr());
            self.enqueue(|count, waits, event| {
                call!(EnqueueReadImage(queue, object, 0u32, origin.as_ptr(), region, 0usize, 0usize, to, count, waits, event) -> Int)
            })?;
        } else if flags & HOST_CANNOT_READ == 0 {
            self.read(object, size, &id)?;
        } else {
            self.with_buffer(size, null(), |recorder, copy| {
                recorder.enqueue(|count, waits, event| call!(EnqueueCopyBuffer(queue, object, copy, 0usize, 0usize, size, count, waits, event) -> Int))?;
                recorder.read(copy, size, &id)
            })?;
        }
        Ok(description)
    }

    fn record_program(&self) -> Result<(), String> {
        let program = info_number(Slot::GetKernelInfo, self.launch.kernel, KERNEL_PROGRAM) as Handle;
        let device = info_number(Slot::GetCommandQueueInfo, self.launch.queue, QUEUE_DEVICE) as Handle;
        let ask = |max, to, size| call!(GetProgramBuildInfo(program, device, BUILD_OPTIONS, max, to, size) -> Int);
        let options = text(query_bytes(ask));
        let mut built = Compiled {
            source: text(info(Slot::GetProgramInfo, program, PROGRAM_SOURCE)),
            options,
            headers: Vec::new(),
        };
        if built.source.is_empty() {
            let module = info(Slot::GetProgramInfo, program, PROGRAM_IL);
            if !module.is_empty() {
                return self.write("module", &module).and_then(|()| self.write("options", &built.options));
            }
            let hint = "its program was loaded as a binary; empty or turn off the application's kernel cache";
            built = state().compiled.get(&(program as usize)).cloned().ok_or(hint)?;
        }
        if built.source.is_empty() {
            return Err("its program was linked from several, and a case has one source; build them as one".into());
        }
        for (at, (name, text)) in built.headers.iter().enumerate() {
            self.write(&format!("header-{at}"), &[name, &b"\n"[..], text].concat())?;
        }
        self.write("source", &built.source).and_then(|()| self.write("options", &built.options))
    }

    fn record(&mut self) -> Result<(), String> {
        let kernel = self.launch.kernel;
        self.record_program()?;
        self.write("folder", std::env::current_dir().unwrap_or_default().as_os_str().as_encoded_bytes())?;
        let sizes = ["global", "local", "offset"].into_iter().zip(self.launch.sizes);
        let mut record: String = sizes.filter_map(|(key, sizes)| Some(format!("{key} = {:?}\n", sizes?))).collect();
        let arguments = state().arguments.get(&(kernel as usize)).cloned().unwrap_or_default();
        for index in 0..info_number(Slot::GetKernelInfo, kernel, KERNEL_ARGUMENTS) as u32 {
            let value = match arguments.get(&index).ok_or("an argument was set through an extension")? {
                Argument::Svm => return Err("it takes SVM, whose extent is not known; pass buffers".into()),
                Argument::SizeOnly(size) => format!("room = {size}"),
                Argument::Bytes(bytes) => match as_handle(bytes) {
                    Some(sampler) if state().samplers.contains(&(sampler as usize)) => {
                        format!(
                            "sampler = {:?}",
                            SAMPLER_MODES.map(|name| info_number(Slot::GetSamplerInfo, sampler, name))
                        )
                    }
                    Some(object) => self.record_memory_object(object)?,
                    None => format!("bytes = {bytes:?}"),
                },
            };
            let ask = |max, to, size| call!(GetKernelArgInfo(kernel, index, ARGUMENT_TYPE_NAME, max, to, size) -> Int);
            let mut name = if original(Slot::GetKernelArgInfo) == 0 { Vec::new() } else { text(query_bytes(ask)) };
            name.retain(|byte| byte.is_ascii_alphanumeric() || b" *_".contains(byte));
            record += &format!("[[arguments]]\ntype = \"{}\"\nvalue = {{ {value} }}\n", String::from_utf8_lossy(&name));
        }
        self.with_buffer(1, &1, |recorder, one| recorder.read(one, 1, "complete"))?;
        self.write("launch", record.as_bytes())
    }
}

/// Records the launch if the filter selects it, and then calls `enqueue` with the wait list to use.
pub fn record_and_enqueue(launch: &Launch, enqueue: impl Fn(u32, *const Handle) -> Int) -> Int {
    let name = text(info(Slot::GetKernelInfo, launch.kernel, KERNEL_NAME));
    let ordinal = *state().launches.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
    let name = String::from_utf8_lossy(&name).into_owned();
    let is_wanted = |it: &&LaunchFilter| {
        (it.limits[0]..=it.limits[1]).contains(&ordinal) && (it.kernels.is_empty() || it.kernels.contains(&name))
    };
    let Some(filter) = FILTER.as_ref().filter(is_wanted) else {
        let (count, waits) = wait_list(launch.waits);
        return enqueue(count, waits);
    };
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let folder = filter.folder.join(format!("{time}-{}-{}-{ordinal}", std::process::id(), launch.kernel as usize));
    let mut recorder = Recorder { launch, folder, bytes_left: filter.limits[2], events: Vec::new() };
    _ = fs::create_dir(&recorder.folder);
    let recorded = recorder.write("kernel", format!("{name}\n{ordinal}").as_bytes()).and_then(|()| recorder.record());
    let (count, waits) = wait_list(recorder.last_waits());
    let status = enqueue(count, waits);
    recorder.events.iter().for_each(|&event| _ = call!(ReleaseEvent(event) -> Int));
    if let Some(reason) = (status != 0).then(|| format!("the launch failed (error {status})")).or(recorded.err()) {
        _ = recorder.write("skipped", reason.as_bytes());
    }
    status
}
