//! An experiment's journal, which `merge` turns into a report.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    fuzz::run_on("journal.jsonl", bytes, &["merge", "@", "--out", "@/merged"]);
});
