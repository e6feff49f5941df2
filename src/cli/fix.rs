//! `opid fix`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flink_opid::Job;
use flink_opid::restore::{self, Repair, Verdict};

use crate::output::{self, BAD, BOLD, DIM, Output, Plain, Status};
use crate::{check, upgrade};

#[derive(clap::Args)]
pub struct Args {
    /// Also write the repaired job document to this file, which must not exist yet
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The job has no state yet: give it readable uids, which change its IDs, and print the document
    #[arg(long, conflicts_with_all = ["before", "savepoint"])]
    new: bool,
    #[command(flatten)]
    upgrade: upgrade::Args,
}

pub fn run(args: &Args, output: Output) -> Result<Status> {
    let (mut job, options) = args.upgrade.load()?;
    if args.new {
        flink_opid::assemble::add_uids(&mut job);
        return args
            .out
            .as_deref()
            .map_or_else(|| output::print_json(&job), |path| save(path, &job))
            .map(|()| Status::Fine);
    }
    let repair = restore::fix(&job, &options)?;
    args.out.iter().try_for_each(|path| save(path, &repair.job))?;
    output.print(&repair.job, |out| report(out, &repair))?;
    let is_incomplete = !repair.unrepaired.is_empty() && repair.check.verdict == Verdict::Safe;
    // The document has no room for what is left undone.
    if output.json && (is_incomplete || repair.check.verdict != Verdict::Safe) {
        remainder(&mut anstream::stderr(), &repair)?;
    }
    Ok(if is_incomplete { Status::Faulty } else { repair.check.verdict.into() })
}

fn save(path: &Path, job: &Job) -> Result<()> {
    let document = serde_json::to_string_pretty(job)? + "\n";
    let written = std::fs::File::create_new(path).and_then(|mut file| file.write_all(document.as_bytes()));
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn report(out: &mut dyn Write, repair: &Repair) -> io::Result<()> {
    writeln!(
        out,
        "{BOLD}{}{BOLD:#}",
        if repair.changes.is_empty() {
            "There is nothing to change in the program."
        } else {
            "Change the program:"
        }
    )?;
    for changes in repair.changes.chunk_by(|a, b| a.node == b.node) {
        writeln!(out, "\n{}  {DIM}(node {}){DIM:#}", Plain(&changes[0].name), Plain(&changes[0].node))?;
        for change in changes {
            writeln!(out, "    {}  {DIM}// {}{DIM:#}", change.java, change.reason)?;
        }
    }
    remainder(out, repair)
}

fn remainder(out: &mut dyn Write, repair: &Repair) -> io::Result<()> {
    for left in &repair.unrepaired {
        writeln!(
            out,
            "\n{BAD}not repaired{BAD:#}: {}\n  {DIM}to do:{DIM:#} {}",
            Plain(&left.message),
            left.advice
        )?;
    }
    if let Some(code) = &repair.state_processor {
        write!(out, "\n{BOLD}With the State Processor API, from Flink 1.17:{BOLD:#}\n\n{code}")?;
    }
    writeln!(out, "\n{BOLD}The job as repaired:{BOLD:#}")?;
    check::verdict(out, &repair.check)?;
    check::findings(out, &repair.check, |finding| {
        finding.concerns(repair.check.route) && finding.is_assumption()
    })?;
    writeln!(out, "\n{DIM}{}{DIM:#}", repair.check.caveat)
}
