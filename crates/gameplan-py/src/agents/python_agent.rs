//! An agent written in Python, as an agent of any game.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use experiments::{Notation, Playable, Settings};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use search_core::{Agent, Decision, Sim};

use super::model::{Model, Tick};
use crate::errors::{GameplanError, OutOfBudget};
use crate::interrupt::Stop;

/// Carries an agent's first exception back to the caller, and stops the work on the way.
#[derive(Clone, Default)]
pub struct Failure {
    pub stop: Stop,
    exception: Arc<Mutex<Option<PyErr>>>,
}

impl Failure {
    fn report(&self, exception: PyErr) {
        if let Ok(mut first) = self.exception.lock() {
            first.get_or_insert(exception);
        }
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn raise(&self) -> PyResult<()> {
        let first = self.exception.lock().ok().and_then(|mut it| it.take());
        first.map_or(Ok(()), Err)
    }
}

pub struct PythonAgent<G: Playable> {
    make: Arc<Py<PyAny>>,
    agent: Option<Py<PyAny>>,
    episode: u64,
    notation: Option<Notation<G>>,
    failure: Failure,
}

impl<G: Playable> PythonAgent<G> {
    pub fn new(make: Arc<Py<PyAny>>, settings: &Settings, failure: Failure) -> Self {
        static EPISODES: AtomicU64 = AtomicU64::new(0);
        Self {
            make,
            agent: None,
            episode: EPISODES.fetch_add(1, Ordering::Relaxed),
            notation: Notation::of(settings),
            failure,
        }
    }

    fn ask(
        &mut self,
        py: Python<'_>,
        state: &G::State,
        sim: &mut Sim<'_, G>,
    ) -> PyResult<Decision<G::Action>> {
        let notation = (self.notation.as_ref())
            .ok_or_else(|| GameplanError::new_err("the agent has no level"))?;
        let agent = match &mut self.agent {
            Some(agent) => agent,
            none => none.insert(self.make.call0(py)?),
        };
        let mut tick = Tick {
            episode: self.episode,
            sim,
            notation,
        };
        let position = tick.position(state.clone());
        let answer = match tick.lend(|| agent.call_method1(py, "act", (position, Model))) {
            Err(cause) if cause.is_instance_of::<OutOfBudget>(py) => return Ok(Decision::Think),
            answer => answer?,
        };
        let name: Option<String> = answer.extract(py).map_err(|_| {
            PyTypeError::new_err(format!(
                "act() must return an action's name or None, not {answer}"
            ))
        })?;
        name.map_or(Ok(Decision::Resign), |name| {
            tick.action(state, &name).map(Decision::Play)
        })
    }
}

impl<G: Playable> Agent<G> for PythonAgent<G> {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        Python::attach(|py| self.ask(py, state, sim)).unwrap_or_else(|exception| {
            self.failure.report(exception);
            Decision::Resign
        })
    }
}
