//! `run` and `compare`, with agents written in Python beside the built-in ones.

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use experiments::{AgentEntry, Error, Gameplan, Playable};
use gridgame::GridGame;
use gridgame::sokoban::Sokoban;
use ilp_lite::daifugo::Daifugo;
use mask_tree_ga::MnkGame;
use mcts::ConnectFour;
use pyo3::prelude::*;

use super::parse_budget;
use super::python_agent::{Failure, PythonAgent};
use crate::errors::{GameplanError, exception, warn};
use crate::interrupt::interruptibly;
use crate::level::Level;

/// The agents of one call.
#[pyclass(frozen, module = "gameplan._native")]
pub struct Registry {
    gameplan: Arc<Gameplan>,
    failure: Failure,
}

impl Registry {
    fn call<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Gameplan) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let gameplan = self.gameplan.clone();
        let done = interruptibly(py, &self.failure.stop, move || work(&gameplan))?;
        self.failure.raise()?;
        done.map_err(exception)
    }
}

#[pymethods]
impl Registry {
    /// Each agent is a name, a revision, and a function that makes it for an episode.
    #[new]
    fn new(agents: Vec<(String, String, Py<PyAny>)>) -> Self {
        fn add<G: Playable>(
            entry: AgentEntry,
            make: &Arc<Py<PyAny>>,
            failure: &Failure,
        ) -> AgentEntry {
            let (make, failure) = (make.clone(), failure.clone());
            entry.plays::<G, _>(move |settings| {
                PythonAgent::<G>::new(make.clone(), settings, failure.clone())
            })
        }
        let games = [
            add::<GridGame>,
            add::<Sokoban>,
            add::<ConnectFour>,
            add::<MnkGame>,
            add::<Daifugo>,
        ];
        let failure = Failure::default();
        let stop = failure.stop.clone();
        let mut gameplan = Gameplan::new().stop_when(move || stop.load(Ordering::Relaxed));
        for (name, revision, make) in agents {
            let (entry, make) = (
                AgentEntry::new(name, "Written in Python").revision(revision),
                Arc::new(make),
            );
            gameplan = gameplan.register(
                games
                    .iter()
                    .fold(entry, |entry, add| add(entry, &make, &failure)),
            );
        }
        Self {
            gameplan: Arc::new(gameplan),
            failure,
        }
    }

    /// The JSON of `run --json`.
    fn run(
        &self,
        py: Python<'_>,
        level: &Level,
        agents: [String; 2],
        seed: u64,
        budget: Option<&str>,
    ) -> PyResult<String> {
        let (level, budget) = (level.level.clone(), parse_budget(budget)?);
        let played = self.call(py, move |gameplan| {
            let [agent, opponent] = agents.map(|name| gameplan.find_agent(&name));
            level.play(&level.seating(&agent?, &opponent?, 0), seed, budget)
        })?;
        warn(
            py,
            played
                .seats
                .iter()
                .flat_map(|it| it.panic.iter().chain(&it.warning))
                .chain(&played.remark),
        )?;
        serde_json::to_string(&played.report(0))
            .map_err(|cause| GameplanError::new_err(cause.to_string()))
    }

    fn command(&self, py: Python<'_>, arguments: Vec<OsString>) -> PyResult<()> {
        self.call(py, move |gameplan| gameplan.try_run(arguments))
    }
}
