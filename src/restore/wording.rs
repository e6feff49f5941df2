//! What each kind of fault means to the user, and what Flink prints for it.

use super::faults::{Fault, FaultKind};
use super::findings::{ALWAYS, Likeness};
use super::{Finding, FindingCode, Route, Upgrade};
use crate::OperatorId;
use crate::words::{self, agree};

const REPAIR: &str = "Repair the job (`opid fix`).";

/// Faults that are alike, and the words that every message about them is made of.
struct Group<'a> {
    upgrade: Upgrade<'a>,
    likeness: Likeness,
    faults: &'a [Fault],
    /// The names of the old operators.
    olds: String,
    /// "the state of `a` and `b` (3 KiB)"
    state: String,
    /// The ID of the first entry, which stands for the one that Flink happens to name.
    id: String,
}

impl Upgrade<'_> {
    pub(super) fn word(self, likeness: Likeness, faults: &[Fault]) -> Finding {
        let saved = || faults.iter().map(|fault| &self.baseline.saved[fault.old]);
        let olds = words::list(saved().map(|saved| &saved.name));
        let state =
            match saved().try_fold(0, |sum: u64, saved| Some(sum.saturating_add(saved.entry?.state_bytes))) {
                Some(bytes) => format!("the state of {olds} ({})", words::bytes(bytes)),
                None if likeness.has_victim => format!("the state of {olds}"),
                None => format!("any state of {olds}"),
            };
        let id = hex(self.baseline.saved[faults[0].old].id);
        let group = Group { upgrade: self, likeness, faults, olds, state, id };
        match (likeness.kind, likeness.subject) {
            (FaultKind::Unmatched, _) => group.unmatched(),
            (FaultKind::Orphaned, _) => group.orphaned(),
            (FaultKind::Contested, _) | (_, None) => group.misplaced(),
            (_, Some(head)) => group.in_vertex(head),
        }
    }
}

fn hex(id: Option<OperatorId>) -> String {
    id.map(|id| id.to_string()).unwrap_or_default()
}

impl Finding {
    fn refusing(self, refuses: &'static [Route], error: String) -> Self {
        Self { refuses, error: Some(error), ..self }
    }

    fn losing(self) -> Self {
        Self { loses: ALWAYS, ..self }
    }

    fn because(self, cause: String) -> Self {
        Self { cause: Some(cause), ..self }
    }
}

impl Group<'_> {
    fn unmatched(&self) -> Finding {
        let Self { olds, id, .. } = self;
        let ids = agree(self.faults.len(), "ID", "IDs");
        let message = format!(
            "no operator has the old {ids} of {olds}, which stops high-availability recovery even with no state"
        );
        let advice = "Upgrade from a savepoint, or repair the job for this route (`opid fix --route ha`).";
        Finding::new(FindingCode::UnmatchedEntry, message, advice)
            .refusing(&[Route::Ha], format!("There is no operator for the state {id}"))
    }

    fn orphaned(&self) -> Finding {
        let Self { upgrade: Upgrade { baseline, .. }, likeness, faults, olds, state, id } = self;
        let saved = || faults.iter().map(|fault| &baseline.saved[fault.old]);
        let advice = match (likeness.has_victim, likeness.is_gone) {
            (false, _) => {
                "Give a savepoint, which tells whether there is state, or declare the operator `stateless`."
            }
            (true, true) => "If that is meant, `drop` the state. If the operator is still there, `pair` it.",
            (true, false) => REPAIR,
        };
        let mut finding = match likeness.is_dropped {
            true => Finding::new(
                FindingCode::StateDropped,
                format!("{state} is dropped"),
                "Start the job with --allowNonRestoredState.",
            ),
            false => Finding::new(FindingCode::StateOrphaned, format!("{state} goes to no operator"), advice),
        };
        // With file merging, Flink refuses to drop an entry that holds nothing. It drops one that has finished unasked.
        if !likeness.is_dropped && saved().any(|saved| saved.may_hold()) {
            finding = finding.losing();
        }
        if saved().any(|saved| saved.has_state != Some(false)) {
            let error = format!(
                "Cannot map checkpoint/savepoint state for operator {id} to the new program, because the operator is \
                 not available in the new program."
            );
            finding = finding.refusing(&[Route::Savepoint], error);
        }
        match baseline.graph_of(faults[0].old).filter(|_| likeness.is_gone) {
            Some(_) => finding.because(format!("{olds} {} removed", agree(faults.len(), "was", "were"))),
            None => finding,
        }
    }

    /// The faults that Flink says nothing about.
    fn misplaced(&self) -> Finding {
        let Self { upgrade: Upgrade { baseline, graph, .. }, faults, olds, state, id, .. } = self;
        let news = words::list(faults.iter().filter_map(|fault| Some(graph.stream.name(fault.new?))));
        let finding = match self.likeness.kind {
            FaultKind::Foreign => {
                let (get, order) =
                    (agree(faults.len(), "gets", "get"), agree(faults.len(), "", ", in that order"));
                Finding::new(FindingCode::ForeignState, format!("{news} {get} {state}{order}"), REPAIR)
            }
            FaultKind::CoordinatorLost => {
                let message = format!(
                    "the coordinator state of {olds}, such as which splits a source has handed out, is silently lost"
                );
                let advice = "A uid hash does not restore a coordinator, and a SourceFunction has none. A repair (`opid fix`) gives a uid that does.";
                Finding::new(FindingCode::CoordinatorStateLost, message, advice)
            }
            FaultKind::Contested => {
                let owner = &baseline.saved[faults[0].old].name;
                let message = format!(
                    "{news} claim the entry of `{owner}`; which of them gets it differs from run to run"
                );
                Finding::new(FindingCode::Contested, message, REPAIR)
                    .because(format!("a uid hash names {id}, which another operator has too"))
            }
            _ => Finding::new(FindingCode::StateOrphaned, format!("{state} is silently left behind"), REPAIR)
                .because(format!("a uid hash makes {news} look for another entry")),
        };
        finding.losing()
    }

    /// The faults of the vertex that starts at `head`.
    fn in_vertex(&self, head: usize) -> Finding {
        let Self { upgrade: Upgrade { baseline, graph, .. }, likeness, faults, olds, state, id } = self;
        let (saved, node) = (&baseline.saved[faults[0].old], &graph.stream.nodes[head]);
        let (vertex, chain, saved_max) = (hex(graph.id(head)), graph.chain_name(head), saved.max_parallelism);
        let merger = || format!("the chain `{chain}` holds operators that were not saved together");
        match likeness.kind {
            FaultKind::AboveMax => {
                let parallelism = node.parallelism;
                let message = format!(
                    "{olds} cannot run with more than {saved_max} subtasks, the max parallelism that was saved"
                );
                let error = format!(
                    "The state for task {vertex} can not be restored. The maximum parallelism ({saved_max}) of the restored \
                     state is lower than the configured parallelism ({parallelism})."
                );
                let advice = "Lower the parallelism, or rewrite the state with the State Processor API.";
                Finding::new(FindingCode::ParallelismAboveMax, message, advice)
                    .refusing(ALWAYS, error)
                    .because(format!("the chain `{chain}` has parallelism {parallelism}"))
            }
            FaultKind::MixedMax => {
                let finding = |harm, advice| {
                    let message = format!(
                        "the operators of one vertex disagree on their max parallelism; {state} {harm}"
                    );
                    Finding::new(FindingCode::MixedMaxParallelism, message, advice).because(merger())
                };
                let advice =
                    "Set the saved max parallelism, or split the chain. A repair (`opid fix`) does so.";
                match likeness.has_victim {
                    true => finding("can be read with the wrong number of key groups (FLINK-40113)", advice)
                        .refusing(ALWAYS, "The key group must belong to the backend".into())
                        .losing(),
                    false => finding(
                        "is not keyed, so it is not harmed",
                        "Nothing, unless one of them gets keyed state.",
                    ),
                }
            }
            FaultKind::FinishedInChain => {
                let message =
                    format!("{olds} had finished, in whole or in part, unlike other operators of the chain");
                let error = format!(
                    "Can not restore vertex {chain}({vertex}) which contain mixed operator finished state"
                );
                let advice = "Start a new chain where finished and running operators meet.";
                Finding::new(FindingCode::FinishedOperator, message, advice)
                    .refusing(ALWAYS, error)
                    .because(merger())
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
                let advice = "Remove the new input, or give the operator a new uid so that it runs again.";
                Finding::new(FindingCode::FinishedOperator, message, advice)
                    .refusing(ALWAYS, error)
                    .because(format!("the inputs of the chain `{chain}` changed"))
            }
            kind => {
                let (max, were) =
                    (node.max_parallelism.unwrap_or_default(), agree(faults.len(), "was", "were"));
                let message = format!(
                    "{olds} {were} saved with another max parallelism, which Flink checks even with no state"
                );
                let error = format!(
                    "Max parallelism mismatch between checkpoint/savepoint state and new program. Cannot map operator {id} \
                     with max parallelism {saved_max} to new program with max parallelism {max}."
                );
                let routes = if kind == FaultKind::MaxChanged {
                    ALWAYS
                } else {
                    &[Route::Savepoint, Route::AllowNonRestoredState]
                };
                let advice = "Set the max parallelism back; a chain has that of its head. A repair (`opid fix`) does so.";
                Finding::new(FindingCode::MaxParallelismChanged, message, advice)
                    .refusing(routes, error)
                    .because(format!("the chain `{chain}` has max parallelism {max}, and not {saved_max}"))
            }
        }
    }
}
