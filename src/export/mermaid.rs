//! Mermaid's flowcharts.

use std::fmt::{self, Write};

use super::Direction;
use super::diagram::{Diagram, Escaped, written};

impl Diagram {
    /// The diagram as a Mermaid flowchart.
    pub fn mermaid(&self) -> String {
        written(&|out| self.write_mermaid(out))
    }

    fn write_mermaid(&self, out: &mut String) -> fmt::Result {
        writeln!(out, "flowchart {}", if self.direction == Direction::Right { "LR" } else { "TB" })?;
        for (index, card) in self.cards.iter().enumerate() {
            write!(out, "  n{index}")?;
            label(out, &mut card.lines.iter().map(|(_, text)| text))?;
            writeln!(out, "{}", if card.changed { ":::changed" } else { "" })?;
        }
        for (index, frame) in self.frames.iter().enumerate() {
            write!(out, "  subgraph f{index}")?;
            label(out, &mut [&frame.label].into_iter())?;
            frame.cards.iter().try_for_each(|card| write!(out, "\n    n{card}"))?;
            writeln!(out, "\n  end")?;
        }
        for link in &self.links {
            match link.label {
                "" => writeln!(out, "  n{} --> n{}", link.from, link.to)?,
                label => writeln!(out, "  n{} -->|{label}| n{}", link.from, link.to)?,
            }
        }
        write!(out, "  caption")?;
        label(out, &mut self.caption.iter())?;
        writeln!(out, "\n  style caption fill:none,stroke:none")?;
        if self.cards.iter().any(|card| card.changed) {
            writeln!(out, "  classDef changed stroke:#b45309,stroke-width:3px")?;
        }
        Ok(())
    }
}

fn label(out: &mut String, lines: &mut dyn Iterator<Item = &String>) -> fmt::Result {
    out.push_str("[\"");
    for (index, text) in lines.enumerate() {
        // Mermaid refuses an empty label.
        let text = if text.is_empty() { " " } else { text };
        write!(out, "{}{}", if index > 0 { "<br>" } else { "" }, Escaped { text, spell })?;
    }
    out.write_str("\"]")
}

/// A label may hold HTML, Markdown, formulas, icons and directives, so little punctuation is left as it is.
fn spell(c: char, f: &mut fmt::Formatter) -> fmt::Result {
    if c.is_ascii_punctuation() && !matches!(c, ',' | '/' | '\'') {
        return write!(f, "#{};", u32::from(c));
    }
    f.write_char(c)
}
