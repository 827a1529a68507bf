//! Connect Four.

use mcts::{Board, ConnectFour};
use search_core::Player;

use super::{Family, GameEntry};

const COLUMNS: u8 = 7;
const ROWS: u8 = 6;
const STONES: [&str; 2] = ["X", "O"];

pub fn family() -> Family {
    let shape = [2, ROWS.into(), COLUMNS.into()];
    let mut entry = GameEntry::new(
        "connect4",
        "Drop stones until four are in a line",
        ConnectFour::default(),
    )
    .perfect_information()
    .action_names(|column| (column + 1).to_string())
    .show(|_, board, _| show(board))
    .encoding(0..COLUMNS, &shape, |_, board, seat, out| {
        features(board, seat, out)
    });
    entry.kind.instructions =
        |seat| format!("You are {}. Type the number of a column", STONES[seat]);
    entry.into_family()
}

fn show(board: &Board) -> String {
    let line = |row| {
        let stones =
            (0..COLUMNS).map(|column| board.stone(column, row).map_or(".", |it| STONES[it]));
        Vec::from_iter(stones).join(" ") + "\n"
    };
    String::from_iter((0..ROWS).rev().map(line)) + "1 2 3 4 5 6 7"
}

/// The seat's stones and then its opponent's, each from the top row down.
fn features(board: &Board, seat: Player, out: &mut Vec<f32>) {
    for owner in [seat, 1 - seat] {
        for row in (0..ROWS).rev() {
            out.extend(
                (0..COLUMNS).map(|column| f32::from(board.stone(column, row) == Some(owner))),
            );
        }
    }
}
