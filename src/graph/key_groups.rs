//! How Flink spreads keys over subtasks: `KeyGroupRangeAssignment`.

use super::MAX_PARALLELISM_LIMIT;

/// The max parallelism that Flink gives a vertex that configures none, when it first runs with this
/// parallelism: one and a half times that, rounded up to a power of two, from 128 to 32768.
pub fn default_max_parallelism(parallelism: i32) -> i32 {
    let parallelism = parallelism.clamp(1, MAX_PARALLELISM_LIMIT).cast_unsigned();
    (parallelism + parallelism / 2).next_power_of_two().cast_signed().clamp(128, MAX_PARALLELISM_LIMIT)
}

/// The first key group of a subtask. Its last is the one before the next subtask's first.
pub fn first_key_group(subtask: u32, parallelism: u32, max_parallelism: u32) -> u32 {
    (u64::from(subtask) * u64::from(max_parallelism)).div_ceil(parallelism.into()) as u32
}
