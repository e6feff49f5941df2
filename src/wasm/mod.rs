//! The JavaScript API: a few coarse calls that take and return plain data, and keep no state.
//!
//! The embed is built without the feature `full`, and `flink-opid/assemble` with `assemble` instead.

#[cfg(feature = "full")]
mod analysis;
#[cfg(feature = "assemble")]
mod assemble;
#[cfg(feature = "bench")]
mod bench;
#[cfg_attr(not(feature = "full"), allow(dead_code))]
mod convert;
#[cfg(any(feature = "full", not(feature = "assemble")))]
mod embed;
#[cfg_attr(not(feature = "full"), allow(dead_code))]
mod options;
#[cfg(feature = "full")]
mod restore;
#[cfg(feature = "full")]
mod savepoint;
#[cfg(feature = "full")]
mod tape;
#[cfg(feature = "full")]
mod views;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start, private)]
fn start() {
    console_error_panic_hook::set_once();
}
