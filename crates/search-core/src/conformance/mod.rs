//! Checks that a [`Game`] keeps the promises that agents rely on. Call them from your own tests.
//!
//! ```
//! # use search_core::{Game, conformance};
//! fn assert_conforms<G: Game<State: PartialEq>>(game: &G) {
//!     conformance::check_game(game, 0..20).unwrap();
//! }
//! ```
//!
//! Each seed plays one random game, for at most 3,000 ticks.

mod secrecy;

use std::ops::Range;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::store::ShardedMap;
use crate::{Dice, Game, Puzzle, Status};

const MAX_TICKS: usize = 3_000;

/// A promise that a game can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// `turn` names no player.
    #[error("`turn` names no player")]
    NoSuchPlayer,
    /// The game is over for some players only.
    #[error("the game is over for some players only")]
    EndsUnevenly,
    /// A score is infinite or not a number.
    #[error("a score is infinite or not a number")]
    ScoreNotFinite,
    /// The game goes on, but has no action.
    #[error("the game goes on, but has no action")]
    NoAction,
    /// An action is listed twice.
    #[error("an action is listed twice")]
    RepeatedAction,
    /// `allows` refuses a listed action or the idle one.
    #[error("`allows` refuses a listed action or the idle one")]
    RefusedAction,
    /// A copy differs from its original.
    #[error("a copy differs from its original")]
    CopyDiffers,
    /// The same seed and actions gave two results, or playing on a copy changed the original.
    #[error(
        "the same seed and actions gave two results, or playing on a copy changed the original"
    )]
    NotRepeatable,
    /// `resample` changed the turn, or the viewer's status, score or actions.
    #[error("`resample` changed the turn, or the viewer's status, score or actions")]
    ResampleChangesWhatIsSeen,
    /// `ticks_left` is 0 while the game goes on, or does not fall with each action.
    #[error("`ticks_left` is 0 while the game goes on, or does not fall with each action")]
    WrongTicksLeft,
    /// A puzzle has several players, chance or hidden information.
    #[error("a puzzle has several players, chance or hidden information")]
    NotAPuzzle,
    /// Two states have one key but different futures.
    #[error("two states have one key but different futures")]
    KeyTooCoarse,
    /// `resample` hides an action from a player whom `watch` tells of it.
    #[error(
        "`resample` hides an action from a player whom `watch` tells of it: \
        declare it with `is_simultaneous` and `pending_actions`, or with `sees_action`"
    )]
    WatchRevealsHiddenAction,
    /// A pending or private action can be read from the state after `resample`.
    #[error("a pending or private action can be read from the state after `resample`")]
    ResampleKeepsHiddenAction,
    /// `is_simultaneous`, `pending_actions` and `retract_pending` disagree.
    #[error("`is_simultaneous`, `pending_actions` and `retract_pending` disagree")]
    WrongPendingActions,
}

/// A [`Fault`] and the way to it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault} (seed {seed}, after {actions})")]
#[non_exhaustive]
pub struct Violation {
    /// What is wrong.
    pub fault: Fault,
    /// The seed of the game's dice.
    pub seed: u64,
    /// The actions from the start, as they print for debugging.
    pub actions: String,
}

/// Checks the promises of [`Game`].
///
/// # Errors
/// The first promise found broken.
pub fn check_game<G: Game<State: PartialEq>>(game: &G, seeds: Range<u64>) -> Result<(), Violation> {
    check_playouts(game, seeds, |_| Ok(()))
}

/// Checks the promises of [`Game`] and of [`Puzzle`].
///
/// # Errors
/// The first promise found broken.
pub fn check_puzzle<G: Puzzle<State: PartialEq>>(
    game: &G,
    seeds: Range<u64>,
) -> Result<(), Violation> {
    let mut futures = ShardedMap::new();
    let mut dice = G::Dice::seed_from_u64(0);
    check_playouts(game, seeds, |state| {
        let mut resampled = state.clone();
        game.resample(&mut resampled, 0, &mut dice);
        require(
            game.players() == 1 && resampled == *state,
            Fault::NotAPuzzle,
        )?;
        let mut future = Vec::new();
        for action in actions_of(game, state) {
            let next = after(game, state, action, &mut dice);
            require(
                next == after(game, state, action, &mut dice),
                Fault::NotAPuzzle,
            )?;
            let status = game.status(&next, 0);
            future.push((
                action,
                status,
                (status == Status::Playing).then(|| game.key(&next)),
            ));
        }
        // A key may leave out the tick, so the last one has another future.
        let is_last_tick = game.ticks_left(state) == Some(1);
        let same = is_last_tick
            || futures
                .insert(game.key(state), future.clone())
                .is_none_or(|known| known == future);
        require(same, Fault::KeyTooCoarse)
    })
}

fn check_playouts<G: Game<State: PartialEq>>(
    game: &G,
    seeds: Range<u64>,
    mut check_live_state: impl FnMut(&G::State) -> Result<(), Fault>,
) -> Result<(), Violation> {
    for seed in seeds {
        let mut played = Vec::new();
        check_playout(game, seed, &mut played, &mut check_live_state).map_err(|fault| {
            Violation {
                fault,
                seed,
                actions: format!("{played:?}"),
            }
        })?;
    }
    Ok(())
}

/// Plays the game twice side by side. Only the first is ever copied, so a copy that shares
/// memory with its original makes the two differ.
fn check_playout<G: Game<State: PartialEq>>(
    game: &G,
    seed: u64,
    played: &mut Vec<G::Action>,
    check_live_state: &mut impl FnMut(&G::State) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut choices = Dice::seed_from_u64(seed);
    let mut spare_dice = G::Dice::from_rng(&mut choices);
    let [mut dice, mut twin_dice] = [seed; 2].map(G::Dice::seed_from_u64);
    let (mut state, mut twin) = (game.start(&mut dice), game.start(&mut twin_dice));
    let mut copy = state.clone();
    while played.len() < MAX_TICKS {
        require(state == twin, Fault::NotRepeatable)?;
        copy.clone_from(&state);
        require(copy == state && state.clone() == state, Fault::CopyDiffers)?;
        if check_standing(game, &state)?.is_over() {
            break;
        }
        let actions = check_actions(game, &state)?;
        check_resample(game, &state, &mut spare_dice)?;
        check_live_state(&state)?;

        let &action = actions.choose(&mut choices).ok_or(Fault::NoAction)?;
        if game.players() > 1 {
            secrecy::check(game, &state, action, &actions, &mut spare_dice)?;
        }
        let ticks_before = game.ticks_left(&state);
        played.push(action);
        game.apply(&mut copy, action, &mut spare_dice);
        game.apply(&mut state, action, &mut dice);
        game.apply(&mut twin, action, &mut twin_dice);
        if let Some(before) = ticks_before {
            let fell = game.ticks_left(&state).is_some_and(|now| now < before);
            require(fell, Fault::WrongTicksLeft)?;
        }
    }
    Ok(())
}

fn check_standing<G: Game>(game: &G, state: &G::State) -> Result<Status, Fault> {
    let status = game.status(state, 0);
    for player in 0..game.players() {
        require(
            game.status(state, player).is_over() == status.is_over(),
            Fault::EndsUnevenly,
        )?;
        require(game.score(state, player).is_finite(), Fault::ScoreNotFinite)?;
    }
    require(
        status.is_over() || game.turn(state) < game.players(),
        Fault::NoSuchPlayer,
    )?;
    Ok(status)
}

fn check_actions<G: Game>(game: &G, state: &G::State) -> Result<Vec<G::Action>, Fault> {
    let actions = actions_of(game, state);
    for (index, action) in actions.iter().enumerate() {
        require(!actions[..index].contains(action), Fault::RepeatedAction)?;
    }
    let mut playable = actions.iter().copied().chain(game.idle(state));
    require(
        playable.all(|action| game.allows(state, action)),
        Fault::RefusedAction,
    )?;
    Ok(actions)
}

fn check_resample<G: Game>(game: &G, state: &G::State, dice: &mut G::Dice) -> Result<(), Fault> {
    for viewer in 0..game.players() {
        let seen = |state| {
            let own_actions = (game.turn(state) == viewer).then(|| actions_of(game, state));
            (
                game.turn(state),
                game.status(state, viewer),
                game.score(state, viewer),
                own_actions,
            )
        };
        let mut resampled = state.clone();
        game.resample(&mut resampled, viewer, dice);
        require(
            seen(state) == seen(&resampled),
            Fault::ResampleChangesWhatIsSeen,
        )?;
    }
    Ok(())
}

fn actions_of<G: Game>(game: &G, state: &G::State) -> Vec<G::Action> {
    let mut actions = Vec::new();
    game.actions(state, &mut actions);
    actions
}

fn after<G: Game>(game: &G, state: &G::State, action: G::Action, dice: &mut G::Dice) -> G::State {
    let mut next = state.clone();
    game.apply(&mut next, action, dice);
    next
}

fn require(holds: bool, otherwise: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(otherwise) }
}
