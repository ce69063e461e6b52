//! A driver that loads a real one, and saves what its launches are given. To a loader it is an ICD like any other, so it
//! needs no layers, and it does not matter how a program finds its loader.
//!
//! Each copy serves one driver, named in the file beside it that ends in `.real`. It uses only the standard library, as
//! `build.rs` compiles it alone.
//!
//! Every `unsafe` here passes a caller's arguments on unchanged, or asks about handles that the caller gave.

mod api;
mod hooks;
mod record;

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::path::PathBuf;
use std::sync::OnceLock;

use api::{Handle, Int};

#[repr(C)]
struct Place {
    file: *const c_char,
    rest: [*mut c_void; 3],
}

unsafe extern "C" {
    fn dladdr(address: *const c_void, place: *mut Place) -> c_int;
    fn dlopen(name: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
}

type Lookup = unsafe extern "C" fn(*const c_char) -> usize;

fn own_path() -> PathBuf {
    let mut place = Place { file: c"".as_ptr(), rest: [std::ptr::null_mut(); 3] };
    unsafe {
        dladdr(own_path as *const c_void, &mut place);
        CStr::from_ptr(place.file).to_string_lossy().into_owned().into()
    }
}

/// A function of the real driver's, or 0.
fn real(name: &CStr) -> usize {
    const LAZILY: c_int = 1;
    static LIBRARY: OnceLock<usize> = OnceLock::new();
    let library = *LIBRARY.get_or_init(|| {
        let name = std::fs::read(own_path().with_extension("real")).ok().and_then(|name| CString::new(name).ok());
        name.map_or(0, |name| unsafe { dlopen(name.as_ptr(), LAZILY) } as usize)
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

unsafe extern "C" fn platforms(room: u32, list: *mut Handle, count: *mut u32) -> Int {
    const NO_PLATFORM: Int = -1001;
    let listing = real(c"clIcdGetPlatformIDsKHR");
    if listing == 0 {
        return NO_PLATFORM;
    }
    unsafe {
        let listing = std::mem::transmute::<usize, unsafe extern "C" fn(u32, *mut Handle, *mut u32) -> Int>(listing);
        let status = listing(room, list, count);
        if status == 0 && !list.is_null() {
            hooks::install(*list);
        }
        status
    }
}

/// What the loader looks up in a driver. A newer one gets the driver's table through the same lookup.
///
/// # Safety
///
/// `name` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clGetExtensionFunctionAddress(name: *const c_char) -> usize {
    let name = unsafe { CStr::from_ptr(name) };
    match name.to_bytes() {
        b"clIcdGetPlatformIDsKHR" => platforms as *const c_void as usize,
        b"clIcdGetFunctionAddressForPlatformKHR" if real(name) != 0 => function_of as *const c_void as usize,
        _ => real(name),
    }
}

unsafe extern "C" fn function_of(platform: Handle, name: *const c_char) -> usize {
    let lookup = real(c"clIcdGetFunctionAddressForPlatformKHR");
    let found = unsafe {
        std::mem::transmute::<usize, unsafe extern "C" fn(Handle, *const c_char) -> usize>(lookup)(platform, name)
    };
    hooks::in_place_of(found).unwrap_or(found)
}
