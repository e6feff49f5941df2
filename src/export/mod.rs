//! Pictures of a job. Each view is first a [`Diagram`], which knows no format; a format knows no Flink.

mod diagram;
mod dot;
mod mermaid;
mod svg;
mod views;

use std::num::NonZeroU32;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use diagram::Diagram;

use crate::{Error, Job, Result};

/// A format for pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[tsify(rename = "ExportFormat")]
#[serde(rename_all = "camelCase")]
pub enum Format {
    /// An image that needs no style sheet, script or font.
    Svg,
    /// A Mermaid flowchart.
    Mermaid,
    /// Graphviz.
    Dot,
}

/// One of Flink's four graphs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(all(feature = "cli", not(target_arch = "wasm32")), derive(clap::ValueEnum))]
pub enum View {
    /// The StreamGraph: operators and their IDs, with a frame around each chain.
    #[default]
    Stream,
    /// The JobGraph: one vertex for each chain.
    Job,
    /// The ExecutionGraph: subtasks and their wiring.
    Execution,
    /// One possible placement of the subtasks in slots.
    Physical,
}

/// The way that records flow in a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(all(feature = "cli", not(target_arch = "wasm32")), derive(clap::ValueEnum))]
pub enum Direction {
    /// From left to right.
    #[default]
    Right,
    /// From top to bottom.
    Down,
}

/// The colours of an SVG.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(all(feature = "cli", not(target_arch = "wasm32")), derive(clap::ValueEnum))]
pub enum Theme {
    /// Dark on white.
    #[default]
    Light,
    /// Light on near black.
    Dark,
}

/// What to draw, and how.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct ExportOptions {
    /// Which graph. `stream` by default.
    pub view: View,
    /// Which way it runs. `right` by default.
    pub direction: Direction,
    /// The colours of an SVG. `light` by default.
    pub theme: Theme,
    /// An earlier version of the job. IDs that differ from its IDs are marked.
    #[tsify(type = "Job")]
    pub baseline: Option<Job>,
    /// For the physical view. 1 by default, as in Flink.
    #[tsify(type = "number")]
    pub slots_per_task_manager: Option<NonZeroU32>,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "svg" => Ok(Self::Svg),
            "mermaid" => Ok(Self::Mermaid),
            "dot" => Ok(Self::Dot),
            _ => {
                Err(Error::Argument(format!("{name:?} is not a format; use \"svg\", \"mermaid\" or \"dot\"")))
            }
        }
    }
}

/// Draws a job.
pub fn export(job: &Job, format: Format, options: &ExportOptions) -> Result<String> {
    let diagram = Diagram::of(job, options)?;
    Ok(match format {
        Format::Svg => diagram.svg(options.theme),
        Format::Mermaid => diagram.mermaid(),
        Format::Dot => diagram.dot(),
    })
}
