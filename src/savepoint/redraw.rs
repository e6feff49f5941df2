//! A job document from a savepoint alone.

use super::ancestry::{self, Derivation};
use super::{Savepoint, SavepointEntry};
use crate::Job;
use crate::evidence::impose;
use crate::graph::{Groups, default_max_parallelism};
use crate::job::{Edge, Input, Kind, Node, NodeGuess, Partitioning};

/// Well under a second, in WebAssembly too.
const STEPS: usize = 40_000_000;

/// Draws the job that took a savepoint. Every node has the ID of its entry.
///
/// An operator with a uid is an island, since its ID says nothing about its inputs.
pub fn redraw(savepoint: &Savepoint) -> Job {
    let entries = &savepoint.operators;
    let derivations = ancestry::derivations(entries, STEPS);
    // Declaring the operators in the order of their positions gives them those positions again.
    let mut order: Vec<usize> = (0..entries.len()).collect();
    crate::sort::by_key(&mut order, |&entry| {
        Some(derivations[entry].as_ref().map_or(usize::MAX, |made| made.position))
    });
    let mut node_ids = vec![String::new(); entries.len()];
    order.iter().zip(1..).for_each(|(&entry, counter): (_, usize)| node_ids[entry] = counter.to_string());

    let inputs = |entry: usize| derivations[entry].iter().flat_map(|made| &made.inputs).copied();
    let pairs: Vec<_> =
        order.iter().flat_map(|&entry| inputs(entry).map(move |input| (input, entry))).collect();
    let outputs = Groups::new(entries.len(), &pairs);
    let mut is_chained = vec![false; entries.len()];
    let mut job = Job { parallelism: Some(1), origin: Some(Input::Savepoint.into()), ..Job::default() };
    for &index in &order {
        let (entry, made) = (&entries[index], derivations[index].as_ref());
        let can_chain = |&target: &usize| inputs(target).count() == 1 && same_vertex(entry, &entries[target]);
        let (keyed, unkeyed): (Vec<usize>, Vec<usize>) =
            outputs[index].iter().copied().filter(can_chain).partition(|&target| entries[target].keyed);
        let chained_outputs = made.map_or(unkeyed.len(), |made| made.chained_outputs);
        unkeyed.iter().chain(&keyed).take(chained_outputs).for_each(|&target| is_chained[target] = true);

        let mut node = node(entry, made, &node_ids[index], &job);
        let lacks_outputs = unkeyed.len() + keyed.len() < chained_outputs
            || node.kind.is_source() && outputs[index].is_empty();
        if lacks_outputs || made.is_none_or(|made| made.may_be_reversed) {
            node.assumed.push(NodeGuess::Inputs);
        }
        job.nodes.push(node);
    }
    for (from, to) in pairs {
        let partitioning = match &entries[to] {
            _ if is_chained[to] => None,
            target if target.keyed => Some(Partitioning::Hash),
            target => (inputs(to).count() == 1 && target.parallelism == entries[from].parallelism)
                .then_some(Partitioning::Rebalance),
        };
        job.edges.push(Edge { partitioning, ..Edge::new(&node_ids[from], &node_ids[to]) });
    }
    // Positions cannot come out right with edges missing, so what follows an island keeps its ID by decree.
    impose::observed_ids(&mut job);
    job
}

fn same_vertex(a: &SavepointEntry, b: &SavepointEntry) -> bool {
    (a.parallelism, a.max_parallelism) == (b.parallelism, b.max_parallelism)
}

fn node(entry: &SavepointEntry, made: Option<&Derivation>, id: &str, job: &Job) -> Node {
    let has_coordinator = entry.coordinator_state_bytes.is_some();
    let has_reader = entry.operator_state_names.iter().any(|name| name == "SourceReaderState");
    let is_named_source = entry.name.as_ref().is_some_and(|name| name.starts_with("Source: "));
    let kind = match made.map_or(has_reader || is_named_source, |made| made.inputs.is_empty()) {
        true if has_coordinator || has_reader => Kind::Source,
        true => Kind::LegacySource,
        false => Kind::Operator,
    };
    let mut node = Node {
        name: Some(entry.uid.clone().unwrap_or_else(|| entry.id.to_string()[..8].into())),
        uid: entry.uid.clone(),
        parallelism: Some(entry.parallelism),
        max_parallelism: Some(entry.max_parallelism)
            .filter(|&max| max != default_max_parallelism(entry.parallelism)),
        stateful: Some(entry.has_state()),
        coordinator: (has_coordinator && kind != Kind::Source).then_some(true),
        known_id: (made.is_none() && entry.uid.is_none()).then_some(entry.id),
        observed_id: Some(entry.id),
        ..Node::new(id, kind)
    };
    if let Some(name) = &entry.name {
        node.set_operator_name(name, job.release().sink_names());
    }
    node
}
