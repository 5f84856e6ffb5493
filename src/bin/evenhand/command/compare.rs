//! `evenhand compare`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::ValueHint;
use evenhand::odds::{self, CompareOptions, Style};
use evenhand::report::{self, html};

use crate::command::failure::Failure;
use crate::command::game::GameArgs;
use crate::command::input;
use crate::command::output::Output;
use crate::host;
use crate::host::files::Outputs;

const EXAMPLES: &str = "\
It seats one player of each style among players of each style, in every seat in turn. It solves
where it can, and simulates where it must.

Examples:
  evenhand compare pig --play hold_at:15,hold_at:20,hold_at:25,best
  evenhand compare ludo --report ludo.html
  evenhand compare connect-four width=7 height=6 --play search:100,search --simulate 200";

/// Which style of play is best, and how much skill matters
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The styles to compare [default: random, the strategies that take no numbers, and best or search]
    #[arg(long, value_name = "STYLE,...", value_delimiter = ',')]
    play: Vec<String>,

    /// Play this many games in each seating that cannot be solved [default: a minute's worth in all]
    #[arg(long, value_name = "GAMES", value_parser = input::positive)]
    simulate: Option<NonZeroU64>,

    /// Simulate from this seed [default: a fresh one, which is printed]
    #[arg(long, value_name = "S", value_parser = input::unsigned)]
    seed: Option<u64>,

    /// Write a page with a chart
    #[arg(long, value_name = "FILE.html", value_hint = ValueHint::FilePath)]
    report: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, output: &mut Output<'_>) -> Result<(), Failure> {
    let mut outputs = Outputs::for_a_command();
    args.game.spare_rules(&mut outputs);
    let claim = args.report.as_deref().map(|path| outputs.claim(path)).transpose()?;
    let monitor = args.game.monitor(output);
    let control = monitor.control();
    let styles = args.play.iter().map(|style| style.parse()).collect::<Result<Vec<Style>, _>>()?;
    let options = CompareOptions::new().styles(styles).seed(host::seed_or_fresh(args.seed)?);
    let options = args.simulate.iter().fold(options, |options, games| options.games(games.get()));
    let game = args.game.game(&args.game.rules(&control)?)?;
    let comparison = monitor.watch(|| odds::compare(&game, &options.control(control.clone())))?;

    let layout = output.options().control(control);
    if let Some(claim) = &claim {
        outputs.stage(claim, html::comparison(&comparison, &layout)?.page().as_bytes())?;
    }
    outputs.commit()?;
    output.report(&report::comparison(&comparison, &layout)?)
}
