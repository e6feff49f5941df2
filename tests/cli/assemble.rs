use std::fs;
use std::path::Path;

use crate::{Run, opid, opid_with};

const MAIN: &str = "src/main/java/pipeline/Main.java";

fn assemble(example: &str, folder: &Path) -> Run {
    opid(&format!("assemble ../../examples/{example}.json --out {}", folder.display()))
}

#[test]
fn assembling_again_replaces_its_own_files_and_leaves_others() {
    let folder = tempfile::tempdir().unwrap();
    let file = |path: &str| folder.path().join(path);
    fs::write(file("notes.txt"), "mine").unwrap();
    assemble("orders", folder.path()).says(0, MAIN);
    assemble("payments", folder.path()).says(0, "PaidFunction.java");
    assert!(!file("src/main/java/pipeline/TotalsFunction.java").exists() && file("notes.txt").exists());
}

#[test]
fn an_edited_or_a_foreign_file_stops_everything() {
    let [edited, foreign] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    assemble("orders", edited.path()).says(0, MAIN);
    fs::write(edited.path().join(MAIN), "mine").unwrap();
    assemble("payments", edited.path()).says(2, MAIN);
    assert_eq!(fs::read_to_string(edited.path().join(MAIN)).unwrap(), "mine");

    fs::write(foreign.path().join("pom.xml"), "mine").unwrap();
    assemble("orders", foreign.path()).says(2, "pom.xml");
    assert_eq!(fs::read_dir(foreign.path()).unwrap().count(), 1);
}

#[test]
fn the_projects_own_document_can_be_edited_and_assembled_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let document = folder.path().join("job.json");
    assemble("orders", folder.path()).says(0, "job.json");
    let edited = fs::read_to_string(&document).unwrap().replace("amount >= 50", "amount >= 70");
    fs::write(&document, &edited).unwrap();
    opid(&format!("assemble {} --out {}", document.display(), folder.path().display())).says(0, MAIN);
    assert!(fs::read_to_string(folder.path().join(MAIN)).unwrap().contains("in.amount >= 70L"));
    assert_eq!(fs::read_to_string(document).unwrap(), edited);
}

#[test]
fn a_problem_exits_1_in_ids_and_in_assemble_which_then_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let orders = String::from_utf8(crate::data("../../examples/orders.json")).unwrap();
    opid_with(orders.replace("amount >= 50", "amont >= 50"), "ids -").says(1, "unknown-field");

    let (bare, command) =
        (orders.replace(r#""uid": "totals","#, ""), format!("assemble - --out {}", folder.path().display()));
    opid_with(&*bare, &command).says(1, "opid fix --new");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    opid_with(opid_with(bare, "fix - --new").out, &command).says(0, MAIN);
}
