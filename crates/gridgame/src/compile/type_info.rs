//! What the engine needs to know about each sprite type, worked out from the rules.

use search_core::Player;
use search_core::grid::Category;

use super::needs::Needs;
use super::{Grid, Pairs};
use crate::sprite::{
    Body, Clocks, Facing, Flags, Motion, NOBODY, Origin, Packed, Point, Rect, Shape, Size, Stride,
};
use crate::vgdl::{Ability, CommonSettings, Description, Gait, KindId, KindSet, Level};

/// Where a sprite is kept. Each costs a state, and a tick, more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Storage {
    /// An immobile sprite that no rule can change, so it belongs to the level.
    Fixed,
    /// An immobile sprite that can only vanish, so a state keeps a bit for it.
    Removable,
    /// It is one word, and sleeps until something touches it.
    Movable,
    /// It acts by itself or has more to remember, so every tick unpacks it.
    Active,
}

/// Type numbers, folded into one word. It can say for sure only that a type is absent.
pub type TypeFilter = u64;

#[inline]
pub fn filter_of(kind: KindId) -> TypeFilter {
    1 << (kind % 64)
}

#[derive(Clone, Debug)]
pub struct TypeInfo {
    pub settings: CommonSettings,
    /// A new sprite of this type, and its extra words.
    pub template: Body,
    pub template_extras: Vec<u64>,
    pub shape: Shape,
    /// Of the sprites that the level places. Those made later are at least movable.
    pub storage: Storage,
    pub can_be_made: bool,
    pub is_avatar: bool,
    pub is_updated: bool,
    /// Its place in the order in which types act, if it does.
    pub turn: Option<u8>,
    /// Whether it can move on by itself the way it faces.
    pub glides: bool,
    pub changes_speed: bool,
    /// It points along its rotation, whichever way it goes.
    pub rotates: bool,
    pub senses_ground: bool,
    /// Whether a later tick can read its facing. If not, states that differ only there are one.
    pub remembers_facing: bool,
    /// The types that it has a rule with.
    pub meets: KindSet,
    pub partners: TypeFilter,
    pub meets_sleepers: bool,
    pub meets_movable: bool,
    pub meets_edge: bool,
    /// Whether another sprite may have to search for it.
    pub is_sought: bool,
    /// As a resource: its place in an inventory, if any sprite can gain it.
    pub inventory_slot: Option<u8>,
    /// As a resource: the most that a sprite can hold.
    pub resource_limit: i32,
    /// No new sprite of this type appears while one of these families has a member.
    pub singletons: Vec<KindId>,
    pub block: i32,
}

impl TypeInfo {
    pub fn of_all(
        rules: &Description,
        level: &Level<'_>,
        needs: &Needs,
        pairs: &Pairs,
        grid: &Grid,
    ) -> Vec<Self> {
        let kinds = rules.kinds.all();
        let ids = || 0..kinds.len() as KindId;
        let resources: Vec<_> = ids().filter(|&id| needs.resources.contains(id)).collect();
        let of_kind = |id| Self::new(rules, id, needs, pairs, resources.len(), grid.block);
        let mut all: Vec<_> = ids().map(of_kind).collect();
        for (resource, slot) in resources.into_iter().zip(0..) {
            all[usize::from(resource)].inventory_slot = Some(slot);
        }
        for settings in kinds.iter().map(|kind| &kind.settings) {
            if let (Some((resource, _)), Some(limit)) = (settings.worth, settings.resource_limit) {
                all[usize::from(resource)].resource_limit = limit;
            }
        }
        for (kind, turn) in rules.kinds.acting_order().zip(0..) {
            all[usize::from(kind)].turn = Some(turn);
        }
        let placed = level
            .sprites
            .iter()
            .chain(&level.avatars)
            .map(|&(kind, _)| kind);
        let can_exist = needs.made.or(placed.collect());
        for (id, other) in ids().flat_map(|id| ids().map(move |other| (id, other))) {
            let (pairings, partner) = (pairs.between(id, other), &all[usize::from(other)]);
            let (is_movable, is_active) =
                (partner.can_be_movable(), partner.storage == Storage::Active);
            let info = &mut all[usize::from(id)];

            if !pairings.is_empty() && can_exist.contains(other) {
                info.meets.insert(other);
                info.partners |= filter_of(other);
                info.meets_sleepers |= !is_active;
                info.meets_movable |= is_movable;
                info.is_sought |=
                    is_movable || is_active || pairings.iter().any(|it| !it.a_is_first);
            }
        }
        all
    }

    pub fn padded(mut all: Vec<Self>) -> Box<[Self; 256]> {
        let padding = Self {
            inventory_slot: None,
            ..all[0].clone()
        };
        all.resize(256, padding);
        all.try_into().expect("it has just been given that length")
    }

    fn new(
        rules: &Description,
        id: KindId,
        needs: &Needs,
        pairs: &Pairs,
        resources: usize,
        block: i32,
    ) -> Self {
        let (kind, settings) = (&rules.kinds[id], &rules.kinds[id].settings);
        let (is_avatar, is_made) = (kind.is_avatar(), needs.made.contains(id));
        let is_updated = kind.is_updated || is_avatar;
        let (is_moved, changes_speed) = (needs.moved.contains(id), needs.given_speed.contains(id));
        let can_face = settings.is_oriented || needs.given_facing.contains(id);
        let facing_matters = can_face || needs.facing_copied.contains(id);
        let has_own_speed =
            settings.speed > 0.0 || changes_speed || settings.has(Ability::NeedsVelocity);
        let glides_on_grid =
            can_face && has_own_speed && settings.controls.is_none_or(|it| it.gait == Gait::Glides);
        let glides = is_updated
            && !settings.is_static
            && !settings.never_glides
            && (glides_on_grid || settings.physics.is_continuous);
        let acts =
            glides || (is_updated && (settings.has(Ability::Acts) || settings.lifetime.is_some()));
        let counts = settings.has(Ability::Counts)
            || settings.lifetime.is_some()
            || (is_avatar && rules.players > 1);
        let has_motion = needs.has_velocities
            && (acts || is_moved || changes_speed || (is_made && facing_matters));
        let shape = Shape {
            has_clocks: is_updated && (counts || (settings.cooldown > 1 && (acts || is_moved))),
            has_vitals: needs.changing_health.contains(id) || (changes_speed && !has_motion),
            inventory_words: resources as u8 * u8::from(needs.holding_resources.contains(id)),
            has_target: settings
                .abilities
                .iter()
                .any(|it| matches!(it, Ability::Tracks(_))),
            has_products: needs.changing_products.contains(id)
                && settings.has(Ability::SwapsProduct),
            has_motion,
            extra_words: 0,
        }
        .summed();
        let outgrows_a_word = shape.words() > 0
            || ((is_moved || is_made) && (!is_updated || (facing_matters && needs.has_slants())));
        let meets_edge = !pairs.at_edge(id).is_empty();
        let may_overhang_edge = meets_edge && settings.physics.scale != (1.0, 1.0);
        let storage = if acts
            || outgrows_a_word
            || may_overhang_edge
            || (is_moved && needs.tracked.contains(id))
        {
            Storage::Active
        } else if is_moved {
            Storage::Movable
        } else if needs.mortal.contains(id) {
            Storage::Removable
        } else {
            Storage::Fixed
        };
        let template = template(id, settings, glides, has_motion, block);
        let mut template_extras = vec![0; shape.motion_offset()];
        if has_motion {
            template_extras.extend(first_motion(settings, template.facing).words());
        }
        Self {
            settings: settings.clone(),
            template,
            template_extras,
            shape,
            storage,
            can_be_made: is_made && kind.has_class,
            is_avatar,
            is_updated: kind.is_updated,
            turn: None,
            glides,
            changes_speed,
            rotates: settings.has(Ability::Rotates),
            senses_ground: has_motion && settings.has(Ability::SensesGround),
            remembers_facing: facing_matters
                || needs.facing_read.contains(id)
                || storage == Storage::Active,
            meets: KindSet::default(),
            partners: 0,
            meets_sleepers: false,
            meets_movable: false,
            meets_edge,
            is_sought: false,
            inventory_slot: None,
            resource_limit: 0,
            singletons: kind.singletons.clone(),
            block,
        }
    }

    #[inline]
    pub fn is_active(&self) -> bool {
        self.storage == Storage::Active
    }

    pub fn can_be_movable(&self) -> bool {
        self.storage == Storage::Movable || (self.can_be_made && !self.is_active())
    }

    /// That of a new sprite with this `facing`.
    #[inline]
    pub fn first_motion(&self, facing: Facing) -> Motion {
        first_motion(&self.settings, facing)
    }

    /// The box of a `sprite` of this type.
    #[inline]
    pub fn rect(&self, sprite: Packed) -> Rect {
        Rect::new(sprite.point(), self.template.size)
    }

    #[inline]
    pub fn category(&self, sprite: Packed) -> Category {
        match self.settings.category {
            Category::Movable if sprite.has(Flags::FROM_AVATAR) => Category::FromAvatar,
            category => category,
        }
    }

    /// What a `sprite` of this type adds to the hash of what `viewer` can see.
    #[inline]
    pub fn layout_hash(&self, sprite: Packed, viewer: Player) -> u64 {
        if self.settings.is_hidden[viewer] {
            0
        } else {
            sprite.outward_hash()
        }
    }
}

fn first_motion(settings: &CommonSettings, facing: Facing) -> Motion {
    Motion {
        direction: facing.vector(),
        speed: settings.speed,
        rotation: settings.physics.rotation,
        ..Motion::default()
    }
}

fn template(
    kind: KindId,
    settings: &CommonSettings,
    glides: bool,
    has_motion: bool,
    block: i32,
) -> Body {
    let pixels = |cells: f64| ((f64::from(block) * cells) as u16).max(1);
    let (width, height) = settings.physics.scale;
    let has_stride = !has_motion && !settings.physics.is_continuous;
    let mut flags = Flags::default();
    flags.set(Flags::FRESH, glides && settings.waits_a_tick);
    flags.set(Flags::FROM_AVATAR, settings.is_from_avatar);
    flags.set(Flags::ORIENTED, settings.is_oriented);
    let no_facing = if settings.is_undecided {
        Facing::UNDECIDED
    } else {
        Facing::NONE
    };
    Body {
        at: Point::default(),
        last: Point::default(),
        clocks: Clocks {
            wait: settings.cooldown.saturating_sub(settings.head_start),
            ..Clocks::default()
        },
        facing: settings.facing.map_or(no_facing, Facing::of),
        size: Size {
            width: pixels(width),
            height: pixels(height),
        },
        stride: if has_stride {
            Stride::new(settings.speed, block)
        } else {
            Stride::NONE
        },
        health: settings.health,
        extras: 0,
        serial: 0,
        next: 0,
        last_contact: NOBODY,
        contacts: 0,
        kind,
        flags,
        origin: Origin::New,
        is_avatar: settings.controls.is_some(),
        has_motion,
        is_killed: false,
        was_pulled: false,
    }
}
