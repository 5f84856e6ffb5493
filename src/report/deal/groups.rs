//! The report of groups.

use serde::Serialize;

use super::json::rounds;
use super::summary::reading;
use crate::deal::Groups;
use crate::error::Result;
use crate::report::json::AsString;
use crate::report::options::{Format, Options};
use crate::report::stream::Report;
use crate::report::table::lined_up;
use crate::text::{counted, grouped, printable};

/// More pairs than this would not be read. JSON has them all.
const MOST_PAIRS: usize = 40;

/// Text lists each round's groups, and then has the [`groups_summary`]. CSV is the sheet, filled in.
///
/// ```
/// use evenhand::deal::{self, Options, Problem};
/// use evenhand::report;
///
/// let options = Options::new().players(["Ann", "Bo", "Cy", "Di"]).group_size(2).rounds(4);
/// let groups = deal::groups(&Problem::from_options(&options)?, 7)?;
/// let text = report::deal::groups(&groups, &report::Options::new())?.to_string();
/// assert!(text.starts_with("Round 1\n  Group 1  "));
/// assert!(text.contains("2 repeats, and fewer is impossible."));
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn groups<'a>(groups: &'a Groups, options: &Options) -> Result<Report<'a>> {
    Ok(match options.format {
        Format::Text => Report::of_text(by_round(groups) + &groups_summary(groups, options)),
        Format::Json => Report::of_json(json(groups)),
        Format::Csv => Report::of_text(groups.deal().to_sheet().into_plain_csv()),
    })
}

fn by_round(groups: &Groups) -> String {
    let problem = groups.deal().problem();
    let round = |(round, heading): (usize, &str)| {
        let row =
            |(label, members): (&str, Vec<&str>)| vec![format!("  {label}"), members.join(", ")];
        format!(
            "{heading}\n{}\n",
            lined_up(&Vec::from_iter(groups.in_round(round).into_iter().map(row)), &[])
        )
    };
    problem.headings().enumerate().skip(problem.history()).map(round).collect()
}

/// How the sheet was read, who meets again, whether that could be helped, and the seed.
/// [`groups`] has an example.
pub fn groups_summary(groups: &Groups, options: &Options) -> String {
    let (problem, repeats) = (groups.deal().problem(), groups.repeats());
    let mut text = reading(problem, options.words());
    let count = counted(repeats, "repeat");
    text += &match groups.at_least() {
        _ if repeats == 0 => "Nobody is together twice.\n".to_owned(),
        least if least == repeats => format!("{count}, and fewer is impossible.\n"),
        0 => format!("{count}. Fewer were not found, but may be possible.\n"),
        least => {
            format!("{count}. Fewer were not found; fewer than {} is impossible.\n", grouped(least))
        }
    };
    if groups.given > 0 {
        text += &format!(
            "History, the filled cells and those who stay together make {} of them.\n",
            grouped(groups.given)
        );
    }
    let pairs = groups.repeated_pairs();
    for ([a, b], times) in pairs.iter().take(MOST_PAIRS) {
        let times = if *times == 2 { "twice".to_owned() } else { counted(times, "time") };
        text += &format!("  {} and {} are together {times}.\n", printable(a), printable(b));
    }
    if pairs.len() > MOST_PAIRS {
        text += &format!(
            "  So are {} more than once.\n",
            counted(pairs.len() - MOST_PAIRS, "other pair")
        );
    }
    let rounds = counted(problem.rounds(), "round");
    text += &match groups.are_the_most {
        Some(true) => format!("{rounds}, and one more must bring a repeat.\n"),
        Some(false) => {
            format!("{rounds}. More with no new repeat were not found, but may be possible.\n")
        }
        None => String::new(),
    };
    text + &format!("Seed: {}.\n", groups.seed())
}

#[derive(Serialize)]
struct GroupsJson<'a, R> {
    seed: AsString<u64>,
    headings: Vec<&'a str>,
    players: &'a [String],
    rounds: R,
    repeats: u64,
    at_least: u64,
    pairs: Vec<PairJson<'a>>,
}

#[derive(Serialize)]
struct PairJson<'a> {
    players: [&'a str; 2],
    meetings: u32,
}

fn json(groups: &Groups) -> impl Serialize + Send + Sync {
    let problem = groups.deal().problem();
    GroupsJson {
        seed: AsString(groups.seed()),
        headings: problem.headings().collect(),
        players: problem.players(),
        rounds: rounds(groups.deal()),
        repeats: groups.repeats(),
        at_least: groups.at_least(),
        pairs: groups
            .repeated_pairs()
            .into_iter()
            .map(|(players, meetings)| PairJson { players, meetings })
            .collect(),
    }
}

#[cfg(feature = "serde")]
crate::report::json::serialize_as!(Groups => json);
