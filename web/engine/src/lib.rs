//! The library behind the page: a request in JSON, and its answer in JSON.
//!
//! `web/src/protocol.ts` has the same shapes.

#[cfg(feature = "rest")]
mod deal;
#[cfg(feature = "odds")]
mod odds;
#[cfg(feature = "rest")]
mod piles;

use evenhand::report::error_json;
use evenhand::{Control, Error, ErrorKind, Integer};
use serde::Deserialize;
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

/// What the worker does for the engine.
mod host {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(js_namespace = host)]
    extern "C" {
        #[wasm_bindgen(js_name = wantsProgress)]
        pub(crate) fn wants_progress() -> bool;
        pub(crate) fn progress(text: &str);
        /// A first answer to show while the rest is worked out.
        #[cfg(feature = "odds")]
        pub(crate) fn interim(json: &str);
        pub(crate) fn panicked(message: &str);
    }
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase")]
enum Request {
    #[cfg(feature = "odds")]
    Catalogue,
    #[cfg(feature = "odds")]
    Inspect(odds::Setting),
    #[cfg(feature = "odds")]
    Odds(odds::Question),
    #[cfg(feature = "odds")]
    Sample(odds::Sample),
    #[cfg(feature = "rest")]
    Deal(deal::Form),
    #[cfg(feature = "rest")]
    Count(piles::Form),
    #[cfg(feature = "rest")]
    Values(piles::Form),
    #[cfg(feature = "rest")]
    Period(piles::Form),
    #[cfg(feature = "rest")]
    Moves(piles::Form),
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
}

/// The answer to a request, which may use this many bytes.
///
/// # Errors
///
/// As JSON, if there is no answer.
#[wasm_bindgen]
pub fn answer(request: &str, max_memory: u32) -> Result<String, String> {
    let control = Control::new().max_memory(max_memory.into()).on_progress(|progress| {
        if host::wants_progress() {
            host::progress(&progress.to_string());
        }
    });
    let request = serde_json::from_str(request).map_err(|error| bad_input(error.to_string(), None));
    let answer = request.and_then(|request| run(request, control));
    answer.map(|answer| answer.to_string()).map_err(|error| error_json(&error).to_string())
}

fn run(request: Request, control: Control) -> Result<Value, Error> {
    match request {
        #[cfg(feature = "odds")]
        Request::Catalogue => odds::catalogue(),
        #[cfg(feature = "odds")]
        Request::Inspect(setting) => setting.inspect(),
        #[cfg(feature = "odds")]
        Request::Odds(question) => question.answer(control),
        #[cfg(feature = "odds")]
        Request::Sample(sample) => sample.play(control),
        #[cfg(feature = "rest")]
        Request::Deal(form) => form.draw(control),
        #[cfg(feature = "rest")]
        Request::Count(form) => form.count(control),
        #[cfg(feature = "rest")]
        Request::Values(form) => form.values(control),
        #[cfg(feature = "rest")]
        Request::Period(form) => form.period(control),
        #[cfg(feature = "rest")]
        Request::Moves(form) => form.moves(control),
    }
}

/// The number in a field, unless the field is empty.
fn number(field: &str, text: &str) -> Result<Option<u64>, Error> {
    let read = || {
        text.parse::<Integer>().ok().and_then(|number| number.to_u64()).ok_or_else(|| {
            let hint = "it is a whole number from 0 up, such as `12` or `1e6`";
            bad_input(format!("{field} cannot be `{text}`"), Some(hint))
        })
    };
    (!text.trim().is_empty()).then(read).transpose()
}

fn bad_input(message: String, hint: Option<&str>) -> Error {
    hint.into_iter().fold(Error::new(ErrorKind::BadInput, message), Error::with_hint)
}
