//! The edit that moved each ID.

use super::Upgrade;
use crate::analysis::EdgeReason;
use crate::graph::Graph;
use crate::job::Role;
use crate::words;

/// An edit, by the operators that it shows in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// This new operator has no pair.
    Added(usize),
    /// This old operator has no pair.
    Removed(usize),
    /// This new operator's uid is not its pair's.
    Uid(usize),
    /// This new operator's inputs are not its pair's.
    Inputs(usize),
    /// This new operator is chained to its input, and its pair was not.
    Chained(usize),
    /// This new operator's pair was chained to its input, and it is not chained to the same one.
    Unchained(usize),
    /// The first of these new operators now gets its ID before the second.
    Overtook(usize, usize),
}

impl Upgrade<'_> {
    /// For each new operator whose ID is not its pair's, an edit that changed it.
    pub(super) fn causes(self) -> Vec<Option<Cause>> {
        let Self { graph, pairing, baseline } = self;
        let mut causes = vec![None; graph.stream.nodes.len()];
        let Some(before) = &baseline.graph else { return causes };
        // Why the traversal is out of step with the old one, for as long as it is.
        let mut shift = None;
        for (position, &new) in graph.hashes.order.iter().enumerate() {
            let (old, there) = (pairing.old[new], before.hashes.order.get(position).copied());
            shift = match (old, there) {
                _ if old.is_some() && old == there => None,
                _ if shift.is_some() => shift,
                (Some(_), Some(there)) => Some(
                    pairing.new[there].map_or(Cause::Removed(there), |other| Cause::Overtook(new, other)),
                ),
                _ => Some(Cause::Added(new)),
            };
            causes[new] = match old {
                None => Some(Cause::Added(new)),
                Some(old) if baseline.graph_of(old).is_none() || before.id(old) == graph.id(new) => None,
                Some(old) => self.own_cause(before, old, new, &causes).or(shift),
            };
        }
        causes
    }

    fn own_cause(self, before: &Graph, old: usize, new: usize, causes: &[Option<Cause>]) -> Option<Cause> {
        let Self { graph, pairing, .. } = self;
        let node = &graph.stream.nodes[new];
        if node.is_pinned() || before.stream.nodes[old].is_pinned() {
            let writer = graph.stream.operator_of(node.owner).unwrap_or(new);
            return Some(Cause::Uid(writer));
        }
        let inputs = || graph.stream.in_edges(new).iter().map(|edge| edge.source);
        let old_inputs = || before.stream.in_edges(old).iter().map(|edge| edge.source);
        if !inputs().map(|input| pairing.old[input]).eq(old_inputs().map(Some)) {
            let added = inputs().find(|&input| pairing.old[input].is_none()).map(Cause::Added);
            let removed = || old_inputs().find(|&input| pairing.new[input].is_none()).map(Cause::Removed);
            return added.or_else(removed).or(Some(Cause::Inputs(new)));
        }
        let was_behind = |old_target: usize| {
            !before.chains.is_head(old_target) && before.stream.in_edges(old_target)[0].source == old
        };
        let is_behind =
            |target: usize| !graph.chains.is_head(target) && graph.stream.in_edges(target)[0].source == new;
        let chaining = || match graph.chains.chained_outputs(new).cmp(&before.chains.chained_outputs(old)) {
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => graph
                .chained_behind(new)
                .find(|&target| !pairing.old[target].is_some_and(was_behind))
                .map(|target| {
                    if pairing.old[target].is_some() { Cause::Chained(target) } else { Cause::Added(target) }
                }),
            std::cmp::Ordering::Less => {
                let left =
                    before.chained_behind(old).find(|&target| !pairing.new[target].is_some_and(is_behind))?;
                Some(pairing.new[left].map_or(Cause::Removed(left), Cause::Unchained))
            }
        };
        inputs().find_map(|input| causes[input]).or_else(chaining)
    }

    /// The edit in words.
    pub(super) fn tell(self, cause: Cause) -> String {
        let Self { graph, baseline, pairing } = self;
        let name = |new: usize| graph.stream.name(new);
        let inputs =
            |new: usize| words::list(graph.stream.in_edges(new).iter().map(|edge| name(edge.source)));
        let flink = graph.stream.flink;
        let old_flink = baseline.graph.as_ref().map_or(flink, |before| before.stream.flink);
        let is_by_release = flink.sink_names() != old_flink.sink_names();
        match cause {
            Cause::Added(new) if is_by_release && graph.stream.nodes[new].role == Role::Committer => {
                format!(
                    "Flink {flink} runs `{}` as an operator of its own, and Flink {old_flink} does not",
                    name(new)
                )
            }
            Cause::Removed(old) if is_by_release && baseline.saved[old].role == Role::Committer => {
                format!(
                    "Flink {old_flink} runs `{}` as an operator of its own, and Flink {flink} does not",
                    baseline.saved[old].name
                )
            }
            Cause::Added(new) | Cause::Chained(new) if !graph.chains.is_head(new) => {
                format!("`{}` was chained behind {}", name(new), inputs(new))
            }
            Cause::Added(new) if graph.stream.in_edges(new).is_empty() => {
                format!("`{}` was added", name(new))
            }
            Cause::Added(new) | Cause::Chained(new) => {
                format!("`{}` was added behind {}", name(new), inputs(new))
            }
            Cause::Removed(old) => format!("`{}` was removed", baseline.saved[old].name),
            Cause::Uid(new) => {
                let old_uid = pairing.old[new].and_then(|old| baseline.saved[old].uid.as_deref());
                match (old_uid, graph.stream.nodes[new].uid.as_deref()) {
                    (None, Some(uid)) => format!("`{}` was given the uid `{uid}`", name(new)),
                    (Some(old), Some(uid)) => {
                        format!("the uid of `{}` went from `{old}` to `{uid}`", name(new))
                    }
                    (Some(old), None) => format!("`{}` no longer has the uid `{old}`", name(new)),
                    (None, None) => format!(
                        "the uid of `{}` changed, or is hidden in only one of the two jobs",
                        name(new)
                    ),
                }
            }
            Cause::Inputs(new) => format!(
                "the inputs of `{}` changed, or their order did; they are {} now",
                name(new),
                inputs(new)
            ),
            Cause::Unchained(new) => {
                match graph.stream.in_edges(new).first().filter(|_| graph.chains.is_head(new)) {
                    Some(edge) => format!(
                        "`{}` is no longer chained behind {}: {}",
                        name(new),
                        inputs(new),
                        EdgeReason::of(graph, edge).reason
                    ),
                    None => format!("`{}` was moved behind {}", name(new), inputs(new)),
                }
            }
            Cause::Overtook(first, second) => format!(
                "`{}` now comes before `{}`, breadth first from the sources",
                name(first),
                name(second)
            ),
        }
    }
}
