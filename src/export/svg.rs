//! SVG that stands alone. Colours are attributes, which a page that inlines it can override by class.

use std::fmt::{self, Write};

use super::diagram::{Card, Diagram, Escaped, Frame, Link, Tone, written};
use super::{Direction, Theme};
use crate::layout::Cell;

const LINE_HEIGHT: i64 = 17;
/// From a card's border to its text.
const PADDING: i64 = 10;
/// From a frame to its cards.
const INSET: i64 = 9;
/// The width of a Latin letter, on the generous side, since the reader's font is not known.
const LETTER: i64 = 7;
/// The letters that a card has room for at most: an ID, and a little.
const WIDEST_CARD: i64 = 34;
const MARGIN: i64 = 18;
const ARROW: i64 = 7;

struct Palette {
    page: &'static str,
    frame: &'static str,
    line: &'static str,
    name: &'static str,
    id: &'static str,
    note: &'static str,
    change: &'static str,
}

impl Theme {
    fn palette(self) -> Palette {
        let [page, frame, line, name, id, note, change] = match self {
            Self::Light => ["#ffffff", "#eef2f7", "#8592a3", "#17202c", "#0b5cad", "#535f70", "#a84a00"],
            Self::Dark => ["#12161c", "#212934", "#728094", "#e8edf4", "#7fbcff", "#a3afbf", "#ffb266"],
        };
        Palette { page, frame, line, name, id, note, change }
    }
}

#[derive(Clone, Copy)]
struct Point {
    x: i64,
    y: i64,
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

/// The way of a link, with `x` along the flow and `y` across it.
struct Route {
    from: Point,
    /// A link that passes other columns runs between two rows, where no card can be.
    lane: Option<[Point; 2]>,
    to: Point,
}

/// A diagram with its measures.
struct Sheet<'a> {
    diagram: &'a Diagram,
    palette: Palette,
    card: Point,
    gap: Point,
    /// The room above a card for the label of a frame.
    label: i64,
}

impl Diagram {
    /// The diagram as an SVG image.
    pub fn svg(&self, theme: Theme) -> String {
        let lines = self.cards.iter().map(|card| card.lines.len()).max().unwrap_or(0) as i64;
        let mut letters = 18;
        self.cards
            .iter()
            .flat_map(|card| &card.lines)
            .for_each(|(_, text)| letters = letters.max(width(text)));
        self.frames.iter().for_each(|frame| letters = letters.max(width(&frame.label)));
        let letters = letters.min(WIDEST_CARD);
        let card = Point { x: letters * LETTER + 2 * PADDING, y: lines * LINE_HEIGHT + 14 };
        let label = if self.frames.iter().any(|frame| !frame.label.is_empty()) { LINE_HEIGHT } else { 0 };
        let gap = match self.direction {
            Direction::Right if self.links.is_empty() => Point { x: 36, y: 12 },
            Direction::Right => Point { x: 96, y: 28 + label },
            Direction::Down if self.links.is_empty() => Point { x: 12, y: 32 + label },
            Direction::Down => Point { x: 30, y: 54 + 2 * label },
        };
        let sheet = Sheet { diagram: self, palette: theme.palette(), card, gap, label };
        written(&|out| sheet.write(out))
    }
}

impl Sheet<'_> {
    /// Turns "along the flow, across it" into "x, y", and back.
    fn turn(&self, x: i64, y: i64) -> Point {
        if self.diagram.direction == Direction::Right { Point { x, y } } else { Point { x: y, y: x } }
    }

    /// The top left corner of a card.
    fn corner(&self, cell: Cell) -> Point {
        let Point { x, y } = self.turn(cell.column as i64, cell.row as i64);
        Point {
            x: MARGIN + x * (self.card.x + self.gap.x),
            y: MARGIN + self.label + y * (self.card.y + self.gap.y),
        }
    }

    /// The bottom right corner of the rectangle around some cards.
    fn far_corner(&self, cards: &mut dyn Iterator<Item = &Card>) -> Point {
        let farther = |far: Cell, card: &Card| Cell {
            column: far.column.max(card.cell.column),
            row: far.row.max(card.cell.row),
        };
        let Point { x, y } = self.corner(cards.fold(Cell::default(), farther));
        Point { x: x + self.card.x, y: y + self.card.y }
    }

    fn write(&self, out: &mut String) -> fmt::Result {
        let Diagram { caption, cards, frames, links, .. } = self.diagram;
        let Palette { page, line, .. } = self.palette;
        let far = self.far_corner(&mut cards.iter());
        let width = (far.x + MARGIN).max(340);
        let letters = (width - 2 * MARGIN) / (LETTER - 1);
        let caption_lines: Vec<&str> = caption.iter().flat_map(|text| wrap(text, letters)).collect();
        let caption_top = far.y + MARGIN + self.label / 2;
        let height = caption_top + caption_lines.len() as i64 * LINE_HEIGHT + 12;
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"system-ui, Helvetica, Arial, sans-serif\" font-size=\"11\">\n\
             <title>{}</title>\n<rect class=\"page\" width=\"{width}\" height=\"{height}\" fill=\"{page}\"/>",
            xml(&caption[0])
        )?;
        frames.iter().try_for_each(|frame| self.frame(out, frame))?;
        writeln!(out, "<g class=\"links\" fill=\"none\" stroke=\"{line}\" stroke-width=\"1.25\">")?;
        links.iter().try_for_each(|link| self.link(out, link))?;
        writeln!(out, "</g>")?;
        self.labels(out)?;
        cards.iter().try_for_each(|card| self.card(out, card))?;
        for (text, nth) in caption_lines.into_iter().zip(1..) {
            self.text(
                out,
                Point { x: MARGIN, y: caption_top + nth * LINE_HEIGHT },
                Tone::Note,
                text,
                letters,
            )?;
        }
        writeln!(out, "</svg>")
    }

    fn frame(&self, out: &mut String, frame: &Frame) -> fmt::Result {
        let (near, far) = self.bounds(frame);
        rectangle(out, "frame", near, Point { x: far.x - near.x, y: far.y - near.y })?;
        writeln!(out, " rx=\"12\" fill=\"{}\"/>", self.palette.frame)
    }

    fn bounds(&self, frame: &Frame) -> (Point, Point) {
        let cards = &self.diagram.cards;
        let near = self.corner(cards[frame.cards[0]].cell);
        let far = self.far_corner(&mut frame.cards.iter().map(|&card| &cards[card]));
        (
            Point { x: near.x - INSET, y: near.y - INSET - self.label },
            Point { x: far.x + INSET, y: far.y + INSET },
        )
    }

    fn route(&self, link: &Link) -> Route {
        let (size, gap) = (self.turn(self.card.x, self.card.y), self.turn(self.gap.x, self.gap.y));
        let [from, to] = [link.from, link.to].map(|card| {
            let Point { x, y } = self.corner(self.diagram.cards[card].cell);
            let Point { x, y } = self.turn(x, y);
            Point { x, y: y + size.y / 2 }
        });
        let from = Point { x: from.x + size.x, ..from };
        let aside = size.y / 2 + INSET + 5;
        let y = if to.y < from.y { from.y + aside - size.y - gap.y } else { from.y + aside };
        let lane = [Point { x: from.x + gap.x, y }, Point { x: to.x - gap.x, y }];
        Route { from, lane: (to.x - from.x != gap.x).then_some(lane), to }
    }

    fn link(&self, out: &mut String, link: &Link) -> fmt::Result {
        let bend = |out: &mut String, from: Point, to: Point| {
            let middle = (from.x + to.x) / 2;
            write!(
                out,
                "C{} {} {}",
                self.turn(middle, from.y),
                self.turn(middle, to.y),
                self.turn(to.x, to.y)
            )
        };
        let Route { mut from, lane, to } = self.route(link);
        write!(out, "<path d=\"M{}", self.turn(from.x, from.y))?;
        if let Some([start, end]) = lane {
            bend(out, from, start)?;
            write!(out, "L{}", self.turn(end.x, end.y))?;
            from = end;
        }
        bend(out, from, Point { x: to.x - ARROW, ..to })?;
        let (back, forth) = (self.turn(-ARROW + 1, -4), self.turn(-ARROW + 1, 4));
        writeln!(out, "l{}m{back}l{}l{forth}\"/>", self.turn(ARROW - 1, 0), self.turn(ARROW - 1, 4))
    }

    /// The labels of frames and links, on a patch of their background so that no link runs through them.
    fn labels(&self, out: &mut String) -> fmt::Result {
        let Palette { page, frame: patch, .. } = self.palette;
        writeln!(
            out,
            "<g class=\"frame-labels\" stroke=\"{patch}\" stroke-width=\"5\" paint-order=\"stroke\">"
        )?;
        for frame in self.diagram.frames.iter().filter(|frame| !frame.label.is_empty()) {
            let (near, far) = self.bounds(frame);
            let letters = (far.x - near.x - 2 * INSET - PADDING) / LETTER;
            self.text(
                out,
                Point { x: near.x + INSET, y: near.y + LINE_HEIGHT },
                Tone::Name,
                &frame.label,
                letters,
            )?;
        }
        writeln!(
            out,
            "</g>\n<g class=\"link-labels\" stroke=\"{page}\" stroke-width=\"5\" paint-order=\"stroke\" \
             text-anchor=\"middle\" font-size=\"10\">"
        )?;
        for link in self.diagram.links.iter().filter(|link| !link.label.is_empty()) {
            let Route { from, lane, to } = self.route(link);
            let from = lane.map_or(from, |[_, end]| end);
            let Point { x, y } = self.turn((from.x + to.x) / 2, (from.y + to.y) / 2);
            let lift = if self.diagram.direction == Direction::Down { self.label / 2 } else { 0 };
            self.text(out, Point { x, y: y + 3 - lift }, Tone::Note, link.label, WIDEST_CARD)?;
        }
        writeln!(out, "</g>")
    }

    fn card(&self, out: &mut String, card: &Card) -> fmt::Result {
        let Palette { page, line, change, .. } = self.palette;
        let corner = self.corner(card.cell);
        write!(out, "<g class=\"card{}\"", if card.changed { " changed" } else { "" })?;
        if let Some(node) = &card.node {
            write!(out, " data-node=\"{}\"", xml(node))?;
        }
        out.push('>');
        rectangle(out, "box", corner, self.card)?;
        let (stroke, thickness) = if card.changed { (change, 2) } else { (line, 1) };
        writeln!(out, " rx=\"7\" fill=\"{page}\" stroke=\"{stroke}\" stroke-width=\"{thickness}\"/>")?;
        let top = corner.y + (self.card.y - card.lines.len() as i64 * LINE_HEIGHT) / 2 - 4;
        for ((tone, text), nth) in card.lines.iter().zip(1..) {
            let at = Point { x: corner.x + PADDING, y: top + nth * LINE_HEIGHT };
            self.text(out, at, *tone, text, (self.card.x - 2 * PADDING) / LETTER)?;
        }
        writeln!(out, "</g>")
    }

    /// One line. What is longer than `letters` is cut, and shown whole under the pointer.
    fn text(&self, out: &mut String, at: Point, tone: Tone, text: &str, letters: i64) -> fmt::Result {
        const MONOSPACE: &str = " font-family=\"ui-monospace, Menlo, Consolas, monospace\"";
        let (class, colour, font) = match tone {
            Tone::Name => ("name", self.palette.name, " font-size=\"12\" font-weight=\"600\""),
            Tone::Id => ("id", self.palette.id, MONOSPACE),
            Tone::Note => ("note", self.palette.note, ""),
            Tone::Change => ("change", self.palette.change, " font-size=\"10\""),
        };
        write!(out, "<text class=\"{class}\" x=\"{}\" y=\"{}\" fill=\"{colour}\"{font}>", at.x, at.y)?;
        let is_small = matches!(tone, Tone::Note | Tone::Change);
        let letters = if is_small { letters + letters / 8 } else { letters };
        if width(text) > letters {
            write!(out, "{}…<title>{}</title>", xml(start_of(text, letters - 2)), xml(text))?;
        } else {
            write!(out, "{}", xml(text))?;
        }
        writeln!(out, "</text>")
    }
}

/// Opens a `rect` element.
fn rectangle(out: &mut String, class: &str, corner: Point, size: Point) -> fmt::Result {
    let (Point { x, y }, Point { x: width, y: height }) = (corner, size);
    write!(out, "<rect class=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"")
}

/// In Latin letters. East Asian characters and emoji take two.
fn width(text: &str) -> i64 {
    text.chars().map(letter_width).sum()
}

fn letter_width(c: char) -> i64 {
    1 + i64::from(c >= '\u{2e80}')
}

/// As much of `text` as fits in the width of `letters`.
fn start_of(text: &str, mut letters: i64) -> &str {
    let overflows = |c| {
        letters -= letter_width(c);
        letters < 0
    };
    &text[..text.find(overflows).unwrap_or(text.len())]
}

/// Lines of at most `letters`, broken at a space where there is one.
fn wrap(mut text: &str, letters: i64) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let fitting = start_of(text, letters);
        let space = fitting.rfind(' ').filter(|_| fitting.len() < text.len());
        let line;
        (line, text) = text.split_at(space.map_or(fitting.len(), |space| space + 1));
        (!line.is_empty()).then_some(line)
    })
}

fn xml(text: &str) -> Escaped<'_> {
    let spell = |c, f: &mut fmt::Formatter| match c {
        '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(c)),
        _ => f.write_char(c),
    };
    Escaped { text, spell }
}
