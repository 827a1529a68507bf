//! Generates levels for a VGDL game, keeps those that an agent proves to be solvable and not
//! trivial, and compares agents on them. The levels and the report go to `results/generated`.

use std::error::Error;
use std::path::Path;

use experiments::gridgame::{Source, builtin};
use experiments::{Gameplan, Level};
use search_core::rand::SeedableRng;
use search_core::rand::seq::SliceRandom;
use search_core::{Budget, Dice};

const WIDTH: usize = 6;
const HEIGHT: usize = 5;
/// In `depot`: the avatar, two parcels, two bays and some walls.
const PIECES: &str = "Appoowwww";
const WANTED: usize = 8;
const FEWEST_MOVES: usize = 12;

/// A walled room with the pieces in random cells.
fn random_room(dice: &mut Dice) -> String {
    let mut cells = Vec::from_iter(PIECES.chars());
    cells.resize(WIDTH * HEIGHT, '.');
    cells.shuffle(dice);
    let wall = "w".repeat(WIDTH + 2);
    let rows = cells
        .chunks(WIDTH)
        .map(|row| format!("w{}w\n", String::from_iter(row)));
    format!("{wall}\n{}{wall}\n", String::from_iter(rows))
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new("results/generated");
    let rules = builtin::find("depot").ok_or("depot is built in")?.rules();
    std::fs::create_dir_all(folder)?;
    std::fs::write(folder.join("rooms.txt"), rules.text())?;

    let gameplan = Gameplan::new();
    // Breadth-first search finds a shortest win, so its length measures the level.
    let tester = gameplan.find_agent("bfs")?;
    let (mut dice, mut kept, mut tried) = (Dice::seed_from_u64(0), 0, 0);
    while kept < WANTED {
        tried += 1;
        let room = random_room(&mut dice);
        let level = Level::from_vgdl(&rules, &Source::new("room", &room))?;
        let result = level.play(&[&tester], 0, Budget::steps(10_000))?.report(0);
        if result.won && result.actions.len() >= FEWEST_MOVES {
            println!(
                "level {kept}, from try {tried}, takes {} moves:\n{room}",
                result.actions.len()
            );
            std::fs::write(folder.join(format!("rooms_lvl{kept}.txt")), room)?;
            kept += 1;
        }
    }

    let comparison = "compare --games results/generated/rooms.txt --agents cluster,mcts,random \
        --budget steps=100 --runs 1 --out results/generated/report";
    Ok(gameplan.try_run(comparison.split_whitespace())?)
}
