//! Works out how the IDs in a savepoint were made from one another.
//!
//! A generated ID is the hash of a position, with the IDs of the inputs folded in, and a savepoint lists
//! every operator. So the search tries sets of entries as inputs, ever larger ones, and looks for an entry
//! and a position that go with them. [`crate::unhash`] says why that takes one lookup.

use rustc_hash::FxHashMap;

use super::SavepointEntry;
use crate::OperatorId;
use crate::unhash::{Budget, input_order};

/// How many chained outputs are tried for an operator that is not known to feed more.
const USUAL_OUTPUTS: usize = 8;
/// Up to this many inputs are looked for among all entries first, and more among those that feed nothing.
const USUAL_INPUTS: usize = 3;
const MOST_INPUTS: usize = 32;

/// How a generated ID was made.
#[derive(Clone, Debug)]
pub struct Derivation {
    pub position: usize,
    pub chained_outputs: usize,
    /// Indices of entries, in in-edge order.
    pub inputs: Vec<usize>,
    /// The last input is XORed in, so it and the result can trade places. Set if nothing says which is which.
    pub may_be_reversed: bool,
}

/// For each entry, how its ID was made. None if it has a uid, or was not found within `steps`.
pub fn derivations(entries: &[SavepointEntry], steps: usize) -> Vec<Option<Derivation>> {
    let mut search = Search {
        entries,
        sketches: entries.iter().map(|entry| entry.id.sketch()).collect(),
        found: vec![None; entries.len()],
        places: FxHashMap::default(),
        open: Vec::new(),
        filter: Filter::default(),
        budget: Budget::new(steps),
    };
    let usual = (0..=USUAL_INPUTS).map(|inputs| (inputs, false));
    let wide = |only_ends| (USUAL_INPUTS + 1..=MOST_INPUTS).map(move |inputs| (inputs, only_ends));
    // Only once single inputs are found is it known who may have many chained outputs, hence 0 and 1 twice.
    for (inputs, only_ends) in
        [(0, false), (1, false)].into_iter().chain(usual).chain(wide(true)).chain(wide(false))
    {
        search.pass(inputs, only_ends);
    }
    search.oriented()
}

struct Search<'a> {
    entries: &'a [SavepointEntry],
    sketches: Vec<u32>,
    /// For each position, an entry and its derivation, which may be the wrong way round.
    found: Vec<Option<(usize, Derivation)>>,
    /// The positions that are not found yet, with a number of chained outputs, by the sketch of their hash.
    places: FxHashMap<u32, (usize, usize)>,
    /// The entries that may yet turn out to be made from others.
    open: Vec<usize>,
    filter: Filter,
    budget: Budget,
}

impl Search<'_> {
    /// Tries every set of this many inputs, if the budget allows.
    fn pass(&mut self, inputs: usize, only_ends: bool) {
        let known = self.oriented();
        let mut outputs = vec![0; known.len()];
        known
            .iter()
            .flatten()
            .flat_map(|derivation| &derivation.inputs)
            .for_each(|&input| outputs[input] += 1);
        let is_open = |&entry: &usize| {
            self.entries[entry].uid.is_none()
                && known[entry].as_ref().is_none_or(|known| known.may_be_reversed)
        };
        self.open = (0..known.len()).filter(is_open).collect();
        let mut pool: Vec<usize> =
            (0..known.len()).filter(|&entry| !only_ends || outputs[entry] == 0).collect();
        // A program mostly lists a union's inputs in the order that it declared them.
        crate::sort::by_key(&mut pool, |&entry| known[entry].as_ref().map(|known| known.position));
        if self.open.is_empty() || !self.budget.covers(subsets(pool.len(), inputs)) {
            return;
        }
        let widest = self.open.iter().map(|&entry| outputs[entry] + 1).max().unwrap_or(0);
        self.list_places(widest.max(USUAL_OUTPUTS));
        self.filter = Filter::default();
        let targets = self.places.len() * self.open.len();
        if inputs > 1 && targets < Filter::BITS / 4 && self.budget.spend(targets) {
            let sketches = self.open.iter().map(|&entry| self.sketches[entry]);
            self.filter =
                Filter::of(sketches.flat_map(|entry| self.places.keys().map(move |place| place ^ entry)));
        }
        self.choose(&pool, inputs, &mut Vec::new(), 0);
    }

    fn list_places(&mut self, most_outputs: usize) {
        self.places.clear();
        for position in (0..self.found.len()).filter(|&position| self.found[position].is_none()) {
            // A chained output comes after its input.
            for outputs in 0..=most_outputs.min(self.found.len() - 1 - position) {
                if self.budget.spend(8 + outputs) {
                    self.places
                        .insert(OperatorId::of_position(position, outputs).sketch(), (position, outputs));
                }
            }
        }
    }

    /// Adds `more` entries of `pool` to those `chosen`, whose sketches make `sketch`, in every way.
    fn choose(&mut self, pool: &[usize], more: usize, chosen: &mut Vec<usize>, sketch: u32) {
        if more == 0 {
            return self.try_inputs(chosen, sketch);
        }
        if self.open.is_empty() || !self.budget.spend(pool.len()) {
            return;
        }
        for (index, &entry) in pool[..(pool.len() + 1).saturating_sub(more)].iter().enumerate() {
            let sketch = sketch ^ self.sketches[entry];
            if more > 1 || self.filter.may_hold(sketch) {
                chosen.push(entry);
                self.choose(&pool[index + 1..], more - 1, chosen, sketch);
                chosen.pop();
            }
        }
    }

    fn try_inputs(&mut self, inputs: &[usize], sketch: u32) {
        if !self.budget.spend(self.open.len()) {
            return;
        }
        for index in 0..self.open.len() {
            let entry = self.open[index];
            match self.places.get(&(sketch ^ self.sketches[entry])) {
                Some(&(position, _)) if self.found[position].is_some() || inputs.contains(&entry) => {}
                Some(&(position, outputs)) => {
                    self.found[position] = self.confirm(entry, position, outputs, inputs)
                }
                None => {}
            }
        }
    }

    /// Two edges from one input cancel out in a sketch, so those are tried too.
    fn confirm(
        &mut self,
        entry: usize,
        position: usize,
        outputs: usize,
        inputs: &[usize],
    ) -> Option<(usize, Derivation)> {
        let start = OperatorId::of_position(position, outputs);
        let doubles = (0..self.entries.len()).filter(|&other| other != entry && inputs.len() <= USUAL_INPUTS);
        [None].into_iter().chain(doubles.map(Some)).find_map(|double| {
            let inputs: Vec<usize> = inputs.iter().copied().chain(double).chain(double).collect();
            let ids: Vec<OperatorId> = inputs.iter().map(|&input| self.entries[input].id).collect();
            let order = input_order(start, &ids, self.entries[entry].id, &mut self.budget)?;
            let inputs = order.into_iter().map(|index| inputs[index]).collect();
            Some((entry, Derivation { position, chained_outputs: outputs, inputs, may_be_reversed: false }))
        })
    }

    /// For each entry, its derivation. Of a result and its last input, the one that was there before is the input.
    fn oriented(&self) -> Vec<Option<Derivation>> {
        let mut mentions = vec![0; self.entries.len()];
        for (entry, derivation) in self.found.iter().flatten() {
            derivation.inputs.iter().chain([entry]).for_each(|&entry| mentions[entry] += 1);
        }
        let mut was_there: Vec<bool> = self.entries.iter().map(|entry| entry.uid.is_some()).collect();
        let mut derivations = vec![None; self.entries.len()];
        for (mut entry, mut derivation) in self.found.iter().flatten().cloned() {
            let is_chained = derivation.chained_outputs > 0;
            if let Some((last, others)) = derivation.inputs.split_last_mut() {
                others.iter().for_each(|&input| was_there[input] = true);
                // People give uids to sources and to what holds state, and a path is more common than a fork.
                let seniority = |index: usize| {
                    let (entry, leads_on) = (&self.entries[index], mentions[index] > 1);
                    let is_source = entry.coordinator_state_bytes.is_some();
                    (was_there[index], is_source, is_chained && !leads_on, entry.has_state(), !leads_on)
                };
                if seniority(entry) > seniority(*last) {
                    std::mem::swap(&mut entry, last);
                }
                derivation.may_be_reversed = !std::mem::replace(&mut was_there[*last], true);
            }
            was_there[entry] = true;
            derivations[entry] = Some(derivation);
        }
        derivations
    }
}

/// How many ways there are to choose `size` of `count`, or a huge number.
fn subsets(count: usize, size: usize) -> usize {
    let ways = (0..size.min(count.saturating_sub(size)))
        .try_fold(1, |ways: usize, n| Some(ways.checked_mul(count - n)? / (n + 1)));
    ways.filter(|_| size <= count).unwrap_or(usize::MAX)
}

/// A set of sketches that may say yes wrongly. The default holds everything.
#[derive(Default)]
struct Filter(Vec<u64>);

impl Filter {
    const BITS: usize = 1 << 24;

    fn of(sketches: impl Iterator<Item = u32>) -> Self {
        let mut words = vec![0; Self::BITS / 64];
        sketches.for_each(|sketch| words[sketch as usize % Self::BITS / 64] |= 1 << (sketch % 64));
        Self(words)
    }

    #[inline]
    fn may_hold(&self, sketch: u32) -> bool {
        self.0.get(sketch as usize % Self::BITS / 64).is_none_or(|word| word >> (sketch % 64) & 1 == 1)
    }
}
