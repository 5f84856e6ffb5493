//! The options and functions that messages mention.

use std::fmt;

/// An option or a function that a message can mention. Later releases add more, so a
/// program leaves those that it does not know to [`Mention`]'s `Display`.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Term {
    /// [`Control::max_memory`](crate::Control::max_memory).
    MaxMemory,
    /// [`games::names`](crate::games::names).
    GameNames,
    /// [`play::scripted`](crate::play::scripted). Its values are the script, the name of the rules, and each parameter that was set, as `goal=20`.
    Replay,
    /// [`odds::Options::exact`](crate::odds::Options::exact).
    Exact,
    /// [`odds::Options::decimal`](crate::odds::Options::decimal).
    Decimal,
    /// [`odds::Options::simulate`](crate::odds::Options::simulate). It may have a number of games,
    /// and then the styles of play, with commas between them.
    Simulate,
    /// [`odds::Options::play`](crate::odds::Options::play). It may have a style, such as `random`.
    Play,
    /// [`odds::Options::length`](crate::odds::Options::length).
    Length,
    /// [`odds::Grid::parse`](crate::odds::Grid::parse).
    Grid,
    /// [`piles::Rule`](crate::piles::Rule). Its manual lists the rules.
    PileRule,
    /// [`piles::count`](crate::piles::count).
    PileCount,
    /// [`piles::moves`](crate::piles::moves).
    PileMoves,
    /// [`piles::values`](crate::piles::values).
    PileValues,
    /// [`piles::period`](crate::piles::period).
    PilePeriod,
    /// [`piles::Sizes::piles`](crate::piles::Sizes::piles).
    Piles,
    /// [`piles::Options::modulus`](crate::piles::Options::modulus).
    Modulus,
    /// [`piles::Options::up_to`](crate::piles::Options::up_to).
    UpTo,
    /// [`deal::check`](crate::deal::check).
    DealCheck,
    /// [`deal::repair`](crate::deal::repair).
    DealRepair,
    /// [`deal::Options::players`](crate::deal::Options::players).
    Players,
    /// [`deal::Options::items`](crate::deal::Options::items).
    Items,
    /// [`deal::Options::rounds`](crate::deal::Options::rounds).
    Rounds,
    /// [`deal::Options::first_round`](crate::deal::Options::first_round). It may have a round's heading.
    FirstRound,
    /// The same option, with a round's number.
    FirstRoundNumber,
    /// [`deal::Options::next_round`](crate::deal::Options::next_round).
    NextRound,
    /// [`deal::Options::name_column`](crate::deal::Options::name_column).
    NameColumn,
    /// [`deal::Options::never_column`](crate::deal::Options::never_column). It may have a heading.
    NeverColumn,
    /// [`deal::Options::group_column`](crate::deal::Options::group_column). It may have a heading.
    GroupColumn,
    /// [`deal::Options::round_column`](crate::deal::Options::round_column). It may have a heading.
    RoundColumn,
    /// [`deal::Options::keep`](crate::deal::Options::keep). It may have a heading.
    Keep,
    /// [`deal::Options::tab`](crate::deal::Options::tab).
    Tab,
    /// [`deal::Options::encoding`](crate::deal::Options::encoding).
    Encoding,
    /// [`deal::Options::each_other`](crate::deal::Options::each_other).
    EachOther,
    /// [`deal::Options::no_mutual`](crate::deal::Options::no_mutual).
    NoMutual,
    /// [`deal::Options::one_loop`](crate::deal::Options::one_loop).
    OneLoop,
    /// [`deal::Options::sit_out`](crate::deal::Options::sit_out).
    SitOut,
    /// [`deal::Options::pro_rata`](crate::deal::Options::pro_rata).
    ProRata,
    /// [`deal::Options::repeat`](crate::deal::Options::repeat).
    Repeat,
    /// No option, but what stands between two that are to be set together, with any spaces.
    And,
    /// [`odds::Options::within`](crate::odds::Options::within).
    Within,
    /// [`deal::Options::even`](crate::deal::Options::even).
    Even,
    /// [`deal::Options::gap`](crate::deal::Options::gap). It may have a number.
    Gap,
    /// [`deal::Options::balanced`](crate::deal::Options::balanced).
    Balanced,
    /// [`deal::Options::mix`](crate::deal::Options::mix).
    Mix,
    /// [`deal::Options::group_size`](crate::deal::Options::group_size).
    GroupSize,
    /// [`deal::Options::group_count`](crate::deal::Options::group_count). It may have a number.
    GroupCount,
    /// [`deal::Options::league`](crate::deal::Options::league).
    League,
    /// [`deal::Options::twice`](crate::deal::Options::twice).
    Twice,
    /// [`deal::Options::start_date`](crate::deal::Options::start_date).
    StartDate,
    /// [`deal::Options::every`](crate::deal::Options::every).
    Every,
    /// [`deal::Options::together_column`](crate::deal::Options::together_column).
    TogetherColumn,
    /// [`deal::Options::wishes_column`](crate::deal::Options::wishes_column).
    WishesColumn,
}

impl Term {
    /// A mention that says what to set it to.
    pub(crate) fn with<T: ToString>(self, values: impl IntoIterator<Item = T>) -> Mention {
        Mention { term: self, values: values.into_iter().map(|value| value.to_string()).collect() }
    }

    fn name_in_rust(self) -> &'static str {
        match self {
            Self::MaxMemory => "max_memory",
            Self::GameNames => "games::names",
            Self::Replay => "play::scripted",
            Self::Exact => "exact",
            Self::Decimal => "decimal",
            Self::Simulate => "simulate",
            Self::Play => "play",
            Self::Length => "length",
            Self::Grid => "Grid::parse",
            Self::PileRule => "piles::Rule",
            Self::PileCount => "piles::count",
            Self::PileMoves => "piles::moves",
            Self::PileValues => "piles::values",
            Self::PilePeriod => "piles::period",
            Self::Piles => "Sizes::piles",
            Self::Modulus => "modulus",
            Self::UpTo => "up_to",
            Self::DealCheck => "deal::check",
            Self::DealRepair => "deal::repair",
            Self::Players => "players",
            Self::Items => "items",
            Self::Rounds => "rounds",
            Self::FirstRound | Self::FirstRoundNumber => "first_round",
            Self::NextRound => "next_round",
            Self::NameColumn => "name_column",
            Self::NeverColumn => "never_column",
            Self::GroupColumn => "group_column",
            Self::RoundColumn => "round_column",
            Self::Keep => "keep",
            Self::Tab => "tab",
            Self::Encoding => "encoding",
            Self::EachOther => "each_other",
            Self::NoMutual => "no_mutual",
            Self::OneLoop => "one_loop",
            Self::SitOut => "sit_out",
            Self::ProRata => "pro_rata",
            Self::Repeat => "repeat",
            Self::Within => "within",
            Self::Even => "even",
            Self::Gap => "gap",
            Self::Balanced => "balanced",
            Self::Mix => "mix",
            Self::GroupSize => "group_size",
            Self::GroupCount => "group_count",
            Self::League => "league",
            Self::Twice => "twice",
            Self::StartDate => "start_date",
            Self::Every => "every",
            Self::TogetherColumn => "together_column",
            Self::WishesColumn => "wishes_column",
            Self::And => "and",
        }
    }
}

/// A [`Term`] as a message has it. See the [module](super) for an example.
///
/// `Display` words it for a Rust programmer, as in `` `keep("Notes")` ``.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Mention {
    term: Term,
    values: Vec<String>,
}

impl Mention {
    /// What is mentioned.
    pub fn term(&self) -> Term {
        self.term
    }

    /// What the message suggests for it, if anything, with no quotes or escapes. Each [`Term`] says
    /// which values it may have. A later release may give it more, after those.
    pub fn values(&self) -> &[String] {
        &self.values
    }
}

impl fmt::Display for Mention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.term.name_in_rust();
        // A number of games may be written as `1e6`, which is no integer in Rust.
        let count = |games: &String| games.parse().map_or(games.clone(), |n: f64| n.to_string());
        match (self.term, &self.values[..]) {
            (Term::And, _) => write!(f, " {name} "),
            (_, []) => write!(f, "`{name}`"),
            (Term::Replay, [script, ..]) => write!(f, "the script {script:?}"),
            (Term::Play, [style, ..]) if style == "random" => write!(f, "`{name}([Play::Random])`"),
            (Term::Play, [styles, ..]) => write!(f, "`styles` set to `{styles}`"),
            (Term::Simulate, [games]) => write!(f, "`{name}({}, seed)`", count(games)),
            (Term::Simulate, [games, style, ..]) => {
                write!(f, "`{name}({}, seed)` with {}", count(games), Term::Play.with([style]))
            }
            (Term::Gap | Term::GroupCount, [number, ..]) => write!(f, "`{name}({number})`"),
            (_, [value, ..]) => write!(f, "`{name}({value:?})`"),
        }
    }
}
