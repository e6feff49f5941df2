//! An analysis on its way to JavaScript. It is made on every edit, and one call across the boundary for each of
//! its fields would take twice as long as computing it. So its rows cross as one string and one array of
//! numbers, from which tape.js builds the objects.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::convert::{Returned, to_js};
use crate::{Analysis, OperatorId};

#[wasm_bindgen(module = "/src/wasm/tape.js")]
extern "C" {
    #[wasm_bindgen(js_name = readAnalysis)]
    fn read_analysis(text: &str, numbers: &[i32], assumptions: JsValue, diagnostics: JsValue) -> JsValue;
}

pub fn analysis_to_js(analysis: &Analysis) -> Returned {
    let Analysis { operators, vertices, assumptions, diagnostics } = analysis;
    let rows = operators.len() + vertices.len();
    let mut tape = Tape { text: String::with_capacity(128 * rows), numbers: Vec::with_capacity(12 * rows) };
    tape.count(operators.len());
    for operator in operators {
        tape.text(Some(operator.node));
        tape.keyword(Some(operator.role));
        tape.text(Some(&operator.name));
        tape.text(operator.uid.as_deref());
        tape.id(operator.id);
        tape.id(operator.user_id);
        tape.id(operator.vertex);
        tape.keyword(operator.certainty);
    }
    tape.count(vertices.len());
    for vertex in vertices {
        tape.id(vertex.id);
        tape.text(Some(&vertex.name));
        tape.numbers.push(vertex.parallelism);
        tape.count(vertex.max_parallelism.is_some().into());
        tape.numbers.extend(vertex.max_parallelism);
        tape.text(Some(vertex.slot_sharing_group));
        tape.count(vertex.inputs.len());
        for input in &vertex.inputs {
            tape.id(input.vertex);
            tape.text(Some(input.ship_strategy));
            tape.keyword(Some(input.pattern));
        }
    }
    Ok(read_analysis(&tape.text, &tape.numbers, to_js(assumptions)?, to_js(diagnostics)?))
}

struct Tape {
    /// All strings, end to end.
    text: String,
    /// Numbers, and for each string its length in JavaScript, or -1 for null.
    numbers: Vec<i32>,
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

    fn id(&mut self, id: Option<OperatorId>) {
        let Some(id) = id else { return self.text(None) };
        id.with_hex(|hex| self.push(hex, hex.len()));
    }

    fn keyword(&mut self, value: Option<impl Serialize>) {
        self.text(value.and_then(|value| serde_variant::to_variant_name(&value).ok()));
    }
}
