//! `opid which`

use std::path::{Path, PathBuf};

use anyhow::Result;
use flink_opid::which::Clues;

use crate::input::{self, Names};
use crate::output::{DIM, DOUBT, ID, Output, Plain, Status};

#[derive(clap::Args)]
pub struct Args {
    /// An ID, or any text that holds some; - reads the text from standard input
    #[arg(required = true)]
    text: Vec<String>,
    /// A savepoint that the IDs may be in
    #[arg(long, value_name = "PATH")]
    savepoint: Option<PathBuf>,
    #[command(flatten)]
    names: Names,
}

pub fn run(args: &Args, output: Output) -> Result<Status> {
    let text = match args.text.join(" ") {
        dash if dash == "-" => input::decode(&input::bytes(Path::new("-"))?),
        text => text,
    };
    let (job, savepoint) = (args.names.job()?, args.savepoint.as_deref().map(input::savepoint).transpose()?);
    let clues = Clues { job: job.as_ref(), savepoint: savepoint.as_ref(), uids: &args.names.uids };
    let found = flink_opid::which(&text, clues)?;
    output.print(&found, |out| {
        for found in &found.matches {
            writeln!(out, "{ID}{}{ID:#}  {}", found.id, Plain(&found.description))?;
        }
        for id in &found.unknown {
            writeln!(out, "{ID}{id}{ID:#}  {DOUBT}not found{DOUBT:#}")?;
        }
        found
            .advice
            .iter()
            .try_for_each(|advice| writeln!(out, "\n{advice}\n{DIM}Add --job, --savepoint or --uid.{DIM:#}"))
    })?;
    Ok(Status::Fine)
}
