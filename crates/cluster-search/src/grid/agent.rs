//! The thesis's agent: when to search, when to stop, and what to play (5.1 and 5.1.1).

use std::collections::VecDeque;

use search_core::grid::Action;
use search_core::{Agent, Decision, Explanation, OutOfBudget, Player, Search, Sim};

use super::{GridMacros, ObjectLayout, SeenAsGrid};
use crate::search::Explored;
use crate::{ClusterOrder, ClusterSearch, FifoFromRecord};

/// After a better win, the search goes on for this share of the steps it has taken. Table A.1
/// shows wins in the first second, in levels far too large to exhaust, so the share is small.
const PATIENCE: f64 = 0.25;
/// Thinking costs ticks too, so the backward search gets only a few ticks' worth of steps.
const BACKWARD_STEPS: u64 = 3_000;
/// The ticks kept for the backward search when time runs short.
const BACKWARD_TICKS: usize = 4;

/// The agent of the thesis: [`ObjectLayout`] clusters and [`GridMacros`], in first-in, first-out
/// order.
///
/// It plays `NIL` while it searches. A win does not end the search: it uses up the tick, and goes
/// on for a higher score until a quarter more steps have brought none. When the ticks left only
/// just suffice for its best plan, it plays that, winning or not.
///
/// By default its queue starts afresh at each record score ([`FifoFromRecord`]). The thesis's
/// text describes a single [`Fifo`](crate::Fifo) queue, but that cannot reach its results, while
/// this wins exactly the levels that it reports. [`with_order`](Self::with_order) takes either.
///
/// It uses no chance, so under a step budget every seed gives the same game.
/// The [crate's example](crate) uses it.
pub struct ClusterAgent<G: SeenAsGrid, O = FifoFromRecord> {
    search: ClusterSearch<G, ObjectLayout, GridMacros<G>, O>,
    /// The key of the state that the search began in.
    root: Option<G::Key>,
    phase: Phase,
}

enum Phase {
    /// The step counts at which the search began, and at which it runs out of patience.
    Searching {
        began_at: u64,
        ends_at: u64,
    },
    Refining,
    Playing(VecDeque<Action>),
}

impl<G: SeenAsGrid> ClusterAgent<G> {
    /// An agent that knows nothing of its game yet.
    pub fn new() -> Self {
        Self::with_order(FifoFromRecord::default())
    }
}

impl<G: SeenAsGrid, O: ClusterOrder<G>> ClusterAgent<G, O> {
    /// An agent that expands its clusters in another `order`.
    pub fn with_order(order: O) -> Self {
        let search = ClusterSearch::new(ObjectLayout, GridMacros::new()).cluster_order(order);
        Self {
            search: search.backward_steps(BACKWARD_STEPS),
            root: None,
            phase: Phase::Refining,
        }
    }

    /// Stops the search at about this many bytes, and plays the best plan so far. The default is
    /// [`DEFAULT_MEMORY_LIMIT`](search_core::store::DEFAULT_MEMORY_LIMIT).
    #[must_use]
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self {
            search: self.search.memory_limit(bytes),
            ..self
        }
    }

    /// The search, for its [statistics](ClusterSearch::statistics) and its
    /// [graph](ClusterSearch::to_dot).
    pub fn search(&self) -> &ClusterSearch<G, ObjectLayout, GridMacros<G>, O> {
        &self.search
    }

    fn think(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Result<(), OutOfBudget> {
        let key = Some(sim.key(state));
        if self.root != key {
            // Either this is the first tick, or the world moves by itself.
            self.root = key;
            self.search.begin(state, sim);
            self.phase = Phase::Searching {
                began_at: sim.steps(),
                ends_at: u64::MAX,
            };
        }
        let ticks_left = sim
            .ticks_left(state)
            .map_or(usize::MAX, |ticks| ticks as usize);
        self.search.set_max_length(ticks_left);
        let thought = self.search_and_refine(sim, ticks_left);
        if thought.is_err() && self.search.best().tally.length >= ticks_left {
            self.phase = Phase::Playing(self.search.unrefined_plan().into());
        }
        thought
    }

    fn search_and_refine(
        &mut self,
        sim: &mut Sim<'_, G>,
        ticks_left: usize,
    ) -> Result<(), OutOfBudget> {
        let is_time_short = self.search.best().tally.length + BACKWARD_TICKS >= ticks_left;
        if let Phase::Searching { began_at, ends_at } = self.phase
            && sim.steps() > began_at
            && (sim.steps() >= ends_at || is_time_short)
        {
            self.phase = Phase::Refining;
        }
        while let Phase::Searching { began_at, ends_at } = &mut self.phase {
            match self.search.explore(sim)? {
                Explored::BetterWin => {
                    *ends_at = sim.steps() + (PATIENCE * (sim.steps() - *began_at) as f64) as u64
                }
                Explored::Exhausted | Explored::OutOfMemory => self.phase = Phase::Refining,
            }
        }
        self.phase = Phase::Playing(self.search.refined_plan(sim)?.into());
        Ok(())
    }
}

impl<G: SeenAsGrid> Default for ClusterAgent<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: SeenAsGrid, O: ClusterOrder<G>> Agent<G> for ClusterAgent<G, O> {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<Action> {
        if !matches!(self.phase, Phase::Playing(_)) {
            let _out_of_budget = self.think(state, sim);
        }
        match &self.phase {
            Phase::Playing(plan) => Decision::Play(plan.front().copied().unwrap_or(Action::Nil)),
            Phase::Searching { .. } | Phase::Refining => Decision::Think,
        }
    }

    fn explain(&self) -> Explanation<Action> {
        let mut explanation = self.search.explain();
        explanation.mode = Some(match &self.phase {
            Phase::Searching { .. } if self.search.best().wins => "searching for a higher score",
            Phase::Searching { .. } => "searching",
            Phase::Refining => "searching backwards",
            Phase::Playing(plan) => {
                explanation.best_line = plan.iter().copied().collect();
                "following its plan"
            }
        });
        explanation
    }

    fn watch(&mut self, _: Player, action: Action) {
        // After an overrun `NIL` was played, and our action is still due.
        if let Phase::Playing(plan) = &mut self.phase
            && plan.front() == Some(&action)
        {
            plan.pop_front();
        }
    }
}
