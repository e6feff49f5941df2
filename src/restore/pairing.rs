//! Which new operator each old one has become.
//!
//! In documents of one lineage the node ids say so. A plan's ids are mere counters, so imported jobs are
//! paired in passes, from the surest sign to the least sure. Each pass pairs what is left and shares a key.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;
use tsify::Tsify;

use super::Pair;
use super::baseline::{Baseline, resolve};
use crate::Result;
use crate::graph::Graph;

/// What made two operators a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum PairedBy {
    /// The user said so.
    User,
    /// They have one node id, in documents of one lineage.
    Node,
    /// They have one uid.
    Uid,
    /// They have a name or a description that no other operator has.
    Name,
    /// They have one name, and their neighbours are pairs.
    Structure,
    /// They have one name, and come at the same place among those that do. This is doubtful.
    Order,
    /// They are named differently, but their neighbours are pairs. This is doubtful.
    Place,
    /// They have one generated ID, and nothing else is known. This is doubtful.
    Id,
}

impl PairedBy {
    /// Whether the pair is a mere guess.
    pub fn is_doubtful(self) -> bool {
        matches!(self, Self::Order | Self::Place | Self::Id)
    }
}

pub struct Pairing {
    /// For each new operator, the old one.
    pub old: Vec<Option<usize>>,
    /// For each old operator, the new one.
    pub new: Vec<Option<usize>>,
    /// For each old operator, how its fate was decided. The user can decide that it is gone.
    pub by: Vec<Option<PairedBy>>,
}

/// For each operator of one side, a hash of what a pass compares, if it takes part.
type Keys = Vec<Option<u64>>;

fn key(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

impl Pairing {
    pub fn of(baseline: &Baseline, graph: &Graph, told: &[Pair], is_one_lineage: bool) -> Result<Self> {
        let count = baseline.saved.len();
        let mut pairing =
            Self { old: vec![None; graph.stream.nodes.len()], new: vec![None; count], by: vec![None; count] };
        pairing.as_told(baseline, graph, told)?;
        let lineage = baseline
            .graph
            .as_ref()
            .filter(|old| is_one_lineage || old.job.origin.or(graph.job.origin).is_none());
        if let Some(before) = lineage {
            for old in before.operators() {
                graph.counterpart(before, old).inspect(|&new| pairing.join(old, new, PairedBy::Node));
            }
        }
        if pairing.is_open() {
            pairing.by_uid(baseline, graph, lineage.is_some());
        }
        if let Some(before) = baseline.graph.as_ref().filter(|_| lineage.is_none() && pairing.is_open()) {
            pairing.by_structure(before, graph);
        }
        pairing.bare_entries(baseline, graph);
        Ok(pairing)
    }

    /// Whether both sides have operators left.
    fn is_open(&self) -> bool {
        self.old.contains(&None) && self.by.contains(&None)
    }

    fn join(&mut self, old: usize, new: usize, by: PairedBy) {
        if self.by[old].is_none() && self.old[new].is_none() {
            (self.old[new], self.new[old], self.by[old]) = (Some(old), Some(new), Some(by));
        }
    }

    fn as_told(&mut self, baseline: &Baseline, graph: &Graph, told: &[Pair]) -> Result<()> {
        for pair in told {
            let find = |name: &String| {
                let is_called = |new: usize| {
                    let is_id = name.parse().ok().is_some_and(|id| Some(id) == graph.id(new));
                    is_id
                        || graph.node(new).label() == name
                        || graph.stream.name(new) == **name
                        || graph.stream.nodes[new].uid.as_deref() == Some(name)
                };
                resolve(name, "new", self.old.len(), &|new| Some(&graph.node(new).id), &is_called)
            };
            let (olds, news) = (
                baseline.find(&pair.before)?,
                pair.after.as_ref().map(find).transpose()?.unwrap_or_default(),
            );
            // A sink is a writer and then a committer on both sides.
            olds.iter().zip(news).for_each(|(&old, new)| self.join(old, new, PairedBy::User));
            olds.into_iter().for_each(|old| self.by[old] = Some(PairedBy::User));
        }
        Ok(())
    }

    /// Pairs the operators that are left and share a key: with `Order` in turn, and otherwise only if no third has it.
    fn pass(&mut self, olds: &Keys, news: &Keys, by: PairedBy) {
        let mut groups: FxHashMap<u64, [Vec<usize>; 2]> = FxHashMap::default();
        for (side, keys) in [olds, news].into_iter().enumerate() {
            for (operator, &key) in keys.iter().enumerate() {
                let is_left =
                    if side == 0 { self.by[operator].is_none() } else { self.old[operator].is_none() };
                if let Some(key) = key.filter(|_| is_left) {
                    groups.entry(key).or_default()[side].push(operator);
                }
            }
        }
        for [olds, news] in
            groups.into_values().filter(|[olds, news]| by == PairedBy::Order || olds.len() + news.len() == 2)
        {
            olds.into_iter().zip(news).for_each(|(old, new)| self.join(old, new, by));
        }
    }

    /// A minted uid claims an old ID on purpose, unless node ids say better. A SQL uid is only a counter.
    fn by_uid(&mut self, baseline: &Baseline, graph: &Graph, has_node_ids: bool) {
        for (new, node) in graph.stream.nodes.iter().enumerate() {
            let Some(old) = baseline.entry(node.pinned_id()) else { continue };
            let is_bare = baseline.graph_of(old).is_none();
            let is_same_uid = node.uid.is_some() && node.uid == baseline.saved[old].uid;
            if is_bare || !node.declared.sql && (is_same_uid || !has_node_ids && node.uid.is_some()) {
                self.join(old, new, PairedBy::Uid);
            }
        }
    }

    fn by_structure(&mut self, before: &Graph, after: &Graph) {
        let sides = [before, after];
        let each = |of: &dyn Fn(&Graph, usize) -> u64| {
            sides.map(|graph| graph.operators().map(|op| Some(of(graph, op))).collect::<Keys>())
        };
        let descriptions = each(&|graph, op| key(graph.description(op)));
        let names = each(&|graph, op| key((stem(&graph.stream.name(op)), graph.stream.nodes[op].role)));
        let shapes = each(&|graph, op| {
            key((graph.node(op).kind.inputs(), graph.node(op).kind.is_sink(), graph.stream.nodes[op].role))
        });
        self.pass(&descriptions[0], &descriptions[1], PairedBy::Name);
        for (labels, fallback) in [
            (&descriptions, None),
            (&names, None),
            (&descriptions, Some(PairedBy::Order)),
            (&names, Some(PairedBy::Order)),
        ] {
            match fallback {
                Some(by) => self.pass(&labels[0], &labels[1], by),
                None => [[true, true], [true, false], [false, true], [true, false]].into_iter().for_each(
                    |directions| {
                        self.pass_with_neighbours(sides, labels, directions, PairedBy::Structure);
                    },
                ),
            }
        }
        self.pass_with_neighbours(sides, &shapes, [true, true], PairedBy::Place);
    }

    /// Adds to each label the nearest paired operators upstream, downstream or both.
    fn pass_with_neighbours(
        &mut self,
        sides: [&Graph; 2],
        labels: &[Keys; 2],
        [up, down]: [bool; 2],
        by: PairedBy,
    ) {
        if !self.is_open() {
            return;
        }
        let [olds, news] = [0, 1].map(|side| {
            let graph = sides[side];
            let anchor = |operator: usize| {
                if side == 0 { self.new[operator] } else { self.old[operator].map(|_| operator) }
            };
            // A sum ignores the order of the edges, and passes through the operators that have no pair yet.
            let reach = |sums: &[u64], operator: usize| {
                anchor(operator).map_or(sums[operator], |anchor| key((1_u8, anchor, anchor)))
            };
            let (mut above, mut below) = (vec![0_u64; labels[side].len()], vec![0_u64; labels[side].len()]);
            for edge in graph.stream.edges.iter().filter(|_| up) {
                above[edge.target] = above[edge.target].wrapping_add(reach(&above, edge.source));
            }
            for edge in graph.stream.edges.iter().rev().filter(|_| down) {
                below[edge.source] = below[edge.source].wrapping_add(reach(&below, edge.target));
            }
            let keys = graph.operators().map(|op| Some(key((labels[side][op], above[op], below[op]))));
            // With no paired neighbour, only a description says enough.
            keys.zip(above.iter().zip(&below)).map(|(key, sums)| key.filter(|_| sums != (&0, &0))).collect()
        });
        self.pass(&olds, &news, by);
    }

    /// Entries that no old operator explains have a name from Flink 2.0, and otherwise only their ID.
    fn bare_entries(&mut self, baseline: &Baseline, graph: &Graph) {
        let bare = |old: usize| baseline.saved[old].entry.filter(|_| baseline.graph_of(old).is_none());
        if !(0..self.new.len()).any(|old| bare(old).is_some()) {
            return;
        }
        let olds = (0..self.new.len()).map(|old| Some(key(stem(bare(old)?.name.as_ref()?)))).collect();
        self.pass(
            &olds,
            &graph.operators().map(|new| Some(key(stem(&graph.stream.name(new))))).collect(),
            PairedBy::Name,
        );
        for (new, node) in graph.stream.nodes.iter().enumerate() {
            let old = baseline.entry(node.user_id).or(baseline.entry(graph.id(new)));
            old.filter(|&old| bare(old).is_some()).inspect(|&old| self.join(old, new, PairedBy::Id));
        }
    }
}

/// A name without its counter and its details: `GroupAggregate` of `GroupAggregate[4]`, and `out: Writer` of `out[5]: Writer`.
fn stem(name: &str) -> (&str, &str) {
    let start = name.split(['[', '(']).next().unwrap_or(name);
    (start, name.rsplit_once("]: ").map_or("", |(_, role)| role))
}
