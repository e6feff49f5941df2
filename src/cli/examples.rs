//! The examples in `--help`. They name the files in examples/jobs, where a test runs them.

use clap::Command;

use crate::output::{BOLD, DIM};

/// What each does, and its arguments, which start with the subcommand.
const EXAMPLES: &[(&str, &str)] = &[
    ("The IDs of a job", "ids orders.json"),
    ("The IDs of a plan, proven by the job's REST plan", "ids plans/lookup.json plans/lookup-rest.json"),
    ("Why an operator has its ID", "ids orders.json --explain totals"),
    ("What a savepoint holds, by operator name", "savepoint upgrade/savepoint --job upgrade/old.json"),
    ("The job that took it", "savepoint upgrade/savepoint --draw"),
    ("Which operator an ID is", "which 90bea66de1c231edf33913ecd54406c1 --job orders.json"),
    ("Whether a change keeps the state", "check upgrade/new.json --before upgrade/old.json"),
    ("The same, by what a savepoint really holds", "check upgrade/new.json --savepoint upgrade/savepoint"),
    ("The uids that keep the state", "fix upgrade/new.json --before upgrade/old.json"),
    ("Uids for a running job that has none", "fix orders.json"),
    ("A readable uid for an ID", "mint bc764cd8ddf7a0cff126f51c16239658 --prefix orders"),
    ("The TaskManagers that a job needs", "execution orders.json --slots-per-task-manager 4"),
    ("A Maven project from a drawn job", "assemble totals.json --out totals"),
    ("The exact job in a jar", "capture orders.jar --parallelism 4 --out captured.json -- --topic orders"),
    ("A plan as an editable document", "convert plans/clicks.json --flink 1.20 --to job"),
    ("A picture of the JobGraph", "convert orders.json --to svg --view job > orders.svg"),
    (
        "Two jobs as rows of flink_node and flink_relation",
        "convert orders.json totals.json --to mysql > jobs.sql",
    ),
    ("Completions for bash, to load from ~/.bashrc", "completions bash > opid.bash"),
];

/// The subcommands whose first example is also in the help of `opid` itself.
const MOST_USED: [&str; 4] = ["ids", "which", "check", "fix"];

type Example = &'static (&'static str, &'static str);

pub fn add_to(opid: Command) -> Command {
    let with = |command: Command, examples: &mut dyn Iterator<Item = Example>| {
        let heading = BOLD.underline();
        let mut help = format!("{heading}Examples:{heading:#}");
        help.extend(examples.map(|(what, args)| format!("\n  {DIM}# {what}{DIM:#}\n  opid {args}")));
        help.extend(command.get_after_help().map(|rest| format!("\n\n{rest}")));
        command.after_help(help)
    };
    with(opid, &mut MOST_USED.into_iter().filter_map(|name| of(name).next())).mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        with(command, &mut of(&name))
    })
}

fn of(subcommand: &str) -> impl Iterator<Item = Example> {
    EXAMPLES.iter().filter(move |(_, args)| args.split(' ').next() == Some(subcommand))
}
