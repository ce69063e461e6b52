//! Coverage of uninstrumented code. Each basic block gets a trap, which is removed when it is first reached.
//!
//! The trap is `hlt`, which raises `SIGSEGV`. `int3` would not work, because drivers' threads block `SIGTRAP` and LLVM
//! installs a handler for it. A function's blocks get their traps only when the function is first entered, as most
//! functions never are.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize};

use rustix::mm::{MprotectFlags, mprotect};

use super::blocks::for_each_block;
use super::image::LoadedLibrary;
use super::{Point, base_point};

const HLT_OPCODE: u8 = 0xF4;
const PAGE: usize = 4096;
/// The capacity of `HITS`, which exceeds the number of blocks that a single build reaches.
const MAX_HITS: usize = 1 << 20;
/// How often a fault that is not at a trap is retried. This exceeds the number of threads that can hit a trap at once.
const MAX_RETRIES: usize = 4096;

struct Library {
    image: LoadedLibrary,
    base_point: Point,
    /// For each function, whether its blocks have their traps.
    has_block_traps: Vec<AtomicBool>,
}

struct Traps {
    libraries: Vec<Library>,
    /// The previous `SIGSEGV` handler, which handles real faults.
    previous: libc::sigaction,
}

static TRAPS: OnceLock<Traps> = OnceLock::new();
static HITS: [AtomicU64; MAX_HITS] = [const { AtomicU64::new(0) }; _];
static HIT_COUNT: AtomicUsize = AtomicUsize::new(0);
static RETRIES: AtomicUsize = AtomicUsize::new(0);

impl Library {
    fn original(&self, span: Range<usize>) -> &[u8] {
        &self.image.code[span.start - self.image.text.start..span.end - self.image.text.start]
    }

    fn byte(&self, at: usize) -> &AtomicU8 {
        // SAFETY: every address passed lies in the text segment, which is writable. A one-byte store is atomic.
        unsafe { AtomicU8::from_ptr((self.image.base + at) as *mut u8) }
    }

    fn set_block_traps(&self, function: usize, is_wanted: impl Fn(usize) -> bool) {
        let span = self.image.functions[function].clone();
        if !self.has_block_traps[function].swap(true, SeqCst) {
            for_each_block(self.original(span.clone()), span.start, |block| {
                if block != span.start && is_wanted(block) {
                    self.byte(block).store(HLT_OPCODE, SeqCst);
                }
            });
        }
    }

    /// Removes and records the trap at `at`. Returns whether to resume the thread, which is false for a real fault.
    fn handle_trap(&self, at: usize) -> bool {
        let original = self.original(at..at + 1)[0];
        if original == HLT_OPCODE || self.byte(at).load(SeqCst) != HLT_OPCODE {
            // Another thread may just have removed the trap.
            return RETRIES.fetch_add(1, Relaxed) < MAX_RETRIES;
        }
        if let Ok(function) = self.image.functions.binary_search_by_key(&at, |function| function.start) {
            self.set_block_traps(function, |_| true);
        }
        self.byte(at).store(original, SeqCst);
        RETRIES.store(0, Relaxed);
        HITS.get(HIT_COUNT.fetch_add(1, SeqCst))
            .into_iter()
            .for_each(|hit| hit.store(self.base_point + at as u64, SeqCst));
        true
    }
}

extern "C" fn on_fault(signal: c_int, info: &libc::siginfo_t, context: &libc::ucontext_t) {
    let Some(traps) = TRAPS.get() else { return };
    let program_counter = context.uc_mcontext.gregs[libc::REG_RIP as usize] as usize;
    let offset = |library: &Library| program_counter.wrapping_sub(library.image.base);
    let library =
        traps.libraries.iter().find(|it| info.si_code == libc::SI_KERNEL && it.image.text.contains(&offset(it)));
    if !library.is_some_and(|library| library.handle_trap(offset(library))) {
        // SAFETY: this restores the previous handler. A real fault then repeats, and a sent signal is raised again.
        unsafe {
            libc::sigaction(signal, &traps.previous, null_mut());
            if info.si_code <= 0 {
                libc::raise(signal);
            }
        }
    }
}

/// Installs `on_fault` for `SIGSEGV`, and returns the previous handler.
fn install_fault_handler() -> libc::sigaction {
    type Handler = extern "C" fn(c_int, &libc::siginfo_t, &libc::ucontext_t);
    // SAFETY: a zeroed `sigaction` is valid, and the handler's type matches `SA_SIGINFO`.
    unsafe {
        let (mut action, mut previous): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (on_fault as Handler as *const c_void as usize, libc::SA_SIGINFO);
        libc::sigaction(libc::SIGSEGV, &action, &mut previous);
        previous
    }
}

/// Replaces `pthread_sigmask` and `sigprocmask`, because a trap kills a thread that has blocked `SIGSEGV`.
extern "C" fn sigmask_without_sigsegv(how: c_int, set: Option<&libc::sigset_t>, old: *mut libc::sigset_t) -> c_int {
    let mut set = set.copied();
    // SAFETY: the set is our own copy, and the caller guarantees that `old` is valid.
    unsafe {
        set.iter_mut().for_each(|set| _ = libc::sigdelset(set, libc::SIGSEGV));
        libc::pthread_sigmask(how, set.as_ref().map_or(std::ptr::null(), std::ptr::from_ref), old)
    }
}

fn make_writable(span: Range<usize>, extra_flags: MprotectFlags) -> Result<(), String> {
    let start = span.start / PAGE * PAGE;
    // SAFETY: this only adds write permission to pages that are mapped.
    let changed = unsafe {
        mprotect(start as *mut c_void, span.end - start, MprotectFlags::READ | MprotectFlags::WRITE | extra_flags)
    };
    changed.map_err(|error| format!("its code cannot be made writable: {error}"))
}

/// Sets traps in `images`, except at the `known` points, which must be sorted.
pub fn set(images: Vec<LoadedLibrary>, known: &[Point]) -> Result<(), String> {
    let mut libraries = Vec::new();
    for image in images {
        make_writable(image.base + image.text.start..image.base + image.text.end, MprotectFlags::EXEC)?;
        for slot in image.sigmask_slots.iter().map(|slot| image.base + slot) {
            make_writable(slot..slot + size_of::<usize>(), MprotectFlags::empty())?;
            // SAFETY: the slot holds the address of a function of the same type.
            unsafe { AtomicUsize::from_ptr(slot as *mut usize) }
                .store(sigmask_without_sigsegv as *const c_void as usize, SeqCst);
        }
        let has_block_traps = image.functions.iter().map(|_| AtomicBool::new(false)).collect();
        libraries.push(Library { base_point: base_point(&image.path), has_block_traps, image });
    }
    // Make the decoder allocate its tables now, and not in the signal handler.
    for_each_block(&[0xC3], 0, |_| {});
    let traps = TRAPS.get_or_init(|| Traps { libraries, previous: install_fault_handler() });
    for library in &traps.libraries {
        let index_of = |offset: usize| known.partition_point(|&point| point < library.base_point + offset as u64);
        for (function, span) in library.image.functions.iter().enumerate().filter(|(_, span)| !span.is_empty()) {
            match &known[index_of(span.start)..index_of(span.end)] {
                [] => library.byte(span.start).store(HLT_OPCODE, SeqCst),
                known_blocks => library.set_block_traps(function, |block| {
                    known_blocks.binary_search(&(library.base_point + block as u64)).is_err()
                }),
            }
        }
    }
    Ok(())
}

/// The points hit since the last call.
pub fn collect() -> Vec<Point> {
    // A driver may have installed a handler of its own in the meantime.
    if TRAPS.get().is_some() {
        install_fault_handler();
    }
    HITS.iter().take(HIT_COUNT.swap(0, SeqCst)).map(|hit| hit.swap(0, SeqCst)).filter(|&hit| hit != 0).collect()
}
