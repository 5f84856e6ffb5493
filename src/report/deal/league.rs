//! The report of a league.

use serde::Serialize;

use super::rows::table;
use super::summary::reading;
use crate::deal::League;
use crate::error::Result;
use crate::report::json::AsString;
use crate::report::options::{Format, Options};
use crate::report::stream::Report;
use crate::report::table::{Align, lined_up};
use crate::text::{counted, grouped};

/// Text has the fixtures by round and by team, and then the [`league_summary`]. CSV is the sheet,
/// filled in.
///
/// ```
/// use evenhand::deal::{self, Options, Problem};
/// use evenhand::report;
///
/// let options = Options::new().players(["City", "Rovers", "Town", "United"]).league(true);
/// let league = deal::league(&Problem::from_options(&options)?, 7)?;
/// let summary = report::deal::league_summary(&league, &report::Options::new());
/// assert!(summary.starts_with("6 matches in 3 rounds.\n2 breaks"));
/// assert!(report::deal::league(&league, &report::Options::new())?.to_string().ends_with(&summary));
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn league<'a>(league: &'a League, options: &Options) -> Result<Report<'a>> {
    Ok(match options.format {
        Format::Text => Report::of_text(format!(
            "{}{}\n{}",
            by_round(league),
            table(league.deal()),
            league_summary(league, options)
        )),
        Format::Json => Report::of_json(json(league)),
        Format::Csv => Report::of_text(league.deal().to_sheet().into_plain_csv()),
    })
}

fn by_round(league: &League) -> String {
    let problem = league.deal().problem();
    let round = |(round, heading): (usize, &str)| {
        let rows = league
            .matches(round)
            .into_iter()
            .map(|[home, away]| vec![format!("  {home}"), format!("v  {away}")]);
        let byes = Some(league.byes(round).join(", ")).filter(|names| !names.is_empty());
        let byes = byes.map(|names| format!("  Bye: {names}\n")).unwrap_or_default();
        format!("{heading}\n{}{byes}\n", lined_up(&Vec::from_iter(rows), &[Align::Left]))
    };
    problem.headings().enumerate().skip(problem.history()).map(round).collect()
}

/// How the sheet was read, the matches, the rounds and the breaks, and the seed. [`league`] has an example.
pub fn league_summary(league: &League, options: &Options) -> String {
    let (problem, [least, needed]) = (league.deal().problem(), league.rounds_needed);
    let (teams, rounds, breaks) = (problem.players().len(), problem.rounds(), league.breaks());
    let matches = |count: usize| {
        if count == 1 { "1 match".to_owned() } else { format!("{} matches", grouped(count)) }
    };
    let played: usize = (0..rounds).map(|round| league.matches(round).len()).sum();
    let mut text = reading(problem, options.words());
    text += &format!("{} in {}.\n", matches(played), counted(rounds, "round"));
    if league.left_over > 0 {
        text += &format!(
            "That leaves {} for later: the whole league takes {}.\n",
            matches(league.left_over),
            counted(needed, "round")
        );
    } else if needed < rounds {
        text += &format!(
            "The league is over after {}, so the rest have no match.\n",
            counted(needed, "round")
        );
    }
    if needed > least {
        text += &format!(
            "Absences and filled cells make it {} longer than it would be.\n",
            counted(needed - least, "round")
        );
    }
    // Where all play in every round, only two teams can be at home and away by turns.
    let are_all_busy = 2 * played == teams * rounds && league.left_over == 0;
    let verdict = match breaks <= if are_all_busy { teams - 2 } else { 0 } {
        true => "which is the fewest possible",
        false => "which is not proven the fewest",
    };
    text += &match breaks {
        0 => "No team is at home or away twice running.\n".to_owned(),
        _ => format!(
            "{}, where a team is at home or away twice running, {verdict}.\n",
            counted(breaks, "break")
        ),
    };
    text + &format!("Seed: {}.\n", league.seed())
}

#[derive(Serialize)]
struct LeagueJson<'a> {
    seed: AsString<u64>,
    headings: Vec<&'a str>,
    players: &'a [String],
    rounds: Vec<Vec<[&'a str; 2]>>,
    byes: Vec<Option<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    all_byes: Option<Vec<Vec<&'a str>>>,
    breaks: usize,
    unplayed: usize,
}

fn json(league: &League) -> LeagueJson<'_> {
    let problem = league.deal().problem();
    let byes = Vec::from_iter((0..problem.rounds()).map(|round| league.byes(round)));
    LeagueJson {
        seed: AsString(league.seed()),
        headings: problem.headings().collect(),
        players: problem.players(),
        rounds: (0..problem.rounds()).map(|round| league.matches(round)).collect(),
        byes: byes.iter().map(|teams| teams.first().copied()).collect(),
        all_byes: Some(byes).filter(|byes| byes.iter().any(|teams| teams.len() > 1)),
        breaks: league.breaks(),
        unplayed: league.left_over,
    }
}

#[cfg(feature = "serde")]
crate::report::json::serialize_as!(League => json);
