//! The colours that VGDL names, in the shades that tiles use.

/// A colour's place among [`NAMED`].
pub(crate) type Hue = u8;

/// The first ones are given, in this order, to types that would otherwise look alike.
pub(crate) const NAMED: [(&str, [u8; 3]); 20] = [
    ("GREEN", [72, 176, 88]),
    ("ORANGE", [240, 140, 48]),
    ("PURPLE", [160, 104, 216]),
    ("LIGHTBLUE", [112, 192, 240]),
    ("PINK", [240, 136, 184]),
    ("YELLOW", [240, 220, 72]),
    ("RED", [220, 64, 56]),
    ("BLUE", [64, 120, 224]),
    ("LIGHTGREEN", [152, 224, 136]),
    ("BROWN", [168, 116, 68]),
    ("WHITE", [232, 232, 232]),
    ("GOLD", [236, 184, 40]),
    ("LIGHTRED", [244, 120, 108]),
    ("LIGHTGRAY", [176, 182, 192]),
    ("LIGHTORANGE", [248, 188, 120]),
    ("LIGHTYELLOW", [248, 240, 160]),
    ("GRAY", [116, 124, 140]),
    ("DARKBLUE", [48, 68, 148]),
    ("DARKGRAY", [80, 84, 96]),
    ("BLACK", [52, 52, 60]),
];

/// The colour of an empty cell, which comes first in the palette.
pub(crate) const BACKGROUND: [u8; 3] = [24, 26, 34];
const FIXED: [[u8; 3]; 3] = [BACKGROUND, [0, 0, 0], [255, 248, 236]];
pub(crate) const BLACK_INDEX: u8 = 1;
pub(crate) const WHITE_INDEX: u8 = 2;

#[derive(Clone, Copy)]
pub(crate) enum Shade {
    /// Faint enough for anything to stand out on it.
    Ground,
    Speck,
    Dark,
    Plain,
    Light,
}

impl Shade {
    const ALL: [Self; 5] = [
        Self::Ground,
        Self::Speck,
        Self::Dark,
        Self::Plain,
        Self::Light,
    ];

    pub fn of(self, hue: Hue) -> [u8; 3] {
        let (towards, percent) = match self {
            Self::Ground => (BACKGROUND, 82),
            Self::Speck => (BACKGROUND, 72),
            Self::Dark => ([0; 3], 38),
            Self::Plain => ([0; 3], 0),
            Self::Light => ([255; 3], 35),
        };
        let plain = NAMED[usize::from(hue)].1;
        let mix =
            |from: u8, to: u8| (u16::from(from) * (100 - percent) + u16::from(to) * percent) / 100;
        std::array::from_fn(|channel| mix(plain[channel], towards[channel]) as u8)
    }

    /// Its place in the [`palette`].
    pub fn index(self, hue: Hue) -> u8 {
        FIXED.len() as u8 + hue * Self::ALL.len() as u8 + self as u8
    }
}

pub(crate) fn palette() -> Vec<[u8; 3]> {
    let hues = 0..NAMED.len() as Hue;
    let shades = hues.flat_map(|hue| Shade::ALL.map(|shade| shade.of(hue)));
    FIXED.into_iter().chain(shades).collect()
}

pub(crate) fn hue_named(name: &str) -> Option<Hue> {
    let found = NAMED
        .iter()
        .position(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|hue| hue as Hue)
}
