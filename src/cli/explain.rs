//! `opid ids --explain`

use std::io::{self, Write};

use anyhow::{Result, bail};
use flink_opid::analysis::{
    Assessment, Basis, Certainty, Consequence, EdgeReason, OperatorReason, Step, TransformationId, what_if,
};
use flink_opid::graph::Graph;
use flink_opid::{Explanation, OperatorId, words};
use serde::Serialize;

use crate::output::{self, BOLD, DIM, DOUBT, GOOD, ID, Output, Plain, Status};

/// How many steps of the traversal are shown, up to the one that gives the ID.
const STEPS_SHOWN: usize = 12;

/// The explanation of the whole job, whose indices it needs, and what concerns one node.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    /// The node's operators.
    explained: Vec<usize>,
    what_if: Vec<Consequence>,
    #[serde(flatten)]
    explanation: Explanation<'a>,
}

pub fn run(graph: &Graph, wanted: &str, output: Output) -> Result<Status> {
    let node = find(graph, wanted)?;
    let report = Report {
        explained: graph.operators().filter(|&operator| graph.node(operator).id == node).collect(),
        what_if: what_if(graph.job, node)?,
        explanation: Explanation::of(graph),
    };
    let certainty = Assessment::of(graph).certainty;
    output.print(&report, |out| {
        for &operator in &report.explained {
            identity(out, &report.explanation.operators[operator], certainty[operator])?;
            basis(out, &report.explanation, operator)?;
            edges(out, &report.explanation, operator)?;
            traversal(out, &report.explanation, operator)?;
            writeln!(out)?;
        }
        consequences(out, &report.what_if)?;
        output::diagnostics(out, &graph.diagnostics)
    })?;
    Ok(if graph.has_errors() { Status::Faulty } else { Status::Fine })
}

/// The id of the node that `wanted` is the id, name, uid or operator ID of.
fn find<'a>(graph: &Graph<'a>, wanted: &str) -> Result<&'a str> {
    if let Some(operator) = graph.find(wanted) {
        return Ok(&graph.node(operator).id);
    }
    if graph.job.find(wanted).is_some() {
        bail!("`{wanted}` is a source that feeds nothing, so Flink leaves it out and it has no ID");
    }
    let id: Option<OperatorId> = wanted.parse().ok();
    let matches = |&operator: &usize| {
        let node = &graph.stream.nodes[operator];
        [Some(node.declared.label()), node.uid.as_deref(), Some(&graph.stream.name(operator))]
            .contains(&Some(wanted))
            || id.is_some() && [graph.id(operator), node.user_id].contains(&id)
    };
    let found: Vec<usize> = graph.operators().filter(matches).collect();
    match graph.node_ids(found.iter().copied()).as_slice() {
        [_] => Ok(&graph.node(found[0]).id),
        [] => bail!(
            "no node has the id, name, uid or operator ID `{wanted}`; the job's node ids are {}",
            words::list(graph.node_ids(graph.operators()))
        ),
        several => bail!("`{wanted}` fits several nodes; give one of the ids {}", words::list(several)),
    }
}

fn identity(out: &mut dyn Write, operator: &OperatorReason, certainty: Option<Certainty>) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}", Plain(&operator.name))?;
    match operator.transformation_id {
        Some(TransformationId { id, from_plan }) => {
            let source = if from_plan { "in this plan" } else { "if the program makes just these calls" };
            writeln!(out, "  counter id   {id} {DIM}{source}; never hashed{DIM:#}")?;
        }
        None => writeln!(out, "  counter id   {DIM}not known; never hashed{DIM:#}")?,
    }
    match &operator.basis {
        Basis::Uid { uid } => writeln!(out, "  uid          {uid:?}")?,
        Basis::Known => writeln!(out, "  uid          {DIM}not known{DIM:#}")?,
        Basis::Generated { .. } => writeln!(out, "  uid          {DIM}none{DIM:#}")?,
        Basis::Withheld => {}
    }
    let Some(id) = operator.id else { return writeln!(out, "  operator ID  {DIM}withheld{DIM:#}") };
    write!(out, "  operator ID  {ID}{id}{ID:#}")?;
    match certainty {
        Some(Certainty::Proven) => writeln!(out, "  {GOOD}proven{GOOD:#}"),
        Some(Certainty::Assumed) => {
            writeln!(out, "  {DOUBT}assumed{DOUBT:#}; `opid ids` lists the assumptions")
        }
        _ => writeln!(out),
    }
}

fn basis(out: &mut dyn Write, explanation: &Explanation, operator: usize) -> io::Result<()> {
    writeln!(out, "\n{BOLD}How the ID is made{BOLD:#}")?;
    match &explanation.operators[operator].basis {
        Basis::Uid { .. } => {
            writeln!(out, "  It is the MurmurHash3 of the uid, wherever the operator stands.")
        }
        Basis::Known => writeln!(out, "  It was read from the real job, and is taken for the hash of a uid."),
        Basis::Withheld => writeln!(out, "  That depends on how the job's problems are fixed."),
        Basis::Generated { position, chained_outputs, bytes, hash, inputs } => {
            writeln!(
                out,
                "  position         {position} {DIM}(how many operators got their ID before it){DIM:#}"
            )?;
            writeln!(out, "  chained outputs  {chained_outputs}")?;
            writeln!(
                out,
                "  bytes            {bytes} {DIM}(the position, and again for each chained output){DIM:#}"
            )?;
            writeln!(out, "  their hash       {hash}")?;
            for input in inputs {
                let name = Plain(&explanation.operators[input.operator].name);
                writeln!(
                    out,
                    "  × 37 ^ input     {}  {name}\n  =                {}",
                    input.id, input.result
                )?;
            }
            Ok(())
        }
    }
}

fn edges(out: &mut dyn Write, explanation: &Explanation, operator: usize) -> io::Result<()> {
    writeln!(out, "\n{BOLD}Chaining{BOLD:#}")?;
    for EdgeReason { from, to, chained, reason, .. } in &explanation.edges {
        let (side, other) = match (*from == operator, *to == operator) {
            (true, _) => ("to", *to),
            (_, true) => ("from", *from),
            _ => continue,
        };
        let (name, verdict) =
            (&explanation.operators[other].name, if *chained { "chained" } else { "not chained" });
        writeln!(out, "  {side} {}: {verdict}, as {}", Plain(name), Plain(reason))?;
    }
    Ok(())
}

fn traversal(out: &mut dyn Write, explanation: &Explanation, operator: usize) -> io::Result<()> {
    let gives_id = |step: &Step| matches!(step, Step::Hashed { operator: hashed, .. } if *hashed == operator);
    let Some(last) = explanation.steps.iter().position(gives_id) else { return Ok(()) };
    let name = |&operator: &usize| &explanation.operators[operator].name;
    writeln!(out, "\n{BOLD}The traversal, breadth first{BOLD:#}")?;
    let mut queue = explanation.sources.clone();
    for (index, step) in explanation.steps[..=last].iter().enumerate() {
        if let Step::Hashed { queued, .. } = step {
            queue.extend(queued);
        }
        if index + STEPS_SHOWN <= last {
            continue;
        }
        let what = match step {
            Step::Hashed { operator, position, .. } => format!("{position:>3}  {}", name(operator)),
            Step::Deferred { operator, waiting_for } => {
                format!("  -  {} is put back, as `{}` has no ID yet", name(operator), name(waiting_for))
            }
        };
        let waiting = words::list(queue[index + 1..].iter().map(name));
        writeln!(out, "{}  {DIM}queue: {}{DIM:#}", Plain(&what), Plain(&waiting))?;
    }
    Ok(())
}

fn consequences(out: &mut dyn Write, consequences: &[Consequence]) -> io::Result<()> {
    writeln!(out, "{BOLD}What an edit here would change{BOLD:#}")?;
    for Consequence { description, changes, error, .. } in consequences {
        let outcome = match (error, changes.len()) {
            (Some(error), _) => format!("Flink would refuse the job, as {error}"),
            (None, 0) => "no ID".into(),
            (None, count) => {
                let names = words::list(changes.iter().map(|change| &change.name));
                format!("the {} of {names}", words::agree(count, "ID", "IDs"))
            }
        };
        writeln!(out, "  {description}: {}", Plain(&outcome))?;
    }
    Ok(())
}
