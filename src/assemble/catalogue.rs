//! The operators that a job can be drawn from. The palette, the forms, the checks and the reference all read this.

use super::{CatalogueOperator, Group, Input, SettingSpec};
use crate::job::Kind;

const fn optional(name: &'static str, label: &'static str, input: Input, help: &'static str) -> SettingSpec {
    SettingSpec { name, label, help, input, required: false, choices: &[] }
}

const fn required(name: &'static str, label: &'static str, input: Input, help: &'static str) -> SettingSpec {
    SettingSpec { required: true, ..optional(name, label, input, help) }
}

const fn choice(
    name: &'static str,
    label: &'static str,
    choices: &'static [&'static str],
    help: &'static str,
) -> SettingSpec {
    SettingSpec { choices, ..optional(name, label, Input::Choice, help) }
}

const FIELDS: SettingSpec = required(
    "fields",
    "Fields",
    Input::Fields,
    "The fields to read. A record that lacks a `notNull` one fails the job",
);
const EVENT_TIME: SettingSpec = optional(
    "eventTime",
    "Event time",
    Input::Field,
    "The timestamp field that windows and joins go by. It must not be null",
);
const MAX_DELAY: SettingSpec = optional(
    "maxDelay",
    "Max delay",
    Input::Duration,
    "How far out of order records may be. A window drops later ones. None by default",
);
const IDLE_AFTER: SettingSpec = optional(
    "idleAfter",
    "Idle after",
    Input::Duration,
    "How long a silent split may hold up the watermark. For ever by default",
);
const FORMAT: SettingSpec = choice(
    "format",
    "Format",
    &["json", "csv"],
    "One JSON object to a line, or CSV. Timestamps are ISO 8601",
);
const SERVERS: SettingSpec = required("servers", "Servers", Input::Text, "Kafka's `bootstrap.servers`");
const TOPIC: SettingSpec = required("topic", "Topic", Input::Text, "The topic");
const SECURITY: SettingSpec = choice(
    "security",
    "Security",
    &["PLAINTEXT", "SSL", "SASL_SSL", "SASL_PLAINTEXT"],
    "Kafka's `security.protocol`",
);
const MECHANISM: SettingSpec = choice(
    "mechanism",
    "SASL mechanism",
    &["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"],
    "Kafka's `sasl.mechanism`",
);
const USER: SettingSpec = optional("user", "User", Input::Text, "The user to log in as");
const PASSWORD: SettingSpec = optional(
    "passwordVariable",
    "Password variable",
    Input::Text,
    "The name of the environment variable that holds the password when the program is started",
);
const AGGREGATES: SettingSpec = required(
    "aggregates",
    "Aggregates",
    Input::Columns,
    "Each is `COUNT(*)`, or `COUNT`, `SUM`, `AVG`, `MIN` or `MAX` of an expression",
);
const SIZE: SettingSpec = required("size", "Size", Input::Duration, "The length of a window");
const OUTPUT: SettingSpec = required("output", "Output", Input::Fields, "The fields that it emits");
const BODY: SettingSpec = optional(
    "body",
    "Java body",
    Input::Java,
    "Statements that read `in`, and call `out.emit(…)` with the output's fields in order, any number of times",
);
const DEPENDENCY: SettingSpec = optional(
    "dependency",
    "Maven dependency",
    Input::Text,
    "`group:artifact:version` of a library to build with",
);

const fn class(help: &'static str) -> SettingSpec {
    optional("class", "Class", Input::Text, help)
}

const fn operator(
    kind: Kind,
    title: &'static str,
    group: Group,
    summary: &'static str,
    settings: &'static [SettingSpec],
    initial: &'static str,
) -> CatalogueOperator {
    CatalogueOperator { kind, title, group, summary, keyed: false, settings, initial }
}

const fn keyed(
    kind: Kind,
    title: &'static str,
    summary: &'static str,
    settings: &'static [SettingSpec],
    initial: &'static str,
) -> CatalogueOperator {
    CatalogueOperator { keyed: true, ..operator(kind, title, Group::Step, summary, settings, initial) }
}

static CATALOGUE: [CatalogueOperator; 22] = [
    operator(
        Kind::Generator,
        "Generator",
        Group::Source,
        "Makes records from a counter.",
        &[
            required("columns", "Fields", Input::Columns, "Expressions over `n`, which counts from 0"),
            optional("count", "Count", Input::Number, "How many records to make. No end by default"),
            optional("rate", "Rate", Input::Number, "Records a second. No limit by default"),
            EVENT_TIME,
            MAX_DELAY,
            IDLE_AFTER,
        ],
        r#"{"columns": [{"name": "user", "expression": "'user-' || CAST(n % 5 AS STRING)"}, {"name": "amount", "expression": "n % 100"},
            {"name": "at", "expression": "NOW()"}], "rate": 10, "eventTime": "at"}"#,
    ),
    operator(
        Kind::FileSource,
        "File source",
        Group::Source,
        "Reads a file, or the files of a folder.",
        &[
            required("path", "Path", Input::Text, "A path or a URI"),
            FORMAT,
            optional(
                "noHeader",
                "No header",
                Input::Flag,
                "The CSV has no line of names, and has its columns in the order of the fields",
            ),
            FIELDS,
            optional(
                "watchEvery",
                "Watch every",
                Input::Duration,
                "How often to look for new files. By default the source ends",
            ),
            EVENT_TIME,
            MAX_DELAY,
            IDLE_AFTER,
        ],
        r#"{"path": "input", "fields": [{"name": "user", "type": "string"}, {"name": "amount", "type": "bigint"}]}"#,
    ),
    operator(
        Kind::KafkaSource,
        "Kafka source",
        Group::Source,
        "Reads the committed messages of a topic, whose values are JSON objects.",
        &[
            SERVERS,
            TOPIC,
            optional(
                "group",
                "Group",
                Input::Text,
                "The consumer group to commit offsets to, for monitoring",
            ),
            choice("startAt", "Start at", &["earliest", "latest"], "Where a job with no state starts"),
            optional(
                "stopAtEnd",
                "Stop at the end",
                Input::Flag,
                "End at the offsets that are the latest when the job starts",
            ),
            FIELDS,
            EVENT_TIME,
            MAX_DELAY,
            IDLE_AFTER,
            SECURITY,
            MECHANISM,
            USER,
            PASSWORD,
        ],
        r#"{"servers": "localhost:9092", "topic": "input", "fields": [{"name": "user", "type": "string"}, {"name": "amount", "type": "bigint"}]}"#,
    ),
    operator(
        Kind::Filter,
        "Filter",
        Group::Step,
        "Keeps the records for which a condition is true.",
        &[required(
            "condition",
            "Condition",
            Input::Condition,
            "A record for which it is false or null is dropped",
        )],
        r#"{"condition": "TRUE"}"#,
    ),
    operator(
        Kind::Map,
        "Map",
        Group::Step,
        "Selects, renames and computes fields.",
        &[
            required("columns", "Fields", Input::Columns, "The fields to emit"),
            optional(
                "keepOthers",
                "Keep the others",
                Input::Flag,
                "Emit the input's fields too, but for those that are replaced",
            ),
        ],
        r#"{"columns": [{"name": "seen", "expression": "NOW()"}], "keepOthers": true}"#,
    ),
    operator(
        Kind::Split,
        "Split",
        Group::Step,
        "A flat map: emits the record once for each part of a text that is not empty, with the part as a further field.",
        &[
            required("field", "Field", Input::Field, "The text to split"),
            required("separator", "Separator", Input::Text, "The text between the parts"),
            required("as", "New field", Input::Text, "The name of the part"),
        ],
        r#"{"separator": " ", "as": "part"}"#,
    ),
    keyed(
        Kind::RunningAggregate,
        "Running aggregate",
        "For each record, emits its keys and the aggregates of all records with those keys so far.",
        &[AGGREGATES],
        r#"{"aggregates": [{"name": "records", "expression": "COUNT(*)"}]}"#,
    ),
    keyed(
        Kind::TumblingWindow,
        "Tumbling window",
        "Aggregates each key in windows of event time that follow one another. Emits the keys, `window_start`, `window_end` and the aggregates.",
        &[SIZE, AGGREGATES],
        r#"{"size": "10 s", "aggregates": [{"name": "records", "expression": "COUNT(*)"}]}"#,
    ),
    keyed(
        Kind::SlidingWindow,
        "Sliding window",
        "As a tumbling window, but the windows overlap.",
        &[
            SIZE,
            required(
                "slide",
                "Slide",
                Input::Duration,
                "The time from the start of one window to that of the next",
            ),
            AGGREGATES,
        ],
        r#"{"size": "1 min", "slide": "10 s", "aggregates": [{"name": "records", "expression": "COUNT(*)"}]}"#,
    ),
    keyed(
        Kind::SessionWindow,
        "Session window",
        "As a tumbling window, but a key's window ends when its records pause.",
        &[required("gap", "Gap", Input::Duration, "The pause that ends a session"), AGGREGATES],
        r#"{"gap": "30 s", "aggregates": [{"name": "records", "expression": "COUNT(*)"}]}"#,
    ),
    keyed(
        Kind::Deduplicate,
        "Deduplicate",
        "Keeps the first record of each key.",
        &[optional(
            "forgetAfter",
            "Forget after",
            Input::Duration,
            "How long a key is remembered, by the clock. For ever by default",
        )],
        r#"{"forgetAfter": "1 d"}"#,
    ),
    operator(
        Kind::Union,
        "Union",
        Group::Step,
        "Merges streams with the same fields, in an operator that passes each record on. Several edges into any other input merge without one.",
        &[],
        "{}",
    ),
    keyed(
        Kind::IntervalJoin,
        "Interval join",
        "Joins each record of input 1, `left`, with those of input 2, `right`, that have its keys and are close in event time. A null key joins nothing.",
        &[
            required(
                "from",
                "From",
                Input::Duration,
                "The earliest that `right` may be after `left`. It may be negative",
            ),
            required("to", "To", Input::Duration, "The latest that `right` may be after `left`"),
            optional("condition", "Condition", Input::Condition, "What else a pair must meet"),
            required("columns", "Fields", Input::Columns, "Expressions over `left.FIELD` and `right.FIELD`"),
        ],
        r#"{"from": "-1 min", "to": "1 min", "columns": []}"#,
    ),
    operator(
        Kind::Route,
        "Route",
        Group::Step,
        "Sends each record to the first side output whose condition is true, or else to the main output. An edge chooses one with `sideOutput`.",
        &[required(
            "routes",
            "Side outputs",
            Input::Columns,
            "The name and the condition of each side output",
        )],
        r#"{"routes": [{"name": "rejected", "expression": "FALSE"}]}"#,
    ),
    operator(
        Kind::Function,
        "Function",
        Group::Function,
        "Your own code, as a Java body or as a class. Behind a `hash` edge it can have keyed state.",
        &[
            OUTPUT,
            BODY,
            class("Instead of a body: a `FlatMapFunction<Row, Row>`, whose rows have named fields"),
            DEPENDENCY,
        ],
        r#"{"output": [{"name": "text", "type": "string"}], "body": "out.emit(\"hello\");"}"#,
    ),
    operator(
        Kind::TwoInputFunction,
        "Two-input function",
        Group::Function,
        "Your own code for two inputs. Behind two `hash` edges it can have keyed state.",
        &[
            OUTPUT,
            BODY,
            optional("secondBody", "Java body for input 2", Input::Java, "The same for input 2"),
            class("Instead of the bodies: a `CoFlatMapFunction<Row, Row, Row>`"),
            DEPENDENCY,
        ],
        r#"{"output": [{"name": "text", "type": "string"}], "body": "out.emit(\"first\");", "secondBody": "out.emit(\"second\");"}"#,
    ),
    operator(
        Kind::AsyncFunction,
        "Async function",
        Group::Function,
        "Your own code that waits, such as for a service. A body runs on a thread of its own. Results keep the order of the input.",
        &[
            OUTPUT,
            BODY,
            class("Instead of a body: an `AsyncFunction<Row, Row>`"),
            DEPENDENCY,
            required(
                "timeout",
                "Timeout",
                Input::Duration,
                "How long a call may take before it fails the job",
            ),
            required("capacity", "Capacity", Input::Number, "How many calls a subtask may have under way"),
        ],
        r#"{"output": [{"name": "text", "type": "string"}], "body": "out.emit(\"hello\");", "timeout": "30 s", "capacity": 20}"#,
    ),
    operator(
        Kind::PrintSink,
        "Print",
        Group::Sink,
        "Prints each record to the TaskManager's standard output.",
        &[],
        "{}",
    ),
    operator(
        Kind::FileSink,
        "File sink",
        Group::Sink,
        "Writes files to a folder, exactly once. They are finished at each checkpoint. CSV has no line of names.",
        &[required("path", "Folder", Input::Text, "A path or a URI"), FORMAT],
        r#"{"path": "output"}"#,
    ),
    operator(
        Kind::KafkaSink,
        "Kafka sink",
        Group::Sink,
        "Writes each record as a JSON object, exactly once. Readers see it after the next checkpoint.",
        &[
            SERVERS,
            TOPIC,
            required(
                "transactionPrefix",
                "Transaction prefix",
                Input::Text,
                "The start of its transactional IDs, which no other sink on the Kafka cluster may share",
            ),
            optional("key", "Key", Input::Field, "The field whose text is the message's key"),
            SECURITY,
            MECHANISM,
            USER,
            PASSWORD,
        ],
        r#"{"servers": "localhost:9092", "topic": "output"}"#,
    ),
    operator(
        Kind::JdbcSink,
        "JDBC sink",
        Group::Sink,
        "Writes each record to a table whose columns are named as the fields, at least once. Timestamps are written in UTC.",
        &[
            required(
                "url",
                "URL",
                Input::Text,
                "`jdbc:mariadb://…` for MariaDB and MySQL, or `jdbc:postgresql://…`",
            ),
            required("table", "Table", Input::Text, "Its name, or `schema.name`"),
            optional(
                "primaryKey",
                "Primary key",
                Input::FieldList,
                "With the table's key, a record replaces the row that has its key, so a repeated one does no harm",
            ),
            USER,
            PASSWORD,
        ],
        r#"{"url": "jdbc:mariadb://localhost/app", "table": "results", "user": "app", "passwordVariable": "DB_PASSWORD"}"#,
    ),
    operator(Kind::DiscardSink, "Discard", Group::Sink, "Drops every record.", &[], "{}"),
];

/// The operators, in the order of a palette.
pub fn catalogue() -> &'static [CatalogueOperator] {
    &CATALOGUE
}

/// The entry of a kind that is no mere shape.
pub(super) fn find(kind: Kind) -> Option<&'static CatalogueOperator> {
    CATALOGUE.iter().find(|operator| operator.kind == kind)
}
