//! `opid`: the library, behind files and a terminal.

mod convert;
mod execution;
mod explain;
mod ids;
mod input;
mod output;
mod savepoint;
mod which;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use output::Output;

/// Apache Flink's operator IDs, bit for bit, with no JVM.
#[derive(Parser)]
#[command(name = "opid", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print JSON instead of text for people
    #[arg(long, global = true)]
    json: bool,
}

const EXIT_CODES: &str = "\
Exit codes:
  0  fine, perhaps with warnings and assumptions
  1  the job has an error, or the upgrade is unsafe
  2  the input could not be used
  3  `check` could not decide";

#[derive(Subcommand)]
enum Command {
    /// Show a job's operator IDs, chain by chain
    Ids(ids::Args),
    /// List what a savepoint or a checkpoint holds for each operator, or redraw its job
    Savepoint(savepoint::Args),
    /// Say which operators the IDs in a text, such as a stack trace, belong to
    Which(which::Args),
    /// Show a job's subtasks, key groups and failover regions, and the slots that it needs
    Execution(execution::Args),
    /// Write a job in another format
    Convert(convert::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let output = Output { json: cli.json };
    let outcome = match &cli.command {
        Command::Ids(args) => ids::run(args, output),
        Command::Savepoint(args) => savepoint::run(args, output),
        Command::Which(args) => which::run(args, output),
        Command::Execution(args) => execution::run(args, output),
        Command::Convert(args) => convert::run(args, output),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| output::fail(&error)) as u8)
}
