//! Problems in a job.

use flink_opid::analysis::apply_fix;
use flink_opid::diagnostic::Code;
use flink_opid::job::{Edge, Partitioning};
use flink_opid::{Job, OperatorId, analyze};
use serde_json::json;

use crate::random;
use crate::support::job;

/// Asserts that the job has this problem on these nodes, and that an automatic fix removes it.
#[track_caller]
pub fn check(mut job: Job, code: Code, nodes: &[&str]) {
    let diagnostics = analyze(&job).diagnostics;
    let index =
        diagnostics.iter().position(|found| found.code == code).unwrap_or_else(|| panic!("{diagnostics:#?}"));
    assert_eq!(diagnostics[index].nodes, nodes);
    if diagnostics[index].fix.automatic {
        apply_fix(&mut job, index).unwrap();
        assert!(analyze(&job).diagnostics.iter().all(|found| found.code != code));
    }
}

#[test]
fn broken_structure() {
    check(job("s:source > a > b > a", json!({})), Code::Cycle, &["a", "b"]);
    check(job("s:source > a; b", json!({})), Code::MissingInput, &["b"]);
    check(job("s:source > join:twoInput", json!({})), Code::MissingInput, &["join"]);
    check(job("s:source > t:source > a", json!({})), Code::SurplusInput, &["s", "t"]);
    check(job("s:source > out:sink > a", json!({})), Code::EdgeFromSink, &["out", "a"]);
    check(job("s:source > a; t:source", json!({})), Code::UnusedSource, &["t"]);
    check(job("s:source", json!({})), Code::NoOperators, &[]);
    check(job("s:source > a", json!({"a": {"id": "s"}})), Code::DuplicateId, &["s"]);
    let mut dangling = job("s:source > a", json!({}));
    dangling.edges.push(Edge::new("a", "nowhere"));
    check(dangling, Code::UnknownNode, &["a"]);
}

#[test]
fn what_flink_refuses() {
    let with = |fields| job("s:source > a > out:committingSink", fields);
    let hash = "0".repeat(32);
    check(
        with(json!({"a": {"uid": "Sink Committer: x"}, "out": {"uid": "x"}})),
        Code::DuplicateUid,
        &["a", "out"],
    );
    check(with(json!({"job": {"flink": "2.0"}, "a": {"uid": ""}})), Code::EmptyUid, &["a"]);
    check(with(json!({"a": {"uidHash": "abc"}})), Code::InvalidUidHash, &["a"]);
    check(
        with(json!({"job": {"flink": "1.14"}, "out": {"uidHash": hash}})),
        Code::UnsupportedUidHash,
        &["out"],
    );
    check(with(json!({"a": {"committerUidHash": hash}})), Code::MisplacedField, &["a"]);
    check(with(json!({"a": {"parallelism": 0}})), Code::InvalidParallelism, &["a"]);
    check(with(json!({"a": {"maxParallelism": 32769}})), Code::InvalidMaxParallelism, &["a"]);
    check(with(json!({"s": {"maxParallelism": 1}})), Code::ParallelismAboveMax, &["s"]);
    let mut forward = with(json!({"a": {"parallelism": 3}}));
    forward.edges[0].partitioning = Some(Partitioning::Forward);
    check(forward, Code::ForwardParallelism, &["s", "a"]);
}

#[test]
fn state_at_risk() {
    check(job("s:source > a > b", json!({"b": {"stateful": true}})), Code::StatefulWithoutUid, &["s", "b"]);
    check(job("s:source > a; s > b", json!({"b": {"stateful": false}})), Code::OrderDependent, &["a"]);
}

#[test]
fn an_id_that_a_problem_puts_in_doubt_is_withheld() {
    let job = job("s:source > a > join:twoInput > b", json!({"b": {"uid": "b"}}));
    let ids: Vec<_> = analyze(&job).operators.iter().map(|operator| operator.id).collect();
    assert_eq!(ids[1..], [None, None, Some(OperatorId::of_uid("b"))]);
    assert!(ids[0].is_some());
}

#[test]
fn a_job_with_edges_at_random_is_answered_and_its_errors_withhold_ids() {
    let mut refused = 0;
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut job = random::job(&mut rng, 12, 0);
        let edge = rng.usize(..job.edges.len());
        job.edges[edge].to = format!("n{}", rng.usize(..13));
        let analysis = analyze(&job);
        flink_opid::explain(&job);
        let is_withheld = analysis.operators.iter().any(|operator| operator.id.is_none());
        assert_eq!(analysis.diagnostics.iter().any(|found| found.is_error()), is_withheld, "seed {seed}");
        refused += usize::from(is_withheld);
    }
    assert!(refused > 100);
}
