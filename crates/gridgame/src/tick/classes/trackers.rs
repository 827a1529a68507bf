//! Chasers that pick one sprite and follow it from tick to tick.

use crate::compile::TypeInfo;
use crate::sprite::{BodyId, ChaseTarget, Facing};
use crate::tick::Tick;
use crate::vgdl::KindId;

impl Tick<'_> {
    /// The way to the sprite that it follows, if there is one. It picks a new one of these `kinds`,
    /// the nearest or any, only when it stands on the old, even if that is dead.
    pub(super) fn track(
        &mut self,
        id: BodyId,
        info: &TypeInfo,
        kinds: &[KindId],
        picks_any: bool,
    ) -> Option<Facing> {
        let (at, mut target) = (self.body(id).at, self.target(id));
        let followed = target.active.map(|active| self.body(active as BodyId).at);
        let goal = match followed.or(target.at) {
            Some(goal) if goal != at => goal,
            _ => {
                self.list_targets_of_any(id, kinds);
                let chosen = match self.space.targets.all() {
                    all @ [_, ..] if picks_any => all[self.dice.next_below(all.len())],
                    _ => *self.nearest_targets(at, info, |_| true).first()?,
                };
                target.active = chosen.body;
                chosen.at
            }
        };
        target.at = Some(goal);
        let mut step = self.path_step(at, goal);
        match target.reachable {
            Some(earlier_goal) if step.is_none() => step = self.path_step(at, earlier_goal),
            _ => target.reachable = Some(goal),
        }
        self.set_target(id, target);
        Some(step.map_or(Facing::NONE, Facing::of))
    }

    /// Makes each chase target name its sprite by the number that the next tick will give it.
    pub(in crate::tick) fn renumber_targets(&mut self) {
        let mut numbers = std::mem::take(&mut self.space.active_numbers);
        numbers.clear();
        numbers.resize(self.space.bodies.len(), None);
        for (&avatar, player) in self.avatars[..self.world.players].iter().zip(0..) {
            numbers[avatar] = Some(player);
        }
        let (mut active_types, mut stored) =
            (self.space.active_types, self.world.players as u32 - 1);
        while let Some(kind) = active_types.pop_first() {
            for (id, body) in self.space.listed(kind) {
                if !body.is_killed && !self.avatars.contains(&id) {
                    stored += 1;
                    numbers[id] = Some(stored);
                }
            }
        }
        for id in 0..self.space.bodies.len() {
            if self.info_of(id).shape.has_target
                && let target = self.target(id)
                && let Some(followed) = target.active.map(|active| active as BodyId)
            {
                let (at, active) = (Some(self.body(followed).at), numbers[followed]);
                self.set_target(
                    id,
                    ChaseTarget {
                        at,
                        active,
                        ..target
                    },
                );
            }
        }
        self.space.active_numbers = numbers;
    }

    fn target(&self, id: BodyId) -> ChaseTarget {
        ChaseTarget::read(&self.space.extras[self.first_target_word(id)..])
    }

    pub(in crate::tick) fn set_target(&mut self, id: BodyId, target: ChaseTarget) {
        let first = self.first_target_word(id);
        target.write(&mut self.space.extras[first..]);
    }

    fn first_target_word(&self, id: BodyId) -> usize {
        self.body(id).extras as usize + self.info_of(id).shape.target_offset()
    }
}
