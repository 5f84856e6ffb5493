//! The deal that the job gives, and all that is shown of it.

use std::collections::HashMap;
use std::time::{Duration, UNIX_EPOCH};

use evenhand::deal::{self, Deal, Draw, Groups, League, Problem, Repair};
use evenhand::internal::deal::history;
use evenhand::report::deal::{self as report, Calendars};
use evenhand::{Control, Error};
use serde::Serialize;

use super::form::{DealForm, DealJob, Filled};
use super::preview::owned;
use crate::field;
use crate::wording::layout;

const BYE: &str = "bye";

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
        let (seed, problem) = (field::seed(&form.seed)?, form.problem(control)?);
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

    pub(crate) fn told(&self, form: &DealForm) -> Drawn {
        let (deal, problem) = (self.deal(), self.deal().problem());
        let repair = if let Self::Repair(repair) = self { Some(repair) } else { None };
        let off = if form.job == DealJob::League { BYE } else { "off" };
        let change = |it: deal::Change<'_>| {
            let [was, now] = [it.was(), it.now()].map(|cell| cell.unwrap_or(off));
            [it.player(), it.heading(), was, now].map(str::to_owned)
        };
        Drawn {
            headings: owned(problem.headings()),
            players: problem.players().to_vec(),
            history: history(problem),
            cells: deal.by_player().map(|(_, items)| owned(items)).collect(),
            by_round: deal
                .by_round()
                .skip(history(problem))
                .filter_map(|it| lines(form.job, problem, &it))
                .collect(),
            changes: repair.iter().flat_map(|it| it.changes()).map(change).collect(),
            to_tell: repair.map(Repair::to_tell),
            summary: self.summary(form.secret),
            csv: deal.to_sheet().to_csv(),
            envelopes: report::envelopes(deal).collect(),
            has_dates: Calendars::names(problem).is_ok(),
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

/// A round's groups or matches. They are read off its cells, since a repair gives no more than those.
fn lines(job: DealJob, problem: &Problem, cells: &[&str]) -> Option<Vec<String>> {
    let players = || problem.players().iter().zip(cells.iter().copied());
    match job {
        DealJob::Groups => {
            let mut members: HashMap<&str, Vec<&str>> = HashMap::new();
            players().for_each(|(name, label)| members.entry(label).or_default().push(name));
            let line =
                |label: &String| Some(format!("{label}: {}", members.get(&**label)?.join(", ")));
            Some(problem.items().iter().filter_map(line).collect())
        }
        DealJob::League => {
            let at_home = players()
                .filter_map(|(home, it)| Some(format!("{home} v {}", it.strip_suffix(" (H)")?)));
            let byes = players().filter(|it| it.1 == BYE).map(|(team, _)| format!("Bye: {team}"));
            Some(at_home.chain(byes).collect())
        }
        DealJob::Santa | DealJob::Rota => None,
    }
}
