//! Errors and warnings, as Python raises them.

use experiments::Error;
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;
use search_core::input;

import_exception!(gameplan.errors, GameplanError);
import_exception!(gameplan.errors, InputError);
import_exception!(gameplan.errors, OutOfBudget);
import_exception!(gymnasium.error, ResetNeeded);

pub fn exception(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::Input(input::Error {
            file,
            line,
            message,
            ..
        }) => InputError::new_err((file, line, message)),
        Error::Usage(message) => PyValueError::new_err(message),
        Error::Stopped => PyKeyboardInterrupt::new_err(()),
        other => GameplanError::new_err(other.to_string()),
    }
}

pub fn warn(py: Python<'_>, messages: impl IntoIterator<Item: ToString>) -> PyResult<()> {
    for message in messages {
        let category = py.import("gameplan.errors")?.getattr("GameplanWarning")?;
        py.import("warnings")?
            .call_method1("warn", (message.to_string(), category))?;
    }
    Ok(())
}
