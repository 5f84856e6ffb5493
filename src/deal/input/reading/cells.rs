//! What the cells of the rounds and of the rules say.

use super::remarks::MOST_WARNINGS;
use crate::collections::Map;
use crate::deal::input::names::{Names, OFF, Role, key, means_absent, means_away, means_nothing};
use crate::deal::input::roster::{Entry, Roster};
use crate::deal::input::sheet::{Sheet, SheetRow, column_letters};
use crate::error::{Error, ErrorKind, Result};
use crate::text::printable;
use crate::wording::{Message, Term, message};
use crate::work::ThreadPool;

/// A cell of this many bytes is not one name.
const LONG_LIST: usize = 1_000;

/// Turns names into numbers.
pub(super) struct CellReader<'a> {
    sheet: &'a Sheet,
    pub(super) items: Names,
    /// What history names that is dealt no more.
    pub(super) former: Names,
    /// What messages call an item: a player, if the players draw each other.
    role: Role,
    any_name_is_an_item: bool,
    /// How a cell says that its player is there and gets nothing.
    pub(super) off: &'static str,
    /// In a repair, a cell may name one who has been taken out of the sheet.
    pub(super) is_lenient: bool,
    warnings: &'a mut Vec<Message>,
}

impl<'a> CellReader<'a> {
    pub(super) fn new(
        sheet: &'a Sheet,
        items: Names,
        role: Role,
        any_name_is_an_item: bool,
        warnings: &'a mut Vec<Message>,
    ) -> Self {
        let former = Names::default();
        Self {
            sheet,
            items,
            former,
            role,
            any_name_is_an_item,
            off: OFF,
            is_lenient: false,
            warnings,
        }
    }

    fn place(&self, row: &SheetRow, column: usize) -> String {
        let (at, heading) = (self.sheet.address(row, column), self.sheet.heading(column));
        format!("row {}, column {} ({heading})", at.row, column_letters(at.column))
    }

    pub(super) fn entries(&mut self, rounds: &[usize], history: usize) -> Result<Vec<Entry>> {
        let mut entries = Vec::with_capacity(self.sheet.rows.len() * rounds.len());
        for row in &self.sheet.rows {
            for (round, &column) in rounds.iter().enumerate() {
                entries.push(self.entry(row, column, round < history)?);
            }
        }
        Ok(entries)
    }

    fn entry(&mut self, row: &SheetRow, column: usize, is_history: bool) -> Result<Entry> {
        let text = row.cell(column).trim();
        // A slip for an item is asked about, but names that are alike are common among players.
        let is_excused = || {
            is_history
                || (self.is_lenient && (self.role == Role::Player || self.advice(text).is_none()))
        };
        if text.is_empty() {
            return Ok(Entry::Blank);
        } else if let Some(item) = self.items.find(text) {
            return Ok(Entry::Item(item));
        } else if means_away(text) {
            return Ok(Entry::Away);
        } else if [OFF, self.off].contains(&&*key(text)) {
            return Ok(Entry::Off);
        } else if self.any_name_is_an_item || !is_excused() {
            let remedy = || {
                message![
                    "if the round is history, say so with ",
                    Term::NextRound,
                    " or ",
                    Term::FirstRound
                ]
            };
            return self.new_item(text, row, column, remedy).map(Entry::Item);
        } else if let Some(former) = self.former.find(text) {
            return Ok(Entry::Former(former));
        }
        let place = self.place(row, column);
        if self.warnings.len() < MOST_WARNINGS {
            let advice = self.advice(text).map(|advice| format!("; {advice}")).unwrap_or_default();
            let (name, noun) = (printable(text), self.role.noun());
            let warning = format!("{place}: `{name}` is not one of the {noun}s now{advice}");
            self.warnings.push(warning.into());
        }
        self.former.add(Role::Item, text, |_| place.clone()).map(Entry::Former)
    }

    fn advice(&self, unknown: &str) -> Option<String> {
        let for_away = means_absent(unknown).then(|| "for away, write `-`".to_owned());
        for_away.or_else(|| self.items.suggest(unknown))
    }

    /// Adds an unknown name to the items, or else fails. The `remedy` is for one that is no slip.
    fn new_item(
        &mut self,
        name: &str,
        row: &SheetRow,
        column: usize,
        remedy: fn() -> Message,
    ) -> Result<u32> {
        let place = self.place(row, column);
        if self.any_name_is_an_item {
            return self.items.add(Role::Item, name, |_| place.clone());
        }
        let cause =
            format!("{place}: `{}` is not one of the {}s", printable(name), self.role.noun());
        let hint = self.advice(name).map_or_else(remedy, Message::from);
        Err(Error::new(ErrorKind::BadInput, cause).with_hint(hint))
    }

    /// For each player, the item in this column, if there is one.
    pub(super) fn pins(&mut self, column: Option<usize>) -> Result<Vec<Option<u32>>> {
        let (sheet, mut pins) = (self.sheet, vec![None; self.sheet.rows.len()]);
        for ((row, pin), column) in sheet.rows.iter().zip(&mut pins).zip(column.into_iter().cycle())
        {
            if !means_nothing(row.cell(column)) {
                *pin = self.entry(row, column, false)?.item();
            }
        }
        Ok(pins)
    }

    /// For each player, the items in any of these columns. With no columns, there are no lists.
    pub(super) fn nevers(&mut self, columns: &[usize], pool: &ThreadPool) -> Result<Vec<Vec<u32>>> {
        let Some((&first, others)) = columns.split_first() else { return Ok(Vec::new()) };
        let mut all = self.nevers_in(first, pool)?;
        for &column in others {
            all.iter_mut()
                .zip(self.nevers_in(column, pool)?)
                .for_each(|(all, more)| all.extend(more));
        }
        Ok(all)
    }

    /// A large sheet is mostly these lists. So threads share the long ones, and read those that hold
    /// only known items with semicolons between them. Any other is read in the full way.
    fn nevers_in(&mut self, column: usize, pool: &ThreadPool) -> Result<Vec<Vec<u32>>> {
        let (rows, items) = (&self.sheet.rows, &self.items);
        let is_long = |row: &&SheetRow| row.cell(column).len() >= LONG_LIST;
        let read_plainly = |row: &&SheetRow| {
            // With parts this short, splitting at `[';']` is quicker than at `';'`.
            let list = row.cell(column).split([';']).map(|part| items.find(part));
            let mut list = list.collect::<Option<Vec<u32>>>()?;
            list.sort_unstable();
            list.shrink_to_fit();
            Some(list)
        };
        let mut long_lists = pool.map(rows.iter().filter(is_long), read_plainly).into_iter();
        let read = |row| {
            let list = if is_long(&row) { long_lists.next().flatten() } else { None };
            list.map_or_else(|| self.never(row, column), Ok)
        };
        rows.iter().map(read).collect()
    }

    /// Semicolons, commas and line breaks all part the names, unless a name holds one. So do `and`,
    /// `&` and `/` between names that are known.
    fn never(&mut self, row: &SheetRow, column: usize) -> Result<Vec<u32>> {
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
            for name in part.split([',', '\n']).map(str::trim) {
                match self.items.find(name) {
                    Some(item) => items.push(item),
                    None if name.is_empty() || means_away(name) || means_nothing(name) => {}
                    None if self.former.find(name).is_some() => {}
                    None => match self.conjoined(name) {
                        Some(several) => items.extend(several),
                        None => {
                            let remedy = || message!["take it out, or correct it"];
                            items.push(self.new_item(name, row, column, remedy)?);
                        }
                    },
                }
            }
        }
        items.shrink_to_fit();
        Ok(items)
    }

    fn conjoined(&self, text: &str) -> Option<Vec<u32>> {
        let parts = text.split(['&', '/']).flat_map(|part| part.split(" and "));
        parts.flat_map(|part| part.split(" or ")).map(|name| self.items.find(name)).collect()
    }
}

/// The key of the row's group, if it has one.
pub(super) fn group_of(row: &SheetRow, column: usize) -> Option<String> {
    Some(key(row.cell(column)))
        .filter(|it| !it.is_empty() && !means_away(it) && !it.ends_with("n/a"))
}

/// For each player, the first player of their group.
pub(super) fn groups(sheet: &Sheet, column: Option<usize>) -> Vec<u32> {
    let mut firsts = Map::default();
    let group = |(player, row): (u32, &SheetRow)| {
        let group = column.and_then(|column| group_of(row, column));
        group.map_or(player, |group| *firsts.entry(group).or_insert(player))
    };
    (0..).zip(&sheet.rows).map(group).collect()
}

/// Makes those who have left away in every empty cell after the history.
pub(super) fn mark_leavers(roster: &mut Roster, is_repair: bool) {
    let (rounds, history, has_left) = (roster.rounds(), roster.history, roster.has_left.clone());
    for player in (0..has_left.len()).filter(|&player| has_left[player]) {
        if let ([.., Entry::Item(_) | Entry::Off], false) =
            (&roster.row(player)[history..], is_repair)
        {
            let place = roster.sheet.place_of_row(&roster.sheet.rows[player]);
            let name = printable(&roster.player_names()[player]);
            roster.warnings.push(message![
                format!("{place}: {name} is leaving, but their filled cells are kept, "),
                "even in the last round; clear those that are to be dealt again",
            ]);
        }
        for entry in &mut roster.entries[player * rounds..][history..rounds] {
            if *entry == Entry::Blank {
                *entry = Entry::Away;
            }
        }
    }
}

/// For a repair: keeps the entries as they are, and makes those who have left away in all after the history.
pub(super) fn vacate(roster: &mut Roster) {
    let (rounds, history) = (roster.rounds(), roster.history);
    roster.before = roster.entries.clone();
    let rows = roster.entries.chunks_mut(rounds).zip(&roster.has_left);
    rows.filter(|it| *it.1).for_each(|(row, _)| row[history..].fill(Entry::Away));
}

/// A sheet with a line for each item does not say who is off: it is whoever a full round leaves out.
/// Nor does it say who had not joined yet, which matters if duties go `pro_rata`. Then a player
/// counts from one rotation before they are first named.
pub(super) fn mark_offs(roster: &mut Roster, pro_rata: bool) {
    let (rounds, history, rotation) = (roster.rounds(), roster.history, roster.rotation());
    let places: u64 = roster.places.iter().copied().map(u64::from).sum();
    let is_dealt = |round: usize| {
        let taken = roster.in_round(round).filter(|it| it.is_duty()).count();
        taken as u64 >= places || (round < history && taken > 0)
    };
    let is_dealt: Vec<bool> = (0..rounds).map(is_dealt).collect();
    for row in roster.entries.chunks_mut(rounds) {
        let first_named = row[..history].iter().take_while(|&&entry| entry == Entry::Blank).count();
        let joined = if pro_rata { (first_named + 1).saturating_sub(rotation) } else { 0 };
        for (entry, &is_dealt) in row.iter_mut().zip(&is_dealt).skip(joined) {
            if is_dealt && *entry == Entry::Blank {
                *entry = Entry::Off;
            }
        }
    }
}
