//! How the catalogue describes an operator and its settings.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use tsify::Tsify;

use crate::job::Kind;

/// An operator of the catalogue.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct CatalogueOperator {
    /// The `kind` of its nodes.
    pub kind: Kind,
    /// What a palette calls it.
    pub title: &'static str,
    /// Where a palette lists it.
    #[tsify(type = "CatalogueGroup")]
    pub group: Group,
    /// What it does, in Markdown.
    pub summary: &'static str,
    /// Whether every edge into it must be `hash`, with `keys`.
    pub keyed: bool,
    /// The fields of its `settings`.
    #[tsify(type = "SettingSpec[]")]
    pub settings: &'static [SettingSpec],
    /// Settings that a new node can start with.
    #[serde(serialize_with = "as_json")]
    #[tsify(type = "Record<string, unknown>")]
    pub initial: &'static str,
}

fn as_json<S: Serializer>(json: &&str, serializer: S) -> Result<S::Ok, S::Error> {
    serde_json::from_str::<&RawValue>(json).map_err(serde::ser::Error::custom)?.serialize(serializer)
}

/// A section of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[tsify(rename = "CatalogueGroup")]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Group {
    Source,
    Step,
    Function,
    Sink,
}

/// A field of an operator's `settings`.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct SettingSpec {
    /// Its key.
    pub name: &'static str,
    /// What a form calls it.
    pub label: &'static str,
    /// What it means, in Markdown.
    pub help: &'static str,
    /// What it holds.
    #[tsify(type = "SettingInput")]
    pub input: Input,
    /// Whether it must be given.
    pub required: bool,
    /// For a `choice`, its values. The first is the default.
    #[tsify(type = "string[]")]
    pub choices: &'static [&'static str],
}

/// What a setting holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[tsify(rename = "SettingInput")]
#[serde(rename_all = "camelCase")]
pub enum Input {
    /// A string.
    Text,
    /// A string with Java statements.
    Java,
    /// A string with an expression that is true or false.
    Condition,
    /// A list of `{name, expression}`.
    Columns,
    /// A list of `{name, type, notNull}`.
    Fields,
    /// The name of a field.
    Field,
    /// A list of names of fields.
    FieldList,
    /// A string such as `500 ms`, `10 s`, `5 min`, `1 h` or `7 d`.
    Duration,
    /// A whole number from 1.
    Number,
    /// One of `choices`.
    Choice,
    /// True or false. False by default.
    Flag,
}
