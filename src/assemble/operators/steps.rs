//! The steps that do not aggregate.

use super::{Built, Site};
use crate::assemble::expression::{Java, Scope, Value};
use crate::assemble::naming::{Names, constant};
use crate::assemble::settings::invalid;
use crate::assemble::source::{call, indented, lines};
use crate::assemble::{Checked, Field, Type};
use crate::java::string;

/// A statement that is run only where a condition holds.
pub fn only_if(condition: &Java, statement: &str) -> String {
    if condition.is("true") {
        statement.into()
    } else {
        format!("if ({condition}) {{\n  {}\n}}", indented(statement, "  "))
    }
}

impl Site<'_> {
    fn condition(&self, scope: Scope) -> Checked<Java> {
        scope
            .condition(self.settings.optional("condition").unwrap_or("TRUE"))
            .map_err(|problem| problem.of_setting("condition"))
    }

    /// The input's fields, each with the Java for its value.
    fn input_columns(&self) -> Vec<(Field, String)> {
        self.input().schema.fields.iter().map(|field| (field.clone(), format!("in.{}", field.java))).collect()
    }

    pub(super) fn filter(&self) -> Checked<Built> {
        Ok(self.passing_on(call(".filter", &[format!("in -> {}", self.condition(self.scope())?)])))
    }

    pub(super) fn map(&self) -> Checked<Built> {
        let mut columns = if self.settings.flag("keepOthers") { self.input_columns() } else { Vec::new() };
        let kept = columns.len();
        for column in self.columns(self.scope())? {
            match columns[..kept].iter().position(|(field, _)| field.name == column.0.name) {
                Some(replaced) => columns[replaced] = column,
                None => columns.push(column),
            }
        }
        let (fields, values): (Vec<Field>, Vec<String>) = columns.into_iter().unzip();
        let output = self.output(fields).map_err(|problem| problem.of_setting("columns"))?;
        let calls = vec![call(".map", &[format!("in -> {}", self.new_record(&values)), self.information()])];
        Ok(Built { output: Some(output), calls, ..Built::default() })
    }

    pub(super) fn split(&self) -> Checked<Built> {
        let field = self.input_field("field", self.settings.text("field"))?;
        let text = Value::field("in", field)
            .into_type(Type::String, "splitting")
            .map_err(|problem| problem.of_setting("field"))?;
        let part = (Field::new(self.settings.text("as"), Type::String, true), "part".into());
        let (fields, values): (Vec<Field>, Vec<String>) =
            self.input_columns().into_iter().chain([part]).unzip();
        let emit = only_if(
            &Java::atom("part.isEmpty()").not(),
            &format!("{};", call("out.collect", &[self.new_record(&values)])),
        );
        let each =
            format!("for (String part : SEPARATOR.split({})) {{\n  {}\n}}", text.code, indented(&emit, "  "));
        let values = [
            ("separator", &*string(self.settings.text("separator"))),
            ("body", &only_if(&text.is_present(), &each)),
        ];
        let output = self.output(fields).map_err(|problem| problem.of_setting("as"))?;
        Ok(Built {
            output: Some(output),
            ..self.applying(".flatMap", self.function_class(include_str!("../templates/Split.txt"), &values))
        })
    }

    /// An operator that is one call with a function of its own.
    pub(super) fn applying(&self, method: &str, function: (String, String)) -> Built {
        let calls = vec![call(method, &[format!("new {}()", function.0), self.information()])];
        Built { calls, classes: vec![function], ..Built::default() }
    }

    pub(super) fn deduplicate(&self) -> Checked<Built> {
        let memory = self.settings.duration("forgetAfter")?;
        Ok(self.passing_on(format!(
            ".filter({})",
            memory.map_or("FirstOfKey.ever()".into(), |memory| format!("FirstOfKey.within({memory})"))
        )))
    }

    pub(super) fn route(&self) -> Checked<Built> {
        let mut names = Names::default();
        let routes = self.each_column("routes", |route| {
            let tag = constant(&names.variable(&route.name, "route"));
            Ok((route.name.clone(), tag, self.scope().condition(&route.expression)?))
        })?;
        let is_repeated = |index: usize| routes[..index].iter().any(|earlier| earlier.0 == routes[index].0);
        if routes.is_empty()
            || routes.iter().any(|route| route.0.is_empty())
            || (0..routes.len()).any(is_repeated)
        {
            return invalid("routes", "there must be a side output, and each needs a name of its own");
        }
        let class = self.class;
        let tags = routes.iter().map(|(name, tag, _)| {
            format!(
                "public static final OutputTag<{class}> {tag} =\n  new OutputTag<>({}, {class}.TYPE);",
                string(name)
            )
        });
        let branches: String = routes
            .iter()
            .map(|(_, tag, condition)| format!("if ({condition}) {{\n  context.output({tag}, in);\n}} else "))
            .collect();
        let function = self.function_class(
            include_str!("../templates/Route.txt"),
            &[("tags", &lines(tags)), ("branches", &branches)],
        );
        let side_outputs =
            routes.into_iter().map(|(name, tag, _)| (name, format!("{}.{tag}", function.0))).collect();
        Ok(Built {
            output: Some(self.input().schema.clone()),
            side_outputs,
            ..self.applying(".process", function)
        })
    }

    pub(super) fn interval_join(&self) -> Checked<Built> {
        self.require_time()?;
        let (left, right) = (self.input(), &self.inlets[1]);
        let bounds = self.settings.signed_duration("from").zip(self.settings.signed_duration("to"));
        let Some((from, to)) = bounds.filter(|(from, to)| from.millis() <= to.millis()) else {
            return invalid("to", "it cannot be before `from`");
        };
        let scope = Scope::Pair(&left.schema, &right.schema);
        let (fields, values): (Vec<Field>, Vec<String>) = self.columns(scope)?.into_iter().unzip();
        let output = self.output(fields).map_err(|problem| problem.of_setting("columns"))?;

        // Flink pairs equal keys, and SQL holds no null equal to another.
        let keys =
            left.key.iter().flat_map(|key| &key.fields).map(|field| Value::field("left", field).is_present());
        let emit = only_if(
            &Java::all(keys.chain([self.condition(scope)?])),
            &format!("{};", call("out.collect", &[self.new_record(&values)])),
        );
        let function = self.function_class(
            include_str!("../templates/IntervalJoin.txt"),
            &[("right", &right.class), ("body", &emit)],
        );
        let mut built = Built { output: Some(output), ..self.applying(".process", function) };
        built.calls.splice(
            ..0,
            [call(".intervalJoin", &[right.expression()]), call(".between", &[from.java(), to.java()])],
        );
        Ok(built)
    }
}
