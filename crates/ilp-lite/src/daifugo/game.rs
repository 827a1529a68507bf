//! Daifugo as a forward model.

use search_core::rand::seq::SliceRandom;
use search_core::{Dice, Game, Player, Status};
use smallvec::SmallVec;

use super::cards::{Card, Hand, Move, Play};
use super::exceptions::Situation;
use super::rules::Rules;

const MOST_PLAYERS: usize = 6;
const MOST_CARDS: usize = 54;

/// Daifugo needs 2 to 6 players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Daifugo is for 2 to 6 players, not {0}")]
#[non_exhaustive]
pub struct WrongPlayerCount(pub usize);

/// The game under some [`Rules`], true or learned.
///
/// The whole pack is dealt, and seat 0 leads. Each player in turn follows or passes, and may follow
/// again after passing. When all others have passed, the last to play leads anew. A leader may not
/// pass. The first with no cards wins. A house rule may end a trick at once.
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
    history: History,
}

/// The plays so far. A table keeps them, and not what some rules make of them, so that a player who
/// believes other rules can read it too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct History {
    plays: [Play; MOST_CARDS],
    count: usize,
    /// A bit for each play that was a lead.
    leads: u64,
}

impl History {
    const EMPTY: Self = Self {
        plays: [Play::new(0, 0); MOST_CARDS],
        count: 0,
        leads: 0,
    };

    fn push(&mut self, play: Play, is_lead: bool) {
        if let Some(place) = self.plays.get_mut(self.count) {
            *place = play;
            self.leads |= u64::from(is_lead) << self.count;
            self.count += 1;
        }
    }
}

impl std::fmt::Debug for History {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.plays[..self.count].fmt(f)
    }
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

    /// The plays that `rules` allow the player whose turn it is, with the game so far in view.
    pub fn plays<'r>(&self, rules: &'r Rules) -> impl Iterator<Item = Play> + use<'r> {
        rules.plays_in(&self.situation(rules), self.hand(self.turn()))
    }

    /// Whether `rules` now have stronger and weaker swapped, as after a revolution.
    pub fn is_reversed(&self, rules: &Rules) -> bool {
        self.situation(rules).is_reversed(rules.exceptions())
    }

    #[inline]
    pub(super) fn situation(&self, rules: &Rules) -> Situation {
        let (exceptions, history) = (rules.exceptions(), &self.history);
        if exceptions.is_empty() {
            return Situation::on(self.top);
        }
        let mut situation = Situation::on(None);
        for (place, &play) in history.plays[..history.count].iter().enumerate() {
            situation.note(exceptions, play, history.leads >> place & 1 == 1);
        }
        if self.top.is_none() {
            situation.end_trick(exceptions);
        }
        situation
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
        let mut pack = Vec::from_iter(Hand::pack(self.rules.jokers()).cards());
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
            history: History::EMPTY,
        }
    }

    fn turn(&self, table: &Table) -> Player {
        table.turn()
    }

    fn actions(&self, table: &Table, out: &mut Vec<Move>) {
        table
            .plays(&self.rules)
            .for_each(|play| out.push(Move::Play(play)));
        out.extend(self.idle(table));
    }

    fn apply(&self, table: &mut Table, action: Move, _: &mut Dice) {
        if let Move::Play(play) = action {
            table.hands[table.turn()] = table.hands[table.turn()].without(play.into());
            table.history.push(play, table.top.is_none());
            (table.top, table.last_to_play) = (Some(play), table.turn);
            if table
                .situation(&self.rules)
                .ends_trick(self.rules.exceptions())
            {
                table.top = None;
                return;
            }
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
        let pooled = others().fold(Hand::default(), |cards, seat| cards.with(table.hands[seat]));
        let mut unseen: SmallVec<[Card; MOST_CARDS]> = pooled.cards().collect();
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
                table.hand(table.turn()).holds(play)
                    && self.rules.allows_in(&table.situation(&self.rules), play)
            }
        }
    }

    fn idle(&self, table: &Table) -> Option<Move> {
        table.top.map(|_| Move::Pass)
    }
}
