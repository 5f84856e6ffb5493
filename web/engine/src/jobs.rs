//! The jobs that the page can ask for.

use std::sync::Arc;

use evenhand::internal::share::{Share, with_share};
use evenhand::{Control, Error};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[cfg(feature = "rest")]
use crate::deal;
use crate::fault::{thrown, to_json};
use crate::field::bad_input;
use crate::host;
#[cfg(feature = "opening")]
use crate::odds;
#[cfg(feature = "rest")]
use crate::piles;
use crate::wording::as_labelled;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "job", content = "input", rename_all = "camelCase")]
pub(crate) enum Request {
    #[cfg(feature = "opening")]
    Catalogue(()),
    #[cfg(feature = "opening")]
    Inspect(odds::Setting),
    #[cfg(feature = "opening")]
    Odds(odds::Question),
    #[cfg(feature = "odds")]
    Suggest(odds::Question),
    #[cfg(feature = "odds")]
    Strategy(odds::Question),
    #[cfg(feature = "odds")]
    StrategyCsv(odds::Question),
    #[cfg(feature = "odds")]
    Sample(odds::Sample),
    #[cfg(feature = "odds")]
    Play(odds::OwnGame),
    #[cfg(feature = "rest")]
    Preview(deal::DealForm, usize),
    #[cfg(feature = "rest")]
    Rewrite(deal::DealForm, deal::Rewrite),
    #[cfg(feature = "rest")]
    Deal(deal::DealForm),
    /// With the seconds since 1970.
    #[cfg(feature = "rest")]
    Calendars(deal::DealForm, u32),
    #[cfg(feature = "rest")]
    CheckDeal(deal::DealForm),
    #[cfg(feature = "rest")]
    CountDeals(deal::DealForm),
    #[cfg(feature = "rest")]
    ListDeals(deal::DealForm),
    #[cfg(feature = "rest")]
    Rule(piles::PilesForm),
    #[cfg(feature = "rest")]
    Count(piles::PilesForm),
    #[cfg(feature = "rest")]
    Values(piles::PilesForm),
    #[cfg(feature = "rest")]
    Period(piles::PilesForm),
    #[cfg(feature = "rest")]
    Moves(piles::PilesForm),
}

fn control(max_memory: u32) -> Control {
    let control = Control::new().max_memory(max_memory.into()).on_progress(|progress| {
        if host::wants_progress() {
            host::progress(&progress.to_string());
        }
    });
    control.on_note(|note| host::note(note.worded(as_labelled).as_str()))
}

fn read<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(|error| bad_input(error.to_string(), None))
}

/// The answer to a request, which may use this many bytes. `shared` has what other workers have done
/// for it, if anything.
///
/// # Errors
///
/// A fault as JSON, if there is no answer.
#[wasm_bindgen]
pub fn answer(request: &str, max_memory: u32, shared: &[u8]) -> Result<String, String> {
    let mut control = control(max_memory);
    if !shared.is_empty() {
        control = with_share(control, &Arc::new(Share::last(shared)));
    }
    read(request).and_then(|request| run(request, control)).map_err(thrown)
}

/// One worker's part of the games that a `Question` simulates, to be passed on to [`answer`]. If that
/// leaves nothing to the others, it gives nothing, and the answer comes as an interim one.
///
/// # Errors
///
/// A fault as JSON, if it does not depend on the games of the others.
#[cfg(feature = "odds")]
#[wasm_bindgen]
pub fn share(question: &str, max_memory: u32, part: u32, parts: u32) -> Result<Vec<u8>, String> {
    let share = Arc::new(Share::worker(part, parts));
    let control = with_share(control(max_memory), &share);
    let question: odds::Question = read(question).map_err(thrown)?;
    let found = question.find(&control);
    if !share.has_gaps() {
        let solved = found.and_then(|found| question.tell(&found, &control));
        if !share.has_gaps() {
            host::interim(&to_json(&solved.map_err(thrown)?));
        }
    }
    Ok(share.take_results())
}

fn run(request: Request, control: Control) -> Result<String, Error> {
    Ok(match request {
        #[cfg(feature = "opening")]
        Request::Catalogue(()) => to_json(&odds::catalogue()?),
        #[cfg(feature = "opening")]
        Request::Inspect(setting) => to_json(&setting.inspect()?),
        #[cfg(feature = "opening")]
        Request::Odds(question) => to_json(&question.answer(&control)?),
        #[cfg(feature = "odds")]
        Request::Suggest(question) => to_json(&odds::suggest(&question, &control)?),
        #[cfg(feature = "odds")]
        Request::Strategy(question) => to_json(&odds::strategy_table(&question, &control)?),
        #[cfg(feature = "odds")]
        Request::StrategyCsv(question) => to_json(&odds::strategy_csv(&question, &control)?),
        #[cfg(feature = "odds")]
        Request::Sample(sample) => to_json(&sample.play(control)?),
        #[cfg(feature = "odds")]
        Request::Play(game) => to_json(&game.play(control)?),
        #[cfg(feature = "rest")]
        Request::Preview(form, rounds) => to_json(&deal::preview(&form, rounds, control)),
        #[cfg(feature = "rest")]
        Request::Rewrite(form, rewrite) => to_json(&rewrite.applied_to(&form, control)?),
        #[cfg(feature = "rest")]
        Request::Deal(form) => to_json(&deal::Outcome::of(&form, control)?.told(&form)),
        #[cfg(feature = "rest")]
        Request::Calendars(form, now) => {
            to_json(&deal::Outcome::of(&form, control)?.calendars(now)?)
        }
        #[cfg(feature = "rest")]
        Request::CheckDeal(form) => to_json(&deal::check(&form, control)?),
        #[cfg(feature = "rest")]
        Request::CountDeals(form) => to_json(&deal::count(&form, control)?),
        #[cfg(feature = "rest")]
        Request::ListDeals(form) => to_json(&deal::list(&form, control)?),
        #[cfg(feature = "rest")]
        Request::Rule(form) => to_json(&form.rule().map(drop)?),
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
