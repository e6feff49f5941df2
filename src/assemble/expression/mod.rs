//! The expression language: a small part of SQL, checked and turned into Java in one pass.

mod code;
mod functions;
mod operators;
mod parse;
mod value;

pub use code::Java;
pub use parse::{Expression, parse};
pub use value::Value;

use super::{Checked, Problem, Schema, Type};
use crate::diagnostic::Code;
use crate::java;

/// Nested choices repeat their conditions, so the Java can outgrow the expression.
const MOST_JAVA: usize = 20_000;
/// Each operator in a row, as in `a + b + c`, is a level of the tree, and of WebAssembly's stack.
const DEEPEST: usize = 150;

/// The fields that an expression can name.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    /// A generator's `n`.
    Counter,
    /// Those of `in`.
    Record(&'a Schema),
    /// Those of `left` and of `right`.
    Pair(&'a Schema, &'a Schema),
}

fn mismatch<T>(message: String) -> Checked<T> {
    Err(Problem::new(Code::TypeMismatch, message))
}

impl Scope<'_> {
    /// The Java that is true just where the condition is.
    pub fn condition(self, text: &str) -> Checked<Java> {
        Ok(self.compile(&parse(text)?)?.into_type(Type::Boolean, "a condition")?.is_true())
    }

    pub fn compile(self, expression: &Expression) -> Checked<Value> {
        self.compile_at(0, expression)
    }

    fn compile_at(self, depth: usize, expression: &Expression) -> Checked<Value> {
        let too_involved = || {
            Problem::new(
                Code::InvalidExpression,
                "the expression is too involved; compute a part of it in an earlier map",
            )
        };
        if depth > DEEPEST {
            return Err(too_involved());
        }
        let all = |operands: &[Expression]| {
            operands.iter().map(|operand| self.compile_at(depth + 1, operand)).collect::<Checked<Vec<_>>>()
        };
        let value = match expression {
            Expression::Null => Value::null(),
            Expression::Boolean(truth) => Value::of(Type::Boolean, Java::atom(truth.to_string())),
            Expression::Text(text) => Value::of(Type::String, Java::atom(java::string(text))).written(text),
            Expression::Number(digits) => Value::number(digits)?,
            Expression::Field(side, name) => self.field(*side, name)?,
            Expression::Cast(operand, ty) => functions::cast(self.compile_at(depth + 1, operand)?, *ty)?,
            Expression::Operator(operator, operands) => operators::apply(operator, all(operands)?)?,
            Expression::Call(name, arguments) => functions::call(name, all(arguments)?)?,
        };
        if value.size() > MOST_JAVA { Err(too_involved()) } else { Ok(value) }
    }

    fn field(self, side: Option<&str>, name: &str) -> Checked<Value> {
        let unknown = |message| Err(Problem::new(Code::UnknownField, message));
        let (variable, schema) = match (self, side) {
            (Self::Counter, None) if name == "n" => return Ok(Value::counter()),
            (Self::Counter, _) => {
                return unknown(format!("there is no field `{name}`, only the counter `n`"));
            }
            (Self::Record(schema), None) => ("in", schema),
            (Self::Record(_), Some(side)) => return unknown(format!("there is no `{side}` outside a join")),
            (Self::Pair(left, _), Some("left")) => ("left", left),
            (Self::Pair(_, right), Some(_)) => ("right", right),
            (Self::Pair(left, right), None) => match (left.field(name), right.field(name)) {
                (Ok(_), Ok(_)) => {
                    return unknown(format!(
                        "both inputs have `{name}`; write `left.{name}` or `right.{name}`"
                    ));
                }
                (Ok(_), _) => ("left", left),
                _ => ("right", right),
            },
        };
        Ok(Value::field(variable, schema.field(name)?))
    }
}
