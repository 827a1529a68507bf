//! The searches from one position: for a win, and failing that for something untried.

use std::cmp::Reverse;

use search_core::grid::Action;
use search_core::{Progress, Search, Sim, SimState, Status};

use crate::grid::explore::{Detail, Seeker, Tried};
use crate::grid::game::ModelGame;

/// After a win it thinks on for a better one, for as many ticks again and at least for these.
const LEAST_PATIENCE: u32 = 20;
/// The ticks for which it looks for something untried, at each detail.
const SEEKING_TICKS: u32 = 50;

pub struct Planning<S> {
    game: ModelGame,
    pub ticks: u32,
    search: S,
    is_searching: bool,
    /// The best win so far, and the tick at which to play it.
    win: Option<(Vec<Action>, u32)>,
    seeker: Option<(Seeker, u32)>,
    /// The details at which it has yet to look for something untried, the next one last.
    details: Vec<Detail>,
}

impl<S: Search<ModelGame>> Planning<S> {
    pub fn new(mut game: ModelGame, mut search: S, sim: &mut SimState<ModelGame>) -> Self {
        let mut details = vec![Detail::Surroundings, Detail::Amounts, Detail::Types];
        if game.program.is_won_on_time {
            // Waiting is then what it falls back on, and the search need not tell ticks apart.
            (game.start.head.ticks_left, details) = (None, Vec::new());
        }
        search.begin(&game.start, &sim.same_tick(&game));
        Self {
            is_searching: game.program.can_be_won,
            game,
            ticks: 0,
            search,
            win: None,
            seeker: None,
            details,
        }
    }

    pub fn begins_like(&self, game: &ModelGame) -> bool {
        self.game.position_key(&self.game.start) == game.position_key(&game.start)
    }

    pub fn is_searching(&self) -> bool {
        self.is_searching
    }

    pub fn has_given_up(&self) -> bool {
        !self.is_searching && self.details.is_empty()
    }

    /// Thinks for what is left of the tick, and perhaps gives a plan. `now` is the same position
    /// with the time that is left.
    pub fn resume(
        &mut self,
        now: &ModelGame,
        tried: &mut Tried,
        sim: &mut SimState<ModelGame>,
    ) -> Option<Vec<Action>> {
        let ticks_left = now.start.head.ticks_left.unwrap_or(u32::MAX);
        let mut sim = sim.same_tick(&self.game);
        self.ticks = self.ticks.saturating_add(1);
        if self.win.is_some() {
            sim.stop_halfway();
        }
        while self.is_searching {
            match self.search.resume(&mut sim) {
                Progress::Found(plan) if plan.len() <= ticks_left as usize => {
                    let due = self.ticks.saturating_add(self.ticks.max(LEAST_PATIENCE));
                    let plans = self.win.take().map(|it| it.0).into_iter().chain([plan]);
                    let best =
                        plans.min_by_key(|plan| (Reverse(play_out(now, plan).1), plan.len()));
                    self.win = best.map(|plan| (plan, due));
                }
                Progress::Found(_) => {}
                Progress::OutOfBudget => break,
                _ => self.is_searching = false,
            }
        }
        if let Some((plan, due)) = &self.win {
            // Most of the time is kept for surprises.
            let is_pressed = ticks_left / 3 < self.ticks.saturating_add(plan.len() as u32);
            let is_due = !self.is_searching || self.ticks >= *due || is_pressed || !is_at_rest(now);
            return is_due.then(|| plan.clone());
        } else if self.is_searching {
            return None;
        }
        let plan = seek(
            &self.game,
            &mut self.seeker,
            &mut self.details,
            tried,
            &mut sim,
        )?;
        (play_out(now, &plan).0 != Status::Lost).then_some(plan)
    }
}

fn seek(
    game: &ModelGame,
    current: &mut Option<(Seeker, u32)>,
    details: &mut Vec<Detail>,
    tried: &mut Tried,
    sim: &mut Sim<'_, ModelGame>,
) -> Option<Vec<Action>> {
    let detail = *details.last()?;
    let (seeker, ticks) = current.get_or_insert_with(|| (Seeker::new(game, detail), 0));
    *ticks += 1;
    match seeker.resume(game, tried, sim) {
        Ok(Some(plan)) => return Some(plan),
        Err(_) if *ticks < SEEKING_TICKS => {}
        _ => (*current, _) = (None, details.pop()),
    }
    None
}

fn is_at_rest(game: &ModelGame) -> bool {
    let mut later = game.start.clone();
    game.tick(&mut later, Action::Nil);
    game.position_key(&later) == game.position_key(&game.start)
}

/// How `game` stands after `plan`, and its score.
pub fn play_out<'a>(game: &ModelGame, plan: impl IntoIterator<Item = &'a Action>) -> (Status, i32) {
    let mut state = game.start.clone();
    for &action in plan {
        if !state.head.status.is_over() {
            game.tick(&mut state, action);
        }
    }
    (state.head.status, state.head.score)
}
