//! `opid execution`

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::Result;
use flink_opid::execution::{Execution, ExecutionOptions, ExecutionVertex, MaxParallelismSource};
use flink_opid::graph::DistributionPattern;
use flink_opid::words;

use crate::input::{self, Facts};
use crate::output::{self, BOLD, DIM, DOUBT, ID, Output, Plain, Status};

const LISTED_IN_TEXT: u32 = 8;

#[derive(clap::Args)]
pub struct Args {
    /// A job document or a plan; - is standard input
    job: PathBuf,
    /// A REST plan or a savepoint of the same job, to settle assumptions
    evidence: Vec<PathBuf>,
    /// taskmanager.numberOfTaskSlots
    #[arg(long, value_name = "N", default_value = "1")]
    slots_per_task_manager: NonZeroU32,
    /// List this many subtasks of each vertex, and slots of each group [default: 8, or all with --json]
    #[arg(long, value_name = "N")]
    listed: Option<u32>,
    #[command(flatten)]
    facts: Facts,
}

pub fn run(args: &Args, output: Output) -> Result<Status> {
    let job = input::job(&args.job, &args.evidence, &args.facts.options())?;
    let listed = args.listed.unwrap_or(if output.json { u32::MAX } else { LISTED_IN_TEXT });
    let options = ExecutionOptions { slots_per_task_manager: args.slots_per_task_manager, listed };
    let execution = flink_opid::execution(&job, options)?;
    output.print(&execution, |out| {
        let Execution { subtask_count, channel_count, region_count, slot_count, task_manager_count, .. } =
            execution;
        writeln!(
            out,
            "{BOLD}subtasks: {subtask_count}, channels: {channel_count}, failover regions: {region_count}\n\
             slots: {slot_count}, TaskManagers: {task_manager_count} with {} each{BOLD:#}",
            execution.slots_per_task_manager
        )?;
        for (index, each) in execution.vertices.iter().enumerate() {
            vertex(out, index, each)?;
        }
        slots(out, &execution)?;
        for caveat in &execution.caveats {
            writeln!(out, "\n{DOUBT}assumed{DOUBT:#}: {caveat}")?;
        }
        output::diagnostics(out, &execution.diagnostics)
    })?;
    Ok(if execution.diagnostics.is_empty() { Status::Fine } else { Status::Faulty })
}

fn vertex(out: &mut dyn Write, index: usize, vertex: &ExecutionVertex) -> io::Result<()> {
    let ExecutionVertex { parallelism, max_parallelism, inputs, subtasks, .. } = vertex;
    let id = vertex.id.map_or("(withheld)".into(), |id| id.to_string());
    writeln!(out, "\n{BOLD}v{index}{BOLD:#}  {ID}{id}{ID:#}  {}", Plain(&vertex.name))?;
    let source = match vertex.max_parallelism_from {
        MaxParallelismSource::Operator => "set on the chain's head",
        MaxParallelismSource::Job => "set on the job",
        MaxParallelismSource::Derived => "derived; a restored job keeps its savepoint's",
    };
    writeln!(out, "  parallelism {parallelism}, max parallelism {max_parallelism} {DIM}({source}){DIM:#}")?;
    for input in inputs {
        let pattern =
            if input.pattern == DistributionPattern::Pointwise { "pointwise" } else { "all to all" };
        writeln!(out, "  {} from v{}, {pattern}", input.ship_strategy, input.vertex)?;
    }
    for subtask in subtasks {
        write!(out, "  {DIM}subtask{DIM:#} {}  {DIM}region{DIM:#} {}", subtask.index, subtask.region)?;
        if let Some(groups) = subtask.key_groups.filter(|_| vertex.keyed) {
            write!(out, "  {DIM}key groups{DIM:#} {groups}")?;
        }
        for (input, read) in inputs.iter().zip(&subtask.reads) {
            write!(out, "  {DIM}reads{DIM:#} v{}[{read}]", input.vertex)?;
        }
        writeln!(out)?;
    }
    more(out, *parallelism as usize - subtasks.len())
}

fn slots(out: &mut dyn Write, execution: &Execution) -> io::Result<()> {
    writeln!(out, "\n{BOLD}One possible placement{BOLD:#}; the real one is the scheduler's choice")?;
    let mut placement = execution.possible_placement.iter().peekable();
    for (index, group) in execution.slot_sharing_groups.iter().enumerate() {
        let mut unlisted = group.slot_count as usize;
        let slots = words::agree(unlisted, "slot", "slots");
        writeln!(out, "slot sharing group {}: {unlisted} {slots}", Plain(group.name))?;
        while let Some(slot) = placement.next_if(|slot| slot.group == index) {
            write!(out, "  {DIM}TaskManager{DIM:#} {}  {DIM}slot{DIM:#} {} ", slot.task_manager, slot.index)?;
            slot.vertices.iter().try_for_each(|vertex| write!(out, " v{vertex}[{}]", slot.subtask))?;
            writeln!(out)?;
            unlisted -= 1;
        }
        more(out, unlisted)?;
    }
    Ok(())
}

fn more(out: &mut dyn Write, count: usize) -> io::Result<()> {
    if count == 0 { Ok(()) } else { writeln!(out, "  {DIM}and {count} more{DIM:#}") }
}
