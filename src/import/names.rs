//! What the name and the description of an operator in a plan say about it.

use crate::job::{Builtin, Role};

/// An operator that the SQL planner made.
#[derive(Clone, Copy, Debug)]
pub struct SqlOperator<'a> {
    /// The `n` of `Calc[n]`, which counts the planner's nodes.
    pub counter: Option<u64>,
    /// `Calc`, `GroupAggregate` and the like.
    pub kind: &'a str,
    /// What follows the kind, in brackets.
    pub details: &'a str,
}

impl<'a> SqlOperator<'a> {
    /// Reads `[2]:Calc(select=[a])`, or `Calc(select=[a])` as it is up to Flink 1.14.
    pub fn parse(description: &'a str) -> Option<Self> {
        let numbered = description.strip_prefix('[').and_then(|rest| rest.split_once("]:"));
        let (counter, rest) = match numbered {
            Some((counter, rest)) => (Some(counter.parse().ok()?), rest),
            None => (
                None,
                ["Source: ", "Sink: "]
                    .iter()
                    .find_map(|p| description.strip_prefix(p))
                    .unwrap_or(description),
            ),
        };
        let (kind, details) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len()));
        let has_planner_details = || {
            let first = details.strip_prefix('(').and_then(|details| details.split_once("=["));
            first.is_some_and(|(key, _)| key.bytes().all(|byte| byte.is_ascii_alphabetic()))
        };
        (counter.is_some() || has_planner_details()).then_some(Self { counter, kind, details })
    }

    /// Flink's short name for it, from 1.15: `Calc[2]`, `Source: clicks[1]`.
    pub fn name(self) -> Option<String> {
        let counter = self.counter?;
        let table = || {
            let path = self.details.strip_prefix("(table=[")?.trim_start_matches('[').split(']').next()?;
            if self.kind == "Sink" { path.rsplit('.').next() } else { path.split(", ").nth(2) }
        };
        Some(match (self.kind, table()) {
            ("TableSourceScan", Some(table)) => format!("Source: {table}[{counter}]"),
            ("Sink", Some(table)) => format!("Sink: {table}[{counter}]"),
            (kind, _) => format!("{kind}[{counter}]"),
        })
    }

    /// Whether the planner makes it only in batch mode.
    pub fn is_batch(self) -> bool {
        let kind = self.kind.trim_start_matches("Local");
        let batch_only = ["HashAggregate", "SortAggregate", "HashWindowAggregate", "SortWindowAggregate"];
        batch_only.contains(&kind)
            || ["HashJoin", "SortMergeJoin", "NestedLoopJoin", "MultipleInput"].contains(&kind)
    }

    /// Whether it has two inputs.
    pub fn is_join(self) -> bool {
        matches!(self.kind, "Join" | "IntervalJoin" | "TemporalJoin" | "WindowJoin" | "DeltaJoin")
    }

    /// Whether it is built on the async operator.
    pub fn yields(self) -> bool {
        let is_async = self.details.contains("async=[") && !self.details.contains("async=[false]");
        match self.kind {
            "LookupJoin" | "MLPredictTableFunction" | "VectorSearchTableFunction" => is_async,
            kind => matches!(kind, "AsyncCalc" | "AsyncCorrelate" | "DeltaJoin"),
        }
    }

    /// Whether it holds state, where its kind tells.
    pub fn is_stateful(self) -> Option<bool> {
        match self.kind {
            "Calc"
            | "Correlate"
            | "Expand"
            | "WatermarkAssigner"
            | "MiniBatchAssigner"
            | "ConstraintEnforcer"
            | "NotNullEnforcer"
            | "StreamRecordTimestampInserter"
            | "LocalGroupAggregate"
            | "LocalWindowAggregate"
            | "DropUpdateBefore" => Some(false),
            "Rank" | "Deduplicate" | "WindowRank" | "WindowDeduplicate" | "ChangelogNormalize" | "Match"
            | "SinkMaterializer" | "TemporalSort" | "Limit" | "SortLimit" => Some(true),
            kind if kind.ends_with("Aggregate") || self.is_join() || self.yields() => Some(true),
            _ => None,
        }
    }

    /// What it is, if it starts a chain in some release.
    pub fn builtin(self) -> Option<Builtin> {
        match self.kind {
            "Match" => Some(Builtin::Match),
            "TemporalSort" => Some(Builtin::TemporalSort),
            "LocalWindowAggregate" => Some(Builtin::LocalWindowAggregate),
            "MiniBatchAssigner" if self.details.contains("mode=[RowTime]") => {
                Some(Builtin::EventTimeMiniBatch)
            }
            _ => None,
        }
    }
}

/// The `n` in the name of a SQL sink's operator, `table[n]: Writer`.
pub fn sink_counter(name: &str) -> Option<u64> {
    name.rsplit_once("]: ")?.0.rsplit_once('[')?.1.parse().ok()
}

/// What an operator is, if its name is one that Flink's own code gives and it can start a chain.
pub fn builtin(name: &str) -> Option<Builtin> {
    match name {
        "compact-coordinator" | "compact-operator" | "PartitionCommitter" => Some(Builtin::FileCompactor),
        _ if name.starts_with("Split Reader: ") => Some(Builtin::SplitReader),
        _ if name.starts_with("IterationSource-") => Some(Builtin::IterationSource),
        _ if name.starts_with("IterationSink-") => Some(Builtin::IterationSink),
        _ => None,
    }
}

/// Whether SQL gives this name to an operator without numbering it.
pub fn is_unnumbered_sql(name: &str) -> bool {
    let fixed = ["StreamingFileWriter", "streaming-writer", "Sink: end", "end: Writer", "SinkMaterializer"];
    fixed.contains(&name)
        || name.starts_with("rowtime field: ")
        || builtin(name) == Some(Builtin::FileCompactor)
}

/// Whether only `addSource` gives a source this name. Any other name says nothing.
pub fn is_legacy_source(name: &str) -> bool {
    let defaults = ["Custom Source", "Collection Source", "Custom File Source", "Socket Stream"];
    name.strip_prefix("Source: ").is_some_and(|name| defaults.contains(&name))
        || name.starts_with("IterationSource-")
}

/// Whether this is a default name of a DataStream operator that always holds state.
pub fn is_stateful(name: &str) -> bool {
    let is_window =
        name.ends_with("TimeWindows") || name.ends_with("SessionWindows") || name.starts_with("Window(");
    is_window || matches!(name, "Keyed Aggregation" | "Keyed Reduce" | "GlobalWindows" | "Interval Join")
}

/// The role that the name of a sink's operator gives it.
pub fn role(name: &str) -> Role {
    let name = name.trim_end_matches("PlaceHolder");
    if name.ends_with(": Global Committer") || name.starts_with("Sink Global Committer: ") {
        Role::GlobalCommitter
    } else if name.ends_with(": Committer") || name.starts_with("Sink Committer: ") {
        Role::Committer
    } else if name.ends_with(": CompactorCoordinator") {
        Role::CompactorCoordinator
    } else if name.ends_with(": CompactorOperator") {
        Role::CompactorOperator
    } else {
        Role::Other
    }
}

/// Whether an operator with this name is likely to feed nothing.
pub fn is_like_sink(name: &str) -> bool {
    let has_sink_role =
        name.ends_with(": Writer") || matches!(role(name), Role::Committer | Role::GlobalCommitter);
    has_sink_role || ["Sink: ", "Sink ", "IterationSink-"].iter().any(|prefix| name.starts_with(prefix))
}

/// The name of the `sinkTo` sink that an operator with this name is the writer or a known part of.
pub fn sink(name: &str) -> Option<&str> {
    let prefixes = ["Sink Writer: ", "Sink Committer: ", "Sink Global Committer: "];
    let is_suffixed = name.ends_with(": Writer") || role(name) != Role::Other;
    let prefixed = prefixes.iter().find_map(|prefix| name.strip_prefix(prefix));
    prefixed.or_else(|| Some(name.rsplit_once(": ").filter(|_| is_suffixed)?.0))
}
