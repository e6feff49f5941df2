//! The JobGraph: one vertex for each chain.

use serde::Serialize;
use tsify::Tsify;

use super::Graph;
use crate::OperatorId;
use crate::job::Partitioning;

/// A chain of operators, which runs as one task.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct JobVertex<'a> {
    /// The ID of the chain's head, unless it is withheld. This is the ID that Flink's web UI shows.
    pub id: Option<OperatorId>,
    /// Flink's name for the chain: `A -> (B, C)`.
    pub name: String,
    /// The number of subtasks.
    pub parallelism: i32,
    /// The max parallelism that is configured for the chain's head.
    pub max_parallelism: Option<i32>,
    /// The name of the slot sharing group.
    pub slot_sharing_group: &'a str,
    /// One for each in-edge of the chain's head.
    pub inputs: Vec<VertexInput>,
}

/// An edge into a vertex.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct VertexInput {
    /// The ID of the upstream vertex, unless it is withheld.
    pub vertex: Option<OperatorId>,
    /// The partitioning in Flink's words, such as `HASH`.
    pub ship_strategy: &'static str,
    /// How the subtasks are wired.
    pub pattern: DistributionPattern,
}

/// How the subtasks of two vertices are wired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum DistributionPattern {
    /// Each subtask to one or a few.
    Pointwise,
    /// Each subtask to all.
    AllToAll,
}

impl From<Partitioning> for DistributionPattern {
    fn from(partitioning: Partitioning) -> Self {
        match partitioning {
            Partitioning::Forward | Partitioning::Rescale => Self::Pointwise,
            _ => Self::AllToAll,
        }
    }
}

impl<'a> Graph<'a> {
    /// The operators that head a chain, in declaration order.
    pub fn heads(&self) -> impl Iterator<Item = usize> {
        self.operators().filter(|&operator| self.chains.is_head(operator))
    }

    /// For each operator, the index of its chain among [`heads`](Self::heads).
    pub fn vertex_indices(&self) -> Vec<usize> {
        let mut indices = vec![0; self.stream.nodes.len()];
        self.heads().enumerate().for_each(|(index, head)| indices[head] = index);
        self.operators().map(|operator| indices[self.chains.head(operator)]).collect()
    }

    /// The operators that are chained directly behind `operator`, in out-edge order.
    pub fn chained_behind(&self, operator: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.stream.outputs.of(operator).iter().copied().filter(|&target| !self.chains.is_head(target))
    }

    /// The vertex of the chain that starts at `head`.
    pub fn vertex(&self, head: usize) -> JobVertex<'a> {
        let node = &self.stream.nodes[head];
        let inputs = self.stream.in_edges(head).iter().map(|edge| VertexInput {
            vertex: self.vertex_id(edge.source),
            ship_strategy: edge.partitioning.ship_strategy(),
            pattern: edge.partitioning.into(),
        });
        JobVertex {
            id: self.id(head),
            name: self.chain_name(head),
            parallelism: node.parallelism,
            max_parallelism: node.max_parallelism,
            slot_sharing_group: node.slot_sharing_group(),
            inputs: inputs.collect(),
        }
    }

    /// Flink's name for the chain that starts at `head`.
    pub fn chain_name(&self, head: usize) -> String {
        enum Piece {
            Operator(usize),
            Text(&'static str),
        }

        if self.chains.chained_outputs(head) == 0 {
            return self.stream.name(head).into_owned();
        }
        let mut name = String::with_capacity(64);
        let mut pending = vec![Piece::Operator(head)];
        while let Some(piece) = pending.pop() {
            let operator = match piece {
                Piece::Operator(operator) => operator,
                Piece::Text(text) => {
                    name += text;
                    continue;
                }
            };
            name.extend(self.stream.name_parts(operator));
            match self.chains.chained_outputs(operator) {
                0 => {}
                1 => name += " -> ",
                _ => {
                    name += " -> (";
                    pending.push(Piece::Text(")"));
                }
            }
            for (index, target) in self.chained_behind(operator).rev().enumerate() {
                if index > 0 {
                    pending.push(Piece::Text(", "));
                }
                pending.push(Piece::Operator(target));
            }
        }
        name
    }
}
