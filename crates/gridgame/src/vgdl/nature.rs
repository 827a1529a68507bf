//! The settings that sprites of every class have.

use search_core::grid::{Category, Direction};

use super::KindId;
use super::classes::Class;
use super::conduct::Conduct;
use super::reader::Reader;
use crate::Error;

/// What a class and its settings say about the sprites of a type.
#[derive(Clone, Debug)]
pub(crate) struct Nature {
    pub conduct: Conduct,
    pub category: Category,
    /// In cells a tick.
    pub speed: f64,
    /// The ticks from one move, or one spawning, to the next.
    pub cooldown: u16,
    pub facing: Option<Direction>,
    /// It starts with no facing of its own, and picks one.
    pub is_undecided: bool,
    pub is_oriented: bool,
    pub turns_before_moving: bool,
    /// It never glides, whatever its speed.
    pub is_static: bool,
    pub is_hidden: bool,
    /// `timeToLive`.
    pub lifetime: Option<u16>,
    pub health: i32,
    pub health_limit: i32,
    /// For a `Resource`: what one is worth, and the most that a sprite can hold.
    pub worth: Option<(i32, i32)>,
    /// Where `teleportToExit` leads from it: as in GVGAI, to its `stype`, whatever its class.
    pub exit: Option<KindId>,
}

impl Default for Nature {
    fn default() -> Self {
        Self {
            conduct: Conduct::Drifts,
            category: Category::Movable,
            speed: 0.0,
            cooldown: 1,
            facing: None,
            is_undecided: false,
            is_oriented: false,
            turns_before_moving: false,
            is_static: false,
            is_hidden: false,
            lifetime: None,
            health: 0,
            health_limit: 1_000,
            worth: None,
            exit: None,
        }
    }
}

impl Nature {
    /// The `class`'s presets, under the settings that every class has.
    pub(super) fn read(class: Class, line: &mut Reader<'_>) -> Result<Self, Error> {
        let mut nature = class(line)?;
        if let Some(facing) = line.orientation("orientation")? {
            nature.facing = facing;
            nature.is_undecided = false;
            nature.is_oriented |= facing.is_some();
        }
        nature.speed = line.speed("speed", nature.speed)?;
        nature.cooldown = line.ticks("cooldown")?.unwrap_or(1).max(1);
        nature.turns_before_moving = line.flag("rotateInPlace", nature.turns_before_moving)?;
        nature.is_hidden = line.flag("hidden", false)?;
        nature.lifetime = line.ticks("timeToLive")?;
        nature.health = line.amount("healthPoints", 0)?;
        nature.health_limit = line.amount("limitHealthPoints", nature.health_limit)?;
        match line.amount("maxHealthPoints", 0)? {
            0 => {}
            most => nature.health = nature.health.min(most),
        }
        nature.category = match (line.settings.flag("portal")?, nature.category) {
            (_, category @ (Category::Avatar | Category::Resource)) | (None, category) => category,
            (Some(true), _) => Category::Portal,
            (Some(false), Category::Portal) => Category::Immovable,
            (Some(false), category) => category,
        };
        line.settings.flag("singleton")?;
        line.settings
            .allow_only("physicstype", "GRID 0", "continuous physics")?;
        Ok(nature)
    }
}
