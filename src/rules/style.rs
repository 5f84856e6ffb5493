//! Styles of play.
//!
//! A machine keeps each player's style, and whatever depends on one matches on its [`Manner`] with
//! no catch-all arm. So a new one does not compile until each of those places has said what it does.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::program::Signature;
use crate::error::{Cause, Error, Result};
use crate::limits::{Limit, PLAYOUTS};
use crate::number::Integer;
use crate::text::{closest, counted, did_you_mean, listed};
use crate::wire::{Wire, put_serde, take_serde};
use crate::wording::Message;

/// The names that no strategy can have.
pub(super) const BUILT_IN_STYLES: [&str; 3] = ["best", "random", "search"];

/// The two styles that need no name and no number. Each is also a [`Style`].
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Play {
    /// The option that gives their side the largest share, or the best points; of equal ones, the
    /// first listed.
    #[default]
    Best,
    /// Evenly among the options offered. The other players know it.
    Random,
}

/// How a player makes choices: at their best, at random, by searching, or by a strategy of the rules.
///
/// It is read and written as people type it.
///
/// ```
/// use evenhand::odds::{self, Options, Play, Style};
///
/// let cautious: Style = "hold_at:5".parse()?;
/// assert_eq!(cautious, Style::strategy("hold_at", [5]));
/// assert_eq!(Style::search(200).to_string(), "search:200");
///
/// let game = evenhand::games::rules("pig")?.game(&[("goal", 10)])?;
/// let odds = odds::solve(&game, &Options::new().styles([Play::Best.into(), cautious]))?;
/// assert!(odds.seats()[0].value() > 0.87);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Style(pub(crate) Manner);

#[derive(Clone, Debug, Default, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
pub(crate) enum Manner {
    #[default]
    Best,
    Random,
    Search {
        playouts: u64,
    },
    Strategy {
        name: String,
        numbers: Vec<i64>,
    },
}

impl Wire for Style {
    fn put(&self, out: &mut Vec<u8>) {
        put_serde(&self.0, out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        take_serde(input).map(Self)
    }
}

#[derive(Debug, thiserror::Error)]
enum StyleError {
    #[error("`{0}` is not a style of play")]
    Mistyped(String),
    #[error("this game has no strategy `{name}`")]
    Unknown { name: String, hint: String },
    #[error("`{name}` takes {}, but is given {given}", counted(.parameters.len(), "number"))]
    Numbers { name: String, parameters: Vec<String>, given: usize },
    #[error("a search needs at least one playout")]
    NoPlayouts,
}

impl Cause for StyleError {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(match self {
            Self::Mistyped(_) => "a style is `best`, `random`, `search`, `search:200`, or a \
                                  strategy of the rules with its numbers, as in `hold_at:20`"
                .to_owned(),
            Self::Unknown { hint, .. } => hint.clone(),
            Self::Numbers { name, parameters, .. } if parameters.is_empty() => {
                format!("write just `{name}`")
            }
            Self::Numbers { name, parameters, .. } => {
                format!("write `{}`, with a number after each colon", typed(name, parameters))
            }
            Self::NoPlayouts => {
                "write `search:200`, or `random` for a player who does not think".to_owned()
            }
        })
    }
}

impl Style {
    /// How many games a search tries out for each choice, unless it is told otherwise.
    pub(crate) const USUAL_PLAYOUTS: u64 = 1_000;

    /// Monte Carlo tree search, which tries out this many games for each choice. It cannot be
    /// solved for, only played and simulated.
    pub fn search(playouts: u64) -> Self {
        Self(Manner::Search { playouts })
    }

    /// A `strategy` of the rules, with the numbers that it takes.
    pub fn strategy(name: impl Into<String>, numbers: impl IntoIterator<Item = i64>) -> Self {
        Self(Manner::Strategy { name: name.into(), numbers: numbers.into_iter().collect() })
    }

    /// Whether the game has to be solved before this style's choices are known.
    pub(crate) fn needs_solving(&self) -> bool {
        self.0 == Manner::Best
    }

    pub(crate) fn is_random(&self) -> bool {
        self.0 == Manner::Random
    }

    pub(crate) fn playouts(&self) -> Option<u64> {
        if let Manner::Search { playouts } = self.0 { Some(playouts) } else { None }
    }

    /// Whether its choices are like rolls of a die, which the machine can make by itself.
    #[inline(always)]
    pub(crate) fn is_fixed(&self) -> bool {
        match self.0 {
            Manner::Best | Manner::Search { .. } => false,
            Manner::Random | Manner::Strategy { .. } => true,
        }
    }

    /// Fails unless a game with these strategies can be played in this style.
    pub(super) fn check(&self, strategies: &[Signature]) -> Result<()> {
        let (name, given) = match &self.0 {
            Manner::Best | Manner::Random | Manner::Search { playouts: 1..=PLAYOUTS } => {
                return Ok(());
            }
            Manner::Search { playouts: 0 } => return Err(StyleError::NoPlayouts.into_error()),
            Manner::Search { .. } => return Err(Limit::Playouts.into_error()),
            Manner::Strategy { name, numbers } => (name.clone(), numbers.len()),
        };
        let error = match strategies.iter().find(|strategy| strategy.name == name) {
            Some(Signature { parameters, .. }) if parameters.len() == given => return Ok(()),
            Some(it) => StyleError::Numbers { name, parameters: it.parameters.clone(), given },
            None => {
                let names = strategies.iter().map(|strategy| strategy.name.as_str());
                let forms = strategies.iter().map(|it| typed(&it.name, &it.parameters));
                let all = BUILT_IN_STYLES.map(String::from).into_iter().chain(forms);
                let all =
                    || format!("its styles are {}", listed(all.map(|it| format!("`{it}`")), "and"));
                let hint =
                    closest(&name, names.chain(BUILT_IN_STYLES)).map_or_else(all, did_you_mean);
                StyleError::Unknown { name, hint }
            }
        };
        Err(error.into_error())
    }
}

/// A name, and some numbers or their names after colons.
fn typed(name: &str, numbers: &[impl fmt::Display]) -> String {
    numbers.iter().fold(name.to_owned(), |typed, number| format!("{typed}:{number}"))
}

impl From<Play> for Style {
    fn from(play: Play) -> Self {
        Self(match play {
            Play::Best => Manner::Best,
            Play::Random => Manner::Random,
        })
    }
}

impl FromStr for Style {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mistyped = || StyleError::Mistyped(text.to_owned()).into_error();
        let mut parts = text.split(':').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let number = |part: &str| part.parse::<Integer>().ok()?.to_i64();
        let numbers: Vec<i64> = parts.map(number).collect::<Option<_>>().ok_or_else(mistyped)?;
        match (name, &numbers[..]) {
            ("best", []) => Ok(Play::Best.into()),
            ("random", []) => Ok(Play::Random.into()),
            ("search", []) => Ok(Self::search(Self::USUAL_PLAYOUTS)),
            ("search", &[playouts]) if playouts >= 0 => Ok(Self::search(playouts as u64)),
            _ if name.is_empty() || BUILT_IN_STYLES.contains(&name) => Err(mistyped()),
            _ if name.contains(['(', '=', ' ']) => Err(mistyped()),
            _ => Ok(Self::strategy(name, numbers)),
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Manner::Best => f.write_str("best"),
            Manner::Random => f.write_str("random"),
            Manner::Search { playouts: Self::USUAL_PLAYOUTS } => f.write_str("search"),
            Manner::Search { playouts } => write!(f, "search:{playouts}"),
            Manner::Strategy { name, numbers } => f.write_str(&typed(name, numbers)),
        }
    }
}
