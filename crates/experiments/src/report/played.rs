//! The rows of an experiment, joined with their results.

use std::collections::HashSet;

use crate::runs::{Results, Row, Run, Seat};

/// A row of `runs.csv`, with its result.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub row: Row<'a>,
    pub run: &'a Run,
}

impl<'a> Played<'a> {
    /// The rows of the latest plan that have been played.
    pub fn all(results: &'a Results) -> Vec<Self> {
        let plan = &results.plan;
        let own: HashSet<_> = plan.keys().into_iter().collect();
        let played = |row: Row<'a>| {
            let run = results.runs.get(own.get(&row.key())?)?;
            Some(Self { row, run })
        };
        plan.rows().into_iter().filter_map(played).collect()
    }

    pub fn seat(&self) -> &'a Seat {
        &self.run.outcome.seats[self.row.seat]
    }

    /// Splits sorted rows into those of one agent on one level under one budget.
    pub fn by_level(rows: &[Self]) -> impl Iterator<Item = &[Self]> {
        let place = |it: &Self| (it.row.agent, &it.row.game.name, it.row.level, it.row.budget);
        rows.chunk_by(move |a, b| place(a) == place(b))
    }
}

/// One agent's rows on each of some levels.
pub type Levels<'r, 'a> = [&'r [Played<'a>]];

/// The mean of `measure` in each level.
pub fn level_means(levels: &Levels<'_, '_>, measure: impl Fn(&Played<'_>) -> f64) -> Vec<f64> {
    let mean = |rows: &&[Played<'_>]| rows.iter().map(&measure).sum::<f64>() / rows.len() as f64;
    levels.iter().map(mean).collect()
}
