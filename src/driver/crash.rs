//! Signal handlers that make a crashing worker print a backtrace.

use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::atomic::{AtomicI32, Ordering};

use rustix::process::{Resource, Rlimit, setrlimit};

use super::sanitizer;

/// The time limit for the backtrace. The unwinder can deadlock, as it takes locks that the crashed thread may hold.
const SECONDS_TO_REPORT: u32 = 2;
static FATAL_SIGNAL: AtomicI32 = AtomicI32::new(0);

const SIGNALS: [c_int; 6] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGABRT, libc::SIGTRAP];

fn frames() -> ([*mut c_void; 32], c_int) {
    let mut frames = [ptr::null_mut(); 32];
    // SAFETY: the length passed is the array's length.
    let count = unsafe { libc::backtrace(frames.as_mut_ptr(), frames.len() as c_int) };
    (frames, count)
}

extern "C" fn reraise(_: c_int) {
    // SAFETY: this signal's handler has been reset, so the signal now ends the process.
    unsafe { libc::raise(FATAL_SIGNAL.load(Ordering::Relaxed)) };
}

/// The address of the instruction that a signal interrupted. Returns `None` except on x86-64 and AArch64.
fn program_counter(context: &libc::ucontext_t) -> Option<*mut c_void> {
    #[cfg(target_arch = "x86_64")]
    return Some(context.uc_mcontext.gregs[libc::REG_RIP as usize] as *mut c_void);
    #[cfg(target_arch = "aarch64")]
    return Some(context.uc_mcontext.pc as *mut c_void);
    #[allow(unreachable_code, reason = "it is reached on other processors")]
    None
}

extern "C" fn report(signal: c_int, _: *mut libc::siginfo_t, context: &libc::ucontext_t) {
    const FAULT: &[u8] = b"\nfault at ";
    FATAL_SIGNAL.store(signal, Ordering::Relaxed);
    // SAFETY: none of these calls allocates.
    unsafe {
        libc::signal(libc::SIGALRM, reraise as extern "C" fn(c_int) as usize);
        libc::alarm(SECONDS_TO_REPORT);
        // Print the faulting address first, because unwinding a corrupted stack kills the process.
        if let Some(address) = program_counter(context) {
            libc::write(libc::STDERR_FILENO, FAULT.as_ptr().cast(), FAULT.len());
            libc::backtrace_symbols_fd(&address, 1, libc::STDERR_FILENO);
        }
        let (frames, count) = frames();
        libc::backtrace_symbols_fd(frames.as_ptr(), count, libc::STDERR_FILENO);
    }
    reraise(signal);
}

pub fn install() {
    _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    // AddressSanitizer prints a better report than these handlers do.
    if sanitizer::is_active() {
        return;
    }
    // The first backtrace loads the unwinder, which a signal handler could not do safely.
    frames();
    // The unwinder needs more than the signal stack that Rust sets up.
    let stack = Vec::leak(vec![0u8; 1 << 18]);
    // SAFETY: the stack is leaked, so it is never freed.
    unsafe {
        libc::sigaltstack(
            &libc::stack_t { ss_sp: stack.as_mut_ptr().cast(), ss_flags: 0, ss_size: stack.len() },
            ptr::null_mut(),
        );
    }
    SIGNALS.into_iter().for_each(install_handler);
}

/// Takes `SIGABRT` back from LLVM, whose signal handlers pass a fault on to our handler, but not an abort.
pub fn reinstall_abort_handler() {
    if !sanitizer::is_active() {
        install_handler(libc::SIGABRT);
    }
}

fn install_handler(signal: c_int) {
    // SAFETY: a zeroed `sigaction` is valid and has an empty mask, and the handler's type matches `SA_SIGINFO`.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = report as extern "C" fn(c_int, *mut libc::siginfo_t, &libc::ucontext_t) as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESETHAND | libc::SA_NODEFER;
        libc::sigaction(signal, &action, ptr::null_mut());
    }
}
