//! The arguments that `odds` and `play` share.

mod allowance;

use std::path::{Path, PathBuf};

use clap::{ValueEnum, ValueHint};
use evenhand::odds::{Grid, Play};
use evenhand::{Control, Error, Game, Rules, games};

use crate::failure::say;
use crate::input;
use crate::output::Output;
use crate::progress::Monitor;

#[derive(Debug, clap::Args)]
pub(crate) struct GameArgs {
    /// A bundled game's name, a rules file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    game: PathBuf,

    /// Parameters to set, such as players=3
    #[arg(value_name = "NAME=VALUE")]
    params: Vec<String>,

    /// How choices are made: one style for everyone, or one for each seat
    #[arg(long, value_name = "STYLE,...", value_delimiter = ',')]
    play: Vec<Style>,

    /// Stop at this much memory, such as 500MB [default: half of what the system allows]
    #[arg(long, value_name = "SIZE", value_parser = input::size)]
    max_memory: Option<u64>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Style {
    Best,
    Random,
}

impl GameArgs {
    pub(crate) fn path(&self) -> &Path {
        &self.game
    }

    pub(crate) fn rules(&self, control: &Control) -> Result<Rules, Error> {
        let name = self.game.to_string_lossy();
        let is_a_path = name == "-" || name.contains(['.', '/', '\\']) || self.game.exists();
        match games::rules(&name) {
            Err(_) if is_a_path => {
                Rules::parse_with(&name, input::read(&self.game, Rules::MAX_BYTES)?, control)
            }
            Ok(bundled) if self.game.is_file() => {
                say(&format!(
                    "warning: this is the bundled `{name}`; for the file here, write `./{name}`"
                ));
                Ok(bundled)
            }
            bundled => bundled,
        }
    }

    pub(crate) fn game(&self, rules: &Rules) -> Result<Game, Error> {
        rules.game_from(&self.params)
    }

    pub(crate) fn grid(&self) -> Result<Option<Grid>, Error> {
        Grid::parse(&self.params)
    }

    /// `usual` is how choices are made unless `--play` says otherwise.
    pub(crate) fn styles(&self, usual: Style) -> Vec<Play> {
        let styles = if self.play.is_empty() { &[usual][..] } else { &self.play };
        let in_library = |style: &Style| match style {
            Style::Best => Play::Best,
            Style::Random => Play::Random,
        };
        styles.iter().map(in_library).collect()
    }

    pub(crate) fn monitor(&self, output: &Output<'_>) -> Monitor {
        let limit = self.max_memory.or_else(|| Some(allowance::bytes()? / 2));
        Monitor::new(limit.into_iter().fold(output.control(), Control::max_memory))
    }
}
