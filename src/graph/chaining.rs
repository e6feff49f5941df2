//! Which edges Flink chains: `StreamingJobGraphGenerator.isChainable`.

use serde::Serialize;
use tsify::Tsify;

use super::{ChainingStrategy, StreamEdge, StreamGraph};
use crate::job::Partitioning;

/// The rule that keeps an edge from being chained. Where several do, the first in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ChainBreak {
    /// The target's inputs are wrong or incomplete.
    Incomplete,
    /// Chaining is off for the job.
    ChainingOff,
    /// The target has more than one in-edge.
    SeveralInputs,
    /// The two ends differ in parallelism.
    Parallelism,
    /// The edge is not `forward`.
    Partitioning,
    /// The two ends are in different slot sharing groups.
    SlotSharingGroup,
    /// The upstream operator is never chained.
    UpstreamNever,
    /// The target is never chained.
    TargetNever,
    /// The target starts a new chain.
    TargetStartsChain,
    /// The target yields, and the chain's head is a legacy source.
    YieldingBehindLegacySource,
    /// The two ends differ in max parallelism, and the job forbids that.
    MaxParallelism,
}

/// The chains of a job.
pub struct Chains {
    links: Vec<Link>,
}

#[derive(Clone, Copy)]
struct Link {
    head: usize,
    chained_outputs: usize,
}

impl Chains {
    /// Chains the operators.
    pub fn of(graph: &StreamGraph) -> Self {
        let mut chains = Self { links: Vec::with_capacity(graph.nodes.len()) };
        // An operator's inputs are declared before it, so their heads are known by its turn.
        for operator in 0..graph.nodes.len() {
            let head = match graph.in_edges(operator) {
                [edge] if chains.break_at(graph, edge).is_none() => {
                    let upstream = &mut chains.links[edge.source];
                    upstream.chained_outputs += 1;
                    upstream.head
                }
                _ => operator,
            };
            chains.links.push(Link { head, chained_outputs: 0 });
        }
        chains
    }

    /// The rule that keeps `edge` from being chained, if any does.
    #[inline(always)]
    pub fn break_at(&self, graph: &StreamGraph, edge: &StreamEdge) -> Option<ChainBreak> {
        let (source, target) = (&graph.nodes[edge.source], &graph.nodes[edge.target]);
        Some(if target.broken {
            ChainBreak::Incomplete
        } else if !graph.chaining {
            ChainBreak::ChainingOff
        } else if target.in_edges.len() > 1 {
            ChainBreak::SeveralInputs
        } else if source.parallelism != target.parallelism {
            ChainBreak::Parallelism
        } else if edge.partitioning != Partitioning::Forward {
            ChainBreak::Partitioning
        } else if source.slot_sharing_group != target.slot_sharing_group {
            ChainBreak::SlotSharingGroup
        } else if source.strategy == ChainingStrategy::Never {
            ChainBreak::UpstreamNever
        } else if target.strategy == ChainingStrategy::Never {
            ChainBreak::TargetNever
        } else if target.strategy == ChainingStrategy::Head {
            ChainBreak::TargetStartsChain
        } else if target.yielding && graph.nodes[self.head(edge.source)].legacy_source {
            ChainBreak::YieldingBehindLegacySource
        } else if !graph.chain_across_max_parallelism && source.max_parallelism != target.max_parallelism {
            ChainBreak::MaxParallelism
        } else {
            return None;
        })
    }

    /// The first operator of the chain that `operator` is in.
    #[inline]
    pub fn head(&self, operator: usize) -> usize {
        self.links[operator].head
    }

    /// Whether `operator` is the first of its chain, rather than chained to its input.
    #[inline]
    pub fn is_head(&self, operator: usize) -> bool {
        self.head(operator) == operator
    }

    /// How many of an operator's out-edges are chained.
    #[inline]
    pub fn chained_outputs(&self, operator: usize) -> usize {
        self.links[operator].chained_outputs
    }
}
