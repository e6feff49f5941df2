//! One traversal with the pins as they are, which finds the position of each head that has a generated ID.

use std::collections::VecDeque;

use super::{Inputs, Member, Pin, Solver, Trace, Vertex};
use crate::graph::Groups;
use crate::job::Partitioning;
use crate::{OperatorId, unhash};

/// What placing one operator costs, in steps.
const PLACING: usize = 12;
/// With more ways than this to choose the operators that feed a head, only the ends of chains are tried.
const MOST_COMBINATIONS: usize = 100_000;

impl Solver<'_> {
    pub(super) fn traverse(&mut self) -> Trace {
        let count = self.members.len();
        self.budget.spend(count * PLACING);
        let mut trace = Trace {
            order: Vec::with_capacity(count),
            placed: vec![None; count],
            reached: vec![Vec::new(); self.vertices.len()],
            fitting: vec![None; self.vertices.len()],
            due: vec![None; count],
        };
        for index in 0..self.sources.len() {
            self.try_inputs(&mut trace, self.sources[index], &[]);
        }
        let pinned: Vec<_> = self
            .pins
            .iter()
            .zip(0..)
            .filter_map(|(pin, vertex)| Some((pin.as_ref()?.owner, vertex)))
            .collect();
        let pinned = Groups::new(count, &pinned);

        let mut queue: VecDeque<usize> = self.sources.iter().map(|&vertex| self.head(vertex)).collect();
        for position in 0..count {
            let is_waiting = |&member: &usize| {
                let Member { vertex, parent, .. } = self.members[member];
                parent.is_some() || trace.fitting[vertex].is_none()
            };
            let due = trace.due[position].map(|vertex| self.head(vertex));
            let Some(member) = due.or_else(|| std::iter::from_fn(|| queue.pop_front()).find(is_waiting))
            else {
                break;
            };
            let Member { vertex, parent, .. } = self.members[member];
            let children = &self.children[member];
            let generated = |parent| OperatorId::of_position(position, children.len()).fold(trace.id(parent));
            trace.placed[member] = Some((position, parent.map_or(self.vertices[vertex].id, generated)));
            trace.order.push(member);
            trace.reached[vertex].push(member);

            for after in 0..=children.len() {
                let joins_here = |&&vertex: &&usize| self.pins[vertex] == Some(Pin { owner: member, after });
                queue.extend(pinned[member].iter().filter(joins_here).map(|&vertex| self.head(vertex)));
                queue.extend(children.get(after));
            }
            for index in 0..self.consumers[vertex].len() {
                self.probe(&mut trace, self.consumers[vertex][index], member);
            }
        }
        trace
    }

    /// Tries each choice of inputs for the head of `vertex` that has the member just placed in it.
    fn probe(&mut self, trace: &mut Trace, vertex: usize, newest: usize) {
        let inputs = &self.vertices[vertex].inputs;
        let is_open = trace.fitting[vertex].is_none() && trace.reached[vertex].is_empty();
        // The last input is the likeliest to be missing.
        if !is_open || inputs.iter().rev().any(|&(input, _)| trace.reached[input].is_empty()) {
            return;
        }
        let own_slot = inputs.iter().position(|&(input, _)| input == self.members[newest].vertex);
        let mut options: Vec<Vec<usize>> = (inputs.iter().zip(0..))
            .map(
                |(&(input, _), slot)| {
                    if Some(slot) == own_slot { vec![newest] } else { trace.reached[input].clone() }
                },
            )
            .collect();
        if options.iter().fold(1, |product: usize, members| product.saturating_mul(members.len()))
            > MOST_COMBINATIONS
        {
            for members in &mut options {
                if members.iter().any(|&member| self.is_loose_end(member)) {
                    members.retain(|&member| self.is_loose_end(member));
                }
            }
        }
        if options.iter().any(Vec::is_empty) {
            return;
        }

        // Counts through the choices like an odometer, the likelier, later members first.
        let mut dials: Vec<usize> = options.iter().map(|members| members.len() - 1).collect();
        let mut choice: Vec<usize> =
            options.iter().zip(&dials).map(|(members, &dial)| members[dial]).collect();
        for _ in 0..MOST_COMBINATIONS {
            if self.try_inputs(trace, vertex, &choice) || !self.budget.spend(choice.len()) {
                return;
            }
            let Some(turning) = dials.iter().position(|&dial| dial > 0) else { return };
            for slot in 0..=turning {
                dials[slot] = dials[slot].checked_sub(1).unwrap_or(options[slot].len() - 1);
                choice[slot] = options[slot][dials[slot]];
            }
        }
    }

    /// Books the head's position, if one gives its ID with these members, one for each input.
    fn try_inputs(&mut self, trace: &mut Trace, vertex: usize, members: &[usize]) -> bool {
        let Vertex { id, inputs, .. } = &self.vertices[vertex];
        let chained_outputs = self.children[self.head(vertex)].len();
        let sketch = members.iter().fold(id.sketch(), |sketch, &member| sketch ^ trace.id(member).sketch());
        let is_free = |&position: &usize| position >= trace.order.len() && trace.due[position].is_none();
        let Some(position) = self.positions.find(sketch, chained_outputs).filter(is_free) else {
            return false;
        };

        let mut inputs: Inputs =
            members.iter().zip(inputs).map(|(&member, &(_, partitioning))| (member, partitioning)).collect();
        let start = OperatorId::of_position(position, chained_outputs);
        let id_of = |&(member, _): &(usize, Partitioning)| trace.id(member);
        if inputs.iter().map(id_of).fold(start, OperatorId::fold) != *id {
            // The plan's order is not it. Next likeliest is the order in which the inputs were visited.
            crate::sort::by_key(&mut inputs, |&(member, _)| trace.position(member));
            let ids: Vec<OperatorId> = inputs.iter().map(id_of).collect();
            let Some(order) = unhash::input_order(start, &ids, *id, &mut self.budget) else { return false };
            inputs = order.into_iter().map(|index| inputs[index]).collect();
        }
        trace.due[position] = Some(vertex);
        trace.fitting[vertex] = Some(inputs);
        true
    }
}
