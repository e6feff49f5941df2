//! `opid convert` to SVG, Mermaid and DOT. The install tests give Mermaid and DOT to the real programs.

use serde_json::json;

use crate::{opid, opid_with};

const VIEWS: [&str; 4] = ["stream", "job", "execution", "physical"];
const NAME: &str = "\"]<b>'&amp;\\N";

fn named_job() -> String {
    let nodes = json!([
        {"id": NAME, "kind": "source", "uid": NAME, "slotSharingGroup": NAME},
        {"id": "b", "kind": "operator", "name": "two\nlines\u{0}\u{ffff}"}
    ]);
    json!({"format": 1, "name": NAME, "nodes": nodes, "edges": [{"from": NAME, "to": "b"}]}).to_string()
}

#[test]
fn a_name_stays_text_in_svg() {
    for view in VIEWS {
        let svg = opid_with(named_job(), &format!("convert - --to svg --view {view}")).out;
        let svg = roxmltree::Document::parse(&svg).unwrap();
        assert!(svg.descendants().all(|node| !node.has_tag_name("b")));
        assert!(svg.descendants().any(|node| node.text().is_some_and(|text| text.contains(NAME))), "{view}");
    }
}

#[test]
fn a_name_stays_in_its_label_in_mermaid_and_dot() {
    for view in VIEWS {
        let draw = |format| opid_with(named_job(), &format!("convert - --to {format} --view {view}"));
        draw("mermaid").says(0, "#34;#93;#60;b#62;'#38;amp#59;#92;N").says(0, "two lines");
        draw("dot").says(0, r#"\"]<b>'&amp;amp;\\N"#).says(0, "two lines");
    }
}

#[test]
fn a_picture_of_a_plan_has_flinks_ids_and_says_that_they_are_assumed() {
    let folder = "plans/1.20.5-ds-word-count";
    let expected: serde_json::Value =
        serde_json::from_slice(&crate::data(&format!("{folder}/expected.json"))).unwrap();
    for format in ["svg", "mermaid", "dot"] {
        let picture = opid(&format!("convert {folder}/plan.json --flink 1.20 --to {format}"));
        for operator in expected["operators"].as_array().unwrap() {
            picture.says(0, operator["id"].as_str().unwrap()).says(0, "assumed");
        }
    }
}

#[test]
fn a_baseline_marks_the_ids_that_moved() {
    let [old, new] = ["before", "after"].map(|job| format!("upgrades/1.20-sources-swapped/{job}.json"));
    opid(&format!("convert {new} --to dot --baseline {old}")).says(0, "has the old ID of");
    opid(&format!("convert {old} --to dot --baseline {old}"))
        .says(0, "Every ID of the baseline is still there");
}

#[test]
fn a_half_drawn_job_is_drawn_with_its_error() {
    let nodes = json!([{"id": "a", "kind": "operator"}, {"id": "b", "kind": "operator"}]);
    let cycle =
        json!({"format": 1, "nodes": nodes, "edges": [{"from": "a", "to": "b"}, {"from": "b", "to": "a"}]});
    for job in [cycle, json!({"format": 1, "nodes": [], "edges": []})] {
        for view in VIEWS {
            opid_with(job.to_string(), &format!("convert - --to svg --view {view}"))
                .says(0, "Flink would refuse");
        }
    }
}
