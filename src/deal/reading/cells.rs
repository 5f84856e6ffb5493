//! What the cells of the rounds and of the rules say.

use super::MOST_WARNINGS;
use crate::collections::Map;
use crate::deal::names::{Names, OFF, Role, key, means_absent, means_away, means_nothing};
use crate::deal::problem::{Entry, Roster};
use crate::deal::sheet::{Row, Sheet, column_letters};
use crate::error::{Cause, Result};
use crate::text::printable;
use crate::wording::Message;
use crate::work::ThreadPool;

/// A cell of this many bytes is not one name.
const LONG_LIST: usize = 1_000;

#[derive(Debug, thiserror::Error)]
#[error("{place}: `{name}` is not one of the {noun}s")]
struct Unknown {
    place: String,
    name: String,
    noun: &'static str,
    hint: String,
}

impl Cause for Unknown {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(self.hint.clone())
    }
}

pub(super) struct Reader<'a> {
    sheet: &'a Sheet,
    pub(super) items: Names,
    /// What history names that is dealt no more.
    pub(super) former: Names,
    /// Whether any name is a new item.
    is_open: bool,
    noun: &'static str,
    warnings: &'a mut Vec<String>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        sheet: &'a Sheet,
        items: Names,
        is_open: bool,
        each_other: bool,
        warnings: &'a mut Vec<String>,
    ) -> Self {
        let noun = if each_other { Role::Player } else { Role::Item }.noun();
        Self { sheet, items, former: Names::default(), is_open, noun, warnings }
    }

    fn place(&self, row: &Row, column: usize) -> String {
        let (at, heading) = (self.sheet.position(row, column), self.sheet.heading(column));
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
            let remedy = "if the round is history, say so with --next or --from";
            return self.new_item(text, row, column, remedy).map(Entry::Item);
        } else if let Some(former) = self.former.find(text) {
            return Ok(Entry::Former(former));
        }
        let place = self.place(row, column);
        if self.warnings.len() < MOST_WARNINGS {
            let advice = self.advice(text).map(|advice| format!("; {advice}")).unwrap_or_default();
            let (name, noun) = (printable(text), self.noun);
            self.warnings.push(format!("{place}: `{name}` is not one of the {noun}s now{advice}"));
        }
        self.former.add(Role::Item, text, |_| place.clone()).map(Entry::Former)
    }

    fn advice(&self, unknown: &str) -> Option<String> {
        let for_away = means_absent(unknown).then(|| "for away, write `-`".to_owned());
        for_away.or_else(|| self.items.suggest(unknown))
    }

    fn new_item(&mut self, name: &str, row: &Row, column: usize, remedy: &str) -> Result<u32> {
        let place = self.place(row, column);
        if self.is_open {
            return self.items.add(Role::Item, name, |_| place.clone());
        }
        let hint = self.advice(name).unwrap_or_else(|| remedy.to_owned());
        Err(Unknown { place, name: printable(name), noun: self.noun, hint }.into_error())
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

    /// A large sheet is mostly these lists, so threads share the long ones that hold only known items.
    fn nevers_in(&mut self, column: usize, pool: &ThreadPool) -> Result<Vec<Vec<u32>>> {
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
        let mut long_lists = pool.map(rows.iter().filter(is_long), read_plainly).into_iter();
        let read = |row| {
            let list = if is_long(&row) { long_lists.next().flatten() } else { None };
            list.map_or_else(|| self.never(row, column), Ok)
        };
        rows.iter().map(read).collect()
    }

    /// Semicolons, commas and line breaks all part the names, unless a name holds one. So do `and`,
    /// `&` and `/` between names that are known.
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
            for name in part.split([',', '\n']).map(str::trim) {
                match self.items.find(name) {
                    Some(item) => items.push(item),
                    None if name.is_empty() || means_away(name) || means_nothing(name) => {}
                    None if self.former.find(name).is_some() => {}
                    None => match self.conjoined(name) {
                        Some(several) => items.extend(several),
                        None => items.push(self.new_item(
                            name,
                            row,
                            column,
                            "take it out, or correct it",
                        )?),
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
pub(super) fn group_of(row: &Row, column: usize) -> Option<String> {
    Some(key(row.cell(column)))
        .filter(|it| !it.is_empty() && !means_away(it) && !it.ends_with("n/a"))
}

/// For each player, the first player of their group.
pub(super) fn groups(sheet: &Sheet, column: Option<usize>) -> Vec<u32> {
    let mut firsts = Map::default();
    let group = |(player, row): (u32, &Row)| {
        let group = column.and_then(|column| group_of(row, column));
        group.map_or(player, |group| *firsts.entry(group).or_insert(player))
    };
    (0..).zip(&sheet.rows).map(group).collect()
}

/// A sheet with a line for each item does not say who is off: it is whoever a full round leaves out.
/// Nor does it say who had not joined yet, which matters if duties go `pro_rata`. Then a player
/// counts from one rotation before they are first named.
pub(super) fn mark_offs(roster: &mut Roster, pro_rata: bool) {
    let (rounds, history, rotation) =
        (roster.columns.rounds.len(), roster.history, roster.rotation());
    let places: u64 = roster.places.iter().copied().map(u64::from).sum();
    let is_dealt = |round: usize| {
        let taken = roster.in_round(round).filter(|it| it.is_duty()).count();
        taken as u64 >= places || (round < history && taken > 0)
    };
    let is_dealt: Vec<bool> = (0..rounds).map(is_dealt).collect();
    for row in roster.entries.chunks_mut(rounds) {
        let first_named = row[..history].iter().take_while(|&&entry| entry == Entry::Blank).count();
        let joined = if pro_rata { (first_named + 1).saturating_sub(rotation) } else { 0 };
        for (entry, _) in row.iter_mut().zip(&is_dealt).skip(joined).filter(|it| *it.1) {
            *entry = if *entry == Entry::Blank { Entry::Off } else { *entry };
        }
    }
}
