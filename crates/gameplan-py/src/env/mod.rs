//! Grid games as Gymnasium sees them: one episode at a time, or a batch.

mod batch;
mod episode;
mod history;
mod levels;
mod observation;
mod single;

pub use batch::Batch;
pub use levels::Levels;
pub use single::Env;
