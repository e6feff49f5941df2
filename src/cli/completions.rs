//! `opid completions`

use anyhow::Result;
use clap_complete::Shell;

use crate::output::{self, Status};

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write the script for
    shell: Shell,
}

pub fn run(args: &Args, mut opid: clap::Command) -> Result<Status> {
    // Given standard output itself, `generate` would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut opid, "opid", &mut script);
    output::print_text(&String::from_utf8(script)?)?;
    Ok(Status::Fine)
}
