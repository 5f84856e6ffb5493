//! The sheet: a table of players, rounds and items, as a file has it.

pub(super) mod dates;
mod delimited;
pub(crate) mod file;
pub(super) mod header;
pub(super) mod headings;
pub(super) mod layout;
pub(crate) mod list;
pub(crate) mod pasted;
mod table;
#[cfg(feature = "xlsx")]
mod xlsx;

use std::borrow::Cow;
use std::sync::Arc;

use self::header::{SheetHeadings, Side};
pub(super) use self::headings::{Heading, column_letters};
use self::layout::Layout;
pub(super) use self::table::{Position, Row};
use self::table::{Source, Table};
use super::options::Options;
use crate::error::{Cause, Result};
use crate::file::delimited::{guarded, is_a_number};
use crate::text::{closest, did_you_mean, listed, printable};
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
#[error("`{file}` has no column headed `{heading}`")]
struct NoHeadings {
    file: String,
    heading: String,
    hint: String,
}

impl Cause for NoHeadings {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(self.hint.clone())
    }
}

/// A table of who gets what in each round, which is both what a deal is read from and written to.
///
/// It has a column `name`, and may have `group`, `never`, rounds, and others that are carried
/// through. In a round, a filled cell is kept, `-` means away, and an empty cell is dealt. The
/// rounds or the items may run down the side instead, and the sheet is then dealt that way round.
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
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Whatever stands above the headings.
    title: Vec<Row>,
    pub(super) headings: Row,
    pub(super) rows: Vec<Row>,
    /// What the rows are, and the column that says which.
    side: Side,
    pub(super) side_column: usize,
    /// The columns that are known to be no part of the deal, and those that are known to be rounds.
    pub(super) carried: Vec<usize>,
    pub(super) known_rounds: Vec<usize>,
    pub(super) source: Source,
    /// How the file had it, if it has been rearranged to have a row for each player.
    pub(super) layout: Option<Arc<Layout>>,
}

impl Sheet {
    /// Reads the bytes of a CSV, TSV or XLSX file, in any usual encoding. `file` names it in errors.
    ///
    /// # Errors
    ///
    /// If it is none of those, is too large, or has no row of headings.
    pub fn read(file: &str, bytes: impl AsRef<[u8]>) -> Result<Self> {
        Self::read_with(file, bytes, &Options::new())
    }

    /// The same, with the options' [`tab`](Options::tab), [`encoding`](Options::encoding) and
    /// [`name_column`](Options::name_column).
    ///
    /// ```
    /// use evenhand::deal::{Options, Problem, Sheet};
    ///
    /// let options = Options::new().encoding("windows-1250").name_column("Kdo").each_other(true);
    /// let sheet = Sheet::read_with("class.csv", b"Kdo\nJi\xf8\xed\nEva\n", &options)?;
    /// assert_eq!(Problem::from_sheet(sheet, &options)?.players(), ["Jiří", "Eva"]);
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Sheet::read`], and if there is no such tab, encoding or column.
    pub fn read_with(file: &str, bytes: impl AsRef<[u8]>, options: &Options) -> Result<Self> {
        let headings = SheetHeadings(options.columns.name.as_deref());
        Self::of(file, file::read(file, bytes.as_ref(), options, &headings)?, &headings)
    }

    /// A sheet with these cells, the headings first.
    ///
    /// # Errors
    ///
    /// If it has no row of headings.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<String>>>,
    ) -> Result<Self> {
        let rows = (1..).zip(rows).map(|(number, cells)| Row {
            number,
            cells: cells.into_iter().map(Into::into).collect(),
        });
        let rows = rows.filter(|row| row.filled() > 0).collect();
        Self::of("the sheet", Table { rows, ..Table::default() }, &SheetHeadings(None))
    }

    /// A sheet with no players yet.
    pub(crate) fn empty() -> Self {
        let headings = Row { number: 1, cells: vec!["name".to_owned()] };
        let (title, rows, side_column, carried, known_rounds, source, layout) = Default::default();
        let side = Side::Players;
        Self { title, headings, rows, side, side_column, carried, known_rounds, source, layout }
    }

    fn of(file: &str, table: Table, wanted: &SheetHeadings<'_>) -> Result<Self> {
        let Table { rows: mut title, source } = table;
        let Some(header) = wanted.find(&title) else {
            source.require_values(|_| true)?;
            return Err(no_headings(file, &title, wanted.0).into_error());
        };
        let mut rows = title.split_off(header.row);
        let (headings, side, side_column) = (rows.remove(0), header.side, header.column);
        Ok(Self { title, headings, rows, side, side_column, source, ..Self::empty() })
    }

    /// Every row's cells: any title, the headings, and the rest.
    pub fn rows(&self) -> impl Iterator<Item = &[String]> {
        self.all_rows().map(|row| &row.cells[..])
    }

    fn all_rows(&self) -> impl Iterator<Item = &Row> {
        self.title.iter().chain([&self.headings]).chain(&self.rows)
    }

    /// As CSV, with commas unless it was read with semicolons. Text that a spreadsheet would run
    /// as a formula gets a `'` before it, which [`Sheet::read`] takes off again.
    pub fn to_csv(&self) -> String {
        let dialect = self.source.dialect;
        self.delimited(if dialect.has_semicolons { b';' } else { b',' }, dialect.needs_mark)
    }

    /// The same with tabs.
    pub fn to_tsv(&self) -> String {
        self.delimited(b'\t', self.source.dialect.needs_mark)
    }

    /// As an Excel workbook. The numbers and dates of a workbook that was read stay what they were,
    /// and every other cell is text.
    ///
    /// # Errors
    ///
    /// If it has more rows, more columns or a longer cell than a workbook can.
    #[cfg(feature = "xlsx")]
    pub fn to_xlsx(&self) -> Result<Vec<u8>> {
        xlsx::write(self.all_rows(), self.title.len(), self.source.tab.as_deref())
    }

    /// As CSV for a program: commas, and nothing above the headings.
    pub(crate) fn into_plain_csv(mut self) -> String {
        self.title.clear();
        self.delimited(b',', false)
    }

    fn delimited(&self, separator: u8, needs_mark: bool) -> String {
        // A balance or a phone number that is carried through stays as bare as it came.
        let stays_bare = |at: Position, cell: &str| {
            is_a_number(cell)
                && self.carried.binary_search(&at.column).is_ok()
                && self.source.guarded_numbers.binary_search(&at).is_err()
        };
        let rows = self.all_rows().map(|row| {
            row.cells.iter().enumerate().map(|(column, cell)| {
                let at = Position { row: row.number, column };
                if stays_bare(at, cell) { Cow::from(cell) } else { guarded(cell) }
            })
        });
        let text = crate::file::delimited::write(rows, separator);
        if needs_mark { format!("\u{feff}{text}") } else { text }
    }

    /// The items, as in `Dishes*2`, if the file has a line for each and players in its cells.
    pub(super) fn item_lines(&self) -> Option<&[String]> {
        self.layout.as_ref()?.items()
    }

    /// The heading, fit to stand in a message.
    pub(super) fn heading(&self, column: usize) -> String {
        printable(self.headings.cell(column))
    }

    /// Where the file has this row's cell.
    pub(super) fn position(&self, row: &Row, column: usize) -> Position {
        let here = Position { row: row.number, column };
        self.layout.as_ref().map_or(here, |layout| layout.position(here))
    }

    /// Where the file has this row, as in `row 4`.
    pub(super) fn place_of_row(&self, row: &Row) -> String {
        match &self.layout {
            Some(_) => format!("cell {}", self.position(row, 0)),
            None => format!("row {}", row.number),
        }
    }

    /// Where the file has this column, and its heading, as in ``column C, `Week 1` ``.
    pub(super) fn place_of_column(&self, column: usize) -> String {
        let (at, heading) = (self.position(&self.headings, column), self.heading(column));
        match &self.layout {
            Some(layout) if layout.has_rounds_down() => format!("row {}, `{heading}`", at.row),
            _ => format!("column {}, `{heading}`", column_letters(at.column)),
        }
    }
}

/// Two are equal if they are written alike, however they were read.
impl PartialEq for Sheet {
    fn eq(&self, other: &Sheet) -> bool {
        self.all_rows().eq(other.all_rows())
            && (&self.carried, self.source.dialect) == (&other.carried, other.source.dialect)
    }
}

impl Eq for Sheet {}

fn no_headings(file: &str, rows: &[Row], wanted: Option<&str>) -> NoHeadings {
    let widest = rows.iter().take(table::ROWS_AT_THE_TOP).rev().max_by_key(|row| row.filled());
    let cells = || widest.into_iter().flat_map(Row::texts).map(|(_, cell)| cell);
    let hint = match wanted {
        Some(wanted) => closest(wanted, cells()).map(|near| did_you_mean(printable(&near))).unwrap_or_else(|| {
            format!("its headings seem to be {}", listed(cells().map(|it| format!("`{}`", printable(it))), "and"))
        }),
        None => "point to the players' column with --name, or start with a row of headings such as `name,group,never,Round 1`".to_owned(),
    };
    NoHeadings { file: file.to_owned(), heading: printable(wanted.unwrap_or("name")), hint }
}
