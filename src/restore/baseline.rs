//! What the deployed job has saved, or would save: from its savepoint, or else from what its document says.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::CheckOptions;
use crate::graph::{Graph, default_max_parallelism};
use crate::job::{JobGuess, NodeGuess, Partitioning, Role};
use crate::savepoint::SavepointEntry;
use crate::{Error, Job, OperatorId, Result, Savepoint, evidence, words};

pub struct Baseline<'a> {
    pub graph: Option<Graph<'a>>,
    pub savepoint: Option<&'a Savepoint>,
    /// The operators of the graph, by their index in it, and then the entries that belong to none.
    pub saved: Vec<Saved<'a>>,
    /// Those that have an entry.
    entries: FxHashMap<OperatorId, usize>,
}

/// An old operator, its entry in the savepoint, or both.
pub struct Saved<'a> {
    pub id: Option<OperatorId>,
    pub name: Cow<'a, str>,
    pub uid: Option<Cow<'a, str>>,
    pub role: Role,
    pub entry: Option<&'a SavepointEntry>,
    /// Whether Flink refuses to drop the entry, if that is known.
    pub has_state: Option<bool>,
    /// Whether its chain had state, which makes Flink list its subtasks even if they are empty.
    pub has_subtasks: bool,
    pub has_coordinator: bool,
    /// Whether its state and its coordinator follow from a kind that is only assumed.
    pub is_guessed: bool,
    pub is_keyed: bool,
    pub max_parallelism: i32,
    /// Whether the user means to drop its state.
    pub is_dropped: bool,
    /// Whether the user vouches that its state fits its new definition.
    pub is_compatible: bool,
}

/// The old job, with all that its savepoint proves about it.
pub fn fitted<'a>(job: &'a Job, savepoint: Option<&Savepoint>) -> Result<Cow<'a, Job>> {
    let Some(savepoint) = savepoint else { return Ok(Cow::Borrowed(job)) };
    let mut fitted = job.clone();
    match evidence::fit_to_savepoint(&mut fitted, savepoint) {
        // A plan hides uids, so it can be of the right job and have none of its IDs.
        Err(error) if !job.assumed.contains(&JobGuess::NothingHidden) => {
            Err(Error::Argument(format!("the old job does not fit: {error}")))
        }
        _ => Ok(Cow::Owned(fitted)),
    }
}

impl<'a> Baseline<'a> {
    pub fn of(job: Option<&'a Job>, options: &'a CheckOptions) -> Result<Self> {
        let (graph, savepoint) = (job.map(Graph::of), options.savepoint.as_ref());
        if let Some(error) =
            graph.iter().flat_map(|graph| &graph.diagnostics).find(|problem| problem.is_error())
        {
            return Err(Error::Argument(format!("the old job cannot have run: {}", error.message)));
        }
        let saved = graph
            .iter()
            .flat_map(|graph| graph.operators().map(|operator| Saved::of(graph, operator)))
            .collect();
        let mut baseline = Self { graph, savepoint, saved, entries: FxHashMap::default() };
        baseline.entries =
            baseline.saved.iter().zip(0..).filter_map(|(saved, old)| Some((saved.id?, old))).collect();
        savepoint.inspect(|savepoint| baseline.attach(savepoint));

        for name in &options.drop {
            baseline.find(name)?.into_iter().for_each(|old| baseline.saved[old].is_dropped = true);
        }
        for name in &options.compatible {
            baseline.find(name)?.into_iter().for_each(|old| baseline.saved[old].is_compatible = true);
        }
        for name in &options.stateless {
            for old in baseline.find(name)? {
                let saved = &mut baseline.saved[old];
                if saved.has_state.is_none() || saved.is_guessed {
                    (saved.has_state, saved.has_coordinator) = (Some(false), false);
                }
            }
        }
        if let Some(graph) = baseline.graph.as_ref().filter(|_| savepoint.is_none()) {
            for old in graph.operators() {
                baseline.saved[graph.chains.head(old)].has_subtasks |=
                    baseline.saved[old].has_state != Some(false);
            }
            graph.operators().for_each(|old| {
                baseline.saved[old].has_subtasks = baseline.saved[graph.chains.head(old)].has_subtasks
            });
        }
        Ok(baseline)
    }

    /// Replaces what the document says with what the savepoint does.
    fn attach(&mut self, savepoint: &'a Savepoint) {
        let operators = std::mem::take(&mut self.entries);
        self.saved.iter_mut().for_each(|saved| saved.has_state = Some(false));
        for entry in &savepoint.operators {
            let old = operators.get(&entry.id).copied().unwrap_or(self.saved.len());
            let mut saved = Saved::of_entry(entry);
            match self.saved.get_mut(old) {
                Some(known) => {
                    (saved.name, saved.role) = (std::mem::take(&mut known.name), known.role);
                    saved.uid = known.uid.take().or(saved.uid);
                    *known = saved;
                }
                None => self.saved.push(saved),
            }
            self.entries.insert(entry.id, old);
        }
    }

    /// The old operator whose entry has this ID.
    pub fn entry(&self, id: Option<OperatorId>) -> Option<usize> {
        self.entries.get(&id?).copied()
    }

    /// The graph, if `old` is an operator of it rather than a bare entry.
    pub fn graph_of(&self, old: usize) -> Option<&Graph<'a>> {
        self.graph.as_ref().filter(|graph| graph.operators().contains(&old))
    }

    /// The id of an old operator's node.
    pub fn node_id(&self, old: usize) -> Option<&'a str> {
        self.graph_of(old).map(|graph| graph.node(old).id.as_str())
    }

    /// The old operators that the user means by `name`.
    pub fn find(&self, name: &str) -> Result<Vec<usize>> {
        let is_called = |old: usize| {
            let saved = &self.saved[old];
            let is_label = self.graph_of(old).is_some_and(|graph| graph.node(old).label() == name);
            is_label
                || saved.name == name
                || saved.uid.as_deref() == Some(name)
                || name.parse().ok().is_some_and(|id| Some(id) == saved.id)
        };
        resolve(name, "old", self.saved.len(), &|old| self.node_id(old), &is_called)
    }
}

/// Of `count` operators, those of the node with the id `name`, or else of the one node that is called so.
pub fn resolve<'a>(
    name: &str,
    side: &str,
    count: usize,
    node_id: &dyn Fn(usize) -> Option<&'a str>,
    is_called: &dyn Fn(usize) -> bool,
) -> Result<Vec<usize>> {
    let mut found: Vec<usize> = (0..count).filter(|&operator| node_id(operator) == Some(name)).collect();
    if found.is_empty() {
        found = (0..count).filter(|&operator| is_called(operator)).collect();
    }
    let problem = match found[..] {
        [] => format!("no {side} operator has the node id, name, uid or ID `{name}`"),
        [first, .., last] if node_id(first).is_none() || node_id(first) != node_id(last) => {
            let ids = words::list(found.iter().filter_map(|&operator| node_id(operator)));
            format!(
                "several {side} operators are called `{name}`; use an operator ID, or one of the node ids ({ids})"
            )
        }
        _ => return Ok(found),
    };
    Err(Error::Argument(problem))
}

impl<'a> Saved<'a> {
    fn of(graph: &Graph<'a>, operator: usize) -> Self {
        let (node, head) = (&graph.stream.nodes[operator], &graph.stream.nodes[graph.chains.head(operator)]);
        Self {
            id: graph.id(operator),
            name: graph.stream.name(operator),
            uid: node.uid.clone(),
            role: node.role,
            entry: None,
            has_state: node.is_stateful(),
            has_subtasks: false,
            has_coordinator: node.has_coordinator(),
            is_guessed: node.declared.assumes(NodeGuess::Kind),
            is_keyed: is_keyed(graph, operator),
            max_parallelism: head
                .max_parallelism
                .unwrap_or_else(|| default_max_parallelism(head.parallelism)),
            is_dropped: false,
            is_compatible: false,
        }
    }

    fn of_entry(entry: &'a SavepointEntry) -> Self {
        Self {
            id: Some(entry.id),
            name: entry.label().into(),
            uid: entry.uid.as_deref().map(Cow::Borrowed),
            role: Role::Main,
            entry: Some(entry),
            has_state: Some(entry.has_state()),
            has_subtasks: entry.listed_subtasks > 0,
            has_coordinator: entry.coordinator_state_bytes.is_some(),
            is_guessed: false,
            is_keyed: entry.keyed,
            max_parallelism: entry.max_parallelism,
            is_dropped: false,
            is_compatible: false,
        }
    }

    /// Whether there may be anything to lose. Having finished counts, since a source that forgets it starts over.
    pub fn may_hold(&self) -> bool {
        match self.entry {
            Some(entry) => {
                entry.state_bytes > 0
                    || self.has_coordinator
                    || entry.fully_finished
                    || entry.finished_subtasks > 0
            }
            None => self.has_state != Some(false),
        }
    }
}

/// Whether a `keyBy` leads into the operator.
pub fn is_keyed(graph: &Graph, operator: usize) -> bool {
    graph.stream.in_edges(operator).iter().any(|edge| edge.partitioning == Partitioning::Hash)
}
