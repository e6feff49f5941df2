//! The operators of the expression language.

use super::{Java, Value, mismatch};
use crate::assemble::{Checked, Problem, Type};
use crate::diagnostic::Code;
use crate::java;

pub fn apply(operator: &str, mut operands: Vec<Value>) -> Checked<Value> {
    let user = &format!("`{operator}`");
    let all = |operands: Vec<Value>, ty| {
        operands.into_iter().map(|operand| operand.into_type(ty, user)).collect::<Checked<Vec<_>>>()
    };
    Ok(match operator {
        "AND" | "OR" => logic(operator, &all(operands, Type::Boolean)?),
        "NOT" => match &all(operands, Type::Boolean)?[0] {
            operand if operand.not_null() => Value::of(Type::Boolean, operand.code.not()),
            operand => Value::of_truth(operand.is_false(), operand.is_true()),
        },
        "IS NULL" => Value::of(Type::Boolean, operands[0].is_present().not()),
        "||" => {
            let [left, right] = &all(operands, Type::String)?[..] else { unreachable!("it is infix") };
            Value::from(&[left, right], Type::String, left.code.binary("+", &right.code))
        }
        "LIKE" => like(&all(operands, Type::String)?)?,
        "IN" | "BETWEEN" => {
            let (tested, operators) =
                (operands.remove(0), if operator == "IN" { ["=", "="] } else { [">=", "<="] });
            let tests = operands
                .into_iter()
                .zip(operators.iter().cycle())
                .map(|(other, test)| compare(test, tested.clone(), other));
            logic(if operator == "IN" { "OR" } else { "AND" }, &tests.collect::<Checked<Vec<_>>>()?)
        }
        "CASE" => case(operands)?,
        "+" | "-" | "*" | "/" | "%" => arithmetic(operator, operands)?,
        _ => compare(operator, operands.remove(0), operands.remove(0))?,
    })
}

/// SQL's three-valued `AND` and `OR`.
fn logic(operator: &str, operands: &[Value]) -> Value {
    let (trues, falses) = (operands.iter().map(Value::is_true), operands.iter().map(Value::is_false));
    let (is_true, is_false) = if operator == "AND" {
        (Java::all(trues), Java::any(falses))
    } else {
        (Java::any(trues), Java::all(falses))
    };
    if operands.iter().all(Value::not_null) {
        Value::of(Type::Boolean, is_true)
    } else {
        Value::of_truth(is_true, is_false)
    }
}

pub fn compare(operator: &str, left: Value, right: Value) -> Checked<Value> {
    let (Some(ty), operands) = Value::unify(vec![left, right], &format!("`{operator}`"))? else {
        return Ok(Value::null());
    };
    let (left, right) = (&operands[0], &operands[1]);
    let java = match operator {
        "=" => "==",
        "<>" => "!=",
        same => same,
    };
    let is_equality = matches!(java, "==" | "!=");
    let code = match ty {
        Type::Boolean if !is_equality => {
            return mismatch(format!("`{operator}` cannot order two BOOLEAN values"));
        }
        // One primitive makes Java unbox the other.
        _ if ty.is_primitive() && is_equality && right.unboxed() != right.code => {
            left.unboxed().binary(java, &right.code)
        }
        _ if ty.is_primitive() => left.code.binary(java, &right.code),
        Type::String | Type::Timestamp if is_equality => {
            let equals = left.code.dot(format_args!("equals({})", right.code));
            if java == "==" { equals } else { equals.not() }
        }
        _ => left.code.dot(format_args!("compareTo({})", right.code)).binary(java, &Java::atom("0")),
    };
    Ok(Value::from(&[left, right], Type::Boolean, code))
}

pub fn arithmetic(operator: &str, operands: Vec<Value>) -> Checked<Value> {
    let (ty, operands) = Value::unify(operands, &format!("`{operator}`"))?;
    let ty = match ty {
        None => return Ok(Value::null()),
        Some(ty) if ty.is_number() => ty,
        Some(ty) => {
            return mismatch(format!(
                "`{operator}` needs numbers, not a {}{}",
                ty.sql(),
                if ty == Type::String { "; `||` joins text" } else { "" }
            ));
        }
    };
    let (left, right) = match &operands[..] {
        [left, right] => (left, right),
        _ => {
            let code = &operands[0].code;
            return Ok(Value::from(
                &[&operands[0]],
                ty,
                if ty == Type::Decimal { code.dot("negate()") } else { code.prefixed("-") },
            ));
        }
    };
    let code = match (ty, operator) {
        (Type::Decimal, "/") => left.code.dot(format_args!("divide({}, MathContext.DECIMAL128)", right.code)),
        (Type::Decimal, "+") => left.code.dot(format_args!("add({})", right.code)),
        (Type::Decimal, "-") => left.code.dot(format_args!("subtract({})", right.code)),
        (Type::Decimal, "*") => left.code.dot(format_args!("multiply({})", right.code)),
        (Type::Decimal, _) => left.code.dot(format_args!("remainder({})", right.code)),
        _ => left.code.binary(operator, &right.code),
    };
    let mut value = Value::from(&[left, right], ty, code);
    // A division by zero is null. An error would fail the job on the same record after every restart.
    let is_safe = right.literal.as_ref().is_some_and(|digits| {
        digits.split(['e', 'E']).next().is_some_and(|mantissa| mantissa.contains(|c| matches!(c, '1'..='9')))
    });
    if matches!(operator, "/" | "%") && !is_safe {
        let divisor = if ty == Type::Decimal { right.code.dot("signum()") } else { right.code.clone() };
        value.present.push(divisor.binary("!=", &Java::atom("0")));
    }
    Ok(value)
}

fn like(operands: &[Value]) -> Checked<Value> {
    let text = &operands[0];
    let pattern = operands[1].literal.as_deref().ok_or_else(|| {
        Problem::new(Code::InvalidExpression, "the pattern of LIKE must be a text in quotes")
    })?;
    let middle = pattern.trim_matches('%');
    let call = match (pattern.starts_with('%'), pattern.ends_with('%')) {
        _ if middle.contains(['%', '_']) => format!("matches({})", java::string(&regex(pattern))),
        (false, false) => format!("equals({})", java::string(middle)),
        (false, true) => format!("startsWith({})", java::string(middle)),
        (true, false) => format!("endsWith({})", java::string(middle)),
        (true, true) => format!("contains({})", java::string(middle)),
    };
    Ok(Value::from(&[text], Type::Boolean, text.code.dot(call)))
}

fn regex(pattern: &str) -> String {
    let piece = |c: char| match c {
        '%' => ".*".into(),
        '_' => ".".into(),
        _ if c.is_ascii_punctuation() => format!("\\{c}"),
        _ => c.to_string(),
    };
    "(?s)".to_owned() + &pattern.chars().map(piece).collect::<String>()
}

fn case(mut operands: Vec<Value>) -> Checked<Value> {
    let subject = operands.len().is_multiple_of(2).then(|| operands.remove(0));
    let (mut conditions, mut results, otherwise) = (Vec::new(), Vec::new(), operands.pop());
    for arm in operands.chunks(2) {
        let when =
            subject.clone().map_or(Ok(arm[0].clone()), |subject| compare("=", subject, arm[0].clone()))?;
        conditions.push(when.into_type(Type::Boolean, "WHEN")?.is_true());
        results.push(arm[1].clone());
    }
    results.extend(otherwise);
    Ok(first_of(&conditions, Value::unify(results, "CASE")?.1))
}

/// The result of the first condition that holds, or else the last result.
pub fn first_of(conditions: &[Java], mut results: Vec<Value>) -> Value {
    let otherwise = results.pop().unwrap_or_else(Value::null);
    conditions
        .iter()
        .zip(results)
        .rfold(otherwise, |otherwise, (condition, then)| Value::choose(condition, then, otherwise))
}
