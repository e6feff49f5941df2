//! `opid ids`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use flink_opid::analysis::{Assumption, Certainty, EdgeReason, Operator};
use flink_opid::graph::Graph;
use flink_opid::{Analysis, Diagnostic};

use crate::input::{self, Facts};
use crate::output::{self, BOLD, DIM, DOUBT, GOOD, ID, Output, Plain, Status};

#[derive(clap::Args)]
pub struct Args {
    /// A job document or a plan; - is standard input
    job: PathBuf,
    /// A REST plan or a savepoint of the same job, to prove IDs and settle assumptions
    evidence: Vec<PathBuf>,
    /// Say how the ID of one node is made, and what an edit there would change; takes its id, name, uid or operator ID
    #[arg(long, value_name = "NODE")]
    explain: Option<String>,
    #[command(flatten)]
    facts: Facts,
}

pub fn run(args: &Args, output: Output) -> Result<Status> {
    let job = input::job(&args.job, &args.evidence, &args.facts.options())?;
    let graph = Graph::of(&job);
    if let Some(node) = &args.explain {
        return crate::explain::run(&graph, node, output);
    }
    let mut analysis = Analysis::of(&graph);
    if job.nodes.iter().any(|node| !node.kind.is_shape()) {
        analysis.diagnostics.splice(..0, flink_opid::assemble::inspect(&job).diagnostics);
    }
    output.print(&analysis, |out| {
        let name = job.name.as_ref().map_or(String::new(), |name| format!("{}: ", Plain(name)));
        let (operators, chains) = (analysis.operators.len(), analysis.vertices.len());
        writeln!(
            out,
            "{BOLD}{name}Flink {}{BOLD:#}, operators: {operators}, chains: {chains}",
            graph.stream.flink
        )?;
        for head in graph.heads() {
            chain(out, &graph, &analysis, head)?;
        }
        assumptions(out, &graph, &analysis.assumptions)?;
        output::diagnostics(out, &analysis.diagnostics)
    })?;
    Ok(if analysis.diagnostics.iter().any(Diagnostic::is_error) { Status::Faulty } else { Status::Fine })
}

/// A chain as a tree, below the edges that lead to it. Only a fork indents, so a long chain stays narrow.
fn chain(out: &mut dyn Write, graph: &Graph, analysis: &Analysis, head: usize) -> io::Result<()> {
    const DEEPEST_INDENT: usize = 20;
    writeln!(out)?;
    for edge in graph.stream.in_edges(head) {
        let (strategy, from) = (edge.partitioning.ship_strategy(), &analysis.operators[edge.source].name);
        let reason = EdgeReason::of(graph, edge).reason;
        writeln!(out, "{DIM}{strategy} from {}; not chained: {}{DIM:#}", Plain(from), Plain(&reason))?;
    }
    let mut pending = vec![(head, 0, "")];
    while let Some((operator, depth, arrow)) = pending.pop() {
        let indent = "   ".repeat(depth.min(DEEPEST_INDENT));
        line(out, &analysis.operators[operator], &format!("{indent}{arrow}"))?;
        if operator == head {
            write!(out, "  {DIM}×{}{DIM:#}", graph.stream.nodes[head].parallelism)?;
        }
        writeln!(out)?;
        let is_branch = arrow == "+> ";
        let arrow = if graph.chains.chained_outputs(operator) > 1 { "+> " } else { "-> " };
        let depth = depth + usize::from(is_branch);
        pending.extend(graph.chained_behind(operator).rev().map(|target| (target, depth, arrow)));
    }
    Ok(())
}

fn line(out: &mut dyn Write, operator: &Operator, lead: &str) -> io::Result<()> {
    match operator.id {
        Some(id) => write!(out, "{ID}{id}{ID:#}")?,
        None => write!(out, "{DIM}{:32}{DIM:#}", "(withheld)")?,
    }
    write!(out, "  {DIM}{lead}{DIM:#}{}", Plain(&operator.name))?;
    if let Some(uid) = &operator.uid {
        write!(out, "  {DIM}uid{DIM:#} {uid:?}")?;
    }
    if let Some(user_id) = operator.user_id {
        write!(out, "  {DIM}uid hash{DIM:#} {user_id}")?;
    }
    match operator.certainty {
        Some(Certainty::Proven) => write!(out, "  {GOOD}proven{GOOD:#}"),
        Some(Certainty::Assumed) => write!(out, "  {DOUBT}assumed{DOUBT:#}"),
        _ => Ok(()),
    }
}

fn assumptions(out: &mut dyn Write, graph: &Graph, assumptions: &[Assumption]) -> io::Result<()> {
    for Assumption { id, question, assumed, choices, operators, .. } in assumptions {
        writeln!(out, "\n{DOUBT}assumed {}{DOUBT:#}: {}", Plain(assumed), Plain(question))?;
        let names = flink_opid::words::list(operators.iter().map(|&operator| graph.stream.name(operator)));
        writeln!(out, "  {DIM}decides:{DIM:#} {}", Plain(&names))?;
        let values: Vec<&str> = choices.iter().map(|choice| choice.value.as_str()).collect();
        let flag = format!("--answer {id}={}", values.join(" or "));
        writeln!(out, "  {DIM}answer:{DIM:#}  {}", Plain(&flag))?;
    }
    Ok(())
}
