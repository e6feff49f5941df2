//! The operators and vertices of jobs on every release, against what real Flink answered.
//! `npm run record:jobs` asks it again.

use std::fs;

use flink_opid::{Diagnostic, Job, Release, analyze};
use serde::Deserialize;
use serde_json::{Value, json};

/// Operators and vertices are in the form that tests/flink/support/answers.mjs describes.
#[derive(Deserialize)]
struct Recorded {
    job: Job,
    refusal: Option<String>,
    #[serde(default)]
    operators: Vec<Value>,
    #[serde(default)]
    vertices: Vec<Value>,
}

/// Each recorded job, with the file and line that it is from.
fn recorded() -> impl Iterator<Item = (String, Recorded)> {
    Release::KNOWN.into_iter().flat_map(|release| {
        let path = format!("tests/data/jobs/{release}.jsonl");
        let text = fs::read_to_string(&path).unwrap();
        let case = |(line, number)| (format!("{path}:{number}"), serde_json::from_str(line).unwrap());
        text.lines().zip(1..).map(case).collect::<Vec<_>>()
    })
}

fn sorted(values: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by_cached_key(Value::to_string);
    values
}

#[test]
fn a_job_has_an_error_exactly_when_flink_refuses_it() {
    for (place, flink) in recorded() {
        let diagnostics = analyze(&flink.job).diagnostics;
        let has_error = diagnostics.iter().any(Diagnostic::is_error);
        assert_eq!(has_error, flink.refusal.is_some(), "{place}: {:?}, {diagnostics:?}", flink.refusal);
    }
}

#[test]
fn operators_have_flinks_names_and_ids() {
    for (place, flink) in recorded().filter(|(_, flink)| flink.refusal.is_none()) {
        let operators = analyze(&flink.job).operators.into_iter();
        let ours = operators.map(|it| json!([it.node, it.role, it.name, it.id, it.user_id, it.vertex]));
        assert_eq!(sorted(ours), sorted(flink.operators), "{place}");
    }
}

#[test]
fn vertices_have_flinks_names_settings_and_inputs() {
    for (place, flink) in recorded().filter(|(_, flink)| flink.refusal.is_none()) {
        let ours = analyze(&flink.job).vertices.into_iter().map(|it| {
            let inputs =
                it.inputs.iter().map(|input| json!([input.vertex, input.ship_strategy, input.pattern]));
            json!([it.id, it.name, it.parallelism, it.max_parallelism, it.slot_sharing_group, sorted(inputs)])
        });
        assert_eq!(sorted(ours), sorted(flink.vertices), "{place}");
    }
}
