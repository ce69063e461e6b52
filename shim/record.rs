//! Saves one launch in a folder of its own, for `clfuzz capture` to make a case of.
//!
//! Memory is read by commands that go before the launch and do not block, straight into mapped files. So the program
//! waits for nothing new, and the files fill even if it never returns to us. A last read sets the file `complete`.

use std::ffi::c_int;
use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;
use std::time::SystemTime;

use crate::api::{Handle, Int, Slot, TABLE, answer, call, info, number, original, text};
use crate::hooks::{Argument, Compiled, PROGRAM_SOURCE, memory};

const QUEUE_CONTEXT: u32 = 0x1090;
const QUEUE_DEVICE: u32 = 0x1091;
const MEM_TYPE: u32 = 0x1100;
const MEM_FLAGS: u32 = 0x1101;
const MEM_SIZE: u32 = 0x1102;
const MEM_PARENT: u32 = 0x1107;
const MEM_OFFSET: u32 = 0x1108;
const IMAGE_FORMAT: u32 = 0x1110;
const IMAGE_ELEMENT_SIZE: u32 = 0x1111;
/// Its width, height, depth and array size.
const IMAGE_SIZES: [u32; 4] = [0x1114, 0x1115, 0x1116, 0x1117];
/// Whether it is normalized, its addressing and its filter.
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
    /// Global, local and offset.
    pub sizes: [Option<&'a [usize]>; 3],
    pub waits: &'a [Handle],
}

/// From the file `wanted`: the first and the last launch of each kernel, the most bytes, and any kernels' names.
struct Wanted {
    folder: PathBuf,
    limits: Vec<u64>,
    kernels: Vec<String>,
}

static WANTED: LazyLock<Option<Wanted>> = LazyLock::new(|| {
    let folder = crate::own_path().with_file_name("launches");
    let text = fs::read_to_string(folder.with_file_name("wanted")).ok()?;
    let limits = text.lines().take(3).map(|line| line.parse().ok()).collect::<Option<_>>()?;
    Some(Wanted { folder, limits, kernels: text.lines().skip(3).map(Into::into).collect() })
});

unsafe extern "C" {
    fn mmap(start: usize, length: usize, rights: c_int, flags: c_int, file: c_int, offset: i64) -> Handle;
    fn posix_fallocate(file: c_int, offset: i64, length: i64) -> c_int;
}

/// A new file of `size` bytes, mapped for good.
fn mapped(path: &Path, size: usize) -> Result<Handle, String> {
    const READ_AND_WRITE: c_int = 3;
    const SHARED: c_int = 1;
    let file = File::create_new(path).map_err(|error| error.to_string())?;
    // Writing to a map on a full disk would kill the program.
    let has_room = unsafe { posix_fallocate(file.as_raw_fd(), 0, size as i64) } == 0;
    let start = has_room.then(|| unsafe { mmap(0, size, READ_AND_WRITE, SHARED, file.as_raw_fd(), 0) });
    start.filter(|&start| start as isize != -1).ok_or("there is no room for its data; free some where --out is".into())
}

/// Every object of a driver's starts with the address of its table.
fn as_handle(bytes: &[u8]) -> Option<Handle> {
    let (address, mut first) = (usize::from_ne_bytes(bytes.try_into().ok()?), [0; size_of::<usize>()]);
    File::open("/proc/self/mem").and_then(|memory| memory.read_exact_at(&mut first, address as u64)).ok()?;
    (usize::from_ne_bytes(first) == TABLE.get()?.0).then_some(address as Handle)
}

fn list(waits: &[Handle]) -> (u32, *const Handle) {
    (waits.len() as u32, if waits.is_empty() { null() } else { waits.as_ptr() })
}

struct Recorder<'a> {
    launch: &'a Launch<'a>,
    folder: PathBuf,
    room: u64,
    /// Ours, in order.
    events: Vec<Handle>,
}

impl Recorder<'_> {
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        fs::write(self.folder.join(name), bytes).map_err(|error| error.to_string())
    }

    /// Each command waits for the one before, and the first for all that the launch does.
    fn enqueue(&mut self, command: impl FnOnce(u32, *const Handle, *mut Handle) -> Int) -> Result<(), String> {
        let ((count, waits), mut event) = (list(self.last_waits()), null_mut());
        match command(count, waits, &mut event) {
            0 => self.events.push(event),
            status => return Err(format!("the driver will not give its data (error {status})")),
        }
        Ok(())
    }

    fn last_waits(&self) -> &[Handle] {
        self.events.last().map_or(self.launch.waits, std::slice::from_ref)
    }

    /// Runs `using` on a buffer of our own, which the driver frees after its commands.
    fn with_buffer(
        &mut self,
        size: usize,
        contents: *const u8,
        using: impl FnOnce(&mut Self, Handle) -> Result<(), String>,
    ) -> Result<(), String> {
        let context = number(Slot::GetCommandQueueInfo, self.launch.queue, QUEUE_CONTEXT) as Handle;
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
        let (queue, to) = (self.launch.queue, mapped(&self.folder.join(name), size)?);
        self.enqueue(|count, waits, event| call!(EnqueueReadBuffer(queue, buffer, 0u32, 0usize, size, to, count, waits, event) -> Int))
    }

    fn object(&mut self, object: Handle) -> Result<String, String> {
        let [kind, flags, size, parent, origin] = [MEM_TYPE, MEM_FLAGS, MEM_SIZE, MEM_PARENT, MEM_OFFSET]
            .map(|name| number(Slot::GetMemObjectInfo, object, name));
        let (queue, id) = (self.launch.queue, (object as usize).to_string());
        let sizes = if kind == BUFFER {
            Vec::new()
        } else {
            IMAGE_SIZES.map(|name| number(Slot::GetImageInfo, object, name)).into()
        };
        let mut region: Vec<usize> = sizes.into_iter().filter(|&size| size > 0).collect();
        let (size, described) = match kind {
            BUFFER => (size, format!("parent = {parent}, origin = {origin}")),
            _ if region.is_empty() => return Err("it takes a pipe or a queue, which a case cannot hold".into()),
            _ => {
                let format = number(Slot::GetImageInfo, object, IMAGE_FORMAT) as u64;
                let size = number(Slot::GetImageInfo, object, IMAGE_ELEMENT_SIZE) * region.iter().product::<usize>();
                (size, format!("image = [{kind}, {}, {}], size = {region:?}", format as u32, format >> 32))
            }
        };
        let described = format!("memory = {{ id = {id}, flags = {flags}, {described} }}");
        if self.folder.join(&id).exists() {
            return Ok(described);
        }
        self.room = self
            .room
            .checked_sub(size as u64)
            .ok_or("its data are past the limit; run the program on a smaller input, or see --max-size")?;
        if kind != BUFFER {
            region.resize(3, 1);
            let (to, origin, region) = (mapped(&self.folder.join(&id), size)?, [0usize; 3], region.as_ptr());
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
        Ok(described)
    }

    fn program(&self) -> Result<(), String> {
        let program = number(Slot::GetKernelInfo, self.launch.kernel, KERNEL_PROGRAM) as Handle;
        let device = number(Slot::GetCommandQueueInfo, self.launch.queue, QUEUE_DEVICE) as Handle;
        let options = text(answer(
            |room, value, size| call!(GetProgramBuildInfo(program, device, BUILD_OPTIONS, room, value, size) -> Int),
        ));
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
            built = memory().compiled.get(&(program as usize)).cloned().ok_or(hint)?;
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
        self.program()?;
        self.write("folder", std::env::current_dir().unwrap_or_default().as_os_str().as_encoded_bytes())?;
        let sizes = ["global", "local", "offset"].into_iter().zip(self.launch.sizes);
        let mut record: String = sizes.filter_map(|(key, sizes)| Some(format!("{key} = {:?}\n", sizes?))).collect();
        let arguments = memory().arguments.get(&(kernel as usize)).cloned().unwrap_or_default();
        for index in 0..number(Slot::GetKernelInfo, kernel, KERNEL_ARGUMENTS) as u32 {
            let value = match arguments.get(&index).ok_or("an argument was set through an extension")? {
                Argument::Svm => return Err("it takes SVM, whose extent is not known; pass buffers".into()),
                Argument::Room(size) => format!("room = {size}"),
                Argument::Bytes(bytes) => match as_handle(bytes) {
                    Some(sampler) if memory().samplers.contains(&(sampler as usize)) => {
                        format!("sampler = {:?}", SAMPLER_MODES.map(|name| number(Slot::GetSamplerInfo, sampler, name)))
                    }
                    Some(object) => self.object(object)?,
                    None => format!("bytes = {bytes:?}"),
                },
            };
            let ask = |room, value, size| call!(GetKernelArgInfo(kernel, index, ARGUMENT_TYPE_NAME, room, value, size) -> Int);
            let mut name = if original(Slot::GetKernelArgInfo) == 0 { Vec::new() } else { text(answer(ask)) };
            name.retain(|byte| byte.is_ascii_alphanumeric() || b" *_".contains(byte));
            record += &format!("[[arguments]]\ntype = \"{}\"\nvalue = {{ {value} }}\n", String::from_utf8_lossy(&name));
        }
        self.with_buffer(1, &1, |recorder, one| recorder.read(one, 1, "complete"))?;
        self.write("launch", record.as_bytes())
    }
}

/// Calls `enqueue` with the launch's wait list, and first records the launch if it is wanted.
pub fn around(launch: &Launch, enqueue: impl Fn(u32, *const Handle) -> Int) -> Int {
    let name = text(info(Slot::GetKernelInfo, launch.kernel, KERNEL_NAME));
    let ordinal = *memory().launches.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
    let name = String::from_utf8_lossy(&name).into_owned();
    let is_wanted = |it: &&Wanted| {
        (it.limits[0]..=it.limits[1]).contains(&ordinal) && (it.kernels.is_empty() || it.kernels.contains(&name))
    };
    let Some(wanted) = WANTED.as_ref().filter(is_wanted) else {
        let (count, waits) = list(launch.waits);
        return enqueue(count, waits);
    };
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let folder = wanted.folder.join(format!("{time}-{}-{}-{ordinal}", std::process::id(), launch.kernel as usize));
    let mut recorder = Recorder { launch, folder, room: wanted.limits[2], events: Vec::new() };
    _ = fs::create_dir(&recorder.folder);
    let recorded = recorder.write("kernel", format!("{name}\n{ordinal}").as_bytes()).and_then(|()| recorder.record());
    let (count, waits) = list(recorder.last_waits());
    let status = enqueue(count, waits);
    recorder.events.iter().for_each(|&event| _ = call!(ReleaseEvent(event) -> Int));
    if let Some(reason) = (status != 0).then(|| format!("the launch failed (error {status})")).or(recorded.err()) {
        _ = recorder.write("skipped", reason.as_bytes());
    }
    status
}
