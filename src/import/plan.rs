//! What every plan comes down to, and the job document that is made of it.

use rustc_hash::FxHashMap;

use super::names::{self, SqlOperator};
use crate::flink::SinkNames;
use crate::graph::Groups;
use crate::job::{Builtin, Edge, Input, JobGuess, Kind, Node, NodeGuess, Origin, Part, Partitioning, Role};
use crate::{Error, Job, Release, Result};

/// An operator as a plan shows it.
#[derive(Clone, Debug)]
pub struct PlanOperator {
    pub id: String,
    pub name: String,
    pub description: String,
    pub parallelism: Option<i32>,
    /// Indices of the upstream operators, in in-edge order.
    pub inputs: Vec<(usize, Partitioning)>,
    /// Whether it is known to have been declared with `addSink`.
    pub is_legacy_sink: bool,
}

/// The error for a plan of a batch job.
pub fn batch(what: &str) -> Error {
    Error::Import(format!(
        "this is {what}. Batch jobs take no savepoints and chain by other rules; print the plan of a streaming \
         job, with `execution.runtime-mode` set to STREAMING"
    ))
}

/// For each operator, the operators that it feeds, in ascending order.
pub fn consumers(operators: &[PlanOperator]) -> Groups {
    let pairs = operators
        .iter()
        .zip(0..)
        .flat_map(|(to, index)| to.inputs.iter().map(move |&(from, _)| (from, index)));
    Groups::new(operators.len(), &pairs.collect::<Vec<_>>())
}

/// Makes a document with one node for each operator, in the same order.
pub fn to_job(operators: &[PlanOperator], input: Input, flink: Option<Release>) -> Result<Job> {
    let sql: Vec<_> = operators.iter().map(|operator| SqlOperator::parse(&operator.description)).collect();
    if let Some(operator) = sql.iter().flatten().find(|operator| operator.is_batch()) {
        return Err(batch(&format!("a batch plan, as its {} shows", operator.kind)));
    }
    let plan = Plan {
        operators,
        consumers: consumers(operators),
        has_sql: sql.iter().any(Option::is_some),
        parallelism: most_common_parallelism(operators),
        sql,
    };
    let sink_names = flink.map(Release::sink_names).or_else(|| plan.evident_sink_names());
    let mut nodes: Vec<Node> = (0..operators.len()).map(|index| plan.node(index, sink_names)).collect();
    plan.mark_sink_parts(&mut nodes);

    let mut job = Job {
        flink,
        parallelism: plan.parallelism,
        origin: Some(plan.origin(input, &nodes)),
        assumed: vec![JobGuess::NothingHidden],
        edges: (0..operators.len()).flat_map(|index| plan.edges(index, nodes[index].kind)).collect(),
        nodes,
        ..Job::default()
    };
    let sink_names = job.release().sink_names();
    for (node, operator) in job.nodes.iter_mut().zip(operators) {
        node.set_operator_name(&operator.name, sink_names);
    }
    Ok(job)
}

struct Plan<'a> {
    operators: &'a [PlanOperator],
    consumers: Groups,
    sql: Vec<Option<SqlOperator<'a>>>,
    has_sql: bool,
    parallelism: Option<i32>,
}

impl Plan<'_> {
    /// The naming of sinks that the plan itself gives away.
    fn evident_sink_names(&self) -> Option<SinkNames> {
        self.operators.iter().zip(&self.sql).find_map(|(operator, sql)| {
            if operator.name.starts_with("Sink Writer: ") {
                Some(SinkNames::Prefixed)
            } else if operator.name == "Sink Unnamed" {
                Some(SinkNames::Single)
            } else {
                let is_numbered = sql.is_some_and(|sql| sql.counter.is_some());
                (is_numbered || operator.name.ends_with(": Writer")).then_some(SinkNames::Suffixed)
            }
        })
    }

    fn origin(&self, input: Input, nodes: &[Node]) -> Origin {
        let releases = self.evident_sink_names().map(SinkNames::releases);
        let iterates = nodes.iter().any(|node| node.builtin == Some(Builtin::IterationSource));
        let newest = releases.map(|(_, newest)| newest).filter(|&newest| newest != Release::NEWEST);
        Origin {
            input,
            oldest_flink: releases.map(|(oldest, _)| oldest),
            newest_flink: newest.or(iterates.then_some(Release::LAST_WITH_ITERATIONS)),
        }
    }

    fn is_writer(&self, index: usize, sink_names: Option<SinkNames>) -> bool {
        let name = &self.operators[index].name;
        let feeds_only =
            |prefix| self.consumers[index].iter().all(|&to| self.operators[to].name.starts_with(prefix));
        match sink_names {
            Some(SinkNames::Prefixed) => name.starts_with("Sink Writer: ") && feeds_only("Sink "),
            Some(SinkNames::Single) | None => name.starts_with("Sink ") && self.consumers[index].is_empty(),
            Some(SinkNames::Suffixed) => {
                name.strip_suffix("Writer").is_some_and(|sink| sink.ends_with(": ") && feeds_only(sink))
            }
        }
    }

    fn node(&self, index: usize, sink_names: Option<SinkNames>) -> Node {
        let (operator, sql) = (&self.operators[index], self.sql[index]);
        let name = operator.name.as_str();
        let is_named_like_sink = name.starts_with("Sink: ") && names::role(name) == Role::Other;
        let kind = if operator.inputs.is_empty() {
            if names::is_legacy_source(name) { Kind::LegacySource } else { Kind::Source }
        } else if !operator.is_legacy_sink && self.is_writer(index, sink_names) {
            Kind::Sink
        } else if (operator.is_legacy_sink || is_named_like_sink) && self.consumers[index].is_empty() {
            Kind::LegacySink
        } else if name == "async wait operator" {
            Kind::Async
        } else if operator.inputs.len() == 2
            && (name.starts_with("Co-") || sql.is_some_and(SqlOperator::is_join))
        {
            Kind::TwoInput
        } else {
            Kind::Operator
        };
        let is_unnumbered_sql = names::is_unnumbered_sql(name) || names::sink_counter(name).is_some();
        Node {
            description: (operator.description != name).then(|| operator.description.clone()),
            parallelism: operator.parallelism.filter(|&value| Some(value) != self.parallelism),
            stateful: sql.map_or(names::is_stateful(name).then_some(true), SqlOperator::is_stateful),
            yielding: sql.is_some_and(SqlOperator::yields).then_some(true),
            builtin: names::builtin(name).or(sql.and_then(SqlOperator::builtin)),
            sql: sql.is_some() || self.has_sql && is_unnumbered_sql,
            assumed: if kind == Kind::Source { vec![NodeGuess::Kind] } else { Vec::new() },
            ..Node::new(&operator.id, kind)
        }
    }

    /// All that follows a writer belongs to its sink, as does what leads only to it under the sink's name.
    fn mark_sink_parts(&self, nodes: &mut [Node]) {
        for writer in 0..nodes.len() {
            if nodes[writer].kind != Kind::Sink {
                continue;
            }
            let prefix = self.operators[writer].name.strip_suffix("Writer");
            let leads_in = |input: usize| {
                let is_named_so = prefix.is_some_and(|prefix| self.operators[input].name.starts_with(prefix));
                is_named_so && self.consumers[input].len() == 1 && !self.operators[input].inputs.is_empty()
            };
            let mut pending = self.consumers[writer].to_vec();
            pending.extend(
                self.operators[writer].inputs.iter().map(|&(from, _)| from).filter(|&from| leads_in(from)),
            );
            while let Some(part) = pending.pop() {
                if nodes[part].kind == Kind::Sink || nodes[part].part_of.is_some() {
                    continue;
                }
                let role = names::role(&self.operators[part].name);
                nodes[part].part_of = Some(Part { node: self.operators[writer].id.clone(), role });
                pending.extend(&self.consumers[part]);
                pending.extend(
                    self.operators[part].inputs.iter().map(|&(from, _)| from).filter(|&from| leads_in(from)),
                );
            }
        }
    }

    /// What `auto` would give is left as `auto`, so that editing a parallelism works as it does in a program.
    fn edges(&self, index: usize, kind: Kind) -> impl Iterator<Item = Edge> {
        let to = &self.operators[index];
        let parallelism = |operator: &PlanOperator| operator.parallelism.or(self.parallelism).unwrap_or(1);
        to.inputs.iter().enumerate().map(move |(nth, &(from, partitioning))| {
            let from = &self.operators[from];
            let automatic = Partitioning::Auto.between(parallelism(from), parallelism(to));
            Edge {
                partitioning: (partitioning != automatic).then_some(partitioning),
                input: (kind == Kind::TwoInput && nth == 1).then_some(2),
                ..Edge::new(&from.id, &to.id)
            }
        })
    }
}

/// None if some operator leaves its parallelism to the cluster.
fn most_common_parallelism(operators: &[PlanOperator]) -> Option<i32> {
    let mut counts: FxHashMap<i32, usize> = FxHashMap::default();
    for operator in operators {
        *counts.entry(operator.parallelism?).or_default() += 1;
    }
    counts
        .into_iter()
        .max_by_key(|&(parallelism, count)| (count, parallelism))
        .map(|(parallelism, _)| parallelism)
}
