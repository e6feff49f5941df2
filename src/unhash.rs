//! Tools for working back from generated IDs to the positions and inputs that made them.
//!
//! They rest on [`OperatorId::sketch`]: the sketch of a generated ID is that of its position's hash,
//! XORed with those of its inputs, in whatever order. So one lookup tests a choice of inputs against every
//! position, and the order of the inputs is searched only after a hit.

use rustc_hash::FxHashMap;

use crate::OperatorId;

/// A bound on the steps of a search, which makes its outcome the same on every machine.
pub struct Budget(usize);

impl Budget {
    pub fn new(steps: usize) -> Self {
        Self(steps)
    }

    /// Whether anything is left after these steps.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.0 = self.0.saturating_sub(steps);
        !self.is_spent()
    }

    /// Whether this many steps are left.
    pub fn covers(&self, steps: usize) -> bool {
        steps < self.0
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

/// Finds a position from the sketch of its hash.
#[derive(Default)]
pub struct Positions(FxHashMap<u64, usize>);

impl Positions {
    /// For the positions below `count`, with each of these numbers of chained outputs.
    pub fn new(count: usize, chained_outputs: impl IntoIterator<Item = usize>) -> Self {
        let mut positions = Self::default();
        for outputs in chained_outputs {
            if positions.find(OperatorId::of_position(0, outputs).sketch(), outputs).is_none() {
                let keys = (0..count)
                    .map(|position| key(OperatorId::of_position(position, outputs).sketch(), outputs));
                positions.0.extend(keys.zip(0..));
            }
        }
        positions
    }

    pub fn find(&self, sketch: u32, chained_outputs: usize) -> Option<usize> {
        self.0.get(&key(sketch, chained_outputs)).copied()
    }
}

fn key(sketch: u32, chained_outputs: usize) -> u64 {
    (chained_outputs as u64) << 32 | u64::from(sketch)
}

/// The order in which folding `inputs` into `start` gives `id`, as indices. Orders near the given one come first.
pub fn input_order(
    start: OperatorId,
    inputs: &[OperatorId],
    id: OperatorId,
    budget: &mut Budget,
) -> Option<Vec<usize>> {
    /// With more inputs, there are too many orders to try.
    const MOST_INPUTS: usize = 10;

    fn search(
        hash: OperatorId,
        inputs: &[OperatorId],
        order: &mut [usize],
        id: OperatorId,
        budget: &mut Budget,
    ) -> bool {
        if order.is_empty() {
            return hash == id;
        }
        for next in 0..order.len() {
            order.swap(0, next);
            if budget.spend(1) && search(hash.fold(inputs[order[0]]), inputs, &mut order[1..], id, budget) {
                return true;
            }
            order.swap(0, next);
        }
        false
    }

    let mut order: Vec<usize> = (0..inputs.len()).collect();
    for _ in 0..2 {
        if order.iter().fold(start, |hash, &input| hash.fold(inputs[input])) == id {
            return Some(order);
        }
        order.reverse();
    }
    (inputs.len() <= MOST_INPUTS && search(start, inputs, &mut order, id, budget)).then_some(order)
}
