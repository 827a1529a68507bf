//! An actions file, which is then traced.

#![no_main]

use gridgame::Recording;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    if let Some([source]) = fuzz::sources(bytes)
        && let Some(recording) = fuzz::accepted(Recording::parse(&source))
    {
        gridgame::trace(
            &fuzz::LEVELS[0],
            recording.seed.unwrap_or(0),
            &recording.actions,
        );
    }
});
