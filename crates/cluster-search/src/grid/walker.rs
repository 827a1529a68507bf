//! Runs a macro step by step, checks each against its prediction, and learns from it.

use search_core::grid::{Action, Avatar, Cell, Glance, GridView};
use search_core::{OutOfBudget, Sim, Status};

use super::knowledge::{Experience, Knowledge};
use super::{SeenAsGrid, glance};
use crate::Run;

/// An avatar may turn before it moves, or take several ticks for a cell.
pub(crate) const MAX_PRESSES_A_CELL: u8 = 32;
/// A world that is still moving after this many crossings of the grid is taken as it is.
const MAX_CROSSINGS: usize = 4;

/// How far a run has got.
#[derive(Debug, Default)]
pub(super) struct Walker {
    steps_done: usize,
    /// Of the step being taken: the cell it aims at, and the key presses so far.
    pressing: Option<(Cell, u8)>,
    is_walk_over: bool,
    has_changed_something: bool,
}

impl Walker {
    /// Walks `steps` until one fails, and waits for the world to come to rest. `view` shows the
    /// state where the run began.
    pub fn walk<G: SeenAsGrid>(
        &mut self,
        sim: &mut Sim<'_, G>,
        knowledge: &mut Knowledge,
        view: &GridView,
        steps: &[Action],
        run: &mut Run<G>,
    ) -> Result<(), OutOfBudget> {
        if run.played().is_empty() {
            *self = Self::default();
        }
        let mut before = glance(sim, run.state());
        while !self.is_walk_over
            && let (Some(&action), Some(avatar)) = (steps.get(self.steps_done), before.avatar)
        {
            let ahead = action
                .direction()
                .map_or(avatar.cell, |direction| avatar.cell.step(direction));
            let (aim, presses) = self.pressing.unwrap_or((ahead, 0));
            let score_before = sim.score(run.state(), 0);
            run.play(sim, action)?;
            let after = glance(sim, run.state());
            self.pressing = None;
            let experience = match judge(sim, (&before, score_before), aim, (&after, run.state())) {
                Some(experience) => experience,
                None if presses < MAX_PRESSES_A_CELL => {
                    self.pressing = Some((aim, presses + 1));
                    before = after;
                    continue;
                }
                None => Experience::Changed,
            };
            knowledge.record(avatar.kind, view, aim, experience);
            self.has_changed_something = experience == Experience::Changed;
            // After a surprise the view is out of date, and the rest of the walk a guess.
            self.is_walk_over = experience != Experience::Passed;
            self.steps_done += 1;
            before = after;
        }
        self.is_walk_over = true;
        if self.has_changed_something {
            run.settle(
                sim,
                MAX_CROSSINGS * (usize::from(view.width()) + usize::from(view.height())),
            )?;
        }
        Ok(())
    }
}

/// What came of one press of a key towards `aim`, or `None` if the step is not finished.
#[inline]
pub(crate) fn judge<G: SeenAsGrid>(
    sim: &Sim<'_, G>,
    (before, score_before): (&Glance, f64),
    aim: Cell,
    (after, state): (&Glance, &G::State),
) -> Option<Experience> {
    let status = sim.status(state, 0);
    if status == Status::Lost || (after.avatar.is_none() && status != Status::Won) {
        return Some(Experience::Killed);
    }
    let is_world_same = (after.layout, after.resources, after.health)
        == (before.layout, before.resources, before.health)
        && sim.score(state, 0) == score_before
        && status == Status::Playing;
    match before.avatar.zip(after.avatar) {
        Some((was, now)) if is_world_same && now.kind == was.kind => match now {
            _ if now.cell == aim && !now.between_cells => Some(Experience::Passed),
            _ if is_on_the_way(was, now) => None,
            _ if now.cell == was.cell => Some(Experience::Blocked),
            _ => Some(Experience::Changed),
        },
        _ => Some(Experience::Changed),
    }
}

/// Whether pressing the same key again may finish the step.
fn is_on_the_way(before: Avatar, now: Avatar) -> bool {
    now.between_cells || (now.cell == before.cell && now.facing != before.facing)
}
