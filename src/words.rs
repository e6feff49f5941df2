//! English for messages.

use std::fmt::Display;

/// "`a`, `b` and `c`". A long list ends in "and 12 more", so that a message stays a sentence.
pub fn list(names: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 6;
    let mut names = names.into_iter();
    let mut items: Vec<String> = names.by_ref().take(SHOWN).map(|name| format!("`{name}`")).collect();
    match names.count() {
        0 => {}
        more => items.push(format!("{more} more")),
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => "nothing".into(),
    }
}

/// The form of a word that goes with `count`.
pub fn agree<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}
