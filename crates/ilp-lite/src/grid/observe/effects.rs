//! Works out which change is due to which step.

use super::changes::Changes;
use super::explain::Explainer;
use super::history::Tick;
use super::rows::Explained;
use crate::grid::frame::{Type, types_in};
use crate::grid::rule::{AHEAD, AVATAR, Effect, HERE, MOVES};

/// Puts the changes in the steps' own cells down to them: first the moves, then what became of the
/// movers, and then the rest.
pub(super) fn attribute(steps: &mut [Explained], changes: &mut Changes<'_>) {
    let is_moving_object = |it: &&Explained| it.step.has(MOVES) && !it.step.has(AVATAR);
    for Explained { step, .. } in steps.iter().filter(is_moving_object) {
        changes.at(step.cell).expect(step.kind, false);
    }
    for Explained { step, .. } in steps.iter().filter(is_moving_object) {
        if let Some(target) = step.target {
            changes.at(target).expect(step.kind, true);
        }
    }
    for Explained { step, effects } in steps.iter_mut().filter(|it| !it.step.has(AVATAR)) {
        let Some(change) = step.end().map(|it| changes.at(it)) else {
            effects.push(Effect::Vanishes);
            continue;
        };
        if change.missing() >> step.kind & 1 == 1 {
            change.expect(step.kind, false);
            let successor = types_in(change.extra()).next();
            successor.inspect(|&kind| change.expect(kind, true));
            effects.push(successor.map_or(Effect::Vanishes, Effect::Becomes));
        }
    }
    for Explained { step, effects } in steps.iter_mut() {
        if let Some(target) = step.target {
            let (missing, extra) = changes.at(target).settle();
            effects.extend(types_in(missing & step.facts[AHEAD]).map(Effect::Removes));
            effects.extend(types_in(extra).map(Effect::Creates));
        }
    }
    for Explained { step, effects } in steps {
        let (missing, extra) = changes.at(step.cell).settle();
        effects.extend(types_in(missing & step.facts[HERE]).map(Effect::RemovesHere));
        effects.extend(types_in(extra).map(Effect::CreatesHere));
    }
}

impl Explainer {
    pub(super) fn attribute_to_avatar(
        &self,
        Explained { step, effects }: &mut Explained,
        tick: Tick<'_>,
    ) {
        let Some(new) = tick.after.readout.avatar else {
            return effects.push(Effect::Vanishes);
        };
        if new.kind != step.kind {
            effects.push(Effect::Becomes(new.kind));
        }
        if self.info.slides(new.kind) && step.direction.is_some() && new.heading != step.direction {
            effects.extend(new.heading.map(|it| Effect::Turns(it as u8)));
        }
        if new.cell != step.cell && Some(new.cell) != step.target {
            let cells = &tick.before.cells;
            let count = |kind: &Type| cells.iter().filter(|it| *it >> kind & 1 == 1).count();
            let rarest = types_in(cells[new.cell as usize] & !self.info.ignored).min_by_key(count);
            effects.extend(rarest.map(Effect::Teleports));
        }
        let (old, new) = (&tick.before.readout.held, &tick.after.readout.held);
        let resources = old
            .iter()
            .chain(new.iter())
            .fold(0, |all, it| all | 1 << it.0);
        for resource in types_in(resources) {
            let gain = new.get(resource).saturating_sub(old.get(resource));
            effects.extend((gain != 0).then_some(Effect::Gains(resource, gain)));
        }
    }

    /// The effects that any step of the tick may have had.
    pub(super) fn shared_effects(
        &mut self,
        changes: &mut Changes<'_>,
        tick: Tick<'_>,
    ) -> Vec<Effect> {
        let (mut effects, mut settled) = (Vec::new(), Vec::new());
        for kind in types_in(changes.cells.iter().fold(0, |all, it| all | it.missing())) {
            let mut pairs = tick.before.cells.iter().zip(&tick.after.cells);
            if pairs.any(|(old, new)| (old & new) >> kind & 1 == 1) {
                continue;
            }
            let left = changes
                .cells
                .iter()
                .filter(|it| it.missing() >> kind & 1 == 1);
            let successor = types_in(left.clone().fold(!0, |all, it| all & it.extra())).next();
            // An object that has only moved is extra somewhere.
            if successor.is_some() || tick.after.present() >> kind & 1 == 0 {
                self.cleared |= 1 << kind;
                effects
                    .push(successor.map_or(Effect::Clears(kind), |it| Effect::Replaces(kind, it)));
                settled.extend(left.map(|it| it.cell));
            }
        }
        for cell in settled {
            changes.at(cell).settle();
        }
        let points = tick
            .after
            .readout
            .score
            .saturating_sub(tick.before.readout.score);
        effects.extend((points != 0).then_some(Effect::Scores(points)));
        effects.sort_unstable();
        effects
    }
}
