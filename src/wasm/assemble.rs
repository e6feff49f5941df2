//! The calls of `flink-opid/assemble`, which is a module of its own so that the main one stays small.

use js_sys::JSON;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{self, Returned, job_from_js};
use super::options;
use crate::{Job, tables};

/// Through JSON, since the catalogue and a job hold some as text.
fn to_js(value: &impl Serialize) -> Returned {
    JSON::parse(&serde_json::to_string(value)?).map_err(|_| JsError::new("the result is too large"))
}

/// The operators that a job can be assembled from, with their settings.
#[wasm_bindgen(unchecked_return_type = "CatalogueOperator[]")]
pub fn catalogue() -> Returned {
    to_js(&crate::assemble::catalogue())
}

/// Infers the schema before and after each catalogue operator, and checks its settings against them.
#[wasm_bindgen(unchecked_return_type = "Design")]
pub fn inspect(#[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue) -> Returned {
    to_js(&crate::assemble::inspect(&job_from_js(job)?))
}

/// Writes a Maven project whose operators have the IDs that `analyze` gives. A problem in the job is a diagnostic,
/// and leaves `files` empty.
#[wasm_bindgen(unchecked_return_type = "Assembly")]
pub fn assemble(#[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue) -> Returned {
    to_js(&crate::assemble(&job_from_js(job)?))
}

/// Returns the job with a readable uid on each node that had none. That changes IDs, so it is for a job with no
/// state yet; `fixRestore` freezes a running one.
#[wasm_bindgen(js_name = addUids, unchecked_return_type = "Job")]
pub fn add_uids(#[wasm_bindgen(unchecked_param_type = "Job")] job: &JsValue) -> Returned {
    let mut job = job_from_js(job)?;
    crate::assemble::add_uids(&mut job);
    to_js(&job)
}

/// A job, and its `job_id` in the tables.
#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
struct TableJob {
    id: String,
    job: Job,
}

/// How jobs go into the tables.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
struct ExportTablesOptions {
    /// Replace the jobs that have these ids already. By default the SQL fails on one, and changes nothing.
    replace: bool,
}

/// Which job comes out of the tables.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
struct ImportTablesOptions {
    /// Its `job_id`, if they hold several.
    job: Option<String>,
}

/// SQL for MySQL or MariaDB that creates `flink_node` and `flink_relation` if need be, and adds the jobs' rows.
#[wasm_bindgen(js_name = exportTables)]
pub fn export_tables(
    #[wasm_bindgen(unchecked_param_type = "TableJob[]")] jobs: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "ExportTablesOptions")] options: &JsValue,
) -> Returned<String> {
    let jobs: Vec<TableJob> = serde_json::from_str(&convert::json(jobs, "the jobs")?)?;
    let jobs: Vec<_> = jobs.into_iter().map(|TableJob { id, job }| (id, job)).collect();
    Ok(tables::export(&jobs, options::read::<ExportTablesOptions>(options)?.replace)?)
}

/// Reads a job from the rows of both tables, as JSON, CSV or the mysql client's output, in one text or several.
///
/// @throws if a table is missing, or they hold several jobs and none is chosen.
#[wasm_bindgen(js_name = importTables, unchecked_return_type = "Job")]
pub fn import_tables(
    #[wasm_bindgen(unchecked_param_type = "string[]")] texts: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "ImportTablesOptions")] options: &JsValue,
) -> Returned {
    let texts: Vec<String> = serde_json::from_str(&convert::json(texts, "the texts")?)?;
    to_js(&tables::import(&texts, options::read::<ImportTablesOptions>(options)?.job.as_deref())?)
}

/// Whether a text holds rows of either table.
#[wasm_bindgen(js_name = isTables)]
pub fn is_tables(#[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue) -> Returned<bool> {
    Ok(tables::is_tables(&convert::string(text, "the text")?))
}
