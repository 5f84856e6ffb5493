//! What would make an impossible deal possible. Each remedy is tried, and is offered only if a deal
//! is then found.

use std::sync::Arc;

use super::check::find_faults;
use super::input::encode::encode;
use super::input::roster::{Entry, Roster};
use super::input::sheet::SheetRow;
use super::model::Constraints;
use super::rota::{self, Rules};
use super::solve;
use crate::error::{Error, ErrorKind};
use crate::random::Random;
use crate::text::counted;
use crate::wording::{Message, Term, message};
use crate::work::Control;

/// With more cells times items than this, trying remedies would hold up the answer.
const MOST_OPTIONS: usize = 300_000;
/// How many numbers of items or players are tried, from the least that the sizes allow.
const NUMBERS_TRIED: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Remedy {
    AddItems(usize),
    ShortenNevers,
    SplitGroups,
    ClearCells,
    LeaveOut(Term),
    AddPlayers(usize),
    Gap(u32),
    Try(Term),
}

/// Gives the error that says why there is no deal a hint of what would help.
pub(super) fn advise(
    error: Error,
    roster: &Roster,
    constraints: Constraints,
    control: &Control,
) -> Error {
    if error.kind() != ErrorKind::Impossible
        || roster.entries.len().saturating_mul(roster.items.len()) > MOST_OPTIONS
    {
        return error;
    }
    let helps = |remedies: &[Remedy]| {
        let (mut roster, mut constraints) = (roster.clone(), constraints);
        if roster.is_repair() {
            Remedy::ClearCells.apply(&mut roster, &mut constraints);
        }
        remedies.iter().for_each(|remedy| remedy.apply(&mut roster, &mut constraints));
        is_possible(roster, constraints, control).is_some()
    };
    let kinds = candidates(roster, constraints);
    let alone =
        kinds.iter().filter_map(|kind| kind.iter().copied().find(|&remedy| helps(&[remedy])));
    let alone = Vec::from_iter(alone);
    // The usual rota needs both, having few duties and many rounds.
    let both = [Remedy::Try(Term::SitOut), Remedy::Try(Term::Repeat)];
    let needs_both = both.iter().all(|it| kinds.concat().contains(it) && !alone.contains(it));
    let mut alone = Vec::from_iter(alone.into_iter().map(Remedy::message));
    if needs_both && helps(&both) {
        alone.push(message!["try ", Term::SitOut, Term::And, Term::Repeat]);
    }
    if !alone.is_empty() {
        return error.with_hint(Message::listed(alone, "or"));
    }
    // No one change is enough. So all are made but for more players, and then taken back one by one.
    let last = kinds.iter().filter_map(|kind| kind.last().copied());
    let mut all = Vec::from_iter(
        last.filter(|it| !matches!(it, Remedy::AddPlayers(_) | Remedy::Try(Term::Even))),
    );
    if !helps(&all) {
        return error.with_hint("no small change was found that would help");
    }
    let mut at = 0;
    while at < all.len() {
        let fewer = [&all[..at], &all[at + 1..]].concat();
        if helps(&fewer) { all = fewer } else { at += 1 }
    }
    error.with_hint(Message::listed(all.into_iter().map(Remedy::message), "and"))
}

/// Each kind of remedy that applies, from its mildest on.
fn candidates(roster: &Roster, rules: Constraints) -> Vec<Vec<Remedy>> {
    let (players, rounds) = (roster.player_names().len(), roster.rounds() - roster.history);
    let places = roster.places.iter().fold(0usize, |all, &more| all.saturating_add(more as usize));
    let is_crowded = players > places && !rules.sit_out && !rules.even;
    let least_items = [
        if is_crowded { players - places } else { 0 },
        if rules.repeat || rules.sit_out { 0 } else { rounds.saturating_sub(roster.items.len()) },
    ];
    let least_players = match () {
        () if rules.each_other && !rules.repeat => (rounds + 1).saturating_sub(players),
        () if rules.gap > 0 => {
            places.saturating_mul(rounds.min(rules.gap as usize + 1)).saturating_sub(players)
        }
        () => 0,
    };
    let from = |least: usize| {
        (least.max(1)..).take(if least > MOST_OPTIONS / roster.entries.len() {
            0
        } else {
            NUMBERS_TRIED
        })
    };
    let mut more_players: Vec<usize> = from(least_players).collect();
    if rules.balanced {
        let rows = roster.items.len() * (1 + roster.items.len() % 2);
        more_players = vec![(players + 1).next_multiple_of(rows) - players];
    }
    let is_filled = |row: &[Entry]| {
        row[roster.history..].iter().any(|&it| it != Entry::Blank && it != Entry::Away)
    };
    let kinds = [
        (
            !rules.each_other && !rules.balanced,
            from(least_items[0].max(least_items[1])).map(Remedy::AddItems).collect(),
        ),
        (roster.nevers.iter().any(|items| !items.is_empty()), vec![Remedy::ShortenNevers]),
        (
            !roster.groups.iter().copied().eq(0..roster.groups.len() as u32),
            vec![Remedy::SplitGroups],
        ),
        (!roster.is_repair() && roster.rows().any(is_filled), vec![Remedy::ClearCells]),
        (rules.no_mutual, vec![Remedy::LeaveOut(Term::NoMutual)]),
        (rules.one_loop, vec![Remedy::LeaveOut(Term::OneLoop)]),
        (rules.even, vec![Remedy::LeaveOut(Term::Even)]),
        (rules.balanced, vec![Remedy::LeaveOut(Term::Balanced)]),
        (
            rules.each_other || rules.balanced || rules.gap > 0,
            more_players.into_iter().map(Remedy::AddPlayers).collect(),
        ),
        (rules.gap > 0, gaps(rules.gap.min((players / places) as u32)).collect()),
        (is_crowded, vec![Remedy::Try(Term::Even)]),
        (is_crowded && !rules.balanced, vec![Remedy::Try(Term::SitOut)]),
        (
            rules.sit_out && !rules.pro_rata && roster.pins.iter().all(Option::is_none),
            vec![Remedy::Try(Term::ProRata)],
        ),
        (
            !rules.repeat && (!rules.balanced || rounds > roster.items.len()),
            vec![Remedy::Try(Term::Repeat)],
        ),
    ];
    kinds.into_iter().filter(|it| it.0).map(|it| it.1).collect()
}

fn gaps(too_long: u32) -> impl Iterator<Item = Remedy> {
    (1..too_long).rev().take(NUMBERS_TRIED).map(Remedy::Gap).chain([Remedy::LeaveOut(Term::Gap)])
}

fn is_possible(
    mut roster: Roster,
    constraints: Constraints,
    control: &Control,
) -> Option<Vec<u32>> {
    let (instance, random) =
        (Arc::new(encode(&mut roster, constraints, control).ok()?), &mut Random::new(0));
    find_faults(&roster, &instance).is_empty().then_some(())?;
    match constraints.repeat || instance.has_rota_rules() {
        true => {
            rota::find_quickly(&Arc::new(Rules::new(&roster, &instance).ok()?), random, control)
        }
        false => solve::find_quickly(&instance, random, control),
    }
}

impl Remedy {
    fn apply(self, roster: &mut Roster, rules: &mut Constraints) {
        let (rounds, history) = (roster.rounds(), roster.history);
        match self {
            Self::AddItems(count) => add_items(roster, count),
            Self::AddPlayers(count) => add_players(roster, count),
            Self::ShortenNevers => roster.nevers.clear(),
            Self::SplitGroups => roster.groups = (0..roster.groups.len() as u32).collect(),
            Self::ClearCells => {
                for (row, pin) in roster.entries.chunks_mut(rounds).zip(&roster.pins) {
                    let cells = row[history..].iter_mut().filter(|it| **it != Entry::Away);
                    cells.for_each(|it| *it = pin.map_or(Entry::Blank, Entry::Item));
                }
            }
            Self::Gap(gap) => rules.gap = gap,
            Self::LeaveOut(Term::Gap) => rules.gap = 0,
            Self::LeaveOut(term) | Self::Try(term) => {
                *match term {
                    Term::NoMutual => &mut rules.no_mutual,
                    Term::OneLoop => &mut rules.one_loop,
                    Term::Even => &mut rules.even,
                    Term::Balanced => &mut rules.balanced,
                    Term::SitOut => &mut rules.sit_out,
                    Term::ProRata => &mut rules.pro_rata,
                    _ => &mut rules.repeat,
                } = matches!(self, Self::Try(_));
            }
        }
    }

    fn message(self) -> Message {
        match self {
            Self::AddItems(1) => message!["add an item"],
            Self::AddItems(count) => message!["add ", counted(count, "item")],
            Self::AddPlayers(1) => message!["add a player"],
            Self::AddPlayers(count) => message!["add ", counted(count, "player")],
            Self::ShortenNevers => message!["shorten a `never` list"],
            Self::SplitGroups => message!["split up a group"],
            Self::ClearCells => message!["clear a filled cell"],
            Self::Gap(gap) => message!["try ", Term::Gap.with([gap])],
            Self::LeaveOut(term) => message!["leave out ", term],
            Self::Try(term) => message!["try ", term],
        }
    }
}

fn add_items(roster: &mut Roster, count: usize) {
    roster.items.resize(roster.items.len() + count, String::new());
    roster.places.resize(roster.items.len(), 1);
}

fn add_players(roster: &mut Roster, count: usize) {
    let (before, all) = (roster.sheet.rows.len(), roster.sheet.rows.len() + count);
    roster.sheet.rows.resize(all, SheetRow { number: 0, cells: Vec::new() });
    roster.entries.resize(all * roster.rounds(), Entry::Blank);
    roster.nevers.resize(all, Vec::new());
    roster.pins.resize(all, None);
    match &mut roster.players {
        Some(names) => names.resize(all, String::new()),
        None => {
            roster.groups.extend(before as u32..all as u32);
            add_items(roster, count);
        }
    }
}
