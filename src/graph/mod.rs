//! Flink's way from a program to a JobGraph: declaration order, StreamGraph, chaining, hashing.
//!
//! Every stage is linear in the job and free of recursion, and none knows a file format.

mod chaining;
mod groups;
mod hasher;
mod job_graph;
mod key_groups;
mod refusals;
mod stream;
mod topology;
mod withhold;

pub use chaining::{ChainBreak, Chains};
pub(crate) use groups::Groups;
pub use hasher::{Hashes, Visit};
pub use job_graph::{DistributionPattern, JobVertex, VertexInput};
pub use key_groups::{default_max_parallelism, first_key_group};
pub use refusals::MAX_PARALLELISM_LIMIT;
pub use stream::{ChainingStrategy, Outputs, StreamEdge, StreamGraph, StreamNode};
pub use topology::Topology;

use crate::job::Node;
use crate::{Diagnostic, Job, OperatorId, Release};

/// A job as Flink sees it. Operators are referred to by their index in [`StreamGraph::nodes`].
pub struct Graph<'a> {
    /// The document.
    pub job: &'a Job,
    /// The document's nodes and edges, joined up.
    pub topology: Topology<'a>,
    /// The operators and their connections.
    pub stream: StreamGraph<'a>,
    /// Which edges are chained.
    pub chains: Chains,
    /// Each operator's ID, unless it is withheld, and the order in which they were assigned.
    pub hashes: Hashes,
    /// What is wrong with the document's structure, and what Flink would refuse.
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Graph<'a> {
    /// Builds the graph of any document, however incomplete.
    pub fn of(job: &'a Job) -> Self {
        Self::with(job, job.release(), job.parallelism.unwrap_or(1))
    }

    /// Builds the graph as if the document stated this release and default parallelism.
    pub fn with(job: &'a Job, flink: Release, parallelism: i32) -> Self {
        let mut diagnostics = Vec::new();
        let topology = Topology::of(job, &mut diagnostics);
        let stream = StreamGraph::of(job, &topology, flink, parallelism);
        let chains = Chains::of(&stream);
        let hashes = Hashes::of(&stream, &chains, &stream.outputs, |_| {});
        let mut graph = Self { job, topology, stream, chains, hashes, diagnostics };
        let doubtful = refusals::check(&mut graph);
        withhold::withhold(&mut graph, &doubtful);
        graph
    }

    /// The operators, in declaration order.
    pub fn operators(&self) -> std::ops::Range<usize> {
        0..self.stream.nodes.len()
    }

    /// The ID of an operator, unless it is withheld.
    #[inline]
    pub fn id(&self, operator: usize) -> Option<OperatorId> {
        self.hashes.ids[operator]
    }

    /// The ID of the vertex that an operator runs in, unless it is withheld.
    #[inline]
    pub fn vertex_id(&self, operator: usize) -> Option<OperatorId> {
        self.id(self.chains.head(operator))
    }

    /// The document node that an operator stands for.
    #[inline]
    pub fn node(&self, operator: usize) -> &'a Node {
        self.stream.nodes[operator].declared
    }

    /// The first operator of the node with this id: the node itself, or a sink's writer.
    pub fn find(&self, node: &str) -> Option<usize> {
        self.stream.operator_of(self.topology.find(node)?)
    }

    /// The operator here that stands for the same node, in the same role, as `operator` does in `other`.
    pub fn counterpart(&self, other: &Graph, operator: usize) -> Option<usize> {
        let theirs = &other.stream.nodes[operator];
        let first = self.find(&theirs.declared.id)?;
        (first..self.stream.nodes.len())
            .take_while(|&ours| self.stream.nodes[ours].node == self.stream.nodes[first].node)
            .find(|&ours| self.stream.nodes[ours].role == theirs.role)
    }

    /// The ids of the document nodes behind some operators that are given in ascending order.
    pub fn node_ids(&self, operators: impl IntoIterator<Item = usize>) -> Vec<String> {
        let mut ids: Vec<String> = operators.into_iter().map(|op| self.node(op).id.clone()).collect();
        ids.dedup();
        ids
    }

    /// What an operator does, in Flink's words, and the same on every run of the program.
    pub fn description(&self, operator: usize) -> String {
        self.node(operator).stable_description(&self.stream.name(operator))
    }

    /// Whether Flink would refuse the job.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}
