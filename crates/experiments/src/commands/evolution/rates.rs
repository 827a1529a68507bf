//! The judge's rates, as JSON and as a table.

use mask_tree_ga::{Rates, Tally};
use serde::Serialize;

#[derive(Serialize)]
pub struct RatesReport {
    foul_rate: f64,
    win_taken_rate: f64,
    block_rate: f64,
    pub optimal_rate: f64,
}

impl From<&Rates> for RatesReport {
    fn from(rates: &Rates) -> Self {
        Self {
            foul_rate: rates.fouls.rate(),
            win_taken_rate: rates.wins_taken.rate(),
            block_rate: rates.blocks.rate(),
            optimal_rate: rates.best_moves.rate(),
        }
    }
}

/// Each rate with its name for people.
pub fn named(rates: &Rates) -> [(&'static str, Tally); 4] {
    [
        ("fouls", rates.fouls),
        ("wins taken", rates.wins_taken),
        ("threats blocked", rates.blocks),
        ("best moves", rates.best_moves),
    ]
}

/// A share that is not all or nothing never rounds to look so.
pub fn percent(share: f64) -> String {
    let is_whole = share == 0.0 || share == 1.0;
    let percent = 100.0 * share;
    format!(
        "{:.1}%",
        if is_whole {
            percent
        } else {
            percent.clamp(0.1, 99.9)
        }
    )
}

/// A column for each set of positions.
pub fn table(columns: &[(&str, &Rates)]) -> String {
    let row = |label: &str, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("{cell:<30}")).collect();
        format!("{label:<17}{}\n", cells.trim_end())
    };
    let cell = |tally: Tally| match tally.chances {
        0 => "never had the chance".into(),
        chances => format!("{} ({} of {chances})", percent(tally.rate()), tally.hits),
    };
    let mut table = row(
        "",
        columns.iter().map(|&(heading, _)| heading.into()).collect(),
    );
    for (index, (label, _)) in named(&Rates::default()).into_iter().enumerate() {
        let cells = columns.iter().map(|(_, rates)| cell(named(rates)[index].1));
        table += &row(label, cells.collect());
    }
    table
}
