//! A job from its savepoint alone.

use flink_opid::diagnostic::Code;
use flink_opid::graph::Graph;
use flink_opid::job::NodeGuess;
use flink_opid::savepoint::redraw;
use flink_opid::{Job, OperatorId, analyze};
use serde_json::json;

use crate::random;
use crate::support::{cases, job, listing_of, sorted_ids, upgrade};

/// Each operator's ID, with those of its inputs in order.
fn shape(job: &Job) -> Vec<(Option<OperatorId>, Vec<Option<OperatorId>>)> {
    let graph = Graph::of(job);
    let inputs =
        |operator| graph.stream.in_edges(operator).iter().map(|edge| graph.id(edge.source)).collect();
    let mut shape: Vec<_> =
        graph.operators().map(|operator| (graph.id(operator), inputs(operator))).collect();
    shape.sort();
    shape
}

#[track_caller]
fn assert_redrawn(job: &Job) {
    let drawn = redraw(&listing_of(job));
    assert_eq!(shape(&drawn), shape(job));
    assert!(drawn.nodes.iter().all(|node| node.known_id.is_none() && node.assumed.is_empty()), "{drawn:#?}");
}

#[test]
fn a_real_savepoint_gives_its_ids_and_without_uids_its_edges() {
    for case in cases("upgrades", "_metadata") {
        let (_, options) = upgrade(&case);
        let (before, drawn) = (options.before.unwrap(), redraw(&options.savepoint.unwrap()));
        assert_eq!(sorted_ids(&drawn), sorted_ids(&before), "{case:?}");
        assert!(
            before.nodes.iter().any(|node| node.uid.is_some()) || shape(&drawn) == shape(&before),
            "{case:?}"
        );
    }
}

#[test]
fn random_jobs_without_uids_are_redrawn_whole() {
    (0..60).for_each(|seed| {
        assert_redrawn(&random::job(&mut fastrand::Rng::with_seed(seed), 4 + seed as usize / 2, 0))
    });
}

#[test]
fn wide_unions_and_fan_outs_are_redrawn() {
    let paths = |path: fn(usize) -> String| (0..12).map(path).collect::<Vec<_>>().join(";");
    assert_redrawn(&job(&paths(|n| format!("s{n}:source > all")), json!({})));
    assert_redrawn(&job(&paths(|n| format!("s:source > branch{n}")), json!({})));
}

#[test]
fn an_operator_with_a_uid_is_an_island_with_its_descendants_attached() {
    let job = job("s:source ~> totals > format > out:legacySink", json!({"totals": {"uid": "totals"}}));
    let drawn = redraw(&listing_of(&job));
    assert_eq!(sorted_ids(&drawn), sorted_ids(&job));
    let island =
        drawn.nodes.iter().find(|node| node.observed_id == Some(OperatorId::of_uid("totals"))).unwrap();
    assert!(island.assumes(NodeGuess::Inputs) && drawn.edges.iter().all(|edge| edge.to != island.id));
    assert_eq!(drawn.edges.iter().filter(|edge| edge.from == island.id).count(), 1);
    assert_eq!(drawn.edges.len(), 2);
    assert!(analyze(&drawn).diagnostics.iter().any(|found| found.code == Code::Island));
}

#[test]
fn random_jobs_with_uids_keep_their_ids() {
    for seed in 0..30 {
        let job = random::job(&mut fastrand::Rng::with_seed(seed), 10, 30);
        let drawn = redraw(&listing_of(&job));
        assert_eq!(sorted_ids(&drawn), sorted_ids(&job), "seed {seed}");
        assert!(!Graph::of(&drawn).has_errors(), "seed {seed}");
    }
}
