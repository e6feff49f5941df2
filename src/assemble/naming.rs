//! Java identifiers for users' names. They are ASCII, so no name can be more than a name.

use rustc_hash::FxHashSet;

/// Java's own words, and the variables that the templates use.
const RESERVED: &str = "abstract assert boolean break byte case catch char class const continue default do double else \
    enum extends false final finally float for goto if implements import instanceof int interface long native new null \
    package private protected public record return short static strictfp super switch synchronized this throw throws \
    transient true try var void volatile while yield \
    args collector config env in n other out statement that timestamp";

/// Hands out identifiers that differ, even where a file system ignores case.
#[derive(Default)]
pub struct Names(FxHashSet<String>);

impl Names {
    /// `orderTotal` for `order total`, `order_total` or `ORDER_TOTAL`. A name with no ASCII letters becomes `fallback`.
    pub fn variable(&mut self, name: &str, fallback: &str) -> String {
        let mut camel = String::new();
        for word in name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
            let is_shouted = !word.contains(|c: char| c.is_ascii_lowercase());
            camel += &capitalized(&if is_shouted { word.to_ascii_lowercase() } else { word.into() });
        }
        camel.truncate(60);
        let mut stem = match camel.split_at_checked(1) {
            Some((first, rest)) if !first.starts_with(|c: char| c.is_ascii_digit()) => {
                first.to_ascii_lowercase() + rest
            }
            _ => format!("{fallback}{camel}"),
        };
        if RESERVED.split(' ').any(|word| word == stem) {
            stem += &capitalized(fallback);
        }
        let numbered = (2..).map(|number: usize| format!("{stem}{number}"));
        [stem.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| self.0.insert(name.to_ascii_lowercase()))
            .expect("the numbers do not run out")
    }
}

pub fn capitalized(word: &str) -> String {
    let (first, rest) = word.split_at(word.len().min(1));
    first.to_ascii_uppercase() + rest
}

/// `LARGE_ORDERS` for `largeOrders`.
pub fn constant(variable: &str) -> String {
    variable
        .chars()
        .flat_map(|c| [c.is_ascii_uppercase().then_some('_'), Some(c.to_ascii_uppercase())])
        .flatten()
        .collect()
}
