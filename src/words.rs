//! English for messages.

use std::fmt::Display;

/// "`a`, `b` and `c`". A long list ends in "and 12 more", so that a message stays a sentence.
pub fn list(names: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 6;
    let mut names = names.into_iter();
    let mut items: Vec<String> = names.by_ref().take(SHOWN).map(|name| format!("`{name}`")).collect();
    // Counting would make every name, of which there can be thousands.
    let left = match names.size_hint() {
        (least, Some(most)) if least == most => least,
        _ => names.count(),
    };
    match left {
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

/// "one operator", "12 operators".
pub fn count(count: usize, noun: &str) -> String {
    const NUMBERS: [&str; 5] = ["no", "one", "two", "three", "four"];
    let plural = if count > 1 { "s" } else { "" };
    match NUMBERS.get(count) {
        Some(number) => format!("{number} {noun}{plural}"),
        None => format!("{count} {noun}s"),
    }
}

/// The ordinal for an index: "first" for 0, "22nd" for 21.
pub fn ordinal(index: usize) -> String {
    let number = index + 1;
    let suffix = match (number % 10, number / 10 % 10) {
        (_, 1) | (0 | 4.., _) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        _ => "rd",
    };
    let word = ["first", "second", "third", "fourth", "fifth"].get(index);
    word.map_or_else(|| format!("{number}{suffix}"), |&word| word.into())
}

/// "512 B", "1.5 MiB".
pub fn bytes(bytes: u64) -> String {
    const UNITS: [&str; 5] = ["KiB", "MiB", "GiB", "TiB", "PiB"];
    let Some(unit) = (bytes.max(1).ilog2() as usize / 10).min(UNITS.len()).checked_sub(1) else {
        return format!("{bytes} B");
    };
    let tenths = ((bytes >> (10 * unit)) * 10 + 512) / 1024;
    format!("{}.{} {}", tenths / 10, tenths % 10, UNITS[unit])
}

/// An operator without a uid, by its place: "the first source, chained to one operator".
pub fn place(position: usize, behind: Option<&str>, chained_outputs: usize) -> String {
    let chained = match chained_outputs {
        0 => "with no chained output".into(),
        outputs => format!("chained to {}", count(outputs, "operator")),
    };
    match behind {
        None => format!("the {} source, {chained}", ordinal(position)),
        Some(inputs) => format!("the {} operator, behind {inputs}, {chained}", ordinal(position)),
    }
}

/// What JSON calls a variant of an enum.
pub fn keyword(variant: impl serde::Serialize) -> &'static str {
    serde_variant::to_variant_name(&variant).unwrap_or_default()
}

/// The first `most` runs of ASCII letters and digits in `name`, as `lower-case-words`, if it has any.
pub(crate) fn slug(name: &str, most: usize) -> Option<String> {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.take(most).collect();
    (!words.is_empty()).then(|| words.join("-").to_ascii_lowercase())
}
