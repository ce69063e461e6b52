//! Makes a dying worker print where it was.

use std::ffi::{c_int, c_void};
use std::ptr;

use rustix::process::{Resource, Rlimit, setrlimit};

const SIGNALS: [c_int; 6] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGABRT, libc::SIGTRAP];

fn frames() -> ([*mut c_void; 32], c_int) {
    let mut frames = [ptr::null_mut(); 32];
    // SAFETY: the length is the array's.
    let count = unsafe { libc::backtrace(frames.as_mut_ptr(), frames.len() as c_int) };
    (frames, count)
}

extern "C" fn report(signal: c_int) {
    let (frames, count) = frames();
    // SAFETY: neither call allocates, and the handler has been reset, so the signal now ends the process.
    unsafe {
        libc::backtrace_symbols_fd(frames.as_ptr(), count, libc::STDERR_FILENO);
        libc::raise(signal);
    }
}

pub fn install() {
    _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    // The first backtrace loads the unwinder, which a signal handler could not do safely.
    frames();
    // The unwinder needs more than the signal stack that Rust sets up.
    let stack = Vec::leak(vec![0u8; 1 << 18]);
    // SAFETY: the stack lives for ever, and a zeroed `sigaction` is a valid one with an empty mask.
    unsafe {
        libc::sigaltstack(
            &libc::stack_t { ss_sp: stack.as_mut_ptr().cast(), ss_flags: 0, ss_size: stack.len() },
            ptr::null_mut(),
        );
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = report as extern "C" fn(c_int) as usize;
        action.sa_flags = libc::SA_ONSTACK | libc::SA_RESETHAND;
        for signal in SIGNALS {
            libc::sigaction(signal, &action, ptr::null_mut());
        }
    }
}
