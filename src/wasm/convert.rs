//! Values across the boundary. A JavaScript exception must never unwind through Rust, which would
//! leak the module's stack, so every call that can throw is caught.

use js_sys::{Array, JSON, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::Job;
use crate::job::Verbatim;

#[wasm_bindgen]
extern "C" {
    type TextEncoder;

    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;

    #[wasm_bindgen(method)]
    fn encode(encoder: &TextEncoder, text: &JsValue) -> Vec<u8>;
}

/// A value for JavaScript, or the `Error` to throw.
pub type Returned<T = JsValue> = Result<T, JsError>;

/// Plain objects, with `null` for what is absent.
pub fn to_js(value: &impl Serialize) -> Returned {
    value
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .map_err(|error| JsError::new(&error.to_string()))
}

pub fn job_to_js(job: &Job) -> Returned {
    let document = to_js(job)?;
    revive(&document, job)?;
    Ok(document)
}

/// Like [`to_js`], for a result that has `job` in a field of that name.
#[cfg(feature = "full")]
pub fn with_job_to_js(result: &impl Serialize, job: &Job) -> Returned {
    let result = to_js(result)?;
    revive(&field(&result, "job")?, job)?;
    Ok(result)
}

/// Parses the JSON that a job keeps as text into its `document`, where only serde_json could have written it.
fn revive(document: &JsValue, job: &Job) -> Returned<()> {
    let (nodes, edges) = (Array::from(&field(document, "nodes")?), Array::from(&field(document, "edges")?));
    let revive = |owner: &dyn Fn() -> JsValue, name: &str, text: &Option<Verbatim>| match text {
        Some(text) => set_field(&owner(), name, &JSON::parse(text.get()).map_err(too_large)?),
        None => Ok(()),
    };
    for (node, index) in job.nodes.iter().zip(0..) {
        revive(&|| nodes.get(index), "settings", &node.settings)?;
        revive(&|| nodes.get(index), "meta", &node.meta)?;
    }
    for (edge, index) in job.edges.iter().zip(0..) {
        revive(&|| edges.get(index), "meta", &edge.meta)?;
    }
    revive(&|| document.clone(), "meta", &job.meta)
}

/// Turns a field that lists `[key, value]` pairs into an object, in which even `__proto__` is a plain key.
#[cfg(feature = "full")]
pub fn key_field(object: &JsValue, name: &str) -> Returned<()> {
    set_field(object, name, &*js_sys::Object::from_entries(&field(object, name)?).map_err(too_large)?)
}

fn field(object: &JsValue, name: &str) -> Returned {
    Reflect::get(object, &name.into()).map_err(too_large)
}

fn set_field(object: &JsValue, name: &str, value: &JsValue) -> Returned<()> {
    Reflect::set(object, &name.into(), value).map(drop).map_err(too_large)
}

/// Nothing else can go wrong with values that this module has made.
fn too_large(_: JsValue) -> JsError {
    JsError::new("the result is too large")
}

/// Input comes in as JSON, because serde-wasm-bindgen looks only at the fields that it knows, and would
/// let a misspelt one pass.
pub fn json(value: &JsValue, what: &str) -> Returned<String> {
    let text = JSON::stringify(value).ok().filter(|_| value.is_object()).and_then(|text| text_of(&text));
    let text =
        text.ok_or_else(|| JsError::new(&format!("{what} must be a plain object that JSON can hold")))?;
    crate::limits::check(&text)?;
    Ok(text)
}

pub fn job_from_js(job: &JsValue) -> Returned<Job> {
    if job.is_string() {
        return Err(JsError::new("the job must be an object; importJob(text) makes one from text"));
    }
    Ok(json(job, "the job")?.parse()?)
}

pub fn string(value: &JsValue, what: &str) -> Returned<String> {
    text_of(value).ok_or_else(|| JsError::new(&format!("{what} must be a string")))
}

/// `as_string` copies one character at a time, which would be a fifth of the time of `analyze`.
fn text_of(value: &JsValue) -> Option<String> {
    value.is_string().then(|| String::from_utf8(TextEncoder::new().encode(value)).ok())?
}
