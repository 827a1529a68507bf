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

/// Each level of the built-in puzzles, with its name and stored solution.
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

/// Some of GVGAI's games, which are kept beside the workspace with Java's traces of them.
#[derive(Clone, Copy)]
pub struct Track {
    folder: &'static str,
    games: usize,
}

pub const GRID: Track = Track {
    folder: "gridphysics",
    games: 118,
};
pub const TWO_PLAYERS: Track = Track {
    folder: "2player",
    games: 60,
};
pub const PHYSICS: Track = Track {
    folder: "contphysics",
    games: 12,
};

impl Track {
    fn path(self) -> PathBuf {
        in_workspace("../shared/gvgai/examples").join(self.folder)
    }

    pub fn names(self) -> Vec<String> {
        let files = self
            .path()
            .read_dir()
            .unwrap()
            .map(|it| it.unwrap().file_name());
        let game =
            |file: std::ffi::OsString| Some(file.to_str()?.strip_suffix("_lvl0.txt")?.to_owned());
        let mut names: Vec<_> = files.filter_map(game).collect();
        names.sort();
        assert_eq!(names.len(), self.games);
        names
    }

    pub fn level(self, name: &str, level: usize) -> GridGame {
        let read = |file: String| Source::read(self.path().join(file)).unwrap();
        let rules = Rules::parse(&read(format!("{name}.txt"))).unwrap();
        GridGame::new(&rules, &read(format!("{name}_lvl{level}.txt"))).unwrap()
    }
}

/// All 190.
pub fn gvgai_games() -> impl Iterator<Item = (Track, String)> {
    let named = |track: Track| track.names().into_iter().map(move |name| (track, name));
    [GRID, TWO_PLAYERS, PHYSICS].into_iter().flat_map(named)
}

/// One of our games with chance, shots and clocks.
pub fn arcade(name: &str) -> GridGame {
    let read = |file: String| Source::read(in_workspace("fixtures/arcade").join(file)).unwrap();
    let rules = Rules::parse(&read(format!("{name}.txt"))).unwrap();
    assert_eq!(rules.warnings(), []);
    GridGame::new(&rules, &read(format!("{name}_lvl0.txt"))).unwrap()
}
