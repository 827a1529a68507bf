//! A model of a grid game, which must read the same once it is printed, and play without a panic.

#![no_main]

use ilp_lite::grid::{Model, ModelAgent};
use libfuzzer_sys::fuzz_target;
use search_core::input::Source;
use search_core::{BreadthFirst, Budget, Episode};

fuzz_target!(|bytes: &[u8]| {
    if let Some([source]) = fuzz::sources(bytes)
        && let Some(model) = fuzz::accepted(Model::parse(&source))
    {
        let text = model.to_string();
        let again = Model::parse(&Source::new("printed", &text)).unwrap();
        assert_eq!(again.to_string(), text);
        let mut agent = ModelAgent::new(model, Budget::steps(20), BreadthFirst::new);
        let rink = Episode::new(&fuzz::LEVELS[3]).max_ticks(12);
        rink.play(&mut agent).unwrap();
    }
});
