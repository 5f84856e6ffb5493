//! From a sheet and the options to a problem.

use super::columns::Columns;
use super::names::{Names, OFF, Role, key, means_away, tidy, with_places};
use super::options::Options;
use super::problem::{Entry, Roster};
use super::sheet::{Row, Sheet, column_letters, following};
use crate::collections::{Map, Set};
use crate::crew::Crew;
use crate::error::{Cause, Result};
use crate::limits::{DEAL_CELLS, Limit};
use crate::text::{counted, listed};

/// A cell of this many bytes is not one name.
const LONG_LIST: usize = 1_000;
/// More warnings than this would not be read.
const MOST_WARNINGS: usize = 20;

#[derive(Debug, thiserror::Error)]
enum ReadingError {
    #[error("a deal needs at least one {0}")]
    Nothing(&'static str),
    #[error("there are no items to deal")]
    NoItems,
    #[error("{0} needs --each-other")]
    NeedsEachOther(&'static str),
    #[error("with --each-other the items are the players, so there can be no others")]
    ItemsAndEachOther,
    #[error("the sheet has {} already, which is more than {wanted}", counted(.has, "round"))]
    FewerRounds { has: usize, wanted: usize },
    #[error("{} cannot be history: the sheet has {has}", counted(.history, "round"))]
    History { history: usize, has: usize },
    #[error("{place}: `{name}` is not one of the {noun}s")]
    Unknown { place: String, name: String, noun: &'static str, hint: String },
}

impl Cause for ReadingError {
    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::Nothing(_) | Self::NeedsEachOther(_) => return None,
            Self::NoItems => "name them with --items, or use --each-other",
            Self::ItemsAndEachOther => "leave out --items",
            Self::FewerRounds { .. } => {
                "--rounds is the total; use --keep for a column that is no round"
            }
            Self::History { .. } => {
                "--from is the number of the first round to deal, counted from 1"
            }
            Self::Unknown { hint, .. } => hint,
        };
        Some(hint.to_owned())
    }
}

pub(super) fn read(mut sheet: Sheet, options: &Options) -> Result<Roster> {
    let switches = options.switches;
    let wanted = [(switches.no_mutual, "--no-mutual"), (switches.one_loop, "--one-loop")];
    if let Some((_, flag)) = wanted.into_iter().find(|&(is_on, _)| is_on && !switches.each_other) {
        return Err(ReadingError::NeedsEachOther(flag).into_error());
    } else if switches.each_other && options.items.is_some() {
        return Err(ReadingError::ItemsAndEachOther.into_error());
    }
    let mut columns = Columns::by_headings(&sheet, &options.kept)?;
    let mut notes = Vec::new();
    let (players, has_left) = players(&mut sheet, columns.name, options, &mut notes)?;
    let (items, places) = match &options.items {
        Some(items) => {
            let (names, places): (Vec<&str>, _) =
                items.iter().map(|item| with_places(item)).collect::<Result<_>>()?;
            (Names::listed(Role::Item, names)?, places)
        }
        None => Default::default(),
    };
    let is_open = options.items.is_none() && !switches.each_other;
    let known = if switches.each_other { &players } else { &items };
    columns.sort_out(&sheet, Some(known).filter(|_| !is_open), switches.each_other)?;
    let doubts = columns.doubts(&sheet);
    notes.extend(summary(&sheet, &columns));
    add_rounds(&mut sheet, &mut columns, options)?;

    let (items, players) =
        if switches.each_other { (players, None) } else { (items, Some(players.all)) };
    let noun = if switches.each_other { "player" } else { "item" };
    let mut reader =
        Reader { sheet: &sheet, items, former: Names::default(), is_open, noun, warnings: doubts };
    let mut entries = reader.entries(&columns.rounds, options.history)?;
    let nevers = columns.never.map(|column| reader.nevers(column, options.control.crew()));
    let nevers = nevers.transpose()?.unwrap_or_default();
    let Reader { items, former, mut warnings, .. } = reader;
    if items.all.is_empty() {
        return Err(ReadingError::NoItems.into_error());
    } else if is_open {
        notes.push(format!("Items, as the sheet names them: {}.", listed(&items.all, "and")));
        warnings.extend(items.slips());
    }
    let rows = entries.chunks_mut(columns.rounds.len()).zip(&sheet.rows).zip(has_left);
    for ((row, source), _) in rows.filter(|(_, has_left)| *has_left) {
        if let [.., Entry::Item(_) | Entry::Off] = row[options.history..] {
            let (number, name) = (source.number, tidy(source.cell(columns.name)));
            warnings.push(format!("row {number}: {name} is leaving, but their filled cells are kept, even in the last round; clear those that are to be dealt again"));
        }
        row[options.history..]
            .iter_mut()
            .filter(|entry| **entry == Entry::Blank)
            .for_each(|entry| *entry = Entry::Away);
    }
    warnings.truncate(MOST_WARNINGS);
    let places = if options.items.is_some() { places } else { vec![1; items.all.len()] };
    let groups = if switches.each_other { groups(&sheet, columns.group) } else { Vec::new() };
    sheet.carried.clone_from(&columns.carried);
    let (history, items, former) = (options.history, items.all, former.all);
    Ok(Roster {
        sheet,
        columns,
        players,
        items,
        places,
        former,
        entries,
        nevers,
        groups,
        history,
        notes,
        warnings,
    })
}

/// The players, with a row for each who joins, and for each whether they have left.
fn players(
    sheet: &mut Sheet,
    column: usize,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<(Names, Vec<bool>)> {
    let place = |at: usize| format!("row {}", sheet.rows[at].number);
    let mut players =
        Names::new(Role::Player, sheet.rows.iter().map(|row| row.cell(column)), place)?;
    let mut has_left = vec![options.players.is_some(); players.all.len()];
    if let Some(names) = &options.players {
        let (current, known) = (Names::listed(Role::Player, names)?, players.all.len());
        let mut number = sheet.rows.last().unwrap_or(&sheet.headings).number;
        for name in &current.all {
            if let Some(player) = players.find(name) {
                has_left[player as usize] = false;
                continue;
            }
            number += 1;
            let mut row = Row { number, cells: Vec::new() };
            row.set(column, name);
            sheet.rows.push(row);
            has_left.push(false);
            if known > 0 {
                players.add(Role::Player, name, |_| format!("row {number}"))?;
            }
        }
        if known == 0 {
            players = current;
        }
        let leavers: Vec<_> = players
            .all
            .iter()
            .zip(&has_left)
            .filter(|(_, left)| **left)
            .map(|(name, _)| name)
            .collect();
        let joiners = &players.all[known..];
        notes.extend(
            (known > 0 && !joiners.is_empty())
                .then(|| format!("Joining: {}.", listed(joiners, "and"))),
        );
        notes
            .extend((!leavers.is_empty()).then(|| format!("Leaving: {}.", listed(leavers, "and"))));
    }
    if players.all.is_empty() {
        Err(ReadingError::Nothing("player").into_error())
    } else {
        Ok((players, has_left))
    }
}

fn summary(sheet: &Sheet, columns: &Columns) -> Vec<String> {
    let line = |(what, columns): (&str, &[usize])| {
        let headings = columns.iter().map(|&column| tidy(sheet.headings.cell(column)));
        let headings: Vec<_> = headings.filter(|heading| !heading.is_empty()).collect();
        (!headings.is_empty()).then(|| format!("{what}: {}.", listed(headings, "and")))
    };
    [("Read as rounds", &columns.rounds[..]), ("Carried through", &columns.carried)]
        .into_iter()
        .filter_map(line)
        .collect()
}

fn add_rounds(sheet: &mut Sheet, columns: &mut Columns, options: &Options) -> Result<()> {
    let (has, history) = (columns.rounds.len(), options.history);
    let wanted = options.rounds.unwrap_or(has.max(history.saturating_add(1)));
    if wanted == 0 {
        return Err(ReadingError::Nothing("round").into_error());
    } else if history > has {
        return Err(ReadingError::History { history, has }.into_error());
    } else if wanted < has {
        return Err(ReadingError::FewerRounds { has, wanted }.into_error());
    } else if (sheet.rows.len() as u64).saturating_mul(wanted as u64) > DEAL_CELLS {
        return Err(Limit::DealCells.into_error());
    }
    // Spreadsheets pad rows with empty cells, and new rounds take their place.
    let is_padding = |column: usize| sheet.headings.cell(column).trim().is_empty();
    let first_new = (0..sheet.headings.cells.len())
        .rfind(|&column| !is_padding(column))
        .map_or(0, |last| last + 1);
    columns.carried.retain(|&carried| carried < first_new);
    let taken: Set<String> = sheet.headings.cells.iter().map(|heading| key(heading)).collect();
    for (number, column) in (has + 1..=wanted).zip(first_new..) {
        let last = columns.rounds.last().map(|&last| sheet.headings.cell(last));
        let heading = following(last, number, |heading| taken.contains(&key(heading)));
        sheet.headings.set(column, &heading);
        columns.rounds.push(column);
    }
    Ok(())
}

/// For each player, the first player of their group.
fn groups(sheet: &Sheet, column: Option<usize>) -> Vec<u32> {
    let mut firsts = Map::default();
    let group = |(player, row): (u32, &Row)| match column.map(|column| key(row.cell(column))) {
        Some(group) if !group.is_empty() && !means_away(&group) => {
            *firsts.entry(group).or_insert(player)
        }
        _ => player,
    };
    (0..).zip(&sheet.rows).map(group).collect()
}

struct Reader<'a> {
    sheet: &'a Sheet,
    items: Names,
    /// What history names that is dealt no more.
    former: Names,
    /// Whether any name is a new item.
    is_open: bool,
    noun: &'static str,
    warnings: Vec<String>,
}

impl Reader<'_> {
    fn place(&self, row: &Row, column: usize) -> String {
        let heading = tidy(self.sheet.headings.cell(column));
        format!("row {}, column {} ({heading})", row.number, column_letters(column))
    }

    fn entries(&mut self, rounds: &[usize], history: usize) -> Result<Vec<Entry>> {
        let mut entries = Vec::with_capacity(self.sheet.rows.len() * rounds.len());
        for row in &self.sheet.rows {
            for (round, &column) in rounds.iter().enumerate() {
                entries.push(self.entry(row, column, round < history)?);
            }
        }
        Ok(entries)
    }

    fn entry(&mut self, row: &Row, column: usize, is_history: bool) -> Result<Entry> {
        let text = row.cell(column).trim();
        if text.is_empty() {
            return Ok(Entry::Blank);
        } else if let Some(item) = self.items.find(text) {
            return Ok(Entry::Item(item));
        } else if means_away(text) {
            return Ok(Entry::Away);
        } else if key(text) == OFF {
            return Ok(Entry::Off);
        } else if self.is_open || !is_history {
            let remedy = "if the round is history, say so with --from";
            return self.new_item(text, row, column, remedy).map(Entry::Item);
        } else if let Some(former) = self.former.find(text) {
            return Ok(Entry::Former(former));
        }
        let place = self.place(row, column);
        if self.warnings.len() < MOST_WARNINGS {
            let near = self.items.suggest(text).map(|near| format!("; {near}")).unwrap_or_default();
            self.warnings
                .push(format!("{place}: `{text}` is not one of the {}s now{near}", self.noun));
        }
        self.former.add(Role::Item, text, |_| place.clone()).map(Entry::Former)
    }

    fn new_item(&mut self, name: &str, row: &Row, column: usize, remedy: &str) -> Result<u32> {
        let place = self.place(row, column);
        if self.is_open {
            return self.items.add(Role::Item, name, |_| place.clone());
        }
        let hint = self.items.suggest(name).unwrap_or_else(|| remedy.to_owned());
        Err(ReadingError::Unknown { place, name: name.to_owned(), noun: self.noun, hint }
            .into_error())
    }

    /// A large sheet is mostly these lists, so threads share the long ones that hold only known items.
    fn nevers(&mut self, column: usize, crew: &Crew) -> Result<Vec<Vec<u32>>> {
        let (rows, items) = (&self.sheet.rows, &self.items);
        let is_long = |row: &&Row| row.cell(column).len() >= LONG_LIST;
        let read_plainly = |row: &&Row| {
            // Between short parts, a set of characters is found sooner than a single one.
            let list = row.cell(column).split([';']).map(|part| items.find(part));
            let mut list = list.collect::<Option<Vec<u32>>>()?;
            list.sort_unstable();
            list.shrink_to_fit();
            Some(list)
        };
        let mut long_lists = crew.map(rows.iter().filter(is_long), read_plainly).into_iter();
        let read = |row| {
            let list = if is_long(&row) { long_lists.next().flatten() } else { None };
            list.map_or_else(|| self.never(row, column), Ok)
        };
        rows.iter().map(read).collect()
    }

    /// Semicolons, commas and line breaks all part the names, unless a name holds one.
    fn never(&mut self, row: &Row, column: usize) -> Result<Vec<u32>> {
        let (cell, mut items) = (row.cell(column), Vec::new());
        if let Some(item) =
            Some(cell).filter(|cell| cell.len() < LONG_LIST).and_then(|cell| self.items.find(cell))
        {
            return Ok(vec![item]);
        }
        for part in cell.split(';') {
            if let Some(item) = self.items.find(part) {
                items.push(item);
                continue;
            } else if self.former.find(part).is_some() {
                continue;
            }
            for name in part
                .split([',', '\n'])
                .map(str::trim)
                .filter(|name| !name.is_empty() && !means_away(name))
            {
                match self.items.find(name) {
                    Some(item) => items.push(item),
                    None if self.former.find(name).is_some() => {}
                    None => items.push(self.new_item(
                        name,
                        row,
                        column,
                        "take it out, or correct it",
                    )?),
                }
            }
        }
        items.shrink_to_fit();
        Ok(items)
    }
}
