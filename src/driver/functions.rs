//! Calls any function of the API by its name, and holds the callbacks that a script gives to a driver.

use std::ffi::{CString, c_void};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

use cl3::types::{cl_event, cl_int};
use cl3::{device, event};
use itertools::Itertools;
use libffi::middle::{Arg, Cif, CodePtr, Type};
use libloading::Library;

use super::build::ApiResult;
use super::interpret::pointer;
use crate::case::Outcome;
use crate::case::script::{ApiCall, Callback, Returns, Width};

/// The address of the function of `call`. That of an extension depends on the platform of `device`.
pub(super) fn address(call: &ApiCall, device: u64) -> Result<CodePtr, Outcome> {
    // SAFETY: the worker has loaded this library already.
    static LOADER: LazyLock<Option<Library>> = LazyLock::new(|| unsafe { Library::new("libOpenCL.so.1") }.ok());
    let name = CString::new(call.function.as_str()).expect("a function's name holds no NUL");
    let found: Option<*mut c_void> = if call.is_extension() {
        let platform =
            device::get_device_info(pointer(device), device::CL_DEVICE_PLATFORM).or_api_error("clGetDeviceInfo")?;
        let api = cl3::load_library().as_ref().ok();
        api.and_then(|api| {
            api.clGetExtensionFunctionAddressForPlatform(pointer(platform.to_ptr() as u64), name.as_ptr())
        })
    } else {
        // SAFETY: the symbol is only used as an address.
        LOADER.as_ref().and_then(|loader| unsafe { loader.get(&name) }.ok().map(|symbol| *symbol))
    };
    found
        .filter(|it| !it.is_null())
        .map(CodePtr)
        .ok_or_else(|| Outcome::Unsupported(format!("the function {}", call.function)))
}

fn type_of(width: Width) -> Type {
    match width {
        Width::Char => Type::i8(),
        Width::Int => Type::i32(),
        Width::UInt => Type::u32(),
        Width::Long => Type::u64(),
        Width::Size => Type::usize(),
        Width::Pointer => Type::pointer(),
    }
}

/// Returns the object or the pointer that the function gives, and its status.
///
/// # Safety
///
/// The function must take these arguments and return as `returns` says. The machine must be little-endian, so that the first
/// bytes of each argument's bits are its value.
pub(super) unsafe fn call(function: CodePtr, args: &[(Width, u64)], returns: &Returns) -> (u64, cl_int) {
    let status = AtomicI32::new(0);
    let status_argument =
        matches!(returns, Returns::Object(_)).then(|| (Width::Pointer, status.as_ptr().expose_provenance() as u64));
    let args = args.iter().copied().chain(status_argument).collect_vec();
    let values = args.iter().map(|(_, bits)| Arg::new(bits)).collect_vec();
    let signature = |result: Type| Cif::new(args.iter().map(|(width, _)| type_of(*width)), result);
    unsafe {
        match returns {
            Returns::Status => (0, signature(Type::i32()).call(function, &values)),
            Returns::Nothing => {
                signature(Type::void()).call::<()>(function, &values);
                (0, 0)
            }
            Returns::Object(_) | Returns::Allocation(_) => {
                let object: usize = signature(Type::pointer()).call(function, &values);
                (object as u64, status.load(SeqCst))
            }
        }
    }
}

extern "C" fn on_event(_: cl_event, status: cl_int, [calls, last_status]: &[AtomicI32; 2]) {
    last_status.store(status, SeqCst);
    calls.fetch_add(1, SeqCst);
}

extern "C" fn on_object(_: *mut c_void, [calls, _]: &[AtomicI32; 2]) {
    calls.fetch_add(1, SeqCst);
}

extern "C" fn on_relay(_: cl_event, status: cl_int, user_event: cl_event) {
    _ = event::set_user_event_status(user_event, status.min(0));
    // SAFETY: the script has retained the event for this callback.
    _ = unsafe { event::release_event(user_event) };
}

pub(super) fn callback_address(callback: Callback) -> u64 {
    let function = match callback {
        Callback::Event => on_event as *const (),
        Callback::Program | Callback::Destruction => on_object as *const (),
        Callback::Relay => on_relay as *const (),
    };
    function.expose_provenance() as u64
}
