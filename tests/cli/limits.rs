//! The largest input that is promised, and input past the limits, under a cap on memory and processor time.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::Run;

/// Runs a shell command in which `opid` has this many megabytes of address space.
fn capped(megabytes: u32, folder: &Path, command: &str) -> Run {
    let script = format!("opid() (ulimit -v {} -t 60; exec \"$OPID\" \"$@\"); {command}", megabytes * 1024);
    let mut shell = Command::new("bash");
    let done =
        shell.args(["-c", &script]).env("OPID", env!("CARGO_BIN_EXE_opid")).current_dir(folder).output();
    done.unwrap().into()
}

fn capped_on(text: &str, megabytes: u32, command: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input"), text).unwrap();
    capped(megabytes, folder.path(), command)
}

#[test]
fn a_job_of_100_000_nodes_is_read() {
    let (mut nodes, mut edges) = (String::from(r#"{"id":"0","kind":"source"}"#), Vec::new());
    for node in 1..100_000 {
        write!(nodes, r#",{{"id":"{node}","kind":"operator","position":{{"x":1,"y":2}}}}"#).unwrap();
        edges.push(format!(r#"{{"from":"{}","to":"{node}"}}"#, node - 1));
    }
    let job = format!(r#"{{"format":1,"flink":"2.3","nodes":[{nodes}],"edges":[{}]}}"#, edges.join(","));
    capped_on(&job, 500, "opid ids input | head -1").says(0, "operators: 100000, chains: 1");
}

#[test]
fn a_metadata_file_of_a_gibibyte_is_read_in_little_memory() {
    // Version 3, with one operator whose coordinator has that much state. The rest is a hole, of zeros.
    let start = b"\x49\x60\x67\x2d\0\0\0\x03\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0\x01";
    let start = [start, &[7; 16][..], b"\0\0\0\x01\0\0\0\x80\x01\0\0\x40\0\0\0"].concat();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("_metadata");
    fs::write(&path, &start).unwrap();
    File::options().write(true).open(path).unwrap().set_len(start.len() as u64 + (1 << 30) + 4).unwrap();
    capped(100, folder.path(), "opid savepoint .").says(0, "1.0 GiB");
}

#[test]
fn endless_input_is_refused() {
    capped_on("", 500, "yes | opid ids -").says(2, "standard input is above the limit of 100 MB");
}

#[test]
fn too_many_nodes_or_rows_are_refused_before_they_are_parsed() {
    let nodes = vec![r#"{"id":"a","kind":"sink"}"#; 1_000_001].join(",");
    capped_on(&format!(r#"{{"format":1,"nodes":[{nodes}],"edges":[]}}"#), 200, "opid ids input")
        .says(2, "above the limit of 1000000 JSON objects");
    capped_on(&format!("node_id,type\n{}", "a,sink\n".repeat(1_000_001)), 200, "opid ids input")
        .says(2, "above the limit of 1000000 lines");
}

#[test]
fn deep_nesting_exhausts_no_stack() {
    let deep = |open: &str, close: &str| open.repeat(100_000) + "0" + &close.repeat(100_000);
    let ids = |text: String| capped_on(&text, 200, "opid ids input");
    ids(format!(r#"{{"format":1,"nodes":[],"edges":[],"meta":{}}}"#, deep("[", "]"))).says(1, "no-operators");
    ids(format!(r#"{{"flinkVersion":"1.20","nodes":{}}}"#, deep("[", "]"))).says(2, "recursion limit");
    ids(deep(r#"{"nodes":[],"plan":"#, "}")).says(2, "recursion limit");
}
