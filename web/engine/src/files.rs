//! Files to and from text. Each function's error is a [`Fault`](crate::fault::Fault) as JSON.

use evenhand::deal::Sheet;
use evenhand::internal::deal::as_text;
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::{thrown, to_json};
use crate::wording::as_labelled;

/// A file of players.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Opened {
    /// Its sheet as CSV, or its list with a name on each line.
    text: String,
    /// What had to be guessed.
    notes: Vec<String>,
}

/// A rules file's text, in whatever encoding it was saved.
#[wasm_bindgen]
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, String> {
    evenhand::internal::decode(file, bytes).map_err(thrown)
}

/// The file as an `Opened`, in JSON.
#[wasm_bindgen]
pub fn read(file: &str, bytes: &[u8]) -> Result<String, String> {
    let (text, notes) = as_text(file, bytes).map_err(thrown)?;
    let notes = notes.iter().map(|note| note.worded(as_labelled).to_string()).collect();
    Ok(to_json(&Opened { text, notes }))
}

/// The CSV sheet as a workbook.
#[wasm_bindgen]
pub fn write(csv: &str) -> Result<Vec<u8>, String> {
    Sheet::read("the sheet", csv).and_then(|sheet| sheet.to_xlsx()).map_err(thrown)
}
