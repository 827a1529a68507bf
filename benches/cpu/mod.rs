//! Comparisons by the thread's CPU clock, which other programs disturb less than the wall clock.

use cpu_time::ThreadTime;
use criterion::{Criterion, Throughput};

const ROUNDS: usize = 101;

pub struct Contender<'a> {
    pub name: &'a str,
    /// The playouts or expansions in one call of `work`.
    pub elements: u64,
    pub work: &'a dyn Fn(),
}

impl Contender<'_> {
    fn rate(&self) -> f64 {
        let began = ThreadTime::now();
        (self.work)();
        self.elements as f64 / began.elapsed().as_secs_f64()
    }
}

/// Benchmarks each contender. Then each runs turn about with the `peer`, and the median ratio is
/// printed: on a shared machine the speed can change between two benchmarks.
pub fn compare(criterion: &mut Criterion, name: &str, peer: Contender<'_>, ours: &[Contender<'_>]) {
    let mut group = criterion.benchmark_group(name);
    for contender in std::iter::once(&peer).chain(ours) {
        group.throughput(Throughput::Elements(contender.elements));
        group.bench_function(contender.name, |bencher| {
            bencher.iter_custom(|times| {
                let began = ThreadTime::now();
                (0..times).for_each(|_| (contender.work)());
                began.elapsed()
            });
        });
    }
    group.finish();
    // Without this flag, cargo is only testing that the benchmarks run.
    if std::env::args().any(|argument| argument == "--bench") {
        for contender in ours {
            let mut ratios = [(); ROUNDS].map(|()| contender.rate() / peer.rate());
            ratios.sort_by(f64::total_cmp);
            println!(
                "{name}: {} is {:.2} times as fast as {}",
                contender.name,
                ratios[ROUNDS / 2],
                peer.name
            );
        }
    }
}
