//! The prover, the learner on ten and a hundred times the examples, and Daifugo.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use ilp_lite::daifugo::{Daifugo, Extraction, Habit, Log, Rules, SuitOrder, Variant};
use ilp_lite::{Learner, Method, Predicate, Prover, Source, Task, TaskBuilder};
use search_core::Dice;
use search_core::rand::{RngExt, SeedableRng};

fn prover(criterion: &mut Criterion) {
    let mut prover = Prover::new();
    let program = "flip([], []). flip([H|T], R) :- flip(T, S), append(S, [H], R).";
    prover.consult(&Source::new("flip", program)).unwrap();
    criterion.bench_function("prover/naive reverse of 100", |bencher| {
        bencher.iter(|| {
            prover
                .holds(black_box("numlist(1, 100, L), flip(L, _)"))
                .unwrap()
        });
    });
}

/// Boxes of three things. A box is positive if one thing in it is both red and round.
fn boxes(count: i64) -> TaskBuilder {
    let (dice, traits) = (
        &mut Dice::seed_from_u64(0),
        ["red", "round", "heavy", "soft"],
    );
    let mut builder = Task::builder(Predicate::new("good", 1).types(["box"]));
    builder = builder.body(Predicate::new("holds", 2).types(["box", "thing"]));
    for name in traits {
        builder = builder.body(Predicate::new(name, 1).types(["thing"]));
    }
    for number in 0..count {
        let mut is_good = false;
        for thing in 3 * number..3 * number + 3 {
            let has: [bool; 4] = dice.random();
            is_good |= has[0] && has[1];
            builder = builder.fact("holds", [number, thing]);
            for (name, _) in traits.into_iter().zip(has).filter(|&(_, has)| has) {
                builder = builder.fact(name, [thing]);
            }
        }
        builder = if is_good {
            builder.positive([number])
        } else {
            builder.negative([number])
        };
    }
    builder
}

fn scaling(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("read and learn");
    for count in [300, 3_000, 30_000] {
        let builder = boxes(count);
        group
            .sample_size(10)
            .throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::from_parameter(count), |bencher| {
            bencher.iter(|| Learner::new().learn(&builder.build().unwrap()).unwrap());
        });
    }
}

fn methods(criterion: &mut Criterion) {
    let task = boxes(300).build().unwrap();
    let learners = [
        ("Progol's method", Learner::new().method(Method::Progol)),
        ("with negation", Learner::new().negation(true)),
    ];
    for (name, learner) in learners {
        criterion.bench_function(&format!("learn/{name}"), |bencher| {
            bencher.iter(|| learner.learn(&task).unwrap());
        });
    }
    criterion.bench_function("learn/five folds", |bencher| {
        bencher.iter(|| Learner::new().cross_validate(&task, 5, 0).unwrap());
    });
}

fn daifugo(criterion: &mut Criterion) {
    let game = Daifugo::new(Rules::of(Variant::SameColour), 4).unwrap();
    let log: Log = game.simulate(Habit::Random, 3, 0).into_iter().collect();
    let mut group = criterion.benchmark_group("daifugo");
    group.sample_size(10);
    group.bench_function("100 games", |bencher| {
        bencher.iter(|| game.simulate(Habit::Random, 100, black_box(0)))
    });
    group.bench_function("best", |bencher| {
        bencher.iter(|| Extraction::best(&log).unwrap())
    });
    group.bench_function("paper", |bencher| {
        bencher.iter(|| Extraction::paper(&log, SuitOrder::default()).unwrap())
    });
}

criterion_group!(benches, prover, scaling, methods, daifugo);
criterion_main!(benches);
