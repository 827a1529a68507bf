//! What the rules can do to each sprite type. A state stores no more than this calls for.

use crate::vgdl::{Ability, Change, Description, Effect, KindId, KindSet, Kinds, Who};

#[derive(Default)]
pub struct Needs {
    /// They can appear during play.
    pub made: KindSet,
    pub mortal: KindSet,
    /// An effect can move or turn them.
    pub moved: KindSet,
    /// Even if they are not oriented, another sprite can be given their facing.
    pub facing_copied: KindSet,
    /// Even if they are not oriented, the signs of their facing are read.
    pub facing_read: KindSet,
    /// An effect can make them oriented.
    pub given_facing: KindSet,
    pub given_speed: KindSet,
    pub top_given_speed: f64,
    pub changing_health: KindSet,
    pub holding_resources: KindSet,
    /// An effect can change what they spawn.
    pub changing_products: KindSet,
    /// A chaser can follow one of them.
    pub tracked: KindSet,
    /// Meeting the avatar can replace a sprite, so that it meets more types in one tick.
    pub avatar_transforms: bool,
    /// An effect can replace them.
    pub transformed: KindSet,
    /// The resources of which a sprite can come to hold any.
    pub resources: KindSet,
    /// Something other than a speed or a slant can take a sprite between cells.
    pub leaves_cells: bool,
    /// Every sprite that can move or turn needs an exact velocity.
    pub has_velocities: bool,
    /// Some type is not the size of a cell.
    pub has_sizes: bool,
    /// An effect can move them other than along a row or column, or by their own way.
    jumping: KindSet,
    pushing: KindSet,
    /// For each type, those that it can become.
    successors: Vec<KindSet>,
}

impl Needs {
    pub fn of(rules: &Description) -> Self {
        let kinds = &rules.kinds;
        let mut needs = Self {
            successors: vec![KindSet::default(); kinds.all().len()],
            ..Self::default()
        };
        for (kind, id) in kinds.all().iter().zip(0..) {
            let physics = &kind.settings.physics;
            needs.has_sizes |= physics.scale != (1.0, 1.0);
            needs.has_velocities |=
                physics.is_continuous || physics.is_stationary || needs.has_sizes;
            for &ability in &kind.settings.abilities {
                needs.note_ability(ability, id, kinds);
            }
        }
        // Each `EOS` rule repeats its type's effects, which adds nothing here.
        let mut edges_seen = KindSet::default();
        for rule in &rules.interactions {
            if rule.second.is_none() {
                if edges_seen.contains(rule.first) {
                    continue;
                }
                edges_seen.insert(rule.first);
            }
            for effect in &*rule.effects {
                needs.note_effect(effect, [Some(rule.first), rule.second], kinds);
            }
        }
        for timer in &rules.timers {
            needs.note_effect(&timer.effect, [timer.subject, None], kinds);
        }
        while needs.pass_on_to_successors(kinds) {}
        needs.facing_read = needs.facing_read.or(needs.pushing.and(needs.jumping));
        needs
    }

    /// Whether a sprite can come to have a slanted facing.
    pub fn has_slants(&self) -> bool {
        self.pushing.and(self.jumping) != KindSet::default()
    }

    fn note_ability(&mut self, ability: Ability, id: KindId, kinds: &Kinds) {
        match ability {
            Ability::Makes(product) => self.made.insert(product),
            Ability::Tracks(family) => self.tracked.extend(&kinds[family].family),
            // An avatar can come to shoot along that diagonal.
            Ability::PicksFacing => {
                self.jumping.insert(id);
                self.leaves_cells = true;
            }
            Ability::NeedsVelocity | Ability::Rotates | Ability::SensesGround => {
                self.has_velocities = true;
            }
            Ability::Acts
            | Ability::Counts
            | Ability::Spawns
            | Ability::SwapsProduct
            | Ability::PicksProduct
            | Ability::FindsPaths
            | Ability::ReadsTick
            | Ability::RollsSecondDice => {}
        }
    }

    /// The `sides` are the families of the effect's first and second sprite.
    fn note_effect(&mut self, effect: &Effect, sides: [Option<KindId>; 2], kinds: &Kinds) {
        let family = |kind: Option<KindId>| kind.map_or(&[][..], |kind| &kinds[kind].family);
        let [firsts, seconds] = sides.map(family);
        let types = |who| match who {
            Who::First => firsts.to_vec(),
            Who::Second => seconds.to_vec(),
            Who::Kind(kind) => vec![kind],
            Who::Family(kind) => kinds[kind].family.clone(),
        };
        for &change in &effect.changes {
            match change {
                Change::Kills(who) => self.mortal.extend(types(who)),
                Change::Makes(who) => self.made.extend(types(who)),
                Change::Replaces(who, successor) => {
                    let mut both = firsts.iter().chain(seconds);
                    self.avatar_transforms |= both.any(|&kind| kinds[kind].is_avatar());
                    self.made.insert(successor);
                    for kind in types(who) {
                        self.mortal.insert(kind);
                        self.transformed.insert(kind);
                        self.successors[usize::from(kind)].insert(successor);
                    }
                }
                Change::Moves => self.moved.extend(firsts),
                Change::Jumps => {
                    self.moved.extend(firsts);
                    self.jumping.extend(firsts);
                }
                Change::FollowsSecond => {
                    self.moved.extend(firsts);
                    self.pushing.extend(seconds);
                }
                Change::LeavesCells => self.leaves_cells = true,
                Change::CopiesFacing(who) => self.facing_copied.extend(types(who)),
                Change::ReadsFacing(who) => self.facing_read.extend(types(who)),
                Change::MakesOriented(who) => self.given_facing.extend(types(who)),
                Change::SetsSpeed(who, speed) => {
                    self.top_given_speed = self.top_given_speed.max(speed);
                    self.leaves_cells |= speed.fract() != 0.0;
                    self.given_speed.extend(types(who));
                }
                Change::SetsVelocity(who) => {
                    self.has_velocities = true;
                    self.moved.extend(types(who));
                    self.given_speed.extend(types(who));
                }
                Change::ReadsVelocity(who) => {
                    self.has_velocities = true;
                    self.facing_copied.extend(types(who));
                }
                Change::ChangesHealth(who) => self.changing_health.extend(types(who)),
                Change::GivesResource(resource) => {
                    self.resources.insert(resource);
                    self.holding_resources.extend(firsts);
                }
                Change::CollectsFirst => {
                    let worths = firsts.iter().filter_map(|&it| kinds[it].settings.worth);
                    self.resources.extend(worths.map(|(resource, _)| resource));
                    self.holding_resources.extend(seconds);
                }
                Change::ChangesProducts(who) => self.changing_products.extend(types(who)),
                // A sprite that nothing else moves is already where these put it.
                Change::StepsBack | Change::UndoesAllBut(_) | Change::StartsTimer => {}
            }
        }
    }

    /// A transformed sprite keeps its health, its resources and where it came from. Says whether
    /// that added anything.
    fn pass_on_to_successors(&mut self, kinds: &Kinds) -> bool {
        let before = [self.changing_health, self.holding_resources, self.jumping];
        for (mut successors, source) in self.successors.iter().copied().zip(0..) {
            for set in [
                &mut self.changing_health,
                &mut self.holding_resources,
                &mut self.jumping,
            ] {
                if set.contains(source) {
                    *set = set.or(successors);
                }
            }
            while let Some(successor) = successors.pop_first() {
                if kinds[successor].settings.health != kinds[source].settings.health {
                    self.changing_health.insert(successor);
                }
            }
        }
        before != [self.changing_health, self.holding_resources, self.jumping]
    }
}
