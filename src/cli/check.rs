//! `opid check`

use std::io::{self, Write};

use anstyle::Style;
use anyhow::Result;
use flink_opid::restore::{
    self, Check, Finding, OperatorCheck, Outcome, PairedBy, Route, RouteVerdict, Verdict,
};
use flink_opid::words;
use flink_opid::words::keyword;

use crate::output::{self, BAD, BOLD, DIM, DOUBT, GOOD, ID, Output, Plain, Status};
use crate::{markdown, upgrade};

#[derive(clap::Args)]
pub struct Args {
    /// Print Markdown, for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// List the operator and vertex IDs that changed, old beside new
    #[arg(long)]
    map: bool,
    #[command(flatten)]
    upgrade: upgrade::Args,
}

pub fn run(args: &Args, output: Output) -> Result<Status> {
    let (job, options) = args.upgrade.load()?;
    let check = restore::check(&job, &options)?;
    if args.markdown {
        output::print_text(&markdown::Report(&check).to_string())?;
    } else {
        output.print(&check, |out| {
            verdict(out, &check)?;
            operators(out, &check)?;
            findings(out, &check, |_| true)?;
            discarded(out, &check)?;
            if args.map {
                map(out, &check)?;
            }
            writeln!(out, "\n{DIM}{}{DIM:#}", check.caveat)
        })?;
    }
    Ok(check.verdict.into())
}

pub fn route_name(route: Route) -> &'static str {
    match route {
        Route::Savepoint => "from a savepoint",
        Route::AllowNonRestoredState => "with --allowNonRestoredState",
        Route::Ha => "high-availability recovery",
    }
}

/// The two answers, as a clause.
pub fn answers(route: RouteVerdict) -> String {
    let answers = match (route.starts, route.keeps_all_state) {
        (Some(false), _) => "Flink refuses to start the job",
        (Some(true), Some(true)) => "the job starts, and every operator gets its own state",
        (Some(true), Some(false)) => "the job starts, but not every operator gets its own state",
        (Some(true), None) => "the job starts, but may not keep all its state",
        (None, Some(true)) => "the job may not start",
        (None, Some(false)) => "the job may not start, and not every operator gets its own state",
        (None, None) => "the job may not start, or not keep all its state",
    };
    match route.if_assumptions_hold {
        same if same == route.verdict => answers.into(),
        likely => format!("{answers}; {} if the assumptions hold", keyword(likely)),
    }
}

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Safe => GOOD,
        Verdict::Unsafe => BAD,
        Verdict::Unknown => DOUBT,
    }
}

pub fn verdict(out: &mut dyn Write, check: &Check) -> io::Result<()> {
    let others = Route::ALL.into_iter().filter(|&route| route != check.route);
    for (route, emphasis) in [(check.route, BOLD)].into_iter().chain(others.map(|route| (route, DIM))) {
        let answer = check.routes.get(route);
        let (style, verdict) = (style(answer.verdict), keyword(answer.verdict));
        writeln!(
            out,
            "{style}{verdict:7}{style:#}  {emphasis}{}: {}{emphasis:#}",
            route_name(route),
            answers(answer)
        )?;
    }
    Ok(())
}

/// What the operator was, where that is worth saying.
pub fn origin(operator: &OperatorCheck) -> String {
    let Some(before) = &operator.before else { return "new".into() };
    let size = before.state_bytes.filter(|&bytes| bytes > 0).map(words::bytes);
    let was = (before.name != operator.name).then(|| format!("was {}", before.name));
    let pairing = match operator.paired_by {
        _ if operator.node.is_none() => Some("gone".into()),
        None | Some(PairedBy::Node) => None,
        Some(by) => {
            Some(format!("paired by {}{}", keyword(by), if by.is_doubtful() { ", a guess" } else { "" }))
        }
    };
    [size, was, pairing].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub fn outcome(operator: &OperatorCheck) -> String {
    keyword(operator.outcome).replace('-', " ")
}

fn operators(out: &mut dyn Write, check: &Check) -> io::Result<()> {
    writeln!(out)?;
    let width = check.operators.iter().map(|operator| outcome(operator).len()).max().unwrap_or(0);
    for operator in &check.operators {
        let style = match operator.outcome {
            Outcome::Kept => GOOD,
            Outcome::StartsEmpty | Outcome::Removed => DIM,
            Outcome::Unknown | Outcome::Dropped => DOUBT,
            _ => BAD,
        };
        write!(out, "{style}{:width$}{style:#}  {}", outcome(operator), Plain(&operator.name))?;
        match origin(operator) {
            nothing if nothing.is_empty() => writeln!(out)?,
            origin => writeln!(out, "  {DIM}({}){DIM:#}", Plain(&origin))?,
        }
    }
    Ok(())
}

/// How much a finding weighs on the chosen route.
pub fn weight(finding: &Finding, route: Route) -> (&'static str, Style) {
    match (finding.concerns(route), finding.certain) {
        (true, true) => ("error", BAD),
        (true, false) => ("doubt", DOUBT),
        (false, _) => ("note", BOLD),
    }
}

pub fn findings(out: &mut dyn Write, check: &Check, is_wanted: impl Fn(&Finding) -> bool) -> io::Result<()> {
    for finding in check.findings.iter().filter(|finding| is_wanted(finding)) {
        let (weight, style) = weight(finding, check.route);
        writeln!(out, "\n{style}{weight}[{}]{style:#}: {}", keyword(finding.code), Plain(&finding.message))?;
        let error = finding.error.as_deref().filter(|_| finding.refuses.contains(&check.route));
        for (label, text) in
            [("cause:", finding.cause.as_deref()), ("Flink:", error), ("to do:", Some(finding.advice))]
        {
            text.iter().try_for_each(|text| writeln!(out, "  {DIM}{label}{DIM:#} {}", Plain(text)))?;
        }
    }
    Ok(())
}

fn discarded(out: &mut dyn Write, check: &Check) -> io::Result<()> {
    if !check.discarded.is_empty() {
        writeln!(out, "\n{BOLD}--allowNonRestoredState throws away:{BOLD:#}")?;
    }
    for operator in &check.discarded {
        let size = operator.state_bytes.map_or("any state".into(), |bytes| format!("{bytes} bytes"));
        writeln!(out, "  {size:>16}  {}", Plain(&operator.name))?;
    }
    Ok(())
}

fn map(out: &mut dyn Write, check: &Check) -> io::Result<()> {
    for (what, moves) in [("Operator", &check.map.operators), ("Vertex", &check.map.vertices)] {
        writeln!(
            out,
            "\n{BOLD}{what} IDs that changed:{BOLD:#}{}",
            if moves.is_empty() { " none" } else { "" }
        )?;
        for id in moves {
            writeln!(out, "  {ID}{}{ID:#} -> {ID}{}{ID:#}  {}", id.before, id.after, Plain(&id.name))?;
        }
    }
    Ok(())
}
