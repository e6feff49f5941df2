//! `opid convert`

use std::path::PathBuf;

use anyhow::Result;

use crate::input::{self, Facts};
use crate::output::{self, Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// A job document or a plan; - is standard input
    job: PathBuf,
    /// A REST plan or a savepoint of the same job, to prove IDs and settle assumptions
    evidence: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    #[command(flatten)]
    facts: Facts,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// An editable job document
    Job,
}

pub fn run(args: &Args, _: Output) -> Result<Status> {
    let job = input::job(&args.job, &args.evidence, &args.facts.options())?;
    match args.to {
        Format::Job => output::print_json(&job)?,
    }
    Ok(Status::Fine)
}
