//! Simulations a second, with each search's own work included.

use cluster_search::{ClusterSearch, GridMacros, ObjectLayout};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gridgame::{GridPuzzle, builtin};
use search_core::{AsPuzzle, BreadthFirst, Progress, Search, UniformCost};

const STEPS: u64 = 200_000;

fn time_search(criterion: &mut Criterion, name: &str, mut search: impl Search<GridPuzzle>) {
    let game = builtin::find("quarry").unwrap().load(4).unwrap();
    criterion
        .benchmark_group("search")
        .throughput(Throughput::Elements(STEPS))
        .bench_function(name, |bencher| {
            bencher.iter(|| {
                assert_eq!(
                    search.solve(game.as_puzzle(), game.start_state(), STEPS),
                    Progress::OutOfBudget
                )
            });
        });
}

fn searches(criterion: &mut Criterion) {
    time_search(criterion, "breadth first", BreadthFirst::new());
    time_search(criterion, "uniform cost", UniformCost::new());
    time_search(
        criterion,
        "cluster",
        ClusterSearch::new(ObjectLayout, GridMacros::new()),
    );
}

criterion_group!(search, searches);
criterion_main!(search);
