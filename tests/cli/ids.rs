use crate::{data, opid, opid_with};

const PLAN: &str = "plans/1.20.5-ds-word-count/plan.json";

#[test]
fn a_plan_is_assumed_until_evidence_or_an_answer_settles_it() {
    opid(&format!("ids {PLAN}")).says(0, "--answer complete=yes");
    let certainty =
        |more: &str| opid(&format!("ids {PLAN} --json {more}")).json()["operators"][0]["certainty"].clone();
    assert_eq!(certainty("plans/1.20.5-ds-word-count/rest-plan.json"), "proven");
    assert_eq!(certainty("--answer complete=yes"), "exact");
}

#[test]
fn utf_16_from_a_powershell_redirect_reads_as_utf_8_does() {
    let text = format!("\u{feff}{}", String::from_utf8(data(PLAN)).unwrap());
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(opid_with(utf_16, "ids - --json").json(), opid(&format!("ids {PLAN} --json")).json());
}

#[test]
fn an_error_in_the_job_exits_1_and_unusable_input_2() {
    opid_with(r#"{"format": 1, "nodes": [{"id": "a", "kind": "sink"}], "edges": []}"#, "ids -")
        .says(1, "missing-input");
    opid("ids no-such-file").says(2, "cannot read no-such-file");
    opid("ids savepoints/1.19.3-stop").says(2, "--draw");
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let plan = String::from_utf8(data(PLAN)).unwrap().replace("Flat Map", "\\u001b[2J");
    assert!(!opid_with(plan, "ids -").says(0, "\\u{1b}[2J").out.contains('\u{1b}'));
}
