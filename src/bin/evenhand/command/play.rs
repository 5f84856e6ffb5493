//! `evenhand play`.

use evenhand::odds::Play;
use evenhand::report::{self, Format};
use evenhand::{ErrorKind, play};

use crate::command::failure::Failure;
use crate::command::game::{self, GameArgs};
use crate::command::input;
use crate::command::output::Output;
use crate::host;

const EXAMPLES: &str = "\
Choices are random unless --play says otherwise.

Examples:
  evenhand play ball-gift players=4 green=2 red=1 black=1 --script G,B,R,G
  evenhand play pig goal=20 --seed 7
  evenhand play tic-tac-toe --play best,random
  evenhand play love-letter --play search --as 1";

/// Play one game and tell it turn by turn
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// How choices are made, for everyone or for each seat: best, random, search, search:200, or a strategy of
    /// the rules such as hold_at:20
    #[arg(long, value_name = "STYLE,...", value_delimiter = ',')]
    play: Vec<String>,

    /// Roll from this seed [default: a fresh one, which is printed]
    #[arg(long, value_name = "S", value_parser = input::unsigned)]
    seed: Option<u64>,

    /// Each roll, card and choice in order; the start of a name will do
    #[arg(long, value_name = "ENTRY,...", allow_hyphen_values = true, conflicts_with_all = ["seed", "play"])]
    script: Option<String>,

    /// Tell only what this seat saw
    #[arg(long = "as", value_name = "SEAT", value_parser = input::unsigned)]
    viewer: Option<u64>,
}

pub(crate) fn run(args: &Args, output: &mut Output<'_>) -> Result<(), Failure> {
    let monitor = args.game.monitor(output);
    let control = monitor.control();
    let game = args.game.game(&args.game.rules(&control)?)?;
    let options = play::Options::new()
        .styles(game::styles(&args.play, Play::Random)?)
        .control(monitor.control());
    let story = monitor.watch(|| match &args.script {
        Some(script) => Ok(play::scripted(&game, script, &options)),
        None => play::seeded(&game, host::seed_or_fresh(args.seed)?, &options),
    })?;
    let story = args.viewer.into_iter().try_fold(story, |it, seat| it.seen_by(seat as usize))?;
    // The turns before a mistake help a person to find it, but a program wants all or nothing.
    let is_worth_telling = match story.outcome() {
        Ok(_) => true,
        Err(error) => error.kind() == ErrorKind::BadInput && output.format == Format::Text,
    };
    if is_worth_telling {
        output.report(&report::story(&story, &output.options().control(control))?)?;
    }
    Ok(story.outcome().map(drop)?)
}
