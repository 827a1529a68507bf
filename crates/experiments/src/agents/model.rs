//! The agent `model:FILE`.

use cluster_search::BestSearch;
use gridgame::GridGame;
use gridgame::sokoban::Sokoban;
use ilp_lite::grid::{Model, ModelAgent, ModelGame};
use search_core::input::quoted;

use super::Capability::{Grid, Puzzle};
use super::{AgentEntry, Settings};
use crate::Error;

/// A game whose types have names, for people to read.
pub trait NamedTypes {
    /// By type number.
    fn names(&self) -> Vec<String>;
}

impl NamedTypes for GridGame {
    fn names(&self) -> Vec<String> {
        self.type_names().map(String::from).collect()
    }
}

impl NamedTypes for Sokoban {
    fn names(&self) -> Vec<String> {
        ["wall", "goal", "player", "box", "placed_box"]
            .map(String::from)
            .into()
    }
}

pub fn entry() -> AgentEntry {
    AgentEntry::new(
        "model",
        "cluster-best's search in the rules that `learn-game` wrote, learning as it plays",
    )
    .needs(&[Puzzle, Grid])
    .file(|path| Ok(Model::read(path)?))
    .checks_level(check::<Sokoban>)
    .checks_level(check::<GridGame>)
    .plays::<GridGame, _>(agent)
    .plays::<Sokoban, _>(agent)
}

fn agent(settings: &Settings) -> ModelAgent<BestSearch<ModelGame>> {
    let model = settings.file::<Model>().clone();
    ModelAgent::new(model, settings.budget(), BestSearch::for_grid)
}

fn check<G: NamedTypes>(settings: &Settings, game: &G) -> Result<(), Error> {
    check_types(settings.file::<Model>().type_names(), game)
        .map_err(|cause| Error::Other(format!("the model is of another game: {cause}")))
}

/// Checks that `game` has as many types as `names`, and that none of those has another number in
/// it. Types may have been renamed.
pub fn check_types(names: &[String], game: &impl NamedTypes) -> Result<(), String> {
    let own = game.names();
    if names.len() != own.len() {
        return Err(format!(
            "it has {} types, and the game has {}",
            names.len(),
            own.len()
        ));
    }
    for (number, name) in names
        .iter()
        .enumerate()
        .filter(|&(number, name)| own[number] != *name)
    {
        if let Some(other) = own.iter().position(|it| it == name) {
            return Err(format!(
                "{} is its type {number}, and the game's type {other}",
                quoted(name)
            ));
        }
    }
    Ok(())
}
