//! The sheet: a table of players, rounds and items, as a file has it.
//!
//! [`file`] turns bytes into rows of text, and [`header`] finds the headings among those. If the
//! players are not down the side, [`layout`] rearranges the table so that they are.

pub(crate) mod dates;
mod delimited;
pub(crate) mod file;
pub(crate) mod header;
pub(crate) mod headings;
mod layout;
pub(crate) mod table;
#[cfg(feature = "xlsx")]
pub(crate) mod xlsx;

use std::borrow::Cow;
use std::sync::Arc;

use self::header::{HeadedTable, SheetHeaderFinder, Side, no_headings};
pub(crate) use self::headings::Heading;
use self::layout::Rearrangement;
pub(crate) use self::table::{Address, SheetRow, column_letters};
use self::table::{Provenance, RawTable};
use super::names::key;
use super::options::Options;
use crate::error::{Error, ErrorKind, Result};
use crate::file::decode::cleaned;
use crate::file::delimited::{guarded, is_a_number};
use crate::limits::SHEET_BYTES;
use crate::text::printable;
use crate::wording::Message;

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
    title: Vec<SheetRow>,
    pub(crate) headings: SheetRow,
    pub(crate) rows: Vec<SheetRow>,
    /// What the rows are, and the column that says which.
    side: Side,
    pub(crate) side_column: usize,
    /// The columns that are known to be no part of the deal, and those that are known to be rounds.
    pub(crate) carried: Vec<usize>,
    pub(crate) known_rounds: Vec<usize>,
    pub(crate) provenance: Provenance,
    /// How the file had it, if it has been rearranged to have a row for each player.
    pub(crate) layout: Option<Arc<Rearrangement>>,
}

impl Sheet {
    /// The size of the largest file that is read, for a sheet or for a
    /// [`NameList`](crate::deal::NameList). One byte more is enough to have it refused, so a program
    /// need not read an endless file to its end.
    ///
    /// ```
    /// use std::io::Read;
    ///
    /// use evenhand::deal::Sheet;
    ///
    /// let file = "name\nAnn\nBo\n".as_bytes();
    /// let mut bytes = Vec::new();
    /// file.take(Sheet::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    /// assert_eq!(Sheet::read("names.csv", bytes)?.rows().count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const MAX_BYTES: usize = SHEET_BYTES;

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
        Self::found_by(options, |finder| {
            Self::from_table(file, file::read(file, bytes.as_ref(), options, finder)?, finder)
        })
    }

    /// Gives `read` each way in which the options allow the headings to be found, until one works.
    fn found_by(
        options: &Options,
        read: impl Fn(&SheetHeaderFinder<'_>) -> Result<Self>,
    ) -> Result<Self> {
        let read = |name: Option<&str>| read(&SheetHeaderFinder(name));
        let mut by_team =
            options.team_headings().iter().filter_map(|&heading| read(Some(heading)).ok());
        by_team.next().map_or_else(|| read(options.columns.name.as_deref()), Ok)
    }

    /// A sheet with these cells, the headings first.
    ///
    /// # Errors
    ///
    /// If it has no row of headings.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<String>>>,
    ) -> Result<Self> {
        Self::from_table("the sheet", RawTable::of_cells(rows), &SheetHeaderFinder(None))
    }

    /// The same, with the options' [`name_column`](Options::name_column), and with the cells taken as
    /// those of a file are: accents in one form, and without marks that do not show.
    ///
    /// ```
    /// use evenhand::deal::{Options, Sheet};
    ///
    /// let rows = [["Spring term", ""], ["Cadet", "May"], ["Ann", ""]];
    /// let sheet = Sheet::from_rows_with(rows, &Options::new().name_column("Cadet"))?;
    /// assert_eq!(sheet.title_rows(), 1);
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it has no row of headings, or no such column.
    pub fn from_rows_with(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<String>>>,
        options: &Options,
    ) -> Result<Self> {
        let clean = |cell: String| Ok(cleaned("the sheet", cell.into())?.into_owned());
        let rows = rows.into_iter().map(|row| row.into_iter().map(Into::into).map(clean).collect());
        let rows: Vec<Vec<String>> = rows.collect::<Result<_>>()?;
        Self::found_by(options, |finder| {
            Self::from_table("the sheet", RawTable::of_cells(&rows), finder)
        })
    }

    /// Fails if the options name one tab of a workbook, and this sheet was read from another.
    pub(crate) fn require_tab(&self, options: &Options) -> Result<()> {
        match (&self.provenance.tab, &options.tab) {
            (Some(read), Some(wanted)) if key(&read.name) != key(wanted) => {
                let (read, wanted) = (printable(&read.name), printable(wanted));
                let message = format!("the sheet was read from the tab `{read}`, not `{wanted}`");
                Err(Error::new(ErrorKind::BadInput, message)
                    .with_hint("read it with `Sheet::read_with` and these options"))
            }
            _ => Ok(()),
        }
    }

    /// A sheet with no players yet.
    pub(crate) fn empty() -> Self {
        let headings = SheetRow { number: 1, cells: vec!["name".to_owned()] };
        Self::from_headed(HeadedTable::of_players(headings, Vec::new()), Provenance::default())
    }

    pub(crate) fn from_table(
        file: &str,
        table: RawTable,
        finder: &SheetHeaderFinder<'_>,
    ) -> Result<Self> {
        let RawTable { rows, provenance } = table;
        let Some(header) = finder.find(&rows) else {
            provenance.require_values(|_| true)?;
            return Err(no_headings(file, &rows, finder.0));
        };
        Ok(Self::from_headed(HeadedTable::split(rows, header), provenance))
    }

    fn from_headed(table: HeadedTable, provenance: Provenance) -> Self {
        let HeadedTable { title, headings, rows, side, side_column } = table;
        let (carried, known_rounds, layout) = Default::default();
        Self { title, headings, rows, side, side_column, carried, known_rounds, provenance, layout }
    }

    /// Whether it has the players down the side, as it stands.
    pub(crate) fn has_player_rows(&self) -> bool {
        self.side == Side::Players
    }

    /// The same with a row for each player.
    pub(crate) fn into_player_rows(self, options: &Options) -> Result<Self> {
        if self.side == Side::Players || options.columns.name.is_some() {
            return Ok(self);
        }
        let Self { title, headings, rows, side, side_column, provenance, .. } = self;
        let table = HeadedTable { title, headings, rows, side, side_column };
        let (table, layout) = layout::rearrange(table, &provenance, options)?;
        Ok(Self { layout: layout.map(Arc::new), ..Self::from_headed(table, provenance) })
    }

    /// Undoes [`into_player_rows`](Self::into_player_rows). Since then, rows may have been added,
    /// and the columns of these `rounds` added or filled.
    pub(crate) fn into_original_layout(self, rounds: &[usize]) -> Self {
        let Some(layout) = &self.layout else { return self };
        Self::from_headed(layout.undo(&self.headings, &self.rows, rounds), self.provenance)
    }

    /// What had to be guessed or chosen in reading the file, such as its encoding or a workbook's
    /// tab, in sentences.
    ///
    /// ```
    /// use evenhand::deal::Sheet;
    ///
    /// let sheet = Sheet::read("class.csv", b"name\nRen\xe9e\n")?;
    /// let guess = "Read class.csv as windows-1252, which is a guess; `encoding` names another.";
    /// assert_eq!(sheet.guesses()[0].as_str(), guess);
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn guesses(&self) -> &[Message] {
        &self.provenance.guesses
    }

    /// Whether it was read from an Excel workbook, or dealt on a sheet that was.
    ///
    /// ```
    /// # #[cfg(feature = "xlsx")] {
    /// use evenhand::deal::Sheet;
    ///
    /// let text = Sheet::read("rota.csv", "name,Week 1\nAnn,\n")?;
    /// assert!(!text.is_workbook() && text.workbook_losses().is_empty());
    ///
    /// let workbook = Sheet::read("rota.xlsx", text.to_xlsx()?)?;
    /// assert!(workbook.is_workbook());
    /// assert_eq!(workbook.workbook_losses(), ["formatting such as colours and widths"]);
    /// # }
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn is_workbook(&self) -> bool {
        self.provenance.tab.is_some()
    }

    /// What that workbook has, and one that is written from this sheet will not, such as its other
    /// tabs. Each is a phrase for people to read. [`is_workbook`](Self::is_workbook) has an example.
    pub fn workbook_losses(&self) -> &[String] {
        self.provenance.tab.as_ref().map_or(&[], |tab| &tab.losses)
    }

    /// Every row's cells: any title, the headings, and the rest.
    pub fn rows(&self) -> impl Iterator<Item = &[String]> {
        self.all_rows().map(|row| &row.cells[..])
    }

    /// How many of the [`rows`](Self::rows) stand above the headings.
    /// [`from_rows_with`](Self::from_rows_with) has an example.
    pub fn title_rows(&self) -> usize {
        self.title.len()
    }

    fn all_rows(&self) -> impl Iterator<Item = &SheetRow> {
        self.title.iter().chain([&self.headings]).chain(&self.rows)
    }

    /// As CSV, with commas unless it was read with semicolons. Text that a spreadsheet would run
    /// as a formula gets a `'` before it, which [`Sheet::read`] takes off again.
    pub fn to_csv(&self) -> String {
        let dialect = self.provenance.dialect;
        self.delimited(if dialect.has_semicolons { b';' } else { b',' }, dialect.needs_mark)
    }

    /// The same with tabs.
    pub fn to_tsv(&self) -> String {
        self.delimited(b'\t', self.provenance.dialect.needs_mark)
    }

    /// As an Excel workbook. The numbers and dates of a workbook that was read stay what they were,
    /// and every other cell is text.
    ///
    /// # Errors
    ///
    /// If it has more rows, more columns or a longer cell than a workbook can.
    #[cfg(feature = "xlsx")]
    pub fn to_xlsx(&self) -> Result<Vec<u8>> {
        xlsx::write(self.all_rows(), self.title.len(), self.provenance.tab.as_deref())
    }

    /// As CSV for a program: commas, and nothing above the headings.
    pub(crate) fn into_plain_csv(mut self) -> String {
        self.title.clear();
        self.delimited(b',', false)
    }

    fn delimited(&self, separator: u8, needs_mark: bool) -> String {
        // A balance or a phone number that is carried through stays as bare as it came.
        let stays_bare = |at: Address, cell: &str| {
            is_a_number(cell)
                && self.carried.binary_search(&at.column).is_ok()
                && self.provenance.guarded_numbers.binary_search(&at).is_err()
        };
        let rows = self.all_rows().map(|row| {
            row.cells.iter().enumerate().map(|(column, cell)| {
                let at = Address { row: row.number, column };
                if stays_bare(at, cell) { Cow::from(cell) } else { guarded(cell) }
            })
        });
        let text = crate::file::delimited::write(rows, separator);
        if needs_mark { format!("\u{feff}{text}") } else { text }
    }

    /// The items, as in `Dishes*2`, if the file has a line for each and players in its cells.
    pub(crate) fn item_lines(&self) -> Option<&[String]> {
        self.layout.as_ref()?.items()
    }

    /// The heading, fit to stand in a message.
    pub(crate) fn heading(&self, column: usize) -> String {
        printable(self.headings.cell(column))
    }

    /// Where the file has this row's cell.
    pub(crate) fn address(&self, row: &SheetRow, column: usize) -> Address {
        let here = Address { row: row.number, column };
        self.layout.as_ref().map_or(here, |layout| layout.address(here))
    }

    /// Where the file has this row, as in `row 4`.
    pub(crate) fn place_of_row(&self, row: &SheetRow) -> String {
        match &self.layout {
            Some(_) => format!("cell {}", self.address(row, 0)),
            None => format!("row {}", row.number),
        }
    }

    /// Where the file has this column, and its heading, as in ``column C, `Week 1` ``.
    pub(crate) fn place_of_column(&self, column: usize) -> String {
        let (at, heading) = (self.address(&self.headings, column), self.heading(column));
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
            && (&self.carried, self.provenance.dialect)
                == (&other.carried, other.provenance.dialect)
    }
}

impl Eq for Sheet {}
