//! The traversal that assigns IDs: `StreamGraphHasherV2`, the same in every release.

use super::{Chains, Outputs, StreamGraph};
use crate::OperatorId;

/// The outcome of the traversal.
pub struct Hashes {
    /// Each operator's ID.
    pub ids: Vec<Option<OperatorId>>,
    /// The operators in the order that they got their ID. An index in this list is a *position*.
    pub order: Vec<usize>,
}

/// What happened to an operator that was taken from the queue.
#[derive(Clone, Copy, Debug)]
pub enum Visit<'a> {
    /// It got its ID, and the operators in `queued` were put at the back of the queue.
    #[allow(missing_docs)]
    Hashed { operator: usize, queued: &'a [usize] },
    /// It has no uid and one of its inputs has no ID yet, so it was dropped. That input queues it again.
    #[allow(missing_docs)]
    Deferred { operator: usize },
}

#[derive(Clone, Copy)]
struct Progress {
    /// In the queue, or done.
    marked: bool,
    /// A count, because looking at every input on every visit would be quadratic for a wide union.
    hashed_inputs: usize,
}

impl Hashes {
    /// Visits the operators breadth first, from all sources at once, and tells `observe` of each visit.
    pub fn of(
        graph: &StreamGraph,
        chains: &Chains,
        outputs: &Outputs,
        mut observe: impl FnMut(Visit),
    ) -> Self {
        let count = graph.nodes.len();
        let mut ids = vec![None; count];
        let mut order = Vec::with_capacity(count);
        let mut progress = vec![Progress { marked: false, hashed_inputs: 0 }; count];
        let mut queue = Vec::with_capacity(outputs.sources.len() + graph.edges.len());
        queue.extend_from_slice(&outputs.sources);

        let mut front = 0;
        while let Some(&operator) = queue.get(front) {
            front += 1;
            let node = &graph.nodes[operator];
            ids[operator] = Some(match node.pinned_id() {
                Some(id) => id,
                None if progress[operator].hashed_inputs < node.in_edges.len() => {
                    progress[operator].marked = false;
                    observe(Visit::Deferred { operator });
                    continue;
                }
                None => {
                    let mut id = OperatorId::of_position(order.len(), chains.chained_outputs(operator));
                    for edge in graph.in_edges(operator) {
                        id = id.fold(ids[edge.source].expect("all inputs were counted"));
                    }
                    id
                }
            });
            order.push(operator);

            let back = queue.len();
            for &target in outputs.of(operator) {
                let target_progress = &mut progress[target];
                target_progress.hashed_inputs += 1;
                if !target_progress.marked {
                    target_progress.marked = true;
                    queue.push(target);
                }
            }
            observe(Visit::Hashed { operator, queued: &queue[back..] });
        }
        Self { ids, order }
    }

    /// For each operator, its position, if the traversal reached it.
    pub fn positions(&self) -> Vec<Option<usize>> {
        let mut positions = vec![None; self.ids.len()];
        for (position, &operator) in self.order.iter().enumerate() {
            positions[operator] = Some(position);
        }
        positions
    }
}
