//! The sheet: a row for each player, and a column for each round.

mod delimited;
mod guard;
mod headings;
pub(crate) mod list;
pub(crate) mod pasted;
#[cfg(feature = "xlsx")]
mod xlsx;

use self::delimited::{Dialect, ROWS_AT_THE_TOP};
pub(super) use self::headings::{Heading, column_letters, following};
use crate::error::{Cause, Result};
use crate::limits::{Limit, SHEET_BYTES};

#[derive(Debug, thiserror::Error)]
enum SheetError {
    #[error("`{0}` has no column headed `name`")]
    NoHeadings(String),
    #[error("`{0}` is a kind of spreadsheet that cannot be read")]
    OtherKind(String),
}

impl Cause for SheetError {
    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::NoHeadings(_) => {
                "start it with a row of headings, such as `name,group,never,Round 1`"
            }
            Self::OtherKind(_) if cfg!(feature = "xlsx") => {
                "save it as CSV or XLSX, without a password"
            }
            Self::OtherKind(_) => "save it as CSV",
        };
        Some(hint.to_owned())
    }
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub(super) struct Row {
    /// As a spreadsheet shows it, from 1.
    pub(super) number: usize,
    pub(super) cells: Vec<String>,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn set(&mut self, column: usize, text: &str) {
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        text.clone_into(&mut self.cells[column]);
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }
}

/// A table with a row for each player, which is both what a deal is read from and written to.
///
/// It has a column `name`, and may have `group`, `never`, rounds, and others that are carried
/// through. In a round, a filled cell is kept, `-` means away, and an empty cell is dealt.
///
/// ```
/// use evenhand::deal::{self, Options, Problem, Sheet};
///
/// let sheet = Sheet::read("rota.csv", "name;never;Week 1\nAnn;Bins;\nBo;;\n")?;
/// let problem = Problem::from_sheet(sheet, &Options::new().items(["Dishes", "Bins"]))?;
/// let dealt = deal::draw(&problem, 1)?.deal().to_sheet();
/// assert_eq!(dealt.to_csv(), "name;never;Week 1\nAnn;Bins;Dishes\nBo;;Bins\n");
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Sheet {
    /// Whatever stands above the headings.
    title: Vec<Row>,
    pub(super) headings: Row,
    pub(super) rows: Vec<Row>,
    /// The columns that are known to be no part of the deal.
    pub(super) carried: Vec<usize>,
    dialect: Dialect,
}

impl Sheet {
    /// Reads the bytes of a CSV, TSV or XLSX file, in any usual encoding. `file` names it in errors.
    ///
    /// # Errors
    ///
    /// If it is none of those, is too large, or has no column `name`.
    pub fn read(file: &str, bytes: impl AsRef<[u8]>) -> Result<Self> {
        let (rows, dialect) = read_rows(file, bytes.as_ref(), is_name)?;
        Ok(Self { dialect, ..Self::of(file, rows)? })
    }

    /// A sheet with these cells, the headings first.
    ///
    /// # Errors
    ///
    /// If it has no column `name`.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<String>>>,
    ) -> Result<Self> {
        let rows = (1..).zip(rows).map(|(number, cells)| Row {
            number,
            cells: cells.into_iter().map(Into::into).collect(),
        });
        Self::of("the sheet", rows.collect())
    }

    /// A sheet with no players yet.
    pub(crate) fn empty() -> Self {
        let headings = Row { number: 1, cells: vec!["name".to_owned()] };
        let (title, rows, carried, dialect) = Default::default();
        Self { title, headings, rows, carried, dialect }
    }

    fn of(file: &str, mut title: Vec<Row>) -> Result<Self> {
        title.retain(|row| row.filled() > 0);
        let at = heading_row(&title, is_name)
            .ok_or_else(|| SheetError::NoHeadings(file.to_owned()).into_error())?;
        let mut rows = title.split_off(at);
        Ok(Self { title, headings: rows.remove(0), rows, ..Self::empty() })
    }

    /// Every row's cells: any title, the headings, and the players.
    pub fn rows(&self) -> impl Iterator<Item = &[String]> {
        self.title.iter().chain([&self.headings]).chain(&self.rows).map(|row| &row.cells[..])
    }

    /// As CSV, with commas unless it was read with semicolons. A name that a spreadsheet would run
    /// as a formula gets a `'` before it, which [`Sheet::read`] takes off again.
    pub fn to_csv(&self) -> String {
        self.delimited(
            if self.dialect.separator == b';' { b';' } else { b',' },
            self.dialect.needs_mark,
        )
    }

    /// The same with tabs.
    pub fn to_tsv(&self) -> String {
        self.delimited(b'\t', self.dialect.needs_mark)
    }

    /// As an Excel workbook in which every cell is text.
    ///
    /// # Errors
    ///
    /// If it has more rows, more columns or a longer cell than a workbook can.
    #[cfg(feature = "xlsx")]
    pub fn to_xlsx(&self) -> Result<Vec<u8>> {
        xlsx::write(self.rows(), self.title.len())
    }

    /// As CSV for a program: commas, and nothing above the headings.
    pub(crate) fn into_plain_csv(mut self) -> String {
        self.title.clear();
        self.delimited(b',', false)
    }

    fn delimited(&self, separator: u8, needs_mark: bool) -> String {
        let mut is_carried = vec![false; self.rows().map(<[String]>::len).max().unwrap_or(0)];
        self.carried.iter().for_each(|&column| is_carried[column] = true);
        let rows =
            self.rows().map(|cells| {
                let cells = cells.iter().zip(&is_carried);
                cells
                    .map(|(cell, &is_carried)| {
                        if is_carried { guard::guarded_if_live(cell) } else { guard::guarded(cell) }
                    })
                    .collect()
            });
        let text = delimited::write(rows, separator);
        if needs_mark { format!("\u{feff}{text}") } else { text }
    }
}

fn is_name(cell: &str) -> bool {
    Heading::of(cell) == Heading::Name
}

/// Whether the bytes are those of a workbook, which is a ZIP archive.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn read_rows(
    file: &str,
    bytes: &[u8],
    is_heading: impl Fn(&str) -> bool,
) -> Result<(Vec<Row>, Dialect)> {
    const OLD_OR_LOCKED_WORKBOOK: &[u8] = b"\xd0\xcf\x11\xe0";
    if bytes.len() > SHEET_BYTES {
        return Err(Limit::FileBytes(file.to_owned(), SHEET_BYTES).into_error());
    }
    #[cfg(feature = "xlsx")]
    if is_workbook(bytes) {
        let rows = xlsx::read(file, bytes, |rows| heading_row(rows, &is_heading))?;
        return Ok((rows, Dialect::default()));
    }
    if is_workbook(bytes) || bytes.starts_with(OLD_OR_LOCKED_WORKBOOK) {
        return Err(SheetError::OtherKind(file.to_owned()).into_error());
    }
    delimited::read(file, bytes, is_heading)
}

/// The first row with the heading. A title that is just that word, or a label, gives way to a fuller row next.
fn heading_row(rows: &[Row], is_heading: impl Fn(&str) -> bool) -> Option<usize> {
    let has_heading = |row: &Row| row.cells.iter().any(|cell| is_heading(cell));
    let first = rows.iter().take(ROWS_AT_THE_TOP).position(has_heading)?;
    let is_title = rows[first].filled() == 1 || rows[first].cell(0).trim_end().ends_with(':');
    let gives_way =
        is_title && rows.get(first + 1).is_some_and(|next| next.filled() > 1 && has_heading(next));
    Some(first + usize::from(gives_way))
}
