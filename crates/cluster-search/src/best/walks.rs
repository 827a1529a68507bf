//! The shortest walks inside one region. Macros that share a walk share its simulation.

use search_core::grid::{Action, Direction};
use search_core::{OutOfBudget, Sim};

use super::bit_boards::{BitBoards, Content, Square, bits_of};
use crate::grid::{Experience, MAX_PRESSES_A_CELL, glance, judge};
use crate::{Run, SeenAsGrid};

/// A state can be as large as its level, so one for each square would take quadratic memory. Past
/// this, a state is kept only at every few steps of a walk.
const MAX_STATE_BYTES: usize = 8_000_000;

/// How the avatar got to a square.
#[derive(Clone, Copy)]
struct Arrival {
    /// The number of the state there, if it was kept.
    state: Option<usize>,
    by: Direction,
    /// 0 for the start.
    presses: u8,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The rest holds only for the flood of this number.
    flood: u64,
    distance: u32,
    arrival: Option<Arrival>,
}

pub(super) struct Walks<G: SeenAsGrid> {
    flood: u64,
    visits: Vec<Visit>,
    /// Those from `states_used` on are spare.
    states: Vec<G::State>,
    states_used: usize,
    /// So many states are kept, and after those only the ones at a multiple of `interval`.
    states_allowed: usize,
    interval: u32,
    /// The steps still to take, the next one last. Each has the square it starts from.
    steps: Vec<(Square, Direction)>,
    presses: u8,
    way: Vec<Action>,
}

impl<G: SeenAsGrid> Walks<G> {
    pub fn new() -> Self {
        Self {
            flood: 0,
            visits: Vec::new(),
            states: Vec::new(),
            states_used: 0,
            states_allowed: 1,
            interval: 1,
            steps: Vec::new(),
            presses: 0,
            way: Vec::new(),
        }
    }

    /// Floods `boards`, which shows `state` with the avatar on `start`.
    pub fn begin(
        &mut self,
        sim: &Sim<'_, G>,
        state: &G::State,
        start: Square,
        boards: &mut BitBoards,
        floors: &[Content],
    ) {
        self.flood += 1;
        self.visits.resize(boards.squares(), Visit::default());
        let mut visit = Visit {
            flood: self.flood,
            distance: 0,
            arrival: None,
        };
        self.visits[start] = visit;
        boards.flood(start, floors, |layer| {
            visit.distance += 1;
            bits_of(layer).for_each(|square| self.visits[square] = visit);
        });
        self.states_allowed = 1 + MAX_STATE_BYTES / sim.state_bytes(state).max(1);
        self.interval = 1 + (boards.reached_count() / self.states_allowed) as u32;
        (self.states_used, self.presses) = (0, 0);
        self.arrive(start, state, Direction::Up);
    }

    fn arrive(&mut self, square: Square, state: &G::State, by: Direction) {
        let (visit, presses) = (&mut self.visits[square], std::mem::take(&mut self.presses));
        let is_kept =
            self.states_used < self.states_allowed || visit.distance.is_multiple_of(self.interval);
        visit.arrival = Some(Arrival {
            state: is_kept.then_some(self.states_used),
            by,
            presses,
        });
        if is_kept {
            match self.states.get_mut(self.states_used) {
                Some(spare) => spare.clone_from(state),
                None => self.states.push(state.clone()),
            }
            self.states_used += 1;
        }
    }

    /// Walks to `from` and steps in `direction`. Returns what came of that step, or `None` if the
    /// walk went wrong before it.
    ///
    /// # Errors
    /// The tick's allowance is spent. Call it again with the same `run` to go on.
    pub fn step_out(
        &mut self,
        sim: &mut Sim<'_, G>,
        boards: &BitBoards,
        from: Square,
        direction: Direction,
        run: &mut Run<G>,
    ) -> Result<Option<Experience>, OutOfBudget> {
        if run.played().is_empty() {
            self.plan(boards, from, direction, run);
        }
        let mut before = glance(sim, run.state());
        while let (Some(&(square, direction)), Some(avatar)) = (self.steps.last(), before.avatar) {
            let score = sim.score(run.state(), 0);
            run.play(sim, direction.into())?;
            self.presses += 1;
            let after = glance(sim, run.state());
            let aim = if avatar.between_cells {
                boards.cell_of(square)
            } else {
                avatar.cell
            }
            .step(direction);
            let outcome = judge(sim, (&before, score), aim, (&after, run.state()));
            before = after;
            if outcome.is_none() && self.presses < MAX_PRESSES_A_CELL {
                continue;
            }
            self.steps.pop();
            if self.steps.is_empty() {
                return Ok(outcome.or(Some(Experience::Changed)));
            } else if outcome != Some(Experience::Passed) {
                break;
            }
            self.arrive(boards.step(square, direction), run.state(), direction);
        }
        self.steps.clear();
        Ok(None)
    }

    /// Finds the steps to `goal` from the nearest square whose state was kept, and puts `run` there.
    fn plan(
        &mut self,
        boards: &BitBoards,
        goal: Square,
        direction: Direction,
        run: &mut Run<G>,
    ) -> Option<()> {
        self.steps.clear();
        self.presses = 0;
        let visit_at = |square: Square| self.visits.get(square).filter(|it| it.flood == self.flood);
        let (mut square, mut visit) = (goal, visit_at(goal)?);
        self.steps.push((goal, direction));
        while visit.arrival.is_none_or(|it| it.state.is_none()) {
            let nearer = Direction::ALL.into_iter().filter_map(|way| {
                // The states that were kept further on rest on the first way here.
                visit.arrival.is_none_or(|it| it.by == way).then_some(())?;
                let previous = boards.step(square, way.opposite());
                Some((
                    previous,
                    visit_at(previous).filter(|it| it.distance + 1 == visit.distance)?,
                    way,
                ))
            });
            let (previous, nearer, way) = nearer.max_by_key(|(_, it, _)| it.arrival.is_some())?;
            self.steps.push((previous, way));
            (square, visit) = (previous, nearer);
        }
        let state = &self.states[visit.arrival?.state?];
        self.way.clear();
        while let Some(Arrival {
            by,
            presses: presses @ 1..,
            ..
        }) = self.visits[square].arrival
        {
            self.way.extend((0..presses).map(|_| Action::from(by)));
            square = boards.step(square, by.opposite());
        }
        run.skip_to(state, self.way.iter().rev().copied());
        Some(())
    }
}
