//! The native half of the Python package `gameplan`. `python/gameplan/_native.pyi` has its types.

#![cfg(feature = "python")]

mod agents;
mod env;
mod errors;
mod interrupt;
mod learn;
mod level;
mod play;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::agents::{Model, Policy, Position, Registry};
    #[pymodule_export]
    use crate::env::{Batch, Env, Levels};
    #[pymodule_export]
    use crate::learn::learn;
    #[pymodule_export]
    use crate::level::{Game, Level};
    #[pymodule_export]
    use crate::play::Play;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
