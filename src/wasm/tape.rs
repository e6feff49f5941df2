//! An analysis or a check on its way to JavaScript. It is made on every edit, and one call across the boundary for
//! each of its fields would take twice as long as computing it. So its rows cross as one string and one array of
//! numbers, from which tape.js builds the objects.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::convert::{Returned, to_js};
use crate::graph::Graph;
use crate::restore::{Check, OperatorRef};
use crate::{Analysis, OperatorId};

#[wasm_bindgen(module = "/src/wasm/tape.js")]
extern "C" {
    #[wasm_bindgen(js_name = readAnalysis)]
    fn read_analysis(text: &str, numbers: &[i32], assumptions: JsValue, diagnostics: JsValue) -> JsValue;

    #[wasm_bindgen(js_name = readCheck)]
    fn read_check(text: &str, numbers: &[i32], rest: JsValue) -> JsValue;
}

/// Each ID crosses once. Where it stands for a vertex, the index of the vertex's head does.
pub fn analysis_to_js(graph: &Graph) -> Returned {
    let Analysis { operators, vertices, assumptions, mut diagnostics } = Analysis::of(graph);
    let mut tape = Tape::default();
    tape.text.reserve(96 * operators.len());
    tape.numbers.reserve(14 * operators.len() + 3 * graph.stream.edges.len());
    tape.count(operators.len());
    for (index, operator) in operators.iter().enumerate() {
        tape.text(Some(operator.node));
        tape.keyword(Some(operator.role));
        tape.text(Some(&operator.name));
        tape.text(operator.uid.as_deref());
        tape.id(operator.id);
        tape.id(operator.user_id);
        tape.count(graph.chains.head(index));
        tape.keyword(operator.certainty);
    }
    tape.count(vertices.len());
    for (vertex, head) in vertices.iter().zip(graph.heads()) {
        tape.count(head);
        tape.text(Some(&vertex.name));
        tape.numbers.push(vertex.parallelism);
        tape.count(vertex.max_parallelism.is_some().into());
        tape.numbers.extend(vertex.max_parallelism);
        tape.text(Some(vertex.slot_sharing_group));
        tape.count(vertex.inputs.len());
        for (input, edge) in vertex.inputs.iter().zip(graph.stream.in_edges(head)) {
            tape.count(graph.chains.head(edge.source));
            tape.word(Some(input.ship_strategy));
            tape.keyword(Some(input.pattern));
        }
    }
    diagnostics.iter_mut().for_each(|diagnostic| tape.take_all(&mut diagnostic.nodes));
    Ok(read_analysis(&tape.text, &tape.numbers, to_js(&assumptions)?, to_js(&diagnostics)?))
}

pub fn check_to_js(mut check: Check) -> Returned {
    let mut tape = Tape::default();
    tape.count(check.operators.len());
    for operator in check.operators.drain(..) {
        tape.text(operator.node.as_deref());
        tape.keyword(Some(operator.role));
        tape.text(Some(&operator.name));
        tape.id(operator.id);
        tape.count(operator.before.is_some().into());
        operator.before.inspect(|before| tape.reference(before));
        tape.keyword(operator.paired_by);
        tape.keyword(Some(operator.outcome));
    }
    for names in check.findings.iter_mut().flat_map(|finding| [&mut finding.nodes, &mut finding.before]) {
        tape.take_all(names);
    }
    tape.count(check.discarded.len());
    check.discarded.drain(..).for_each(|operator| tape.reference(&operator));
    for moves in [&mut check.map.operators, &mut check.map.vertices] {
        tape.count(moves.len());
        for id in moves.drain(..) {
            tape.text(Some(&id.name));
            tape.id(Some(id.before));
            tape.id(Some(id.after));
        }
    }
    Ok(read_check(&tape.text, &tape.numbers, to_js(&check)?))
}

#[derive(Default)]
struct Tape {
    /// All strings, end to end.
    text: String,
    /// Numbers, and for each string its length in JavaScript, or -1 for null.
    numbers: Vec<i32>,
    /// The few strings that come again and again. Each is in `text` once, and known by its index here after that.
    words: Vec<Option<&'static str>>,
}

impl Tape {
    #[inline(always)]
    fn count(&mut self, count: usize) {
        self.numbers.push(count as i32);
    }

    fn text(&mut self, text: Option<&str>) {
        let Some(text) = text else { return self.numbers.push(-1) };
        self.push(text, if text.is_ascii() { text.len() } else { text.encode_utf16().count() });
    }

    #[inline(always)]
    fn push(&mut self, text: &str, length: usize) {
        self.count(length);
        self.text += text;
    }

    fn take_all(&mut self, texts: &mut Vec<String>) {
        self.count(texts.len());
        texts.iter().for_each(|text| self.text(Some(text)));
        texts.clear();
    }

    fn id(&mut self, id: Option<OperatorId>) {
        let Some(id) = id else { return self.text(None) };
        id.with_hex(|hex| self.push(hex, hex.len()));
    }

    fn reference(&mut self, operator: &OperatorRef) {
        self.text(operator.node.as_deref());
        self.text(Some(&operator.name));
        self.id(operator.id);
        self.text(operator.state_bytes.map(|bytes| bytes.to_string()).as_deref());
    }

    fn keyword(&mut self, value: Option<impl Serialize>) {
        self.word(value.map(crate::words::keyword));
    }

    fn word(&mut self, word: Option<&'static str>) {
        let address = |word: Option<&'static str>| word.map(|word| (word.as_ptr(), word.len()));
        let known = self.words.iter().position(|&other| address(other) == address(word));
        self.count(known.unwrap_or(self.words.len()));
        if known.is_none() {
            self.words.push(word);
            self.text(word);
        }
    }
}
