#![no_main]

use std::sync::atomic::AtomicU8;

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

/// libFuzzer clears these by whole words.
#[repr(align(8))]
struct Counters([AtomicU8; 1 << 20]);

#[used]
#[unsafe(link_section = "__libfuzzer_extra_counters")]
static COUNTERS: Counters = Counters([const { AtomicU8::new(0) }; _]);

// Only the drivers' coverage earns an input its place, and not clfuzz's own.
fuzz_target!(init: clfuzz::fuzz::init(), |input: &[u8]| -> Corpus {
    if clfuzz::fuzz::overnight(input, &COUNTERS.0) { Corpus::Keep } else { Corpus::Reject }
});

fuzz_mutator!(|input: &mut [u8], size: usize, max_size: usize, seed: u32| {
    clfuzz::fuzz::mutate(input, size, max_size, seed)
});
