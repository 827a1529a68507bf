//! Tests of `search-core` through its public interface.

mod budgets;
mod conformance;
mod episodes;
mod games;
mod searches;
