//! Grows the tree: from a node, a few macros, step by step.

use search_core::grid::{Action, Glance, GridView};
use search_core::rand::RngExt;
use search_core::rand::seq::{IndexedRandom, SliceRandom};
use search_core::{OutOfBudget, Sim, Status};

use super::ambush::Ambushes;
use super::novelty::Novelty;
use super::progress::Progress;
use super::route::{Router, main_cell};
use super::tree::{NODE_LENGTH, Node, ROOT, Tree};
use super::walk::Walk;
use crate::grid::Watchable;
use crate::grid::knowledge::{Knowledge, MOST_POINTS_A_STEP};
use crate::grid::targets::Targets;
use crate::grid::transition::Transition;

/// In points of score, for each cell by which a line gets nearer to a target.
const CELL_REWARD: f32 = 0.04;
/// How often one run of macros may take a step back to get out of harm's way.
const DODGES: u32 = 6;
/// A larger tree is cut down to its best line when the root moves.
const MOST_NODES_KEPT: usize = 4_000;
/// A line that meets more objects in one cell counts as lost. They are multiplying, and each step
/// would soon take as long as thousands.
const HIGHEST_HEAP: usize = 24;
const LONGEST_WALK: usize = 150;
/// A held action lasts up to one of these numbers of ticks.
const LONGEST_HOLDS: [u32; 4] = [2, 4, 8, 24];
const MOST_MACROS_A_ROUND: u32 = 100;
/// The chance that a variation of the best line is a new macro, and not a small edit.
const CHANCE_OF_A_MACRO: f64 = 0.7;
const CHANCE_TO_AVOID_WOUNDS: f64 = 0.8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Macro {
    /// To the best target of the distance map.
    WalkByMap,
    /// To a target of the [`Router`]'s choice.
    Walk,
    Hold,
    Random,
}

/// Each is drawn as often as it stands here.
const MACROS: [Macro; 10] = {
    use Macro::*;
    [
        WalkByMap, Walk, Walk, Walk, Walk, Walk, Hold, Hold, Hold, Random,
    ]
};

/// What the search is for in this tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Aims {
    /// What a point of score is worth when gained, and when lost.
    pub gained_point: f32,
    pub lost_point: f32,
    pub has_chance: bool,
    /// Whether getting nearer on the distance map pays. The map holds only near the real state.
    pub follows_targets: bool,
    /// Whether moving an object to a new place is novel. It pays only in a large tree.
    pub minds_objects: bool,
    /// No line is made longer than this.
    pub max_depth: usize,
}

pub(super) struct Search<G: Watchable> {
    pub tree: Tree<G::State>,
    pub aims: Aims,
    pub knowledge: Knowledge,
    pub targets: Targets,
    pub progress: Progress,
    /// Of the real state.
    pub real_view: GridView,
    pub legal: Vec<Action>,
    ambushes: Ambushes,
    novelty: Novelty,
    router: Router,
    walk: Walk,
    view: GridView,
    transition: Transition,
    /// The end of the line being grown, and the state before its last step.
    state: G::State,
    previous: G::State,
    /// The actions since the line's last node.
    node: Node,
    dodges_left: u32,
    script: Vec<Action>,
}

impl<G: Watchable> Search<G> {
    pub fn new(state: &G::State, discount: f32) -> Self {
        Self {
            tree: Tree::new(discount),
            aims: Aims::default(),
            knowledge: Knowledge::default(),
            targets: Targets::default(),
            progress: Progress::default(),
            real_view: GridView::default(),
            legal: Vec::new(),
            ambushes: Ambushes::default(),
            novelty: Novelty::default(),
            router: Router::default(),
            walk: Walk::default(),
            view: GridView::default(),
            transition: Transition::default(),
            state: state.clone(),
            previous: state.clone(),
            node: Node::root(Glance::default(), 0.0, 0.0),
            dodges_left: 0,
            script: Vec::new(),
        }
    }

    fn root_of(&mut self, sim: &Sim<'_, G>, state: &G::State) -> Node {
        let mut glance = Glance::default();
        sim.observe(state, &mut glance);
        sim.observe(state, &mut self.view);
        let nearest = self.distance(glance).unwrap_or(0.0);
        Node::root(glance, nearest, self.progress.measure(&self.view))
    }

    pub fn restart(&mut self, sim: &Sim<'_, G>, state: &G::State) {
        let root = self.root_of(sim, state);
        self.tree.restart(root, state);
        self.novelty.clear();
    }

    /// Moves the root on by `action` to `state`. Returns false if the tree has foreseen another.
    pub fn advance(&mut self, sim: &Sim<'_, G>, action: Action, state: &G::State) -> bool {
        let root = self.root_of(sim, state);
        let keeps_all = self.tree.nodes().len() <= MOST_NODES_KEPT;
        if !keeps_all {
            self.novelty.clear();
        }
        self.tree.advance(action, root, state, keeps_all)
    }

    fn distance(&self, glance: Glance) -> Option<f32> {
        let avatar = glance.avatar.filter(|_| self.aims.follows_targets)?;
        self.targets.distance(&self.real_view, avatar)
    }

    /// Adds the line of `plan`, which is last first, and makes it reach the horizon.
    pub fn replay(&mut self, sim: &mut Sim<'_, G>, plan: &[Action]) -> Result<(), OutOfBudget> {
        self.script.clear();
        self.script.extend(plan);
        self.grow(sim, ROOT, Self::follow_script)
    }

    /// Adds a line that begins with `action`, and then goes on as the best line does.
    pub fn begin_with(&mut self, sim: &mut Sim<'_, G>, action: Action) -> Result<(), OutOfBudget> {
        (self.tree).actions_between(ROOT, self.tree.best(), &mut self.script);
        if action.direction().is_some() && sim.rng().random_bool(0.5) {
            self.script.clear();
        }
        self.script.extend(opposite(action));
        self.grow(sim, ROOT, |search, sim| {
            search.step(sim, action, false)?;
            search.follow_script(sim)
        })
    }

    /// Varies the best line once, and then explores for `share` times as many steps.
    pub fn search_a_round(&mut self, sim: &mut Sim<'_, G>, share: f32) -> Result<(), OutOfBudget> {
        let began = sim.steps();
        self.vary_best(sim)?;
        let until = sim.steps() + (share * (sim.steps() - began) as f32) as u64;
        for _ in 0..MOST_MACROS_A_ROUND {
            self.explore(sim)?;
            if sim.steps() > until {
                break;
            }
        }
        Ok(())
    }

    /// From a point of the best line, runs new macros, or its own actions with one of them changed.
    fn vary_best(&mut self, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        let last = self.tree.best();
        let count = self.tree.ancestors(last).count() as u32;
        let dice = sim.rng();
        // The root, one of the last nodes, or any.
        let back = match dice.random_range(0..10) {
            0..3 => count - 1,
            3..6 => dice.random_range(0..count.min(4)),
            _ => dice.random_range(0..count),
        };
        let is_open = |&id: &usize| !self.tree.nodes()[id].status.is_over();
        let from = (self.tree.ancestors(last).skip(back as usize).find(is_open)).unwrap_or(ROOT);
        self.tree.actions_between(from, last, &mut self.script);
        if self.script.is_empty() || dice.random_bool(CHANCE_OF_A_MACRO) {
            return self.grow(sim, from, Self::run_macro);
        }
        let near = self.script.len().min(NODE_LENGTH) as u32;
        let at = self.script.len() - 1 - dice.random_range(0..near) as usize;
        let other = self.legal.choose(dice).copied().unwrap_or(Action::Nil);
        match dice.random_range(0..4) {
            0 | 1 => drop(self.script.remove(at)),
            2 => self.script[at] = other,
            _ => self.script.insert(at + 1, other),
        }
        self.grow(sim, from, Self::follow_script)
    }

    /// Runs one macro from the most novel node, and goes on if it has found something.
    fn explore(&mut self, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        let from = self.tree.most_novel();
        let to_beat = self.tree.nodes()[self.tree.best()];
        let to_beat = to_beat.reward() - self.tree.doubt(&to_beat);
        self.start_at(sim, from);
        let result = self.run_macro(sim);
        self.add_node(sim);
        result?;
        match self.tree.nodes()[self.node.parent].value > to_beat {
            true => self.reach_horizon(sim),
            false => Ok(()),
        }
    }

    fn grow(
        &mut self,
        sim: &mut Sim<'_, G>,
        from: usize,
        opening: impl FnOnce(&mut Self, &mut Sim<'_, G>) -> Result<(), OutOfBudget>,
    ) -> Result<(), OutOfBudget> {
        self.start_at(sim, from);
        let result = opening(self, sim);
        self.add_node(sim);
        result?;
        self.reach_horizon(sim)
    }

    fn reach_horizon(&mut self, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        while self.goes_on() && self.node.depth < self.tree.horizon {
            let result = self.run_macro(sim);
            self.add_node(sim);
            result?;
        }
        Ok(())
    }

    fn start_at(&mut self, sim: &Sim<'_, G>, id: usize) {
        self.state.clone_from(self.tree.state(id));
        self.transition.begin(sim, &self.state);
        self.continue_from(id);
        self.dodges_left = DODGES;
    }

    fn continue_from(&mut self, id: usize) {
        self.node = self.tree.nodes()[id];
        (self.node.parent, self.node.length, self.node.gain) = (id, 0, 0.0);
    }

    fn goes_on(&self) -> bool {
        !self.node.status.is_over() && self.node.depth < self.aims.max_depth
    }

    /// Where the script would lose, it dodges, comes back and goes on.
    fn follow_script(&mut self, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        while let Some(action) = self.script.pop().filter(|_| !self.node.status.is_over()) {
            let taken = self.step(sim, action, false)?;
            if taken != action {
                self.script.extend(action.direction().map(Action::from));
                self.script.extend(opposite(taken));
            }
        }
        Ok(())
    }

    /// A walk, a held action or some random ones. It takes a step at least, if the line goes on.
    fn run_macro(&mut self, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        let (depth, avoids_wounds) = (
            self.node.depth,
            sim.rng().random_bool(CHANCE_TO_AVOID_WOUNDS),
        );
        let kind = MACROS.choose(sim.rng()).copied().unwrap_or(Macro::Random);
        let is_walk = matches!(kind, Macro::Walk | Macro::WalkByMap);
        if is_walk && self.plan_walk(sim, kind == Macro::WalkByMap).is_some() {
            while self.goes_on() && self.node.depth < depth + LONGEST_WALK {
                let avatar = self.node.glance.avatar;
                let Some(action) = avatar.and_then(|it| self.walk.next(it, sim.rng())) else {
                    break;
                };
                self.step(sim, action, avoids_wounds)?;
            }
        }
        if self.node.depth == depth {
            let longest = LONGEST_HOLDS.choose(sim.rng()).copied().unwrap_or(1);
            let mut action = Action::Nil;
            for tick in 0..sim.rng().random_range(1..=longest) {
                if !self.goes_on() {
                    break;
                }
                if tick == 0 || kind == Macro::Random {
                    action = self.legal.choose(sim.rng()).copied().unwrap_or(action);
                }
                self.step(sim, action, avoids_wounds)?;
                if tick > 1 && self.transition.is_stopped() && kind != Macro::Random {
                    break;
                }
            }
        }
        Ok(())
    }

    fn plan_walk(&mut self, sim: &mut Sim<'_, G>, follows_map: bool) -> Option<()> {
        let cell_size = self.real_view.cell_size;
        let route = &mut self.walk.route;
        if follows_map && self.aims.follows_targets {
            let start = main_cell(self.node.glance.avatar?, cell_size);
            route.clear();
            route.extend(self.targets.walk(&self.real_view, start));
            route.reverse();
        } else {
            sim.observe(&self.state, &mut self.view);
            let knowledge = &mut self.knowledge;
            (self.router).plan(&self.view, knowledge, &self.legal, sim.rng(), route)?;
        }
        (self.walk).begin(cell_size, self.legal.contains(&Action::Use), sim.rng());
        Some(())
    }

    /// Plays `action`, or another if that one is harmful and the other is not. Returns which.
    fn step(
        &mut self,
        sim: &mut Sim<'_, G>,
        action: Action,
        avoids_wounds: bool,
    ) -> Result<Action, OutOfBudget> {
        let is_harmful = |it: &Transition| it.harm() > if avoids_wounds { 0.0 } else { 0.999 };
        self.previous.clone_from(&self.state);
        let mut reward = self.try_step(sim, action)?;
        if self.dodges_left > 0 && is_harmful(&self.transition) {
            self.dodges_left -= 1;
            let mut others = Action::ALL;
            others.shuffle(sim.rng());
            // To wait or shoot keeps the avatar on its way.
            others.sort_by_key(|it| (*it == action, it.direction().is_some()));
            for other in others {
                if self.legal.contains(&other) && is_harmful(&self.transition) {
                    self.state.clone_from(&self.previous);
                    self.transition.begin(sim, &self.state);
                    reward = self.try_step(sim, other)?;
                }
            }
        }
        self.record(sim, reward);
        Ok(self.transition.action)
    }

    /// Steps, learns, and returns the reward. Out of budget, it leaves the state as it was.
    fn try_step(&mut self, sim: &mut Sim<'_, G>, action: Action) -> Result<f32, OutOfBudget> {
        if let Err(spent) = self.transition.take(sim, &mut self.state, action) {
            self.state.clone_from(&self.previous);
            return Err(spent);
        }
        self.transition.has_discovered = self.node.has_discovered;
        let points = (self.transition.points).clamp(-MOST_POINTS_A_STEP, MOST_POINTS_A_STEP);
        let weight = match points > 0.0 {
            true => self.aims.gained_point,
            false => self.aims.lost_point,
        };
        let ambush = self.ambushes.cost(&self.real_view, &self.transition);
        let reward = self.knowledge.learn(&mut self.transition) + (weight - 1.0) * points;
        Ok(reward - ambush.filter(|_| self.aims.has_chance).unwrap_or(0.0))
    }

    fn record(&mut self, sim: &Sim<'_, G>, mut reward: f32) {
        let distance = self.distance(self.transition.after);
        let (node, step) = (&mut self.node, &self.transition);
        if let Some(distance) = distance.filter(|&it| it < node.nearest) {
            reward += CELL_REWARD * (node.nearest - distance).min(2.0);
            node.nearest = distance;
        }
        // A view costs as much as several steps, so counts are read only when one may have changed.
        let meets = (step.events.iter()).any(|event| event.by_shot || !step.is_stopped());
        let may_count = step.before.layout != step.after.layout && (meets || step.points != 0.0);
        let mut status = step.status;
        let mut is_notable = step.status.is_over() || step.points != 0.0;
        if step.status.is_over() && sim.ticks_left(&self.state) != Some(0) {
            if step.status == Status::Won || step.after.avatar.is_some() {
                sim.observe(&self.state, &mut self.view);
                self.progress.learn(&self.view, step.status);
            }
        } else if may_count {
            sim.observe(&self.state, &mut self.view);
            let progress = self.progress.measure(&self.view);
            let is_heap = |cell| self.view.objects_at(cell).nth(HIGHEST_HEAP).is_some();
            if step.events.iter().any(|event| is_heap(event.cell)) {
                status = Status::Lost;
            }
            is_notable |= progress != node.progress || status.is_over();
            reward += progress - std::mem::replace(&mut node.progress, progress);
        }
        node.actions[node.length] = step.action;
        (node.length, node.depth) = (node.length + 1, node.depth + 1);
        node.gain = node.gain / self.tree.discount + reward;
        (node.status, node.glance) = (status, step.after);
        node.has_discovered = step.has_discovered;
        if is_notable || node.length == NODE_LENGTH {
            self.add_node(sim);
        }
    }

    fn add_node(&mut self, sim: &Sim<'_, G>) {
        let node = &mut self.node;
        if node.length == 0 {
            return;
        }
        node.familiarity = self.novelty.of_avatar(&node.glance, node.progress);
        if self.aims.minds_objects && !node.status.is_over() {
            sim.observe(&self.state, &mut self.view);
            node.familiarity = node.familiarity.min(self.novelty.of_objects(&self.view));
        }
        if node.depth >= self.aims.max_depth {
            node.familiarity = u32::MAX / 2;
        }
        let id = self.tree.add(*node, &self.state);
        self.continue_from(id);
    }
}

fn opposite(action: Action) -> Option<Action> {
    Some(action.direction()?.opposite().into())
}
