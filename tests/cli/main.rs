//! `opid` as a user runs it: its arguments, its files, what it prints and how it exits.

mod assemble;
mod execution;
mod ids;
#[cfg(target_os = "linux")]
mod limits;
mod pictures;
mod savepoints;
mod terminal;
mod upgrades;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

struct Run {
    code: i32,
    out: String,
    err: String,
}

/// Runs `opid` in the folder of the test data.
fn opid_with(input: impl Into<Vec<u8>>, args: &str) -> Run {
    let mut command = cargo_bin_cmd!("opid");
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data")).args(args.split_whitespace());
    command.write_stdin(input).output().unwrap().into()
}

impl From<std::process::Output> for Run {
    fn from(done: std::process::Output) -> Self {
        let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: done.status.code().unwrap(), out, err }
    }
}

fn opid(args: &str) -> Run {
    opid_with("", args)
}

fn data(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

impl Run {
    #[track_caller]
    fn says(&self, code: i32, wanted: &str) -> &Self {
        let printed = if code == 2 { &self.err } else { &self.out };
        assert!(
            self.code == code && printed.contains(wanted),
            "exit {}\n{}{}",
            self.code,
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}
