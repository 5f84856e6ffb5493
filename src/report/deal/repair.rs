//! The report of a repair.

use serde::Serialize;

use super::json::rounds;
use super::rows::table;
use super::summary::{count_left_over, reading};
use crate::deal::{Change, Job, Repair};
use crate::error::Result;
use crate::report::json::AsString;
use crate::report::options::{Format, Options};
use crate::report::stream::Report;
use crate::report::table::lined_up;
use crate::text::{counted, listed, printable};

/// Text has the deal, each change, and then the [`repair_summary`]. CSV is the sheet as it is now.
///
/// ```
/// use evenhand::deal::{self, Options, Problem, Sheet};
/// use evenhand::report;
///
/// let sheet = Sheet::read("rota.csv", "name,May\nAnn,Bins\nBo,off\n")?;
/// let problem = Problem::to_repair(sheet, &Options::new().sit_out(true).leave(["Ann"]))?;
/// let repair = deal::repair(&problem, 7)?;
/// let summary = report::deal::repair_summary(&repair, &report::Options::new());
/// assert!(summary.ends_with("1 change, and no fewer will do.\nTell Bo.\nSeed: 7.\n"));
/// assert!(report::deal::repair(&repair, &report::Options::new())?.to_string().contains("Bo      May    off  Bins"));
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn repair<'a>(repair: &'a Repair, options: &Options) -> Result<Report<'a>> {
    Ok(match options.format {
        Format::Text => Report::of_text(format!(
            "{}\n{}{}",
            table(repair.deal()),
            changes(repair),
            repair_summary(repair, options)
        )),
        Format::Json => Report::of_json(json(repair)),
        Format::Csv => Report::of_text(repair.deal().to_sheet().into_plain_csv()),
    })
}

fn changes(repair: &Repair) -> String {
    let row = |it: Change<'_>| {
        [it.player(), it.heading(), it.cells[0].0, it.cells[1].0].map(str::to_owned).to_vec()
    };
    let mut rows = vec![["Player", "Round", "Was", "Now"].map(str::to_owned).to_vec()];
    rows.extend(repair.changes().into_iter().map(row));
    if rows.len() > 1 { lined_up(&rows, &[]) + "\n" } else { String::new() }
}

/// How the sheet was read, how many cells have changed, who must be told, and the seed. It does not say
/// what anybody gets, so it can be shown for a secret deal. [`repair`] has an example.
pub fn repair_summary(repair: &Repair, options: &Options) -> String {
    let changes = match (repair.changes().len(), repair.is_proven()) {
        (0, _) => "No filled cell of those who stay has changed.".to_owned(),
        (count, true) => format!("{}, and no fewer will do.", counted(count, "change")),
        (count, false) => {
            format!("{}. Fewer were not found, but may be possible.", counted(count, "change"))
        }
    };
    let has_items = repair.deal().problem().job() == Job::Items;
    let left_over = if has_items { count_left_over(repair.deal()) } else { String::new() };
    let repeats = match repair.repeats {
        0 => String::new(),
        count => format!(
            "The groups then have {}, counting each time that a pair meets again.\n",
            counted(count, "repeat")
        ),
    };
    let tell = match &to_tell(repair)[..] {
        [] => "Nobody need be told.".to_owned(),
        [only] => format!("Tell {}.", printable(only)),
        // However many there are, none may be left out.
        [others @ .., last] => format!("Tell {}.", listed([&*others.join(", "), last], "and")),
    };
    format!(
        "{}{left_over}{changes}\n{repeats}{tell}\nSeed: {}.\n",
        reading(repair.deal().problem(), options.words()),
        repair.seed()
    )
}

fn to_tell(repair: &Repair) -> Vec<&str> {
    let players = repair.deal().problem().players().iter().zip(repair.to_tell());
    players.filter(|it| it.1).map(|it| it.0.as_str()).collect()
}

#[derive(Serialize)]
struct RepairJson<'a, R> {
    seed: AsString<u64>,
    headings: Vec<&'a str>,
    players: &'a [String],
    rounds: R,
    changes: Vec<ChangeJson<'a>>,
    proven: bool,
    tell: Vec<&'a str>,
}

#[derive(Serialize)]
struct ChangeJson<'a> {
    player: &'a str,
    round: &'a str,
    was: Option<&'a str>,
    now: Option<&'a str>,
}

fn json(repair: &Repair) -> impl Serialize + Send + Sync {
    let problem = repair.deal().problem();
    let changes = repair.changes().into_iter();
    RepairJson {
        seed: AsString(repair.seed()),
        headings: problem.headings().collect(),
        players: problem.players(),
        rounds: rounds(repair.deal()),
        changes: changes
            .map(|it| ChangeJson {
                player: it.player(),
                round: it.heading(),
                was: it.was(),
                now: it.now(),
            })
            .collect(),
        proven: repair.is_proven(),
        tell: to_tell(repair),
    }
}

#[cfg(feature = "serde")]
crate::report::json::serialize_as!(Repair => json);
