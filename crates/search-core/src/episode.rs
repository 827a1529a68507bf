//! The loop that plays one game to its end.

use crate::meter::Timing;
use crate::{Agent, Budget, Decision, Game, Player, Playthrough, SimState, Status};

const DEFAULT_MAX_TICKS: u64 = 1_000_000;

/// Why an episode stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The rules ended the game.
    Finished,
    /// This player gave up.
    Resigned(Player),
    /// This player asked for an action that the game does not allow.
    Foul(Player),
    /// This player overran a time budget by more than 10 ms.
    Disqualified(Player),
    /// The episode reached [`Episode::max_ticks`].
    TickLimit,
}

impl Ending {
    fn forfeited_by(self) -> Option<Player> {
        match self {
            Self::Resigned(player) | Self::Foul(player) | Self::Disqualified(player) => {
                Some(player)
            }
            Self::Finished | Self::TickLimit => None,
        }
    }
}

/// How one player fared.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seat {
    /// The result. A player who resigns, fouls or is disqualified loses, and the others win.
    pub status: Status,
    /// The score in the last state.
    pub score: f64,
    /// The forward-model steps that the agent took.
    pub simulations: u64,
    /// The ticks in which it answered late.
    pub overruns: u64,
}

/// What happened in an episode.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<G: Game> {
    /// Why it stopped.
    pub ending: Ending,
    /// Every action played, idle ones included.
    pub actions: Vec<G::Action>,
    /// The last state.
    pub state: G::State,
    /// One entry for each player.
    pub seats: Vec<Seat>,
}

/// An episode needs one agent for each player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game has {players} player(s), but {agents} agent(s) were given")]
#[non_exhaustive]
pub struct WrongAgentCount {
    /// The game's number of players.
    pub players: usize,
    /// The number of agents given.
    pub agents: usize,
}

/// The settings for playing one game. The [crate's example](crate) uses one.
pub struct Episode<'g, G> {
    game: &'g G,
    budget: Budget,
    seed: u64,
    max_ticks: u64,
}

impl<'g, G: Game> Episode<'g, G> {
    /// An episode with the default budget and seed 0.
    pub fn new(game: &'g G) -> Self {
        Self {
            game,
            budget: Budget::default(),
            seed: 0,
            max_ticks: DEFAULT_MAX_TICKS,
        }
    }

    /// Sets each agent's budget.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Sets the seed of the game's dice, and of each agent's separate ones.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops a game that has not ended after this many turns. The default is a million.
    #[must_use]
    pub fn max_ticks(self, max_ticks: u64) -> Self {
        Self { max_ticks, ..self }
    }

    /// Plays a one-player game.
    ///
    /// # Errors
    /// The game has more players.
    pub fn play(&self, agent: &mut dyn Agent<G>) -> Result<Record<G>, WrongAgentCount> {
        self.play_all(&mut [agent])
    }

    /// Plays with one agent in each seat.
    ///
    /// # Errors
    /// The number of agents is not the number of players.
    pub fn play_all(&self, agents: &mut [&mut dyn Agent<G>]) -> Result<Record<G>, WrongAgentCount> {
        let (game, players) = (self.game, self.game.players());
        if agents.len() != players {
            return Err(WrongAgentCount {
                players,
                agents: agents.len(),
            });
        }
        let mut sims: Vec<_> = (0..players)
            .map(|seat| SimState::new(self.budget, self.seed, seat))
            .collect();
        let mut overruns = vec![0; players];
        let mut play = Playthrough::<G, _>::with_owner(game, self.seed);
        let mut actions = Vec::new();
        // Each action of the tick, with its player and a viewer who is yet to be told.
        let mut untold = Vec::new();
        let mut ticks = 0..self.max_ticks;

        let ending = loop {
            if play.is_over() {
                break Ending::Finished;
            }
            if ticks.next().is_none() {
                break Ending::TickLimit;
            }
            let player = play.turn();
            let decision = play.ask(agents[player], &mut sims[player]);
            let timing = sims[player].timing();
            overruns[player] += u64::from(timing != Timing::InTime);

            let state = play.state();
            let action = match (timing, decision) {
                (Timing::Disqualified, _) => break Ending::Disqualified(player),
                (Timing::Late, _) | (_, Decision::Think) => self.action_while_thinking(state),
                (_, Decision::Resign) => break Ending::Resigned(player),
                (_, Decision::Play(action)) if game.allows(state, action) => Some(action),
                (_, Decision::Play(_)) => break Ending::Foul(player),
            };
            let Some(action) = action else { continue };
            let viewers = (0..players)
                .filter(|&viewer| viewer == player || game.sees_action(state, action, viewer));
            untold.extend(viewers.map(|viewer| (viewer, player, action)));
            play.apply(action);
            actions.push(action);
            if game.pending_actions(play.state()) == 0 {
                for (viewer, player, action) in untold.drain(..) {
                    agents[viewer].watch(player, action);
                }
            }
        };

        let state = play.into_state();
        let seat = |player| Seat {
            status: match ending.forfeited_by() {
                Some(loser) if loser == player => Status::Lost,
                Some(_) => Status::Won,
                None => game.status(&state, player),
            },
            score: game.score(&state, player),
            simulations: sims[player].steps(),
            overruns: overruns[player],
        };
        let seats = (0..players).map(seat).collect();
        Ok(Record {
            ending,
            actions,
            state,
            seats,
        })
    }

    fn action_while_thinking(&self, state: &G::State) -> Option<G::Action> {
        self.game.idle(state).or_else(|| {
            // Waiting in front of an opponent would be a way to get a larger budget.
            let mut actions = Vec::new();
            if self.game.players() > 1 {
                self.game.actions(state, &mut actions);
            }
            actions.first().copied()
        })
    }
}
