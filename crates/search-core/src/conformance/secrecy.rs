//! Checks that an action is hidden in the same way from `watch` and in the state.

use rand::{Rng, SeedableRng};

use super::{Fault, after, require};
use crate::{Game, Player};

/// The resamplings that show what a viewer cannot tell apart.
const SAMPLES: usize = 64;
/// A result that `resample` gives less often than this among them may be a coincidence.
const OFTEN: usize = 3;
/// The tries at explaining such a result by chance, or by what was hidden before the action.
const EXPLANATIONS: usize = 4_096;

/// Checks the play of `action`, one of `actions`, in `state`.
pub(super) fn check<G: Game<State: PartialEq>>(
    game: &G,
    state: &G::State,
    action: G::Action,
    actions: &[G::Action],
    dice: &mut G::Dice,
) -> Result<(), Fault> {
    let seed = dice.next_u64();
    let result_of = |action| after(game, state, action, &mut G::Dice::seed_from_u64(seed));
    let next = result_of(action);
    check_pending(game, state, &next)?;
    if game.status(&next, 0).is_over() {
        return Ok(());
    }
    let results = actions.iter().map(|&other| (other, result_of(other)));
    let others: Vec<_> = results.filter(|(_, result)| *result != next).collect();
    let turn = Turn {
        game,
        state,
        action,
        next,
        others,
    };
    for viewer in (0..game.players()).filter(|&viewer| viewer != game.turn(state)) {
        if game.pending_actions(&turn.next) > 0 {
            turn.check_pending_is_redrawn(viewer, dice.next_u64())?;
        } else if game.sees_action(state, action, viewer) {
            turn.check_seen_is_kept(viewer, dice)?;
        } else {
            turn.check_private_is_redrawn(viewer, dice)?;
        }
    }
    Ok(())
}

fn check_pending<G: Game<State: PartialEq>>(
    game: &G,
    state: &G::State,
    next: &G::State,
) -> Result<(), Fault> {
    let retracted = |state: &G::State| {
        let mut state = state.clone();
        game.retract_pending(&mut state);
        state
    };
    let agrees = match game.pending_actions(next) {
        0 => {
            let was_alone = game.is_simultaneous(state) && game.pending_actions(state) == 0;
            let is_over = game.status(next, 0).is_over();
            retracted(next) == *next && (is_over || !was_alone)
        }
        pending => {
            game.is_simultaneous(state)
                && game.is_simultaneous(next)
                && pending == game.pending_actions(state) + 1
                && game.pending_actions(&retracted(next)) == 0
                && retracted(next) == retracted(state)
        }
    };
    require(agrees, Fault::WrongPendingActions)
}

/// An action, and what could have been played in its place.
struct Turn<'a, G: Game> {
    game: &'a G,
    state: &'a G::State,
    action: G::Action,
    next: G::State,
    /// The actions that lead elsewhere, with where they lead.
    others: Vec<(G::Action, G::State)>,
}

impl<G: Game<State: PartialEq>> Turn<'_, G> {
    fn resampled(&self, state: &G::State, viewer: Player, dice: &mut G::Dice) -> G::State {
        let mut state = state.clone();
        self.game.resample(&mut state, viewer, dice);
        state
    }

    fn check_pending_is_redrawn(&self, viewer: Player, seed: u64) -> Result<(), Fault> {
        let shown = |state| self.resampled(state, viewer, &mut G::Dice::seed_from_u64(seed));
        let next = shown(&self.next);
        let is_same = self.others.iter().all(|(_, other)| shown(other) == next);
        require(is_same, Fault::ResampleKeepsHiddenAction)
    }

    /// A private action may have effects that all can see, so this asks only that some of the
    /// private choices leave something to redraw.
    fn check_private_is_redrawn(&self, viewer: Player, dice: &mut G::Dice) -> Result<(), Fault> {
        let is_private = |action| !self.game.sees_action(self.state, action, viewer);
        let others = self.others.iter().filter(|(action, _)| is_private(*action));
        let results: Vec<_> = others.map(|(_, it)| it).chain([&self.next]).collect();
        let mut is_redrawn = |result: &G::State| {
            (0..SAMPLES).any(|_| self.resampled(result, viewer, dice) != *result)
        };
        let hides = results.len() == 1 || results.into_iter().any(&mut is_redrawn);
        require(hides, Fault::ResampleKeepsHiddenAction)
    }

    /// If `resample` turns the result into that of another action, the game means the action to
    /// be secret. It does not if the action itself can also end there.
    fn check_seen_is_kept(&self, viewer: Player, dice: &mut G::Dice) -> Result<(), Fault> {
        let mut sample = || self.resampled(&self.next, viewer, dice);
        let samples: Vec<_> = (0..SAMPLES).map(|_| sample()).collect();
        for (_, other) in &self.others {
            if samples.iter().filter(|&sample| sample == other).count() >= OFTEN {
                let is_explained = (0..EXPLANATIONS).any(|_| {
                    let before = self.resampled(self.state, viewer, dice);
                    self.game.allows(&before, self.action)
                        && after(self.game, &before, self.action, dice) == *other
                });
                require(is_explained, Fault::WatchRevealsHiddenAction)?;
            }
        }
        Ok(())
    }
}
