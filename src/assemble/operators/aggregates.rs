//! Running and windowed aggregates. Both keep an accumulator, which is a class with a field for each aggregate.

use super::steps::only_if;
use super::{Built, Site, type_of};
use crate::assemble::expression::{Expression, Java, Value, parse};
use crate::assemble::naming::Names;
use crate::assemble::source::{call, fill, lines};
use crate::assemble::{Checked, Field, Problem, Schema, Type};
use crate::diagnostic::Code;

/// A field of an accumulator.
struct Cell {
    name: String,
    function: Fold,
    /// What each record brings.
    value: Value,
    ty: Type,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fold {
    Count,
    Sum,
    Min,
    Max,
}

/// An aggregate's field in the output, the Java for its value in `totals`, and its cells.
type Aggregate = (Field, String, Vec<Cell>);

/// The output, the Java for its values, and the accumulator's name and class.
struct Aggregation {
    output: Schema,
    values: Vec<String>,
    accumulator: (String, String),
}

impl Site<'_> {
    pub(super) fn running_aggregate(&self) -> Checked<Built> {
        let aggregation = self.aggregation(&[], false)?;
        let function =
            self.aggregating_class(include_str!("../templates/RunningAggregate.txt"), &aggregation);
        let mut built = Built { output: Some(aggregation.output), ..self.applying(".process", function) };
        built.classes.push(aggregation.accumulator);
        Ok(built)
    }

    pub(super) fn window(&self, assigner: &str, durations: &[&'static str]) -> Checked<Built> {
        self.require_time()?;
        let durations = durations
            .iter()
            .map(|setting| Ok(self.settings.duration(setting)?.unwrap_or_default()))
            .collect::<Checked<Vec<_>>>()?;
        let aggregation =
            self.aggregation(&[("window_start", "getStart"), ("window_end", "getEnd")], true)?;
        let function = self.aggregating_class(include_str!("../templates/Window.txt"), &aggregation);
        let (totals, information) = (&aggregation.accumulator.0, self.information());
        let arguments = [
            format!("new {totals}.Adder()"),
            format!("new {}()", function.0),
            format!("{totals}.TYPE"),
            format!("{totals}.TYPE"),
            information,
        ];
        let calls = vec![call(".window", &[call(assigner, &durations)]), call(".aggregate", &arguments)];
        Ok(Built {
            output: Some(aggregation.output),
            calls,
            classes: vec![function, aggregation.accumulator],
            ..Built::default()
        })
    }

    fn aggregating_class(
        &self,
        template: &str,
        Aggregation { values, accumulator, .. }: &Aggregation,
    ) -> (String, String) {
        let key = self.input().key.as_ref().map_or("", |key| &key.class);
        self.function_class(
            template,
            &[
                ("key", key),
                ("totals", &accumulator.0),
                ("emit", &call("out.collect", &[self.new_record(values)])),
            ],
        )
    }

    fn aggregation(&self, bounds: &[(&str, &str)], is_windowed: bool) -> Checked<Aggregation> {
        let (mut fields, mut values) =
            self.input().key.as_ref().map(|key| (key.fields.clone(), key.values())).unwrap_or_default();
        for (name, getter) in bounds {
            fields.push(Field::new(name, Type::Timestamp, true));
            values.push(format!("Instant.ofEpochMilli(context.window().{getter}())"));
        }
        let (mut names, mut cells) = (Names::default(), Vec::new());
        for (field, value, its_cells) in self.each_column("aggregates", |column| {
            self.aggregate(&column.name, &column.expression, &mut names)
        })? {
            fields.push(field);
            values.push(value);
            cells.extend(its_cells);
        }
        if cells.is_empty() {
            return Err(
                Problem::new(Code::InvalidSetting, "there must be an aggregate").of_setting("aggregates")
            );
        }

        let name = self.class_name("Accumulator");
        let each = |line: fn(&Cell) -> String| lines(cells.iter().map(line));
        let mut slots = vec![("name", &*name), ("in", &self.input().class)];
        let (declarations, additions, merges) =
            (each(Cell::declaration), each(Cell::addition), each(Cell::merge));
        slots.extend([("fields", &*declarations), ("add", &additions), ("merge", &merges)]);
        let adder = if is_windowed {
            format!("\n{}", fill(include_str!("../templates/Adder.txt"), &slots).trim_end())
        } else {
            String::new()
        };
        let class =
            fill(include_str!("../templates/Accumulator.txt"), &[slots, vec![("adder", &*adder)]].concat());
        let output = self.output(fields).map_err(|problem| problem.of_setting("aggregates"))?;
        Ok(Aggregation { output, values, accumulator: (name, class) })
    }

    fn aggregate(&self, name: &str, expression: &str, names: &mut Names) -> Checked<Aggregate> {
        let refusal = || {
            Problem::new(
                Code::InvalidExpression,
                "an aggregate is COUNT(*), or COUNT, SUM, AVG, MIN or MAX of one expression",
            )
        };
        let Expression::Call(function, arguments) = parse(expression)? else { return Err(refusal()) };
        let value = match (function.as_str(), &arguments[..]) {
            ("COUNT", []) => Value::of(Type::Bigint, Java::atom("1")),
            ("COUNT" | "SUM" | "AVG" | "MIN" | "MAX", [argument]) => self.scope().compile(argument)?,
            _ => return Err(refusal()),
        };
        let ty = type_of(&value)?;
        if matches!(&*function, "SUM" | "AVG") && !ty.is_number()
            || function != "COUNT" && ty == Type::Boolean
        {
            return Err(Problem::new(Code::TypeMismatch, format!("{function} cannot take a {}", ty.sql())));
        }
        // No window and no key is without a record, so an aggregate is null only if what it takes can be.
        let not_null = value.not_null();
        let mut cell = |suffix: &str, function, ty| Cell {
            name: names.variable(&format!("{name} {suffix}"), "total"),
            function,
            value: value.clone(),
            ty,
        };
        let only = |cell: Cell| {
            (
                Field::new(name, cell.ty, not_null || cell.function == Fold::Count),
                format!("totals.{}", cell.name),
                vec![cell],
            )
        };
        Ok(match function.as_str() {
            "COUNT" => only(cell("", Fold::Count, Type::Bigint)),
            "SUM" => only(cell("", Fold::Sum, ty)),
            "MIN" => only(cell("", Fold::Min, ty)),
            "MAX" => only(cell("", Fold::Max, ty)),
            _ => {
                let (sum, count) = (cell("sum", Fold::Sum, ty), cell("count", Fold::Count, Type::Bigint));
                let mean = match ty {
                    Type::Decimal => format!(
                        "totals.{}.divide(BigDecimal.valueOf(totals.{}), MathContext.DECIMAL128)",
                        sum.name, count.name
                    ),
                    _ => format!("totals.{} / (double) totals.{}", sum.name, count.name),
                };
                let mean = if not_null { mean } else { format!("totals.{} > 0 ? {mean} : null", count.name) };
                (
                    Field::new(name, if ty == Type::Decimal { ty } else { Type::Double }, not_null),
                    mean,
                    vec![sum, count],
                )
            }
        })
    }
}

impl Cell {
    /// Whether it can start at zero, rather than at null.
    fn is_plain_sum(&self) -> bool {
        self.function == Fold::Count
            || self.function == Fold::Sum && self.ty.is_primitive() && self.value.not_null()
    }

    fn declaration(&self) -> String {
        format!(
            "public {} {};",
            if self.is_plain_sum() { self.ty.unboxed() } else { self.ty.class() },
            self.name
        )
    }

    fn addition(&self) -> String {
        let statement = if self.function == Fold::Count {
            format!("{}++;", self.name)
        } else {
            self.taking(&self.value.code)
        };
        only_if(&self.value.is_present(), &statement)
    }

    fn merge(&self) -> String {
        let other = Java::atom("other").dot(&self.name);
        let is_present =
            if self.is_plain_sum() { Java::atom("true") } else { other.binary("!=", &Java::atom("null")) };
        only_if(&is_present, &self.taking(&other))
    }

    /// The statement that takes in a value that is not null.
    fn taking(&self, value: &Java) -> String {
        let own = Java::atom(&self.name);
        let combined = match (self.function, self.ty.is_primitive()) {
            _ if self.is_plain_sum() => return format!("{own} += {value};"),
            (Fold::Count | Fold::Sum, true) => own.binary("+", value),
            (Fold::Count | Fold::Sum, false) => own.dot(format_args!("add({value})")),
            (Fold::Min, true) => Java::atom(format!("Math.min({own}, {value})")),
            (Fold::Max, true) => Java::atom(format!("Math.max({own}, {value})")),
            (fold, false) => {
                let beats = value
                    .dot(format_args!("compareTo({own})"))
                    .binary(if fold == Fold::Min { "<" } else { ">" }, &Java::atom("0"));
                return only_if(
                    &Java::any([own.binary("==", &Java::atom("null")), beats]),
                    &format!("{own} = {value};"),
                );
            }
        };
        format!("{own} = {};", own.binary("==", &Java::atom("null")).choose(value, &combined))
    }
}
