//! The changes after which every operator has its own state, and what no change can do.

use serde::Serialize;
use tsify::Tsify;

use super::baseline::{Baseline, Saved, fitted};
use super::editor::{Editor, Setting, prefix};
use super::faults::FaultKind;
use super::java::{self, Rekeying};
use super::pairing::Pairing;
use super::{Check, CheckOptions, FindingCode, Route, mint_uid};
use crate::graph::Graph;
use crate::job::Role;
use crate::{Error, Job, OperatorId, Result, words};

/// A repaired job, and how to make the program match it.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Repair {
    /// The job with the changes made.
    pub job: Job,
    /// What to change in the program, in the order of the nodes.
    pub changes: Vec<Change>,
    /// What is left.
    pub unrepaired: Vec<Unrepaired>,
    /// For operators that cannot take a uid, Java that rewrites the savepoint to their new IDs. From Flink 1.17.
    pub state_processor: Option<String>,
    /// The check of the repaired job.
    pub check: Check,
}

/// One change to the program.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Change {
    /// The id of the node.
    pub node: String,
    /// Flink's name for its operator.
    pub name: String,
    /// The field of the node that changed.
    pub setting: Setting,
    /// The call to make on the operator, in place of any like it; or a comment that says which call to delete.
    pub java: String,
    /// What it is for.
    pub reason: &'static str,
}

/// Something that no change to the program repairs.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Unrepaired {
    /// What it is.
    pub message: String,
    /// What else can be done.
    pub advice: &'static str,
    /// The ids of the nodes concerned.
    pub nodes: Vec<String>,
}

const SQL_ADVICE: &str = "SQL operators cannot take a uid. Rewrite the savepoint with the State Processor API. From then on, run the \
                          job from a compiled plan (COMPILE PLAN, then EXECUTE PLAN), whose operators have uids.";
const SQL_FREEZE_ADVICE: &str = "A job that is run from a compiled plan (COMPILE PLAN, then EXECUTE PLAN) has uids. They give new IDs once, \
                                 which `opid fix` maps from the old ones.";

/// Changes `job` so that every operator that survives gets its own state, and checks the result.
///
/// With no old job, it freezes the job instead: every operator gets a uid that keeps its ID.
pub fn fix(job: &Job, options: &CheckOptions) -> Result<Repair> {
    let is_freeze = options.before.is_none();
    // A savepoint with names says for itself what ran. Otherwise, it was this very job.
    let has_names = options
        .savepoint
        .as_ref()
        .is_some_and(|savepoint| savepoint.operators.iter().any(|entry| entry.name.is_some()));
    let is_running = is_freeze && !has_names;
    if let Some(error) = Graph::of(job).diagnostics.iter().find(|problem| problem.is_error()) {
        return Err(Error::Argument(format!(
            "the job must be one that Flink accepts, but {}",
            error.message
        )));
    }

    let before = options.before.as_ref().or(is_running.then_some(job));
    let before = before.map(|before| fitted(before, options.savepoint.as_ref())).transpose()?;
    let original = before.as_deref().filter(|_| is_running).unwrap_or(job);
    let baseline = Baseline::of(before.as_deref(), options)?;
    let pairing =
        Pairing::of(&baseline, &Graph::of(original), &options.pairs, options.pair_by_node_id || is_running)?;
    let editor = Editor {
        baseline: &baseline,
        pairing: &pairing,
        keeps_every_id: is_freeze || options.route == Route::Ha,
    };
    let mut repaired = editor.repair(original.clone());
    editor.minimize(original, &mut repaired);
    for (node, was) in repaired.nodes.iter_mut().zip(&original.nodes) {
        if let Some(id) = node.known_id.take_if(|id| Some(*id) != was.known_id) {
            node.uid = Some(mint_uid(id, &prefix(node)));
        }
    }
    if is_freeze {
        repaired = editor.freeze(repaired);
    }

    let graph = Graph::of(&repaired);
    let check = editor.upgrade(&graph).check(options);
    let mut unrepaired = editor.unrepaired(&graph, &check);
    unrepaired.extend(if is_freeze { left_without_uid(&graph) } else { Vec::new() });
    let (changes, state_processor) = (editor.changes(original, &graph), editor.state_processor(&graph));
    Ok(Repair { job: repaired, changes, unrepaired, state_processor, check })
}

impl Editor<'_> {
    fn changes(self, original: &Job, graph: &Graph) -> Vec<Change> {
        let mut changes = Vec::new();
        for (index, (was, node)) in original.nodes.iter().zip(&graph.job.nodes).enumerate() {
            let Some(operator) = graph.stream.operator_of(index) else { continue };
            let old = self.pairing.old[operator].map(|old| &self.baseline.saved[old]);
            changes.extend(Setting::differing(was, node).map(|setting| Change {
                node: node.id.clone(),
                name: graph.stream.name(operator).into_owned(),
                setting,
                java: java::call(setting, node),
                reason: match setting {
                    Setting::Uid if old.is_some_and(|old| old.uid.as_deref() == node.uid.as_deref()) => {
                        "the uid that it had"
                    }
                    Setting::Uid if old.is_some_and(|old| old.id == graph.id(operator)) => {
                        "a uid that hashes to the ID that it had"
                    }
                    Setting::Uid => "a new uid, so that it takes no entry that is not meant for it",
                    Setting::CommitterUidHash if node.committer_uid_hash.is_some() => {
                        "the ID that its committer had"
                    }
                    Setting::UidHash | Setting::CommitterUidHash => "the uid hash leads to the wrong entry",
                    Setting::MaxParallelism => "the max parallelism that its chain's state was saved with",
                    Setting::Chain => "its entry cannot share a vertex with its input's",
                },
            }));
        }
        changes
    }

    fn unrepaired(self, graph: &Graph, check: &Check) -> Vec<Unrepaired> {
        let is_left = |finding: &&super::Finding| finding.concerns(check.route) && !finding.is_assumption();
        let left = check.findings.iter().filter(is_left).map(|finding| {
            let nodes = || finding.nodes.iter().filter_map(|node| graph.find(node)).map(|operator| graph.node(operator));
            let advice = match finding.code {
                FindingCode::StateOrphaned | FindingCode::ForeignState | FindingCode::UnmatchedEntry if finding.nodes.is_empty() => finding.advice,
                FindingCode::StateOrphaned | FindingCode::ForeignState | FindingCode::UnmatchedEntry => match nodes().any(|node| node.sql) {
                    true => SQL_ADVICE,
                    false if !graph.stream.flink.has_sink_uid_hashes() => "Before Flink 1.15, nothing can give a committer its old ID. Make sure that it has nothing left to commit, and `drop` its state.",
                    false => "A program cannot choose this operator's ID. Rewrite the savepoint with the State Processor API.",
                },
                _ => finding.advice,
            };
            Unrepaired { message: finding.message.clone(), advice, nodes: finding.nodes.clone() }
        });
        left.collect()
    }

    fn state_processor(self, graph: &Graph) -> Option<String> {
        let saved = &self.baseline.saved;
        let mut moves: Vec<Option<OperatorId>> = vec![None; saved.len()];
        let mut is_in_the_way = vec![false; saved.len()];
        for fault in self
            .harms(graph)
            .into_iter()
            .filter(|fault| matches!(fault.kind, FaultKind::Orphaned | FaultKind::Foreign))
        {
            let owner = self.pairing.new[fault.old].filter(|&owner| self.wanted(owner).is_some());
            moves[fault.old] =
                owner.and_then(|owner| graph.id(owner)).filter(|&id| Some(id) != saved[fault.old].id);
            is_in_the_way[fault.old] |= fault.kind == FaultKind::Foreign;
            self.baseline.entry(moves[fault.old]).inspect(|&old| is_in_the_way[old] = true);
        }
        let entries = (0..saved.len()).filter(|&old| moves[old].is_some() || is_in_the_way[old]);
        let entries: Vec<Rekeying> = entries
            .filter_map(|old| {
                let Saved { name, id, has_coordinator, entry, .. } = &saved[old];
                let may_have_coordinator = *has_coordinator || entry.is_none();
                Some(Rekeying { name, from: (*id)?, to: moves[old], may_have_coordinator })
            })
            .collect();
        (!entries.is_empty()).then(|| java::state_processor(&entries))
    }
}

fn left_without_uid(graph: &Graph) -> Vec<Unrepaired> {
    let is_left = |&operator: &usize| {
        graph.stream.nodes[operator].role == Role::Main && !graph.stream.nodes[operator].is_pinned()
    };
    let (sql, others): (Vec<usize>, Vec<usize>) =
        graph.operators().filter(is_left).partition(|&operator| graph.node(operator).sql);
    let reasons = [
        (sql, "SQL operators take none", SQL_FREEZE_ADVICE),
        (
            others,
            "it would change the ID of an operator that cannot be given its old one back",
            "Leave the job's shape as it is. A committer can be given its ID back from Flink 1.15.",
        ),
    ];
    let left = reasons.into_iter().filter(|(operators, ..)| !operators.is_empty()).map(
        |(operators, reason, advice)| {
            let names = words::list(operators.iter().map(|&operator| graph.stream.name(operator)));
            Unrepaired {
                message: format!("{names} cannot be given a uid: {reason}"),
                advice,
                nodes: graph.node_ids(operators),
            }
        },
    );
    left.collect()
}
