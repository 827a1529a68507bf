//! GVGAI's sprite classes. Each is one entry in its file's table, and one function that gives its
//! presets, reads its own settings, and gives its behaviour.

mod avatars;
mod chasers;
mod objects;
mod platformers;
mod spawners;
mod targets;
mod trackers;
mod vehicles;
mod weapons;

use std::sync::Arc;

use search_core::Player;
use search_core::grid::{Action, Category, Direction};

pub use targets::Targets;

use super::Tick;
use super::logic::{Shared, Steering, Update};
use crate::Error;
use crate::compile::TypeInfo;
use crate::error::Place;
use crate::sprite::{BodyId, Facing};
use crate::vgdl::{Ability, CommonSettings, Reader, find_word};

/// The order in which GVGAI numbers the ways when it picks one.
const WAYS: [Direction; 4] = [
    Direction::Up,
    Direction::Left,
    Direction::Down,
    Direction::Right,
];

type Read = Result<(CommonSettings, Behaviour), Error>;
type ReadClass = fn(&mut Reader<'_>) -> Read;
type Table = &'static [(&'static str, ReadClass)];

const TABLES: [Table; 6] = [
    objects::CLASSES,
    chasers::CLASSES,
    spawners::CLASSES,
    avatars::CLASSES,
    vehicles::CLASSES,
    platformers::CLASSES,
];

pub enum Behaviour {
    Steered(Steering),
    Own(Update),
}

pub fn find(place: Place<'_>, word: &str) -> Result<ReadClass, Error> {
    Ok(find_word(place, "sprite class", word, TABLES.into_iter().flatten())?.1)
}

/// A class whose sprites each `act` once in a tick, the oldest first. They may do only what the
/// abilities in the `presets` say.
fn class(presets: CommonSettings, act: impl Fn(&mut Tick<'_>, BodyId, &TypeInfo) + Shared) -> Read {
    let update: Update = Arc::new(move |tick, info| {
        let list = tick.space.lists[usize::from(info.template.kind)];
        let mut id = list.first as BodyId;
        for _ in 0..list.count {
            let body = tick.body_mut(id);
            body.get_ready();
            let next = body.next;
            act(tick, id, info);
            id = next as BodyId;
        }
    });
    Ok((presets, Behaviour::Own(update)))
}

/// A class whose sprites a player steers.
fn avatar_class(
    presets: CommonSettings,
    steer: impl Fn(&mut Tick<'_>, BodyId, &TypeInfo, Action) + Shared,
) -> Read {
    Ok((presets, Behaviour::Steered(Arc::new(steer))))
}

fn standing(category: Category) -> CommonSettings {
    CommonSettings {
        category,
        is_static: true,
        ..CommonSettings::default()
    }
}

fn npc() -> CommonSettings {
    CommonSettings {
        category: Category::Npc,
        speed: 1.0,
        ..CommonSettings::default()
    }
    .with([Ability::Acts])
}

impl Tick<'_> {
    /// An action that the avatar does not have is `NIL`.
    #[inline(always)]
    pub(super) fn steer(&mut self, player: Player, action: Action) {
        let (world, id) = (self.world, self.avatars[player]);
        let body = self.body_mut(id);
        if body.is_disabled() {
            return;
        }
        body.get_ready();
        let (info, table) = (
            world.info(body.kind),
            &world.walk_tables[usize::from(body.kind)],
        );
        let action = if table.has(action) {
            action
        } else {
            Action::Nil
        };
        self.logic.steerings[info.settings.behaviour](self, id, info, action);
    }

    /// Type by type in GVGAI's order. A sprite that is made now acts too, if its type has not yet
    /// had its turn.
    #[inline]
    pub(super) fn let_others_act(&mut self) {
        let mut next_turn = 0;
        while let Some(turn) = self.space.turns.pop_first() {
            if turn >= next_turn {
                let info = self.world.info(self.world.acting_order[usize::from(turn)]);
                self.space.targets.clear();
                self.logic.updates[info.settings.behaviour](self, info);
                next_turn = turn + 1;
            }
        }
    }

    /// Glides, and grows older if that can end its life.
    #[inline(always)]
    fn drift(&mut self, id: BodyId, info: &TypeInfo) {
        self.glide(id, info);
        if let Some(lifetime) = info.settings.lifetime {
            let clocks = &mut self.body_mut(id).clocks;
            clocks.age += 1;
            if clocks.age > lifetime {
                self.kill(id);
            }
        }
    }

    #[inline]
    pub(super) fn any_way(&mut self) -> Facing {
        Facing::of(WAYS[self.dice.next_below(WAYS.len())])
    }
}
