//! Which operator an ID is.

use flink_opid::graph::Graph;
use flink_opid::which::Clues;
use flink_opid::{OperatorId, which};

use crate::support::{assert_says, data, json_file, plan, savepoint};

#[test]
fn a_bare_id_gives_the_position_and_chaining_that_the_job_had() {
    for case in
        ["1.20.5-ds-word-count-add-filter", "1.15.4-ds-connect", "1.18.1-ds-diamond", "2.3.0-ds-side-outputs"]
            .map(|case| data("plans").join(case))
    {
        let job = plan(&case, "rest-plan.json");
        let graph = Graph::of(&job);
        let real = json_file(case.join("expected.json"))["operators"].to_string();
        let found = which(&real.to_uppercase(), Clues::default()).unwrap();
        assert!(found.matches.len() > found.unknown.len(), "{case:?} {found:#?}");
        for found in found.matches {
            let operator = graph.hashes.order[found.position.unwrap()];
            assert_eq!(
                (graph.id(operator), Some(graph.chains.chained_outputs(operator))),
                (Some(found.id), found.chained_outputs)
            );
        }
    }
}

#[test]
fn a_job_names_the_operator() {
    let job = plan(&data("plans/1.20.5-sql-group-agg"), "plan.json");
    let text =
        "flink_taskmanager_job_task_operator_numRecordsIn{operator_id=\"20ba6b65f97481d5570070de90e4e791\"}";
    let found = which(text, Clues { job: Some(&job), ..Clues::default() }).unwrap();
    assert_eq!(found.matches[0].name.as_deref(), Some("GroupAggregate[3]"));
    assert_says(&found.matches[0].description, "if the job's assumptions hold");
}

#[test]
fn a_savepoint_with_names_does_too() {
    let savepoint = savepoint(&data("savepoints/2.3.0-sql"));
    let found =
        which("bf62fb379d31e26aee1320aa8fcd033b", Clues { savepoint: Some(&savepoint), ..Clues::default() })
            .unwrap();
    assert_eq!(found.matches[0].name.as_deref(), Some("GroupAggregate[4]"));
}

#[test]
fn hashes_of_uids_are_not_mistaken_for_paths() {
    let ids: Vec<String> =
        (0..300).map(|number| OperatorId::of_uid(&format!("uid {number}")).to_string()).collect();
    let found = which(&ids.join(" "), Clues::default()).unwrap();
    assert_eq!((found.matches.len(), found.unknown.len()), (0, 300));
    assert_says(found.advice.unwrap(), "uids would tell");
}

#[test]
fn text_without_an_id_is_refused() {
    assert_says(which(&"ab".repeat(32), Clues::default()).unwrap_err(), "no operator ID");
}
