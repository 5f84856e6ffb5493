//! Lists of players or items, as they are typed or kept in a file.

use super::names::{Role, bad_places, key, numbered, places_in};
use super::options::Options;
use super::sheet::header::{
    HeaderFinder, SheetHeaderFinder, given_columns, heading_row, joined, name_column, names_row,
    no_headings, telling_apart,
};
use super::sheet::table::RawTable;
use super::sheet::{Heading, SheetRow, file};
use crate::error::{Cause, Result};
use crate::number::Integer;
use crate::text::printable;
use crate::wording::{Message, Term, message};

/// The names of players or of items, for [`Options::players`] and [`Options::items`].
///
/// ```
/// use evenhand::deal::{NameList, Options, Problem, Role};
///
/// let players = NameList::parse(Role::Player, "3")?;
/// assert_eq!(players.names(), ["Player 1", "Player 2", "Player 3"]);
///
/// let file = b"item,places\nCaf\xe9 run,2\nBins,\n";
/// let items = NameList::read(Role::Item, "chores.csv", file, &Options::new())?;
/// assert_eq!(items.names(), ["Café run*2", "Bins"]);
/// assert!(items.guesses()[0].as_str().starts_with("Read chores.csv as windows-1252"));
///
/// let problem = Problem::new(players.names(), items.names(), 1)?;
/// assert_eq!(problem.items(), ["Café run", "Bins"]);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct NameList {
    names: Vec<String>,
    guesses: Vec<Message>,
}

impl NameList {
    /// Reads one line as people type it: a count, or names with commas between them.
    ///
    /// # Errors
    ///
    /// If it could be either, as `1,000` could, or the count is below 0 or past the limit.
    pub fn parse(role: Role, text: &str) -> Result<Self> {
        let has_thousands = text.split_once(',').is_some_and(|(first, rest)| {
            (1..=3).contains(&first.len())
                && first.parse::<u16>().is_ok()
                && rest.split(',').all(|part| part == "000")
        });
        let names = match text.parse::<Integer>() {
            _ if has_thousands => Err(ListError::Thousands(text.to_owned()).into_error()),
            Ok(count) if count < 0.into() => Err(ListError::Negative(text.to_owned()).into_error()),
            Ok(Integer(count)) => numbered(role, count.try_into().unwrap_or(usize::MAX)),
            Err(_) => {
                Ok(text.strip_suffix(',').unwrap_or(text).split(',').map(str::to_owned).collect())
            }
        }?;
        Ok(Self { names, guesses: Vec::new() })
    }

    /// Reads the bytes of a text, CSV, TSV or XLSX file that has a name on each line, or a column
    /// `name`. Items may have a column `item` instead, and a column `places`. `file` names it in
    /// errors.
    ///
    /// It uses the options' [`tab`](Options::tab) and [`encoding`](Options::encoding), and for
    /// players their [`name_column`](Options::name_column).
    ///
    /// # Errors
    ///
    /// If the file is no such list, or is larger than [`Sheet::MAX_BYTES`](crate::deal::Sheet::MAX_BYTES).
    /// Players with rules or rounds beside them are refused too, since those would be lost.
    pub fn read(
        role: Role,
        file: &str,
        bytes: impl AsRef<[u8]>,
        options: &Options,
    ) -> Result<Self> {
        let name = options.columns.name.as_deref().filter(|_| role == Role::Player);
        let finder = ListHeaderFinder { role, name };
        let read = |finder: ListHeaderFinder<'_>| {
            let table = file::read(file, bytes.as_ref(), options, &finder)?;
            Ok(Self { names: names_in(file, &table, &finder)?, guesses: table.provenance.guesses })
        };
        let by_team =
            options.team_headings().iter().map(|&it| ListHeaderFinder { role, name: Some(it) });
        by_team.map(read).find(Result::is_ok).unwrap_or_else(|| read(finder))
    }

    /// The names, in order. An item's places follow it, as in `Dishes*2`. Whether a name is blank
    /// or is there twice is only looked at once they make a [`Problem`](crate::deal::Problem).
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// What had to be guessed or chosen in reading the file, such as its encoding, in sentences.
    pub fn guesses(&self) -> &[Message] {
        &self.guesses
    }
}

#[derive(Debug, thiserror::Error)]
enum ListError {
    #[error("`{0}` may be a count or a list")]
    Thousands(String),
    #[error("a count cannot be `{0}`")]
    Negative(String),
    #[error("row {row} of `{file}` is not one name")]
    NotOneName { file: String, row: usize },
    #[error("`{0}` has a column `{1}`, which counts only in a sheet")]
    IsASheet(String, String),
    #[error("row {row} of `{file}` looks like a total, and not like an item")]
    Total { file: String, row: usize },
}

impl Cause for ListError {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(match self {
            Self::Negative(_) => return None,
            Self::Thousands(_) => {
                message!["a comma parts names: write a thousand as `1000` or `1_000`"]
            }
            Self::NotOneName { .. } => message![
                "put one name on each line, in quotes if it holds a comma, ",
                "or add headings such as `name,places`",
            ],
            Self::IsASheet(..) => {
                message!["give the file by itself, without ", Term::Players, " before it"]
            }
            Self::Total { .. } => message!["take it out, or give the item another name"],
        })
    }
}

/// Looks for the heading of a list, which is the `name` that the user gave, if any.
pub(crate) struct ListHeaderFinder<'a> {
    pub(crate) role: Role,
    pub(crate) name: Option<&'a str>,
}

impl HeaderFinder for ListHeaderFinder<'_> {
    fn merit(&self, cell: &str) -> u8 {
        match (self.role, Heading::of(cell)) {
            (Role::Player, _) => SheetHeaderFinder(self.name).merit(cell),
            (Role::Item, heading) => matches!(heading, Heading::Item | Heading::Name).into(),
        }
    }

    fn row_in(&self, rows: &[SheetRow]) -> Option<usize> {
        match self.role {
            Role::Player if self.name.is_some() => SheetHeaderFinder(self.name).row_in(rows),
            // In a plain list, `Guest` or `Child` is one of the names.
            Role::Player if rows.iter().any(|row| row.filled() > 1) => names_row(rows),
            Role::Player => heading_row(rows, |cell| Heading::of(cell) == Heading::Name),
            Role::Item => heading_row(rows, |cell| self.merit(cell) > 0),
        }
    }
}

impl ListHeaderFinder<'_> {
    /// Whether the row that was found is meant as a heading. Further down a plain list, `Student`
    /// or `Player` is one of the names.
    fn is_meant(&self, rows: &[SheetRow], at: usize) -> bool {
        let word = key(&rows[at].cells.concat());
        rows[at].filled() > 1
            || self.name.is_some()
            || ["name", "names", "item", "items"].contains(&word.as_str())
            || (self.role == Role::Player && word.ends_with('s'))
            || (at == 0 && (self.role == Role::Player || Heading::of(&word) == Heading::Item))
    }

    /// The columns that make up a name. The first of the `rows` has the headings.
    fn name_columns(&self, rows: &[SheetRow]) -> Vec<usize> {
        if let Some(given) = self.name.and_then(|name| given_columns(&rows[0], name)) {
            return given;
        }
        let is_heading = |cell: &String| {
            matches!(
                (self.role, Heading::of(cell)),
                (_, Heading::Name) | (Role::Item, Heading::Item)
            )
        };
        let name = rows[0].cells.iter().position(is_heading).or_else(|| name_column(rows));
        telling_apart(&rows[0], &rows[1..], name.unwrap_or(0))
    }
}

pub(crate) fn names_in(
    file: &str,
    table: &RawTable,
    finder: &ListHeaderFinder<'_>,
) -> Result<Vec<String>> {
    let rows = &table.rows;
    if let Some(at) = finder.row_in(rows).filter(|&at| finder.is_meant(rows, at)) {
        return names_under_headings(file, table, at, finder);
    }
    table.provenance.require_values(|_| true)?;
    if finder.name.is_some() {
        return Err(no_headings(file, rows, finder.name));
    }
    let lone_cell = |row: &SheetRow| match row.filled() {
        1 => Ok(row.cells.concat()),
        _ => Err(ListError::NotOneName { file: file.to_owned(), row: row.number }.into_error()),
    };
    rows.iter().map(lone_cell).collect()
}

fn names_under_headings(
    file: &str,
    table: &RawTable,
    heading_row: usize,
    finder: &ListHeaderFinder<'_>,
) -> Result<Vec<String>> {
    let rows = &table.rows[heading_row..];
    let headings = &rows[0].cells;
    let column =
        |wanted: &[Heading]| headings.iter().position(|cell| wanted.contains(&Heading::of(cell)));
    if finder.role == Role::Player
        && let Some(rule) =
            column(&[Heading::Group, Heading::Never, Heading::LikeNever, Heading::Time])
    {
        return Err(ListError::IsASheet(file.to_owned(), printable(&headings[rule])).into_error());
    }
    let names = finder.name_columns(rows);
    let places = column(&[Heading::Places]).filter(|_| finder.role == Role::Item);
    table.provenance.require_values(|column| names.contains(&column) || places == Some(column))?;
    if let Some(last) = rows.last()
        && places.is_some()
        && key(last.cell(names[0])) == "total"
    {
        return Err(ListError::Total { file: file.to_owned(), row: last.number }.into_error());
    }
    let entry = |row: &SheetRow| {
        let name = row.cell(names[0]);
        if name.trim().is_empty() || row.width() > headings.len() {
            return Err(
                ListError::NotOneName { file: file.to_owned(), row: row.number }.into_error()
            );
        }
        match places.map_or("", |places| row.cell(places).trim()) {
            "" => Ok(joined(row, &names)),
            text => places_in(text).map(|places| format!("{name}*{places}")).ok_or_else(|| {
                bad_places(text).with_note(format!("it is in row {} of `{file}`", row.number))
            }),
        }
    };
    rows[1..].iter().map(entry).collect()
}
