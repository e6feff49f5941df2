//! Names a savepoint's entries from whatever else the user has.

use super::Savepoint;
use super::ancestry::{self, Derivation};
use crate::analysis::{Assessment, Certainty};
use crate::graph::Graph;
use crate::job::Role;
use crate::{Job, evidence, words};

/// Enough for the neighbours of a few thousand operators.
const STEPS: usize = 8_000_000;

/// Fills in the names and uids that the `job` or a list of `uids` gives, and describes the entries that are left.
///
/// What the file itself stores is never replaced.
pub fn label(savepoint: &mut Savepoint, job: Option<&Job>, uids: &[String]) {
    if let Some(job) = job {
        // A job that does not fit may still share some IDs with the savepoint.
        let mut job = job.clone();
        evidence::fit_to_savepoint(&mut job, savepoint).ok();
        name_from(savepoint, &Graph::of(&job));
    }
    let index = savepoint.index();
    for (id, uid) in Role::expand_uids(uids) {
        if let Some(&entry) = index.get(&id) {
            savepoint.operators[entry].uid = Some(uid);
        }
    }
    if savepoint.operators.iter().any(|entry| entry.name.is_none() && entry.uid.is_none()) {
        describe(savepoint);
    }
}

fn name_from(savepoint: &mut Savepoint, graph: &Graph) {
    let (index, certainty) = (savepoint.index(), Assessment::of(graph).certainty);
    for (operator, node) in graph.stream.nodes.iter().enumerate() {
        // A uid hash names the entry that the operator restores from.
        let own = graph.id(operator).and_then(|id| index.get(&id));
        let Some(&entry) = own.or_else(|| index.get(&node.user_id?)) else { continue };
        let entry = &mut savepoint.operators[entry];
        entry.node = Some(node.declared.id.clone());
        if entry.name.is_none() {
            entry.name = Some(graph.stream.name(operator).into_owned());
            entry.name_is_assumed =
                own.is_some() && node.uid.is_none() && certainty[operator] == Some(Certainty::Assumed);
        }
        if let Some(uid) = node.uid.as_deref().filter(|_| own.is_some()) {
            entry.uid = Some(uid.into());
        }
    }
}

fn describe(savepoint: &mut Savepoint) {
    let derivations = ancestry::derivations(&savepoint.operators, STEPS);
    let labels: Vec<String> = savepoint.operators.iter().map(|entry| entry.label()).collect();
    for (entry, derivation) in savepoint.operators.iter_mut().zip(derivations) {
        let Some(Derivation { position, chained_outputs, inputs, may_be_reversed }) = derivation else {
            continue;
        };
        let behind = (!inputs.is_empty()).then(|| words::list(inputs.iter().map(|&input| &labels[input])));
        let place = words::place(position, behind.as_deref(), chained_outputs);
        let doubt = if may_be_reversed { " (or the other way round: one of the two has a uid)" } else { "" };
        entry.description = entry.name.is_none().then(|| place + doubt);
    }
}
