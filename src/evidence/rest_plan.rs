//! A REST plan as evidence: it gives the chains, the parallelisms and the IDs of the heads.

use rustc_hash::FxHashMap;

use super::impose;
use super::matching::{self, Twin};

use crate::graph::Graph;
use crate::job::{Input, NodeGuess};
use crate::unhash::Budget;
use crate::{Error, Job, OperatorId, Result};

/// How many operators the trials for one plan may hash.
const BUDGET: usize = 1_000_000;

/// Fits `job` to `real`, the imported REST plan of the same job.
pub fn fit(job: &mut Job, real: &Job) -> Result<()> {
    if real.origin.map(|origin| origin.input) != Some(Input::RestPlan) {
        return Err(Error::Argument(
            "evidence is a REST plan (`/jobs/ID/plan`) or a savepoint; this is neither".into(),
        ));
    }
    let real = Graph::of(real);
    if !super::is_open_to_change(job) {
        let vertices: Vec<OperatorId> = real.heads().filter_map(|head| real.node(head).observed_id).collect();
        return super::confirm(job, &vertices, |graph, operator| graph.chains.is_head(operator), "REST plan");
    }

    let twins = twins(job, &real)?;
    let mut is_head = vec![true; job.nodes.len()];
    job.parallelism = real.job.parallelism.or(job.parallelism);
    for (node, is_head) in job.nodes.iter_mut().zip(&mut is_head) {
        let Some(&Twin { operator: twin, .. }) = twins.get(&node.id) else { continue };
        let theirs = real.node(twin);
        *is_head = real.chains.is_head(twin);
        node.parallelism = theirs.parallelism;
        node.observed_id = theirs.observed_id.or(node.observed_id);
        node.known_id = theirs.known_id.or(node.known_id).filter(|_| node.uid.is_none());
    }
    impose::chains(job, &is_head);
    let mut fitter = Fitter { real: &real, twins: &twins, budget: Budget::new(BUDGET) };
    fitter.place_sinks(job);
    if fitter.unpin(job) {
        fitter.place_sinks(job);
    }
    impose::observed_ids(job);
    forget_doubtful_observations(job, &real, &twins);
    Ok(())
}

/// For the id of each node, the real operator that it is.
fn twins(job: &Job, real: &Graph) -> Result<FxHashMap<String, Twin>> {
    let graph = Graph::of(job);
    let mismatch = |cause: String| Error::Argument(format!("the REST plan does not fit the job: {cause}"));
    let (ours, theirs) = (graph.stream.nodes.len(), real.stream.nodes.len());
    if ours != theirs {
        return Err(mismatch(format!("it has {theirs} operators, and the job has {ours}")));
    }
    let matched = matching::find(&graph, real).map_err(|operator| {
        mismatch(format!("nothing was found in it for `{}` and its inputs", graph.stream.name(operator)))
    })?;
    Ok(graph.operators().map(|operator| graph.node(operator).id.clone()).zip(matched).collect())
}

/// Among heads of one name, only a generated ID tells which is which. An ID that is merely taken over
/// from a twin that had a rival proves nothing.
fn forget_doubtful_observations(job: &mut Job, real: &Graph, twins: &FxHashMap<String, Twin>) {
    let mut namesakes: FxHashMap<String, usize> = FxHashMap::default();
    real.heads().for_each(|head| *namesakes.entry(real.description(head)).or_default() += 1);
    for node in job.nodes.iter_mut().filter(|node| node.known_id.is_some()) {
        let has_namesake = |twin: &Twin| namesakes.get(&real.description(twin.operator)) > Some(&1);
        node.observed_id
            .take_if(|_| twins.get(&node.id).is_some_and(|twin| twin.had_rival && has_namesake(twin)));
    }
}

struct Fitter<'g> {
    real: &'g Graph<'g>,
    twins: &'g FxHashMap<String, Twin>,
    budget: Budget,
}

/// How well a job agrees with the REST plan. Earlier fields weigh more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Agreement {
    /// Pairs of chained siblings that are in the real order, and heads that have their real ID.
    facts: usize,
    /// Operators that have the ID that was solved for, which may rest on guesses.
    solved: usize,
}

impl Fitter<'_> {
    fn agreement(&mut self, job: &Job) -> Agreement {
        self.budget.spend(job.nodes.len());
        let graph = Graph::of(job);
        let twins: Vec<usize> =
            graph.operators().map(|operator| self.twins[&graph.node(operator).id].operator).collect();
        let mut agreement = Agreement { facts: 0, solved: 0 };
        for operator in graph.operators() {
            let siblings: Vec<usize> = graph.chained_behind(operator).map(|target| twins[target]).collect();
            let in_order =
                |index: usize| siblings[..index].iter().filter(|&&elder| elder < siblings[index]).count();
            let is_same = graph.id(operator) == self.real.id(twins[operator]);
            agreement.facts += (0..siblings.len()).map(in_order).sum::<usize>();
            agreement.facts += usize::from(is_same && graph.chains.is_head(operator));
            agreement.solved += usize::from(is_same);
        }
        agreement
    }

    /// Moves each sink whose place is a guess to where it agrees best, until none moves. A place that
    /// beats all others on the facts is no longer a guess.
    fn place_sinks(&mut self, job: &mut Job) {
        let open = job.nodes.iter().filter(|node| node.assumes(NodeGuess::Place));
        let sinks: Vec<String> = open.map(|node| node.id.clone()).collect();
        let mut best = self.agreement(job);
        let mut is_settled = vec![false; sinks.len()];
        loop {
            let before = best;
            for (sink, is_settled) in sinks.iter().zip(&mut is_settled) {
                if self.budget.is_spent() {
                    return;
                }
                let mut facts = vec![best.facts];
                for other in super::other_places(job, sink) {
                    let agreement = self.agreement(&other);
                    facts.push(agreement.facts);
                    if agreement > best {
                        (*job, best) = (other, agreement);
                    }
                }
                *is_settled =
                    facts.len() > 1 && facts.iter().filter(|&&facts| facts == best.facts).count() == 1;
            }
            if best == before {
                break;
            }
        }
        for (sink, _) in sinks.iter().zip(is_settled).filter(|&(_, is_settled)| is_settled) {
            job.find(sink).inspect(|&node| job.nodes[node].settle(NodeGuess::Place));
        }
    }

    /// Frees the heads that only seemed to have a uid while the edges were unknown. True if there were any.
    fn unpin(&mut self, job: &mut Job) -> bool {
        let mut has_freed = false;
        for node in 0..job.nodes.len() {
            let Some(id) = job.nodes[node].known_id.take() else { continue };
            let fits = self.budget.spend(job.nodes.len()) && {
                let graph = Graph::of(job);
                graph.stream.operator_of(node).and_then(|operator| graph.id(operator)) == Some(id)
            };
            job.nodes[node].known_id = (!fits).then_some(id);
            has_freed |= fits;
        }
        has_freed
    }
}
