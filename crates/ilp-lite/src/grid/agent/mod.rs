//! Plays the real game by plans that are made in a model.

mod planning;

use std::collections::VecDeque;
use std::sync::Arc;

use search_core::grid::{Action, GridView};
use search_core::{
    Agent, Budget, Decision, Explanation, Game, Observe, Player, Search, Sim, SimState, Status,
};

use super::explore::Tried;
use super::frame::{Frame, GameError};
use super::game::{ModelGame, Program, Verdict};
use super::learn::Schedule;
use super::model::{Fit, Model};
use super::observe::{Explainer, Tick, Tracker};
use super::rule::Effect;
use crate::hash::{Map, Set};
use planning::{Planning, play_out};

/// A search of this many ticks is kept to the end of the episode: freeing it could outlast a tick.
const LARGE_SEARCH: u32 = 4;
/// It warns once it has missed more ticks than these, if it predicts less than this share.
const TOLERATED_MISSES: u64 = 5;
const TRUSTED_SHARE: f64 = 0.9;

/// Plays by a [`Search`] in a [`Model`], and never steps the real game. The [module](super) has an
/// example.
///
/// When a tick goes otherwise than the model said, it learns the rules concerned again, and keeps
/// its plan only if that still wins. If the model shows no way to win, it tries meetings that it has
/// not seen. It resigns a game whose types are not the model's.
pub struct ModelAgent<S> {
    model: Model,
    program: Arc<Program>,
    explainer: Explainer,
    schedule: Schedule,
    /// The heads that were wrong, and have yet to be learned again.
    wrong_heads: Vec<Effect>,
    tried: Tried,
    /// How often each action in each position has gone wrong.
    failures: Map<(u64, Action), u32>,
    tracker: Tracker,
    view: GridView,
    /// What it last saw, the game that starts there, and the action that was played.
    last: Option<(Frame, ModelGame, Action)>,
    fit: Fit,
    make_search: Box<dyn Fn() -> S + Send>,
    sim: SimState<ModelGame>,
    planning: Option<Planning<S>>,
    large_searches: Vec<Planning<S>>,
    plan: VecDeque<Action>,
    is_exploring: bool,
    /// Why it cannot play the game.
    refusal: Option<GameError>,
}

impl<S: Search<ModelGame>> ModelAgent<S> {
    /// An agent whose searches come from `make_search`, and spend `budget` on steps in the model.
    pub fn new(model: Model, budget: Budget, make_search: impl Fn() -> S + Send + 'static) -> Self {
        Self {
            program: model.compile(),
            explainer: Explainer::new(model.info.clone(), &model.evidence),
            schedule: Schedule::default(),
            wrong_heads: Vec::new(),
            tried: Tried::shown_by(&model.evidence),
            model,
            failures: Map::default(),
            tracker: Tracker::default(),
            view: GridView::default(),
            last: None,
            fit: Fit::default(),
            make_search: Box::new(make_search),
            sim: SimState::new(budget, 0, 0),
            planning: None,
            large_searches: Vec::new(),
            plan: VecDeque::new(),
            is_exploring: false,
            refusal: None,
        }
    }

    /// The model, with all that has been learned in play.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// How well the ticks so far were predicted, each before it was learned from.
    pub fn fit(&self) -> Fit {
        self.fit
    }

    /// Learns from the last tick, which led to `frame`. Returns whether it was a surprise.
    fn review(&mut self, frame: &Frame) -> bool {
        let Some((before, game, action)) = self.last.take().filter(|it| it.0.grid == frame.grid)
        else {
            self.tracker = Tracker::default();
            return true;
        };
        let tick = Tick {
            before: &before,
            action,
            after: frame,
        };
        let verdict = game.judge(tick);
        self.fit
            .count(verdict, action == Action::Nil && tick.changes_nothing());
        self.tried.note(&game, Some(action));
        if verdict == Verdict::Wrong && action != Action::Nil {
            *self
                .failures
                .entry((game.position_key(&game.start), action))
                .or_default() += 1;
        }
        for case in self.explainer.explain(&mut self.tracker, tick).cases {
            if verdict.is_surprise() {
                let count = self.model.evidence.count_to_prevail(&case);
                self.wrong_heads
                    .extend(self.model.add_surprise(case, count));
            } else {
                self.model.evidence.add(case, 1);
            }
        }
        verdict == Verdict::Wrong
    }

    /// Learns the wrong heads again, while there is time. Returns whether the model changed.
    fn revise(&mut self, game: &ModelGame) -> bool {
        let mut has_changed = self.model.info != self.explainer.info;
        self.model.info.clone_from(&self.explainer.info);
        self.wrong_heads.sort_unstable();
        self.wrong_heads.dedup();
        while self.sim.same_tick(game).check_budget().is_ok()
            && let Some(head) = self.wrong_heads.pop()
        {
            has_changed |= self.model.revise(head, &mut self.schedule);
        }
        if has_changed {
            self.program = self.model.compile();
        }
        has_changed
    }

    /// Thinks for what is left of the tick, and perhaps makes a plan.
    fn think(&mut self, game: &ModelGame) {
        if self
            .planning
            .as_ref()
            .is_some_and(|it| !it.begins_like(game))
        {
            self.end_planning();
        }
        let planning = self.planning.get_or_insert_with(|| {
            let mut game = game.clone();
            let failed_twice = self.failures.iter().filter(|it| *it.1 >= 2);
            game.avoided = Set::from_iter(failed_twice.map(|it| *it.0));
            Planning::new(game, (self.make_search)(), &mut self.sim)
        });
        if let Some(plan) = planning.resume(game, &mut self.tried, &mut self.sim) {
            self.is_exploring = play_out(game, &plan).0 != Status::Won;
            self.plan = plan.into();
            self.end_planning();
        }
    }

    fn end_planning(&mut self) {
        self.large_searches
            .extend(self.planning.take().filter(|it| it.ticks >= LARGE_SEARCH));
    }
}

impl<G, S> Agent<G> for ModelAgent<S>
where
    G: Game<Action = Action> + Observe<GridView>,
    S: Search<ModelGame>,
{
    fn act(&mut self, state: &G::State, real: &mut Sim<'_, G>) -> Decision<Action> {
        let mut actions = Vec::new();
        real.actions(state, &mut actions);
        real.observe(state, &mut self.view);
        let standing = (real.score(state, 0), real.status(state, 0));
        let frame = Frame::new(&self.view, &actions, standing, real.ticks_left(state));
        let frame = frame.and_then(|it| it.check_types(self.model.names.len()).map(|()| it));
        self.refusal = frame.as_ref().err().copied();
        let Ok(frame) = frame else {
            return Decision::Resign;
        };
        // A game without an idle action waits while the agent thinks, and that is no tick.
        let has_waited = real.idle(state).is_none()
            && self
                .last
                .as_ref()
                .is_some_and(|it| it.2 == Action::Nil && it.0 == frame);
        let is_surprised = !has_waited && self.review(&frame);
        let mut game = ModelGame::new(&self.program, &frame, &self.tracker);
        self.sim.next_tick(&game);
        let is_revised = self.revise(&game);
        if is_revised {
            game = ModelGame::new(&self.program, &frame, &self.tracker);
            self.end_planning();
        }
        if (is_surprised || is_revised) && play_out(&game, &self.plan).0 != Status::Won {
            self.plan.clear();
        }
        if self.plan.is_empty() && self.wrong_heads.is_empty() {
            self.think(&game);
        }
        let is_stuck = self.planning.as_ref().is_some_and(Planning::has_given_up);
        let has_time_limit = frame.readout.ticks_left.is_some();
        self.last = Some((frame, game, Action::Nil));
        match self.plan.front() {
            Some(action) if actions.contains(action) || real.idle(state).is_some() => {
                Decision::Play(*action)
            }
            None if is_stuck && !has_time_limit => Decision::Resign,
            _ => {
                self.plan.clear();
                Decision::Think
            }
        }
    }

    fn watch(&mut self, _: Player, action: Action) {
        // After an overrun another action was played, and ours is still due.
        if self.plan.front() == Some(&action) {
            self.plan.pop_front();
        }
        if let Some(last) = &mut self.last {
            last.2 = action;
        }
    }

    fn explain(&self) -> Explanation<Action> {
        let mut explanation = Explanation::default();
        explanation.best_line = self.plan.iter().copied().collect();
        explanation.mode = Some(match &self.planning {
            None if self.plan.is_empty() => "learning again",
            None if self.is_exploring => "trying something new",
            None => "following a plan",
            Some(planning) if planning.is_searching() => "searching the model",
            Some(planning) if planning.has_given_up() => "waiting",
            Some(_) => "looking for something untried",
        });
        if let Some(cause) = self.refusal {
            explanation.warning = Some(format!("the model cannot play this level: {cause}"));
        } else if self.fit.share() < TRUSTED_SHARE
            && self.fit.ticks - self.fit.predicted > TOLERATED_MISSES
        {
            explanation.warning = Some(format!(
                "the model predicted only {}: the game has chance, or does what the rules cannot express",
                self.fit
            ));
        }
        explanation
    }
}
