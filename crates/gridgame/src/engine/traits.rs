//! What the engine needs to know about each sprite type, worked out from the rules.

use super::body::{Body, Clocks, Home, NOBODY, Stride};
use super::geometry::Grid;
use super::needs::Needs;
use super::packed::Flags;
use super::pairs::Pairs;
use super::record::Shape;
use super::{Facing, Packed, Point};
use crate::Rules;
use crate::level::Level;
use crate::vgdl::{Approach, Conduct, Gait, Kind, KindId, KindSet, Nature};

/// Where a sprite is kept. Each costs a state, and a tick, more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Storage {
    /// A prop that no rule can change, so it belongs to the level.
    Fixed,
    /// A prop that can only vanish, so a state keeps a bit for it.
    Anchored,
    /// It is one word, and sleeps until something touches it.
    Loose,
    /// It acts by itself or has more to remember, so every tick unpacks it.
    Actor,
}

/// Type numbers, folded into one word. It can say for sure only that a type is absent.
pub(super) type Sieve = u64;

#[inline]
pub(super) fn sieve_of(kind: KindId) -> Sieve {
    1 << (kind % 64)
}

#[derive(Clone, Debug)]
pub(super) struct Traits {
    pub nature: Nature,
    pub newborn: Body,
    pub shape: Shape,
    /// Of the sprites that the level places. Those made later are at least loose.
    pub storage: Storage,
    pub can_be_made: bool,
    pub is_avatar: bool,
    pub is_updated: bool,
    /// Its place in the order in which types act, if it does.
    pub turn: Option<u8>,
    /// Whether it can move on by itself the way it faces.
    pub glides: bool,
    pub changes_speed: bool,
    /// Whether a later tick can read its facing. If not, states that differ only there are one.
    pub remembers_facing: bool,
    /// The types that it has a rule with.
    pub meets: KindSet,
    pub partners: Sieve,
    pub meets_sleepers: bool,
    pub meets_loose: bool,
    pub meets_edge: bool,
    /// Whether another sprite may have to search for it.
    pub is_sought: bool,
    /// As a resource: its place in a purse, if any sprite can gain it.
    pub purse_slot: Option<u8>,
    /// No new sprite of this type appears while one of these families has a member.
    pub singletons: Vec<KindId>,
    pub block: i32,
}

impl Traits {
    pub fn of_all(
        rules: &Rules,
        level: &Level<'_>,
        needs: &Needs,
        pairs: &Pairs,
        grid: &Grid,
    ) -> Vec<Self> {
        let kinds = rules.kinds.all();
        let ids = || 0..kinds.len() as KindId;
        let resources: Vec<_> = ids().filter(|&id| needs.resources.contains(id)).collect();
        let of_kind = |id| Self::new(&rules.kinds[id], id, needs, resources.len(), grid.block);
        let mut all: Vec<_> = ids().map(of_kind).collect();
        for (resource, slot) in resources.into_iter().zip(0..) {
            all[usize::from(resource)].purse_slot = Some(slot);
        }
        for (kind, turn) in rules.kinds.acting_order().zip(0..) {
            all[usize::from(kind)].turn = Some(turn);
        }
        let placed = level
            .sprites
            .iter()
            .chain([&level.avatar])
            .map(|&(kind, _)| kind);
        let can_exist = needs.made.or(placed.collect());
        for (id, other) in ids().flat_map(|id| ids().map(move |other| (id, other))) {
            let (pairings, partner) = (pairs.between(id, other), &all[usize::from(other)]);
            let (is_loose, is_actor) = (partner.can_be_loose(), partner.storage == Storage::Actor);
            let traits = &mut all[usize::from(id)];
            traits.meets_edge = !pairs.at_edge(id).is_empty();
            if !pairings.is_empty() && can_exist.contains(other) {
                traits.meets.insert(other);
                traits.partners |= sieve_of(other);
                traits.meets_sleepers |= !is_actor;
                traits.meets_loose |= is_loose;
                traits.is_sought |=
                    is_loose || is_actor || pairings.iter().any(|it| !it.a_is_first);
            }
        }
        all
    }

    pub fn padded(mut all: Vec<Self>) -> Box<[Self; 256]> {
        all.resize(256, all[0].clone());
        all.try_into().expect("it has just been given that length")
    }

    fn new(kind: &Kind, id: KindId, needs: &Needs, resources: usize, block: i32) -> Self {
        let nature = &kind.nature;
        let gait = nature.conduct.controls().map(|controls| controls.gait);
        let (is_avatar, is_made) = (gait.is_some(), needs.made.contains(id));
        let is_updated = kind.is_updated || is_avatar;
        let is_handled = needs.handled.contains(id);
        let can_face = nature.is_oriented || needs.given_facing.contains(id);
        let glides = is_updated
            && !nature.is_static
            && !matches!(gait, Some(Gait::Walks | Gait::WalksAndFaces))
            && can_face
            && (nature.speed > 0.0 || needs.given_speed.contains(id));
        let has_will = !matches!(nature.conduct, Conduct::Drifts) || nature.lifetime.is_some();
        let acts = glides || (is_updated && has_will);
        let shape = Shape {
            has_clocks: is_updated
                && (counts(nature) || (nature.cooldown > 1 && (acts || is_handled))),
            has_vitals: needs.changing_health.contains(id) || needs.given_speed.contains(id),
            purse_words: resources as u8 * u8::from(needs.holding_resources.contains(id)),
            has_quarry: matches!(nature.conduct, Conduct::Hunts(hunting) if hunting.tracks),
        };
        let facing_matters = can_face || needs.facing_copied.contains(id);
        let outgrows_a_word = shape.words() > 0
            || ((is_handled || is_made) && (!is_updated || (facing_matters && needs.has_slants())));
        let storage = if acts || outgrows_a_word || (is_handled && needs.tracked.contains(id)) {
            Storage::Actor
        } else if is_handled {
            Storage::Loose
        } else if needs.mortal.contains(id) {
            Storage::Anchored
        } else {
            Storage::Fixed
        };
        Self {
            nature: nature.clone(),
            newborn: newborn(id, nature, glides, block),
            shape,
            storage,
            can_be_made: is_made && kind.has_class,
            is_avatar,
            is_updated: kind.is_updated,
            turn: None,
            glides,
            changes_speed: needs.given_speed.contains(id),
            remembers_facing: facing_matters
                || needs.facing_read.contains(id)
                || storage == Storage::Actor,
            meets: KindSet::default(),
            partners: 0,
            meets_sleepers: false,
            meets_loose: false,
            meets_edge: false,
            is_sought: false,
            purse_slot: None,
            singletons: kind.singletons.clone(),
            block,
        }
    }

    #[inline]
    pub fn is_actor(&self) -> bool {
        self.storage == Storage::Actor
    }

    pub fn can_be_loose(&self) -> bool {
        self.storage == Storage::Loose || (self.can_be_made && !self.is_actor())
    }

    /// What a `sprite` of this type adds to the hash of what can be seen.
    #[inline]
    pub fn layout_hash(&self, sprite: Packed) -> u64 {
        if self.nature.is_hidden {
            0
        } else {
            sprite.outward_hash()
        }
    }
}

/// Whether it counts anything but its cooldown.
fn counts(nature: &Nature) -> bool {
    nature.lifetime.is_some()
        || match &nature.conduct {
            Conduct::Flickers { .. } => true,
            Conduct::Roams(roaming) => {
                let looks = matches!(
                    roaming.aim,
                    Some((
                        _,
                        Approach::Direct {
                            needs_sight: true,
                            ..
                        }
                    ))
                );
                roaming.persistence > 0 || looks
            }
            Conduct::Spawns(spawning) => spawning.total.is_some(),
            _ => false,
        }
}

fn newborn(kind: KindId, nature: &Nature, glides: bool, block: i32) -> Body {
    let mut flags = Flags::default();
    flags.set(Flags::FRESH, glides);
    flags.set(Flags::ORIENTED, nature.is_oriented);
    let no_facing = if nature.is_undecided {
        Facing::UNDECIDED
    } else {
        Facing::NONE
    };
    Body {
        at: Point::default(),
        last: Point::default(),
        clocks: Clocks {
            wait: nature.cooldown,
            ..Clocks::default()
        },
        facing: nature.facing.map_or(no_facing, Facing::of),
        stride: Stride::new(nature.speed, block),
        health: nature.health,
        extras: 0,
        serial: 0,
        next: 0,
        last_contact: NOBODY,
        contacts: 0,
        kind,
        flags,
        home: Home::New,
        is_avatar: nature.conduct.controls().is_some(),
        is_killed: false,
        was_pulled: false,
    }
}
