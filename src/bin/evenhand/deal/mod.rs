//! `evenhand deal`.

mod files;
mod problem;

use std::io::{self, IsTerminal, Write};

use evenhand::ErrorKind;
use evenhand::deal::{self, Problem};
use evenhand::report::Format;
use evenhand::report::deal::{self as report, Lines};
use evenhand::wording::Message;

use self::files::{FileArgs, Files};
use self::problem::ProblemArgs;
use crate::failure::{Failure, bad_input, say};
use crate::input;
use crate::output::Output;
use crate::progress::Monitor;
use crate::wording::as_typed;

const EXAMPLES: &str = "\
In each round every player present gets one item, and nobody gets the same item twice.

A sheet has a column `name`, and may have `group`, `never` and rounds. In a round, a filled cell is
kept, `-` means away, and an empty cell is dealt. Rounds or items may run down the side instead.

Examples:
  evenhand deal draw --players Ann,Bo,Cy --items gold,silver,tin --rounds 3
  evenhand deal draw rota.csv --items 'Dishes*2,Bins' --rounds 52 --repeat --out rota.csv
  evenhand deal draw family.xlsx --each-other --no-mutual --next --split envelopes
  evenhand deal draw form.csv --each-other --name 'Your name' --never Spouse
  evenhand deal check rota.csv --items 'Dishes*2,Bins'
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

        #[command(flatten)]
        files: FileArgs,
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

    /// List every rule that a sheet breaks
    #[command(after_help = EXAMPLES)]
    Check {
        #[command(flatten)]
        problem: ProblemArgs,
    },
}

pub(crate) fn run(command: &Command, output: &mut Output<'_>) -> Result<(), Failure> {
    let (Command::Draw { problem: args, .. }
    | Command::Count { problem: args }
    | Command::List { problem: args, .. }
    | Command::Check { problem: args }) = command;
    let monitor = Monitor::new(output.control());
    let control = monitor.control();
    let ((problem, inputs), format) = (monitor.watch(|| args.read(&control))?, output.format);
    let options = output.options();
    warn(problem.warning_messages());
    let has_summary = match command {
        Command::Draw { samples, .. } => samples.is_none() && format != Format::Json,
        Command::List { .. } => false,
        Command::Count { .. } | Command::Check { .. } => format == Format::Text,
    };
    if !has_summary {
        inputs.guesses.iter().for_each(|guess| say(guess.worded(as_typed).as_str()));
    }
    match command {
        Command::Draw { seed, samples: Some(samples), .. } => {
            let seed = input::seed_or_fresh(*seed)?;
            watch_stream(&monitor, || draw_many(&problem, seed, *samples, output))
        }
        Command::Draw { seed, files, .. } => {
            let (seed, is_secret) = (input::seed_or_fresh(*seed)?, files.split.is_some());
            draw_one(&problem, seed, files.claim(&problem, &inputs)?, is_secret, &monitor, output)
        }
        Command::Count { .. } => match monitor.watch(|| deal::count(&problem)) {
            Ok(count) => output.report(&report::count(&problem, &count, &options)?),
            Err(error) if error.kind() == ErrorKind::Impossible => {
                output.report(&report::no_deals(&options)?).and(Err(error.into()))
            }
            Err(error) => Err(error.into()),
        },
        Command::List { limit, .. } => {
            let (deals, lines) =
                (monitor.watch(|| deal::list(&problem))?, Lines::new(&problem, &options));
            output.write(&lines.heading())?;
            let mut numbered = (1..=limit.unwrap_or(u64::MAX)).zip(deals);
            let write = |(number, deal)| output.stream(&lines.deal(number, &deal));
            watch_stream(&monitor, || numbered.try_for_each(write))
        }
        Command::Check { .. } if args.sheet.is_none() => {
            Err(bad_input("there is no sheet to check".to_owned(), Some("name its file")).into())
        }
        Command::Check { .. } => {
            warn(&deal::check_warnings(&problem));
            let faults = deal::check(&problem);
            output.report(&report::faults(&problem, &faults, &options)?)?;
            if faults.is_empty() { Ok(()) } else { Err(Failure::No) }
        }
    }
}

fn warn(warnings: &[Message]) {
    warnings.iter().for_each(|warning| say(&format!("warning: {}", warning.worded(as_typed))));
}

/// On a terminal, the lines of a stream show how it is going, and a progress line would break them.
fn watch_stream<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    if io::stdout().is_terminal() { work() } else { monitor.watch(work) }
}

fn draw_one(
    problem: &Problem,
    seed: u64,
    files: Files<'_>,
    is_secret: bool,
    monitor: &Monitor,
    output: &mut Output<'_>,
) -> Result<(), Failure> {
    let draw = monitor.watch(|| deal::draw(problem, seed))?;
    let mut write_all = |files: Files<'_>| {
        let (written, options) = (files.write(draw.deal())?, output.options());
        if output.format == Format::Csv {
            say(report::summary(&draw, &options).trim_end());
        }
        if output.format == Format::Text && is_secret {
            output.write(&report::secret_summary(&draw, &options))?;
        } else {
            output.report(&report::draw(&draw, &options)?)?;
        }
        if output.format == Format::Text {
            output.write(&written)?;
        }
        Ok(output.flush()?)
    };
    write_all(files).inspect_err(|_| say(&format!("note: --seed {seed} gives this draw again")))
}

fn draw_many(
    problem: &Problem,
    seed: u64,
    samples: u64,
    output: &mut Output<'_>,
) -> Result<(), Failure> {
    let lines = Lines::new(problem, &output.options());
    if output.format == Format::Csv {
        say(&format!("Seed: {seed}"));
    }
    for (number, draw) in (1..=samples).zip(deal::draws(problem, seed)) {
        let heading = if number == 1 { lines.heading() } else { String::new() };
        output.stream(&(heading + &lines.draw(number, &draw?)))?;
    }
    Ok(())
}
