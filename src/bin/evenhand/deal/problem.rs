//! The arguments that say what is dealt.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use evenhand::deal::{Options, Problem, Sheet};
use evenhand::internal::SHEET_BYTES;
use evenhand::internal::deal::{self as names, Role};
use evenhand::{Control, Error, Integer};

use crate::failure::say;
use crate::input;

#[derive(Debug, clap::Args)]
pub(crate) struct ProblemArgs {
    /// A CSV, TSV or XLSX file with a row for each player, or - for standard input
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

    /// Rounds before the Nth are history: neither checked nor filled, but not repeated
    #[arg(long, value_name = "N", value_parser = input::positive)]
    from: Option<NonZeroU64>,

    /// Carry this column through untouched
    #[arg(long, value_name = "COLUMN")]
    keep: Vec<String>,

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

    /// Where repeats cannot be avoided, spread them evenly and far apart
    #[arg(long, help_heading = "Rules")]
    repeat: bool,
}

impl ProblemArgs {
    /// The problem, and whether its sheet is a workbook.
    pub(super) fn read(&self, threads: Option<NonZeroUsize>) -> Result<(Problem, bool), Error> {
        let size = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        let mut options = (self.keep.iter().fold(Options::new(), Options::keep))
            .history(self.from.map_or(0, |first| size(first.get() - 1)))
            .each_other(self.each_other)
            .no_mutual(self.no_mutual)
            .one_loop(self.one_loop)
            .sit_out(self.sit_out)
            .repeat(self.repeat)
            .control(threads.into_iter().fold(Control::new(), Control::threads));
        options = self.rounds.map(size).into_iter().fold(options, Options::rounds);
        if let Some(text) = &self.players {
            options = options.players(roster(Role::Player, text)?);
        }
        if let Some(text) = &self.items {
            options = options.items(roster(Role::Item, text)?);
        }
        let Some(path) = &self.sheet else { return Ok((Problem::from_options(&options)?, false)) };
        let bytes = input::read(path, SHEET_BYTES)?;
        let is_workbook = names::is_workbook(&bytes);
        let problem = Problem::from_sheet(Sheet::read(&path.to_string_lossy(), bytes)?, &options)?;
        problem.warnings().iter().for_each(|warning| say(&format!("warning: {warning}")));
        Ok((problem, is_workbook))
    }

    /// The files of names that are read.
    pub(super) fn lists(&self) -> impl Iterator<Item = &Path> {
        self.players.iter().chain(&self.items).map(Path::new).filter(|path| path.is_file())
    }
}

fn roster(role: Role, text: &str) -> Result<Vec<String>, Error> {
    if text.parse::<Integer>().is_ok() {
        return names::typed(role, text);
    }
    // A mistyped file name must not become the name of a lone player.
    let path = Path::new(text);
    let has_extension = path.extension().is_some_and(|ending| !ending.is_empty());
    let looks_like_a_file = text == "-" || text.contains(['/', '\\']) || has_extension;
    if path.is_file() || (looks_like_a_file && !text.contains(',')) {
        return names::from_file(role, text, &input::read(path, SHEET_BYTES)?);
    }
    names::typed(role, text)
}
