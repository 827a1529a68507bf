//! `gameplan daifugo learn`.

use std::path::PathBuf;

use anyhow::Result;
use ilp_lite::daifugo::{Doubt, Extraction, Log, SuitOrder};
use serde::Serialize;

use crate::commands::learn::warn;
use crate::files;
use crate::terminal::output;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Progol's procedure, which depends on the order of the moves
    Paper,
    /// The likeliest rule, with any house rules
    Best,
}

#[derive(clap::Args)]
pub struct Options {
    /// A trick a line, such as `S3 H5 pass D10`, or `take_one/2` facts
    log: PathBuf,
    /// How to learn
    #[arg(long, value_enum, default_value_t = Method::Best)]
    method: Method,
    /// For the paper's method: the order of the suits in the background knowledge
    #[arg(long, value_name = "SUITS", default_value_t)]
    background_order: SuitOrder,
    /// Write the rules to this file, for `daifugo play` and `duel`
    #[arg(long, value_name = "RULES")]
    out: Option<PathBuf>,
    /// Accepted for uniformity: learning uses no chance
    #[arg(long, default_value_t = 0, hide = true)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    program: String,
    legal: Vec<[String; 2]>,
    words: Vec<String>,
    doubts: Vec<DoubtReport>,
}

#[derive(Serialize)]
struct DoubtReport {
    program: String,
    words: String,
    r#move: [String; 2],
    allowed: bool,
}

pub fn execute(options: &Options) -> Result<()> {
    let log = Log::open(&options.log)?;
    if let Some(out) = &options.out {
        files::check_distinct(&[&options.log, out])?;
        files::check_writable(out)?;
    }
    let found = match options.method {
        Method::Paper => Extraction::paper(&log, options.background_order)?,
        Method::Best => Extraction::best(&log)?,
    };
    warn(&found.warnings);
    if let Some(out) = &options.out {
        files::write_file(out, found.rulebook.text())?;
    }
    if options.json {
        return output::print_json(&report(found));
    }
    let mut text = lines(found.rulebook.clauses());
    text.extend(found.words.iter().map(|sentence| format!("% {sentence}\n")));
    text.extend(found.doubts.iter().map(explain));
    output::print(&text)
}

fn lines(clauses: &[String]) -> String {
    clauses.join("\n") + "\n"
}

fn explain(
    Doubt {
        words,
        top,
        play,
        is_allowed,
        ..
    }: &Doubt,
) -> String {
    let (yes, no) = if *is_allowed {
        ("first", "second")
    } else {
        ("second", "first")
    };
    format!(
        "%\n% The log cannot yet tell that rule from this one:\n%   {words}\n\
         % {play} on {top} would tell them apart: the {yes} allows it, and the {no} does not.\n"
    )
}

fn report(found: Extraction) -> Report {
    let doubt = |doubt: Doubt| DoubtReport {
        program: lines(&doubt.clauses),
        words: doubt.words,
        r#move: [doubt.top, doubt.play].map(|play| play.to_string()),
        allowed: doubt.is_allowed,
    };
    let legal = found.rulebook.rules().legal_singles();
    Report {
        program: lines(found.rulebook.clauses()),
        legal: legal
            .map(|(top, card)| [top.to_string(), card.to_string()])
            .collect(),
        words: found.words,
        doubts: found.doubts.into_iter().map(doubt).collect(),
    }
}
