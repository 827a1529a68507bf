//! How likely each action is to end in harm that nothing escapes. A line of the tree has met only
//! one throw of the dice, so this throws them again.

use search_core::grid::Action;
use search_core::{OutOfBudget, Sim};

use crate::grid::Watchable;
use crate::grid::transition::Transition;

/// An escape has to last this many ticks.
const ESCAPE_TICKS: usize = 3;
/// Each escape has new dice, and one may be lucky. So to need one counts as this much harm.
const NARROW_ESCAPE: f32 = 0.02;

#[derive(Default)]
pub(super) struct Risks {
    /// By action, the number of samples and the sum of their harm.
    samples: [(u32, f32); Action::ALL.len()],
    transition: Transition,
}

impl Risks {
    pub fn clear(&mut self) {
        self.samples = Default::default();
    }

    pub fn samples(&self, action: Action) -> u32 {
        self.samples[action as usize].0
    }

    /// The mean share of the avatar's life that `action` has cost.
    pub fn of(&self, action: Action) -> f32 {
        let (count, harm) = self.samples[action as usize];
        harm / count.max(1) as f32
    }

    /// Plays the first action of `line`, which is last first. It then tries to get away: by the
    /// rest of the line, or else by holding one of the `legal` actions.
    pub fn sample<G: Watchable>(
        &mut self,
        sim: &mut Sim<'_, G>,
        root: &G::State,
        [after, trial]: &mut [G::State; 2],
        line: &[Action],
        legal: &[Action],
    ) -> Result<(), OutOfBudget> {
        let Some((&action, rest)) = line.split_last() else {
            return Ok(());
        };
        after.clone_from(root);
        let mut harm = self.harm_of(sim, after, [action].into_iter())?;
        if harm < 1.0 && !self.transition.status.is_over() {
            trial.clone_from(after);
            let planned = rest
                .iter()
                .rev()
                .copied()
                .chain([Action::Nil; ESCAPE_TICKS]);
            let mut least = self.harm_of(sim, trial, planned.take(ESCAPE_TICKS))?;
            harm = harm.max(NARROW_ESCAPE * least.floor());
            for &held in legal.iter().rev() {
                if least < 1.0 {
                    break;
                }
                trial.clone_from(after);
                least = self.harm_of(sim, trial, [held; ESCAPE_TICKS].into_iter())?;
            }
            harm = harm.max(least.floor());
        }
        let (count, sum) = &mut self.samples[action as usize];
        (*count, *sum) = (*count + 1, *sum + harm);
        Ok(())
    }

    fn harm_of<G: Watchable>(
        &mut self,
        sim: &mut Sim<'_, G>,
        state: &mut G::State,
        actions: impl Iterator<Item = Action>,
    ) -> Result<f32, OutOfBudget> {
        self.transition.begin(sim, state);
        let mut harm = 0.0f32;
        for action in actions {
            self.transition.take(sim, state, action)?;
            harm = harm.max(self.transition.harm());
            if self.transition.status.is_over() {
                break;
            }
        }
        Ok(harm)
    }
}
