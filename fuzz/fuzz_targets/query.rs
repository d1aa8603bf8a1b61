#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| runeboard::fuzz::query(input));
