use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Kind, Verbatim};
use crate::flink::SinkNames;
use crate::{OperatorId, Release};

/// One call of the DataStream API or, in an imported job, one operator of the plan.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, Tsify)]
#[tsify(rename = "JobNode")]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a node")]
pub struct Node {
    /// The node's identity across edits. Unique, and never hashed.
    pub id: String,
    /// The node's shape, or its operator of the catalogue.
    pub kind: Kind,
    /// What the program passes to `name()`. The id by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What the program passes to `uid()`. It is hashed exactly as written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uid: Option<String>,
    /// What the program passes to `setUidHash()`: a second ID, beside the generated one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uid_hash: Option<String>,
    /// The same for a sink's committer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub committer_uid_hash: Option<String>,
    /// Without one, a node takes the group that all its inputs are in, or else `default`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot_sharing_group: Option<String>,
    /// The job's by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parallelism: Option<i32>,
    /// The job's by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_parallelism: Option<i32>,
    /// A chaining hint.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chain: Option<Chain>,
    /// Whether the operator holds state. When absent, it may.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stateful: Option<bool>,

    /// Flink's full name for the operator, where that is not what `kind` makes of `name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operator_name: Option<String>,
    /// Flink's description of the operator, where it says more than the name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Whether the operator yields to the mailbox, where `kind` does not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yielding: Option<bool>,
    /// Whether the operator has a coordinator, where `kind` does not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coordinator: Option<bool>,
    /// Set for an operator of Flink's own whose chaining differs from the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub builtin: Option<Builtin>,
    /// Set for an operator that a sink adds beside its writer. A program cannot give it a uid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part_of: Option<Part>,
    /// Set for an operator that the SQL planner made. A program cannot give it a uid.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sql: bool,
    /// The hash of a uid that is not known. Unlike `uidHash`, it feeds the IDs downstream.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub known_id: Option<OperatorId>,
    /// The ID that the real job gave this operator. It is proof for as long as the computed ID equals it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observed_id: Option<OperatorId>,
    /// What the document takes for granted about this node. An answer removes its entry.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assumed: Vec<NodeGuess>,

    /// Where the node is drawn, which no ID depends on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Position>,
    /// The own fields of a catalogue operator. No shape has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "Record<string, unknown>")]
    pub settings: Option<Verbatim>,
    /// The host's own data, kept as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "unknown")]
    pub meta: Option<Verbatim>,
}

/// A chaining hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Chain {
    /// `startNewChain()`: not chained to its input.
    New,
    /// `disableChaining()`: chained on neither side.
    Never,
    /// Chained wherever possible, even if `builtin` says otherwise.
    Always,
}

/// Flink's own operators that start a chain, in some releases or in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Builtin {
    /// The reader behind `readFile`.
    SplitReader,
    /// The head of an iteration. Nothing is chained behind it.
    IterationSource,
    /// The tail of an iteration.
    IterationSink,
    /// The compaction and partition commit operators of SQL's `filesystem` sink.
    FileCompactor,
    /// `MATCH_RECOGNIZE`.
    Match,
    /// `ORDER BY` a time attribute.
    TemporalSort,
    /// The mini-batch assigner in event time.
    EventTimeMiniBatch,
    /// The first phase of a window aggregate.
    LocalWindowAggregate,
}

/// Says that a node is one of the operators of a sink.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// The id of the sink's writer.
    pub node: String,
    /// What the operator does for the sink.
    pub role: Role,
}

/// What an operator does for its node. Later versions may add roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// The node itself, or a sink's writer.
    Main,
    /// The second phase of a sink's commit.
    Committer,
    /// The single committer behind all others.
    GlobalCommitter,
    /// Decides which files a `FileSink` merges.
    CompactorCoordinator,
    /// Merges a `FileSink`'s files.
    CompactorOperator,
    /// Any other operator that a connector adds.
    Other,
}

/// A fact about a node that the document states without knowing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum NodeGuess {
    /// Whether the source is a `source` or a `legacySource`.
    Kind,
    /// Where the sink is declared among the other consumers of its input.
    Place,
    /// That the node has the edges in the document. With none into it, it is an island: what feeds it is not known.
    Inputs,
    /// That it is this operator, not a look-alike in its chain, that the IDs downstream were made from.
    Outputs,
    /// That the ID is the computed one, although the evidence does not have it.
    Id,
    /// That the uid is what the SQL planner gives this operator.
    Uid,
    /// That the table's connector adds no operators but those in the document.
    Operators,
}

/// A point on a canvas.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Position {
    /// From the left.
    pub x: f64,
    /// From the top.
    pub y: f64,
}

impl Node {
    /// A node with nothing else set.
    pub fn new(id: impl Into<String>, kind: Kind) -> Self {
        Self {
            id: id.into(),
            kind,
            name: None,
            uid: None,
            uid_hash: None,
            committer_uid_hash: None,
            slot_sharing_group: None,
            parallelism: None,
            max_parallelism: None,
            chain: None,
            stateful: None,
            operator_name: None,
            description: None,
            yielding: None,
            coordinator: None,
            builtin: None,
            part_of: None,
            sql: false,
            known_id: None,
            observed_id: None,
            assumed: Vec::new(),
            position: None,
            settings: None,
            meta: None,
        }
    }

    /// What people call the node: its name, or else its id.
    #[inline]
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    /// Names the node so that Flink's name for it is `full`.
    pub fn set_operator_name(&mut self, full: &str, sink_names: SinkNames) {
        let (before, after) = self.kind.around_name(sink_names);
        let own = full.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
        self.name = Some(own.unwrap_or(full).into());
        self.operator_name = own.is_none().then(|| full.into());
    }

    /// The node's description, without what differs from one JVM to the next: the SQL planner's counters,
    /// and the numbers and addresses of lambdas and objects.
    pub fn stable_description(&self, operator_name: &str) -> String {
        let mut rest = self.description.as_deref().unwrap_or(operator_name);
        let mut stable = String::with_capacity(rest.len());
        while let Some(mark) = rest.find(['[', '$', '@', '-']) {
            stable += &rest[..=mark];
            rest = &rest[mark + 1..];
            let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            let is_counter = after_digits.starts_with(']') && !stable.ends_with("=[");
            if stable.ends_with('[') && is_counter || stable.starts_with("Iteration") {
                rest = after_digits;
            } else if stable.ends_with('@') {
                rest = rest.trim_start_matches(|c: char| c.is_ascii_hexdigit());
            } else if let Some(lambda) = rest.strip_prefix("Lambda").filter(|_| stable.ends_with("$$")) {
                rest = lambda
                    .trim_start_matches(|c: char| c.is_ascii_hexdigit() || matches!(c, '$' | '/' | 'x'));
            }
        }
        stable + rest
    }

    /// The id of the sink that the node is a part of, or else its own.
    pub fn owner(&self) -> &str {
        self.part_of.as_ref().map_or(&self.id, |part| &part.node)
    }

    /// Whether the node is the writer of a `sinkTo` sink, or another of its operators.
    pub fn is_of_sink_to(&self) -> bool {
        self.kind.is_sink_to() || self.part_of.is_some()
    }

    /// Whether `guess` is still open.
    #[inline]
    pub fn assumes(&self, guess: NodeGuess) -> bool {
        self.assumed.contains(&guess)
    }

    /// Records that `guess` is no longer open.
    pub fn settle(&mut self, guess: NodeGuess) {
        self.assumed.retain(|&open| open != guess);
    }

    /// Whether a program can call `uid()` on this operator.
    pub fn takes_uid(&self) -> bool {
        let is_iteration = matches!(self.builtin, Some(Builtin::IterationSource | Builtin::IterationSink));
        !self.sql && self.part_of.is_none() && !is_iteration
    }
}

impl Role {
    /// The roles whose uid Flink derives from the sink's.
    pub const DERIVED: [Self; 4] =
        [Self::Committer, Self::GlobalCommitter, Self::CompactorCoordinator, Self::CompactorOperator];

    /// Each of `uids`, and all that Flink derives from it if it is a sink's, with their IDs.
    pub fn expand_uids(uids: &[String]) -> impl Iterator<Item = (OperatorId, String)> {
        let derived = uids.iter().flat_map(|uid| {
            let oldest = Self::GlobalCommitter.derive_uid(uid, Release::OLDEST);
            Self::DERIVED.into_iter().filter_map(|role| role.derive_uid(uid, Release::NEWEST)).chain(oldest)
        });
        uids.iter().cloned().chain(derived).map(|uid| (OperatorId::of_uid(&uid), uid))
    }

    /// The uid that Flink gives this operator of a sink that has `uid`.
    pub fn derive_uid(self, uid: &str, flink: Release) -> Option<String> {
        match self {
            Self::Committer => Some(format!("Sink Committer: {uid}")),
            Self::GlobalCommitter if flink.sink_names() == SinkNames::Prefixed => {
                Some(format!("Sink Global Committer: {uid}"))
            }
            Self::GlobalCommitter => Some(format!("Sink {uid} Global Committer")),
            Self::CompactorCoordinator => Some(format!("{uid}: FileSinkCompactorCoordinator")),
            Self::CompactorOperator => Some(format!("{uid}: FileSinkCompactorOperator")),
            Self::Main | Self::Other => None,
        }
    }
}
