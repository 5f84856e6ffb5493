//! The arguments that `odds`, `compare` and `play` share.

use std::path::PathBuf;

use clap::ValueHint;
use evenhand::odds::{Grid, Play, Style};
use evenhand::{Control, Error, Game, Rules};

use crate::command::failure::{say, warn};
use crate::command::output::Output;
use crate::command::progress::Monitor;
use crate::host::files::Outputs;
use crate::host::{NamedRules, memory};

#[derive(Debug, clap::Args)]
pub(crate) struct GameArgs {
    /// A bundled game's name, a rules file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    game: PathBuf,

    /// Parameters to set, such as players=3
    #[arg(value_name = "NAME=VALUE")]
    params: Vec<String>,

    /// Stop at this much memory, such as 500MB [default: half of what the system allows]
    #[arg(long, value_name = "SIZE", value_parser = memory::parse_size)]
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
        let named = NamedRules::find(&self.game)?;
        if let NamedRules::Bundled { warning: Some(warning) } = &named {
            warn(warning);
        }
        let rules = named.parse(&self.game.to_string_lossy(), control)?;
        rules.warnings().for_each(|warning| say(&warning.styled_warning()));
        Ok(rules)
    }

    pub(crate) fn game(&self, rules: &Rules) -> Result<Game, Error> {
        rules.game_from(&self.params)
    }

    pub(crate) fn grid(&self) -> Result<Option<Grid>, Error> {
        Grid::parse(&self.params)
    }

    pub(crate) fn monitor(&self, output: &Output<'_>) -> Monitor {
        let limit = self.max_memory.or_else(memory::usual_limit);
        Monitor::new(limit.into_iter().fold(output.control(), Control::max_memory))
    }
}
