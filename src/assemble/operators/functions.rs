//! Users' own functions: a Java body in a class that is written around it, or a class that works on rows.

use super::{Built, Site};
use crate::assemble::settings::invalid;
use crate::assemble::source::{call, fill, lines};
use crate::assemble::streams::Inlet;
use crate::assemble::{Checked, Schema};
use crate::java::string;
use crate::job::Kind;

impl Site<'_> {
    pub(super) fn function(&self) -> Checked<Built> {
        let output =
            self.output(self.settings.list("output")).map_err(|problem| problem.of_setting("output"))?;
        let bodies: &[&str] = if self.inlets.len() == 2 { &["body", "secondBody"] } else { &["body"] };
        let bodies: Vec<String> = bodies
            .iter()
            .filter_map(|setting| {
                Some(self.settings.optional(setting)?.replace("\r\n", "\n").trim().to_owned())
            })
            .collect();
        let function = match self.settings.optional("class") {
            None if bodies.len() == self.inlets.len() => self.around_bodies(&bodies, &output),
            Some(class) if !is_made_of(class, '.', "_") => {
                return invalid("class", "it must be the full name of a class, such as com.example.Enrich");
            }
            Some(class) if bodies.is_empty() => self.around_class(class, &output),
            _ => return invalid("body", "give either a body for each input, or a class"),
        };
        let dependency = self.settings.optional("dependency");
        if dependency
            .is_some_and(|library| !is_made_of(library, ':', "_.-") || library.split(':').count() != 3)
        {
            return invalid("dependency", "it must be group:artifact:version");
        }

        let mut built = self.applying(".flatMap", function);
        match self.node.kind {
            Kind::TwoInputFunction => built.calls.insert(0, call(".connect", &[self.inlets[1].expression()])),
            Kind::AsyncFunction => {
                self.settings.duration("timeout")?;
                let timeout = self.settings.signed_duration("timeout").map_or(0, |timeout| timeout.millis());
                let Some(capacity) = self.settings.number("capacity").filter(|&capacity| capacity <= 10_000)
                else {
                    return invalid("capacity", "it can be 10,000 at most");
                };
                let function = format!("new {}()", built.classes[0].0);
                let arguments = [
                    self.input().expression(),
                    function,
                    format!("{timeout}L"),
                    "TimeUnit.MILLISECONDS".into(),
                    capacity.to_string(),
                ];
                (built.receiver, built.calls) =
                    (Some("AsyncDataStream".into()), vec![call(".orderedWait", &arguments)]);
            }
            _ => {}
        }
        Ok(Built {
            output: Some(output),
            dependencies: dependency.into_iter().map(Into::into).collect(),
            ..built
        })
    }

    fn second_class(&self) -> &str {
        self.inlets.get(1).map_or("", |inlet| &inlet.class)
    }

    fn around_bodies(&self, bodies: &[String], output: &Schema) -> (String, String) {
        let template = match self.node.kind {
            Kind::TwoInputFunction => include_str!("../templates/TwoInputBody.txt"),
            Kind::AsyncFunction => include_str!("../templates/AsyncBody.txt"),
            _ => include_str!("../templates/Body.txt"),
        };
        let names: Vec<String> = output.fields.iter().map(|field| field.java.clone()).collect();
        let parameters: Vec<String> = output.fields.iter().map(|field| field.declaration()).collect();
        let values = [
            ("out", self.class),
            ("emit", &call("void emit", &parameters)),
            ("parameters", &call("", &names)),
            ("record", &self.new_record(&names)),
        ];
        let emitter = fill(include_str!("../templates/Output.txt"), &values);
        let second_body = bodies.get(1).map_or("", String::as_str);
        self.function_class(
            template,
            &[
                ("body", &bodies[0]),
                ("secondBody", second_body),
                ("second", self.second_class()),
                ("output", emitter.trim_end()),
            ],
        )
    }

    fn around_class(&self, class: &str, output: &Schema) -> (String, String) {
        let template = match self.node.kind {
            Kind::TwoInputFunction => include_str!("../templates/TwoInputClass.txt"),
            Kind::AsyncFunction => include_str!("../templates/AsyncClass.txt"),
            _ => include_str!("../templates/Class.txt"),
        };
        let to_row = |inlet: &Inlet| {
            lines(
                inlet
                    .schema
                    .fields
                    .iter()
                    .map(|field| format!("row.setField({}, in.{});", string(&field.name), field.java)),
            )
        };
        let values: Vec<String> = output
            .fields
            .iter()
            .map(|field| format!("row.<{}>getFieldAs({})", field.ty.class(), string(&field.name)))
            .collect();
        let supplier = if self.flink.has_async_suppliers() {
            format!("\n{}", include_str!("../templates/AsyncSupplier.txt").trim_end())
        } else {
            String::new()
        };
        let (first, second) = (to_row(self.input()), self.inlets.get(1).map(to_row).unwrap_or_default());
        let values = [
            ("class", class),
            ("second", self.second_class()),
            ("toRow", &first),
            ("secondToRow", &second),
            ("record", &self.new_record(&values)),
            ("supplier", &supplier),
        ];
        self.function_class(template, &values)
    }
}

/// Whether a text is words of letters, digits and `marks`, with a separator between them.
fn is_made_of(text: &str, separator: char, marks: &str) -> bool {
    text.split(separator)
        .all(|word| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c)))
}
