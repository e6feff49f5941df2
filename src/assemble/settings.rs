//! A node's settings, checked against the catalogue.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{CatalogueOperator, Checked, Field, Input, Problem, SettingSpec};
use crate::diagnostic::Code;
use crate::job::Node;
use crate::words;

/// Settings that have the form that the catalogue asks for. One that is left out reads as empty.
pub struct Settings {
    specs: &'static [SettingSpec],
    values: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Column {
    pub name: String,
    pub expression: String,
}

/// A length of time as it was written, such as 5 and `min`.
#[derive(Clone, Copy)]
pub struct Duration {
    amount: i64,
    unit: &'static Unit,
}

/// How it is written, its factory in `java.time.Duration`, and its milliseconds.
struct Unit(&'static [&'static str], &'static str, i64);

const UNITS: [Unit; 5] = [
    Unit(&["ms", "millisecond", "milliseconds"], "ofMillis", 1),
    Unit(&["s", "sec", "second", "seconds"], "ofSeconds", 1_000),
    Unit(&["min", "minute", "minutes"], "ofMinutes", 60_000),
    Unit(&["h", "hour", "hours"], "ofHours", 3_600_000),
    Unit(&["d", "day", "days"], "ofDays", 86_400_000),
];

impl Duration {
    fn parse(text: &str) -> Option<Self> {
        let (amount, name) = text.trim().split_at(text.trim().find(|c: char| c.is_ascii_alphabetic())?);
        let unit = UNITS.iter().find(|unit| unit.0.iter().any(|known| known.eq_ignore_ascii_case(name)))?;
        Some(Self { amount: amount.trim().parse::<i32>().ok()?.into(), unit })
    }

    pub fn millis(self) -> i64 {
        self.amount * self.unit.2
    }

    pub fn java(self) -> String {
        format!("Duration.{}({})", self.unit.1, self.amount)
    }
}

pub fn invalid<T>(setting: &'static str, message: impl Into<String>) -> Checked<T> {
    Err(Problem::new(Code::InvalidSetting, message).of_setting(setting))
}

impl Settings {
    pub fn of(node: &Node, operator: &CatalogueOperator) -> Checked<Self> {
        let refuse = |code, message| Err(Problem::new(code, message));
        let Ok(mut values) = serde_json::from_str::<Map<String, Value>>(
            node.settings.as_ref().map_or("{}", |json| json.get()),
        ) else {
            return refuse(Code::InvalidSetting, "`settings` must be an object".into());
        };
        // That is how a form leaves a setting out.
        values.retain(|_, value| !value.is_null() && value != "");
        match values.keys().find(|&key| operator.settings.iter().all(|spec| spec.name != key)) {
            Some(key) if key.to_ascii_lowercase().contains("password") => {
                return refuse(
                    Code::StoredPassword,
                    format!("a password has no place in a document, as `{key}` or otherwise"),
                );
            }
            Some(key) => {
                let known = words::list(operator.settings.iter().map(|spec| spec.name));
                return refuse(
                    Code::InvalidSetting,
                    format!("there is no setting `{key}`; it takes {known}"),
                );
            }
            None => {}
        }
        for spec in operator.settings {
            match values.get(spec.name).map(|value| misfit(spec, value)) {
                None if spec.required => return invalid(spec.name, "it is required"),
                Some(Some(expected)) => return invalid(spec.name, format!("it must be {expected}")),
                _ => {}
            }
        }
        Ok(Self { specs: operator.settings, values })
    }

    fn get(&self, name: &str) -> Option<&Value> {
        debug_assert!(self.specs.iter().any(|spec| spec.name == name), "`{name}` is not in the catalogue");
        self.values.get(name)
    }

    pub fn optional(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_str()
    }

    /// A text that is required, or a choice.
    pub fn text(&self, name: &str) -> &str {
        let default = || self.specs.iter().find(|spec| spec.name == name)?.choices.first().copied();
        self.optional(name).or_else(default).unwrap_or_default()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(&Value::Bool(true))
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        self.get(name)?.as_i64()
    }

    pub fn signed_duration(&self, name: &str) -> Option<Duration> {
        Duration::parse(self.optional(name)?)
    }

    /// As Java.
    pub fn duration(&self, name: &'static str) -> Checked<Option<String>> {
        match self.signed_duration(name) {
            Some(duration) if duration.millis() <= 0 => invalid(name, "it must be more than zero"),
            duration => Ok(duration.map(Duration::java)),
        }
    }

    pub fn list<T: for<'a> Deserialize<'a>>(&self, name: &str) -> Vec<T> {
        self.get(name).and_then(|value| Vec::deserialize(value).ok()).unwrap_or_default()
    }
}

/// What a value should be, if it is not.
fn misfit(spec: &SettingSpec, value: &Value) -> Option<String> {
    let list = |items: &str, error: Option<serde_json::Error>| {
        error.map(|error| format!("a list of {items}, but: {error}"))
    };
    let (fits, expected) = match spec.input {
        Input::Columns => return list("{name, expression}", Vec::<Column>::deserialize(value).err()),
        Input::Fields => return list("{name, type, notNull}", Vec::<Field>::deserialize(value).err()),
        Input::FieldList => return list("names", Vec::<String>::deserialize(value).err()),
        Input::Choice => {
            return spec
                .choices
                .iter()
                .all(|choice| value != choice)
                .then(|| format!("one of {}", words::list(spec.choices)));
        }
        Input::Text | Input::Java | Input::Condition | Input::Field => {
            (value.as_str().is_some_and(|text| text.len() < 20_000), "text, of less than 20 kB")
        }
        Input::Duration => (
            value.as_str().and_then(Duration::parse).is_some(),
            "a whole number and a unit, such as \"10 s\" (ms, s, min, h or d)",
        ),
        Input::Number => (value.as_i64() >= Some(1), "a whole number from 1"),
        Input::Flag => (value.is_boolean(), "true or false"),
    };
    (!fits).then(|| expected.into())
}
