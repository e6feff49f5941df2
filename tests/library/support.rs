//! Reading the test data, and writing small jobs in a line.

use std::fs;
use std::path::{Path, PathBuf};

use flink_opid::graph::Graph;
use flink_opid::restore::{Check, CheckOptions, FindingCode, check};
use flink_opid::savepoint::SavepointEntry;
use flink_opid::{ImportOptions, Job, OperatorId, Savepoint};
use serde_json::{Value, json};

pub fn data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(path)
}

/// The cases in a folder that have this file.
pub fn cases(folder: &str, file: &str) -> Vec<PathBuf> {
    let all = fs::read_dir(data(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut cases: Vec<PathBuf> = all.filter(|case| case.join(file).exists()).collect();
    assert!(!cases.is_empty(), "no case in {folder} has {file}");
    cases.sort();
    cases
}

pub fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

pub fn json_file(path: impl AsRef<Path>) -> Value {
    serde_json::from_str(&text(path)).unwrap()
}

pub fn savepoint(case: &Path) -> Savepoint {
    flink_opid::savepoint::read(&mut fs::read(case.join("_metadata")).unwrap().as_slice()).unwrap()
}

/// A plan of a case, read as the release that printed it.
pub fn plan(case: &Path, file: &str) -> Job {
    let flink = json_file(case.join("expected.json"))["flink"].as_str().unwrap().parse().ok();
    flink_opid::import(&text(case.join(file)), &ImportOptions { flink, ..Default::default() }).unwrap()
}

/// The new job of a real upgrade, and the old one with its savepoint.
pub fn upgrade(case: &Path) -> (Job, CheckOptions) {
    let before = Some(text(case.join("before.json")).parse().unwrap());
    let options = CheckOptions { before, savepoint: Some(savepoint(case)), ..Default::default() };
    (text(case.join("after.json")).parse().unwrap(), options)
}

/// A Flink 1.20 job from paths such as `a:source > b ~> c:sink`, where `~>` is a keyBy, and more fields by node id.
/// The fields under `job` go on the job.
pub fn job(paths: &str, fields: Value) -> Job {
    let (mut nodes, mut edges): (Vec<Value>, Vec<Value>) = Default::default();
    for path in paths.split(';') {
        let (mut from, mut partitioning) = (None, "auto");
        for word in path.split_whitespace() {
            if word.ends_with('>') {
                partitioning = if word == "~>" { "hash" } else { "auto" };
                continue;
            }
            let (id, kind) = word.split_once(':').unwrap_or((word, "operator"));
            if nodes.iter().all(|node| node["id"] != id) {
                nodes.push(merged(json!({"id": id, "kind": kind}), &fields[id]));
            }
            edges.extend(
                from.replace(id).map(|from| json!({"from": from, "to": id, "partitioning": partitioning})),
            );
        }
    }
    let job = json!({"format": 1, "flink": "1.20", "parallelism": 2, "nodes": nodes, "edges": edges});
    merged(job, &fields["job"]).to_string().parse().unwrap()
}

fn merged(mut object: Value, more: &Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    object
}

pub fn sorted_ids(job: &Job) -> Vec<Option<OperatorId>> {
    let mut ids = Graph::of(job).hashes.ids;
    ids.sort();
    ids
}

/// A savepoint as Flink 1.x would list it, with no state.
pub fn listing(ids: impl IntoIterator<Item = (OperatorId, i32)>) -> Savepoint {
    let mut operators: Vec<_> =
        ids.into_iter().map(|(id, parallelism)| SavepointEntry::empty(id, parallelism, 128)).collect();
    operators.sort_by_key(|entry| entry.id);
    let (snapshot_type, format_type, master_states) = Default::default();
    Savepoint { metadata_version: 3, checkpoint_id: 1, snapshot_type, format_type, master_states, operators }
}

pub fn listing_of(job: &Job) -> Savepoint {
    let graph = Graph::of(job);
    listing(
        graph
            .operators()
            .map(|operator| (graph.id(operator).unwrap(), graph.stream.nodes[operator].parallelism)),
    )
}

pub fn against(before: &Job) -> CheckOptions {
    CheckOptions { before: Some(before.clone()), ..Default::default() }
}

pub fn compare(before: &Job, after: &Job) -> Check {
    check(after, &against(before)).unwrap()
}

/// The findings that bear on the chosen route.
pub fn codes(check: &Check) -> Vec<FindingCode> {
    check
        .findings
        .iter()
        .filter(|finding| finding.concerns(check.route))
        .map(|finding| finding.code)
        .collect()
}

#[track_caller]
pub fn assert_says(text: impl ToString, wanted: &str) {
    let text = text.to_string();
    assert!(text.contains(wanted), "{wanted:?} is not in {text:?}");
}

/// Asserts that a file of the project is up to date. With `REGENERATE` set, makes it so.
pub fn assert_generated(file: &str, content: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if std::env::var_os("REGENERATE").is_some() {
        fs::write(&path, content).unwrap();
    }
    assert!(text(path) == content, "{file} is out of date; run `REGENERATE=1 cargo test`");
}
