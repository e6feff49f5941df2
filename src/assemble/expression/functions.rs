//! The functions of the expression language.

use super::operators::{compare, first_of};
use super::{Java, Value, mismatch};
use crate::assemble::Type::{self, Bigint, Decimal, Double, Timestamp};
use crate::assemble::{Checked, Problem};
use crate::diagnostic::Code;

const TEXT: Type = Type::String;

/// A name, the types that it takes and gives, and its Java, in which `$0` is the first argument. `$$0` is that as
/// the receiver of a call. Of several with one name, the first that the arguments widen to is taken.
const FUNCTIONS: [(&str, &[Type], Type, &str); 22] = [
    ("UPPER", &[TEXT], TEXT, "$$0.toUpperCase(Locale.ROOT)"),
    ("LOWER", &[TEXT], TEXT, "$$0.toLowerCase(Locale.ROOT)"),
    ("TRIM", &[TEXT], TEXT, "$$0.strip()"),
    ("REPLACE", &[TEXT, TEXT, TEXT], TEXT, "Text.replace($0, $1, $2)"),
    ("CHAR_LENGTH", &[TEXT], Bigint, "Text.length($0)"),
    ("SUBSTRING", &[TEXT, Bigint], TEXT, "Text.substring($0, $1, Integer.MAX_VALUE)"),
    ("SUBSTRING", &[TEXT, Bigint, Bigint], TEXT, "Text.substring($0, $1, $2)"),
    ("ABS", &[Bigint], Bigint, "Math.abs($0)"),
    ("ABS", &[Decimal], Decimal, "$$0.abs()"),
    ("ABS", &[Double], Double, "Math.abs($0)"),
    ("FLOOR", &[Decimal], Decimal, "$$0.setScale(0, RoundingMode.FLOOR)"),
    ("FLOOR", &[Double], Double, "Math.floor($0)"),
    ("CEIL", &[Decimal], Decimal, "$$0.setScale(0, RoundingMode.CEILING)"),
    ("CEIL", &[Double], Double, "Math.ceil($0)"),
    ("ROUND", &[Decimal], Decimal, "$$0.setScale(0, RoundingMode.HALF_UP)"),
    ("ROUND", &[Double], Decimal, "BigDecimal.valueOf($0).setScale(0, RoundingMode.HALF_UP)"),
    ("ROUND", &[Decimal, Bigint], Decimal, "$$0.setScale(Math.toIntExact($1), RoundingMode.HALF_UP)"),
    (
        "ROUND",
        &[Double, Bigint],
        Decimal,
        "BigDecimal.valueOf($0).setScale(Math.toIntExact($1), RoundingMode.HALF_UP)",
    ),
    ("SQRT", &[Double], Double, "Math.sqrt($0)"),
    ("NOW", &[], Timestamp, "Instant.ofEpochMilli(System.currentTimeMillis())"),
    ("FROM_MILLIS", &[Bigint], Timestamp, "Instant.ofEpochMilli($0)"),
    ("TO_MILLIS", &[Timestamp], Bigint, "$$0.toEpochMilli()"),
];

pub fn call(name: &str, arguments: Vec<Value>) -> Checked<Value> {
    let refuse = |message| Err(Problem::new(Code::InvalidExpression, message));
    match (name, &arguments[..]) {
        ("COALESCE", [_, ..]) => {
            let (_, arguments) = Value::unify(arguments, name)?;
            return Ok(first_of(&arguments.iter().map(Value::is_present).collect::<Vec<_>>(), arguments));
        }
        ("NULLIF", [value, other]) => {
            let is_equal =
                compare("=", value.clone(), other.clone())?.into_type(Type::Boolean, name)?.is_true();
            return Ok(first_of(&[is_equal], Value::unify(vec![Value::null(), value.clone()], name)?.1));
        }
        ("COALESCE" | "NULLIF", _) => return refuse(format!("{name} needs two values")),
        ("COUNT" | "SUM" | "AVG" | "MIN" | "MAX", _) => {
            return refuse(format!("{name} can only be the whole of an aggregate"));
        }
        _ => {}
    }
    let forms = || FUNCTIONS.iter().filter(|function| function.0 == name);
    for &(_, parameters, result, template) in forms().filter(|function| function.1.len() == arguments.len()) {
        let typed =
            arguments.iter().zip(parameters).map(|(argument, &ty)| argument.clone().into_type(ty, name));
        if let Ok(typed) = typed.collect::<Checked<Vec<_>>>() {
            return Ok(Value::from(&typed.iter().collect::<Vec<_>>(), result, filled(template, &typed)));
        }
    }
    let signature = |function: &(_, &[Type], _, _)| {
        format!("({})", function.1.iter().map(|ty| ty.sql()).collect::<Vec<_>>().join(", "))
    };
    match forms().map(signature).collect::<Vec<_>>() {
        forms if forms.is_empty() => refuse(format!("there is no function {name}")),
        forms => mismatch(format!("{name} takes {}", forms.join(" or "))),
    }
}

fn filled(template: &str, arguments: &[Value]) -> Java {
    let expand = |template: &str| {
        let mut pieces = template.split('$');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |text, piece| {
            format!("{text}{}{}", arguments[usize::from(piece.as_bytes()[0] - b'0')].code, &piece[1..])
        })
    };
    template
        .strip_prefix("$$0.")
        .map_or_else(|| Java::atom(expand(template)), |call| arguments[0].code.dot(expand(call)))
}

/// A text that is no number or timestamp fails the job, as it does in SQL.
pub fn cast(value: Value, ty: Type) -> Checked<Value> {
    let template = match (value.ty, ty) {
        (Some(Double), Bigint) => return Ok(Value::from(&[&value], ty, value.unboxed().prefixed("(long) "))),
        (Some(Decimal), Bigint) => "$$0.longValue()",
        (Some(Double), Decimal) => "BigDecimal.valueOf($0)",
        (Some(Decimal), TEXT) => "$$0.toPlainString()",
        (Some(Bigint | Double | Type::Boolean | Timestamp), TEXT) => "String.valueOf($0)",
        (Some(TEXT), Bigint) => "Long.parseLong($0)",
        (Some(TEXT), Double) => "Double.parseDouble($0)",
        (Some(TEXT), Decimal) => "new BigDecimal($0)",
        (Some(TEXT), Timestamp) => "OffsetDateTime.parse($0).toInstant()",
        (Some(own), _) if own != ty && !(own.is_number() && ty.is_number()) => {
            return mismatch(format!("a {} cannot be cast to a {}", own.sql(), ty.sql()));
        }
        _ => return value.into_type(ty, "CAST"),
    };
    Ok(Value::from(&[&value], ty, filled(template, std::slice::from_ref(&value))))
}
