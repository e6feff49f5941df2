//! Rows of the two tables, as people save them. A real MariaDB gives its own forms in `tests/flink`.

use flink_opid::analysis::Certainty;
use flink_opid::tables::{export, import, is_tables};
use flink_opid::{Job, analyze};
use serde_json::{Value, json};

use crate::support::{assert_says, data, job, sorted_ids, text};

const NODES: &str = "job_id,ordinal,node_id,type,name,uid,parallelism,config\n\
    j,0,,job,NULL,NULL,2,\"{\"\"flink\"\":\"\"1.20\"\"}\"\n\
    j,2,b,operator,NULL,größe,NULL,{}\n\
    j,1,a,source,NULL,NULL,NULL,{}\n";
const RELATIONS: &str = "job_id,ordinal,source_id,target_id,partitioning,config\nj,0,a,b,HASH,{}\n";

fn read(texts: &[&str]) -> flink_opid::Result<Job> {
    import(&texts.iter().map(|&text| text.into()).collect::<Vec<_>>(), None)
}

fn document(job: Job) -> Value {
    serde_json::to_value(job).unwrap()
}

#[test]
fn csv_from_a_spreadsheet_and_json_read_alike() {
    let expected = document(job("a:source ~> b", json!({"b": {"uid": "größe"}})));
    let saved = |text: &str| {
        format!(
            "\u{feff}Export\r\n{}\r\n;;\r\n",
            text.replace("NULL", "").replace(',', ";").replace('\n', "\r\n")
        )
    };
    let rows = json!({
        "flink_relation": [{"ordinal": 0, "SOURCE_ID": "a", "targetId": "b", "partitioning": "hash"}],
        "flink_node": [
            {"ordinal": 2, "node_id": "b", "type": "operator", "uid": "größe", "name": null},
            {"ordinal": "1", "node_id": "a", "type": "source", "config": "{}"},
            {"ordinal": 0, "node_id": "", "type": "job", "parallelism": 2, "config": {"flink": "1.20"}},
        ],
    });
    let (both, json) = (format!("{RELATIONS}\n{NODES}"), rows.to_string());
    for texts in [&[NODES, RELATIONS][..], &[&saved(RELATIONS), &saved(NODES)], &[&both], &[&json]] {
        assert!(texts.iter().all(|text| is_tables(text)));
        assert_eq!(document(read(texts).unwrap()), expected);
    }
}

#[test]
fn minimal_tables_go_by_id_and_are_assumed() {
    let read = |nodes: &str, links: &str| {
        read(&[&format!("id,type\n{nodes}"), &format!("from,to\n{links}")]).unwrap()
    };
    let one = read("10,source\n9,source\n11,IntervalJoin\n", "10,11\n9,11\n");
    assert_eq!(sorted_ids(&one), sorted_ids(&job("a:source > join; b:source > join", json!({}))));
    assert!(analyze(&one).operators.iter().all(|operator| operator.certainty == Some(Certainty::Assumed)));
    assert_eq!(document(read("11,IntervalJoin\n9,source\n10,source\n", "9,11\n10,11\n")), document(one));
}

#[test]
fn a_space_is_part_of_a_uid_unless_every_comma_has_one() {
    let uid = |nodes| read(&[nodes, "from,to\n1,2\n"]).unwrap().nodes[0].uid.clone().unwrap();
    assert_eq!(uid("id, type, uid\n1, source, a\n2, sink, b\n"), "a");
    assert_eq!(uid("id,type,uid\n1,source, a\n2,sink,b\n"), " a");
}

#[test]
fn what_cannot_be_read_is_named() {
    assert_says(
        read(&[NODES]).map(|job| analyze(&job).diagnostics[0].message.clone()).unwrap(),
        "has no input",
    );
    assert_says(read(&[&NODES.replace('ö', "\u{fffd}"), RELATIONS]).unwrap_err(), "save the file as UTF-8");
    assert_says(read(&["id,type\n1,source\n"]).unwrap_err(), "both flink_node and flink_relation");
    assert_says(
        read(&[NODES, &RELATIONS.replace("j,0", "k,0")]).unwrap_err(),
        "the jobs `j` and `k`; choose one",
    );
    assert_says(read(&[NODES, &RELATIONS.replace(",{}", "")]).unwrap_err(), "line 2 has 5 values");
    assert_says(read(&["id,type\n1,source\n2,KEY_BY\n", "from,to\n1,2\n"]).unwrap_err(), "belongs to edges");
}

#[test]
fn plans_and_documents_are_not_tables() {
    for file in [
        "plans/1.20.5-ds-word-count/plan.json",
        "plans/1.20.5-sql-group-agg/compiled-plan.json",
        "upgrades/1.20-filter-added/after.json",
    ] {
        assert!(!is_tables(&text(data(file))), "{file}");
    }
}

#[test]
fn two_jobs_cannot_share_an_id() {
    let job = job("a:source > b", json!({}));
    assert_says(export(&[("j".into(), job.clone()), ("j".into(), job)], false).unwrap_err(), "two jobs");
}
