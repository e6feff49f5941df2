//! What an edit of one node would do to the IDs, found by making it.

use serde::Serialize;
use tsify::Tsify;

use crate::graph::Graph;
use crate::job::{Chain, Edge, Kind, Node, Role};
use crate::{Error, Job, OperatorId, Result};

/// An edit, and the IDs that it would change.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Consequence {
    /// Which edit it is.
    pub edit: TrialEdit,
    /// The edit in words.
    pub description: String,
    /// The operators that would get another ID, in declaration order.
    pub changes: Vec<ChangedId>,
    /// Why Flink would refuse the edited job, if it would.
    pub error: Option<String>,
}

/// The edits that are tried. Each is tried only where it makes sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum TrialEdit {
    /// The node gets another name.
    Rename,
    /// It gets a uid, or another one.
    SetUid,
    /// It loses its uid.
    RemoveUid,
    /// It gets a parallelism that none of its neighbours has.
    ChangeParallelism,
    /// It starts a new chain.
    StartNewChain,
    /// It is chained on neither side.
    DisableChaining,
    /// It loses its chaining hint.
    RemoveChainingHint,
    /// An operator is inserted directly behind it.
    InsertBehind,
}

/// An operator whose ID an edit would change.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ChangedId {
    /// Its index among the operators of the job as it is.
    pub operator: usize,
    /// The id of the document node that it stands for.
    pub node: String,
    /// What it does for that node.
    pub role: Role,
    /// Flink's name for it.
    pub name: String,
}

/// Tries the common edits on the node with this id, and says which IDs each would change.
pub fn what_if(job: &Job, node: &str) -> Result<Vec<Consequence>> {
    use TrialEdit::*;
    let index =
        job.find(node).ok_or_else(|| Error::Argument(format!("the job has no node with the id `{node}`")))?;
    let before = Graph::of(job);
    let consequence = |edit: TrialEdit| {
        let mut edited = job.clone();
        let description = edit.apply(&before, &mut edited, index)?;
        let after = Graph::of(&edited);
        let new_id = |operator| after.id(after.counterpart(&before, operator)?);
        let differs =
            |old: Option<OperatorId>, new: Option<OperatorId>| old.zip(new).is_some_and(|(a, b)| a != b);
        let changes =
            before.operators().filter(|&op| differs(before.id(op), new_id(op))).map(|operator| ChangedId {
                operator,
                node: before.node(operator).id.clone(),
                role: before.stream.nodes[operator].role,
                name: before.stream.name(operator).into_owned(),
            });
        let error =
            after.diagnostics.iter().find(|found| found.is_error()).map(|found| found.message.clone());
        Some(Consequence { edit, description, changes: changes.collect(), error })
    };
    let edits = [
        Rename,
        SetUid,
        RemoveUid,
        ChangeParallelism,
        StartNewChain,
        DisableChaining,
        RemoveChainingHint,
        InsertBehind,
    ];
    Ok(edits.into_iter().filter_map(consequence).collect())
}

impl TrialEdit {
    /// Edits `job`, a copy of the graph's, and describes the edit. None where it makes no sense.
    fn apply(self, graph: &Graph, job: &mut Job, index: usize) -> Option<String> {
        // No document has a reason to hold this text.
        const FRESH: &str = "\0what if";
        let operator = graph.stream.operator_of(index)?;
        let node = &mut job.nodes[index];
        let is_hinted = matches!(node.chain, Some(Chain::New | Chain::Never));
        let is_pinned = graph.stream.nodes[operator].is_pinned();
        let description = match self {
            _ if !node.takes_uid() && !matches!(self, Self::ChangeParallelism | Self::InsertBehind) => {
                return None;
            }
            Self::Rename => {
                node.name = Some(format!("{} (renamed)", node.label()));
                "Rename it"
            }
            Self::SetUid => {
                node.uid = Some(FRESH.into());
                if is_pinned { "Change its uid" } else { "Give it a uid" }
            }
            Self::RemoveUid if is_pinned => {
                (node.uid, node.known_id) = (None, None);
                "Remove its uid"
            }
            Self::ChangeParallelism if node.part_of.is_none() => {
                let parallelism = unlike_neighbours(graph, operator);
                // A sink's other operators follow, but for those that Flink gives a parallelism of their own.
                let (id, old) = (node.id.clone(), node.parallelism);
                job.nodes
                    .iter_mut()
                    .filter(|node| node.owner() == id && node.parallelism == old)
                    .for_each(|node| node.parallelism = Some(parallelism));
                return Some(format!("Set its parallelism to {parallelism}"));
            }
            Self::StartNewChain if !is_hinted && !node.kind.is_source() && !node.kind.is_sink() => {
                node.chain = Some(Chain::New);
                "Start a new chain at it"
            }
            Self::DisableChaining if node.chain != Some(Chain::Never) => {
                node.chain = Some(Chain::Never);
                "Disable its chaining"
            }
            Self::RemoveChainingHint if is_hinted => {
                node.chain = None;
                "Remove its chaining hint"
            }
            Self::InsertBehind if !node.kind.is_sink() && node.part_of.is_none() => {
                let (id, parallelism) = (node.id.clone(), node.parallelism);
                let main_outputs =
                    job.edges.iter_mut().filter(|edge| edge.from == id && edge.side_output.is_none());
                main_outputs.for_each(|edge| edge.from = FRESH.into());
                job.edges.push(Edge { id: Some(FRESH.into()), ..Edge::new(id, FRESH) });
                let name = Some("the new operator".into());
                job.nodes.insert(index + 1, Node { name, parallelism, ..Node::new(FRESH, Kind::Operator) });
                "Insert an operator behind it"
            }
            _ => return None,
        };
        Some(description.into())
    }
}

/// A parallelism just above those of the operator and all beside it.
fn unlike_neighbours(graph: &Graph, operator: usize) -> i32 {
    let stream = &graph.stream;
    let inputs = stream.in_edges(operator).iter().map(|edge| edge.source);
    let near = inputs.chain(stream.outputs.of(operator).iter().copied()).chain([operator]);
    near.map(|operator| stream.nodes[operator].parallelism).max().unwrap_or(1).saturating_add(1)
}
