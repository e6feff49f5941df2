//! Puts the nodes of a stream plan back in declaration order.
//!
//! That is ascending id, but for `sinkTo`. Its operators get their ids last, when the graph is built,
//! while its edge keeps the place of the call. The call itself used up an id, which is a *hole* among
//! the *early* ids, those below the first operator of a sink. Partitionings, unions and side outputs
//! leave holes too, so the place is a guess unless SQL's own numbering tells it.

use rustc_hash::FxHashMap;

use super::names::{self, SqlOperator};
use super::plan::PlanOperator;
use crate::Job;
use crate::graph::Groups;
use crate::job::{Builtin, NodeGuess, Partitioning};

/// Of a gap between two ids, only this many holes are looked at. Real gaps are a few ids wide.
const WIDEST_GAP: usize = 64;

/// The place of a sink that is declared after all early nodes.
const LAST: i32 = i32::MAX;

/// Reorders `job.nodes`, which like `operators` and `ids` are in ascending id.
pub fn restore(job: &mut Job, operators: &[PlanOperator], ids: &[i32]) {
    let mut places = ids.to_vec();
    // An iteration's tail has a negative id, but is connected once the rest of the loop is.
    for (place, node) in places.iter_mut().zip(&job.nodes) {
        if node.builtin == Some(Builtin::IterationSink) {
            *place = LAST;
        }
    }
    if let Some(early) = job.nodes.iter().position(|node| node.is_of_sink_to()).filter(|&early| early > 0) {
        place_sinks(job, &Ids::new(operators, ids, early), &mut places);
    }
    let mut nodes: Vec<_> = places.into_iter().zip(ids).zip(job.nodes.drain(..)).collect();
    crate::sort::by_key(&mut nodes, |&(key, _)| key);
    job.nodes = nodes.into_iter().map(|(_, node)| node).collect();
}

fn place_sinks(job: &mut Job, ids: &Ids, places: &mut [i32]) {
    // For each sink, its first operator: the one that the program's edges lead to.
    let mut first_of_sink: FxHashMap<&str, usize> = FxHashMap::default();
    let entries: Vec<Option<usize>> = (job.nodes.iter().enumerate())
        .map(|(index, node)| {
            node.is_of_sink_to().then(|| *first_of_sink.entry(node.owner()).or_insert(index))
        })
        .collect();

    let all_last = ids.all_sinks_are_last(first_of_sink.len());
    let free_holes = ids.holes_not_explained_by_partitioning();
    let mut previous = i32::MIN;
    for (index, entry) in entries.into_iter().enumerate() {
        match entry {
            None => {}
            Some(entry) if entry != index => places[index] = places[entry],
            Some(_) => {
                let floor = ids.highest_input(index);
                places[index] = ids.place_by_sql_counter(index).unwrap_or_else(|| {
                    if ids.has_several_places(index) {
                        job.nodes[index].assumed.push(NodeGuess::Place);
                    }
                    let hole = first_from(&free_holes, floor.max(previous.saturating_add(1)));
                    previous = hole.filter(|_| !all_last).unwrap_or(LAST);
                    previous
                });
            }
        }
    }
}

fn first_from(ascending: &[i32], floor: i32) -> Option<i32> {
    ascending.get(ascending.partition_point(|&id| id < floor)).copied()
}

struct Ids<'a> {
    operators: &'a [PlanOperator],
    ids: &'a [i32],
    /// How many of the operators have early ids.
    early: usize,
    /// In ascending order.
    holes: Vec<i32>,
    consumers: Groups,
    /// For each early operator, the highest SQL counter up to it.
    counters: Vec<u64>,
}

impl<'a> Ids<'a> {
    fn new(operators: &'a [PlanOperator], ids: &'a [i32], early: usize) -> Self {
        let gaps = ids[..early].windows(2).filter(|pair| pair[0] > 0);
        let counter = |operator: &PlanOperator| SqlOperator::parse(&operator.description)?.counter;
        let highest_so_far = |highest: &mut u64, operator| {
            *highest = counter(operator).unwrap_or(0).max(*highest);
            Some(*highest)
        };
        Self {
            operators,
            ids,
            early,
            holes: gaps.flat_map(|pair| (pair[0] + 1..pair[1]).take(WIDEST_GAP)).collect(),
            consumers: super::plan::consumers(operators),
            counters: operators[..early].iter().scan(0, highest_so_far).collect(),
        }
    }

    fn highest_input(&self, operator: usize) -> i32 {
        self.operators[operator].inputs.iter().map(|&(input, _)| self.ids[input]).max().unwrap_or(0)
    }

    /// A numbered SQL sink goes in front of the first operator with a higher number.
    fn place_by_sql_counter(&self, sink: usize) -> Option<i32> {
        let own = names::sink_counter(&self.operators[sink].name)?;
        let next = self.counters.partition_point(|&counter| counter <= own);
        Some(self.ids[..self.early].get(next).map_or(LAST, |id| id.saturating_sub(1)))
    }

    /// A partitioning or a side output takes a second, late id when it is first used. So the distance to
    /// the first late id counts those in front of the first sink, and the sinks declared last. If that
    /// leaves no hole to a sink, none has one.
    fn all_sinks_are_last(&self, sinks: usize) -> bool {
        let distance = self.ids[self.early].abs_diff(self.ids[self.early - 1]) as usize - 1;
        let unions = self.operators.iter().filter(|operator| operator.inputs.len() > 1).count();
        distance + unions >= sinks + self.holes.len()
    }

    fn holes_not_explained_by_partitioning(&self) -> Vec<i32> {
        let (mut holes, mut ahead) = (Vec::new(), self.holes.iter().copied().peekable());
        for (index, operator) in self.operators[..self.early].iter().enumerate() {
            while let Some(hole) = ahead.next_if(|&hole| hole < self.ids[index]) {
                holes.push(hole);
            }
            for &(input, partitioning) in &operator.inputs {
                let is_automatic = match partitioning {
                    Partitioning::Rebalance => self.operators[input].parallelism != operator.parallelism,
                    other => other == Partitioning::Forward,
                };
                holes.pop_if(|nearest| !is_automatic && *nearest > self.highest_input(index));
            }
        }
        holes
    }

    /// Whether some sibling of a sink can have been declared after it.
    fn has_several_places(&self, sink: usize) -> bool {
        let Some(hole) = first_from(&self.holes, self.highest_input(sink)) else { return false };
        self.operators[sink].inputs.iter().any(|&(input, _)| {
            let siblings = &self.consumers[input];
            let early = &siblings[..siblings.partition_point(|&sibling| sibling < self.early)];
            early.last().is_some_and(|&sibling| self.ids[sibling] > hole)
        })
    }
}
