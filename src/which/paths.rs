//! Finds the path from a source to an operator, from the operator's ID alone.
//!
//! An operator with one input has its input's ID, XORed with a term that depends only on its own position and
//! chained outputs. So the ID at the end of a path is an XOR of terms, and Gaussian elimination over its 128 bits
//! says of which. An ID that merely happens to be such an XOR does not give a path, in which no position repeats:
//! the odds that one does are below one in a billion.

use crate::OperatorId;
use crate::unhash::Budget;

/// An operator on a path.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub position: usize,
    pub chained_outputs: usize,
}

/// Where a path starts.
#[derive(Clone, Copy, Debug)]
pub enum Start {
    /// At its first step.
    Source,
    /// Just before that, at the operator with this ID.
    Uid(OperatorId),
}

/// Operators without uids, each the last input of the next.
#[derive(Clone, Debug)]
pub struct Path {
    pub start: Start,
    /// Never empty.
    pub steps: Vec<Step>,
    /// The position of the step that has another input before the path's.
    pub join: Option<usize>,
}

/// The operators that one elimination covers: `(sources, positions, most chained outputs)`. Each has about 124 terms.
const SPACES: [(usize, usize, usize); 3] = [(4, 37, 2), (8, 55, 1), (4, 22, 4)];
/// A join is tried at the positions below the first number, with a first input at one below the second.
const JOINS: (usize, usize) = (16, 7);
/// In eliminations. It covers the joins of about twenty IDs that have no answer.
const BUDGET: usize = 1_000_000;

pub struct Search {
    spaces: [Space; 3],
    uids: Vec<OperatorId>,
    budget: Budget,
}

impl Search {
    /// For paths that start at a source, or at an operator with one of these IDs.
    pub fn new(uids: Vec<OperatorId>) -> Self {
        Self { spaces: SPACES.map(Space::new), uids, budget: Budget::new(BUDGET) }
    }

    pub fn find(&mut self, id: OperatorId) -> Option<Path> {
        let solve = |start| self.spaces.iter().find_map(|space| space.solve(id.word(), start));
        let uids = if self.budget.spend(self.uids.len() * SPACES.len()) { &self.uids[..] } else { &[] };
        let mut starts = [Start::Source].into_iter().chain(uids.iter().copied().map(Start::Uid));
        starts.find_map(solve).or_else(|| self.through_join(id))
    }

    /// A first input is multiplied once more, so it is no mere term, and has to be tried.
    fn through_join(&mut self, id: OperatorId) -> Option<Path> {
        let mut first_inputs = self.uids.clone();
        for position in 0..JOINS.0 {
            for chained_outputs in 0..=1 {
                if !self.budget.spend(first_inputs.len()) {
                    return None;
                }
                let hash = OperatorId::of_position(position, chained_outputs);
                for &first in &first_inputs {
                    let rest = id.word() ^ term(hash.fold(first));
                    let Some(mut path) = self.spaces[0].solve(rest, Start::Source) else { continue };
                    let index = path.steps.partition_point(|step| step.position < position);
                    if index > 0 && path.steps.get(index).is_none_or(|step| step.position > position) {
                        path.steps.insert(index, Step { position, chained_outputs });
                        return Some(Path { join: Some(position), ..path });
                    }
                }
            }
            if position < JOINS.1 {
                let earlier = first_inputs.split_off(self.uids.len());
                for hash in [0, 1].map(|outputs| OperatorId::of_position(position, outputs)) {
                    first_inputs.extend((position < 3).then_some(hash));
                    first_inputs.extend(earlier.iter().map(|&input| hash.fold(input)));
                }
                first_inputs.extend(earlier);
            }
        }
        None
    }
}

/// What an operator with this hash so far XORs into the ID of its last input.
fn term(hash: OperatorId) -> u128 {
    hash.fold(OperatorId::from_bytes([0; 16])).word()
}

/// A set of terms, reduced so that it can be solved for.
struct Space {
    /// What each term stands for, and whether that is a source. In the order of positions.
    terms: Vec<(Step, bool)>,
    /// For each leading bit, an XOR of terms that has it, and the set of those terms.
    rows: [(u128, u128); 128],
}

impl Space {
    fn new((sources, positions, most_outputs): (usize, usize, usize)) -> Self {
        let mut space = Self { terms: Vec::new(), rows: [(0, 0); 128] };
        for position in 0..positions {
            for chained_outputs in 0..=most_outputs {
                let hash = OperatorId::of_position(position, chained_outputs);
                for (value, is_source, exists) in
                    [(hash.word(), true, position < sources), (term(hash), false, position > 0)]
                {
                    if exists {
                        let (rest, terms) = space.reduce(value);
                        if let Some(bit) = rest.checked_ilog2() {
                            space.rows[bit as usize] = (rest, terms | 1 << space.terms.len());
                        }
                        space.terms.push((Step { position, chained_outputs }, is_source));
                    }
                }
            }
        }
        space
    }

    /// What is left of `value` after XORing out all that can be, and the terms that were.
    fn reduce(&self, mut value: u128) -> (u128, u128) {
        let mut terms = 0;
        while let Some(row) =
            value.checked_ilog2().map(|bit| self.rows[bit as usize]).filter(|row| row.0 != 0)
        {
            (value, terms) = (value ^ row.0, terms ^ row.1);
        }
        (value, terms)
    }

    fn solve(&self, value: u128, start: Start) -> Option<Path> {
        let (rest, chosen) = self.reduce(match start {
            Start::Source => value,
            Start::Uid(id) => value ^ id.word(),
        });
        let mut steps: Vec<Step> = Vec::new();
        for (index, &(step, is_source)) in self.terms.iter().enumerate().take_while(|_| rest == 0) {
            if chosen >> index & 1 == 1 {
                let must_be_source = steps.is_empty() && matches!(start, Start::Source);
                if is_source != must_be_source
                    || steps.last().is_some_and(|last| last.position == step.position)
                {
                    return None;
                }
                steps.push(step);
            }
        }
        (!steps.is_empty()).then_some(Path { start, steps, join: None })
    }
}
