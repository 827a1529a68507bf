//! Tables A.1 to A.4 of Hecker's thesis (TU Darmstadt, 2017).

use anyhow::Result;

use super::summary::{Spread, Summaries, Summary};

const TABLES: &str = include_str!("../../../data/hecker-2017-tables.csv");
/// In the order of the thesis's tables.
pub const AGENTS: [&str; 4] = ["cluster", "yolobot", "asimov", "clmcts"];
pub const GAMES: [&str; 6] = [
    "bait",
    "brainman",
    "catapults",
    "labyrinth",
    "realsokoban",
    "thecitadel",
];
/// Of each level.
pub const RUNS: u32 = 25;

pub fn table_number(agent: &str) -> Option<String> {
    let index = AGENTS.iter().position(|&name| name == agent)?;
    Some(format!("A.{}", index + 1))
}

pub fn summaries() -> Result<Summaries> {
    let mut results = Summaries::default();
    for row in csv::ReaderBuilder::new()
        .comment(Some(b'#'))
        .from_reader(TABLES.as_bytes())
        .deserialize()
    {
        let (name, game, level, wins, spreads): (String, String, usize, usize, [[f64; 3]; 3]) =
            row?;
        let summary = Summary {
            runs: RUNS as usize,
            wins,
            spreads: spreads.map(|[mean, least, most]| Spread { mean, least, most }),
        };
        results.insert(&name, &game, level, summary);
    }
    Ok(results)
}
