//! Which subtasks an edge connects.

use super::{ExecutionInput, ExecutionVertex, Span};
use crate::graph::DistributionPattern;

/// The channels of an edge. If it is pointwise, each subtask of the narrower end has a run of the wider end's.
#[derive(Clone, Copy)]
pub(crate) struct Wiring {
    pattern: DistributionPattern,
    upstream: u32,
    downstream: u32,
}

impl Wiring {
    pub fn of(vertices: &[ExecutionVertex], vertex: &ExecutionVertex, input: &ExecutionInput) -> Self {
        Self {
            pattern: input.pattern,
            upstream: vertices[input.vertex].parallelism,
            downstream: vertex.parallelism,
        }
    }

    /// The upstream subtasks that a downstream subtask reads.
    pub fn read_by(self, subtask: u32) -> Span {
        if self.pattern == DistributionPattern::AllToAll {
            return (0..self.upstream).into();
        }
        let scaled =
            |index: u32| (u64::from(index) * u64::from(self.upstream) / u64::from(self.downstream)) as u32;
        let first = scaled(subtask);
        (first..scaled(subtask + 1).max(first + 1)).into()
    }
}
