//! What the worker does for the engine.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[cfg(any(feature = "odds", feature = "rest"))]
    #[wasm_bindgen(js_name = wantsProgress)]
    pub(crate) fn wants_progress() -> bool;
    #[cfg(any(feature = "odds", feature = "rest"))]
    pub(crate) fn progress(text: &str);
    /// A first answer to show while the rest is worked out.
    #[cfg(feature = "odds")]
    pub(crate) fn interim(json: &str);
    fn panicked(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}
