//! From a sheet and the options to a roster: first the columns, then the players, the rounds and
//! the cells. What is in doubt is asked about or warned of, and never guessed in silence.

mod cells;
pub(super) mod columns;
mod doubts;
mod players;
mod rounds;
mod unclear;

use self::cells::Reader;
use self::columns::Columns;
use self::players::Players;
use super::names::{Names, Role, with_places};
use super::options::Options;
use super::problem::{Entry, Roster};
use super::sheet::{Sheet, layout};
use crate::error::{Cause, Error, Result};
use crate::limits::{DEAL_CELLS, DEAL_SIDE, DEAL_TEXT_BYTES, Limit};
use crate::text::{listed, printable};
use crate::wording::Message;

/// More warnings than this would not be read.
const MOST_WARNINGS: usize = 20;

#[derive(Debug, thiserror::Error)]
enum ReadingError {
    #[error("a deal needs at least one {0}")]
    Nothing(&'static str),
    #[error("there are no items to deal")]
    NoItems,
    #[error("{0} needs {1}")]
    Needs(&'static str, &'static str),
    #[error("with --each-other the items are the players, so there can be no others")]
    ItemsAndEachOther,
}

impl Cause for ReadingError {
    fn hint(&self) -> Option<impl Into<Message>> {
        let hint = match self {
            Self::Nothing(_) | Self::Needs(..) => return None,
            Self::NoItems => "name them with --items, or use --each-other",
            Self::ItemsAndEachOther => "leave out --items",
        };
        Some(hint.to_owned())
    }
}

/// What there is to tell the user besides the deal.
#[derive(Default)]
struct Remarks {
    /// How the sheet was read, in sentences.
    notes: Vec<String>,
    warnings: Vec<String>,
}

pub(super) fn read(sheet: Sheet, options: &Options) -> Result<Roster> {
    require_consistent(options)?;
    let mut sheet = layout::by_player(sheet, options)?;
    let listed_players = options.players.as_ref().map_or(0, Vec::len);
    require_within_limits(sheet.rows.len().max(listed_players), options.rounds.unwrap_or(1))?;
    let mut remarks = Remarks::default();
    remarks.notes.extend(sheet.source.notes.iter().cloned());
    remarks.notes.extend(sheet.layout.iter().flat_map(|layout| layout.notes.iter().cloned()));

    let mut columns = Columns::by_headings(&sheet, options)?;
    // A row that is no player can be the cause of an error too.
    let odd_rows = match &sheet.layout {
        Some(layout) => {
            doubts::odd_rows(layout.as_read(), layout.as_read().side_column, layout.row_noun())
        }
        None => doubts::odd_rows(&sheet, columns.names[0], "a player"),
    };
    let with_odd_rows = |error: Error| odd_rows.iter().fold(error, Error::with_note);
    remarks.warnings.clone_from(&odd_rows);
    let players = players::read(&mut sheet, &columns, options, &mut remarks);
    let roster = players.and_then(|players| {
        let items = given_items(&sheet, options)?;
        let known = items.as_ref().map(|(names, _)| names);
        let known = if options.switches.each_other { Some(&players.names) } else { known };
        let doubtful = columns.sort_out(&sheet, known, options, &mut remarks)?;
        let history = rounds::arrange(&mut sheet, &mut columns, &doubtful, options, &mut remarks)?;
        sheet.carried.clone_from(&columns.carried);
        roster(sheet, columns, players, items, history, options, remarks)
    });
    roster.map_err(with_odd_rows)
}

fn require_consistent(options: &Options) -> Result<()> {
    let switches = options.switches;
    let needs = [
        (switches.no_mutual && !switches.each_other, "--no-mutual", "--each-other"),
        (switches.one_loop && !switches.each_other, "--one-loop", "--each-other"),
        (switches.pro_rata && !switches.sit_out, "--pro-rata", "--sit-out"),
    ];
    if let Some((_, flag, other)) = needs.into_iter().find(|need| need.0) {
        return Err(ReadingError::Needs(flag, other).into_error());
    } else if switches.each_other && options.items.is_some() {
        return Err(ReadingError::ItemsAndEachOther.into_error());
    }
    Ok(())
}

fn require_within_limits(players: usize, rounds: usize) -> Result<()> {
    if players > DEAL_SIDE {
        return Err(Limit::DealSide(Role::Player.noun()).into_error());
    } else if (players as u64).saturating_mul(rounds as u64) > DEAL_CELLS {
        return Err(Limit::DealCells.into_error());
    }
    Ok(())
}

/// The items and their places, unless any name in the sheet is one, or the players are.
fn given_items(sheet: &Sheet, options: &Options) -> Result<Option<(Names, Vec<u32>)>> {
    let Some(items) = options.items.as_deref().or(sheet.item_lines()) else { return Ok(None) };
    if options.switches.each_other {
        return Err(ReadingError::ItemsAndEachOther.into_error());
    }
    let (names, places): (Vec<&str>, _) =
        items.iter().map(|item| with_places(item)).collect::<Result<_>>()?;
    Ok(Some((Names::listed(Role::Item, names)?, places)))
}

fn roster(
    sheet: Sheet,
    columns: Columns,
    players: Players,
    items: Option<(Names, Vec<u32>)>,
    history: usize,
    options: &Options,
    mut remarks: Remarks,
) -> Result<Roster> {
    let Players { names, has_left, in_sheet } = players;
    let each_other = options.switches.each_other;
    let is_open = items.is_none() && !each_other;
    let (items, mut places) = items.unwrap_or_default();
    let (items, players) = if each_other { (names, None) } else { (items, Some(names)) };
    let mut reader = Reader::new(&sheet, items, is_open, each_other, &mut remarks.warnings);
    let mut entries = reader.entries(&columns.rounds, history)?;
    let nevers = reader.nevers(&columns.nevers, options.control.pool())?;
    let Reader { items, former, .. } = reader;
    if items.all.is_empty() {
        return Err(ReadingError::NoItems.into_error());
    } else if is_open {
        let names = items.all.iter().map(|name| printable(name));
        remarks.notes.push(format!("Items, as the sheet names them: {}.", listed(names, "and")));
        remarks.warnings.extend(doubts::odd_items(&items));
    }
    remarks
        .warnings
        .extend(players.iter().flat_map(|it| doubts::each_other(&sheet, &columns, it, &items)));
    remarks.warnings.extend(
        columns.group.iter().filter(|_| each_other).flat_map(|&it| doubts::odd_groups(&sheet, it)),
    );
    places.resize(items.all.len(), 1);
    let groups = if each_other { cells::groups(&sheet, columns.group) } else { Vec::new() };
    let (players, items, former) = (players.map(|names| names.all), items.all, former.all);
    let rows = entries.chunks_mut(columns.rounds.len()).zip(&sheet.rows).zip(has_left);
    for (player, ((row, source), _)) in rows.enumerate().filter(|(_, (_, has_left))| *has_left) {
        if let [.., Entry::Item(_) | Entry::Off] = row[history..] {
            let name = printable(&players.as_ref().unwrap_or(&items)[player]);
            remarks.warnings.push(format!("{}: {name} is leaving, but their filled cells are kept, even in the last round; clear those that are to be dealt again", sheet.place_of_row(source)));
        }
        row[history..]
            .iter_mut()
            .filter(|it| **it == Entry::Blank)
            .for_each(|it| *it = Entry::Away);
    }
    let Remarks { notes, warnings } = remarks;
    let headings = columns.rounds.iter().map(|&column| rounds::heading(&sheet, column)).collect();
    let mut roster = Roster {
        sheet,
        columns,
        headings,
        players,
        in_sheet,
        items,
        places,
        former,
        entries,
        nevers,
        groups,
        history,
        notes,
        warnings,
        question: None,
    };
    if roster.sheet.item_lines().is_some() && options.switches.sit_out {
        cells::mark_offs(&mut roster, options.switches.pro_rata);
    }
    if options.switches.sit_out && !options.switches.pro_rata {
        roster.warnings.extend(doubts::latecomer(&roster));
    }
    require_writable(&roster)?;
    doubts::about_rounds(&mut roster, options);
    roster.warnings.truncate(MOST_WARNINGS);
    Ok(roster)
}

/// An item's name stands in the deal once for each time that it is dealt.
fn require_writable(roster: &Roster) -> Result<()> {
    let [players, rounds] =
        [roster.sheet.rows.len(), roster.columns.rounds.len()].map(|n| n as u64);
    let uses = |(name, &places): (&String, &u32)| {
        (name.len() as u64, u64::from(places).min(players) * rounds)
    };
    let mut items: Vec<(u64, u64)> = roster.items.iter().zip(&roster.places).map(uses).collect();
    items.sort_unstable_by(|a, b| b.cmp(a));
    let (mut cells, mut bytes) = (players * rounds, 0);
    for (length, uses) in items {
        bytes += length * uses.min(cells);
        cells = cells.saturating_sub(uses);
    }
    if bytes > DEAL_TEXT_BYTES { Err(Limit::DealText.into_error()) } else { Ok(()) }
}
