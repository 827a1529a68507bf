//! One episode, and how the next begins.

use experiments::{AnyPlaythrough, Error};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use search_core::Status;
use search_core::grid::Action;
use search_core::store::split_mix;

use super::history::History;
use super::levels::Shared;
use super::observation::Observer;
use crate::play::{Play, is_cut_short};

/// How an episode stands after a step.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub reward: f64,
    pub score: f64,
    pub is_won: bool,
    pub is_terminated: bool,
    pub is_truncated: bool,
}

impl Standing {
    pub fn is_over(self) -> bool {
        self.is_terminated || self.is_truncated
    }
}

/// It holds no Python object, so it runs without the GIL.
pub struct Episode {
    pub level: usize,
    seed: u64,
    history: History,
    pub now: AnyPlaythrough,
    pub standing: Standing,
    observer: Observer,
}

#[inline]
pub fn checked_action(action: i64) -> PyResult<usize> {
    let known = usize::try_from(action)
        .ok()
        .filter(|&it| it < Action::ALL.len());
    known.ok_or_else(|| {
        PyValueError::new_err(format!(
            "there is no action {action}: the actions are 0 to 5"
        ))
    })
}

impl Episode {
    pub fn new(shared: &Shared) -> Self {
        Self {
            level: 0,
            seed: 0,
            history: History::default(),
            now: shared.entries[0].level.get().start.clone(),
            standing: Standing::default(),
            observer: Observer::default(),
        }
    }

    /// Without a `seed`, the last episode's gives the next. Without a `level`, the seed chooses.
    pub fn reset(
        &mut self,
        shared: &Shared,
        seed: Option<u64>,
        level: Option<usize>,
    ) -> Result<(), Error> {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let seed = seed.unwrap_or_else(|| split_mix(self.seed.wrapping_add(GOLDEN_RATIO)));
        let index = level.unwrap_or_else(|| shared.sample(seed));
        let level = shared.entries[index].level.get();
        if index != self.level || level.is_game_space() {
            self.now = level.start_with(seed)?;
            self.observer.forget();
        } else {
            self.now.reset(seed);
        }
        (self.level, self.seed) = (index, seed);
        self.history.clear();
        self.judge(shared, self.now.score(0));
        Ok(())
    }

    /// A level that is over from the start ends at its first step, as Gymnasium has no other way.
    #[inline]
    pub fn step(&mut self, shared: &Shared, action: usize) -> Result<(), Error> {
        let number = shared.entries[self.level].actions[action];
        if self.history.len() == 0 && self.now.is_over() {
            self.standing.is_terminated = true;
            return Ok(());
        }
        self.now.step(number.into())?;
        self.history.push(number);
        self.judge(shared, self.standing.score);
        Ok(())
    }

    #[inline]
    fn judge(&mut self, shared: &Shared, last_score: f64) {
        let (entry, steps) = (&shared.entries[self.level], self.history.len());
        let (status, score) = (self.now.status(0), self.now.score(0));
        let is_cut = status == Status::Lost && is_cut_short(&self.now, steps);
        let is_terminated = status.is_over() && !is_cut && steps > 0;
        self.standing = Standing {
            reward: score - last_score,
            score,
            is_won: status == Status::Won,
            is_terminated,
            is_truncated: is_cut || (!is_terminated && steps >= entry.max_steps),
        };
    }

    #[inline]
    pub fn write(&mut self, shared: &Shared, out: &mut [u8]) -> Result<(), Error> {
        let scenery = &shared.entries[self.level].scenery;
        self.observer.write(&shared.layout, scenery, &self.now, out)
    }

    pub fn state(&self, py: Python<'_>, shared: &Shared) -> Play {
        Play {
            level: shared.entries[self.level].level.clone_ref(py),
            seed: self.seed,
            history: self.history.to_vec(),
            now: self.now.clone(),
        }
    }

    pub fn resume(shared: &Shared, state: &Play) -> PyResult<Self> {
        let levels = || shared.entries.iter().map(|it| &it.level);
        let fingerprint = state.level.get().level.fingerprint();
        let level = (levels().position(|it| it.is(&state.level)))
            .or_else(|| levels().position(|it| it.get().level.fingerprint() == fingerprint))
            .ok_or_else(|| {
                PyValueError::new_err("the state is of a level that this environment does not have")
            })?;
        let mut episode = Self {
            level,
            seed: state.seed,
            history: state.history[..].into(),
            now: state.now.clone(),
            standing: Standing::default(),
            observer: Observer::default(),
        };
        episode.judge(shared, state.now.score(0));
        Ok(episode)
    }
}
