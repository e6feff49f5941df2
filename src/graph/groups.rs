use std::ops::Index;

/// Lists of indices, one for each key, in two allocations.
#[derive(Clone, Debug)]
pub struct Groups {
    starts: Vec<usize>,
    items: Vec<usize>,
}

impl Groups {
    /// Groups `(key, item)` pairs by their key, which is below `keys`. A group keeps its items' order.
    pub fn new(keys: usize, pairs: &[(usize, usize)]) -> Self {
        let mut starts = vec![0; keys + 1];
        for &(key, _) in pairs {
            starts[key] += 1;
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        // Each start is now its group's end, and moves back as the group is filled from behind.
        let mut items = vec![0; pairs.len()];
        for &(key, item) in pairs.iter().rev() {
            starts[key] -= 1;
            items[starts[key]] = item;
        }
        Self { starts, items }
    }
}

impl Index<usize> for Groups {
    type Output = [usize];

    #[inline(always)]
    fn index(&self, key: usize) -> &[usize] {
        &self.items[self.starts[key]..self.starts[key + 1]]
    }
}
