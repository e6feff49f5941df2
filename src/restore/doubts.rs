//! What an upgrade's verdict would rest on without knowing it.

use rustc_hash::FxHashSet;

use super::faults::{FaultKind, Restore};
use super::findings::ALWAYS;
use super::{Finding, FindingCode, PairedBy, Route, Upgrade};
use crate::analysis::{Assessment, Assumption, Certainty};
use crate::words;

/// Which IDs and pairs can be relied on.
pub struct Trust<'a> {
    upgrade: Upgrade<'a>,
    before: Option<Assessment>,
    after: Assessment,
    has_assumed_new_id: bool,
    /// Whether the user takes all assumptions as true.
    is_blind: bool,
}

impl<'a> Trust<'a> {
    pub fn of(upgrade: Upgrade<'a>, is_blind: bool) -> Self {
        let after = Assessment::of(upgrade.graph);
        let has_assumed_new_id = after.certainty.iter().any(|&certainty| !is_sure(certainty));
        Self {
            upgrade,
            before: upgrade.baseline.graph.as_ref().map(Assessment::of),
            after,
            has_assumed_new_id,
            is_blind,
        }
    }

    pub fn new_id(&self, new: usize) -> bool {
        self.is_blind || is_sure(self.after.certainty[new])
    }

    pub fn all_new_ids(&self) -> bool {
        self.is_blind || !self.has_assumed_new_id
    }

    /// Whether there is an entry with this old operator's ID, that holds what the baseline says.
    pub fn old_id(&self, old: usize) -> bool {
        let saved = &self.upgrade.baseline.saved[old];
        self.is_blind || saved.entry.is_some() || self.owner(old) && !saved.is_guessed
    }

    /// Whether that entry is known to be the operator's.
    fn owner(&self, old: usize) -> bool {
        self.is_blind
            || self
                .before
                .as_ref()
                .and_then(|before| before.certainty.get(old))
                .is_some_and(|&certainty| is_sure(certainty))
    }

    /// Whether it is known that `new` gets the entry of `old`, and whether the two are a pair.
    pub fn pair(&self, old: usize, new: Option<usize>) -> bool {
        let Upgrade { baseline, pairing, .. } = self.upgrade;
        let is_named = baseline.graph_of(old).is_none() && pairing.by[old].is_some();
        let is_guess = |old: usize| pairing.by[old].is_some_and(PairedBy::is_doubtful);
        let has_guess = is_guess(old) || new.and_then(|new| pairing.old[new]).is_some_and(is_guess);
        self.is_blind || (self.owner(old) || is_named) && !has_guess && new.is_none_or(|new| self.new_id(new))
    }

    /// A finding for each doubt that is left.
    pub fn doubts(&self, restore: &Restore) -> Vec<Finding> {
        let mut doubts: Vec<Finding> = self.withheld_ids().into_iter().collect();
        if !self.is_blind {
            doubts.extend(self.assumptions(restore));
            doubts.extend(self.entries(restore));
        }
        doubts
    }

    fn withheld_ids(&self) -> Option<Finding> {
        let Upgrade { graph, baseline, .. } = self.upgrade;
        let news: Vec<usize> = graph.operators().filter(|&new| graph.id(new).is_none()).collect();
        let olds: Vec<usize> = (0..baseline.saved.len())
            .filter(|&old| baseline.saved[old].id.is_none() && baseline.savepoint.is_none())
            .collect();
        let names = news
            .iter()
            .map(|&new| graph.stream.name(new))
            .chain(olds.iter().map(|&old| baseline.saved[old].name.clone()));
        let message = format!("the IDs of {} cannot be told", words::list(names));
        let finding = Finding {
            refuses: ALWAYS,
            if_assumed: Some(false),
            ..doubt(FindingCode::AssumedIds, message, "The job's diagnostics say why.")
        };
        (news.len() + olds.len() > 0).then(|| self.upgrade.about(finding, news, olds))
    }

    fn assumptions(&self, restore: &Restore) -> Vec<Finding> {
        let Upgrade { graph, baseline, pairing } = self.upgrade;
        let may_hold = |old: Option<usize>| old.is_some_and(|old| baseline.saved[old].may_hold());
        // While some state has no taker, any ID that is not known may be the one that takes it.
        let has_loose_state = restore.faults.iter().any(|fault| fault.kind == FaultKind::Orphaned);
        let asking = |code, assumption: &Assumption, side: &str, matters: bool, advice| {
            let Assumption { id, question, assumed, .. } = assumption;
            let finding = doubt(
                code,
                format!("IDs of the {side} job rest on an assumption. {question} Assumed: `{id}={assumed}`"),
                advice,
            );
            // The IDs of stateless operators count only in high-availability recovery.
            if matters {
                Finding { refuses: ALWAYS, ..finding }
            } else {
                Finding { refuses: &[Route::Ha], loses: &[], ..finding }
            }
        };

        let mut findings = Vec::new();
        for assumption in &self.after.assumptions {
            let matters = has_loose_state
                || assumption
                    .operators
                    .iter()
                    .any(|&new| may_hold(pairing.old[new]) || may_hold(restore.taken[new]));
            let advice = "Answer the question, take the job from `opid capture`, or accept the assumptions.";
            let finding = asking(FindingCode::AssumedIds, assumption, "new", matters, advice);
            findings.push(Finding { nodes: graph.node_ids(assumption.operators.iter().copied()), ..finding });
        }
        for assumption in self.before.iter().flat_map(|before| &before.assumptions) {
            let is_unlisted =
                |old: usize| baseline.savepoint.is_some() && baseline.saved[old].entry.is_none();
            let matters = assumption.operators.iter().any(|&old| may_hold(Some(old)) || is_unlisted(old));
            let advice =
                "Answer the question, give the old job's REST plan or savepoint, or accept the assumptions.";
            let mut finding = asking(FindingCode::AssumedOldIds, assumption, "old", matters, advice);
            if baseline.savepoint.is_some() {
                finding.refuses = &[];
            }
            findings.push(Finding { before: assumption.nodes.clone(), ..finding });
        }
        findings
    }

    fn entries(&self, restore: &Restore) -> Vec<Finding> {
        let Upgrade { baseline, pairing, .. } = self.upgrade;
        let mut is_taken = vec![false; baseline.saved.len()];
        restore.taken.iter().flatten().for_each(|&old| is_taken[old] = true);
        let is_unnamed = |old: usize| {
            baseline.graph_of(old).is_none()
                && baseline.saved[old].entry.is_some_and(|entry| entry.name.is_none())
        };
        let is_open = |old: usize| {
            baseline.saved[old].may_hold()
                && !baseline.saved[old].is_dropped
                && pairing.by[old] != Some(PairedBy::User)
        };

        let mut findings = Vec::new();
        let mut report = |code,
                          refuses,
                          wanted: &dyn Fn(usize) -> bool,
                          message: &dyn Fn(String) -> String,
                          advice| {
            let olds: Vec<usize> = (0..baseline.saved.len()).filter(|&old| wanted(old)).collect();
            if !olds.is_empty() {
                let finding = doubt(
                    code,
                    message(words::list(olds.iter().map(|&old| &baseline.saved[old].name))),
                    advice,
                );
                let news = olds.iter().filter_map(|&old| pairing.new[old]);
                findings.push(self.upgrade.about(Finding { refuses, ..finding }, news, olds.iter().copied()));
            }
        };
        report(
            FindingCode::UnnamedEntries,
            &[],
            &|old| is_unnamed(old) && is_open(old) && is_taken[old],
            &|names| {
                format!(
                    "the savepoint does not say which operators wrote {names}, so they may go to others that have those IDs now"
                )
            },
            "Give the old job too, or accept the assumptions.",
        );
        report(
            FindingCode::DoubtfulPairing,
            &[],
            &|old| !is_unnamed(old) && is_open(old) && pairing.by[old].is_some_and(PairedBy::is_doubtful),
            &|names| format!("which new operators {names} have become is a guess"),
            "`pair` them, or accept the assumptions.",
        );
        // A stored name that is merely different may be a document's shorthand. One that is another operator's is not.
        let operators =
            baseline.saved.iter().take(baseline.graph.as_ref().map_or(0, |graph| graph.operators().len()));
        let names: FxHashSet<&str> =
            operators.filter(|_| baseline.savepoint.is_some()).map(|saved| &*saved.name).collect();
        let is_anothers = |old: usize| {
            let stored = baseline.saved[old].entry.and_then(|entry| entry.name.as_deref());
            stored.is_some_and(|name| name != baseline.saved[old].name && names.contains(name))
        };
        report(
            FindingCode::AssumedOldIds,
            &[],
            &|old| is_open(old) && is_anothers(old),
            &|names| {
                format!(
                    "the savepoint stores the IDs of {names} under the names of other operators, so the old job may not be what ran"
                )
            },
            "Check against the savepoint alone.",
        );
        report(
            FindingCode::InFlightData,
            ALWAYS,
            &|old| baseline.saved[old].entry.is_some_and(|entry| entry.in_flight_bytes > 0),
            &|names| {
                format!(
                    "the unaligned checkpoint holds records that were in flight at {names}; a changed job may not be able to take them"
                )
            },
            "Upgrade from a savepoint, or accept the assumptions if the edges are unchanged.",
        );
        if let Some(hooks) =
            baseline.savepoint.map(|savepoint| &savepoint.master_states).filter(|hooks| !hooks.is_empty())
        {
            let message = format!(
                "the master hooks {} stored state, and a job's graph does not show its hooks",
                words::list(hooks)
            );
            let advice = "Accept the assumptions if the new job has the same hooks.";
            findings.push(Finding { refuses: ALWAYS, ..doubt(FindingCode::MasterState, message, advice) });
        }
        findings
    }
}

fn is_sure(certainty: Option<Certainty>) -> bool {
    matches!(certainty, Some(Certainty::Exact | Certainty::Proven))
}

fn doubt(code: FindingCode, message: String, advice: &'static str) -> Finding {
    Finding { certain: false, if_assumed: None, loses: ALWAYS, ..Finding::new(code, message, advice) }
}
