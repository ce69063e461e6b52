//! A trap on each basic block of stock code, which removes itself when it is first reached.
//!
//! The trap is `hlt`, which raises `SIGSEGV`: drivers' threads block `SIGTRAP`, and LLVM claims it. A function gets the
//! traps of its blocks only when it is entered, as most functions never are.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize};

use rustix::mm::{MprotectFlags, mprotect};

use super::blocks::for_each_block;
use super::image::Image;
use super::{PLACE_BITS, Point, first_point};

const HALT: u8 = 0xF4;
const PAGE: usize = 4096;
/// More than one build reaches.
const MAX_HITS: usize = 1 << 20;
/// More than there are threads that can meet one trap together.
const MAX_RETRIES: usize = 4096;

struct Library {
    image: Image,
    first: Point,
    /// For each function, whether its blocks have their traps.
    is_entered: Vec<AtomicBool>,
}

struct Traps {
    libraries: Vec<Library>,
    /// The handler for real faults.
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
        // SAFETY: every place given lies in the text, which is writable. One byte changes at once for all threads.
        unsafe { AtomicU8::from_ptr((self.image.base + at) as *mut u8) }
    }

    fn enter(&self, function: usize, is_wanted: impl Fn(usize) -> bool) {
        let span = self.image.functions[function].clone();
        if !self.is_entered[function].swap(true, SeqCst) {
            for_each_block(self.original(span.clone()), span.start, |block| {
                if block != span.start && is_wanted(block) {
                    self.byte(block).store(HALT, SeqCst);
                }
            });
        }
    }

    /// Whether the fault at `at` was a trap, which is now gone.
    fn spring(&self, at: usize) -> bool {
        let original = self.original(at..at + 1)[0];
        if original == HALT || self.byte(at).load(SeqCst) != HALT {
            // Another thread may just have removed it.
            return RETRIES.fetch_add(1, Relaxed) < MAX_RETRIES;
        }
        if let Ok(function) = self.image.functions.binary_search_by_key(&at, |function| function.start) {
            self.enter(function, |_| true);
        }
        self.byte(at).store(original, SeqCst);
        RETRIES.store(0, Relaxed);
        HITS.get(HIT_COUNT.fetch_add(1, SeqCst)).into_iter().for_each(|hit| hit.store(self.first + at as u64, SeqCst));
        true
    }
}

extern "C" fn on_fault(signal: c_int, info: &libc::siginfo_t, context: &libc::ucontext_t) {
    let Some(traps) = TRAPS.get() else { return };
    let counter = context.uc_mcontext.gregs[libc::REG_RIP as usize] as usize;
    let place = |library: &Library| counter.wrapping_sub(library.image.base);
    let library =
        traps.libraries.iter().find(|it| info.si_code == libc::SI_KERNEL && it.image.text.contains(&place(it)));
    if !library.is_some_and(|library| library.spring(place(library))) {
        // SAFETY: this puts back what was there. A real fault then repeats, and a signal that was sent is sent again.
        unsafe {
            libc::sigaction(signal, &traps.previous, null_mut());
            if info.si_code <= 0 {
                libc::raise(signal);
            }
        }
    }
}

/// Gives the handler that was there.
fn take_faults() -> libc::sigaction {
    type Handler = extern "C" fn(c_int, &libc::siginfo_t, &libc::ucontext_t);
    // SAFETY: a zeroed `sigaction` is a valid one, and the handler has the type that the flags say.
    unsafe {
        let (mut action, mut previous): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (on_fault as Handler as *const c_void as usize, libc::SA_SIGINFO);
        libc::sigaction(libc::SIGSEGV, &action, &mut previous);
        previous
    }
}

/// Stands in for `pthread_sigmask` and `sigprocmask`, as a trap kills a thread that has blocked its signal.
extern "C" fn mask_all_but_faults(how: c_int, set: Option<&libc::sigset_t>, old: *mut libc::sigset_t) -> c_int {
    let mut set = set.copied();
    // SAFETY: the set is our own copy, and `old` is the caller's to answer for.
    unsafe {
        set.iter_mut().for_each(|set| _ = libc::sigdelset(set, libc::SIGSEGV));
        libc::pthread_sigmask(how, set.as_ref().map_or(std::ptr::null(), std::ptr::from_ref), old)
    }
}

fn make_writable(span: Range<usize>, further: MprotectFlags) -> Result<(), String> {
    let start = span.start / PAGE * PAGE;
    // SAFETY: it only adds a right to pages that are mapped.
    let changed = unsafe {
        mprotect(start as *mut c_void, span.end - start, MprotectFlags::READ | MprotectFlags::WRITE | further)
    };
    changed.map_err(|error| format!("its code cannot be made writable: {error}"))
}

/// `known` is in order. Those points get no trap.
pub fn set(images: Vec<Image>, known: &[Point]) -> Result<(), String> {
    let mut libraries = Vec::new();
    for image in images {
        make_writable(image.base + image.text.start..image.base + image.text.end, MprotectFlags::EXEC)?;
        for slot in image.mask_slots.iter().map(|slot| image.base + slot) {
            make_writable(slot..slot + size_of::<usize>(), MprotectFlags::empty())?;
            // SAFETY: the slot holds the address of a function of the same type.
            unsafe { AtomicUsize::from_ptr(slot as *mut usize) }
                .store(mask_all_but_faults as *const c_void as usize, SeqCst);
        }
        let is_entered = image.functions.iter().map(|_| AtomicBool::new(false)).collect();
        libraries.push(Library { first: first_point(&image.path), is_entered, image });
    }
    // The decoder builds its tables now, and not in the handler.
    for_each_block(&[0xC3], 0, |_| {});
    let traps = TRAPS.get_or_init(|| Traps { libraries, previous: take_faults() });
    for library in &traps.libraries {
        let from = |place: usize| known.partition_point(|&point| point < library.first + place as u64);
        for (function, span) in library.image.functions.iter().enumerate().filter(|(_, span)| !span.is_empty()) {
            match &known[from(span.start)..from(span.end)] {
                [] => library.byte(span.start).store(HALT, SeqCst),
                own => library.enter(function, |block| own.binary_search(&(library.first + block as u64)).is_err()),
            }
        }
    }
    Ok(())
}

/// The points hit since the last call. Those in `again` get their traps back.
pub fn collect(again: &[Point]) -> Vec<Point> {
    let Some(traps) = TRAPS.get() else { return Vec::new() };
    take_faults();
    let hits =
        HITS.iter().take(HIT_COUNT.swap(0, SeqCst)).map(|hit| hit.swap(0, SeqCst)).filter(|&hit| hit != 0).collect();
    for library in &traps.libraries {
        let places = again.iter().filter(|&point| point >> PLACE_BITS == library.first >> PLACE_BITS);
        let places = places.map(|point| (point - library.first) as usize).filter(|at| library.image.text.contains(at));
        places.for_each(|at| library.byte(at).store(HALT, SeqCst));
    }
    hits
}
