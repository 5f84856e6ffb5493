//! Fixtures in which every team meets every other, with home and away as even as can be.
//!
//! A *break* is two matches running at home, or two away. The [`canonical`] league has the fewest, and
//! is used wherever the sheet fits it. Otherwise a [`timetable`] is found first, and then the [`venues`].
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
    let matches = canonical::embed(instance, random, Budget::new(EMBEDDING_STEPS, control))
        .or_else(|| {
            let mut matches =
                timetable::place(instance, random, &mut Budget::new(TIMETABLE_STEPS, control))?;
            matches.extend(&instance.given);
            venues::settle(&mut matches, instance.teams, random, Budget::new(u64::MAX, control));
            Some(matches)
        });
    control.check_cancelled()?;
    matches.ok_or_else(|| Limit::DealSearch.into_error())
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
