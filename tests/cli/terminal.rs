//! Help, colour and completions.

use std::process::Command;

use assert_cmd::cargo::cargo_bin_cmd;

use crate::opid;

const JOBS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/jobs");

#[test]
fn every_command_has_examples_that_work() {
    let help = opid("--help").out;
    let listed =
        help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands =
        listed.filter_map(|line| line[2..].split(' ').next()).filter(|name| !["", "help"].contains(name));
    let scratch = tempfile::tempdir().unwrap();
    let mut ran = 0;
    for command in commands {
        let help = opid(&format!("{command} --help")).out;
        let examples: Vec<&str> = help.lines().filter_map(|line| line.strip_prefix("  opid ")).collect();
        assert!(!examples.is_empty(), "`opid {command} --help` has no example");
        for example in examples {
            let mut args: Vec<_> =
                example.split(' ').take_while(|&word| word != ">").map(Into::into).collect();
            if let Some(out) = args.iter().position(|arg: &std::path::PathBuf| arg.as_os_str() == "--out") {
                args[out + 1] = scratch.path().join(&args[out + 1]);
            }
            let done = cargo_bin_cmd!("opid")
                .current_dir(JOBS)
                .env_remove("FLINK_HOME")
                .args(args)
                .output()
                .unwrap();
            let error = String::from_utf8_lossy(&done.stderr);
            // With no jar and no Flink, `capture` gets no further than its arguments.
            let is_understood = command == "capture" && !error.contains("--help");
            assert!(done.status.code() != Some(2) || is_understood, "opid {example}\n{error}");
            ran += 1;
        }
    }
    assert!(ran > 10);
}

/// Whether `opid ids` prints colour, when `wrap` makes the shell command out of its own.
#[cfg(target_os = "linux")]
fn is_coloured(wrap: fn(&str) -> String) -> bool {
    let ids = format!("\"{}\" ids orders.json", env!("CARGO_BIN_EXE_opid"));
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &wrap(&ids)]).current_dir(JOBS).env_clear().env("TERM", "xterm");
    let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
    assert!(printed.contains("Source: orders"), "{printed}");
    printed.contains('\u{1b}')
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_terminal_gets_colour_and_no_color_turns_it_off() {
    assert!(is_coloured(|ids| format!("script -qc '{ids}' /dev/null")));
    assert!(!is_coloured(|ids| format!("NO_COLOR=1 script -qc '{ids}' /dev/null")));
    assert!(!is_coloured(|ids| format!("script -qc '{ids} | cat' /dev/null")));
    assert!(is_coloured(|ids| format!("CLICOLOR_FORCE=1 {ids}")));
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_and_values() {
    let complete = |before: &str, word: &str| {
        let script = opid("completions bash").out;
        let last = before.rsplit(' ').next().unwrap();
        let ask = format!(
            "{script}\nCOMP_WORDS=({before} {word}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _opid opid {word} {last}; echo -n ${{COMPREPLY[@]}}"
        );
        String::from_utf8(Command::new("bash").args(["-c", &ask]).output().unwrap().stdout).unwrap()
    };
    assert_eq!(complete("opid", "exe"), "execution");
    assert_eq!(complete("opid convert --view", "ph"), "physical");
}
