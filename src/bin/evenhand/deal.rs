//! `evenhand deal`.

use std::path::Path;

use evenhand::deal::{self, Problem};
use evenhand::internal::names::{self, Role};
use evenhand::internal::report::{self, Format};
use evenhand::internal::{bad_input, seeds_from};
use evenhand::{Error, Integer};

use crate::failure::{Failure, say};
use crate::{Output, input};

const EXAMPLES: &str = "\
In each round every player gets a different item, and nobody gets the same item twice.

Examples:
  evenhand deal draw --players Ann,Bo,Cy --items gold,silver,tin --rounds 3
  evenhand deal draw --players class.txt --items 30 --rounds 4 --format csv
  evenhand deal count --players 4 --items 4 --rounds 4
  evenhand deal list --players 3 --items 3 --rounds 2 --limit 5";

/// Items to players over rounds, with no repeats
#[derive(Debug, clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub(crate) enum Command {
    /// Draw a deal at random
    #[command(after_help = EXAMPLES)]
    Draw {
        #[command(flatten)]
        problem: ProblemArgs,

        /// Draw from this seed [default: a fresh one, which is printed]
        #[arg(long, value_name = "S", value_parser = input::unsigned)]
        seed: Option<u64>,

        /// Stream this many independent deals, one JSON object a line
        #[arg(long, value_name = "N", value_parser = input::unsigned)]
        samples: Option<u64>,
    },
    /// Count the deals
    #[command(after_help = EXAMPLES)]
    Count {
        #[command(flatten)]
        problem: ProblemArgs,
    },
    /// Stream every deal, one JSON object a line
    #[command(after_help = EXAMPLES)]
    List {
        #[command(flatten)]
        problem: ProblemArgs,

        /// Stop after this many
        #[arg(long, value_name = "N", value_parser = input::unsigned)]
        limit: Option<u64>,
    },
}

#[derive(Debug, clap::Args)]
pub(crate) struct ProblemArgs {
    /// A count, a comma list of names, or a file with a name on each line
    #[arg(long, value_name = "P")]
    players: String,

    /// A count, a comma list of names, or a file with a name on each line
    #[arg(long, value_name = "I")]
    items: String,

    /// How many rounds to deal
    #[arg(long, value_name = "X", default_value = "1", value_parser = input::unsigned)]
    rounds: u64,
}

impl ProblemArgs {
    fn problem(&self) -> Result<Problem, Error> {
        let (players, items) =
            (roster(Role::Player, &self.players)?, roster(Role::Item, &self.items)?);
        Problem::new(players, items, self.rounds.try_into().unwrap_or(usize::MAX))
    }
}

fn roster(role: Role, text: &str) -> Result<Vec<String>, Error> {
    if let Ok(count) = text.parse::<Integer>() {
        if count < Integer::from(0) {
            return Err(bad_input(format!("a count cannot be `{text}`"), None));
        }
        let count = count.to_u64().and_then(|count| count.try_into().ok());
        return names::numbered(role, count.unwrap_or(usize::MAX));
    }
    // A mistyped file name must not become the name of a lone player.
    let path = Path::new(text);
    let has_extension = path.extension().is_some_and(|ending| !ending.is_empty());
    let looks_like_a_file = text == "-" || text.contains(['/', '\\']) || has_extension;
    if path.is_file() || (looks_like_a_file && !text.contains(',')) {
        return names::from_file(role, text, &input::read(path)?);
    }
    Ok(text.strip_suffix(',').unwrap_or(text).split(',').map(str::to_owned).collect())
}

pub(crate) fn run(command: &Command, output: &mut Output<'_>) -> Result<(), Failure> {
    let format = output.format;
    match command {
        Command::Draw { problem, seed, samples } => {
            let (problem, seed) = (problem.problem()?, input::seed_or_fresh(*seed)?);
            if format == Format::Csv {
                say(&format!("Seed: {seed}"));
            }
            let Some(samples) = *samples else {
                return output.write(&report::deal_draw(&deal::draw(&problem, seed)?, format));
            };
            output.write(&report::deal_lines_heading(&problem, format))?;
            (1..=samples).zip(seeds_from(seed)).try_for_each(|(number, seed)| {
                let draw = deal::draw(&problem, seed)?;
                output.write(&report::deal_line(number, draw.deal(), Some(&draw), format))
            })
        }
        Command::Count { problem } => {
            output.write(&report::deal_count(&deal::count(&problem.problem()?)?, format))
        }
        Command::List { problem, limit } => {
            let problem = problem.problem()?;
            output.write(&report::deal_lines_heading(&problem, format))?;
            (1..=limit.unwrap_or(u64::MAX)).zip(deal::list(&problem)?).try_for_each(
                |(number, deal)| output.write(&report::deal_line(number, &deal, None, format)),
            )
        }
    }
}
