//! Tests of the difference between each two agents.

use std::cmp::Ordering;

use super::played::{Levels, Played, level_means};
use super::stats;
use crate::runs::Seat;

/// Differences are rounded to this many parts of 1, so that rounding errors break no tie.
const RESOLUTION: f64 = 1e12;

/// A test of the difference between two agents.
pub struct Pair<'a> {
    pub agents: [&'a str; 2],
    pub measure: &'static str,
    /// In how many levels, or direct games, each was ahead.
    pub ahead: [usize; 2],
    pub ties: usize,
    pub p: f64,
    pub p_holm: f64,
}

/// The sign test over levels, of the measure `wins`. `levels` has an entry for each of `names`.
pub fn by_sign<'a>(
    names: &[&'a str],
    levels: &[&Levels<'_, '_>],
    wins: impl Fn(&Played<'_>) -> f64,
) -> Vec<Pair<'a>> {
    let means: Vec<_> = levels.iter().map(|it| level_means(it, &wins)).collect();
    family(names, "wins", |a, b| {
        let (ahead, ties) = signs(&differences(&means[a], &means[b]));
        (ahead, ties, stats::sign_test(ahead[0], ahead[1]))
    })
}

/// The signed-rank test over levels, of the measure `score`.
pub fn by_rank<'a>(
    names: &[&'a str],
    levels: &[&Levels<'_, '_>],
    score: impl Fn(&Played<'_>) -> f64,
) -> Vec<Pair<'a>> {
    let means: Vec<_> = levels.iter().map(|it| level_means(it, &score)).collect();
    family(names, "score", |a, b| {
        let differences = differences(&means[a], &means[b]);
        let (ahead, ties) = signs(&differences);
        (ahead, ties, stats::signed_rank_test(&differences))
    })
}

fn differences(ours: &[f64], theirs: &[f64]) -> Vec<f64> {
    let pairs = ours.iter().zip(theirs);
    pairs.map(|(a, b)| ((a - b) * RESOLUTION).round()).collect()
}

/// How many are positive and negative, and how many are zero.
fn signs(differences: &[f64]) -> ([usize; 2], usize) {
    let ahead = [1.0, -1.0].map(|sign| differences.iter().filter(|&it| it * sign > 0.0).count());
    (ahead, differences.len() - ahead[0] - ahead[1])
}

/// One `test` of each unordered pair, with Holm's correction among them.
fn family<'a>(
    names: &[&'a str],
    measure: &'static str,
    test: impl Fn(usize, usize) -> ([usize; 2], usize, f64),
) -> Vec<Pair<'a>> {
    let mut pairs = Vec::new();
    for a in 0..names.len() {
        for b in a + 1..names.len() {
            let (ahead, ties, p) = test(a, b);
            pairs.push(Pair {
                agents: [names[a], names[b]],
                measure,
                ahead,
                ties,
                p,
                p_holm: p,
            });
        }
    }
    let adjusted = stats::holm(&pairs.iter().map(|pair| pair.p).collect::<Vec<_>>());
    (pairs.iter_mut().zip(adjusted)).for_each(|(pair, p_holm)| pair.p_holm = p_holm);
    pairs
}

/// How the direct games of a round robin ended, by agent and opponent.
pub struct Meetings {
    wins: Vec<Vec<usize>>,
    draws: Vec<Vec<usize>>,
}

impl Meetings {
    pub fn of(names: &[&str], levels: &[&Levels<'_, '_>]) -> Self {
        let mut wins = vec![vec![0; names.len()]; names.len()];
        let mut draws = wins.clone();
        let merit = |seat: &Seat| (seat.won, seat.drawn);
        for (a, levels) in levels.iter().enumerate() {
            let rows = levels.iter().copied().flatten();
            for played in rows.filter(|it| !it.row.repeats_a_run()) {
                let Some(b) = names.iter().position(|&it| Some(it) == played.row.opponent) else {
                    continue;
                };
                let seats = played.run.outcome.seats.iter().enumerate();
                let others = seats.filter(|(seat, _)| *seat != played.row.seat);
                match Some(merit(played.seat())).cmp(&others.map(|(_, it)| merit(it)).max()) {
                    Ordering::Greater => wins[a][b] += 1,
                    Ordering::Less => wins[b][a] += 1,
                    Ordering::Equal => draws[a][b] += 1,
                }
            }
        }
        Self { wins, draws }
    }

    fn draws_of(&self, a: usize, b: usize) -> usize {
        self.draws[a][b] + self.draws[b][a]
    }

    /// What each agent took from each other: 1 for a win, and a half for a draw.
    pub fn points(&self) -> Vec<Vec<f64>> {
        let agents = || 0..self.wins.len();
        let points = |a: usize, b: usize| self.wins[a][b] as f64 + self.draws_of(a, b) as f64 / 2.0;
        agents()
            .map(|a| agents().map(|b| points(a, b)).collect())
            .collect()
    }

    /// The sign test over direct games, of the measure `head_to_head`.
    pub fn tests<'a>(&self, names: &[&'a str]) -> Vec<Pair<'a>> {
        family(names, "head_to_head", |a, b| {
            let ahead = [self.wins[a][b], self.wins[b][a]];
            (
                ahead,
                self.draws_of(a, b),
                stats::sign_test(ahead[0], ahead[1]),
            )
        })
    }
}
