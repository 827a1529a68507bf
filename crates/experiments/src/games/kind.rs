//! What the commands need to know of a type of game, beyond [`Game`].

use std::sync::Arc;

use gridgame::GridGame;
use gridgame::draw::Artist;
use search_core::input::quoted;
use search_core::{Game, Player, Record, Status};

use crate::Error;
use crate::agents::{Capability, Offer};

const MAX_PIXELS_A_SIDE: usize = 4096;

/// A game that can be registered: one that threads can share, with its states, actions and dice.
pub trait Playable:
    Game<State: Send + Sync, Action: Send + Sync, Dice: Clone + Send + Sync> + Send + Sync + 'static
{
}

impl<G> Playable for G where
    G: Game<State: Send + Sync, Action: Send + Sync, Dice: Clone + Send + Sync>
        + Send
        + Sync
        + 'static
{
}

pub type Show<G> = fn(&G, &<G as Game>::State, Player) -> String;
pub type Features<G> = fn(&G, &<G as Game>::State, Player, &mut Vec<f32>);
type Encode<G> = dyn Fn(&G) -> Encoding<G> + Send + Sync;
type ParseAction<G> = fn(&G, &<G as Game>::State, &str) -> Result<<G as Game>::Action, String>;
type AsSprites<G> = fn(&Arc<G>, &<G as Game>::State) -> Result<Sprites, Error>;

/// A position in the form that `gridgame` draws.
pub struct Sprites {
    pub game: Arc<GridGame>,
    pub state: gridgame::State,
}

impl Sprites {
    /// Fails if a picture with `tile` pixels a cell would be too large.
    pub fn check_tile(&self, tile: u8) -> Result<(), Error> {
        if self.longest_side() * usize::from(tile) <= MAX_PIXELS_A_SIDE {
            return Ok(());
        }
        Err(Error::Other(format!(
            "more than the limit of {MAX_PIXELS_A_SIDE} pixels on a side: use --tile {} or less",
            MAX_PIXELS_A_SIDE / self.longest_side()
        )))
    }

    /// In cells.
    pub fn longest_side(&self) -> usize {
        let artist = Artist::new(&self.game);
        artist.columns().max(artist.rows())
    }
}

/// A game as numbers, for learners.
pub struct Encoding<G: Game> {
    /// Every action that may ever be legal. An action's number is its index.
    pub actions: Vec<G::Action>,
    pub shape: Vec<usize>,
    /// Appends what a seat sees.
    pub features: Features<G>,
}

pub struct Kind<G: Game> {
    pub offer: Offer,
    /// Ends an episode of a game that has no time limit of its own.
    pub max_ticks: Option<u64>,
    pub action_name: fn(G::Action) -> String,
    /// For a word that is not the name of a legal action. The error is for a person.
    pub parse_action: Option<ParseAction<G>>,
    /// What a person in a seat is told before the game.
    pub instructions: fn(Player) -> String,
    pub show: Option<Show<G>>,
    pub sprites: Option<AsSprites<G>>,
    pub encoding: Option<Arc<Encode<G>>>,
    /// A seat's score and the ticks, as results give them.
    pub result: fn(&Record<G>, Player) -> (f64, u32),
    /// The text of an actions file, where the game has a format of its own.
    pub actions_file: Option<fn(&Record<G>, u64) -> String>,
    /// A remark on a last state, such as that it met a limit of the engine.
    pub remark: fn(&G, &G::State) -> Option<String>,
}

impl<G: Playable> Kind<G> {
    pub fn new(name: &str, capabilities: &[Capability]) -> Self {
        Self {
            offer: Offer::of::<G>(name, capabilities),
            max_ticks: None,
            action_name: |action| format!("{action:?}"),
            parse_action: None,
            instructions: |seat| format!("You have seat {seat}. Type an action"),
            show: None,
            sprites: None,
            encoding: None,
            result: |record, seat| (record.seats[seat].score, record.actions.len() as u32),
            actions_file: None,
            remark: |_, _| None,
        }
    }

    /// The action that `word` names, if it may be played.
    pub fn parse(&self, game: &G, state: &G::State, word: &str) -> Result<G::Action, String> {
        let mut legal = Vec::new();
        game.actions(state, &mut legal);
        let names = Vec::from_iter(legal.iter().map(|&action| (self.action_name)(action)));
        let exact = names.iter().position(|name| name == word);
        let found = exact.or_else(|| {
            names
                .iter()
                .position(|name| name.eq_ignore_ascii_case(word))
        });
        let action = match (found, self.parse_action) {
            (Some(index), _) => Some(legal[index]),
            (None, Some(parse)) => Some(parse(game, state, word)?),
            (None, None) => None,
        };
        let refusal = || {
            format!(
                "{} cannot be played here. These can: {}.",
                quoted(word),
                names.join(", ")
            )
        };
        action
            .filter(|&action| game.allows(state, action))
            .ok_or_else(refusal)
    }

    /// The state as `seat` sees it. Without a picture, it is the actions of the player to move.
    pub fn picture(&self, game: &G, state: &G::State, seat: Player) -> String {
        let text = match self.show {
            Some(show) => show(game, state, seat),
            None if game.status(state, seat).is_over() || game.turn(state) != seat => {
                return String::new();
            }
            None => {
                let mut legal = Vec::new();
                game.actions(state, &mut legal);
                let names = Vec::from_iter(legal.into_iter().map(self.action_name));
                format!("Actions: {}", names.join(", "))
            }
        };
        format!("{}\n", text.trim_end_matches('\n'))
    }

    /// A line `seed win score ticks` for the first seat, and then an action a line.
    pub fn write_actions(&self, record: &Record<G>, seed: u64) -> String {
        if let Some(write) = self.actions_file {
            return write(record, seed);
        }
        let (won, (score, ticks)) = (
            record.seats[0].status == Status::Won,
            (self.result)(record, 0),
        );
        let lines = record
            .actions
            .iter()
            .map(|&action| (self.action_name)(action) + "\n");
        format!("{seed} {} {score:?} {ticks}\n", u8::from(won)) + &String::from_iter(lines)
    }
}
