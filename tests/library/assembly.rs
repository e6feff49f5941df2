//! Drawn jobs: their schemas, their problems and their files. Real Flink runs them in `tests/flink`.

use flink_opid::assemble::{add_uids, catalogue, inspect, reference};
use flink_opid::diagnostic::Code;
use flink_opid::restore::{CheckOptions, Verdict, fix};
use flink_opid::{Job, assemble};
use serde_json::{Value, json};

use crate::support::{assert_generated, assert_says, compare, job, sorted_ids, text};

fn example(name: &str) -> Job {
    text(format!("{}/examples/{name}.json", env!("CARGO_MANIFEST_DIR"))).parse().unwrap()
}

/// `path` behind a source of `user`, `amount`, `price` and `at`. A keyBy is on `user`.
fn drawn(path: &str, settings: Value) -> Job {
    let fields = json!([{"name": "user", "type": "string"}, {"name": "amount", "type": "bigint", "notNull": true}, {"name": "price", "type": "double"}, {"name": "at", "type": "timestamp"}]);
    let mut job = job(
        &format!("s:fileSource {path}"),
        json!({"s": {"settings": {"path": "in", "fields": fields}}, "it": {"settings": settings}}),
    );
    for edge in
        job.edges.iter_mut().filter(|edge| edge.partitioning == Some(flink_opid::job::Partitioning::Hash))
    {
        edge.keys = Some(vec!["user".into()]);
    }
    job
}

#[track_caller]
fn assert_problem(job: Job, code: Code, wanted: &str) {
    let diagnostics = inspect(&job).diagnostics;
    assert_eq!(
        diagnostics.iter().map(|found| (found.code, &*found.nodes[0])).collect::<Vec<_>>(),
        [(code, "it")],
        "{diagnostics:#?}"
    );
    assert_says(&diagnostics[0].message, wanted);
    assert!(assemble(&job).files.is_empty());
}

fn filter(condition: &str) -> Job {
    drawn("> it:filter", json!({"condition": condition}))
}

#[test]
fn the_reference_is_that_of_the_catalogue() {
    assert_generated("docs/operators.md", &reference());
}

#[test]
fn every_operator_has_a_shape_and_starts_with_settings_that_it_knows() {
    for operator in catalogue() {
        assert!(!operator.kind.is_shape());
        let initial: serde_json::Map<String, Value> = serde_json::from_str(operator.initial).unwrap();
        assert!(
            initial.keys().all(|key| operator.settings.iter().any(|spec| spec.name == key)),
            "{}",
            operator.title
        );
    }
}

#[test]
fn the_examples_keep_the_ids_of_their_shapes() {
    for name in ["orders", "payments", "functions", "alerts", "sensors", "sessions", "word-count"] {
        let mut job = example(name);
        job.nodes.iter_mut().for_each(|node| node.uid = None);
        let ids = sorted_ids(&job);
        job.nodes.iter_mut().for_each(|node| (node.kind, node.settings) = (node.kind.shape(), None));
        assert!(sorted_ids(&job) == ids && !ids.contains(&None), "{name}");
    }
}

#[test]
fn schemas_follow_the_edges_with_sqls_nullability() {
    let columns = [
        ("a", "amount + 1"),
        ("b", "amount * price"),
        ("c", "COALESCE(user, '')"),
        ("d", "amount / amount"),
        ("e", "user IS NULL"),
        ("user", "1.5"),
    ];
    let columns: Vec<_> =
        columns.iter().map(|(name, expression)| json!({"name": name, "expression": expression})).collect();
    let design = inspect(&drawn("> it:map > out:printSink", json!({"columns": columns, "keepOthers": true})));
    assert_eq!(
        design.nodes[2].inputs[0].as_ref().unwrap().sql(),
        "user DECIMAL NOT NULL, amount BIGINT NOT NULL, price DOUBLE, at TIMESTAMP, a BIGINT NOT NULL, b DOUBLE, c STRING NOT NULL, d BIGINT, e BOOLEAN NOT NULL"
    );
}

#[test]
fn a_wrong_expression_is_a_problem_of_its_node() {
    assert_problem(filter("usr = 'a'"), Code::UnknownField, "no field `usr`, only `user`, `amount`");
    assert_problem(filter("user = 1"), Code::TypeMismatch, "cannot mix a STRING with a BIGINT");
    assert_problem(filter("amount + 1"), Code::TypeMismatch, "a condition needs a BOOLEAN");
    assert_problem(filter("UPPER(amount) = user"), Code::TypeMismatch, "UPPER takes (STRING)");
    assert_problem(filter("amount >"), Code::InvalidExpression, "is not finished");
    assert_problem(filter("amount == 1"), Code::InvalidExpression, "from `= 1` on");
    assert_problem(filter("SUM(amount) > 1"), Code::InvalidExpression, "the whole of an aggregate");
    assert_problem(filter("amount > 99999999999999999999"), Code::InvalidExpression, "out of range");
    assert_problem(
        filter(&format!("{}TRUE{}", "(".repeat(500), ")".repeat(500))),
        Code::InvalidExpression,
        "makes no sense",
    );
    let nested = (0..20).fold("price".to_owned(), |inner, _| format!("NULLIF({inner}, price)"));
    assert_problem(filter(&(nested + " > 1")), Code::InvalidExpression, "too involved");
}

#[test]
fn wrong_settings_and_edges_are_too() {
    let window = json!({"size": "1 s", "aggregates": [{"name": "n", "expression": "COUNT(*)"}]});
    assert_problem(
        drawn("> it:tumblingWindow", window.clone()),
        Code::Unkeyed,
        "not every edge into it is `hash`",
    );
    assert_problem(drawn("~> it:tumblingWindow", window), Code::NoEventTime, "event time");
    assert_problem(
        drawn("~> it:sessionWindow", json!({"gap": "5"})),
        Code::InvalidSetting,
        "`gap` of `it`: it must be a whole number and a unit",
    );
    assert_problem(
        drawn("> it:filter", json!({"conditon": "TRUE"})),
        Code::InvalidSetting,
        "no setting `conditon`",
    );
    assert_problem(drawn("> it:filter", json!({})), Code::InvalidSetting, "required");
    let library =
        json!({"output": [{"name": "a", "type": "string"}], "class": "a.B", "dependency": "a:b:1</version>"});
    assert_problem(drawn("> it:function", library), Code::InvalidSetting, "group:artifact:version");
}

#[test]
fn two_kafka_sinks_cannot_share_a_transaction_prefix() {
    let mut job = drawn(
        "> first:kafkaSink; s > it:kafkaSink",
        json!({"servers": "kafka:9092", "topic": "t", "transactionPrefix": "p"}),
    );
    job.nodes[1].settings = job.nodes[2].settings.clone();
    assert_problem(job, Code::InvalidSetting, "`first` has it too");
}

#[test]
fn a_password_is_refused_wherever_it_is_put() {
    let url = "jdbc:mariadb://db/app";
    for (setting, value) in [
        ("url", "jdbc:mariadb://db/app?Password=hunter2"),
        ("url", "jdbc:mariadb://app:hunter2@db/app"),
        ("password", "hunter2"),
        ("passwordVariable", "hunter2"),
    ] {
        let mut settings = json!({"url": url, "table": "t"});
        settings[setting] = value.into();
        let job = drawn("> it:jdbcSink", settings);
        assert!(!inspect(&job).diagnostics[0].message.contains("hunter2"));
        assert_problem(job, Code::StoredPassword, "password");
    }
}

#[test]
fn state_without_a_uid_is_refused_until_either_fix() {
    let mut job = example("orders");
    job.nodes.iter_mut().for_each(|node| node.uid = None);
    let refusal = &assemble(&job).diagnostics[0];
    assert_eq!((refusal.code, &refusal.nodes), (Code::MissingUid, &vec!["orders".into(), "totals".into()]));

    let frozen = fix(&job, &CheckOptions::default()).unwrap().job;
    assert!(!assemble(&frozen).files.is_empty() && sorted_ids(&frozen) == sorted_ids(&job));
    add_uids(&mut job);
    assert_eq!(sorted_ids(&job), sorted_ids(&example("orders")));
}

#[test]
fn a_shape_or_a_release_without_its_connector_is_an_obstacle() {
    let mut alerts = example("alerts");
    alerts.flink = "2.3".parse().ok();
    for job in [alerts, job("a:source > b", json!({}))] {
        let design = inspect(&job);
        assert!(design.diagnostics.is_empty() && assemble(&job).files.is_empty());
        assert_eq!(design.obstacles[0].code, Code::NotAssemblable);
    }
}

#[test]
fn renaming_and_moving_nodes_changes_no_class_that_state_depends_on() {
    let classes = |job: &Job| {
        assemble(job)
            .files
            .into_iter()
            .filter(|file| file.path.ends_with(".java") && !file.path.ends_with("Main.java"))
            .map(|file| (file.path, file.text))
            .collect::<Vec<_>>()
    };
    let mut job = example("payments");
    let before = classes(&job);
    job.nodes.iter_mut().for_each(|node| node.name = Some("other".into()));
    flink_opid::layout::arrange(&mut job, 1.0, 1.0);
    assert!(!before.is_empty() && classes(&job) == before);
}

#[test]
fn an_upgrade_that_changes_a_windows_settings_is_doubted() {
    let (before, mut after) = (example("orders"), example("orders"));
    assert_eq!(compare(&before, &after).verdict, Verdict::Safe);
    let longer = after.nodes[2].settings.as_ref().unwrap().get().replace("30 s", "60 s");
    after.nodes[2].settings = serde_json::from_str(&longer).unwrap();
    assert_eq!(compare(&before, &after).verdict, Verdict::Unknown);
}
