//! Joins a document's nodes and edges, and puts the nodes in declaration order.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Groups;
use crate::diagnostic::{Code, Edit};
use crate::job::{NodeGuess, Order};
use crate::{Diagnostic, Job, words};

/// The structure of a document. Nodes and edges are referred to by their index in it.
pub struct Topology<'a> {
    index: FxHashMap<&'a str, usize>,
    /// For each edge that can be used, its upstream node.
    upstream: Vec<usize>,
    /// For each node, the edges of input 1 and then those of input 2.
    in_edges: Groups,
    /// The nodes of the job in declaration order. A source that feeds nothing is left out.
    pub order: Vec<usize>,
    /// For each node, whether its inputs are wrong or incomplete, here or anywhere upstream.
    pub broken: Vec<bool>,
    /// For each node, whether an edge that cannot be used leaves it.
    pub dangling: Vec<bool>,
}

impl<'a> Topology<'a> {
    pub(super) fn of(job: &'a Job, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let count = job.nodes.len();
        let mut topology = Self {
            index: FxHashMap::with_capacity_and_hasher(count, FxBuildHasher),
            upstream: vec![0; job.edges.len()],
            in_edges: Groups::new(0, &[]),
            order: Vec::with_capacity(count),
            broken: vec![false; count],
            dangling: vec![false; count],
        };
        topology.index_nodes(job, diagnostics);
        topology.connect(job, diagnostics);
        topology.require_inputs(job, diagnostics);
        topology.declare(job, diagnostics);
        if job.order == Some(Order::Levels) {
            topology.sort_by_level();
        }
        topology.drop_unused_sources(job, diagnostics);
        topology
    }

    /// The node with this id.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.index.get(id).copied()
    }

    /// The `(edge, upstream node)` pairs of a node, in the order that Flink hashes them.
    pub fn inputs(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        self.in_edges[node].iter().map(|&edge| (edge, self.upstream[edge]))
    }

    fn index_nodes(&mut self, job: &'a Job, diagnostics: &mut Vec<Diagnostic>) {
        for (index, node) in job.nodes.iter().enumerate() {
            let first = *self.index.entry(&node.id).or_insert(index);
            if first != index {
                (self.broken[first], self.broken[index]) = (true, true);
                let message = format!("two nodes have the id `{}`", node.id);
                let fix = "Give each node an id of its own.";
                diagnostics.push(Diagnostic::new(Code::DuplicateId, message, fix).on_nodes(job, &[index]));
            }
        }
    }

    fn connect(&mut self, job: &Job, diagnostics: &mut Vec<Diagnostic>) {
        let mut by_input = [Vec::with_capacity(job.edges.len()), Vec::new()];
        for (index, edge) in job.edges.iter().enumerate() {
            let ends = (self.find(&edge.from), self.find(&edge.to));
            let (code, cause) = match ends {
                (None, _) => (Code::UnknownNode, format!("there is no node `{}`", edge.from)),
                (_, None) => (Code::UnknownNode, format!("there is no node `{}`", edge.to)),
                (Some(from), Some(to)) => match misconnection(job, from, to, edge.input()) {
                    Some(problem) => problem,
                    None => {
                        self.upstream[index] = from;
                        by_input[usize::from(edge.input() - 1)].push((to, index));
                        continue;
                    }
                },
            };
            ends.0.inspect(|&from| self.dangling[from] = true);
            ends.1.inspect(|&to| self.broken[to] = true);
            let message = format!("edge {} → {}: {cause}", edge.from, edge.to);
            diagnostics.push(
                Diagnostic::new(code, message, "Remove the edge.")
                    .on_nodes(job, &ends.0.into_iter().chain(ends.1).collect::<Vec<_>>())
                    .on_edges(job, &[index])
                    .fixed_by(Edit::RemoveEdge(index)),
            );
        }
        self.in_edges = Groups::new(job.nodes.len(), &by_input.concat());
    }

    fn require_inputs(&mut self, job: &Job, diagnostics: &mut Vec<Diagnostic>) {
        for (index, node) in job.nodes.iter().enumerate() {
            let is_fed = |input| self.in_edges[index].iter().any(|&edge| job.edges[edge].input() == input);
            let Some(input) = (1..=node.kind.inputs()).find(|&input| !is_fed(input)) else { continue };
            if node.assumes(NodeGuess::Inputs) {
                continue;
            }
            self.broken[index] = true;
            let message = match node.kind.inputs() {
                1 => format!("`{}` has no input", node.label()),
                _ => format!("nothing feeds input {input} of `{}`", node.label()),
            };
            let fix = "Connect a source or an operator to it.";
            diagnostics.push(Diagnostic::new(Code::MissingInput, message, fix).on_nodes(job, &[index]));
        }
    }

    /// Declares each node after its inputs, depth first as a program does, and finds cycles on the way.
    fn declare(&mut self, job: &Job, diagnostics: &mut Vec<Diagnostic>) {
        #[derive(Clone, Copy)]
        enum State {
            New,
            /// Waiting for its inputs, at this depth of the path.
            Open(usize),
            Declared,
        }

        let mut states = vec![State::New; job.nodes.len()];
        // Each step is a node and how many of its inputs have been followed.
        let mut path: Vec<(usize, usize)> = Vec::new();
        // Cycles can overlap, and naming each in full would be quadratic.
        let mut cycles_to_name = 20;
        for start in 0..job.nodes.len() {
            if let State::New = states[start] {
                states[start] = State::Open(0);
                path.push((start, 0));
            }
            while let Some((node, followed)) = path.last_mut() {
                let node = *node;
                let Some(&edge) = self.in_edges[node].get(*followed) else {
                    let inherits = self.inputs(node).any(|(_, input)| self.broken[input]);
                    self.broken[node] |= inherits;
                    self.order.push(node);
                    states[node] = State::Declared;
                    path.pop();
                    continue;
                };
                *followed += 1;
                let input = self.upstream[edge];
                match states[input] {
                    State::New => {
                        states[input] = State::Open(path.len());
                        path.push((input, 0));
                    }
                    State::Open(depth) => {
                        self.broken[node] = true;
                        if cycles_to_name > 0 {
                            cycles_to_name -= 1;
                            diagnostics.push(self.cycle(job, &path[depth..]));
                        }
                    }
                    State::Declared => {}
                }
            }
        }
    }

    /// `path` leads upstream, and its last node has its first as an input.
    fn cycle(&self, job: &Job, path: &[(usize, usize)]) -> Diagnostic {
        let (mut nodes, edges): (Vec<usize>, Vec<usize>) =
            path.iter().rev().map(|&(node, followed)| (node, self.in_edges[node][followed - 1])).unzip();
        nodes.rotate_right(1);
        let names = words::list(nodes.iter().map(|&node| job.nodes[node].label()));
        let message = format!("{names} {} a cycle", words::agree(nodes.len(), "forms", "form"));
        Diagnostic::new(Code::Cycle, message, "Remove one of the cycle's edges.")
            .on_nodes(job, &nodes)
            .on_edges(job, &edges)
    }

    fn sort_by_level(&mut self) {
        let mut levels = vec![0; self.order.len()];
        for &node in &self.order {
            levels[node] = self.inputs(node).map(|(_, input)| levels[input] + 1).max().unwrap_or(0);
        }
        let pairs: Vec<_> = levels.iter().copied().zip(0..).collect();
        let by_level = Groups::new(levels.len() + 1, &pairs);
        self.order = (0..=levels.len()).flat_map(|level| &by_level[level]).copied().collect();
    }

    fn drop_unused_sources(&mut self, job: &Job, diagnostics: &mut Vec<Diagnostic>) {
        let mut feeds = self.dangling.clone();
        for (_, input) in (0..job.nodes.len()).flat_map(|node| self.inputs(node)) {
            feeds[input] = true;
        }
        self.order.retain(|&index| {
            let node = &job.nodes[index];
            let used = feeds[index]
                || self.broken[index]
                || !node.kind.is_source()
                || node.assumes(NodeGuess::Inputs);
            if !used {
                let message = format!("source `{}` feeds nothing, so Flink leaves it out", node.label());
                let diagnostic = Diagnostic::new(Code::UnusedSource, message, "Connect it, or remove it.");
                diagnostics.push(diagnostic.on_nodes(job, &[index]).fixed_by(Edit::RemoveNode(index)));
            }
            used
        });
    }
}

/// Why no program can have an edge from `from` into this input of `to`.
fn misconnection(job: &Job, from: usize, to: usize, input: u8) -> Option<(Code, String)> {
    let (from, to) = (&job.nodes[from], &job.nodes[to]);
    let leads_to_own_part = to.part_of.as_ref().is_some_and(|part| part.node == from.id);
    if from.kind.is_sink() && !leads_to_own_part {
        Some((Code::EdgeFromSink, format!("`{}` is a sink, which has no output", from.label())))
    } else if to.kind.is_source() {
        Some((Code::SurplusInput, format!("`{}` is a source, which has no input", to.label())))
    } else if !(1..=to.kind.inputs()).contains(&input) {
        Some((Code::SurplusInput, format!("`{}` has no input {input}", to.label())))
    } else {
        None
    }
}
