//! Fixtures in which every team meets every other, with home and away as even as can be.
//!
//! A *break* is two matches running at home, or two away. The [`canonical`] league has the fewest, and
//! is used wherever the sheet fits it. Where only absences do not, their matches are postponed, unless
//! that takes more rounds. Otherwise a [`timetable`] is found first, and then the [`venues`].
//!
//! Seeded leagues depend on the budgets, and on every call to [`Random`].

mod canonical;
mod instance;
mod timetable;
mod venues;

pub(super) use self::instance::{Instance, Match};
use super::input::fixtures::{Fixture, Venue};
use super::input::roster::{Entry, Roster};
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::random::Random;
use crate::work::{Budget, Control};

const EMBEDDING_STEPS: u64 = 50_000_000;
const TIMETABLE_STEPS: u64 = 20_000_000_000;

/// All matches, the given ones too. They may run past the sheet's last round.
pub(super) fn solve(
    instance: &Instance,
    random: &mut Random,
    control: &Control,
) -> Result<Vec<Match>> {
    let embedded = canonical::embed(instance, random, Budget::new(EMBEDDING_STEPS, control));
    let matches = embedded.or_else(|| {
        let mut matches =
            timetable::place(instance, random, &mut Budget::new(TIMETABLE_STEPS, control))?;
        matches.extend(&instance.given);
        let last = |matches: &[Match]| matches.iter().map(|it| it.round).max();
        let postponed =
            by_postponing(instance, random, control).filter(|it| last(it) <= last(&matches));
        postponed.or_else(|| {
            venues::settle(&mut matches, instance.teams, random, Budget::new(u64::MAX, control));
            Some(matches)
        })
    });
    control.check_cancelled()?;
    matches.ok_or_else(|| Limit::DealSearch.into_error())
}

/// The canonical league as if nobody were away, with each match that cannot be played moved to another
/// round. That keeps nearly all of its order of venues.
fn by_postponing(
    instance: &Instance,
    random: &mut Random,
    control: &Control,
) -> Option<Vec<Match>> {
    let whole = canonical::embed(
        &instance.without_absences(),
        random,
        Budget::new(EMBEDDING_STEPS, control),
    )?;
    let (kept, mut postponed): (Vec<_>, Vec<_>) =
        whole.into_iter().partition(|it| instance.has_room_for(it));
    let rest = instance.with_given(kept);
    let mut matches = timetable::place(&rest, random, &mut Budget::new(TIMETABLE_STEPS, control))?;
    [&mut postponed, &mut matches]
        .into_iter()
        .for_each(|list| list.sort_by_key(|it| (it.pair(), it.round)));
    Some(
        matches
            .iter()
            .zip(postponed)
            .map(|(new, old)| Match { round: new.round, ..old })
            .chain(rest.given)
            .collect(),
    )
}

/// Team by team, the roster's rounds after the history. A team that is there and has no match has a bye.
pub(super) fn entries(roster: &Roster, matches: &[Match]) -> Vec<Entry> {
    let (history, rounds) = (roster.history, roster.rounds());
    let idle = |&entry: &Entry| if entry == Entry::Away { entry } else { Entry::Off };
    let mut entries: Vec<Entry> =
        roster.rows().flat_map(|row| row[history..].iter().map(idle)).collect();
    for &Match { round, teams: [home, away], .. } in
        matches.iter().filter(|it| (history..rounds).contains(&it.round))
    {
        for (team, opponent, venue) in [(home, away, Venue::Home), (away, home, Venue::Away)] {
            let item = Fixture { opponent, venue: Some(venue) }.item();
            entries[team as usize * (rounds - history) + round - history] = Entry::Item(item);
        }
    }
    entries
}
