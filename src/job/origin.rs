use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Release;

/// Where an imported job came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Origin {
    /// What was imported.
    pub input: Input,
    /// The oldest release that can have produced it, where the input tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oldest_flink: Option<Release>,
    /// The newest release that can have produced it, where the input tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub newest_flink: Option<Release>,
}

/// What a job can be imported from. In each, node ids are mere counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    /// `env.getExecutionPlan()`, `flink info` or `EXPLAIN JSON_EXECUTION_PLAN`.
    StreamPlan,
    /// `/jobs/:id/plan` or `/jobs/:id`.
    RestPlan,
    /// SQL's `COMPILE PLAN`.
    CompiledPlan,
    /// A `_metadata` file.
    Savepoint,
    /// The StreamGraph of the program itself.
    Capture,
}

/// A fact about the whole job that the document states without knowing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum JobGuess {
    /// That the program sets no uid, chaining hint or slot sharing group but those in the document.
    NothingHidden,
    /// That the program declares its operators in the order of `nodes`, and their inputs in that of `edges`.
    Order,
}

impl From<Input> for Origin {
    fn from(input: Input) -> Self {
        Self { input, oldest_flink: None, newest_flink: None }
    }
}
