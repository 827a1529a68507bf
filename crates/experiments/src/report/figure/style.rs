//! The colour and the marker of each agent.

use std::f64::consts::{FRAC_PI_4, PI, TAU};
use std::fmt;

use crate::runs::Results;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    pub const INK: Self = Self(0x1C_1C1C);
    pub const GRID: Self = Self(0xDD_DDDD);
    pub const PAPER: Self = Self(0xFF_FFFF);

    /// Red, green and blue, from 0 to 1.
    pub fn parts(self) -> [f32; 3] {
        [16, 8, 0].map(|shift| f32::from((self.0 >> shift) as u8) / 255.0)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06X}", self.0)
    }
}

/// Hues after Paul Tol's "muted" scheme for colour-blind readers, 8 apart in CIE lightness for
/// greyscale. Each has the built-in agents that get it first, so that those often compared have the
/// same colour in every experiment.
const PALETTE: [(u32, &[&str]); 10] = [
    (0x32_2187, &["general"]),
    (0x3F_A695, &["mcts"]),
    (0xEE_EEEE, &["random"]),
    (0xE9_D973, &["rhea", "yolobot"]),
    (0x83_1C51, &["cluster-best"]),
    (0x86_CAEC, &["osla", "bfs"]),
    (0x03_682A, &["olets", "asimov", "astar"]),
    (0xC7_6173, &["cluster"]),
    (0xE3_9E0D, &["clmcts", "ucs"]),
    (0xAB_459A, &["rs", "iw"]),
];

/// For each marker: its corners, the angle of the first, and how far in every second corner lies.
const MARKERS: [(u8, f64, f64); 10] = [
    (20, 0.0, 1.0),
    (4, FRAC_PI_4, 1.0),
    (3, 0.0, 1.0),
    (4, 0.0, 1.0),
    (3, PI, 1.0),
    (10, 0.0, 0.45),
    (8, FRAC_PI_4, 0.4),
    (3, PI / 2.0, 1.0),
    (8, 0.0, 0.4),
    (3, -PI / 2.0, 1.0),
];

/// How one agent is drawn.
#[derive(Clone)]
pub struct Series {
    pub name: String,
    pub colour: Colour,
    /// It tells agents apart where colour cannot, as in greyscale.
    pub marker: usize,
}

impl Series {
    /// The corners of the marker around `(x, y)`.
    pub(super) fn outline(&self, (x, y): (f64, f64)) -> Vec<(f64, f64)> {
        let (corners, first, inset) = MARKERS[self.marker % MARKERS.len()];
        let radius = match corners {
            20 => 2.6,
            4 => 3.2,
            _ => 3.7,
        };
        let corner = |index: u8| {
            let angle = first + TAU * f64::from(index) / f64::from(corners);
            let reach = radius * if index % 2 == 1 { inset } else { 1.0 };
            (x + reach * angle.sin(), y - reach * angle.cos())
        };
        (0..corners).map(corner).collect()
    }
}

/// A style for each agent of the plan, in its order.
///
/// The name decides. Of two agents that would look alike, the later to join the experiment gives way.
pub fn series_of(results: &Results) -> Vec<Series> {
    let names = results.plan.agent_names();
    let reserved = |name: &str| PALETTE.iter().position(|(_, names)| names.contains(&name));
    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by_key(|&at| {
        (
            results.joined.get(names[at]),
            reserved(names[at]).is_none(),
            names[at],
        )
    });
    let mut slots = vec![None; names.len()];
    for (taken, at) in order.into_iter().enumerate() {
        let wanted = reserved(names[at]).unwrap_or(crc32fast::hash(names[at].as_bytes()) as usize);
        let (size, round) = (PALETTE.len(), taken / PALETTE.len());
        let mut candidates = (0..size).map(|step| ((wanted % size + step) % size, round));
        slots[at] = candidates.find(|&slot| !slots.contains(&Some(slot)));
    }
    let series = |(name, (index, round)): (&str, (usize, usize))| Series {
        name: name.into(),
        colour: Colour(PALETTE[index].0),
        marker: index + round,
    };
    names
        .into_iter()
        .zip(slots.into_iter().flatten())
        .map(series)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_colours_differ_in_greyscale() {
        let mut lightness = PALETTE.map(|(colour, _)| {
            let linear = |part: f32| ((part + 0.055) / 1.055).powf(2.4);
            let [red, green, blue] = Colour(colour).parts().map(linear);
            116.0 * (0.2126 * red + 0.7152 * green + 0.0722 * blue).cbrt() - 16.0
        });
        lightness.sort_by(f32::total_cmp);
        assert!(lightness.windows(2).all(|pair| pair[1] - pair[0] > 7.0));
    }
}
