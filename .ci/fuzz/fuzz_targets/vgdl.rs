//! A game, and then a level.

#![no_main]

use gridgame::{GridGame, Rules};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    if let Some([rules, level]) = fuzz::sources(bytes)
        && let Some(rules) = fuzz::accepted(Rules::parse(&rules))
        && let Some(game) = fuzz::accepted(GridGame::new(&rules, &level))
    {
        fuzz::play_on(&game, game.start_state().clone());
    }
});
