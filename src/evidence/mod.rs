//! Fits a job to the IDs that it really had.
//!
//! Evidence settles what a plan left open, and leaves an `observedId` on each node that it identifies.
//! What a document states for a fact is never changed.

pub(crate) mod impose;
mod matching;
mod rest_plan;
mod savepoint;

use rustc_hash::FxHashSet;

use crate::analysis::{Question, answer, places};
use crate::graph::Graph;
use crate::job::{JobGuess, NodeGuess, Role};
use crate::{Error, ImportOptions, Job, OperatorId, Result, Savepoint, import};

/// Fits a job to the text of its REST plan: the answer to `/jobs/:id/plan` or `/jobs/:id`.
pub fn fit_to_rest_plan(job: &mut Job, rest_plan: &str) -> Result<()> {
    rest_plan::fit(job, &import(rest_plan, &ImportOptions { flink: job.flink, ..Default::default() })?)
}

/// Fits a job to a savepoint or a checkpoint that it took.
pub fn fit_to_savepoint(job: &mut Job, savepoint: &Savepoint) -> Result<()> {
    savepoint::fit(job, savepoint)
}

/// Whether the job was made from a plan, so that evidence may add what the plan hid.
fn is_open_to_change(job: &Job) -> bool {
    job.origin.is_some() && job.assumed.contains(&JobGuess::NothingHidden) && !Graph::of(job).has_errors()
}

/// Compares a job, as it stands, with the real IDs of those operators that the evidence `shows`.
fn confirm(
    job: &mut Job,
    real: &[OperatorId],
    shows: fn(&Graph, usize) -> bool,
    evidence: &str,
) -> Result<()> {
    let real: FxHashSet<OperatorId> = real.iter().copied().collect();
    let graph = Graph::of(job);
    let mut found = Vec::new();
    for (operator, node) in graph.stream.nodes.iter().enumerate() {
        // A committer that is no node of its own has nowhere to keep an observed ID.
        let has_own_node = node.role == Role::Main || node.declared.part_of.is_some();
        match graph.id(operator).filter(|_| has_own_node) {
            Some(id) if real.contains(&id) => found.push((node.node, Some(id))),
            Some(_) if shows(&graph, operator) => found.push((node.node, None)),
            _ => {}
        }
    }
    if !found.is_empty() && found.iter().all(|(_, id)| id.is_none()) {
        return Err(Error::Argument(format!(
            "none of the job's IDs is in the {evidence}; it is of another job, or the job has uids that are not shown"
        )));
    }
    for (node, id) in found {
        let node = &mut job.nodes[node];
        node.observed_id = id;
        node.settle(NodeGuess::Id);
        node.assumed.extend(id.is_none().then_some(NodeGuess::Id));
    }
    Ok(())
}

/// The job with the sink that has this id in each of its other possible places, which stay guesses.
fn other_places(job: &Job, sink: &str) -> Vec<Job> {
    /// Each is a copy of the job.
    const MOST_PLACES: usize = 32;
    let graph = Graph::of(job);
    let Some((choices, current)) = graph.find(sink).map(|sink| places(&graph, sink)) else {
        return Vec::new();
    };
    let is_near = |&(index, _): &(usize, _)| (1..=MOST_PLACES / 2).contains(&index.abs_diff(current));
    let moved = choices.iter().enumerate().filter(is_near).filter_map(|(_, choice)| {
        let mut job = job.clone();
        answer(&mut job, &Question::Place(sink.into()), &choice.value).ok()?;
        let node = job.find(sink)?;
        job.nodes[node].assumed.push(NodeGuess::Place);
        Some(job)
    });
    moved.collect()
}
