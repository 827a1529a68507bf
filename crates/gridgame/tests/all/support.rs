use std::path::{Path, PathBuf};

use gridgame::{Error, GridGame, JavaRandom, Recording, Rules, Source, State, builtin};
use search_core::Game;
use search_core::grid::Action;
use search_core::rand::SeedableRng;

pub fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

pub fn load(game: &str, level: &str) -> Result<GridGame, Error> {
    GridGame::new(
        &Rules::parse(&Source::new("game.txt", game))?,
        &Source::new("level.txt", level),
    )
}

pub fn load_builtin(name: &str, level: &str) -> GridGame {
    load(builtin::find(name).unwrap().rules().text(), level).unwrap()
}

pub fn actions(text: &str) -> Vec<Action> {
    Recording::parse(&Source::new("actions.txt", text))
        .unwrap()
        .actions
}

pub fn after(game: &GridGame, actions: &[Action]) -> State {
    let (mut state, mut dice) = (game.start_state().clone(), JavaRandom::seed_from_u64(0));
    actions
        .iter()
        .for_each(|&action| game.apply(&mut state, action, &mut dice));
    state
}

/// Each built-in level with its name and stored solution.
pub fn solved_levels() -> impl Iterator<Item = (String, GridGame, Vec<Action>)> {
    builtin::GAMES.iter().flat_map(|game| {
        (0..game.level_count()).map(|level| {
            let name = format!("{}_lvl{level}", game.name());
            let file =
                Source::read(in_workspace(&format!("fixtures/solutions/{name}.actions"))).unwrap();
            (name, game.load(level).unwrap(), actions(file.text()))
        })
    })
}

/// The names of GVGAI's grid games, which are kept beside the workspace.
pub fn gvgai_games() -> Vec<String> {
    let folders = in_workspace("../shared/gvgai/traces").read_dir().unwrap();
    let mut names: Vec<_> = folders
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    assert_eq!(names.len(), 118);
    names
}

pub fn gvgai_level(name: &str, level: usize) -> GridGame {
    let folder = in_workspace("../shared/gvgai/examples/gridphysics");
    let read = |file: String| Source::read(folder.join(file)).unwrap();
    let rules = Rules::parse(&read(format!("{name}.txt"))).unwrap();
    GridGame::new(&rules, &read(format!("{name}_lvl{level}.txt"))).unwrap()
}

/// One of our games with chance, shots and clocks.
pub fn arcade(name: &str) -> GridGame {
    let read = |file: String| Source::read(in_workspace("fixtures/arcade").join(file)).unwrap();
    let rules = Rules::parse(&read(format!("{name}.txt"))).unwrap();
    assert_eq!(rules.warnings(), []);
    GridGame::new(&rules, &read(format!("{name}_lvl0.txt"))).unwrap()
}
