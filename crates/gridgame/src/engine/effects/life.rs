//! Effects that remove, add or replace sprites.

use crate::engine::Facing;
use crate::engine::body::BodyId;
use crate::engine::packed::Flags;
use crate::engine::tick::Tick;
use crate::vgdl::{KindId, Life, Manner, Site, Test};

impl Tick<'_> {
    /// Says whether it scores.
    #[inline]
    pub(super) fn apply_life(&mut self, life: &Life, id: BodyId, second: Option<BodyId>) -> bool {
        let (other, at) = (second.unwrap_or(id), self.body(id).at);
        match *life {
            Life::Kill(test) => {
                if !self.passes(test, id, other) {
                    // `killIfAlive` alone scores whether or not it kills.
                    return matches!(test, Test::SecondAlive);
                }
                self.kill(id);
            }
            Life::KillBoth => {
                self.kill(id);
                self.kill(other);
            }
            Life::KillAll(kind) => self.kill_all(kind),
            Life::Clone => self.spawn(self.body(id).kind, Site::OnFirst, id, other),
            Life::Spawn {
                kind,
                probability,
                site,
                test,
            } => {
                let spawns =
                    self.dice.next_fraction() < probability && self.passes(test, id, other);
                if spawns {
                    self.spawn(kind, site, id, other);
                }
                return spawns || matches!(test, Test::Always);
            }
            Life::Transform(kind, manner) => {
                if !self.body(id).is_disabled() {
                    let new = self.create(kind, at);
                    self.transform(id, new, manner, second);
                }
            }
            Life::TransformAll { from, to, manner } => self.for_each_of(from, |tick, old| {
                let new = tick.force_create(to, tick.body(old).at);
                tick.transform(old, new, manner, second);
            }),
            Life::TransformIfCount {
                counted,
                least,
                most,
                then,
                otherwise,
                manner,
            } => {
                let holds = (least..=most).contains(&(self.count(counted) as i32));
                let kind = if holds { Some(then) } else { otherwise };
                let new = kind.and_then(|kind| self.force_create(kind, at));
                self.transform(id, new, manner, second);
                return holds;
            }
            Life::TransformToRelative(family, manner) => {
                let new = self
                    .any_relative(family)
                    .and_then(|kind| self.create(kind, at));
                self.transform(id, new, manner, second);
            }
            Life::TransformToSingleton {
                kind,
                ousted,
                faces_second,
            } => {
                self.for_each_of(kind, |tick, old| _ = tick.convert(old, ousted));
                if let Some(new) = self.convert(id, kind).filter(|_| faces_second) {
                    self.body_mut(new).facing = self.body(other).facing.reversed();
                    self.body_mut(new).flags.set(Flags::ORIENTED, true);
                }
            }
        }
        true
    }

    /// If it holds, this also spends what `test` says.
    #[inline(always)]
    fn passes(&mut self, test: Test, id: BodyId, other: BodyId) -> bool {
        let (first, second) = (self.body(id), self.body(other));
        match test {
            Test::Always => true,
            Test::HasAtMost { resource, limit } => self.held(id, resource) <= limit,
            Test::HasAtLeast {
                resource,
                limit,
                spends,
            } => self.pay(id, resource, limit, spends),
            Test::SecondHasAtLeast {
                resource,
                limit,
                spends,
            } => self.pay(other, resource, limit, spends),
            Test::SecondFromAbove => {
                first.last.y > second.last.y + self.world.grid.block / 2
                    && second.at.y > second.last.y
            }
            Test::SecondAlive => !second.is_killed,
            Test::Frontal(wanted) => {
                let (own, against) = (first.heading(), second.heading().reversed());
                own == Facing::NONE || (own.unit() == against.unit()) == wanted
            }
        }
    }

    fn spawn(&mut self, kind: KindId, site: Site, first: BodyId, second: BodyId) {
        let (grid, second) = (&self.world.grid, self.body(second));
        let point = match site {
            Site::OnFirst => self.body(first).at,
            Site::BySecond { behind: true, .. } if grid.overlap(second.at, second.last) => return,
            Site::BySecond { behind, beside } => {
                let point = if behind { second.last } else { second.at };
                beside.map_or(point, |way| point.moved(way, grid.block))
            }
        };
        if let Some(new) = self.create(kind, point) {
            self.arrive(new);
        }
    }

    /// Any other member of the family, which as in GVGAI may be an ancestor.
    fn any_relative(&mut self, family: KindId) -> Option<KindId> {
        let members = self.world.census.members(family);
        let chosen = (members.len() > 1).then(|| self.dice.next_below(members.len() - 1))?;
        members
            .iter()
            .copied()
            .filter(|&kind| kind != family)
            .nth(chosen)
    }

    /// Replaces `old` by `new`, if that could be made.
    fn transform(
        &mut self,
        old: BodyId,
        new: Option<BodyId>,
        manner: Manner,
        second: Option<BodyId>,
    ) {
        let Some(new) = new else {
            return;
        };
        let (before, body) = (*self.body(old), self.body_mut(new));
        let lacks_facing =
            before.is_oriented() && body.is_oriented() && body.facing == Facing::NONE;
        if manner.keeps_facing || lacks_facing {
            body.facing = before.facing;
        }
        body.health = before.health;
        self.succeed(old, new);
        if let Some(second) = second.filter(|_| manner.kills_second) {
            self.remove(second);
        }
    }

    /// `transformToSingleton`'s way to replace a sprite: it always keeps a facing, and never health.
    fn convert(&mut self, old: BodyId, kind: KindId) -> Option<BodyId> {
        let before = *self.body(old);
        let new = self.create(kind, before.at)?;
        if before.is_oriented() && self.body(new).is_oriented() {
            self.body_mut(new).facing = before.facing;
        }
        self.succeed(old, new);
        Some(new)
    }

    /// `new` takes over where `old` came from, its resources, and the player's keys.
    fn succeed(&mut self, old: BodyId, new: BodyId) {
        self.body_mut(new).last = self.body(old).last;
        self.hand_over_purse(old, new);
        if self.body(old).is_avatar && self.body(new).is_avatar {
            // The one that was steered may live on, if it is not the one replaced.
            self.space.cast.insert(self.body(self.avatar).kind);
            self.avatar = new;
            self.remove(old);
        } else {
            self.kill(old);
        }
        self.arrive(new);
    }
}
