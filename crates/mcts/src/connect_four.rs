//! Connect Four on bit boards: a game to try the search on.

use search_core::{Dice, Game, Player, Status};

/// Two players drop stones into columns, and four in a line win. An action is a column, from 0.
/// The default board has 7 columns and 6 rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConnectFour {
    columns: u8,
    rows: u8,
}

/// A position of [`ConnectFour`]. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    /// The stones of whoever moved last. A column is a byte, whose top bit stays empty so that no
    /// line runs on into the next.
    last_mover: u64,
    all: u64,
    stones: u8,
    has_winner: bool,
}

impl ConnectFour {
    /// A board of 1 to 8 columns and 1 to 7 rows, or `None` for any other size.
    pub fn with_size(columns: u8, rows: u8) -> Option<Self> {
        ((1..=8).contains(&columns) && (1..=7).contains(&rows)).then_some(Self { columns, rows })
    }

    /// The board after these `columns` are played in turn, or `None` if one cannot be.
    pub fn after(&self, columns: &[u8]) -> Option<Board> {
        columns.iter().try_fold(Board::default(), |board, &column| {
            self.allows(&board, column)
                .then(|| board.with_stone(column))
        })
    }

    #[inline]
    fn has_room(&self, board: &Board, column: u8) -> bool {
        board.all >> (8 * column + self.rows - 1) & 1 == 0
    }
}

impl Default for ConnectFour {
    fn default() -> Self {
        Self {
            columns: 7,
            rows: 6,
        }
    }
}

impl Board {
    /// Whose stone is in `column` and `row`, counted from the bottom left.
    pub fn stone(&self, column: u8, row: u8) -> Option<Player> {
        let bit = (column < 8 && row < 8).then(|| 1 << (8 * column + row))?;
        let is_last_movers = self.last_mover & bit != 0;
        (self.all & bit != 0).then(|| (usize::from(self.stones) + usize::from(is_last_movers)) % 2)
    }

    #[inline]
    fn with_stone(self, column: u8) -> Self {
        let all = self.all | (self.all + (1 << (8 * column)));
        let own = all ^ self.last_mover;
        let lines = [1, 7, 8, 9].map(|step| {
            let pairs = own & own >> step;
            pairs & pairs >> (2 * step)
        });
        Self {
            last_mover: own,
            all,
            stones: self.stones + 1,
            has_winner: lines[0] | lines[1] | lines[2] | lines[3] != 0,
        }
    }
}

impl Game for ConnectFour {
    type State = Board;
    type Action = u8;
    type Dice = Dice;

    #[inline]
    fn players(&self) -> usize {
        2
    }

    fn start(&self, _: &mut Dice) -> Board {
        Board::default()
    }

    #[inline]
    fn turn(&self, board: &Board) -> Player {
        usize::from(board.stones % 2)
    }

    #[inline]
    fn actions(&self, board: &Board, out: &mut Vec<u8>) {
        // Without a branch for each column, which the processor could not predict.
        let (mut open, mut count) = ([0; 8], 0);
        for column in 0..8 {
            open[count % 8] = column;
            count += usize::from((column < self.columns) & self.has_room(board, column));
        }
        let len = out.len() + count;
        out.extend_from_slice(&open);
        out.truncate(len);
    }

    #[inline]
    fn apply(&self, board: &mut Board, column: u8, _: &mut Dice) {
        *board = board.with_stone(column);
    }

    #[inline]
    fn status(&self, board: &Board, player: Player) -> Status {
        match board.has_winner {
            true if self.turn(board) == player => Status::Lost,
            true => Status::Won,
            false if board.stones == self.columns * self.rows => Status::Drawn,
            false => Status::Playing,
        }
    }

    fn resample(&self, _: &mut Board, _: Player, _: &mut Dice) {}

    fn allows(&self, board: &Board, column: u8) -> bool {
        !board.has_winner && column < self.columns && self.has_room(board, column)
    }
}
