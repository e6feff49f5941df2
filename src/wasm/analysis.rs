//! A job's IDs, and the edits that its analysis leads to.

use wasm_bindgen::prelude::*;

use super::convert::{self, Returned, job_from_js, job_to_js, to_js};

/// Computes the IDs that Flink gives a job. A problem in the job is a diagnostic, not an exception.
///
/// @throws if `job` is not a job document, for instance because a field is misspelt.
#[wasm_bindgen(unchecked_return_type = "Analysis")]
pub fn analyze(#[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue) -> Returned {
    super::tape::analysis_to_js(&crate::graph::Graph::of(&job_from_js(job)?))
}

/// Says why each edge is chained or not, how each ID is made, and in which order.
#[wasm_bindgen(unchecked_return_type = "Explanation")]
pub fn explain(#[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue) -> Returned {
    to_js(&crate::explain(&job_from_js(job)?))
}

/// Returns the job fitted to the text of its REST plan, which proves IDs and settles assumptions.
///
/// @throws if the plan is not of this job.
#[wasm_bindgen(js_name = fitToRestPlan, unchecked_return_type = "Job")]
pub fn fit_to_rest_plan(
    #[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
) -> Returned {
    let mut job = job_from_js(job)?;
    crate::evidence::fit_to_rest_plan(&mut job, &convert::string(text, "the text")?)?;
    job_to_js(&job)
}

/// Returns the job with the answer to one of its assumptions recorded.
#[wasm_bindgen(unchecked_return_type = "Job")]
pub fn answer(
    #[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Question")] assumption: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] value: &JsValue,
) -> Returned {
    let mut job = job_from_js(job)?;
    let question = convert::string(assumption, "the assumption's id")?.parse()?;
    crate::analysis::answer(&mut job, &question, &convert::string(value, "the answer")?)?;
    job_to_js(&job)
}

/// Returns the job with the automatic fix of `analyze(job).diagnostics[index]` applied.
#[wasm_bindgen(js_name = applyFix, unchecked_return_type = "Job")]
pub fn apply_fix(#[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue, index: usize) -> Returned {
    let mut job = job_from_js(job)?;
    crate::analysis::apply_fix(&mut job, index)?;
    job_to_js(&job)
}

/// Returns the job with a `position` on every node: left to right, on a grid with cells of this size.
#[wasm_bindgen(unchecked_return_type = "Job")]
pub fn arrange(
    #[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue,
    #[wasm_bindgen(js_name = cellWidth)] cell_width: f64,
    #[wasm_bindgen(js_name = cellHeight)] cell_height: f64,
) -> Returned {
    let mut job = job_from_js(job)?;
    crate::layout::arrange(&mut job, cell_width, cell_height);
    job_to_js(&job)
}

/// The Flink releases whose rules are known, oldest first.
#[wasm_bindgen(unchecked_return_type = "Release[]")]
pub fn releases() -> Returned {
    to_js(&crate::Release::KNOWN.as_slice())
}

/// Analyses a job that was drawn on a canvas, whose nodes and edges come in an order that means nothing.
/// They are sorted by rank and then by id, and the results are keyed by id.
#[wasm_bindgen(js_name = analyzeCanvas, unchecked_return_type = "CanvasAnalysis")]
pub fn analyze_canvas(
    #[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Ranks")] ranks: &JsValue,
) -> Returned {
    let mut job = job_from_js(job)?;
    crate::canvas::put_in_order(&mut job, &super::options::read(ranks)?)?;
    let analysis = convert::with_job_to_js(&crate::canvas::CanvasAnalysis::of(&job), &job)?;
    convert::key_field(&analysis, "nodes")?;
    convert::key_field(&analysis, "edges")?;
    Ok(analysis)
}

/// The shape that Flink sees in a kind of node. A shape is its own.
#[wasm_bindgen(js_name = shapeOf, unchecked_return_type = "Kind")]
pub fn shape_of(#[wasm_bindgen(unchecked_param_type = "Kind")] kind: &JsValue) -> Returned {
    let name = convert::string(kind, "the kind")?;
    let kind: Result<crate::job::Kind, serde::de::value::Error> =
        serde::Deserialize::deserialize(serde::de::value::StrDeserializer::new(&name));
    to_js(&kind?.shape())
}
