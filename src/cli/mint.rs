//! `opid mint`

use anyhow::Result;
use flink_opid::OperatorId;
use flink_opid::restore::mint_uid;

use crate::output::{Output, Plain, Status};

#[derive(clap::Args)]
pub struct Args {
    /// The operator ID, 32 hex digits
    id: OperatorId,
    /// The readable start of the uid
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    prefix: String,
}

pub fn run(args: &Args, output: Output) -> Result<Status> {
    let uid = mint_uid(args.id, &args.prefix);
    output.print(&serde_json::json!({ "uid": uid }), |out| writeln!(out, "{}", Plain(&uid)))?;
    Ok(Status::Fine)
}
