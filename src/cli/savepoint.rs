//! `opid savepoint`

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use flink_opid::savepoint::{self, SavepointEntry};
use flink_opid::{Savepoint, words};

use crate::input::{self, Names};
use crate::output::{self, BOLD, DIM, DOUBT, ID, Output, Plain, Status};

#[derive(clap::Args)]
pub struct Args {
    /// A _metadata file or its folder; - is standard input
    path: PathBuf,
    /// Print the job that took it, as a job document
    #[arg(long)]
    draw: bool,
    #[command(flatten)]
    names: Names,
}

pub fn run(args: &Args, output: Output) -> Result<Status> {
    let mut savepoint = input::savepoint(&args.path)?;
    savepoint::label(&mut savepoint, args.names.job()?.as_ref(), &args.names.uids);
    if args.draw {
        output::print_json(&savepoint::redraw(&savepoint))?;
    } else {
        output.print(&savepoint, |out| table(out, &savepoint))?;
    }
    Ok(Status::Fine)
}

fn table(out: &mut dyn Write, savepoint: &Savepoint) -> io::Result<()> {
    let kind = Plain(savepoint.snapshot_type.as_deref().unwrap_or("Savepoint or checkpoint"));
    let format =
        savepoint.format_type.as_ref().map_or(String::new(), |format| format!(" ({})", Plain(format)));
    let total = words::bytes(
        savepoint.operators.iter().fold(0, |sum: u64, entry| sum.saturating_add(entry.state_bytes)),
    );
    let (id, operators) = (savepoint.checkpoint_id, savepoint.operators.len());
    writeln!(out, "{BOLD}{kind} {id}{BOLD:#}{format}, operators: {operators}, state: {total}")?;
    for hook in &savepoint.master_states {
        writeln!(out, "{DIM}master state:{DIM:#} {}", Plain(hook))?;
    }
    writeln!(out, "\n{DIM}{:32}  {:>10}  {:>11}  operator{DIM:#}", "ID", "state", "subtasks")?;
    let mut entries: Vec<&SavepointEntry> = savepoint.operators.iter().collect();
    entries.sort_by_key(|entry| Reverse(entry.state_bytes));
    entries.iter().try_for_each(|entry| row(out, entry))?;
    if entries.iter().any(|entry| entry.name.is_none() && entry.uid.is_none()) {
        writeln!(
            out,
            "\n{DIM}Add --job with the job's plan, or --uid for each uid, to name the entries.{DIM:#}"
        )?;
    }
    Ok(())
}

fn row(out: &mut dyn Write, entry: &SavepointEntry) -> io::Result<()> {
    let size = if entry.has_state() { words::bytes(entry.state_bytes) } else { "-".into() };
    let subtasks = format!("{} of {}", entry.parallelism, entry.max_parallelism);
    write!(out, "{ID}{}{ID:#}  {size:>10}  {subtasks:>11}", entry.id)?;
    if let Some(name) = entry.name.as_ref().or(entry.description.as_ref()) {
        write!(out, "  {}", Plain(name))?;
    }
    if entry.name_is_assumed {
        write!(out, "  {DOUBT}assumed{DOUBT:#}")?;
    }
    if let Some(uid) = &entry.uid {
        write!(out, "  {DIM}uid{DIM:#} {uid:?}")?;
    }
    writeln!(out)?;

    let names = |names: &[String]| Some(names.join(", ")).filter(|names| !names.is_empty());
    let keyed = entry.keyed_state_names.as_deref().and_then(names).unwrap_or("names not in this file".into());
    let details = [
        ("keyed state", entry.keyed.then_some(keyed)),
        ("operator state", names(&entry.operator_state_names)),
        ("coordinator", entry.coordinator_state_bytes.map(words::bytes)),
        ("in flight", (entry.in_flight_bytes > 0).then(|| words::bytes(entry.in_flight_bytes))),
        ("finished", entry.fully_finished.then(|| "all subtasks".into())),
        (
            "finished",
            (entry.finished_subtasks > 0).then(|| words::count(entry.finished_subtasks as usize, "subtask")),
        ),
    ];
    for (what, value) in details {
        if let Some(value) = value {
            writeln!(out, "{:61}{DIM}{what}: {}{DIM:#}", "", Plain(&value))?;
        }
    }
    Ok(())
}
