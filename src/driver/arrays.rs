//! The host memory of a plan. An array takes memory only from its first use, because a case can hold hundreds of megabytes.

use std::cell::{Cell, OnceCell};

use crate::case::{Array, Contents, GUARD_BYTE, Output};

/// An array of at least this size is freed as soon as a driver has copied it. Smaller arrays stay, as they do in `repro.c`.
const LARGE_BYTES: usize = 1 << 20;

#[derive(Clone)]
#[repr(C, align(4096))]
pub(super) struct Page([u8; 4096]);

/// Page-aligned memory that holds `margin` guard bytes, then `bytes`, then at least `margin` more guard bytes.
pub(super) fn copy_to_pages(bytes: &[u8], margin: usize) -> Vec<Page> {
    let mut pages = vec![Page([GUARD_BYTE; 4096]); (bytes.len() + 2 * margin).div_ceil(4096)];
    // SAFETY: the pages hold at least `margin + bytes.len()` bytes.
    unsafe { std::ptr::copy_nonoverlapping(bytes.as_ptr(), pages.as_mut_ptr().cast::<u8>().add(margin), bytes.len()) };
    pages
}

pub(super) struct HostArray {
    /// The initial contents, until they move to `pages`.
    contents: Cell<Contents>,
    /// The pages, and the pointer through which the driver may write to them.
    pages: OnceCell<(Vec<Page>, *mut u8)>,
    size: usize,
    margin: usize,
}

impl HostArray {
    pub fn new(Array { bytes, margin, .. }: Array) -> HostArray {
        HostArray { size: bytes.len(), margin, contents: bytes.into(), pages: OnceCell::new() }
    }

    /// The address of the first guard byte, or of the contents if there is no margin.
    pub fn start(&self) -> *mut u8 {
        let allocate = || {
            let mut pages = copy_to_pages(&self.contents.take(), self.margin);
            let start = pages.as_mut_ptr().cast();
            (pages, start)
        };
        self.pages.get_or_init(allocate).1
    }

    /// Frees a large array that has served its only purpose.
    pub fn discard_if_large(&mut self) {
        if self.size >= LARGE_BYTES {
            self.pages.take();
        }
    }

    /// Takes the contents. No command may be using them.
    pub fn take_output(&mut self) -> Output {
        let (margin, size) = (self.margin, self.size);
        // SAFETY: the pages are plain bytes, with no gaps between them.
        let all = unsafe {
            std::slice::from_raw_parts(self.start(), (size + 2 * margin).next_multiple_of(size_of::<Page>()))
        };
        let stray_write = all[..margin].iter().chain(&all[margin + size..]).any(|&byte| byte != GUARD_BYTE);
        let bytes = all[margin..margin + size].to_vec().into();
        self.pages.take();
        Output { bytes, stray_write }
    }
}
