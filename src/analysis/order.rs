//! What the order of declaration decides.

use crate::graph::{Graph, Hashes, Outputs, Visit};

/// The operators that get another ID when the same graph is declared the other way round.
///
/// This is a witness, not a survey: it never names an ID that no order changes.
pub(super) fn moved_by_reversal(graph: &Graph) -> Vec<usize> {
    let stream = &graph.stream;
    // Taking the newest operator that is ready declares sources and siblings in reverse.
    let mut waiting: Vec<usize> = stream.nodes.iter().map(|node| node.in_edges.len()).collect();
    let mut ready = stream.outputs.sources.clone();
    let mut order = Vec::with_capacity(waiting.len());
    while let Some(operator) = ready.pop() {
        order.push(operator);
        for &target in stream.outputs.of(operator) {
            waiting[target] -= 1;
            if waiting[target] == 0 {
                ready.push(target);
            }
        }
    }
    let outputs = Outputs::new(&stream.nodes, &stream.edges, &order);
    let reversed = Hashes::of(stream, &graph.chains, &outputs, |_| {}).ids;
    let moved = |&operator: &usize| graph.id(operator).zip(reversed[operator]).is_some_and(|(a, b)| a != b);
    graph.operators().filter(moved).collect()
}

/// The operators whose ID some other order of nodes or inputs could change: every generated ID from the
/// first point at which the traversal has a choice. This never misses one.
pub(super) fn past_first_choice(graph: &Graph) -> Vec<usize> {
    let stream = &graph.stream;
    let mut had_choice = stream.outputs.sources.len() > 1;
    let mut exposed = Vec::new();
    Hashes::of(stream, &graph.chains, &stream.outputs, |visit| {
        if let Visit::Hashed { operator, queued } = visit {
            if had_choice && !stream.nodes[operator].is_pinned() {
                exposed.push(operator);
            }
            had_choice |= queued.len() > 1;
        }
    });
    crate::sort::ascending(&mut exposed);
    exposed
}
