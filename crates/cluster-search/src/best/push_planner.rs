//! Plans in the learned model of a pushing puzzle, side by side with the search that teaches it.

use search_core::grid::{Cell, Direction};
use search_core::{OutOfBudget, Sim};

use super::bit_boards::{BitBoards, Content, Floors, Square};
use super::push_rules::{LearnedModel, PushRules, Terrain};
use crate::SeenAsGrid;
use crate::push::{Outcome, Parts, Push, PushPart, Solver};

/// For each step of the forward model the planner may visit this many cells, which takes about
/// 5 microseconds. So a step budget bounds it too, and its results repeat.
pub(super) const WORK_A_STEP: u64 = 500;
const WORK_A_CLOCK_READ: u64 = 20_000;

/// The planning for one model.
struct Attempt {
    learned: LearnedModel,
    solver: Solver,
    work_allowed: u64,
    next_clock_read: u64,
    /// Once it is finished, the solver is still kept: to free it could take longer than a tick.
    outcome: Outcome,
}

pub(super) struct PushPlanner<G: SeenAsGrid> {
    pub parts: Parts,
    rules: PushRules,
    root: Option<G::Key>,
    root_boards: BitBoards,
    after: BitBoards,
    /// What the model was last made from: the rules, and the number of contents tried.
    evidence: Option<(PushRules, usize)>,
    attempt: Option<Attempt>,
    has_proposed: bool,
    steps: u64,
}

impl<G: SeenAsGrid> PushPlanner<G> {
    pub fn new() -> Self {
        Self {
            parts: Parts::default(),
            rules: PushRules::default(),
            root: None,
            root_boards: BitBoards::default(),
            after: BitBoards::default(),
            evidence: None,
            attempt: None,
            has_proposed: false,
            steps: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.attempt.as_ref().map_or(0, |it| it.solver.bytes())
    }

    /// Lets a new search have the same plan.
    pub fn interrupt(&mut self) {
        self.has_proposed = false;
    }

    /// Learns from a step that led from `before` to the state `after`, and changed something.
    pub fn learn(
        &mut self,
        sim: &Sim<'_, G>,
        (before, after): (&BitBoards, &G::State),
        (from, direction): (Square, Direction),
        points: f64,
    ) {
        if !self.rules.is_refuted() {
            self.after.read(sim, after);
            self.rules.learn(
                [before, &self.after],
                before.step(from, direction),
                direction,
                points,
            );
        }
    }

    /// The types that are pushed, and those that they score on, unless this is no pushing puzzle.
    pub fn roles(&self) -> [Content; 2] {
        let roles = [self.rules.pushed, self.rules.scoring.unwrap_or(0)];
        if self.rules.is_refuted() {
            [0; 2]
        } else {
            roles
        }
    }

    /// The model of `root`, by all that is known now, if its goals are more than a guess.
    pub fn confirmed_model(
        &mut self,
        sim: &Sim<'_, G>,
        root: &G::State,
        terrain: [&mut Floors; 2],
    ) -> Option<LearnedModel> {
        self.rules.scoring?;
        self.set_root(sim, root);
        self.rules.model(&self.root_boards, self.terrain(terrain)?)
    }

    /// Plans for as long as the steps since the last call allow. Returns a solution once: for each
    /// push, where the avatar stands and where it goes.
    pub fn propose(
        &mut self,
        sim: &mut Sim<'_, G>,
        root: &G::State,
        terrain: [&mut Floors; 2],
        max_bytes: usize,
    ) -> Result<Option<Vec<(Cell, Direction)>>, OutOfBudget> {
        let steps = sim
            .steps()
            .saturating_sub(std::mem::replace(&mut self.steps, sim.steps()));
        if self.rules.is_refuted() || !self.parts.has(PushPart::Planner) {
            return Ok(None);
        }
        self.set_root(sim, root);
        if let Some(terrain) = self.terrain(terrain) {
            self.revise_model(terrain);
        }
        let Some(attempt) = &mut self.attempt else {
            return Ok(None);
        };
        attempt.work_allowed += steps * WORK_A_STEP;
        attempt.work(sim, max_bytes)?;
        let Outcome::Solved(pushes) = &attempt.outcome else {
            return Ok(None);
        };
        let step = |push: &Push| {
            let square = attempt.learned.squares[usize::from(push.from)];
            (
                self.root_boards.cell_of(square),
                Direction::ALL[push.direction],
            )
        };
        let is_new = !std::mem::replace(&mut self.has_proposed, true);
        Ok(is_new.then(|| pushes.iter().map(step).collect()))
    }

    fn set_root(&mut self, sim: &Sim<'_, G>, root: &G::State) {
        let key = Some(sim.key(root));
        if self.root != key {
            (self.root, self.evidence) = (key, None);
            self.root_boards.read(sim, root);
        }
    }

    fn terrain<'a>(&self, [floors, tried]: [&'a mut Floors; 2]) -> Option<Terrain<'a>> {
        let (avatar, _) = self.root_boards.avatar()?;
        Some(Terrain {
            floors: floors.of(avatar.kind),
            tried: tried.of(avatar.kind),
        })
    }

    fn revise_model(&mut self, terrain: Terrain<'_>) {
        let evidence = Some((self.rules, terrain.tried.len()));
        if std::mem::replace(&mut self.evidence, evidence) == evidence {
            return;
        }
        let learned = self.rules.model(&self.root_boards, terrain);
        if learned.as_ref() != self.attempt.as_ref().map(|it| &it.learned) {
            self.has_proposed = false;
            self.attempt = learned.map(|learned| Attempt {
                solver: Solver::new(&learned.model, self.parts),
                learned,
                work_allowed: 0,
                next_clock_read: 0,
                outcome: Outcome::Unfinished,
            });
        }
    }
}

impl Attempt {
    fn work<G: SeenAsGrid>(
        &mut self,
        sim: &mut Sim<'_, G>,
        max_bytes: usize,
    ) -> Result<(), OutOfBudget> {
        while matches!(self.outcome, Outcome::Unfinished) && self.solver.work() < self.work_allowed
        {
            if self.solver.work() >= self.next_clock_read {
                if self.solver.bytes() > max_bytes {
                    break;
                }
                sim.check_budget()?;
                self.next_clock_read = self.solver.work() + WORK_A_CLOCK_READ;
            }
            self.outcome = self.solver.advance();
        }
        Ok(())
    }
}
