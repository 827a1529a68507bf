//! Plays runs on several threads.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::ProgressBar;

use super::results::{Key, Outcome};
use crate::Error;
use crate::terminal::output;

const TIME_BETWEEN_POLLS: Duration = Duration::from_millis(100);

pub struct Workers<'a> {
    pub jobs: usize,
    /// Asked on the calling thread, where a host such as Python handles its signals.
    pub should_stop: &'a dyn Fn() -> bool,
    pub is_quiet: bool,
}

impl Workers<'_> {
    /// Tells of progress.
    pub fn tell(&self, message: impl Display) {
        if !self.is_quiet {
            output::tell(message);
        }
    }
}

pub struct Runner<'a> {
    pub play: &'a (dyn Fn(&Key) -> Result<Outcome> + Sync),
    pub workers: &'a Workers<'a>,
}

impl Runner<'_> {
    /// Plays `keys`, and hands each outcome to `receive` on the calling thread until it breaks off.
    ///
    /// The progress bar counts `things`, of which `done` are there already.
    pub fn play_all<'k, B>(
        &self,
        keys: &[&'k Key],
        (things, done): (&str, usize),
        mut receive: impl FnMut(&'k Key, Outcome) -> Result<ControlFlow<B>>,
    ) -> Result<Option<B>> {
        let progress = match self.workers.is_quiet || keys.is_empty() {
            true => ProgressBar::hidden(),
            false => {
                output::progress_bar((done + keys.len()) as u64, things)?.with_position(done as u64)
            }
        };
        let (play, next) = (self.play, AtomicUsize::new(0));
        let ended = std::thread::scope(|scope| {
            let (finished, inbox) = mpsc::channel();
            for _ in 0..self.workers.jobs.min(keys.len()) {
                let (finished, next, progress) = (finished.clone(), &next, &progress);
                // Runs differ a thousandfold in length, so each is handed out on its own.
                std::thread::Builder::new().spawn_scoped(scope, move || {
                    while let Some(&key) = keys.get(next.fetch_add(1, Ordering::Relaxed)) {
                        progress.set_message(key.to_string());
                        if finished.send((key, play(key))).is_err() {
                            break;
                        }
                    }
                })?;
            }
            drop(finished);
            loop {
                let received = inbox.recv_timeout(TIME_BETWEEN_POLLS);
                // What arrives after an interrupt may have been cut short by it.
                if (self.workers.should_stop)() {
                    bail!(Error::Stopped);
                }
                match received {
                    Ok((key, outcome)) => {
                        progress.inc(1);
                        if let ControlFlow::Break(value) = receive(key, outcome?)? {
                            return Ok(Some(value));
                        }
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok(None),
                }
            }
        });
        progress.finish_and_clear();
        ended
    }
}
