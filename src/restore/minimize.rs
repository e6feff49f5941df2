//! Takes back every edit of a repair that can be left out.

use rustc_hash::FxHashSet;

use super::editor::{Editor, Setting};
use super::faults::Fault;
use crate::graph::{Graph, Hashes};
use crate::job::Role;
use crate::{Job, OperatorId};

/// How many nodes all the trials of one repair may hash. It keeps the repair linear: an edit that is not tried stays.
const TRIAL_BUDGET: usize = 10_000_000;

/// Building and restoring a job costs about this many traversals of it.
const FULL_TRIAL: usize = 16;

impl Editor<'_> {
    /// Later operators go first, so that of a pin and the pins that it makes needless, the one is kept.
    pub fn minimize(self, original: &Job, job: &mut Job) {
        let mut traversals = TRIAL_BUDGET / job.nodes.len().max(1);
        while self.minimize_once(original, job, &mut traversals) {}
    }

    fn minimize_once(self, original: &Job, job: &mut Job, traversals: &mut usize) -> bool {
        let mut can_afford = |cost| traversals.checked_sub(cost).map(|left| *traversals = left).is_some();
        // This falls behind `job` only in a pass that changes something, which another follows.
        let at_start = job.clone();
        let mut graph = Graph::of(&at_start);
        let mut outlook = self.outlook(job);
        let mut has_changed = false;
        for (index, was) in original.nodes.iter().enumerate().rev() {
            for setting in Setting::differing(was, &job.nodes[index]) {
                let is_new_pin = setting == Setting::Uid && was.uid.is_none() && was.known_id.is_none();
                let is_needed = match setting {
                    Setting::CommitterUidHash => outlook.needs_committer_hash[index].then_some(true),
                    _ => outlook.needs_pin[index].filter(|_| is_new_pin),
                };
                let stays = is_needed.unwrap_or_else(|| {
                    is_new_pin && can_afford(1) && self.loses_entry_unpinned(&mut graph, index)
                        || !can_afford(FULL_TRIAL)
                });
                if stays {
                    continue;
                }
                let edited = job.nodes[index].clone();
                setting.copy(was, &mut job.nodes[index]);
                if is_needed.is_none() {
                    let other = self.outlook(job);
                    if other.has_errors || !other.harms.is_subset(&outlook.harms) {
                        job.nodes[index] = edited;
                        continue;
                    }
                    outlook = other;
                }
                has_changed = true;
            }
        }
        has_changed
    }

    /// Whether one traversal shows that a node needs its pin.
    fn loses_entry_unpinned(self, graph: &mut Graph, node: usize) -> bool {
        let Some(operator) = graph.stream.operator_of(node) else { return false };
        let old_id = self.wanted(operator).and_then(|old| self.baseline.saved[old].id);
        let pinned = &mut graph.stream.nodes[operator];
        let Some(pin) = pinned.known_id.take_if(|id| Some(*id) == old_id && pinned.user_id.is_none()) else {
            return false;
        };
        let unpinned = Hashes::of(&graph.stream, &graph.chains, &graph.stream.outputs, |_| {}).ids[operator];
        graph.stream.nodes[operator].known_id = Some(pin);
        unpinned != old_id
    }

    fn outlook(self, job: &Job) -> Outlook {
        let graph = Graph::of(job);
        let mut needs_pin = vec![None; job.nodes.len()];
        let mut needs_committer_hash = vec![false; job.nodes.len()];
        let positions = graph.hashes.positions();
        for (position, &operator) in graph.hashes.order.iter().enumerate() {
            let (node, inputs) = (&graph.stream.nodes[operator], graph.stream.in_edges(operator));
            if node.role == Role::Committer && node.user_id.is_some() && node.user_id != graph.id(operator) {
                let old_id = self.wanted(operator).and_then(|old| self.baseline.saved[old].id);
                needs_committer_hash[node.owner] = old_id == node.user_id;
            }
            // Without its pin, a join that is ahead of an input would wait, and get its ID at another position.
            let is_ahead = inputs.iter().any(|edge| positions[edge.source] > Some(position));
            if is_ahead || node.role != Role::Main || node.user_id.is_some() {
                continue;
            }
            let start = OperatorId::of_position(position, graph.chains.chained_outputs(operator));
            let generated = inputs.iter().try_fold(start, |id, edge| Some(id.fold(graph.id(edge.source)?)));
            needs_pin[node.node] = if generated == graph.id(operator) {
                // A sink's other operators would lose their derived uids.
                (!node.declared.is_of_sink_to()).then_some(false)
            } else {
                self.wanted(operator).map(|_| true)
            };
        }
        Outlook {
            harms: self.harms(&graph).into_iter().collect(),
            has_errors: graph.has_errors(),
            needs_pin,
            needs_committer_hash,
        }
    }
}

struct Outlook {
    harms: FxHashSet<Fault>,
    has_errors: bool,
    /// For each node, whether it needs its uid, where that shows without building the graph again.
    needs_pin: Vec<Option<bool>>,
    /// For each node, whether only its `committerUidHash` leads its committer to its state.
    needs_committer_hash: Vec<bool>,
}
