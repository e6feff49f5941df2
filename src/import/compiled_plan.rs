//! SQL's `COMPILE PLAN`. A job that is loaded from one has a uid on every operator, made of the id of
//! the plan's node and the name of a *transformation*, so its shape plays no part in its IDs.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::names::SqlOperator;
use super::plan;
use super::transformations::{self, Transformation};
use crate::job::{Edge, Input, Job, Kind, Node, NodeGuess, Origin, Partitioning};
use crate::{Error, Release, Result};

/// Unions of unions can multiply edges without end.
const MOST_EDGES: usize = 1_000_000;

fn damaged(cause: &str) -> Error {
    Error::Import(format!("this compiled plan is not as Flink writes it: {cause}"))
}

/// The operators whose records leave a node of the plan, and how they are spread.
type Outputs = Vec<(String, Option<Partitioning>)>;

pub fn read(json: &str, flink: Option<Release>) -> Result<Job> {
    let plan: Value = serde_json::from_str(json).map_err(|error| damaged(&error.to_string()))?;
    let compiled_by: Release =
        plan["flinkVersion"].as_str().ok_or_else(|| damaged("it names no release"))?.parse()?;
    let list = |key: &str| plan[key].as_array().ok_or_else(|| damaged(&format!("it has no list of {key}")));
    let mut inputs: FxHashMap<u64, Vec<u64>> = FxHashMap::default();
    for edge in list("edges")? {
        let ends = edge["source"].as_u64().zip(edge["target"].as_u64());
        let (source, target) = ends.ok_or_else(|| damaged("an edge lacks an end"))?;
        inputs.entry(target).or_default().push(source);
    }

    // A plan can be run by a later release, whose uid format then applies. Only `--flink` can say so.
    let mut job = Job {
        flink: Some(flink.unwrap_or(compiled_by)),
        origin: Some(Origin { oldest_flink: Some(compiled_by), ..Input::CompiledPlan.into() }),
        ..Job::default()
    };
    let mut done: FxHashMap<u64, (&Value, Outputs)> = FxHashMap::default();
    for node in list("nodes")? {
        let (id, kind) = node["id"]
            .as_u64()
            .zip(node["type"].as_str())
            .ok_or_else(|| damaged("a node lacks its id or type"))?;
        if kind.starts_with("batch-exec-") {
            return Err(plan::batch("a compiled plan of a batch job"));
        }
        let upstream = inputs.get(&id).into_iter().flatten().map(|input| done.get(input));
        let upstream: Vec<_> =
            upstream.collect::<Option<_>>().ok_or_else(|| damaged("a node comes before its input"))?;
        let sides: Vec<Outputs> = upstream.iter().map(|(_, outputs)| outputs.clone()).collect();
        if job.edges.len() + sides.iter().map(Vec::len).sum::<usize>() > MOST_EDGES {
            return Err(damaged("it has more than a million edges"));
        }
        let exec = ExecNode { id, kind, json: node };
        let input_type = upstream.first().map_or(&Value::Null, |(input, _)| &input["outputType"]);
        let outputs = exec.add_to(&mut job, sides, input_type);
        done.insert(id, (node, outputs));
    }
    Ok(job)
}

struct ExecNode<'a> {
    id: u64,
    /// Such as `stream-exec-calc_1`.
    kind: &'a str,
    json: &'a Value,
}

impl ExecNode<'_> {
    /// Adds the node's operators, fed by one side for each input.
    fn add_to(&self, job: &mut Job, mut sides: Vec<Outputs>, input_type: &Value) -> Outputs {
        let versioned = self.kind.trim_start_matches("stream-exec-");
        let kind = versioned.rsplit_once('_').map_or(versioned, |(kind, _)| kind);
        if kind == "exchange" {
            let partitioning = match self.json["inputProperties"][0]["requiredDistribution"]["type"].as_str()
            {
                Some("SINGLETON") => Partitioning::Global,
                _ => Partitioning::Hash,
            };
            sides.iter_mut().flatten().for_each(|output| output.1 = Some(partitioning));
        }
        if let Some(halves) = transformations::of_empty_interval_join(kind, self.json) {
            let halves = halves.iter().zip(sides).map(|(half, side)| self.add(job, half, &[side]));
            return halves.flatten().collect();
        }
        for transformation in transformations::of(kind, self.json, input_type, job.release()) {
            sides = vec![self.add(job, &transformation, &sides)];
        }
        sides.concat()
    }

    fn add(&self, job: &mut Job, transformation: &Transformation, sides: &[Outputs]) -> Outputs {
        let flink = job.release();
        let Transformation { key, kind, .. } = *transformation;
        let id = format!("{}_{key}", self.id);
        let description = self.json["description"].as_str().unwrap_or(self.kind);
        let numbered = format!("[{}]:{description}", self.id);
        let sql = SqlOperator::parse(&numbered).filter(|_| transformation.name.is_none());
        let kind = if kind == Kind::Operator && sides.len() == 2 { Kind::TwoInput } else { kind };
        let mut node = Node {
            uid: Some(if flink.sql_uid_holds_node_type() {
                format!("{}_{}_{key}", self.id, self.kind)
            } else {
                id.clone()
            }),
            description: sql.map(|_| numbered.clone()),
            parallelism: transformation.is_single.then_some(1),
            stateful: transformation.stateful.or(sql.and_then(SqlOperator::is_stateful)),
            yielding: sql.is_some_and(SqlOperator::yields).then_some(true),
            builtin: transformation.builtin.or(sql.and_then(SqlOperator::builtin)),
            sql: true,
            assumed: vec![NodeGuess::Uid],
            ..Node::new(&id, kind)
        };
        node.assumed.extend(transformation.guesses);
        let name = match transformation.name {
            Some(name) => name.replace("[n]", &format!("[{}]", self.id)),
            None => sql.and_then(SqlOperator::name).unwrap_or_else(|| id.clone()),
        };
        node.name = Some(name.trim_start_matches("Source: ").trim_start_matches("Sink: ").into());

        for (side, outputs) in sides.iter().enumerate() {
            job.edges.extend(outputs.iter().map(|(from, partitioning)| Edge {
                partitioning: transformation.partitioning.or(*partitioning),
                input: (kind == Kind::TwoInput && side == 1).then_some(2),
                ..Edge::new(from, &id)
            }));
        }
        job.nodes.push(node);
        vec![(id, None)]
    }
}
