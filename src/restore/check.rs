//! The verdict on an upgrade, and the fate of each operator.

use rustc_hash::FxHashSet;
use serde::Serialize;
use tsify::Tsify;

use super::baseline::{Baseline, fitted};
use super::doubts::Trust;
use super::faults::{FaultKind, Restore};
use super::pairing::Pairing;
use super::{CheckOptions, Finding, PairedBy, Route, Routes, Upgrade, Verdict};
use crate::graph::Graph;
use crate::job::Role;
use crate::{Error, Job, OperatorId, Result};

/// Whether a job starts with the state of an earlier version, and keeps it.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Check {
    /// The route that the next three are for.
    pub route: Route,
    /// Whether the upgrade can go ahead.
    pub verdict: Verdict,
    /// Whether Flink starts the job. Null if unknown.
    pub starts: Option<bool>,
    /// Whether every operator gets its own state, whole, but for what the user means to drop. Null if unknown.
    pub keeps_all_state: Option<bool>,
    /// The same for every route.
    pub routes: Routes,
    /// The new operators in declaration order, and then the old ones that are gone.
    pub operators: Vec<OperatorCheck>,
    /// What stands in the way: first on the chosen route, and first what is certain.
    pub findings: Vec<Finding>,
    /// What `--allowNonRestoredState` throws away.
    pub discarded: Vec<OperatorRef>,
    /// The IDs that changed.
    pub map: IdMap,
    /// What no verdict covers.
    pub caveat: &'static str,
}

/// What becomes of one operator.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OperatorCheck {
    /// The id of its node in the new job. Null if it is gone.
    pub node: Option<String>,
    /// What it does for that node.
    pub role: Role,
    /// Flink's name for it.
    pub name: String,
    /// Its new ID.
    pub id: Option<OperatorId>,
    /// What it was. Null if it is new.
    pub before: Option<OperatorRef>,
    /// How that was decided.
    pub paired_by: Option<PairedBy>,
    /// What happens to its state, if the assumptions hold.
    pub outcome: Outcome,
}

/// An operator of the old job.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OperatorRef {
    /// The id of its node. Null if only the savepoint has it.
    pub node: Option<String>,
    /// Its name, or else its uid or its ID.
    pub name: String,
    /// The ID that its state is saved under.
    pub id: Option<OperatorId>,
    /// The size of that state, if there is a savepoint.
    pub state_bytes: Option<u64>,
}

/// What happens to an operator's state. Where several apply, the last in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// It gets its own entry.
    Kept,
    /// It gets nothing, and had nothing.
    StartsEmpty,
    /// It is gone, and had nothing.
    Removed,
    /// Its ID cannot be told.
    Unknown,
    /// Its state is dropped, as the user means it to be.
    Dropped,
    /// It gets its own state, although its definition changed.
    DefinitionChanged,
    /// Its entry's max parallelism does not go with its vertex.
    MaxParallelismConflict,
    /// It had finished, unlike an operator that it is now chained with or fed by.
    FinishedConflict,
    /// It gets its subtasks' state, but not its coordinator's.
    CoordinatorStateLost,
    /// It does not get its state.
    StateOrphaned,
    /// It gets another operator's state.
    ForeignState,
    /// It claims an entry that another operator claims too.
    Contested,
}

/// Old and new IDs, for dashboards and for `pipeline.jobvertex-parallelism-overrides`.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct IdMap {
    /// The operators whose ID changed.
    pub operators: Vec<IdMove>,
    /// The vertices whose operators run under another vertex ID. A chain that was split appears more than once.
    pub vertices: Vec<IdMove>,
}

/// An ID that changed.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct IdMove {
    /// The new name.
    pub name: String,
    /// The old ID.
    pub before: OperatorId,
    /// The new ID.
    pub after: OperatorId,
}

/// Says whether `job` starts with the state of what is deployed, and whether every operator gets its own.
pub fn check(job: &Job, options: &CheckOptions) -> Result<Check> {
    if options.before.is_none() && options.savepoint.is_none() {
        return Err(Error::Argument(
            "there is nothing to compare with; give the old job, its savepoint, or both".into(),
        ));
    }
    let before =
        options.before.as_ref().map(|before| fitted(before, options.savepoint.as_ref())).transpose()?;
    let (baseline, graph) = (Baseline::of(before.as_deref(), options)?, Graph::of(job));
    let pairing = Pairing::of(&baseline, &graph, &options.pairs, options.pair_by_node_id)?;
    Ok(Upgrade { baseline: &baseline, graph: &graph, pairing: &pairing }.check(options))
}

impl Upgrade<'_> {
    pub(super) fn check(self, options: &CheckOptions) -> Check {
        let (restore, trust, route) =
            (self.restore(), Trust::of(self, options.accept_assumptions), options.route);
        let mut ranks: [Vec<Finding>; 3] = Default::default();
        for finding in self.findings(&restore, &trust).into_iter().chain(trust.doubts(&restore)) {
            ranks[if finding.concerns(route) { usize::from(!finding.certain) } else { 2 }].push(finding);
        }
        let findings: Vec<Finding> = ranks.into_iter().flatten().collect();
        let routes = Routes::of(&findings);
        let orphans = restore.faults.iter().filter(|fault| fault.kind == FaultKind::Orphaned);
        Check {
            route,
            verdict: routes.get(route).verdict,
            starts: routes.get(route).starts,
            keeps_all_state: routes.get(route).keeps_all_state,
            routes,
            operators: self.operators(&restore),
            findings,
            discarded: orphans.map(|fault| self.reference(fault.old)).collect(),
            map: self.id_map(),
            caveat: "Whether the new serializers can read the old state is not checked.",
        }
    }

    fn reference(self, old: usize) -> OperatorRef {
        let (saved, node) = (&self.baseline.saved[old], self.baseline.node_id(old).map(str::to_owned));
        OperatorRef {
            node,
            name: saved.name.to_string(),
            id: saved.id,
            state_bytes: saved.entry.map(|entry| entry.state_bytes),
        }
    }

    fn operators(self, restore: &Restore) -> Vec<OperatorCheck> {
        let Self { baseline, graph, pairing } = self;
        let without_entry = |old: usize, if_empty| match &baseline.saved[old] {
            saved if !saved.may_hold() => if_empty,
            saved if saved.is_dropped => Outcome::Dropped,
            _ => Outcome::StateOrphaned,
        };
        let outcome = |new: usize| match pairing.old[new] {
            _ if graph.id(new).is_none() => Outcome::Unknown,
            None => Outcome::StartsEmpty,
            Some(old) if baseline.entry(baseline.saved[old].id).is_none() => Outcome::Unknown,
            Some(old) if restore.taken[new] != Some(old) => without_entry(old, Outcome::StartsEmpty),
            Some(old) if self.redefinition(old, new).is_some() => Outcome::DefinitionChanged,
            Some(_) => Outcome::Kept,
        };
        let mut operators: Vec<OperatorCheck> = graph
            .operators()
            .map(|new| OperatorCheck {
                node: Some(graph.node(new).id.clone()),
                role: graph.stream.nodes[new].role,
                name: graph.stream.name(new).into_owned(),
                id: graph.id(new),
                before: pairing.old[new].map(|old| self.reference(old)),
                paired_by: pairing.old[new].and_then(|old| pairing.by[old]),
                outcome: outcome(new),
            })
            .collect();
        for fault in &restore.faults {
            let outcome = match fault.kind {
                FaultKind::Foreign => Outcome::ForeignState,
                FaultKind::CoordinatorLost => Outcome::CoordinatorStateLost,
                FaultKind::Contested => Outcome::Contested,
                FaultKind::MixedMax if !baseline.saved[fault.old].is_keyed => continue,
                FaultKind::MaxChanged
                | FaultKind::MaxChangedUnused
                | FaultKind::AboveMax
                | FaultKind::MixedMax => Outcome::MaxParallelismConflict,
                FaultKind::FinishedInChain | FaultKind::FinishedBehindRunning => Outcome::FinishedConflict,
                FaultKind::Unmatched | FaultKind::Orphaned | FaultKind::PassedOver => continue,
            };
            fault.new.inspect(|&new| operators[new].outcome = operators[new].outcome.max(outcome));
        }
        operators.extend((0..baseline.saved.len()).filter(|&old| pairing.new[old].is_none()).map(|old| {
            OperatorCheck {
                node: None,
                role: baseline.saved[old].role,
                name: baseline.saved[old].name.to_string(),
                id: None,
                before: Some(self.reference(old)),
                paired_by: pairing.by[old],
                outcome: without_entry(old, Outcome::Removed),
            }
        }));
        operators
    }

    fn id_map(self) -> IdMap {
        let Self { baseline, graph, pairing } = self;
        let (mut map, mut seen) = (IdMap::default(), FxHashSet::default());
        let moved =
            |before: Option<OperatorId>, after| before.zip(after).filter(|(before, after)| before != after);
        for (new, old) in graph.operators().filter_map(|new| Some((new, pairing.old[new]?))) {
            if let Some((before, after)) = moved(baseline.saved[old].id, graph.id(new)) {
                map.operators.push(IdMove { name: graph.stream.name(new).into_owned(), before, after });
            }
            let vertices =
                moved(baseline.graph_of(old).and_then(|before| before.vertex_id(old)), graph.vertex_id(new));
            if let Some((before, after)) = vertices.filter(|&vertices| seen.insert(vertices)) {
                map.vertices.push(IdMove {
                    name: graph.stream.name(graph.chains.head(new)).into_owned(),
                    before,
                    after,
                });
            }
        }
        map
    }
}
