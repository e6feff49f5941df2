//! Failover regions. In a streaming job, these are the sets of subtasks that channels connect.

use super::{ExecutionVertex, Span, Wiring};
use crate::graph::DistributionPattern;

/// The region of every subtask. Regions are numbered in the order of their first subtasks.
pub(super) struct Regions {
    pub count: u32,
    /// For each vertex, where its subtasks start in `regions`.
    starts: Vec<u32>,
    regions: Vec<u32>,
}

impl Regions {
    pub fn of(vertices: &[ExecutionVertex]) -> Self {
        let mut starts = vec![0];
        for (index, vertex) in vertices.iter().enumerate() {
            starts.push(starts[index] + vertex.parallelism);
        }
        let mut sets = Sets { parents: (0..starts[vertices.len()]).collect() };
        // An all-to-all edge joins all subtasks of both its ends, which is done once for each vertex.
        let mut is_whole = vec![false; vertices.len()];
        for (to, vertex) in vertices.iter().enumerate() {
            for input in &vertex.inputs {
                let from = input.vertex;
                if input.pattern == DistributionPattern::AllToAll {
                    (is_whole[from], is_whole[to]) = (true, true);
                    sets.join(starts[from], starts[to]);
                    continue;
                }
                let wiring = Wiring::of(vertices, vertex, input);
                for reader in 0..vertex.parallelism {
                    let Span { first, last } = wiring.read_by(reader);
                    (first..=last).for_each(|read| sets.join(starts[from] + read, starts[to] + reader));
                }
            }
        }
        for vertex in (0..vertices.len()).filter(|&vertex| is_whole[vertex]) {
            (starts[vertex]..starts[vertex + 1]).for_each(|subtask| sets.join(starts[vertex], subtask));
        }
        let (count, regions) = sets.number();
        Self { count, starts, regions }
    }

    pub fn of_subtask(&self, vertex: usize, subtask: u32) -> u32 {
        self.regions[(self.starts[vertex] + subtask) as usize]
    }
}

/// Disjoint sets, in which no member's parent comes after it.
struct Sets {
    parents: Vec<u32>,
}

impl Sets {
    fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }

    /// How many sets there are, and the number of each member's.
    fn number(self) -> (u32, Vec<u32>) {
        let (mut count, mut numbers) = (0, self.parents);
        for member in 0..numbers.len() {
            let parent = numbers[member] as usize;
            numbers[member] = if parent == member { count } else { numbers[parent] };
            count += u32::from(parent == member);
        }
        (count, numbers)
    }
}
