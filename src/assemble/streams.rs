//! The edges into a node, as the DataStream that it is applied to.

use super::source::call;
use super::walk::Stream;
use super::{Checked, Field, Problem, Schema, Type};
use crate::diagnostic::Code;
use crate::job::{Edge, Partitioning};

/// One input of a node.
pub struct Inlet {
    /// The variable of the first edge's stream.
    pub receiver: String,
    /// The calls on it that bring in the other edges and partition them all.
    pub calls: Vec<String>,
    pub schema: Schema,
    /// The class of its records.
    pub class: String,
    pub key: Option<Key>,
}

/// What a stream is keyed by.
#[derive(Clone)]
pub struct Key {
    /// The fields, as the input has them.
    pub fields: Vec<Field>,
    /// `String`, or a class of the project.
    pub class: String,
    /// The fields of that class. Flink's keys cannot be null, so only a single field that is not needs none.
    pub schema: Option<Schema>,
}

/// Joins up the edges of each input, which are given with the streams that they come from.
pub fn inlets(inputs: &[Vec<(&Edge, &Stream)>], key_class: &str) -> Checked<Vec<Inlet>> {
    let mut keys = inputs.iter().map(|edges| key_fields(edges)).collect::<Checked<Vec<_>>>()?;
    // Two keyed inputs share their state, and so the class of their keys.
    let mut shared = keys.iter().flatten().next().cloned().unwrap_or_default();
    match &mut keys[..] {
        [Some(_), Some(second)]
            if !shared.iter().map(|field| field.ty).eq(second.iter().map(|field| field.ty)) =>
        {
            return Err(Problem::new(
                Code::TypeMismatch,
                "the keys of its two inputs must have the same types, in the same order",
            ));
        }
        [Some(_), Some(second)] => {
            shared.iter_mut().zip(second).for_each(|(field, other)| field.not_null &= other.not_null)
        }
        _ => {}
    }
    let schema = match &shared[..] {
        [] | [Field { not_null: true, .. }] => None,
        _ => Some(Schema::new(shared.clone(), false)?),
    };
    let class = shared.first().filter(|_| schema.is_none()).map_or(key_class, |field| field.ty.class());
    let key = |fields| Key { fields, class: class.into(), schema: schema.clone() };
    inputs.iter().zip(keys).map(|(edges, fields)| inlet(edges, fields.map(key))).collect()
}

/// The key of an input, if it has a `hash` edge.
fn key_fields(edges: &[(&Edge, &Stream)]) -> Checked<Option<Vec<Field>>> {
    let Some((edge, stream)) = edges.iter().find(|(edge, _)| edge.partitioning == Some(Partitioning::Hash))
    else {
        return Ok(None);
    };
    let names = edge.keys.as_deref().unwrap_or_default();
    if names.is_empty() {
        return Err(Problem::new(
            Code::Unkeyed,
            format!("the `hash` edge from `{}` names no keys", edge.from),
        ));
    } else if edges.iter().any(|(other, _)| other.keys != edge.keys) {
        return Err(Problem::new(
            Code::Unkeyed,
            "if one edge into an input is `hash`, all must be, with the same keys",
        ));
    }
    let field = |name: &String| match stream.schema.field(name)? {
        // 1.0 and 1.00 would be two keys.
        Field { ty: ty @ (Type::Decimal | Type::Double), .. } => Err(Problem::new(
            Code::TypeMismatch,
            format!("`{name}` is a {}, which cannot be a key", ty.sql()),
        )),
        field => Ok(field.clone()),
    };
    names.iter().map(field).collect::<Checked<_>>().map(Some)
}

fn inlet(edges: &[(&Edge, &Stream)], key: Option<Key>) -> Checked<Inlet> {
    let (first_edge, first) = edges[0];
    if let Some((edge, other)) = edges.iter().find(|(_, other)| other.schema.fields != first.schema.fields) {
        let (ours, theirs) = (first.schema.sql(), other.schema.sql());
        let message = format!(
            "a union needs the same fields on every edge, but `{}` gives ({ours}) and `{}` gives ({theirs})",
            first_edge.from, edge.from
        );
        return Err(Problem::new(Code::TypeMismatch, message));
    }
    let mut calls = edge_calls(first_edge, first)?;
    let others = edges[1..]
        .iter()
        .map(|(edge, stream)| Ok(stream.variable.clone() + &edge_calls(edge, stream)?.concat()));
    let others = others.collect::<Checked<Vec<_>>>()?;
    calls.extend((!others.is_empty()).then(|| call(".union", &others)));
    calls.extend(key.as_ref().map(Key::call));
    let schema =
        Schema { has_time: edges.iter().all(|(_, stream)| stream.schema.has_time), ..first.schema.clone() };
    Ok(Inlet { receiver: first.variable.clone(), calls, schema, class: first.class.clone(), key })
}

fn edge_calls(edge: &Edge, stream: &Stream) -> Checked<Vec<String>> {
    let refuse =
        |cause: String| Problem::new(Code::InvalidSetting, format!("the edge from `{}` {cause}", edge.from));
    let mut calls = Vec::new();
    if let Some(name) = &edge.side_output {
        let tag = stream.side_outputs.iter().find(|(known, _)| known == name);
        let (_, tag) =
            tag.ok_or_else(|| refuse(format!("takes the side output `{name}`, but there is no such route")))?;
        calls.push(format!(".getSideOutput({tag})"));
    }
    match edge.partitioning.unwrap_or_default() {
        Partitioning::Auto | Partitioning::Hash => {}
        Partitioning::Custom => return Err(refuse("is `custom`, for which there is no code".into())),
        other => calls.push(format!(".{}()", other.ship_strategy().to_ascii_lowercase())),
    }
    Ok(calls)
}

impl Inlet {
    /// The stream as an argument.
    pub fn expression(&self) -> String {
        self.calls.iter().fold(self.receiver.clone(), |text, call| text + call)
    }
}

impl Key {
    fn call(&self) -> String {
        let values: Vec<String> = self.fields.iter().map(|field| format!("in.{}", field.java)).collect();
        let (key, information) = match self.schema {
            Some(_) => (call(&format!("new {}", self.class), &values), format!("{}.TYPE", self.class)),
            None => (values.concat(), self.fields[0].ty.information().into()),
        };
        call(".keyBy", &[format!("in -> {key}"), information])
    }

    /// The value of each field, in the variable `key`.
    pub fn values(&self) -> Vec<String> {
        match &self.schema {
            Some(schema) => schema.fields.iter().map(|field| format!("key.{}", field.java)).collect(),
            None => vec!["key".into()],
        }
    }
}
