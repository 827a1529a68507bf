//! When to stop thinking: after a win, when more score has become unlikely, and always in time.

use search_core::{Agent, Decision, Explanation, OutOfBudget, Player, Puzzle, Search, Sim};

use crate::search::Explored;
use crate::{ClusterOrder, ClusterSearch, Clustering, MacroLearner};

/// After a better win it thinks for this many times the ticks that it has taken so far...
const PATIENCE: u32 = 3;
/// ...and at least for this many.
const LEAST_PATIENCE: u32 = 100;
/// The ticks kept for shortening the plan, and against overruns.
const SPARE_TICKS: usize = 12;

/// Plays by a [`ClusterSearch`] of any parts. After the first win it thinks on for a higher score,
/// then for a shorter plan, and always leaves itself the ticks to play the win.
///
/// At the memory limit without a win, it forgets its graph and searches again with what its parts
/// have learned. If time runs out without a win, it plays for its best score.
/// [`BestSearch`](crate::BestSearch) has an example.
pub struct AnytimeAgent<G: Puzzle, C: Clustering<G>, L: MacroLearner<G>, O> {
    search: ClusterSearch<G, C, L, O>,
    /// The key of the state that the search began in.
    root: Option<G::Key>,
    phase: Phase,
    ticks_thought: u32,
    /// The best of the searches that were forgotten: its points, and its plan.
    fallback: (f64, Vec<G::Action>),
    /// The actions still to play, the next one last.
    plan: Vec<G::Action>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Searching {
        until: u32,
    },
    /// Giving back memory, a tick's worth at a time, to search again.
    Forgetting,
    Shortening,
    Refining,
    Playing,
}

impl<G: Puzzle, C: Clustering<G>, L: MacroLearner<G>, O: ClusterOrder<G>> AnytimeAgent<G, C, L, O> {
    /// An agent that plays what `search` finds.
    pub fn new(search: ClusterSearch<G, C, L, O>) -> Self {
        Self {
            search,
            root: None,
            phase: Phase::Forgetting,
            ticks_thought: 0,
            fallback: (0.0, Vec::new()),
            plan: Vec::new(),
        }
    }

    /// The search, for its [statistics](ClusterSearch::statistics) and its
    /// [graph](ClusterSearch::to_dot).
    pub fn search(&self) -> &ClusterSearch<G, C, L, O> {
        &self.search
    }

    fn think(
        &mut self,
        state: &G::State,
        sim: &mut Sim<'_, G>,
        ticks_left: usize,
    ) -> Result<(), OutOfBudget> {
        if self.phase == Phase::Forgetting {
            if self.search.shed() {
                return Ok(());
            }
            self.search.begin(state, sim);
            self.phase = Phase::Searching { until: u32::MAX };
        }
        self.search.set_max_length(ticks_left.saturating_sub(1));
        while let Phase::Searching { until } = self.phase {
            if self.ticks_thought > until {
                self.phase = Phase::Shortening;
                break;
            }
            let explored = self.search.explore(sim)?;
            self.phase = match explored {
                Explored::BetterWin => Phase::Searching {
                    until: self.ticks_thought.saturating_add(
                        self.ticks_thought
                            .saturating_mul(PATIENCE)
                            .max(LEAST_PATIENCE),
                    ),
                },
                _ if self.search.best().wins => Phase::Shortening,
                Explored::Exhausted if !self.search.drop_assumptions() => Phase::Refining,
                Explored::Exhausted | Explored::OutOfMemory => {
                    self.remember_best();
                    Phase::Forgetting
                }
            };
        }
        if self.phase == Phase::Shortening {
            // A tick of thought has to save a tick of play.
            let length = self.search.shortest_known();
            if self.search.explore_near_plan(sim).is_err() {
                if self.search.shortest_known() + 1 >= length {
                    self.phase = Phase::Refining;
                }
                return Err(OutOfBudget);
            }
            self.phase = Phase::Refining;
        }
        if self.phase == Phase::Refining {
            let plan = self.search.refined_plan(sim)?;
            self.play(plan);
        }
        Ok(())
    }

    fn has_better_fallback(&self) -> bool {
        let best = self.search.best();
        !best.wins && best.tally.points <= self.fallback.0
    }

    fn remember_best(&mut self) {
        if !self.has_better_fallback() {
            self.fallback = (
                self.search.best().tally.points,
                self.search.unrefined_plan(),
            );
        }
    }

    fn play(&mut self, plan: Vec<G::Action>) {
        self.plan = if self.has_better_fallback() {
            self.fallback.1.clone()
        } else {
            plan
        };
        self.plan.reverse();
        self.phase = Phase::Playing;
    }

    fn plan_length(&self) -> usize {
        if self.has_better_fallback() {
            self.fallback.1.len()
        } else {
            self.search.best().tally.length
        }
    }
}

impl<G: Puzzle, C: Clustering<G>, L: MacroLearner<G>, O: ClusterOrder<G>> Agent<G>
    for AnytimeAgent<G, C, L, O>
{
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        let key = Some(sim.key(state));
        if self.root != key && (self.root.is_some() || self.plan.is_empty()) {
            // This is the first tick, or the world has moved by itself, or the plan is used up.
            (self.phase, self.fallback, self.plan) =
                (Phase::Forgetting, (0.0, Vec::new()), Vec::new());
            self.search.forget_best();
        }
        self.root = key;
        if self.phase != Phase::Playing {
            let ticks_left = sim.ticks_left(state).map_or(usize::MAX, |it| it as usize);
            let spare = ticks_left.saturating_sub(self.plan_length());
            if spare <= SPARE_TICKS && self.search.best().wins {
                self.phase = Phase::Refining;
            }
            if self.search.best().wins {
                // A page fault on a virtual machine can take long enough to disqualify.
                sim.stop_halfway();
            }
            self.ticks_thought = self.ticks_thought.saturating_add(1);
            let _out_of_budget = self.think(state, sim, ticks_left);
            let reserve = if self.search.best().wins {
                SPARE_TICKS / 2
            } else {
                0
            };
            if self.phase != Phase::Playing && self.plan_length() + reserve >= ticks_left {
                self.play(self.search.unrefined_plan());
            }
        }
        match self.plan.last() {
            Some(&action) => Decision::Play(action),
            None if self.phase == Phase::Playing && sim.idle(state).is_none() => Decision::Resign,
            None => Decision::Think,
        }
    }

    fn explain(&self) -> Explanation<G::Action> {
        let mut explanation = self.search.explain();
        explanation.mode = Some(match self.phase {
            Phase::Searching { .. } if self.search.best().wins => "searching for a higher score",
            Phase::Searching { .. } => "searching",
            Phase::Forgetting => "freeing memory",
            Phase::Shortening | Phase::Refining => "shortening its plan",
            Phase::Playing => "following its plan",
        });
        if self.phase == Phase::Playing {
            explanation.best_line = self.plan.iter().rev().copied().collect();
        } else if self.has_better_fallback() {
            explanation.best_line.clone_from(&self.fallback.1);
        }
        explanation
    }

    fn watch(&mut self, _: Player, action: G::Action) {
        // After an overrun another action was played, and ours is still due.
        if self.plan.pop_if(|due| *due == action).is_some() {
            self.root = None;
        }
    }
}
