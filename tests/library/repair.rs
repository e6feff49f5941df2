//! Minting, repairing and freezing.

use fastrand::Rng;
use flink_opid::graph::Graph;
use flink_opid::restore::{CheckOptions, Route, Setting, Verdict, check, fix, mint_uid};
use flink_opid::{Job, OperatorId};
use serde_json::json;

use crate::random;
use crate::support::{against, assert_says, data, job, plan, upgrade};

#[test]
fn a_minted_uid_is_the_one_that_flink_restored_with() {
    let (job, _) = upgrade(&data("upgrades/1.20-filter-added-pinned-by-minted-uid"));
    assert_eq!(
        job.nodes[0].uid,
        Some(mint_uid("bc764cd8ddf7a0cff126f51c16239658".parse().unwrap(), "orders"))
    );
}

#[test]
fn a_minted_uid_hashes_to_its_id() {
    let mut rng = Rng::with_seed(5);
    for prefix in ["", "a", "exactly-16-bytes", "订单 🚀", "a prefix that fills more than two blocks"] {
        let id = OperatorId::from_bytes(rng.u128(..).to_le_bytes());
        let uid = mint_uid(id, prefix);
        assert_eq!(OperatorId::of_uid(&uid), id);
        assert!(
            uid.strip_prefix(prefix)
                .unwrap()
                .trim_start_matches('-')
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric())
        );
    }
}

/// The job with one change of a repair left out.
fn without(repaired: &Job, broken: &Job, node: &str, setting: Setting) -> Job {
    let (mut job, index) = (repaired.clone(), broken.find(node).unwrap());
    let (node, was) = (&mut job.nodes[index], broken.nodes[index].clone());
    match setting {
        Setting::Uid => node.uid = was.uid,
        Setting::UidHash => node.uid_hash = was.uid_hash,
        Setting::CommitterUidHash => node.committer_uid_hash = was.committer_uid_hash,
        Setting::MaxParallelism => node.max_parallelism = was.max_parallelism,
        Setting::Chain => node.chain = was.chain,
    }
    job
}

#[test]
fn a_repair_keeps_all_state_and_needs_each_of_its_changes() {
    let mut changes = 0;
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let before = random::job(&mut rng, 9, if seed % 2 == 0 { 0 } else { 40 });
        let mut after = before.clone();
        (0..=seed % 3).for_each(|_| random::edit(&mut rng, &mut after));
        let options = CheckOptions {
            route: if seed % 5 == 0 { Route::Ha } else { Route::Savepoint },
            ..against(&before)
        };
        let verdict = |job: &Job| check(job, &options).unwrap().verdict;
        let repair = fix(&after, &options).unwrap();
        assert_eq!(
            (verdict(&repair.job), repair.unrepaired.len()),
            (Verdict::Safe, 0),
            "seed {seed}: {:#?}",
            repair.check.findings
        );
        for change in &repair.changes {
            assert_ne!(
                verdict(&without(&repair.job, &after, &change.node, change.setting)),
                Verdict::Safe,
                "seed {seed}: {change:?}"
            );
        }
        changes += repair.changes.len();
    }
    assert!(changes > 150);
}

#[test]
fn an_old_uid_is_given_back_and_stays_text_in_java() {
    let before =
        job("s:source > a", json!({"s": {"uid": "s"}, "a": {"uid": "a\"\\u000a\n订🚀", "stateful": true}}));
    let repair = fix(&job("s:source > a", json!({"s": {"uid": "s"}})), &against(&before)).unwrap();
    let calls: Vec<_> = repair.changes.iter().map(|change| &change.java).collect();
    assert_eq!(calls, [r#".uid("a\"\\u000a\012订\ud83d\ude80")"#]);
}

#[test]
fn a_newcomer_that_would_take_anothers_state_gets_a_uid_of_its_own() {
    let fields = json!({"old": {"stateful": true}, "audit": {"stateful": true}});
    let options = CheckOptions {
        drop: vec!["old".into()],
        route: Route::AllowNonRestoredState,
        ..against(&job("s:source > old", fields.clone()))
    };
    let repair = fix(&job("s:source > audit", fields), &options).unwrap();
    assert_eq!((repair.job.nodes[1].uid.as_deref(), repair.check.verdict), (Some("audit"), Verdict::Safe));
}

#[test]
fn max_parallelism_is_set_back_or_the_chain_split() {
    let (job, options) = upgrade(&data("upgrades/1.20-chains-merged-with-different-max"));
    let repair = fix(&job, &options).unwrap();
    assert_eq!(repair.check.verdict, Verdict::Safe);
    assert!(repair.changes.iter().any(|change| change.java == ".startNewChain()"));
}

#[test]
fn what_cannot_be_repaired_is_said() {
    let (job, options) = upgrade(&data("upgrades/1.20-parallelism-above-stored-max"));
    let repair = fix(&job, &options).unwrap();
    assert_eq!(repair.check.verdict, Verdict::Unsafe);
    assert_says(repair.unrepaired[0].advice, "Lower the parallelism");
}

#[test]
fn sql_operators_get_a_mapping_instead_of_uids() {
    let [before, after] = ["sql-group-agg", "sql-group-agg-add-where"]
        .map(|case| plan(&data(&format!("plans/1.20.5-{case}")), "plan.json"));
    let repair = fix(&after, &against(&before)).unwrap();
    assert!(repair.changes.is_empty());
    assert_says(repair.unrepaired[0].advice, "COMPILE PLAN");
    let code = repair.state_processor.unwrap().replace([' ', '\n'], "");
    assert_says(
        code,
        r#"Hash("20ba6b65f97481d5570070de90e4e791"),OperatorIdentifier.forUidHash("90bea66de1c231edf33913ecd54406c1"))"#,
    );
}

#[test]
fn freezing_gives_every_operator_a_uid_and_its_old_id() {
    for seed in 0..15 {
        let running = random::job(&mut Rng::with_seed(seed), 8, 20);
        let frozen = fix(&running, &CheckOptions::default()).unwrap().job;
        let (before, after) = (Graph::of(&running), Graph::of(&frozen));
        for (operator, node) in after.stream.nodes.iter().enumerate() {
            assert!(node.uid.is_some(), "seed {seed}");
            assert_eq!(node.user_id.or(after.id(operator)), before.id(operator), "seed {seed}");
        }
    }
}

#[test]
fn a_committer_of_flink_1_13_cannot_be_frozen_and_keeps_its_id() {
    let running = job("s:source > a > out:committingSink", json!({"job": {"flink": "1.13"}}));
    let repair = fix(&running, &CheckOptions::default()).unwrap();
    assert_eq!(Graph::of(&repair.job).hashes.ids, Graph::of(&running).hashes.ids);
    assert_eq!((repair.changes.len(), &repair.unrepaired[0].nodes), (2, &vec!["out".to_owned()]));
}
