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
    let source = Source::read_up_to(path, MAX_FILE_BYTES)?;
    open_text(&source, Files::beside(path))
}

/// `files` has the levels, if it is a VGDL game.
pub fn open_text(source: &Source, files: Files) -> Result<LoadedGame, Error> {
    let is_sokoban = sokoban::has_extension(Path::new(source.name()));
    if is_sokoban || !vgdl::looks_like(source) && sokoban::looks_like(source) {
        return LoadedGame::from_sokoban(source);
    }
    source
        .place(1)
        .check_limit(source.text().len(), vgdl::MAX_FILE_BYTES, "bytes")?;
    files.open(source.clone())
}
