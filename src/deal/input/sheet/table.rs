//! A file's cells, before anything is known of what they mean.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::error::{Cause, Result};
use crate::wording::Message;

/// The headings are looked for in this many rows.
pub(crate) const ROWS_AT_THE_TOP: usize = 50;

#[derive(Debug, thiserror::Error)]
#[error("cell {0} has a formula whose value is not stored in the file")]
struct NoValue(String);

impl Cause for NoValue {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some("open the workbook in a spreadsheet and save it, which works out its formulas")
    }
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct SheetRow {
    /// As a spreadsheet shows it, from 1.
    pub(crate) number: usize,
    pub(crate) cells: Vec<String>,
}

impl SheetRow {
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(crate) fn set(&mut self, column: usize, text: &str) {
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        text.clone_into(&mut self.cells[column]);
    }

    /// Each cell that has more than spaces, after its column.
    pub(crate) fn texts(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        self.cells.iter().map(|cell| cell.trim()).enumerate().filter(|(_, text)| !text.is_empty())
    }

    /// How many cells have more than spaces.
    pub(crate) fn filled(&self) -> usize {
        self.texts().count()
    }

    /// Without the empty cells with which spreadsheets pad a row.
    pub(crate) fn width(&self) -> usize {
        self.texts().next_back().map_or(0, |(last, _)| last + 1)
    }
}

/// A cell's place in a file. It reads as a spreadsheet names it, such as `B2`.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) struct Address {
    /// From 1.
    pub(crate) row: usize,
    /// From 0.
    pub(crate) column: usize,
}

impl std::fmt::Display for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", column_letters(self.column), self.row)
    }
}

/// `A` for 0, and `AA` for 26.
pub(crate) fn column_letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(column_letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// A file's rows, without the blank ones.
#[derive(Debug, Default)]
pub(crate) struct RawTable {
    pub(crate) rows: Vec<SheetRow>,
    pub(crate) provenance: Provenance,
}

impl RawTable {
    /// From cells that come from no file.
    pub(crate) fn of_cells(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<String>>>,
    ) -> Self {
        let rows = (1..).zip(rows).map(|(number, cells)| SheetRow {
            number,
            cells: cells.into_iter().map(Into::into).collect(),
        });
        Self { rows: rows.filter(|row| row.filled() > 0).collect(), ..Self::default() }
    }
}

/// What is known of the file, for the summary and for writing it back alike.
#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance {
    pub(super) dialect: Dialect,
    /// In rising order, the numbers that had a `'` before them, and so get it back.
    pub(super) guarded_numbers: Vec<Address>,
    /// What had to be guessed or chosen in reading it, in sentences.
    pub(crate) guesses: Vec<Message>,
    /// `None` unless it is a workbook.
    pub(crate) tab: Option<Arc<Tab>>,
}

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(super) struct Dialect {
    pub(super) has_semicolons: bool,
    /// Whether its program needs a byte-order mark to see that text is UTF-8.
    pub(super) needs_mark: bool,
}

/// What a workbook's tab has besides text.
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "xlsx"), expect(dead_code))]
pub(crate) struct Tab {
    pub(crate) name: String,
    pub(super) numbers: BTreeMap<Address, NumberCell>,
    /// Formulas with no stored value, as a program that is no spreadsheet writes them.
    pub(super) uncomputed: Vec<Address>,
    /// In rising order.
    pub(crate) hidden_rows: Vec<usize>,
    /// What the workbook has, and one that is written from this tab will not.
    pub(crate) losses: Vec<String>,
}

/// A number or a date, which is written back as one for as long as its cell shows the same.
#[derive(Debug)]
#[cfg_attr(not(feature = "xlsx"), expect(dead_code))]
pub(super) struct NumberCell {
    pub(super) value: f64,
    /// The code of its number format, and the format's own number if it is a built-in one.
    pub(super) format: Arc<(String, Option<u8>)>,
    pub(super) shown: String,
}

impl Provenance {
    /// Fails if a column that matters has a formula with no value, which would pass for empty.
    pub(crate) fn require_values(&self, matters: impl Fn(usize) -> bool) -> Result<()> {
        let mut cells = self.tab.iter().flat_map(|tab| &tab.uncomputed);
        let first = cells.find(|cell| matters(cell.column));
        first.map_or(Ok(()), |cell| Err(NoValue(cell.to_string()).into_error()))
    }
}
