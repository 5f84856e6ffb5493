//! `evenhand games`.

use evenhand::report;

use crate::command::failure::Failure;
use crate::command::output::Output;

const EXAMPLES: &str = "\
Examples:
  evenhand games
  evenhand games pig > my.game";

/// List the bundled games, or print one's rules
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The game whose rules to print
    name: Option<String>,
}

pub(crate) fn run(args: &Args, output: &mut Output<'_>) -> Result<(), Failure> {
    output.report(&match &args.name {
        Some(name) => report::game_rules(name, &output.options())?,
        None => report::game_list(&output.options())?,
    })
}
