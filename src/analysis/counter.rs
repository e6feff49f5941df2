//! The number that a transformation gets from a counter of the JVM. A plan prints it as `id`; no ID depends on it.

use serde::Serialize;
use tsify::Tsify;

use crate::graph::Graph;
use crate::job::{Input, Partitioning};

/// The counter id of an operator's transformation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TransformationId {
    /// The number.
    pub id: i32,
    /// True if it was read from the imported plan. Otherwise it is counted for the first job in a JVM, with
    /// one call for each node, partitioning, side output and union of the document.
    pub from_plan: bool,
}

/// For each operator, its counter id where that can be told.
pub(super) fn transformation_ids(graph: &Graph) -> Vec<Option<TransformationId>> {
    let from_plan =
        |operator| Some(TransformationId { id: graph.node(operator).id.parse().ok()?, from_plan: true });
    match graph.job.origin.map(|origin| origin.input) {
        Some(Input::StreamPlan) => graph.operators().map(from_plan).collect(),
        None if can_be_counted(graph) => counted(graph),
        _ => vec![None; graph.stream.nodes.len()],
    }
}

/// Whether every node is one plain call, and none uses up a number without becoming an operator.
fn can_be_counted(graph: &Graph) -> bool {
    let nodes = &graph.job.nodes;
    !graph.has_errors()
        && graph.topology.order.len() == nodes.len()
        && nodes.iter().all(|node| node.takes_uid() && node.builtin.is_none() && node.assumed.is_empty())
}

/// The operators of a `sinkTo` sink are numbered later, while the graph is built, and get none here.
fn counted(graph: &Graph) -> Vec<Option<TransformationId>> {
    let mut ids = vec![None; graph.stream.nodes.len()];
    let mut id = 0;
    for &index in &graph.topology.order {
        let node = &graph.job.nodes[index];
        for input in 1..=node.kind.inputs() {
            let all_edges = graph.topology.inputs(index).map(|(edge, _)| &graph.job.edges[edge]);
            let edges: Vec<_> = all_edges.filter(|edge| edge.input() == input).collect();
            let partitionings = || edges.iter().map(|edge| edge.partitioning.unwrap_or_default());
            // A union of keyed streams is not keyed, so a program keys the union.
            let partitioned = if partitionings().all(|each| each == Partitioning::Hash) {
                1
            } else {
                partitionings().filter(|&each| each != Partitioning::Auto).count()
            };
            let side_outputs = edges.iter().filter(|edge| edge.side_output.is_some()).count();
            id += (partitioned + side_outputs + edges.len() - 1) as i32;
        }
        id += 1;
        if let Some(operator) = graph.stream.operator_of(index).filter(|_| !node.kind.is_sink_to()) {
            ids[operator] = Some(TransformationId { id, from_plan: false });
        }
    }
    ids
}
