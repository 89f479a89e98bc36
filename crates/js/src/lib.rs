//! The WebAssembly half of the npm package. Its other half is in `ts/`.
//!
//! Arguments and results cross as JSON text. Nothing that a caller needs is kept between calls, so
//! an instance that has trapped can be replaced.
#![cfg(target_arch = "wasm32")]

mod calls;
mod failure;
mod game;
mod options;

use wasm_bindgen::prelude::wasm_bindgen;

/// A panic throws its message, so a trap without one means that the memory ran out.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
