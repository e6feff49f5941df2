//! Recovers Flink's traversal from the IDs of the chains' heads.
//!
//! Inside chains, the order of the traversal follows from their trees. What is open is when each head
//! cuts in. A generated ID tells: once the operators that feed a head have their IDs, only one position
//! gives the head's real ID. So a job without uids is solved in one pass, with no guess.
//!
//! A head that no position fits is taken to have a uid. When it was visited is then a guess, a [`Pin`],
//! and pins are moved for as long as that makes more of the other heads fit.

use std::collections::VecDeque;
use std::ops::Range;

use crate::OperatorId;
use crate::graph::Groups;
use crate::job::Partitioning;
use crate::unhash::{self, Budget, Positions};

/// The steps that one plan may take. They are used up in about a third of a second.
const BUDGET: usize = 40_000_000;
/// What placing one operator costs, in steps.
const PLACING: usize = 12;
/// With more ways than this to choose the operators that feed a head, only the ends of chains are tried.
const MOST_COMBINATIONS: usize = 100_000;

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

    fn traverse(&mut self) -> Trace {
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

    /// Pins one head after another, the earliest first, until the traversal reaches every member.
    fn pin_until_complete(&mut self) -> Option<Trace> {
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
    fn taken(&self, trace: &Trace) -> Vec<bool> {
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
    fn likely_owners(&self, vertex: usize, taken: &mut [bool]) -> Vec<usize> {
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
    fn improve(&mut self, best: &mut Trace) -> bool {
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
