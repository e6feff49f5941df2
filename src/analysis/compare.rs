//! Which IDs differ between two versions of a job. Whether state survives is the restore check's question.

use rustc_hash::FxHashMap;

use crate::OperatorId;
use crate::graph::Graph;

/// How an operator's ID relates to those of an earlier version.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IdChange {
    /// It had this ID before.
    Kept,
    /// It had this other ID.
    Moved(OperatorId),
    /// It has the ID that the operator with this name had.
    Taken(String),
    /// Neither it nor its ID was there.
    New,
    /// One of its two IDs is withheld.
    Unknown,
}

/// The IDs of a job beside those of an earlier version.
pub struct Comparison {
    /// For each operator of the job.
    pub changes: Vec<IdChange>,
    /// The operators of the earlier version whose ID no operator has now.
    pub lost: Vec<usize>,
}

impl Comparison {
    /// Pairs operators by node id. A plan's ids are mere counters, so there it pairs them by name.
    pub fn of(before: &Graph, after: &Graph) -> Self {
        let old_ids = by_id(before);
        let by_name = before.job.origin.is_some() || after.job.origin.is_some();
        let names: Vec<_> = before.operators().map(|operator| before.stream.name(operator)).collect();
        let mut named: FxHashMap<&str, usize> = FxHashMap::default();
        for (operator, name) in names.iter().enumerate().filter(|_| by_name) {
            // A name that several operators have pairs none of them.
            named.entry(name).and_modify(|found| *found = usize::MAX).or_insert(operator);
        }

        let change = |operator: usize| {
            let Some(id) = after.id(operator) else { return IdChange::Unknown };
            let name = after.stream.name(operator);
            let namesake = named.get(&*name).copied();
            let same_node = before.counterpart(after, operator).filter(|&old| !by_name || names[old] == name);
            let old = same_node.or(namesake.filter(|&old| old != usize::MAX));
            match (old_ids.get(&id), old) {
                (Some(&holder), Some(old)) if holder == old => IdChange::Kept,
                // A uid says who an operator is, whatever it is called.
                (Some(_), _) if after.stream.nodes[operator].is_pinned() && old.is_none() => IdChange::Kept,
                (Some(&holder), None) if by_name && names[holder] == name => IdChange::Kept,
                (Some(&holder), _) => IdChange::Taken(names[holder].to_string()),
                (None, Some(old)) => before.id(old).map_or(IdChange::Unknown, IdChange::Moved),
                (None, None) => IdChange::New,
            }
        };
        let new_ids = by_id(after);
        let is_lost = |&operator: &usize| before.id(operator).is_some_and(|id| !new_ids.contains_key(&id));
        Self {
            changes: after.operators().map(change).collect(),
            lost: before.operators().filter(is_lost).collect(),
        }
    }
}

fn by_id(graph: &Graph) -> FxHashMap<OperatorId, usize> {
    let mut operators = FxHashMap::default();
    for operator in graph.operators() {
        graph.id(operator).map(|id| operators.insert(id, operator));
    }
    operators
}
