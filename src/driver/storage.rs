//! The memory of a script's variables and temporaries. Addresses are plain numbers, as the driver and other threads share them.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, AtomicU8, AtomicU32, AtomicU64, AtomicUsize, Ordering::SeqCst};

use parking_lot::Mutex;

use super::interpret::pointer;
use crate::case::script::{Variable, Width};

/// Memory that is aligned for every type of OpenCL C, and that a driver may write to.
#[repr(C, align(128))]
struct Block([AtomicU8; 128]);

fn blocks_of(bytes: &[u8], size: usize) -> Arc<[Block]> {
    let byte = |at: usize| AtomicU8::new(bytes.get(at).copied().unwrap_or(0));
    (0..size.div_ceil(128).max(1)).map(|block| Block(std::array::from_fn(|at| byte(128 * block + at)))).collect()
}

fn address_of(blocks: &Arc<[Block]>) -> u64 {
    Arc::as_ptr(blocks).expose_provenance() as u64
}

pub(super) fn bytes_of(width: Width) -> usize {
    match width {
        Width::Char => 1,
        Width::Int | Width::UInt => 4,
        Width::Long => 8,
        Width::Size | Width::Pointer => size_of::<usize>(),
    }
}

/// The memory that the arguments of one call point to.
#[derive(Default)]
pub(super) struct Temporaries(Vec<Arc<[Block]>>);

impl Temporaries {
    pub fn keep(&mut self, bytes: &[u8]) -> u64 {
        self.0.push(blocks_of(bytes, bytes.len()));
        address_of(&self.0[self.0.len() - 1])
    }
}

/// Variables by name. Each is allocated at its first use.
#[derive(Default)]
pub struct Variables(Mutex<HashMap<String, Arc<[Block]>>>);

impl Variables {
    /// The variables for a script that follows this one's. Of these, it sees only the handles.
    pub fn for_next_script(&self, handles: &[Variable]) -> Variables {
        let own = self.0.lock();
        let kept = handles.iter().filter_map(|it| Some((it.name.clone(), own.get(&it.name)?.clone())));
        Variables(Mutex::new(kept.collect()))
    }

    pub fn address(&self, variable: &Variable) -> u64 {
        let allocate = || {
            let blocks = blocks_of(&[], bytes_of(variable.width) * variable.count);
            // A driver may call a callback at any later time, so a counter is never freed.
            std::mem::forget(variable.is_counter().then(|| blocks.clone()));
            blocks
        };
        address_of(self.0.lock().entry(variable.name.clone()).or_insert_with(allocate))
    }

    /// An `int` is sign-extended.
    pub fn read(&self, variable: &Variable, index: usize) -> u64 {
        assert!(index < variable.count);
        let at = self.address(variable) + (index * bytes_of(variable.width)) as u64;
        // SAFETY: the element lies inside the variable's blocks, and is aligned.
        unsafe {
            match variable.width {
                Width::Char => AtomicU8::from_ptr(pointer(at)).load(SeqCst).into(),
                Width::Int => AtomicI32::from_ptr(pointer(at)).load(SeqCst) as u64,
                Width::UInt => AtomicU32::from_ptr(pointer(at)).load(SeqCst).into(),
                Width::Long => AtomicU64::from_ptr(pointer(at)).load(SeqCst),
                Width::Size | Width::Pointer => AtomicUsize::from_ptr(pointer(at)).load(SeqCst) as u64,
            }
        }
    }

    pub fn write(&self, handle: &Variable, bits: u64) {
        assert_eq!(handle.width, Width::Pointer);
        // SAFETY: the variable's blocks hold at least a pointer, and are aligned.
        unsafe { AtomicUsize::from_ptr(pointer(self.address(handle))) }.store(bits as usize, SeqCst);
    }
}
