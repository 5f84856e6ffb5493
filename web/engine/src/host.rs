//! What the worker does for the engine.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[cfg(any(feature = "opening", feature = "rest"))]
    #[wasm_bindgen(js_name = wantsProgress)]
    pub(crate) fn wants_progress() -> bool;
    #[cfg(any(feature = "opening", feature = "rest"))]
    pub(crate) fn progress(text: &str);
    /// Advice on long work.
    #[cfg(any(feature = "opening", feature = "rest"))]
    pub(crate) fn note(text: &str);
    /// A first answer to show while the rest is worked out.
    #[cfg(feature = "opening")]
    pub(crate) fn interim(json: &str);
    fn panicked(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}
