//! `evenhand piles`.

use std::num::NonZeroU64;
use std::str::FromStr;

use evenhand::piles::{self, Options, Rule, Sizes};
use evenhand::report::piles as report;
use evenhand::{Error, ErrorKind, Integer};

use crate::command::failure::Failure;
use crate::command::input;
use crate::command::output::Output;
use crate::command::progress::Monitor;

const RULES: &str = "\
Rules:
  flowers, nim          take one; take any amount
  take:1,3,4            take one of these amounts, which may be ranges such as 1..3
  take:squares          the same with take:primes and take:fibonacci
  take:1..pile/K        take at most a Kth of the pile, rounded down, as in take:1..pile/2
  take:1..sqrt(pile)    take at most its square root, rounded down; put quotes round this one
  take-if:CONDITION     take an amount that fits, as in \"take-if:pile % take == 0\"
  0.77, 4.3             an octal code; kayles is 0.77, dawsons-kayles 0.07 and officers 0.6
  grundy                split a pile into two of different sizes
  wythoff               take any amount from one of two piles, or the same from both
  fibonacci-nim         take at most twice the last move from one pile, and at first not all

Examples:
  evenhand piles count flowers 1..3 1..2
  evenhand piles count kayles 1..10^18 --piles 1e6 --mod 1000000007
  evenhand piles move nim 3 4 5 --misere
  evenhand piles move \"take:1..sqrt(pile)\" 10^12 10^9
  evenhand piles values take:1,3,4 0..100
  evenhand piles period 0.137";

/// Who wins a take-away game, in which whoever cannot move loses
#[derive(Debug, clap::Subcommand)]
#[command(after_help = RULES)]
pub(crate) enum Command {
    /// Count the starts that each player wins
    #[command(after_help = RULES, allow_negative_numbers = true)]
    Count {
        /// What a move may do
        rule: String,

        /// The sizes that each pile may start with, such as 1..9, both ends included
        #[arg(required = true, value_name = "RANGE")]
        ranges: Vec<String>,

        /// This many piles, all with the one range
        #[arg(long, value_name = "K", value_parser = input::positive)]
        piles: Option<NonZeroU64>,

        /// Count starts as one if they differ only in the order of their piles
        #[arg(long)]
        unordered: bool,

        /// Give the counts' remainders after division by M
        #[arg(long = "mod", value_name = "M")]
        modulus: Option<String>,

        /// Whoever cannot move wins
        #[arg(long)]
        misere: bool,
    },
    /// Say who wins from a position, and by which moves
    #[command(after_help = RULES, allow_negative_numbers = true)]
    Move {
        /// What a move may do
        rule: String,

        /// The size of each pile
        #[arg(required = true, value_name = "SIZE")]
        sizes: Vec<String>,

        /// Whoever cannot move wins
        #[arg(long)]
        misere: bool,
    },
    /// Show each pile's nim-value. The player to move loses if the piles' values XOR to 0
    #[command(after_help = RULES)]
    Values {
        /// What a move may do
        rule: String,

        /// The sizes, such as 0..100
        range: String,

        /// Compute every value, even once a period is proven
        #[arg(long)]
        no_period: bool,
    },
    /// Prove from which pile on the nim-values repeat, and how often
    #[command(after_help = RULES)]
    Period {
        /// What a move may do
        rule: String,

        /// Look at piles up to this size [default: 25 million, or fewer if the rule is slow]
        #[arg(long, value_name = "N", value_parser = input::unsigned)]
        up_to: Option<u64>,
    },
}

pub(crate) fn run(command: &Command, output: &mut Output<'_>) -> Result<(), Failure> {
    let monitor = Monitor::new(output.control());
    let options = Options::new().control(monitor.control());
    match command {
        Command::Count { rule, ranges, piles, unordered, modulus, misere } => {
            let (rule, ranges) = (rule.parse()?, read_ranges(ranges, *piles)?);
            let modulus: Option<Integer> = modulus.as_deref().map(str::parse).transpose()?;
            let options = options.unordered(*unordered).misere(*misere);
            let options = modulus.into_iter().fold(options, Options::modulus);
            let starts = monitor.watch(|| piles::count(&rule, &ranges, &options))?;
            output.report(&report::starts(&starts, &output.options())?)
        }
        Command::Move { rule, sizes, misere } => {
            let (rule, options): (Rule, _) = (rule.parse()?, options.misere(*misere));
            let sizes =
                sizes.iter().map(|size| read_pile(size)).collect::<Result<Vec<Integer>, _>>()?;
            let verdict = monitor.watch(|| piles::moves(&rule, sizes, &options))?;
            output.report(&report::verdict(&verdict, &output.options())?)
        }
        Command::Values { rule, range, no_period } => {
            let (rule, range, options) =
                (rule.parse()?, range.parse()?, options.no_period(*no_period));
            report::check_values(&rule, &range, &output.options())?;
            let values = monitor.watch(|| piles::values(&rule, &range, &options))?;
            output.stream_report(&report::values(&values, &output.options())?)
        }
        Command::Period { rule, up_to } => {
            let (rule, options) =
                (rule.parse()?, up_to.iter().copied().fold(options, Options::up_to));
            let period = monitor.watch(|| piles::period(&rule, &options))?;
            output.report(&report::period(&period, &output.options())?)
        }
    }
}

/// One pile for each range, or with `--piles`, that many with the one range.
fn read_ranges(typed: &[String], piles: Option<NonZeroU64>) -> Result<Vec<Sizes>, Error> {
    if piles.is_some() && typed.len() > 1 {
        let message = format!("--piles repeats one range, but there are {}", typed.len());
        let hint = "leave out --piles, and give a range for each pile";
        return Err(Error::new(ErrorKind::BadInput, message).with_hint(hint));
    }
    let piles = piles.map_or(1, NonZeroU64::get);
    typed.iter().map(|range| Ok(read_pile::<Sizes>(range)?.piles(piles))).collect()
}

/// `3,400` could be one pile or two.
fn read_pile<T: FromStr<Err = Error>>(typed: &str) -> Result<T, Error> {
    typed.parse().map_err(|error: Error| match typed.contains(',') {
        true => error.with_hint("put a space between two piles, and no comma in a number"),
        false => error,
    })
}
