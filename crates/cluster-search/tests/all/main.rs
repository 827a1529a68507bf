//! Tests of `cluster-search` through its public interface.

mod agent;
mod errands;
mod library;
