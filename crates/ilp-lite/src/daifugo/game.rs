//! Daifugo as a forward model.

use search_core::rand::seq::SliceRandom;
use search_core::{Dice, Game, Player, Status};
use smallvec::SmallVec;

use super::cards::{Card, Hand, Move, Play};
use super::rules::Rules;

const MOST_PLAYERS: usize = 6;

/// Daifugo needs 2 to 6 players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Daifugo is for 2 to 6 players, not {0}")]
#[non_exhaustive]
pub struct WrongPlayerCount(pub usize);

/// The game under some [`Rules`], true or learned.
///
/// The whole pack is dealt, and seat 0 leads. Each player in turn follows or passes, and may follow
/// again after passing. When all others have passed, the last to play leads anew. A leader may not
/// pass. The first with no cards wins.
#[derive(Clone, Debug)]
pub struct Daifugo {
    rules: Rules,
    players: usize,
}

/// A moment of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    hands: [Hand; MOST_PLAYERS],
    top: Option<Play>,
    last_to_play: u8,
    turn: u8,
}

impl Table {
    /// The cards of `player`. In a state shown to an agent, the others' are redrawn.
    pub fn hand(&self, player: Player) -> Hand {
        self.hands.get(player).copied().unwrap_or_default()
    }

    /// The play to beat, or `None` at a lead.
    pub fn top(&self) -> Option<Play> {
        self.top
    }

    /// Who is to move.
    pub fn turn(&self) -> Player {
        self.turn.into()
    }
}

impl Daifugo {
    /// A game for `players`.
    ///
    /// # Errors
    /// They are not 2 to 6.
    pub fn new(rules: Rules, players: usize) -> Result<Self, WrongPlayerCount> {
        match players {
            2..=MOST_PLAYERS => Ok(Self { rules, players }),
            _ => Err(WrongPlayerCount(players)),
        }
    }

    /// What may be played.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}

impl Game for Daifugo {
    type State = Table;
    type Action = Move;
    type Dice = Dice;

    fn players(&self) -> usize {
        self.players
    }

    fn start(&self, dice: &mut Dice) -> Table {
        let mut pack = Vec::from_iter(Card::all());
        pack.shuffle(dice);
        let dealt = |seat| {
            pack.iter()
                .copied()
                .skip(seat)
                .step_by(self.players)
                .filter(|_| seat < self.players)
                .collect()
        };
        Table {
            hands: std::array::from_fn(dealt),
            top: None,
            last_to_play: 0,
            turn: 0,
        }
    }

    fn turn(&self, table: &Table) -> Player {
        table.turn()
    }

    fn actions(&self, table: &Table, out: &mut Vec<Move>) {
        self.rules
            .plays(table.top, table.hand(table.turn()))
            .for_each(|play| out.push(Move::Play(play)));
        out.extend(self.idle(table));
    }

    fn apply(&self, table: &mut Table, action: Move, _: &mut Dice) {
        if let Move::Play(play) = action {
            table.hands[table.turn()].0 &= !Hand::from(play).0;
            (table.top, table.last_to_play) = (Some(play), table.turn);
        }
        table.turn = if table.turn() + 1 == self.players {
            0
        } else {
            table.turn + 1
        };
        if table.turn == table.last_to_play {
            table.top = None;
        }
    }

    fn status(&self, table: &Table, player: Player) -> Status {
        let last = Player::from(table.last_to_play);
        match table.hand(last).count() {
            0 if player == last => Status::Won,
            0 => Status::Lost,
            _ => Status::Playing,
        }
    }

    fn resample(&self, table: &mut Table, viewer: Player, dice: &mut Dice) {
        let others = || (0..self.players).filter(move |&seat| seat != viewer);
        // Pooled in the pack's order, so that nothing of the true deal shows through.
        let pooled = Hand(others().fold(0, |cards, seat| cards | table.hands[seat].0));
        let mut unseen: SmallVec<[Card; 52]> = pooled.cards().collect();
        unseen.shuffle(dice);
        let mut unseen = unseen.into_iter();
        for seat in others() {
            table.hands[seat] = unseen.by_ref().take(table.hands[seat].count()).collect();
        }
    }

    fn allows(&self, table: &Table, action: Move) -> bool {
        match action {
            Move::Pass => table.top.is_some(),
            Move::Play(play) => {
                table.hand(table.turn()).holds(play) && self.rules.allows(table.top, play)
            }
        }
    }

    fn idle(&self, table: &Table) -> Option<Move> {
        table.top.map(|_| Move::Pass)
    }
}
