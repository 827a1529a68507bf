//! What a rule does to the two sprites that meet: the first and the second.

use search_core::grid::Direction;

use super::{KindId, KindSet};

/// Stands for an effect's name, which is what a shield stops.
pub(crate) type EffectName = u8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effect {
    pub name: EffectName,
    pub change: Change,
    pub score: i32,
    pub repeat: u16,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Move(Movement),
    Life(Life),
    Stock(Stock),
    /// Until the tick ends, no `effect` runs between the first's own type and `against`.
    Shield {
        against: KindId,
        effect: EffectName,
    },
    /// Starts the timer with this number in [`Rules::timers`](super::Rules).
    StartTimer(u16),
}

/// It moves or turns the first sprite, unless it says otherwise.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Movement {
    StepBack {
        pixel_perfect: bool,
    },
    UndoAll {
        spared: KindSet,
    },
    BounceForward,
    /// Each `line` pulls a sprite once in a tick.
    Pull {
        line: u32,
        pixel_perfect: bool,
    },
    AttractGaze {
        probability: f64,
        aligns: bool,
    },
    Align {
        turns: bool,
    },
    Reverse,
    FaceAnyWay,
    TurnAround,
    WrapAround {
        offset: f64,
    },
    Teleport,
    SetSpeed {
        family: KindId,
        speed: f64,
    },
}

/// It removes, adds or replaces sprites.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Life {
    Kill(Test),
    KillBoth,
    KillAll(KindId),
    Clone,
    Spawn {
        kind: KindId,
        probability: f64,
        site: Site,
        test: Test,
    },
    Transform(KindId, Manner),
    TransformAll {
        from: KindId,
        to: KindId,
        manner: Manner,
    },
    /// To `then` if the family `counted` has from `least` to `most` sprites, else to `otherwise`.
    TransformIfCount {
        counted: KindId,
        least: i32,
        most: i32,
        then: KindId,
        otherwise: Option<KindId>,
        manner: Manner,
    },
    TransformToRelative(KindId, Manner),
    /// Any sprite that is a `kind` already becomes an `ousted`.
    TransformToSingleton {
        kind: KindId,
        ousted: KindId,
        faces_second: bool,
    },
}

/// It changes resources or health.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stock {
    Change {
        resource: KindId,
        by: i32,
        kills_second: bool,
    },
    /// The second sprite collects the first.
    Collect { kills_first: bool },
    CollectIfHeld {
        held: KindId,
        least: i32,
        kills_first: bool,
    },
    Heal {
        by: i32,
        tops_up: bool,
        kills_second: bool,
    },
    Hurt {
        by: i32,
        fatal: i32,
        score_if_killed: i32,
    },
}

/// What must hold for an effect to act.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Test {
    Always,
    HasAtMost {
        resource: KindId,
        limit: i32,
    },
    HasAtLeast {
        resource: KindId,
        limit: i32,
        spends: i32,
    },
    SecondHasAtLeast {
        resource: KindId,
        limit: i32,
        spends: i32,
    },
    SecondFromAbove,
    SecondAlive,
    /// The first stood still, or else whether they met head on is as given.
    Frontal(bool),
}

/// Where a new sprite goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    OnFirst,
    /// On the second sprite or `beside` it; with `behind`, measured from where it came from.
    BySecond {
        behind: bool,
        beside: Option<Direction>,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manner {
    pub kills_second: bool,
    pub keeps_facing: bool,
}

impl Change {
    /// How many of the two sprites it needs. The screen's edge and the clock are not sprites.
    pub fn sprites_needed(&self) -> usize {
        use {Life::*, Movement::*, Test::*};
        match *self {
            Self::StartTimer(_)
            | Self::Move(UndoAll { .. } | SetSpeed { .. })
            | Self::Life(KillAll(_) | TransformAll { .. }) => 0,
            Self::Shield { .. }
            | Self::Move(StepBack { .. } | Reverse | FaceAnyWay | TurnAround | WrapAround { .. })
            | Self::Life(Kill(Always | HasAtMost { .. } | HasAtLeast { .. }))
            | Self::Life(Clone | Transform(..) | TransformToRelative(..))
            | Self::Life(Spawn {
                site: Site::OnFirst,
                ..
            })
            | Self::Stock(Stock::Heal { .. } | Stock::Hurt { .. }) => 1,
            _ => 2,
        }
    }
}
