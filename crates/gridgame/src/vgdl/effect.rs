//! An effect as the rules hold it: what it may change and what it scores, but not its logic.

use super::reader::Reader;
use super::report::Report;
use super::{KindId, KindSet, MAX_PLAYERS};
use crate::Error;

const MAX_REPEAT: u16 = 100;

/// Stands for an effect's name, which is what a shield stops.
pub type EffectName = u8;

#[derive(Clone, Debug)]
pub struct Effect {
    pub name: EffectName,
    /// The number that the [`Vocabulary`](super::Vocabulary) gave its logic.
    pub logic: usize,
    pub sprites: Sprites,
    pub changes: Vec<Change>,
    pub rewards: Rewards,
    /// Whether `rewards` holds anything but zeros.
    pub has_rewards: bool,
    pub repeat: u16,
}

/// The sprites that an effect needs. The screen's edge and the clock are not sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sprites {
    None,
    First,
    Both,
    /// The first, and all the second sprites that it overlaps in one run.
    FirstAndAllSeconds,
}

/// The sprites that a [`Change`] concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    First,
    Second,
    /// Those of just this type.
    Kind(KindId),
    /// Those that a rule for this type applies to.
    Family(KindId),
}

/// Something that an effect may do. A state stores only what its game's effects can change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Kills(Who),
    Makes(Who),
    /// Kills them, and makes sprites of this type that inherit their health and resources.
    Replaces(Who, KindId),
    /// Puts the first sprite back where the tick found it.
    StepsBack,
    /// Does that to every sprite whose type is not in the set.
    UndoesAllBut(KindSet),
    /// Turns the first sprite, or moves it along a row or column.
    Moves,
    /// Moves the first sprite anywhere.
    Jumps,
    /// Moves the first sprite the way that the second went.
    FollowsSecond,
    /// Can leave a sprite between cells.
    LeavesCells,
    /// Gives another sprite their facing, even if they are not oriented.
    CopiesFacing(Who),
    /// Reads the signs of their facing, even if they are not oriented.
    ReadsFacing(Who),
    MakesOriented(Who),
    /// Gives them this speed.
    SetsSpeed(Who, f64),
    /// Gives them any speed or direction, so that the game needs exact velocities.
    SetsVelocity(Who),
    /// Reads their exact speed, direction or rotation.
    ReadsVelocity(Who),
    ChangesHealth(Who),
    /// Gives the first sprite this resource.
    GivesResource(KindId),
    /// Gives the second sprite the resource that the first is.
    CollectsFirst,
    /// Changes what these spawners make.
    ChangesProducts(Who),
    StartsTimer,
}

/// What an effect adds to the players' scores and to the counters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rewards {
    pub score: [i32; MAX_PLAYERS],
    /// `applyScore=False`. GVGAI heeds it only in an effect that has no condition of its own.
    pub skips_score: bool,
    pub score_if_killed: [i32; MAX_PLAYERS],
    /// For each counter. The first also stands for those that are not listed.
    pub counter: Vec<i32>,
    pub counter_else: Vec<i32>,
}

impl Effect {
    /// One that earns nothing, and has yet to be given its name and its logic's number.
    pub fn new(sprites: Sprites, changes: Vec<Change>) -> Self {
        Self {
            name: 0,
            logic: 0,
            sprites,
            changes,
            rewards: Rewards::default(),
            has_rewards: false,
            repeat: 1,
        }
    }

    /// Reads the settings that every effect has. There is none if it is switched off.
    pub(super) fn with_common_settings(
        mut self,
        line: &mut Reader<'_>,
        report: &mut Report,
    ) -> Result<Option<Self>, Error> {
        self.rewards.score = line.scores("scoreChange")?;
        self.rewards.counter = line.counter_list("counter", report)?;
        self.rewards.counter_else = line.counter_list("counterElse", report)?;
        if !line.flag("count", true)? {
            self.rewards.counter.clear();
        }
        if !line.flag("countElse", true)? {
            self.rewards.counter_else.clear();
        }
        self.has_rewards = self.rewards != Rewards::default();
        self.rewards.skips_score = !line.flag("applyScore", true)?;
        let repeat = line.settings.number_in("repeat", 1..=MAX_REPEAT)?;
        self.repeat = repeat.unwrap_or(1);
        Ok(line.flag("enabled", true)?.then_some(self))
    }
}
