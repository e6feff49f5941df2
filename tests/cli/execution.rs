//! `opid execution` and `opid ids --explain`.

use serde_json::{Value, json};

use crate::{data, opid, opid_with};

fn lines(path: &str) -> Vec<Value> {
    String::from_utf8(data(path)).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn each(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[test]
fn subtasks_wiring_key_groups_regions_and_slots_are_those_of_a_real_cluster() {
    for case in lines("executions.jsonl") {
        let (ours, flink) = (opid_with(case["job"].to_string(), "execution - --json").json(), &case["flink"]);
        for count in ["subtaskCount", "regionCount", "slotCount"] {
            assert_eq!(ours[count], flink[count], "{count} of {}", case["job"]);
        }
        let mut regions = Vec::new();
        for vertex in each(&ours["vertices"]) {
            let real = &flink["vertices"][vertex["id"].as_str().unwrap()];
            assert_eq!(vertex["maxParallelism"], real["maxParallelism"]);
            for (subtask, real) in each(&vertex["subtasks"]).iter().zip(each(&real["subtasks"])) {
                let groups = &subtask["keyGroups"];
                assert_eq!(json!([groups["first"], groups["last"]]), real["keyGroups"]);
                for (input, read) in each(&vertex["inputs"]).iter().zip(each(&subtask["reads"])) {
                    let upstream =
                        ours["vertices"][input["vertex"].as_u64().unwrap() as usize]["id"].as_str();
                    let read = format!("{}[{}..{}]", upstream.unwrap(), read["first"], read["last"]);
                    assert!(each(&real["reads"]).contains(&json!(read)), "{read} in {}", case["job"]);
                }
                regions.push((subtask["region"].to_string(), real["region"].to_string()));
            }
        }
        // Flink does not number its regions, so ours must only pair up with them.
        regions.sort();
        regions.dedup();
        assert_eq!(json!(regions.len()), flink["regionCount"]);
    }
}

fn key_by(parallelism: u32) -> String {
    let nodes = json!([{"id": "a", "kind": "source"}, {"id": "b", "kind": "operator"}]);
    let edges = json!([{"from": "a", "to": "b", "partitioning": "hash"}]);
    json!({"format": 1, "flink": "2.3", "parallelism": parallelism, "nodes": nodes, "edges": edges})
        .to_string()
}

#[test]
fn a_billion_channels_are_counted_and_never_built() {
    opid_with(key_by(32_768), "execution - --slots-per-task-manager 3")
        .says(0, "subtasks: 65536, channels: 1073741824, failover regions: 1")
        .says(0, "slots: 32768, TaskManagers: 10923 with 3 each")
        .says(0, "key groups 7  reads v0[0–32767]")
        .says(0, "and 32760 more");
    for (view, caption) in [("execution", "channels: 1073741824"), ("physical", "Slots: 32768")] {
        let picture = opid_with(key_by(32_768), &format!("convert - --to svg --view {view}"));
        assert!(picture.says(0, caption).out.len() < 20_000);
    }
}

#[test]
fn a_parallelism_that_flink_refuses_is_an_error_and_an_absurd_one_is_refused() {
    opid_with(key_by(32_769), "execution -").says(1, "parallelism-above-max");
    opid_with(key_by(2_000_000_000), "execution -").says(2, "check its parallelism");
}

#[test]
fn a_placement_is_called_one_of_several() {
    opid("execution ../../examples/jobs/orders.json").says(0, "One possible placement");
}

#[test]
fn an_explanation_ends_in_flinks_id_and_foresees_what_an_edit_changes() {
    let cases = lines("browser/edits.jsonl");
    let case = |name: &str| cases.iter().find(|case| case["name"] == name).unwrap();
    let id = |name: &str, node: &Value| {
        each(&case(name)["flink"]["operators"]).iter().find(|op| op["node"] == *node).unwrap()["id"].clone()
    };
    let job = case("drawn")["job"].to_string();
    let [source, map] = ["source", "map"].map(|node| id("drawn", &json!(node)).as_str().unwrap().to_owned());
    opid_with(job.clone(), &format!("ids - --explain {map}"))
        .says(0, &format!("× 37 ^ input     {source}  Source: source\n  =                {map}"))
        .says(0, "to aggregate: not chained, as the edge is HASH");

    for (node, edit, edited) in [("map", "start-new-chain", "new-chain"), ("aggregate", "set-uid", "unicode")]
    {
        let report = opid_with(job.clone(), &format!("ids - --json --explain {node}")).json();
        let trial = each(&report["whatIf"]).iter().find(|trial| trial["edit"] == edit).unwrap();
        let foreseen: Vec<_> = each(&trial["changes"]).iter().map(|change| &change["node"]).collect();
        let nodes = each(&case("drawn")["job"]["nodes"]).iter().map(|node| &node["id"]);
        assert_eq!(foreseen, nodes.filter(|node| id("drawn", node) != id(edited, node)).collect::<Vec<_>>());
    }
    opid_with(job, "ids - --explain nothing").says(2, "the job's node ids are");
}

#[test]
fn the_traversal_shows_an_operator_that_is_put_back() {
    let nodes = json!([
        {"id": "a", "kind": "source"}, {"id": "b", "kind": "source"},
        {"id": "late", "kind": "operator"}, {"id": "both", "kind": "operator"}
    ]);
    let edges =
        json!([{"from": "a", "to": "both"}, {"from": "b", "to": "late"}, {"from": "late", "to": "both"}]);
    opid_with(json!({"format": 1, "nodes": nodes, "edges": edges}).to_string(), "ids - --explain both")
        .says(0, "both is put back, as `late` has no ID yet");
}
