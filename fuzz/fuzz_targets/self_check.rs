#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| clfuzz::fuzz::self_check(bytes));
