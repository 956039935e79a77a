#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mexcheck::fuzzing::parser(bytes));
