//! Checking and repairing upgrades.

use wasm_bindgen::prelude::*;

use super::convert::{self, Returned, job_from_js};
use super::{options, tape};
use crate::restore;

/// Says whether a changed job starts with the state of `options.before`, `options.savepoint` or both, and
/// whether every operator gets its own.
///
/// @throws if neither is given, if they are not of one job, or if an option names no operator.
#[wasm_bindgen(js_name = checkRestore, unchecked_return_type = "Check")]
pub fn check_restore(
    #[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "CheckOptions")] options: &JsValue,
) -> Returned {
    tape::check_to_js(restore::check(&job_from_js(job)?, &options::read(options)?)?)
}

/// Changes a job so that every operator that survives gets its own state, and gives the Java for each change.
/// With no `options.before`, it freezes a running job: every operator gets a uid that keeps its ID.
///
/// @throws as `checkRestore` does, and if Flink would refuse the job.
#[wasm_bindgen(js_name = fixRestore, unchecked_return_type = "Repair")]
pub fn fix_restore(
    #[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "CheckOptions")] options: &JsValue,
) -> Returned {
    let repair = restore::fix(&job_from_js(job)?, &options::read(options)?)?;
    convert::with_job_to_js(&repair, &repair.job)
}

/// Makes a uid whose hash is this operator ID: the prefix, padded with `-`, and 28 letters and digits.
#[wasm_bindgen(js_name = mintUid)]
pub fn mint_uid(
    #[wasm_bindgen(unchecked_param_type = "OperatorId")] id: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "string")] prefix: &JsValue,
) -> Returned<String> {
    let prefix = if prefix.is_undefined() { String::new() } else { convert::string(prefix, "the prefix")? };
    Ok(restore::mint_uid(convert::string(id, "the ID")?.parse()?, &prefix))
}
