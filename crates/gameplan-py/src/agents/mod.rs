//! Our agents for Python, and Python's agents for us.

mod model;
mod policy;
mod python_agent;
mod registry;

pub use model::{Model, Position};
pub use policy::Policy;
pub use registry::Registry;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use search_core::Budget;

fn parse_budget(text: Option<&str>) -> PyResult<Budget> {
    let parse = |text: &str| {
        text.parse()
            .map_err(|cause| PyValueError::new_err(format!("budget {text:?}: {cause}")))
    };
    text.map_or(Ok(Budget::default()), parse)
}
