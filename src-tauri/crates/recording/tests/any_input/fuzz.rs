//! The target of `./dev fuzz`.
#![no_main]

mod exercise;

libfuzzer_sys::fuzz_target!(|input: &[u8]| exercise::exercise(input));
