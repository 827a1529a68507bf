//! Which clauses stay in a beam.

use std::cmp::Reverse;

use super::clause::Body;
use crate::hash::Map;
use search_core::store::BitSet;

/// How many more clauses than its width a beam keeps of those that cover the same examples.
const MOST_ALIKE: usize = 8;

pub struct Node {
    pub body: Body,
    /// How many of its last literals changed no coverage.
    pub neutral: usize,
    pub is_whole: bool,
    pub positives: BitSet,
    pub negatives: BitSet,
}

/// The clauses with the `width` best sets of covered examples, by each of two measures. A literal
/// that only brings in a variable gains nothing yet, so clauses that end in such compete apart.
pub fn most_promising(
    nodes: Vec<Node>,
    (all_positives, all_negatives): (usize, usize),
    width: usize,
) -> Vec<Node> {
    let (all_positives, all_negatives) = (all_positives as f64, all_negatives as f64 + 1.0);
    let information = |p: f64, n: f64| {
        p * ((p + 1.0) / (p + n + 2.0) * (all_positives + all_negatives) / all_positives).log2()
    };
    let recall = |p: f64, n: f64| p / all_positives - 0.4 * n / all_negatives;
    let counts: Vec<_> = nodes
        .iter()
        .map(|node| (node.positives.count() as f64, node.negatives.count() as f64))
        .collect();
    let mut turns = vec![usize::MAX; nodes.len()];
    for measure in [&information as &dyn Fn(f64, f64) -> f64, &recall] {
        let mut order: Vec<_> = (0..nodes.len()).collect();
        order.sort_by_cached_key(|&index| {
            Reverse((measure(counts[index].0, counts[index].1) * 1e6) as i64)
        });
        for (neutral, places) in [
            (0..=0, 3 * width),
            (1..=1, width),
            (2..=usize::MAX, width / 2),
        ] {
            let mut alike: Map<_, (usize, usize)> = Map::default();
            for &index in order
                .iter()
                .filter(|&&index| neutral.contains(&nodes[index].neutral))
            {
                let (coverage, rank) = (
                    (&nodes[index].positives, &nodes[index].negatives),
                    alike.len(),
                );
                if rank < places || alike.contains_key(&coverage) {
                    let (rank, taken) = alike.entry(coverage).or_insert((rank, 0));
                    *taken += 1;
                    if *taken <= MOST_ALIKE + width {
                        turns[index] = turns[index].min(*rank);
                    }
                }
            }
        }
    }
    let mut kept: Vec<_> = turns
        .into_iter()
        .zip(nodes)
        .filter(|&(turn, _)| turn < usize::MAX)
        .collect();
    kept.sort_by_key(|(turn, node)| (node.neutral, *turn));
    kept.into_iter().map(|(_, node)| node).collect()
}
