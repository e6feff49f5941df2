//! Savepoints, and the question of which operator an ID is.

use js_sys::Uint8Array;
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{self, Returned, job_from_js, job_to_js, to_js};
use super::options;
use crate::savepoint::{self, Source};
use crate::which::Clues;
use crate::{Job, Savepoint};

/// The caller's buffer, of which only the parts that are read enter the module's memory.
impl Source for Uint8Array {
    fn length(&self) -> u64 {
        Uint8Array::length(self).into()
    }

    fn fill(&mut self, offset: u64, buffer: &mut [u8]) -> bool {
        let start = offset as u32;
        self.subarray(start, start + buffer.len() as u32).copy_to(buffer);
        true
    }
}

/// What can put a name to an operator ID.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
struct Names {
    /// The job.
    job: Option<Job>,
    /// Uids that the job may have. Those that Flink derives from them are tried too.
    uids: Vec<String>,
    /// For `which`, a savepoint that the IDs may be in.
    savepoint: Option<Savepoint>,
}

pub fn from_js(savepoint: &JsValue) -> Returned<Savepoint> {
    crate::json::from_str(&convert::json(savepoint, "the savepoint")?)
        .map_err(|error| JsError::new(&format!("the savepoint is not as readSavepoint returns it: {error}")))
}

/// Reads the `_metadata` file of a savepoint or a checkpoint. The result holds none of the state itself.
///
/// @throws with the offset and what was expected there, if the file is cut off, damaged or another file.
#[wasm_bindgen(js_name = readSavepoint, unchecked_return_type = "Savepoint")]
pub fn read_savepoint(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
) -> Returned {
    let mut bytes = match bytes.dyn_into::<js_sys::ArrayBuffer>() {
        Ok(buffer) if buffer.byte_length() == 0 => Uint8Array::new_with_length(0),
        Ok(buffer) => Uint8Array::new(&buffer),
        Err(other) => {
            other.dyn_into().map_err(|_| JsError::new("the bytes must be a Uint8Array or an ArrayBuffer"))?
        }
    };
    to_js(&savepoint::read(&mut bytes)?)
}

/// Returns the savepoint with the names and uids that a job or a list of uids gives, and the other entries described.
#[wasm_bindgen(js_name = nameSavepoint, unchecked_return_type = "Savepoint")]
pub fn name_savepoint(
    #[wasm_bindgen(unchecked_param_type = "Savepoint")] savepoint: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Omit<Names, \"savepoint\">")] names: &JsValue,
) -> Returned {
    let (mut savepoint, names): (_, Names) = (from_js(savepoint)?, options::read(names)?);
    savepoint::label(&mut savepoint, names.job.as_ref(), &names.uids);
    to_js(&savepoint)
}

/// Draws the job that took a savepoint. Operators with uids are islands, since their IDs say nothing about inputs.
#[wasm_bindgen(js_name = drawSavepoint, unchecked_return_type = "Job")]
pub fn draw_savepoint(#[wasm_bindgen(unchecked_param_type = "Savepoint")] savepoint: &JsValue) -> Returned {
    job_to_js(&savepoint::redraw(&from_js(savepoint)?))
}

/// Returns the job fitted to a savepoint that it took, which proves IDs and settles assumptions.
///
/// @throws if the savepoint has none of the job's IDs.
#[wasm_bindgen(js_name = fitToSavepoint, unchecked_return_type = "Job")]
pub fn fit_to_savepoint(
    #[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Savepoint")] savepoint: &JsValue,
) -> Returned {
    let mut job = job_from_js(job)?;
    crate::evidence::fit_to_savepoint(&mut job, &from_js(savepoint)?)?;
    job_to_js(&job)
}

/// Finds the operator IDs in any text, such as a stack trace or a metric's name, and explains each.
///
/// @throws if the text holds no ID.
#[wasm_bindgen(unchecked_return_type = "Identification")]
pub fn which(
    #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Names")] names: &JsValue,
) -> Returned {
    let Names { job, uids, savepoint } = options::read(names)?;
    let clues = Clues { job: job.as_ref(), savepoint: savepoint.as_ref(), uids: &uids };
    to_js(&crate::which(&convert::string(text, "the text")?, clues)?)
}
