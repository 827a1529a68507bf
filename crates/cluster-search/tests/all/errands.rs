use search_core::{Dice, Game, Player, Puzzle, Status};

/// Walk along a street and call at every shop. A cluster is the set of shops done.
#[derive(Clone, Debug)]
pub struct Errands {
    pub start: u8,
    pub shops: Vec<u8>,
}

pub const STREET: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Walker {
    pub at: u8,
    pub done: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    To(u8),
    Call(usize),
}

impl Errands {
    pub fn root(&self) -> Walker {
        Walker {
            at: self.start,
            done: 0,
        }
    }
}

impl Game for Errands {
    type State = Walker;
    type Action = Move;
    type Dice = Dice;

    fn start(&self, _: &mut Dice) -> Walker {
        self.root()
    }

    fn actions(&self, walker: &Walker, out: &mut Vec<Move>) {
        out.extend(
            (0..STREET)
                .filter(|place| place.abs_diff(walker.at) == 1)
                .map(Move::To),
        );
        let is_due = |&shop: &usize| self.shops[shop] == walker.at && walker.done >> shop & 1 == 0;
        out.extend((0..self.shops.len()).filter(is_due).map(Move::Call));
    }

    fn apply(&self, walker: &mut Walker, action: Move, _: &mut Dice) {
        assert!(self.allows(walker, action));
        match action {
            Move::To(place) => walker.at = place,
            Move::Call(shop) => walker.done |= 1 << shop,
        }
    }

    fn status(&self, walker: &Walker, _: Player) -> Status {
        if walker.done.count_ones() as usize == self.shops.len() {
            Status::Won
        } else {
            Status::Playing
        }
    }

    fn resample(&self, _: &mut Walker, _: Player, _: &mut Dice) {}
}

impl Puzzle for Errands {
    type Key = Walker;

    fn key(&self, walker: &Walker) -> Walker {
        *walker
    }
}
