//! The forward model that an agent written in Python may use.

use std::any::Any;

use experiments::{Notation, Playable};
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use scoped_tls_hkt::scoped_thread_local;
use search_core::rand::RngExt;
use search_core::{Player, Sim};

use crate::errors::{GameplanError, OutOfBudget};
use crate::play::status_name;

/// A state of the game. It never changes: `Model.step` gives a new one.
#[pyclass(frozen, module = "gameplan")]
pub struct Position {
    /// Keeps it from reaching the model of another level.
    episode: u64,
    state: Box<dyn Any + Send + Sync>,
    /// The seat that acts next.
    #[pyo3(get)]
    turn: Player,
    /// How the game stands for the agent: `playing`, `won`, `lost` or `drawn`.
    #[pyo3(get)]
    status: &'static str,
    /// The agent's points.
    #[pyo3(get)]
    score: f64,
}

/// One tick of one agent.
pub struct Tick<'t, 's, G: Playable> {
    pub episode: u64,
    pub sim: &'t mut Sim<'s, G>,
    pub notation: &'t Notation<G>,
}

impl<G: Playable> Tick<'_, '_, G> {
    pub fn position(&self, state: G::State) -> Position {
        let seat = self.sim.seat();
        Position {
            episode: self.episode,
            turn: self.sim.turn(&state),
            status: status_name(self.sim.status(&state, seat)),
            score: self.sim.score(&state, seat),
            state: Box::new(state),
        }
    }

    /// The legal action that `name` names.
    pub fn action(&self, state: &G::State, name: &str) -> PyResult<G::Action> {
        let mut legal = self.legal(state);
        if let Some(index) = legal.iter().position(|it| it.1 == name) {
            return Ok(legal.swap_remove(index).0);
        }
        let names = Vec::from_iter(legal.into_iter().map(|it| it.1));
        Err(PyValueError::new_err(format!(
            "{name:?} cannot be played here. These can: {names:?}"
        )))
    }

    fn legal(&self, state: &G::State) -> Vec<(G::Action, String)> {
        let mut actions = Vec::new();
        if !self.sim.status(state, 0).is_over() {
            self.sim.actions(state, &mut actions);
        }
        actions
            .into_iter()
            .map(|it| (it, self.notation.action_name(it)))
            .collect()
    }

    fn state<'p>(&self, position: &'p Position) -> PyResult<&'p G::State> {
        let state = position
            .state
            .downcast_ref()
            .filter(|_| position.episode == self.episode);
        state.ok_or_else(|| PyValueError::new_err("the position is of another episode"))
    }

    /// Lets [`Model`] use this tick during `call`.
    pub fn lend<T>(&mut self, call: impl FnOnce() -> T) -> T {
        TICK.set(self, call)
    }
}

/// [`Tick`] without its type. The methods are those of [`Model`].
trait AnyTick {
    fn seat(&self) -> Player;
    fn random(&mut self) -> f64;
    fn actions(&self, position: &Position) -> PyResult<Vec<String>>;
    fn step(&mut self, position: &Position, action: &str) -> PyResult<Position>;
    fn resample(&mut self, position: &Position) -> PyResult<Position>;
    fn observe(&self, position: &Position) -> PyResult<(Vec<f32>, Vec<usize>)>;
}

impl<G: Playable> AnyTick for Tick<'_, '_, G> {
    fn seat(&self) -> Player {
        self.sim.seat()
    }

    fn random(&mut self) -> f64 {
        self.sim.rng().random()
    }

    fn actions(&self, position: &Position) -> PyResult<Vec<String>> {
        Ok(self
            .legal(self.state(position)?)
            .into_iter()
            .map(|it| it.1)
            .collect())
    }

    fn step(&mut self, position: &Position, action: &str) -> PyResult<Position> {
        let mut state = self.state(position)?.clone();
        let action = self.action(&state, action)?;
        let applied = self.sim.apply(&mut state, action);
        applied.map_err(|_| OutOfBudget::new_err("this tick's budget is spent"))?;
        Ok(self.position(state))
    }

    fn resample(&mut self, position: &Position) -> PyResult<Position> {
        let mut state = self.state(position)?.clone();
        self.sim.resample(&mut state, self.sim.seat());
        Ok(self.position(state))
    }

    fn observe(&self, position: &Position) -> PyResult<(Vec<f32>, Vec<usize>)> {
        let mut features = Vec::new();
        self.notation
            .observe(self.state(position)?, self.sim.seat(), &mut features);
        Ok((features, self.notation.observation_shape()))
    }
}

// A `Sim` is borrowed for one tick, and Python may keep an object for ever.
scoped_thread_local!(static mut TICK: for<'t> &'t mut (dyn AnyTick + 't));

fn in_tick<T>(call: impl FnOnce(&mut dyn AnyTick) -> PyResult<T>) -> PyResult<T> {
    if !TICK.is_set() {
        return Err(GameplanError::new_err(
            "the model works only during act(), on its thread",
        ));
    }
    TICK.with(|tick| call(tick))
}

/// An agent's only way to the game. Each `step` counts against the tick's budget.
#[pyclass(frozen, module = "gameplan")]
pub struct Model;

#[pymethods]
impl Model {
    /// The agent's seat.
    #[getter]
    fn seat(&self) -> PyResult<Player> {
        in_tick(|tick| Ok(tick.seat()))
    }

    /// A number from 0 to 1 that the run's seed decides. Draw all chance from here, so that runs repeat.
    fn random(&self) -> PyResult<f64> {
        in_tick(|tick| Ok(tick.random()))
    }

    /// The names of the actions of the player to move: none after the end.
    fn actions(&self, position: &Position) -> PyResult<Vec<String>> {
        in_tick(|tick| tick.actions(position))
    }

    /// The position after `action`. Raises `OutOfBudget` once the tick's budget is spent.
    fn step(&self, position: &Position, action: &str) -> PyResult<Position> {
        in_tick(|tick| tick.step(position, action))
    }

    /// The position with a new draw of all that the agent cannot see.
    fn resample(&self, position: &Position) -> PyResult<Position> {
        in_tick(|tick| tick.resample(position))
    }

    /// What the agent sees. In a grid game that is a plane for each type.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        position: &Position,
    ) -> PyResult<Bound<'py, PyArrayDyn<f32>>> {
        let (features, shape) = in_tick(|tick| tick.observe(position))?;
        PyArray1::from_vec(py, features).reshape(shape)
    }
}
