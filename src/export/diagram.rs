//! Cards on a grid, frames around them and links between them.

use std::fmt;

use super::Direction;
use crate::layout::Cell;

/// A picture, in no format yet. Cards and frames are referred to by their index.
#[derive(Clone, Debug, Default)]
pub struct Diagram {
    /// What the picture shows, and what it takes for granted.
    pub(super) caption: Vec<String>,
    pub(super) direction: Direction,
    pub(super) cards: Vec<Card>,
    pub(super) frames: Vec<Frame>,
    pub(super) links: Vec<Link>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Card {
    pub cell: Cell,
    pub lines: Vec<(Tone, String)>,
    /// The id of the document node that the card leads to.
    pub node: Option<String>,
    /// Whether it shows an ID that the baseline does not have.
    pub changed: bool,
}

/// What a line of a card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Name,
    Id,
    Note,
    /// How an ID differs from the baseline's.
    Change,
}

/// A frame around cards that fill a rectangle of the grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    pub label: String,
    pub cards: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub from: usize,
    pub to: usize,
    /// Empty for none.
    pub label: &'static str,
}

impl Card {
    pub fn line(mut self, tone: Tone, text: impl Into<String>) -> Self {
        self.lines.push((tone, text.into()));
        self
    }
}

/// Text with each character as `spell` writes it. No format can hold every control character, so each is a space.
pub(super) struct Escaped<'a> {
    pub text: &'a str,
    pub spell: fn(char, &mut fmt::Formatter) -> fmt::Result,
}

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_text = |c: char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
        self.text.chars().try_for_each(|c| (self.spell)(if is_text(c) { c } else { ' ' }, f))
    }
}

/// What `write` writes.
pub(super) fn written(write: &dyn Fn(&mut String) -> fmt::Result) -> String {
    let mut text = String::new();
    write(&mut text).expect("a string takes any text");
    text
}
