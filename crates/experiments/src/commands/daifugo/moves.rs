//! `gameplan daifugo moves`.

use std::path::PathBuf;

use anyhow::Result;
use ilp_lite::daifugo::{Card, Log};
use serde::Serialize;

use crate::games::daifugo::TrueRules;
use crate::terminal::output;

#[derive(clap::Args)]
pub struct Options {
    /// A rules file, as `daifugo learn --out` writes it, or rules such as I+eight-cut
    #[arg(value_parser = parse_rules)]
    rules: TrueRules,
    /// A trick a line, such as `S3 H5 pass D10`
    log: PathBuf,
    /// Print one JSON object for each play
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    line: usize,
    play: String,
    may_follow: Vec<String>,
}

/// A word that names no rules is a file that is missing, not bad usage.
fn parse_rules(text: &str) -> Result<TrueRules, std::convert::Infallible> {
    Ok(text.parse().unwrap_or_else(|_| TrueRules::file(text)))
}

pub fn execute(options: &Options) -> Result<()> {
    let (rules, log) = (options.rules.load(false)?, Log::open(&options.log)?);
    for sequel in rules.sequels(&log).take_while(|_| !output::is_closed()) {
        let report = Report {
            line: sequel.line,
            play: sequel.play.to_string(),
            may_follow: sequel.may_follow.iter().map(Card::to_string).collect(),
        };
        if options.json {
            output::print_json(&report)?;
        } else {
            let cards = report.may_follow.join(" ");
            let cards = if cards.is_empty() {
                "no single card"
            } else {
                &cards
            };
            output::print(&format!(
                "line {}: {} may be followed by {cards}\n",
                report.line, report.play
            ))?;
        }
    }
    Ok(())
}
