//! `journal.jsonl`: an experiment's settings in the first line, then a line for each finished run.
//!
//! Lines are only ever added, so a kill can harm no more than the line being written.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::MAX_RUNS;
use super::settings::{RunNumber, Settings};
use crate::agents::check_name;
use crate::files;

pub const FILE_NAME: &str = "journal.jsonl";
const FORMAT: &str = "gameplan-journal";
const FORMAT_VERSION: u32 = 1;
/// Room for the most runs that an experiment may have.
const MAX_BYTES: u64 = 1 << 30;
/// Room for the settings of some 200,000 levels.
const MAX_LINE_BYTES: u64 = 16 << 20;
/// A written line outlives a kill. Only a power cut needs the disk itself, which is slow.
const TIME_BETWEEN_SYNCS: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct Head<S> {
    format: String,
    version: u32,
    settings: S,
}

/// What came of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub number: RunNumber,
    pub won: bool,
    pub score: f64,
    pub ticks: u32,
    pub simulations: u64,
    pub overruns: u64,
    /// The version that played it.
    pub gameplan: String,
    /// The agent's last words, if it panicked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub panic: Option<String>,
}

/// An experiment and its finished runs.
pub struct Results {
    pub settings: Settings,
    pub runs: BTreeMap<RunNumber, Run>,
}

impl Results {
    /// Reads the journal in `folder`.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let mut file = File::open(&path).with_context(|| {
            let path = path.display();
            format!("{path}: cannot read the file (is this the --out of a `thesis` run?)")
        })?;
        let (results, _) = parse(&mut file, &path)?;
        results.with_context(|| format!("{}:1: the journal is empty", path.display()))
    }
}

/// The results in `file`, if it has a first line, and the length of its whole lines.
fn parse(file: &mut File, path: &Path) -> Result<(Option<Results>, u64)> {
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
        let is_torn_head = lines
            .bytes
            .trim_ascii()
            .first()
            .is_none_or(|&first| first == b'{');
        ensure!(is_torn_head, "{name}:1: this is not a gameplan journal");
        return Ok((None, 0));
    };
    let settings = parse_head(&head).with_context(|| format!("{name}:{}", lines.number))?;
    let mut runs = BTreeMap::new();
    while let Some(line) = lines.next(path)? {
        let number = lines.number;
        let damaged =
            || format!("{name}:{number}: the line is damaged; delete it to play its run again");
        let run: Run = serde_json::from_str(&line).with_context(damaged)?;
        let is_own = run.number < settings.run_count()
            && settings.shard.holding(run.number) == settings.shard;
        ensure!(is_own, damaged());
        // A later line is the second try of a run that panicked.
        runs.insert(run.number, run);
    }
    Ok((Some(Results { settings, runs }), lines.whole))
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

fn parse_head(line: &str) -> Result<Settings> {
    let head = serde_json::from_str::<Head<serde_json::Value>>(line).ok();
    let head =
        (head.filter(|head| head.format == FORMAT)).context("this is not a gameplan journal")?;
    ensure!(
        head.version <= FORMAT_VERSION,
        "a later gameplan wrote this journal, in format {}",
        head.version
    );
    let settings: Settings =
        serde_json::from_value(head.settings).context("the settings are damaged")?;
    settings
        .agents
        .iter()
        .try_for_each(|name| check_name(name.split(':').next().unwrap_or(name), "an agent"))?;
    ensure!(
        (1..=MAX_RUNS).contains(&settings.run_count()),
        "the settings are damaged"
    );
    Ok(settings)
}

/// The journal of a running experiment. No other process can open it meanwhile.
pub struct Journal {
    pub results: Results,
    file: File,
    path: PathBuf,
    last_sync: Instant,
}

impl Journal {
    /// Begins a journal in `folder`, or resumes the one there.
    pub fn open(folder: &Path, settings: Settings) -> Result<Self> {
        files::make_folder(folder)?;
        let (path, name) = (folder.join(FILE_NAME), folder.display());
        ensure!(
            path.exists() || !folder.join("runs.csv").exists(),
            "{name}: it holds a runs.csv, but no {FILE_NAME} to resume from. Choose another --out"
        );
        let unwritable = || format!("{}: cannot write the file", path.display());
        let mut options = File::options();
        let opened = options.read(true).write(true).create(true).open(&path);
        let mut file = opened.with_context(unwritable)?;
        // Some network file systems have no locks, and must work all the same.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("{name}: another experiment is running in this folder. Give each its own --out");
        }
        let (earlier, whole) = parse(&mut file, &path)?;
        if let Some(earlier) = &earlier {
            let differences = settings.differences(&earlier.settings);
            ensure!(
                differences.is_empty(),
                "{name}: it holds an experiment in which {}. Use the same settings to resume it, or choose another --out",
                differences.join("; ")
            );
        }
        (file
            .set_len(whole)
            .and_then(|()| file.seek(SeekFrom::End(0))))
        .with_context(unwritable)?;
        let is_new = earlier.is_none();
        let runs = earlier.map(|it| it.runs).unwrap_or_default();
        let mut journal = Self {
            results: Results { settings, runs },
            file,
            path,
            last_sync: Instant::now(),
        };
        if is_new {
            journal.write_line(&Head {
                format: FORMAT.into(),
                version: FORMAT_VERSION,
                settings: journal.results.settings.clone(),
            })?;
        }
        Ok(journal)
    }

    pub fn add(&mut self, run: Run) -> Result<()> {
        self.write_line(&run)?;
        self.results.runs.insert(run.number, run);
        Ok(())
    }

    fn write_line(&mut self, object: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(object)? + "\n";
        let mut written = self.file.write_all(line.as_bytes());
        if self.last_sync.elapsed() > TIME_BETWEEN_SYNCS {
            written = written.and_then(|()| self.file.sync_data());
            self.last_sync = Instant::now();
        }
        written.with_context(|| format!("{}: cannot write the file", self.path.display()))
    }
}
