//! Our own tiles, and which of them suits a sprite type.

use search_core::grid::Category;

use crate::colours::{Hue, hue_named};
use crate::vgdl::Kind;

/// Bands of tiles under their names. `1` to `3` are shades from dark to light, `k` is black and
/// `w` is white. A tile that points somewhere points right.
const SHEET: &str = include_str!("tiles.txt");
pub(super) const SIDE: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Motif {
    tile: &'static str,
    /// Stands for the tile in a terminal.
    pub text: &'static str,
    colour: &'static str,
}

const fn motif(tile: &'static str, text: &'static str, colour: &'static str) -> Motif {
    Motif { tile, text, colour }
}

pub(super) const GROUND: Motif = motif("ground", "  ", "GRAY");
pub(super) const ARROW: Motif = motif("arrow", "=>", "LIGHTGREEN");
pub(super) const HERO: Motif = motif("hero", "@@", "LIGHTBLUE");
const SHOT: Motif = motif("shot", "**", "YELLOW");
const MONSTER: Motif = motif("monster", "&&", "RED");
const GEM: Motif = motif("gem", "<>", "GOLD");
const DOOR: Motif = motif("door", "/\\", "GREEN");
const CRATE: Motif = motif("crate", "[]", "BROWN");
const BLOCK: Motif = motif("block", "::", "PURPLE");

/// What a word in a type's name or image suggests.
const WORDS: [(Motif, &str); 20] = [
    (
        GROUND,
        "floor back background ground grass space street highway aisle road",
    ),
    (motif("wall", "##", "GRAY"), "wall brick"),
    (motif("liquid", "~~", "BLUE"), "water sea river whirlpool"),
    (motif("liquid", "~~", "RED"), "lava"),
    (motif("hole", "()", "GRAY"), "hole pit trench shaft trap"),
    (motif("target", "..", "YELLOW"), "target bay circle"),
    (CRATE, "box crate barrel parcel log"),
    (
        motif("ball", "oo", "LIGHTGRAY"),
        "ball boulder rock stone orb bomb planet",
    ),
    (GEM, "gem diamond coin gold star mineral treasure pellet"),
    (motif("key", "o-", "YELLOW"), "key"),
    (DOOR, "door gate exit stairs portal"),
    (motif("flag", "|>", "GREEN"), "flag goal"),
    (motif("spikes", "^^", "LIGHTRED"), "spike thorn"),
    (motif("tree", "%%", "GREEN"), "tree bush forest"),
    (motif("flame", "!!", "ORANGE"), "fire flame explosion"),
    (
        motif("heart", "<3", "PINK"),
        "heart potion mushroom food fruit cherries",
    ),
    (ARROW, "arrow spring launch belt conveyor"),
    (SHOT, "bullet laser sword slash"),
    (MONSTER, "alien ghost monster enemy zombie"),
    (motif("block", "::", "BROWN"), "dirt"),
];

impl Motif {
    pub fn of(kind: &Kind) -> Self {
        let settings = &kind.settings;
        let image = kind.looks.image.as_deref().unwrap_or_default();
        let suggested = [kind.name.as_str(), image]
            .into_iter()
            .find_map(suggested_by);
        // Something that moves must not melt into the floor.
        let suggested =
            suggested.filter(|&it| it != GROUND || settings.category == Category::Immovable);
        match (settings.category, suggested) {
            (Category::Avatar, _) => HERO,
            (_, Some(motif)) => motif,
            (Category::Npc, _) => MONSTER,
            (Category::Resource, _) => GEM,
            (Category::Portal, _) => DOOR,
            (Category::Immovable, _) if settings.is_hidden == [true; 2] => GROUND,
            (Category::Immovable, _) => BLOCK,
            _ if settings.is_oriented => SHOT,
            _ => CRATE,
        }
    }

    pub fn hue(self) -> Hue {
        hue_named(self.colour).expect("motifs have known colours")
    }

    /// Whether it is turned the way that its sprite faces.
    pub fn points(self) -> bool {
        self == ARROW || self == SHOT
    }

    pub fn rows(self) -> [&'static [u8]; SIDE] {
        let lines: Vec<_> = SHEET.lines().collect();
        let rows = lines.chunks(SIDE + 2).find_map(|band| {
            let column = band[0]
                .split_whitespace()
                .position(|name| name == self.tile)?;
            let left = column * (SIDE + 1);
            Some(std::array::from_fn(|y| {
                &band[y + 1].as_bytes()[left..left + SIDE]
            }))
        });
        rows.expect("each motif is on the sheet")
    }
}

/// The last word counts most: a `keyDoor` is a door.
fn suggested_by(name: &str) -> Option<Motif> {
    words_of(name).iter().rev().find_map(|word| {
        let is_meant = |known: &str| word == known || word.strip_suffix('s') == Some(known);
        let found = WORDS
            .iter()
            .find(|(_, words)| words.split(' ').any(is_meant));
        found.map(|&(motif, _)| motif)
    })
}

/// The words of `oryx/dirtWall_3`, in lower case.
pub(super) fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.rsplit('/').next().unwrap_or_default().chars() {
        if !letter.is_alphabetic() || letter.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|it| it.is_alphabetic()));
        previous = letter;
    }
    spaced.split_whitespace().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_motif_has_a_colour_and_a_tile() {
        for motif in WORDS
            .map(|(motif, _)| motif)
            .into_iter()
            .chain([HERO, BLOCK])
        {
            motif.hue();
            let pixels = motif.rows().concat();
            assert!(
                pixels.iter().all(|pixel| b".123kw".contains(pixel)),
                "{motif:?}"
            );
        }
    }
}
