#![no_main]

use std::sync::atomic::AtomicU8;

/// libFuzzer clears these by whole words.
#[repr(align(8))]
struct Counters([AtomicU8; 1 << 14]);

#[used]
#[unsafe(link_section = "__libfuzzer_extra_counters")]
static COUNTERS: Counters = Counters([const { AtomicU8::new(0) }; _]);

libfuzzer_sys::fuzz_target!(init: clfuzz::fuzz::init(), |bytes: &[u8]| clfuzz::fuzz::differential(bytes, &COUNTERS.0));
