//! The job document.

use flink_opid::{ImportOptions, Job, analyze, import};
use serde_json::json;

use crate::random;
use crate::support::{assert_generated, assert_says, job, sorted_ids};

fn refusal(document: &str) -> String {
    import(document, &ImportOptions::default()).unwrap_err().to_string()
}

#[test]
fn the_published_schema_is_that_of_the_types() {
    let schema = serde_json::to_string_pretty(&Job::json_schema()).unwrap() + "\n";
    assert_generated("docs/job.schema.json", &schema);
}

#[test]
fn a_misspelt_field_is_refused_and_located() {
    let message =
        refusal(r#"{"format": 1, "nodes": [{"id": "a", "kind": "source", "uuid": "x"}], "edges": []}"#);
    assert_says(&message, "nodes[0]");
    assert_says(&message, "unknown field `uuid`");
}

#[test]
fn a_release_written_as_a_number_is_never_read_as_another() {
    assert_says(refusal(r#"{"format": 1, "flink": 1.20, "nodes": [], "edges": []}"#), "needs quotes");
}

#[test]
fn a_later_format_is_named_as_such() {
    assert_says(refusal(r#"{"format": 2, "novelty": true, "nodes": [], "edges": []}"#), "newer version");
}

#[test]
fn meta_is_kept_as_written() {
    let meta = r#"{"z":12345678901234567890123,"a":[1.10]}"#;
    let job: Job = format!(r#"{{"format":1,"nodes":[],"edges":[],"meta":{meta}}}"#).parse().unwrap();
    assert_says(serde_json::to_string(&job).unwrap(), meta);
}

#[test]
fn saving_renaming_and_moving_change_no_id() {
    for seed in 0..100 {
        let mut job = random::job(&mut fastrand::Rng::with_seed(seed), 20, 20);
        let ids = sorted_ids(&job);
        job.nodes.iter_mut().for_each(|node| node.name = Some("same".into()));
        flink_opid::layout::arrange(&mut job, 200.0, 100.0);
        assert_eq!(sorted_ids(&serde_json::to_string(&job).unwrap().parse().unwrap()), ids, "seed {seed}");
    }
}

#[test]
fn exporting_and_importing_gives_the_same_document() {
    for seed in 0..100 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut job = random::job(rng, 20, 20);
        (0..5).for_each(|_| random::edit(rng, &mut job));
        job.nodes[0].name = Some((0..20).map(|_| rng.char(..)).chain("\"\\\r\n{".chars()).collect());
        flink_opid::layout::arrange(&mut job, 200.5, 100.25);
        let imported = import(&serde_json::to_string_pretty(&job).unwrap(), &ImportOptions::default());
        assert_eq!(json!(imported.unwrap()), json!(job), "seed {seed}");
    }
}

#[test]
fn only_an_assumption_that_moves_an_id_is_asked_about() {
    let asked = |job: &Job| {
        analyze(job).assumptions.iter().map(|assumption| assumption.id.to_string()).collect::<Vec<_>>()
    };
    let unstated = json!({"flink": null, "parallelism": null});
    assert_eq!(asked(&job("a:source > b", json!({"job": unstated}))), [""; 0]);
    assert_eq!(
        asked(&job("a:source > b", json!({"job": unstated, "b": {"parallelism": 1}}))),
        ["parallelism"]
    );
    assert_eq!(asked(&job("a:source > b:committingSink", json!({"job": unstated}))), ["flink"]);
}
