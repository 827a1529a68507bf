//! What the engine needs to know about each sprite type, worked out from the rules.

use search_core::grid::{Category, Direction};

use super::geometry::Grid;
use super::{Packed, Point};
use crate::Rules;
use crate::vgdl::{Change, Class, Kind, KindId, Partner};

/// Where sprites of a type are kept. Each costs a state more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Storage {
    /// No rule can change them, so they belong to the level.
    Fixed,
    /// They can only vanish, so a state keeps a bit for each.
    Anchored,
    /// They can move, turn or appear, so a state keeps a word for each.
    Mobile,
}

/// How an avatar answers the arrow keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Steering {
    Walks,
    WalksAndFaces,
    Ignores,
}

#[derive(Debug)]
pub(super) struct Traits {
    pub storage: Storage,
    /// Only avatars have one.
    pub steering: Option<Steering>,
    /// In units a tick, if it has a speed.
    pub stride: Option<i32>,
    /// Whether it moves on by itself the way it faces.
    pub glides: bool,
    pub can_move: bool,
    pub turns_before_moving: bool,
    pub is_oriented: bool,
    pub first_facing: Option<Direction>,
    /// Whether a later tick can read its facing. If not, states that differ only there are one.
    pub remembers_facing: bool,
    pub is_visible: bool,
    pub category: Category,
    /// No new sprite of this type appears while one of these families has a member.
    pub singletons: Vec<KindId>,
}

impl Traits {
    pub fn of_all(rules: &Rules, grid: &Grid) -> Vec<Self> {
        let mut all: Vec<_> = rules
            .kinds
            .all()
            .iter()
            .map(|kind| Self::of_class(kind, grid))
            .collect();
        for interaction in &rules.interactions {
            let firsts = &rules.kinds[interaction.first].family;
            let seconds = match interaction.second {
                Partner::Sprite(second) => &rules.kinds[second].family[..],
                Partner::Edge => &[],
            };
            for effect in &interaction.effects {
                note_effect(&mut all, effect.change, firsts, seconds);
            }
        }
        all
    }

    fn of_class(kind: &Kind, grid: &Grid) -> Self {
        let steering = match kind.class {
            Some(Class::MovingAvatar) => Some(Steering::Walks),
            Some(Class::OrientedAvatar) => Some(Steering::WalksAndFaces),
            Some(Class::MissileAvatar) => Some(Steering::Ignores),
            _ => None,
        };
        let has_inertia = matches!(
            kind.class,
            Some(Class::Passive | Class::Missile | Class::MissileAvatar)
        );
        let glides = has_inertia && kind.is_oriented && kind.is_updated && kind.speed > 0.0;
        Self {
            storage: if glides || kind.is_avatar() {
                Storage::Mobile
            } else {
                Storage::Fixed
            },
            steering,
            stride: (kind.speed > 0.0).then(|| grid.stride(kind.speed)),
            glides,
            can_move: kind.is_updated,
            turns_before_moving: kind.turns_before_moving && kind.is_oriented,
            is_oriented: kind.is_oriented,
            first_facing: kind.facing,
            remembers_facing: kind.is_oriented || kind.is_avatar(),
            is_visible: !kind.is_hidden,
            category: match kind.class {
                _ if kind.is_avatar() => Category::Avatar,
                _ if kind.is_portal => Category::Portal,
                Some(Class::Immovable | Class::Door) => Category::Immovable,
                _ => Category::Movable,
            },
            singletons: kind.singletons.clone(),
        }
    }

    #[inline]
    pub fn is_avatar(&self) -> bool {
        self.steering.is_some()
    }

    /// What a `sprite` of this type adds to the hash of what can be seen.
    #[inline]
    pub fn layout_hash(&self, sprite: Packed) -> u64 {
        if self.is_visible {
            sprite.outward_hash()
        } else {
            0
        }
    }

    /// A new sprite of this type, which is number `kind`.
    #[inline]
    pub fn create(&self, kind: KindId, point: Point) -> Packed {
        Packed::new(kind, point, self.first_facing).with_fresh(self.glides)
    }
}

/// Makes room for what `change` can do to the types on its two sides.
fn note_effect(all: &mut [Traits], change: Change, firsts: &[KindId], seconds: &[KindId]) {
    let mut need = |kinds: &[KindId], storage: Storage| {
        for &kind in kinds {
            let traits = &mut all[usize::from(kind)];
            traits.storage = traits.storage.max(storage);
        }
    };
    match change {
        Change::StepBack { .. } | Change::UndoAll => {}
        Change::BounceForward | Change::AttractGaze { .. } => need(firsts, Storage::Mobile),
        Change::KillSprite => need(firsts, Storage::Anchored),
        Change::KillBoth => need(&[firsts, seconds].concat(), Storage::Anchored),
        Change::TransformTo {
            kind,
            kill_second,
            force_orientation,
        } => {
            need(firsts, Storage::Anchored);
            need(if kill_second { seconds } else { &[] }, Storage::Anchored);
            need(&[kind], Storage::Mobile);
            for &first in firsts {
                all[usize::from(first)].remembers_facing |= force_orientation;
            }
        }
    }
}
