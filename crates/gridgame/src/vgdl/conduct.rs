//! What a sprite does by itself in each tick. GVGAI's many classes come down to these few.

use search_core::grid::{Action, Direction};

use super::KindId;

#[derive(Clone, Debug, Default)]
pub(crate) enum Conduct {
    /// Nothing, unless it has a speed and a facing.
    #[default]
    Drifts,
    /// It picks its facing by chance, once.
    DriftsAnyWay,
    /// It vanishes when it is older than `limit`.
    Flickers {
        limit: u16,
        spread: Option<Spread>,
    },
    Roams(Roaming),
    Hunts(Hunting),
    Spawns(Spawning),
    Obeys(Controls),
}

/// In its second tick, a flicker puts a sprite in each of the four cells around it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    pub product: KindId,
    pub probability: f64,
}

/// It walks at random, unless its `aim` gives it a way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roaming {
    /// `cons`: for how many more ticks it keeps a random way.
    pub persistence: u16,
    pub aim: Option<(KindId, Approach)>,
}

/// How a sprite deals with the nearest of its targets.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Approach {
    /// Straight at them or away, whatever is between.
    Direct {
        flees: bool,
        /// In pixels.
        reach: Option<f32>,
        /// It sees only along its last random way.
        needs_sight: bool,
    },
    /// Along a shortest path round the game's obstacles.
    ByPath,
}

/// GVGAI's alternating chasers. They never flee, as GVGAI never counts what they would flee from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hunting {
    pub target: KindId,
    /// `epsilon`: the chance of a random move.
    pub whim: Option<f64>,
    /// It follows one sprite along a shortest path, until it stands on it.
    pub tracks: bool,
    /// It picks the sprite to follow by chance, and not the nearest.
    pub picks_any: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Spawning {
    pub products: Vec<KindId>,
    /// It makes one of the products, picked by chance, and not each.
    pub picks_one: bool,
    pub probability: f64,
    /// It vanishes when it has made this many.
    pub total: Option<u16>,
    pub product_facing: Option<Direction>,
    /// It also walks at random.
    pub wanders: bool,
}

/// How an avatar answers the keys.
#[derive(Clone, Debug)]
pub(crate) struct Controls {
    /// In GVGAI's order, without `NIL`.
    pub actions: &'static [Action],
    pub gait: Gait,
    /// `USE` fires the first that is loaded.
    pub weapons: Vec<Weapon>,
    /// Shots start in the next cell and face the avatar's way, and not in its own.
    pub aims: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    Walks,
    WalksAndFaces,
    /// It glides, whatever key is pressed.
    Flies,
    /// It glides, and a key turns it.
    Steers,
    /// It glides, cannot turn back, and leaves these behind.
    Trails(KindId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Weapon {
    pub shot: KindId,
    pub ammo: Option<Ammo>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ammo {
    pub resource: KindId,
    /// It fires only with more than this.
    pub reserve: i32,
    pub cost: i32,
}

impl Conduct {
    pub fn controls(&self) -> Option<&Controls> {
        match self {
            Self::Obeys(controls) => Some(controls),
            _ => None,
        }
    }

    /// The types of sprite that it makes.
    pub fn products(&self) -> Vec<KindId> {
        match self {
            Self::Flickers { spread, .. } => spread.iter().map(|spread| spread.product).collect(),
            Self::Spawns(spawning) => spawning.products.clone(),
            Self::Obeys(Controls {
                gait: Gait::Trails(trail),
                ..
            }) => vec![*trail],
            Self::Obeys(controls) => controls.weapons.iter().map(|weapon| weapon.shot).collect(),
            _ => Vec::new(),
        }
    }
}
