//! Learns which choices are allowed from the choices that were made, in any order.
//!
//! The target is `p(Context, Option)`. A rule's cost is its description length plus minus the log
//! of `P(option | context)` for each observation, where a chooser picks among the options that the
//! rule allows. A rule that allows too much pays for spreading that chance. A chooser may also lean
//! towards one end of a scale; that habit is fitted separately, so it is not taken for a rule.

mod clauses;
mod features;
mod scoring;
mod search;

pub(crate) use features::{Features, Grid};
pub(crate) use search::{Found, MISTAKE, Verdict, learn};
