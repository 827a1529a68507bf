//! A Sokoban collection, which must read the same once it is written again.

#![no_main]

use gridgame::Source;
use gridgame::sokoban::{self, Format, Level, Sokoban};
use libfuzzer_sys::fuzz_target;
use search_core::{BreadthFirst, Search};

fuzz_target!(|bytes: &[u8]| {
    let Some([source]) = fuzz::sources(bytes) else {
        return;
    };
    let Some(entries) = fuzz::accepted(sokoban::read_each(&source)) else {
        return;
    };
    let accepted = entries
        .into_iter()
        .filter_map(|it| fuzz::accepted(it.level));
    let levels: Vec<_> = accepted.collect();
    if levels.is_empty() {
        return;
    }
    for format in [Format::Sok, Format::Xsb] {
        let written = Source::new("written", &sokoban::write(&levels, format));
        let again = sokoban::read(&written).unwrap();
        assert!(
            again
                .iter()
                .map(Level::board)
                .eq(levels.iter().map(Level::board))
        );
    }
    let game = Sokoban::new(&levels[0]);
    let _any_progress = BreadthFirst::new().solve(&game, game.start_state(), 50);
});
