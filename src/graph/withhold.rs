//! Takes back every ID that depends on how a problem in the job is going to be fixed.

use super::Graph;

/// Withholds the IDs of the `doubtful` operators, those near a broken node, and all that derive from them.
///
/// A piece that no source reaches is not part of the job yet, and leaves the rest alone. A broken
/// node that the traversal does reach may yet be chained to its input and take any later position, so
/// every generated ID from that input on is in doubt. The hash of a uid holds regardless.
pub(super) fn withhold(graph: &mut Graph, doubtful: &[usize]) {
    let Graph { stream, topology, hashes, diagnostics, .. } = graph;
    if diagnostics.is_empty() {
        return;
    }
    for (id, node) in hashes.ids.iter_mut().zip(&stream.nodes) {
        *id = id.or_else(|| node.pinned_id());
    }
    for &operator in doubtful {
        hashes.ids[operator] = None;
    }
    let mut positions_hold = true;
    for &operator in &hashes.order {
        let node = &stream.nodes[operator];
        let feeds_broken = stream.outputs.of(operator).iter().any(|&target| stream.nodes[target].broken);
        positions_hold &= !(node.broken || feeds_broken || topology.dangling[node.node]);
        let inputs_hold = stream.in_edges(operator).iter().all(|edge| hashes.ids[edge.source].is_some());
        if !(node.is_pinned() || positions_hold && inputs_hold) {
            hashes.ids[operator] = None;
        }
    }
}
