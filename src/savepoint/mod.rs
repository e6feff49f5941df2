//! Savepoints and checkpoints: reading a `_metadata` file, naming its entries, and redrawing its job.

mod ancestry;
mod cursor;
mod handles;
mod keyed_names;
mod label;
mod properties;
mod reader;
mod redraw;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use label::label;
pub use reader::{is_metadata, read};
pub use redraw::redraw;

use crate::OperatorId;

/// A file that can be read at any offset, so that the state in it need not be.
pub trait Source {
    /// Its size in bytes.
    fn length(&self) -> u64;

    /// Fills `buffer` from `offset` on, which stays within the length. False if that failed.
    fn fill(&mut self, offset: u64, buffer: &mut [u8]) -> bool;
}

impl Source for &[u8] {
    fn length(&self) -> u64 {
        self.len() as u64
    }

    fn fill(&mut self, offset: u64, buffer: &mut [u8]) -> bool {
        buffer.copy_from_slice(&self[offset as usize..][..buffer.len()]);
        true
    }
}

/// What a `_metadata` file says about a savepoint or a checkpoint. It holds none of the state itself.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", expecting = "what readSavepoint returns")]
pub struct Savepoint {
    /// The version of the file's format: 3 up to Flink 1.15, 4 up to 1.20, 5 in 2.0, and 6 from 2.1.
    pub metadata_version: u32,
    /// The number of the checkpoint.
    pub checkpoint_id: u64,
    /// Flink's name for the kind of snapshot: `Checkpoint`, `Savepoint`, `Suspend Savepoint` (stop) or
    /// `Terminate Savepoint` (stop with drain). It is recorded from Flink 1.16.
    pub snapshot_type: Option<String>,
    /// `CANONICAL` or `NATIVE`, for a savepoint from Flink 1.16.
    pub format_type: Option<String>,
    /// The names of the master hooks that stored state.
    pub master_states: Vec<String>,
    /// An entry for every operator, stateless ones included, sorted by ID.
    pub operators: Vec<SavepointEntry>,
}

/// What a savepoint holds for one operator.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SavepointEntry {
    /// The operator's generated ID.
    pub id: OperatorId,
    /// Its name: stored from Flink 2.0, or found in a job.
    pub name: Option<String>,
    /// Its uid: stored from Flink 2.0, or found in a job or a list of uids.
    pub uid: Option<String>,
    /// The id of its node, in the job that it was found in.
    pub node: Option<String>,
    /// Whether the name holds only if that job's assumptions do.
    pub name_is_assumed: bool,
    /// Where it stands in the job, in words, if it has no name and that could be worked out.
    pub description: Option<String>,
    /// The number of its subtasks.
    pub parallelism: i32,
    /// The number of its key groups.
    pub max_parallelism: i32,
    /// How many subtasks are listed. In a chain with no state at all, none is.
    pub listed_subtasks: u32,
    /// How many subtasks have a state handle, even an empty one.
    pub subtasks_with_state: u32,
    /// The size of its coordinator's state, if it has any.
    pub coordinator_state_bytes: Option<u64>,
    /// The size of all its state, in whichever files. A file that is shared counts each time.
    pub state_bytes: u64,
    /// How much of that is records that were in flight, in an unaligned checkpoint.
    pub in_flight_bytes: u64,
    /// Whether all its subtasks had finished.
    pub fully_finished: bool,
    /// How many of its subtasks had finished, unless all had.
    pub finished_subtasks: u32,
    /// Whether it has keyed state.
    pub keyed: bool,
    /// The names of its operator states.
    pub operator_state_names: Vec<String>,
    /// The names of its keyed states. Null when they are stored only in other files, or cannot be told.
    pub keyed_state_names: Option<Vec<String>>,
}

impl Savepoint {
    /// The index of each entry, by its ID.
    pub fn index(&self) -> FxHashMap<OperatorId, usize> {
        self.operators.iter().map(|entry| entry.id).zip(0..).collect()
    }
}

impl SavepointEntry {
    /// An entry with no state.
    pub fn empty(id: OperatorId, parallelism: i32, max_parallelism: i32) -> Self {
        Self {
            id,
            name: None,
            uid: None,
            node: None,
            name_is_assumed: false,
            description: None,
            parallelism,
            max_parallelism,
            listed_subtasks: 0,
            subtasks_with_state: 0,
            coordinator_state_bytes: None,
            state_bytes: 0,
            in_flight_bytes: 0,
            fully_finished: false,
            finished_subtasks: 0,
            keyed: false,
            operator_state_names: Vec::new(),
            keyed_state_names: Some(Vec::new()),
        }
    }

    /// What people can call the entry: its name, its uid, or else its ID.
    pub fn label(&self) -> String {
        self.name.clone().or_else(|| self.uid.clone()).unwrap_or_else(|| self.id.to_string())
    }

    /// Whether Flink refuses to drop the entry without `--allowNonRestoredState`.
    pub fn has_state(&self) -> bool {
        self.subtasks_with_state > 0 || self.coordinator_state_bytes.is_some()
    }
}
