//! An OpenCL driver that loads a real driver and records kernel launches. A loader sees the shim as an
//! ordinary ICD, so the shim needs no support for layers, and works however a program finds its loader.
//!
//! Each copy of the shim serves one driver, which is named in the `.real` file beside the copy. The shim uses only the
//! standard library, because `build.rs` compiles it without Cargo.
//!
//! Every `unsafe` block here passes a caller's arguments on unchanged, or queries handles that the caller gave. No lock
//! is held while the driver runs.

mod api;
mod arguments;
mod command_buffer;
mod folder;
mod hooks;
mod launch;
mod program;
mod record;

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::path::PathBuf;
use std::sync::OnceLock;

use api::{Handle, Int};

#[repr(C)]
struct DlInfo {
    file: *const c_char,
    rest: [*mut c_void; 3],
}

unsafe extern "C" {
    fn dladdr(address: *const c_void, info: *mut DlInfo) -> c_int;
    fn dlopen(name: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
}

type Lookup = unsafe extern "C" fn(*const c_char) -> usize;

fn own_path() -> PathBuf {
    let mut info = DlInfo { file: c"".as_ptr(), rest: [std::ptr::null_mut(); 3] };
    unsafe {
        dladdr(own_path as *const c_void, &mut info);
        CStr::from_ptr(info.file).to_string_lossy().into_owned().into()
    }
}

/// The address of the real driver's function `name`, or 0.
fn real_function(name: &CStr) -> usize {
    const RTLD_LAZY: c_int = 1;
    static LIBRARY: OnceLock<usize> = OnceLock::new();
    let library = *LIBRARY.get_or_init(|| {
        let name = std::fs::read(own_path().with_extension("real")).ok().and_then(|name| CString::new(name).ok());
        name.map_or(0, |name| unsafe { dlopen(name.as_ptr(), RTLD_LAZY) } as usize)
    });
    let exported =
        |name: &CStr| if library == 0 { 0 } else { unsafe { dlsym(library as Handle, name.as_ptr()) as usize } };
    match exported(c"clGetExtensionFunctionAddress") {
        0 => 0,
        lookup => match unsafe { std::mem::transmute::<usize, Lookup>(lookup)(name.as_ptr()) } {
            0 => exported(name),
            found => found,
        },
    }
}

unsafe extern "C" fn platforms(capacity: u32, list: *mut Handle, count: *mut u32) -> Int {
    const NO_PLATFORM: Int = -1001;
    let get_platforms = real_function(c"clIcdGetPlatformIDsKHR");
    if get_platforms == 0 {
        return NO_PLATFORM;
    }
    unsafe {
        let get_platforms =
            std::mem::transmute::<usize, unsafe extern "C" fn(u32, *mut Handle, *mut u32) -> Int>(get_platforms);
        let status = get_platforms(capacity, list, count);
        if status == 0 && !list.is_null() {
            hooks::install(*list);
        }
        status
    }
}

/// The entry point that an ICD loader looks up in a driver. A newer loader also builds its dispatch table through it.
///
/// # Safety
///
/// `name` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clGetExtensionFunctionAddress(name: *const c_char) -> usize {
    let name = unsafe { CStr::from_ptr(name) };
    match name.to_bytes() {
        b"clIcdGetPlatformIDsKHR" => platforms as *const c_void as usize,
        b"clIcdGetFunctionAddressForPlatformKHR" if real_function(name) != 0 => {
            function_for_platform as *const c_void as usize
        }
        _ => command_buffer::intercept(name, real_function(name)),
    }
}

unsafe extern "C" fn function_for_platform(platform: Handle, name: *const c_char) -> usize {
    let lookup = real_function(c"clIcdGetFunctionAddressForPlatformKHR");
    let found = unsafe {
        std::mem::transmute::<usize, unsafe extern "C" fn(Handle, *const c_char) -> usize>(lookup)(platform, name)
    };
    hooks::hook_for(found).unwrap_or(found)
}
