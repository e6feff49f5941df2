//! The options objects of the JavaScript API.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{self, Returned};
use crate::Release;

/// Reads an options object, which may be left out.
pub fn read<T: DeserializeOwned + Default>(options: &JsValue) -> Returned<T> {
    if options.is_undefined() || options.is_null() {
        return Ok(T::default());
    }
    let json = convert::json(options, "the options")?;
    crate::json::from_str(&json).map_err(|error| JsError::new(&format!("bad options: {error}")))
}

/// What is known about a job beside its text.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
struct ImportOptions {
    /// The release that runs the job. It replaces the one that a document states.
    flink: Option<Release>,
}

pub fn import(options: &JsValue) -> Returned<crate::ImportOptions> {
    let ImportOptions { flink } = read(options)?;
    Ok(crate::ImportOptions { flink, ..Default::default() })
}
