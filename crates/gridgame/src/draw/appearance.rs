//! How each sprite type of one game looks. No two look alike while colours and letters last.

use search_core::Player;
use search_core::grid::Direction;

use super::motifs::{self, ARROW, GROUND, HERO, Motif, SIDE};
use crate::colours::{self, BLACK_INDEX, Hue, Shade, WHITE_INDEX};
use crate::vgdl::{Kind, Kinds, MAX_PLAYERS};

#[derive(Clone, Debug)]
pub(crate) struct Appearance {
    motif: Motif,
    hue: Hue,
    text: [char; 2],
    /// Where it points, if its name says so.
    named_way: Option<Direction>,
    /// Higher ones are drawn over lower ones.
    pub(super) layer: usize,
    is_invisible: [bool; MAX_PLAYERS],
}

impl Appearance {
    /// One for each type, by its number.
    pub(crate) fn for_all(kinds: &Kinds) -> Vec<Self> {
        let mut appearances: Vec<Self> = Vec::new();
        let mut taken = Vec::new();
        for kind in kinds.all() {
            let mut appearance = Self::plain(kind);
            if kind.has_class && !kinds.has_subtypes(kind) && appearance.is_visible_to(None) {
                appearance.stand_out(kind, &taken);
                taken.push(appearance.clone());
            }
            appearances.push(appearance);
        }
        appearances
    }

    fn plain(kind: &Kind) -> Self {
        let motif = Motif::of(kind);
        let words = motifs::words_of(&kind.name);
        let is_named = |way: &Direction| words.contains(&format!("{way:?}").to_lowercase());
        let mut letters = motif.text.chars();
        Self {
            motif,
            hue: kind.looks.hue.unwrap_or(motif.hue()),
            text: std::array::from_fn(|_| letters.next().unwrap_or(' ')),
            named_way: Direction::ALL
                .into_iter()
                .find(is_named)
                .filter(|_| motif == ARROW),
            layer: match motif {
                GROUND => 0,
                HERO => usize::MAX,
                _ => kind.line,
            },
            is_invisible: kind.looks.is_invisible,
        }
    }

    fn stand_out(&mut self, kind: &Kind, taken: &[Self]) {
        let alike = taken
            .iter()
            .filter(|it| (it.motif.text, it.named_way) == (self.motif.text, self.named_way));
        let is_free = |&hue: &Hue| alike.clone().all(|it| it.hue != hue);
        if kind.looks.hue.is_none() && !is_free(&self.hue) {
            self.hue = (0..colours::NAMED.len() as Hue)
                .find(is_free)
                .unwrap_or(self.hue);
        }
        if alike.count() > 0 && self.motif != GROUND {
            let mut letters = kind
                .name
                .chars()
                .filter(char::is_ascii_alphabetic)
                .chain('0'..='9');
            let letter =
                letters.find(|&letter| taken.iter().all(|it| it.text != [self.text[0], letter]));
            self.text[1] = letter.unwrap_or(self.text[1]);
        }
    }

    /// Without a `viewer`, to either player.
    pub(super) fn is_visible_to(&self, viewer: Option<Player>) -> bool {
        match viewer.and_then(|player| self.is_invisible.get(player)) {
            Some(is_invisible) => !is_invisible,
            None => self.is_invisible.contains(&false),
        }
    }

    pub(super) fn is_ground(&self) -> bool {
        self.motif == GROUND
    }

    pub(super) fn colour(&self, shade: Shade) -> [u8; 3] {
        shade.of(self.hue)
    }

    /// The way in which to draw a sprite that is `facing` somewhere.
    pub(super) fn way(&self, facing: Option<Direction>) -> Option<Direction> {
        let shows_way = self.motif.points() || self.motif == HERO;
        self.named_way.or(facing).filter(|_| shows_way)
    }

    pub(super) fn text(&self, way: Option<Direction>) -> [char; 2] {
        match way {
            Some(way) => [self.text[0], ['^', 'v', '<', '>'][way as usize]],
            None => self.text,
        }
    }

    /// Its `side` by `side` pixels as places in the palette, or `None` where it is clear.
    pub(super) fn tile(&self, side: usize, way: Option<Direction>) -> Vec<Option<u8>> {
        let (rows, last) = (self.motif.rows(), SIDE - 1);
        let pixel = |at: usize| {
            let [x, y] = [at % side, at / side].map(|it| (2 * it + 1) * SIDE / (2 * side));
            let (x, y) = match way.filter(|_| self.motif.points()) {
                Some(Direction::Up) => (last - y, x),
                Some(Direction::Down) => (y, x),
                Some(Direction::Left) => (last - x, y),
                Some(Direction::Right) | None => (x, y),
            };
            let shade = match (rows[y][x], self.is_ground()) {
                (b'k', _) => return Some(BLACK_INDEX),
                (b'w', _) => return Some(WHITE_INDEX),
                (b'2', true) => Shade::Ground,
                (b'3', true) => Shade::Speck,
                (b'1', _) => Shade::Dark,
                (b'2', _) => Shade::Plain,
                (b'3', _) => Shade::Light,
                _ => return None,
            };
            Some(shade.index(self.hue))
        };
        (0..side * side).map(pixel).collect()
    }
}
