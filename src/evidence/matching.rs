//! Finds which operator of a solved REST plan each operator of a stream plan is.

use crate::graph::{Graph, Groups, StreamEdge};
use crate::job::{NodeGuess, Partitioning};
use crate::unhash::Budget;

const BUDGET: usize = 5_000_000;

/// The real operator that one of ours is.
#[derive(Clone, Copy)]
pub struct Twin {
    pub operator: usize,
    /// Whether another one fitted as well, here or upstream.
    pub had_rival: bool,
}

/// The twin of each operator of `ours`. The error is an operator for which none was found.
///
/// Operators match when their descriptions and their inputs do. Where names repeat, the order of
/// declaration decides, and a choice that leads nowhere is taken back.
pub fn find(ours: &Graph, real: &Graph) -> Result<Vec<Twin>, usize> {
    let describe = |graph: &Graph| graph.operators().map(|operator| graph.description(operator)).collect();
    let guessed = real.stream.edges.iter().filter(|edge| has_guessed_inputs(real, edge.target));
    let guessed: Vec<_> = guessed.map(|edge| (real.chains.head(edge.source), edge.target)).collect();
    let mut search = Search {
        descriptions: (describe(ours), describe(real)),
        guessed_consumers: Groups::new(real.stream.nodes.len(), &guessed),
        twins: Vec::new(),
        budget: Budget::new(BUDGET),
        ours,
        real,
    };

    let mut taken = vec![false; real.stream.nodes.len()];
    // For each operator so far, the candidates that are yet to be tried.
    let mut untried: Vec<Vec<Twin>> = Vec::new();
    let mut furthest = 0;
    while search.twins.len() < ours.stream.nodes.len() {
        let operator = search.twins.len();
        furthest = furthest.max(operator);
        if untried.len() == operator {
            untried.push(search.candidates(operator));
        }
        match untried[operator].pop().filter(|_| search.budget.spend(1)) {
            Some(twin) if taken[twin.operator] => {}
            Some(twin) => {
                taken[twin.operator] = true;
                search.twins.push(twin);
            }
            None => {
                untried.pop();
                taken[search.twins.pop().ok_or(furthest)?.operator] = false;
            }
        }
    }
    Ok(search.twins)
}

/// Whether an operator is known to follow certain chains, but not which of their operators.
fn has_guessed_inputs(real: &Graph, operator: usize) -> bool {
    let is_doubtful = |edge: &StreamEdge| real.node(edge.source).assumes(NodeGuess::Outputs);
    let is_pinned = real.stream.nodes[operator].is_pinned();
    real.chains.is_head(operator) && (is_pinned || real.stream.in_edges(operator).iter().any(is_doubtful))
}

struct Search<'g> {
    ours: &'g Graph<'g>,
    real: &'g Graph<'g>,
    descriptions: (Vec<String>, Vec<String>),
    /// For each head of a real chain, the heads that it feeds by an edge whose start is a guess.
    guessed_consumers: Groups,
    twins: Vec<Twin>,
    budget: Budget,
}

impl Search<'_> {
    /// The real operators that `operator` can be, the likeliest last.
    fn candidates(&mut self, operator: usize) -> Vec<Twin> {
        let real = self.real;
        let in_edges = self.ours.stream.in_edges(operator);
        let inputs: Vec<usize> = in_edges.iter().map(|edge| self.twins[edge.source].operator).collect();
        let mut candidates = match inputs.first() {
            None => real.stream.outputs.sources.clone(),
            Some(&input) => {
                [real.stream.outputs.of(input), &self.guessed_consumers[real.chains.head(input)]].concat()
            }
        };
        self.budget.spend(candidates.len());
        let chains = |inputs: &[usize]| {
            let mut heads: Vec<usize> = inputs.iter().map(|&input| real.chains.head(input)).collect();
            crate::sort::ascending(&mut heads);
            heads
        };
        candidates.retain(|&candidate| {
            let real_edges = real.stream.in_edges(candidate);
            let real_inputs: Vec<usize> = real_edges.iter().map(|edge| edge.source).collect();
            self.descriptions.0[operator] == self.descriptions.1[candidate]
                && explicit_partitionings(in_edges) == explicit_partitionings(real_edges)
                && (real_inputs == inputs
                    || has_guessed_inputs(real, candidate) && chains(&real_inputs) == chains(&inputs))
        });
        crate::sort::ascending(&mut candidates);
        candidates.dedup();
        let had_rival = candidates.len() > 1 || in_edges.iter().any(|edge| self.twins[edge.source].had_rival);
        candidates.into_iter().rev().map(|operator| Twin { operator, had_rival }).collect()
    }
}

/// As a set of bits. A plan that was printed with another parallelism can differ in the other two.
fn explicit_partitionings(edges: &[StreamEdge]) -> u32 {
    let is_explicit = |partitioning: &Partitioning| {
        !matches!(partitioning, Partitioning::Forward | Partitioning::Rebalance)
    };
    edges
        .iter()
        .map(|edge| edge.partitioning)
        .filter(is_explicit)
        .fold(0, |set, partitioning| set | 1 << partitioning as u32)
}
