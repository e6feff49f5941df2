//! Why each ID is what it is, as data.

use std::borrow::Cow;

use serde::Serialize;
use tsify::Tsify;

use super::counter::{TransformationId, transformation_ids};
use crate::graph::{ChainBreak, Graph, Hashes, StreamEdge, Visit};
use crate::job::{Chain, Partitioning, Role};
use crate::{Job, OperatorId};

/// The reasons behind a job's IDs. An operator is referred to by its index in `operators`.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Explanation<'a> {
    /// How each ID is made, in the order of the analysis.
    pub operators: Vec<OperatorReason<'a>>,
    /// Whether each edge is chained.
    pub edges: Vec<EdgeReason>,
    /// The queue that the traversal starts with.
    pub sources: Vec<usize>,
    /// The traversal. Each step takes the front of the queue.
    pub steps: Vec<Step>,
}

/// How an operator's ID is made.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OperatorReason<'a> {
    /// The id of the document node that it stands for.
    pub node: &'a str,
    /// What it does for that node.
    pub role: Role,
    /// Flink's name for it.
    pub name: Cow<'a, str>,
    /// Its ID, unless that is withheld.
    pub id: Option<OperatorId>,
    /// The number that a plan prints for it, which is never hashed. Null where that cannot be told.
    pub transformation_id: Option<TransformationId>,
    /// The first operator of its chain.
    pub head: usize,
    /// What the ID is made from.
    pub basis: Basis<'a>,
}

/// What an ID is made from.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Basis<'a> {
    /// The hash of a uid.
    Uid {
        /// The uid.
        uid: Cow<'a, str>,
    },
    /// The hash of a uid that is not known.
    Known,
    /// The operator's place in the job.
    #[serde(rename_all = "camelCase")]
    Generated {
        /// How many operators got their ID before it.
        position: usize,
        /// How many of its out-edges are chained.
        chained_outputs: usize,
        /// The bytes that are hashed, in hex: the position, and again for each chained output.
        bytes: String,
        /// Their hash, before the inputs are folded in.
        hash: OperatorId,
        /// The inputs, in the order that they are folded in.
        inputs: Vec<FoldedInput>,
    },
    /// Nothing, while a problem in the job puts the ID in doubt.
    Withheld,
}

/// One input that is mixed into a generated ID.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct FoldedInput {
    /// The upstream operator.
    pub operator: usize,
    /// Its ID.
    pub id: OperatorId,
    /// The hash once that ID is folded in.
    pub result: OperatorId,
}

/// Whether an edge is chained, and why.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct EdgeReason {
    /// The id of the document's edge. Null for the edge from a writer to its committer.
    pub edge: Option<String>,
    /// The upstream operator.
    pub from: usize,
    /// The downstream operator.
    pub to: usize,
    /// The partitioning, with `auto` resolved.
    pub partitioning: Partitioning,
    /// Whether both ends run in one task.
    pub chained: bool,
    /// The rule that breaks the chain.
    pub rule: Option<ChainBreak>,
    /// The same in a sentence.
    pub reason: String,
}

/// One operator taken from the front of the queue.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "action", rename_all = "camelCase")]
pub enum Step {
    /// It gets its ID.
    Hashed {
        /// The operator.
        operator: usize,
        /// How many operators got their ID before it.
        position: usize,
        /// Its targets that go to the back of the queue.
        queued: Vec<usize>,
    },
    /// It is dropped, because it has no uid and an input has no ID yet. That input queues it again.
    #[serde(rename_all = "camelCase")]
    Deferred {
        /// The operator.
        operator: usize,
        /// Its first input that has no ID yet.
        waiting_for: usize,
    },
}

/// Says why each edge is chained or not, and how each ID is made.
pub fn explain(job: &Job) -> Explanation<'_> {
    Explanation::of(&Graph::of(job))
}

impl<'a> Explanation<'a> {
    /// The explanation of a graph that is already built.
    pub fn of(graph: &Graph<'a>) -> Self {
        let positions = graph.hashes.positions();
        let transformation_ids = transformation_ids(graph);
        let operators = graph.stream.nodes.iter().enumerate().map(|(operator, node)| OperatorReason {
            node: &node.declared.id,
            role: node.role,
            name: graph.stream.name(operator),
            id: graph.id(operator),
            transformation_id: transformation_ids[operator],
            head: graph.chains.head(operator),
            basis: basis(graph, operator, positions[operator]).unwrap_or(Basis::Withheld),
        });
        Self {
            operators: operators.collect(),
            edges: graph.stream.edges.iter().map(|edge| EdgeReason::of(graph, edge)).collect(),
            sources: graph.stream.outputs.sources.clone(),
            steps: steps(graph),
        }
    }
}

fn basis<'a>(graph: &Graph<'a>, operator: usize, position: Option<usize>) -> Option<Basis<'a>> {
    graph.id(operator)?;
    let node = &graph.stream.nodes[operator];
    if node.is_pinned() {
        return Some(node.uid.clone().map_or(Basis::Known, |uid| Basis::Uid { uid }));
    }
    let (position, chained_outputs) = (position?, graph.chains.chained_outputs(operator));
    let hash = OperatorId::of_position(position, chained_outputs);
    let mut result = hash;
    let inputs = graph.stream.in_edges(operator).iter().map(|edge| {
        let id = graph.id(edge.source)?;
        result = result.fold(id);
        Some(FoldedInput { operator: edge.source, id, result })
    });
    let bytes = OperatorId::position_bytes(position, chained_outputs);
    Some(Basis::Generated {
        position,
        chained_outputs,
        bytes: bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
        hash,
        inputs: inputs.collect::<Option<_>>()?,
    })
}

fn steps(graph: &Graph) -> Vec<Step> {
    let stream = &graph.stream;
    let mut steps = Vec::with_capacity(stream.nodes.len());
    let mut hashed = vec![false; stream.nodes.len()];
    // For each operator, how many of its first inputs are known to have an ID.
    let mut ready = vec![0; stream.nodes.len()];
    let mut position = 0;
    Hashes::of(stream, &graph.chains, &stream.outputs, |visit| match visit {
        Visit::Hashed { operator, queued } => {
            steps.push(Step::Hashed { operator, position, queued: queued.to_vec() });
            hashed[operator] = true;
            position += 1;
        }
        Visit::Deferred { operator } => {
            let inputs = stream.in_edges(operator);
            while hashed[inputs[ready[operator]].source] {
                ready[operator] += 1;
            }
            steps.push(Step::Deferred { operator, waiting_for: inputs[ready[operator]].source });
        }
    });
    steps
}

impl EdgeReason {
    /// Why `edge` is chained, or is not.
    pub fn of(graph: &Graph, edge: &StreamEdge) -> Self {
        let rule = graph.chains.break_at(&graph.stream, edge);
        Self {
            edge: edge.edge.map(|index| graph.job.edge_id(index)),
            from: edge.source,
            to: edge.target,
            partitioning: edge.partitioning,
            chained: rule.is_none(),
            rule,
            reason: reason(graph, edge, rule),
        }
    }
}

fn reason(graph: &Graph, edge: &StreamEdge, rule: Option<ChainBreak>) -> String {
    let stream = &graph.stream;
    let (source, target) = (&stream.nodes[edge.source], &stream.nodes[edge.target]);
    let (from, to) = (stream.name(edge.source), stream.name(edge.target));
    let Some(rule) = rule else {
        return format!("it is the only input of `{to}`, and forwards between equal parallelisms");
    };
    let max = |value: Option<i32>| value.map_or("unset".into(), |value| value.to_string());
    match rule {
        ChainBreak::Incomplete => format!("the inputs of `{to}` are wrong or incomplete"),
        ChainBreak::ChainingOff => "chaining is off for the job".into(),
        ChainBreak::SeveralInputs => format!("`{to}` has {} in-edges", target.in_edges.len()),
        ChainBreak::Parallelism => {
            format!("parallelism goes from {} to {}", source.parallelism, target.parallelism)
        }
        ChainBreak::Partitioning => format!("the edge is {}, not FORWARD", edge.partitioning.ship_strategy()),
        ChainBreak::SlotSharingGroup => format!(
            "the slot sharing group goes from `{}` to `{}`",
            source.slot_sharing_group(),
            target.slot_sharing_group()
        ),
        ChainBreak::UpstreamNever => format!("chaining is disabled on `{from}`"),
        ChainBreak::TargetNever => format!("chaining is disabled on `{to}`"),
        ChainBreak::TargetStartsChain if target.declared.chain == Some(Chain::New) => {
            format!("`{to}` starts a new chain")
        }
        ChainBreak::TargetStartsChain => format!("Flink {} never chains `{to}` to its input", stream.flink),
        ChainBreak::YieldingBehindLegacySource => format!(
            "`{to}` yields to the mailbox, which it cannot do in the chain of the legacy source `{}`",
            stream.name(graph.chains.head(edge.source))
        ),
        ChainBreak::MaxParallelism => format!(
            "max parallelism goes from {} to {}, and the job does not chain across that",
            max(source.max_parallelism),
            max(target.max_parallelism)
        ),
    }
}
