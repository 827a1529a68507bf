//! The forward model under random play.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gridgame::{GridGame, JavaRandom, Rules, Source, State, builtin};
use search_core::grid::{Action, Direction};
use search_core::rand::SeedableRng;
use search_core::rand::seq::IndexedRandom;
use search_core::{Dice, Game};

const TICKS_BEFORE_RESTART: u32 = 100;

/// Times one tick of random play, after `prepare`.
fn time_ticks(
    criterion: &mut Criterion,
    (group, name): (&str, &str),
    game: &GridGame,
    mut prepare: impl FnMut(&mut Box<State>),
) {
    let mut choices = Dice::seed_from_u64(0);
    let moves: Vec<Action> = (0..1 << 18)
        .filter_map(|_| Direction::ALL.choose(&mut choices))
        .map(|&way| way.into())
        .collect();
    let (mut state, mut dice, mut played) = (
        Box::new(game.start_state().clone()),
        JavaRandom::seed_from_u64(0),
        0,
    );
    criterion
        .benchmark_group(group)
        .throughput(Throughput::Elements(1))
        .bench_function(name, |bencher| {
            bencher.iter(|| {
                played = (played + 1) & (moves.len() - 1);
                prepare(&mut state);
                game.apply(black_box(&mut state), moves[played], &mut dice);
                if state.status().is_over() || state.ticks_played() >= TICKS_BEFORE_RESTART {
                    State::clone_from(&mut state, game.start_state());
                }
            });
        });
}

fn hardest_levels(criterion: &mut Criterion) {
    for builtin in builtin::GAMES {
        let game = builtin.load(builtin.level_count() - 1).unwrap();
        let mut spare = Box::new(game.start_state().clone());
        time_ticks(criterion, ("step", builtin.name()), &game, |_| {});
        time_ticks(
            criterion,
            ("copy and step", builtin.name()),
            &game,
            |state| {
                spare.clone_from(state);
                std::mem::swap(state, &mut spare);
            },
        );
        time_ticks(
            criterion,
            ("allocate, copy and step", builtin.name()),
            &game,
            |state| **state = black_box(State::clone(state)),
        );
    }
}

/// The same room, with more and more like it that the avatar never enters.
fn growing_levels(criterion: &mut Criterion) {
    let depot = builtin::find("depot").unwrap();
    let (rules, room) = (
        Rules::parse(&depot.rules()).unwrap(),
        depot.level(4).unwrap(),
    );
    for rooms in [1, 10, 100] {
        let level = room.text().to_owned() + &room.text().replace('A', ".").repeat(rooms - 1);
        let game = GridGame::new(&rules, &Source::new("rooms", &level)).unwrap();
        time_ticks(
            criterion,
            ("step by rooms", &rooms.to_string()),
            &game,
            |_| {},
        );
    }
}

criterion_group!(engine, hardest_levels, growing_levels);
criterion_main!(engine);
