//! A Daifugo log, which must hold the same moves once it is printed.

#![no_main]

use ilp_lite::Source;
use ilp_lite::daifugo::Log;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    if let Some([source]) = fuzz::sources(bytes)
        && let Some(log) = fuzz::accepted(Log::parse(&source))
    {
        let again = Log::parse(&Source::new("printed", &log.to_string())).unwrap();
        assert!(again.moves().eq(log.moves()));
    }
});
