//! Flink's restore, played through: who takes which entry, and what goes wrong.

use super::Upgrade;
use crate::graph::{DistributionPattern, default_max_parallelism};
use crate::job::{Kind, NodeGuess};

/// Something that goes wrong with an old operator's entry, or in a new operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fault {
    pub kind: FaultKind,
    pub old: usize,
    /// The operator in which it goes wrong, or else the one that `old` has become.
    pub new: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FaultKind {
    /// No operator has the entry's ID, as its generated ID or as its uid hash.
    Unmatched,
    /// The same for an entry that may hold something.
    Orphaned,
    /// An operator has the ID, but takes another entry or none.
    PassedOver,
    /// `new` takes the entry, and is not what `old` has become.
    Foreign,
    /// `new` takes its own entry, but not the coordinator's state in it.
    CoordinatorLost,
    /// `new` is one of several operators that would take the entry.
    Contested,
    /// The vertex of `new` sets a max parallelism, and the entry has another.
    MaxChanged,
    /// The same where no state is restored, which only the savepoint loader notices.
    MaxChangedUnused,
    /// The vertex of `new` has more subtasks than the entry has key groups.
    AboveMax,
    /// The vertex of `new` sets no max parallelism, and may get another than the entry's.
    MixedMax,
    /// The entry had finished, in whole or in part, unlike another operator of its new vertex.
    FinishedInChain,
    /// The entry had finished, in whole or in part, but an input of its new vertex had not.
    FinishedBehindRunning,
}

pub struct Restore {
    /// For each new operator, the entry that it takes.
    pub taken: Vec<Option<usize>>,
    pub faults: Vec<Fault>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Running,
    PartlyFinished,
    Finished,
}

impl Upgrade<'_> {
    pub(super) fn restore(self) -> Restore {
        let Self { baseline, graph, .. } = self;
        let falls_back = graph.stream.flink.uid_hash_falls_back();
        let takes = |new: usize| match graph.stream.nodes[new].user_id {
            Some(hash) => baseline.entry(Some(hash)).or(baseline.entry(graph.id(new)).filter(|_| falls_back)),
            None => baseline.entry(graph.id(new)),
        };
        let mut restore = Restore { taken: graph.operators().map(takes).collect(), faults: Vec::new() };
        self.claims(&mut restore);
        self.max_parallelisms(&mut restore);
        self.finished_operators(&mut restore);
        restore
    }

    /// The entries that have an operator's generated ID or its uid hash.
    fn matches(self, new: usize) -> impl Iterator<Item = usize> {
        let (own, hash) = (self.graph.id(new), self.graph.stream.nodes[new].user_id);
        [self.baseline.entry(own), self.baseline.entry(hash.filter(|_| hash != own))].into_iter().flatten()
    }

    fn claims(self, Restore { taken, faults }: &mut Restore) {
        let Self { baseline, graph, pairing } = self;
        let (mut is_matched, mut takers) = (vec![false; baseline.saved.len()], vec![0; baseline.saved.len()]);
        graph.operators().flat_map(|new| self.matches(new)).for_each(|old| is_matched[old] = true);
        taken.iter().flatten().for_each(|&old| takers[old] += 1);

        for (new, node) in graph.stream.nodes.iter().enumerate() {
            let mut report = |kind, old| faults.push(Fault { kind, old, new: Some(new) });
            // A coordinator's state goes by the generated ID alone.
            let generated = baseline.entry(graph.id(new));
            let coordinators =
                generated.filter(|&old| node.has_coordinator() && baseline.saved[old].has_coordinator);
            for old in taken[new].into_iter().chain(coordinators.filter(|_| generated != taken[new])) {
                let saved = &baseline.saved[old];
                if takers[old] > 1 && taken[new] == Some(old) {
                    report(FaultKind::Contested, old);
                } else if pairing.old[new] != Some(old) {
                    if saved.may_hold() && !(saved.is_dropped && node.is_stateful() == Some(false)) {
                        report(FaultKind::Foreign, old);
                    }
                } else if saved.has_coordinator
                    && !saved.is_dropped
                    && (generated != Some(old) || self.became_legacy(old, new))
                {
                    report(FaultKind::CoordinatorLost, old);
                }
            }
        }

        for (old, saved) in baseline.saved.iter().enumerate() {
            let new = pairing.new[old];
            // Where an ID is withheld, nothing can be said.
            if baseline.entry(saved.id).is_none() || new.is_some_and(|new| graph.id(new).is_none()) {
                continue;
            }
            let mut report = |kind| faults.push(Fault { kind, old, new });
            if !is_matched[old] {
                report(FaultKind::Unmatched);
                if saved.may_hold() || saved.has_state == Some(true) {
                    report(FaultKind::Orphaned);
                }
            } else if takers[old] == 0 && saved.may_hold() && !saved.is_dropped {
                report(FaultKind::PassedOver);
            }
        }
    }

    /// Whether a source is known to have lost its coordinator.
    fn became_legacy(self, old: usize, new: usize) -> bool {
        let node = self.graph.node(new);
        node.kind == Kind::LegacySource
            && !node.assumes(NodeGuess::Kind)
            && !self.baseline.saved[old].is_guessed
    }

    fn max_parallelisms(self, Restore { taken, faults }: &mut Restore) {
        let Self { baseline, graph, .. } = self;
        let saved = |new: usize| taken[new].map(|old| &baseline.saved[old]);
        // By head: whether the vertex receives state, and the least and the greatest max parallelism in it.
        let mut vertices = vec![(false, i32::MAX, 0); taken.len()];
        for new in graph.operators() {
            let (receives, least, greatest) = &mut vertices[graph.chains.head(new)];
            // An operator with no entry is given an empty one, with the vertex's default.
            let default = || default_max_parallelism(graph.stream.nodes[new].parallelism);
            let max = saved(new).map_or_else(default, |saved| saved.max_parallelism);
            (*least, *greatest) = (max.min(*least), max.max(*greatest));
            *receives |= saved(new).is_some_and(|saved| saved.has_subtasks);
        }
        for new in graph.operators() {
            let (head, (receives, least, greatest)) =
                (&graph.stream.nodes[graph.chains.head(new)], vertices[graph.chains.head(new)]);
            for old in self.matches(new) {
                let (saved, is_taken) = (&baseline.saved[old], taken[new] == Some(old));
                let kind = match head.max_parallelism {
                    Some(max) if max != saved.max_parallelism && is_taken && receives => {
                        FaultKind::MaxChanged
                    }
                    Some(max) if max != saved.max_parallelism => FaultKind::MaxChangedUnused,
                    _ if is_taken && receives && saved.max_parallelism < head.parallelism => {
                        FaultKind::AboveMax
                    }
                    None if is_taken && least != greatest && saved.may_hold() => FaultKind::MixedMax,
                    _ => continue,
                };
                faults.push(Fault { kind, old, new: Some(new) });
            }
        }
    }

    fn finished_operators(self, Restore { taken, faults }: &mut Restore) {
        let Self { baseline, graph, .. } = self;
        let progress = |new: usize| match taken[new].and_then(|old| baseline.saved[old].entry) {
            Some(entry) if entry.fully_finished => Progress::Finished,
            Some(entry) if entry.finished_subtasks > 0 => Progress::PartlyFinished,
            _ => Progress::Running,
        };
        for edge in &graph.stream.edges {
            let (upstream, own) = (progress(edge.source), progress(edge.target));
            let (kind, new) = if !graph.chains.is_head(edge.target) && upstream != own {
                (FaultKind::FinishedInChain, if upstream > own { edge.source } else { edge.target })
            } else if upstream < own
                || graph.chains.is_head(edge.target)
                    && [upstream, own] == [Progress::PartlyFinished; 2]
                    && DistributionPattern::from(edge.partitioning) == DistributionPattern::AllToAll
            {
                (FaultKind::FinishedBehindRunning, edge.target)
            } else {
                continue;
            };
            faults.extend(taken[new].map(|old| Fault { kind, old, new: Some(new) }));
        }
    }
}
