//! A cell's value as a spreadsheet shows it: 7 in the format `0000` is `0007`.
//!
//! Dates are the exception. They read as `2027-01-04`, since how they show depends on the reader's
//! country.

use std::sync::Arc;

use calamine::{DataRef, ExcelDateTime};
use ssfmt::{FormatOptions, NumberFormat};

/// Formats with lower numbers are built in.
const FIRST_CUSTOM_FORMAT: u8 = 164;
/// Excel allows no longer code.
const LONGEST_CODE: usize = 255;
/// The days from 1900, and from 1904, to the year 10000.
const LAST_DAY: f64 = 2_957_003.0;
const DAYS_FROM_1900_TO_1904: f64 = 1_462.0;
const MILLISECONDS_A_DAY: f64 = 86_400_000.0;

pub(super) struct CellStyle {
    pub(super) format: Arc<(String, Option<u8>)>,
    /// `None` for the general format, and for one that is not understood.
    parsed: Option<NumberFormat>,
    is_1904: bool,
}

impl CellStyle {
    pub(super) fn of(style: Option<&calamine::Style>, is_1904: bool) -> Self {
        let format = style.and_then(|style| style.number_format.as_ref());
        let code = format.map_or("General", |format| &format.format_code);
        let id = format.and_then(|format| u8::try_from(format.format_id?).ok());
        let is_plain =
            code.eq_ignore_ascii_case("General") || code == "@" || code.len() > LONGEST_CODE;
        let parsed = (!is_plain).then(|| NumberFormat::parse(code).ok()).flatten();
        let format = Arc::new((code.to_owned(), id.filter(|&id| id < FIRST_CUSTOM_FORMAT)));
        Self { format, parsed, is_1904 }
    }

    /// The text, and for a number or a date its value in a workbook that counts days from 1900.
    pub(super) fn show(&self, value: &DataRef<'_>) -> (String, Option<f64>) {
        match value {
            DataRef::Empty => (String::new(), None),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                (text.clone(), None)
            }
            DataRef::SharedString(text) => ((*text).to_owned(), None),
            DataRef::Bool(truth) => (truth.to_string().to_uppercase(), None),
            DataRef::Error(error) => (error.to_string(), None),
            DataRef::Int(number) => (self.number(*number as f64), Some(*number as f64)),
            DataRef::Float(number) => (self.number(*number), Some(*number)),
            DataRef::DateTime(moment) => self.moment(moment),
        }
    }

    fn number(&self, number: f64) -> String {
        let parsed = self.parsed.as_ref().filter(|_| number.abs() < 1e15);
        let formatted = parsed.and_then(|it| it.try_format(number, &FormatOptions::default()).ok());
        formatted.map_or_else(|| general(number), |text| text.trim().to_owned())
    }

    fn moment(&self, moment: &ExcelDateTime) -> (String, Option<f64>) {
        let days = moment.as_f64();
        if !(0.0..LAST_DAY).contains(&days) {
            return (general(days), Some(days));
        } else if moment.is_duration() || days < 1.0 {
            // 9:00 may be stored as a hair less.
            let days_rounded = ((days * MILLISECONDS_A_DAY).round() + 0.01) / MILLISECONDS_A_DAY;
            return (self.number(days_rounded), Some(days));
        }
        let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
        let time = if (hour, minute) == (0, 0) {
            String::new()
        } else {
            format!(" {hour:02}:{minute:02}")
        };
        let shift = if self.is_1904 { DAYS_FROM_1900_TO_1904 } else { 0.0 };
        (format!("{year}-{month:02}-{day:02}{time}"), Some(days + shift))
    }
}

/// To the 15 digits that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3.
fn general(number: f64) -> String {
    let is_whole = number.fract() == 0.0;
    if is_whole { number } else { format!("{number:.14e}").parse().unwrap_or(number) }.to_string()
}
