//! Things come out of portals without warning, so no dodge helps an avatar that stands on one.
//! This learns how often that has cost it its life, for each type of portal.

use search_core::grid::{Category, Cell, GridView};

use crate::grid::transition::Transition;

/// In points of score: what a step costs for each certain death, and at most.
const COST_OF_A_DEATH: f32 = 20.0;
const HIGHEST_COST: f32 = 0.5;

#[derive(Default)]
pub(super) struct Ambushes {
    /// By type, the simulated steps onto it and the harm that they did.
    kinds: Vec<(f32, f32)>,
}

impl Ambushes {
    fn portal_at(view: &GridView, cell: Cell) -> Option<usize> {
        let portal = (view.objects_at(cell)).find(|it| it.category == Category::Portal);
        Some(portal?.kind.into())
    }

    /// Learns from `step`, and returns what it should cost. `view` is of the real state.
    pub fn cost(&mut self, view: &GridView, step: &Transition) -> Option<f32> {
        let last_event = step.events.last().map(|event| event.cell);
        let cell = step.after.avatar.map(|it| it.cell).or(last_event)?;
        let kind = Self::portal_at(view, cell)?;
        self.kinds.resize(view.kinds.into(), (1.0, 0.0));
        let (steps, harm) = self.kinds.get_mut(kind)?;
        (*steps, *harm) = (*steps + 1.0, *harm + step.harm());
        Some((COST_OF_A_DEATH * *harm / *steps).min(HIGHEST_COST))
    }
}
