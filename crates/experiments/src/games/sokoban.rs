//! Sokoban collections.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use gridgame::sokoban::{self, Position, Sokoban};
use gridgame::{GridGame, Rules, Source};
use search_core::Observe;
use search_core::grid::{Category, Cell, GridView};

use super::kind::{Kind, Sprites};
use super::level::stem;
use super::{Family, Level, LoadedGame, Origin, grid};
use crate::Error;

const EXTENSIONS: [&str; 3] = ["sok", "xsb", "slc"];
/// Sokoban has no time limit, and an agent that wanders would never end its episode.
const MAX_TICKS: u64 = 10_000;
/// The type numbers of a wall and a goal in Sokoban's view.
const WALL: u16 = 0;
const GOAL: u16 = 1;

/// Gives a position the tiles of a VGDL game. It is never played.
const TILES: &str = "BasicGame
    SpriteSet
        floor > Immovable hidden=True
        target > Immovable
        box > Passive
        placed > Passive img=box color=GREEN
        avatar > MovingAvatar
    LevelMapping
        - > floor
        . > floor target
        b > floor box
        * > floor target placed
        A > floor avatar
        + > floor target avatar
";

pub fn family() -> Family {
    Family {
        offers: vec![kind().offer],
        agents: grid::agents::<Sokoban>(),
        games: Vec::new(),
    }
}

fn kind() -> Kind<Sokoban> {
    Kind {
        max_ticks: Some(MAX_TICKS),
        show: Some(|game, position, _| board(game, position, *b" .$*@+#")),
        sprites: Some(|game, position| sprites(game, position)),
        ..grid::kind("sokoban", grid::PUZZLE)
    }
}

pub fn has_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

pub fn looks_like(source: &Source) -> bool {
    source.text().contains("###") || has_level(source)
}

pub fn has_level(source: &Source) -> bool {
    sokoban::read_each(source).is_ok_and(|all| all.iter().any(|it| it.level.is_ok()))
}

impl Level {
    /// Level `number` of the collection named `file`.
    pub(crate) fn from_sokoban(level: &sokoban::Level, file: &str, number: usize) -> Self {
        let origin = Origin::Sokoban {
            board: Source::new(file, level.board()),
            number,
        };
        Self::new(
            Arc::new(Sokoban::new(level)),
            Arc::new(kind()),
            origin,
            &[level.board()],
        )
    }
}

impl LoadedGame {
    /// A Sokoban collection, whose levels count from 1.
    ///
    /// # Errors
    /// It is not a collection. A bad level is an error only when it is loaded.
    pub fn from_sokoban(source: &Source) -> Result<Self, Error> {
        let (levels, file) = (sokoban::read_each(source)?, source.name().to_owned());
        let numbers = 1..levels.len() + 1;
        let load = move |number: usize| match &levels[number - 1].level {
            Ok(level) => Ok(Level::from_sokoban(level, &file, number)),
            Err(cause) => Err(cause.clone().into()),
        };
        let game = Self::new(source.name().into(), numbers, load);
        Ok(Self {
            name: stem(source.name()),
            ..game
        })
    }
}

/// `symbols` are for floor, box and player, each without and with a goal, and then for a wall.
fn board(game: &Sokoban, position: &Position, symbols: [u8; 7]) -> String {
    let mut view = GridView::default();
    game.observe(position, &mut view);
    let symbol = |cell: Cell| {
        let has = |kind| view.objects_at(cell).any(|it| it.kind == kind);
        let has_box = view
            .objects_at(cell)
            .any(|it| it.category == Category::Movable);
        let has_player = view.avatar.is_some_and(|it| it.cell == cell);
        let index = usize::from(has(GOAL)) + 2 * usize::from(has_box) + 4 * usize::from(has_player);
        char::from(symbols[if has(WALL) { 6 } else { index }])
    };
    let row = |y| {
        (0..view.width().into())
            .map(move |x| symbol(Cell { x, y }))
            .chain(['\n'])
    };
    (0..view.height().into()).flat_map(row).collect()
}

fn sprites(game: &Sokoban, position: &Position) -> Result<Sprites, Error> {
    static RULES: LazyLock<Result<Rules, gridgame::Error>> =
        LazyLock::new(|| Rules::parse(&Source::new("sokoban", TILES)));
    let level = Source::new("the level", &board(game, position, *b"-.b*A+w"));
    let game = GridGame::new(RULES.as_ref().map_err(Clone::clone)?, &level)?;
    Ok(Sprites {
        state: game.start_state().clone(),
        game: Arc::new(game),
    })
}
