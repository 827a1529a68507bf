//! Many environments in one call.

use std::sync::Arc;

use experiments::Error;
use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::episode::{Episode, checked_action};
use super::levels::{Levels, Shared};
use crate::errors::{GameplanError, ResetNeeded, exception, warn};
use crate::play::Play;

/// So many episodes are stepped before their observations are written, which keeps the steps from
/// waiting on those writes. It is also a thread's share at a time.
const CHUNK: usize = 16;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Observations<'py> = Bound<'py, PyAny>;
type Infos<'py> = Bound<'py, PyDict>;
type Step<'py> = (
    Observations<'py>,
    Column<'py, f64>,
    Column<'py, bool>,
    Column<'py, bool>,
    Infos<'py>,
);

/// The native half of `GridVectorEnv`.
#[pyclass(module = "gameplan._native")]
pub struct Batch {
    shared: Arc<Shared>,
    /// For each environment, the level that it keeps to.
    fixed_levels: Vec<Option<usize>>,
    /// Empty before the first reset.
    episodes: Vec<Episode>,
    pool: Option<ThreadPool>,
}

impl Batch {
    /// Changes each episode without the GIL, and writes its observation into a new batch.
    fn update<'py>(
        &mut self,
        py: Python<'py>,
        change: impl Fn(usize, &mut Episode, &Shared) -> Result<(), Error> + Sync,
    ) -> PyResult<Observations<'py>> {
        let (shared, count) = (&*self.shared, self.episodes.len());
        let shape = shared.layout.shape();
        // NumPy's own call, which raises `MemoryError`.
        let empty = py
            .import("numpy")?
            .call_method1("empty", ([&[count], &*shape].concat(), "uint8"))?;
        let grids = empty.cast_into::<PyArrayDyn<u8>>()?;
        let mut writable = grids.readwrite();
        let (out, size) = (writable.as_slice_mut()?, shape.iter().product::<usize>());
        let (episodes, pool) = (&mut self.episodes, &self.pool);
        let work = |(chunk, (episodes, out)): (usize, (&mut [Episode], &mut [u8]))| {
            for (index, episode) in (chunk * CHUNK..).zip(&mut *episodes) {
                change(index, episode, shared)?;
            }
            let mut pairs = episodes.iter_mut().zip(out.chunks_exact_mut(size));
            pairs.try_for_each(|(episode, out)| episode.write(shared, out))
        };
        let done = py.detach(|| match pool {
            None => {
                let chunks = episodes.chunks_mut(CHUNK).zip(out.chunks_mut(CHUNK * size));
                chunks.enumerate().try_for_each(work)
            }
            Some(pool) => pool.install(|| {
                let chunks = episodes
                    .par_chunks_mut(CHUNK)
                    .zip(out.par_chunks_mut(CHUNK * size));
                chunks.enumerate().try_for_each(work)
            }),
        });
        done.map_err(exception)?;
        drop(writable);
        shared
            .layout
            .observation(grids, &[count], self.episodes.iter().map(|it| &it.now))
    }

    fn column<'py, T: Element>(
        &self,
        py: Python<'py>,
        of: impl Fn(&Episode) -> T,
    ) -> Column<'py, T> {
        PyArray1::from_iter(py, self.episodes.iter().map(of))
    }

    fn infos<'py>(&self, py: Python<'py>) -> PyResult<Infos<'py>> {
        let infos = PyDict::new(py);
        infos.set_item("score", self.column(py, |it| it.standing.score))?;
        infos.set_item("won", self.column(py, |it| it.standing.is_won))?;
        infos.set_item("level_index", self.column(py, |it| it.level as i64))?;
        for mask in ["_score", "_won", "_level_index"] {
            infos.set_item(
                mask,
                PyArray1::from_vec(py, vec![true; self.episodes.len()]),
            )?;
        }
        Ok(infos)
    }

    fn check_count(&self, count: usize, things: &str) -> PyResult<()> {
        let expected = self.fixed_levels.len();
        let refusal = || PyValueError::new_err(format!("give {expected} {things}, not {count}"));
        (count == expected).then_some(()).ok_or_else(refusal)
    }

    fn check_begun(&self) -> PyResult<()> {
        let refusal = || ResetNeeded::new_err("no episode has begun: call reset()");
        self.has_begun().then_some(()).ok_or_else(refusal)
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(levels: &Levels, fixed_levels: Vec<Option<usize>>, threads: usize) -> PyResult<Self> {
        for &level in fixed_levels.iter().flatten() {
            levels.0.checked(level)?;
        }
        let threads = threads.min(fixed_levels.len());
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        Ok(Self {
            shared: levels.0.clone(),
            fixed_levels,
            episodes: Vec::new(),
            pool: pool
                .transpose()
                .map_err(|cause| GameplanError::new_err(cause.to_string()))?,
        })
    }

    #[getter]
    fn has_begun(&self) -> bool {
        !self.episodes.is_empty()
    }

    /// Begins an episode wherever `mask` is true, or everywhere.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Option<Vec<Option<u64>>>,
        mask: Option<PyReadonlyArray1<'py, bool>>,
    ) -> PyResult<(Observations<'py>, Infos<'py>)> {
        let mask = mask.map(|it| it.as_array().to_vec());
        if let Some(seeds) = &seeds {
            self.check_count(seeds.len(), "seeds")?;
        }
        if let Some(mask) = &mask {
            self.check_count(mask.len(), "entries in reset_mask")?;
            self.check_begun()?;
        }
        let levels = self.fixed_levels.clone();
        self.episodes
            .resize_with(levels.len(), || Episode::new(&self.shared));
        let observations = self.update(py, |index, episode, shared| {
            if mask.as_ref().is_none_or(|it| it[index]) {
                episode.reset(
                    shared,
                    seeds.as_ref().and_then(|it| it[index]),
                    levels[index],
                )?;
            }
            Ok(())
        })?;
        Ok((observations, self.infos(py)?))
    }

    /// With `resets`, an episode that is over begins anew and its action is ignored.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        resets: bool,
    ) -> PyResult<Step<'py>> {
        self.check_begun()?;
        let actions = actions.as_array();
        self.check_count(actions.len(), "actions")?;
        let mut numbers = Vec::with_capacity(actions.len());
        for &action in actions {
            numbers.push(checked_action(action)?);
        }
        if !resets && let Some(index) = self.episodes.iter().position(|it| it.standing.is_over()) {
            return Err(ResetNeeded::new_err(format!(
                "the episode of environment {index} is over: call reset()"
            )));
        }
        let levels = self.fixed_levels.clone();
        let observations = self.update(py, |index, episode, shared| {
            if episode.standing.is_over() {
                return episode.reset(shared, None, levels[index]);
            }
            episode.step(shared, numbers[index])
        })?;
        let truncated = self.episodes.iter().filter(|it| it.standing.is_truncated);
        warn(py, truncated.filter_map(|it| it.now.remark()))?;
        Ok((
            observations,
            self.column(py, |it| it.standing.reward),
            self.column(py, |it| it.standing.is_terminated),
            self.column(py, |it| it.standing.is_truncated),
            self.infos(py)?,
        ))
    }

    fn get_states(&self, py: Python<'_>) -> PyResult<Vec<Play>> {
        self.check_begun()?;
        Ok(self
            .episodes
            .iter()
            .map(|it| it.state(py, &self.shared))
            .collect())
    }

    fn set_states<'py>(
        &mut self,
        py: Python<'py>,
        states: Vec<PyRef<'py, Play>>,
    ) -> PyResult<(Observations<'py>, Infos<'py>)> {
        self.check_count(states.len(), "states")?;
        let resumed = states
            .iter()
            .map(|state| Episode::resume(&self.shared, state));
        self.episodes = resumed.collect::<PyResult<_>>()?;
        Ok((self.update(py, |_, _, _| Ok(()))?, self.infos(py)?))
    }
}
