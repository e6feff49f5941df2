//! Recovers Flink's traversal from the IDs of the chains' heads.
//!
//! Inside chains, the order of the traversal follows from their trees. What is open is when each head
//! cuts in. A generated ID tells: once the operators that feed a head have their IDs, only one position
//! gives the head's real ID. So a job without uids is solved in one pass, with no guess.
//!
//! A head that no position fits is taken to have a uid. When it was visited is then a guess, a [`Pin`],
//! and pins are moved for as long as that makes more of the other heads fit.

mod pins;
mod traversal;

use std::ops::Range;

use crate::OperatorId;
use crate::graph::Groups;
use crate::job::Partitioning;
use crate::unhash::{Budget, Positions};

/// The steps that one plan may take. They are used up in about a third of a second.
const BUDGET: usize = 40_000_000;

/// The chains of a job.
#[derive(Default)]
pub struct Puzzle {
    pub vertices: Vec<Vertex>,
    pub members: Vec<Member>,
}

pub struct Vertex {
    pub id: OperatorId,
    /// Its operators, the head first.
    pub members: Range<usize>,
    /// The upstream vertices, in no meaningful order.
    pub inputs: Vec<(usize, Partitioning)>,
}

pub struct Member {
    pub vertex: usize,
    pub parent: Option<usize>,
    /// Whether its name suggests that it feeds nothing.
    pub is_sink: bool,
    /// The name of the `sinkTo` sink that its name says it belongs to.
    pub sink: Option<String>,
    /// Whether it follows that sink's writer.
    pub is_part: bool,
}

/// The members that feed a member, in in-edge order.
type Inputs = Vec<(usize, Partitioning)>;

pub struct Solution {
    /// The members in the order of the traversal.
    pub order: Vec<usize>,
    pub inputs: Vec<Inputs>,
    /// For each vertex, whether its ID is a generated one that the solution reproduces.
    pub fits: Vec<bool>,
}

/// Where a head with a uid joins the queue: from `owner`, after that many of its chained outputs.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Pin {
    owner: usize,
    after: usize,
}

impl Puzzle {
    /// None if some vertex cannot be reached from a source.
    pub fn solve(&self) -> Option<Solution> {
        let mut solver = Solver::new(self);
        let mut best = solver.pin_until_complete()?;
        while solver.improve(&mut best) {}
        Some(solver.into_solution(best))
    }
}

struct Solver<'a> {
    vertices: &'a [Vertex],
    members: &'a [Member],
    children: Groups,
    /// For each vertex, the vertices that it feeds.
    consumers: Groups,
    positions: Positions,
    /// The sources, in the order in which those with a uid fill the positions that the others leave.
    /// It starts as the plan's order, which tends to be the true one.
    sources: Vec<usize>,
    pins: Vec<Option<Pin>>,
    budget: Budget,
}

/// One traversal, as far as it got.
struct Trace {
    order: Vec<usize>,
    /// For each member that was reached, its position and ID.
    placed: Vec<Option<(usize, OperatorId)>>,
    /// For each vertex, its members that were reached.
    reached: Vec<Vec<usize>>,
    /// For each vertex whose ID was reproduced, the inputs that do it.
    fitting: Vec<Option<Inputs>>,
    /// For each position, the vertex whose head is known to have it.
    due: Vec<Option<usize>>,
}

impl Trace {
    fn score(&self) -> usize {
        self.fitting.iter().flatten().count()
    }

    fn position(&self, member: usize) -> usize {
        self.placed[member].map_or(usize::MAX, |(position, _)| position)
    }

    fn id(&self, member: usize) -> OperatorId {
        self.placed[member].expect("only members that were reached are inputs").1
    }
}

impl<'a> Solver<'a> {
    fn new(Puzzle { vertices, members }: &'a Puzzle) -> Self {
        let parents: Vec<_> =
            members.iter().zip(0..).filter_map(|(member, index)| Some((member.parent?, index))).collect();
        let children = Groups::new(members.len(), &parents);
        let mut feeds: Vec<_> = (vertices.iter().zip(0..))
            .flat_map(|(vertex, index)| vertex.inputs.iter().map(move |&(input, _)| (input, index)))
            .collect();
        feeds.dedup();
        Self {
            positions: Positions::new(
                members.len(),
                vertices.iter().map(|vertex| children[vertex.members.start].len()),
            ),
            consumers: Groups::new(vertices.len(), &feeds),
            sources: (0..vertices.len()).filter(|&vertex| vertices[vertex].inputs.is_empty()).collect(),
            pins: vec![None; vertices.len()],
            budget: Budget::new(BUDGET),
            vertices,
            members,
            children,
        }
    }

    fn head(&self, vertex: usize) -> usize {
        self.vertices[vertex].members.start
    }

    /// Whether a member ends its chain without being a sink, so that it surely feeds another.
    fn is_loose_end(&self, member: usize) -> bool {
        self.children[member].is_empty() && !self.members[member].is_sink
    }

    fn into_solution(self, trace: Trace) -> Solution {
        let mut taken = self.taken(&trace);
        let chained = |member: &Member| {
            member.parent.map(|parent| (parent, Partitioning::Forward)).into_iter().collect()
        };
        let mut inputs: Vec<Inputs> = self.members.iter().map(chained).collect();
        for (index, vertex) in self.vertices.iter().enumerate() {
            inputs[vertex.members.start] = trace.fitting[index].clone().unwrap_or_else(|| {
                let pinned = self.pins[index].map(|pin| pin.owner);
                pinned.inspect(|&owner| taken[owner] = false);
                let mut owners = self.likely_owners(index, &mut taken);
                if let Some(pinned) = pinned.filter(|pinned| !owners.contains(pinned)) {
                    let slot =
                        vertex.inputs.iter().position(|&(input, _)| input == self.members[pinned].vertex);
                    owners[slot.unwrap_or_default()] = pinned;
                }
                owners
                    .into_iter()
                    .zip(&vertex.inputs)
                    .map(|(owner, &(_, partitioning))| (owner, partitioning))
                    .collect()
            });
        }
        Solution { fits: trace.fitting.iter().map(Option::is_some).collect(), order: trace.order, inputs }
    }
}
