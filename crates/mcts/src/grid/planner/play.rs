//! One game, tick by tick: when to keep the tree, when to wait and think, and what to play.

use search_core::grid::Action;
use search_core::{Decision, Explanation, OutOfBudget, Player, Sim};

use super::probe::{finds_chance, glance, idle_safely};
use super::risk::Risks;
use super::search::{Aims, Search};
use super::tree::{Node, ROOT};
use crate::grid::Watchable;

const DISCOUNT: f32 = 0.98;
/// The horizon grows by this factor without chance, or if the game can be lost far from the avatar.
const FAR_SIGHT: usize = 3;
/// With chance, the best line is replayed in every tick, so it stays this short.
const LONGEST_LINE: usize = 200;
/// The steps from novel nodes for each that varies the best line, in a small tree and a large one.
const EXPLORING: f32 = 0.5;
const DEEP_EXPLORING: f32 = 4.0;

/// The samples of an action's risk. Until the game has shown a risk, it takes fewer.
const RISK_SAMPLES: u32 = 32;
const FIRST_RISK_SAMPLES: u32 = 8;
const SAMPLES_AT_A_TIME: u32 = 4;
/// The risk assumed of an action without samples. It falls with each that is taken.
const UNSAMPLED_RISK: f32 = 0.2;
/// A lead in reward counts fully against a risk up to this many points, and then by a hundredth.
const MOST_TEMPTATION: f32 = 3.0;

/// With a win in hand it searches only for this many steps: in the first tick, and under chance.
const FIRST_STEPS_WITH_A_WIN: u64 = 10_000;
const STEPS_WITH_A_WIN: u64 = 400;

/// Ticks without progress. After the first it ponders, and after the second points count for less.
const STALL: u32 = 50;
const LONG_STALL: u32 = 150;
/// What a point counts for, before and after a long stall.
const GAINED_POINT: [f32; 2] = [1.0, 0.3];
const LOST_POINT: [f32; 2] = [0.5, 0.01];
/// The fewest and the most ticks that it ponders at a time, with chance and without.
const PONDERING: (usize, usize) = (50, 50);
const EXACT_PONDERING: (usize, usize) = (5, 200);
const MEMORY_LIMIT: usize = 128 << 20;

pub(super) struct Play<G: Watchable> {
    seat: Player,
    horizon: usize,
    caution: f32,
    search: Search<G>,
    risks: Risks,
    spare: [G::State; 2],
    has_chance: bool,
    has_met_risk: bool,
    has_stalled_long: bool,
    ticks: u32,
    /// The ticks that it still waits.
    pondering: usize,
    /// The tick after which it may ponder again. `None` before the first time.
    next_pondering: Option<u32>,
    /// The line chosen in the last tick, last action first, and what was then played.
    plan: Vec<Action>,
    played: Option<Action>,
}

impl<G: Watchable> Play<G> {
    pub fn new(horizon: usize, caution: f32, root: &G::State, sim: &mut Sim<'_, G>) -> Self {
        Self {
            seat: sim.seat(),
            horizon,
            caution,
            search: Search::new(root, DISCOUNT),
            risks: Risks::default(),
            spare: [root.clone(), root.clone()],
            has_chance: sim.players() > 1 || finds_chance(sim, root) != Ok(false),
            has_met_risk: false,
            has_stalled_long: false,
            ticks: 0,
            pondering: 0,
            next_pondering: None,
            plan: Vec::new(),
            played: None,
        }
    }

    pub fn act(&mut self, root: &G::State, sim: &mut Sim<'_, G>) -> Decision<Action> {
        self.see(root, sim);
        let _out_of_budget = self.think(root, sim);
        if self.pondering > 0 {
            return Decision::Think;
        }
        // The budget may have ended just as a new line took the lead.
        let choice = self.choice(if self.has_met_risk {
            UNSAMPLED_RISK
        } else {
            0.0
        });
        let tree = &self.search.tree;
        let last = choice.and_then(|action| tree.best_after(action));
        tree.actions_between(ROOT, last.unwrap_or(ROOT), &mut self.plan);
        choice.map_or(Decision::Think, Decision::Play)
    }

    pub fn watch(&mut self, player: Player, action: Action) {
        if player == self.seat {
            self.played = Some(action);
        }
    }

    fn see(&mut self, root: &G::State, sim: &Sim<'_, G>) {
        let search = &mut self.search;
        sim.observe(root, &mut search.real_view);
        sim.actions(root, &mut search.legal);
        let view = &search.real_view;
        search.knowledge.see(view, sim.score(root, self.seat));
        search.progress.see(view, glance(sim, root).resources);
        self.has_stalled_long |= search.progress.stalled >= LONG_STALL;
        self.ticks = self.ticks.saturating_add(1);
        self.risks.clear();
    }

    fn think(&mut self, root: &G::State, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        let (began, played) = (sim.steps(), self.played.take());
        if self.pondering > 0 {
            self.go_on_pondering(root, sim)?;
        } else if self.begin_pondering(root, sim) != Ok(true) {
            self.follow(played, root, sim)?;
        }
        let most_nodes = MEMORY_LIMIT / (sim.state_bytes(root) + size_of::<Node>());
        let is_deep = self.pondering > 0 || self.ticks == 1;
        let share = if is_deep { DEEP_EXPLORING } else { EXPLORING };
        let enough = match (self.ticks, self.has_chance) {
            (1, _) => FIRST_STEPS_WITH_A_WIN,
            (_, true) => STEPS_WITH_A_WIN,
            (_, false) => 0,
        };
        loop {
            let steps = sim.steps();
            if self.pondering > 0 || !self.has_chance || self.knows_risk(root, sim)? {
                let tree = &self.search.tree;
                if (tree.has_win() && steps - began >= enough) || tree.nodes().len() > most_nodes {
                    return Ok(());
                }
                self.search.search_a_round(sim, share)?;
            }
            if sim.steps() == steps {
                return Ok(());
            }
        }
    }

    /// Sets up the search for this tick.
    fn aim(&mut self, root: &G::State, sim: &Sim<'_, G>) {
        let is_deep = self.pondering > 0 || !self.has_chance;
        let search = &mut self.search;
        let sees_far = !self.has_chance || search.progress.has_distant_losses();
        let horizon = self.horizon * if sees_far { FAR_SIGHT } else { 1 };
        search.tree.horizon = horizon.min(ticks_left(root, sim).saturating_sub(1));
        search.aims = Aims {
            gained_point: GAINED_POINT[usize::from(search.progress.stalled >= LONG_STALL)],
            lost_point: LOST_POINT[usize::from(self.has_stalled_long)],
            has_chance: self.has_chance,
            follows_targets: !is_deep,
            minds_objects: is_deep,
            max_depth: if is_deep {
                usize::MAX
            } else {
                LONGEST_LINE.max(horizon)
            },
        };
        if !is_deep {
            let can_shoot = search.legal.contains(&Action::Use);
            (search.targets).update(&search.real_view, &mut search.knowledge, can_shoot);
        }
    }

    /// Brings the tree up to the real state: whole if it foresaw that, or else only the plan.
    fn follow(
        &mut self,
        played: Option<Action>,
        root: &G::State,
        sim: &mut Sim<'_, G>,
    ) -> Result<(), OutOfBudget> {
        if let Some(action) = played.filter(|_| !self.has_chance) {
            self.aim(root, sim);
            if self.search.advance(sim, action, root) {
                return Ok(());
            }
            self.has_chance = true;
        }
        self.aim(root, sim);
        self.plan.pop_if(|due| Some(*due) == played);
        self.search.restart(sim, root);
        self.search.replay(sim, &self.plan)
    }

    /// Starts to wait and grow one large tree, if that is due and safe. Returns whether it has.
    fn begin_pondering(
        &mut self,
        root: &G::State,
        sim: &mut Sim<'_, G>,
    ) -> Result<bool, OutOfBudget> {
        let is_stalled = self.search.progress.stalled >= STALL;
        let is_due = match self.next_pondering {
            // Without chance it thinks before it acts, since a greedy step may spoil the game.
            None => self.ticks > 1 && (is_stalled || !self.has_chance),
            Some(tick) => self.ticks > tick && is_stalled,
        };
        let can_wait = sim.players() == 1 && sim.idle(root) == Some(Action::Nil);
        if !is_due || !can_wait || self.search.tree.has_win() {
            return Ok(false);
        }
        self.next_pondering = Some(self.ticks.saturating_add(STALL));
        let (fewest, most) = if self.has_chance {
            PONDERING
        } else {
            EXACT_PONDERING
        };
        let ticks = self.idle(root, sim, 2 * most.min(ticks_left(root, sim) / 4))? / 2;
        if ticks < fewest {
            return Ok(false);
        }
        // Without chance, the tree can begin where the wait will end.
        self.idle(root, sim, if self.has_chance { 0 } else { ticks })?;
        self.pondering = ticks;
        self.aim(root, sim);
        self.search.restart(sim, &self.spare[0]);
        Ok(true)
    }

    fn go_on_pondering(
        &mut self,
        root: &G::State,
        sim: &mut Sim<'_, G>,
    ) -> Result<(), OutOfBudget> {
        let has_to_stop = self.has_chance
            && (self.search.tree.has_win()
                || self.idle(root, sim, self.horizon) != Ok(self.horizon));
        self.pondering = if has_to_stop { 0 } else { self.pondering - 1 };
        if self.pondering > 0 {
            return Ok(());
        }
        let tree = &self.search.tree;
        tree.actions_between(ROOT, tree.best(), &mut self.plan);
        self.has_chance |= tree.nodes()[ROOT].glance != glance(sim, root);
        self.next_pondering = Some(self.ticks.saturating_add(STALL.max(self.plan.len() as u32)));
        self.aim(root, sim);
        if self.has_chance {
            self.search.restart(sim, root);
            self.search.replay(sim, &self.plan)?;
        }
        Ok(())
    }

    /// For how many of `ticks` idling does no harm. The first spare state is left at its end.
    fn idle(
        &mut self,
        root: &G::State,
        sim: &mut Sim<'_, G>,
        ticks: usize,
    ) -> Result<usize, OutOfBudget> {
        self.spare[0].clone_from(root);
        idle_safely(sim, &mut self.spare[0], ticks, !self.has_stalled_long)
    }

    /// Whether the action that would be played has enough samples of its risk. If not, takes some.
    fn knows_risk(&mut self, root: &G::State, sim: &mut Sim<'_, G>) -> Result<bool, OutOfBudget> {
        let wanted = if self.has_met_risk {
            RISK_SAMPLES
        } else {
            FIRST_RISK_SAMPLES
        };
        let Some(action) = self
            .choice(0.0)
            .filter(|&it| self.risks.samples(it) < wanted)
        else {
            return Ok(true);
        };
        let tree = &self.search.tree;
        tree.actions_between(
            ROOT,
            tree.best_after(action).unwrap_or(ROOT),
            &mut self.plan,
        );
        let was_safe = self.risks.of(action) == 0.0;
        for _ in 0..SAMPLES_AT_A_TIME {
            (self.risks).sample(sim, root, &mut self.spare, &self.plan, &self.search.legal)?;
        }
        if was_safe && self.risks.of(action) > 0.0 {
            self.has_met_risk = true;
            for other in Action::ALL.into_iter().filter(|&it| it != action) {
                if self.search.legal.contains(&other) && !self.search.tree.is_safe_after(other) {
                    self.search.begin_with(sim, other)?;
                }
            }
        }
        Ok(false)
    }

    /// The first action of the line that is best, with its risk counted. An action without
    /// samples is taken to have the risk `prior`.
    fn choice(&self, prior: f32) -> Option<Action> {
        let tree = &self.search.tree;
        let top = tree.nodes().get(tree.best())?.reward();
        let lines = self.search.legal.iter().filter_map(|&action| {
            let last = &tree.nodes()[tree.best_after(action)?];
            let lead = top - last.reward();
            let regret = lead.min(MOST_TEMPTATION + 0.01 * lead);
            let unknown = prior / (1 + self.risks.samples(action).min(RISK_SAMPLES)) as f32;
            let risk = self.risks.of(action) + unknown;
            Some((regret + tree.doubt(last) + self.caution * risk, action))
        });
        Some(lines.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    pub fn explain(&self) -> Explanation<Action> {
        let (mut explanation, tree) = (Explanation::default(), &self.search.tree);
        explanation.mode = Some(
            match (self.pondering > 0, self.has_chance, tree.has_win()) {
                (true, ..) => "pondering",
                (_, true, false) => "replanning",
                (_, true, true) => "replanning a win",
                (_, false, false) => "exact planning",
                (_, false, true) => "following an exact win",
            },
        );
        explanation.nodes = Some(tree.nodes().len() as u64);
        explanation.depth = tree.nodes().iter().map(|it| it.depth as u32).max();
        if self.pondering == 0 {
            explanation.best_line = self.plan.iter().rev().copied().collect();
        }
        let types = &mut explanation.types;
        *types = self.search.knowledge.describe();
        for (number, text) in self.search.progress.describe() {
            match types.iter_mut().find(|it| it.0 == number) {
                Some((_, known)) => *known = format!("{known}; {text}"),
                None => types.push((number, text.into())),
            }
        }
        types.sort();
        explanation
    }
}

/// The game counts each player's turn.
fn ticks_left<G: Watchable>(root: &G::State, sim: &Sim<'_, G>) -> usize {
    let turns = sim.ticks_left(root);
    turns.map_or(usize::MAX, |turns| (turns as usize).div_ceil(sim.players()))
}
