//! Who plays: the sheet's rows, and those who join or leave.

use super::remarks::Remarks;
use super::{validate, warnings};
use crate::deal::input::columns::ColumnRoles;
use crate::deal::input::names::{Names, Role};
use crate::deal::input::options::Options;
use crate::deal::input::sheet::header::{joined, surname_column};
use crate::deal::input::sheet::{Sheet, SheetRow};
use crate::error::{Error, ErrorKind, Result};
use crate::text::{listed, printable};

pub(super) struct Players {
    pub(super) names: Names,
    /// For each, whether the user's list of who plays from now on leaves them out.
    pub(super) has_left: Vec<bool>,
    /// How many the sheet had. The others join it.
    pub(super) in_sheet: usize,
}

/// Gives the sheet a row for each who joins.
pub(super) fn read(
    sheet: &mut Sheet,
    columns: &ColumnRoles,
    options: &Options,
    remarks: &mut Remarks,
) -> Result<Players> {
    sheet.provenance.require_values(|column| columns.names.contains(&column))?;
    let place = |at: usize| sheet.place_of_row(&sheet.rows[at]);
    let mut names = match columns.names[..] {
        [column] => Names::new(Role::Player, sheet.rows.iter().map(|row| row.cell(column)), place),
        _ => {
            Names::new(Role::Player, sheet.rows.iter().map(|it| joined(it, &columns.names)), place)
        }
    }?;
    // History may have been written when first names were enough, or when they were not.
    let first = columns.names[0];
    if let Some(surname) = surname_column(&sheet.headings).filter(|&column| column != first) {
        let other = &[first, surname][..if columns.names.len() > 1 { 1 } else { 2 }];
        names.add_aliases(sheet.rows.iter().map(|row| joined(row, other)));
    }
    if columns.names.len() > 1 {
        let headings = columns.names.iter().map(|&column| sheet.heading(column));
        remarks.note(format!("Names are joined from {}.", listed(headings, "and")));
    }
    if sheet.item_lines().is_some() {
        remarks.warn(warnings::slips(&names.all, "are dealt as two players"));
    }
    let in_sheet = names.all.len();
    let mut players =
        Players { names, has_left: vec![options.players.is_some(); in_sheet], in_sheet };
    if let Some(current) = &options.players {
        players.change_to(Names::listed(Role::Player, current)?, sheet, first)?;
    }
    if !options.joining.is_empty() {
        let known = options.joining.iter().filter(|name| players.names.find(name).is_some());
        remarks.warn(known.map(|name| {
            format!(
                "`{}` is in the sheet already; if this is somebody else, give them another name",
                printable(name)
            )
        }));
        players.change_to(Names::listed(Role::Player, &options.joining)?, sheet, first)?;
    }
    for name in &options.leaving {
        let player = players.names.find(name).ok_or_else(|| {
            let error = Error::new(
                ErrorKind::BadInput,
                format!("`{}` is to leave, but is not one of the players", printable(name)),
            );
            players.names.suggest(name).into_iter().fold(error, Error::with_hint)
        })?;
        players.has_left[player as usize] = true;
    }
    players.changes().for_each(|change| remarks.note(change));
    if players.names.all.is_empty() {
        return Err(validate::needs_at_least_one("player"));
    }
    Ok(players)
}

impl Players {
    /// The `current` players stay or join, with their names in this `column`.
    fn change_to(&mut self, current: Names, sheet: &mut Sheet, column: usize) -> Result<()> {
        let has_others = !self.names.all.is_empty();
        for name in &current.all {
            if let Some(player) = has_others.then(|| self.names.find(name)).flatten() {
                self.has_left[player as usize] = false;
                continue;
            }
            let number = sheet.rows.last().unwrap_or(&sheet.headings).number + 1;
            let mut row = SheetRow { number, cells: Vec::new() };
            row.set(column, name);
            sheet.rows.push(row);
            self.has_left.push(false);
            if has_others {
                self.names.add(Role::Player, name, |_| format!("row {number}"))?;
            }
        }
        if !has_others {
            self.names = current;
        }
        Ok(())
    }

    /// Who joins and who leaves, in sentences. With no sheet, nobody is said to join.
    fn changes(&self) -> impl Iterator<Item = String> {
        let all = &self.names.all;
        let joiners: Vec<&String> =
            all[self.in_sheet..].iter().filter(|_| self.in_sheet > 0).collect();
        let leavers = all.iter().zip(&self.has_left).filter(|it| *it.1).map(|it| it.0).collect();
        let changes = [("Joining", joiners), ("Leaving", leavers)].into_iter();
        changes.filter(|(_, names)| !names.is_empty()).map(|(change, names)| {
            format!("{change}: {}.", listed(names.into_iter().map(|it| printable(it)), "and"))
        })
    }
}
