//! Problems that Flink's users have reported in public, and the answer that each needs.

use flink_opid::diagnostic::Code;
use flink_opid::graph::Graph;
use flink_opid::job::Chain;
use flink_opid::restore::{CheckOptions, FindingCode, Outcome, Verdict, check, fix};
use flink_opid::which::{Clues, Match};
use flink_opid::{ImportOptions, import, which};
use serde_json::json;

use crate::diagnostics;
use crate::support::{
    against, assert_says, codes, compare, data, job, json_file, plan, savepoint, text, upgrade,
};

fn explained(text: &str, uids: &str) -> Vec<Match> {
    let uids: Vec<String> = uids.chars().map(Into::into).collect();
    which(text, Clues { uids: &uids, ..Clues::default() }).unwrap().matches
}

#[test]
fn an_error_with_a_hash_and_nothing_else() {
    let error = "Cannot map checkpoint/savepoint state for operator cbc357ccb763df2852fee8c4fc7d55f2 to the new program";
    assert_eq!(explained(error, "")[0].description, "the first source, chained to one operator");
}

#[test]
fn a_stack_trace_that_names_a_stream_map() {
    let trace =
        "Could not restore keyed state backend for StreamMap_0a448493b4782967b150582570326227_(1/1) from any";
    assert_eq!(
        explained(trace, "")[0].description,
        "the second operator, behind a source; neither has a chained output"
    );
}

#[test]
fn flink_20376_ids_that_match_none_of_the_uids() {
    let found = explained("afa3664e2d13439221e8d041382a4dc1, 647a0a5ff84846c52775ce89f51a5edc", "abcdefghiz");
    assert_eq!(found[0].uid.as_deref(), Some("f"));
    assert_eq!((&found[1].uid, found[1].position, found[1].chained_outputs), (&None, Some(4), Some(1)));
    assert_says(&found[1].description, "behind the uid `f`");
}

#[test]
fn flink_37604_uids_for_a_running_job() {
    let (_, options) = upgrade(&data("upgrades/1.20-filter-added"));
    let frozen = fix(options.before.as_ref().unwrap(), &CheckOptions::default()).unwrap().job;
    let mut ids: Vec<_> =
        frozen.nodes.iter().map(|node| flink_opid::OperatorId::of_uid(node.uid.as_ref().unwrap())).collect();
    ids.sort();
    assert_eq!(ids, options.savepoint.unwrap().operators.iter().map(|entry| entry.id).collect::<Vec<_>>());
}

#[test]
fn flink_33962_only_a_parallelism_changed() {
    let (_, options) = upgrade(&data("upgrades/1.20-filter-added"));
    let mut after = options.before.clone().unwrap();
    after.nodes[2].parallelism = Some(1);
    let check = check(&after, &options).unwrap();
    assert_says(
        check.findings[0].cause.as_ref().unwrap(),
        "`Sink: out` is no longer chained behind `totals`: parallelism",
    );
    assert_eq!(check.map.operators.iter().map(|id| &id.name).collect::<Vec<_>>(), ["totals", "Sink: out"]);
    assert_eq!(fix(&after, &options).unwrap().check.verdict, Verdict::Safe);
}

#[test]
fn flink_9278_one_query_of_several_changed() {
    let [before, after] =
        ["sql-group-agg", "sql-group-agg-add-insert"].map(|case| data(&format!("plans/1.20.5-{case}")));
    let sink = |case: &std::path::Path| {
        let operators = json_file(case.join("expected.json"))["operators"].as_array().cloned().unwrap();
        operators
            .into_iter()
            .find(|real| real["name"].as_str().unwrap().starts_with("Sink: console"))
            .unwrap()["id"]
            .clone()
    };
    let check = compare(&plan(&before, "rest-plan.json"), &plan(&after, "rest-plan.json"));
    let moved = check.map.operators.iter().find(|id| id.name.starts_with("Sink: console")).unwrap();
    assert_eq!(json!([moved.before, moved.after]), json!([sink(&before), sink(&after)]));
    assert_eq!(check.operators[..2].iter().map(|kept| kept.outcome).collect::<Vec<_>>(), [Outcome::Kept; 2]);
}

#[test]
fn dinky_2273_what_allowing_non_restored_state_throws_away() {
    let (job, options) = upgrade(&data("upgrades/1.20-filter-added"));
    let discarded = check(&job, &options).unwrap().discarded;
    assert_eq!(
        discarded.iter().map(|operator| &operator.name).collect::<Vec<_>>(),
        ["Source: orders", "totals", "Sink: out"]
    );
    let saved: u64 = options.savepoint.unwrap().operators.iter().map(|entry| entry.state_bytes).sum();
    assert_eq!(discarded.iter().map(|operator| operator.state_bytes).sum::<Option<u64>>(), Some(saved));
}

#[test]
fn flink_34352_an_id_is_kept_while_its_operator_changed() {
    let (job, options) = upgrade(&data("upgrades/1.20-branches-swapped"));
    let check = check(&job, &options).unwrap();
    assert_eq!((check.starts, codes(&check)), (Some(true), vec![FindingCode::ForeignState]));
    assert!(flink_opid::analyze(&job).diagnostics.iter().any(|found| found.code == Code::OrderDependent));

    let sql = text(data("plans/1.20.5-sql-group-agg/plan.json"));
    let [before, after] = [sql.clone(), sql.replace("groupBy=[user_id, page]", "groupBy=[page]")]
        .map(|plan| import(&plan, &ImportOptions::default()).unwrap());
    assert_says(
        compare(&before, &after).findings[0].cause.as_ref().unwrap(),
        "had groupBy=[user_id, page], and has groupBy=[page]",
    );
}

#[test]
fn flink_39513_fine_from_a_savepoint_and_not_from_the_last_state() {
    let fields = json!({"s": {"uid": "s"}, "format": {"stateful": false}});
    let routes =
        compare(&job("s:source > format", fields.clone()), &job("s:source > filter > format", fields)).routes;
    assert_eq!([routes.savepoint.verdict, routes.ha.verdict], [Verdict::Safe, Verdict::Unsafe]);
}

#[test]
fn flink_40113_two_max_parallelisms_in_one_vertex() {
    let (job, mut options) = upgrade(&data("upgrades/1.20-chains-merged-max-unset"));
    let unkeyed = check(&job, &options).unwrap();
    assert_eq!((unkeyed.starts, unkeyed.findings[0].code), (Some(true), FindingCode::MixedMaxParallelism));
    options.savepoint = None;
    let keyed = check(&job, &options).unwrap();
    assert_eq!(
        (keyed.verdict, keyed.operators[1].outcome),
        (Verdict::Unknown, Outcome::MaxParallelismConflict)
    );
    assert_eq!(fix(&job, &options).unwrap().check.verdict, Verdict::Safe);
}

#[test]
fn flink_cdc_2243_finished_and_running_operators_in_one_chain() {
    let savepoint = savepoint(&data("savepoints/1.20.5-finished"));
    let finished = savepoint.operators.iter().find(|entry| entry.fully_finished).unwrap().id;
    let after = job("s:source > added", json!({"s": {"knownId": finished}}));
    let check = check(&after, &CheckOptions { savepoint: Some(savepoint), ..Default::default() }).unwrap();
    assert!(codes(&check).contains(&FindingCode::FinishedOperator));
    assert_eq!(check.routes.allow_non_restored_state.starts, Some(false));
}

#[test]
fn amoro_1238_two_sinks_with_one_fixed_uid() {
    let job = job("s:source > a:sink; s > b:sink", json!({"a": {"uid": "writer"}, "b": {"uid": "writer"}}));
    diagnostics::check(job, Code::DuplicateUid, &["a", "b"]);
}

#[test]
fn iceberg_17210_a_uid_with_a_random_uuid() {
    let job = job("s:source > a", json!({"a": {"uid": "maintenance-3f2b8c1e-9d4a-4e6f-b7a0-1c2d3e4f5a6b"}}));
    diagnostics::check(job, Code::RandomUid, &["a"]);
}

#[test]
fn flink_26613_a_sink_across_releases() {
    let on = |flink: &str| {
        job(
            "s:legacySource ~> out:committingSink",
            json!({"job": {"flink": flink}, "s": {"uid": "s"}, "out": {"stateful": true}}),
        )
    };
    let check = compare(&on("1.14"), &on("1.15"));
    assert_eq!(check.verdict, Verdict::Unsafe);
    assert_says(
        check.findings[0].cause.as_ref().unwrap(),
        "Flink 1.15 runs `out: Committer` as an operator of its own",
    );
    assert_eq!(fix(&on("1.15"), &against(&on("1.14"))).unwrap().check.verdict, Verdict::Safe);

    let (mut before, after) = (on("1.13"), on("1.15"));
    before.nodes[1].chain = Some(Chain::Never);
    let repair = fix(&after, &against(&before)).unwrap();
    assert_eq!(repair.job.nodes[1].committer_uid_hash, Graph::of(&before).id(2).map(|id| id.to_string()));
    assert_eq!(repair.check.verdict, Verdict::Safe);
}

#[test]
fn flink_29501_parallelism_overrides_need_the_new_vertex_ids() {
    let [before, after] =
        ["ds-word-count", "ds-word-count-add-filter"].map(|case| data(&format!("plans/1.20.5-{case}")));
    let vertices = compare(&plan(&before, "plan.json"), &plan(&after, "plan.json")).map.vertices;
    assert!(!vertices.is_empty());
    for vertex in vertices {
        assert_says(text(before.join("rest-plan.json")), &vertex.before.to_string());
        assert_says(text(after.join("rest-plan.json")), &vertex.after.to_string());
    }
}
