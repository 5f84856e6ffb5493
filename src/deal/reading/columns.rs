//! What each of a sheet's columns holds.

use super::Remarks;
use super::unclear::{Doubt, Unclear};
use crate::collections::Map;
use crate::deal::names::{Names, OFF, key, means_absent, means_away, means_nothing};
use crate::deal::options::Options;
use crate::deal::sheet::header::{given_columns, is_headed, telling_apart};
use crate::deal::sheet::headings::looks_like_a_round;
use crate::deal::sheet::{Heading, Row, Sheet, column_letters};
use crate::error::{Cause, Error, Result};
use crate::limits::{Limit, SHEET_CELLS};
use crate::text::{argument, closest, did_you_mean, printable};
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
enum ColumnError {
    #[error("columns {first} and {second} are both headed `{heading}`")]
    Twice { first: String, second: String, heading: String },
    #[error("there is no column `{heading}` for {flag}")]
    NoSuch { heading: String, flag: &'static str, near: Option<String> },
    #[error("{place} is given to both {first} and {second}")]
    TwoRoles { place: String, first: &'static str, second: &'static str },
}

impl Cause for ColumnError {
    fn hint(&self) -> Option<impl Into<Message>> {
        match self {
            Self::Twice { .. } => Some("give one of them another heading".to_owned()),
            Self::NoSuch { near, .. } => near.as_ref().map(did_you_mean),
            Self::TwoRoles { .. } => Some("leave out one of them".to_owned()),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::deal) struct Columns {
    /// A name is these cells, joined.
    pub(super) names: Vec<usize>,
    pub(super) group: Option<usize>,
    pub(super) nevers: Vec<usize>,
    pub(in crate::deal) rounds: Vec<usize>,
    pub(super) carried: Vec<usize>,
    /// The rounds that the user has said to be rounds.
    pub(super) confirmed: Vec<usize>,
    /// Those from here on are rounds that have been added.
    pub(super) width: usize,
    /// The others, until they are sorted out.
    undecided: Vec<(usize, Heading)>,
}

/// What the user says that a column is.
#[derive(Clone, Copy, Eq, PartialEq)]
enum Given {
    Name,
    Kept,
    Never,
    Group,
    Round,
}

impl Given {
    fn flag(self) -> &'static str {
        match self {
            Self::Name => "--name",
            Self::Kept => "--keep",
            Self::Never => "--never",
            Self::Group => "--group",
            Self::Round => "--round",
        }
    }

    fn all(sheet: &Sheet, options: &Options) -> Result<Map<usize, Self>> {
        let (given, mut roles) = (&options.columns, Map::default());
        let lists = [
            (Self::Name, given.name.as_slice()),
            (Self::Kept, &given.kept),
            (Self::Never, &given.never),
            (Self::Group, given.group.as_slice()),
            (Self::Round, &given.rounds),
        ];
        for (role, heading) in
            lists.iter().flat_map(|&(role, list)| list.iter().map(move |it| (role, it)))
        {
            for column in role.columns(sheet, heading)? {
                // Keeping the names changes nothing, since they are never dealt.
                let first = *roles.entry(column).or_insert(role);
                if first != role && (first, role) != (Self::Name, Self::Kept) {
                    let (place, first, second) =
                        (sheet.place_of_column(column), first.flag(), role.flag());
                    return Err(ColumnError::TwoRoles { place, first, second }.into_error());
                }
            }
        }
        Ok(roles)
    }

    fn columns(self, sheet: &Sheet, heading: &str) -> Result<Vec<usize>> {
        let all = sheet.headings.cells.iter().enumerate();
        let columns: Vec<usize> = match self {
            Self::Name => given_columns(&sheet.headings, heading).unwrap_or_default(),
            _ => all.filter(|(_, cell)| is_headed(cell, heading)).map(|it| it.0).collect(),
        };
        let mut left_out = sheet.layout.iter().flat_map(|layout| layout.left_out());
        if columns.is_empty() && !(self == Self::Kept && left_out.any(|it| is_headed(it, heading)))
        {
            let near = closest(heading, sheet.headings.texts().map(|(_, text)| text));
            let (heading, near) = (printable(heading), near.as_deref().map(printable));
            return Err(ColumnError::NoSuch { heading, flag: self.flag(), near }.into_error());
        }
        Ok(columns)
    }
}

impl Columns {
    /// Goes by the options and the headings alone.
    pub(super) fn by_headings(sheet: &Sheet, options: &Options) -> Result<Self> {
        let (headings, given) = (&sheet.headings, Given::all(sheet, options)?);
        let width = sheet.rows.iter().map(Row::width).fold(headings.width(), usize::max);
        // Every row is written out to this width.
        if width.saturating_mul(sheet.rows.len()) > SHEET_CELLS {
            return Err(Limit::SheetCells.into_error());
        }
        let names = options.columns.name.as_ref().and_then(|name| given_columns(headings, name));
        let names =
            names.unwrap_or_else(|| telling_apart(headings, &sheet.rows, sheet.side_column));
        let mut columns = Self { names: names.clone(), width, ..Self::default() };
        let mut plain_never = None;
        for column in (0..width).filter(|column| !names.contains(column)) {
            let text = headings.cell(column);
            let is_known = sheet.known_rounds.binary_search(&column).is_ok();
            let mut earlier = None;
            match (given.get(&column).or(is_known.then_some(&Given::Round)), Heading::of(text)) {
                (Some(Given::Kept | Given::Name), _) => columns.carried.push(column),
                (Some(Given::Never), _) => columns.nevers.push(column),
                (Some(Given::Round), _) => columns.confirmed.push(column),
                (None, Heading::Group) if options.columns.group.is_some() => {
                    columns.carried.push(column);
                }
                (Some(Given::Group), _) | (None, Heading::Group) => {
                    earlier = columns.group.replace(column);
                }
                (None, Heading::Never) => {
                    columns.nevers.push(column);
                    earlier = plain_never.replace(column);
                }
                (None, Heading::Name) if is_headed(text, headings.cell(names[0])) => {
                    earlier = Some(names[0]);
                }
                (None, heading) => columns.undecided.push((column, heading)),
            }
            if let Some(earlier) = earlier {
                return Err(twice(sheet, earlier, column));
            }
        }
        Ok(columns)
    }

    /// Sorts out the rest by what they hold. Without `items`, only the sheet tells what an item is.
    ///
    /// It gives back the rounds that name no item at all, which can only be right as history.
    pub(super) fn sort_out(
        &mut self,
        sheet: &Sheet,
        items: Option<&Names>,
        options: &Options,
        remarks: &mut Remarks,
    ) -> Result<Vec<Unclear>> {
        let undecided = std::mem::take(&mut self.undecided);
        let contents = Contents::new(sheet, items, &undecided, &self.confirmed);
        let is_group_wanted = options.switches.each_other && self.group.is_none();
        let mut unclear = Vec::new();
        self.rounds.clone_from(&self.confirmed);
        for (column, heading) in undecided {
            let Some((row, sample)) = contents.filled(column).next() else {
                (if may_be_a_round(heading) { &mut self.rounds } else { &mut self.carried })
                    .push(column);
                continue;
            };
            let doubt = match heading {
                Heading::Time => {
                    self.rounds.push(column);
                    contents.is_foreign(column).then_some(Doubt::Foreign)
                }
                Heading::LikeNever if items.is_none() || contents.names_an_item(column) => {
                    Some(Doubt::LikeNever)
                }
                Heading::LikeGroup if is_group_wanted => Some(Doubt::LikeGroup),
                Heading::Blank => Some(Doubt::Unheaded),
                _ if may_be_a_round(heading) && contents.is_mostly_items(column) => {
                    self.rounds.push(column);
                    None
                }
                _ if may_be_a_round(heading)
                    && !contents.filled(column).all(|it| it.1.contains('@')) =>
                {
                    Some(Doubt::Foreign)
                }
                _ => {
                    self.carried.push(column);
                    remarks.warnings.extend(contents.lost_rule(column, heading, &self.names));
                    None
                }
            };
            unclear.extend(doubt.map(|doubt| Unclear::new(sheet, column, row, sample, doubt)));
        }
        self.rounds.sort_unstable();
        self.carried.sort_unstable();
        let is_carried = |column| self.carried.binary_search(&column).is_ok();
        sheet
            .source
            .require_values(|it| !is_carried(it) || sheet.headings.cell(it).trim().is_empty())?;
        if unclear.iter().all(|it| self.rounds.binary_search(&it.column).is_ok()) {
            Ok(unclear)
        } else {
            Err(Unclear::all(&unclear))
        }
    }
}

fn twice(sheet: &Sheet, first: usize, second: usize) -> Error {
    let heading = sheet.heading(second);
    let [first, second] = [first, second].map(column_letters);
    ColumnError::Twice { first, second, heading }.into_error()
}

fn may_be_a_round(heading: Heading) -> bool {
    matches!(heading, Heading::Time | Heading::Unknown | Heading::Item)
}

/// Tells which cells of a column are items.
struct Contents<'a> {
    sheet: &'a Sheet,
    items: Option<&'a Names>,
    /// With no list of items: for each key, the one possible round that has it, or `None` if more do.
    seen_in: Map<String, Option<usize>>,
}

impl<'a> Contents<'a> {
    fn new(
        sheet: &'a Sheet,
        items: Option<&'a Names>,
        undecided: &[(usize, Heading)],
        confirmed: &[usize],
    ) -> Self {
        let mut contents = Self { sheet, items, seen_in: Map::default() };
        let is_open = |it: &(usize, Heading)| matches!(it.1, Heading::Unknown | Heading::Item);
        if items.is_none() && undecided.iter().any(is_open) {
            let possible = undecided.iter().filter(|it| may_be_a_round(it.1)).map(|it| it.0);
            for column in possible.chain(confirmed.iter().copied()) {
                for (_, cell) in contents.filled(column) {
                    let only = contents.seen_in.entry(key(cell)).or_insert(Some(column));
                    *only = only.filter(|&only| only == column);
                }
            }
        }
        contents
    }

    fn filled(&self, column: usize) -> impl Iterator<Item = (&'a Row, &'a str)> + use<'a> {
        let cells = self.sheet.rows.iter().map(move |row| (row, row.cell(column).trim()));
        cells.filter(|(_, cell)| !cell.is_empty())
    }

    fn is_item(&self, column: usize, cell: &str) -> bool {
        match self.items {
            Some(items) => items.find(cell).is_some(),
            None => self.seen_in.get(&key(cell)).is_some_and(|&only| only != Some(column)),
        }
    }

    fn is_entry(&self, column: usize, cell: &str) -> bool {
        self.is_item(column, cell) || key(cell) == OFF || means_away(&key(cell))
    }

    fn names_an_item(&self, column: usize) -> bool {
        let mut parts = self.filled(column).flat_map(|(_, cell)| cell.split([';', ',', '\n']));
        parts.any(|part| self.is_item(column, part))
    }

    fn is_mostly_items(&self, column: usize) -> bool {
        let entries = self.filled(column).filter(|(_, cell)| self.is_entry(column, cell));
        2 * entries.count() >= self.filled(column).count()
    }

    /// Whether a column such as `Essay 1` or `Year` has no item in it, and no slip for one.
    fn is_foreign(&self, column: usize) -> bool {
        let Some((items, (_, first))) = self.items.zip(self.filled(column).next()) else {
            return false;
        };
        let is_a_number = first.parse::<f64>().is_ok();
        (is_a_number || !looks_like_a_round(self.sheet.headings.cell(column)))
            && !self
                .filled(column)
                .any(|(_, cell)| self.is_entry(column, cell) || means_absent(cell))
            && items.suggest(first).is_none()
    }

    /// A warning if a column that is carried through seems meant to have an effect.
    fn lost_rule(&self, column: usize, heading: Heading, names: &[usize]) -> Option<String> {
        let items = self.items?;
        let cells =
            || self.filled(column).filter(|(_, cell)| !means_nothing(cell) && !means_away(cell));
        let is_another = |(row, cell): &(&Row, &str)| {
            let item = items.find(cell).or_else(|| items.find(cell.split(' ').next()?));
            item.is_some_and(|item| Some(item) != items.find(row.cell(names[0])))
        };
        let is_a_rule = match heading {
            Heading::LikeNever => cells().next().is_some(),
            _ => 2 * cells().filter(is_another).count() > cells().count(),
        };
        let given = argument(&self.sheet.heading(column));
        is_a_rule.then(|| {
            let place = self.sheet.place_of_column(column);
            format!("{place}, has no effect on the deal; if it says what a player must not get, add --never {given}, and if not, --keep {given}")
        })
    }
}
