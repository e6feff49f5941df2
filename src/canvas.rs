//! Jobs from other people's canvases, which keep cells in stacking order and know them by id.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::analysis::{Assumption, EdgeReason, Operator};
use crate::graph::{Graph, JobVertex};
use crate::job::JobGuess;
use crate::{Analysis, Diagnostic, Error, Job, Result, sort};

/// Where the program declares the nodes and edges of a canvas, as far as the host knows. Lower comes first.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Ranks {
    /// Empty, or one for each of the job's nodes.
    pub nodes: Vec<Option<f64>>,
    /// Empty, or one for each of the job's edges. They order the streams of a union.
    pub edges: Vec<Option<f64>>,
}

/// The IDs of a job, by the ids of its nodes and edges.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct CanvasAnalysis<'a> {
    /// The job document, in the order that was analysed.
    pub job: &'a Job,
    /// Each node's operators: its own, then its committer if it has one. A source that feeds nothing has none.
    #[tsify(type = "Record<string, Operator[]>")]
    pub nodes: Vec<(&'a str, Vec<Operator<'a>>)>,
    /// Whether each edge is chained, and why. One that cannot be used has a diagnostic instead.
    #[tsify(type = "Record<string, CanvasEdge>")]
    pub edges: Vec<(String, CanvasEdge)>,
    /// The chains, each after its inputs.
    pub vertices: Vec<JobVertex<'a>>,
    /// The open questions that some ID depends on.
    pub assumptions: Vec<Assumption>,
    /// The job's problems, errors first.
    pub diagnostics: Vec<Diagnostic>,
}

/// What Flink makes of an edge.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CanvasEdge {
    /// The partitioning in Flink's words, such as `HASH`.
    pub ship_strategy: &'static str,
    /// Whether both ends run in one task.
    pub chained: bool,
    /// Why, in a sentence.
    pub reason: String,
}

/// Sorts nodes and edges by rank and then by id. Unless ranks decide all that matters, the order is an assumption.
pub fn put_in_order(job: &mut Job, ranks: &Ranks) -> Result<()> {
    if job.edges.iter().any(|edge| edge.id.is_none()) {
        return Err(Error::Argument("each edge of a canvas needs an id".into()));
    }
    let node_ranks = sort_cells(&mut job.nodes, &ranks.nodes, |node| &node.id)?;
    let edge_ranks = sort_cells(&mut job.edges, &ranks.edges, |edge| edge.id.as_deref().unwrap_or_default())?;

    let is_before = |a: f64, b: f64| a < b && b != UNRANKED;
    let graph = Graph::of(job);
    let inputs_are_ranked = |node| {
        let edges = graph.topology.inputs(node).map(|(edge, _)| (job.edges[edge].input(), edge_ranks[edge]));
        edges.is_sorted_by(|a, b| a.0 != b.0 || is_before(a.1, b.1))
    };
    let is_ranked =
        node_ranks.is_sorted_by(|&a, &b| is_before(a, b)) && (0..job.nodes.len()).all(inputs_are_ranked);
    if !is_ranked && !job.assumed.contains(&JobGuess::Order) {
        job.assumed.push(JobGuess::Order);
    }
    Ok(())
}

const UNRANKED: f64 = f64::INFINITY;

/// Sorts `cells`, and returns their ranks in the new order.
fn sort_cells<T>(cells: &mut [T], ranks: &[Option<f64>], id: fn(&T) -> &str) -> Result<Vec<f64>> {
    if !ranks.is_empty() && ranks.len() != cells.len() {
        return Err(Error::Argument("give a rank, or null, for each node and edge, or for none".into()));
    }
    let rank = |index: usize| ranks.get(index).copied().flatten().unwrap_or(UNRANKED);
    let order = sort::indices(cells.len(), &|a, b| {
        rank(a).total_cmp(&rank(b)).then_with(|| counted(id(&cells[a])).cmp(&counted(id(&cells[b]))))
    });
    let ranks = order.iter().map(|&index| rank(index)).collect();
    sort::permute(order, &mut |a, b| cells.swap(a, b));
    Ok(ranks)
}

/// Ids often end in a counter, and `node10` was made after `node9`.
pub(crate) fn counted(id: &str) -> (&str, usize, &str) {
    (id.trim_end_matches(|c: char| c.is_ascii_digit()), id.len(), id)
}

impl<'a> CanvasAnalysis<'a> {
    /// Analyses a job as it stands.
    pub fn of(job: &'a Job) -> Self {
        let graph = Graph::of(job);
        let Analysis { operators, vertices, assumptions, diagnostics } = Analysis::of(&graph);
        let mut nodes: Vec<_> = job.nodes.iter().map(|node| (&*node.id, Vec::new())).collect();
        for (operator, place) in operators.into_iter().zip(&graph.stream.nodes) {
            nodes[place.node].1.push(operator);
        }
        let edges = graph.stream.edges.iter().filter_map(|edge| {
            let EdgeReason { edge, partitioning, chained, reason, .. } = EdgeReason::of(&graph, edge);
            Some((edge?, CanvasEdge { ship_strategy: partitioning.ship_strategy(), chained, reason }))
        });
        Self { job, nodes, edges: edges.collect(), vertices, assumptions, diagnostics }
    }
}
