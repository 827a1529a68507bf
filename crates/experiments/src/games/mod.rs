//! Games by name. Each kind has a file that says how it is named, loaded, shown and typed.

mod connect4;
pub mod daifugo;
mod entry;
mod episode;
mod folder;
mod grid;
mod kind;
mod level;
mod loaded;
mod notation;
mod playthrough;
mod seat;
mod sokoban;
mod tictactoe;
mod timeline;
pub mod vgdl;

use std::path::Path;

use gridgame::Source;

pub use entry::GameEntry;
pub use episode::{Played, RunReport, SeatResult};
pub use folder::games_in;
pub use kind::{Playable, Sprites};
pub use level::{Level, Origin};
pub use loaded::LoadedGame;
pub use notation::Notation;
pub use playthrough::{AnyPlaythrough, Image};
pub use seat::{Contestant, Explained, Match, Person};
pub use timeline::Timeline;

use self::vgdl::Files;
use crate::Error;
use crate::agents::settings::Setting;
use crate::agents::{AgentEntry, Offer, Settings};

/// The largest file that `--game` takes: a Sokoban collection.
const MAX_FILE_BYTES: usize = 16 << 20;

type Open = dyn Fn(&Settings) -> Result<LoadedGame, Error> + Send + Sync;

/// What one file of this folder, or one [`GameEntry`], adds to the registry.
pub struct Family {
    pub offers: Vec<Offer>,
    /// The built-in agents, made for its type of game.
    pub agents: Vec<AgentEntry>,
    pub games: Vec<NamedGame>,
}

/// A game that `--game` takes by name.
pub struct NamedGame {
    pub name: String,
    pub summary: String,
    pub kind: String,
    /// The levels count from 0. A game without levels has none.
    pub levels: usize,
    pub settings: Vec<Setting>,
    /// Whether a file of the same name is meant instead.
    pub yields_to_file: bool,
    pub open: Box<Open>,
}

/// A new kind of game is one line here.
pub fn built_in() -> Vec<Family> {
    vec![
        vgdl::family(),
        sokoban::family(),
        connect4::family(),
        tictactoe::family(),
        daifugo::family(),
    ]
}

/// A VGDL file or a Sokoban collection.
pub fn open_file(path: &Path) -> Result<LoadedGame, Error> {
    open_text(&read_file(path)?, Files::beside(path))
}

pub fn read_file(path: &Path) -> Result<Source, gridgame::Error> {
    Source::read_up_to(path, MAX_FILE_BYTES)
}

/// By the extension of its name, or else by its text. Anything else is taken for VGDL.
pub fn is_sokoban(source: &Source) -> bool {
    sokoban::has_extension(Path::new(source.name()))
        || !vgdl::looks_like(source) && sokoban::looks_like(source)
}

/// `files` has the levels, if it is a VGDL game.
pub fn open_text(source: &Source, files: Files) -> Result<LoadedGame, Error> {
    if is_sokoban(source) {
        return LoadedGame::from_sokoban(source);
    }
    vgdl::check_size(source)?;
    files.open(source.clone(), "")
}

/// A game space with some of its parameters set, as in `space.txt:SPEED=2`. `None` if no file is named.
pub fn open_game_space(text: &str) -> Option<Result<LoadedGame, Error>> {
    let mut splits = text
        .match_indices(':')
        .map(|(at, _)| (Path::new(&text[..at]), &text[at + 1..]));
    let (path, parameters) = splits.find(|(path, _)| path.is_file())?;
    Some(
        Source::read(path)
            .map_err(Error::from)
            .and_then(|rules| Files::beside(path).open(rules, parameters)),
    )
}
