//! The questions that a job can leave open, and what each answer does to the document.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use tsify::Tsify;

use crate::job::{JobGuess, Kind, NodeGuess};
use crate::{Error, Job, Release, Result};

/// The id of an assumption, such as `flink` or `legacy:3`. What follows a colon is a node's id.
#[derive(Clone, Debug, PartialEq, Eq, Tsify)]
#[tsify(type = "string")]
pub enum Question {
    /// `flink`: which release runs the job?
    Flink,
    /// `parallelism`: what is the job's default parallelism?
    Parallelism,
    /// `complete`: does the program set nothing that the document lacks?
    Complete,
    /// `order`: is the job declared in the document's order?
    Order,
    /// `uid-format`: does SQL make its uids in the default format?
    UidFormat,
    /// `legacy:NODE`: is this source a `SourceFunction`?
    Legacy(String),
    /// `place:NODE`: where is this sink declared among the consumers of its input?
    Place(String),
    /// `operators:NODE`: does this table's connector add no further operators?
    Operators(String),
}

/// Records the answer to a question in the job, which then no longer asks it.
pub fn answer(job: &mut Job, question: &Question, value: &str) -> Result<()> {
    let refuse =
        |expected: &str| Error::Argument(format!("the answer to `{question}` is {expected}, not {value:?}"));
    let confirm = || match value {
        "yes" => Ok(()),
        _ => Err(refuse("\"yes\" (if that is not so, edit the job document)")),
    };
    match question {
        Question::Flink => job.flink = Some(value.parse::<Release>()?),
        Question::Parallelism => {
            job.parallelism =
                Some(value.parse().ok().filter(|&n| n > 0).ok_or_else(|| refuse("a number from 1"))?);
        }
        Question::Complete => {
            confirm().map(|()| job.assumed.retain(|&guess| guess != JobGuess::NothingHidden))?
        }
        Question::Order => confirm().map(|()| job.assumed.retain(|&guess| guess != JobGuess::Order))?,
        Question::UidFormat => {
            confirm().map(|()| job.nodes.iter_mut().for_each(|node| node.settle(NodeGuess::Uid)))?
        }
        Question::Operators(id) => {
            let node = find(job, id)?;
            confirm().map(|()| job.nodes[node].settle(NodeGuess::Operators))?;
        }
        Question::Legacy(id) => {
            let node = find(job, id).map(|node| &mut job.nodes[node])?;
            if !node.kind.is_source() {
                return Err(Error::Argument(format!("`{}` is not a source", node.label())));
            }
            node.kind = match value {
                "yes" => Kind::LegacySource,
                "no" => Kind::Source,
                _ => return Err(refuse("\"yes\" or \"no\"")),
            };
            node.settle(NodeGuess::Kind);
        }
        Question::Place(id) => {
            let node = find(job, id)?;
            let slot = match value.split_once(':') {
                Some(("before", sibling)) => find(job, sibling)?,
                Some(("after", sibling)) => find(job, sibling)? + 1,
                _ => return Err(refuse("\"before:NODE\" or \"after:NODE\"")),
            };
            job.nodes[node].settle(NodeGuess::Place);
            job.move_sink(node, slot);
        }
    }
    Ok(())
}

fn find(job: &Job, id: &str) -> Result<usize> {
    job.find(id).ok_or_else(|| Error::Argument(format!("the job has no node with the id `{id}`")))
}

impl FromStr for Question {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self> {
        Ok(match id.split_once(':').map_or((id, None), |(topic, node)| (topic, Some(node.to_owned()))) {
            ("flink", None) => Self::Flink,
            ("parallelism", None) => Self::Parallelism,
            ("complete", None) => Self::Complete,
            ("order", None) => Self::Order,
            ("uid-format", None) => Self::UidFormat,
            ("legacy", Some(node)) => Self::Legacy(node),
            ("place", Some(node)) => Self::Place(node),
            ("operators", Some(node)) => Self::Operators(node),
            _ => {
                return Err(Error::Argument(format!(
                    "`{id}` is not the id of an assumption; `opid ids` lists them"
                )));
            }
        })
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flink => f.write_str("flink"),
            Self::Parallelism => f.write_str("parallelism"),
            Self::Complete => f.write_str("complete"),
            Self::Order => f.write_str("order"),
            Self::UidFormat => f.write_str("uid-format"),
            Self::Legacy(node) => write!(f, "legacy:{node}"),
            Self::Place(node) => write!(f, "place:{node}"),
            Self::Operators(node) => write!(f, "operators:{node}"),
        }
    }
}

impl Serialize for Question {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
