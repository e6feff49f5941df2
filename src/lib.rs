//! Apache Flink's operator IDs, bit for bit, with no JVM.
//!
//! Flink ties saved state to operator IDs, and derives those from the shape of the job. This crate
//! takes a [`Job`], written by hand or [imported](import()) from what Flink prints, and goes the way
//! that Flink 1.13 to 2.3 go in streaming mode: declaration order, StreamGraph, chaining, hashing,
//! JobGraph.
//!
//! ```
//! let job: flink_opid::Job = r#"{
//!     "format": 1, "flink": "1.20", "parallelism": 2,
//!     "nodes": [{"id": "orders", "kind": "source"}, {"id": "out", "kind": "sink"}],
//!     "edges": [{"from": "orders", "to": "out"}]
//! }"#.parse()?;
//! let source = &flink_opid::analyze(&job).operators[0];
//! assert_eq!(source.id, Some("cbc357ccb763df2852fee8c4fc7d55f2".parse()?));
//! # Ok::<(), flink_opid::Error>(())
//! ```
//!
//! A problem in a job is a [`Diagnostic`], and an ID that it puts in doubt is withheld. Only input
//! that cannot be used at all is an [`Error`]. The library does no I/O.

pub mod analysis;
pub mod assemble;
pub mod canvas;
pub mod diagnostic;
mod error;
pub mod evidence;
pub mod execution;
pub mod export;
pub mod flink;
pub mod graph;
mod id;
pub mod import;
mod java;
pub mod job;
mod json;
pub mod layout;
pub mod limits;
pub mod restore;
pub mod savepoint;
mod sort;
pub mod tables;
mod unhash;
#[cfg(target_arch = "wasm32")]
mod wasm;
pub mod which;
pub mod words;

pub use analysis::{Analysis, Explanation, analyze, explain};
pub use assemble::assemble;
pub use diagnostic::Diagnostic;
pub use error::{Error, Result};
pub use execution::execution;
pub use export::export;
pub use flink::Release;
pub use id::OperatorId;
pub use import::{ImportOptions, import};
pub use job::Job;
pub use savepoint::Savepoint;
pub use which::which;
