//! Files to and from text. The encodings' tables and the code for workbooks are large, so they are
//! a module of their own, which is loaded on demand.

use evenhand::deal::Sheet;
use evenhand::internal::deal::as_text;
use evenhand::report::error_json;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

/// A rules file's text, in whatever encoding it was saved.
///
/// # Errors
///
/// As JSON, if it is no text.
#[wasm_bindgen]
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, String> {
    evenhand::internal::decode(file, bytes).map_err(|error| error_json(&error).to_string())
}

/// As JSON: the file's sheet as CSV, or its list with a name on each line, and what was guessed.
///
/// # Errors
///
/// As JSON, if it holds neither.
#[wasm_bindgen]
pub fn read(file: &str, bytes: &[u8]) -> Result<String, String> {
    let (text, notes) = as_text(file, bytes).map_err(|error| error_json(&error).to_string())?;
    Ok(json!({ "text": text, "notes": notes }).to_string())
}

/// The CSV sheet as a workbook.
///
/// # Errors
///
/// As JSON, if it does not fit in one.
#[wasm_bindgen]
pub fn write(csv: &str) -> Result<Vec<u8>, String> {
    let workbook = Sheet::read("the sheet", csv).and_then(|sheet| sheet.to_xlsx());
    workbook.map_err(|error| error_json(&error).to_string())
}
