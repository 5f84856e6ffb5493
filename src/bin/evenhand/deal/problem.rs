//! The arguments that say what is dealt.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use evenhand::deal::{NameList, Options, Problem, Role, Sheet};
use evenhand::wording::Message;
use evenhand::{Control, Error, Integer};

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

    /// How many rounds there are in all [default: those in the sheet, or 1]
    #[arg(long, value_name = "X", value_parser = input::unsigned)]
    rounds: Option<u64>,

    /// Rounds before this one, by heading or number, are history: not checked, filled or repeated
    #[arg(long, value_name = "ROUND")]
    from: Option<String>,

    /// Every round with a filled cell is history, and one new round is dealt
    #[arg(long, conflicts_with = "from")]
    next: bool,

    /// The column of the players' names. "First name+Last name" joins two
    #[arg(long, value_name = "HEADING", help_heading = "Sheet")]
    name: Option<String>,

    /// A column that lists what a player must not get
    #[arg(long, value_name = "HEADING", help_heading = "Sheet")]
    never: Vec<String>,

    /// The column of households or other groups, whose members do not draw each other
    #[arg(long, value_name = "HEADING", help_heading = "Sheet")]
    group: Option<String>,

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

    /// The items are the players: never oneself, never one's own group
    #[arg(long, help_heading = "Rules")]
    each_other: bool,

    /// No two draw each other in a round
    #[arg(long, help_heading = "Rules")]
    no_mutual: bool,

    /// Each round is one circle
    #[arg(long, help_heading = "Rules")]
    one_loop: bool,

    /// With more players than places, share the turns off evenly
    #[arg(long, help_heading = "Rules")]
    sit_out: bool,

    /// With --sit-out: duties in proportion to the rounds that each player is present
    #[arg(long, help_heading = "Rules")]
    pro_rata: bool,

    /// Where repeats cannot be avoided, spread them evenly and far apart
    #[arg(long, help_heading = "Rules")]
    repeat: bool,
}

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
    pub(super) fn read(&self, control: &Control) -> Result<(Problem, Inputs), Error> {
        let mut inputs = Inputs { sheet: self.sheet.clone(), ..Inputs::default() };
        let decoding = self.encoding.iter().fold(Options::new(), Options::encoding);
        let pointed = |options| {
            let options = self.name.iter().fold(options, Options::name_column);
            self.tab.iter().fold(options, Options::tab)
        };
        // --name and --tab are about the sheet, or with no sheet about the file of players.
        let (for_sheet, for_players) = match self.sheet {
            Some(_) => (pointed(decoding.clone()), decoding.clone()),
            None => (Options::new(), pointed(decoding.clone())),
        };
        let mut options = self.with_rules(for_sheet).control(control.clone());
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
        Ok((Problem::from_sheet(sheet, &options)?, inputs))
    }

    fn with_rules(&self, mut options: Options) -> Options {
        let rounds = self.rounds.map(|rounds| usize::try_from(rounds).unwrap_or(usize::MAX));
        options = rounds.into_iter().fold(options, Options::rounds);
        options = self.from.iter().fold(options, Options::first_round);
        options = self.never.iter().fold(options, Options::never_column);
        options = self.group.iter().fold(options, Options::group_column);
        options = self.round.iter().fold(options, Options::round_column);
        options = self.keep.iter().fold(options, Options::keep);
        (if self.next { options.next_round() } else { options })
            .each_other(self.each_other)
            .no_mutual(self.no_mutual)
            .one_loop(self.one_loop)
            .sit_out(self.sit_out)
            .pro_rata(self.pro_rata)
            .repeat(self.repeat)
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
