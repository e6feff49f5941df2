use crate::{data, opid, opid_with};

const CASE: &str = "upgrades/1.20-sources-swapped";

#[test]
fn a_folder_a_file_and_standard_input_are_one_savepoint() {
    let folder = opid(&format!("savepoint {CASE} --json")).json();
    assert_eq!(opid(&format!("savepoint {CASE}/_metadata --json")).json(), folder);
    assert_eq!(opid_with(data(&format!("{CASE}/_metadata")), "savepoint - --json").json(), folder);
}

#[test]
fn a_job_or_a_uid_names_entries() {
    opid(&format!("savepoint {CASE} --job {CASE}/before.json")).says(0, "Source: refunds");
    opid("savepoint savepoints/1.20.5-file-sink --uid files").says(0, "Sink Committer: files");
}

#[test]
fn the_drawn_job_has_the_savepoints_ids_as_proven() {
    let drawn = opid(&format!("savepoint {CASE} --draw")).out;
    opid_with(drawn, "ids -").says(0, "feca28aff5a3958840bee985ee7de4d3  Source: feca28af  proven");
}

#[test]
fn a_savepoint_is_evidence() {
    opid(&format!("ids {CASE}/before.json {CASE}")).says(0, "proven");
}

#[test]
fn the_wrong_folder_or_a_cut_off_file_is_named() {
    opid("savepoint savepoints").says(2, "there is no _metadata in savepoints");
    opid_with(&data(&format!("{CASE}/_metadata"))[..300], "savepoint -")
        .says(2, "is cut off or damaged")
        .says(2, "offset");
}

#[test]
fn which_reads_a_log_and_says_what_it_did_not_find() {
    let log = "Job 00000000000000000000000000000000 failed:\r\noperator CBC357CCB763DF2852FEE8C4FC7D55F2.";
    opid_with(log, "which -")
        .says(0, "the first source, chained to one operator")
        .says(0, "00000000  not found");
}
