//! The forward model under random play.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gridgame::{GridGame, JavaRandom, Rules, Source, State, builtin};
use search_core::grid::{Action, Glance, GridView};
use search_core::rand::SeedableRng;
use search_core::rand::seq::IndexedRandom;
use search_core::{Dice, Game, Observe};

const TICKS_BEFORE_RESTART: u32 = 100;

/// Times one tick of random play, after `prepare`.
fn time_ticks(
    criterion: &mut Criterion,
    (group, name): (&str, &str),
    game: &GridGame,
    mut prepare: impl FnMut(&mut Box<State>),
) {
    let mut choices = Dice::seed_from_u64(0);
    let mut actions = Vec::new();
    game.actions(game.start_state(), &mut actions);
    actions.retain(|&action| action != Action::Nil);
    let moves: Vec<Action> = (0..1 << 18)
        .filter_map(|_| actions.choose(&mut choices).copied())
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

const SIEGE: [&str; 2] = [
    include_str!("../fixtures/arcade/siege.txt"),
    include_str!("../fixtures/arcade/siege_lvl0.txt"),
];
const HARBOUR: [&str; 2] = [
    include_str!("../fixtures/arcade/harbour.txt"),
    include_str!("../fixtures/arcade/harbour_lvl0.txt"),
];

/// The level repeated, as so many columns and rows of itself. Only the first avatar is kept.
fn tiled([rules, level]: [&str; 2], columns: usize, rows: usize) -> GridGame {
    let band: String = level
        .lines()
        .map(|row| row.repeat(columns) + "\n")
        .collect();
    let rules = Rules::parse(&Source::new("rules", rules)).unwrap();
    GridGame::new(&rules, &Source::new("level", &band.repeat(rows))).unwrap()
}

/// Games in which many sprites move, at their own size and ten times that.
fn busy_levels(criterion: &mut Criterion) {
    for (name, texts) in [("siege", SIEGE), ("harbour", HARBOUR)] {
        for (columns, rows) in [(1, 1), (2, 5)] {
            let label = format!("{name} x{}", columns * rows);
            time_ticks(
                criterion,
                ("step by tiles", &label),
                &tiled(texts, columns, rows),
                |_| {},
            );
        }
    }
}

/// With two players, a tick is two of these steps.
fn two_players_and_physics(criterion: &mut Criterion) {
    for name in ["joust", "moonshot"] {
        let game = builtin::find(name).unwrap().load(4).unwrap();
        time_ticks(criterion, ("step", name), &game, |_| {});
    }
}

fn observing(criterion: &mut Criterion) {
    let game = tiled(SIEGE, 1, 1);
    let (mut glance, mut view) = (Glance::default(), GridView::default());
    criterion
        .benchmark_group("observe")
        .bench_function("glance", |bencher| {
            bencher.iter(|| game.observe(black_box(game.start_state()), black_box(&mut glance)));
        })
        .bench_function("grid view", |bencher| {
            bencher.iter(|| game.observe(black_box(game.start_state()), black_box(&mut view)));
        });
}

criterion_group!(
    engine,
    hardest_levels,
    growing_levels,
    busy_levels,
    two_players_and_physics,
    observing
);
criterion_main!(engine);
