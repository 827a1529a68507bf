//! A step: one sprite's try at the next cell. Learning and prediction describe it in the same way.

use search_core::grid::{Action, Direction};

use super::frame::{Grid, Keys, Past, Sprite, Type, Types};
use super::rule::{
    AHEAD, AVATAR, EDGE, Effect, FACES, FLAGS, Facts, HERE, MOVER, MOVES, NEW, PRESSED, PUSHED,
    RESTS, TOOK, USES, flag_of,
};

/// A longer row of pushes is stopped.
pub const LONGEST_ROW: usize = 32;

/// What is known of the types, apart from the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeInfo {
    /// The types that go on by themselves.
    pub sliding: Types,
    /// The types that come and go for no reason that a step gives. A model leaves them out.
    pub ignored: Types,
    /// Whether a step over the edge can come in on the far side.
    pub wraps: bool,
    /// The keys of each type of avatar that has been seen.
    pub keys: [Option<Keys>; 64],
}

impl Default for TypeInfo {
    fn default() -> Self {
        Self {
            sliding: 0,
            ignored: 0,
            wraps: false,
            keys: [None; 64],
        }
    }
}

impl TypeInfo {
    #[inline]
    pub fn slides(&self, kind: Type) -> bool {
        self.sliding >> kind & 1 == 1
    }

    /// Of an avatar that has the type `kind` after `step`.
    #[inline]
    pub fn past_of(&self, kind: Type, step: &Step, effects: &[Effect]) -> Past {
        if kind != step.kind {
            Past::New
        } else if self.slides(kind) && effects.iter().any(|it| matches!(it, Effect::Removes(_))) {
            Past::Took
        } else {
            Past::Old
        }
    }

    #[inline]
    pub fn keys_of(&self, kind: Type) -> Keys {
        self.keys[usize::from(kind)].unwrap_or(Keys::ARROWS)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub cell: u32,
    pub kind: Type,
    pub direction: Option<Direction>,
    /// The cell ahead, unless it is off the grid. Without a direction, its own.
    pub target: Option<u32>,
    pub facts: Facts,
}

impl Step {
    #[inline]
    pub fn has(&self, flags: u64) -> bool {
        self.facts[FLAGS] & flags != 0
    }

    /// Where the mover ends up, unless that is off the grid.
    #[inline]
    pub fn end(&self) -> Option<u32> {
        if self.has(MOVES) {
            self.target
        } else {
            Some(self.cell)
        }
    }

    /// The objects that may slide on after this step, if their types do.
    #[inline]
    pub fn set_going(&self, effects: &[Effect], mut add: impl FnMut(Sprite)) {
        let mut add = |cell: Option<u32>, kind, past| {
            if let (Some(cell), Some(_)) = (cell, self.direction) {
                add(Sprite {
                    cell,
                    kind,
                    heading: self.direction,
                    past,
                });
            }
        };
        if !self.has(AVATAR) && (self.has(MOVES) || self.has(NEW) && !self.has(PUSHED)) {
            add(
                self.end(),
                self.kind,
                if self.has(PUSHED) {
                    Past::New
                } else {
                    Past::Old
                },
            );
        }
        for &effect in effects {
            match effect {
                Effect::Becomes(kind) if !self.has(AVATAR) => add(self.end(), kind, Past::New),
                Effect::Creates(kind) => add(self.target, kind, Past::New),
                Effect::CreatesHere(kind) => add(Some(self.cell), kind, Past::New),
                _ => {}
            }
        }
    }
}

/// The grid that steps are taken on. `content` gives the types in a cell.
pub struct Board<'a, F> {
    pub grid: Grid,
    pub info: &'a TypeInfo,
    pub content: F,
}

impl<F: Fn(u32) -> Types> Board<'_, F> {
    #[inline]
    pub fn avatar_step(&self, avatar: Sprite, action: Action) -> Step {
        let action = self.info.keys_of(avatar.kind).filter(action);
        let (direction, flags) = match (action.direction(), avatar.heading) {
            (Some(direction), _) => (Some(direction), PRESSED),
            (None, heading) if action == Action::Use => (heading, USES),
            (None, Some(heading)) if self.info.slides(avatar.kind) => (Some(heading), 0),
            (None, _) => (None, RESTS),
        };
        self.first_step(avatar, direction, flags | AVATAR)
    }

    #[inline]
    pub fn slider_step(&self, slider: Sprite) -> Step {
        self.first_step(slider, slider.heading, 0)
    }

    /// The step of the `kind` that `pusher` finds in `cell`.
    #[inline]
    pub fn pushed_step(&self, pusher: &Step, cell: u32, kind: Type) -> Step {
        let flags = pusher.facts[FLAGS] & (PRESSED | FACES | NEW) | PUSHED;
        self.step(cell, kind, pusher.direction, flags)
    }

    #[inline]
    pub fn next(&self, cell: u32, direction: Direction) -> Option<u32> {
        let (next, crosses) = self.grid.next(cell, direction);
        (!crosses || self.info.wraps).then_some(next)
    }

    #[inline]
    fn first_step(&self, sprite: Sprite, direction: Option<Direction>, mut flags: u64) -> Step {
        if sprite.heading.is_none() || direction.is_none() || sprite.heading == direction {
            flags |= FACES;
        }
        flags |= match sprite.past {
            Past::Old => 0,
            Past::New => NEW,
            Past::Took => TOOK,
        };
        self.step(sprite.cell, sprite.kind, direction, flags)
    }

    #[inline]
    fn step(&self, cell: u32, kind: Type, direction: Option<Direction>, flags: u64) -> Step {
        let mut facts = Facts::default();
        facts[MOVER] = 1 << kind;
        facts[HERE] = (self.content)(cell) & !facts[MOVER];
        (facts[AHEAD], facts[FLAGS]) = (facts[HERE], flags);
        let mut target = Some(cell);
        if let Some(direction) = direction {
            let (next, crosses) = self.grid.next(cell, direction);
            target = (!crosses || self.info.wraps).then_some(next);
            facts[AHEAD] = target.map_or(0, &self.content);
            facts[FLAGS] |= flag_of(direction) | if crosses { EDGE } else { 0 };
        }
        Step {
            cell,
            kind,
            direction,
            target,
            facts,
        }
    }
}
