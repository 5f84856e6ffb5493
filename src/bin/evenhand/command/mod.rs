//! The command line: its arguments, what it prints, and its exit codes.

mod compare;
mod deal;
mod failure;
mod game;
mod games;
mod input;
mod odds;
mod output;
mod piles;
mod play;
mod progress;
mod wording;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::num::{NonZeroU64, NonZeroUsize};

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use self::failure::Failure;
use self::output::{FormatArg, Output};

/// Tells whether a turn-based game is fair, and helps make it so.
#[derive(Debug, Parser)]
#[command(name = "evenhand", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// How to write the result
    #[arg(long, global = true, value_enum, default_value_t, display_order = 100)]
    format: FormatArg,

    /// Use at most this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = input::positive, display_order = 100)]
    threads: Option<NonZeroU64>,
}

const EXAMPLES: &str = "\
Examples:
  evenhand odds ball-gift players=4 green=1 red=1 black=1
  evenhand compare pig --play hold_at:20,best
  evenhand play my.game --seed 7
  evenhand piles count flowers 1..3 1..2
  evenhand deal draw --players Ann,Bo,Cy --items gold,silver,tin --rounds 3

Exit codes:
  0  answered
  1  the answer is no
  2  bad input
  3  a limit was reached";

const COMPLETION_EXAMPLES: &str = "\
Examples:
  source <(evenhand completions bash)
  evenhand completions fish > ~/.config/fish/completions/evenhand.fish";

#[derive(Debug, Subcommand)]
enum Command {
    Odds(odds::Args),
    Compare(compare::Args),
    Play(play::Args),
    Games(games::Args),
    #[command(subcommand)]
    Piles(piles::Command),
    #[command(subcommand)]
    Deal(Box<deal::Command>),
    /// Print a script that completes this command in a shell
    #[command(after_help = COMPLETION_EXAMPLES)]
    Completions {
        /// The shell to write it for
        shell: Shell,
    },
}

/// Gives the exit code. The first of the `words` is the program's name.
pub(crate) fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let Cli { command, format, threads } = Cli::parse_from(words);
    let threads = threads.map(|count| count.try_into().unwrap_or(NonZeroUsize::MAX));
    let mut stdout = BufWriter::new(io::stdout().lock());
    let mut output = Output::new(format.into(), threads, &mut stdout);
    let result = run(command, &mut output);
    let flushed = output.flush().map_err(Failure::from);
    result.and(flushed).map_or_else(Failure::announce, |()| 0)
}

fn run(command: Command, output: &mut Output<'_>) -> Result<(), Failure> {
    match command {
        Command::Odds(args) => odds::run(&args, output),
        Command::Compare(args) => compare::run(&args, output),
        Command::Play(args) => play::run(&args, output),
        Command::Games(args) => games::run(&args, output),
        Command::Piles(command) => piles::run(&command, output),
        Command::Deal(command) => deal::run(&command, output),
        Command::Completions { shell } => {
            // Into memory first, since the generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "evenhand", &mut script);
            Ok(output.write_all(&script)?)
        }
    }
}
