//! The names of keyed states.
//!
//! No field of `_metadata` holds them. They are in a header in front of the state itself, and so can be
//! read only where that is inline. The header cannot be walked, since it holds serializer snapshots of no
//! stated length, so the names are found by what follows each. The header's own count checks the result.

use super::cursor::{Cursor, Read};

/// What follows the name of an ordinary state, of one of the asynchronous API, and of a timer queue.
const AFTER_NAME: [&[u8]; 3] = [
    b"\0\0\0\0\0\0\0\x01\0\x10KEYED_STATE_TYPE",
    b"\0\0\0\x04\0\0\0\x01\0\x10KEYED_STATE_TYPE",
    b"\0\0\0\x03\0\0\0\0\0\0\0\x01\0\x10VALUE_SERIALIZER",
];
const HEADER_VERSION: &[u8] = b"\0\0\0\x06";
/// How far into the state a header is looked for, first and at most.
const HEADER_LENGTHS: [u64; 2] = [1 << 12, 1 << 20];

/// The names that the headers of one operator's subtasks hold.
#[derive(Default)]
pub struct KeyedNames {
    names: Vec<Vec<u8>>,
    /// The last header, up to its last name. Subtasks mostly have the same one.
    last_header: Vec<u8>,
    is_incomplete: bool,
}

impl KeyedNames {
    /// For state that has no header.
    pub fn none() -> Self {
        Self { is_incomplete: true, ..Self::default() }
    }

    /// Takes in the `size` bytes of a subtask's state that `cursor` stands before.
    pub fn read(&mut self, cursor: &mut Cursor, size: u64) -> Read<()> {
        const WHAT: &str = "inline state";
        let known = self.last_header.len();
        if self.is_incomplete
            || (1..=size).contains(&(known as u64)) && cursor.peek(known, WHAT)? == self.last_header
        {
            return Ok(());
        }
        for length in HEADER_LENGTHS {
            if let Some(header) = header(cursor.peek(size.min(length) as usize, WHAT)?, &mut self.names) {
                self.last_header = header.into();
                return Ok(());
            }
        }
        self.miss();
        Ok(())
    }

    /// Records that some state is in another file.
    pub fn miss(&mut self) {
        self.is_incomplete = true;
    }

    /// All the names, or None if some may be missing.
    pub fn into_names(self) -> Option<Vec<Vec<u8>>> {
        (!self.is_incomplete).then_some(self.names)
    }
}

/// Adds the names in the header of `state`, and returns it up to the last of them.
fn header<'a>(state: &'a [u8], names: &mut Vec<Vec<u8>>) -> Option<&'a [u8]> {
    state.strip_prefix(HEADER_VERSION)?;
    let u16_before = |at: usize| Some(usize::from(u16::from_be_bytes(*state[..at].last_chunk()?)));
    let mut missing = None;
    // Each marker ends in a string of sixteen bytes, and so has that length in it.
    for at in (0..state.len()).filter(|&at| state[at] == 0x10) {
        let Some(through) = state.get(..at + 17) else { break };
        let Some(front) = AFTER_NAME.iter().find_map(|marker| through.strip_suffix(*marker)) else {
            continue;
        };
        let length =
            (1..front.len().min(1 << 16)).find(|&length| u16_before(front.len() - length) == Some(length))?;
        let start = front.len() - length;
        names.push(front[start..].into());
        // The number of states stands in front of the first.
        let left = missing.or_else(|| u16_before(start - 2))?.checked_sub(1)?;
        if left == 0 {
            return Some(through);
        }
        missing = Some(left);
    }
    None
}
