//! The operators that the SQL planner makes of each node of a compiled plan.

use serde_json::Value;

use crate::Release;
use crate::job::{Builtin, Kind, NodeGuess, Partitioning};

/// An operator of a compiled plan's node.
#[derive(Clone, Copy)]
pub struct Transformation<'a> {
    /// The end of its uid.
    pub key: &'a str,
    pub kind: Kind,
    /// Its name, with `[n]` for the node's id. The operator that the node describes has none.
    pub name: Option<&'static str>,
    pub stateful: Option<bool>,
    pub builtin: Option<Builtin>,
    /// Of the edges into it, where that is its own choice.
    pub partitioning: Option<Partitioning>,
    /// Whether it always has parallelism 1.
    pub is_single: bool,
    pub guesses: &'static [NodeGuess],
}

impl<'a> Transformation<'a> {
    const fn main(key: &'a str, kind: Kind) -> Self {
        Self {
            key,
            kind,
            name: None,
            stateful: None,
            builtin: None,
            partitioning: None,
            is_single: false,
            guesses: &[],
        }
    }

    const fn helper(key: &'a str, name: &'static str, stateful: bool) -> Self {
        Self { name: Some(name), stateful: Some(stateful), ..Self::main(key, Kind::Operator) }
    }
}

const TIMESTAMP_INSERTER: Transformation =
    Transformation::helper("timestamp-inserter", "StreamRecordTimestampInserter[n]", false);

/// The operators of a node of this kind, each feeding the next.
pub fn of<'a>(kind: &'a str, node: &Value, input_type: &Value, flink: Release) -> Vec<Transformation<'a>> {
    let only = |key| vec![Transformation::main(key, Kind::Operator)];
    let sort_fields = |order: &Value| order["fields"].as_array().map_or(0, Vec::len);
    let starts_with_rowtime = |order: &Value| {
        let index = order["fields"][0]["index"].as_u64().unwrap_or_default();
        is_rowtime(&input_type["fields"][index as usize])
    };
    match kind {
        "exchange" | "union" => Vec::new(),
        "table-source-scan" => vec![source(&Table::of(&node["scanTableSource"]))],
        "values" => vec![Transformation::main("values", Kind::LegacySource)],
        "sink" => sink(node, input_type, flink),
        "match" if starts_with_rowtime(&node["matchSpec"]["orderBy"]) => {
            [vec![TIMESTAMP_INSERTER], only("match")].concat()
        }
        // Records are in the order of processing time as it is.
        "temporal-sort" if sort_fields(&node["orderBy"]) == 1 && !starts_with_rowtime(&node["orderBy"]) => {
            Vec::new()
        }
        "limit" | "sort-limit" => only("rank"),
        "window-table-function" => only("window"),
        "process-table-function" => only("process"),
        "lookup-join"
            if node["requireUpsertMaterialize"] == true && node["lookupKeyContainsPrimaryKey"] != true =>
        {
            vec![Transformation {
                stateful: Some(true),
                ..Transformation::main("lookup-join-materialize", Kind::Operator)
            }]
        }
        _ => only(kind),
    }
}

/// An interval join whose bounds leave no interval is an operator on each side, which drops or pads.
pub fn of_empty_interval_join(kind: &str, node: &Value) -> Option<[Transformation<'static>; 2]> {
    let spec = &node["intervalJoinSpec"];
    let bound = |key| spec["windowBounds"][key].as_i64();
    if kind != "interval-join" || bound("leftLowerBound")? <= bound("leftUpperBound")? {
        return None;
    }
    let keeps = |side| spec["joinSpec"]["joinType"] == side || spec["joinSpec"]["joinType"] == "FULL";
    let left = if keeps("LEFT") { ("pad-left", "PadLeft[n]") } else { ("filter-left", "FilterLeft[n]") };
    let right =
        if keeps("RIGHT") { ("pad-right", "PadRight[n]") } else { ("filter-right", "FilterRight[n]") };
    Some([left, right].map(|(key, name)| Transformation::helper(key, name, false)))
}

fn is_rowtime(field: &Value) -> bool {
    field["fieldType"]["kind"] == "ROWTIME"
}

/// What a plan says about a table. It may leave out the options, and with them the connector.
struct Table<'a> {
    table: &'a Value,
    connector: &'a str,
}

impl<'a> Table<'a> {
    fn of(spec: &'a Value) -> Self {
        let table = &spec["table"]["resolvedTable"];
        Self { table, connector: table["options"]["connector"].as_str().unwrap_or_default() }
    }

    fn option(&self, key: &str) -> Option<&'a str> {
        self.table["options"][key].as_str()
    }

    /// The types of the columns that the connector writes.
    fn stored_types(&self) -> impl Iterator<Item = &'a Value> {
        let columns = self.table["schema"]["columns"].as_array().into_iter().flatten();
        columns
            .filter(|column| column["kind"] != "COMPUTED" && column["isVirtual"] != true)
            .map(|column| &column["dataType"])
    }
}

fn source(table: &Table) -> Transformation<'static> {
    match table.connector {
        "datagen" => Transformation::main("source", Kind::LegacySource),
        "filesystem" => Transformation::main("source", Kind::Source),
        "kafka" | "upsert-kafka" => Transformation::main("kafka", Kind::Source),
        _ => Transformation {
            guesses: &[NodeGuess::Kind, NodeGuess::Operators],
            ..Transformation::main("source", Kind::Source)
        },
    }
}

fn sink(node: &Value, input_type: &Value, flink: Release) -> Vec<Transformation<'static>> {
    let table = Table::of(&node["dynamicTableSink"]);
    let setting = |key: &str| node["configuration"][format!("table.exec.sink.{key}")].as_str();
    let mut operators = Vec::new();

    let enforces_length = setting("type-length-enforcer").is_some_and(|mode| mode != "IGNORE");
    if table.stored_types().any(|column| is_not_null(column) || enforces_length && has_length(column)) {
        operators.push(Transformation::helper("constraint-validator", "ConstraintEnforcer[n]", false));
    }
    if node["requireUpsertMaterialize"] == true {
        if matches!(node["conflictStrategy"]["behavior"].as_str(), Some("NOTHING" | "ERROR")) {
            operators.push(Transformation::helper(
                "watermark-timestamp-assigner",
                "WatermarkTimestampAssigner[n]",
                false,
            ));
        }
        let materializer = Transformation::helper("upsert-materialize", "SinkMaterializer[n]", true);
        operators.push(Transformation { partitioning: Some(Partitioning::Hash), ..materializer });
    }

    let discarding = if flink.discarding_sinks_are_v2() { Kind::Sink } else { Kind::LegacySink };
    let (kind, guesses): (_, &[_]) = match table.connector {
        "filesystem" => return [operators, file_sink(&table, discarding)].concat(),
        "print" => (Kind::LegacySink, &[]),
        "blackhole" => (discarding, &[]),
        "kafka" => (Kind::CommittingSink, &[]),
        "upsert-kafka" => (Kind::CommittingSink, &[NodeGuess::Operators]),
        _ => (Kind::Sink, &[NodeGuess::Operators]),
    };
    let has_rowtime = input_type["fields"].as_array().is_some_and(|fields| fields.iter().any(is_rowtime));
    if kind.is_sink_to() && has_rowtime && setting("rowtime-inserter") != Some("DISABLED") {
        operators.push(Transformation { guesses, ..TIMESTAMP_INSERTER });
    }
    let stateful = matches!(table.connector, "print" | "blackhole").then_some(false);
    operators.push(Transformation { guesses, stateful, ..Transformation::main("sink", kind) });
    operators
}

fn file_sink(table: &Table, discarding: Kind) -> Vec<Transformation<'static>> {
    let compactor = |key, name, is_single| Transformation {
        builtin: Some(Builtin::FileCompactor),
        is_single,
        ..Transformation::helper(key, name, true)
    };
    let compacts = table.option("auto-compaction").is_some_and(|value| value.eq_ignore_ascii_case("true"));
    let writer = if compacts { "streaming-writer" } else { "StreamingFileWriter" };
    let mut operators = vec![Transformation::helper("streaming-writer", writer, true)];
    if compacts {
        let partitioning = Some(Partitioning::Broadcast);
        operators.push(compactor("compact-coordinator", "compact-coordinator", true));
        operators.push(Transformation {
            partitioning,
            ..compactor("compact-operator", "compact-operator", false)
        });
    }
    if !table.table["partitionKeys"][0].is_null()
        && table.option("sink.partition-commit.policy.kind").is_some()
    {
        operators.push(compactor("partition-committer", "PartitionCommitter", true));
    }
    operators.push(Transformation {
        kind: discarding,
        is_single: true,
        ..Transformation::helper("discarding-sink", "end", false)
    });
    operators
}

/// A type is either SQL text or an object, which may wrap a logical type.
fn is_not_null(data_type: &Value) -> bool {
    let logical = data_type.get("logicalType").unwrap_or(data_type);
    logical.as_str().is_some_and(|text| text.ends_with(" NOT NULL")) || logical["nullable"] == false
}

fn has_length(data_type: &Value) -> bool {
    let text = data_type.get("logicalType").unwrap_or(data_type).as_str().unwrap_or_default();
    let limited = text.split_once('(').filter(|(_, length)| !length.starts_with("2147483647"));
    limited.is_some_and(|(name, _)| matches!(name, "CHAR" | "VARCHAR" | "BINARY" | "VARBINARY"))
}
