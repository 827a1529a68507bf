//! A search for a shortest win, which has some win to show long before.

use search_core::grid::{Action, Direction};
use search_core::{BreadthFirst, OutOfBudget, Progress, Search, Sim, Status};

use super::BestSearch;
use super::push_planner::WORK_A_STEP;
use crate::push::{Model, MoveSearch, Outcome};
use crate::{Run, SeenAsGrid};

/// Finds a win by [`BestSearch`], and then one of the fewest actions.
///
/// [`resume`](Search::resume) reports the first win, then a shortest if that is shorter, and then
/// [`Exhausted`](Progress::Exhausted), which means that the last win cannot be beaten.
///
/// In a pushing puzzle the second search is A* in the learned model. A plan is played through in the
/// forward model, but that none is shorter is proven only for the model, which is exact for Sokoban.
/// In any other game it is breadth-first search.
///
/// ```
/// use cluster_search::FewestMoves;
/// use search_core::{AsPuzzle, Budget, Progress, Search, Simulator};
///
/// let game = gridgame::builtin::GAMES[0].load(0)?;
/// let mut simulator = Simulator::new(game.as_puzzle(), Budget::unlimited(), 0);
/// let (mut search, mut sim) = (FewestMoves::new(), simulator.next_tick());
/// search.begin(game.start_state(), &sim);
/// let mut shortest = None;
/// while let Progress::Found(plan) = search.resume(&mut sim) {
///     shortest = Some(plan);
/// }
/// assert!(shortest.is_some());
/// # Ok::<(), gridgame::Error>(())
/// ```
pub struct FewestMoves<G: SeenAsGrid> {
    root: Option<G::State>,
    /// The length of the last win that was reported.
    length: usize,
    stage: Stage<G>,
}

enum Stage<G: SeenAsGrid> {
    AnyWin(Box<BestSearch<G>>),
    InModel(Box<InModel<G>>),
    /// Playing the model's plan in the forward model.
    Checking(Vec<Action>, Run<G>),
    BreadthFirst(Box<BreadthFirst<G>>),
    Done,
}

struct InModel<G: SeenAsGrid> {
    model: Model,
    search: MoveSearch,
    work_allowed: u64,
    scratch: G::State,
}

impl<G: SeenAsGrid> FewestMoves<G> {
    /// A search with nothing to do until it [begins](Search::begin).
    pub fn new() -> Self {
        Self {
            root: None,
            length: usize::MAX,
            stage: Stage::Done,
        }
    }

    /// Goes on to the next stage, or to something to report.
    fn advance(&mut self, sim: &mut Sim<'_, G>) -> Result<Option<Progress<Action>>, OutOfBudget> {
        let Some(root) = &self.root else {
            return Ok(Some(Progress::Exhausted));
        };
        let (stage, plan) = match &mut self.stage {
            Stage::AnyWin(search) => match search.resume(sim) {
                Progress::Found(plan) => {
                    let stage = match search.learner_mut().confirmed_model(sim, root) {
                        Some(model) => Stage::InModel(Box::new(InModel {
                            search: MoveSearch::new(
                                &model,
                                plan.len().try_into().unwrap_or(u32::MAX),
                            ),
                            model,
                            work_allowed: 0,
                            scratch: root.clone(),
                        })),
                        None => breadth_first(root, sim),
                    };
                    (stage, Some(plan))
                }
                other => return Ok(Some(other)),
            },
            Stage::InModel(planning) => match planning.resume(sim, root)? {
                Outcome::Solved(pushes) => {
                    let steps = planning.model.steps_of(&pushes).into_iter();
                    let plan = steps.map(|side| Direction::ALL[side].into()).collect();
                    (Stage::Checking(plan, Run::new(root)), None)
                }
                Outcome::Exhausted => (Stage::Done, None),
                Outcome::Unfinished => return Ok(Some(Progress::OutOfMemory)),
            },
            Stage::Checking(plan, run) => {
                run.play_rest_of(sim, plan)?;
                match sim.status(run.state(), 0) {
                    Status::Won => (Stage::Done, Some(run.played().to_vec())),
                    _ => (breadth_first(root, sim), None),
                }
            }
            Stage::BreadthFirst(search) => match search.resume(sim) {
                Progress::Found(plan) => (Stage::Done, Some(plan)),
                other => return Ok(Some(other)),
            },
            Stage::Done => return Ok(Some(Progress::Exhausted)),
        };
        self.stage = stage;
        let shorter = plan.filter(|it| it.len() < self.length);
        Ok(shorter
            .inspect(|it| self.length = it.len())
            .map(Progress::Found))
    }
}

fn breadth_first<G: SeenAsGrid>(root: &G::State, sim: &Sim<'_, G>) -> Stage<G> {
    let mut search = BreadthFirst::new();
    search.begin(root, sim);
    Stage::BreadthFirst(Box::new(search))
}

impl<G: SeenAsGrid> InModel<G> {
    /// Leaves the search unfinished only at the memory limit.
    fn resume(&mut self, sim: &mut Sim<'_, G>, root: &G::State) -> Result<Outcome, OutOfBudget> {
        while self.search.bytes() <= BestSearch::<G>::MEMORY_LIMIT {
            while self.search.work() >= self.work_allowed {
                // Work in the model is paid for in steps, so that any budget bounds it.
                self.scratch.clone_from(root);
                sim.apply(&mut self.scratch, Action::Up)?;
                self.work_allowed += WORK_A_STEP;
            }
            match self.search.advance() {
                Outcome::Unfinished => {}
                outcome => return Ok(outcome),
            }
        }
        Ok(Outcome::Unfinished)
    }
}

impl<G: SeenAsGrid> Default for FewestMoves<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: SeenAsGrid> Search<G> for FewestMoves<G> {
    fn begin(&mut self, root: &G::State, sim: &Sim<'_, G>) {
        let mut search = BestSearch::for_grid();
        search.begin(root, sim);
        (self.root, self.length) = (Some(root.clone()), usize::MAX);
        self.stage = Stage::AnyWin(Box::new(search));
    }

    fn resume(&mut self, sim: &mut Sim<'_, G>) -> Progress<Action> {
        loop {
            match self.advance(sim) {
                Ok(None) => {}
                Ok(Some(progress)) => return progress,
                Err(OutOfBudget) => return Progress::OutOfBudget,
            }
        }
    }
}
