//! The fields of a stream's records.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::naming::Names;
use super::{Checked, Problem};
use crate::diagnostic::Code;
use crate::words;

/// A record is made by one constructor, whose parameters Java limits.
const MOST_FIELDS: usize = 120;

/// What a stream carries.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Schema {
    /// The fields of each record.
    #[tsify(type = "SchemaField[]")]
    pub fields: Vec<Field>,
    /// Whether the records have an event time, and watermarks come with them.
    pub has_time: bool,
}

/// A field of a record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[tsify(rename = "SchemaField")]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Field {
    /// Its name, in expressions and outside Flink.
    pub name: String,
    /// Its type.
    #[serde(rename = "type")]
    #[tsify(type = "FieldType")]
    pub ty: Type,
    /// Whether it always has a value. False by default, as in SQL.
    #[serde(default)]
    pub not_null: bool,
    /// Its name in Java.
    #[serde(skip)]
    pub(super) java: String,
}

/// The type of a field. SQL's upper-case names are read too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[tsify(rename = "FieldType")]
#[serde(rename_all = "lowercase")]
pub enum Type {
    /// Text.
    #[serde(alias = "STRING")]
    String,
    /// True or false.
    #[serde(alias = "BOOLEAN")]
    Boolean,
    /// An instant.
    #[serde(alias = "TIMESTAMP")]
    Timestamp,
    /// A whole number of 64 bits.
    #[serde(alias = "BIGINT")]
    Bigint,
    /// An exact number of any size.
    #[serde(alias = "DECIMAL")]
    Decimal,
    /// A floating-point number.
    #[serde(alias = "DOUBLE")]
    Double,
}

impl Type {
    pub(super) const ALL: [Self; 6] =
        [Self::String, Self::Boolean, Self::Timestamp, Self::Bigint, Self::Decimal, Self::Double];

    /// Its name in SQL, its Java class, its Java primitive or else that class, and its field in Flink's `Types`.
    fn names(self) -> [&'static str; 4] {
        match self {
            Self::String => ["STRING", "String", "String", "Types.STRING"],
            Self::Boolean => ["BOOLEAN", "Boolean", "boolean", "Types.BOOLEAN"],
            Self::Timestamp => ["TIMESTAMP", "Instant", "Instant", "Types.INSTANT"],
            Self::Bigint => ["BIGINT", "Long", "long", "Types.LONG"],
            Self::Decimal => ["DECIMAL", "BigDecimal", "BigDecimal", "Types.BIG_DEC"],
            Self::Double => ["DOUBLE", "Double", "double", "Types.DOUBLE"],
        }
    }

    pub(super) fn sql(self) -> &'static str {
        self.names()[0]
    }

    pub(super) fn class(self) -> &'static str {
        self.names()[1]
    }

    pub(super) fn unboxed(self) -> &'static str {
        self.names()[2]
    }

    pub(super) fn information(self) -> &'static str {
        self.names()[3]
    }

    pub(super) fn is_primitive(self) -> bool {
        self.class() != self.unboxed()
    }

    /// Numbers come last in the enum, each wider than the one before.
    pub(super) fn is_number(self) -> bool {
        self >= Self::Bigint
    }
}

impl Field {
    pub(super) fn new(name: &str, ty: Type, not_null: bool) -> Self {
        Self { name: name.into(), ty, not_null, java: String::new() }
    }

    /// `long amount`
    pub(super) fn declaration(&self) -> String {
        format!("{} {}", if self.not_null { self.ty.unboxed() } else { self.ty.class() }, self.java)
    }
}

impl Schema {
    pub(super) fn new(mut fields: Vec<Field>, has_time: bool) -> Checked<Self> {
        let refuse = |message: String| Err(Problem::new(Code::InvalidSetting, message));
        if !(1..=MOST_FIELDS).contains(&fields.len()) {
            return refuse(format!("a record has 1 to {MOST_FIELDS} fields, not {}", fields.len()));
        }
        for (index, Field { name, .. }) in fields.iter().enumerate() {
            if name.is_empty() {
                return refuse(format!("field {} has no name", index + 1));
            } else if fields[..index].iter().any(|earlier| earlier.name == *name) {
                return refuse(format!("two fields are called `{name}`"));
            }
        }
        let mut names = Names::default();
        fields.iter_mut().for_each(|field| field.java = names.variable(&field.name, "field"));
        Ok(Self { fields, has_time })
    }

    pub(super) fn field(&self, name: &str) -> Checked<&Field> {
        self.fields.iter().find(|field| field.name == name).ok_or_else(|| {
            let known = words::list(self.fields.iter().map(|field| &field.name));
            Problem::new(Code::UnknownField, format!("there is no field `{name}`, only {known}"))
        })
    }

    /// `user STRING NOT NULL, amount BIGINT`
    pub fn sql(&self) -> String {
        let fields = self.fields.iter().map(|field| {
            format!("{} {}{}", field.name, field.ty.sql(), if field.not_null { " NOT NULL" } else { "" })
        });
        fields.collect::<Vec<_>>().join(", ")
    }
}
