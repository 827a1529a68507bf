//! Explains a tick as steps and their effects, and infers what one frame does not show.

use search_core::grid::{Action, Direction};

use super::cases::{add_cases, position_case};
use super::changes::Changes;
use super::effects::attribute;
use super::history::Tick;
use super::rows::{Explained, is_tangled, pusher_of};
use super::tracker::Tracker;
use crate::grid::evidence::{Case, Evidence};
use crate::grid::frame::{Keys, Past, Sprite, Types, types_in};
use crate::grid::rule::{
    AVATAR, BUMPS, Context, EDGE, Effect, FLAGS, MODES, MOVES, PRESENT, PUSHED, Topic,
};
use crate::grid::step::{Step, TypeInfo};

/// Explains ticks. It gets better at that as it sees what can slide and be pushed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explainer {
    pub info: TypeInfo,
    /// What each type of object has pushed. The last entry is for any avatar.
    pub(super) pushable: [Types; 64],
    /// The types that have gone from the whole grid at once.
    pub(super) cleared: Types,
}

pub struct Explanation {
    pub cases: Vec<Case>,
    /// The types that appeared or went in the tick.
    pub changed: Types,
    /// Those of them for which no step accounts.
    pub unexplained: Types,
}

impl Explainer {
    /// One that knows what `evidence` shows.
    pub fn new(info: TypeInfo, evidence: &Evidence) -> Self {
        let (mut pushable, mut cleared) = ([0; 64], 0);
        for example in evidence.examples() {
            for &effect in example.effects() {
                match effect {
                    Effect::Pushes(kind) => {
                        pushable[pusher_of(&example.contexts[0].facts)] |= 1 << kind
                    }
                    Effect::Clears(kind) | Effect::Replaces(kind, _) => cleared |= 1 << kind,
                    _ => {}
                }
            }
        }
        Self {
            info,
            pushable,
            cleared,
        }
    }

    /// Explains `tick`, and moves `tracker` on to its end.
    pub fn explain(&mut self, tracker: &mut Tracker, tick: Tick<'_>) -> Explanation {
        self.notice_avatar(tick);
        let mut changes = Changes::new(tick, self.info.ignored);
        let changed = changes.types();
        let rows = self.rows(tracker, tick, &changes);
        let context = |step: &Step| {
            let held = step.has(AVATAR).then_some(&tick.before.readout.held);
            Context {
                facts: step.facts,
                amounts: held.cloned().unwrap_or_default(),
            }
        };

        let (mut cases, is_tangled) = (Vec::new(), is_tangled(&rows));
        for row in rows.iter().filter(|row| row[0].step.has(MOVES | BUMPS)) {
            let mut contexts: Vec<_> = row.iter().map(|it| context(&it.step)).collect();
            contexts.iter_mut().for_each(|it| it.facts[FLAGS] &= !MODES);
            let stopped = row[0].step.has(BUMPS).then_some(Effect::Stopped);
            add_cases(&mut cases, Topic::Row, contexts, Vec::from_iter(stopped));
        }
        let mut steps: Vec<_> = rows.into_iter().flatten().collect();
        attribute(&mut steps, &mut changes);
        if let Some(first) = steps.first_mut().filter(|it| it.step.has(AVATAR)) {
            self.attribute_to_avatar(first, tick);
        }
        let mut unexplained = changes.types();
        let shared = self.shared_effects(&mut changes, tick);
        // `Clears` also fits a flash that fades, so it accounts for nothing here.
        for effect in shared
            .iter()
            .filter(|it| matches!(it, Effect::Replaces(..)))
        {
            unexplained &= !effect.changed_types();
        }
        self.track(tracker, &steps, &mut changes, tick);

        let mut contexts: Vec<_> = steps.iter().map(|it| context(&it.step)).collect();
        for (Explained { mut effects, .. }, context) in steps.into_iter().zip(&contexts) {
            effects.sort_unstable();
            add_cases(&mut cases, Topic::Step, vec![context.clone()], effects);
        }
        if self.cleared != 0 {
            let present = tick.before.present() & self.cleared;
            contexts
                .iter_mut()
                .for_each(|it| it.facts[PRESENT] = present);
        }
        add_cases(&mut cases, Topic::Tick, contexts, shared);
        if is_tangled {
            cases.clear();
        }
        if !tracker.has_lost_sight || tick.after.readout.status.is_over() {
            cases.extend(position_case(tick.after, self.info.ignored));
        }
        Explanation {
            cases,
            changed,
            unexplained,
        }
    }

    /// Notes the avatar's keys, and whether it slides or wraps around.
    fn notice_avatar(
        &mut self,
        Tick {
            before,
            action,
            after,
        }: Tick<'_>,
    ) {
        let Some(old) = before.readout.avatar else {
            return;
        };
        let keys = &mut self.info.keys[usize::from(old.kind)];
        if *keys != Some(Keys::NONE) {
            *keys = Some(before.readout.keys);
        }
        let pressed = self.info.keys_of(old.kind).filter(action);
        let Some(new) = after.readout.avatar.filter(|new| new.cell != old.cell) else {
            return;
        };
        let leads_there = |&way: &Direction| before.grid.next(old.cell, way).0 == new.cell;
        let pressed_way = pressed.direction().filter(leads_there);
        let Some(way) = pressed_way.or(old.heading.filter(leads_there)) else {
            return;
        };
        self.info.wraps |= before.grid.next(old.cell, way).1;
        if pressed == Action::Nil {
            self.info.sliding |= 1 << old.kind;
        } else if pressed_way.is_none() && pressed != Action::Use && self.info.slides(old.kind) {
            // The game offers keys that a sliding avatar does not obey.
            self.info.keys[usize::from(old.kind)] = Some(Keys::NONE);
        }
    }

    fn track(
        &mut self,
        tracker: &mut Tracker,
        steps: &[Explained],
        changes: &mut Changes<'_>,
        tick: Tick<'_>,
    ) {
        let mut sliders = Vec::new();
        // An object that is missing here and extra next door has moved by itself.
        for arrival in changes.cells.clone() {
            for kind in types_in(arrival.extra()) {
                let origin = |it: Direction| tick.before.grid.next(arrival.cell, it.opposite()).0;
                let has_left = |&it: &Direction| {
                    let (cell, was_tracked) = (origin(it), self.info.slides(kind));
                    let change = if was_tracked {
                        changes.whole(cell)
                    } else {
                        *changes.at(cell)
                    };
                    change.missing() >> kind & 1 == 1
                };
                if let Some(heading) = Direction::ALL.into_iter().find(has_left) {
                    self.info.sliding |= 1 << kind;
                    sliders.push(Sprite {
                        cell: arrival.cell,
                        kind,
                        heading: Some(heading),
                        past: Past::Old,
                    });
                }
            }
        }
        for Explained { step, effects } in steps {
            step.set_going(effects, |it| {
                if self.info.slides(it.kind)
                    && tick.after.cells[it.cell as usize] >> it.kind & 1 == 1
                {
                    sliders.push(it);
                }
            });
        }
        sliders.sort_by_key(|it| (it.cell, it.kind));
        sliders.dedup_by_key(|it| (it.cell, it.kind));
        let avatar = steps
            .first()
            .filter(|it| it.step.has(AVATAR))
            .zip(tick.after.readout.avatar);
        let avatar_past = avatar.map_or(Past::Old, |(it, new)| {
            self.info.past_of(new.kind, &it.step, &it.effects)
        });
        let goes_off = |it: &Explained| {
            it.step.has(PUSHED) && it.step.has(EDGE) && it.effects.contains(&Effect::Vanishes)
        };
        let has_lost_sight = tracker.has_lost_sight || steps.iter().any(goes_off);
        *tracker = Tracker {
            sliders,
            avatar_past,
            has_lost_sight,
        };
    }
}
