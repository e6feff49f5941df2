//! Values across the boundary. A JavaScript exception must never unwind through Rust, which would
//! leak the module's stack, so every call that can throw is caught.

use js_sys::JSON;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::Job;

/// A value for JavaScript, or the `Error` to throw.
pub type Returned<T = JsValue> = Result<T, JsError>;

/// Plain objects, with `null` for what is absent.
#[cfg(feature = "full")]
pub fn to_js(value: &impl Serialize) -> Returned {
    value
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .map_err(|error| JsError::new(&error.to_string()))
}

/// A document goes out as JSON, which keeps its `meta` as it came in.
pub fn document_to_js(document: &impl Serialize) -> Returned {
    JSON::parse(&serde_json::to_string(document)?).map_err(|_| JsError::new("the result is too large"))
}

/// Input comes in as JSON, because serde-wasm-bindgen looks only at the fields that it knows, and would
/// let a misspelt one pass.
pub fn json(value: &JsValue, what: &str) -> Returned<String> {
    let text = JSON::stringify(value).ok().filter(|_| value.is_object()).and_then(|text| text.as_string());
    text.ok_or_else(|| JsError::new(&format!("{what} must be a plain object that JSON can hold")))
}

pub fn job_from_js(job: &JsValue) -> Returned<Job> {
    if job.is_string() {
        return Err(JsError::new("the job must be an object; importJob(text) makes one from text"));
    }
    Ok(json(job, "the job")?.parse()?)
}

pub fn string(value: &JsValue, what: &str) -> Returned<String> {
    value.as_string().ok_or_else(|| JsError::new(&format!("{what} must be a string")))
}
