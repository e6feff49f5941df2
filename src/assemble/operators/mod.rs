//! What each operator of the catalogue checks, what it emits, and the Java that declares it.

mod aggregates;
mod functions;
mod kafka;
mod sinks;
mod sources;
mod steps;

use super::expression::{Scope, Value, parse};
use super::settings::{Column, Settings};
use super::source::{self, call, fill};
use super::streams::Inlet;
use super::{Checked, Field, Problem, Schema};
use crate::Release;
use crate::diagnostic::Code;
use crate::job::{Kind, Node};

/// A node whose settings have the right form, with its inputs.
pub struct Site<'a> {
    pub node: &'a Node,
    pub settings: Settings,
    pub inlets: &'a [Inlet],
    /// What the names of its classes start with.
    pub stem: &'a str,
    /// The class of the records that it emits.
    pub class: &'a str,
    pub flink: Release,
}

/// An operator as Java.
#[derive(Default)]
pub struct Built {
    /// What a sink lacks.
    pub output: Option<Schema>,
    /// An expression that the declaration starts with, instead of the first input.
    pub receiver: Option<String>,
    /// The calls that follow, up to the one that makes the operator.
    pub calls: Vec<String>,
    /// A method of the main class, which makes its source or its sink.
    pub factory: Option<String>,
    /// The name and the text of each class of its own.
    pub classes: Vec<(String, String)>,
    /// The name of each side output, and the Java for its tag.
    pub side_outputs: Vec<(String, String)>,
    /// `group:artifact:version` of libraries that only its settings tell.
    pub dependencies: Vec<String>,
    /// The environment variable that the program reads for it.
    pub secret: Option<String>,
    /// The prefix of its Kafka transactions. Two sinks with one would abort each other's.
    pub transaction_prefix: Option<String>,
}

pub fn build(site: &Site) -> Checked<Built> {
    match site.node.kind {
        Kind::Generator => site.generator(),
        Kind::FileSource => site.file_source(),
        Kind::KafkaSource => site.kafka_source(),
        Kind::Filter => site.filter(),
        Kind::Map => site.map(),
        Kind::Split => site.split(),
        Kind::RunningAggregate => site.running_aggregate(),
        Kind::TumblingWindow => site.window("TumblingEventTimeWindows.of", &["size"]),
        Kind::SlidingWindow => site.window("SlidingEventTimeWindows.of", &["size", "slide"]),
        Kind::SessionWindow => site.window("EventTimeSessionWindows.withGap", &["gap"]),
        Kind::Deduplicate => site.deduplicate(),
        Kind::Union => Ok(site.passing_on(call(".map", &["in -> in", &site.information()]))),
        Kind::IntervalJoin => site.interval_join(),
        Kind::Route => site.route(),
        Kind::Function | Kind::TwoInputFunction | Kind::AsyncFunction => site.function(),
        Kind::PrintSink => Ok(site.sink("new PrintSink<>()")),
        Kind::FileSink => site.file_sink(),
        Kind::KafkaSink => site.kafka_sink(),
        Kind::JdbcSink => site.jdbc_sink(),
        Kind::DiscardSink => Ok(site.sink("new DiscardingSink<>()")),
        shape => unreachable!("{shape:?} is not in the catalogue"),
    }
}

impl Site<'_> {
    fn input(&self) -> &Inlet {
        &self.inlets[0]
    }

    fn scope(&self) -> Scope<'_> {
        Scope::Record(&self.input().schema)
    }

    /// Flink's description of the records that it emits.
    fn information(&self) -> String {
        format!("{}.TYPE", self.class)
    }

    fn new_record(&self, values: &[String]) -> String {
        call(&format!("new {}", self.class), values)
    }

    /// The name of one of its classes.
    fn class_name(&self, role: &str) -> String {
        let name = format!("{}{role}", self.stem);
        if source::is_library_class(&name) { format!("{name}Impl") } else { name }
    }

    /// Its function's name, and the class from a template, which can also use `name`, `in` and `out`.
    fn function_class(&self, template: &str, values: &[(&str, &str)]) -> (String, String) {
        let name = self.class_name("Function");
        let text = fill(
            template,
            &[values, &[("name", &name), ("in", &self.input().class), ("out", self.class)]].concat(),
        );
        (name, text)
    }

    /// The output of fields that are made from the inputs' records, and keep their event time.
    fn output(&self, fields: Vec<Field>) -> Checked<Schema> {
        Schema::new(fields, self.inlets.iter().all(|inlet| inlet.schema.has_time))
    }

    /// An operator that emits records as they come in.
    fn passing_on(&self, call: String) -> Built {
        Built { output: Some(self.input().schema.clone()), calls: vec![call], ..Built::default() }
    }

    fn require_time(&self) -> Checked<()> {
        match self.inlets.iter().all(|inlet| inlet.schema.has_time) {
            true => Ok(()),
            false => Err(Problem::new(
                Code::NoEventTime,
                "it goes by event time, but not every record that reaches it has one",
            )),
        }
    }

    /// The field of the input that a setting names.
    fn input_field(&self, setting: &'static str, name: &str) -> Checked<&Field> {
        self.input().schema.field(name).map_err(|problem| problem.of_setting(setting))
    }

    /// Does something for each column of a setting, and says in any problem which column has it.
    fn each_column<T>(
        &self,
        setting: &'static str,
        mut build: impl FnMut(&Column) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        let located = |problem: Problem, name: &str| {
            Problem { message: format!("in `{name}`, {}", problem.message), ..problem }.of_setting(setting)
        };
        self.settings
            .list::<Column>(setting)
            .iter()
            .map(|column| build(column).map_err(|problem| located(problem, &column.name)))
            .collect()
    }

    /// The fields of the setting `columns`, each with the Java for its value.
    fn columns(&self, scope: Scope) -> Checked<Vec<(Field, String)>> {
        self.each_column("columns", |column| {
            let value = scope.compile(&parse(&column.expression)?)?;
            Ok((Field::new(&column.name, type_of(&value)?, value.not_null()), value.nullable().to_string()))
        })
    }

    /// The name of its factory, and the method.
    fn factory(&self, role: &str, ty: &str, value: &str) -> (String, String) {
        let name = format!("create{}{role}()", self.stem);
        let method =
            format!("private static {ty} {name} {{\n  return {};\n}}", source::indented(value, "  "));
        (name, method)
    }
}

fn type_of(value: &Value) -> Checked<super::Type> {
    value.ty.ok_or_else(|| {
        Problem::new(Code::TypeMismatch, "NULL alone has no type; write CAST(NULL AS STRING) or the like")
    })
}
