//! Refuses options that do not go together, and deals that are empty or too large.

use crate::deal::input::names::Role;
use crate::deal::input::options::{Job, Options, Split, Start};
use crate::deal::input::roster::Roster;
use crate::deal::input::sheet::dates::readings;
use crate::deal::input::sheet::headings::is_year;
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::{DEAL_CELLS, DEAL_SIDE, DEAL_TEXT_BYTES, LEAGUE_TEAMS, Limit};
use crate::wording::{Message, Term, message};

fn bad_input(message: impl Into<Message>) -> Error {
    Error::new(ErrorKind::BadInput, message)
}

/// `noun` is `player` or `round`.
pub(super) fn needs_at_least_one(noun: &str) -> Error {
    bad_input(format!("a deal needs at least one {noun}"))
}

pub(super) fn no_items() -> Error {
    bad_input("there are no items to deal").with_hint(message![
        "name them with ",
        Term::Items,
        ", or use ",
        Term::EachOther
    ])
}

pub(super) fn items_with_each_other() -> Error {
    bad_input(message![
        "with ",
        Term::EachOther,
        " the items are the players, so there can be no others"
    ])
    .with_hint(message!["leave out ", Term::Items])
}

pub(super) fn require_consistent(options: &Options) -> Result<()> {
    let constraints = options.constraints;
    let needs = |option: Term, other: Term| Err(bad_input(message![option, " needs ", other]));
    let clash =
        |option: Term, other: Term| Err(bad_input(message![option, " does not go with ", other]));
    let for_items = [
        (constraints.each_other, Term::EachOther),
        (constraints.sit_out, Term::SitOut),
        (constraints.even, Term::Even),
        (constraints.balanced, Term::Balanced),
        (constraints.mix, Term::Mix),
    ];
    let first_of = |options: &[(bool, Term)]| options.iter().find(|it| it.0).map(|it| it.1);
    let job = match options.job {
        Job::Items => None,
        Job::Groups(Split::Size(..2)) => {
            return Err(bad_input("a group needs room for at least 2"));
        }
        Job::Groups(Split::Count(0)) => return Err(needs_at_least_one("group")),
        Job::Groups(Split::Size(_)) => Some(Term::GroupSize),
        Job::Groups(Split::Count(_)) => Some(Term::GroupCount),
        Job::League { .. } => Some(Term::League),
    };
    let is_for_groups = matches!(options.job, Job::Groups(_));
    if let Some((option, job)) = first_of(&for_items).zip(job) {
        clash(option, job)
    } else if job == Some(Term::League) && options.items.is_some() {
        Err(bad_input("a league has no items, since each player is dealt an opponent")
            .with_hint(message!["leave out ", Term::Items]))
    } else if options.wants_most_rounds && (!is_for_groups || options.is_repair) {
        Err(bad_input("only new groups can have the most rounds")
            .with_hint(message!["give a number with ", Term::Rounds]))
    } else if options.columns.together.is_some() && !is_for_groups {
        needs(Term::TogetherColumn, Term::GroupSize)
    } else if options.columns.wishes.is_some() && !constraints.each_other {
        needs(Term::WishesColumn, Term::EachOther)
    } else if let Some(option) = first_of(&for_items[2..]).filter(|_| constraints.each_other) {
        clash(option, Term::EachOther)
    } else if constraints.balanced && constraints.sit_out {
        clash(Term::Balanced, Term::SitOut)
    } else if constraints.gap > 0 && !constraints.sit_out {
        needs(Term::Gap, Term::SitOut)
    } else if constraints.no_mutual && !constraints.each_other {
        needs(Term::NoMutual, Term::EachOther)
    } else if constraints.one_loop && !constraints.each_other {
        needs(Term::OneLoop, Term::EachOther)
    } else if constraints.pro_rata && !constraints.sit_out {
        needs(Term::ProRata, Term::SitOut)
    } else if constraints.each_other && options.items.is_some() {
        Err(items_with_each_other())
    } else {
        Ok(())
    }
}

pub(super) fn require_within_limits(players: usize, rounds: usize) -> Result<()> {
    if players > DEAL_SIDE {
        return Err(Limit::DealSide(Role::Player.noun()).into_error());
    } else if (players as u64).saturating_mul(rounds as u64) > DEAL_CELLS {
        return Err(Limit::DealCells.into_error());
    }
    Ok(())
}

/// Fails if the text of a deal could be too large. An item's name stands in it once for each time
/// that it is dealt, so at worst the longest names fill all their places.
pub(super) fn require_writable(roster: &Roster) -> Result<()> {
    let (players, rounds) = (roster.sheet.rows.len() as u64, roster.rounds() as u64);
    let length_and_uses = |(name, &places): (&String, &u32)| {
        (name.len() as u64, u64::from(places).min(players) * rounds)
    };
    let mut items = Vec::from_iter(roster.items.iter().zip(&roster.places).map(length_and_uses));
    items.sort_unstable_by(|a, b| b.cmp(a));
    let (mut cells, mut bytes) = (players * rounds, 0);
    for (length, uses) in items {
        bytes += length * uses.min(cells);
        cells = cells.saturating_sub(uses);
    }
    if bytes > DEAL_TEXT_BYTES { Err(Limit::DealText.into_error()) } else { Ok(()) }
}

/// Refuses what the options allow, but not with these players and items.
pub(super) fn require_fitting(roster: &Roster, options: &Options) -> Result<()> {
    if options.constraints.balanced && roster.items.len() < 2 {
        Err(bad_input(message![Term::Balanced, " needs at least 2 items"]))
    } else if options.constraints.pro_rata && roster.pins.iter().any(Option::is_some) {
        Err(bad_input(message!["a column `always` does not go with ", Term::ProRata]))
    } else {
        Ok(())
    }
}

pub(super) fn require_teams(count: usize) -> Result<()> {
    match count {
        ..2 => Err(bad_input("a league needs at least 2 teams")),
        2..=LEAGUE_TEAMS => Ok(()),
        _ => Err(Limit::Teams.into_error()),
    }
}

pub(super) fn places_for_groups() -> Error {
    bad_input("groups are all of one size, so their names take no places").with_hint(message![
        "for other sizes, draw them as items, with ",
        Term::Repeat,
        Term::And,
        Term::Mix
    ])
}

/// A repair changes filled cells, so it asks where the options seem not to be those of the sheet.
pub(super) fn require_clear_repair(
    roster: &Roster,
    options: &Options,
    items_are_players: bool,
) -> Result<()> {
    let is_a_fixture = |item: &String| item.ends_with(" (H)") || item.ends_with(" (A)");
    let has_a_year = |heading: &String| {
        heading.rsplit(' ').next().and_then(|it| it.parse().ok()).is_some_and(is_year)
    };
    let is_yearly = |heading: &String| has_a_year(heading) && readings(heading) == [None; 3];
    let has_newcomers =
        roster.in_sheet < roster.sheet.rows.len() || roster.has_left.contains(&true);
    if roster.job == Job::Items
        && 2 * roster.items.iter().filter(|it| is_a_fixture(it)).count() > roster.items.len()
    {
        Err(bad_input("this sheet looks like a league's")
            .with_hint(message!["say so with ", Term::League]))
    } else if roster.job == Job::Items
        && options.items.is_none()
        && roster.items.iter().all(|it| it.starts_with("Group "))
    {
        let hint =
            message!["say how they were made with ", Term::GroupSize, " or ", Term::GroupCount];
        Err(bad_input("this sheet looks like one of groups").with_hint(hint))
    } else if options.start == Start::Next {
        let hint = message!["give the first round to mend with ", Term::FirstRound];
        Err(bad_input(message![
            "with ",
            Term::NextRound,
            " every filled round is history, so none would be repaired"
        ])
        .with_hint(hint))
    } else if options.start == Start::default()
        && has_newcomers
        && roster.rounds() > 1
        && roster.headings.iter().all(is_yearly)
    {
        let latest = roster.headings.iter().max_by_key(|it| it.rsplit(' ').next());
        let hint =
            message!["to keep the earlier years as they were, add ", Term::FirstRound.with(latest)];
        Err(bad_input("it is not clear which years are to be repaired").with_hint(hint))
    } else if items_are_players && options.items.is_none() && roster.sheet.item_lines().is_none() {
        // As an item, a leaver would still be drawn, and one who joins would not.
        let hint = message![
            "say so with ",
            Term::EachOther,
            "; if the names are only labels of items, list them with ",
            Term::Items
        ];
        Err(bad_input("in this sheet the players seem to draw each other").with_hint(hint))
    } else {
        Ok(())
    }
}
