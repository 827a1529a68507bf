//! Tests of `cluster-search` through its public interface.

mod agent;
mod best;
mod errands;
mod explain;
mod library;
mod pushing;
