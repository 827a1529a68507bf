//! One environment.

use std::sync::Arc;

use numpy::{PyArrayDyn, PyArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::episode::{Episode, checked_action};
use super::levels::{Levels, Shared};
use crate::errors::{ResetNeeded, exception, warn};
use crate::play::Play;

type Observation<'py> = Bound<'py, PyAny>;
type Info<'py> = Bound<'py, PyDict>;

/// The native half of `GridEnv`.
#[pyclass(module = "gameplan._native")]
pub struct Env {
    shared: Arc<Shared>,
    shape: Vec<usize>,
    episode: Option<Episode>,
}

fn not_started() -> PyErr {
    ResetNeeded::new_err("no episode has begun: call reset()")
}

#[pymethods]
impl Env {
    #[new]
    fn new(levels: &Levels) -> Self {
        Self {
            shared: levels.0.clone(),
            shape: levels.0.layout.shape(),
            episode: None,
        }
    }

    #[getter]
    fn has_begun(&self) -> bool {
        self.episode.is_some()
    }

    fn reset(&mut self, seed: Option<u64>, level: Option<usize>) -> PyResult<()> {
        let level = level.map(|it| self.shared.checked(it)).transpose()?;
        let episode = self
            .episode
            .get_or_insert_with(|| Episode::new(&self.shared));
        episode.reset(&self.shared, seed, level).map_err(exception)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        action: i64,
    ) -> PyResult<(Observation<'py>, f64, bool, bool, Info<'py>)> {
        let episode = self.episode.as_mut().ok_or_else(not_started)?;
        if episode.standing.is_over() {
            return Err(ResetNeeded::new_err("the episode is over: call reset()"));
        }
        episode
            .step(&self.shared, checked_action(action)?)
            .map_err(exception)?;
        let standing = episode.standing;
        if standing.is_truncated {
            warn(py, episode.now.remark())?;
        }
        let (observation, info) = self.observe(py)?;
        Ok((
            observation,
            standing.reward,
            standing.is_terminated,
            standing.is_truncated,
            info,
        ))
    }

    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<(Observation<'py>, Info<'py>)> {
        let episode = self.episode.as_mut().ok_or_else(not_started)?;
        let grid = PyArrayDyn::zeros(py, &*self.shape, false);
        episode
            .write(&self.shared, grid.readwrite().as_slice_mut()?)
            .map_err(exception)?;
        let info = PyDict::new(py);
        info.set_item(intern!(py, "score"), episode.standing.score)?;
        info.set_item(intern!(py, "won"), episode.standing.is_won)?;
        info.set_item(intern!(py, "level_index"), episode.level)?;
        let plays = std::iter::once(&episode.now);
        Ok((self.shared.layout.observation(grid, &[], plays)?, info))
    }

    fn get_state(&self, py: Python<'_>) -> PyResult<Play> {
        Ok(self
            .episode
            .as_ref()
            .ok_or_else(not_started)?
            .state(py, &self.shared))
    }

    fn set_state(&mut self, state: &Play) -> PyResult<()> {
        self.episode = Some(Episode::resume(&self.shared, state)?);
        Ok(())
    }
}
