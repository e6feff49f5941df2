//! Turns whatever a user can copy out of a real job into a job document.

mod capture;
mod compiled_plan;
mod names;
mod plan;
mod recognise;
mod rest;
mod sink_order;
mod stream_plan;
mod transformations;

use crate::analysis::{Question, answer};
use crate::{Error, Job, Release, Result};
use recognise::Format;

/// What is known about a job beside its text.
#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// The release that runs the job. It replaces the one that a document states.
    pub flink: Option<Release>,
    /// Answers to the job's assumptions.
    pub answers: Vec<(Question, String)>,
    /// Which job to take from [tables](crate::tables) that hold several.
    pub table_job: Option<String>,
}

impl ImportOptions {
    /// Records the release and the answers in a job.
    pub fn apply(&self, job: &mut Job) -> Result<()> {
        job.flink = self.flink.or(job.flink);
        self.answers.iter().try_for_each(|(question, value)| answer(job, question, value))
    }
}

/// Reads a job document, or any form of plan, which is recognised by its content.
pub fn import(text: &str, options: &ImportOptions) -> Result<Job> {
    crate::limits::check(text)?;
    let (format, json) = recognise::find(text)?;
    let mut job = match format {
        Format::Document => document(&json)?,
        Format::StreamPlan => stream_plan::read(&json, options.flink)?,
        Format::RestPlan => rest::read(&json, options.flink)?,
        Format::Capture => capture::read(&json)?,
        Format::CompiledPlan => compiled_plan::read(&json, options.flink)?,
    };
    options.apply(&mut job)?;
    Ok(job)
}

pub(crate) fn document(json: &str) -> Result<Job> {
    let job: Job = json.parse()?;
    // A decoder leaves this character where it met another encoding, and the uid would hash wrongly.
    let is_garbled = |uid: &String| uid.contains(char::REPLACEMENT_CHARACTER);
    match job.nodes.iter().find(|node| node.uid.as_ref().is_some_and(is_garbled)) {
        Some(node) => {
            Err(Error::Document(format!("the uid of `{}` is garbled; save the file as UTF-8", node.id)))
        }
        None => Ok(job),
    }
}
