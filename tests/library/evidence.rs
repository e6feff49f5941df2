//! Fitting a job to the IDs that it really had.

use std::path::Path;

use flink_opid::analysis::Certainty;
use flink_opid::evidence::{fit_to_rest_plan, fit_to_savepoint};
use flink_opid::job::Chain;
use flink_opid::{Job, Savepoint, analyze};

use crate::imports::{hides_something, is_right};
use crate::support::{assert_says, cases, data, json_file, listing, plan, savepoint, text};

/// A savepoint with the IDs that Flink gave a plan's job, and with names and uids if it is one of Flink 2.
fn real_listing(case: &Path) -> Savepoint {
    let truth = json_file(case.join("expected.json"));
    let operators = truth["operators"].as_array().unwrap();
    let mut savepoint =
        listing(operators.iter().map(|real| (real["id"].as_str().unwrap().parse().unwrap(), 1)));
    for entry in savepoint.operators.iter_mut().filter(|_| truth["flink"].as_str() >= Some("2")) {
        let real = operators.iter().find(|real| real["id"] == entry.id.to_string()).unwrap();
        (entry.name, entry.uid) =
            (real["name"].as_str().map(Into::into), real["uid"].as_str().map(Into::into));
    }
    savepoint
}

/// How many IDs are proven. Each is that of the very node.
#[track_caller]
fn proven(job: &Job, case: &Path) -> usize {
    let (truth, analysis) = (json_file(case.join("expected.json")), analyze(job));
    let proven = analysis.operators.iter().filter(|operator| operator.certainty == Some(Certainty::Proven));
    let checked = proven.inspect(|operator| {
        let real =
            truth["operators"].as_array().unwrap().iter().find(|real| real["node"] == operator.node).unwrap();
        assert_eq!(real["id"], operator.id.unwrap().to_string(), "{case:?} {}", operator.name);
    });
    checked.count()
}

#[test]
fn a_rest_plan_settles_what_a_stream_plan_hides() {
    for case in cases("plans", "rest-plan.json") {
        let mut job = plan(&case, "plan.json");
        fit_to_rest_plan(&mut job, &text(case.join("rest-plan.json"))).unwrap();
        assert!(proven(&job, &case) > 0, "{case:?}");
        assert!(is_right(&job, &case, "expected.json") || hides_something(&case), "{case:?}");
    }
}

#[test]
fn a_savepoint_proves_every_id_of_a_plan_hints_and_uids_included() {
    for case in cases("plans", "plan.json") {
        let mut job = plan(&case, "plan.json");
        fit_to_savepoint(&mut job, &real_listing(&case)).unwrap();
        // Before Flink 2, only a neighbour without a uid tells which entry is whose.
        let has_uids_in_a_row = case.ends_with("1.20.5-ds-file-sink-compaction");
        assert_eq!(proven(&job, &case) < job.nodes.len(), has_uids_in_a_row, "{case:?}");
    }
}

#[test]
fn an_edit_leaves_no_stale_proof() {
    let case = data("plans/1.20.5-ds-word-count");
    let mut job = plan(&case, "plan.json");
    fit_to_savepoint(&mut job, &real_listing(&case)).unwrap();
    job.nodes[1].chain = Some(Chain::Never);
    job.nodes[0].uid = Some("lines".into());
    assert_eq!(proven(&job, &case), 0);
}

#[test]
fn evidence_of_another_job_is_refused_and_changes_nothing() {
    let mut job = plan(&data("plans/1.20.5-ds-word-count"), "plan.json");
    let before = serde_json::to_string(&job).unwrap();
    let other_plan = text(data("plans/1.20.5-sql-group-agg/rest-plan.json"));
    assert_says(fit_to_rest_plan(&mut job, &other_plan).unwrap_err(), "does not fit");
    let other_savepoint = savepoint(&data("savepoints/1.19.3-stop"));
    assert_says(fit_to_savepoint(&mut job, &other_savepoint).unwrap_err(), "another job");
    assert_eq!(serde_json::to_string(&job).unwrap(), before);
}
