//! Tables A.1 to A.4 of Hecker's thesis (TU Darmstadt, 2017).

use std::collections::BTreeMap;

use anyhow::Result;

use super::THESIS_RUNS;
use super::summary::{Spread, Summary};

const TABLES: &str = include_str!("../../data/hecker-2017-tables.csv");
const TABLE_OF_AGENT: [(&str, &str); 4] = [
    ("cluster", "A.1"),
    ("yolobot", "A.2"),
    ("asimov", "A.3"),
    ("clmcts", "A.4"),
];

pub fn table_number(agent: &str) -> Option<&'static str> {
    TABLE_OF_AGENT
        .iter()
        .find(|(name, _)| *name == agent)
        .map(|&(_, number)| number)
}

/// The figures of `agent`, by game and level.
pub fn results_of(agent: &str) -> Result<BTreeMap<(String, usize), Summary>> {
    let mut results = BTreeMap::new();
    for row in csv::ReaderBuilder::new()
        .comment(Some(b'#'))
        .from_reader(TABLES.as_bytes())
        .deserialize()
    {
        let (name, game, level, wins, spreads): (String, String, usize, usize, [[f64; 3]; 3]) =
            row?;
        if name == agent {
            let spreads = spreads.map(|[mean, least, most]| Spread { mean, least, most });
            results.insert(
                (game, level),
                Summary {
                    runs: THESIS_RUNS as usize,
                    wins,
                    spreads,
                },
            );
        }
    }
    Ok(results)
}
