use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Verbatim;

/// A connection from one node's output to another's input.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, Tsify)]
#[tsify(rename = "JobEdge")]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an edge")]
pub struct Edge {
    /// Tells apart several edges between the same two nodes. The edge's index by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The id of the upstream node.
    pub from: String,
    /// The id of the downstream node.
    pub to: String,
    /// How records are spread over the downstream subtasks. `auto` by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partitioning: Option<Partitioning>,
    /// 1 (the default) or 2. Several edges into one input are a union.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 2))]
    pub input: Option<u8>,
    /// The tag of the side output that the edge carries.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side_output: Option<String>,
    /// The fields that a `hash` edge is keyed by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keys: Option<Vec<String>>,
    /// The host's own data, kept as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "unknown")]
    pub meta: Option<Verbatim>,
}

/// How an edge spreads records over the downstream subtasks. Flink's upper-case names are read too.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Tsify,
)]
#[serde(rename_all = "camelCase")]
pub enum Partitioning {
    /// `forward` between equal parallelisms, else `rebalance`.
    #[default]
    #[serde(alias = "AUTO")]
    Auto,
    /// To the subtask with the same index. Only such an edge can be chained.
    #[serde(alias = "FORWARD")]
    Forward,
    /// `keyBy`.
    #[serde(alias = "HASH")]
    Hash,
    /// In turn to all subtasks.
    #[serde(alias = "REBALANCE")]
    Rebalance,
    /// In turn to a few subtasks.
    #[serde(alias = "RESCALE")]
    Rescale,
    /// To a random subtask.
    #[serde(alias = "SHUFFLE")]
    Shuffle,
    /// To every subtask.
    #[serde(alias = "BROADCAST")]
    Broadcast,
    /// To the first subtask.
    #[serde(alias = "GLOBAL")]
    Global,
    /// `partitionCustom`.
    #[serde(alias = "CUSTOM")]
    Custom,
}

impl Edge {
    /// An edge with nothing else set.
    pub fn new(from: impl Into<String>, to: impl Into<String>) -> Self {
        Self {
            id: None,
            from: from.into(),
            to: to.into(),
            partitioning: None,
            input: None,
            side_output: None,
            keys: None,
            meta: None,
        }
    }

    /// The input that the edge goes into.
    pub fn input(&self) -> u8 {
        self.input.unwrap_or(1)
    }
}

impl Partitioning {
    /// What Flink makes of the partitioning between these two parallelisms. Never `Auto`.
    #[must_use]
    pub fn between(self, upstream: i32, downstream: i32) -> Self {
        match self {
            Self::Auto if upstream == downstream => Self::Forward,
            Self::Auto => Self::Rebalance,
            stated => stated,
        }
    }

    /// The name in Flink's plans.
    pub fn ship_strategy(self) -> &'static str {
        match self {
            Self::Auto => "AUTO",
            Self::Forward => "FORWARD",
            Self::Hash => "HASH",
            Self::Rebalance => "REBALANCE",
            Self::Rescale => "RESCALE",
            Self::Shuffle => "SHUFFLE",
            Self::Broadcast => "BROADCAST",
            Self::Global => "GLOBAL",
            Self::Custom => "CUSTOM",
        }
    }

    /// The partitioning behind a name in Flink's plans. A name that Flink does not have is a
    /// partitioner of the user's or a connector's.
    pub fn from_ship_strategy(name: &str) -> Self {
        use Partitioning::*;
        // Releases that show the keys write `HASH[user]`.
        let name = name.split('[').next().unwrap_or(name);
        [Forward, Hash, Rebalance, Rescale, Shuffle, Broadcast, Global]
            .into_iter()
            .find(|partitioning| partitioning.ship_strategy().eq_ignore_ascii_case(name))
            .unwrap_or(Custom)
    }
}
