//! A level, tried with each of our games.

#![no_main]

use gridgame::GridGame;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let Some([level]) = fuzz::sources(bytes) else {
        return;
    };
    for rules in fuzz::RULES.iter() {
        if let Some(game) = fuzz::accepted(GridGame::new(rules, &level)) {
            fuzz::play_on(&game, game.start_state().clone());
        }
    }
});
