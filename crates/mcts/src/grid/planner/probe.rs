//! Trial steps that tell what kind of game this is.

use search_core::grid::{Action, Glance};
use search_core::rand::seq::IndexedRandom;
use search_core::{OutOfBudget, Sim};

use crate::grid::Watchable;
use crate::grid::transition::Transition;

const PROBE_TICKS: usize = 150;

pub(super) fn glance<G: Watchable>(sim: &Sim<'_, G>, state: &G::State) -> Glance {
    let mut glance = Glance::default();
    sim.observe(state, &mut glance);
    glance
}

/// Idles twice over, with different dice, and then walks at random twice over.
pub(super) fn finds_chance<G: Watchable>(
    sim: &mut Sim<'_, G>,
    root: &G::State,
) -> Result<bool, OutOfBudget> {
    let mut legal = Vec::new();
    for idles in [true, false] {
        let (mut state, mut twin) = (root.clone(), root.clone());
        for _ in 0..PROBE_TICKS {
            sim.actions(&state, &mut legal);
            let idle = sim.idle(&state).filter(|_| idles);
            let action = idle.or_else(|| legal.choose(sim.rng()).copied());
            let Some(action) = action.filter(|_| !sim.status(&state, 0).is_over()) else {
                break;
            };
            sim.apply(&mut state, action)?;
            sim.apply(&mut twin, action)?;
            let seen = |state| (glance(sim, state), sim.status(state, 0));
            if seen(&state) != seen(&twin) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Idles in `state` for at most `ticks`, and returns how many of them did no harm.
pub(super) fn idle_safely<G: Watchable>(
    sim: &mut Sim<'_, G>,
    state: &mut G::State,
    ticks: usize,
    minds_lost_points: bool,
) -> Result<usize, OutOfBudget> {
    let mut step = Transition::default();
    step.begin(sim, state);
    for tick in 0..ticks {
        step.take(sim, state, Action::Nil)?;
        if step.harm() > 0.0 || step.status.is_over() || (step.points < 0.0 && minds_lost_points) {
            return Ok(tick);
        }
    }
    Ok(ticks)
}
