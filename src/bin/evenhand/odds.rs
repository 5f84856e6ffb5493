//! `evenhand odds`.

use evenhand::internal::report::{self, Fractions};

use crate::Output;
use crate::failure::Failure;
use crate::game::{GameArgs, Style};

const EXAMPLES: &str = "\
Choices are best play unless --play says otherwise.

Examples:
  evenhand odds ball-gift players=4 green=1 red=1 black=1
  evenhand odds tic-tac-toe --play best,random
  evenhand odds my.game players=3 --format json";

/// Each seat's chance of winning
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Show every fraction, however long
    #[arg(long)]
    exact: bool,
}

pub(crate) fn run(args: &Args, output: &mut Output<'_>) -> Result<(), Failure> {
    let game = args.game.game()?;
    let odds = evenhand::odds::solve(&game, &args.game.options(Style::Best))?;
    let fractions = if args.exact { Fractions::All } else { Fractions::Readable };
    output.write(&report::odds(&game, &odds, output.format, fractions))
}
