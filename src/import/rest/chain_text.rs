//! Reads the operators of a chain from the text that describes it.

use super::entities::unescape;

/// An operator of a chain. A chain lists each one after its parent, and siblings in out-edge order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub text: String,
    /// The index of the operator that it is chained to. The head has none.
    pub parent: Option<usize>,
}

/// Reads a vertex's `description`, which is a tree from Flink 1.15 and a cascade before, or on request.
pub fn description(html: &str) -> Vec<Member> {
    match html.strip_suffix("<br/>") {
        Some(lines) => tree(lines),
        None => cascade(&unescape(&html.replace("<br/>", "\n"))),
    }
}

/// One operator a line, after `:- ` or `+- ` and three characters for each level above.
fn tree(html: &str) -> Vec<Member> {
    let mut members: Vec<Member> = Vec::new();
    let mut ancestors = Vec::new();
    for line in html.split("<br/>") {
        let is_indent = |step: &&[u8]| matches!(*step, b":  " | b"   ");
        let depth = line.as_bytes().chunks(3).take_while(is_indent).count();
        let child = [":- ", "+- "].iter().find_map(|branch| line[depth * 3..].strip_prefix(branch));
        match (child.zip(ancestors.get(depth).copied()), members.last_mut()) {
            (Some((text, parent)), _) => {
                ancestors.truncate(depth + 1);
                ancestors.push(members.len());
                members.push(Member { text: unescape(text), parent: Some(parent) });
            }
            // A description can have line breaks of its own.
            (None, Some(last)) => last.text.extend(["\n", &unescape(line)]),
            (None, None) => {
                ancestors.push(0);
                members.push(Member { text: unescape(line), parent: None });
            }
        }
    }
    members
}

/// `A -> B -> (C, D -> E)`, where the operators' own texts hold brackets, commas and SQL literals.
pub fn cascade(mut rest: &str) -> Vec<Member> {
    let mut members = Vec::new();
    // The operators whose bracketed list of children is open.
    let mut forks = Vec::new();
    let mut parent = None;
    loop {
        let (text, after) = rest.split_at(end_of_operator(rest, !forks.is_empty()));
        let this = members.len();
        members.push(Member { text: text.into(), parent });
        rest = after;
        while let Some(after) = rest.strip_prefix(')') {
            forks.pop();
            rest = after;
        }
        (rest, parent) = if let Some(after) = rest.strip_prefix(" -> (") {
            forks.push(this);
            (after, Some(this))
        } else if let Some(after) = rest.strip_prefix(" -> ") {
            (after, Some(this))
        } else if let Some((after, &fork)) = rest.trim_start().strip_prefix(", ").zip(forks.last()) {
            (after, Some(fork))
        } else {
            return members;
        };
    }
}

/// The offset of the first separator that is outside brackets and literals.
fn end_of_operator(text: &str, in_fork: bool) -> usize {
    let bytes = text.as_bytes();
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(&byte) = bytes.get(at) {
        let ahead = &bytes[at..];
        let ends_sibling =
            || in_fork && (byte == b')' || ahead.starts_with(b", ") || ahead.starts_with(b" , "));
        match byte {
            _ if depth == 0 && (ahead.starts_with(b" -> ") || ends_sibling()) => break,
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            // A group window is called `'w$`, with a quote that is never closed.
            b'\'' if depth > 0 && !ahead.starts_with(b"'w$") => {
                at += ahead[1..].iter().position(|&byte| byte == b'\'').map_or(0, |length| length + 1);
            }
            _ => {}
        }
        at += 1;
    }
    at
}
