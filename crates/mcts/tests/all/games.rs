use search_core::rand::{RngExt, SeedableRng};
use search_core::{Dice, Game, Player, Status};

/// A random tree of `depth` moves. A state is a number for the path so far, and its length.
#[derive(Debug)]
pub struct RandomTree {
    pub seed: u64,
    pub players: usize,
    pub depth: u32,
}

impl RandomTree {
    fn dice(&self, path: u64, purpose: u64) -> Dice {
        Dice::seed_from_u64(self.seed ^ (path * 8 + purpose))
    }
}

impl Game for RandomTree {
    type State = (u64, u32);
    type Action = u64;
    type Dice = Dice;

    fn players(&self) -> usize {
        self.players
    }
    fn start(&self, _: &mut Dice) -> (u64, u32) {
        (1, 0)
    }
    /// A player may move twice in a row.
    fn turn(&self, &(path, _): &(u64, u32)) -> Player {
        self.dice(path, 0).random_range(0..self.players)
    }
    fn actions(&self, &(path, _): &(u64, u32), out: &mut Vec<u64>) {
        out.extend(0..self.dice(path, 1).random_range(1..4));
    }
    fn apply(&self, state: &mut (u64, u32), action: u64, _: &mut Dice) {
        *state = (state.0 * 4 + action, state.1 + 1);
    }
    fn status(&self, &(path, length): &(u64, u32), player: Player) -> Status {
        match self.dice(path, 2).random_range(0..self.players + 2) {
            _ if length < self.depth => Status::Playing,
            winner if winner == player => Status::Won,
            winner if winner == self.players => Status::Drawn,
            _ => Status::Lost,
        }
    }
    /// With three players, these all differ, so that best play is one line.
    fn score(&self, &(path, _): &(u64, u32), player: Player) -> f64 {
        match self.players {
            2 => 0.0,
            _ => self.dice(path, 3 + player as u64).random(),
        }
    }
    fn resample(&self, _: &mut (u64, u32), _: Player, _: &mut Dice) {}
}

/// Take `sure` points, or roll a die for its pips.
pub struct Gamble {
    pub sure: f64,
}

impl Game for Gamble {
    type State = Option<f64>;
    type Action = &'static str;
    type Dice = Dice;

    fn start(&self, _: &mut Dice) -> Option<f64> {
        None
    }
    fn actions(&self, _: &Option<f64>, out: &mut Vec<&'static str>) {
        out.extend(["take", "roll"]);
    }
    fn apply(&self, points: &mut Option<f64>, action: &str, dice: &mut Dice) {
        *points = Some(if action == "take" {
            self.sure
        } else {
            dice.random_range(1..=6).into()
        });
    }
    fn status(&self, points: &Option<f64>, _: Player) -> Status {
        points.map_or(Status::Playing, |_| Status::Drawn)
    }
    fn score(&self, points: &Option<f64>, _: Player) -> f64 {
        points.unwrap_or(0.0)
    }
    fn resample(&self, _: &mut Option<f64>, _: Player, _: &mut Dice) {}
}

/// The first player folds for a draw, or calls. The second then loses, unless they hold the joker
/// and play it.
pub struct Joker {
    pub chance: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub has_joker: bool,
    pub moves: Vec<&'static str>,
}

impl Game for Joker {
    type State = Table;
    type Action = &'static str;
    type Dice = Dice;

    fn players(&self) -> usize {
        2
    }
    fn start(&self, dice: &mut Dice) -> Table {
        Table {
            has_joker: dice.random_bool(self.chance),
            moves: Vec::new(),
        }
    }
    fn turn(&self, table: &Table) -> Player {
        table.moves.len() % 2
    }
    fn actions(&self, table: &Table, out: &mut Vec<&'static str>) {
        out.extend(match (table.moves.len(), table.has_joker) {
            (0, _) => &["fold", "call"][..],
            (_, false) => &["two", "three", "four"],
            (_, true) => &["joker", "four", "five"],
        });
    }
    fn apply(&self, table: &mut Table, action: &'static str, _: &mut Dice) {
        assert!(self.allows(table, action));
        table.moves.push(action);
    }
    fn status(&self, table: &Table, player: Player) -> Status {
        match table.moves[..] {
            ["fold"] => Status::Drawn,
            [_, card] if (card == "joker") == (player == 1) => Status::Won,
            [_, _] => Status::Lost,
            _ => Status::Playing,
        }
    }
    fn resample(&self, table: &mut Table, viewer: Player, dice: &mut Dice) {
        if viewer == 0 {
            table.has_joker = dice.random_bool(self.chance);
        }
    }
}
