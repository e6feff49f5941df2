//! Graphviz's DOT.

use std::fmt::{self, Write};

use super::Direction;
use super::diagram::{Diagram, Escaped, written};

impl Diagram {
    /// The diagram for Graphviz.
    pub fn dot(&self) -> String {
        written(&|out| self.write_dot(out))
    }

    fn write_dot(&self, out: &mut String) -> fmt::Result {
        let rankdir = if self.direction == Direction::Right { "LR" } else { "TB" };
        write!(out, "digraph job {{\n  graph [rankdir={rankdir}, fontname=Helvetica, fontsize=11, label=")?;
        label(out, &mut self.caption.iter())?;
        writeln!(out, "];\n  node [shape=box, style=rounded, fontname=Helvetica, fontsize=11];")?;
        writeln!(out, "  edge [fontname=Helvetica, fontsize=9];")?;
        for (index, card) in self.cards.iter().enumerate() {
            write!(out, "  n{index} [label=")?;
            label(out, &mut card.lines.iter().map(|(_, text)| text))?;
            writeln!(out, "{}];", if card.changed { ", color=darkorange3, penwidth=2" } else { "" })?;
        }
        for (index, frame) in self.frames.iter().enumerate() {
            write!(out, "  subgraph cluster{index} {{ style=\"rounded,dashed\"; label=")?;
            label(out, &mut [&frame.label].into_iter())?;
            frame.cards.iter().try_for_each(|card| write!(out, "; n{card}"))?;
            writeln!(out, " }}")?;
        }
        for link in &self.links {
            write!(out, "  n{} -> n{}", link.from, link.to)?;
            if !link.label.is_empty() {
                write!(out, " [label=\"{}\"]", link.label)?;
            }
            writeln!(out, ";")?;
        }
        writeln!(out, "}}")
    }
}

fn label(out: &mut String, lines: &mut dyn Iterator<Item = &String>) -> fmt::Result {
    out.push('"');
    for (index, text) in lines.enumerate() {
        write!(out, "{}{}", if index > 0 { "\\n" } else { "" }, Escaped { text, spell })?;
    }
    out.write_char('"')
}

/// In a label, Graphviz gives meaning to backslashes and to HTML's entities.
fn spell(c: char, f: &mut fmt::Formatter) -> fmt::Result {
    match c {
        '"' | '\\' => write!(f, "\\{c}"),
        '&' => f.write_str("&amp;"),
        _ => f.write_char(c),
    }
}
