//! Works out what each of a sheet's columns holds: first by the options and the headings, and then,
//! once the players and the items are known, by the cells.

use super::remarks::Remarks;
use super::unclear::{Doubt, UnclearColumn};
use crate::collections::Map;
use crate::deal::input::columns::ColumnRoles;
use crate::deal::input::names::{Names, OFF, key, means_absent, means_away, means_nothing};
use crate::deal::input::options::{Job, Options};
use crate::deal::input::sheet::header::{given_columns, is_headed, telling_apart};
use crate::deal::input::sheet::headings::looks_like_a_round;
use crate::deal::input::sheet::{Heading, Sheet, SheetRow, column_letters};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::{Limit, SHEET_CELLS};
use crate::text::{closest, did_you_mean, printable};
use crate::wording::{Message, Term, message};

const APART: &[&str] = &["apart", "keep apart", "apart from", "keep apart from", "not with"];
const TOGETHER: &[&str] = &["together", "keep together"];
const WISHES: &[&str] = &["wish list", "wishlist", "wish-list", "wishes"];

/// A column whose heading does not settle what it holds.
pub(super) type Undecided = (usize, Heading);

/// What the user says that a column is.
#[derive(Clone, Copy, Eq, PartialEq)]
enum GivenRole {
    Name,
    Kept,
    Never,
    Group,
    Round,
    Together,
    Wishes,
}

impl GivenRole {
    fn term(self) -> Term {
        match self {
            Self::Name => Term::NameColumn,
            Self::Kept => Term::Keep,
            Self::Never => Term::NeverColumn,
            Self::Group => Term::GroupColumn,
            Self::Round => Term::RoundColumn,
            Self::Together => Term::TogetherColumn,
            Self::Wishes => Term::WishesColumn,
        }
    }

    /// By column.
    fn all(sheet: &Sheet, options: &Options) -> Result<Map<usize, Self>> {
        let (given, mut roles) = (&options.columns, Map::default());
        let lists = [
            (Self::Name, given.name.as_slice()),
            (Self::Kept, &given.kept),
            (Self::Never, &given.never),
            (Self::Group, given.group.as_slice()),
            (Self::Round, &given.rounds),
            (Self::Together, given.together.as_slice()),
            (Self::Wishes, given.wishes.as_slice()),
        ];
        for (role, heading) in
            lists.iter().flat_map(|&(role, list)| list.iter().map(move |it| (role, it)))
        {
            for column in role.columns(sheet, heading)? {
                // Keeping the names changes nothing, since they are never dealt.
                let first = *roles.entry(column).or_insert(role);
                if first != role && (first, role) != (Self::Name, Self::Kept) {
                    let place = sheet.place_of_column(column);
                    let cause =
                        message![place, " is given to both ", first.term(), " and ", role.term()];
                    return Err(
                        Error::new(ErrorKind::BadInput, cause).with_hint("leave out one of them")
                    );
                }
            }
        }
        Ok(roles)
    }

    /// The columns with this heading. There must be one, unless rearranging has kept it already.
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
            let hint = near.map(|near| did_you_mean(printable(&near)));
            let cause = message!["there is no column `", printable(heading), "` for ", self.term()];
            return Err(hint
                .into_iter()
                .fold(Error::new(ErrorKind::BadInput, cause), Error::with_hint));
        }
        Ok(columns)
    }
}

/// The columns that the options and the headings settle, and the others.
pub(super) fn by_headings(
    sheet: &Sheet,
    options: &Options,
) -> Result<(ColumnRoles, Vec<Undecided>)> {
    let (headings, given) = (&sheet.headings, GivenRole::all(sheet, options)?);
    let width = sheet.rows.iter().map(SheetRow::width).fold(headings.width(), usize::max);
    // Every row is written out to this width.
    if width.saturating_mul(sheet.rows.len()) > SHEET_CELLS {
        return Err(Limit::SheetCells.into_error());
    }
    let names = options.columns.name.as_ref().and_then(|name| given_columns(headings, name));
    let names = names.unwrap_or_else(|| telling_apart(headings, &sheet.rows, sheet.side_column));
    let mut columns = ColumnRoles { names: names.clone(), width, ..ColumnRoles::default() };
    let (mut undecided, mut plain_never) = (Vec::new(), None);
    let is_for_groups = matches!(options.job, Job::Groups(_));
    for column in (0..width).filter(|column| !names.contains(column)) {
        let text = headings.cell(column);
        let is_known = sheet.known_rounds.binary_search(&column).is_ok();
        // An earlier column with the same heading, where there may be only one.
        let mut twin = None;
        match (given.get(&column).or(is_known.then_some(&GivenRole::Round)), Heading::of(text)) {
            (Some(GivenRole::Kept | GivenRole::Name), _) => columns.carried.push(column),
            (Some(GivenRole::Wishes), _) => {
                columns.wishes = Some(column);
                columns.carried.push(column);
            }
            (Some(GivenRole::Together), _) => twin = columns.together.replace(column),
            (None, _) if is_for_groups && is_among(TOGETHER, text) => {
                twin = columns.together.replace(column);
            }
            (None, _) if is_for_groups && is_among(APART, text) => columns.nevers.push(column),
            (None, _) if options.job == Job::Items && is_headed(text, "always") => {
                twin = columns.always.replace(column);
            }
            (Some(GivenRole::Never), _) => columns.nevers.push(column),
            (Some(GivenRole::Round), _) => columns.confirmed.push(column),
            (None, Heading::Group) if options.columns.group.is_some() => {
                columns.carried.push(column);
            }
            (Some(GivenRole::Group), _) | (None, Heading::Group) => {
                twin = columns.group.replace(column);
            }
            (None, Heading::Never) => {
                columns.nevers.push(column);
                twin = plain_never.replace(column);
            }
            (None, Heading::Name) if is_headed(text, headings.cell(names[0])) => {
                twin = Some(names[0]);
            }
            (None, heading) => undecided.push((column, heading)),
        }
        if let Some(twin) = twin {
            return Err(headed_twice(sheet, twin, column));
        }
    }
    let has_wishes = |&&(column, _): &&Undecided| is_among(WISHES, headings.cell(column));
    columns.wishes = columns.wishes.or(undecided.iter().find(has_wishes).map(|it| it.0));
    Ok((columns, undecided))
}

/// Settles the `undecided` columns by what they hold, or asks. Without `items`, only the sheet tells
/// what an item is.
///
/// It gives back the rounds that name no item at all, which can only be right as history.
pub(super) fn by_contents(
    columns: &mut ColumnRoles,
    undecided: Vec<Undecided>,
    sheet: &Sheet,
    items: Option<&Names>,
    options: &Options,
    remarks: &mut Remarks,
) -> Result<Vec<UnclearColumn>> {
    let contents = Contents::new(sheet, items, &undecided, &columns.confirmed);
    let has_households = options.constraints.each_other || matches!(options.job, Job::Groups(_));
    let is_group_wanted = has_households && columns.group.is_none();
    let mut unclear = Vec::new();
    columns.rounds.clone_from(&columns.confirmed);
    for (column, heading) in undecided {
        let Some((row, sample)) = contents.filled(column).next() else {
            let list =
                if may_be_a_round(heading) { &mut columns.rounds } else { &mut columns.carried };
            list.push(column);
            continue;
        };
        let are_addresses = || contents.filled(column).all(|(_, cell)| cell.contains('@'));
        let is_a_rule_of_groups =
            [APART, TOGETHER].iter().any(|known| is_among(known, sheet.headings.cell(column)));
        let doubt = match heading {
            Heading::Time => {
                columns.rounds.push(column);
                contents.is_foreign(column).then_some(Doubt::Foreign)
            }
            Heading::LikeNever if items.is_none() || contents.names_an_item(column) => {
                Some(Doubt::LikeNever)
            }
            Heading::LikeGroup if is_group_wanted => Some(Doubt::LikeGroup),
            Heading::Blank => Some(Doubt::Unheaded),
            _ if may_be_a_round(heading) && contents.is_mostly_items(column) => {
                columns.rounds.push(column);
                None
            }
            _ if may_be_a_round(heading) && !are_addresses() => {
                // To carry it through, and only then be asked for the size, would lose the rule.
                let lacks_size =
                    is_a_rule_of_groups && options.job == Job::Items && !has_households;
                Some(if lacks_size { Doubt::ForGroups } else { Doubt::Foreign })
            }
            _ => {
                columns.carried.push(column);
                remarks.warn(contents.lost_rule(column, heading, &columns.names));
                None
            }
        };
        unclear.extend(doubt.map(|doubt| UnclearColumn::new(sheet, column, row, sample, doubt)));
    }
    columns.rounds.sort_unstable();
    columns.carried.sort_unstable();
    let matters = |column| {
        columns.carried.binary_search(&column).is_err()
            || sheet.headings.cell(column).trim().is_empty()
    };
    sheet.provenance.require_values(matters)?;
    if unclear.iter().all(|it| columns.rounds.binary_search(&it.column).is_ok()) {
        Ok(unclear)
    } else {
        Err(UnclearColumn::ask_about(&unclear))
    }
}

fn headed_twice(sheet: &Sheet, first: usize, second: usize) -> Error {
    let heading = sheet.heading(second);
    let [first, second] = [first, second].map(column_letters);
    let cause = format!("columns {first} and {second} are both headed `{heading}`");
    Error::new(ErrorKind::BadInput, cause).with_hint("give one of them another heading")
}

fn is_among(known: &[&str], heading: &str) -> bool {
    known.iter().any(|it| is_headed(heading, it))
}

fn may_be_a_round(heading: Heading) -> bool {
    matches!(heading, Heading::Time | Heading::Unknown | Heading::Item)
}

/// Tells which cells of a column are items.
struct Contents<'a> {
    sheet: &'a Sheet,
    items: Option<&'a Names>,
    /// With no list of items, a text counts as one if another possible round has it too. So this has,
    /// for each key, the one such column that has it, or `None` if several do.
    seen_in: Map<String, Option<usize>>,
}

impl<'a> Contents<'a> {
    fn new(
        sheet: &'a Sheet,
        items: Option<&'a Names>,
        undecided: &[Undecided],
        confirmed: &[usize],
    ) -> Self {
        let mut contents = Self { sheet, items, seen_in: Map::default() };
        let needs_evidence =
            |(_, heading): &Undecided| matches!(heading, Heading::Unknown | Heading::Item);
        if items.is_none() && undecided.iter().any(needs_evidence) {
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

    fn filled(&self, column: usize) -> impl Iterator<Item = (&'a SheetRow, &'a str)> + use<'a> {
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
    fn lost_rule(&self, column: usize, heading: Heading, names: &[usize]) -> Option<Message> {
        let items = self.items?;
        let cells =
            || self.filled(column).filter(|(_, cell)| !means_nothing(cell) && !means_away(cell));
        let is_another = |(row, cell): &(&SheetRow, &str)| {
            let item = items.find(cell).or_else(|| items.find(cell.split(' ').next()?));
            item.is_some_and(|item| Some(item) != items.find(row.cell(names[0])))
        };
        let is_a_rule = match heading {
            Heading::LikeNever => cells().next().is_some(),
            _ => 2 * cells().filter(is_another).count() > cells().count(),
        };
        is_a_rule.then(|| {
            let heading = [self.sheet.heading(column)];
            message![
                self.sheet.place_of_column(column),
                ", has no effect on the deal; if it says what a player must not get, add ",
                Term::NeverColumn.with(&heading),
                ", and if not, ",
                Term::Keep.with(&heading),
            ]
        })
    }
}
