//! Every stated limit, and the error for passing it. `docs/limits.md` lists the same figures.

use crate::error::{Cause, ErrorKind, Mark};
use crate::text::{bytes, grouped};
use crate::wording::{Message, Term, message};

/// Bytes in a file of rules.
pub(crate) const FILE_BYTES: usize = 4 << 20;
/// Bytes and cells in a sheet or a list of names.
pub(crate) const SHEET_BYTES: usize = 256 << 20;
pub(crate) const SHEET_CELLS: usize = 16_000_000;
/// Rows in a sheet that are not blank. It leaves room for titles above the most players.
pub(crate) const SHEET_ROWS: usize = DEAL_SIDE + 100;
/// Bytes that a workbook unpacks to, and in one text in it.
#[cfg(feature = "xlsx")]
pub(crate) const WORKBOOK_BYTES: usize = 1 << 30;
#[cfg(feature = "xlsx")]
pub(crate) const WORKBOOK_TEXT_BYTES: usize = 16 << 20;
/// Bytes in a name, and in all the names that a deal can put in its cells.
pub(crate) const NAME_BYTES: usize = 1 << 20;
pub(crate) const DEAL_TEXT_BYTES: u64 = 512 << 20;
/// Brackets and blocks inside one another. It keeps the recursive phases within a thread's stack.
pub(crate) const NESTING: usize = 100;
/// The same, counted through function calls.
pub(crate) const CALL_NESTING: usize = 400;
/// Expressions and statements once every call is replaced by its function.
pub(crate) const PROGRAM_SIZE: usize = 1_000_000;
/// Locals and intermediate values in use at one time.
pub(crate) const REGISTERS: usize = 1_000;
pub(crate) const PLAYERS: i64 = 10_000;
/// Values in one array or list, and in all of a game's variables together.
pub(crate) const VALUES: usize = 1_000_000;
/// Bytes in the lines of all strategies, times the choices that each is tried at.
pub(crate) const STRATEGY_TEXT: usize = 10_000_000;
/// Dice or cards in one roll or draw, and the highest total of a roll such as `3d6`.
pub(crate) const DICE: i64 = 1_000;
pub(crate) const DICE_TOTAL: i64 = 20_000;
/// Steps in one turn, summed over every way that it can go.
pub(crate) const STEPS: i64 = 200_000_000;
/// Rolls, choices and turns in one narrated game.
pub(crate) const STORY_EVENTS: usize = 1_000_000;
/// Steps in one narrated or simulated game.
pub(crate) const GAME_STEPS: u64 = 500_000_000;
/// New highs in a row, or steps spent on them, after which a variable counts as growing without
/// end, unless a number in the rules lies within `RECORDS_AHEAD` more.
pub(crate) const RECORDS: u64 = 250_000;
pub(crate) const RECORD_STEPS: u64 = 200_000_000;
pub(crate) const RECORDS_AHEAD: u64 = 10_000_000;
/// Turns in a distribution of lengths, and how often `again` is followed within one of them.
pub(crate) const LENGTH_TURNS: usize = 2_000_000;
pub(crate) const LENGTH_AGAINS: usize = 20_000_000;
/// Playouts of a search for one choice, the steps in each, and the searches in one game.
pub(crate) const PLAYOUTS: u64 = 10_000_000;
pub(crate) const PLAYOUT_STEPS: u64 = 10_000_000;
pub(crate) const SEARCHES: u64 = 10_000;
/// In solving a game with secrets: the ways that it can go, the rolls, choices and turns in any one
/// of them, and the steps in listing them all.
pub(crate) const HISTORIES: u64 = 30_000_000;
pub(crate) const HISTORY_EVENTS: usize = 10_000;
pub(crate) const HISTORY_STEPS: u64 = 30_000_000_000;
/// Steps in coming as close to an equilibrium as was asked.
pub(crate) const EQUILIBRIUM_STEPS: u64 = 200_000_000_000;
/// Steps of a history that a search imagines, from one thing that its player sees to the next.
pub(crate) const UNSEEN_STEPS: u64 = 10_000_000;
/// With secrets, the values that all the players who think see in one game.
pub(crate) const VIEWED_VALUES: usize = 10_000_000;
/// Different values that are recorded, under all labels together.
pub(crate) const RECORDED_VALUES: usize = 100_000;
/// Different totals in a seat's spread, and the steps in finding a spread or the records.
pub(crate) const SPREAD_TOTALS: usize = 1_000_000;
pub(crate) const FORWARD_STEPS: u64 = 100_000_000_000;
/// Styles in a comparison, and the ways to seat them.
pub(crate) const COMPARED_STYLES: usize = 30;
pub(crate) const SEATINGS: usize = 10_000;
/// Settings in a sweep.
pub(crate) const SWEEP_RUNS: usize = 10_000;
/// Games in a simulation. Up to here a double counts them exactly.
pub(crate) const GAMES: u64 = 1_000_000_000_000;
/// Digits in an exact fraction's denominator.
pub(crate) const FRACTION_DIGITS: usize = 100_000;
/// Digits in a typed number, and in a count of starts.
pub(crate) const NUMBER_DIGITS: usize = 2_000_000;
/// Players or items in a deal.
pub(crate) const DEAL_SIDE: usize = 1_000_000;
/// Players times rounds in a deal.
pub(crate) const DEAL_CELLS: u64 = 4_000_000;
/// Meetings of two players in all rounds of groups, and teams in a league.
pub(crate) const GROUP_MEETINGS: u64 = 10_000_000;
pub(crate) const LEAGUE_TEAMS: usize = 500;
/// Steps in counting deals with even loads, a gap or a balance.
pub(crate) const ROTA_COUNT_STEPS: u64 = 300_000_000;
/// Variables and conflicts in the complete search for a deal.
pub(crate) const DEAL_VARIABLES: u32 = 2_000_000;
pub(crate) const DEAL_CONFLICTS: u64 = 300_000;
/// Players times items, and steps, in spreading repeats.
pub(crate) const REPEAT_PAIRS: u64 = 20_000_000;
pub(crate) const REPEAT_STEPS: u64 = 5_000_000_000;
/// Steps in counting deals exactly, with no rule and with any. Past them, deals are estimated.
pub(crate) const PLAIN_COUNT_STEPS: u64 = 3_000_000_000;
pub(crate) const COUNT_STEPS: u64 = 1_000_000_000;
/// The largest pile whose nim-value is computed: for any rule, and for those with many takes.
pub(crate) const PILE: usize = 100_000_000;
pub(crate) const PILE_TAKING_SQUARES: usize = 10_000_000;
pub(crate) const PILE_TAKING_PRIMES: usize = 4_000_000;
pub(crate) const PILE_TAKING_IF: usize = 100_000;
/// Steps in computing nim-values. A step is about one cycle of the processor.
pub(crate) const VALUE_STEPS: u64 = 500_000_000_000;
/// How far a period is looked for unless the user says, and the steps that may take.
pub(crate) const PERIOD_PILE: usize = 25_000_000;
pub(crate) const PERIOD_STEPS: u64 = 40_000_000_000;
pub(crate) const OCTAL_DIGITS: usize = 1_000;
/// Steps in counting starts, or in finding moves, from the nim-values.
pub(crate) const START_STEPS: u64 = 100_000_000_000;
pub(crate) const UNORDERED_PILES: usize = 10_000_000;
/// Partial sums held at once while counting by bits.
pub(crate) const PARTIAL_SUMS: usize = 1 << 20;
/// Winning moves that are listed, and about the digits in them all.
pub(crate) const LISTED_MOVES: usize = 10_000;
pub(crate) const LISTED_DIGITS: usize = 10_000_000;
/// 64-bit words in the listed values of `take:1..pile/K`, which are all held at once.
pub(crate) const LISTED_WORDS: usize = 50_000_000;
/// Values, or terms that stand for them, in a count of several piles of Maximum Nim.
pub(crate) const COUNTED_VALUES: u64 = 1 << 22;
/// The largest pile, and the steps, in a search of misère play.
pub(crate) const MISERE_PILE: usize = 100_000;
pub(crate) const MISERE_STEPS: u64 = 600_000_000;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Limit {
    #[error("`{0}` is larger than the limit of {max}", max = bytes(*.1 as u64))]
    FileBytes(String, usize),
    #[error("a sheet is limited to {} cells and {} of text", grouped(SHEET_CELLS), bytes(SHEET_BYTES as u64))]
    SheetCells,
    #[error("a sheet is limited to {} rows below its headings", grouped(DEAL_SIDE))]
    SheetRows,
    #[cfg(feature = "xlsx")]
    #[error(
        "`{0}` unpacks to more than a workbook may: {all} in all, {texts} of text, and {one} in one cell",
        all = bytes(WORKBOOK_BYTES as u64),
        texts = bytes(SHEET_BYTES as u64),
        one = bytes(WORKBOOK_TEXT_BYTES as u64)
    )]
    Workbook(String),
    #[error("the name of {0} is longer than the limit of {max}", max = bytes(NAME_BYTES as u64))]
    Name(String),
    #[error(
        "the items' names could fill the deal with more than the limit of {}",
        bytes(DEAL_TEXT_BYTES)
    )]
    DealText,
    #[error("this is nested more than {NESTING} deep, which is the limit")]
    Nesting,
    #[error("calls and brackets here go more than {CALL_NESTING} deep, which is the limit")]
    CallNesting,
    #[error(
        "with every call written out, the rules pass the limit of {} parts",
        grouped(PROGRAM_SIZE)
    )]
    ProgramSize,
    #[error("more than {} locals are in use here, which is the limit", grouped(REGISTERS))]
    Registers,
    #[error("the limit is {} players", grouped(PLAYERS))]
    Players,
    #[error("this passes the limit of {} values in arrays and lists", grouped(VALUES))]
    Values,
    #[error("one roll is limited to {} dice and a total of {}", grouped(DICE), grouped(DICE_TOTAL))]
    Dice,
    #[error("one roll or draw is limited to {} dice or cards", grouped(DICE))]
    Pool,
    #[error(
        "there are more than {} ways to pick some of these cards, which is the limit",
        grouped(VALUES)
    )]
    Parts,
    #[error(
        "the strategies' text, once for each choice, passes the limit of {} characters",
        grouped(STRATEGY_TEXT)
    )]
    Strategies,
    #[error("a search is limited to {} playouts a choice", grouped(PLAYOUTS))]
    Playouts,
    #[error(
        "a game has not ended after {} choices by search, which is the limit",
        grouped(SEARCHES)
    )]
    Searches,
    #[error(
        "a search plays games out at random, and most had not ended after {} steps",
        grouped(PLAYOUT_STEPS)
    )]
    PlayoutSteps,
    #[error(
        "the rules record more than {} different values, which is the limit",
        grouped(RECORDED_VALUES)
    )]
    RecordedValues,
    #[error(
        "a spread is limited to {} totals for each seat, which fit in 64 bits",
        grouped(SPREAD_TOTALS)
    )]
    SpreadTotals,
    #[error("following play for its {0} passes the limit of {max} steps", max = grouped(FORWARD_STEPS))]
    ForwardSteps(&'static str),
    #[error(
        "a comparison is limited to {COMPARED_STYLES} styles, and to {} ways to seat them",
        grouped(SEATINGS)
    )]
    Seatings,
    #[error(
        "the dice and cards can fall in too many ways to list: that passes the limit of {} steps",
        grouped(STEPS)
    )]
    WideDeal,
    #[error(
        "a game with secrets is solved by listing the ways that it can go, and this one has too many: \
         the limit is {} ways or {} steps, and a loop makes them endless",
        grouped(HISTORIES),
        grouped(HISTORY_STEPS)
    )]
    Histories,
    #[error(
        "a game with secrets is solved only if it has no loops, and ends within {} rolls, choices and turns",
        grouped(HISTORY_EVENTS)
    )]
    HistoryEvents,
    // A tenth more, so that it is not rounded down.
    #[error("the closest that could be proven within the limits is {:.1e}", .0 * 1.1)]
    NotWithin(f64),
    #[error(
        "with secrets, the players who think remember all that they see, and the limit is {} values a game",
        grouped(VIEWED_VALUES)
    )]
    ViewedValues,
    #[error(
        "a player who searches cannot follow more than {} steps of play in which they see nothing",
        grouped(UNSEEN_STEPS)
    )]
    UnseenSteps,
    #[error("best play here mixes its options, by chances that are found only in decimals")]
    Mixed,
    #[error("the game is too large to solve quickly")]
    Patience,
    #[error("no bound can be proven on how far the choices found are from best play")]
    UnprovenRegret,
    #[error("one turn, over all the ways it can go, passes the limit of {} steps", grouped(STEPS))]
    Steps,
    #[error("the game has not ended after {} events, which is the limit", grouped(STORY_EVENTS))]
    StoryEvents,
    #[error("a game has not ended after {} steps, which is the limit", grouped(GAME_STEPS))]
    GameSteps,
    #[error(
        "the lengths of games run past the limit of {} turns, or {} goes in one turn",
        grouped(LENGTH_TURNS),
        grouped(LENGTH_AGAINS)
    )]
    LengthTurns,
    #[error("a sweep is limited to {} settings", grouped(SWEEP_RUNS))]
    SweepRuns,
    #[error("a simulation is limited to {} games", grouped(GAMES))]
    Games,
    #[error("no bound of 1e-9 can be proven in decimals, because play can last so long")]
    Unproven,
    #[error("`{name}` keeps growing: it was followed as far as {}, with no end in sight", grouped(.value))]
    Runaway { name: String, value: i64 },
    #[error("this needs more than the memory limit of {}", bytes(*.0))]
    Memory(u64),
    #[error("the game has more positions than can be numbered in 32 bits")]
    Positions,
    #[error("the exact fractions pass the limit of {} digits", grouped(FRACTION_DIGITS))]
    FractionDigits,
    #[error("{0} has more than {max} digits, which is the limit", max = grouped(NUMBER_DIGITS))]
    NumberDigits(String),
    #[error("a deal is limited to {} {}s", grouped(DEAL_SIDE), .0)]
    DealSide(&'static str),
    #[error("a deal is limited to {} cells, players times rounds", grouped(DEAL_CELLS))]
    DealCells,
    #[error("the search gave up at its limit: a deal may still exist, but none was found")]
    DealSearch,
    #[error("this deal is too large for its repeats to be spread")]
    Repeats,
    #[error("this deal is too large to be repaired, or to be drawn under these rules")]
    Rota,
    #[error("under these rules deals are counted one by one, and there are too many")]
    RotaCount,
    #[error("groups are limited to {} meetings of two players in all", grouped(GROUP_MEETINGS))]
    Meetings,
    #[error("a league is limited to {LEAGUE_TEAMS} teams")]
    Teams,
    #[error("this rule has no proven pattern, and its values are computed only up to a pile of {}", grouped(.0))]
    Pile(usize),
    #[error("no period is proven by the values up to a pile of {}", grouped(.0))]
    NoPeriod(usize),
    #[error("the values reached the limit on steps at a pile of {}, with no period proven", grouped(.0))]
    ValueSteps(usize),
    #[error("a period can be proven only if every amount is below {}", grouped(PILE))]
    Amount,
    #[error("at most {} values are listed at once", grouped(PILE + 1))]
    ListedValues,
    #[error("an octal code is limited to {} digits", grouped(OCTAL_DIGITS))]
    OctalDigits,
    #[error(
        "working this out from the nim-values passes the limit of {} steps",
        grouped(START_STEPS)
    )]
    StartSteps,
    #[error(
        "the number of starts has more than {} digits, which is the limit",
        grouped(NUMBER_DIGITS)
    )]
    CountDigits,
    #[error("an unordered count is limited to {} piles", grouped(UNORDERED_PILES))]
    UnorderedPiles,
    #[error("these are too many different ranges to count by their bits")]
    DifferentRanges,
    #[error(
        "no theorem gives misère play of this rule, and a search is limited to piles of {} and to {} steps",
        grouped(MISERE_PILE),
        grouped(MISERE_STEPS)
    )]
    Misere,
    #[error("the work was cancelled")]
    Cancelled,
}

impl Cause for Limit {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Cancelled => ErrorKind::Cancelled,
            _ => ErrorKind::Limit,
        }
    }

    fn mark(&self) -> Option<Mark> {
        match self {
            Self::Memory(_) => Some(Mark::OutOfMemory),
            Self::WideDeal
            | Self::Patience
            | Self::Runaway { .. }
            | Self::Histories
            | Self::HistoryEvents => Some(Mark::TooLarge),
            _ => None,
        }
    }

    fn hint(&self) -> Option<impl Into<Message>> {
        Some(match self {
            Self::FileBytes(..) | Self::SheetCells | Self::SheetRows | Self::Name(_) => {
                message!["check that this is the right file"]
            }
            #[cfg(feature = "xlsx")]
            Self::Workbook(_) => message!["check that this is the right file"],
            Self::DealText => message!["give the items shorter names"],
            Self::Nesting | Self::CallNesting => message!["name some of the parts with `let`"],
            Self::ProgramSize => message!["call functions from a loop, not many times in a row"],
            Self::Registers => message!["keep them in an array, as in `let cell[1..9] = 0`"],
            Self::Values => message!["use a shorter range"],
            Self::Dice => message!["roll fewer dice at a time"],
            Self::Pool => message!["take fewer at a time; `take(deck)` takes them all"],
            Self::Parts => message!["choose one card at a time, with `choose card in cards(deck)`"],
            Self::Strategies => message!["move the longer lines into functions"],
            Self::Playouts => message!["a few thousand are enough for most games"],
            Self::Searches => message!["check that the players cannot put off the end for ever"],
            Self::PlayoutSteps => message!["give the game a last round, or write a `strategy`"],
            Self::RecordedValues => message!["record a rounder value, such as `score / 100`"],
            Self::SpreadTotals => message!["tally rounder amounts"],
            Self::ForwardSteps(_) | Self::WideDeal => {
                message!["play sample games with ", Term::Simulate, ", or try smaller parameters"]
            }
            Self::Histories | Self::HistoryEvents => message![
                "try smaller parameters, or ",
                Term::Simulate,
                " with ",
                Term::Play.with(["search"])
            ],
            Self::NotWithin(_) => message!["ask for less with ", Term::Within],
            Self::UnseenSteps => message!["end that turn with `pass`, and not with `again`"],
            Self::ViewedValues => {
                message!["try fewer players or a shorter game, and see that it can end"]
            }
            Self::Mixed => {
                message!["leave out ", Term::Exact, ", and set how close with ", Term::Within]
            }
            Self::Seatings => message!["compare fewer styles at once"],
            Self::UnprovenRegret => {
                message!["try ", Term::Exact, ", or ", Term::Simulate.with(["1000", "search"])]
            }
            Self::Steps => {
                message!["shorten the loop or the roll, or split the turn up with `again`"]
            }
            Self::StoryEvents | Self::GameSteps => {
                message!["check that play can reach a `win` or an `end`"]
            }
            Self::Runaway { name, .. } => message![
                format!(
                    "cap `{name}` with `min`, use `tally` if it only counts something, or use "
                ),
                Term::Simulate,
                "; if it does stop, give its highest value in a `const`",
            ],
            Self::Memory(_) => {
                message!["try smaller parameters, or raise the limit with ", Term::MaxMemory]
            }
            Self::Positions | Self::Patience => {
                message!["try smaller parameters, or ", Term::Simulate]
            }
            Self::FractionDigits => message!["try smaller parameters, or ", Term::Decimal],
            Self::Unproven => message!["try ", Term::Exact, ", or smaller parameters"],
            Self::LengthTurns => message!["leave out ", Term::Length],
            Self::SweepRuns => message!["use shorter ranges, or lists such as `goal=10,20,50`"],
            Self::DealCells | Self::Repeats | Self::Rota | Self::RotaCount => {
                message!["try fewer players or rounds"]
            }
            Self::Meetings => message!["try smaller groups, or fewer rounds"],
            Self::Teams => message!["split it into divisions"],
            Self::DealSearch => {
                message!["deal fewer rounds, clear some filled cells, or leave out a rule"]
            }
            Self::Pile(_) | Self::ValueSteps(_) | Self::Amount => message!["try smaller piles"],
            Self::Misere => message!["try fewer or smaller piles"],
            Self::NoPeriod(_) => message![
                "without a period, only smaller piles can be answered; ",
                Term::UpTo,
                " looks further",
            ],
            Self::ListedValues => message![
                "use a shorter range; if the rule has a period, ",
                Term::PilePeriod,
                " gives it",
            ],
            Self::CountDigits => message![Term::Modulus, " gives its remainder"],
            Self::StartSteps => {
                message!["try fewer or smaller piles; a count is quickest modulo a large prime"]
            }
            Self::DifferentRanges => {
                message!["any 12 different ranges can be counted, each any number of times"]
            }
            Self::Players
            | Self::OctalDigits
            | Self::UnorderedPiles
            | Self::Games
            | Self::NumberDigits(_)
            | Self::DealSide(_)
            | Self::Cancelled => return None,
        })
    }
}
