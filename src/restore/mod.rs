//! Whether a changed job keeps its state, and how to repair it when it does not.
//!
//! The [`baseline`] lists what was saved, [`pairing`] says which new operator each saved one has become,
//! and [`faults`] plays Flink's restore. [`check`] puts the faults into words, and [`fix`] removes them.

mod baseline;
mod cause;
mod check;
mod doubts;
mod editor;
mod faults;
mod findings;
mod freeze;
mod java;
mod minimize;
mod mint;
mod options;
mod pairing;
mod redefinition;
mod repair;
mod verdict;
mod wording;

pub use check::{Check, IdMap, IdMove, OperatorCheck, OperatorRef, Outcome, check};
pub use editor::Setting;
pub use findings::{Finding, FindingCode};
pub use mint::mint_uid;
pub use options::{CheckOptions, Pair, Route};
pub use pairing::PairedBy;
pub use repair::{Change, Repair, Unrepaired, fix};
pub use verdict::{RouteVerdict, Routes, Verdict};

use crate::graph::Graph;
use baseline::Baseline;
use pairing::Pairing;

/// The two sides of an upgrade, paired. `old` is an index into the baseline, and `new` an operator of the graph.
#[derive(Clone, Copy)]
struct Upgrade<'a> {
    baseline: &'a Baseline<'a>,
    graph: &'a Graph<'a>,
    pairing: &'a Pairing,
}
