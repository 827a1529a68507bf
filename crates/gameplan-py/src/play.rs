//! A game in progress, with the actions that led there.

use experiments::{AnyPlaythrough, Error};
use gridgame::GridGame;
use numpy::{PyArray1, PyArray3, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use search_core::{Player, Status};

use crate::errors::{ResetNeeded, exception};
use crate::level::Level;

/// Any game in progress. A pickle holds the level, the seed and the actions, which are played again.
#[pyclass(name = "State", module = "gameplan")]
pub struct Play {
    #[pyo3(get)]
    pub level: Py<Level>,
    #[pyo3(get)]
    pub seed: u64,
    pub history: Vec<u16>,
    pub now: AnyPlaythrough,
}

impl Play {
    fn apply(&mut self, action: u16) -> Result<(), Error> {
        self.now.step(action.into())?;
        self.history.push(action);
        Ok(())
    }

    fn checked(&self, seat: Player) -> PyResult<Player> {
        match seat < self.now.players() {
            true => Ok(seat),
            false => Err(PyValueError::new_err(format!("there is no seat {seat}"))),
        }
    }
}

#[pymethods]
impl Play {
    #[new]
    #[pyo3(signature = (level, seed, actions = Vec::new()))]
    fn replay(level: Py<Level>, seed: u64, actions: Vec<u16>) -> PyResult<Self> {
        let now = level.get().start_with(seed).map_err(exception)?;
        let mut play = Self {
            level,
            seed,
            history: Vec::new(),
            now,
        };
        actions
            .into_iter()
            .try_for_each(|it| play.apply(it))
            .map_err(exception)?;
        Ok(play)
    }

    fn __getnewargs__(&self, py: Python<'_>) -> (Py<Level>, u64, Vec<u16>) {
        (self.level.clone_ref(py), self.seed, self.history.clone())
    }

    pub fn __copy__(&self, py: Python<'_>) -> Self {
        Self {
            level: self.level.clone_ref(py),
            seed: self.seed,
            history: self.history.clone(),
            now: self.now.clone(),
        }
    }

    fn __deepcopy__(&self, memo: &Bound<'_, PyAny>) -> Self {
        self.__copy__(memo.py())
    }

    pub fn __eq__(&self, other: &Self) -> bool {
        let key = |play: &Self| (play.level.get().level.fingerprint(), play.seed);
        key(self) == key(other) && self.history == other.history
    }

    #[pyo3(name = "_step")]
    fn step(&mut self, action: u16) -> PyResult<()> {
        if self.now.is_over() {
            return Err(ResetNeeded::new_err("the game is over: call reset()"));
        }
        self.apply(action).map_err(exception)
    }

    #[getter]
    fn steps(&self) -> usize {
        self.history.len()
    }

    #[getter]
    fn turn(&self) -> Player {
        self.now.turn()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.now.is_over()
    }

    #[getter]
    fn is_cut_short(&self) -> bool {
        is_cut_short(&self.now, self.history.len())
    }

    #[getter]
    fn remark(&self) -> Option<String> {
        self.now.remark()
    }

    #[getter]
    fn is_simultaneous(&self) -> bool {
        self.now.is_simultaneous()
    }

    fn status(&self, seat: Player) -> PyResult<&'static str> {
        Ok(status_name(self.now.status(self.checked(seat)?)))
    }

    fn score(&self, seat: Player) -> PyResult<f64> {
        Ok(self.now.score(self.checked(seat)?))
    }

    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        let mut mask = Vec::new();
        self.now.legal_mask(&mut mask);
        PyArray1::from_iter(py, mask.into_iter().map(i8::from))
    }

    fn features<'py>(
        &self,
        py: Python<'py>,
        seat: Player,
    ) -> PyResult<Bound<'py, PyArrayDyn<f32>>> {
        let mut features = Vec::new();
        self.now.observe(self.checked(seat)?, &mut features);
        PyArray1::from_vec(py, features).reshape(self.now.observation_shape())
    }

    fn show(&self, seat: Player) -> PyResult<String> {
        Ok(self.now.show(self.checked(seat)?))
    }

    fn paint<'py>(&self, py: Python<'py>, tile: u8) -> PyResult<Option<Bound<'py, PyArray3<u8>>>> {
        let image = self.now.paint(tile).map_err(exception)?;
        let array =
            image.map(|it| PyArray1::from_vec(py, it.rgb).reshape([it.height, it.width, 3]));
        array.transpose()
    }
}

/// Whether a limit of the engine ended the game, and not its rules.
pub fn is_cut_short(play: &AnyPlaythrough, steps: usize) -> bool {
    /// GVGAI stops every game after this many ticks, as a loss.
    const TICKS: usize = 2001;
    play.downcast::<GridGame>().is_some()
        && (0..play.players()).all(|seat| play.status(seat) == Status::Lost)
        && (steps == TICKS * play.players() || play.remark().is_some())
}

pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Playing => "playing",
        Status::Won => "won",
        Status::Lost => "lost",
        Status::Drawn => "drawn",
    }
}
