//! The catalogue as a page of the manual.

use std::fmt::Write;

use crate::words::keyword;

use super::{Group, catalogue};

const INTRODUCTION: &str = "# Operators

The catalogue of operators that a job can be [assembled](assemble.md) from. A node names one as its `kind`, and
holds its settings in `settings`. Each has the IDs of its [shape](job-document.md#nodes). A *keyed* operator needs
`hash` edges with `keys`. This page is generated from the catalogue.
";

/// The reference of all operators, in Markdown.
pub fn reference() -> String {
    let mut page = String::from(INTRODUCTION);
    for operators in catalogue().chunk_by(|a, b| a.group == b.group) {
        page += match operators[0].group {
            Group::Source => "\n## Sources\n",
            Group::Step => "\n## Steps\n",
            Group::Function => "\n## User functions\n",
            Group::Sink => "\n## Sinks\n",
        };
        for operator in operators {
            let (kind, shape, keyed) = (
                keyword(operator.kind),
                keyword(operator.kind.shape()),
                if operator.keyed { ", keyed" } else { "" },
            );
            _ = writeln!(
                page,
                "\n### {}\n\n`{kind}`, of the shape `{shape}`{keyed}. {}",
                operator.title, operator.summary
            );
            if !operator.settings.is_empty() {
                page += "\n| Setting | Holds | Meaning |\n|---|---|---|\n";
            }
            for setting in operator.settings {
                let holds = match setting.choices {
                    [] => keyword(setting.input).into(),
                    [default, others @ ..] => format!("`{default}` (the default), `{}`", others.join("`, `")),
                };
                let need = if setting.required { ", required" } else { "" };
                _ = writeln!(page, "| `{}` | {holds}{need} | {} |", setting.name, setting.help);
            }
        }
    }
    page
}
