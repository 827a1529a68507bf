//! The promises that hold in every game: GVGAI's, our own, and generated ones.

use gridgame::{GridGame, JavaRandom, Snapshot, State, builtin};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::grid::{Action, Glance, GridView};
use search_core::rand::SeedableRng;
use search_core::rand::seq::IndexedRandom;
use search_core::{AsPuzzle, Dice, Game, Observe, conformance};

use crate::support::{arcade, gvgai_games, load};
use crate::wild;

/// A generated game can fill up with sprites that all touch, which is only slow.
const CROWDED: usize = 150;

fn any_action(choices: &mut Dice) -> Action {
    *Action::ALL.choose(choices).unwrap()
}

/// Loading works out hashes, cell bits and what may sleep anew, so this checks their upkeep too.
fn reloaded(game: &GridGame, state: &State, dice: &JavaRandom) -> (State, JavaRandom) {
    let bytes = Snapshot::take(game, state, dice).to_bytes();
    Snapshot::from_bytes(&bytes).unwrap().restore(game).unwrap()
}

/// Plays one game twice. The twin is saved and loaded now and then, and only the original is
/// copied. They must stay equal.
fn assert_twins_agree(game: &GridGame, seed: u64, ticks: u32, most_sprites: usize, name: &str) {
    let mut choices = Dice::seed_from_u64(seed);
    let (mut state, mut dice) = (game.start_state().clone(), JavaRandom::seed_from_u64(seed));
    let (mut twin, mut twin_dice) = (state.clone(), dice.clone());
    let (mut copy, mut view) = (state.clone(), GridView::default());
    while !state.status().is_over()
        && state.ticks_played() < ticks
        && game.sprites(&state).count() <= most_sprites
    {
        copy.clone_from(&state);
        game.apply(
            &mut copy,
            any_action(&mut choices),
            &mut JavaRandom::from_rng(&mut choices),
        );
        let action = any_action(&mut choices);
        game.apply(&mut state, action, &mut dice);
        game.apply(&mut twin, action, &mut twin_dice);
        if state.ticks_played() % 5 == 2 || state.status().is_over() {
            (twin, twin_dice) = reloaded(game, &twin, &twin_dice);
            game.observe(&twin, &mut view);
        }
        assert!(
            (&state, &dice) == (&twin, &twin_dice),
            "{name}, tick {}",
            state.ticks_played()
        );
    }
}

#[test]
fn our_arcade_games_conform() {
    for name in ["siege", "harbour"] {
        let game = arcade(name);
        assert_eq!(conformance::check_game(&game, 0..5), Ok(()), "{name}");
        assert_eq!(
            conformance::check_puzzle(game.as_puzzle(), 0..5),
            Ok(()),
            "{name}"
        );
        (0..5).for_each(|seed| assert_twins_agree(&game, seed, 300, usize::MAX, name));
    }
}

#[test]
fn our_games_for_two_and_with_physics_conform() {
    for name in ["joust", "moonshot"] {
        for level in 0..5 {
            let game = builtin::find(name).unwrap().load(level).unwrap();
            assert_eq!(game.warnings(), []);
            assert_eq!(conformance::check_game(&game, 0..1), Ok(()), "{name}");
            assert_twins_agree(&game, level as u64, 300, usize::MAX, name);
        }
    }
}

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn every_gvgai_game_conforms() {
    for (track, name) in gvgai_games() {
        let game = track.level(&name, 0);
        assert_eq!(conformance::check_game(&game, 0..1), Ok(()), "{name}");
        if game.players() == 1 {
            assert_eq!(
                conformance::check_puzzle(game.as_puzzle(), 0..1),
                Ok(()),
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn in_every_gvgai_level_a_copy_leaves_its_original_alone_and_a_save_plays_on_alike() {
    for (track, name) in gvgai_games() {
        for level in 0..5 {
            assert_twins_agree(
                &track.level(&name, level),
                level as u64,
                120,
                usize::MAX,
                &name,
            );
        }
    }
}

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn every_gvgai_level_ends_in_time_under_long_random_play() {
    let (mut choices, mut dice) = (Dice::seed_from_u64(0), JavaRandom::seed_from_u64(0));
    let mut glance = Glance::default();
    for (track, name) in gvgai_games() {
        for game in (0..5).map(|level| track.level(&name, level)) {
            let mut ticks = 0;
            while ticks < 2_000 {
                let mut state = game.start_state().clone();
                for _ in 0..game.ticks_left(&state).unwrap() {
                    game.apply(&mut state, any_action(&mut choices), &mut dice);
                }
                game.observe(&state, &mut glance);
                assert!(state.status().is_over(), "{name}");
                ticks += state.ticks_played();
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2_000, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn in_a_generated_game_a_copy_leaves_its_original_alone_and_a_save_plays_on_alike(
        (rules, level) in wild::games(),
        seed: u64,
    ) {
        assert_twins_agree(&load(&rules, &level).unwrap(), seed, 40, CROWDED, "generated");
    }
}
