//! The `_metadata` file, front to back. It has no index, so an unknown type code ends the reading.

use super::cursor::{Cursor, Read, decode};
use super::handles::Names;
use super::keyed_names::KeyedNames;
use super::{Savepoint, SavepointEntry, Source, properties};
use crate::{Error, OperatorId, Result};

const MAGIC: &[u8] = &[0x49, 0x60, 0x67, 0x2D];
const MASTER_STATE_MAGIC: [u8; 4] = [0xC9, 0x6B, 0x16, 0x96];

const OLDEST_VERSION: u32 = 3;
const WITH_PROPERTIES: u32 = 4;
const WITH_NAMES: u32 = 5;
const WITH_CHANNEL_CODES: u32 = 6;
const NEWEST_VERSION: u32 = 6;

/// Whether `bytes` start as a `_metadata` file does.
pub fn is_metadata(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// Reads the `_metadata` file of a savepoint or a checkpoint from Flink 1.13 to 2.3.
///
/// State that is inline is skipped, not fetched.
pub fn read(source: &mut dyn Source) -> Result<Savepoint> {
    let mut cursor = Cursor::new(source);
    let bytes = cursor.peek(cursor.left().min(MAGIC.len() as u64) as usize, "the magic number")?;
    if !is_metadata(bytes) {
        let problem = format!("is not one: expected the bytes 49 60 67 2d, but {}", what_it_is(bytes));
        return Err(Error::Metadata { offset: 0, problem });
    }
    cursor.skip(4, "the magic number")?;
    let version = cursor.count("the version")? as u32;
    if !(OLDEST_VERSION..=NEWEST_VERSION).contains(&version) {
        let writer = if version < OLDEST_VERSION { "a Flink before 1.11" } else { "a Flink after 2.3" };
        let problem =
            format!("has version {version}, from {writer}: expected {OLDEST_VERSION} to {NEWEST_VERSION}");
        return Err(Error::Metadata { offset: 4, problem });
    }
    Ok(savepoint(&mut cursor, version)?)
}

fn what_it_is(bytes: &[u8]) -> &'static str {
    match bytes {
        [] => "the file is empty, as it is while a savepoint is being written",
        [b'P', b'K', 3, 4, ..] | [0x1F, 0x8B, ..] => "this is an archive; unpack it",
        [b'c', b'r', b'c', 0, ..] => "this is a checksum; take the file named _metadata beside it",
        [b'{' | b'<', ..] => "this is text, such as a plan or a server's error page",
        _ => "this may be a data file; take the file named _metadata from the same folder",
    }
}

fn savepoint(cursor: &mut Cursor, version: u32) -> Read<Savepoint> {
    let checkpoint_id = cursor.size("the checkpoint ID")?;
    // Collecting results reserves nothing ahead, whatever the counts say.
    let master_states = (0..cursor.count("the number of master states")?).map(|_| master_state(cursor));
    let master_states = master_states.collect::<Read<_>>()?;
    let operators = (0..cursor.count("the number of operators")?).map(|_| operator(cursor, version));
    let mut operators: Vec<SavepointEntry> = operators.collect::<Read<_>>()?;
    crate::sort::by_key(&mut operators, |entry| entry.id);
    let properties = if version >= WITH_PROPERTIES { properties::read(cursor)? } else { Default::default() };
    if cursor.left() > 0 {
        let byte = cursor.u8("")?;
        return Err(cursor.unexpected(1, byte, "the end of the file"));
    }
    Ok(Savepoint {
        metadata_version: version,
        checkpoint_id,
        snapshot_type: properties.snapshot_type,
        format_type: properties.format_type,
        master_states,
        operators,
    })
}

/// The name of the hook.
fn master_state(cursor: &mut Cursor) -> Read<String> {
    const WHAT: &str = "a master state";
    match cursor.array(WHAT)? {
        MASTER_STATE_MAGIC => {}
        other => return Err(cursor.unexpected(4, i32::from_be_bytes(other), WHAT)),
    }
    cursor.skip(8, WHAT)?;
    let name = cursor.text("the name of a master hook")?;
    cursor.skip_bytes(WHAT).map(|_| name)
}

fn operator(cursor: &mut Cursor, version: u32) -> Read<SavepointEntry> {
    let mut text = |what| {
        let stored = if version >= WITH_NAMES { cursor.text(what)? } else { String::new() };
        Ok((!stored.is_empty()).then_some(stored))
    };
    let (name, uid) = (text("an operator's name")?, text("an operator's uid")?);
    let id = OperatorId::from_bytes(cursor.array("an operator ID")?);
    let (parallelism, max_parallelism) = (cursor.count("a parallelism")?, cursor.count("a max parallelism")?);
    let mut entry =
        SavepointEntry { name, uid, ..SavepointEntry::empty(id, parallelism as i32, max_parallelism as i32) };
    entry.coordinator_state_bytes = cursor.stream(None)?;
    entry.state_bytes = entry.coordinator_state_bytes.unwrap_or(0);

    let subtasks = cursor.i32("the number of subtasks")?;
    (entry.fully_finished, entry.listed_subtasks) = (subtasks < 0, subtasks.try_into().unwrap_or(0));
    let mut names = Names::default();
    for _ in 0..subtasks {
        if cursor.i32("the index of a subtask")? < 0 {
            entry.finished_subtasks += 1;
        } else {
            subtask(cursor, version, &mut entry, &mut names)?;
        }
    }
    entry.operator_state_names = sorted(names.operator.into_iter().collect());
    entry.keyed_state_names = names.keyed.into_names().map(sorted);
    Ok(entry)
}

fn subtask(cursor: &mut Cursor, version: u32, entry: &mut SavepointEntry, names: &mut Names) -> Read<()> {
    /// What JavaScript counts exactly. Only a damaged file gets there.
    const MOST_BYTES: u64 = (1 << 53) - 1;
    let add = |sum: u64, sizes: &[Option<u64>]| {
        sizes.iter().flatten().fold(sum, |a, &b| a.saturating_add(b)).min(MOST_BYTES)
    };

    let operator = [cursor.operator_state(names)?, cursor.operator_state(names)?];
    let keyed = [cursor.keyed_state(&mut names.keyed, 0)?, cursor.keyed_state(&mut KeyedNames::none(), 0)?];
    let has_codes = version >= WITH_CHANNEL_CODES;
    let in_flight = [cursor.channel_state(has_codes)?, cursor.channel_state(has_codes)?];

    let all = [operator, keyed, in_flight];
    entry.subtasks_with_state += u32::from(all != [[None; 2]; 3]);
    entry.state_bytes = add(entry.state_bytes, all.as_flattened());
    entry.in_flight_bytes = add(entry.in_flight_bytes, &in_flight);
    entry.keyed |= keyed != [None; 2];
    Ok(())
}

fn sorted(names: Vec<Vec<u8>>) -> Vec<String> {
    let mut names: Vec<String> = names.iter().map(|name| decode(name)).collect();
    crate::sort::ascending(&mut names);
    names.dedup();
    names
}
