//! Plans, as Flink prints them and as people paste them.

use std::path::Path;

use flink_opid::analysis::{Certainty, answer};
use flink_opid::diagnostic::Code;
use flink_opid::{ImportOptions, Job, analyze, import};

use crate::support::{assert_says, cases, data, json_file, plan, sorted_ids, text};

/// Whether the job has the IDs that Flink gave. In any case, it is sure of none that is wrong.
#[track_caller]
pub fn is_right(job: &Job, case: &Path, expected: &str) -> bool {
    let truth = json_file(case.join(expected));
    let mut real: Vec<_> = truth["operators"]
        .as_array()
        .unwrap()
        .iter()
        .map(|real| real["id"].as_str().unwrap().parse().ok())
        .collect();
    real.sort();
    for operator in
        analyze(job).operators.iter().filter(|operator| operator.certainty != Some(Certainty::Assumed))
    {
        assert!(real.contains(&operator.id), "{case:?} is sure of a wrong ID for {}", operator.name);
    }
    sorted_ids(job) == real
}

pub fn hides_something(case: &Path) -> bool {
    !json_file(case.join("expected.json"))["hidden"].as_array().unwrap().is_empty()
}

/// Whether the job is right as it stands, or with some answers to its open questions.
fn can_be_answered(job: &Job, case: &Path) -> bool {
    let open = analyze(job).assumptions.into_iter().find(|assumption| assumption.choices.len() > 1);
    is_right(job, case, "expected.json")
        || open.is_some_and(|open| {
            open.choices.iter().any(|choice| {
                let mut job = job.clone();
                answer(&mut job, &open.id, &choice.value).unwrap();
                can_be_answered(&job, case)
            })
        })
}

#[test]
fn a_stream_plan_gives_flinks_ids_once_its_questions_are_answered() {
    for file in ["plan.json", "explain.txt"] {
        for case in cases("plans", file) {
            let job = plan(&case, file);
            assert!(
                analyze(&job).operators.iter().all(|operator| operator.certainty == Some(Certainty::Assumed))
            );
            assert!(can_be_answered(&job, &case) || hides_something(&case), "{case:?} {file}");
        }
    }
}

#[test]
fn a_rest_plan_gives_the_ids_inside_its_chains() {
    for file in ["rest-plan.json", "rest-job.json"] {
        for case in cases("plans", file) {
            assert!(
                is_right(&plan(&case, file), &case, "expected.json") || hides_something(&case),
                "{case:?} {file}"
            );
        }
    }
}

#[test]
fn a_compiled_plan_gives_the_ids_of_its_uids() {
    for case in cases("plans", "compiled-plan.json").iter().filter(|case| !hides_something(case)) {
        assert!(is_right(&plan(case, "compiled-plan.json"), case, "compiled-expected.json"), "{case:?}");
    }
}

#[test]
fn a_plan_inside_other_output_reads_as_the_bare_plan() {
    for file in ["flink-info.txt", "sql-client.txt", "log-every-line.txt", "log-one-message.txt"] {
        for case in cases("plans", file) {
            assert_eq!(
                sorted_ids(&plan(&case, file)),
                sorted_ids(&plan(&case, "plan.json")),
                "{case:?} {file}"
            );
        }
    }
}

#[test]
fn a_plan_as_people_save_it_reads_as_the_clean_one() {
    let clean = text(data("plans/1.20.5-ds-word-count/plan.json"));
    let ids = |text: &str| sorted_ids(&import(text, &ImportOptions::default()).unwrap());
    for saved in
        [format!("\u{feff}{clean}"), clean.replace('\n', "\r\n"), serde_json::to_string(&clean).unwrap()]
    {
        assert_eq!(ids(&saved), ids(&clean));
    }
}

#[test]
fn a_document_in_a_fence_reads_as_the_bare_one() {
    let bare = text(data("upgrades/1.20-filter-added/after.json"));
    let fenced = import(&format!("```json\n{bare}\n```"), &ImportOptions::default()).unwrap();
    assert_eq!(sorted_ids(&fenced), sorted_ids(&bare.parse().unwrap()));
}

#[test]
fn certainty_survives_saving() {
    let job = plan(&data("plans/1.20.5-ds-uid-keyed-only"), "rest-plan.json");
    let reopened: Job = serde_json::to_string(&job).unwrap().parse().unwrap();
    assert_eq!(
        serde_json::to_value(analyze(&reopened)).unwrap(),
        serde_json::to_value(analyze(&job)).unwrap()
    );
}

#[test]
fn other_input_is_named() {
    let case = data("plans/1.20.5-sql-group-agg");
    let (plan, explain) = (text(case.join("plan.json")), text(case.join("explain.txt")));
    let refusal = |text: &str| import(text, &ImportOptions::default()).unwrap_err();
    assert_says(refusal(""), "empty");
    assert_says(refusal(&plan[..plan.len() / 2]), "cut off");
    assert_says(
        refusal(&explain[..explain.find("== Physical Execution Plan").unwrap()]),
        "EXPLAIN JSON_EXECUTION_PLAN",
    );
    assert_says(refusal(&text(case.join("query.sql"))), "this is SQL");
    assert_says(refusal(&plan.replace("GroupAggregate", "HashAggregate")), "batch");
    assert_says(refusal(&(plan + &text(data("plans/1.20.5-ds-word-count/plan.json")))), "2 different plans");
}

#[test]
fn sql_ids_of_the_releases_with_counter_uids_are_withheld() {
    let options = ImportOptions { flink: "1.15.1".parse().ok(), ..Default::default() };
    let job = import(&text(data("plans/1.20.5-sql-group-agg/plan.json")), &options).unwrap();
    let analysis = analyze(&job);
    assert!(analysis.operators.iter().all(|operator| operator.id.is_none()));
    assert!(analysis.diagnostics.iter().any(|found| found.code == Code::SqlCounterUids));
}
