//! `journal.jsonl`: the first plan, then a line for each finished run, later plan or changed agent.
//!
//! Lines are only ever added, so a kill can harm no more than the line being written.

mod format;
mod version1;

use std::borrow::Cow;
use std::fs::{File, TryLockError};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::plan::Plan;
use super::results::{Key, Results, Run};
use crate::files;
use format::Line;

const FILE_NAME: &str = "journal.jsonl";
/// Where a journal of version 1 is kept once it has been converted.
const VERSION_1_COPY: &str = "journal-v1.jsonl";
/// A written line outlives a kill. Only a power cut needs the disk itself, which is slow.
const TIME_BETWEEN_SYNCS: Duration = Duration::from_secs(1);

/// Reads the journal in `folder`.
pub fn read(folder: &Path) -> Result<Results> {
    let path = folder.join(FILE_NAME);
    let mut file = File::open(&path).with_context(|| {
        let path = path.display();
        format!("{path}: cannot read the file (is this the --out of `compare` or `thesis`?)")
    })?;
    let contents = format::parse(&mut file, &path)?;
    (contents.results).with_context(|| format!("{}:1: the journal is empty", path.display()))
}

/// The journal of a running experiment. No other process can open it meanwhile.
pub struct Journal {
    pub results: Results,
    file: File,
    folder: PathBuf,
    is_version_1: bool,
    last_sync: Instant,
}

impl Journal {
    /// Begins a journal of `plan` in `folder`, or opens the one there, which keeps its own plan.
    ///
    /// `conflicts` says in words what keeps the plan that it is given from continuing as `plan`.
    pub fn open(
        folder: &Path,
        plan: &Plan,
        conflicts: impl Fn(&Plan) -> Vec<String>,
    ) -> Result<Self> {
        files::make_folder(folder)?;
        let (path, name) = (folder.join(FILE_NAME), folder.display());
        ensure!(
            path.exists() || !folder.join("runs.csv").exists(),
            "{name}: it holds a runs.csv, but no {FILE_NAME} to resume from. Choose another --out"
        );
        let mut file = open_locked(folder)?;
        let contents = format::parse(&mut file, &path)?;
        if let Some(earlier) = &contents.results {
            let mut conflicts = conflicts(&earlier.plan);
            conflicts.extend(plan.differences(&earlier.plan, |flag| flag == "--shard"));
            ensure!(
                conflicts.is_empty(),
                "{name}: it holds an experiment in which {}. Use the same settings to resume it, or choose another --out",
                conflicts.join("; ")
            );
        }
        files::remove_drafts(folder);
        (file.set_len(contents.whole_length))
            .and_then(|()| file.seek(SeekFrom::End(0)))
            .with_context(|| cannot_write(folder))?;
        let is_new = contents.results.is_none();
        let mut journal = Self {
            results: (contents.results).unwrap_or_else(|| Results::new(plan.clone())),
            file,
            folder: folder.into(),
            is_version_1: contents.is_version_1,
            last_sync: Instant::now(),
        };
        if is_new {
            journal.write(&format::head(plan)?)?;
        }
        Ok(journal)
    }

    pub fn add(&mut self, key: Key, run: Run) -> Result<()> {
        self.write(&Line::Run(Cow::Borrowed(&key), Cow::Borrowed(&run)).text()?)?;
        self.results.runs.insert(key, run);
        Ok(())
    }

    pub fn set_plan(&mut self, plan: &Plan) -> Result<()> {
        if *plan != self.results.plan {
            self.write(&Line::Plan(Cow::Borrowed(plan)).text()?)?;
            self.results.set_plan(plan.clone());
        }
        Ok(())
    }

    /// Marks each run of `agent` as stale, and gives their number.
    pub fn mark_stale(&mut self, agent: &str, reason: &str) -> Result<usize> {
        let line = Line::Stale {
            agent: agent.into(),
            reason: reason.into(),
        };
        self.write(&line.text()?)?;
        Ok(self.results.mark_stale(agent, reason))
    }

    fn write(&mut self, line: &str) -> Result<()> {
        if self.is_version_1 {
            self.convert()?;
        }
        let mut written = self.file.write_all(line.as_bytes());
        if self.last_sync.elapsed() > TIME_BETWEEN_SYNCS {
            written = written.and_then(|()| self.file.sync_data());
            self.last_sync = Instant::now();
        }
        written.with_context(|| cannot_write(&self.folder))
    }

    /// Writes the journal anew in the current version, and keeps the old one beside it.
    fn convert(&mut self) -> Result<()> {
        let path = self.folder.join(FILE_NAME);
        let mut old = Vec::new();
        (self.file.rewind())
            .and_then(|()| std::io::copy(&mut self.file, &mut old))
            .with_context(|| cannot_write(&self.folder))?;
        files::write_file(&self.folder.join(VERSION_1_COPY), old)?;
        let mut text = format::head(&self.results.plan)?;
        for key in self.results.plan.keys() {
            if let Some(run) = self.results.runs.get(&key) {
                text += &Line::Run(Cow::Borrowed(&key), Cow::Borrowed(run)).text()?;
            }
        }
        files::write_file(&path, text)?;
        self.file = open_locked(&self.folder)?;
        (self.file.seek(SeekFrom::End(0))).with_context(|| cannot_write(&self.folder))?;
        self.is_version_1 = false;
        Ok(())
    }
}

fn open_locked(folder: &Path) -> Result<File> {
    let mut options = File::options();
    let options = options.read(true).write(true).create(true);
    let file = (options.open(folder.join(FILE_NAME))).with_context(|| cannot_write(folder))?;
    // Some network file systems have no locks, and must work all the same.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!(
            "{}: another experiment is running in this folder. Give each its own --out",
            folder.display()
        );
    }
    Ok(file)
}

fn cannot_write(folder: &Path) -> String {
    format!(
        "{}: cannot write the file",
        folder.join(FILE_NAME).display()
    )
}
