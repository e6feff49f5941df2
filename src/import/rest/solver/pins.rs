//! Guessing where the heads with uids join the traversal, and improving the guesses.

use super::{Member, Pin, Solver, Trace};
use crate::job::Partitioning;
use crate::unhash::Positions;

impl Solver<'_> {
    /// Pins one head after another, the earliest first, until the traversal reaches every member.
    pub(super) fn pin_until_complete(&mut self) -> Option<Trace> {
        loop {
            let trace = self.traverse();
            if trace.order.len() == self.members.len() {
                return Some(trace);
            }
            let mut taken = self.taken(&trace);
            let is_stuck = |&vertex: &usize| {
                let inputs = &self.vertices[vertex].inputs;
                let is_ready =
                    !inputs.is_empty() && inputs.iter().all(|&(input, _)| !trace.reached[input].is_empty());
                is_ready
                    && trace.reached[vertex].is_empty()
                    && trace.fitting[vertex].is_none()
                    && self.pins[vertex].is_none()
            };
            let stuck: Vec<usize> = (0..self.vertices.len()).filter(is_stuck).collect();
            if stuck.is_empty() || self.budget.is_spent() {
                return self.pin_all();
            }
            let candidates = stuck.into_iter().map(|vertex| {
                let owners = self.likely_owners(vertex, &mut taken);
                let position = |&owner: &usize| trace.position(owner);
                (owners.iter().map(position).max(), vertex, owners.into_iter().min_by_key(position))
            });
            let (_, vertex, owner) = candidates.min()?;
            self.pins[vertex] = owner.map(|owner| Pin { owner, after: self.children[owner].len() });
        }
    }

    /// The last resort: stops looking for positions, and pins every head that has no pin.
    fn pin_all(&mut self) -> Option<Trace> {
        let mut taken = vec![false; self.members.len()];
        for vertex in 0..self.vertices.len() {
            let owner = self.likely_owners(vertex, &mut taken).first().copied();
            self.pins[vertex] =
                self.pins[vertex].or(owner.map(|owner| Pin { owner, after: self.children[owner].len() }));
        }
        let is_complete = |trace: &Trace| trace.order.len() == trace.placed.len();
        Some(self.traverse()).filter(is_complete).or_else(|| {
            self.positions = Positions::default();
            Some(self.traverse()).filter(is_complete)
        })
    }

    /// For each member, whether it is known or guessed to feed some head.
    pub(super) fn taken(&self, trace: &Trace) -> Vec<bool> {
        let mut taken = vec![false; self.members.len()];
        for (fitting, pin) in trace.fitting.iter().zip(&self.pins) {
            match (fitting, pin) {
                (Some(inputs), _) => inputs.iter().for_each(|&(member, _)| taken[member] = true),
                (None, Some(pin)) => taken[pin.owner] = true,
                (None, None) => {}
            }
        }
        taken
    }

    /// The members of the chain `input` that can feed the head of `vertex`, to judge by their names.
    fn possible_owners(&self, input: usize, vertex: usize) -> Vec<usize> {
        let head = &self.members[self.head(vertex)];
        let can_feed =
            |member: &Member| if head.is_part { member.sink == head.sink } else { !member.is_sink };
        let members = || self.vertices[input].members.clone();
        let plausible: Vec<usize> = members().filter(|&member| can_feed(&self.members[member])).collect();
        if plausible.is_empty() { members().collect() } else { plausible }
    }

    /// For each input of a vertex, the member that probably feeds it: a loose end that feeds nothing yet,
    /// or else the last one that can.
    pub(super) fn likely_owners(&self, vertex: usize, taken: &mut [bool]) -> Vec<usize> {
        let owner = |&(input, _): &(usize, Partitioning)| {
            let possible = self.possible_owners(input, vertex);
            let loose_end = possible.iter().find(|&&member| self.is_loose_end(member) && !taken[member]);
            let owner = *loose_end.unwrap_or(&possible[possible.len() - 1]);
            taken[owner] = true;
            owner
        };
        self.vertices[vertex].inputs.iter().map(owner).collect()
    }

    /// Tries every other place for each head with a uid, and keeps what makes more heads fit.
    pub(super) fn improve(&mut self, best: &mut Trace) -> bool {
        let before = best.score();
        for member in best.order.clone() {
            let Member { vertex, parent, .. } = self.members[member];
            if parent.is_some() || best.fitting[vertex].is_some() || self.budget.is_spent() {
                continue;
            }
            if let Some(own) = self.sources.iter().position(|&source| source == vertex) {
                for other in own + 1..self.sources.len() {
                    self.sources.swap(own, other);
                    if best.fitting[self.sources[own]].is_some() || !self.keep_if_better(best) {
                        self.sources.swap(own, other);
                    }
                }
            }
            let owners =
                self.vertices[vertex].inputs.iter().map(|&(input, _)| self.possible_owners(input, vertex));
            for owner in owners.collect::<Vec<_>>().concat() {
                for after in 0..=self.children[owner].len() {
                    let old = self.pins[vertex].replace(Pin { owner, after });
                    if old == self.pins[vertex] || !self.keep_if_better(best) {
                        self.pins[vertex] = old;
                    }
                }
            }
        }
        best.score() > before
    }

    fn keep_if_better(&mut self, best: &mut Trace) -> bool {
        if self.budget.is_spent() {
            return false;
        }
        let trace = self.traverse();
        let is_better = trace.order.len() == best.order.len() && trace.score() > best.score();
        if is_better {
            *best = trace;
        }
        is_better
    }
}
