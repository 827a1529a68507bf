//! Macros to every object from each of its four sides (5.1.3).

use search_core::grid::{Action, Avatar, Cell, Direction, GridView};
use search_core::{OutOfBudget, Sim};

use super::knowledge::{Belief, Knowledge};
use super::paths::Paths;
use super::walker::Walker;
use super::{SeenAsGrid, glance};
use crate::{Clustering, Macro, MacroLearner, Run};

/// The target of a grid macro: a step into a cell, from one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Approach {
    /// The cell of the object.
    pub cell: Cell,
    /// The direction of the last step.
    pub direction: Direction,
}

type GridMacro = Macro<Action, Approach>;

/// Plans macros by A* on the observed grid, which takes no steps.
///
/// A knowledge base predicts what each type of object does to each type of avatar. It starts
/// empty and learns from every step. A macro walks round all objects but those that let the avatar
/// pass, and aims at any that is not known to let it pass, block it or kill it. It is checked as
/// it runs, and ends when the world is at rest.
pub struct GridMacros<G: SeenAsGrid> {
    knowledge: Knowledge,
    view: GridView,
    /// The layout that `view` shows.
    viewed_layout: Option<u64>,
    paths: Paths,
    walker: Walker,
    /// A first try of an unknown type.
    experiment: Option<(GridMacro, Run<G>)>,
}

impl<G: SeenAsGrid> GridMacros<G> {
    /// A learner that knows nothing yet.
    pub fn new() -> Self {
        Self {
            knowledge: Knowledge::default(),
            view: GridView::default(),
            viewed_layout: None,
            paths: Paths::default(),
            walker: Walker::default(),
            experiment: None,
        }
    }

    /// Brings the view up to date, and returns the avatar if it lives.
    fn look_at(&mut self, sim: &Sim<'_, G>, state: &G::State) -> Option<Avatar> {
        let seen = glance(sim, state);
        if self.viewed_layout.replace(seen.layout) != Some(seen.layout) {
            sim.observe(state, &mut self.view);
        }
        seen.avatar
    }

    fn start_paths(&mut self, avatar: Avatar) {
        let obstacles = self
            .view
            .objects()
            .iter()
            .filter(|object| self.knowledge.belief(avatar.kind, object) != Belief::LetsPass);
        self.paths
            .reset(&self.view, avatar.cell, obstacles.map(|object| object.cell));
    }

    fn macro_to(&mut self, target: Approach) -> Option<GridMacro> {
        let mut steps = self
            .paths
            .way_to(&self.view, target.cell.step(target.direction.opposite()))?;
        steps.push(target.direction.into());
        Some(Macro::new(steps, target))
    }

    fn all_macros(&mut self, avatar: Avatar) -> Vec<GridMacro> {
        self.start_paths(avatar);
        let objects = self.view.objects().iter();
        let mut cells: Vec<_> = objects
            .filter(|object| is_worth_a_try(self.knowledge.belief(avatar.kind, object)))
            .map(|object| object.cell)
            .collect();
        // Reading order, so that nothing depends on the order in which a game lists its objects.
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        let targets = cells
            .into_iter()
            .flat_map(|cell| Direction::ALL.map(|direction| Approach { cell, direction }));
        targets.filter_map(|target| self.macro_to(target)).collect()
    }

    fn beliefs_at(&self, avatar: Avatar, cell: Cell) -> impl Iterator<Item = Belief> {
        self.view
            .objects_at(cell)
            .map(move |object| self.knowledge.belief(avatar.kind, object))
    }
}

fn is_worth_a_try(belief: Belief) -> bool {
    !matches!(belief, Belief::LetsPass | Belief::Stops)
}

impl<G: SeenAsGrid> Default for GridMacros<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: SeenAsGrid> MacroLearner<G> for GridMacros<G> {
    type Target = Approach;

    /// Tries each unknown type in reach first, because one that lets the avatar pass opens the
    /// way to more.
    fn learn(
        &mut self,
        sim: &mut Sim<'_, G>,
        _: &mut impl Clustering<G>,
        from: &G::State,
    ) -> Result<Vec<GridMacro>, OutOfBudget> {
        let Some(avatar) = self.look_at(sim, from) else {
            return Ok(Vec::new());
        };
        loop {
            if let Some((planned, run)) = &mut self.experiment {
                self.walker
                    .walk(sim, &mut self.knowledge, &self.view, planned.actions(), run)?;
                self.knowledge
                    .mark_tried(avatar.kind, &self.view, planned.target().cell);
            }
            let macros = self.all_macros(avatar);
            let is_untried = |planned: &&GridMacro| {
                self.beliefs_at(avatar, planned.target().cell)
                    .any(|belief| belief == Belief::Untried)
            };
            let nearest = macros
                .iter()
                .filter(is_untried)
                .min_by_key(|planned| planned.actions().len());
            self.experiment = nearest.map(|planned| (planned.clone(), Run::new(from)));
            if self.experiment.is_none() {
                return Ok(macros);
            }
        }
    }

    fn relearn(
        &mut self,
        sim: &mut Sim<'_, G>,
        _: &mut impl Clustering<G>,
        from: &G::State,
        target: &Approach,
    ) -> Result<Option<GridMacro>, OutOfBudget> {
        Ok(self.look_at(sim, from).and_then(|avatar| {
            self.start_paths(avatar);
            self.macro_to(*target)
        }))
    }

    fn distance(&self, last: &Approach, next: &Approach) -> u32 {
        last.cell
            .distance_to(next.cell.step(next.direction.opposite()))
    }

    fn describe_types(&self) -> Vec<(usize, String)> {
        self.knowledge.describe()
    }

    fn interrupt(&mut self) {
        self.experiment = None;
    }

    fn run(
        &mut self,
        sim: &mut Sim<'_, G>,
        from: &G::State,
        planned: &GridMacro,
        run: &mut Run<G>,
    ) -> Result<(), OutOfBudget> {
        let Some(avatar) = self.look_at(sim, from) else {
            return Ok(());
        };
        // The target may have turned out to be a wall since the macro was learned.
        if run.played().is_empty()
            && !self
                .beliefs_at(avatar, planned.target().cell)
                .any(is_worth_a_try)
        {
            return Ok(());
        }
        self.walker
            .walk(sim, &mut self.knowledge, &self.view, planned.actions(), run)
    }
}
