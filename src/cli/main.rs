//! `opid`: the library, behind files and a terminal.

mod assemble;
mod capture;
mod check;
mod completions;
mod convert;
mod examples;
mod execution;
mod explain;
mod fix;
mod ids;
mod input;
mod markdown;
mod mint;
mod output;
mod savepoint;
mod upgrade;
mod which;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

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
  3  `check` or `fix` could not decide";

#[derive(Subcommand)]
enum Command {
    /// Show a job's operator IDs, chain by chain
    Ids(ids::Args),
    /// List what a savepoint or a checkpoint holds for each operator, or redraw its job
    Savepoint(savepoint::Args),
    /// Say which operators the IDs in a text, such as a stack trace, belong to
    Which(which::Args),
    /// Say whether a changed job starts with the old one's state, and keeps it
    Check(check::Args),
    /// Repair a changed job so that it keeps its state; with no old job, give a running job uids
    Fix(fix::Args),
    /// Make a uid that hashes to an operator ID
    Mint(mint::Args),
    /// Show a job's subtasks, key groups and failover regions, and the slots that it needs
    Execution(execution::Args),
    /// Write a Maven project that runs a job drawn from the catalogue
    Assemble(assemble::Args),
    /// Run a jar on your own Flink, without submitting it, and write its job document with all that plans hide
    Capture(capture::Args),
    /// Write a job in another format
    Convert(convert::Args),
    /// Print the script that completes opid's commands and options in a shell
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let matches = examples::add_to(Cli::command()).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let output = Output { json: cli.json };
    let outcome = match &cli.command {
        Command::Ids(args) => ids::run(args, output),
        Command::Savepoint(args) => savepoint::run(args, output),
        Command::Which(args) => which::run(args, output),
        Command::Check(args) => check::run(args, output),
        Command::Fix(args) => fix::run(args, output),
        Command::Mint(args) => mint::run(args, output),
        Command::Execution(args) => execution::run(args, output),
        Command::Assemble(args) => assemble::run(args, output),
        Command::Capture(args) => capture::run(args),
        Command::Convert(args) => convert::run(args, output),
        Command::Completions(args) => completions::run(args, Cli::command()),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| output::fail(&error)) as u8)
}
