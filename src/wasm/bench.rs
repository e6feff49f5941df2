//! Inner loops for `npm run bench`, which must be timed without the boundary.

use std::hint::black_box;

use wasm_bindgen::prelude::*;

use super::convert::{Returned, job_from_js};
use crate::graph::{Chains, Graph, Hashes};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// The microseconds that chaining plus hashing take, as the mean of `runs` on one StreamGraph.
#[wasm_bindgen(js_name = timeChainingAndHashing)]
pub fn time_chaining_and_hashing(job: &JsValue, runs: u32) -> Returned<f64> {
    let job = job_from_js(job)?;
    let stream = Graph::of(&job).stream;
    let start = now();
    for _ in 0..runs {
        let stream = black_box(&stream);
        black_box(Hashes::of(stream, &Chains::of(stream), &stream.outputs, |_| {}));
    }
    Ok((now() - start) * 1e3 / f64::from(runs))
}
