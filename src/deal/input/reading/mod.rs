//! From a sheet and the options to a roster.
//!
//! Each step needs the one before. The headings tell the column of [`players`]. The names of the
//! players or the items tell what the other [`columns`] hold. Then the [`rounds`] are put in order,
//! and their [`cells`] are read. What is in doubt is asked about ([`unclear`]) or warned of
//! ([`warnings`]), and never guessed in silence.

mod cells;
mod columns;
mod labels;
mod pins;
mod players;
mod remarks;
mod rounds;
mod together;
mod unclear;
mod validate;
mod warnings;

use self::cells::CellReader;
use self::players::Players;
use self::remarks::{MOST_WARNINGS, Remarks};
use super::columns::ColumnRoles;
use super::fixtures::{self, BYE};
use super::names::{Names, Role, with_places};
use super::options::{Job, Options};
use super::roster::Roster;
use super::sheet::Sheet;
use crate::error::{Error, Result};
use crate::text::{listed, printable};

/// The items that the user has listed, or that the sheet has a line for.
#[derive(Default)]
struct GivenItems {
    names: Names,
    places: Vec<u32>,
}

/// All that is known before the cells are read.
struct Frame {
    sheet: Sheet,
    columns: ColumnRoles,
    players: Players,
    /// `None` if any name in the sheet is an item, or the players are.
    items: Option<GivenItems>,
    history: usize,
}

pub(crate) fn read(sheet: Sheet, options: &Options) -> Result<Roster> {
    validate::require_consistent(options)?;
    let mut sheet = sheet.into_player_rows(options)?;
    let players = sheet.rows.len().max(options.players.as_ref().map_or(0, Vec::len));
    validate::require_within_limits(players, options.rounds.unwrap_or(1))?;
    let mut remarks = Remarks::default();
    remarks.notes.extend_from_slice(sheet.guesses());
    remarks.notes.extend(sheet.layout.iter().flat_map(|layout| layout.notes.iter().cloned()));

    let (mut columns, undecided) = columns::by_headings(&sheet, options)?;
    let odd_rows = warnings::odd_rows(&sheet, columns.names[0]);
    remarks.warn(&odd_rows);
    let read_the_rest = || {
        let players = players::read(&mut sheet, &columns, options, &mut remarks)?;
        let mut items = given_items(&sheet, &players.names, options)?;
        let known = match options.constraints.each_other {
            true => Some(&players.names),
            false => items.as_ref().map(|items| &items.names),
        };
        let doubtful =
            columns::by_contents(&mut columns, undecided, &sheet, known, options, &mut remarks)?;
        let history = rounds::arrange(&mut sheet, &mut columns, &doubtful, options, &mut remarks)?;
        if let Job::Groups(split) = options.job {
            if options.items.is_some() && items.iter().flat_map(|it| &it.places).any(|&it| it > 1) {
                return Err(validate::places_for_groups());
            }
            let given = items.map(|items| items.names);
            let names = labels::labels(&sheet, &columns.rounds, given, split, options)?;
            let size = sheet.rows.len().div_ceil(split.groups(sheet.rows.len()));
            items = Some(GivenItems { places: vec![size as u32; names.all.len()], names });
        }
        sheet.carried.clone_from(&columns.carried);
        read_cells(Frame { sheet, columns, players, items, history }, options, remarks)
    };
    // A row that is no player, such as a total, can be the cause of any of those errors.
    read_the_rest().map_err(|error| odd_rows.iter().fold(error, Error::with_note))
}

/// What the headings alone say of the columns of a sheet with a row for each player.
pub(crate) fn roles(sheet: &Sheet, options: &Options) -> Result<ColumnRoles> {
    columns::by_headings(sheet, options).map(|(columns, _)| columns)
}

fn given_items(sheet: &Sheet, players: &Names, options: &Options) -> Result<Option<GivenItems>> {
    if let Job::League { .. } = options.job {
        validate::require_teams(players.all.len())?;
        return Ok(Some(GivenItems { names: fixtures::items(&players.all)?, places: Vec::new() }));
    }
    let Some(items) = options.items.as_deref().or(sheet.item_lines()) else { return Ok(None) };
    if options.constraints.each_other {
        return Err(validate::items_with_each_other());
    }
    let (names, places): (Vec<&str>, _) =
        items.iter().map(|item| with_places(item)).collect::<Result<_>>()?;
    Ok(Some(GivenItems { names: Names::listed(Role::Item, names)?, places }))
}

fn read_cells(frame: Frame, options: &Options, mut remarks: Remarks) -> Result<Roster> {
    let Frame { sheet, columns, players, items, history } = frame;
    let Players { names: players, has_left, in_sheet } = players;
    let constraints = options.constraints;
    let any_name_is_an_item = items.is_none() && !constraints.each_other;
    let GivenItems { names: items, mut places } = items.unwrap_or_default();
    let (items, players) =
        if constraints.each_other { (players, None) } else { (items, Some(players)) };

    let (is_league, has_groups) =
        (matches!(options.job, Job::League { .. }), matches!(options.job, Job::Groups(_)));
    let role = if constraints.each_other || is_league { Role::Player } else { Role::Item };
    let mut reader =
        CellReader::new(&sheet, items, role, any_name_is_an_item, &mut remarks.warnings);
    reader.off = if is_league { BYE } else { reader.off };
    reader.is_lenient = options.is_repair && !has_groups;
    let entries = reader.entries(&columns.rounds, history)?;
    reader.is_lenient = false;
    let (pins, pool) = (reader.pins(columns.always)?, options.control.pool());
    let nevers =
        reader.nevers(if options.job == Job::Items { &columns.nevers } else { &[] }, pool)?;
    let CellReader { items, former, .. } = reader;
    let apart = match players.as_ref().filter(|_| has_groups).cloned() {
        Some(names) => CellReader::new(&sheet, names, Role::Player, false, &mut remarks.warnings)
            .nevers(&columns.nevers, pool)?,
        None => Vec::new(),
    };
    let together = players.as_ref().filter(|_| has_groups);
    let together = together.map_or_else(Vec::new, |names| {
        together::read(&sheet, columns.together, names, &mut remarks)
    });
    if items.all.is_empty() {
        return Err(validate::no_items());
    }
    places.resize(items.all.len(), 1);

    if any_name_is_an_item {
        let names = listed(items.all.iter().map(|name| printable(name)), "and");
        remarks.note(format!("Items, as the sheet names them: {names}."));
        remarks.warn(warnings::odd_items(&items));
    }
    let items_are_players = options.job == Job::Items
        && players.as_ref().is_some_and(|players| {
            2 * items.all.iter().filter(|it| players.find(it).is_some()).count() > items.all.len()
        });
    if is_league {
        remarks.warn(warnings::rules_in_a_league(&sheet, &columns));
    } else if players.is_some() && !has_groups {
        remarks.warn(warnings::meant_as_each_other(&sheet, &columns, items_are_players));
    } else if let Some(column) = columns.group {
        remarks.warn(warnings::odd_groups(&sheet, column));
    }

    let mut roster = Roster {
        headings: columns.rounds.iter().map(|&column| rounds::heading(&sheet, column)).collect(),
        together,
        job: options.job,
        before: Vec::new(),
        groups: if constraints.each_other || has_groups {
            cells::groups(&sheet, columns.group)
        } else {
            Vec::new()
        },
        players: players.map(|names| names.all),
        items: items.all,
        former: former.all,
        notes: remarks.notes,
        warnings: remarks.warnings,
        question: None,
        sheet,
        columns,
        history,
        in_sheet,
        places,
        entries,
        nevers,
        apart,
        pins,
        has_left,
    };
    validate::require_fitting(&roster, options)?;
    cells::mark_leavers(&mut roster, options.is_repair);
    if options.job == Job::Items {
        pins::settle(&mut roster, constraints);
    }
    if constraints.sit_out && roster.sheet.item_lines().is_some() {
        cells::mark_offs(&mut roster, constraints.pro_rata);
    }
    if options.is_repair {
        validate::require_clear_repair(&roster, options, items_are_players)?;
        roster.warnings.extend(warnings::repair_of_all_rounds(&roster, options));
        cells::vacate(&mut roster);
    }
    if constraints.sit_out && !constraints.pro_rata {
        roster.warnings.extend(warnings::latecomer(&roster));
    }
    roster.warnings.extend(warnings::returning(&roster, options));
    validate::require_writable(&roster)?;
    warnings::about_rounds(&mut roster, options);
    roster.warnings.truncate(MOST_WARNINGS);
    Ok(roster)
}
