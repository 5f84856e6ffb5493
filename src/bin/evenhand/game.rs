//! The arguments that `odds`, `compare` and `play` share.

mod allowance;

use std::path::PathBuf;

use clap::ValueHint;
use evenhand::odds::{Grid, Play, Style};
use evenhand::{Control, Error, Game, Rules, games};

use crate::failure::say;
use crate::files::Outputs;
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

    /// Stop at this much memory, such as 500MB [default: half of what the system allows]
    #[arg(long, value_name = "SIZE", value_parser = input::size)]
    max_memory: Option<u64>,
}

/// The styles that were typed, or else the usual one.
pub(crate) fn styles(typed: &[String], usual: Play) -> Result<Vec<Style>, Error> {
    match typed {
        [] => Ok(vec![usual.into()]),
        typed => typed.iter().map(|style| style.parse()).collect(),
    }
}

impl GameArgs {
    pub(crate) fn spare_rules(&self, outputs: &mut Outputs) {
        outputs.spare(&self.game, "holds the rules, which would be overwritten");
    }

    /// Shows their warnings too.
    pub(crate) fn rules(&self, control: &Control) -> Result<Rules, Error> {
        let rules = self.read(control)?;
        rules.warnings().for_each(|warning| say(&warning.styled_warning()));
        Ok(rules)
    }

    fn read(&self, control: &Control) -> Result<Rules, Error> {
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

    pub(crate) fn monitor(&self, output: &Output<'_>) -> Monitor {
        let limit = self.max_memory.or_else(|| Some(allowance::bytes()? / 2));
        Monitor::new(limit.into_iter().fold(output.control(), Control::max_memory))
    }
}
