//! A typed value that may be null.
//!
//! Nearly every operator of SQL is null if an operand is. So a value is two pieces of Java: the conditions under
//! which it is not null, and what it is then. Null checks gather in front, as a person would write them, and
//! what cannot be null has none.

use super::{Java, mismatch};
use crate::assemble::{Checked, Field, Problem, Type};
use crate::diagnostic::Code;
use crate::java;

#[derive(Clone, Debug)]
pub struct Value {
    /// None for a bare `NULL`.
    pub ty: Option<Type>,
    /// It is not null if all these hold. Each may rely on those before it.
    pub present: Vec<Java>,
    /// What it is then.
    pub code: Java,
    /// Whether `code` is a `Long` or the like, for which `==` would compare references.
    is_boxed: bool,
    /// The digits or the text of a literal.
    pub literal: Option<String>,
    /// When it is true and when false, where that is plainer than `present` and `code` make it.
    truth: Option<[Java; 2]>,
}

impl Value {
    pub fn of(ty: Type, code: Java) -> Self {
        Self { ty: Some(ty), present: Vec::new(), code, is_boxed: false, literal: None, truth: None }
    }

    /// A value that is null if any operand is.
    pub fn from(operands: &[&Self], ty: Type, code: Java) -> Self {
        Self {
            present: operands.iter().flat_map(|operand| operand.present.clone()).collect(),
            ..Self::of(ty, code)
        }
    }

    pub fn null() -> Self {
        Self { ty: None, present: vec![Java::atom("false")], ..Self::of(Type::String, Java::atom("null")) }
    }

    pub fn counter() -> Self {
        Self { is_boxed: true, ..Self::of(Type::Bigint, Java::atom("n")) }
    }

    pub fn field(variable: &str, field: &Field) -> Self {
        let code = Java::atom(variable).dot(&field.java);
        let present = (!field.not_null).then(|| code.binary("!=", &Java::atom("null")));
        Self {
            present: present.into_iter().collect(),
            is_boxed: !field.not_null && field.ty.is_primitive(),
            ..Self::of(field.ty, code)
        }
    }

    /// As in SQL, `1` is a BIGINT, `1.0` a DECIMAL and `1e0` a DOUBLE.
    pub fn number(digits: &str) -> Checked<Self> {
        let out_of_range = || Problem::new(Code::InvalidExpression, format!("{digits} is out of range"));
        let (ty, code) = if let Some((mantissa, exponent)) = digits.split_once(['e', 'E']) {
            exponent
                .parse::<i16>()
                .ok()
                .filter(|exponent| usize::from(exponent.unsigned_abs()) + mantissa.len() < 300)
                .ok_or_else(out_of_range)?;
            (Type::Double, digits.into())
        } else if digits.contains('.') {
            (
                Type::Decimal,
                format!(
                    "new BigDecimal({})",
                    java::string(Some(digits).filter(|digits| digits.len() < 300).ok_or_else(out_of_range)?)
                ),
            )
        } else {
            (Type::Bigint, format!("{}L", digits.parse::<i64>().map_err(|_| out_of_range())?))
        };
        Ok(Self::of(ty, Java::atom(code)).written(digits))
    }

    pub fn written(self, literal: &str) -> Self {
        Self { literal: Some(literal.into()), ..self }
    }

    /// A boolean from when it is true and when it is false. It is null when it is neither.
    pub fn of_truth(is_true: Java, is_false: Java) -> Self {
        let present = vec![Java::any([is_true.clone(), is_false.clone()])];
        Self { present, truth: Some([is_true.clone(), is_false]), ..Self::of(Type::Boolean, is_true) }
    }

    pub fn size(&self) -> usize {
        self.code.size() + self.present.iter().map(Java::size).sum::<usize>()
    }

    pub fn is_present(&self) -> Java {
        Java::all(self.present.clone())
    }

    pub fn not_null(&self) -> bool {
        self.is_present().is("true")
    }

    pub fn is_true(&self) -> Java {
        self.truth.as_ref().map_or_else(
            || Java::all(self.present.iter().cloned().chain([self.code.clone()])),
            |truth| truth[0].clone(),
        )
    }

    pub fn is_false(&self) -> Java {
        self.truth.as_ref().map_or_else(
            || Java::all(self.present.iter().cloned().chain([self.code.not()])),
            |truth| truth[1].clone(),
        )
    }

    pub fn unboxed(&self) -> Java {
        match self.ty.filter(|_| self.is_boxed) {
            Some(ty) => self.code.dot(format_args!("{}Value()", ty.unboxed())),
            None => self.code.clone(),
        }
    }

    /// Java that gives the value, or null.
    pub fn nullable(&self) -> Java {
        let (present, null) = (self.is_present(), Java::atom("null"));
        match () {
            () if present.is("false") => null,
            () if present.is("true") || present == self.code.binary("!=", &null) => self.code.clone(),
            () => present.choose(&self.code, &null),
        }
    }

    /// The value as a `ty`, which it must be already or widen to. `user` is what needs it so.
    pub fn into_type(self, ty: Type, user: &str) -> Checked<Self> {
        let code = match (self.ty, ty, &self.literal) {
            (Some(own), ..) if own == ty => return Ok(self),
            (None, Type::Boolean, _) => Java::atom("false"),
            (None, Type::Bigint | Type::Double, _) => {
                Java::atom("0").prefixed(&format!("({}) ", ty.unboxed()))
            }
            (None, ..) => self.code.prefixed(&format!("({}) ", ty.class())),
            (Some(Type::Bigint), Type::Decimal, _) => {
                Java::atom(format!("BigDecimal.valueOf({})", self.code))
            }
            (Some(Type::Bigint), Type::Double, Some(digits)) => Java::atom(format!("{digits}.0")),
            (Some(Type::Bigint), Type::Double, None) => self.code.prefixed("(double) "),
            (Some(Type::Decimal), Type::Double, Some(digits)) => Java::atom(digits),
            (Some(Type::Decimal), Type::Double, None) => self.code.dot("doubleValue()"),
            (Some(own), ..) => return mismatch(format!("{user} needs a {}, not a {}", ty.sql(), own.sql())),
        };
        Ok(Self { ty: Some(ty), code, is_boxed: false, ..self })
    }

    /// Brings values to the one type that they all widen to, which is None if all are a bare `NULL`.
    pub fn unify(values: Vec<Self>, user: &str) -> Checked<(Option<Type>, Vec<Self>)> {
        let types = || values.iter().filter_map(|value| value.ty);
        match types().min().zip(types().max()) {
            None => Ok((None, values)),
            Some((least, widest)) if least != widest && !least.is_number() => {
                mismatch(format!("{user} cannot mix a {} with a {}; use CAST", least.sql(), widest.sql()))
            }
            Some((_, widest)) => Ok((
                Some(widest),
                values.into_iter().map(|value| value.into_type(widest, user)).collect::<Checked<_>>()?,
            )),
        }
    }

    /// `then` where the condition holds, and `otherwise` elsewhere. The two have one type.
    pub fn choose(condition: &Java, then: Self, otherwise: Self) -> Self {
        let only = |condition: Java, value: Self| Self {
            present: [vec![condition], value.present].concat(),
            literal: None,
            truth: None,
            ..value
        };
        let [then_present, otherwise_present] = [&then, &otherwise].map(Self::is_present);
        if otherwise_present.is("false") || condition.is("true") {
            return only(condition.clone(), then);
        } else if then_present.is("false") || condition.is("false") {
            return only(condition.not(), otherwise);
        }
        let present =
            match (then_present.is("true") || then_present == *condition, otherwise_present.is("true")) {
                (true, _) => Java::any([condition.clone(), otherwise_present]),
                (false, true) => Java::any([condition.not(), then_present]),
                (false, false) => condition.choose(&then_present, &otherwise_present),
            };
        let (code, is_boxed) =
            (condition.choose(&then.code, &otherwise.code), then.is_boxed && otherwise.is_boxed);
        Self { ty: then.ty, present: vec![present], code, is_boxed, literal: None, truth: None }
    }
}
