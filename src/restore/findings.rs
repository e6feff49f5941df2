//! Faults, put into words. Those of one kind and one cause make one finding.

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::cause::Cause;
use super::doubts::Trust;
use super::faults::{Fault, FaultKind, Restore};
use super::{Route, Upgrade};
use crate::words::{self, agree};

/// Something that stands, or may stand, in the way of an upgrade.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// What it is. Codes are stable.
    pub code: FindingCode,
    /// What happens, in a sentence.
    pub message: String,
    /// The edit behind it, where that can be told.
    pub cause: Option<String>,
    /// The start of what Flink would print, if it refuses the job.
    pub error: Option<String>,
    /// What to do about it, or what would settle it.
    pub advice: &'static str,
    /// False if it only may be so. Such a finding makes a verdict `unknown`.
    pub certain: bool,
    /// The routes on which it keeps the job from starting.
    pub refuses: &'static [Route],
    /// The routes on which it loses or misplaces state.
    pub loses: &'static [Route],
    /// The ids of the new job's nodes that it concerns.
    pub nodes: Vec<String>,
    /// The old operators that it concerns, by node id, or by operator ID where only the savepoint has them.
    pub before: Vec<String>,
    /// What it is once assumptions are accepted: certain, uncertain, or gone.
    #[serde(skip)]
    pub(super) if_assumed: Option<bool>,
}

/// The kinds of finding. Later versions may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingCode {
    /// Flink refuses the new job whatever its state.
    InvalidJob,
    /// State goes to no operator.
    StateOrphaned,
    /// The same, as the user means it to.
    StateDropped,
    /// An operator gets another's state.
    ForeignState,
    /// An operator gets its state, but its coordinator does not.
    CoordinatorStateLost,
    /// Several operators claim one entry.
    Contested,
    /// An operator gets its state, but no longer does what it did.
    DefinitionChanged,
    /// A max parallelism is set, and is not the saved one.
    MaxParallelismChanged,
    /// A parallelism is above the saved max parallelism.
    ParallelismAboveMax,
    /// One vertex gets entries that disagree on their max parallelism.
    MixedMaxParallelism,
    /// An operator that had finished is chained with, or fed by, one that had not.
    FinishedOperator,
    /// An entry matches no operator, which stops high-availability recovery even if it is empty.
    UnmatchedEntry,
    /// IDs of the new job rest on an assumption, or cannot be told.
    AssumedIds,
    /// IDs of the old job do.
    AssumedOldIds,
    /// Which new operator an old one has become is a guess.
    DoubtfulPairing,
    /// The savepoint does not say whose its entries are.
    UnnamedEntries,
    /// The checkpoint holds records that were in flight.
    InFlightData,
    /// The checkpoint holds the state of a master hook.
    MasterState,
}

const NEVER: &[Route] = &[];
pub(super) const ALWAYS: &[Route] = &Route::ALL;
const REPAIR: &str = "`opid fix` says how to repair this.";

/// What the faults of one finding share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Likeness {
    kind: FaultKind,
    cause: Option<Cause>,
    is_dropped: bool,
    is_gone: bool,
    /// Whether there is known to be state that it harms.
    has_victim: bool,
    is_trusted: bool,
    /// The entry or the vertex, where the message is about only one.
    subject: Option<usize>,
}

impl Finding {
    /// One that harms nothing and concerns no operator, to be filled in.
    pub(super) fn new(code: FindingCode, message: String, advice: &'static str) -> Self {
        let (nodes, before) = (Vec::new(), Vec::new());
        let (refuses, loses) = (NEVER, NEVER);
        Self {
            code,
            message,
            cause: None,
            error: None,
            advice,
            certain: true,
            refuses,
            loses,
            nodes,
            before,
            if_assumed: Some(true),
        }
    }

    /// Whether accepting the assumptions removes it.
    pub fn is_assumption(&self) -> bool {
        self.if_assumed.is_none()
    }

    /// Whether it bears on the verdict for `route`.
    pub fn concerns(&self, route: Route) -> bool {
        self.refuses.contains(&route) || self.loses.contains(&route)
    }
}

impl Upgrade<'_> {
    pub(super) fn findings(self, restore: &Restore, trust: &Trust) -> Vec<Finding> {
        let errors = self.graph.diagnostics.iter().filter(|problem| problem.is_error());
        let mut findings: Vec<Finding> = errors
            .map(|error| Finding {
                refuses: ALWAYS,
                nodes: error.nodes.clone(),
                ..Finding::new(
                    FindingCode::InvalidJob,
                    error.message.clone(),
                    "Correct the job; `opid ids` says how.",
                )
            })
            .collect();

        let causes = if restore.faults.is_empty() { Vec::new() } else { self.causes() };
        let (mut groups, mut index): (Vec<(Likeness, Vec<Fault>)>, _) = (Vec::new(), FxHashMap::default());
        for &fault in &restore.faults {
            let likeness = self.likeness(fault, &causes, trust);
            let group = *index.entry(likeness).or_insert(groups.len());
            if group == groups.len() {
                groups.push((likeness, Vec::new()));
            }
            groups[group].1.push(fault);
        }
        findings.extend(groups.iter().map(|(likeness, faults)| self.finding(*likeness, faults)));

        for (new, &taken) in restore.taken.iter().enumerate() {
            let Some(old) = taken.filter(|_| taken == self.pairing.old[new]) else { continue };
            let Some(change) = self.redefinition(old, new) else { continue };
            let message = format!(
                "`{}` gets its state back, although its definition changed",
                self.graph.stream.name(new)
            );
            let advice = "If the old state fits, declare it `compatible`. If not, give the operator a new uid and `drop` the state.";
            let is_certain = change.is_certain && self.baseline.saved[old].has_state.is_some();
            let finding = Finding {
                cause: Some(change.how),
                certain: is_certain && trust.pair(old, Some(new)),
                if_assumed: Some(is_certain),
                loses: ALWAYS,
                ..Finding::new(FindingCode::DefinitionChanged, message, advice)
            };
            findings.push(self.about(finding, [new], [old]));
        }
        findings
    }

    /// Fills in the operators that a finding concerns.
    pub(super) fn about(
        self,
        finding: Finding,
        news: impl IntoIterator<Item = usize>,
        olds: impl IntoIterator<Item = usize>,
    ) -> Finding {
        let reference = |old: usize| {
            self.baseline
                .node_id(old)
                .map(str::to_owned)
                .or(self.baseline.saved[old].id.map(|id| id.to_string()))
        };
        let mut before: Vec<String> = olds.into_iter().filter_map(reference).collect();
        before.dedup();
        Finding { nodes: self.graph.node_ids(news), before, ..finding }
    }

    fn likeness(self, Fault { kind, old, new }: Fault, causes: &[Option<Cause>], trust: &Trust) -> Likeness {
        use FaultKind::*;
        let (saved, successor) = (&self.baseline.saved[old], self.pairing.new[old]);
        let removal = self.baseline.graph_of(old).map(|_| Cause::Removed(old));
        let cause = match kind {
            Unmatched | Orphaned | CoordinatorLost => {
                successor.map_or(removal, |successor| causes[successor])
            }
            Foreign => {
                successor.map_or(removal, |successor| causes[successor]).or(new.and_then(|new| causes[new]))
            }
            _ => None,
        };
        let is_certain_state = saved.has_state.is_some();
        Likeness {
            kind,
            // One finding names all that stops high-availability recovery, and one all that was removed.
            cause: cause.filter(|_| kind != Unmatched && (kind != Orphaned || successor.is_some())),
            is_dropped: kind == Orphaned && saved.is_dropped,
            is_gone: kind == Orphaned && successor.is_none(),
            has_victim: match kind {
                Orphaned | PassedOver | Foreign => is_certain_state,
                MixedMax => saved.is_keyed,
                _ => true,
            },
            is_trusted: match kind {
                Foreign => {
                    trust.old_id(old)
                        && trust.pair(old, new)
                        && successor.is_none_or(|successor| trust.new_id(successor))
                }
                _ => trust.old_id(old) && new.map_or(trust.all_new_ids(), |new| trust.new_id(new)),
            },
            subject: match kind {
                Contested => Some(old),
                Unmatched | Orphaned | PassedOver | Foreign | CoordinatorLost => None,
                _ => new.map(|new| self.graph.chains.head(new)),
            },
        }
    }

    fn finding(self, likeness: Likeness, faults: &[Fault]) -> Finding {
        let Self { graph, baseline, .. } = self;
        let (first, count) = (faults[0], faults.len());
        let saved = &baseline.saved[first.old];
        let id = saved.id.map(|id| id.to_string()).unwrap_or_default();
        let olds = words::list(faults.iter().map(|fault| &baseline.saved[fault.old].name));
        let news = words::list(faults.iter().filter_map(|fault| Some(graph.stream.name(fault.new?))));
        let bytes = faults.iter().try_fold(0, |sum: u64, fault| {
            Some(sum.saturating_add(baseline.saved[fault.old].entry?.state_bytes))
        });
        let state = match bytes {
            Some(bytes) => format!("the state of {olds} ({})", words::bytes(bytes)),
            None if likeness.has_victim => format!("the state of {olds}"),
            None => format!("any state of {olds}"),
        };
        let is_vertex_fault = likeness.subject.is_some() && likeness.kind != FaultKind::Contested;
        let head = likeness.subject.filter(|_| is_vertex_fault);
        let node = head.map(|head| &graph.stream.nodes[head]);
        let (vertex, chain) = head.map_or_else(Default::default, |head| {
            (graph.id(head).map(|id| id.to_string()).unwrap_or_default(), graph.chain_name(head))
        });
        let (parallelism, saved_max) = (node.map_or(0, |node| node.parallelism), saved.max_parallelism);
        let refusing = |finding, error| Finding { refuses: ALWAYS, error: Some(error), ..finding };
        let losing = |finding| Finding { loses: ALWAYS, ..finding };

        let mut finding = match likeness.kind {
            FaultKind::Unmatched => {
                let message = format!(
                    "no operator has the {} of {olds}, which stops high-availability recovery even with no state",
                    agree(count, "old ID", "old IDs")
                );
                let advice = "Upgrade from a savepoint, or keep every ID: `opid fix --route ha`.";
                let finding = Finding::new(FindingCode::UnmatchedEntry, message, advice);
                Finding {
                    refuses: &[Route::Ha],
                    ..refusing(finding, format!("There is no operator for the state {id}"))
                }
            }
            FaultKind::Orphaned => {
                let finding = match (likeness.is_dropped, likeness.is_gone, likeness.has_victim) {
                    (true, ..) => Finding::new(
                        FindingCode::StateDropped,
                        format!("{state} is dropped"),
                        "Start the job with --allowNonRestoredState.",
                    ),
                    (_, is_gone, has_victim) => losing(Finding::new(
                        FindingCode::StateOrphaned,
                        format!("{state} goes to no operator"),
                        match (is_gone, has_victim) {
                            (_, false) => {
                                "Give a savepoint, which tells whether there is state, or declare the operator `stateless`."
                            }
                            (true, _) => {
                                "If that is meant, `drop` the state. If the operator is still there, `pair` it."
                            }
                            _ => REPAIR,
                        },
                    )),
                };
                let is_removal = likeness.is_gone && baseline.graph_of(first.old).is_some();
                let finding = Finding {
                    cause: is_removal.then(|| format!("{olds} {} removed", agree(count, "was", "were"))),
                    ..finding
                };
                let error = format!(
                    "Cannot map checkpoint/savepoint state for operator {id} to the new program, because the operator is not available in the new program."
                );
                let refuses = faults.iter().any(|fault| baseline.saved[fault.old].has_state != Some(false));
                let loses = if faults.iter().any(|fault| baseline.saved[fault.old].may_hold()) {
                    finding.loses
                } else {
                    NEVER
                };
                if refuses {
                    Finding { refuses: &[Route::Savepoint], loses, ..refusing(finding, error) }
                } else {
                    finding
                }
            }
            FaultKind::PassedOver => Finding {
                cause: Some(format!("a uid hash makes {news} look for another entry")),
                ..losing(Finding::new(
                    FindingCode::StateOrphaned,
                    format!("{state} is silently left behind"),
                    REPAIR,
                ))
            },
            FaultKind::Foreign => {
                let order = if count > 1 { ", in that order" } else { "" };
                losing(Finding::new(
                    FindingCode::ForeignState,
                    format!("{news} {} {state}{order}", agree(count, "gets", "get")),
                    REPAIR,
                ))
            }
            FaultKind::CoordinatorLost => {
                let message = format!(
                    "the coordinator state of {olds}, such as which splits a source has handed out, is silently lost"
                );
                let advice = "A uid hash does not restore a coordinator, nor does a SourceFunction have one. `opid fix` gives a uid that does.";
                losing(Finding::new(FindingCode::CoordinatorStateLost, message, advice))
            }
            FaultKind::Contested => {
                let message = format!(
                    "{news} claim the entry of `{}`; which of them gets it differs from run to run",
                    saved.name
                );
                Finding {
                    cause: Some(format!("a uid hash names {id}, which another operator has too")),
                    ..losing(Finding::new(FindingCode::Contested, message, REPAIR))
                }
            }
            FaultKind::MaxChanged | FaultKind::MaxChangedUnused => {
                let max = node.and_then(|node| node.max_parallelism).unwrap_or_default();
                let message = format!(
                    "{olds} {} saved with another max parallelism, which Flink checks even with no state",
                    agree(count, "was", "were")
                );
                let error = format!(
                    "Max parallelism mismatch between checkpoint/savepoint state and new program. Cannot map operator {id} with max parallelism {saved_max} to new program with max parallelism {max}."
                );
                let finding = Finding::new(
                    FindingCode::MaxParallelismChanged,
                    message,
                    "Set the max parallelism back; a chain has that of its head. `opid fix` does so.",
                );
                let refuses = if likeness.kind == FaultKind::MaxChanged {
                    ALWAYS
                } else {
                    &[Route::Savepoint, Route::AllowNonRestoredState]
                };
                Finding {
                    cause: Some(format!(
                        "the chain `{chain}` has max parallelism {max}, and not {saved_max}"
                    )),
                    refuses,
                    ..refusing(finding, error)
                }
            }
            FaultKind::AboveMax => {
                let message = format!(
                    "{olds} cannot run with more than {saved_max} subtasks, the max parallelism that was saved"
                );
                let error = format!(
                    "The state for task {vertex} can not be restored. The maximum parallelism ({saved_max}) of the restored state is lower than the configured parallelism ({parallelism})."
                );
                let finding = Finding::new(
                    FindingCode::ParallelismAboveMax,
                    message,
                    "Lower the parallelism, or rewrite the state with the State Processor API.",
                );
                Finding {
                    cause: Some(format!("the chain `{chain}` has parallelism {parallelism}")),
                    ..refusing(finding, error)
                }
            }
            FaultKind::MixedMax => {
                let harm = if likeness.has_victim {
                    "can be read with the wrong number of key groups (FLINK-40113)"
                } else {
                    "is not keyed, so it is not harmed"
                };
                let message =
                    format!("the operators of one vertex disagree on their max parallelism; {state} {harm}");
                let finding = Finding::new(
                    FindingCode::MixedMaxParallelism,
                    message,
                    "Keep them in chains of their own, or set the saved max parallelism. `opid fix` does so.",
                );
                let finding =
                    Finding { cause: Some(format!("they share the chain `{chain}` now")), ..finding };
                if likeness.has_victim {
                    losing(finding)
                } else {
                    Finding { advice: "Nothing, unless one of them gets keyed state.", ..finding }
                }
            }
            FaultKind::FinishedInChain => {
                let message =
                    format!("{olds} had finished, in whole or in part, unlike other operators of the chain");
                let error = format!(
                    "Can not restore vertex {chain}({vertex}) which contain mixed operator finished state"
                );
                let finding = Finding::new(
                    FindingCode::FinishedOperator,
                    message,
                    "Start a new chain where finished and running operators meet.",
                );
                Finding {
                    cause: Some(format!("they share the chain `{chain}` now")),
                    ..refusing(finding, error)
                }
            }
            FaultKind::FinishedBehindRunning => {
                let message = format!(
                    "`{}` had finished, in whole or in part, but one of its inputs had not",
                    saved.name
                );
                let extent =
                    if saved.entry.is_some_and(|entry| entry.fully_finished) { "fully" } else { "partially" };
                let error = format!(
                    "Illegal JobGraph modification. Cannot run a program with {extent} finished vertices"
                );
                let finding = Finding::new(
                    FindingCode::FinishedOperator,
                    message,
                    "Remove the new input, or give the operator a new uid so that it runs again.",
                );
                Finding {
                    cause: Some(format!("the inputs of the chain `{chain}` changed")),
                    ..refusing(finding, error)
                }
            }
        };
        let is_fact =
            if likeness.kind == FaultKind::MixedMax { !likeness.has_victim } else { likeness.has_victim };
        (finding.certain, finding.if_assumed) = (is_fact && likeness.is_trusted, Some(is_fact));
        finding.cause = finding.cause.or(likeness.cause.map(|cause| self.tell(cause)));
        self.about(finding, faults.iter().filter_map(|fault| fault.new), faults.iter().map(|fault| fault.old))
    }
}
