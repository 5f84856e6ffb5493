//! Files to and from text. Each function's error is a [`Fault`] as JSON.

use evenhand::deal::{Options, Sheet};
use evenhand::internal::deal::{as_text, tabs};
use evenhand::wording::Message;
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::{Fault, thrown, to_json};
use crate::wording::as_labelled;

/// A file of players.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Opened {
    /// Its sheet as CSV, or its list with a name on each line.
    text: String,
    /// What had to be guessed.
    notes: Vec<String>,
    /// A workbook's tabs, and the one that was read.
    tabs: Vec<String>,
    tab: Option<String>,
    /// Why there is no text. Another tab may do.
    fault: Option<Fault>,
}

/// A rules file's text, in whatever encoding it was saved.
#[wasm_bindgen]
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, String> {
    evenhand::internal::decode(file, bytes).map_err(thrown)
}

/// The file as an `Opened`, in JSON.
#[wasm_bindgen]
pub fn read(
    file: &str,
    bytes: &[u8],
    is_league: bool,
    tab: Option<String>,
    encoding: Option<String>,
) -> String {
    let options = tab.iter().fold(Options::new().league(is_league), Options::tab);
    let options = encoding.iter().fold(options, Options::encoding);
    let worded = |note: &Message| note.worded(as_labelled).to_string();
    let opened = match as_text(file, bytes, &options) {
        Ok(read) => {
            let notes = read.guesses.iter().map(worded).collect();
            Opened { text: read.text, notes, tab: read.tab, ..Opened::default() }
        }
        Err(error) => Opened { tab, fault: Some(error.into()), ..Opened::default() },
    };
    to_json(&Opened { tabs: tabs(bytes), ..opened })
}

/// The CSV sheet as a workbook.
#[wasm_bindgen]
pub fn write(csv: &str, name_column: Option<String>) -> Result<Vec<u8>, String> {
    let options = name_column.iter().fold(Options::new(), Options::name_column);
    // A league's teams may be under a heading that no other sheet has its names under.
    let sheet = Sheet::read_with("the sheet", csv, &options.league(true));
    sheet.and_then(|sheet| sheet.to_xlsx()).map_err(thrown)
}
