//! How much text is read. Beyond this, a job could exhaust the 4 GiB that WebAssembly has.

use crate::{Error, Result};

/// The most bytes in the text of a job, a plan or a table.
pub const MOST_BYTES: usize = 100_000_000;

/// The most JSON objects, or rows of a table. A node and an edge are one each.
pub const MOST_ITEMS: usize = 1_000_000;

/// Refuses JSON, or text that holds some, if it is too large. Nothing is parsed to tell.
pub(crate) fn check(text: &str) -> Result<()> {
    check_items(text, b'{', "JSON objects")
}

/// The same for text in which each `mark` stands for one item.
pub(crate) fn check_items(text: &str, mark: u8, items: &str) -> Result<()> {
    let (limit, unit) = if text.len() > MOST_BYTES {
        (MOST_BYTES / 1_000_000, "MB")
    } else if text.len() > MOST_ITEMS && text.bytes().filter(|&byte| byte == mark).count() > MOST_ITEMS {
        (MOST_ITEMS, items)
    } else {
        return Ok(());
    };
    Err(Error::Import(format!(
        "the input is above the limit of {limit} {unit}; pass one job and nothing else"
    )))
}
