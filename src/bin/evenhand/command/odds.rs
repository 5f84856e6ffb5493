//! `evenhand odds`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::ValueHint;
use evenhand::odds::{self, Odds, Options, Play};
use evenhand::report::{self, Report, html};
use evenhand::{Error, ErrorKind, Game};

use crate::command::failure::{Failure, say};
use crate::command::game::{self, GameArgs};
use crate::command::input;
use crate::command::output::Output;
use crate::command::wording::as_typed;
use crate::host::files::{Claim, Outputs};
use crate::host::{self, bad_input};

const EXAMPLES: &str = "\
Choices are best play unless --play says otherwise. A range or a list of values makes a sweep.

Examples:
  evenhand odds ball-gift players=4 green=1 red=1 black=1
  evenhand odds tic-tac-toe --play best,random
  evenhand odds pig goal=50 head_start=0..6 --report pig.html
  evenhand odds pig --after 6,Roll,6,Roll,5 --strategy pig.csv
  evenhand odds blackjack --play like_dealer --spread winnings
  evenhand odds leduc-poker --within 1e-4 --strategy leduc.csv
  evenhand odds connect-four width=7 height=6 --play search,random --simulate 100
  evenhand odds left-center-right players=12 --simulate 1e6 --length
  evenhand odds my.game players=3 --format json";

/// Each seat's chance of winning, or its points
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// How choices are made, for everyone or for each seat: best, random, search, search:200, or a strategy of
    /// the rules such as hold_at:20
    #[arg(long, value_name = "STYLE,...", value_delimiter = ',')]
    play: Vec<String>,

    /// Insist on fractions, and show them however long they are
    #[arg(long, group = "method")]
    exact: bool,

    /// Skip fractions, and give decimals with a proven bound
    #[arg(long, group = "method")]
    decimal: bool,

    /// Play this many games instead of solving
    #[arg(long, group = "method", value_name = "GAMES", value_parser = input::positive)]
    simulate: Option<NonZeroU64>,

    /// Simulate from this seed [default: a fresh one, which is printed]
    #[arg(long, value_name = "S", value_parser = input::unsigned)]
    seed: Option<u64>,

    /// In a game with secrets, come this close to the true value [default: 1e-6, or what some seconds give]
    #[arg(long, value_name = "E", allow_hyphen_values = true)]
    within: Option<f64>,

    /// Give the odds after these rolls, cards and choices, and each option's worth there
    #[arg(long, value_name = "SCRIPT", allow_hyphen_values = true)]
    after: Option<String>,

    /// Show how long games last
    #[arg(long)]
    length: bool,

    /// Show how a tally's total varies from game to game
    #[arg(long, value_name = "LABEL")]
    spread: Option<String>,

    /// Write best play as a table
    #[arg(long, value_name = "FILE.csv", value_hint = ValueHint::FilePath, conflicts_with = "simulate")]
    strategy: Option<PathBuf>,

    /// Write a page with charts
    #[arg(long, value_name = "FILE.html", value_hint = ValueHint::FilePath)]
    report: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, output: &mut Output<'_>) -> Result<(), Failure> {
    let mut files = Files::claim(args)?;
    let monitor = args.game.monitor(output);
    let control = monitor.control();
    let options = args.options()?.control(control.clone());
    let rules = args.game.rules(&control)?;
    let layout = output.options().long_fractions(args.exact).control(control);
    match args.game.grid()? {
        Some(_) if args.strategy.is_some() => {
            let message = "a sweep has no one strategy".to_owned();
            Err(bad_input(message, Some("give each parameter one value")).into())
        }
        Some(grid) => {
            let sweep = monitor.watch(|| odds::sweep(&rules, &grid, &options))?;
            let page = args.report.as_ref().map(|_| {
                let featured =
                    monitor.watch(|| args.solve(&options, |it| sweep.solve_featured(it)))?;
                html::sweep(&sweep, &featured, &layout).map(|html| html.page())
            });
            let page = page.transpose()?;
            files.deliver(&report::sweep(&sweep, &layout)?, page, output)
        }
        None => {
            let game = args.game.game(&rules)?;
            let odds = monitor.watch(|| args.solve(&options, |it| files.solve(&game, it)))?;
            let page = args.report.as_ref().map(|_| html::odds(&odds, &layout)).transpose()?;
            let page = page.map(|html| html.page());
            let odds = if args.length { odds } else { odds.without_length() };
            files.deliver(&report::odds(&odds, &layout)?, page, output)
        }
    }
}

impl Args {
    fn options(&self) -> Result<Options, Error> {
        let options =
            Options::new().styles(game::styles(&self.play, Play::Best)?).length(self.length);
        let options = self.after.iter().fold(options, Options::after);
        let options = self.within.into_iter().fold(options, Options::within);
        let options = self.spread.iter().fold(options, Options::spread);
        Ok(match self.simulate {
            Some(games) => options.simulate(games.get(), host::seed_or_fresh(self.seed)?),
            None if self.exact => options.exact(),
            None if self.decimal => options.decimal(),
            None => options,
        })
    }

    /// A page charts the length, but can do without it.
    fn solve(
        &self,
        options: &Options,
        mut solve: impl FnMut(&Options) -> Result<Odds, Error>,
    ) -> Result<Odds, Error> {
        if self.report.is_none() || self.length {
            return solve(options);
        }
        solve(&options.clone().length(true)).or_else(|error| match error.kind() {
            ErrorKind::Limit => solve(options).inspect(|_| {
                let error = error.clone().worded(as_typed);
                say(&format!("warning: the page has no chart of lengths: {error}"));
            }),
            _ => Err(error),
        })
    }
}

/// The files that go with the result.
struct Files {
    outputs: Outputs,
    strategy: Option<Claim>,
    report: Option<Claim>,
}

impl Files {
    /// A slip in a file's name should not cost a long solve, or the rules.
    fn claim(args: &Args) -> Result<Self, Error> {
        let mut outputs = Outputs::for_a_command();
        args.game.spare_rules(&mut outputs);
        let mut claim =
            |path: &Option<PathBuf>| path.as_deref().map(|it| outputs.claim(it)).transpose();
        let (strategy, report) = (claim(&args.strategy)?, claim(&args.report)?);
        Ok(Self { outputs, strategy, report })
    }

    /// Stages the strategy too, if it is wanted.
    fn solve(&mut self, game: &Game, options: &Options) -> Result<Odds, Error> {
        let Some(claim) = &self.strategy else { return odds::solve(game, options) };
        // Solved first, so that not even a killed solve leaves a file behind.
        let strategy = odds::strategy(game, options)?;
        let (mut draft, mut rows) = (self.outputs.draft(claim)?, 0u64);
        report::strategy_csv(&strategy, |line| {
            rows += 1;
            draft.write(line.as_bytes())
        })?;
        self.outputs.finish(draft)?;
        if rows == 1 {
            say("warning: no choice is left to best play, so the strategy has only its headings");
        }
        Ok(strategy.odds().clone())
    }

    fn deliver(
        mut self,
        result: &Report<'_>,
        page: Option<String>,
        output: &mut Output<'_>,
    ) -> Result<(), Failure> {
        if let Some((claim, page)) = self.report.as_ref().zip(page) {
            self.outputs.stage(claim, page.as_bytes())?;
        }
        self.outputs.commit()?;
        output.report(result)
    }
}
