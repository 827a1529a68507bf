use gridgame::{JavaRandom, builtin};
use search_core::grid::Action;
use search_core::rand::SeedableRng;
use search_core::rand::seq::IndexedRandom;
use search_core::{AsPuzzle, Dice, Game, Status, conformance};

use crate::support::{after, solved_levels};

#[test]
fn every_level_is_won_by_the_last_action_of_its_stored_solution() {
    assert_eq!(solved_levels().count(), 30);
    for (name, game, solution) in solved_levels() {
        let state = after(&game, &solution);
        assert_eq!(
            (state.status(), state.ticks_played() as usize),
            (Status::Won, solution.len()),
            "{name}"
        );
    }
}

#[test]
fn no_game_or_level_draws_a_warning() {
    for game in builtin::GAMES {
        assert_eq!(
            gridgame::Rules::parse(&game.rules()).unwrap().warnings(),
            []
        );
    }
    solved_levels().for_each(|(_, game, _)| assert_eq!(game.warnings(), []));
}

#[test]
fn every_level_conforms() {
    for (name, game, _) in solved_levels() {
        assert_eq!(conformance::check_game(&game, 0..2), Ok(()), "{name}");
        assert_eq!(
            conformance::check_puzzle(game.as_puzzle(), 0..2),
            Ok(()),
            "{name}"
        );
    }
}

#[test]
fn copying_and_stepping_allocate_nothing() {
    let (mut choices, mut dice) = (Dice::seed_from_u64(0), JavaRandom::seed_from_u64(0));
    for (name, game, solution) in solved_levels() {
        let (mut state, mut detour) = (game.start_state().clone(), game.start_state().clone());
        let allocations = allocation_counter::measure(|| {
            for &action in &solution {
                detour.clone_from(&state);
                for _ in 0..100 {
                    game.apply(
                        &mut detour,
                        *Action::ALL.choose(&mut choices).unwrap(),
                        &mut dice,
                    );
                }
                game.apply(&mut state, action, &mut dice);
            }
        });
        assert_eq!(allocations.count_total, 0, "{name}");
    }
}

#[test]
fn time_runs_out_at_the_limit_or_at_tick_2000() {
    for (name, ticks) in [("hedges", 801), ("depot", 2001)] {
        let game = builtin::find(name).unwrap().load(0).unwrap();
        assert_eq!(game.ticks_left(game.start_state()), Some(ticks));
        let state = after(&game, &[Action::Nil; 2100]);
        assert_eq!(
            (state.status(), state.ticks_played()),
            (Status::Lost, ticks)
        );
    }
}
