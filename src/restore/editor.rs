//! Edits a job until its faults are gone. It may change more than it must; [`super::minimize`] takes that back.

use serde::Serialize;
use tsify::Tsify;

use super::baseline::Baseline;
use super::faults::{Fault, FaultKind};
use super::pairing::Pairing;
use super::{Upgrade, mint_uid};
use crate::graph::Graph;
use crate::job::{Chain, Node, Role};
use crate::{Job, OperatorId};

/// An edit can move other IDs, so editing goes in rounds. A few are enough for any job that can be repaired.
const MOST_ROUNDS: usize = 16;

/// A field of a node that a repair can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Setting {
    /// `uid`.
    Uid,
    /// `uidHash`, which a repair only ever removes.
    UidHash,
    /// `committerUidHash`.
    CommitterUidHash,
    /// `maxParallelism`.
    MaxParallelism,
    /// `chain`.
    Chain,
}

impl Setting {
    /// The settings in which two versions of a node differ.
    pub(super) fn differing(a: &Node, b: &Node) -> impl Iterator<Item = Self> + use<> {
        let all = [
            (Self::Chain, a.chain != b.chain),
            (Self::MaxParallelism, a.max_parallelism != b.max_parallelism),
            (Self::Uid, a.uid != b.uid || a.known_id != b.known_id),
            (Self::UidHash, a.uid_hash != b.uid_hash),
            (Self::CommitterUidHash, a.committer_uid_hash != b.committer_uid_hash),
        ];
        all.into_iter().filter_map(|(setting, differs)| differs.then_some(setting))
    }

    pub(super) fn copy(self, from: &Node, to: &mut Node) {
        match self {
            Self::Uid => (to.uid, to.known_id) = (from.uid.clone(), from.known_id),
            Self::UidHash => to.uid_hash.clone_from(&from.uid_hash),
            Self::CommitterUidHash => to.committer_uid_hash.clone_from(&from.committer_uid_hash),
            Self::MaxParallelism => to.max_parallelism = from.max_parallelism,
            Self::Chain => to.chain = from.chain,
        }
    }
}

/// No edit adds or moves an operator, so one pairing holds for every version of the job.
///
/// Minting is slow beside all else, so a `knownId` stands in for a minted uid until the repair is final.
#[derive(Clone, Copy)]
pub struct Editor<'a> {
    pub baseline: &'a Baseline<'a>,
    pub pairing: &'a Pairing,
    /// Whether stateless operators must keep their entries too.
    pub keeps_every_id: bool,
}

impl<'a> Editor<'a> {
    pub fn upgrade(self, graph: &'a Graph<'a>) -> Upgrade<'a> {
        Upgrade { baseline: self.baseline, graph, pairing: self.pairing }
    }

    /// The faults that a repair is to remove.
    pub fn harms(self, graph: &Graph) -> Vec<Fault> {
        let mut faults = self.upgrade(graph).restore().faults;
        faults.retain(|fault| match fault.kind {
            FaultKind::Unmatched => self.keeps_every_id,
            FaultKind::Orphaned => !self.baseline.saved[fault.old].is_dropped,
            FaultKind::MixedMax => self.baseline.saved[fault.old].is_keyed,
            _ => true,
        });
        faults
    }

    /// The old operator whose entry `new` must get.
    pub fn wanted(self, new: usize) -> Option<usize> {
        self.pairing.old[new].filter(|&old| {
            let saved = &self.baseline.saved[old];
            let matters = self.keeps_every_id || saved.may_hold() || saved.has_state == Some(true);
            matters && !saved.is_dropped && self.baseline.entry(saved.id).is_some()
        })
    }

    pub fn repair(self, job: Job) -> Job {
        let job = self.rounds(job);
        let graph = Graph::of(&job);
        let harms = self.harms(&graph);
        if harms.iter().all(|fault| fault.new.is_none()) {
            return job;
        }
        // What cannot take a uid may still get its ID back, if everything upstream does.
        let mut trial = job.clone();
        for (new, node) in graph.stream.nodes.iter().enumerate() {
            match self.pairing.old[new].filter(|_| node.role == Role::Main) {
                Some(old) if node.declared.kind.is_sink_to() && self.baseline.saved[old].uid.is_none() => {
                    trial.nodes[node.node].uid = None
                }
                Some(old) if !node.is_pinned() => self.give_id(&graph, &mut trial, new, old),
                _ => {}
            }
        }
        let trial = self.rounds(trial);
        if self.harms(&Graph::of(&trial)).len() < harms.len() { trial } else { job }
    }

    pub fn rounds(self, mut job: Job) -> Job {
        for _ in 0..MOST_ROUNDS {
            let (graph, mut next) = (Graph::of(&job), job.clone());
            let harms = self.harms(&graph);
            let has_changed = |next: &Job| {
                job.nodes.iter().zip(&next.nodes).any(|(a, b)| Setting::differing(a, b).next().is_some())
            };
            harms.iter().for_each(|&fault| self.redirect(&graph, &mut next, fault));
            // What a vertex needs is known only once its operators have their own entries.
            if !has_changed(&next) {
                harms.iter().for_each(|&fault| self.reshape(&graph, &mut next, fault));
            }
            if !has_changed(&next) {
                break;
            }
            job = next;
        }
        job
    }

    /// Leads an entry to its owner, and others away from it.
    fn redirect(self, graph: &Graph, job: &mut Job, Fault { old, new, kind }: Fault) {
        let owner = self.pairing.new[old].filter(|&owner| self.wanted(owner) == Some(old));
        owner.inspect(|&owner| self.give_id(graph, job, owner, old));
        let Some(new) = new.filter(|_| new != owner) else { return };
        let (node, id) = (&graph.stream.nodes[new], self.baseline.saved[old].id);
        if node.user_id == id || kind == FaultKind::PassedOver {
            set_uid_hash(graph, job, new, None);
        }
        match self.wanted(new) {
            Some(own) => self.give_id(graph, job, new, own),
            None if graph.id(new) == id && job.nodes[node.owner].takes_uid() => {
                let uid = self.fresh_uid(job, node.owner);
                (job.nodes[node.owner].uid, job.nodes[node.owner].known_id) = (Some(uid), None);
            }
            None => {}
        }
    }

    /// Makes `new` take the entry of `old`, if a program can.
    pub fn give_id(self, graph: &Graph, job: &mut Job, new: usize, old: usize) {
        let (node, saved) = (&graph.stream.nodes[new], &self.baseline.saved[old]);
        let Some(id) = saved.id.filter(|_| job.nodes[node.owner].takes_uid()) else { return };
        if node.user_id.is_some_and(|hash| hash != id) {
            set_uid_hash(graph, job, new, None);
        }
        if graph.id(new) == Some(id) {
            return;
        }
        let writer = graph.stream.operator_of(node.owner).and_then(|writer| self.pairing.old[writer]);
        let old_uid = writer
            .and_then(|writer| self.baseline.saved[writer].uid.as_deref())
            .filter(|uid| !uid.is_empty());
        let gives_id = |uid: &&str| {
            OperatorId::of_uid(node.role.derive_uid(uid, graph.stream.flink).as_deref().unwrap_or(uid)) == id
        };
        let owner = &mut job.nodes[node.owner];
        match (old_uid.filter(gives_id), node.role) {
            (Some(uid), _) => (owner.uid, owner.known_id) = (Some(uid.into()), None),
            // The uids of a sink's other operators derive from the text of this one.
            (None, Role::Main) if owner.kind.is_sink_to() => {
                (owner.uid, owner.known_id) = (Some(mint_uid(id, &prefix(owner))), None)
            }
            (None, Role::Main) => (owner.uid, owner.known_id) = (None, Some(id)),
            (None, Role::Committer) if graph.stream.flink.has_sink_uid_hashes() => {
                set_uid_hash(graph, job, new, Some(id))
            }
            _ => {}
        }
    }

    /// Changes a vertex so that it can take an operator's own entry.
    fn reshape(self, graph: &Graph, job: &mut Job, Fault { kind, old, new }: Fault) {
        let Some(new) = new.filter(|&new| self.wanted(new) == Some(old)) else { return };
        let (head, max) = (graph.chains.head(new), self.baseline.saved[old].max_parallelism);
        let mut edit = |operator: usize, change: &dyn Fn(&mut Node)| {
            Some(&mut job.nodes[graph.stream.nodes[operator].node])
                .filter(|node| node.takes_uid())
                .map(change);
        };
        match kind {
            FaultKind::MaxChanged | FaultKind::MaxChangedUnused | FaultKind::MixedMax
                if max >= graph.stream.nodes[head].parallelism =>
            {
                // The chain goes to the first operator that needs a max parallelism, and one that needs another leaves it.
                let first_need = (head..=new)
                    .filter(|&operator| graph.chains.head(operator) == head)
                    .find_map(|operator| self.wanted(operator));
                if first_need.is_some_and(|first| self.baseline.saved[first].max_parallelism != max) {
                    edit(new, &|node| {
                        (node.chain, node.max_parallelism) = (Some(own_chain(node)), Some(max))
                    });
                } else {
                    edit(head, &|node| node.max_parallelism = Some(max));
                }
            }
            FaultKind::FinishedInChain => graph
                .chained_behind(new)
                .for_each(|target| edit(target, &|node| node.chain = Some(own_chain(node)))),
            _ => {}
        }
    }

    /// A readable uid that no operator has or had, nor any entry.
    pub fn fresh_uid(self, job: &Job, node: usize) -> String {
        let prefix = prefix(&job.nodes[node]);
        let candidates = (1..)
            .map(|number: usize| if number == 1 { prefix.clone() } else { format!("{prefix}-{number}") });
        let is_free = |uid: &String| {
            let is_saved = Role::expand_uids(std::slice::from_ref(uid))
                .any(|(id, _)| self.baseline.entry(Some(id)).is_some());
            !is_saved && job.nodes.iter().all(|node| node.uid.as_ref() != Some(uid))
        };
        candidates.into_iter().find(is_free).expect("the numbers do not run out")
    }
}

/// A sink has no `startNewChain()`.
fn own_chain(node: &Node) -> Chain {
    if node.kind.is_sink() { Chain::Never } else { Chain::New }
}

fn set_uid_hash(graph: &Graph, job: &mut Job, operator: usize, hash: Option<OperatorId>) {
    let (node, hash) = (&graph.stream.nodes[operator], hash.map(|hash| hash.to_string()));
    if node.role == Role::Main || node.declared.part_of.is_some() {
        job.nodes[node.node].uid_hash = None;
    }
    if node.role == Role::Committer {
        job.nodes[node.owner].committer_uid_hash = hash;
    }
}

/// The readable start of a node's uid: the words of its name.
pub fn prefix(node: &Node) -> String {
    let mut prefix = crate::words::slug(node.label(), usize::MAX).unwrap_or_else(|| "operator".into());
    prefix.truncate(31);
    prefix
}
