//! A sheet as a new workbook with one tab.

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, XlsxError};

use crate::deal::input::sheet::table::{Address, SheetRow, Tab};
use crate::error::{Cause, Result};
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
#[error("the sheet does not fit in a workbook: {0}")]
struct Unwritable(XlsxError);

impl Cause for Unwritable {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some("save it as CSV".to_owned())
    }
}

/// `source` is the tab that the rows were read from, if there was one.
pub(crate) fn write<'a>(
    rows: impl Iterator<Item = &'a SheetRow>,
    heading_row: usize,
    source: Option<&Tab>,
) -> Result<Vec<u8>> {
    let build = || {
        let mut workbook = Workbook::new();
        // A fixed date, so that one deal always gives the same bytes.
        let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&date));
        let (worksheet, plain, bold) =
            (workbook.add_worksheet(), Format::new(), Format::new().set_bold());
        // A name that Excel would not take gives way to the usual one.
        let _ = source.map(|tab| worksheet.set_name(&tab.name));
        for (at, SheetRow { number, cells }) in rows.enumerate() {
            let format = if at == heading_row { &bold } else { &plain };
            for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
                let was = source.and_then(|tab| tab.numbers.get(&Address { row: *number, column }));
                let (row, column) = (at as u32, column.try_into().unwrap_or(u16::MAX));
                match was.filter(|was| was.shown == *cell) {
                    Some(number) => {
                        let format = match &*number.format {
                            (_, Some(built_in)) => format.clone().set_num_format_index(*built_in),
                            (code, None) => format.clone().set_num_format(code),
                        };
                        worksheet.write_number_with_format(row, column, number.value, &format)?
                    }
                    None => worksheet.write_string_with_format(row, column, cell, format)?,
                };
            }
        }
        worksheet.autofit();
        // The writer fits a number's digits, and one that shows wider would come out as `####`.
        for (at, number) in
            source.iter().flat_map(|tab| &tab.numbers).filter(|it| it.1.format.0 != "General")
        {
            let width = number.shown.chars().count().max(number.format.0.len()).min(30) + 3;
            worksheet
                .set_column_width(at.column.try_into().unwrap_or(u16::MAX), width.max(12) as f64)?;
        }
        workbook.save_to_buffer()
    };
    build().map_err(|error| Unwritable(error).into_error())
}
