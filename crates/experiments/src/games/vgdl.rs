//! VGDL games: the built-in ones, and files with their levels beside them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridgame::builtin::{self, BuiltinGame};
use gridgame::draw::{Artist, Glyph};
use gridgame::{GridGame, Outcome, ParameterChoice, Recording, Rules, Source, State, Warning};
use search_core::input::quoted;
use search_core::{Game, Player};

use super::kind::{Kind, Sprites};
use super::level::stem;
use super::loaded::level_number;
use super::{Family, Level, LoadedGame, NamedGame, Origin, grid};
use crate::Error;
use crate::agents::Capability;

const MAX_FILE_BYTES: usize = 1 << 20;
const LEVELS_NAMED: usize = 12;

pub fn family() -> Family {
    let named = |game: &'static BuiltinGame| NamedGame {
        name: game.name().into(),
        summary: game.summary().into(),
        kind: kind(Rules::parse(&game.rules()).map_or(1, |it| it.players()))
            .offer
            .kind,
        levels: game.level_count(),
        settings: Vec::new(),
        yields_to_file: true,
        open: Box::new(move |_| Files::Builtin(game).open(game.rules(), "")),
    };
    Family {
        offers: vec![kind(1).offer, kind(2).offer],
        agents: grid::agents::<GridGame>(),
        games: builtin::all().map(named).collect(),
    }
}

fn kind(players: usize) -> Kind<GridGame> {
    let base = match players {
        1 => grid::kind("vgdl", grid::PUZZLE),
        _ => grid::kind("vgdl-2player", &[Capability::Grid]),
    };
    Kind {
        show: Some(plain_board),
        sprites: Some(|game, state| {
            Ok(Sprites {
                game: game.clone(),
                state: state.clone(),
            })
        }),
        result: |record, seat| {
            let Outcome { score, ticks, .. } = Outcome::of_player(record, seat);
            (score, ticks)
        },
        actions_file: Some(Recording::write),
        remark: |_, state| state.limit_met().map(String::from),
        ..base
    }
}

/// The whole level, without colour.
fn plain_board(game: &GridGame, state: &State, seat: Player) -> String {
    let line = |row: &Vec<Glyph>| {
        String::from_iter(row.iter().flat_map(|it| it.text))
            .trim_end()
            .to_owned()
            + "\n"
    };
    Artist::new(game)
        .seen_by(seat)
        .glyphs(state)
        .iter()
        .map(line)
        .collect()
}

/// A game's file is read under the larger limit of a Sokoban collection.
pub fn check_size(source: &Source) -> Result<(), gridgame::Error> {
    source
        .place(1)
        .check_limit(source.text().len(), MAX_FILE_BYTES, "bytes")
}

pub fn looks_like(source: &Source) -> bool {
    let words = ["basicgame", "gamespace", "spriteset"];
    let mut first_words = source
        .text()
        .lines()
        .filter_map(|line| line.split_whitespace().next());
    first_words.any(|word| words.iter().any(|it| word.eq_ignore_ascii_case(it)))
}

impl Level {
    /// A level of a VGDL game, from the texts of both. Its warnings include the game's.
    ///
    /// # Errors
    /// One of them is refused.
    pub fn from_vgdl(rules: &Source, level: &Source) -> Result<Self, Error> {
        Self::from_game_space(rules, level, "")
    }

    /// `parameters` is as `SPEED=2:LIVES=3`.
    pub(crate) fn from_game_space(
        rules: &Source,
        level: &Source,
        parameters: &str,
    ) -> Result<Self, Error> {
        let game = Description::read(rules.clone(), parameters.into(), 0)?;
        let mut level = game.compile(level.clone())?;
        level
            .warnings
            .splice(..0, game.parsed.warnings().iter().cloned());
        Ok(level)
    }
}

/// A game's file, and the parameters that are set for it if it is a game space.
struct Description {
    text: Source,
    parameters: String,
    parsed: Rules,
}

impl Description {
    /// `seed` picks the parameters that are not set.
    fn read(text: Source, parameters: String, seed: u64) -> Result<Self, Error> {
        let mut choice = ParameterChoice::seeded(seed);
        for part in parameters.split(':').filter(|it| !it.is_empty()) {
            let expected = || {
                Error::Usage(format!(
                    "{}: expected NAME=value, found {}",
                    text.name(),
                    quoted(part)
                ))
            };
            let (name, value) = part.split_once('=').ok_or_else(expected)?;
            choice = choice.set(name, value);
        }
        let parsed =
            Rules::parse_with(&text, &choice).map_err(|mut errors| errors.swap_remove(0))?;
        Ok(Self {
            text,
            parameters,
            parsed,
        })
    }

    fn compile(&self, layout: Source) -> Result<Level, Error> {
        let (rules, parameters) = (self.text.clone(), self.parameters.clone());
        let game = Arc::new(GridGame::new(&self.parsed, &layout)?);
        let mut identity = vec![rules.text(), layout.text()];
        let origin = if parameters.is_empty() {
            Origin::Vgdl {
                rules: rules.clone(),
                level: layout.clone(),
            }
        } else {
            identity.push(&parameters);
            Origin::GameSpace {
                rules: rules.clone(),
                level: layout.clone(),
                parameters: parameters.clone(),
            }
        };
        let mut level = Level::new(
            game.clone(),
            Arc::new(kind(game.players())),
            origin,
            &identity,
        );
        level.warnings = game.warnings().into();
        if !self.parsed.parameters().is_empty() {
            let pick = move |seed| {
                Self::read(rules.clone(), parameters.clone(), seed)?.compile(layout.clone())
            };
            level.pick = Some(Arc::new(pick));
        }
        Ok(level)
    }
}

/// Where the texts of a game and its numbered levels are.
pub enum Files {
    Builtin(&'static BuiltinGame),
    Beside {
        game: PathBuf,
        levels: BTreeMap<usize, PathBuf>,
        warnings: Vec<Warning>,
    },
}

impl Files {
    /// Finds each `GAME_lvlN.txt` in the folder of `game`.
    pub fn beside(game: &Path) -> Self {
        let (name, mut levels, mut warnings) = (stem(game), BTreeMap::new(), Vec::new());
        let entries = game
            .with_file_name(".")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let mut found = Vec::from_iter(entries.filter_map(|entry| {
            let path = game.with_file_name(entry.file_name());
            let (_, number) = split_level_name(&path).filter(|(game, _)| *game == name)?;
            Some((number, path != level_path(game, number), path))
        }));
        found.sort();
        for (number, _, path) in found {
            let first: &PathBuf = levels.entry(number).or_insert_with(|| path.clone());
            if *first != path {
                let message = format!(
                    "this file is passed over: level {number} is {}",
                    first.display()
                );
                warnings.push(
                    Source::new(path.to_string_lossy(), "")
                        .place(1)
                        .warning(message),
                );
            }
        }
        Self::Beside {
            game: game.into(),
            levels,
            warnings,
        }
    }

    /// For a game that is given as text.
    pub fn without_levels(name: &str) -> Self {
        Self::Beside {
            game: name.into(),
            levels: BTreeMap::new(),
            warnings: Vec::new(),
        }
    }

    pub fn level_numbers(&self) -> Vec<usize> {
        match self {
            Self::Builtin(game) => (0..game.level_count()).collect(),
            Self::Beside { levels, .. } => levels.keys().copied().collect(),
        }
    }

    pub fn warnings(&self) -> &[Warning] {
        match self {
            Self::Builtin(_) => &[],
            Self::Beside { warnings, .. } => warnings,
        }
    }

    fn level(&self, number: usize) -> Result<Source, gridgame::Error> {
        match self {
            Self::Builtin(game) => game.level(number),
            Self::Beside { game, levels, .. } => Source::read(
                levels.get(&number).unwrap_or(&level_path(game, number)),
            )
            .map_err(|mut error| {
                if !levels.is_empty() && !levels.contains_key(&number) {
                    let numbers =
                        Vec::from_iter(levels.keys().take(LEVELS_NAMED).map(usize::to_string));
                    let more = if levels.len() > LEVELS_NAMED {
                        ", ..."
                    } else {
                        ""
                    };
                    error.message += &format!(". The levels are {}{more}", numbers.join(", "));
                }
                error
            }),
        }
    }

    /// A level by its number or its file.
    pub fn level_named(&self, name: &Path) -> Result<Source, gridgame::Error> {
        level_number(name).map_or_else(|| Source::read(name), |number| self.level(number))
    }

    /// `parameters` is as `SPEED=2:LIVES=3`.
    pub fn open(self, rules: Source, parameters: &str) -> Result<LoadedGame, Error> {
        let game = Description::read(rules, parameters.into(), 0)?;
        let (name, argument): (String, String) = match &self {
            Self::Builtin(game) => (game.name().into(), game.name().into()),
            Self::Beside { game, .. } => (stem(game), game.to_string_lossy().into()),
        };
        let (numbers, warnings) = (
            self.level_numbers(),
            [game.parsed.warnings(), self.warnings()].concat(),
        );
        let load = Arc::new(move |level| game.compile(level));
        let load_text = load.clone();
        let suffix = if parameters.is_empty() {
            String::new()
        } else {
            format!(":{parameters}")
        };
        Ok(LoadedGame {
            name: name + &suffix,
            argument: argument + &suffix,
            first: numbers.first().copied().unwrap_or(0),
            numbers,
            has_levels: true,
            warnings,
            load_number: Arc::new(move |&number| load(self.level(number)?)),
            load_text: Some(Arc::new(move |level| load_text(level.clone()))),
        })
    }
}

/// The game and the number in a name such as `maze_lvl3.txt`.
pub fn split_level_name(path: &Path) -> Option<(String, usize)> {
    let name = path.file_name()?.to_string_lossy();
    let lower = name.to_ascii_lowercase();
    let (game, number) = lower.strip_suffix(".txt")?.rsplit_once("_lvl")?;
    let is_number = number.bytes().all(|it| it.is_ascii_digit());
    Some((
        name[..game.len()].into(),
        number.parse().ok().filter(|_| is_number)?,
    ))
}

fn level_path(game: &Path, number: usize) -> PathBuf {
    let mut name = game.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_lvl{number}.txt"));
    game.with_file_name(name)
}
