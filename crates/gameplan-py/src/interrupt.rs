//! Long work runs on a thread of its own, so that the calling one can answer Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::prelude::*;

use crate::errors::GameplanError;

const TIME_BETWEEN_POLLS: Duration = Duration::from_millis(50);
/// An agent is stopped between decisions. One that takes longer than this is left to finish alone.
const TIME_TO_STOP: Duration = Duration::from_secs(1);
/// What the command has on its main thread.
const STACK_BYTES: usize = 8 << 20;

pub type Stop = Arc<AtomicBool>;

pub fn spawn(work: impl FnOnce() + Send + 'static) -> PyResult<()> {
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(work)?;
    Ok(())
}

/// Does `work`, which should end soon after `stop` is set.
pub fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    stop: &Stop,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, answer) = mpsc::channel();
    spawn(move || drop(sender.send(work())))?;
    wait(py, stop, &Mutex::new(answer))
}

/// Waits for a thread's answer without the GIL. A signal's exception sets `stop`.
pub fn wait<T: Send>(py: Python<'_>, stop: &Stop, answers: &Mutex<Receiver<T>>) -> PyResult<T> {
    let receive = |time| {
        py.detach(|| match answers.lock() {
            Ok(answers) => answers.recv_timeout(time),
            Err(_) => Err(RecvTimeoutError::Disconnected),
        })
    };
    loop {
        match receive(TIME_BETWEEN_POLLS) {
            Ok(answer) => return Ok(answer),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(GameplanError::new_err(
                    "gameplan panicked: the cause is on standard error",
                ));
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Err(interrupt) = py.check_signals() {
            stop.store(true, Ordering::Relaxed);
            drop(receive(TIME_TO_STOP));
            return Err(interrupt);
        }
    }
}
