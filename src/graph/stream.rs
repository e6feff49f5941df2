//! The StreamGraph: one node for each operator, with every default resolved.

use std::borrow::Cow;
use std::ops::Range;

use super::{Groups, Topology};
use crate::flink::SinkNames;
use crate::job::{Builtin, Chain, Kind, Node, NodeGuess, Partitioning, Role};
use crate::{Job, OperatorId, Release};

/// The operators of a job and their connections.
pub struct StreamGraph<'a> {
    /// The release whose rules apply.
    pub flink: Release,
    /// The operators, in declaration order.
    pub nodes: Vec<StreamNode<'a>>,
    /// The connections, grouped by target.
    pub edges: Vec<StreamEdge>,
    /// Where the traversal starts, and where it goes from each operator.
    pub outputs: Outputs,
    /// Whether operators are chained at all.
    pub chaining: bool,
    /// Whether a chain may hold operators with different max parallelism.
    pub chain_across_max_parallelism: bool,
    /// For each document node, its first operator.
    first_operators: Vec<Option<usize>>,
}

/// An operator.
pub struct StreamNode<'a> {
    /// The document node that it stands for.
    pub declared: &'a Node,
    /// That node's index.
    pub node: usize,
    /// What the operator does for its node.
    pub role: Role,
    /// The node whose `uid()` call decides this operator's uid: its own, or its sink's writer.
    pub owner: usize,
    /// The uid, given or derived.
    pub uid: Option<Cow<'a, str>>,
    /// The ID that `setUidHash` adds.
    pub user_id: Option<OperatorId>,
    /// The hash of a uid that is not known.
    pub known_id: Option<OperatorId>,
    /// The number of subtasks.
    pub parallelism: i32,
    /// The configured max parallelism.
    pub max_parallelism: Option<i32>,
    /// The slot sharing group, unless it is `default`.
    pub slot_sharing_group: Option<&'a str>,
    /// On which sides it may be chained.
    pub strategy: ChainingStrategy,
    /// Whether it yields to the mailbox, which a legacy source's thread does not run.
    pub yielding: bool,
    /// Whether it is a `SourceFunction`.
    pub legacy_source: bool,
    /// Whether its inputs are wrong or incomplete, here or anywhere upstream.
    pub broken: bool,
    /// Its in-edges, as a range of [`StreamGraph::edges`].
    pub in_edges: Range<usize>,
}

/// A connection between two operators.
#[derive(Clone, Copy, Debug)]
pub struct StreamEdge {
    /// The upstream operator.
    pub source: usize,
    /// The downstream operator.
    pub target: usize,
    /// Never `Auto`.
    pub partitioning: Partitioning,
    /// The document's edge. The one from a writer to its committer has none.
    pub edge: Option<usize>,
}

/// On which sides an operator may be chained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChainingStrategy {
    /// On both.
    Always,
    /// Only to its outputs.
    Head,
    /// On neither.
    Never,
}

/// All that the order of declaration decides.
pub struct Outputs {
    /// The operators that the traversal starts from.
    pub sources: Vec<usize>,
    targets: Groups,
}

impl Outputs {
    /// The outputs of a program that declares the operators in `order`.
    pub fn new(nodes: &[StreamNode], edges: &[StreamEdge], order: &[usize]) -> Self {
        let mut sources = Vec::new();
        let mut pairs = Vec::with_capacity(edges.len());
        for &operator in order {
            let node = &nodes[operator];
            let may_start = node.declared.kind.is_source() || node.declared.assumes(NodeGuess::Inputs);
            if may_start && node.in_edges.is_empty() {
                sources.push(operator);
            }
            pairs.extend(edges[node.in_edges.clone()].iter().map(|edge| (edge.source, operator)));
        }
        Self { sources, targets: Groups::new(nodes.len(), &pairs) }
    }

    /// The target of each of an operator's out-edges, in order.
    #[inline(always)]
    pub fn of(&self, operator: usize) -> &[usize] {
        &self.targets[operator]
    }
}

impl<'a> StreamGraph<'a> {
    pub(super) fn of(job: &'a Job, topology: &Topology, flink: Release, parallelism: i32) -> Self {
        let has_committer = |node: &Node| {
            node.kind.shape() == Kind::CommittingSink && flink.sink_names() != SinkNames::Single
        };
        let mut first_operators = vec![None; job.nodes.len()];
        let mut count = 0;
        for &node in &topology.order {
            first_operators[node] = Some(count);
            count += 1 + usize::from(has_committer(&job.nodes[node]));
        }

        let mut nodes: Vec<StreamNode> = Vec::with_capacity(count);
        let mut edges = Vec::with_capacity(job.edges.len() + count - topology.order.len());
        for &index in &topology.order {
            let mut operator = StreamNode::of(job, topology, index, flink, parallelism);
            let (target, first_edge) = (nodes.len(), edges.len());
            for (edge, input) in topology.inputs(index) {
                let upstream = job.nodes[input].parallelism.unwrap_or(parallelism);
                let stated = job.edges[edge].partitioning.unwrap_or_default();
                edges.push(StreamEdge {
                    source: first_operators[input].expect("a node that feeds another is part of the job"),
                    target,
                    partitioning: stated.between(upstream, operator.parallelism),
                    edge: Some(edge),
                });
            }
            operator.in_edges = first_edge..edges.len();
            operator.slot_sharing_group = match operator.declared.slot_sharing_group.as_deref() {
                Some("default") => None,
                Some(group) => Some(group),
                None => common_group(&nodes, &edges[first_edge..]),
            };
            let committer = has_committer(operator.declared).then(|| operator.committer(flink, edges.len()));
            nodes.push(operator);
            if let Some(committer) = committer {
                let partitioning = Partitioning::Forward;
                edges.push(StreamEdge { source: target, target: target + 1, partitioning, edge: None });
                nodes.push(committer);
            }
        }

        Self {
            flink,
            outputs: Outputs::new(&nodes, &edges, &(0..count).collect::<Vec<_>>()),
            nodes,
            edges,
            chaining: job.chaining.unwrap_or(true),
            chain_across_max_parallelism: job.chain_across_max_parallelism.unwrap_or(true)
                || !flink.can_chain_by_max_parallelism(),
            first_operators,
        }
    }

    /// The first operator of a document node. An unused source has none.
    pub fn operator_of(&self, node: usize) -> Option<usize> {
        self.first_operators[node]
    }

    /// An operator's in-edges, in the order that Flink hashes them.
    #[inline(always)]
    pub fn in_edges(&self, operator: usize) -> &[StreamEdge] {
        &self.edges[self.nodes[operator].in_edges.clone()]
    }

    /// Flink's name for an operator.
    pub fn name(&self, operator: usize) -> Cow<'a, str> {
        match self.name_parts(operator) {
            [before, own, after] if before.is_empty() && after.is_empty() => own.into(),
            parts => parts.concat().into(),
        }
    }

    /// The same in three pieces: the operator's own name, and what Flink puts around it.
    pub(super) fn name_parts(&self, operator: usize) -> [&'a str; 3] {
        let StreamNode { declared, role, .. } = self.nodes[operator];
        let is_added_committer = role == Role::Committer && declared.part_of.is_none();
        if let Some(name) = declared.operator_name.as_deref().filter(|_| !is_added_committer) {
            return ["", name, ""];
        }
        let (before, after) = match self.flink.sink_names() {
            SinkNames::Prefixed if is_added_committer => ("Sink Committer: ", ""),
            _ if is_added_committer => ("", ": Committer"),
            sink_names => declared.kind.around_name(sink_names),
        };
        [before, declared.label(), after]
    }
}

impl<'a> StreamNode<'a> {
    fn of(job: &'a Job, topology: &Topology, index: usize, flink: Release, parallelism: i32) -> Self {
        let node = &job.nodes[index];
        let role = node.part_of.as_ref().map_or(Role::Main, |part| part.role);
        let owner = node.part_of.as_ref().and_then(|part| topology.find(&part.node)).unwrap_or(index);
        let sink = &job.nodes[owner];
        let derived_uid = || role.derive_uid(sink.uid.as_deref()?, flink).map(Cow::Owned);
        let sinks_hash = sink.committer_uid_hash.as_ref().filter(|_| role == Role::Committer);
        let strategy = match (node.chain, node.builtin) {
            (Some(Chain::Never), _) | (None, Some(Builtin::IterationSource)) => ChainingStrategy::Never,
            (Some(Chain::New), _) => ChainingStrategy::Head,
            (None, Some(builtin)) if flink.starts_chain(builtin) => ChainingStrategy::Head,
            _ => ChainingStrategy::Always,
        };
        Self {
            declared: node,
            node: index,
            role,
            owner,
            uid: node.uid.as_deref().map(Cow::Borrowed).or_else(derived_uid),
            user_id: node.uid_hash.as_ref().or(sinks_hash).and_then(|hash| hash.parse().ok()),
            known_id: node.known_id,
            parallelism: node.parallelism.unwrap_or(parallelism),
            max_parallelism: node.max_parallelism.or(job.max_parallelism),
            slot_sharing_group: None,
            strategy,
            yielding: node.yielding.unwrap_or(node.kind.yields(flink)),
            legacy_source: node.kind == Kind::LegacySource,
            broken: topology.broken[index],
            in_edges: 0..0,
        }
    }

    /// The committer behind this writer, whose only in-edge will have the index `edge`.
    fn committer(&self, flink: Release, edge: usize) -> Self {
        let takes_hint = flink.committer_takes_chaining_hint();
        Self {
            role: Role::Committer,
            uid: self.uid.as_deref().and_then(|uid| Role::Committer.derive_uid(uid, flink)).map(Cow::Owned),
            user_id: self.declared.committer_uid_hash.as_ref().and_then(|hash| hash.parse().ok()),
            known_id: None,
            strategy: if takes_hint { self.strategy } else { ChainingStrategy::Always },
            yielding: false,
            in_edges: edge..edge + 1,
            ..*self
        }
    }

    /// Whether the ID comes from a uid, rather than from the operator's place in the job.
    #[inline]
    pub fn is_pinned(&self) -> bool {
        self.uid.is_some() || self.known_id.is_some()
    }

    /// The ID that the operator has wherever it stands, if it is pinned.
    #[inline(always)]
    pub fn pinned_id(&self) -> Option<OperatorId> {
        self.uid.as_deref().map(OperatorId::of_uid).or(self.known_id)
    }

    /// The ID that the real job gave the operator.
    pub fn observed_id(&self) -> Option<OperatorId> {
        self.declared.observed_id.filter(|_| self.role == Role::Main || self.declared.part_of.is_some())
    }

    /// Whether the operator has a coordinator, whose state a uid hash does not restore.
    pub fn has_coordinator(&self) -> bool {
        self.declared.coordinator.unwrap_or(self.declared.kind.shape() == Kind::Source)
    }

    /// Whether the operator holds state, if that is known.
    pub fn is_stateful(&self) -> Option<bool> {
        if self.role == Role::Committer {
            Some(true)
        } else {
            self.declared.kind.is_stateful().or(self.declared.stateful)
        }
    }

    /// The name of the slot sharing group.
    pub fn slot_sharing_group(&self) -> &'a str {
        self.slot_sharing_group.unwrap_or("default")
    }
}

/// The slot sharing group that all the inputs are in. On a cycle, some have none yet.
fn common_group<'a>(nodes: &[StreamNode<'a>], in_edges: &[StreamEdge]) -> Option<&'a str> {
    let mut groups = in_edges.iter().map(|edge| nodes.get(edge.source)?.slot_sharing_group);
    let first = groups.next()??;
    groups.all(|group| group == Some(first)).then_some(first)
}
