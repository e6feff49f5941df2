//! Settings that Flink refuses, and fields that no program could set.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Graph;
use crate::diagnostic::{Code, Edit};
use crate::job::{Kind, Node, Partitioning, Role};
use crate::{Diagnostic, Job, OperatorId, words};

/// The highest max parallelism that Flink accepts.
pub const MAX_PARALLELISM_LIMIT: i32 = 1 << 15;

/// Adds the diagnostics to the graph, and returns the operators whose ID depends on how they are fixed.
pub(super) fn check(graph: &mut Graph) -> Vec<usize> {
    let parts =
        graph.stream.nodes.iter().filter(|node| node.role == Role::Committer && node.owner != node.node);
    let with_committer_part = parts.map(|node| node.owner).collect();
    let mut check =
        Check { graph, job: graph.job, with_committer_part, found: Vec::new(), doubtful: Vec::new() };
    check.whole_job();
    (0..check.job.nodes.len()).for_each(|node| check.node(node));
    check.edge_fields();
    check.operators();
    check.forward_edges();
    check.uids();
    check.sql_counter_uids();
    let Check { found, doubtful, .. } = check;
    graph.diagnostics.extend(found);
    doubtful
}

struct Check<'g> {
    graph: &'g Graph<'g>,
    job: &'g Job,
    /// The sinks whose committer is a node of its own.
    with_committer_part: FxHashSet<usize>,
    found: Vec<Diagnostic>,
    doubtful: Vec<usize>,
}

impl Check<'_> {
    fn report(&mut self, code: Code, nodes: &[usize], message: String, fix: &str) {
        self.found.push(Diagnostic::new(code, message, fix).on_nodes(self.job, nodes));
    }

    fn whole_job(&mut self) {
        if self.job.nodes.iter().all(|node| node.kind.is_source()) && self.graph.operators().is_empty() {
            let message = "the job has no operators behind a source".into();
            self.report(Code::NoOperators, &[], message, "Add a source, and connect an operator or a sink.");
        }
        self.ranges(None, self.job.parallelism, self.job.max_parallelism);
    }

    fn ranges(&mut self, node: Option<usize>, parallelism: Option<i32>, max_parallelism: Option<i32>) {
        let job = self.job;
        let subject = || node.map_or("the job".into(), |node| format!("`{}`", job.nodes[node].label()));
        if let Some(value) = parallelism.filter(|&value| value < 1) {
            let message = format!("{} has parallelism {value}", subject());
            self.report(
                Code::InvalidParallelism,
                node.as_slice(),
                message,
                "Make it 1 or more, or remove it.",
            );
        }
        if let Some(value) = max_parallelism.filter(|value| !(1..=MAX_PARALLELISM_LIMIT).contains(value)) {
            let message = format!("{} has max parallelism {value}", subject());
            let fix = "Make it 1 to 32768, or remove it.";
            self.report(Code::InvalidMaxParallelism, node.as_slice(), message, fix);
        }
    }

    fn node(&mut self, index: usize) {
        let node = &self.job.nodes[index];
        let label = node.label();
        self.ranges(Some(index), node.parallelism, node.max_parallelism);
        for hash in [&node.uid_hash, &node.committer_uid_hash].into_iter().flatten() {
            let flink = self.graph.stream.flink;
            if hash.parse::<OperatorId>().is_err() {
                let message = format!("`{label}` has the uid hash {hash:?}, which is not 32 hex digits");
                let fix = "Copy the whole operator ID. For any other text, use `uid`.";
                self.report(Code::InvalidUidHash, &[index], message, fix);
            } else if node.kind.is_sink_to() && !flink.has_sink_uid_hashes() {
                let message = format!("Flink {flink} cannot give the sinkTo sink `{label}` a uid hash");
                let fix = "Use a minted uid (`opid mint`), or Flink 1.15 or later.";
                self.report(Code::UnsupportedUidHash, &[index], message, fix);
            }
        }
        let has_committer =
            || node.kind.shape() == Kind::CommittingSink || self.with_committer_part.contains(&index);
        if let Some((field, cause)) = misplaced_field(node, has_committer) {
            let message = format!("`{label}` has `{field}`, but {cause}");
            self.report(Code::MisplacedField, &[index], message, "Remove the field.");
        }
        if let Some(part) =
            node.part_of.as_ref().filter(|part| self.graph.topology.find(&part.node).is_none())
        {
            let message = format!("`{label}` is part of `{}`, but there is no such node", part.node);
            self.report(Code::UnknownNode, &[index], message, "Remove the node along with its sink.");
        }
    }

    fn edge_fields(&mut self) {
        let job = self.job;
        let has_own_ids = job.edges.iter().any(|edge| edge.id.is_some());
        let mut ids = FxHashSet::default();
        for (index, edge) in job.edges.iter().enumerate() {
            let is_from_source =
                || self.graph.find(&edge.from).is_some_and(|op| self.graph.node(op).kind.is_source());
            let (code, cause, fix) = if has_own_ids && !ids.insert(job.edge_id(index)) {
                (Code::DuplicateId, "has the id of another edge", "Give each edge an id of its own.")
            } else if edge.keys.is_some() && edge.partitioning != Some(Partitioning::Hash) {
                self.doubtful.extend(self.graph.find(&edge.from));
                let fix = "Set \"partitioning\": \"hash\", or remove the keys.";
                (Code::MisplacedField, "has `keys`, but is not \"hash\"", fix)
            } else if edge.side_output.is_some() && is_from_source() {
                (Code::MisplacedField, "has `sideOutput`, but a source emits none", "Remove the field.")
            } else {
                continue;
            };
            let message = format!("edge {} → {} {cause}", edge.from, edge.to);
            self.found.push(Diagnostic::new(code, message, fix).on_edges(job, &[index]));
        }
    }

    fn operators(&mut self) {
        let graph = self.graph;
        for (operator, node) in graph.stream.nodes.iter().enumerate() {
            let limit = node.max_parallelism.unwrap_or(MAX_PARALLELISM_LIMIT);
            if node.parallelism < 1 {
                self.doubtful.push(operator);
                self.doubtful.extend(graph.stream.in_edges(operator).iter().map(|edge| edge.source));
            } else if graph.chains.is_head(operator) && (1..node.parallelism).contains(&limit) {
                let (name, parallelism) = (graph.stream.name(operator), node.parallelism);
                let message =
                    format!("`{name}` has parallelism {parallelism}, above its max parallelism of {limit}");
                let fix = "Lower the parallelism. Raising the max parallelism works only for a job with no state yet.";
                self.report(Code::ParallelismAboveMax, &[node.node], message, fix);
            }
        }
    }

    fn forward_edges(&mut self) {
        let nodes = &self.graph.stream.nodes;
        for edge in self.graph.stream.edges.iter().filter(|edge| edge.partitioning == Partitioning::Forward) {
            let (source, target) = (&nodes[edge.source], &nodes[edge.target]);
            let Some(index) = edge.edge.filter(|_| source.parallelism != target.parallelism) else {
                continue;
            };
            let message = format!(
                "edge {} → {} is \"forward\", but parallelism goes from {} to {}",
                source.declared.label(),
                target.declared.label(),
                source.parallelism,
                target.parallelism
            );
            self.doubtful.extend(Some(edge.source).filter(|_| !source.is_pinned()));
            self.found.push(
                Diagnostic::new(Code::ForwardParallelism, message, "Use \"rebalance\", or make them equal.")
                    .on_nodes(self.job, &[source.node, target.node])
                    .on_edges(self.job, &[index])
                    .fixed_by(Edit::Repartition(index, Partitioning::Rebalance)),
            );
        }
    }

    fn uids(&mut self) {
        let stream = &self.graph.stream;
        let mut holders: FxHashMap<OperatorId, usize> = FxHashMap::default();
        for (operator, node) in stream.nodes.iter().enumerate() {
            let Some(id) = node.pinned_id() else { continue };
            if node.uid.as_deref() == Some("") && stream.flink.refuses_empty_uid() {
                self.doubtful.push(operator);
                let message = format!("`{}` has an empty uid, which Flink 2 refuses", node.declared.label());
                self.found.push(
                    Diagnostic::new(Code::EmptyUid, message, "Remove the uid, or write one.")
                        .on_nodes(self.job, &[node.node])
                        .fixed_by(Edit::RemoveUid(node.node)),
                );
            }
            let first = *holders.entry(id).or_insert(operator);
            if first == operator {
                continue;
            }
            self.doubtful.extend([first, operator]);
            // Two committers clash only because their writers do.
            if node.role == Role::Main || node.role != stream.nodes[first].role {
                let shared = node
                    .uid
                    .as_ref()
                    .map_or_else(|| format!("the ID {id}"), |uid| format!("the uid {uid:?}"));
                let message =
                    format!("`{}` and `{}` both have {shared}", stream.name(first), stream.name(operator));
                let fix = "Give one of them another uid. The one that has state keeps its own.";
                self.report(Code::DuplicateUid, &[stream.nodes[first].node, node.node], message, fix);
            }
        }
    }

    fn sql_counter_uids(&mut self) {
        let (graph, flink) = (self.graph, self.graph.stream.flink);
        if !flink.sql_uids_come_from_counter() {
            return;
        }
        let is_affected =
            |&operator: &usize| graph.node(operator).sql && !graph.stream.nodes[operator].is_pinned();
        let affected: Vec<usize> = graph.operators().filter(is_affected).collect();
        if !affected.is_empty() {
            let nodes: Vec<usize> =
                affected.iter().map(|&operator| graph.stream.nodes[operator].node).collect();
            let message = format!(
                "Flink {flink} makes the uids of SQL operators from a counter (FLINK-28861), so the {} of {} cannot be told",
                words::agree(nodes.len(), "ID", "IDs"),
                words::list(affected.iter().map(|&operator| graph.stream.name(operator))),
            );
            let fix = "Read the IDs from a savepoint of the job. Flink 1.15.2 and later make stable IDs.";
            self.report(Code::SqlCounterUids, &nodes, message, fix);
            self.doubtful.extend(affected);
        }
    }
}

/// A field that the node should not have, and why.
fn misplaced_field(node: &Node, has_committer: impl Fn() -> bool) -> Option<(&'static str, &'static str)> {
    if node.committer_uid_hash.is_some() && !has_committer() {
        Some(("committerUidHash", "it has no committer"))
    } else if node.settings.is_some() && node.kind.is_shape() {
        Some(("settings", "its kind has none"))
    } else if node.part_of.as_ref().is_some_and(|part| part.role == Role::Main || part.node == node.id) {
        Some(("partOf", "a part is never its sink's main operator"))
    } else {
        None
    }
}
