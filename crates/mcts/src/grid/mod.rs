//! Two searches for grid games that move by themselves, and the knowledge base that both learn.
//! Nothing here reads a rule or a name.

mod distance_map;
mod knowledge;
mod max_tree;
mod planner;
mod targets;
mod transition;

use search_core::grid::{Action, Event, Glance, GridView};
use search_core::rand::RngExt;
use search_core::rand::seq::IndexedRandom;
use search_core::{Agent, Decision, Explanation, Game, Observe, OutOfBudget, Player, Sim, Status};

use crate::policy::within;
use knowledge::Knowledge;
use max_tree::{MaxTree, ROOT, Sample};
pub use planner::GridPlanner;
use targets::Targets;
use transition::Transition;

/// A rollout that keeps its direction gets further than one that dithers.
const CHANCE_TO_REPEAT: f64 = 0.5;
/// Rewards are in points of score.
const WIN: f32 = 20.0;
const LOSS: f32 = -20.0;
/// A random rollout's death can nearly always be avoided, so it is only a warning.
const LOSS_IN_ROLLOUT: f32 = -0.1;
const CELL_REWARD: f32 = 0.05;

/// A game that is played with GVGAI's actions, and shows its grid and its events.
pub trait Watchable:
    Game<Action = Action> + Observe<Glance> + Observe<GridView> + Observe<Vec<Event>>
{
}

impl<G: Game<Action = Action> + Observe<Glance> + Observe<GridView> + Observe<Vec<Event>>> Watchable
    for G
{
}

/// An open-loop search for grid games with chance and moving things, after the ideas of MaastCTS2
/// (Soemers et al. 2016). [`GridPlanner`] looks further ahead, and wins more.
///
/// - It keeps its tree from tick to tick, and trusts old visits less.
/// - It prunes an action that shows nothing new: the avatar gets to the same place at the same
///   time, with the same gains, as on another branch.
/// - It avoids losses without being timid. A node is worth its best child, so a death counts only
///   where no action escapes it.
/// - A knowledge base learns from every step what meeting each type of object does. The search is
///   drawn to the types that pay or are still untried, along the shortest safe walk.
///
/// ```
/// use mcts::GridMcts;
/// use search_core::{Episode, Status};
///
/// let maze = gridgame::builtin::find("hedges").ok_or("it is built in")?.load(4)?;
/// let record = Episode::new(&maze).play(&mut GridMcts::default())?;
/// assert_eq!(record.seats[0].status, Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GridMcts {
    max_depth: usize,
    rollout_length: usize,
    seat: Player,
    tree: MaxTree,
    knowledge: Knowledge,
    targets: Targets,
    view: GridView,
    transition: Transition,
    path: Vec<Sample>,
    actions: Vec<Action>,
}

impl Default for GridMcts {
    fn default() -> Self {
        Self {
            max_depth: Self::DEFAULT_MAX_DEPTH,
            rollout_length: Self::DEFAULT_ROLLOUT_LENGTH,
            seat: 0,
            tree: MaxTree::default(),
            knowledge: Knowledge::default(),
            targets: Targets::default(),
            view: GridView::default(),
            transition: Transition::default(),
            path: Vec::new(),
            actions: Vec::new(),
        }
    }
}

impl GridMcts {
    /// The default of [`max_depth`](Self::max_depth).
    pub const DEFAULT_MAX_DEPTH: usize = 20;
    /// The default of [`rollout_length`](Self::rollout_length).
    pub const DEFAULT_ROLLOUT_LENGTH: usize = 8;
    /// The default of [`exploration`](Self::exploration).
    pub const DEFAULT_EXPLORATION: f32 = 0.15;
    /// The default of [`discount`](Self::discount).
    pub const DEFAULT_DISCOUNT: f32 = 0.95;

    /// Stops the tree at this many actions from the root, 1 at least.
    #[must_use]
    pub fn max_depth(mut self, actions: usize) -> Self {
        self.max_depth = actions.max(1);
        self
    }

    /// Plays this many random actions beyond the tree.
    #[must_use]
    pub fn rollout_length(mut self, actions: usize) -> Self {
        self.rollout_length = actions;
        self
    }

    /// Sets UCT's constant, in points of score. It is kept within 0 and 10⁵.
    #[must_use]
    pub fn exploration(mut self, points: f32) -> Self {
        self.tree.exploration = within(points, 1e5);
        self
    }

    /// Sets what a reward counts for if it comes one tick later. It is kept within 0 and 1.
    #[must_use]
    pub fn discount(mut self, factor: f32) -> Self {
        self.tree.discount = within(factor, 1.0);
        self
    }

    /// Takes a step, learns from it, and returns its reward and the cells that it gained.
    fn step<G: Watchable>(
        &mut self,
        sim: &mut Sim<'_, G>,
        state: &mut G::State,
        action: Action,
    ) -> Result<(f32, f32), OutOfBudget> {
        self.transition.take(sim, state, action)?;
        let reward = self.knowledge.learn(&mut self.transition);
        let distances = [self.transition.before, self.transition.after]
            .map(|it| self.targets.distance(&self.view, it.avatar?));
        let gained = distances[0]
            .zip(distances[1])
            .map_or(0.0, |(before, after)| before - after);
        Ok((
            reward
                + if self.transition.status == Status::Won {
                    WIN
                } else {
                    0.0
                },
            gained,
        ))
    }

    fn playout<G: Watchable>(
        &mut self,
        sim: &mut Sim<'_, G>,
        state: &mut G::State,
    ) -> Result<(), OutOfBudget> {
        self.transition.begin(sim, state);
        self.path.clear();
        let mut node = ROOT;
        while self.path.len() < self.max_depth {
            sim.actions(state, &mut self.actions);
            let Some((child, action)) = self.tree.choose(node, &self.actions, sim.rng()) else {
                break;
            };
            let (reward, gained) = self.step(sim, state, action)?;
            let status = self.transition.status;
            self.path.push(Sample {
                node: child,
                reward: reward
                    + CELL_REWARD * gained
                    + if status == Status::Lost { LOSS } else { 0.0 },
                goes_on: !status.is_over(),
            });
            let is_leaf = self
                .tree
                .arrive(child, self.path.len(), self.transition.signature());
            if is_leaf || status.is_over() {
                break;
            }
            node = child;
        }
        let rest = self.roll_out(sim, state);
        self.tree.back_up(&self.path, rest.unwrap_or(0.0));
        rest.map(drop)
    }

    /// The discounted rewards of some random steps. Where they lead is left out, as mere noise.
    fn roll_out<G: Watchable>(
        &mut self,
        sim: &mut Sim<'_, G>,
        state: &mut G::State,
    ) -> Result<f32, OutOfBudget> {
        let (mut sum, mut weight, mut action) = (0.0, 1.0, self.transition.action);
        for _ in 0..self.rollout_length {
            if self.transition.status.is_over() {
                break;
            }
            if action.direction().is_none() || !sim.rng().random_bool(CHANCE_TO_REPEAT) {
                sim.actions(state, &mut self.actions);
                action = self.actions.choose(sim.rng()).copied().unwrap_or(action);
            }
            let (reward, _) = self.step(sim, state, action)?;
            sum += weight
                * if self.transition.status == Status::Lost {
                    LOSS_IN_ROLLOUT
                } else {
                    reward
                };
            weight *= self.tree.discount;
        }
        Ok(sum)
    }
}

impl<G: Watchable> Agent<G> for GridMcts {
    fn act(&mut self, root: &G::State, sim: &mut Sim<'_, G>) -> Decision<Action> {
        self.seat = sim.seat();
        sim.observe(root, &mut self.view);
        sim.actions(root, &mut self.actions);
        let can_shoot = self.actions.contains(&Action::Use);
        self.knowledge.see(&self.view, sim.score(root, sim.seat()));
        self.targets
            .update(&self.view, &mut self.knowledge, can_shoot);
        let mut state = root.clone();
        loop {
            let steps = sim.steps();
            if self.playout(sim, &mut state).is_err() || sim.steps() == steps {
                break;
            }
            state.clone_from(root);
        }
        sim.actions(root, &mut self.actions);
        self.tree
            .best(ROOT, &self.actions)
            .map_or(Decision::Think, Decision::Play)
    }

    fn watch(&mut self, player: Player, action: Action) {
        if player == self.seat {
            self.tree.advance(action);
        }
    }

    fn explain(&self) -> Explanation<Action> {
        let mut explanation = Explanation::default();
        explanation.mode = Some("grid MCTS");
        let (nodes, depth) = self.tree.measure();
        (explanation.nodes, explanation.depth) = (Some(nodes), Some(depth));
        explanation.best_line = self.tree.best_line(&self.actions);
        explanation.types = self.knowledge.describe();
        explanation
    }
}
