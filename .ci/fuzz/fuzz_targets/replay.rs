//! A recording with its game and level, which `replay` draws.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    fuzz::run_on(
        "recording.txt",
        bytes,
        &[
            "replay",
            "@/recording.txt",
            "--gif",
            "@/out.gif",
            "--tile",
            "4",
        ],
    );
});
