//! `evenhand deal`.

mod outcome;
mod problem;
mod rules;

use std::io::{self, IsTerminal};

use evenhand::deal::{self, NameList, Options, Problem, Role};
use evenhand::report::Format;
use evenhand::report::deal::{self as report, Lines};
use evenhand::wording::Message;
use evenhand::{Error, ErrorKind};

use self::outcome::{OutcomeArgs, publish};
use self::problem::ProblemArgs;
use self::rules::{AnyRules, GroupRules, ItemRules};
use crate::command::failure::{self, Failure, say};
use crate::command::input;
use crate::command::output::Output;
use crate::command::progress::Monitor;
use crate::command::wording::as_typed;
use crate::host::deal::{Outcome, Verb};
use crate::host::{self, bad_input};

const EXAMPLES: &str = "\
In each round every player present gets one item, and nobody gets the same item twice.

A sheet has a column `name`, and may have `group`, `never` and rounds. In a round, a filled cell is
kept, `-` means away, and an empty cell is dealt. Rounds or items may run down the side instead.

Examples:
  evenhand deal draw --players Ann,Bo,Cy --items gold,silver,tin --rounds 3
  evenhand deal draw rota.csv --items 'Dishes*2,Bins' --rounds 52 --repeat --out rota.csv
  evenhand deal draw family.xlsx --each-other --no-mutual --next --split envelopes
  evenhand deal draw form.csv --each-other --name 'Your name' --never Spouse
  evenhand deal groups class.csv --size 4 --rounds 6
  evenhand deal league --players teams.txt --twice --start 2027-01-09 --out season.ics
  evenhand deal repair family.csv --each-other --join Gus --out family.csv --split envelopes
  evenhand deal check rota.csv --items 'Dishes*2,Bins'
  evenhand deal count --players 4 --items 4 --rounds 4
  evenhand deal list --players 3 --items 3 --rounds 2 --limit 5";

const GROUPS_EXAMPLES: &str = "\
Sizes differ by one at most, and as few pairs as can be found meet again. --items names the groups.

In a sheet, a column `apart` lists names, those who share a `group` are kept apart too, and those who
share a label in `together` stay together. A filled cell is kept, and `-` means away.

Examples:
  evenhand deal groups --players 24 --size 4 --rounds most
  evenhand deal groups class.csv --groups 5 --next --out class.csv";

const LEAGUE_EXAMPLES: &str = "\
In a sheet, a cell is such as `Rovers (H)`, `Rovers (A)`, `Rovers` for either venue, `bye`, or `-`
for away. Filled cells are kept, and rounds are added as they are needed.

Examples:
  evenhand deal league --players City,Rovers,Town,United,Wanderers
  evenhand deal league teams.csv --twice --start 2027-01-09 --calendars calendars";

const REPAIR_EXAMPLES: &str = "\
A sheet does not hold its rules, so give the options that it was dealt with.

Examples:
  evenhand deal repair family.csv --each-other --join Gus --out family.csv --split envelopes
  evenhand deal repair on-call.csv --sit-out --repeat --from 10 --leave Bo --out on-call.csv
  evenhand deal repair class.csv --size 4 --from 3 --join Ida";

/// Items to players over rounds, with no repeats; also groups and leagues
#[derive(Debug, clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub(crate) enum Command {
    /// Draw a deal at random
    #[command(after_help = EXAMPLES)]
    Draw {
        #[command(flatten)]
        problem: ProblemArgs,

        #[command(flatten)]
        outcome: OutcomeArgs,

        /// Stream this many independent deals, one JSON object a line
        #[arg(long, value_name = "N", value_parser = input::unsigned, conflicts_with_all = ["out", "split", "calendars"])]
        samples: Option<u64>,

        #[command(flatten)]
        rules: ItemRules,
    },
    /// Split the players into groups, so that as few pairs as possible meet again
    #[command(after_help = GROUPS_EXAMPLES, mut_group("split_by", |group| group.required(true)))]
    Groups {
        #[command(flatten)]
        problem: ProblemArgs,

        #[command(flatten)]
        outcome: OutcomeArgs,

        #[command(flatten)]
        rules: GroupRules,
    },
    /// Make fixtures in which everyone meets everyone, with home and away even
    #[command(after_help = LEAGUE_EXAMPLES)]
    League {
        #[command(flatten)]
        problem: ProblemArgs,

        /// Add the return matches
        #[arg(long)]
        twice: bool,

        #[command(flatten)]
        outcome: OutcomeArgs,
    },
    /// Make a sheet valid and whole again, with the fewest changes
    #[command(after_help = REPAIR_EXAMPLES)]
    Repair {
        #[command(flatten)]
        problem: ProblemArgs,

        /// A comma list of those who join
        #[arg(long, value_name = "NAMES")]
        join: Vec<String>,

        /// A comma list of those who leave
        #[arg(long, value_name = "NAMES")]
        leave: Vec<String>,

        #[command(flatten)]
        outcome: OutcomeArgs,

        #[command(flatten)]
        rules: AnyRules,
    },
    /// Count the deals
    #[command(after_help = EXAMPLES)]
    Count {
        #[command(flatten)]
        problem: ProblemArgs,

        #[command(flatten)]
        rules: ItemRules,
    },
    /// Stream every deal, one JSON object a line
    #[command(after_help = EXAMPLES)]
    List {
        #[command(flatten)]
        problem: ProblemArgs,

        /// Stop after this many
        #[arg(long, value_name = "N", value_parser = input::unsigned)]
        limit: Option<u64>,

        #[command(flatten)]
        rules: ItemRules,
    },

    /// List every rule that a sheet breaks
    #[command(after_help = EXAMPLES)]
    Check {
        #[command(flatten)]
        problem: ProblemArgs,

        #[command(flatten)]
        rules: AnyRules,
    },
}

impl Command {
    /// Its arguments that say what is dealt, and the options with its own rules.
    fn problem(&self, options: Options) -> Result<(&ProblemArgs, Options), Error> {
        let need_a_sheet = |problem: &ProblemArgs, verb: &str| {
            let error = || bad_input(format!("there is no sheet to {verb}"), Some("name its file"));
            problem.sheet.as_ref().map(drop).ok_or_else(error)
        };
        Ok(match self {
            Self::Draw { problem, rules, .. }
            | Self::Count { problem, rules }
            | Self::List { problem, rules, .. } => (problem, rules.added_to(options)),
            Self::Groups { problem, rules, .. } => (problem, rules.added_to(options)),
            Self::League { problem, twice, .. } => (problem, options.league(true).twice(*twice)),
            Self::Check { problem, rules } => {
                need_a_sheet(problem, "check").map(|()| (problem, rules.added_to(options)))?
            }
            Self::Repair { problem, join, leave, rules, .. } => {
                need_a_sheet(problem, "repair")?;
                (problem, rules.added_to(options).join(names(join)?).leave(names(leave)?))
            }
        })
    }
}

/// A number here is somebody's name, and no count.
fn names(lists: &[String]) -> Result<Vec<String>, Error> {
    let parse = |list: &String| match list.contains(',') {
        true => NameList::parse(Role::Player, list).map(|list| list.names().to_vec()),
        false => Ok(vec![list.clone()]),
    };
    Ok(lists.iter().map(parse).collect::<Result<Vec<_>, _>>()?.concat())
}

pub(crate) fn run(command: &Command, output: &mut Output<'_>) -> Result<(), Failure> {
    let monitor = Monitor::new(output.control());
    let (args, rules) = command.problem(Options::new().control(monitor.control()))?;
    let make = if matches!(command, Command::Repair { .. }) {
        Problem::to_repair
    } else {
        Problem::from_sheet
    };
    let ((problem, inputs), format) = (monitor.watch(|| args.read(rules, make))?, output.format);
    let options = output.options();
    warn(problem.warning_messages());
    let has_summary = match command {
        Command::Draw { samples: Some(_), .. } | Command::List { .. } => false,
        Command::Count { .. } | Command::Check { .. } => format == Format::Text,
        _ => format != Format::Json,
    };
    if !has_summary {
        inputs.guesses.iter().for_each(|guess| say(guess.worded(as_typed).as_str()));
    }
    match command {
        Command::Draw { outcome, samples: Some(samples), .. } => {
            let seed = host::seed_or_fresh(outcome.seed)?;
            watch_stream(&monitor, || draw_many(&problem, seed, *samples, output))
        }
        Command::Draw { outcome, .. }
        | Command::Groups { outcome, .. }
        | Command::League { outcome, .. }
        | Command::Repair { outcome, .. } => {
            let (seed, files) =
                (host::seed_or_fresh(outcome.seed)?, outcome.claim(&problem, &inputs)?);
            let verb = match command {
                Command::Groups { .. } => Verb::Groups,
                Command::League { .. } => Verb::League,
                Command::Repair { .. } => Verb::Repair,
                _ => Verb::Draw,
            };
            let outcome = monitor.watch(|| Outcome::of(verb, &problem, seed))?;
            publish(&outcome, files, output)
                .inspect_err(|_| say(&format!("note: --seed {seed} gives this draw again")))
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
        Command::Check { .. } => {
            warn(&deal::check_warnings(&problem));
            let faults = deal::check(&problem);
            output.report(&report::faults(&problem, &faults, &options)?)?;
            if faults.is_empty() { Ok(()) } else { Err(Failure::No) }
        }
    }
}

fn warn(warnings: &[Message]) {
    warnings.iter().for_each(|warning| failure::warn(warning.worded(as_typed).as_str()));
}

/// On a terminal, the lines of a stream show how it is going, and a progress line would break them.
fn watch_stream<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    if io::stdout().is_terminal() { work() } else { monitor.watch(work) }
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
