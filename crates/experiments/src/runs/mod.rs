//! Experiments: what is to be played, what has been played, and playing the rest.

mod experiment;
mod journal;
mod merge;
mod plan;
mod results;
mod runner;
mod shard;
mod staleness;

pub use experiment::{Design, Experiment, GameLevels};
pub use journal::Journal;
pub use merge::merge;
pub use plan::{GameId, Plan, Row, is_timed, unit_and_amount};
pub use results::{Results, Run, Seat};
pub use runner::Workers;
pub use shard::{Shard, Split};
pub use staleness::Policy;
