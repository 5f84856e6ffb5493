//! Excel workbooks to and from text. They are a module of their own, which is loaded on demand.

use evenhand::deal::Sheet;
use evenhand::internal::deal::as_text;
use evenhand::internal::report::error_json;
use wasm_bindgen::prelude::wasm_bindgen;

/// The workbook's sheet as CSV, or its list with a name on each line.
///
/// # Errors
///
/// As JSON, if it holds neither.
#[wasm_bindgen]
pub fn read(file: &str, bytes: &[u8]) -> Result<String, String> {
    as_text(file, bytes).map_err(|error| error_json(&error).to_string())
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
