//! What a cluster makes of a job, and what an edit would do to it.

use wasm_bindgen::prelude::*;

use super::convert::{self, Returned, job_from_js, to_js};
use super::options;

/// Works out a job's subtasks, their wiring, key groups and failover regions, and the slots that they need.
///
/// @throws if more than a million subtasks and inputs would be listed.
#[wasm_bindgen(unchecked_return_type = "Execution")]
pub fn execution(
    #[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "ExecutionOptions")] options: &JsValue,
) -> Returned {
    to_js(&crate::execution(&job_from_js(job)?, options::read(options)?)?)
}

/// Tries the common edits on the node with this id, and says which IDs each would change.
#[wasm_bindgen(js_name = whatIf, unchecked_return_type = "Consequence[]")]
pub fn what_if(
    #[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] node: &JsValue,
) -> Returned {
    to_js(&crate::analysis::what_if(&job_from_js(job)?, &convert::string(node, "the node's id")?)?)
}
