//! The verdict on an upgrade.

use flink_opid::restore::{CheckOptions, FindingCode, Outcome, Pair, PairedBy, Route, Verdict, check};
use serde_json::json;

use crate::support::{
    against, assert_says, cases, codes, compare, data, job, json_file, plan, savepoint, upgrade,
};

#[test]
fn the_job_starts_when_it_did_and_fails_with_flinks_words() {
    for case in cases("upgrades", "_metadata") {
        let ((job, options), truth) = (upgrade(&case), json_file(case.join("expected.json")));
        let check = check(&job, &options).unwrap();
        for (route, run) in
            [(Route::Savepoint, "strict"), (Route::AllowNonRestoredState, "allowNonRestoredState")]
        {
            assert_eq!(check.routes.get(route).starts, truth[run]["starts"].as_bool(), "{case:?} {run}");
            // Of several entries or vertices at fault, Flink names one.
            let without_numbers = |text: &str| {
                text.split(' ')
                    .filter(|word| !word.contains(|c: char| c.is_ascii_digit()))
                    .collect::<String>()
            };
            let mut errors = check
                .findings
                .iter()
                .filter(|finding| finding.refuses.contains(&route))
                .filter_map(|finding| finding.error.as_deref());
            if let Some(message) =
                truth[run]["message"].as_str().filter(|_| truth["derived"]["contested"] == false)
            {
                assert!(
                    errors.any(|error| without_numbers(message).contains(&without_numbers(error))),
                    "{case:?} {run}"
                );
            }
        }
    }
}

#[test]
fn each_operator_gets_what_it_got_with_or_without_the_savepoint() {
    for case in cases("upgrades", "_metadata") {
        let ((job, mut options), truth) = (upgrade(&case), json_file(case.join("expected.json")));
        let Some(received) = truth["allowNonRestoredState"]["received"]
            .as_object()
            .filter(|_| truth["derived"]["contested"] == false)
        else {
            continue;
        };
        for _ in 0..2 {
            let check = check(&job, &options).unwrap();
            for (node, owner) in received {
                let outcome = check
                    .operators
                    .iter()
                    .find(|operator| operator.node.as_ref() == Some(node))
                    .unwrap()
                    .outcome;
                let possible: &[Outcome] = match owner.as_str() {
                    Some(owner) if owner == node => &[Outcome::Kept, Outcome::MaxParallelismConflict],
                    Some(_) => &[Outcome::ForeignState],
                    None => &[
                        Outcome::StartsEmpty,
                        Outcome::StateOrphaned,
                        Outcome::CoordinatorStateLost,
                        Outcome::ForeignState,
                    ],
                };
                assert!(possible.contains(&outcome), "{case:?} {node}: {outcome:?}");
            }
            options.savepoint = None;
        }
    }
}

#[test]
fn each_trap_has_its_finding_and_its_cause() {
    let traps = [
        ("1.20-filter-added", FindingCode::StateOrphaned, "`filter` was chained behind `Source: orders`"),
        (
            "1.20-filter-added-pinned-by-uid-hash",
            FindingCode::CoordinatorStateLost,
            "`filter` was chained behind",
        ),
        (
            "1.20-sources-swapped",
            FindingCode::ForeignState,
            "`Source: refunds` now comes before `Source: orders`",
        ),
        ("1.20-random-stale-pin", FindingCode::Contested, "a uid hash names"),
        ("1.13-uid-hash-not-in-savepoint", FindingCode::StateOrphaned, "a uid hash makes"),
        ("1.20-stateless-max-parallelism-changed", FindingCode::MaxParallelismChanged, "has max parallelism"),
        ("1.20-parallelism-above-stored-max", FindingCode::ParallelismAboveMax, "has parallelism"),
    ];
    for (case, code, cause) in traps {
        let (job, options) = upgrade(&data("upgrades").join(case));
        let check = check(&job, &options).unwrap();
        assert_eq!((check.verdict, check.findings[0].code), (Verdict::Unsafe, code), "{case}");
        assert_says(check.findings[0].cause.as_ref().unwrap(), cause);
    }
}

#[test]
fn state_that_may_exist_leaves_the_verdict_unknown_until_it_is_declared() {
    let pinned = json!({"s": {"uid": "s"}});
    let (before, after) = (job("s:source > a", pinned.clone()), job("s:source > filter > a", pinned));
    assert_eq!(compare(&before, &after).verdict, Verdict::Unknown);
    let options = CheckOptions { stateless: vec!["a".into()], ..against(&before) };
    assert_eq!(check(&after, &options).unwrap().verdict, Verdict::Safe);
}

#[test]
fn state_that_is_meant_to_go_still_needs_flinks_flag() {
    let fields = json!({"s": {"uid": "s"}, "a": {"uid": "a"}, "b": {"uid": "b", "stateful": true}});
    let options =
        CheckOptions { drop: vec!["b".into()], ..against(&job("s:source > a > b", fields.clone())) };
    let routes = check(&job("s:source > a", fields), &options).unwrap().routes;
    assert_eq!(
        [routes.savepoint.verdict, routes.allow_non_restored_state.verdict],
        [Verdict::Unsafe, Verdict::Safe]
    );
}

#[test]
fn a_name_that_means_no_operator_or_several_is_refused() {
    let before = job("s:source > a > b", json!({"a": {"name": "Map"}, "b": {"name": "Map"}}));
    let refusal = |name: &str| {
        check(&before, &CheckOptions { drop: vec![name.into()], ..against(&before) }).unwrap_err()
    };
    assert_says(refusal("typo"), "no old operator");
    assert_says(refusal("Map"), "`a` and `b`");
}

#[test]
fn a_savepoint_alone_decides_only_with_names() {
    for (case, verdict, code) in [
        ("1.20-sources-swapped", Verdict::Unknown, FindingCode::UnnamedEntries),
        ("2.3-sources-swapped", Verdict::Unsafe, FindingCode::ForeignState),
    ] {
        let (job, options) = upgrade(&data("upgrades").join(case));
        let check = check(&job, &CheckOptions { before: None, ..options }).unwrap();
        assert_eq!((check.verdict, check.starts, codes(&check)), (verdict, Some(true), vec![code]));
    }
}

#[test]
fn an_old_job_that_the_savepoints_names_contradict_is_doubted() {
    let (job, options) = upgrade(&data("upgrades/2.3-sources-swapped"));
    let check = check(&job, &CheckOptions { before: Some(job.clone()), ..options }).unwrap();
    assert_eq!((check.verdict, codes(&check)), (Verdict::Unknown, vec![FindingCode::AssumedOldIds]));
}

#[test]
fn a_savepoint_of_another_job_is_refused() {
    let (job, options) = upgrade(&data("upgrades/1.20-filter-added"));
    let options = CheckOptions { savepoint: Some(savepoint(&data("savepoints/1.19.3-stop"))), ..options };
    assert_says(check(&job, &options).unwrap_err(), "the old job does not fit");
}

#[test]
fn in_flight_data_and_master_state_leave_the_verdict_unknown() {
    for (case, code) in
        [("2.3.0-unaligned", FindingCode::InFlightData), ("1.15.4-hooks-raw", FindingCode::MasterState)]
    {
        let savepoint = savepoint(&data("savepoints").join(case));
        let job = flink_opid::savepoint::redraw(&savepoint);
        let check =
            check(&job, &CheckOptions { savepoint: Some(savepoint), pair_by_node_id: true, ..against(&job) })
                .unwrap();
        assert_eq!(
            (check.verdict, check.routes.savepoint.if_assumptions_hold, codes(&check)),
            (Verdict::Unknown, Verdict::Safe, vec![code])
        );
    }
}

#[test]
fn kept_state_under_other_keys_is_unsafe_unless_vouched_for() {
    let keyed_by = |key: Option<&str>| {
        let mut job = job(
            if key.is_some() { "s:source ~> totals" } else { "s:source > totals" },
            json!({"s": {"uid": "s"}, "totals": {"uid": "t", "stateful": true}}),
        );
        job.edges[0].keys = key.map(|key| vec![key.into()]);
        job
    };
    let before = keyed_by(Some("user"));
    for after in [keyed_by(Some("page")), keyed_by(None)] {
        assert_eq!(compare(&before, &after).operators[1].outcome, Outcome::DefinitionChanged);
        assert_eq!(compare(&before, &after).verdict, Verdict::Unsafe);
        let options = CheckOptions { compatible: vec!["totals".into()], ..against(&before) };
        assert_eq!(check(&after, &options).unwrap().verdict, Verdict::Safe);
    }
}

#[test]
fn two_plans_of_one_sql_job_are_paired_and_judged() {
    let [before, after] =
        ["sql-group-agg", "sql-group-agg-add-where"].map(|case| data(&format!("plans/1.20.5-{case}")));
    let [old_truth, new_truth] =
        [&before, &after].map(|case| json_file(case.join("expected.json"))["operators"].clone());
    let (after, options) = (plan(&after, "plan.json"), against(&plan(&before, "plan.json")));
    let doubtful = check(&after, &options).unwrap();
    assert_eq!((doubtful.verdict, doubtful.starts), (Verdict::Unknown, None));

    let accepted = check(&after, &CheckOptions { accept_assumptions: true, ..options }).unwrap();
    assert_eq!((accepted.verdict, accepted.starts), (Verdict::Unsafe, Some(false)));
    assert_says(
        accepted.findings[0].cause.as_ref().unwrap(),
        "`Calc[2]` was chained behind `Source: clicks[1]`",
    );
    let moves: Vec<_> = accepted.map.operators.iter().map(|id| json!([id.before, id.after])).collect();
    assert_eq!(
        moves,
        [(0, 0), (1, 2), (2, 3)].map(|(old, new)| json!([old_truth[old]["id"], new_truth[new]["id"]]))
    );
}

#[test]
fn look_alikes_are_paired_by_their_neighbours_or_else_doubtfully() {
    let imported = |paths: &str| {
        let map = json!({"name": "Map", "stateful": true});
        job(paths, json!({"job": {"origin": {"input": "capture"}}, "m1": map, "m2": map}))
    };
    let pairs = |check: flink_opid::restore::Check| -> Vec<_> {
        let maps = check.operators.into_iter().filter(|operator| operator.name == "Map");
        maps.map(|map| (map.before.unwrap().node.unwrap(), map.node.unwrap(), map.paired_by.unwrap()))
            .collect()
    };
    let crossed =
        compare(&imported("a:source > m1; b:source > m2"), &imported("b:source > m1; a:source > m2"));
    assert_eq!(
        pairs(crossed),
        [("m2".into(), "m1".into(), PairedBy::Structure), ("m1".into(), "m2".into(), PairedBy::Structure)]
    );

    let twins = imported("a:source > m1; a > m2");
    assert_eq!(codes(&compare(&twins, &twins)), [FindingCode::DoubtfulPairing]);
    let told = |pairs: [[&str; 2]; 2]| {
        let pairs =
            pairs.map(|[before, after]| Pair { before: before.into(), after: Some(after.into()) }).into();
        check(&twins, &CheckOptions { pairs, ..against(&twins) }).unwrap().verdict
    };
    assert_eq!(
        [told([["m1", "m1"], ["m2", "m2"]]), told([["m1", "m2"], ["m2", "m1"]])],
        [Verdict::Safe, Verdict::Unsafe]
    );
}
