//! What `opid.Capture` writes down of a StreamGraph: all that plans hide, and the IDs that Flink gave it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::plan::{self, PlanOperator};
use crate::graph::{Graph, Groups};
use crate::job::{Chain, Edge, Input, Kind, Node, Partitioning, Role};
use crate::{Error, Job, OperatorId, Release, Result};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Capture {
    flink: String,
    name: Option<String>,
    job_type: String,
    parallelism: i32,
    chaining: bool,
    chain_across_max_parallelism: Option<bool>,
    /// By the id of the stream node.
    operators: FxHashMap<i32, Operator>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Operator {
    id: OperatorId,
    vertex: OperatorId,
    name: String,
    description: Option<String>,
    uid: Option<String>,
    uid_hash: Option<String>,
    parallelism: i32,
    max_parallelism: i32,
    slot_sharing_group: Option<String>,
    chaining_strategy: Option<String>,
    keyed: bool,
    /// The class of the operator, unless a factory makes it.
    class: Option<String>,
    /// The names of Flink's types that its factory, the operator itself, its function or its sink are of.
    types: Vec<String>,
    inputs: Vec<InEdge>,
    outputs: Vec<i32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct InEdge {
    from: i32,
    input: u32,
    partitioner: String,
    side_output: Option<String>,
}

/// Makes the document, and fails unless the IDs that are computed from it are those that Flink gave.
pub fn read(json: &str) -> Result<Job> {
    if version(json)? > 1 {
        return Err(Error::Import("this capture was made by a newer version of flink-opid".into()));
    }
    let capture: Capture = crate::json::from_str(json).map_err(damaged)?;
    if capture.job_type == "BATCH" {
        return Err(plan::batch("a batch job"));
    }
    // Vendors add to the version, as in 1.20.1-amzn-0.
    let flink: Release = capture.flink.split('-').next().unwrap_or_default().parse()?;
    let (ids, operators) = declaration_order(&capture.operators)?;
    let places: FxHashMap<i32, usize> = ids.iter().copied().zip(0..).collect();

    let shown: Vec<_> =
        ids.iter().zip(&operators).map(|(id, operator)| operator.shown(*id, &places)).collect();
    let mut job = plan::to_job(&shown, Input::Capture, Some(flink))?;
    job.assumed.clear();
    job.name = capture.name;
    job.parallelism = Some(capture.parallelism).filter(|&parallelism| parallelism > 0);
    job.chaining = (!capture.chaining).then_some(false);
    job.chain_across_max_parallelism = capture.chain_across_max_parallelism.filter(|&across| !across);
    for (node, operator) in job.nodes.iter_mut().zip(&operators) {
        let inputs = operator.inputs.iter().map(|edge| &capture.operators[&edge.from]);
        operator.reveal(node, inputs, flink);
        node.parallelism = Some(operator.parallelism).filter(|&own| own != capture.parallelism);
    }
    for (edge, real) in job.edges.iter_mut().zip(operators.iter().flat_map(|operator| &operator.inputs)) {
        real.reveal(edge);
    }
    leave_to_sinks(&mut job);
    verify(&job, &operators)?;
    Ok(job)
}

fn version(json: &str) -> Result<u32> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Header {
        opid_capture: u32,
    }
    crate::json::from_str::<Header>(json).map(|header| header.opid_capture).map_err(damaged)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Import(format!("this capture is damaged ({cause}); capture the job again"))
}

/// An order of declaration that gives the sources, and each operator's out-edges, the order that they have.
/// Node ids alone do not: the operators of a `sinkTo` get theirs last.
fn declaration_order(operators: &FxHashMap<i32, Operator>) -> Result<(Vec<i32>, Vec<&Operator>)> {
    let mut ids: Vec<i32> = operators.keys().copied().collect();
    crate::sort::ascending(&mut ids);
    let all: Vec<&Operator> = ids.iter().map(|id| &operators[id]).collect();
    let index = |id: &i32| ids.binary_search(id).map_err(|_| damaged(format!("it has no operator {id}")));
    let sources: Vec<usize> = (0..all.len()).filter(|&at| all[at].inputs.is_empty()).collect();
    let mut before: Vec<(usize, usize)> = sources.windows(2).map(|pair| (pair[0], pair[1])).collect();
    for (at, operator) in all.iter().enumerate() {
        for edge in &operator.inputs {
            before.push((index(&edge.from)?, at));
        }
        for pair in operator.outputs.windows(2).filter(|pair| pair[0] != pair[1]) {
            before.push((index(&pair[0])?, index(&pair[1])?));
        }
    }

    let followers = Groups::new(all.len(), &before);
    let mut waits = vec![0; all.len()];
    before.iter().for_each(|&(_, later)| waits[later] += 1);
    let mut ready: BinaryHeap<_> = (0..all.len()).filter(|&at| waits[at] == 0).map(Reverse).collect();
    let mut order = Vec::with_capacity(all.len());
    while let Some(Reverse(next)) = ready.pop() {
        order.push((ids[next], all[next]));
        for &later in &followers[next] {
            waits[later] -= 1;
            ready.extend((waits[later] == 0).then_some(Reverse(later)));
        }
    }
    if order.len() < all.len() {
        return Err(damaged("no program can declare its operators in that order"));
    }
    Ok(order.into_iter().unzip())
}

impl Operator {
    fn is(&self, types: &[&str]) -> bool {
        self.types.iter().any(|name| types.contains(&name.as_str()))
    }

    /// As much of the operator as a plan shows.
    fn shown(&self, id: i32, places: &FxHashMap<i32, usize>) -> PlanOperator {
        let input = |edge: &InEdge| (places[&edge.from], Partitioning::from_ship_strategy(&edge.partitioner));
        PlanOperator {
            id: id.to_string(),
            name: self.name.clone(),
            description: self.description.as_ref().unwrap_or(&self.name).clone(),
            parallelism: Some(self.parallelism).filter(|&parallelism| parallelism > 0),
            inputs: self.inputs.iter().map(input).collect(),
            is_legacy_sink: self.is(&["SinkFunction"]) && self.outputs.is_empty(),
        }
    }

    /// Replaces what was guessed from the plan by the facts. Only what differs from the default is written.
    fn reveal<'a>(&self, node: &mut Node, inputs: impl Iterator<Item = &'a Self>, flink: Release) {
        node.kind = self.kind(node);
        node.set_operator_name(&self.name, flink.sink_names());
        node.assumed.clear();
        node.uid.clone_from(&self.uid);
        node.uid_hash.clone_from(&self.uid_hash);
        node.observed_id = Some(self.id);
        node.max_parallelism = Some(self.max_parallelism).filter(|&max| max > 0);
        node.stateful = self.is_stateful().or(node.stateful.filter(|_| node.sql));

        let mut groups: Vec<&str> = inputs.map(Self::group).collect();
        groups.dedup();
        let inherited = if let [common] = groups[..] { common } else { "default" };
        node.slot_sharing_group = (self.group() != inherited).then(|| self.group().into());

        let unless = |default: bool, fact: bool| (fact != default).then_some(fact);
        node.yielding = unless(node.kind.yields(flink), self.is(&["YieldingOperatorFactory"]));
        node.coordinator = unless(node.kind == Kind::Source, self.is(&["CoordinatedOperatorFactory"]));

        let starts_chain = node.builtin.is_some_and(|builtin| flink.starts_chain(builtin));
        node.chain = match self.chaining_strategy.as_deref() {
            Some("NEVER") => Some(Chain::Never),
            Some("ALWAYS") => starts_chain.then_some(Chain::Always),
            Some(_) => (!starts_chain && !node.kind.is_source()).then_some(Chain::New),
            None => None,
        };
    }

    fn group(&self) -> &str {
        self.slot_sharing_group.as_deref().unwrap_or("default")
    }

    fn kind(&self, guessed: &Node) -> Kind {
        if self.inputs.is_empty() {
            if self.is(&["SourceOperatorFactory"]) { Kind::Source } else { Kind::LegacySource }
        } else if self.inputs.iter().any(|edge| edge.input > 1) {
            Kind::TwoInput
        } else if self.is(&["AsyncWaitOperatorFactory"]) {
            Kind::Async
        } else if guessed.kind == Kind::Sink && self.is(&["Sink"]) {
            Kind::Sink
        } else if self.is(&["SinkFunction"]) && self.outputs.is_empty() {
            Kind::LegacySink
        } else {
            Kind::Operator
        }
    }

    /// Whether it holds state, where the types tell. An operator class of the user's own can do anything.
    fn is_stateful(&self) -> Option<bool> {
        const WITH_STATE: [&str; 9] = [
            "CheckpointedFunction",
            "ListCheckpointed",
            "WindowOperator",
            "StreamGroupedReduceOperator",
            "IntervalJoinOperator",
            "CoBroadcastWithKeyedOperator",
            "CoBroadcastWithNonKeyedOperator",
            "StatefulSink",
            "SupportsWriterState",
        ];
        if self.is(&WITH_STATE) {
            return Some(true);
        }
        let reaches_keyed_state = self.keyed && self.is(&["RichFunction"]);
        let own = self.class.as_deref().and_then(|class| class.strip_prefix("org.apache.flink.streaming."));
        let is_plain =
            own.and_then(|class| class.rsplit('.').next()).is_some_and(|name| STATELESS.contains(&name));
        (is_plain && !reaches_keyed_state && !self.is(&["WrappingFunction"])).then_some(false)
    }
}

/// Flink's operators that keep no state beside that of the function that they run.
const STATELESS: [&str; 10] = [
    "StreamSource",
    "StreamMap",
    "StreamFlatMap",
    "StreamFilter",
    "ProcessOperator",
    "CoStreamMap",
    "CoStreamFlatMap",
    "CoProcessOperator",
    "TimestampsAndWatermarksOperator",
    "StreamSink",
];

impl InEdge {
    /// The inputs of an operator with more than two keep their order as a union into its second.
    fn reveal(&self, edge: &mut Edge) {
        edge.input = (self.input > 1).then_some(2);
        edge.side_output.clone_from(&self.side_output);
    }
}

/// What Flink derives for a sink's operators is stated where the program states it: on the sink.
fn leave_to_sinks(job: &mut Job) {
    for index in 0..job.nodes.len() {
        let Some(part) = job.nodes[index].part_of.clone() else { continue };
        let Some(writer) = job.find(&part.node) else { continue };
        let derived =
            job.nodes[writer].uid.as_deref().and_then(|uid| part.role.derive_uid(uid, job.release()));
        job.nodes[index].uid.take_if(|uid| Some(&*uid) == derived.as_ref());
        if part.role == Role::Committer {
            job.nodes[writer].committer_uid_hash = job.nodes[index].uid_hash.take();
        }
    }
}

fn verify(job: &Job, real: &[&Operator]) -> Result<()> {
    let graph = Graph::of(job);
    let computed = |node| graph.stream.operator_of(node).and_then(|op| graph.id(op).zip(graph.vertex_id(op)));
    let differing: Vec<_> =
        (0..real.len()).filter(|&node| computed(node) != Some((real[node].id, real[node].vertex))).collect();
    let Some(&first) = differing.first() else { return Ok(()) };
    let ours = match (computed(first), graph.diagnostics.first()) {
        (Some((id, vertex)), _) => format!("{id} in vertex {vertex}"),
        (None, Some(problem)) => format!("none, as {}", problem.message),
        (None, None) => "none".into(),
    };
    Err(Error::Import(format!(
        "the computed IDs of {} of {} operators differ from Flink's, so no job document was made. The first is \
         `{}`: Flink {} gives it {} in vertex {}, and flink-opid {ours}. Please report this, with the job's plan",
        differing.len(),
        real.len(),
        real[first].name,
        job.release(),
        real[first].id,
        real[first].vertex,
    )))
}
