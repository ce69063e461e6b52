//! Follows each program from its source or module, through compiling, linking and binaries, to its launches.
//!
//! What a program was built from is saved in `programs/ID`. The file `binaries/HASH` says where a binary came from, so that
//! another process of the application can load that binary.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_void};
use std::fs;
use std::sync::Mutex;
use std::time::SystemTime;

use crate::api::{Handle, Int, Slot, call, info, list, lock, text};
use crate::folder::{name_for, path};

const PROGRAM_BINARY_SIZES: u32 = 0x1165;
const PROGRAM_BINARIES: u32 = 0x1166;

/// The names and the contents of the files in a program's folder.
type Files = Vec<(String, Vec<u8>)>;

#[derive(Clone)]
pub struct Program {
    /// The id of the program's folder and the `route` of a case, or why its launches cannot be captured.
    pub origin: Result<(String, String), String>,
    /// The `source`, or the `module` and its specialisation constants, as the application gave them. A driver that is asked
    /// for the source may answer with a changed one.
    code: Files,
    /// A name for this build. The variables of the program live as long as that.
    pub instance: String,
    pub launches: u64,
    /// The size of the data of the launches that were recorded.
    pub recorded_bytes: u64,
    /// Whether the build options name OpenCL C 2.0.
    pub asks_for_version_2: bool,
    /// What the driver says, once it has been asked.
    pub has_variables: Option<bool>,
}

impl Program {
    fn new(origin: Result<(String, String), String>) -> Program {
        let instance = name_for((std::process::id(), SystemTime::now()));
        Program {
            origin,
            code: Files::new(),
            instance,
            launches: 0,
            recorded_bytes: 0,
            asks_for_version_2: false,
            has_variables: None,
        }
    }

    fn unknown() -> Program {
        Program::new(Err("its program was made through an extension, and has no source".into()))
    }
}

/// Programs are keyed by the addresses of their handles. Each way to make a program replaces what is known of that address.
static PROGRAMS: Mutex<BTreeMap<usize, Program>> = Mutex::new(BTreeMap::new());

pub fn with_program<T>(program: usize, using: impl FnOnce(&mut Program) -> T) -> T {
    using(lock(&PROGRAMS).entry(program).or_insert_with(Program::unknown))
}

fn replace(handle: Handle, program: Program) -> Handle {
    lock(&PROGRAMS).insert(handle as usize, program);
    handle
}

pub const HOOKS: &[(Slot, *const c_void)] = &[
    (Slot::CreateProgramWithSource, create_with_source as _),
    (Slot::CreateProgramWithIl, create_with_module as _),
    (Slot::CreateProgramWithBinary, create_with_binary as _),
    (Slot::CreateProgramWithBuiltInKernels, create_with_built_in_kernels as _),
    (Slot::SetProgramSpecializationConstant, set_constant as _),
    (Slot::BuildProgram, build as _),
    (Slot::CompileProgram, compile as _),
    (Slot::LinkProgram, link as _),
    (Slot::GetProgramInfo, get_info as _),
];

fn string(text: *const c_char) -> Vec<u8> {
    if text.is_null() { Vec::new() } else { unsafe { CStr::from_ptr(text) }.to_bytes().into() }
}

fn source_of(program: Handle) -> Vec<u8> {
    with_program(program as usize, |it| it.code.first().map(|(_, text)| text.clone()).unwrap_or_default())
}

/// Saves what `program` is about to be built from. A callback may launch a kernel before the build has returned.
fn before_build(program: Handle, options: *const c_char, mut files: Files) {
    let Program { origin, code, .. } = with_program(program as usize, |it| it.clone());
    let Some((route, _)) = code.first().cloned() else {
        replace(program, Program::new(origin));
        return;
    };
    let folder = std::env::current_dir().unwrap_or_default().into_os_string().into_encoded_bytes();
    files.extend([("options".into(), string(options)), ("folder".into(), folder)].into_iter().chain(code.clone()));
    let id = name_for(&files);
    let folder = path("programs", &id);
    let saved = fs::create_dir_all(&folder)
        .and_then(|()| files.iter().try_for_each(|(name, it)| fs::write(folder.join(name), it)));
    let origin = saved.map(|()| (id, route)).map_err(|error| format!("its program could not be saved: {error}"));
    let asks_for_version_2 = String::from_utf8_lossy(&string(options)).contains("-cl-std=CL2");
    replace(program, Program { code, asks_for_version_2, ..Program::new(origin) });
}

/// The origin of a program that was made from another, which had `origin`. A module stays a module.
fn through(route: &str, (id, earlier): (String, String)) -> (String, String) {
    (id, if earlier == "module" { earlier } else { route.into() })
}

extern "C" fn create_with_source(
    context: Handle,
    count: u32,
    parts: *const *const c_char,
    lengths: *const usize,
    status: *mut Int,
) -> Handle {
    let program = call!(CreateProgramWithSource(context, count, parts, lengths, status) -> Handle);
    let part = |(at, &start): (usize, &*const c_char)| match list(count, lengths).get(at) {
        None | Some(0) => string(start),
        Some(&length) => text(list(length as u32, start.cast()).into()),
    };
    let source = || ("source".into(), list(count, parts).iter().enumerate().flat_map(part).collect());
    replace(program, Program { code: Vec::from_iter((!program.is_null()).then(source)), ..Program::unknown() })
}

extern "C" fn create_with_module(context: Handle, module: *const u8, size: usize, status: *mut Int) -> Handle {
    let program = call!(CreateProgramWithIl(context, module, size, status) -> Handle);
    let code = Vec::from_iter((!program.is_null()).then(|| ("module".into(), list(size as u32, module).into())));
    replace(program, Program { code, ..Program::unknown() })
}

extern "C" fn set_constant(program: Handle, id: u32, size: usize, value: *const u8) -> Int {
    let status = call!(SetProgramSpecializationConstant(program, id, size, value) -> Int);
    if status == 0 {
        with_program(program as usize, |it| it.code.push((format!("constant-{id}"), list(size as u32, value).into())));
    }
    status
}

extern "C" fn create_with_built_in_kernels(
    context: Handle,
    count: u32,
    devices: Handle,
    names: Handle,
    status: *mut Int,
) -> Handle {
    let program = call!(CreateProgramWithBuiltInKernels(context, count, devices, names, status) -> Handle);
    replace(program, Program::new(Err("it is built into the device, and has no source".into())))
}

extern "C" fn get_info(program: Handle, name: u32, capacity: usize, value: *const *const u8, size: *mut usize) -> Int {
    let status = call!(GetProgramInfo(program, name, capacity, value, size) -> Int);
    if status == 0 && name == PROGRAM_BINARIES && !value.is_null() {
        let sizes = info(Slot::GetProgramInfo, program, PROGRAM_BINARY_SIZES);
        let origin = match with_program(program as usize, |it| it.origin.clone()) {
            Ok((id, route)) => format!("{id}\n{route}"),
            Err(reason) => reason,
        };
        let sizes = sizes.as_chunks().0.iter().map(|size| usize::from_ne_bytes(*size));
        for (&start, size) in list((capacity / size_of::<usize>()) as u32, value).iter().zip(sizes) {
            _ = fs::write(path("binaries", &name_for(list(size as u32, start))), &origin);
        }
    }
    status
}

extern "C" fn create_with_binary(
    context: Handle,
    count: u32,
    devices: Handle,
    sizes: *const usize,
    binaries: *const *const u8,
    statuses: Handle,
    status: *mut Int,
) -> Handle {
    let program = call!(CreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, status) -> Handle);
    if program.is_null() {
        return program;
    }
    let binary = unsafe { list(*sizes as u32, *binaries) };
    let unseen = "its program was loaded from a binary that this run did not build; if the application has a cache of \
                  kernels, empty that cache";
    let saved = fs::read_to_string(path("binaries", &name_for(binary))).unwrap_or(unseen.into());
    let origin = saved.split_once('\n').map(|(id, route)| through("binary", (id.into(), route.into())));
    replace(program, Program::new(origin.ok_or(saved)))
}

extern "C" fn build(
    program: Handle,
    count: u32,
    devices: Handle,
    options: *const c_char,
    notify: Handle,
    data: Handle,
) -> Int {
    before_build(program, options, Files::new());
    call!(BuildProgram(program, count, devices, options, notify, data) -> Int)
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
    let named = list(header_count, names).iter().zip(list(header_count, headers));
    let texts = named.map(|(&name, &header)| [string(name), source_of(header)].join(&b'\n'));
    before_build(program, options, texts.enumerate().map(|(at, text)| (format!("header-{at}"), text)).collect());
    call!(CompileProgram(program, count, devices, options, header_count, headers, names, notify, data) -> Int)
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
    let origin = match list(input_count, inputs) {
        &[only] => with_program(only, |it| it.origin.clone()).map(|origin| through("link", origin)),
        _ => Err("its program was linked from several, and a case has one source; build them as one".into()),
    };
    replace(linked, Program::new(origin))
}
