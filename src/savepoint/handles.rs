//! State handles: where a subtask's state is, and how large.
//!
//! Flink added type codes without raising the file's version, so every code is accepted in every version.

use rustc_hash::FxHashSet;

use super::cursor::{Cursor, Read};
use super::keyed_names::KeyedNames;

/// Handles hold handles, but Flink nests them no deeper than this.
const DEEPEST: u8 = 4;

/// The names of the states that an operator's handles mention.
#[derive(Default)]
pub struct Names {
    pub operator: FxHashSet<Vec<u8>>,
    pub keyed: KeyedNames,
}

impl Cursor<'_> {
    /// The size of some bytes of state, if there are any. If they are keyed state, `names` is shown their start.
    pub fn stream(&mut self, names: Option<&mut KeyedNames>) -> Read<Option<u64>> {
        const CODE: &str = "the type code of a stream handle";
        const INLINE: &str = "inline state";
        loop {
            let size = match self.u8(CODE)? {
                0 => return Ok(None),
                1 => {
                    self.utf("the name of inline state")?;
                    let size = self.count(INLINE)?;
                    names.map(|names| names.read(self, size)).transpose()?;
                    return self.skip(size, INLINE).map(|()| Some(size));
                }
                2 => {
                    let size = self.size("the size of a file")?;
                    self.utf("the path of a file").map(|_| size)?
                }
                // Key groups, around another stream.
                3 => {
                    self.skip_key_group_offsets()?;
                    continue;
                }
                6 => {
                    self.utf("the name of a file")?;
                    self.size("the size of a file")?
                }
                15 => {
                    self.skip(8, "the start of a file segment")?;
                    let size = self.size("the size of a file segment")?;
                    self.skip(4, "the scope of a file segment")?;
                    self.utf("the path of a merged file")?;
                    self.utf("the ID of a file segment").map(|_| size)?
                }
                16 => 0,
                code => return Err(self.unexpected(1, code, CODE)),
            };
            names.map(KeyedNames::miss);
            return Ok(Some(size));
        }
    }

    fn stream_size(&mut self) -> Read<u64> {
        Ok(self.stream(None)?.unwrap_or(0))
    }

    fn skip_key_group_offsets(&mut self) -> Read<()> {
        self.skip(4, "the first key group")?;
        self.skip_offsets("the offsets of key groups")
    }

    /// Adds up a list whose items are never empty, so that a wrong count soon meets the end of the file.
    fn sum(&mut self, what: &'static str, mut item: impl FnMut(&mut Self) -> Read<u64>) -> Read<u64> {
        (0..self.count(what)?).try_fold(0, |sum: u64, _| Ok(sum.saturating_add(item(self)?)))
    }

    /// The size of managed or raw operator state, if there is any.
    pub fn operator_state(&mut self, names: &mut Names) -> Read<Option<u64>> {
        const CODE: &str = "the type code of an operator state handle";
        if self.i32("whether there is operator state")? == 0 {
            return Ok(None);
        }
        let is_merged = match self.u8(CODE)? {
            0 => return Ok(None),
            4 => false,
            17 => true,
            code => return Err(self.unexpected(1, code, CODE)),
        };
        for _ in 0..self.count("the number of operator states")? {
            let name = self.utf("the name of an operator state")?;
            if !names.operator.contains(name) {
                names.operator.insert(name.into());
            }
            self.u8("the mode of an operator state")?;
            self.skip_offsets("the offsets of an operator state")?;
        }
        if is_merged {
            self.utf("a task's directory")?;
            self.utf("the shared directory")?;
            self.u8("whether operator state is empty")?;
        }
        self.stream_size().map(Some)
    }

    /// The size of keyed state, if there is any. Raw keyed state has no names.
    pub fn keyed_state(&mut self, names: &mut KeyedNames, depth: u8) -> Read<Option<u64>> {
        const CODE: &str = "the type code of a keyed state handle";
        const HANDLE_ID: &str = "the ID of a keyed state handle";
        const RANGE: &str = "a range of key groups";
        let code = self.u8(CODE)?;
        let size = match code {
            0 => return Ok(None),
            // One stream for all key groups.
            3 | 7 | 12 => {
                self.skip_key_group_offsets()?;
                self.stream(Some(names))?.unwrap_or(0)
            }
            // The files of RocksDB or ForSt.
            5 | 11 => {
                self.skip(8, "a checkpoint ID")?;
                self.utf("the ID of a state backend")?;
                self.skip(if code == 11 { 16 } else { 8 }, RANGE)?;
                let meta = self.stream(Some(names))?.unwrap_or(0);
                let file = |cursor: &mut Self| {
                    cursor.utf("the local name of a file").map(drop).and_then(|()| cursor.stream_size())
                };
                let shared = self.sum("the number of shared files", file)?;
                self.sum("the number of private files", file)?.saturating_add(shared).saturating_add(meta)
            }
            // The changelog backend: materialized state, and the changes since.
            8 | 14 if depth < DEEPEST => {
                self.skip(16, RANGE)?;
                let mut inner = |cursor: &mut Self| Ok(cursor.keyed_state(names, depth + 1)?.unwrap_or(0));
                let materialized = self.sum("the number of materialized handles", &mut inner)?;
                let changes = self.sum("the number of changelog handles", &mut inner)?;
                self.skip(if code == 14 { 16 } else { 8 }, "a materialization ID")?;
                materialized.saturating_add(changes)
            }
            // Changes held inline. They, like those in files, can bring states that no header names.
            9 => {
                names.miss();
                self.skip(24, RANGE)?;
                self.sum("the number of changes", |cursor| {
                    cursor.skip(4, "the key group of a change")?;
                    cursor.skip_bytes("a change")
                })?
            }
            10 | 13 => {
                names.miss();
                self.skip(8, RANGE)?;
                self.sum("the number of changelog files", |cursor| {
                    cursor.skip(8, "an offset").and_then(|_| cursor.stream_size())
                })?;
                let size = self.size("the size of a changelog")?;
                self.skip(8, "the checkpointed size of a changelog").map(|_| size)?
            }
            _ => return Err(self.unexpected(1, code, CODE)),
        };
        if !matches!(code, 3 | 5 | 7) {
            self.utf(HANDLE_ID)?;
        }
        if code == 13 {
            self.utf("the name of a changelog storage")?;
        }
        Ok(Some(size))
    }

    /// The size of the records in flight on a subtask's inputs or outputs, if it has a handle for any.
    pub fn channel_state(&mut self, has_codes: bool) -> Read<Option<u64>> {
        const CODE: &str = "the type code of a channel state handle";
        const SIZE: &str = "the size of channel state";
        let mut total = None;
        for _ in 0..self.count("the number of channel state handles")? {
            let size = match if has_codes { self.u8(CODE)? } else { 1 } {
                1 | 2 => {
                    self.skip(12, "the indices of a channel")?;
                    self.skip_offsets("the offsets of channel state")?;
                    let size = self.size(SIZE)?;
                    self.stream(None).map(|_| size)?
                }
                3 | 4 => {
                    self.skip(4, "the index of a subtask")?;
                    let size = self.size(SIZE)?;
                    self.stream(None)?;
                    self.skip_bytes("a table of channels").map(|_| size)?
                }
                code => return Err(self.unexpected(1, code, CODE)),
            };
            total = Some(size.saturating_add(total.unwrap_or(0)));
        }
        Ok(total)
    }
}
