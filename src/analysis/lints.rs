//! Warnings about a job that Flink accepts.

use rustc_hash::FxHashMap;

use super::order;
use crate::diagnostic::Code;
use crate::graph::{Graph, StreamNode};
use crate::job::{Input, JobGuess, NodeGuess, Role};
use crate::words::{self, agree};
use crate::{Diagnostic, OperatorId};

pub(super) fn check(graph: &Graph) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = [
        stateful_without_uid,
        random_uids,
        order_dependent,
        evidence_mismatch,
        not_in_evidence,
        hidden_uids,
        islands,
        redrawn,
    ]
    .iter()
    .filter_map(|lint| lint(graph))
    .collect();
    found.extend(shared_uid_hashes(graph));
    found
}

fn select(graph: &Graph, wanted: impl Fn(&StreamNode) -> bool) -> Vec<usize> {
    graph.operators().filter(|&operator| wanted(&graph.stream.nodes[operator])).collect()
}

/// One diagnostic for all the `operators`, if there are any. `message` gets their names and their number.
fn about(
    graph: &Graph,
    code: Code,
    operators: &[usize],
    message: &dyn Fn(String, usize) -> String,
    fix: &str,
) -> Option<Diagnostic> {
    if operators.is_empty() {
        return None;
    }
    let names = words::list(operators.iter().map(|&operator| graph.stream.name(operator)));
    let nodes = graph.node_ids(operators.iter().copied());
    Some(Diagnostic { nodes, ..Diagnostic::new(code, message(names, operators.len()), fix) })
}

fn stateful_without_uid(graph: &Graph) -> Option<Diagnostic> {
    // A plan hides uids, so there the lack of one is not a fact.
    if graph.job.assumed.contains(&JobGuess::NothingHidden) {
        return None;
    }
    about(
        graph,
        Code::StatefulWithoutUid,
        &select(graph, |node| node.is_stateful() == Some(true) && !node.is_pinned() && !node.declared.sql),
        &|names, n| {
            let (hold, have) = (agree(n, "holds", "hold"), agree(n, "has", "have"));
            format!("{names} {hold} state but {have} no uid, so an edit elsewhere can lose that state")
        },
        "In a new job, set a uid. In a running job a new uid changes the ID: `opid fix` gives uids that keep it.",
    )
}

fn random_uids(graph: &Graph) -> Option<Diagnostic> {
    about(
        graph,
        Code::RandomUid,
        &select(graph, |node| node.role == Role::Main && node.uid.as_deref().is_some_and(holds_uuid)),
        &|names, n| {
            let uid = agree(n, "uid", "uids");
            format!(
                "there is a UUID in the {uid} of {names}; if it is made at run time, every deployment loses the state"
            )
        },
        "Make sure that the uid is a constant in the program.",
    )
}

fn holds_uuid(uid: &str) -> bool {
    const SHAPE: &[u8] = b"xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    let fits =
        |(&byte, &wanted): (&u8, &u8)| if wanted == b'x' { byte.is_ascii_hexdigit() } else { byte == wanted };
    uid.as_bytes().windows(SHAPE.len()).any(|window| window.iter().zip(SHAPE).all(fits))
}

fn order_dependent(graph: &Graph) -> Option<Diagnostic> {
    if graph.has_errors() {
        return None;
    }
    let mut moved = order::moved_by_reversal(graph);
    moved.retain(|&operator| graph.stream.nodes[operator].is_stateful() != Some(false));
    about(
        graph,
        Code::OrderDependent,
        &moved,
        &|names, n| {
            let ids = agree(n, "ID", "IDs");
            format!("declaring the same sources or branches in another order changes the {ids} of {names}")
        },
        "Set uids, and never declare operators by iterating over a HashMap or HashSet.",
    )
}

fn evidence_mismatch(graph: &Graph) -> Option<Diagnostic> {
    let differs = |&operator: &usize| {
        graph
            .id(operator)
            .zip(graph.stream.nodes[operator].observed_id())
            .is_some_and(|(ours, real)| ours != real)
    };
    about(
        graph,
        Code::EvidenceMismatch,
        &graph.operators().filter(differs).collect::<Vec<_>>(),
        &|names, n| format!("{names} had {} in the real job", agree(n, "another ID", "other IDs")),
        "If the job was edited, check the upgrade. If not, the document lacks a setting of the program.",
    )
}

fn not_in_evidence(graph: &Graph) -> Option<Diagnostic> {
    about(
        graph,
        Code::EvidenceMismatch,
        &select(graph, |node| node.declared.assumes(NodeGuess::Id)),
        &|names, n| format!("nothing in the evidence fits the {} of {names}", agree(n, "ID", "IDs")),
        "Check that the evidence is of this very job. If it is, enter the uids that the program sets there or upstream.",
    )
}

fn is_redrawn(graph: &Graph) -> bool {
    graph.job.origin.is_some_and(|origin| origin.input == Input::Savepoint)
}

fn hidden_uids(graph: &Graph) -> Option<Diagnostic> {
    if is_redrawn(graph) {
        return None;
    }
    about(
        graph,
        Code::HiddenUid,
        &select(graph, |node| node.uid.is_none() && node.known_id.is_some()),
        &|names, _| {
            format!(
                "no generated ID was found that fits the real ID of {names}, which points to a uid there or just upstream"
            )
        },
        "Enter the uids, or use `opid capture`, which reads them from the program.",
    )
}

fn islands(graph: &Graph) -> Option<Diagnostic> {
    about(
        graph,
        Code::Island,
        &select(graph, |node| node.declared.assumes(NodeGuess::Inputs)),
        &|names, _| {
            format!(
                "the edges of {names} are not all known: an ID that comes from a uid says nothing about inputs, \
                 nor whether it or its first neighbour has the uid"
            )
        },
        "Draw the edges, or import the job's plan.",
    )
}

fn redrawn(graph: &Graph) -> Option<Diagnostic> {
    let message = "the job is redrawn from a savepoint, which gives edges and how many outputs are chained; \
                   kinds of operator, partitionings and which of several outputs is chained are guesses";
    let fix = "Correct them where you know better, or import the job's plan.";
    is_redrawn(graph).then(|| Diagnostic::new(Code::Redrawn, message.into(), fix))
}

fn shared_uid_hashes(graph: &Graph) -> Vec<Diagnostic> {
    let mut claims: FxHashMap<OperatorId, usize> = FxHashMap::default();
    let mut pairs = Vec::new();
    for (operator, node) in graph.stream.nodes.iter().enumerate() {
        if let Some(first) = node.user_id.and_then(|id| claims.insert(id, operator)) {
            pairs.push([first, operator]);
        }
    }
    if !claims.is_empty() {
        for operator in graph.operators().filter(|&operator| graph.stream.nodes[operator].user_id.is_none()) {
            pairs.extend(graph.id(operator).and_then(|id| claims.get(&id)).map(|&other| [other, operator]));
        }
    }
    let message = |names, _| {
        format!("{names} claim the same saved state through a uid hash; which one gets it is left to chance")
    };
    let fix = "Replace the uid hash with a minted uid (`opid fix`).";
    pairs.iter().filter_map(|pair| about(graph, Code::DuplicateUidHash, pair, &message, fix)).collect()
}
