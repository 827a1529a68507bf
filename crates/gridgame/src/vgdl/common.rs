//! The settings that sprites of every class have, and what a class says about itself.

use search_core::grid::{Action, Category, Direction};

use super::dialect::find_word;
use super::reader::Reader;
use super::report::Report;
use super::{KindId, MAX_PLAYERS};
use crate::Error;

/// In cells a tick.
pub(super) const MAX_GRID_SPEED: f64 = 100.0;
/// In pixels a tick.
const MAX_CONTINUOUS_SPEED: f64 = 1_000.0;
/// `wMult` and `hMult`.
const MAX_SCALE: f64 = 16.0;

/// Each name of a physics, and whether it is continuous.
const PHYSICS: [(&str, bool); 5] = [
    ("GRID", false),
    ("GridPhysics", false),
    ("0", false),
    ("CONT", true),
    ("1", true),
];

/// What a class and its settings say about the sprites of a type.
#[derive(Clone, Debug)]
pub struct CommonSettings {
    /// The number that the [`Vocabulary`](super::Vocabulary) gave its behaviour.
    pub behaviour: usize,
    pub abilities: Vec<Ability>,
    /// Only an avatar has these.
    pub controls: Option<Controls>,
    pub category: Category,
    /// In cells a tick, or under continuous physics in pixels.
    pub speed: f64,
    /// The ticks from one move, or one spawning, to the next.
    pub cooldown: u16,
    /// `lastmove`: the ticks of its cooldown that a new sprite has behind it.
    pub head_start: u16,
    pub facing: Option<Direction>,
    /// It starts with no facing of its own, and picks one.
    pub is_undecided: bool,
    pub is_oriented: bool,
    pub turns_before_moving: bool,
    pub is_static: bool,
    /// `only_active`: it moves only when it is pushed.
    pub never_glides: bool,
    /// `isFirstTick`: a new sprite stands still for a tick.
    pub waits_a_tick: bool,
    pub is_from_avatar: bool,
    /// From each player.
    pub is_hidden: [bool; MAX_PLAYERS],
    /// `timeToLive`.
    pub lifetime: Option<u16>,
    pub health: i32,
    pub health_limit: i32,
    /// For a resource: the type that it counts as, and how many of that it is worth.
    pub worth: Option<(KindId, i32)>,
    /// The most of that type that a sprite can hold, if this class decides it.
    pub resource_limit: Option<i32>,
    /// Where `teleportToExit` leads from it: as in GVGAI, to its `stype`, whatever its class.
    pub exit: Option<KindId>,
    pub physics: Physics,
}

/// Something that a class's behaviour does, and that a state must therefore allow for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    /// It does more in a tick than glide.
    Acts,
    /// It uses its clocks for more than its cooldown.
    Counts,
    Makes(KindId),
    /// It spawns in a rhythm that depends on the tick in which it was made.
    Spawns,
    /// `updateSpawnType` can change what it makes.
    SwapsProduct,
    /// It makes one of its products at a time, picked by chance.
    PicksProduct,
    /// It follows one sprite of this family from tick to tick.
    Tracks(KindId),
    FindsPaths,
    /// It starts with a diagonal facing, and then picks one.
    PicksFacing,
    /// It has a direction or speed that no grid holds.
    NeedsVelocity,
    /// It points along its rotation, whichever way it goes.
    Rotates,
    /// It notices when it lands on a `solid` sprite.
    SensesGround,
    ReadsTick,
    /// It rolls the dice that stand for Java's `Math.random()`.
    RollsSecondDice,
}

impl Ability {
    pub fn product(&self) -> Option<KindId> {
        let &Self::Makes(product) = self else {
            return None;
        };
        Some(product)
    }
}

/// How an avatar answers the keys.
#[derive(Clone, Copy, Debug)]
pub struct Controls {
    /// In GVGAI's order, without `NIL`.
    pub actions: &'static [Action],
    pub gait: Gait,
}

/// How an avatar moves under grid physics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// An arrow moves it, and does nothing else.
    Walks,
    /// An arrow moves it, and it then faces that way.
    WalksAndFaces,
    /// It flies on the way that it faces.
    Glides,
    /// It neither glides nor simply walks.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Physics {
    pub is_continuous: bool,
    pub mass: f64,
    pub gravity: f64,
    pub friction: f64,
    pub max_speed: Option<f64>,
    pub jump_strength: f64,
    /// In radians.
    pub rotation: f64,
    /// Under grid physics no push moves it.
    pub is_stationary: bool,
    /// It can be stood on.
    pub is_solid: bool,
    /// Its width and height, in cells.
    pub scale: (f64, f64),
}

impl Default for CommonSettings {
    fn default() -> Self {
        Self {
            behaviour: 0,
            abilities: Vec::new(),
            controls: None,
            category: Category::Movable,
            speed: 0.0,
            cooldown: 1,
            head_start: 0,
            facing: None,
            is_undecided: false,
            is_oriented: false,
            turns_before_moving: false,
            is_static: false,
            never_glides: false,
            waits_a_tick: true,
            is_from_avatar: false,
            is_hidden: [false; MAX_PLAYERS],
            lifetime: None,
            health: 0,
            health_limit: 1_000,
            worth: None,
            resource_limit: None,
            exit: None,
            physics: Physics {
                is_continuous: false,
                mass: 1.0,
                gravity: 0.0,
                friction: 0.0,
                max_speed: None,
                jump_strength: 0.0,
                rotation: 0.0,
                is_stationary: false,
                is_solid: false,
                scale: (1.0, 1.0),
            },
        }
    }
}

impl CommonSettings {
    #[must_use]
    pub fn with(mut self, abilities: impl IntoIterator<Item = Ability>) -> Self {
        self.abilities.extend(abilities);
        self
    }

    #[must_use]
    pub fn oriented(self) -> Self {
        Self {
            is_oriented: true,
            ..self
        }
    }

    pub fn has(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }

    /// Reads the settings that every class has, over a class's presets.
    pub(super) fn read(&mut self, line: &mut Reader<'_>, report: &mut Report) -> Result<(), Error> {
        self.physics.read(line)?;
        self.is_oriented = line.flag("is_oriented", self.is_oriented)?;
        if let Some(facing) = line.orientation("orientation")? {
            (self.facing, self.is_undecided) = (facing, false);
        }
        self.is_oriented |= self.facing.is_some() || self.is_undecided;
        let top_speed = if self.physics.is_continuous {
            MAX_CONTINUOUS_SPEED
        } else {
            MAX_GRID_SPEED
        };
        self.speed = line.number("speed", 0.0..=top_speed, self.speed)?;
        self.cooldown = line.ticks("cooldown")?.unwrap_or(1).max(1);
        self.head_start = line.ticks("lastmove")?.unwrap_or(0);
        self.turns_before_moving = line.flag("rotateInPlace", self.turns_before_moving)?;
        self.is_static = line.flag("is_static", self.is_static)?;
        self.never_glides = line.flag("only_active", false)?;
        self.waits_a_tick = line.flag("isFirstTick", true)?;
        self.is_from_avatar = line.flag("is_from_avatar", false)?;
        if let Some([first, second]) = line.settings.flag_for_each_player("hidden", report)? {
            self.is_hidden = [first, second.or(first)].map(|flag| flag == Some(true));
        }
        self.lifetime = line.ticks("timeToLive")?;
        self.health = line.amount("healthPoints", 0)?;
        self.health_limit = line.amount("limitHealthPoints", self.health_limit)?;
        match line.amount("maxHealthPoints", 0)? {
            0 => {}
            most => self.health = self.health.min(most),
        }
        let is_portal = line.flag("portal", self.category == Category::Portal)?;
        let is_npc = line.flag("is_npc", self.category == Category::Npc)?;
        self.category = match self.category {
            Category::Avatar | Category::Resource => self.category,
            _ if is_portal => Category::Portal,
            _ if is_npc => Category::Npc,
            _ if self.is_static => Category::Immovable,
            _ => Category::Movable,
        };
        line.settings.flag("singleton")?;
        Ok(())
    }
}

impl Physics {
    fn read(&mut self, line: &mut Reader<'_>) -> Result<(), Error> {
        if let Some(name) = line.settings.text("physicstype") {
            let place = line.settings.place_of("physicstype").unwrap_or(line.place);
            self.is_continuous = find_word(place, "physics type", name, &PHYSICS)?.1;
        }
        self.mass = line.number("mass", 0.001..=1_000.0, self.mass)?;
        self.gravity = line.number("gravity", 0.0..=100.0, self.gravity)?;
        self.friction = line.number("friction", 0.0..=1.0, self.friction)?;
        self.jump_strength = line.number("jump_strength", 0.0..=1_000.0, self.jump_strength)?;
        self.rotation = line.number("rotation", -10.0..=10.0, self.rotation)?;
        let max_speed = self.max_speed.unwrap_or(-1.0);
        let max_speed = line.number("max_speed", -1.0..=MAX_CONTINUOUS_SPEED, max_speed)?;
        self.max_speed = Some(max_speed).filter(|&speed| speed >= 0.0);
        self.is_stationary = line.flag("stationary", self.is_stationary)?;
        self.is_solid = line.flag("solid", self.is_solid)?;
        let mut scale = |name| line.number(name, 0.01..=MAX_SCALE, 1.0);
        self.scale = (scale("wMult")?, scale("hMult")?);
        Ok(())
    }
}
