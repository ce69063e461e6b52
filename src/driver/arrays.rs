//! The host memory of a script. An array takes memory only from its first use, because a case can hold hundreds of megabytes.

use parking_lot::Mutex;

use crate::case::{Array, Contents, GUARD_BYTE, Output};

/// An array of at least this size is freed as soon as a driver has copied it. Smaller arrays stay, as they do in `repro.c`.
const LARGE_BYTES: usize = 1 << 20;

#[derive(Clone)]
#[repr(C, align(4096))]
struct Page([u8; 4096]);

/// Page-aligned memory that holds `margin` guard bytes, then `bytes`, then at least `margin` more guard bytes.
fn copy_to_pages(bytes: &[u8], margin: usize) -> Vec<Page> {
    let mut pages = vec![Page([GUARD_BYTE; 4096]); (bytes.len() + 2 * margin).div_ceil(4096)];
    // SAFETY: the pages hold at least `margin + bytes.len()` bytes.
    unsafe { std::ptr::copy_nonoverlapping(bytes.as_ptr(), pages.as_mut_ptr().cast::<u8>().add(margin), bytes.len()) };
    pages
}

enum State {
    Unused(Contents),
    /// The pages, and the address through which the driver may write to them.
    InUse(Vec<Page>, u64),
}

pub(super) struct HostArray {
    state: Mutex<State>,
    size: usize,
    margin: usize,
}

impl HostArray {
    pub fn new(Array { bytes, margin, .. }: Array) -> HostArray {
        HostArray { size: bytes.len(), margin, state: State::Unused(bytes).into() }
    }

    /// The address of the first guard byte, or of the contents if there is no margin.
    pub fn start(&self) -> u64 {
        let mut state = self.state.lock();
        match &*state {
            State::InUse(_, start) => *start,
            State::Unused(contents) => {
                let mut pages = copy_to_pages(contents, self.margin);
                let start = pages.as_mut_ptr().expose_provenance() as u64;
                *state = State::InUse(pages, start);
                start
            }
        }
    }

    fn take(&self) -> State {
        std::mem::replace(&mut self.state.lock(), State::Unused(Contents::default()))
    }

    /// Frees a large array that has served its only purpose.
    pub fn discard_if_large(&self) {
        if self.size >= LARGE_BYTES {
            self.take();
        }
    }

    /// Takes the contents. No command may be using them.
    pub fn take_output(&self) -> Output {
        let (margin, size) = (self.margin, self.size);
        let pages = match self.take() {
            State::Unused(bytes) => return Output { bytes, stray_write: false },
            State::InUse(pages, _) => pages,
        };
        // SAFETY: the pages are plain bytes, with no gaps between them.
        let all = unsafe { std::slice::from_raw_parts(pages.as_ptr().cast::<u8>(), size_of_val(&pages[..])) };
        let stray_write = all[..margin].iter().chain(&all[margin + size..]).any(|&byte| byte != GUARD_BYTE);
        Output { bytes: all[margin..margin + size].to_vec().into(), stray_write }
    }
}
