use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Release;
use crate::flink::SinkNames;

/// What a node is: one of the eight *shapes* that Flink chains or names differently, or an operator of the
/// catalogue, which has `settings`, can be assembled into a program, and always has the same shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    /// `fromSource`: a FLIP-27 source, which has a coordinator.
    Source,
    /// `addSource`: a `SourceFunction`.
    LegacySource,
    /// `map`, `filter`, `process`, a window and the like.
    Operator,
    /// `connect(…).process`, an interval join and the like.
    TwoInput,
    /// `AsyncDataStream`.
    Async,
    /// `sinkTo`, with a writer only.
    Sink,
    /// `sinkTo`, with a writer and a committer.
    CommittingSink,
    /// `addSink`: a `SinkFunction`.
    LegacySink,

    /// Makes records from a counter.
    Generator,
    /// Reads CSV or JSON lines.
    FileSource,
    /// Reads JSON from Kafka.
    KafkaSource,
    /// Keeps the records that meet a condition.
    Filter,
    /// Selects, renames and computes fields.
    Map,
    /// Emits a record for each part of a text.
    Split,
    /// Aggregates each key, record by record.
    RunningAggregate,
    /// Aggregates each key in windows that follow one another.
    TumblingWindow,
    /// Aggregates each key in windows that overlap.
    SlidingWindow,
    /// Aggregates each key until it pauses.
    SessionWindow,
    /// Keeps the first record of each key.
    Deduplicate,
    /// Merges streams.
    Union,
    /// Joins records of one key that are close in time.
    IntervalJoin,
    /// Sends records to side outputs.
    Route,
    /// A user's function with one input.
    Function,
    /// A user's function with two inputs.
    TwoInputFunction,
    /// A user's function that waits for something.
    AsyncFunction,
    /// Prints records.
    PrintSink,
    /// Writes CSV or JSON lines.
    FileSink,
    /// Writes JSON to Kafka.
    KafkaSink,
    /// Writes to a database table.
    JdbcSink,
    /// Drops records.
    DiscardSink,
}

impl Kind {
    /// The shape that Flink sees. Stored documents rely on it, so that of a released kind never changes.
    #[inline]
    pub fn shape(self) -> Self {
        use Kind::*;
        match self {
            Source | Generator | FileSource | KafkaSource => Source,
            Operator | Filter | Map | Split | Union | Route | Function => Operator,
            RunningAggregate | TumblingWindow | SlidingWindow | SessionWindow | Deduplicate => Operator,
            TwoInput | IntervalJoin | TwoInputFunction => TwoInput,
            Async | AsyncFunction => Async,
            Sink | PrintSink | DiscardSink => Sink,
            CommittingSink | FileSink | KafkaSink | JdbcSink => CommittingSink,
            LegacySource | LegacySink => self,
        }
    }

    /// Whether the kind is a mere shape, rather than an operator of the catalogue.
    pub fn is_shape(self) -> bool {
        self == self.shape()
    }

    /// Whether an operator of this kind holds state, where the kind tells. For a sink, that is its writer.
    pub fn is_stateful(self) -> Option<bool> {
        use Kind::*;
        match self {
            Filter | Map | Split | Union | Route | PrintSink | DiscardSink => Some(false),
            RunningAggregate | TumblingWindow | SlidingWindow | SessionWindow | Deduplicate
            | IntervalJoin => Some(true),
            FileSink | KafkaSink | JdbcSink => Some(true),
            _ => matches!(self.shape(), Source | Async).then_some(true),
        }
    }

    /// Whether the kind yields to the mailbox, which a legacy source's thread does not run.
    pub fn yields(self, flink: Release) -> bool {
        self.shape() == Self::Async || self.is_sink_to() && flink.sink_writer_yields()
    }

    /// Whether the kind has no input.
    #[inline]
    pub fn is_source(self) -> bool {
        self.inputs() == 0
    }

    /// Whether the kind has no output.
    pub fn is_sink(self) -> bool {
        self.is_sink_to() || self == Self::LegacySink
    }

    /// Whether the kind is declared with `sinkTo`.
    pub fn is_sink_to(self) -> bool {
        matches!(self.shape(), Self::Sink | Self::CommittingSink)
    }

    /// What Flink writes before and after the name that the program gives.
    pub fn around_name(self, sink_names: SinkNames) -> (&'static str, &'static str) {
        match sink_names {
            _ if self.is_source() => ("Source: ", ""),
            _ if self == Self::LegacySink => ("Sink: ", ""),
            _ if !self.is_sink() => ("", ""),
            SinkNames::Prefixed => ("Sink Writer: ", ""),
            SinkNames::Single => ("Sink ", ""),
            SinkNames::Suffixed => ("", ": Writer"),
        }
    }

    /// How many inputs the kind has. Each can be a union of several edges.
    #[inline]
    pub fn inputs(self) -> u8 {
        match self.shape() {
            Self::Source | Self::LegacySource => 0,
            Self::TwoInput => 2,
            _ => 1,
        }
    }
}
