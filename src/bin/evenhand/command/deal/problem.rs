//! The arguments that say what is dealt.

use std::path::PathBuf;

use clap::ValueHint;
use evenhand::Error;
use evenhand::deal::{Options, Problem};

use super::rules::count;
use crate::command::failure::say;
use crate::command::wording::as_typed;
use crate::host::deal::{Inputs, Maker, Names, SheetSource, Sources};

#[derive(Debug, clap::Args)]
pub(crate) struct ProblemArgs {
    /// A CSV, TSV or XLSX file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath, required_unless_present = "players")]
    pub(super) sheet: Option<PathBuf>,

    /// A count, a comma list or a file of names. With a sheet: who plays from now on
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    players: Option<String>,

    /// A count, a comma list or a file. `Dishes*2` has two places [default: those in the sheet]
    #[arg(long, value_name = "I", allow_hyphen_values = true)]
    items: Option<String>,

    /// How many rounds there are in all, or for groups `most` [default: those in the sheet, or 1]
    #[arg(long, value_name = "X", value_parser = rounds)]
    rounds: Option<Rounds>,

    /// Rounds before this one, by heading or number, are history: not checked, filled or repeated
    #[arg(long, value_name = "ROUND")]
    from: Option<String>,

    /// Every round with a filled cell is history, and one new round is dealt
    #[arg(long, conflicts_with = "from")]
    next: bool,

    /// Head the rounds with dates from this one on, written like 2027-01-04
    #[arg(long, value_name = "DATE")]
    start: Option<String>,

    /// day, weekday, week, month, or such as 2weeks [default: as the sheet's dates go, or week]
    #[arg(long, value_name = "PERIOD")]
    every: Option<String>,

    /// The column of the players' names. "First name+Last name" joins two
    #[arg(long, value_name = "HEADING", help_heading = "Sheet")]
    name: Option<String>,

    /// A column that lists what a player must not get, or for groups whom they are kept from
    #[arg(long, visible_alias = "apart", value_name = "HEADING", help_heading = "Sheet")]
    never: Vec<String>,

    /// The column of households or other groups, whose members neither draw nor meet each other
    #[arg(long, value_name = "HEADING", help_heading = "Sheet")]
    group: Option<String>,

    /// For groups: a column of labels, and those who share one stay together
    #[arg(long, value_name = "HEADING", help_heading = "Sheet")]
    together: Option<String>,

    /// The column of wish lists, for the envelopes [default: one headed `wish list`]
    #[arg(long, value_name = "HEADING", help_heading = "Sheet")]
    wishes: Option<String>,

    /// A column that is a round, whatever its heading
    #[arg(long, value_name = "HEADING", help_heading = "Sheet")]
    round: Vec<String>,

    /// A column to carry through untouched
    #[arg(long, value_name = "HEADING", help_heading = "Sheet")]
    keep: Vec<String>,

    /// The tab of a workbook [default: the active one]
    #[arg(long, value_name = "NAME", help_heading = "Sheet")]
    tab: Option<String>,

    /// The encoding of a text file, such as windows-1250 [default: UTF-8, or else a guess]
    #[arg(long, value_name = "NAME", help_heading = "Sheet")]
    encoding: Option<String>,
}

#[derive(Clone, Copy, Debug)]
enum Rounds {
    Count(usize),
    Most,
}

fn rounds(text: &str) -> Result<Rounds, String> {
    if text == "most" { Ok(Rounds::Most) } else { count(text).map(Rounds::Count) }
}

impl ProblemArgs {
    /// `rules` are the verb's own options.
    pub(super) fn read(&self, rules: Options, make: Maker) -> Result<(Problem, Inputs), Error> {
        let sources = Sources {
            sheet: self.sheet.clone().map(SheetSource::File),
            players: self.players.clone().map(Names::Typed),
            items: self.items.clone().map(Names::Typed),
            name: self.name.clone(),
            tab: self.tab.clone(),
            encoding: self.encoding.clone(),
        };
        sources.read(self.added_to(rules), make, as_typed, &mut say)
    }

    fn added_to(&self, mut options: Options) -> Options {
        options = match self.rounds {
            Some(Rounds::Count(rounds)) => options.rounds(rounds),
            Some(Rounds::Most) => options.most_rounds(),
            None => options,
        };
        options = self.start.iter().fold(options, Options::start_date);
        options = self.every.iter().fold(options, Options::every);
        options = self.together.iter().fold(options, Options::together_column);
        options = self.wishes.iter().fold(options, Options::wishes_column);
        options = self.from.iter().fold(options, Options::first_round);
        options = self.never.iter().fold(options, Options::never_column);
        options = self.group.iter().fold(options, Options::group_column);
        options = self.round.iter().fold(options, Options::round_column);
        options = self.keep.iter().fold(options, Options::keep);
        if self.next { options.next_round() } else { options }
    }
}
