//! `evenhand piles`.

use evenhand::internal::piles::{self, Sizes};
use evenhand::internal::report;

use crate::Output;
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  evenhand piles count flowers 1..3 1..2
  evenhand piles count flowers 1..10^18 1..10^18 --format json";

/// Who wins a take-away game, in which whoever cannot move loses
#[derive(Debug, clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub(crate) enum Command {
    /// Count the starts that each player wins
    #[command(after_help = EXAMPLES)]
    Count {
        /// What a move may take: `flowers` takes one from any pile
        rule: String,

        /// The sizes that each pile may start with, such as 1..9, both ends included
        #[arg(required = true, value_name = "RANGE")]
        ranges: Vec<String>,
    },
}

pub(crate) fn run(command: &Command, output: &mut Output<'_>) -> Result<(), Failure> {
    let Command::Count { rule, ranges } = command;
    let rule = rule.parse()?;
    let piles: Vec<Sizes> = ranges.iter().map(|range| range.parse()).collect::<Result<_, _>>()?;
    output.write(&report::starts(&piles::count(rule, &piles)?, output.format))
}
