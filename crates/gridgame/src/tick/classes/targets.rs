//! The sprites that the chasers of one type look at, and which of them are nearest.

use crate::compile::TypeInfo;
use crate::sprite::{BodyId, Point};
use crate::tick::{LOOKS_IN_A_UNIT, Tick};
use crate::vgdl::KindId;

/// Which sprites of a type a chaser looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Those of just that type, or if there is none, its family.
    OwnOrFamily,
    /// Those of just that type, and then its family. That lists some twice, which weights the dice.
    OwnAndFamily,
}

#[derive(Clone, Copy)]
pub struct Target {
    pub at: Point,
    /// Its body, if it is an active sprite.
    pub body: Option<u32>,
    /// Its place in GVGAI's order.
    order: u32,
}

#[derive(Default)]
pub struct Targets {
    /// In GVGAI's order until the first search, and then by row.
    all: Vec<Target>,
    is_by_row: bool,
    nearest: Vec<Target>,
}

impl Targets {
    #[inline]
    pub fn clear(&mut self) {
        self.all.clear();
        self.is_by_row = false;
    }

    #[inline]
    pub fn push(&mut self, at: Point, body: Option<u32>) {
        let order = self.all.len() as u32;
        self.all.push(Target { at, body, order });
    }

    #[inline]
    pub fn all(&self) -> &[Target] {
        &self.all
    }

    /// What [`Tick::nearest_targets`] gave.
    #[inline]
    pub fn last_found(&self) -> &[Target] {
        &self.nearest
    }

    /// As the crow flies. Gives how many it has looked at.
    fn find_nearest_straight(&mut self, at: Point, sees: impl Fn(Point) -> bool) -> usize {
        let seen = self.all.iter().filter(|it| sees(it.at));
        let least = seen.clone().map(|it| at.squared_distance_to(it.at)).min();
        self.nearest
            .extend(seen.filter(|it| Some(at.squared_distance_to(it.at)) == least));
        self.all.len()
    }

    /// Along the rows and columns. Gives how many it has looked at.
    fn find_nearest(&mut self, at: Point, sees: impl Fn(Point) -> bool) -> usize {
        if !std::mem::replace(&mut self.is_by_row, true) {
            self.all.sort_unstable_by_key(|target| target.at.y);
        }
        let (mut least, mut looked_at) = (i32::MAX, 0);
        // Says whether targets in rows as far away as this one's can still matter.
        let mut consider = |target: &Target| {
            let distance = at.distance_to(target.at);
            looked_at += 1;
            if distance <= least && sees(target.at) {
                if distance < std::mem::replace(&mut least, distance) {
                    self.nearest.clear();
                }
                self.nearest.push(*target);
            }
            (target.at.y - at.y).abs() <= least
        };
        let (above, below) = self
            .all
            .split_at(self.all.partition_point(|it| it.at.y < at.y));
        let (mut above, mut below) = (above.iter().rev(), below.iter());
        loop {
            if !above.next().is_some_and(&mut consider) {
                below.all(consider);
                break;
            }
            if !below.next().is_some_and(&mut consider) {
                above.all(consider);
                break;
            }
        }
        self.nearest.sort_unstable_by_key(|target| target.order);
        looked_at
    }
}

impl Tick<'_> {
    /// Fills the workspace's `targets`. Chasers of one type share the list, unless they are on it.
    #[inline(always)]
    pub(super) fn list_targets(&mut self, id: BodyId, target: KindId, scope: Scope) {
        if self.space.targets.all.is_empty()
            || self.world.families[target].ranks[usize::from(self.body(id).kind)].is_some()
        {
            self.list_targets_anew(target, scope);
        }
    }

    /// Lists the sprites of one of these types. Of several, chance picks one.
    #[inline]
    pub(super) fn list_targets_of_any(&mut self, id: BodyId, kinds: &[KindId]) {
        if let &[only] = kinds {
            return self.list_targets(id, only, Scope::OwnAndFamily);
        }
        let chosen = kinds[self.roll_second_dice(|dice| dice.next_below(kinds.len()))];
        self.list_targets_anew(chosen, Scope::OwnAndFamily);
    }

    fn list_targets_anew(&mut self, target: KindId, scope: Scope) {
        let mut targets = std::mem::take(&mut self.space.targets);
        targets.clear();
        if !self.is_over_limit() {
            self.for_each_place(target, |at, body| targets.push(at, body));
            if scope == Scope::OwnAndFamily || targets.all.is_empty() {
                for &kind in &self.world.families[target].members {
                    self.for_each_place(kind, |at, body| targets.push(at, body));
                }
            }
        }
        self.spend(targets.all.len() / LOOKS_IN_A_UNIT);
        self.space.targets = targets;
    }

    /// The nearest of the listed targets that a chaser `sees` from `at`, in GVGAI's order.
    #[inline]
    pub(super) fn nearest_targets(
        &mut self,
        at: Point,
        info: &TypeInfo,
        sees: impl Fn(Point) -> bool,
    ) -> &[Target] {
        let (may_search, targets) = (!self.is_over_limit(), &mut self.space.targets);
        targets.nearest.clear();
        if let [only] = targets.all[..] {
            targets.nearest.extend(sees(only.at).then_some(only));
        } else if may_search {
            let looked_at = match info.settings.physics.is_continuous {
                true => targets.find_nearest_straight(at, sees),
                false => targets.find_nearest(at, sees),
            };
            self.spend(looked_at / LOOKS_IN_A_UNIT);
        }
        &self.space.targets.nearest
    }
}
