//! What a cluster makes of a JobGraph: the ExecutionGraph, and its subtasks in slots.
//!
//! Wiring is kept as ranges, so nothing here grows with the number of channels.

mod regions;
mod slots;
mod wiring;

use std::num::NonZeroU32;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use slots::{Slot, SlotSharingGroup};
pub(crate) use wiring::Wiring;

use crate::graph::{DistributionPattern, Graph, default_max_parallelism, first_key_group};
use crate::job::{JobGuess, NodeGuess, Partitioning};
use crate::{Diagnostic, Error, Job, OperatorId, Result};
use regions::Regions;

/// The most subtasks and pointwise channels that a job may have, together.
const SIZE_LIMIT: u64 = 20_000_000;

/// The most subtasks and ranges of inputs that are listed, together.
const LISTING_LIMIT: u64 = 1_000_000;

/// A job as it runs. A vertex is referred to by its index in `vertices`.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Execution<'a> {
    /// The subtasks of all vertices.
    pub subtask_count: u32,
    /// The connections between subtasks.
    pub channel_count: u64,
    /// The failover regions. A subtask that fails restarts all of its region.
    pub region_count: u32,
    /// The slots that the job needs.
    pub slot_count: u32,
    /// The slots of one TaskManager, as given.
    pub slots_per_task_manager: u32,
    /// The TaskManagers that the job needs.
    pub task_manager_count: u32,
    /// The vertices, in the order of the analysis.
    pub vertices: Vec<ExecutionVertex<'a>>,
    /// The slot sharing groups, in the order of their first vertices.
    pub slot_sharing_groups: Vec<SlotSharingGroup<'a>>,
    /// One possible placement of the listed subtasks. The real one is the scheduler's choice.
    pub possible_placement: Vec<Slot>,
    /// What the figures take for granted, in sentences.
    pub caveats: Vec<&'static str>,
    /// The job's errors. If it has any, Flink would not run it, and the figures describe a draft.
    pub diagnostics: Vec<Diagnostic>,
}

/// A chain and its subtasks.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ExecutionVertex<'a> {
    /// The ID of the vertex, unless it is withheld.
    pub id: Option<OperatorId>,
    /// Flink's name for the chain.
    pub name: String,
    /// The ids of the document nodes that run in it, its head first.
    pub nodes: Vec<&'a str>,
    /// The number of subtasks.
    pub parallelism: u32,
    /// The max parallelism in effect, which is the number of key groups.
    pub max_parallelism: u32,
    /// What decides it.
    pub max_parallelism_from: MaxParallelismSource,
    /// Whether an input is a `keyBy`, so that records go to subtasks by key group.
    pub keyed: bool,
    /// The name of the slot sharing group.
    pub slot_sharing_group: &'a str,
    /// One for each in-edge.
    pub inputs: Vec<ExecutionInput>,
    /// The first subtasks, as many as were asked for.
    pub subtasks: Vec<Subtask>,
}

/// What decides the max parallelism of a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum MaxParallelismSource {
    /// The setting of the chain's head.
    Operator,
    /// The job's setting.
    Job,
    /// Flink derives it from the parallelism. A restored job keeps the one in its savepoint instead.
    Derived,
}

/// An edge into a vertex.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ExecutionInput {
    /// The upstream vertex.
    pub vertex: usize,
    /// The partitioning in Flink's words, such as `HASH`.
    pub ship_strategy: &'static str,
    /// How the subtasks are wired.
    pub pattern: DistributionPattern,
    /// The connections between subtasks.
    pub channel_count: u64,
}

/// One parallel instance of a vertex.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Subtask {
    /// Its index, from 0.
    pub index: u32,
    /// Its key groups. Null when the vertex has more subtasks than key groups, which Flink refuses.
    pub key_groups: Option<Span>,
    /// For each input of the vertex, the upstream subtasks that it reads.
    pub reads: Vec<Span>,
    /// Its failover region, from 0.
    pub region: u32,
}

/// Consecutive numbers, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Span {
    /// The lowest.
    pub first: u32,
    /// The highest.
    pub last: u32,
}

/// The cluster, and how much to list.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct ExecutionOptions {
    /// `taskmanager.numberOfTaskSlots`. 1 by default, as in Flink.
    #[tsify(type = "number")]
    pub slots_per_task_manager: NonZeroU32,
    /// How many subtasks of each vertex, and slots of each group, to list. All by default. Counts always cover all.
    pub listed: u32,
}

impl Default for ExecutionOptions {
    fn default() -> Self {
        Self { slots_per_task_manager: NonZeroU32::MIN, listed: u32::MAX }
    }
}

/// Works out a job's subtasks, their wiring and the slots that they need.
pub fn execution(job: &Job, options: ExecutionOptions) -> Result<Execution<'_>> {
    Execution::of(&Graph::of(job), options)
}

impl<'a> Execution<'a> {
    /// The execution of a graph that is already built.
    pub fn of(graph: &Graph<'a>, options: ExecutionOptions) -> Result<Self> {
        let mut vertices = vertices(graph);
        check_size(&vertices, options.listed)?;
        let regions = Regions::of(&vertices);
        for vertex in 0..vertices.len() {
            let listed = 0..vertices[vertex].parallelism.min(options.listed);
            vertices[vertex].subtasks =
                listed.map(|index| subtask(&vertices, vertex, index, &regions)).collect();
        }
        let groups = slots::groups(&vertices);
        let slot_count: u32 = groups.iter().map(|group| group.slot_count).sum();
        Ok(Self {
            subtask_count: vertices.iter().map(|vertex| vertex.parallelism).sum(),
            channel_count: vertices.iter().flat_map(|v| &v.inputs).map(|input| input.channel_count).sum(),
            region_count: regions.count,
            slot_count,
            slots_per_task_manager: options.slots_per_task_manager.get(),
            task_manager_count: slot_count.div_ceil(options.slots_per_task_manager.get()),
            possible_placement: slots::place(&vertices, &groups, options.slots_per_task_manager),
            slot_sharing_groups: groups,
            caveats: caveats(graph),
            diagnostics: graph.diagnostics.iter().filter(|found| found.is_error()).cloned().collect(),
            vertices,
        })
    }
}

impl From<Range<u32>> for Span {
    fn from(range: Range<u32>) -> Self {
        Self { first: range.start, last: range.end - 1 }
    }
}

impl std::fmt::Display for Span {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self { first, last } if first == last => write!(f, "{first}"),
            Self { first, last } => write!(f, "{first}–{last}"),
        }
    }
}

/// The vertices, with no subtasks listed yet.
fn vertices<'a>(graph: &Graph<'a>) -> Vec<ExecutionVertex<'a>> {
    let stream = &graph.stream;
    let vertex_of = graph.vertex_indices();
    // A value below 1 has its diagnostic.
    let positive = |value: i32| value.max(1).cast_unsigned();
    let vertex = |head: usize| {
        let node = &stream.nodes[head];
        let parallelism = positive(node.parallelism);
        let inputs = stream.in_edges(head).iter().map(|edge| {
            let (pattern, upstream) =
                (edge.partitioning.into(), positive(stream.nodes[edge.source].parallelism));
            ExecutionInput {
                vertex: vertex_of[edge.source],
                ship_strategy: edge.partitioning.ship_strategy(),
                pattern,
                channel_count: match pattern {
                    DistributionPattern::Pointwise => upstream.max(parallelism).into(),
                    DistributionPattern::AllToAll => u64::from(upstream) * u64::from(parallelism),
                },
            }
        });
        let max_parallelism =
            node.max_parallelism.unwrap_or_else(|| default_max_parallelism(node.parallelism));
        ExecutionVertex {
            id: graph.id(head),
            name: graph.chain_name(head),
            nodes: Vec::new(),
            parallelism,
            max_parallelism: positive(max_parallelism),
            max_parallelism_from: match (node.declared.max_parallelism, node.max_parallelism) {
                (Some(_), _) => MaxParallelismSource::Operator,
                (None, Some(_)) => MaxParallelismSource::Job,
                (None, None) => MaxParallelismSource::Derived,
            },
            keyed: stream.in_edges(head).iter().any(|edge| edge.partitioning == Partitioning::Hash),
            slot_sharing_group: node.slot_sharing_group(),
            inputs: inputs.collect(),
            subtasks: Vec::new(),
        }
    };
    let mut vertices: Vec<_> = graph.heads().map(vertex).collect();
    for operator in graph.operators() {
        let (nodes, node) = (&mut vertices[vertex_of[operator]].nodes, graph.node(operator).id.as_str());
        if nodes.last() != Some(&node) {
            nodes.push(node);
        }
    }
    vertices
}

fn check_size(vertices: &[ExecutionVertex], listed: u32) -> Result<()> {
    let (mut size, mut listing) = (0, 0);
    for vertex in vertices {
        let pointwise = vertex.inputs.iter().filter(|input| input.pattern == DistributionPattern::Pointwise);
        size += u64::from(vertex.parallelism) + pointwise.map(|input| input.channel_count).sum::<u64>();
        listing += u64::from(vertex.parallelism.min(listed)) * (1 + vertex.inputs.len() as u64);
    }
    if size > SIZE_LIMIT {
        return Err(Error::Argument(format!(
            "the job has {size} subtasks and pointwise channels, above the limit of {SIZE_LIMIT}; check its parallelism"
        )));
    }
    if listing > LISTING_LIMIT {
        return Err(Error::Argument(format!(
            "the list would hold {listing} subtasks and inputs, above the limit of {LISTING_LIMIT}; list fewer \
             subtasks of each vertex (`listed`, --listed)"
        )));
    }
    Ok(())
}

fn subtask(vertices: &[ExecutionVertex], vertex: usize, index: u32, regions: &Regions) -> Subtask {
    let ExecutionVertex { parallelism, max_parallelism, ref inputs, .. } = vertices[vertex];
    let reads = inputs.iter().map(|input| Wiring::of(vertices, &vertices[vertex], input).read_by(index));
    let start = |subtask| first_key_group(subtask, parallelism, max_parallelism);
    Subtask {
        index,
        key_groups: (parallelism <= max_parallelism).then(|| (start(index)..start(index + 1)).into()),
        reads: reads.collect(),
        region: regions.of_subtask(vertex, index),
    }
}

fn caveats(graph: &Graph) -> Vec<&'static str> {
    let job = graph.job;
    let has = |wanted: &dyn Fn(&crate::job::Node) -> bool| graph.operators().any(|op| wanted(graph.node(op)));
    let caveats = [
        (
            job.parallelism.is_none() && has(&|node| node.parallelism.is_none()),
            "The job states no parallelism, so 1 is assumed.",
        ),
        (
            job.flink.is_none_or(|flink| !flink.is_known()),
            "The job states no known Flink release, so the rules of the newest that it can be from are assumed.",
        ),
        (
            job.assumed.contains(&JobGuess::NothingHidden),
            "The job was imported. Slot sharing groups, max parallelism and chaining settings that its input \
             does not show are assumed to be unset.",
        ),
        (
            has(&|node| node.assumes(NodeGuess::Kind) || node.assumes(NodeGuess::Operators)),
            "What its connectors are made of is assumed, which can change the job's chains.",
        ),
        (
            has(&|node| node.assumes(NodeGuess::Inputs)),
            "What feeds some operators is not known, so wiring and regions are incomplete.",
        ),
    ];
    caveats.into_iter().filter_map(|(applies, caveat)| applies.then_some(caveat)).collect()
}
