//! Gives every operator of a running job a uid that keeps its ID.

use super::editor::{Editor, prefix};
use super::mint_uid;
use crate::Job;
use crate::graph::Graph;
use crate::job::Role;

impl Editor<'_> {
    /// Operators whose uid would move another's ID for good are left without one.
    pub fn freeze(self, job: Job) -> Job {
        let graph = Graph::of(&job);
        let harms = self.harms(&graph).len();
        // A sink's uid changes the IDs of its other operators, and only a committer's can be bridged.
        let mut may_pin: Vec<bool> = job.nodes.iter().map(|node| node.takes_uid()).collect();
        for node in graph.stream.nodes.iter().filter(|node| node.role != Role::Main) {
            may_pin[node.owner] &= node.role == Role::Committer && graph.stream.flink.has_sink_uid_hashes();
        }
        // A join with a uid gets its ID earlier, which moves the positions of the operators that have none.
        for most_inputs in [usize::MAX, 1] {
            let mut frozen = job.clone();
            for (operator, node) in graph.stream.nodes.iter().enumerate() {
                let is_due = node.role == Role::Main
                    && may_pin[node.node]
                    && !node.is_pinned()
                    && node.in_edges.len() <= most_inputs;
                let Some(id) = graph.id(operator).filter(|_| is_due) else { continue };
                frozen.nodes[node.node].uid = Some(match self.pairing.old[operator] {
                    Some(old) if self.baseline.saved[old].id == Some(id) => {
                        mint_uid(id, &prefix(node.declared))
                    }
                    _ => self.fresh_uid(&frozen, node.node),
                });
            }
            let frozen = self.rounds(frozen);
            if self.harms(&Graph::of(&frozen)).len() <= harms {
                return frozen;
            }
        }
        job
    }
}
