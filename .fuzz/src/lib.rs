//! What is done with each kind of input. A refusal is fine; a panic, a hang or a broken promise is a finding.

use flink_opid::export::{ExportOptions, Format, View};
use flink_opid::restore::{self, CheckOptions};
use flink_opid::{ImportOptions, Job, analyze, evidence, savepoint};
use serde_json::json;

/// A `_metadata` file.
pub fn metadata(mut bytes: &[u8]) {
    let Ok(mut read) = savepoint::read(&mut bytes) else { return };
    let mut job = savepoint::redraw(&read);
    savepoint::label(&mut read, Some(&job), &[]);
    _ = evidence::fit_to_savepoint(&mut job, &read);
    _ = restore::check(&job, &CheckOptions { savepoint: Some(read), ..Default::default() });
}

/// Anything that is imported: a job document, or a plan in any form.
pub fn plan(bytes: &[u8]) {
    let Ok(job) = flink_opid::import(&String::from_utf8_lossy(bytes), &ImportOptions::default()) else {
        return;
    };
    survives_saving(&job);
    flink_opid::explain(&job);
    flink_opid::assemble(&job);
    _ = flink_opid::export(&job, Format::Svg, &ExportOptions { view: View::Job, ..Default::default() });
    _ = restore::fix(&job, &CheckOptions::default());
}

/// A REST plan, whose descriptions are parsed and solved, and which is then evidence for its own job.
pub fn rest(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let Ok(mut job) = flink_opid::import(&text, &ImportOptions::default()) else { return };
    _ = evidence::fit_to_rest_plan(&mut job, &text);
    survives_saving(&job);
}

/// An expression, as a column, a condition and an aggregate.
pub fn expression(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let columns =
        [("i", "n"), ("s", "'a'"), ("b", "n > 1"), ("t", "NOW()"), ("d", "1.5"), ("o", "NULLIF(n, 1)")];
    let columns = columns.map(|(name, expression)| json!({"name": name, "expression": expression}));
    let column = json!([{"name": "x", "expression": text}]);
    let nodes = json!([
        {"id": "in", "kind": "generator", "settings": {"columns": columns}},
        {"id": "map", "kind": "map", "settings": {"columns": column}},
        {"id": "filter", "kind": "filter", "settings": {"condition": text}},
        {"id": "window", "kind": "tumblingWindow", "settings": {"size": "1 s", "aggregates": column}},
    ]);
    let edges = json!([
        {"from": "in", "to": "map"},
        {"from": "in", "to": "filter"},
        {"from": "in", "to": "window", "partitioning": "hash", "keys": ["s"]},
    ]);
    let job = json!({"format": 1, "flink": "1.20", "nodes": nodes, "edges": edges});
    flink_opid::assemble(&job.to_string().parse().expect("any text can be an expression"));
}

/// Rows of `flink_node` and `flink_relation`.
pub fn tables(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).into_owned();
    flink_opid::tables::is_tables(&text);
    let Ok(job) = flink_opid::tables::import(&[text], None) else { return };
    survives_saving(&job);
    _ = flink_opid::tables::export(&[("job".into(), job)], false);
}

fn survives_saving(job: &Job) {
    let saved: Job = serde_json::to_string(job).unwrap().parse().expect("a saved job opens");
    assert_eq!(json!(analyze(&saved)), json!(analyze(job)));
}
