//! The knowledge base as YOLOBOT uses it (5.3.1): to save simulations in a search over states.

use search_core::grid::{Action, Glance, GridView};
use search_core::{Pruning, Sim};

use super::knowledge::{Belief, Knowledge};
use super::walker::judge;
use super::{SeenAsGrid, glance};

/// A door may open for a reason that cannot be seen, so one prediction in this many is tested.
const PREDICTIONS_A_TEST: u32 = 64;

/// Learns which types of object block or kill the avatar, and keeps a
/// [`BestFirst`](search_core::BestFirst) search from simulating moves into them.
#[derive(Debug, Default)]
pub struct SkipBlockedMoves {
    knowledge: Knowledge,
    view: GridView,
    /// The state being expanded, which `view` shows, and its score.
    expanding: Option<(Glance, f64)>,
    predictions: u32,
}

impl<G: SeenAsGrid> Pruning<G> for SkipBlockedMoves {
    fn prune(&mut self, sim: &Sim<'_, G>, state: &G::State, actions: &mut Vec<Action>) {
        let seen = glance(sim, state);
        let last = self.expanding.replace((seen, sim.score(state, 0)));
        if last.is_none_or(|(last, _)| last.layout != seen.layout) {
            sim.observe(state, &mut self.view);
        }
        let Some(avatar) = seen.avatar.filter(|avatar| !avatar.between_cells) else {
            return;
        };
        actions.retain(|action| {
            let is_stopped = action.direction().is_some_and(|direction| {
                let mut ahead = self.view.objects_at(avatar.cell.step(direction));
                ahead.any(|object| self.knowledge.belief(avatar.kind, object) == Belief::Stops)
            });
            self.predictions = self.predictions.wrapping_add(is_stopped.into());
            !is_stopped || self.predictions.is_multiple_of(PREDICTIONS_A_TEST)
        });
    }

    fn learn(&mut self, sim: &Sim<'_, G>, action: Action, result: &G::State) {
        if let Some((before, score)) = &self.expanding
            && let Some((avatar, direction)) = before.avatar.zip(action.direction())
            && !avatar.between_cells
        {
            let aim = avatar.cell.step(direction);
            if let Some(experience) =
                judge(sim, (before, *score), aim, (&glance(sim, result), result))
            {
                self.knowledge
                    .record(avatar.kind, &self.view, aim, experience);
            }
        }
    }
}
