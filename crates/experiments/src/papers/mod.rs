//! The experiments and tables of the papers.

pub mod ablation;
pub mod daifugo_table;
pub mod thesis;
