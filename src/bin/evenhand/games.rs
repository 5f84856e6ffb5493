//! `evenhand games`.

use evenhand::report;

use crate::Output;
use crate::failure::Failure;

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
    output.write(&match &args.name {
        Some(name) => report::game_rules(name, output.format)?,
        None => report::game_list(output.format)?,
    })
}
