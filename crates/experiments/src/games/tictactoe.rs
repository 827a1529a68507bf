//! Tic-tac-toe.

use mask_tree_ga::{Board, Cell, MnkGame, Position};
use search_core::Player;
use search_core::input::quoted;

use super::{Family, GameEntry};

pub fn family() -> Family {
    let mut entry = GameEntry::new("tictactoe", "Three in a row", MnkGame::tic_tac_toe())
        .perfect_information()
        .action_names(|cell| cell.to_string())
        .show(|_, position, _| position.to_string())
        .encoding(cells(), &[2, 3, 3], |_, position, seat, out| {
            features(position, seat, out)
        });
    entry.kind.instructions = |seat| {
        format!(
            "You are {}. Type the number of an empty cell",
            ["X", "O"][seat]
        )
    };
    entry.kind.parse_action = Some(|_, position, word| parse(position, word));
    entry.into_family()
}

fn cells() -> impl Iterator<Item = Cell> {
    (1..).map_while(|number| Board::TIC_TAC_TOE.cell(number))
}

fn parse(position: &Position, word: &str) -> Result<Cell, String> {
    match word
        .parse()
        .ok()
        .and_then(|number| Board::TIC_TAC_TOE.cell(number))
    {
        Some(cell) if position.owner(cell).is_none() => Ok(cell),
        Some(cell) => Err(format!("Cell {cell} is taken.")),
        None => Err(format!("{} is not a cell from 1 to 9.", quoted(word))),
    }
}

/// The seat's stones and then its opponent's.
fn features(position: &Position, seat: Player, out: &mut Vec<f32>) {
    for owner in [seat, 1 - seat] {
        out.extend(cells().map(|cell| f32::from(position.owner(cell) == Some(owner))));
    }
}
