//! Games and their levels, from names, files or text.

use std::path::PathBuf;
use std::sync::LazyLock;

use experiments::{AnyPlaythrough, Gameplan, LoadedGame, Origin};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use search_core::input::Source;

use crate::errors::{exception, warn};

pub static BUILT_IN: LazyLock<Gameplan> = LazyLock::new(Gameplan::new);

/// A game and its numbered levels.
#[pyclass(frozen, module = "gameplan._native")]
pub struct Game(LoadedGame);

impl Game {
    fn loaded(py: Python<'_>, game: Result<LoadedGame, experiments::Error>) -> PyResult<Self> {
        let game = game.map_err(exception)?;
        warn(py, game.warnings())?;
        Ok(Self(game))
    }
}

#[pymethods]
impl Game {
    #[staticmethod]
    fn open(py: Python<'_>, name: PathBuf) -> PyResult<Self> {
        Self::loaded(py, BUILT_IN.open(name))
    }

    #[staticmethod]
    fn from_text(py: Python<'_>, text: &str) -> PyResult<Self> {
        Self::loaded(py, BUILT_IN.open_text(&source("<game>", text)?))
    }

    #[getter]
    fn level_numbers(&self) -> &[usize] {
        self.0.level_numbers()
    }

    /// By its number or its file, or else the first.
    fn level(&self, py: Python<'_>, name: Option<PathBuf>) -> PyResult<Level> {
        Level::loaded(py, self.0.level_named(name.as_deref()))
    }

    fn level_from_text(&self, py: Python<'_>, text: &str) -> PyResult<Level> {
        Level::loaded(py, self.0.level_from(&source("<level>", text)?))
    }
}

/// Text has the limits of a file.
fn source(name: &str, text: &str) -> PyResult<Source> {
    const MAX_BYTES: usize = 16 << 20;
    Source::decode(name, text.as_bytes(), MAX_BYTES).map_err(exception)
}

/// One level. A pickle holds its texts, so it opens where the files are missing.
#[pyclass(frozen, module = "gameplan._native")]
pub struct Level {
    pub level: experiments::Level,
    /// Copies of it share the numbering of the actions.
    pub start: AnyPlaythrough,
}

impl Level {
    fn new(level: experiments::Level) -> Self {
        Self {
            start: level.playthrough(0),
            level,
        }
    }

    pub fn is_game_space(&self) -> bool {
        self.level.is_game_space()
    }

    /// In a game space the seed also picks the parameters.
    pub fn start_with(&self, seed: u64) -> Result<AnyPlaythrough, experiments::Error> {
        if self.is_game_space() {
            return Ok(self.level.for_seed(seed)?.playthrough(seed));
        }
        let mut play = self.start.clone();
        play.reset(seed);
        Ok(play)
    }

    fn loaded(
        py: Python<'_>,
        level: Result<experiments::Level, experiments::Error>,
    ) -> PyResult<Self> {
        let level = level.map_err(exception)?;
        warn(py, level.warnings())?;
        Ok(Self::new(level))
    }
}

#[pymethods]
impl Level {
    /// Stored pickles call this, so a `format` that was once written must stay.
    #[new]
    fn unpickle(format: &str, texts: Vec<String>, number: Option<usize>) -> PyResult<Self> {
        let origin = match (format, &texts[..], number) {
            ("vgdl 1", [game_name, rules, level_name, level], None) => Origin::Vgdl {
                rules: Source::new(game_name, rules),
                level: Source::new(level_name, level),
            },
            ("game space 1", [game_name, rules, level_name, level, parameters], None) => {
                Origin::GameSpace {
                    rules: Source::new(game_name, rules),
                    level: Source::new(level_name, level),
                    parameters: parameters.clone(),
                }
            }
            ("sokoban 1", [name, board], Some(number)) => Origin::Sokoban {
                board: Source::new(name, board),
                number,
            },
            ("named 1", [game], level) => Origin::Named {
                game: game.clone(),
                level,
            },
            _ => {
                return Err(PyValueError::new_err(format!(
                    "this version cannot open a level of the format {format:?}"
                )));
            }
        };
        Ok(Self::new(BUILT_IN.reopen(&origin).map_err(exception)?))
    }

    fn __getnewargs__(&self) -> PyResult<(&str, Vec<&str>, Option<usize>)> {
        Ok(match self.level.origin() {
            Origin::Vgdl { rules, level } => (
                "vgdl 1",
                vec![rules.name(), rules.text(), level.name(), level.text()],
                None,
            ),
            Origin::GameSpace {
                rules,
                level,
                parameters,
            } => (
                "game space 1",
                vec![
                    rules.name(),
                    rules.text(),
                    level.name(),
                    level.text(),
                    parameters,
                ],
                None,
            ),
            Origin::Sokoban { board, number } => {
                ("sokoban 1", vec![board.name(), board.text()], Some(*number))
            }
            Origin::Named { game, level } => ("named 1", vec![game], *level),
            _ => return Err(PyValueError::new_err("this level cannot be pickled")),
        })
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    #[getter]
    fn kind(&self) -> &str {
        self.level.kind()
    }

    #[getter]
    fn players(&self) -> usize {
        self.level.players()
    }

    #[getter]
    fn action_names(&self) -> &[String] {
        self.start.action_names()
    }

    #[getter]
    fn observation_shape(&self) -> Vec<usize> {
        self.start.observation_shape()
    }
}
