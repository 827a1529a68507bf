//! Learned rules of Daifugo.

#![no_main]

use ilp_lite::daifugo::Rulebook;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    if let Some([source]) = fuzz::sources(bytes) {
        fuzz::accepted(Rulebook::parse(&source));
    }
});
