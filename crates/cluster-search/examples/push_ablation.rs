//! What each part of the planner for pushing puzzles is worth on a Sokoban collection.
//!
//! `cargo run --release --example push_ablation -- FILE STEPS` gives each level so many steps.

use std::error::Error;
use std::path::Path;

use cluster_search::{ClusterSearch, FloodMacros, Novelty, PushPart, Regions};
use gridgame::Source;
use gridgame::sokoban::{self, Sokoban};
use search_core::{Progress, Search};

const SAMPLE: &str = "\
###################
#     #    ########
# $ $   $$ ###  ..#
#  $  #         ..#
### ###  # ###  ..#
#  $  #  # ###  ..#
# $ $   $$ ###  ..#
#  @  #    ########
###################";

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let source = match arguments.next() {
        Some(file) => Source::read_up_to(Path::new(&file), sokoban::MAX_FILE_BYTES)?,
        None => Source::new("sample", SAMPLE),
    };
    let steps = arguments.next().map_or(Ok(5_000), |it| it.parse())?;
    let games: Vec<_> = sokoban::read(&source)?.iter().map(Sokoban::new).collect();

    println!("| without | solved of {} |\n| --- | --: |", games.len());
    for part in [None]
        .into_iter()
        .chain(PushPart::ALL.iter().copied().map(Some))
    {
        let is_solved = |game: &&Sokoban| {
            let macros = part
                .into_iter()
                .fold(FloodMacros::new(), FloodMacros::without);
            let mut search = ClusterSearch::new(Regions::default(), macros)
                .cluster_order(Novelty::default())
                .live_paths();
            matches!(
                search.solve(*game, game.start_state(), steps),
                Progress::Found(_)
            )
        };
        let name = part.map_or("nothing".to_owned(), |it| format!("{it:?}"));
        println!("| {name} | {} |", games.iter().filter(is_solved).count());
    }
    Ok(())
}
