//! The JSON of `env.getExecutionPlan()`, `flink info` and `EXPLAIN JSON_EXECUTION_PLAN`.

use serde::Deserialize;

use super::plan::{self, PlanOperator};
use super::sink_order;
use crate::job::{Input, Partitioning};
use crate::{Error, Job, Release, Result};

#[derive(Deserialize)]
struct StreamPlan {
    nodes: Vec<PlanNode>,
}

#[derive(Deserialize)]
struct PlanNode {
    id: i32,
    #[serde(rename = "type")]
    name: String,
    pact: String,
    contents: Option<String>,
    parallelism: i32,
    #[serde(default)]
    predecessors: Vec<Predecessor>,
}

#[derive(Deserialize)]
struct Predecessor {
    id: i32,
    ship_strategy: String,
}

pub fn read(json: &str, flink: Option<Release>) -> Result<Job> {
    if json.contains("\"global_properties\"") {
        return Err(plan::batch("the plan of a DataSet program"));
    }
    let damaged =
        |cause: String| Error::Import(format!("this stream plan is not as Flink prints it: {cause}"));
    let StreamPlan { mut nodes } = crate::json::from_str(json).map_err(|error| damaged(error.to_string()))?;
    crate::sort::by_key(&mut nodes, |node| node.id);
    let ids: Vec<i32> = nodes.iter().map(|node| node.id).collect();
    if let Some(pair) = ids.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(damaged(format!("two nodes have the id {}", pair[0])));
    }

    let operators = nodes.into_iter().map(|node| {
        if node.predecessors.is_empty() && node.pact != "Data Source" {
            return Err(damaged(format!("node {} is no source, but has no predecessors", node.id)));
        }
        let inputs = node.predecessors.iter().map(|input| match ids.binary_search(&input.id) {
            Ok(index) => Ok((index, Partitioning::from_ship_strategy(&input.ship_strategy))),
            Err(_) => Err(damaged(format!("node {} follows node {}, which is missing", node.id, input.id))),
        });
        Ok(PlanOperator {
            id: node.id.to_string(),
            inputs: inputs.collect::<Result<_>>()?,
            description: node.contents.unwrap_or_else(|| node.name.clone()),
            name: node.name,
            parallelism: Some(node.parallelism).filter(|&parallelism| parallelism > 0),
            is_legacy_sink: node.pact == "Data Sink",
        })
    });
    let operators: Vec<PlanOperator> = operators.collect::<Result<_>>()?;
    let mut job = plan::to_job(&operators, Input::StreamPlan, flink)?;
    sink_order::restore(&mut job, &operators, &ids);
    Ok(job)
}
