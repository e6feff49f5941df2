//! A savepoint as evidence: it gives every operator's ID, but only from Flink 2.0 whose each is.
//!
//! The first operator whose ID is not in the savepoint shows where the document is wrong. Each change that
//! could explain it is tried, the one that makes the most IDs fit is kept, and so on down the job.

use rustc_hash::FxHashMap;

use crate::graph::Graph;
use crate::job::{Chain, Kind, NodeGuess};
use crate::unhash::Budget;
use crate::{Job, OperatorId, Result, Savepoint};

/// How many operators the trials for one savepoint may hash.
const BUDGET: usize = 600_000;

pub fn fit(job: &mut Job, savepoint: &Savepoint) -> Result<()> {
    let real: Vec<OperatorId> = savepoint.operators.iter().map(|entry| entry.id).collect();
    if !super::is_open_to_change(job) {
        return super::confirm(job, &real, |_, _| true, "savepoint");
    }
    let mut fitter = Fitter { savepoint, index: savepoint.index(), budget: Budget::new(BUDGET) };
    let mut named = job.clone();
    fitter.take_stored_uids(&mut named);
    let mut fitted = fitter.improve(named.clone(), true);
    // A hidden uid on a join moves the positions around it, and those are all that tells whose uid is whose.
    if fitter.has_doubtful_join(&fitted, &named) {
        fitted = fitter.improve(named, false);
    }
    super::confirm(&mut fitted, &real, |_, _| true, "savepoint")?;
    if fitted.nodes.iter().any(|node| node.assumes(NodeGuess::Id)) {
        forget_movable(&mut fitted);
    }
    fitter.settle_guesses(&mut fitted);
    *job = fitted;
    Ok(())
}

struct Fitter<'a> {
    savepoint: &'a Savepoint,
    index: FxHashMap<OperatorId, usize>,
    budget: Budget,
}

impl Fitter<'_> {
    fn fits(&self, graph: &Graph, operator: usize) -> bool {
        graph.id(operator).is_some_and(|id| self.index.contains_key(&id))
    }

    /// One point for each ID that is in the savepoint, and one more where the stored name agrees.
    fn score(&mut self, job: &Job) -> usize {
        self.budget.spend(job.nodes.len());
        let graph = Graph::of(job);
        let points = |operator| {
            let entry = &self.savepoint.operators[*self.index.get(&graph.id(operator)?)?];
            Some(
                1 + usize::from(entry.name.as_ref().is_some_and(|name| *name == graph.stream.name(operator))),
            )
        };
        graph.operators().filter_map(points).sum()
    }

    /// Gives a uid to each operator whose name is stored with one, if no other operator has that name.
    fn take_stored_uids(&self, job: &mut Job) {
        let graph = Graph::of(job);
        let mut namesakes: FxHashMap<String, usize> = FxHashMap::default();
        for (operator, node) in graph.stream.nodes.iter().enumerate() {
            let name = graph.stream.name(operator).into_owned();
            namesakes.entry(name).and_modify(|node| *node = usize::MAX).or_insert(node.node);
        }
        for entry in self.savepoint.operators.iter().filter(|entry| entry.uid.is_some()) {
            let node = entry.name.as_ref().and_then(|name| job.nodes.get_mut(*namesakes.get(name)?));
            match node.filter(|node| node.uid.is_none()) {
                Some(node) if node.part_of.is_some() => node.known_id = Some(entry.id),
                Some(node) => (node.uid, node.known_id) = (entry.uid.clone(), None),
                None => {}
            }
        }
    }

    fn improve(&mut self, mut job: Job, may_infer_uids: bool) -> Job {
        let mut position = 0;
        while !self.budget.is_spent() {
            let graph = Graph::of(&job);
            let is_misfit = |&position: &usize| !self.fits(&graph, graph.hashes.order[position]);
            let Some(misfit) = (position..graph.hashes.order.len()).find(is_misfit) else { break };
            let operator = graph.hashes.order[misfit];
            let mut trials = other_sink_places(&graph, operator);
            trials.extend(self.other_chaining(&graph, operator, misfit));
            let settings = trials.len();
            if may_infer_uids {
                trials.extend(self.hidden_uids(&graph, operator));
            }
            let scores: Vec<usize> = trials.iter().map(|trial| self.score(trial)).collect();
            let present = self.score(&job);
            let top = scores.iter().copied().max().filter(|&top| top > present);
            let mut best = (0..scores.len()).filter(|&trial| Some(scores[trial]) == top);
            // Two settings that fit as well give the same IDs. Two uids do not.
            match best.next().filter(|&trial| trial < settings || best.next().is_none()) {
                Some(trial) => job = trials.swap_remove(trial),
                None => position = misfit + 1,
            }
        }
        job
    }

    /// The jobs in which `operator` has the number of chained outputs that makes its ID fit.
    fn other_chaining(&self, graph: &Graph, operator: usize, position: usize) -> Vec<Job> {
        let outputs = graph.stream.outputs.of(operator);
        let with_outputs = |count| {
            let start = OperatorId::of_position(position, count);
            graph
                .stream
                .in_edges(operator)
                .iter()
                .try_fold(start, |id, edge| Some(id.fold(graph.id(edge.source)?)))
        };
        let fitting = (0..=outputs.len())
            .find(|&count| with_outputs(count).is_some_and(|id| self.index.contains_key(&id)));
        let Some(count) = fitting.filter(|_| !graph.stream.nodes[operator].is_pinned()) else {
            return Vec::new();
        };

        let mut trials = Vec::new();
        let mut add = |change: &dyn Fn(&mut Job)| {
            trials.push(graph.job.clone());
            trials.last_mut().map(change);
        };
        let head = &graph.stream.nodes[graph.chains.head(operator)];
        if head.declared.assumes(NodeGuess::Kind) {
            add(&|job| {
                job.nodes[head.node].kind = if head.legacy_source { Kind::Source } else { Kind::LegacySource }
            });
        }
        let node_of = |operator: usize| graph.stream.nodes[operator].node;
        if count < graph.chains.chained_outputs(operator) {
            add(&|job| {
                graph
                    .chained_behind(operator)
                    .skip(count)
                    .for_each(|to| job.nodes[node_of(to)].chain = Some(Chain::New))
            });
            add(&|job| job.chaining = Some(false));
        } else {
            let builtins = || outputs.iter().filter(|&&to| graph.node(to).builtin.is_some());
            add(&|job| builtins().for_each(|&to| job.nodes[node_of(to)].chain = Some(Chain::Always)));
        }
        trials
    }

    /// The jobs in which `operator` has the ID of an entry that nothing else explains, where that is the only
    /// such entry, or makes the ID of one of its outputs fit.
    fn hidden_uids(&mut self, graph: &Graph, operator: usize) -> Vec<Job> {
        let mut unclaimed = self.index.clone();
        graph.hashes.ids.iter().flatten().for_each(|id| _ = unclaimed.remove(id));
        self.budget.spend(unclaimed.len() / 8);
        let positions = graph.hashes.positions();
        let mut starts = Vec::new();
        for &output in
            graph.stream.outputs.of(operator).iter().filter(|&&to| graph.stream.in_edges(to).len() == 1)
        {
            let counts = 0..=graph.stream.outputs.of(output).len();
            starts
                .extend(counts.filter_map(|count| Some(OperatorId::of_position(positions[output]?, count))));
        }
        let is_last = unclaimed.len() == 1 && self.index.len() == graph.stream.nodes.len();
        let is_possible =
            |id: OperatorId| is_last || starts.iter().any(|start| unclaimed.contains_key(&start.fold(id)));
        let entries = unclaimed.values().map(|&entry| &self.savepoint.operators[entry]);
        // A file that stores names stores uids too.
        let entries =
            entries.filter(|entry| (entry.uid.is_some() || entry.name.is_none()) && is_possible(entry.id));
        let pinned = entries.filter(|_| !graph.stream.nodes[operator].is_pinned()).map(|entry| {
            let mut job = graph.job.clone();
            let node = &mut job.nodes[graph.stream.nodes[operator].node];
            node.uid = entry.uid.clone().filter(|_| node.part_of.is_none());
            node.known_id = node.uid.is_none().then_some(entry.id);
            job
        });
        pinned.collect()
    }

    fn has_doubtful_join(&self, fitted: &Job, before: &Job) -> bool {
        let (graph, before) = (Graph::of(fitted), Graph::of(before));
        let was_pinned = |operator| {
            before.counterpart(&graph, operator).is_some_and(|old| before.stream.nodes[old].is_pinned())
        };
        let mut joins = graph.operators().filter(|&operator| graph.stream.in_edges(operator).len() > 1);
        joins.any(|join| {
            !was_pinned(join) && (graph.stream.nodes[join].is_pinned() || !self.fits(&graph, join))
        })
    }

    /// A sink's place is settled if no other fits as well. If one does, the same IDs may belong to other operators.
    fn settle_guesses(&mut self, job: &mut Job) {
        let (fitted, best) = (job.clone(), self.score(job));
        let graph = Graph::of(&fitted);
        for (index, sink) in
            fitted.nodes.iter().enumerate().filter(|(_, node)| node.assumes(NodeGuess::Place))
        {
            let mut is_settled = sink.observed_id.is_some() && !self.budget.is_spent();
            for other in
                if self.budget.is_spent() { Vec::new() } else { super::other_places(&fitted, &sink.id) }
            {
                if self.score(&other) < best {
                    continue;
                }
                is_settled = false;
                let other = Graph::of(&other);
                let moves = |&operator: &usize| {
                    other.counterpart(&graph, operator).and_then(|twin| other.id(twin)) != graph.id(operator)
                };
                graph
                    .operators()
                    .filter(moves)
                    .for_each(|operator| job.nodes[graph.stream.nodes[operator].node].observed_id = None);
            }
            if is_settled {
                job.nodes[index].settle(NodeGuess::Place);
            }
        }
        for node in job.nodes.iter_mut().filter(|node| node.assumes(NodeGuess::Kind)) {
            let entry = node
                .observed_id
                .and_then(|id| self.index.get(&id))
                .map(|&entry| &self.savepoint.operators[entry]);
            // Only a FLIP-27 source has a coordinator.
            if entry.is_some_and(|entry| entry.coordinator_state_bytes.is_some() && node.kind == Kind::Source)
            {
                node.settle(NodeGuess::Kind);
            }
        }
    }
}

/// While some IDs do not fit, one that does may be a neighbour's. That goes for every position from the first
/// that a sink's place, or a hidden uid on a join, can move.
fn forget_movable(job: &mut Job) {
    let graph = Graph::of(job);
    let moves_others = |&operator: &usize| {
        let node = graph.node(operator);
        let is_unknown_join = graph.stream.in_edges(operator).len() > 1 && node.assumes(NodeGuess::Id);
        is_unknown_join || node.assumes(NodeGuess::Place)
    };
    let is_safe = |&&operator: &&usize| !graph.stream.outputs.of(operator).iter().any(moves_others);
    let movable =
        graph.hashes.order.iter().skip_while(is_safe).skip(1).map(|&operator| &graph.stream.nodes[operator]);
    let movable: Vec<usize> = movable.filter(|node| node.uid.is_none()).map(|node| node.node).collect();
    movable.into_iter().for_each(|node| job.nodes[node].observed_id = None);
}

/// The jobs in which a sink that is `operator` or its sibling is declared elsewhere.
fn other_sink_places(graph: &Graph, operator: usize) -> Vec<Job> {
    let with_siblings = |operator: usize| {
        graph.stream.in_edges(operator).iter().flat_map(|edge| graph.stream.outputs.of(edge.source))
    };
    // A sink that trades places with a sibling of as many chained outputs shows only in their outputs.
    let inputs = graph.stream.in_edges(operator).iter().map(|edge| edge.source);
    let mut sinks: Vec<usize> =
        [operator].into_iter().chain(inputs).flat_map(with_siblings).copied().collect();
    sinks.retain(|&sink| graph.node(sink).assumes(NodeGuess::Place));
    crate::sort::ascending(&mut sinks);
    sinks.dedup();
    sinks.into_iter().take(8).flat_map(|sink| super::other_places(graph.job, &graph.node(sink).id)).collect()
}
