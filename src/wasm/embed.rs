//! The calls that the embed has too.

use wasm_bindgen::prelude::*;

use super::convert::{self, Returned, job_from_js, job_to_js};
use super::options;

/// Reads the text of a job document or of any plan that Flink prints, recognised by its content.
///
/// @throws with a message that names the input, if it is neither.
#[wasm_bindgen(js_name = importJob, unchecked_return_type = "Job")]
pub fn import_job(
    #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "ImportOptions")] options: &JsValue,
) -> Returned {
    job_to_js(&crate::import(&convert::string(text, "the text")?, &options::import(options)?)?)
}

/// Draws one of a job's four graphs, as the text of an SVG image, a Mermaid flowchart or a DOT file.
#[wasm_bindgen(js_name = exportJob)]
pub fn export_job(
    #[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "ExportFormat")] format: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "ExportOptions")] options: &JsValue,
) -> Returned<String> {
    let format = convert::string(format, "the format")?.parse()?;
    Ok(crate::export(&job_from_js(job)?, format, &options::read(options)?)?)
}
