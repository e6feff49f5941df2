use std::fs;

use crate::{data, opid, opid_with};

fn upgrade(case: &str) -> String {
    let case = format!("upgrades/1.20-{case}");
    format!("{case}/after.json --before {case}/before.json --savepoint {case}")
}

#[test]
fn check_exits_0_only_when_all_state_is_kept() {
    opid(&format!("check {}", upgrade("filter-added-pinned-by-minted-uid"))).says(0, "serializers");
    opid(&format!("check {}", upgrade("sources-swapped"))).says(1, "foreign-state");
    opid(&format!("check {} --allow-non-restored-state", upgrade("filter-added")))
        .says(1, "486 bytes  Source: orders");
    let plan = "plans/1.20.5-ds-word-count/plan.json";
    opid(&format!("check {plan} --before {plan}")).says(3, "safe if the assumptions hold");
    opid(&format!("check {plan}")).says(2, "nothing to compare with");
}

#[test]
fn a_committed_file_of_decisions_does_what_the_flags_do() {
    let plan = "plans/1.20.5-ds-word-count/plan.json";
    let check =
        |decisions: &str| opid_with(decisions, &format!("check {plan} --before {plan} --decisions -"));
    check(r#"{"answers": {"complete": "yes"}, "beforeAnswers": {"complete": "yes"}}"#).says(0, "safe");
    check("\u{feff}{\"acceptAssumptions\": true, \"route\": \"ha\"}").says(0, "safe     high-availability");
    check(r#"{"dorp": []}"#).says(2, "unknown field `dorp`");

    let dropping = opid_with(
        r#"{"drop": ["orders", "totals"]}"#,
        &format!("check {} --decisions - --drop out --allow-non-restored-state", upgrade("filter-added")),
    );
    dropping.says(0, "dropped");
}

#[test]
fn markdown_keeps_names_as_text() {
    let case = "upgrades/1.20-filter-added";
    let after = String::from_utf8(data(&format!("{case}/after.json"))).unwrap();
    let after = after.replace(r#""id":"filter""#, r#""id":"filter","name":"<img src=x>|[a](b)\n@all""#);
    let report = opid_with(after, &format!("check - --before {case}/before.json --markdown"));
    report
        .says(1, "### Flink upgrade: unsafe")
        .says(1, r"| \<img src=x\>\|\[a\](b)\\n@&#8288;all | starts empty |");
}

#[test]
fn fix_prints_java_and_writes_a_job_that_passes_but_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (out, case) = (folder.path().join("fixed.json"), "upgrades/1.20-filter-added");
    let fix = || opid(&format!("fix {} --out {}", upgrade("filter-added"), out.display()));
    fix().says(0, r#".uid("orders----------JLufW6uaNsLOS9nm94c00000fB30")"#);
    opid_with(fs::read(&out).unwrap(), &format!("check - --before {case}/before.json --savepoint {case}"))
        .says(0, "kept");
    fix().says(2, "cannot write");
}

#[test]
fn fix_as_json_is_the_document_and_says_beside_it_what_is_left() {
    let run = opid(&format!("fix {} --json", upgrade("parallelism-above-stored-max")));
    assert_eq!((run.code, &run.json()["format"]), (1, &1.into()));
    assert!(run.err.contains("not repaired"));
}

#[test]
fn mint_gives_the_uid_alone() {
    let mint = opid("mint BC764CD8DDF7A0CFF126F51C16239658 --prefix orders");
    assert_eq!(mint.out, "orders----------JLufW6uaNsLOS9nm94c00000fB30\n");
    opid("mint bc764cd8").says(2, "32 hex digits");
}
