//! The REST API's `/jobs/:id/plan` and `/jobs/:id`.
//!
//! They show each chain and the ID of its head, but not which operator of a chain feeds an edge, nor the
//! order of sources, out-edges and in-edges. The [`solver`] gets those back from the IDs.

mod chain_text;
mod entities;
mod solver;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::names::{self, SqlOperator};
use super::plan::{self, PlanOperator};
use crate::evidence::impose;
use crate::graph::{Graph, Groups};
use crate::job::{Input, NodeGuess, Partitioning, Role};
use crate::{Error, Job, OperatorId, Release, Result};
use solver::{Member, Puzzle, Solution, Vertex};

/// Either answer, or the plan inside one.
#[derive(Deserialize)]
struct Answer {
    plan: Option<Box<Answer>>,
    name: Option<String>,
    #[serde(rename = "type")]
    mode: Option<String>,
    #[serde(default)]
    nodes: Vec<Item>,
    #[serde(default)]
    vertices: Vec<Item>,
}

/// A node of the plan, an input of one, or an entry of `vertices`.
#[derive(Deserialize)]
#[serde(expecting = "a vertex")]
struct Item {
    id: OperatorId,
    name: Option<String>,
    description: Option<String>,
    parallelism: Option<i32>,
    ship_strategy: Option<String>,
    exchange: Option<String>,
    #[serde(default)]
    inputs: Vec<Item>,
}

fn damaged(cause: String) -> Error {
    Error::Import(format!("this REST plan is not as Flink serves it: {cause}"))
}

pub fn read(json: &str, flink: Option<Release>) -> Result<Job> {
    let mut answer: Answer = crate::json::from_str(json).map_err(|error| damaged(error.to_string()))?;
    let details = std::mem::take(&mut answer.vertices);
    let Answer { name, mode, nodes, .. } = answer.plan.take().map_or(answer, |plan| *plan);
    let blocks =
        nodes.iter().flat_map(|node| &node.inputs).any(|input| input.exchange.as_deref() == Some("blocking"));
    if blocks || mode.as_deref() == Some("BATCH") {
        return Err(plan::batch("the REST plan of a batch job"));
    }
    if nodes.is_empty() {
        return Err(Error::Import(
            "this REST plan has no nodes; fetch it again once the job is running".into(),
        ));
    }

    let (puzzle, mut operators) = take_apart(&nodes, &details)?;
    let solution = puzzle.solve().ok_or_else(|| damaged("its vertices form a cycle".into()))?;
    let order = declaration_order(&solution);
    let mut ranks = vec![0; order.len()];
    order.iter().enumerate().for_each(|(rank, &member)| ranks[member] = rank);
    for (member, operator) in operators.iter_mut().enumerate() {
        operator.id = (ranks[member] + 1).to_string();
        operator.inputs =
            solution.inputs[member].iter().map(|&(from, partitioning)| (ranks[from], partitioning)).collect();
    }
    let operators: Vec<PlanOperator> = order.iter().map(|&member| operators[member].clone()).collect();

    let mut job = Job { name, ..plan::to_job(&operators, Input::RestPlan, flink)? };
    let mut is_head = vec![false; order.len()];
    for (vertex, &fits) in puzzle.vertices.iter().zip(&solution.fits) {
        let head = ranks[vertex.members.start];
        is_head[head] = true;
        job.nodes[head].observed_id = Some(vertex.id);
        job.nodes[head].known_id = (!fits).then_some(vertex.id);
    }
    impose::chains(&mut job, &is_head);
    impose::observed_ids(&mut job);
    mark_look_alikes(&mut job);
    Ok(job)
}

/// When a head with a uid was visited is a guess. A wrong guess shifts the positions after it, and can
/// hand an operator the ID of a sibling with as many chained outputs, along with that sibling's edges.
fn mark_look_alikes(job: &mut Job) {
    let graph = Graph::of(job);
    let mut doubtful = vec![false; graph.stream.nodes.len()];
    if !graph.stream.nodes.iter().any(|node| node.is_pinned()) {
        return;
    }
    for operator in graph.operators() {
        let mut shapes: Vec<usize> =
            graph.chained_behind(operator).map(|child| graph.chains.chained_outputs(child)).collect();
        crate::sort::ascending(&mut shapes);
        for child in graph.chained_behind(operator) {
            let shape = graph.chains.chained_outputs(child);
            let has_twin = shapes.get(shapes.partition_point(|&other| other < shape) + 1) == Some(&shape);
            doubtful[child] = doubtful[operator] || has_twin;
        }
    }
    let nodes: Vec<usize> =
        graph.operators().filter(|&op| doubtful[op]).map(|op| graph.stream.nodes[op].node).collect();
    nodes.into_iter().for_each(|node| job.nodes[node].assumed.push(NodeGuess::Outputs));
}

/// The puzzle, and the operators that its members stand for, as yet without ids and inputs.
fn take_apart(nodes: &[Item], details: &[Item]) -> Result<(Puzzle, Vec<PlanOperator>)> {
    let indices: FxHashMap<OperatorId, usize> = nodes.iter().map(|node| node.id).zip(0..).collect();
    if indices.len() < nodes.len() {
        return Err(damaged("two nodes have one id".into()));
    }
    let mut chain_names = vec![None; nodes.len()];
    for detail in details {
        indices.get(&detail.id).inspect(|&&index| chain_names[index] = detail.name.as_deref());
    }

    let (mut puzzle, mut operators) = (Puzzle::default(), Vec::new());
    for (vertex, node) in nodes.iter().enumerate() {
        let description =
            node.description.as_deref().ok_or_else(|| damaged(format!("{} has no description", node.id)))?;
        let described = chain_text::description(description);
        // Only `/jobs/:id` has the names, and they count only if they were split as the descriptions were.
        let is_same_tree = |named: &Vec<chain_text::Member>| {
            named.iter().map(|m| m.parent).eq(described.iter().map(|m| m.parent))
        };
        let named =
            chain_names[vertex].map(without_index_prefix).map(chain_text::cascade).filter(is_same_tree);

        let first = operators.len();
        for (index, member) in described.into_iter().enumerate() {
            let name = match &named {
                Some(named) => named[index].text.clone(),
                None => SqlOperator::parse(&member.text)
                    .and_then(SqlOperator::name)
                    .unwrap_or_else(|| member.text.clone()),
            };
            let parent = member.parent.map(|parent| first + parent);
            puzzle.members.push(Member {
                vertex,
                parent,
                is_sink: names::is_like_sink(&name),
                sink: names::sink(&name).map(String::from),
                is_part: names::role(&name) != Role::Other,
            });
            operators.push(PlanOperator {
                id: String::new(),
                name,
                description: member.text,
                parallelism: node.parallelism.filter(|&parallelism| parallelism > 0),
                inputs: Vec::new(),
                is_legacy_sink: false,
            });
        }
        let inputs = node.inputs.iter().map(|input| {
            let missing = || damaged(format!("{} follows {}, which is missing", node.id, input.id));
            let from = *indices.get(&input.id).ok_or_else(missing)?;
            Ok(match Partitioning::from_ship_strategy(input.ship_strategy.as_deref().unwrap_or("FORWARD")) {
                // An autoscaler changes parallelisms after the graph is built.
                Partitioning::Forward if nodes[from].parallelism != node.parallelism => {
                    (from, Partitioning::Rebalance)
                }
                partitioning => (from, partitioning),
            })
        });
        puzzle.vertices.push(Vertex {
            id: node.id,
            members: first..operators.len(),
            inputs: inputs.collect::<Result<_>>()?,
        });
    }
    Ok((puzzle, operators))
}

/// `pipeline.vertex-name-include-index-prefix` puts `[vertex-3]` in front of a chain's name.
fn without_index_prefix(name: &str) -> &str {
    name.strip_prefix("[vertex-").and_then(|rest| rest.split_once(']')).map_or(name, |(_, name)| name)
}

/// An order of declaration that gives the solution's traversal. That is the traversal's own order, except
/// that a head with a uid can be visited before some of its inputs. Those are then declared ahead of it,
/// each after its elder siblings.
fn declaration_order(solution: &Solution) -> Vec<usize> {
    let count = solution.order.len();
    let mut youngest_consumer = vec![None; count];
    let mut prerequisites = Vec::new();
    for &member in &solution.order {
        for &(input, _) in &solution.inputs[member] {
            prerequisites.push((member, input));
            prerequisites.extend(youngest_consumer[input].replace(member).map(|elder| (member, elder)));
        }
    }
    let prerequisites = Groups::new(count, &prerequisites);

    let mut order = Vec::with_capacity(count);
    let mut entered = vec![false; count];
    let mut pending: Vec<(usize, bool)> =
        solution.order.iter().rev().map(|&member| (member, false)).collect();
    while let Some((member, is_ready)) = pending.pop() {
        if is_ready {
            order.push(member);
        } else if !std::mem::replace(&mut entered[member], true) {
            pending.push((member, true));
            pending.extend(prerequisites[member].iter().rev().map(|&prerequisite| (prerequisite, false)));
        }
    }
    order
}
