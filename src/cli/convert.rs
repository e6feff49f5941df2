//! `opid convert`

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::Result;
use flink_opid::export::{self, Direction, ExportOptions, Theme, View};

use crate::input::{self, Facts};
use crate::output::{self, Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// A job document or a plan; - is standard input
    job: PathBuf,
    /// A REST plan or a savepoint of the same job, or the other table's rows; for mysql, further jobs
    evidence: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// For mysql: replace the jobs that the tables hold under these ids, which are the files' names
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    facts: Facts,
    #[command(flatten)]
    picture: Picture,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
struct Picture {
    /// Which of Flink's graphs to draw
    #[arg(long, value_enum, default_value_t)]
    view: View,
    /// Which way records flow
    #[arg(long, value_enum, default_value_t)]
    direction: Direction,
    /// The colours of an SVG
    #[arg(long, value_enum, default_value_t)]
    theme: Theme,
    /// Mark the IDs that differ from those of this earlier version of the job
    #[arg(long, value_name = "JOB")]
    baseline: Option<PathBuf>,
    /// taskmanager.numberOfTaskSlots, for the physical view
    #[arg(long, value_name = "N")]
    slots_per_task_manager: Option<NonZeroU32>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// An editable job document
    Job,
    /// An SVG image
    Svg,
    /// A Mermaid flowchart
    Mermaid,
    /// A Graphviz file
    Dot,
    /// SQL that fills the tables flink_node and flink_relation
    Mysql,
}

pub fn run(args: &Args, _: Output) -> Result<Status> {
    let job = || input::job(&args.job, &args.evidence, &args.facts.options());
    let draw = |format| {
        let Picture { view, direction, theme, ref baseline, slots_per_task_manager } = args.picture;
        // Answers name the nodes of the job itself, so the baseline takes only the release.
        let release = flink_opid::ImportOptions { flink: args.facts.options().flink, ..Default::default() };
        let baseline = baseline.as_ref().map(|path| input::job(path, &[], &release)).transpose()?;
        let options = ExportOptions { view, direction, theme, baseline, slots_per_task_manager };
        output::print_text(&flink_opid::export(&job()?, format, &options)?)
    };
    match args.to {
        Format::Job => output::print_json(&job()?)?,
        Format::Svg => draw(export::Format::Svg)?,
        Format::Mermaid => draw(export::Format::Mermaid)?,
        Format::Dot => draw(export::Format::Dot)?,
        Format::Mysql => output::print_text(&tables(args)?)?,
    }
    Ok(Status::Fine)
}

/// Each job's id is the name of its file, unless there is one job and `--job-id` gives another.
fn tables(args: &Args) -> Result<String> {
    let options = args.facts.options();
    let named = |path: &PathBuf| {
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok((options.table_job.clone().unwrap_or_else(stem), input::job(path, &[], &options)?))
    };
    let jobs = [&args.job].into_iter().chain(&args.evidence).map(named).collect::<Result<Vec<_>>>()?;
    Ok(flink_opid::tables::export(&jobs, args.replace)?)
}
