#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| runeboard::fuzz::game_file(input));
