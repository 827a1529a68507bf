//! Chasers that pick one sprite and follow it from tick to tick.

use super::chasers::Scope;
use crate::engine::Facing;
use crate::engine::body::BodyId;
use crate::engine::record::Quarry;
use crate::engine::tick::Tick;
use crate::vgdl::Hunting;

impl Tick<'_> {
    /// The way to its quarry, if it has one. It picks a new one only when it stands on the old,
    /// even if that is dead.
    pub(super) fn track(&mut self, id: BodyId, hunting: &Hunting) -> Option<Facing> {
        let (at, mut quarry) = (self.body(id).at, self.quarry(id));
        let followed = quarry.actor.map(|actor| self.body(actor as BodyId).at);
        let goal = match followed.or(quarry.at) {
            Some(goal) if goal != at => goal,
            _ => {
                self.list_targets(id, hunting.target, Scope::OwnAndFamily);
                let targets = &mut self.space.targets;
                let chosen = match targets.all().len() {
                    count @ 1.. if hunting.picks_any => targets.all()[self.dice.next_below(count)],
                    _ => *targets.nearest(at, |_| true).first()?,
                };
                quarry.actor = chosen.body;
                chosen.at
            }
        };
        quarry.at = Some(goal);
        let mut step = self.path_step(at, goal);
        match quarry.reachable {
            Some(earlier_goal) if step.is_none() => step = self.path_step(at, earlier_goal),
            _ => quarry.reachable = Some(goal),
        }
        self.set_quarry(id, quarry);
        Some(step.map_or(Facing::NONE, Facing::of))
    }

    /// Makes each quarry name its sprite by the number that the next tick will give it.
    pub fn renumber_quarries(&mut self) {
        let mut numbers = std::mem::take(&mut self.space.actor_numbers);
        numbers.clear();
        numbers.resize(self.space.bodies.len(), None);
        numbers[self.avatar] = Some(0);
        let (mut cast, mut stored) = (self.space.cast, 0);
        while let Some(kind) = cast.pop_first() {
            for (id, body) in self.space.enrolled(kind) {
                if !body.is_killed && id != self.avatar {
                    stored += 1;
                    numbers[id] = Some(stored);
                }
            }
        }
        for id in 0..self.space.bodies.len() {
            if self.traits_of(id).shape.has_quarry
                && let quarry = self.quarry(id)
                && let Some(followed) = quarry.actor.map(|actor| actor as BodyId)
            {
                let (at, actor) = (Some(self.body(followed).at), numbers[followed]);
                self.set_quarry(
                    id,
                    Quarry {
                        at,
                        actor,
                        ..quarry
                    },
                );
            }
        }
        self.space.actor_numbers = numbers;
    }

    fn quarry(&self, id: BodyId) -> Quarry {
        Quarry::read(&self.space.extras[self.first_quarry_word(id)..])
    }

    pub fn set_quarry(&mut self, id: BodyId, quarry: Quarry) {
        let first = self.first_quarry_word(id);
        quarry.write(&mut self.space.extras[first..]);
    }

    fn first_quarry_word(&self, id: BodyId) -> usize {
        self.body(id).extras as usize + usize::from(self.traits_of(id).shape.purse_words)
    }
}
