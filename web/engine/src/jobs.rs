//! The jobs that the page can ask for.

use evenhand::{Control, Error};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[cfg(feature = "rest")]
use crate::deal;
use crate::fault::{thrown, to_json};
use crate::field::bad_input;
use crate::host;
#[cfg(feature = "odds")]
use crate::odds;
#[cfg(feature = "rest")]
use crate::piles;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "job", rename_all = "camelCase")]
pub(crate) enum Request {
    #[cfg(feature = "odds")]
    Catalogue,
    #[cfg(feature = "odds")]
    Inspect(odds::Setting),
    #[cfg(feature = "odds")]
    Odds(odds::Question),
    #[cfg(feature = "odds")]
    Sample(odds::Sample),
    #[cfg(feature = "rest")]
    Deal(deal::DealForm),
    #[cfg(feature = "rest")]
    Count(piles::PilesForm),
    #[cfg(feature = "rest")]
    Values(piles::PilesForm),
    #[cfg(feature = "rest")]
    Period(piles::PilesForm),
    #[cfg(feature = "rest")]
    Moves(piles::PilesForm),
}

/// The answer to a request, which may use this many bytes.
///
/// # Errors
///
/// A fault as JSON, if there is no answer.
#[wasm_bindgen]
pub fn answer(request: &str, max_memory: u32) -> Result<String, String> {
    let control = Control::new().max_memory(max_memory.into()).on_progress(|progress| {
        if host::wants_progress() {
            host::progress(&progress.to_string());
        }
    });
    let request = serde_json::from_str(request).map_err(|error| bad_input(error.to_string(), None));
    request.and_then(|request| run(request, control)).map_err(thrown)
}

fn run(request: Request, control: Control) -> Result<String, Error> {
    Ok(match request {
        #[cfg(feature = "odds")]
        Request::Catalogue => to_json(&odds::catalogue()?),
        #[cfg(feature = "odds")]
        Request::Inspect(setting) => to_json(&setting.inspect()?),
        #[cfg(feature = "odds")]
        Request::Odds(question) => to_json(&question.answer(control)?),
        #[cfg(feature = "odds")]
        Request::Sample(sample) => to_json(&sample.play(control)?),
        #[cfg(feature = "rest")]
        Request::Deal(form) => to_json(&form.draw(control)?),
        #[cfg(feature = "rest")]
        Request::Count(form) => to_json(&form.count(control)?),
        #[cfg(feature = "rest")]
        Request::Values(form) => to_json(&form.values(control)?),
        #[cfg(feature = "rest")]
        Request::Period(form) => to_json(&form.period(control)?),
        #[cfg(feature = "rest")]
        Request::Moves(form) => to_json(&form.moves(control)?),
    })
}
