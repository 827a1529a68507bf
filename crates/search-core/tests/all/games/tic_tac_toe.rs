use search_core::{Dice, Game, Player, Status};

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

pub struct TicTacToe;

impl Game for TicTacToe {
    type State = [u16; 2];
    type Action = u8;
    type Dice = Dice;

    fn players(&self) -> usize {
        2
    }

    fn start(&self, _: &mut Dice) -> [u16; 2] {
        [0, 0]
    }

    fn turn(&self, marks: &[u16; 2]) -> Player {
        (marks[0] | marks[1]).count_ones() as usize % 2
    }

    fn actions(&self, marks: &[u16; 2], out: &mut Vec<u8>) {
        out.extend((0..9).filter(|cell| (marks[0] | marks[1]) >> cell & 1 == 0));
    }

    fn apply(&self, marks: &mut [u16; 2], cell: u8, _: &mut Dice) {
        marks[self.turn(marks)] |= 1 << cell;
    }

    fn status(&self, marks: &[u16; 2], player: Player) -> Status {
        let has_line = |player: Player| LINES.iter().any(|line| line & !marks[player] == 0);
        if has_line(player) {
            Status::Won
        } else if has_line(1 - player) {
            Status::Lost
        } else if marks[0] | marks[1] == 0o777 {
            Status::Drawn
        } else {
            Status::Playing
        }
    }

    fn resample(&self, _: &mut [u16; 2], _: Player, _: &mut Dice) {}
}
