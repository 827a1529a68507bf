//! The lines of a journal, and their reader.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::version1;
use crate::runs::plan::Plan;
use crate::runs::results::{Key, Results, Run};

const FORMAT: &str = "gameplan-journal";
const FORMAT_VERSION: u32 = 2;
const MAX_BYTES: u64 = 8 << 30;
/// Room for a plan of some 300,000 levels.
const MAX_LINE_BYTES: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Head<S> {
    format: String,
    version: u32,
    settings: S,
}

/// A line after the first.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Line<'a> {
    /// It replaces an earlier line of the same key: one that panicked, or was checked again.
    Run(Cow<'a, Key>, Cow<'a, Run>),
    Plan(Cow<'a, Plan>),
    /// The runs of `agent` above this line no longer count.
    Stale {
        agent: String,
        reason: String,
    },
}

impl Line<'_> {
    pub fn text(&self) -> Result<String> {
        text_of(self)
    }
}

/// The first line of a journal.
pub fn head(plan: &Plan) -> Result<String> {
    text_of(&Head {
        format: FORMAT.into(),
        version: FORMAT_VERSION,
        settings: plan,
    })
}

fn text_of(line: &impl Serialize) -> Result<String> {
    let text = serde_json::to_string(line)? + "\n";
    ensure!(
        (text.len() as u64) < MAX_LINE_BYTES,
        "more than the limit of {MAX_LINE_BYTES} bytes in a line of the journal"
    );
    Ok(text)
}

#[derive(Default)]
pub struct Contents {
    /// `None` if the file has no first line.
    pub results: Option<Results>,
    /// The length of the lines that are complete.
    pub whole_length: u64,
    pub is_version_1: bool,
}

pub fn parse(file: &mut File, path: &Path) -> Result<Contents> {
    let name = path.display();
    let unreadable = || format!("{name}: cannot read the file");
    let length = file.metadata().with_context(unreadable)?.len();
    ensure!(
        length <= MAX_BYTES,
        "{name}: more than the limit of {MAX_BYTES} bytes"
    );
    let mut lines = Lines {
        reader: BufReader::new(file.take(MAX_BYTES)),
        bytes: Vec::new(),
        number: 0,
        whole: 0,
    };
    let Some(head) = lines.next(path)? else {
        let is_torn_head = (lines.bytes.trim_ascii().first()).is_none_or(|&first| first == b'{');
        ensure!(is_torn_head, "{name}:1: this is not a gameplan journal");
        return Ok(Contents::default());
    };
    let (plan, version) = parse_head(&head).with_context(|| format!("{name}:{}", lines.number))?;
    let old_reader = (version < 2).then(|| version1::Reader::new(&plan));
    let mut results = Results::new(plan);
    while let Some(text) = lines.next(path)? {
        let read = match &old_reader {
            Some(reader) => {
                (reader.run(&text)).map(|(key, run)| drop(results.runs.insert(key, run)))
            }
            None => apply(&text, &mut results),
        };
        read.with_context(|| {
            // Without such a line, stale runs would count again.
            let remedy = match text.starts_with("{\"stale") {
                true => "mend it, or choose another --out",
                false => "delete it to play its run again",
            };
            format!("{name}:{}: the line is damaged; {remedy}", lines.number)
        })?;
    }
    Ok(Contents {
        results: Some(results),
        whole_length: lines.whole,
        is_version_1: old_reader.is_some(),
    })
}

fn parse_head(line: &str) -> Result<(Plan, u32)> {
    let head = serde_json::from_str::<Head<serde_json::Value>>(line).ok();
    let head =
        (head.filter(|head| head.format == FORMAT)).context("this is not a gameplan journal")?;
    ensure!(
        head.version <= FORMAT_VERSION,
        "a later gameplan wrote this journal, in format {}",
        head.version
    );
    let damaged = "the settings are damaged";
    let plan = match head.version {
        ..2 => (version1::Settings::deserialize(head.settings).context(damaged)?).into_plan()?,
        _ => Plan::deserialize(head.settings).context(damaged)?,
    };
    plan.check()?;
    Ok((plan, head.version))
}

fn apply(line: &str, results: &mut Results) -> Result<()> {
    match serde_json::from_str(line)? {
        Line::Run(key, run) => {
            ensure!(
                [run.outcome.seats.len(), run.revisions.len()] == [key.agents.len(); 2],
                "it has not one result for each agent"
            );
            results.runs.insert(key.into_owned(), run.into_owned());
        }
        Line::Plan(plan) => {
            plan.check()?;
            results.set_plan(plan.into_owned());
        }
        Line::Stale { agent, reason } => _ = results.mark_stale(&agent, &reason),
    }
    Ok(())
}

struct Lines<R> {
    reader: R,
    /// Those of the line last read.
    bytes: Vec<u8>,
    number: usize,
    /// The length of the lines read that have their line break.
    whole: u64,
}

impl<R: BufRead> Lines<R> {
    /// The next line that is not blank. One without a line break was being written during a kill.
    fn next(&mut self, path: &Path) -> Result<Option<String>> {
        loop {
            self.bytes.clear();
            self.number += 1;
            let read = (&mut self.reader)
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut self.bytes);
            let length =
                read.with_context(|| format!("{}: cannot read the file", path.display()))? as u64;
            ensure!(
                length < MAX_LINE_BYTES,
                "{}:{}: more than the limit of {MAX_LINE_BYTES} bytes in a line",
                path.display(),
                self.number
            );
            if !self.bytes.ends_with(b"\n") {
                return Ok(None);
            }
            self.whole += length;
            let line = String::from_utf8_lossy(&self.bytes);
            match line.trim_start_matches('\u{feff}').trim() {
                "" => {}
                text => return Ok(Some(text.into())),
            }
        }
    }
}
