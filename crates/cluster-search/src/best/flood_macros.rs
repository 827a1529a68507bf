//! A macro learner for games without chance: one flood fill finds all macros of a cluster.

use search_core::grid::{Action, Cell, Direction};
use search_core::{OutOfBudget, Sim, Status};

use super::bit_boards::{BitBoards, Content, Floors, OUTSIDE, Square, bits_of};
use super::push_planner::PushPlanner;
use super::step_outcomes::{Actor, StepOutcomes};
use super::type_effects::TypeEffects;
use super::walks::Walks;
use crate::grid::{Experience, glance};
use crate::push::Model;
use crate::{Clustering, Macro, MacroLearner, PushPart, Run, SeenAsGrid};

/// A world that is still moving after this many ticks is taken as it is.
const MAX_TICKS_TO_SETTLE: usize = 256;
/// The planner looks at this many steps of each kind.
const TRIALS_A_PUSH: u32 = 4;

/// The target of a macro of [`FloodMacros`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nudge(Aim);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    /// Walk to a cell and step out of the region, then perhaps press `USE`.
    Step {
        from: (u16, u16),
        direction: Direction,
        then_uses: bool,
    },
    Press(Action),
    Wait,
}

/// Learns a macro for each step out of the avatar's region that may change something.
///
/// Macros that share a walk share its simulation. It learns from play what can be walked on, which
/// steps never get anywhere, and which leave objects moving. Where the world is not at rest, and
/// once it [drops its assumptions](MacroLearner::drop_assumptions), each action is a macro.
///
/// While every change that it sees is one object pushed by one cell, it also plans in a model of
/// that, with macros that take an object any distance, and [proposes](MacroLearner::propose) the
/// result. [`PushPart`] lists the parts of that planner.
pub struct FloodMacros<G: SeenAsGrid> {
    floors: Floors,
    /// The contents that each type of avatar has tried to step into.
    tried: Floors,
    outcomes: StepOutcomes,
    effects: TypeEffects,
    planner: PushPlanner<G>,
    boards: BitBoards,
    walks: Walks<G>,
    /// Each step from the region into something else, and what is there.
    exits: Vec<(Square, Direction, Content)>,
    /// The key of the state that `boards`, `walks` and `exits` belong to.
    flooded: Option<G::Key>,
    /// The first step into an unknown content, which may turn out to be a floor.
    experiment: Option<(Square, Direction, Run<G>)>,
    /// What came of the running macro's last step, once that is taken.
    outcome: Option<Experience>,
    actions: Vec<Action>,
    is_exact: bool,
}

type Macros = Vec<Macro<Action, Nudge>>;

impl<G: SeenAsGrid> FloodMacros<G> {
    /// A learner that knows nothing yet.
    pub fn new() -> Self {
        Self {
            floors: Floors::default(),
            tried: Floors::default(),
            outcomes: StepOutcomes::default(),
            effects: TypeEffects::default(),
            planner: PushPlanner::new(),
            boards: BitBoards::default(),
            walks: Walks::new(),
            exits: Vec::new(),
            flooded: None,
            experiment: None,
            outcome: None,
            actions: Vec::new(),
            is_exact: false,
        }
    }

    /// The learner that assumes nothing, whose macros are the single actions.
    pub fn exact() -> Self {
        Self {
            is_exact: true,
            ..Self::new()
        }
    }

    /// Leaves out a `part` of the planner for pushing puzzles, to measure what it is worth.
    #[must_use]
    pub fn without(mut self, part: PushPart) -> Self {
        self.planner.parts.remove(part);
        self
    }

    /// The pushing puzzle that `root` shows, if it has seen its goals score.
    pub(super) fn confirmed_model(&mut self, sim: &Sim<'_, G>, root: &G::State) -> Option<Model> {
        let terrain = [&mut self.floors, &mut self.tried];
        Some(self.planner.confirmed_model(sim, root, terrain)?.model)
    }

    /// Returns the type of the avatar, if it stands squarely on the grid.
    fn flood_region(&mut self, sim: &Sim<'_, G>, state: &G::State) -> Option<u16> {
        let key = Some(sim.key(state));
        let is_new = self.flooded != key;
        if is_new {
            self.flooded = key;
            self.boards.read(sim, state);
        }
        let (avatar, square) = self.boards.avatar()?;
        if is_new {
            self.walks.begin(
                sim,
                state,
                square,
                &mut self.boards,
                self.floors.of(avatar.kind),
            );
            self.list_exits();
        }
        Some(avatar.kind)
    }

    fn list_exits(&mut self) {
        let boards = &self.boards;
        self.exits.clear();
        for from in bits_of(&boards.reached) {
            for direction in Direction::ALL {
                let to = boards.step(from, direction);
                if !boards.is_reached(to) {
                    self.exits.push((from, direction, boards.content(to)));
                }
            }
        }
    }

    /// Tries each content that it does not know, because a new floor widens the region.
    fn experiment(
        &mut self,
        sim: &mut Sim<'_, G>,
        state: &G::State,
        avatar: u16,
    ) -> Result<(), OutOfBudget> {
        loop {
            if let Some((from, direction, run)) = &mut self.experiment {
                let outcome = self
                    .walks
                    .step_out(sim, &self.boards, *from, *direction, run)?;
                let content = self.boards.content(self.boards.step(*from, *direction));
                self.tried.of(avatar).push(content);
                outcome.inspect(|&it| self.effects.note(content, it));
                if outcome == Some(Experience::Passed) && content != OUTSIDE {
                    self.floors.of(avatar).push(content);
                    self.flooded = None;
                    self.flood_region(sim, state);
                }
            }
            let tried = self.tried.of(avatar);
            let untried = self
                .exits
                .iter()
                .copied()
                .find(|(.., content)| !tried.contains(content));
            self.experiment =
                untried.map(|(from, direction, _)| (from, direction, Run::new(state)));
            if self.experiment.is_none() {
                return Ok(());
            }
        }
    }

    fn is_at_rest(&mut self, sim: &mut Sim<'_, G>, state: &G::State) -> Result<bool, OutOfBudget> {
        let Some(idle) = sim.idle(state) else {
            return Ok(true);
        };
        let mut later = state.clone();
        sim.apply(&mut later, idle)?;
        Ok(sim.key(&later) == sim.key(state))
    }
}

impl<G: SeenAsGrid> Default for FloodMacros<G> {
    fn default() -> Self {
        Self::new()
    }
}

fn cell_at((x, y): (u16, u16)) -> Cell {
    Cell {
        x: x.into(),
        y: y.into(),
    }
}

fn step(Cell { x, y }: Cell, direction: Direction, then_uses: bool) -> Aim {
    Aim::Step {
        from: (x as u16, y as u16),
        direction,
        then_uses,
    }
}

fn aiming_at(aim: Aim) -> Macro<Action, Nudge> {
    Macro::new([], Nudge(aim))
}

impl<G: SeenAsGrid> MacroLearner<G> for FloodMacros<G> {
    type Target = Nudge;

    fn learn(
        &mut self,
        sim: &mut Sim<'_, G>,
        _: &mut impl Clustering<G>,
        state: &G::State,
    ) -> Result<Macros, OutOfBudget> {
        sim.actions(state, &mut self.actions);
        let presses = |actions: &[Action]| {
            actions
                .iter()
                .map(|&it| aiming_at(Aim::Press(it)))
                .collect::<Macros>()
        };
        if self.is_exact {
            return Ok(presses(&self.actions));
        }
        let mut avatar = self.flood_region(sim, state);
        if self.experiment.is_none() && !self.is_at_rest(sim, state)? {
            avatar = None;
        }
        let Some(avatar) = avatar else {
            return Ok([vec![aiming_at(Aim::Wait)], presses(&self.actions)].concat());
        };
        self.experiment(sim, state, avatar)?;

        let can_use = self.actions.contains(&Action::Use);
        let mut macros = Vec::new();
        for then_uses in [false, true].into_iter().take(1 + usize::from(can_use)) {
            let actor = Actor::of(sim, state, then_uses);
            for &(from, direction, content) in &self.exits {
                if self
                    .outcomes
                    .record(&self.boards, actor, (from, direction, content))
                    .offer()
                {
                    macros.push(aiming_at(step(
                        self.boards.cell_of(from),
                        direction,
                        then_uses,
                    )));
                }
            }
        }
        macros.extend(can_use.then(|| aiming_at(Aim::Press(Action::Use))));
        Ok(macros)
    }

    fn relearn(
        &mut self,
        sim: &mut Sim<'_, G>,
        _: &mut impl Clustering<G>,
        state: &G::State,
        target: &Nudge,
    ) -> Result<Option<Macro<Action, Nudge>>, OutOfBudget> {
        // A proposal can lead over floors that are new.
        if let Aim::Step { .. } = target.0
            && let Some(avatar) = self.flood_region(sim, state)
        {
            self.experiment(sim, state, avatar)?;
        }
        Ok(Some(aiming_at(target.0)))
    }

    fn propose(
        &mut self,
        sim: &mut Sim<'_, G>,
        root: &G::State,
        max_bytes: usize,
    ) -> Result<Option<Vec<Nudge>>, OutOfBudget> {
        let terrain = [&mut self.floors, &mut self.tried];
        let pushes = self.planner.propose(sim, root, terrain, max_bytes)?;
        let target = |(from, direction)| Nudge(step(from, direction, false));
        Ok(pushes.map(|pushes| pushes.into_iter().map(target).collect()))
    }

    fn bytes(&self) -> usize {
        self.planner.bytes()
    }

    fn distance(&self, last: &Nudge, next: &Nudge) -> u32 {
        match (last.0, next.0) {
            (
                Aim::Step {
                    from, direction, ..
                },
                Aim::Step { from: to, .. },
            ) => cell_at(from).step(direction).distance_to(cell_at(to)),
            _ => 0,
        }
    }

    fn describe_types(&self) -> Vec<(usize, String)> {
        self.effects.describe(self.planner.roles())
    }

    fn interrupt(&mut self) {
        (self.flooded, self.experiment) = (None, None);
        self.planner.interrupt();
    }

    fn drop_assumptions(&mut self) -> bool {
        !std::mem::replace(&mut self.is_exact, true)
    }

    fn run(
        &mut self,
        sim: &mut Sim<'_, G>,
        state: &G::State,
        planned: &Macro<Action, Nudge>,
        run: &mut Run<G>,
    ) -> Result<(), OutOfBudget> {
        let (from, direction, then_uses) = match planned.target().0 {
            Aim::Press(action) => return run.play_rest_of(sim, &[action]),
            Aim::Wait => return run.settle(sim, MAX_TICKS_TO_SETTLE),
            Aim::Step {
                from,
                direction,
                then_uses,
            } => (cell_at(from), direction, then_uses),
        };
        if self.flood_region(sim, state).is_none() {
            return Ok(());
        }
        let from = self.boards.square_at(from);
        if run.played().is_empty() {
            self.outcome = None;
        }
        if self.outcome.is_none() {
            self.outcome = self
                .walks
                .step_out(sim, &self.boards, from, direction, run)?;
        }
        let Some(outcome) = self.outcome else {
            return run.settle(sim, MAX_TICKS_TO_SETTLE);
        };
        let is_playing =
            |run: &Run<G>, sim: &Sim<'_, G>| sim.status(run.state(), 0) == Status::Playing;
        if then_uses && !run.played().contains(&Action::Use) && is_playing(run, sim) {
            run.play(sim, Action::Use)?;
        }
        let actor = Actor::of(sim, state, then_uses);
        let content = self.boards.content(self.boards.step(from, direction));
        self.effects.note(content, outcome);
        let record = self
            .outcomes
            .record(&self.boards, actor, (from, direction, content));
        let mut is_futile =
            matches!(outcome, Experience::Blocked | Experience::Killed) && !then_uses;
        if !is_futile && record.needs_settling() {
            run.settle(sim, MAX_TICKS_TO_SETTLE)?;
            record.sets_objects_moving |= run.has_idled();
        }
        if outcome == Experience::Changed && !then_uses && record.fruitful < TRIALS_A_PUSH {
            let points = sim.score(run.state(), 0) - sim.score(state, 0);
            self.planner
                .learn(sim, (&self.boards, run.state()), (from, direction), points);
        }
        if then_uses {
            let [before, after] = [state, run.state()].map(|it| glance(sim, it).layout);
            is_futile = before == after && is_playing(run, sim);
        }
        let count = if is_futile {
            &mut record.futile
        } else {
            &mut record.fruitful
        };
        *count = count.saturating_add(1);
        Ok(())
    }
}
