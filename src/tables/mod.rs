//! Jobs as rows of two MySQL tables, `flink_node` and `flink_relation`, which is how platforms keep their canvases.

mod export;
mod import;
mod rows;

pub use export::export;
pub use import::{import, is_tables};

/// The `type` of the row in `flink_node` that holds the job's own settings.
const JOB_TYPE: &str = "job";

/// A JSON object whose values are kept as they were written.
type Config = std::collections::BTreeMap<String, crate::job::Verbatim>;
