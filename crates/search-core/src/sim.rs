//! An agent's only way to the game.

use rand::{Rng, SeedableRng};

use crate::meter::{Meter, Timing};
use crate::{AsPuzzle, Budget, Dice, Game, Observe, OutOfBudget, Player, Puzzle, Status};

/// One seat's budget, step count and dice. It lends a [`Sim`] for each tick.
///
/// It borrows no game, so it can be kept beside a [`Playthrough`](crate::Playthrough).
pub struct SimState<G: Game> {
    seat: Player,
    meter: Meter,
    dice: G::Dice,
    rng: Dice,
}

impl<G: Game> SimState<G> {
    /// What an [`Episode`](crate::Episode) with this `seed` gives the agent in `seat`.
    pub fn new(budget: Budget, seed: u64, seat: Player) -> Self {
        let mut rng = Dice::seed_from_u64(seed);
        // Stream 0 is the real game's, which no agent may foresee.
        rng.set_stream(seat as u64 + 1);
        Self {
            seat,
            meter: Meter::new(budget),
            dice: G::Dice::from_rng(&mut rng),
            rng,
        }
    }

    /// Starts a tick of `game` with a fresh allowance.
    pub fn next_tick<'a>(&'a mut self, game: &'a G) -> Sim<'a, G> {
        self.meter.begin_tick();
        self.same_tick(game)
    }

    /// Goes on with what is left of the tick's allowance.
    pub fn same_tick<'a>(&'a mut self, game: &'a G) -> Sim<'a, G> {
        Sim {
            game,
            seat: self.seat,
            meter: &mut self.meter,
            dice: &mut self.dice,
            rng: &mut self.rng,
        }
    }

    /// The forward-model steps taken in all ticks so far.
    pub fn steps(&self) -> u64 {
        self.meter.steps()
    }

    pub(crate) fn timing(&self) -> Timing {
        self.meter.timing()
    }
}

/// A game with one agent's [`SimState`], for running a [`Search`](crate::Search) outside an
/// episode.
pub struct Simulator<'g, G: Game> {
    game: &'g G,
    state: SimState<G>,
}

impl<'g, G: Game> Simulator<'g, G> {
    /// A simulator for seat 0, whose chance is fixed by `seed`.
    pub fn new(game: &'g G, budget: Budget, seed: u64) -> Self {
        let state = SimState::new(budget, seed, 0);
        Self { game, state }
    }

    /// Starts a tick with a fresh allowance.
    pub fn next_tick(&mut self) -> Sim<'_, G> {
        self.state.next_tick(self.game)
    }

    /// The forward-model steps taken in all ticks so far.
    pub fn steps(&self) -> u64 {
        self.state.steps()
    }
}

/// The forward model for one tick. It counts every step and never lends the game out.
///
/// Only [`apply`](Self::apply) is charged to a step budget. The other methods answer as their
/// namesakes on [`Game`], [`Puzzle`] and [`Observe`].
pub struct Sim<'a, G: Game> {
    game: &'a G,
    seat: Player,
    meter: &'a mut Meter,
    dice: &'a mut G::Dice,
    rng: &'a mut Dice,
}

impl<G: Game> Sim<'_, G> {
    /// Plays `action` on `state`, with the agent's dice and not the real game's.
    ///
    /// # Errors
    /// The tick's allowance is spent. `state` is then unchanged.
    #[inline]
    pub fn apply(&mut self, state: &mut G::State, action: G::Action) -> Result<(), OutOfBudget> {
        self.meter.charge_step()?;
        self.game.apply(state, action, self.dice);
        Ok(())
    }

    /// Reads the clock. Call it during long work that takes no steps.
    ///
    /// # Errors
    /// The tick's allowance is spent.
    pub fn check_budget(&mut self) -> Result<(), OutOfBudget> {
        self.meter.check()
    }

    /// Under a time budget, ends this tick's allowance at half its time. A step budget is unchanged.
    ///
    /// It is for an agent with much to lose: a machine can stall for longer than the usual margin.
    pub fn stop_halfway(&mut self) {
        self.meter.stop_halfway();
    }

    /// The steps taken in all ticks so far.
    pub fn steps(&self) -> u64 {
        self.meter.steps()
    }

    /// Seeded random numbers for the agent's own choices.
    pub fn rng(&mut self) -> &mut Dice {
        self.rng
    }

    /// Replaces the contents of `out` with the actions of the player to move.
    #[inline]
    pub fn actions(&self, state: &G::State, out: &mut Vec<G::Action>) {
        out.clear();
        self.game.actions(state, out);
    }

    /// Redraws all that `viewer` cannot see.
    #[inline]
    pub fn resample(&mut self, state: &mut G::State, viewer: Player) {
        self.game.resample(state, viewer, self.dice);
    }

    /// The number of players.
    #[inline]
    pub fn players(&self) -> usize {
        self.game.players()
    }

    /// The agent's own seat.
    #[inline]
    pub fn seat(&self) -> Player {
        self.seat
    }

    /// Whether this turn is part of a simultaneous tick.
    #[inline]
    pub fn is_simultaneous(&self, state: &G::State) -> bool {
        self.game.is_simultaneous(state)
    }

    /// How many actions of an unfinished simultaneous tick `state` holds.
    #[inline]
    pub fn pending_actions(&self, state: &G::State) -> usize {
        self.game.pending_actions(state)
    }

    /// Takes the pending actions back.
    #[inline]
    pub fn retract_pending(&self, state: &mut G::State) {
        self.game.retract_pending(state);
    }

    /// Whether `viewer` is told that `action` was played in `state`.
    #[inline]
    pub fn sees_action(&self, state: &G::State, action: G::Action, viewer: Player) -> bool {
        self.game.sees_action(state, action, viewer)
    }

    /// Who acts next.
    #[inline]
    pub fn turn(&self, state: &G::State) -> Player {
        self.game.turn(state)
    }

    /// How the game stands for `player`.
    #[inline]
    pub fn status(&self, state: &G::State, player: Player) -> Status {
        self.game.status(state, player)
    }

    /// The points of `player`.
    #[inline]
    pub fn score(&self, state: &G::State, player: Player) -> f64 {
        self.game.score(state, player)
    }

    /// The action that does nothing, if the game has one.
    #[inline]
    pub fn idle(&self, state: &G::State) -> Option<G::Action> {
        self.game.idle(state)
    }

    /// How many more actions can be played, if there is a time limit.
    #[inline]
    pub fn ticks_left(&self, state: &G::State) -> Option<u32> {
        self.game.ticks_left(state)
    }

    /// The memory that `state` takes.
    #[inline]
    pub fn state_bytes(&self, state: &G::State) -> usize {
        self.game.state_bytes(state)
    }

    /// Overwrites `view` with what the agent's seat sees of `state`.
    #[inline]
    pub fn observe<View>(&self, state: &G::State, view: &mut View)
    where
        G: Observe<View>,
    {
        self.game.observe_as(state, self.seat, view);
    }
}

impl<G: Game + Sync> Sim<'_, G> {
    /// Does `work` for all `workers` at once, each on its own thread and with its own dice.
    ///
    /// They share the steps left equally, so under a step budget the result repeats exactly. Under
    /// a time budget each has all the time left.
    pub fn in_parallel<Worker: Send>(
        &mut self,
        workers: &mut [Worker],
        work: impl Fn(&mut Worker, &mut Sim<'_, G>) + Sync,
    ) {
        let (game, seat, work, count) = (self.game, self.seat, &work, workers.len());
        let mut jobs = workers.iter_mut().enumerate().map(|(index, worker)| {
            let (budget, seed) = (self.meter.share(index, count), self.rng.next_u64());
            move || {
                let mut own = SimState {
                    seat,
                    ..SimState::new(budget, seed, 0)
                };
                work(worker, &mut own.next_tick(game));
                own.steps()
            }
        });
        let steps = std::thread::scope(|scope| {
            let own_job = jobs.next();
            let threads: Vec<_> = jobs.map(|job| scope.spawn(job)).collect();
            let own_steps = own_job.map_or(0, |mut job| job());
            let joined = threads.into_iter().map(|thread| {
                thread
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            own_steps + joined.sum::<u64>()
        });
        self.meter.add_steps(steps);
    }
}

impl<G: Puzzle> Sim<'_, G> {
    /// The key of `state`.
    #[inline]
    pub fn key(&self, state: &G::State) -> G::Key {
        self.game.key(state)
    }

    /// What `action` costs in `state`.
    #[inline]
    pub fn step_cost(&self, state: &G::State, action: G::Action) -> u32 {
        self.game.step_cost(state, action)
    }
}

impl<G: AsPuzzle> Sim<'_, G> {
    /// The same game with its dice fixed, on the same budget.
    pub fn as_puzzle(&mut self) -> Sim<'_, G::Puzzle> {
        Sim {
            game: self.game.as_puzzle(),
            seat: self.seat,
            meter: self.meter,
            dice: self.dice,
            rng: self.rng,
        }
    }
}
