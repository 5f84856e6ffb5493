//! The deal that the job gives, and all that is shown of it.

use std::time::{Duration, UNIX_EPOCH};

use evenhand::deal::{self, Deal, Draw, Groups, League, Repair};
use evenhand::internal::deal::history;
use evenhand::report::deal::{self as report, Calendars};
use evenhand::{Control, Error};
use serde::Serialize;

use super::form::{DealForm, DealJob, Filled};
use super::preview::{owned, warnings};
use crate::field::number;
use crate::wording::layout;

pub(crate) enum Outcome {
    Draw(Draw),
    Groups(Groups),
    League(League),
    Repair(Repair),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Drawn {
    headings: Vec<String>,
    players: Vec<String>,
    /// How many rounds are history.
    history: usize,
    /// Player by player.
    cells: Vec<Vec<String>>,
    /// For groups and leagues, the lines of each round after the history.
    by_round: Vec<Vec<String>>,
    /// After a repair: each changed cell's player, round, old text and new text, and who must be told.
    changes: Vec<[String; 4]>,
    to_tell: Option<Vec<bool>>,
    summary: String,
    warnings: Vec<String>,
    csv: String,
    envelopes: Vec<String>,
    has_dates: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct CalendarFiles {
    whole: String,
    by_player: Vec<String>,
}

impl Outcome {
    pub(crate) fn of(form: &DealForm, control: Control) -> Result<Self, Error> {
        let (seed, problem) =
            (number("the seed", &form.seed)?.unwrap_or(0), form.problem(control)?);
        match form.job {
            _ if form.filled == Filled::Mended => deal::repair(&problem, seed).map(Self::Repair),
            DealJob::Santa | DealJob::Rota => deal::draw(&problem, seed).map(Self::Draw),
            DealJob::Groups => deal::groups(&problem, seed).map(Self::Groups),
            DealJob::League => deal::league(&problem, seed).map(Self::League),
        }
    }

    fn deal(&self) -> &Deal {
        match self {
            Self::Draw(draw) => draw.deal(),
            Self::Groups(groups) => groups.deal(),
            Self::League(league) => league.deal(),
            Self::Repair(repair) => repair.deal(),
        }
    }

    pub(crate) fn told(&self, is_secret: bool) -> Drawn {
        let (deal, problem) = (self.deal(), self.deal().problem());
        let repair = if let Self::Repair(repair) = self { Some(repair) } else { None };
        let change = |it: deal::Change<'_>| {
            let [was, now] = [it.was(), it.now()].map(|cell| cell.unwrap_or("off"));
            [it.player(), it.heading(), was, now].map(str::to_owned)
        };
        Drawn {
            headings: owned(problem.headings()),
            players: problem.players().to_vec(),
            history: history(problem),
            cells: deal.by_player().map(|(_, items)| owned(items)).collect(),
            by_round: (history(problem)..problem.rounds())
                .filter_map(|it| self.lines(it))
                .collect(),
            changes: repair.iter().flat_map(|it| it.changes()).map(change).collect(),
            to_tell: repair.map(Repair::to_tell),
            summary: self.summary(is_secret),
            warnings: warnings(problem),
            csv: deal.to_sheet().to_csv(),
            envelopes: report::envelopes(deal).collect(),
            has_dates: Calendars::names(problem).is_ok(),
        }
    }

    fn lines(&self, round: usize) -> Option<Vec<String>> {
        match self {
            Self::Groups(groups) => {
                let line = |(label, members): (&str, Vec<&str>)| {
                    format!("{label}: {}", members.join(", "))
                };
                Some(groups.in_round(round).into_iter().map(line).collect())
            }
            Self::League(league) => {
                let matches = league.matches(round).into_iter().map(|teams| teams.join(" v "));
                Some(
                    matches
                        .chain(league.byes(round).iter().map(|it| format!("Bye: {it}")))
                        .collect(),
                )
            }
            Self::Draw(_) | Self::Repair(_) => None,
        }
    }

    fn summary(&self, is_secret: bool) -> String {
        match self {
            Self::Draw(draw) if is_secret => report::secret_summary(draw, &layout()),
            Self::Draw(draw) => report::summary(draw, &layout()),
            Self::Groups(groups) => report::groups_summary(groups, &layout()),
            Self::League(league) => report::league_summary(league, &layout()),
            Self::Repair(repair) => report::repair_summary(repair, &layout()),
        }
    }

    /// `now` is in seconds since 1970.
    pub(crate) fn calendars(&self, now: u32) -> Result<CalendarFiles, Error> {
        let calendars = Calendars::new(self.deal(), UNIX_EPOCH + Duration::from_secs(now.into()))?;
        Ok(CalendarFiles { whole: calendars.whole(), by_player: calendars.by_player().collect() })
    }
}
