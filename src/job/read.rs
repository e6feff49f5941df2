//! Reading a document, and saying exactly where a bad one is wrong.

use std::str::FromStr;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::{Edge, FORMAT, Job, Node};
use crate::Error;

impl FromStr for Job {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self, Error> {
        crate::limits::check(json)?;
        let job: Self = crate::json::from_str(json).map_err(|error| locate(json, &error))?;
        unreadable_format(job.format).map_or(Ok(job), Err)
    }
}

/// Just enough of a document to find the part that could not be read.
#[derive(Deserialize)]
struct Outline<'a> {
    format: Option<u32>,
    #[serde(default, borrow)]
    nodes: Vec<&'a RawValue>,
    #[serde(default, borrow)]
    edges: Vec<&'a RawValue>,
}

fn unreadable_format(format: u32) -> Option<Error> {
    let problem = match format {
        1..=FORMAT => return None,
        0 => format!("there is no job document format 0; write \"format\": {FORMAT}"),
        _ => format!(
            "this job document has format {format}, so it was made by a newer version of flink-opid; \
             this version reads format {FORMAT}"
        ),
    };
    Some(Error::Document(problem))
}

/// A line and column mean nothing to someone who passed an object, so the message names the node or edge.
fn locate(json: &str, error: &serde_json::Error) -> Error {
    let outline = crate::json::from_str::<Outline>(json).ok();
    if let Some(error) = outline.as_ref().and_then(|outline| unreadable_format(outline.format?)) {
        return error;
    }
    let item = outline.and_then(|outline| {
        first_bad::<Node>("nodes", &outline.nodes).or_else(|| first_bad::<Edge>("edges", &outline.edges))
    });
    Error::Document(format!("bad job document: {}", item.unwrap_or_else(|| error.to_string())))
}

fn first_bad<T: DeserializeOwned>(field: &str, items: &[&RawValue]) -> Option<String> {
    items.iter().enumerate().find_map(|(index, item)| {
        let problem = crate::json::from_str::<T>(item.get()).err()?.to_string();
        let problem = problem.rsplit_once(" at line ").map_or(&*problem, |(cause, _)| cause);
        let excerpt: String = item.get().split_whitespace().flat_map(str::chars).take(60).collect();
        Some(format!("{field}[{index}], {excerpt}: {problem}"))
    })
}
