//! The fuzz targets, on their seeds and on each input that once made one fail.

#[path = "../../.fuzz/src/lib.rs"]
mod targets;

use std::fs;

#[test]
fn no_seed_and_no_past_finding_makes_a_target_fail() {
    let seeds = concat!(env!("CARGO_MANIFEST_DIR"), "/.fuzz/seeds");
    for folder in fs::read_dir(seeds).unwrap().map(Result::unwrap) {
        let target = match folder.file_name().to_str().unwrap() {
            "metadata" => targets::metadata,
            "plan" => targets::plan,
            "rest" => targets::rest,
            "expression" => targets::expression,
            "tables" => targets::tables,
            other => panic!("{other} is no target"),
        };
        for file in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
            println!("{}", file.path().display());
            target(&fs::read(file.path()).unwrap());
        }
    }
}
