//! The arguments that say what is dealt.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use evenhand::deal::{NameList, Options, Problem, Role, Sheet};
use evenhand::wording::Message;
use evenhand::{Error, Integer};

use super::rules::count;
use crate::failure::{bad_input, say};
use crate::input;
use crate::wording::as_typed;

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

/// Makes the problem from a sheet.
pub(super) type Maker = fn(Sheet, &Options) -> Result<Problem, Error>;

/// The files that a problem was read from.
#[derive(Default)]
pub(super) struct Inputs {
    pub(super) sheet: Option<PathBuf>,
    pub(super) is_workbook: bool,
    /// What had to be guessed in reading the sheet.
    pub(super) guesses: Vec<Message>,
    pub(super) lists: Vec<PathBuf>,
}

impl ProblemArgs {
    /// `rules` are the verb's own options.
    pub(super) fn read(&self, rules: Options, make: Maker) -> Result<(Problem, Inputs), Error> {
        let mut inputs = Inputs { sheet: self.sheet.clone(), ..Inputs::default() };
        let decoding = self.encoding.iter().fold(rules.clone(), Options::encoding);
        let pointed = |options| {
            let options = self.name.iter().fold(options, Options::name_column);
            self.tab.iter().fold(options, Options::tab)
        };
        // --name and --tab are about the sheet, or with no sheet about the file of players.
        let (for_sheet, for_players) = match self.sheet {
            Some(_) => (pointed(decoding.clone()), decoding.clone()),
            None => (rules, pointed(decoding.clone())),
        };
        let mut options = self.added_to(for_sheet);
        if let Some(text) = &self.players {
            options =
                options.players(name_list(Role::Player, text, &for_players, &mut inputs)?.names());
        }
        if self.sheet.is_none()
            && inputs.lists.is_empty()
            && (self.name.is_some() || self.tab.is_some())
        {
            return Err(bad_input(
                "--name and --tab need a sheet, or a file of players".to_owned(),
                None,
            ));
        }
        if let Some(text) = &self.items {
            options = options.items(name_list(Role::Item, text, &decoding, &mut inputs)?.names());
        }
        let Some(path) = &self.sheet else { return Ok((Problem::from_options(&options)?, inputs)) };
        let bytes = input::read(path, Sheet::MAX_BYTES)?;
        let sheet = Sheet::read_with(&path.to_string_lossy(), bytes, &options)?;
        (inputs.is_workbook, inputs.guesses) = (sheet.is_workbook(), sheet.guesses().to_vec());
        Ok((make(sheet, &options)?, inputs))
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

/// `text` is the list itself, or the name of its file.
fn name_list(
    role: Role,
    text: &str,
    options: &Options,
    inputs: &mut Inputs,
) -> Result<NameList, Error> {
    // A mistyped file name must not become the name of a lone player.
    let path = Path::new(text);
    let has_extension = path.extension().is_some_and(|ending| !ending.is_empty());
    let looks_like_a_file = text == "-" || text.contains(['/', '\\']) || has_extension;
    let is_a_file = path.is_file() || (looks_like_a_file && !text.contains(','));
    if !is_a_file || text.parse::<Integer>().is_ok() {
        return NameList::parse(role, text);
    }
    inputs.lists.push(path.to_owned());
    let list = NameList::read(role, text, input::read(path, Sheet::MAX_BYTES)?, options)?;
    list.guesses().iter().for_each(|guess| say(guess.worded(as_typed).as_str()));
    Ok(list)
}
