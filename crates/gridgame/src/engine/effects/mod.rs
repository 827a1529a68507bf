//! Runs the effects of a tick in GVGAI's order, but visits only the sprites that are in contact.
//!
//! That order is: interaction by interaction; in each, effect by effect; for each, the first
//! sprites by type and age; for each of those, the second sprites that it overlaps just then.

mod life;
mod movement;

use smallvec::SmallVec;

use super::contacts::Contact;
use super::tick::{BodyId, Tick};
use crate::JavaRandom;
use crate::vgdl::{Change, Effect};

impl Tick<'_> {
    #[inline]
    pub(super) fn run_interactions(&mut self, dice: &mut JavaRandom) {
        let mut next = 0;
        while let Some(interaction) = self
            .contacts
            .iter()
            .map(|contact| contact.pairing.interaction)
            .filter(|&number| number >= next)
            .min()
        {
            for effect in &self.world.interactions[usize::from(interaction)].effects {
                for _ in 0..effect.repeat {
                    if !self.run_effect(interaction, effect, dice) {
                        break;
                    }
                }
            }
            next = interaction + 1;
        }
    }

    /// Runs `effect` once over all its contacts, and says whether there were any.
    #[inline]
    fn run_effect(&mut self, interaction: u16, effect: &Effect, dice: &mut JavaRandom) -> bool {
        // A sprite that this run creates takes no part in it.
        let first_unborn = self.next_serial;
        let mut done = None;
        let mut seconds = SmallVec::<[(u64, u32); 16]>::new();
        loop {
            let mut next: Option<(u64, u32)> = None;
            for contact in self
                .contacts
                .iter()
                .filter(|contact| contact.pairing.interaction == interaction)
            {
                let &Contact {
                    first,
                    second,
                    pairing,
                } = contact;
                let [first_serial, second_serial] =
                    [first, second].map(|body| self.bodies[body as usize].serial);
                let turn = turn_of(pairing.first_rank, first_serial);
                if first_serial.max(second_serial) >= first_unborn || Some(turn) <= done {
                    continue;
                }
                if next.is_none_or(|(earliest, _)| turn < earliest) {
                    next = Some((turn, first));
                    seconds.clear();
                }
                if next == Some((turn, first)) {
                    seconds.push((turn_of(pairing.second_rank, second_serial), second));
                }
            }
            let Some((turn, first)) = next else {
                return done.is_some();
            };
            done = Some(turn);
            seconds.sort_unstable();
            for &(_, second) in &seconds {
                self.run_between(first as BodyId, second as BodyId, effect, dice);
            }
        }
    }

    #[inline]
    fn run_between(
        &mut self,
        first: BodyId,
        second: BodyId,
        effect: &Effect,
        dice: &mut JavaRandom,
    ) {
        let body = &self.bodies[first];
        let is_corpse_at_edge = first == second && body.is_disabled;
        if body.is_killed
            || is_corpse_at_edge
            || !self.world.grid.overlap(body.at, self.bodies[second].at)
        {
            return;
        }
        self.state.head.score = self.state.head.score.saturating_add(effect.score);
        match effect.change {
            Change::StepBack {
                pixel_perfect: false,
            } => self.step_back(first),
            Change::StepBack {
                pixel_perfect: true,
            } => self.step_back_to_edge_of(first, second),
            Change::UndoAll => self.undo_all(),
            Change::BounceForward => self.bounce_forward(first, second),
            Change::AttractGaze { probability } => {
                self.attract_gaze(first, second, probability, dice)
            }
            Change::KillSprite => self.kill(first),
            Change::KillBoth => {
                self.kill(first);
                self.kill(second);
            }
            Change::TransformTo {
                kind,
                kill_second,
                force_orientation,
            } => {
                if self.transform(first, kind, force_orientation) && kill_second {
                    self.kill(second);
                }
            }
        }
    }
}

#[inline]
fn turn_of(rank_of_type: u8, serial: u32) -> u64 {
    u64::from(rank_of_type) << 32 | u64::from(serial)
}
