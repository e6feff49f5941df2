#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| flink_opid_fuzz::tables(bytes));
