//! Shows a state to people, as text for a terminal or as pixels.
//!
//! The tiles are our own. A type gets the one that its name, its `img` or its class suggests, in its
//! `color` if it has one. As in GVGAI, an `invisible` type is not drawn.
//!
//! ```
//! use gridgame::{builtin, draw::Artist};
//!
//! let game = builtin::GAMES[0].load(0)?;
//! let mut artist = Artist::new(&game);
//! for row in artist.glyphs(game.start_state()) {
//!     println!("{}", String::from_iter(row.iter().flat_map(|glyph| glyph.text)));
//! }
//! let picture = artist.paint(game.start_state(), 12);
//! assert_eq!(picture.width, 12 * artist.columns());
//! # Ok::<(), gridgame::Error>(())
//! ```

mod appearance;
mod motifs;

use std::collections::HashMap;

use search_core::Player;
use search_core::grid::Direction;

pub(crate) use appearance::Appearance;

use crate::colours::{self, BACKGROUND, Shade};
use crate::sprite::Point;
use crate::vgdl::KindId;
use crate::{GridGame, State};

/// A cell in a terminal, where two characters make a square. Colours are red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glyph {
    /// Printable ASCII, for the topmost sprite.
    pub text: [char; 2],
    /// The colour of the text.
    pub ink: [u8; 3],
    /// The colour behind it, which hints at what the sprite stands on.
    pub paper: [u8; 3],
}

impl Glyph {
    const EMPTY: Self = Self {
        text: [' '; 2],
        ink: BACKGROUND,
        paper: BACKGROUND,
    };

    fn cover(&mut self, appearance: &Appearance, way: Option<Direction>) {
        if appearance.is_ground() {
            self.paper = appearance.colour(Shade::Ground);
            return;
        }
        if self.text != Self::EMPTY.text {
            self.paper = self.ink.map(|channel| channel / 3);
        }
        (self.text, self.ink) = (appearance.text(way), appearance.colour(Shade::Light));
    }
}

/// An image of a state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The pixels in a row.
    pub width: usize,
    /// The rows.
    pub height: usize,
    /// Row by row, each pixel's place in the [palette](Artist::palette).
    pub pixels: Vec<u8>,
}

/// Draws the states of one level.
#[derive(Clone, Debug)]
pub struct Artist<'g> {
    game: &'g GridGame,
    viewer: Option<Player>,
    tiles: HashMap<(KindId, Option<Direction>, u8), Vec<Option<u8>>>,
}

impl<'g> Artist<'g> {
    /// An artist for `game`.
    pub fn new(game: &'g GridGame) -> Self {
        Self {
            game,
            viewer: None,
            tiles: HashMap::new(),
        }
    }

    /// Draws only what one of two players may see. Otherwise it draws what either may.
    #[must_use]
    pub fn seen_by(self, player: Player) -> Self {
        Self {
            viewer: Some(player),
            ..self
        }
    }

    /// The level's width in cells.
    pub fn columns(&self) -> usize {
        self.game.world().grid.width.into()
    }

    /// The level's height in cells.
    pub fn rows(&self) -> usize {
        self.game.world().grid.height.into()
    }

    /// The red, green and blue of each of a [`Picture`]'s colours. There are at most 255.
    pub fn palette(&self) -> Vec<[u8; 3]> {
        colours::palette()
    }

    /// The cells of `state`, row by row. A sprite between two cells is shown in the nearer one.
    pub fn glyphs(&self, state: &State) -> Vec<Vec<Glyph>> {
        let mut rows = vec![vec![Glyph::EMPTY; self.columns()]; self.rows()];
        let block = self.game.world().grid.block;
        for (kind, point, way) in self.visible(state) {
            let [x, y] = [point.x, point.y].map(|it| (it + block / 2).div_euclid(block) as usize);
            if let Some(glyph) = rows.get_mut(y).and_then(|row| row.get_mut(x)) {
                glyph.cover(self.appearance(kind), way);
            }
        }
        rows
    }

    /// The name of each type that can be seen in `state`, floors aside, with its glyph.
    pub fn legend(&self, state: &State) -> Vec<(&'g str, Glyph)> {
        let mut shown = self.visible(state);
        shown.dedup_by_key(|&mut (kind, ..)| kind);
        shown.retain(|&(kind, ..)| !self.appearance(kind).is_ground());
        let entry = |(kind, _, way): (KindId, _, _)| {
            let mut glyph = Glyph::EMPTY;
            glyph.cover(self.appearance(kind), way);
            (self.game.world().names[usize::from(kind)].as_str(), glyph)
        };
        shown.into_iter().rev().map(entry).collect()
    }

    /// Paints `state` with `tile` pixels along the side of a cell. Multiples of 12 look best.
    /// Each pixel takes a byte, so choose a small tile for a large level.
    pub fn paint(&mut self, state: &State, tile: u8) -> Picture {
        let side = usize::from(tile);
        let (width, height) = (self.columns() * side, self.rows() * side);
        let mut pixels = vec![0; width * height];
        let block = i64::from(self.game.world().grid.block);
        for (kind, point, way) in self.visible(state) {
            let appearance = self.appearance(kind);
            let art = self
                .tiles
                .entry((kind, way, tile))
                .or_insert_with(|| appearance.tile(side, way));
            let [left, top] =
                [point.x, point.y].map(|it| (i64::from(it) * i64::from(tile)).div_euclid(block));
            for (row, y) in art.chunks(side.max(1)).zip(top..) {
                for (pixel, x) in row.iter().zip(left..) {
                    if let Some(colour) = *pixel
                        && (x as usize) < width
                        && (y as usize) < height
                    {
                        pixels[y as usize * width + x as usize] = colour;
                    }
                }
            }
        }
        Picture {
            width,
            height,
            pixels,
        }
    }

    /// From the bottom up.
    fn visible(&self, state: &State) -> Vec<(KindId, Point, Option<Direction>)> {
        let world = self.game.world();
        let sprites = world
            .sprites(state)
            .filter(|it| self.appearance(it.kind()).is_visible_to(self.viewer));
        let mut visible = Vec::from_iter(sprites.map(|sprite| {
            let facing = sprite
                .facing()
                .direction()
                .filter(|_| world.info(sprite.kind()).settings.is_oriented);
            (
                sprite.kind(),
                sprite.point(),
                self.appearance(sprite.kind()).way(facing),
            )
        }));
        visible.sort_by_key(|&(kind, ..)| (self.appearance(kind).layer, kind));
        visible
    }

    fn appearance(&self, kind: KindId) -> &'g Appearance {
        &self.game.appearances()[usize::from(kind)]
    }
}
