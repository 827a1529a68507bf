//! Connect Four on bit boards: a game to try the search on.

use search_core::{Dice, Game, Player, Status};

/// The members of each set of columns, and their number.
static COLUMNS_IN: [([u8; 8], u8); 256] = {
    let (mut table, mut index) = ([([0; 8], 0); 256], 0);
    while index < 256 * 8 {
        let (set, column) = (index / 8, index % 8);
        let (members, count) = &mut table[set];
        if set >> column & 1 == 1 {
            members[*count as usize] = column as u8;
            *count += 1;
        }
        index += 1;
    }
    table
};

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
    full_columns: u8,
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
                .then(|| board.with_stone(column, self.rows))
        })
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

    /// The number of stones in `column`.
    #[inline]
    pub fn height(&self, column: u8) -> u8 {
        let columns = self.all.to_le_bytes();
        (columns.get(usize::from(column))).map_or(0, |stones| stones.count_ones() as u8)
    }

    #[inline]
    fn with_stone(mut self, column: u8, rows: u8) -> Self {
        let all = self.all | (self.all + (1 << (8 * column)));
        if all >> (8 * column + rows - 1) & 1 == 1 {
            self.full_columns = with_column(self.full_columns, column);
        }
        let own = all ^ self.last_mover;
        let lines = [1, 7, 8, 9].map(|step| {
            let pairs = own & own >> step;
            pairs & pairs >> (2 * step)
        });
        Self {
            last_mover: own,
            all,
            full_columns: self.full_columns,
            stones: self.stones + 1,
            has_winner: lines[0] | lines[1] | lines[2] | lines[3] != 0,
        }
    }
}

/// Out of line, so that the next move's choice need not wait to learn that no column has filled.
#[cold]
#[inline(never)]
fn with_column(columns: u8, column: u8) -> u8 {
    columns | 1 << column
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
        let open = !board.full_columns & u8::MAX >> (8 - self.columns);
        let (columns, count) = &COLUMNS_IN[usize::from(open)];
        // A copy of fixed size is one instruction.
        let len = out.len() + usize::from(*count);
        out.extend_from_slice(columns);
        out.truncate(len);
    }

    #[inline]
    fn apply(&self, board: &mut Board, column: u8, _: &mut Dice) {
        *board = board.with_stone(column, self.rows);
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
        !board.has_winner && column < self.columns && board.full_columns >> column & 1 == 0
    }
}
