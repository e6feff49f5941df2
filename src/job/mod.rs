//! The job document: the one form that every importer ends in and every analysis starts from.

mod edge;
mod kind;
mod node;
mod origin;
mod read;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tsify::Tsify;

pub use edge::{Edge, Partitioning};
pub use kind::Kind;
pub use node::{Builtin, Chain, Node, NodeGuess, Part, Position, Role};
pub use origin::{Input, JobGuess, Origin};

use crate::Release;

/// The newest document format that this version reads, and the one that it writes.
pub const FORMAT: u32 = 1;

/// JSON that is kept exactly as it was written.
pub type Verbatim = Box<RawValue>;

/// A Flink job, as far as its operator IDs depend on it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a job document")]
pub struct Job {
    /// The address of the JSON Schema, for editors.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of the document format: 1.
    #[schemars(range(min = 1, max = FORMAT))]
    pub format: u32,
    /// The Flink release. Without one, the newest is assumed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flink: Option<Release>,
    /// The job's name, which no ID depends on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The parallelism of nodes that set none. Without one, 1 is assumed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parallelism: Option<i32>,
    /// The max parallelism of nodes that set none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_parallelism: Option<i32>,
    /// `pipeline.operator-chaining`. True by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chaining: Option<bool>,
    /// Whether operators with different max parallelism may share a chain. True by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chain_across_max_parallelism: Option<bool>,
    /// The order in which the program declares the nodes. `declared` by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Order>,
    /// Where an imported job came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    /// What the document takes for granted about the whole job. An answer removes its entry.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assumed: Vec<JobGuess>,
    /// The operators. Their order has meaning.
    #[tsify(type = "JobNode[]")]
    pub nodes: Vec<Node>,
    /// The connections. Their order is the order of each node's inputs.
    #[tsify(type = "JobEdge[]")]
    pub edges: Vec<Edge>,
    /// The host's own data, kept as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "unknown")]
    pub meta: Option<Verbatim>,
}

/// The order in which a program declares its operators, which generated IDs depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Order {
    /// The order of `nodes`, with an input that is not declared yet declared first.
    #[default]
    Declared,
    /// By longest distance from a source, and within one level in the order of `nodes`.
    Levels,
}

impl Default for Job {
    fn default() -> Self {
        Self {
            schema: None,
            format: FORMAT,
            flink: None,
            name: None,
            parallelism: None,
            max_parallelism: None,
            chaining: None,
            chain_across_max_parallelism: None,
            order: None,
            origin: None,
            assumed: Vec::new(),
            nodes: Vec::new(),
            edges: Vec::new(),
            meta: None,
        }
    }
}

impl Job {
    /// The release whose rules apply: the stated one, or else the newest that the job can be from.
    pub fn release(&self) -> Release {
        self.flink.unwrap_or_else(|| self.possible_releases().last().unwrap_or(Release::NEWEST))
    }

    /// The known releases that agree with the job's [`Origin`], oldest first.
    pub fn possible_releases(&self) -> impl Iterator<Item = Release> {
        let oldest = self.origin.and_then(|origin| origin.oldest_flink).unwrap_or(Release::OLDEST);
        let newest = self.origin.and_then(|origin| origin.newest_flink).unwrap_or(Release::NEWEST);
        Release::KNOWN.into_iter().filter(move |release| (oldest..=newest).contains(release))
    }

    /// The index of the node with this id.
    pub fn find(&self, node: &str) -> Option<usize> {
        self.nodes.iter().position(|candidate| candidate.id == node)
    }

    /// The id of the edge at `index`: its own, or else that index.
    pub fn edge_id(&self, index: usize) -> String {
        self.edges[index].id.clone().unwrap_or_else(|| index.to_string())
    }

    /// Moves the sink that `sink` is, or is a part of, with all its parts in front of the node that is at index `slot` now.
    pub fn move_sink(&mut self, sink: usize, slot: usize) {
        let id = self.nodes[sink].owner().to_owned();
        let (mut before, mut moved, mut after) =
            (Vec::with_capacity(self.nodes.len()), Vec::new(), Vec::new());
        for (index, node) in self.nodes.drain(..).enumerate() {
            match (node.owner() == id, index < slot) {
                (true, _) => moved.push(node),
                (false, true) => before.push(node),
                (false, false) => after.push(node),
            }
        }
        before.extend(moved.into_iter().chain(after));
        self.nodes = before;
    }

    /// The JSON Schema of the document.
    pub fn json_schema() -> schemars::Schema {
        schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<Self>()
    }
}
