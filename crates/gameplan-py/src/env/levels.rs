//! The levels of an environment, and what its episodes have in common.

use std::sync::Arc;

use gridgame::GridGame;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use search_core::grid::{Action, GridView};
use search_core::store::split_mix;

use super::observation::{Format, Layout, Scenery, look};
use crate::level::Level;

/// Sokoban has no time limit. The command stops it here too.
const SOKOBAN_STEPS: usize = 10_000;
const MAX_OBSERVATION_BYTES: usize = 1 << 28;

pub struct Entry {
    pub level: Py<Level>,
    /// The level's own number for each of [`Action::ALL`].
    pub actions: [u16; 6],
    pub max_steps: usize,
    pub scenery: Scenery,
}

pub struct Shared {
    pub entries: Vec<Entry>,
    pub layout: Layout,
}

impl Shared {
    /// A seed decides the level, so that one number repeats an episode.
    pub fn sample(&self, seed: u64) -> usize {
        (split_mix(!seed) % self.entries.len() as u64) as usize
    }

    pub fn checked(&self, index: usize) -> PyResult<usize> {
        let count = self.entries.len();
        let refusal =
            || format!("there is no level index {index}: the environment has {count} level(s)");
        (index < count)
            .then_some(index)
            .ok_or_else(|| PyValueError::new_err(refusal()))
    }
}

/// Levels of one game, observed in one shape.
#[pyclass(frozen, module = "gameplan._native")]
pub struct Levels(pub Arc<Shared>);

#[pymethods]
impl Levels {
    #[new]
    fn new(
        levels: Vec<Py<Level>>,
        observation: &str,
        tile: u8,
        has_inventory: bool,
        pad_to: Option<(usize, usize)>,
        max_steps: Option<usize>,
    ) -> PyResult<Self> {
        let refuse = |cause: String| Err(PyValueError::new_err(cause));
        let format = match observation {
            "planes" => Format::Planes,
            "types" => Format::Types,
            "rgb" => Format::Rgb { tile },
            other => {
                return refuse(format!(
                    "observation is 'planes', 'types' or 'rgb', not {other:?}"
                ));
            }
        };
        if levels.is_empty() || tile == 0 || max_steps == Some(0) {
            return refuse(
                "an environment needs a level, a tile of 1 pixel and a step at least".into(),
            );
        }
        let (mut view, mut size) = (GridView::default(), [0; 3]);
        for level in &levels {
            let Level { level, start } = level.get();
            if level.players() > 1 || look(start, &mut view).is_none() {
                return refuse(format!(
                    "{} is for several players: use gameplan.parallel_env or gameplan.aec_env",
                    level.kind()
                ));
            }
            size = std::array::from_fn(|axis| view.planes_shape()[axis].max(size[axis]));
        }
        let [types, rows, columns] = size;
        let padded = pad_to.unwrap_or((rows, columns));
        if padded.0 < rows || padded.1 < columns {
            return refuse(format!(
                "pad_to is {padded:?}, but the levels need ({rows}, {columns})"
            ));
        }
        let layout = Layout {
            format,
            types,
            rows: padded.0,
            columns: padded.1,
            has_inventory,
        };
        if layout.shape().into_iter().fold(1, usize::saturating_mul) > MAX_OBSERVATION_BYTES {
            return refuse(format!(
                "an observation may take at most {MAX_OBSERVATION_BYTES} bytes"
            ));
        }
        if format == Format::Types && types > u8::MAX.into() {
            return refuse(format!(
                "'types' takes at most 255 types, and the game has {types}"
            ));
        }
        let entries = levels.into_iter().map(|it| entry(it, max_steps)).collect();
        Ok(Self(Arc::new(Shared { entries, layout })))
    }

    #[classattr]
    fn action_names() -> Vec<String> {
        Action::ALL.map(|it| it.to_string()).into()
    }

    #[getter]
    fn shape(&self) -> Vec<usize> {
        self.0.layout.shape()
    }

    #[getter]
    fn types(&self) -> usize {
        self.0.layout.types
    }
}

fn entry(level: Py<Level>, max_steps: Option<usize>) -> Entry {
    let names = level.get().start.action_names();
    let number = |action: Action| names.iter().position(|name| *name == action.to_string());
    let actions =
        Action::ALL.map(|it| number(it).or(number(Action::Nil)).unwrap_or_default() as u16);
    let is_vgdl = level.get().level.downcast::<GridGame>().is_some();
    let mut view = GridView::default();
    look(&level.get().start, &mut view);
    Entry {
        scenery: Scenery::new(&view),
        level,
        actions,
        max_steps: max_steps.unwrap_or(if is_vgdl { usize::MAX } else { SOKOBAN_STEPS }),
    }
}
