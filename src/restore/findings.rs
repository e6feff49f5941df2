//! Findings. Faults of one kind and one cause make one finding.

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::cause::Cause;
use super::doubts::Trust;
use super::faults::{Fault, FaultKind, Restore};
use super::{Route, Upgrade};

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

/// What the faults of one finding share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Likeness {
    pub kind: FaultKind,
    cause: Option<Cause>,
    pub is_dropped: bool,
    pub is_gone: bool,
    /// Whether there is known to be state that it harms.
    pub has_victim: bool,
    is_trusted: bool,
    /// The entry or the vertex, where the message is about only one.
    pub subject: Option<usize>,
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
                    "Correct the job; its diagnostics say how.",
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
        let mut finding = self.word(likeness, faults);
        // Which max parallelism a vertex ends up with is up to the order of a hash map.
        let is_fact = likeness.has_victim != (likeness.kind == FaultKind::MixedMax);
        (finding.certain, finding.if_assumed) = (is_fact && likeness.is_trusted, Some(is_fact));
        finding.cause = finding.cause.or(likeness.cause.map(|cause| self.tell(cause)));
        self.about(finding, faults.iter().filter_map(|fault| fault.new), faults.iter().map(|fault| fault.old))
    }
}
