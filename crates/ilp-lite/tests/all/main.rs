//! The integration tests of `ilp-lite`.

mod bad_input;
mod daifugo;
mod damaged;
mod exact;
mod extraction;
mod grid;
mod held_out;
mod house_learning;
mod house_rules;
mod invention;
mod language;
mod logs;
mod naive;
mod peers;
mod progol;
mod prolog;
mod proofs;
mod settings;
mod support;
mod swi_prolog;
