//! A deal as calendars, whose events keep their identities through a repair.

use std::time::SystemTime;

use jiff::Timestamp;
use jiff::civil::Date;

use super::file_names::file_names;
use super::icalendar::{self, Event, OPENING};
use super::parts::{Part, Parts};
use crate::collections::{Map, Set};
use crate::deal::{Deal, Job, Problem};
use crate::error::Result;

/// A repair's events are numbered by the seconds since this time, the start of 2026, so that they replace
/// those of any earlier file.
const SEQUENCE_EPOCH: i64 = 1_767_225_600;

/// Writes deals as iCalendar files. Each duty, gift, group or match is an event on its round's day, and a
/// turn off is none. After a [repair](crate::deal::repair), importing again updates the events, and
/// cancels those that are gone.
///
/// ```
/// use std::time::SystemTime;
///
/// use evenhand::deal::{self, Options, Problem};
/// use evenhand::report::deal::Calendars;
///
/// let options = Options::new().players(["Ann"]).items(["Bins"]).start_date("2027-01-04");
/// let problem = Problem::from_options(&options)?;
/// assert!(Calendars::names(&problem)?.eq(["Ann.ics"]));
///
/// let draw = deal::draw(&problem, 7)?;
/// let calendars = Calendars::new(draw.deal(), SystemTime::now())?;
/// assert!(calendars.whole().contains("DTSTART;VALUE=DATE:20270104\r\n"));
/// assert!(calendars.whole().contains("SUMMARY:Bins: Ann\r\n"));
/// assert!(calendars.by_player().all(|it| it.contains("SUMMARY:Bins\r\n") && Calendars::is_one(it.as_bytes())));
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Calendars<'a> {
    deal: &'a Deal,
    before: Option<Deal>,
    /// Each round that has a date: its number, its date, and how many before it have the same.
    days: Vec<(usize, Date, usize)>,
    /// Tells a player's events from those of another deal on the same day.
    subject: String,
    stamp: Timestamp,
}

impl<'a> Calendars<'a> {
    /// `now` stamps the events.
    ///
    /// # Errors
    ///
    /// Unless each round after the history is headed by a date.
    pub fn new(deal: &'a Deal, now: SystemTime) -> Result<Self> {
        let (problem, mut counts) = (deal.problem(), Map::<Date, usize>::default());
        let day = |(round, date): (usize, Option<Date>)| {
            let count = counts.entry(date?).or_default();
            *count += 1;
            Some((round, date?, *count - 1))
        };
        let subject = match problem.job() {
            Job::Items if problem.constraints().each_other => "draw".to_owned(),
            Job::Items => {
                problem.items().iter().map(|it| it.to_lowercase()).min().unwrap_or_default()
            }
            Job::Groups(_) => "groups".to_owned(),
            Job::League { .. } => "league".to_owned(),
        };
        let days = problem.dates()?.into_iter().enumerate().filter_map(day).collect();
        let stamp = Timestamp::try_from(now).unwrap_or_default();
        Ok(Self { deal, before: deal.before_repair(), days, subject, stamp })
    }

    /// A file name for each player's calendar, as safe as those of [envelopes](crate::report::deal::envelope_names).
    ///
    /// # Errors
    ///
    /// As for [`Calendars::new`], so that this is known before anything is dealt.
    pub fn names(problem: &Problem) -> Result<impl Iterator<Item = String>> {
        problem.dates().map(|_| file_names(problem, "ics"))
    }

    /// Whether a file is empty or is such a calendar, so that replacing it loses nothing else.
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.is_empty() || bytes.starts_with(OPENING.as_bytes())
    }

    /// Everyone's events in one file.
    pub fn whole(&self) -> String {
        let before = self.before.as_ref().map(|deal| self.all_events(&Parts::new(deal)));
        self.write(self.all_events(&Parts::new(self.deal)), before)
    }

    /// A file for each player, with only their own events.
    pub fn by_player(&self) -> impl Iterator<Item = String> {
        let (now, before) = (Parts::new(self.deal), self.before.as_ref().map(Parts::new));
        (0..self.deal.problem().players().len()).map(move |player| {
            self.write(
                self.own_events(&now, player),
                before.as_ref().map(|it| self.own_events(it, player)),
            )
        })
    }

    fn write(&self, mut events: Vec<Event>, before: Option<Vec<Event>>) -> String {
        let sequence =
            if before.is_some() { (self.stamp.as_second() - SEQUENCE_EPOCH).max(1) } else { 0 };
        let kept: Set<(Date, String)> =
            events.iter().map(|it| (it.date, it.identity.clone())).collect();
        let gone = before
            .into_iter()
            .flatten()
            .filter(|it| !kept.contains(&(it.date, it.identity.clone())));
        events.extend(gone.map(|it| Event {
            summary: format!("Cancelled: {}", it.summary),
            is_cancelled: true,
            ..it
        }));
        icalendar::write(&events, self.stamp, sequence)
    }

    /// Each is known by what stays the same when it is given to somebody else.
    fn all_events(&self, parts: &Parts<'_>) -> Vec<Event> {
        let (problem, mut events) = (self.deal.problem(), Vec::new());
        for &(round, date, nth) in &self.days {
            for player in 0..problem.players().len() {
                let name = parts.name(player);
                let (key, summary) = match parts.of(round, player) {
                    Some(Part::Item(item)) if parts.deal.has_one_place(round, player) => {
                        (item.to_owned(), format!("{item}: {name}"))
                    }
                    Some(Part::Item(item)) => {
                        (format!("{item}\n{name}"), format!("{item}: {name}"))
                    }
                    Some(Part::Gift(other)) => {
                        (name.to_owned(), format!("{name} gives to {}", parts.name(other)))
                    }
                    Some(Part::Group(label, members)) if members[0] == player => (
                        label.to_owned(),
                        format!("{label}: {}", parts.names(members.iter().copied())),
                    ),
                    Some(Part::Match([home, away])) if home == player => {
                        (name.to_owned(), format!("{name} v {}", parts.name(away)))
                    }
                    _ => continue,
                };
                let identity = format!("all\n{nth}\n{}", key.to_lowercase());
                events.push(Event {
                    identity,
                    date,
                    description: summary.clone(),
                    summary,
                    is_cancelled: false,
                });
            }
        }
        events
    }

    fn own_events(&self, parts: &Parts<'_>, player: usize) -> Vec<Event> {
        let event = |&(round, date, nth): &(usize, Date, usize)| {
            let mut description = parts.sentence(round, player);
            let summary = match parts.of(round, player)? {
                Part::Item(name) | Part::Group(name, _) => name.to_owned(),
                Part::Match([home, away]) => format!("{} v {}", parts.name(home), parts.name(away)),
                Part::Gift(other) => {
                    description.extend(
                        self.deal.problem().wishes(other).map(|it| format!("\nWish list: {it}")),
                    );
                    parts.sentence(round, player)
                }
            };
            let identity =
                format!("own\n{nth}\n{}\n{}", self.subject, parts.name(player).to_lowercase());
            Some(Event { identity, date, summary, description, is_cancelled: false })
        };
        self.days.iter().filter_map(event).collect()
    }
}
