//! Tests of `search-core` through its public interface.

mod best_first;
mod budgets;
mod conformance;
mod episodes;
mod games;
mod playthroughs;
mod searches;
mod secrecy;
mod text;
