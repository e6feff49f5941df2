//! Jobs from files and from standard input.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flink_opid::analysis::Question;
use flink_opid::{ImportOptions, Job, Release, evidence};

/// What the user knows about a job beside its file.
#[derive(clap::Args)]
pub struct Facts {
    /// The Flink release that runs the job, such as 1.20
    #[arg(long, value_name = "RELEASE")]
    flink: Option<Release>,
    /// Answer an assumption, such as legacy:1=yes
    #[arg(long = "answer", value_name = "ID=VALUE", value_parser = answer)]
    answers: Vec<(Question, String)>,
}

impl Facts {
    pub fn options(&self) -> ImportOptions {
        ImportOptions { flink: self.flink, answers: self.answers.clone() }
    }
}

pub fn answer(text: &str) -> Result<(Question, String)> {
    let (id, value) = text.split_once('=').context("write it as ID=VALUE, such as legacy:1=yes")?;
    Ok((id.parse()?, value.into()))
}

/// The content of a file, or of standard input for `-`.
pub fn bytes(path: &Path) -> Result<Vec<u8>> {
    if path != Path::new("-") {
        return std::fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).context("cannot read standard input")?;
    Ok(bytes)
}

/// UTF-8, or what a byte-order mark says.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The name of an input in a message.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// A job in any importable form, fitted to the evidence.
pub fn job(path: &Path, evidence: &[PathBuf], options: &ImportOptions) -> Result<Job> {
    let mut job = flink_opid::import(&decode(&bytes(path)?), options).with_context(|| name(path))?;
    for path in evidence {
        evidence::fit_to_rest_plan(&mut job, &decode(&bytes(path)?)).with_context(|| name(path))?;
    }
    Ok(job)
}
