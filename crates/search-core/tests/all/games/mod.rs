mod cards;
mod roads;
mod tic_tac_toe;

pub use cards::{Hands, HighCard};
pub use roads::Roads;
pub use tic_tac_toe::TicTacToe;
