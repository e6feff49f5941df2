//! A check as Markdown, for a pull request.

use std::fmt::{self, Display};

use flink_opid::restore::{Check, Route};
use flink_opid::words::keyword;

use crate::check::{answers, origin, outcome, route_name, weight};
use crate::output::Plain;

pub struct Report<'a>(pub &'a Check);

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let check = self.0;
        writeln!(f, "### Flink upgrade: {}\n\n| Route | Verdict | |\n|---|---|---|", keyword(check.verdict))?;
        for route in Route::ALL {
            let (answer, stress) = (check.routes.get(route), if route == check.route { "**" } else { "" });
            writeln!(
                f,
                "| {stress}{}{stress} | {stress}{}{stress} | {} |",
                route_name(route),
                keyword(answer.verdict),
                answers(answer)
            )?;
        }
        for finding in &check.findings {
            writeln!(
                f,
                "\n- **{}** `{}`: {}",
                weight(finding, check.route).0,
                keyword(finding.code),
                Text(&finding.message)
            )?;
            for (label, text) in [("Cause", &finding.cause), ("Flink", &finding.error)] {
                text.iter().try_for_each(|text| writeln!(f, "  - {label}: {}", Text(text)))?;
            }
            writeln!(f, "  - To do: {}", finding.advice)?;
        }
        if !check.discarded.is_empty() {
            writeln!(f, "\n| Thrown away by `--allowNonRestoredState` | Bytes |\n|---|--:|")?;
        }
        for operator in &check.discarded {
            writeln!(
                f,
                "| {} | {} |",
                Text(&operator.name),
                operator.state_bytes.map_or("unknown".into(), |bytes| bytes.to_string())
            )?;
        }

        writeln!(
            f,
            "\n<details><summary>Operators</summary>\n\n| Operator | State | | Old ID | New ID |\n|---|---|---|---|---|"
        )?;
        for operator in &check.operators {
            let ids = [operator.before.as_ref().and_then(|before| before.id), operator.id];
            let [before, after] = ids.map(|id| id.map_or(String::new(), |id| format!("`{id}`")));
            writeln!(
                f,
                "| {} | {} | {} | {before} | {after} |",
                Text(&operator.name),
                outcome(operator),
                Text(&origin(operator))
            )?;
        }
        if !check.map.vertices.is_empty() {
            writeln!(f, "\n| Vertex | Old ID | New ID |\n|---|---|---|")?;
        }
        for vertex in &check.map.vertices {
            writeln!(f, "| {} | `{}` | `{}` |", Text(&vertex.name), vertex.before, vertex.after)?;
        }
        writeln!(f, "\n</details>\n\n{}", check.caveat)
    }
}

/// Text that holds users' names, on one line and with no markup. The backticks around names become quotes.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Plain(self.0).to_string().chars().try_for_each(|c| match c {
            '`' => f.write_str("\""),
            // A forge links `@name` and `#1` even when they are escaped, but not with a word joiner behind the sign.
            '@' | '#' => write!(f, "{c}&#8288;"),
            '\\' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '!' | '$' => write!(f, "\\{c}"),
            _ => write!(f, "{c}"),
        })
    }
}
