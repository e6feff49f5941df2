//! How sure each ID is. Nothing here is stored, so an edit cannot leave a stale proof.

use serde::Serialize;
use tsify::Tsify;

use super::assumptions::{self, Assumption};
use crate::graph::Graph;
use crate::job::NodeGuess;

/// How sure an ID is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Certainty {
    /// It follows from a document that states everything it depends on.
    Exact,
    /// An ID from the real job confirms it.
    Proven,
    /// It holds if the assumptions do.
    Assumed,
}

/// The certainty of a job's IDs, and the questions behind those that are assumed.
pub struct Assessment {
    /// For each operator, unless its ID is withheld.
    pub certainty: Vec<Option<Certainty>>,
    /// The open questions that some ID depends on.
    pub assumptions: Vec<Assumption>,
}

impl Assessment {
    /// Weighs the evidence in a job against its open questions.
    pub fn of(graph: &Graph) -> Self {
        let proven = proven(graph);
        let mut certainty: Vec<_> = graph
            .operators()
            .map(|op| graph.id(op).map(|_| if proven[op] { Certainty::Proven } else { Certainty::Exact }))
            .collect();
        let assumptions = assumptions::open(graph, &proven);
        for &operator in assumptions.iter().flat_map(|assumption| &assumption.operators) {
            certainty[operator] = Some(Certainty::Assumed);
        }
        Self { certainty, assumptions }
    }
}

/// An ID is proven when the real job had it. A generated ID also proves the IDs that were folded into it.
fn proven(graph: &Graph) -> Vec<bool> {
    let mut proven = vec![false; graph.stream.nodes.len()];
    for (operator, node) in graph.stream.nodes.iter().enumerate().rev() {
        proven[operator] |= node.observed_id().is_some_and(|real| Some(real) == graph.id(operator));
        if proven[operator] && !node.is_pinned() {
            graph.stream.in_edges(operator).iter().for_each(|edge| proven[edge.source] = true);
        }
        proven[operator] &= !node.declared.assumes(NodeGuess::Outputs);
    }
    proven
}
