//! Sheets with a line for each item, whose cells name the players.

use super::grid::RoundGrid;
use crate::collections::{Map, Set};
use crate::deal::input::names::{
    Names, OFF, Role, bad_places, key, means_absent, means_away, means_nothing, places_in,
    with_places,
};
use crate::deal::input::options::Options;
use crate::deal::input::sheet::header::is_headed;
use crate::deal::input::sheet::headings::{Heading, is_remark};
use crate::deal::input::sheet::table::{Address, SheetRow};
use crate::error::{Cause, Result};
use crate::limits::{Limit, SHEET_CELLS};
use crate::text::printable;
use crate::wording::{Message, Term, message};

/// The label of the line that lists who is away.
const AWAY: &str = "Away";

#[derive(Debug, thiserror::Error)]
enum LineError {
    #[error("{name} is in both {first} and {second}, but a player gets one item in a round")]
    Twice { name: String, first: Address, second: Address },
    #[error("cell {0} has `{1}`, but an item cannot be left out of one round")]
    Skipped(Address, String),
    #[error("it is not clear whether `{label}` in cell {at} is a round")]
    Unclear { label: String, at: Address },
    #[error("the sheet names no players")]
    NoPlayers,
}

impl Cause for LineError {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(match self {
            Self::Twice { .. } => message!["take one of them out, or make the two items one"],
            Self::Skipped(..) => {
                message![
                    "clear it; to mark a player as away, name them under a heading `",
                    AWAY,
                    "`"
                ]
            }
            Self::Unclear { label, .. } => message![
                "carry it through with ",
                Term::Keep.with([label]),
                ", or deal it with ",
                Term::RoundColumn.with([label]),
            ],
            Self::NoPlayers => message!["name them with ", Term::Players],
        })
    }
}

/// What it takes to write players back into the lines of their items.
#[derive(Debug)]
pub(super) struct ItemLines {
    /// For each item, and for `-` and `off`, by key. An item with two places may have two lines.
    lines: Map<String, Vec<usize>>,
    /// The items in order, as in `Dishes*2`.
    pub(super) with_places: Vec<String>,
    /// Where the file has each filled cell of the rearranged sheet, by player and column.
    pub(super) cells: Map<(usize, usize), Address>,
    /// The keys of the names that hold a comma or the like, and must not be split at it.
    whole_names: Set<String>,
}

/// The slots that are kept, what it takes to write them back, and the rearranged rows.
pub(super) fn read(
    grid: &RoundGrid,
    lines: &[usize],
    options: &Options,
) -> Result<(Vec<usize>, ItemLines, Vec<Vec<String>>)> {
    let (mut items, entries) = ItemLines::new(grid, lines, options)?;
    let (mut slots, mut headings) = (Vec::new(), vec!["name".to_owned()]);
    for slot in grid.slots() {
        if let Some(heading) = heading_for(grid, lines, slot, options)? {
            slots.push(slot);
            headings.push(heading);
        }
    }
    let (mut players, mut rows) = (Names::default(), Vec::<Vec<String>>::new());
    for (column, &slot) in (1..).zip(&slots) {
        let is_a_ban = Heading::of(&headings[column]) == Heading::Never
            || options.columns.never.iter().any(|it| is_headed(&headings[column], it));
        for (&line, entry) in lines.iter().zip(&entries) {
            let (text, at) = (grid.get(line, slot), grid.address(Some(line), Some(slot)));
            if means_away(text) || means_nothing(text) {
                if is_a_ban || entry == OFF || means_away(entry) {
                    continue;
                }
                return Err(LineError::Skipped(at, printable(text)).into_error());
            }
            for name in items.names_in(text) {
                let player = match players.find(name) {
                    Some(known) => known as usize,
                    None if (rows.len() + 1) * headings.len() > SHEET_CELLS => {
                        return Err(Limit::SheetCells.into_error());
                    }
                    None => {
                        rows.push(vec![String::new(); headings.len()]);
                        items.cells.insert((rows.len() - 1, 0), at);
                        players.add(Role::Player, name, |_| format!("cell {at}"))? as usize
                    }
                };
                let cell = &mut rows[player][column];
                match items.cells.insert((player, column), at) {
                    Some(first) if !is_a_ban => {
                        return Err(LineError::Twice { name: printable(name), first, second: at }
                            .into_error());
                    }
                    Some(_) => cell.extend([";", entry]),
                    None => cell.clone_from(entry),
                }
            }
        }
    }
    if rows.is_empty() && options.players.is_none() {
        return Err(LineError::NoPlayers.into_error());
    }
    rows.iter_mut().zip(players.all).for_each(|(row, name)| row[0] = name);
    Ok((slots, items, [headings].into_iter().chain(rows).collect()))
}

/// The slot's heading in the rearranged sheet, unless it is about the items and not the players.
fn heading_for(
    grid: &RoundGrid,
    lines: &[usize],
    slot: usize,
    options: &Options,
) -> Result<Option<String>> {
    let (heading, given) = (grid.heading(slot), &options.columns);
    let is_among = |headings: &[String]| headings.iter().any(|it| is_headed(&heading, it));
    let is_empty = lines.iter().all(|&line| grid.get(line, slot).is_empty());
    match Heading::of(&heading) {
        _ if is_among(&given.kept) => Ok(None),
        _ if is_among(&given.rounds) || is_among(&given.never) => Ok(Some(heading)),
        _ if is_remark(&heading) => Ok(None),
        Heading::Time | Heading::Never => Ok(Some(heading)),
        // Under `Who`, the players' column of the rearranged sheet would be there twice.
        Heading::Name => Ok(Some(format!("Round {}", slot + 1 - grid.slots().start))),
        Heading::Unknown if is_empty => Ok(Some(heading)),
        Heading::Aside | Heading::Places => Ok(None),
        _ if is_empty => Ok(None),
        _ => {
            let at = grid.address(None, Some(slot));
            Err(LineError::Unclear { label: printable(&heading), at }.into_error())
        }
    }
}

impl ItemLines {
    /// Also gives, for each line, what the rearranged sheet has for a player who is named in it.
    fn new(grid: &RoundGrid, lines: &[usize], options: &Options) -> Result<(Self, Vec<String>)> {
        let places_slot =
            grid.slots().find(|&it| Heading::of(grid.slot_label(it)) == Heading::Places);
        let (mut by_key, mut entries) = (Map::<String, Vec<usize>>::default(), Vec::new());
        let (mut names, mut all_places) = (Names::default(), Vec::<u32>::new());
        for &line in lines {
            let (name, mut places) = with_places(grid.line_label(line))?;
            let entry = if means_absent(name) && name.len() > 2 { "-" } else { name.trim() };
            if let Some(text) = places_slot.map(|it| grid.get(line, it)).filter(|it| !it.is_empty())
            {
                places = places_in(text).ok_or_else(|| bad_places(text))?;
            }
            if let Some(item) = names.find(entry) {
                all_places[item as usize] = all_places[item as usize].saturating_add(places);
            } else if entry != "-" && key(entry) != OFF {
                names.add(Role::Item, entry, |_| {
                    format!("cell {}", grid.address(Some(line), None))
                })?;
                all_places.push(places);
            }
            by_key.entry(key(entry)).or_default().push(line);
            entries.push(entry.to_owned());
        }
        let with_places =
            names.all.iter().zip(all_places).map(|(name, n)| format!("{name}*{n}")).collect();
        let whole_names = options.players.iter().flatten().map(|name| key(name)).collect();
        Ok((Self { lines: by_key, with_places, cells: Map::default(), whole_names }, entries))
    }

    /// Semicolons part the names in a cell. In one that has none, so do commas and the like,
    /// unless it is a name that the user has given.
    fn names_in<'t>(&self, cell: &'t str) -> Vec<&'t str> {
        let parts: Vec<&str> = if cell.contains(';') || self.whole_names.contains(&key(cell)) {
            cell.split(';').collect()
        } else {
            conjoined(cell).collect()
        };
        parts.into_iter().map(str::trim).filter(|name| !name.is_empty()).collect()
    }

    /// Writes the players' `rows` into the grid. `rounds` has each round's column in those rows,
    /// and its slot in the grid.
    pub(super) fn write(&self, rows: &[SheetRow], rounds: &[(usize, usize)], grid: &mut RoundGrid) {
        let mut lines = self.lines.clone();
        for &(column, slot) in rounds {
            let mut holders: Map<String, Vec<&str>> = Map::default();
            for row in rows.iter().filter(|row| !row.cell(column).trim().is_empty()) {
                let entry =
                    if means_away(row.cell(column).trim()) { "-" } else { row.cell(column) };
                // Whoever is in no cell is off, so that needs no line.
                if key(entry) != OFF {
                    let label = if entry == "-" { AWAY } else { entry };
                    lines.entry(key(entry)).or_insert_with(|| vec![grid.add_line(label)]);
                }
                holders.entry(key(entry)).or_default().push(row.cell(0));
            }
            for (entry, lines) in &lines {
                self.fill(grid, lines, slot, holders.remove(entry).unwrap_or_default());
            }
        }
    }

    /// Puts the holders of one item in its cells of a round. Those who are there already stay put.
    fn fill(&self, grid: &mut RoundGrid, lines: &[usize], slot: usize, holders: Vec<&str>) {
        let mut unplaced: Set<String> = holders.iter().map(|name| key(name)).collect();
        // For each line, its names and whether they have changed.
        let mut cells: Vec<(Vec<String>, bool)> = Vec::new();
        for &line in lines {
            let names = self.names_in(grid.get(line, slot));
            let staying = names.iter().filter(|name| unplaced.remove(&key(name)));
            let staying: Vec<String> = staying.map(|&name| name.to_owned()).collect();
            let has_changed = staying.len() < names.len();
            cells.push((staying, has_changed));
        }
        for name in holders.into_iter().filter(|name| unplaced.contains(&key(name))) {
            if let Some((names, has_changed)) = cells.iter_mut().min_by_key(|cell| cell.0.len()) {
                names.push(name.to_owned());
                *has_changed = true;
            }
        }
        for (&line, (names, _)) in lines.iter().zip(cells).filter(|(_, cell)| cell.1) {
            // A semicolon after `Lee, Ann` keeps it one name.
            let is_splittable = matches!(&names[..], [only] if conjoined(only).count() > 1);
            grid.set(line, slot, &(names.join("; ") + if is_splittable { ";" } else { "" }));
        }
    }
}

fn conjoined(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', '&', '/', '+', '\n']).flat_map(|part| part.split(" and "))
}
